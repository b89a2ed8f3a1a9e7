<script setup lang="ts">
import { groups } from "d3-array";
import { computed } from "vue";

import type { OtherAnswer } from "@/api/types";
import MarkedQuery from "@/components/MarkedQuery.vue";
import { vTip } from "@/components/tooltip";
import VerdictMark from "@/components/VerdictMark.vue";
import { useAddress } from "@/selection/address";
import { STATUSES } from "@/wording";

const { answers } = defineProps<{ answers: OtherAnswer[] }>();

const address = useAddress();
const nameOf = (run: string) => address.dataset?.runs.find(({ id }) => id === run)?.name;
/** Runs that gave the same answer share a line. */
const alike = computed(() =>
  groups(answers, ({ prediction, verdict }) => `${verdict.correct} ${verdict.status} ${prediction.sql}`).map(
    ([, group]) => group,
  ),
);
const right = computed(() => answers.filter(({ verdict }) => verdict.correct).length);
</script>

<template>
  <section v-if="answers.length" aria-label="Other runs">
    <h3>
      Other runs <span class="muted">· {{ right }} of {{ answers.length }} right</span>
    </h3>
    <ul class="card">
      <li v-for="group in alike" :key="group[0].run">
        <p class="row runs">
          <VerdictMark :verdict="group[0].verdict.correct" icon-only />
          <button
            v-for="{ run } in group"
            :key="run"
            v-tip="'Open in this run'"
            @click="address.showRun(run)"
          >
            {{ nameOf(run) }}
          </button>
          <span v-if="group[0].verdict.status !== 'ok'" class="tag">{{
            STATUSES[group[0].verdict.status].label
          }}</span>
        </p>
        <p class="small answer"><MarkedQuery :query="group[0].prediction" side="prediction" /></p>
      </li>
    </ul>
  </section>
</template>

<style scoped>
li {
  padding: 6px 12px 7px 10px;
}

li + li {
  border-top: 1px solid var(--border);
}

.runs {
  flex-wrap: wrap;
  gap: 0 8px;
  font-size: 12px;
}

.runs button {
  color: var(--accent);
  font-weight: 500;
}

.answer {
  display: -webkit-box;
  -webkit-box-orient: vertical;
  -webkit-line-clamp: 8;
  padding-left: 22px;
  overflow: hidden;
}
</style>
