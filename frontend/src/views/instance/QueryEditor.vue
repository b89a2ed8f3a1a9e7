<script setup lang="ts">
import { LoaderCircle, Play } from "@lucide/vue";
import { computed, shallowRef } from "vue";

import { api } from "@/api/client";
import { useAction } from "@/api/requests";
import type { Findings, Instance } from "@/api/types";
import type { Source } from "@/selection/table";

import { useDraft } from "./drafts";
import MetricBars from "./MetricBars.vue";
import ResultPair from "./ResultPair.vue";
import SqlEditor from "./SqlEditor.vue";
import WhyVerdict from "./WhyVerdict.vue";

const { source, instance } = defineProps<{ source: Source; instance: Instance; predictsSql: boolean }>();

const prediction = useDraft(source.run, instance.index, "prediction", instance.prediction.sql);
const gold = useDraft(source.run, instance.index, "gold", instance.gold.sql);
const request = computed(() => ({
  rules: source.rules,
  prediction: prediction.value,
  // Left out, every stored gold is tried.
  gold: gold.value === instance.gold.sql ? undefined : gold.value,
}));
const edited = computed(
  () => prediction.value !== instance.prediction.sql || request.value.gold !== undefined,
);
const action = useAction();
const last = shallowRef<{ request: object; findings: Findings }>();

async function run(): Promise<void> {
  if (action.busy) return;
  await action.run(async () => {
    const sent = request.value;
    last.value = { request: sent, findings: await api.trial(source.run, instance.index, sent) };
  });
}

function reset(): void {
  [prediction.value, gold.value] = [instance.prediction.sql, instance.gold.sql];
}
</script>

<template>
  <section>
    <h3>Prediction <span v-if="!predictsSql" class="muted">· a table, as a list of rows</span></h3>
    <SqlEditor v-model="prediction" label="Prediction" autofocus @run="run" />
  </section>
  <section>
    <h3>Gold</h3>
    <SqlEditor v-model="gold" label="Gold" @run="run" />
  </section>
  <div class="row">
    <button class="button primary" :aria-disabled="action.busy" @click="run">
      <LoaderCircle v-if="action.busy" class="spin" /><Play v-else /> Run
    </button>
    <button class="button" :aria-disabled="!edited" @click="reset">Reset</button>
    <p class="muted small">
      Ctrl or ⌘ + Enter runs, read-only. The stored queries and verdict do not change.
    </p>
  </div>
  <p v-if="action.error" class="problem" role="alert">{{ action.error }}</p>
  <section v-else-if="last" aria-label="Your run" aria-live="polite">
    <h3>Your run <span v-if="last.request !== request" class="muted">· before your latest edits</span></h3>
    <WhyVerdict :verdicts="[last.findings.verdict]" :parts="null" :differences="last.findings.differences" />
    <ResultPair :findings="last.findings" />
    <MetricBars
      v-if="last.findings.metrics"
      :metrics="last.findings.metrics"
      :status="last.findings.verdict.status"
    />
  </section>
  <slot v-else />
</template>
