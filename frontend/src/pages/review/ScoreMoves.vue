<script setup lang="ts">
import { LoaderCircle } from "@lucide/vue";
import { computed } from "vue";

import { api } from "@/api/client";
import { useLibrary } from "@/api/library";
import { useAction } from "@/api/requests";
import type { DatasetInfo, Rules, Share } from "@/api/types";
import { percent, plural, signed } from "@/format";
import { runCaption } from "@/wording";

const { dataset, rules } = defineProps<{ dataset: DatasetInfo; rules: Rules; saving: boolean }>();

const library = useLibrary();
const retrying = useAction();
const retry = () => retrying.run(() => library.change(api.steerJob(dataset.review.job, "retry")));

const points = ({ right, scored }: Share) => (100 * right) / (scored || 1);
const rows = computed(() =>
  dataset.runs.flatMap((run) =>
    run.scores
      .filter((score) => score.rules === rules)
      .map(({ execution: now, before_review }) => {
        const before = before_review ?? now;
        return { run, now, before, move: points(now) - points(before) };
      }),
  ),
);
</script>

<template>
  <section class="card" aria-label="Scores">
    <div class="row head">
      <h2>Scores</h2>
      <p class="row muted small push status" role="status">
        <template v-if="dataset.review.problem">Re-scoring stopped</template>
        <template v-else-if="dataset.review.pending"
          ><LoaderCircle class="spin" /> Re-scoring
          {{ plural(dataset.review.pending, "question") }}…</template
        >
        <template v-else-if="saving"><LoaderCircle class="spin" /> Saving…</template>
        <template v-else>Up to date</template>
      </p>
    </div>
    <p v-if="dataset.review.problem" class="row problem small" role="alert">
      {{ retrying.error || dataset.review.problem }}
      <button class="button push" @click="retry">Retry</button>
    </p>
    <div
      class="runs"
      tabindex="0"
      role="group"
      aria-label="Accuracy before and after review"
      @keydown.up.down.stop
    >
      <table class="table small figures">
        <thead>
          <tr>
            <th>Run</th>
            <th>Before</th>
            <th>Now</th>
            <th>Points</th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="{ run, now, before, move } in rows" :key="run.id">
            <th class="truncate" scope="row" :title="runCaption(run, dataset)">
              {{ runCaption(run, dataset) }}
            </th>
            <td class="muted">{{ percent(before.right, before.scored, 1) }}</td>
            <td>{{ percent(now.right, now.scored, 1) }}</td>
            <td :class="move > 0 ? 'up' : move < 0 ? 'down' : 'muted'">
              {{ move ? signed(move, Math.abs(move) < 0.05 ? 2 : 1) : "–" }}
            </td>
          </tr>
        </tbody>
      </table>
    </div>
  </section>
</template>

<style scoped>
.head {
  padding: 8px 12px 2px;
}

.status {
  gap: 4px;
}

.problem {
  margin: 4px 12px;
}

.runs {
  position: relative;
  max-height: 22vh;
  margin-bottom: 6px;
  padding: 0 12px;
  overflow-y: auto;
}

.table :is(th, td) {
  padding: 2px 0 2px 12px;
  border: 0;
  text-align: right;
  white-space: nowrap;
}

.table tr > :first-child {
  width: 100%;
  max-width: 0;
  padding-left: 0;
  text-align: left;
}

.up {
  color: var(--right-text);
}

.down {
  color: var(--wrong-text);
}
</style>
