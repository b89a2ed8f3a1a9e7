<script setup lang="ts">
import { computed } from "vue";

import { api } from "@/api/client";
import { useRequest } from "@/api/requests";
import VerdictMark from "@/components/VerdictMark.vue";
import { useAddress } from "@/selection/address";
import { loadInstances } from "@/selection/instances";
import { useSelection } from "@/selection/selection";

import { useMapChoice } from "./choice";
import { PAPER } from "./points";
import { similarFilter } from "./similar";

const { index } = defineProps<{ index: number }>();

const address = useAddress();
const selection = useSelection();
const { chosen, first } = useMapChoice();
const map = computed(() =>
  [chosen.value, first.value].find((each) => each?.state === "ready" && each.name !== PAPER),
);

const found = useRequest(
  [() => selection.table, () => map.value?.name, () => index],
  async (table, name, question) => {
    const failures = await api.similarFailures(table.run, table.rules, name, String(question));
    const rows = failures.map((failure) => failure.index);
    const instances = await loadInstances(table, rows);
    return {
      clause: [String(question), name],
      failures: failures.map(({ similarity }, i) => ({ similarity, instance: instances[i] })),
    };
  },
);

/** In place of the other filters, which would hide some of them. */
function selectAll(clause: string[]): void {
  selection.replace({ [similarFilter.key]: clause, question: null });
}
</script>

<template>
  <section aria-label="Similar failures">
    <div class="row">
      <h3>
        Similar failures <span v-if="map" class="muted">· as on the {{ map.label }} map</span>
      </h3>
      <button
        v-if="found.reply?.failures.length"
        class="button quiet push"
        @click="selectAll(found.reply.clause)"
      >
        Select all {{ found.reply.failures.length }}
      </button>
    </div>
    <p v-if="!map" class="muted">They are listed once the question map has been laid out.</p>
    <p v-else-if="found.error" class="problem" role="alert">{{ found.error }}</p>
    <p v-else-if="!found.reply" class="muted">Looking…</p>
    <p v-else-if="!found.reply.failures.length" class="muted">This run fails no other question like it.</p>
    <ul v-else class="card">
      <li v-for="{ similarity, instance } in found.reply.failures" :key="instance.index">
        <button @click="address.update({ question: String(instance.index) })">
          <VerdictMark :verdict="false" icon-only />
          <span class="text">{{ instance.question ?? instance.gold.sql }}</span>
          <span class="muted small figures facts">
            {{ instance.database }} · #{{ instance.index }} · {{ Math.round(100 * similarity) }}% alike
          </span>
        </button>
      </li>
    </ul>
  </section>
</template>

<style scoped>
section {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 5px;
}

h3 {
  font-size: 12px;
}

h3 .muted {
  font-weight: 400;
}

ul {
  overflow: hidden;
}

li + li {
  border-top: 1px solid var(--border);
}

li button {
  display: flex;
  align-items: baseline;
  gap: 8px;
  width: 100%;
  padding: 6px 12px;
  outline-offset: -2px;
  text-align: left;
}

li button:hover {
  background: var(--sunken);
}

.text {
  flex: 1;
  overflow-wrap: anywhere;
}

.facts {
  max-width: 45%;
  text-align: right;
}
</style>
