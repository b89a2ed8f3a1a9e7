<script setup lang="ts">
import { Bookmark, Trash } from "@lucide/vue";
import { computed, ref } from "vue";

import { api } from "@/api/client";
import { useLibrary } from "@/api/library";
import { useAction, useRequest } from "@/api/requests";
import type { SavedSelection } from "@/api/types";
import IconButton from "@/components/IconButton.vue";
import PopoverPanel from "@/components/PopoverPanel.vue";
import { plural } from "@/format";
import { useAddress } from "@/selection/address";
import { useSelection } from "@/selection/selection";

const library = useLibrary();
const address = useAddress();
const selection = useSelection();
const action = useAction();
const open = ref(false);
const name = ref("");
const doomed = ref<string>();
const saved = useRequest([() => (open.value ? address.dataset?.id : undefined)], api.selections);
const taken = computed(() => saved.reply?.some((each) => each.name === name.value));

const change = (request: () => Promise<unknown>) =>
  action.run(async () => {
    await library.change(request());
    saved.retry();
  });

const save = () =>
  change(async () => {
    if (!address.run) return;
    const filters = Object.fromEntries(selection.clauses.map(({ filter, values }) => [filter.key, values]));
    await api.saveSelection(address.run.id, { name: name.value, rules: address.rules, filters });
    name.value = "";
  });

function reopen({ filters, run, rules }: SavedSelection): void {
  selection.replace({ ...filters, ...(run ? { run, rules } : {}) });
  open.value = false;
}

function describe({ filters, run, questions_changed }: SavedSelection): string {
  return [
    plural(Object.keys(filters).length, "filter"),
    address.dataset?.runs.find(({ id }) => id === run)?.name ?? "its run was deleted",
    ...(questions_changed ? ["saved before the dataset was replaced"] : []),
  ].join(" · ");
}
</script>

<template>
  <PopoverPanel v-model:open="open">
    <template #trigger>
      <button class="button" aria-label="Saved selections"><Bookmark /> Saved</button>
    </template>
    <div class="field panel">
      <form v-if="selection.clauses.length" class="row" @submit.prevent="save">
        <input
          v-model.trim="name"
          class="input"
          aria-label="Name"
          placeholder="Name this selection"
          maxlength="200"
          required
        />
        <button class="button primary" :disabled="action.busy">{{ taken ? "Replace" : "Save" }}</button>
      </form>
      <p v-else class="muted">Narrow the questions in any view, then save the selection here by name.</p>
      <p v-if="action.error || saved.error" class="problem" role="alert">{{ action.error || saved.error }}</p>
      <ul v-if="saved.reply?.length">
        <li v-for="each in saved.reply" :key="each.id" class="row">
          <button class="saved" @click="reopen(each)">
            <span>{{ each.name }}</span> <span class="muted small">{{ describe(each) }}</span>
          </button>
          <button
            v-if="doomed === each.id"
            class="button danger"
            :disabled="action.busy"
            @vue:mounted="$event.el.focus()"
            @click="change(() => api.delete('selections', each.id))"
          >
            Delete
          </button>
          <IconButton v-else :icon="Trash" :label="`Delete ${each.name}`" @click="doomed = each.id" />
        </li>
      </ul>
    </div>
  </PopoverPanel>
</template>

<style scoped>
.panel {
  gap: 8px;
  width: 340px;
  padding: 10px;
}

ul {
  max-height: 50vh;
  margin-left: -4px;
  overflow-y: auto;
}

.saved {
  display: grid;
  flex: 1;
  padding: 4px 8px;
  border-radius: 4px;
  overflow-wrap: anywhere;
}

.saved:hover {
  background: var(--accent-soft);
}
</style>
