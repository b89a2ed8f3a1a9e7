<script setup lang="ts">
import { LoaderCircle } from "@lucide/vue";
import { computed } from "vue";

import { api } from "@/api/client";
import { isActive, useLibrary } from "@/api/library";
import type { DatasetInfo, MapInfo, RunInfo } from "@/api/types";
import { describeProgress } from "@/components/jobs";
import ReviewedTag from "@/components/ReviewedTag.vue";
import ShareFigure from "@/components/ShareFigure.vue";
import { vTip } from "@/components/tooltip";
import VerifiedFigure from "@/components/VerifiedFigure.vue";
import { dateTime, plural } from "@/format";
import { listBriefly } from "@/selection/filter";
import { coverage, describeCost, RULES } from "@/wording";

import CategoryGaps from "../checklist/CategoryGaps.vue";
import ItemActions from "./ItemActions.vue";
import { datasetLoss, runLoss } from "./loss";

const { dataset } = defineProps<{ dataset: DatasetInfo }>();
defineEmits<{ addRuns: []; runModel: [] }>();

const MAP_STATES: Partial<Record<MapInfo["state"], string>> = { pending: "being laid out", failed: "failed" };

const facts = computed(() =>
  [
    plural(dataset.questions, "question"),
    dataset.databases.length && plural(dataset.databases.length, dataset.table_qa ? "table" : "database"),
    !dataset.has_text && "no question text",
    ...dataset.maps.map(({ label, state }) => MAP_STATES[state] && `${label} map ${MAP_STATES[state]}`),
  ].filter(Boolean),
);

const askable = computed(() => dataset.has_text && dataset.databases.length > 0);

const library = useLibrary();
/** The list of jobs may be scrolled out of sight. */
const asking = computed(() =>
  library.jobs.filter((job) => job.kind === "model" && job.dataset === dataset.name && isActive(job)),
);

const verifiable = computed(() => dataset.runs.some(({ verification }) => verification !== "unavailable"));

/** Whatever makes its scores mean something other than usual. */
const caveats = (run: RunInfo) =>
  [
    run.kind === "code" && "pandas code",
    coverage(run, dataset),
    run.keep_distinct && "DISTINCT kept",
    run.plug_values && "values plugged in",
    run.dialect && `translated from ${run.dialect}`,
  ].filter(Boolean);

const provenance = (run: RunInfo) => ({
  title: `Scored ${dateTime(run.created)}`,
  lines: [
    `Time limit ${run.timeout} s`,
    Object.entries(run.versions)
      .map((pair) => pair.join(" "))
      .join(", "),
  ],
});
</script>

<template>
  <section class="card" :aria-label="dataset.name">
    <div class="head">
      <div class="row">
        <h3 class="truncate">{{ dataset.name }}</h3>
        <span
          v-if="dataset.lite"
          v-tip="'DataBench Lite: 20-row tables, and the answers over them'"
          class="tag"
          >lite</span
        >
        <ReviewedTag :dataset="dataset" />
        <span class="muted facts">{{ facts.join(" · ") }}</span>
        <a
          v-tip="'A zip of the questions and their databases, to run a model on'"
          class="button quiet push"
          :href="api.downloadAddress(dataset.id)"
          download
          >Download</a
        >
        <button class="button quiet" @click="$emit('addRuns')">Add runs</button>
        <button v-if="askable" class="button quiet" @click="$emit('runModel')">Run a model</button>
        <ItemActions kind="datasets" :item="dataset" :loss="datasetLoss(dataset)" />
      </div>
      <p v-if="dataset.note" class="muted">{{ dataset.note }}</p>
      <CategoryGaps :gaps="dataset.gaps" />
      <p v-for="job in asking" :key="job.id" class="row muted figures">
        <LoaderCircle class="spin" /> {{ job.run }} · {{ describeProgress(job) }}
      </p>
      <p v-if="dataset.table_qa && dataset.missing_databases.length" class="muted">
        Tables absent: {{ listBriefly(dataset.missing_databases) }}. Answers about them are scored, but code
        is not, and no model is asked about them.
      </p>
      <p v-else-if="dataset.missing_databases.length" class="problem">
        Not scored, for want of their database: the questions on {{ listBriefly(dataset.missing_databases) }}.
      </p>
    </div>
    <table v-if="dataset.runs.length" class="table">
      <thead>
        <tr>
          <th>Run</th>
          <th class="rules">Rules</th>
          <th class="score">{{ dataset.table_qa ? "Accuracy" : "Execution" }} (95% interval)</th>
          <th v-if="verifiable" class="score">Verified</th>
          <th :class="verifiable ? 'score' : 'two-scores'">
            {{ dataset.table_qa ? "Format errors" : "Exact match" }}
          </th>
          <th class="tools"><span class="unseen">Actions</span></th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="run in dataset.runs" :key="run.id">
          <th>
            <RouterLink
              v-tip="provenance(run)"
              :to="{ name: 'Explore', query: { dataset: dataset.id, run: run.id } }"
              >{{ run.name }}</RouterLink
            >
            <span v-for="(caveat, i) in caveats(run)" :key="i" class="tag">{{ caveat }}</span>
            <p v-if="run.note" class="muted small note">{{ run.note }}</p>
            <p v-if="run.usage" class="muted small note">
              Model {{ run.usage.model }} · prompt {{ run.usage.prompt }} · median
              {{ describeCost(run.usage.median_latency, run.usage) }} ·
              <a :href="api.repliesAddress(run.id)" :download="`${run.name}-replies.jsonl`">Raw replies</a>
            </p>
          </th>
          <td>
            <p v-for="{ rules } in run.scores" :key="rules" class="muted">{{ RULES[rules].label }}</p>
          </td>
          <td>
            <p v-for="score in run.scores" :key="score.rules"><ShareFigure :share="score.execution" /></p>
          </td>
          <td v-if="verifiable">
            <p v-for="{ rules, execution, lucky, unverified } in run.scores" :key="rules">
              <VerifiedFigure :run="run" :share="execution" :lucky="lucky" :unverified="unverified" />
            </p>
          </td>
          <td>
            <p v-for="score in run.scores" :key="score.rules">
              <ShareFigure
                v-if="dataset.table_qa"
                :share="score.format_errors"
                counted="with a format error"
              /><ShareFigure v-else :share="score.exact_match" />
            </p>
          </td>
          <td class="tools"><ItemActions kind="runs" :item="run" :loss="runLoss(run)" /></td>
        </tr>
      </tbody>
    </table>
    <p v-else-if="!asking.length" class="muted head">
      No runs yet. Run a model here, or download the questions and add your model's file of predictions.
    </p>
  </section>
</template>

<style scoped>
section {
  position: relative;
  overflow-wrap: anywhere;
}

.head {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 4px;
  padding: 10px 10px 10px 16px;
}

.head:first-child {
  border-bottom: 1px solid var(--border);
}

h3 {
  font-size: 14px;
}

.facts {
  flex: none;
}

.table th:first-child {
  padding-left: 16px;
}

.table a:not(:hover) {
  text-decoration-color: var(--border-strong);
}

th .tag {
  margin-left: 8px;
}

.note {
  font-weight: 400;
}

.rules {
  width: 90px;
}

.score {
  width: 165px;
}

/* So that the columns of every dataset line up. */
.two-scores {
  width: 330px;
}

.tools {
  width: 68px;
  padding-block: 3px;
  vertical-align: top;
}
</style>
