<script setup lang="ts">
import type { VerdictDetail } from "@/api/types";
import VerdictMark from "@/components/VerdictMark.vue";
import { COMPONENTS, FLAGS, RULES, STATUSES } from "@/wording";

defineProps<{ verdicts: VerdictDetail[] }>();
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
          <span v-if="status !== 'ok'" class="muted"> · {{ STATUSES[status].label }}</span>
          <p v-for="flag in flags" :key="flag" class="muted small">{{ FLAGS[flag].meaning }}</p>
        </td>
      </tr>
      <tr>
        <th>Exact match</th>
        <td v-for="verdict in verdicts" :key="verdict.rules">
          <VerdictMark :verdict="verdict.exact_match" :words="['Matches', 'Differs']" />
        </td>
      </tr>
      <template v-if="verdicts.some((verdict) => verdict.exact_match !== null)">
        <tr v-for="(label, component) in COMPONENTS" :key="component" class="component">
          <th class="muted">{{ label }}</th>
          <td v-for="verdict in verdicts" :key="verdict.rules">
            <VerdictMark
              :verdict="verdict.exact_match === null ? null : !verdict.failed_components.includes(component)"
              :words="['Matches', 'Differs']"
              :icon-only="!verdict.failed_components.includes(component)"
            />
          </td>
        </tr>
      </template>
    </tbody>
  </table>
</template>

<style scoped>
.table {
  table-layout: fixed;
}

.table .component > * {
  padding-block: 1px;
  border: 0;
  font-size: 12px;
  font-weight: 400;
}

.table .component > th {
  padding-left: 22px;
}

.table .component:last-child > * {
  padding-bottom: 8px;
}
</style>
