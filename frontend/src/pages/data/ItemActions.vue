<script setup lang="ts">
import { Pencil, Trash } from "@lucide/vue";
import { ref } from "vue";

import { api } from "@/api/client";
import { useLibrary } from "@/api/library";
import { useAction } from "@/api/requests";
import IconButton from "@/components/IconButton.vue";
import ModalDialog from "@/components/ModalDialog.vue";

const { kind, item } = defineProps<{
  kind: "datasets" | "runs";
  item: { id: string; name: string };
  /** What deleting it removes. */
  loss: string;
}>();

const library = useLibrary();
const action = useAction();
const asking = ref<"Rename" | "Delete">();
const newName = ref("");

function ask(verb: "Rename" | "Delete"): void {
  [asking.value, newName.value, action.error] = [verb, item.name, ""];
}

const confirm = () =>
  action.run(async () => {
    await library.change(
      asking.value === "Rename" ? api.rename(kind, item.id, newName.value) : api.delete(kind, item.id),
    );
    asking.value = undefined;
  });

/** In place of the dialog's first button: the name, or for a deletion the way out. */
function focusFirst(event: Event): void {
  event.preventDefault();
  const first = (event.target as Element).querySelector<HTMLElement>("input, form button");
  first?.focus();
  if (first instanceof HTMLInputElement) first.select();
}
</script>

<template>
  <span class="row actions">
    <IconButton :icon="Pencil" :label="`Rename ${item.name}`" @click="ask('Rename')" />
    <IconButton :icon="Trash" :label="`Delete ${item.name}`" @click="ask('Delete')" />
    <ModalDialog
      v-if="asking"
      :title="`${asking} ${item.name}`"
      shape="narrow"
      @close="asking = undefined"
      @open-auto-focus="focusFirst"
    >
      <form class="field" @submit.prevent="confirm">
        <label v-if="asking === 'Rename'" class="field"
          >New name <input v-model.trim="newName" class="input" required
        /></label>
        <p v-else>
          This removes {{ loss }} from sqlsight, and cannot be undone. Your own files stay as they are.
        </p>
        <p v-if="action.error" class="problem" role="alert">{{ action.error }}</p>
        <div class="row">
          <button type="button" class="button push" @click="asking = undefined">Cancel</button>
          <button class="button" :class="asking === 'Rename' ? 'primary' : 'danger'" :disabled="action.busy">
            {{ asking }}
          </button>
        </div>
      </form>
    </ModalDialog>
  </span>
</template>

<style scoped>
.actions {
  display: inline-flex;
  gap: 0;
  vertical-align: middle;
}

form.field {
  gap: 14px;
}
</style>
