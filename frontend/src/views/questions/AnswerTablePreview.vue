<script setup lang="ts">
import { computed } from "vue";

import type { Instance } from "@/api/types";
import { mean, plural } from "@/format";
import { METRICS } from "@/wording";

import { readAnswerTable } from "./answerTable";

const { instance } = defineProps<{ instance: Instance }>();

const [ROWS, CELLS, CHARACTERS] = [2, 12, 200];
const rows = computed(() => readAnswerTable(instance.prediction.sql));
const shortfalls = computed(() =>
  Object.entries(instance.metrics ?? {}).flatMap(([name, value]) =>
    value !== null && value < 1 ? [`${METRICS[name].label.split(" ")[1]}\u00a0${mean(value, 1)}`] : [],
  ),
);
</script>

<template>
  <div>
    <p v-if="rows?.length">{{ plural(rows.length, "row") }} of {{ plural(rows[0].length, "column") }}</p>
    <p v-else-if="rows">No rows</p>
    <p v-else class="truncate mono">{{ instance.prediction.sql.trim().slice(0, CHARACTERS) || "(empty)" }}</p>
    <p v-for="(row, i) in rows?.slice(0, ROWS)" :key="i" class="truncate mono muted">
      {{ row.slice(0, CELLS).join(" | ").slice(0, CHARACTERS) }}{{ row.length > CELLS ? " | …" : "" }}
    </p>
    <p v-if="instance.verdicts[0].status === 'ok' && shortfalls.length" class="figures shortfalls">
      {{ shortfalls.join(" · ") }}
    </p>
  </div>
</template>

<style scoped>
.shortfalls {
  color: var(--wrong-text);
}
</style>
