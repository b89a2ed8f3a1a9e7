<script setup lang="ts">
import { computed } from "vue";

import type { VerdictDetail } from "@/api/types";
import { vTip } from "@/components/tooltip";
import VerdictMark from "@/components/VerdictMark.vue";
import { COMPONENTS, FLAGS, RULES, STATUSES } from "@/wording";

const { verdicts } = defineProps<{ verdicts: VerdictDetail[] }>();

const failed = computed(() => new Set(verdicts.flatMap((verdict) => verdict.failed_components)));
</script>

<template>
  <table class="table">
    <thead>
      <tr>
        <th>Rules</th>
        <th v-for="{ rules } in verdicts" :key="rules">{{ RULES[rules].label }}</th>
      </tr>
    </thead>
    <tbody>
      <tr>
        <th>Execution</th>
        <td v-for="{ rules, correct, status, flags } in verdicts" :key="rules">
          <VerdictMark :verdict="correct" />
          <p v-if="status !== 'ok'" class="muted small">{{ STATUSES[status].label }}</p>
          <p v-for="flag in flags" :key="flag" v-tip="FLAGS[flag].meaning" class="muted small">
            {{ FLAGS[flag].label }}
          </p>
        </td>
      </tr>
      <tr>
        <th>Exact match</th>
        <td v-for="verdict in verdicts" :key="verdict.rules">
          <VerdictMark :verdict="verdict.exact_match" :words="['Matches', 'Differs']" />
        </td>
      </tr>
      <tr v-for="component in failed" :key="component" class="component">
        <th class="muted">{{ COMPONENTS[component] }}</th>
        <td v-for="verdict in verdicts" :key="verdict.rules">
          <VerdictMark
            :verdict="verdict.exact_match === null ? null : !verdict.failed_components.includes(component)"
            :words="['Matches', 'Differs']"
            :icon-only="!verdict.failed_components.includes(component)"
          />
        </td>
      </tr>
      <tr v-if="!failed.size && verdicts[0].exact_match === false" class="component">
        <td class="muted" :colspan="verdicts.length + 1">
          Every component matches, but the tables read differ.
        </td>
      </tr>
    </tbody>
  </table>
</template>

<style scoped>
.table {
  table-layout: fixed;
  font-size: 12px;
}

thead th:first-child {
  width: 40%;
}

.table :is(th, td) {
  padding-inline: 0 6px;
}

.table .component > * {
  padding-block: 1px;
  border: 0;
  font-size: 12px;
  font-weight: 400;
}

.table .component > th {
  padding-left: 10px;
}

.table .component:last-child > * {
  padding-bottom: 8px;
}
</style>
