<script setup lang="ts">
import { computed } from "vue";

import ShareFigure from "@/components/ShareFigure.vue";
import { vTip } from "@/components/tooltip";
import { count, plural } from "@/format";
import { useAddress } from "@/selection/address";
import { tally, tallyBy } from "@/selection/score";
import type { Rows, Table } from "@/selection/table";
import { coverage } from "@/wording";

const { table, rows } = defineProps<{ table: Table; rows: Rows }>();

const address = useAddress();
const partial = computed(() => address.run && address.dataset && coverage(address.run, address.dataset));

/** What the accuracy leaves out, or counts only by a rule worth knowing of. */
const remarks = computed(() => {
  const cases = [
    { key: "flag", name: "passed_by_tie", say: (total: number) => `${count(total)} right by a tie` },
    { key: "status", name: "gold_error", say: (total: number) => `${plural(total, "gold error")} left out` },
    {
      key: "status",
      name: "no_database",
      say: (total: number) => `${count(total)} without a ${table.tableQa ? "table" : "database"} left out`,
    },
  ];
  return cases.flatMap(({ key, name, say }) => {
    const facet = table.facets[key];
    const position = facet.values.findIndex((value) => value.name === name);
    const total = tallyBy(facet, table.correct, rows)[position]?.total;
    return total ? [{ text: say(total), meaning: facet.values[position].meaning ?? "" }] : [];
  });
});
</script>

<template>
  <div class="summary" role="status" aria-label="Summary">
    <p class="figures">
      <strong>{{ count(rows.length) }}</strong> <span class="muted">of {{ count(table.rows.length) }}</span>
    </p>
    <p v-if="partial" class="tag">Partial run: {{ partial }}</p>
    <p>
      <span class="muted">{{ table.tableQa ? "Accuracy" : "Execution" }}</span>
      {{ " " }}
      <ShareFigure :share="tally(table.correct, rows)" />
      <span v-for="{ text, meaning } in remarks" :key="text" v-tip="meaning" class="muted small">
        · {{ text }}</span
      >
    </p>
    <p v-if="address.run?.kind !== 'sql'">
      <span class="muted">Format errors</span>
      {{ " " }}
      <ShareFigure :share="tally(table.formatErrors, rows)" counted="with a format error" />
    </p>
    <p v-else>
      <span class="muted">Exact match</span> <ShareFigure :share="tally(table.exactMatch, rows)" />
    </p>
  </div>
</template>

<style scoped>
.summary {
  display: flex;
  flex-wrap: wrap;
  align-items: baseline;
  justify-content: end;
  gap: 0 18px;
  /* It folds into two lines before the chips do. */
  flex-shrink: 100;
  min-width: 440px;
}
</style>
