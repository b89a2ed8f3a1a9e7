<script setup lang="ts">
import { ChevronDown, Download, LoaderCircle } from "@lucide/vue";
import { range } from "d3-array";
import { computed } from "vue";

import type { ComparisonInfo, DatasetInfo, Rules } from "@/api/types";
import ExportChoices from "@/components/ExportChoices.vue";
import { verdictMask, type VerdictQuery } from "@/selection/verdicts";

import CountLink from "./CountLink.vue";
import { inExplore } from "./pair";
import type { Pair } from "./ranking";

const { dataset, rules, pair, comparison } = defineProps<{
  dataset: DatasetInfo;
  rules: Rules;
  pair: Pair;
  comparison: ComparisonInfo;
}>();

const tiles = computed(() => {
  const { baseline, candidate } = pair;
  const both = [baseline.id, candidate.id];
  /** `run` is the one whose answers are opened and exported: the one that fails, where just one does. */
  function tile(label: string, value: number, run: Pair["baseline"], query: VerdictQuery, detail: string) {
    async function content() {
      const mask = await verdictMask(query, rules, dataset.questions);
      const name = `${dataset.name}-${run.name}-${label.replaceAll(" ", "-")}`;
      return { run: run.id, rules, name, indexes: range(mask.length).filter((row) => mask[row]) };
    }
    return { label, value, detail, content, to: inExplore(run.id, query) };
  }
  const onlyWrongIn = ({ id }: { id: string }) => ({
    "wrong-in": [id],
    "right-in": both.filter((other) => other !== id),
  });
  return [
    tile("fixed", comparison.fixed, baseline, onlyWrongIn(baseline), `Only ${baseline.name} fails`),
    tile("broken", comparison.broken, candidate, onlyWrongIn(candidate), `Only ${candidate.name} fails`),
    tile("wrong in both", comparison.both_wrong, candidate, { "wrong-in": both }, "Hard, or a doubtful gold"),
    tile("right in both", comparison.both_right, candidate, { "right-in": both }, "Neither fails"),
  ];
});
</script>

<template>
  <ul>
    <li v-for="{ label, value, detail, content, to } in tiles" :key="label" class="card">
      <div class="row">
        <CountLink class="total" :class="label" :value="value" :to="to" :meaning="label" />
        <span>{{ label }}</span>
        <ExportChoices v-slot="{ busy }" :content="content">
          <button class="button quiet push" :aria-label="`Export ${label}`" :disabled="busy || !value">
            <LoaderCircle v-if="busy" class="spin" />
            <Download v-else />
            <ChevronDown />
          </button>
        </ExportChoices>
      </div>
      <p class="muted small truncate" :title="detail">{{ detail }}</p>
    </li>
  </ul>
</template>

<style scoped>
ul {
  display: flex;
  flex: 1;
  flex-wrap: wrap;
  gap: 8px;
}

li {
  position: relative;
  flex: 1 1 var(--tile-width, auto);
  align-content: center;
  padding: 6px 4px 8px 12px;
  white-space: nowrap;
}

/* A long name must not take room from the other counts. */
li > p {
  min-width: 155px;
  contain: inline-size;
}

.row {
  gap: 6px;
}

.button {
  position: relative;
  gap: 0;
  padding: 0 4px;
}

.total {
  font-size: 22px;
  font-weight: 600;
  line-height: 1.3;
}

/* The whole tile is the link. */
a.total::after {
  position: absolute;
  inset: 0;
  content: "";
}

a.total.fixed {
  color: var(--right-text);
}

a.total.broken {
  color: var(--wrong-text);
}
</style>
