<script setup lang="ts">
import { Check, Copy, Download } from "@lucide/vue";
import { useClipboard } from "@vueuse/core";
import { computed, ref } from "vue";

import { download } from "@/components/download";
import { plural } from "@/format";
import type { Source } from "@/selection/table";

import ResultPair from "./ResultPair.vue";
import { describeSize } from "./results";
import ResultTable from "./ResultTable.vue";
import { useStoredTrial } from "./trials";
import TrialWait from "./TrialWait.vue";

const { source, index, script, queries } = defineProps<{
  source: Source;
  index: number;
  script: string;
  queries: string[];
}>();

const trial = useStoredTrial(() => source, index, true);
const tables = computed(() => trial.reply?.tables ?? []);
/** Tables that no query names are there only for the foreign keys. */
const named = computed(() =>
  tables.value.filter(({ name }) => queries.some((sql) => sql.toLowerCase().includes(name.toLowerCase()))),
);
const showAll = ref(false);
const shown = computed(() => (showAll.value || !named.value.length ? tables.value : named.value));

// A dashboard served to other machines over plain HTTP has no clipboard API.
const { copy, copied } = useClipboard({ legacy: true });
const save = () => download(new Blob([script], { type: "application/sql" }), `counterexample-${index}.sql`);
</script>

<template>
  <section class="field" aria-label="Counterexample">
    <div class="row head">
      <h3>Counterexample <span class="muted">· a generated database on which the two differ</span></h3>
      <span class="push" />
      <button v-if="shown.length < tables.length" class="button quiet" @click="showAll = true">
        Show {{ plural(tables.length - shown.length, "more table") }}
      </button>
      <button class="button quiet" @click="copy(script)">
        <component :is="copied ? Check : Copy" /> {{ copied ? "Copied" : "Copy script" }}
      </button>
      <button class="button quiet" @click="save"><Download /> Download</button>
    </div>
    <template v-if="trial.reply">
      <div v-if="tables.length" class="tables">
        <div v-for="{ name, rows } in shown" :key="name" class="card">
          <p class="row small name">
            <strong class="mono">{{ name }}</strong> <span class="muted">{{ describeSize(rows) }}</span>
          </p>
          <div class="rows" tabindex="0" role="group" :aria-label="`Table ${name}`" @keydown.up.down.stop>
            <ResultTable :excerpt="rows" />
          </div>
        </div>
      </div>
      <p v-else class="muted small">Every table is empty.</p>
      <ResultPair :findings="trial.reply" />
    </template>
    <TrialWait v-else :trial="trial" />
  </section>
</template>

<style scoped>
section {
  grid-template-columns: minmax(0, 1fr);
  gap: 6px;
}

.head {
  gap: 2px;
}

.tables {
  display: flex;
  flex-wrap: wrap;
  align-items: start;
  gap: 6px 8px;
}

.tables .card {
  flex: auto;
  min-width: 0;
  overflow: hidden;
}

.name {
  padding: 4px 8px;
  border-bottom: 1px solid var(--border);
  background: var(--sunken);
}

.rows {
  max-height: 180px;
  overflow: auto;
}
</style>
