<script setup lang="ts">
import { computed } from "vue";

import type { RunInfo } from "@/api/types";
import ReviewedTag from "@/components/ReviewedTag.vue";
import ShareFigure from "@/components/ShareFigure.vue";
import { vTip } from "@/components/tooltip";
import VerifiedFigure from "@/components/VerifiedFigure.vue";
import { count, plural } from "@/format";
import { useAddress } from "@/selection/address";
import { tally, tallyBy } from "@/selection/score";
import type { Rows, Table } from "@/selection/table";
import { coverage } from "@/wording";

const { table, rows } = defineProps<{ table: Table; rows: Rows }>();

const address = useAddress();
const partial = computed(() => address.run && address.dataset && coverage(address.run, address.dataset));

function having(key: string, name: string) {
  const facet = table.facets[key];
  const position = facet.values.findIndex((value) => value.name === name);
  const total = tallyBy(facet, table.correct, rows)[position]?.total ?? 0;
  return { total, meaning: facet.values[position]?.meaning ?? "" };
}

/** The run as the table has it: the list of runs hears of a verification first. */
const run = computed<RunInfo | undefined>((kept) =>
  table.revision === address.dataset?.revision && table.run === address.run?.id ? address.run : kept,
);

/** What the accuracy leaves out, or counts only by a rule worth knowing of. */
const remarks = computed(() => {
  const cases = [
    { key: "flag", name: "passed_by_tie", say: (total: number) => `${count(total)} right by a tie` },
    { key: "status", name: "gold_error", say: (total: number) => `${plural(total, "gold error")} left out` },
    { key: "status", name: "excluded", say: (total: number) => `${count(total)} excluded` },
    {
      key: "status",
      name: "no_database",
      say: (total: number) => `${count(total)} without a ${table.tableQa ? "table" : "database"} left out`,
    },
  ];
  return cases.flatMap(({ key, name, say }) => {
    const { total, meaning } = having(key, name);
    return total ? [{ text: say(total), meaning }] : [];
  });
});
</script>

<template>
  <div class="summary" role="status" aria-label="Summary">
    <p class="figures">
      <strong>{{ count(rows.length) }}</strong> <span class="muted">of {{ count(table.rows.length) }}</span>
    </p>
    <p v-if="partial" class="tag">Partial run: {{ partial }}</p>
    <ReviewedTag v-if="address.dataset" :dataset="address.dataset" />
    <p>
      <span class="muted">{{ table.tableQa ? "Accuracy" : "Execution" }}</span>
      {{ " " }}
      <ShareFigure :share="tally(table.correct, rows)" />
      <span v-for="{ text, meaning } in remarks" :key="text" v-tip="meaning" class="muted small">
        · {{ text }}</span
      >
    </p>
    <p v-if="run && run.verification !== 'unavailable'">
      <span class="muted">Verified</span>
      {{ " " }}
      <VerifiedFigure
        :run="run"
        :share="tally(table.correct, rows)"
        :lucky="having('flag', 'lucky_pass').total"
        :unverified="having('flag', 'unverified').total"
      />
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
