<script setup lang="ts">
import type { Instance } from "@/api/types";
import MarkedQuery from "@/components/MarkedQuery.vue";
import VerdictMark from "@/components/VerdictMark.vue";

import SimilarFailures from "../map/SimilarFailures.vue";
import { explain } from "./explain";
import VerdictTable from "./VerdictTable.vue";

defineProps<{ instance: Instance }>();

const asText = (value: unknown) => (typeof value === "string" ? value : JSON.stringify(value));
</script>

<template>
  <div class="details">
    <section v-if="instance.earlier_turns.length">
      <h3>Earlier turns</h3>
      <ol class="turns">
        <li v-for="(turn, i) in instance.earlier_turns" :key="i">
          <p>{{ turn.question ?? `Turn ${i + 1}` }}</p>
          <code class="muted small">{{ turn.gold }}</code>
        </li>
      </ol>
    </section>
    <p v-if="instance.question" class="question">{{ instance.question }}</p>
    <section v-if="instance.evidence">
      <h3>Evidence</h3>
      <p>{{ instance.evidence }}</p>
    </section>

    <div class="why">
      <p>
        <strong><VerdictMark :verdict="instance.verdicts[0].correct" />.</strong> {{ explain(instance) }}
      </p>
      <code v-if="instance.verdicts[0].error" class="small">{{ instance.verdicts[0].error }}</code>
    </div>

    <section>
      <h3>Prediction <span class="muted">· marked tokens are not in the gold</span></h3>
      <p class="card sql"><MarkedQuery :query="instance.prediction" side="prediction" /></p>
    </section>
    <section>
      <h3>Gold <span class="muted">· marked tokens are not in the prediction</span></h3>
      <p class="card sql"><MarkedQuery :query="instance.gold" side="gold" /></p>
    </section>
    <section v-if="instance.other_golds.length">
      <h3>Also accepted</h3>
      <p v-for="(sql, i) in instance.other_golds" :key="i" class="card sql">
        <code>{{ sql }}</code>
      </p>
    </section>

    <div class="card"><VerdictTable :verdicts="instance.verdicts" /></div>
    <SimilarFailures :index="instance.index" />

    <dl v-if="instance.id !== null || Object.keys(instance.columns).length">
      <template
        v-for="(value, name) in { ...(instance.id === null ? {} : { id: instance.id }), ...instance.columns }"
        :key="name"
      >
        <dt class="muted">{{ name }}</dt>
        <dd>{{ asText(value) }}</dd>
      </template>
    </dl>
  </div>
</template>

<style scoped>
.details,
section,
.why {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 5px;
  overflow-wrap: anywhere;
}

.details {
  gap: 14px;
}

h3 {
  font-size: 12px;
}

h3 .muted {
  font-weight: 400;
}

.question {
  font-size: 16px;
  font-weight: 550;
  line-height: 1.35;
}

.turns {
  display: grid;
  gap: 8px;
  padding-left: 12px;
  border-left: 2px solid var(--border-strong);
}

.why {
  padding: 10px 12px;
  border-radius: 8px;
  background: var(--sunken);
}

.sql {
  padding: 9px 12px;
  font-size: 12px;
  line-height: 1.65;
  white-space: pre-wrap;
}

dl {
  display: grid;
  grid-template-columns: fit-content(30%) minmax(0, 1fr);
  gap: 2px 16px;
  font-size: 12px;
}
</style>
