<script setup lang="ts">
import type { ComparisonInfo, DatasetInfo, MoveInfo } from "@/api/types";
import { percent, signed } from "@/format";

import CompareCard from "./CompareCard.vue";
import CountLink from "./CountLink.vue";
import MoveTable from "./MoveTable.vue";
import { inExplore, type Role } from "./pair";
import type { Pair } from "./ranking";

const { dataset, pair, comparison } = defineProps<{
  dataset: DatasetInfo;
  pair: Pair;
  comparison: ComparisonInfo;
}>();

const traitOf = ({ facet, label }: MoveInfo) => ({ [facet]: label });
const tone = ({ before, after }: MoveInfo) => (after < before ? "better" : "worse");
const accuracy = ({ questions }: MoveInfo, failures: number) => percent(questions - failures, questions);

function amongCompared(role: Role, filters: Record<string, string>) {
  const isAll = comparison.baseline_accuracy.scored === dataset.questions;
  return inExplore(pair[role].id, {
    ...filters,
    "scored-in": isAll ? [] : [pair.baseline.id, pair.candidate.id],
  });
}

const changed = (move: MoveInfo, wrong: Role, right: Role) =>
  inExplore(pair[wrong].id, { ...traitOf(move), "wrong-in": pair[wrong].id, "right-in": pair[right].id });

// A status, unlike a named mistake, is not for failures alone.
const failuresWith = (move: MoveInfo, role: Role) =>
  amongCompared(role, { ...traitOf(move), ...(move.facet === "status" && { outcome: "wrong" }) });
</script>

<template>
  <CompareCard
    class="slices"
    title="Slices that moved"
    hint="Kinds of question where one run beats the other. Click a count."
    :state="
      comparison.slices.length ? undefined : { text: 'No kind of question has more failures in one run.' }
    "
  >
    <MoveTable
      v-slot="{ move }"
      subject="Slice"
      :columns="['n', 'Accuracy', 'Fixed', 'Broken']"
      :moves="comparison.slices"
    >
      <td>
        <CountLink
          :value="move.questions"
          :to="amongCompared('candidate', traitOf(move))"
          :meaning="`in all, ${move.title}`"
        />
      </td>
      <td>
        <span class="muted">{{ accuracy(move, move.before) }} → </span>
        <span :class="tone(move)">{{ accuracy(move, move.after) }}</span>
      </td>
      <td>
        <CountLink
          :value="move.gone"
          :to="changed(move, 'baseline', 'candidate')"
          :meaning="`fixed, ${move.title}`"
        />
      </td>
      <td>
        <CountLink
          :value="move.new"
          :to="changed(move, 'candidate', 'baseline')"
          :meaning="`broken, ${move.title}`"
        />
      </td>
    </MoveTable>
  </CompareCard>
  <CompareCard
    class="mistakes"
    title="Mistakes that moved"
    hint="How many failures of each kind the two runs have. Click a count."
    :state="
      comparison.mistakes.length ? undefined : { text: 'The two runs make each mistake equally often.' }
    "
  >
    <MoveTable
      v-slot="{ move }"
      subject="Mistake"
      :columns="['Baseline', 'Candidate', 'Change']"
      :moves="comparison.mistakes"
    >
      <td>
        <CountLink
          :value="move.before"
          :to="failuresWith(move, 'baseline')"
          :meaning="`in ${pair.baseline.name}: ${move.title}`"
        />
      </td>
      <td>
        <CountLink
          :value="move.after"
          :to="failuresWith(move, 'candidate')"
          :meaning="`in ${pair.candidate.name}: ${move.title}`"
        />
      </td>
      <td :class="tone(move)">{{ signed(move.after - move.before) }}</td>
    </MoveTable>
  </CompareCard>
</template>

<style scoped>
.slices {
  grid-area: slices;
}

.mistakes {
  grid-area: mistakes;
}
</style>
