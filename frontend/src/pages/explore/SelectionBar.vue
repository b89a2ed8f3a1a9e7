<script setup lang="ts">
import { X } from "@lucide/vue";
import { computed } from "vue";

import { vTip } from "@/components/tooltip";
import { useSelection } from "@/selection/selection";

import ExportMenu from "./ExportMenu.vue";
import SavedSelections from "./SavedSelections.vue";
import SelectionSummary from "./SelectionSummary.vue";

const selection = useSelection();
const chips = computed(() =>
  selection.clauses.map(({ filter, values }) => ({
    key: filter.key,
    title: filter.title,
    text: filter.describe(values),
  })),
);
</script>

<template>
  <div class="row bar">
    <div class="row chips" role="group" aria-label="Selection">
      <button
        v-for="{ key, title, text } in chips"
        :key="key"
        v-tip="{ title: `${title}: ${text}`, lines: ['Click to remove'] }"
        class="chip"
        :aria-label="`Remove ${title}: ${text}`"
        @click="selection.publish(key, [])"
      >
        <span class="truncate"
          >{{ title }}: <strong>{{ text }}</strong></span
        >
        <X />
      </button>
      <button v-if="chips.length" class="button quiet" @click="selection.clear">Clear</button>
      <p v-else-if="selection.table" class="muted hint">
        All questions. Click, lasso or drag in any view to narrow them.
      </p>
    </div>
    <SelectionSummary v-if="selection.table" :table="selection.table" :rows="selection.rows" />
    <div class="row">
      <SavedSelections />
      <ExportMenu />
    </div>
  </div>
</template>

<style scoped>
/* Tall enough for two lines of chips: the views must not move under a drag that adds one. */
.bar {
  gap: 18px;
  min-height: 50px;
  padding: 2px 8px 2px 12px;
}

.chips {
  flex: 1 1 auto;
  flex-wrap: wrap;
  gap: 2px 4px;
  min-width: 0;
}

.hint {
  white-space: nowrap;
}

.chip {
  display: flex;
  align-items: center;
  gap: 3px;
  max-width: 260px;
  height: 22px;
  padding: 0 4px 0 8px;
  border-radius: 5px;
  background: var(--accent-soft);
  box-shadow: inset 0 0 0 1px color-mix(in srgb, var(--accent) 22%, transparent);
  color: var(--accent);
  font-size: 12px;
}

.chip:hover {
  box-shadow: inset 0 0 0 1px var(--accent);
}

.chips > .button {
  height: 22px;
}
</style>
