<script setup lang="ts">
import type { Status } from "@/api/types";
import { vTip } from "@/components/tooltip";
import { mean } from "@/format";
import { METRICS } from "@/wording";

defineProps<{ metrics: Record<string, number | null>; status: Status }>();
</script>

<template>
  <p v-if="status !== 'ok'" class="muted small">Without a whole result, it scores 0 on every table metric.</p>
  <dl v-else class="small figures" aria-label="Table metrics">
    <div v-for="({ label, meaning }, name) in METRICS" :key="name" v-tip="meaning">
      <dt class="muted truncate">{{ label }}</dt>
      <dd v-if="metrics[name] === null" class="muted">
        {{ name === "tuple_order" ? "Not ordered" : "Not measured" }}
      </dd>
      <dd v-else class="row">
        <strong>{{ mean(metrics[name], 1) }}</strong>
        <span class="track"><span :style="{ width: `${100 * metrics[name]}%` }" /></span>
      </dd>
    </div>
  </dl>
</template>

<style scoped>
dl {
  display: grid;
  grid-auto-columns: minmax(0, 1fr);
  grid-auto-flow: column;
  gap: 16px;
  margin-top: 4px;
}

.track {
  display: flex;
  flex: 1;
  height: 4px;
  border-radius: 2px;
  overflow: hidden;
  background: var(--unselected);
}

.track > span {
  background: var(--right);
}
</style>
