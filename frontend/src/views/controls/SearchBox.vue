<script setup lang="ts">
import { useTimeoutFn } from "@vueuse/core";
import { computed, ref, watch } from "vue";

import { searchFilter } from "@/selection/filter";
import { useSelection } from "@/selection/selection";

const selection = useSelection();
const clause = selection.clause(searchFilter.key);
const label = computed(() => `Search questions and ${selection.table?.tableQa ? "answers" : "SQL"}`);
const typed = ref("");
watch(clause, ([text = ""]) => text !== typed.value.trim() && (typed.value = text), { immediate: true });

function search(): void {
  const text = typed.value.trim();
  // Refining a search takes no further steps of Back.
  selection.publish(searchFilter.key, text ? [text] : [], { replace: Boolean(text && clause.value.length) });
}
const afterPause = useTimeoutFn(search, 200, { immediate: false });
</script>

<template>
  <input
    v-model="typed"
    class="input"
    type="search"
    :placeholder="label"
    :aria-label="label"
    maxlength="500"
    @input="afterPause.start()"
  />
</template>
