<script setup lang="ts">
import { Pencil } from "@lucide/vue";
import { computed, defineAsyncComponent, ref, shallowRef } from "vue";

import type { Instance, Mention } from "@/api/types";
import MarkedQuery from "@/components/MarkedQuery.vue";
import { sentenceCase } from "@/format";
import { useAddress } from "@/selection/address";
import { SIDES, type Source } from "@/selection/table";
import { FLAGS, NO_PROOF } from "@/wording";

import CounterexampleView from "./CounterexampleView.vue";
import { useDraft } from "./drafts";
import EarlierTurns from "./EarlierTurns.vue";
import MentionedText from "./MentionedText.vue";
import MetricBars from "./MetricBars.vue";
import StoredResults from "./StoredResults.vue";
import WhyVerdict from "./WhyVerdict.vue";

const QueryEditor = defineAsyncComponent(() => import("./QueryEditor.vue"));

const { source, instance, mentions, predictsSql } = defineProps<{
  source: Source;
  instance: Instance;
  mentions: Mention[];
  predictsSql: boolean;
}>();

const address = useAddress();
/** What verification has to say of a pass that it did not refute. */
const unrefuted = computed(() => {
  const { correct, counterexample, flags } = instance.verdicts[0];
  const current = source.revision === address.dataset?.revision;
  if (!correct || counterexample || !current || address.run?.verification !== "verified") return "";
  return flags.includes("unverified")
    ? FLAGS.unverified.meaning
    : `No generated database refutes it. ${NO_PROOF}`;
});
const traced = shallowRef<Mention>();
const editing = ref(false);
const drafts = SIDES.map((side) => useDraft(source.run, instance.index, side, instance[side].sql));
const hasDraft = computed(() => SIDES.some((side, i) => drafts[i].value !== instance[side].sql));
const written = computed(() =>
  predictsSql || instance.verdicts[0].status !== "ok" ? SIDES : (["gold"] as const),
);
</script>

<template>
  <EarlierTurns :turns="instance.earlier_turns" />
  <div>
    <p v-if="instance.question" class="question">
      <MentionedText
        v-model:traced="traced"
        :text="instance.question"
        :mentions="mentions"
        place="question"
      />
    </p>
    <div class="row">
      <p v-if="mentions.length" class="muted small">
        Words that name a <span class="mention of-table">table</span>,
        <span class="mention of-column">column</span> or <span class="mention of-value">value</span> in the
        SQL. Point at one to trace it.
      </p>
      <button class="button quiet push" :aria-pressed="editing" @click="editing = !editing">
        <Pencil /> Edit and run <span v-if="hasDraft" class="tag">draft</span>
      </button>
    </div>
  </div>
  <section v-if="instance.evidence">
    <h3>Evidence</h3>
    <p>{{ instance.evidence }}</p>
  </section>

  <WhyVerdict :verdicts="instance.verdicts" :parts="instance.parts" :differences="instance.differences" />

  <QueryEditor v-if="editing" :source="source" :instance="instance" :predicts-sql="predictsSql">
    <section>
      <h3>Results <span class="muted">· of the stored queries</span></h3>
      <StoredResults :source="source" :index="instance.index" :correct="instance.verdicts[0].correct" />
    </section>
  </QueryEditor>
  <template v-else>
    <section v-for="side in written" :key="side">
      <h3>
        {{ sentenceCase(side) }}
        <span v-if="instance[side].marks.length" class="muted"
          >· highlighted tokens are not in the {{ side === "gold" ? "prediction" : "gold" }}</span
        >
      </h3>
      <p class="card sql">
        <MarkedQuery v-slot="{ text, start }" :query="instance[side]" :side="side">
          <MentionedText
            v-model:traced="traced"
            :text="text"
            :offset="start"
            :mentions="mentions"
            :place="side"
          />
        </MarkedQuery>
      </p>
    </section>
    <section v-if="instance.other_golds.length">
      <h3>Also accepted</h3>
      <p v-for="(sql, i) in instance.other_golds" :key="i" class="card sql">
        <code>{{ sql }}</code>
      </p>
    </section>
    <CounterexampleView
      v-if="instance.verdicts[0].counterexample"
      :source="source"
      :index="instance.index"
      :script="instance.verdicts[0].counterexample"
      :queries="[instance.prediction.sql, instance.gold.sql]"
    />
    <section v-if="instance.verdicts[0].status !== 'no_database'" aria-label="Results">
      <h3>
        Results <span v-if="instance.verdicts[0].counterexample" class="muted">· on the real database</span>
      </h3>
      <StoredResults :source="source" :index="instance.index" :correct="instance.verdicts[0].correct" />
      <MetricBars v-if="instance.metrics" :metrics="instance.metrics" :status="instance.verdicts[0].status" />
      <p v-if="unrefuted" class="muted small">{{ unrefuted }}</p>
    </section>
  </template>
</template>

<style scoped>
.question {
  font-size: 16px;
  font-weight: 550;
  line-height: 1.5;
}

.sql {
  padding: 9px 12px;
  font-size: 12px;
  line-height: 1.75;
  white-space: pre-wrap;
}
</style>
