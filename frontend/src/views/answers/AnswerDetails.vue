<script setup lang="ts">
import { computed } from "vue";

import VerdictMark from "@/components/VerdictMark.vue";
import { useAddress } from "@/selection/address";
import { ANSWER_TYPES, RULES } from "@/wording";

import AnswerText from "./AnswerText.vue";
import { explainAnswer, type AnswerInstance } from "./explain";

const { instance } = defineProps<{ instance: AnswerInstance }>();

const address = useAddress();
const code = computed(() => address.run?.kind === "code");
const verdict = computed(() => instance.verdicts[0]);

const texts = computed(() => {
  const { prediction, gold, other_golds, table_qa } = instance;
  return [
    [code.value ? "Code" : "Answer", prediction.sql],
    ["Its value", table_qa.produced_answer],
    ["Gold", gold.sql],
    ...other_golds.map((other) => ["Also accepted", other]),
  ].filter((pair): pair is string[] => pair[1] !== null);
});

const asText = (value: unknown): string =>
  Array.isArray(value)
    ? value.map(asText).join(", ")
    : typeof value === "string"
      ? value
      : JSON.stringify(value);

const facts = computed(() => {
  const { database, id, evidence, columns, table_qa } = instance;
  const { columns_used, column_types, domain, ...own } = columns;
  const absent = address.dataset?.missing_databases.includes(database);
  const known = Object.entries({
    "Answer type": ANSWER_TYPES[table_qa.type].label,
    Table: absent ? `${database} (absent)` : database,
    Evidence: evidence,
    "Columns needed": columns_used,
    "Columns claimed": table_qa.claimed_columns,
    "Column types": column_types,
    Domain: domain,
    id,
  });
  return [...known, ...Object.entries(own)].filter(([, value]) => value !== null && value !== undefined);
});
</script>

<template>
  <div class="field answer">
    <p v-if="instance.question" class="question">{{ instance.question }}</p>
    <div class="field why">
      <p>
        <strong><VerdictMark :verdict="verdict.correct" />.</strong> {{ explainAnswer(instance) }}
      </p>
      <code v-if="verdict.error" class="small">{{ verdict.error }}</code>
    </div>
    <section v-for="([title, text], i) in texts" :key="i" class="field">
      <h3>{{ title }}</h3>
      <p class="card text"><AnswerText :text="text" /></p>
    </section>
    <dl>
      <template v-for="{ rules, correct } in instance.verdicts" :key="rules">
        <dt class="muted">{{ RULES[rules].label }} rules</dt>
        <dd><VerdictMark :verdict="correct" /></dd>
      </template>
      <template v-for="([name, value], i) in facts" :key="i">
        <dt class="muted">{{ name }}</dt>
        <dd>{{ asText(value) || "none" }}</dd>
      </template>
    </dl>
  </div>
</template>

<style scoped>
.answer {
  gap: 14px;
  overflow-wrap: anywhere;
}

.question {
  font-size: 16px;
  font-weight: 550;
  line-height: 1.35;
}

.why,
.text {
  padding: 9px 12px;
}

.why {
  border-radius: 8px;
  background: var(--sunken);
}

section,
dl {
  font-size: 12px;
}

dl {
  display: grid;
  grid-template-columns: fit-content(30%) minmax(0, 1fr);
  gap: 4px 16px;
}
</style>
