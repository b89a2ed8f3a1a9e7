<script setup lang="ts">
import { ChevronDown, ChevronUp, Database } from "@lucide/vue";

import { computed, ref } from "vue";

import { useRequest } from "@/api/requests";
import IconButton from "@/components/IconButton.vue";
import ModalDialog from "@/components/ModalDialog.vue";
import StateMessage from "@/components/StateMessage.vue";
import { waitingOn } from "@/components/states";
import { count } from "@/format";
import { useAddress } from "@/selection/address";
import { loadInstances } from "@/selection/instances";
import { useSelection } from "@/selection/selection";

import SchemaDialog from "../schema/SchemaDialog.vue";
import { describeQuestion } from "./explain";
import InstanceView from "./InstanceView.vue";

const { index } = defineProps<{ index: number }>();

const address = useAddress();
const selection = useSelection();
const absent = computed(() => selection.table?.rows.includes(index) === false);
const loaded = useRequest(
  [() => (absent.value ? undefined : selection.table), () => index],
  async (table, row) => ({ source: table, instance: (await loadInstances(table, [row]))[0] }),
);
const showSchema = ref(false);

const place = computed(() => {
  const { listed } = selection;
  const position = listed.indexOf(index);
  return {
    text: position < 0 ? "Not in the selection" : `${count(position + 1)} of ${count(listed.length)}`,
    previous: position > 0 ? listed[position - 1] : undefined,
    next: listed.at(position + 1),
  };
});

function show(row?: number): void {
  if (row !== undefined) address.update({ question: String(row) }, { replace: true });
}

function step(event: KeyboardEvent, row?: number): void {
  const origin = event.composedPath()[0] as HTMLElement;
  if (origin.isContentEditable || origin.matches("input, textarea")) return;
  event.preventDefault();
  show(row);
  // Whatever has the focus may be gone with the next question.
  (event.currentTarget as HTMLElement).focus();
}
</script>

<template>
  <ModalDialog
    :title="loaded.reply ? describeQuestion(loaded.reply.instance) : `#${index}`"
    shape="drawer"
    @close="address.update({ question: null })"
    @keydown.up.exact="step($event, place.previous)"
    @keydown.down.exact="step($event, place.next)"
  >
    <template #tools>
      <span class="push muted small figures place">{{ place.text }}</span>
      <IconButton
        :icon="ChevronUp"
        label="Previous question"
        :aria-disabled="place.previous === undefined"
        @click="show(place.previous)"
      />
      <IconButton
        :icon="ChevronDown"
        label="Next question"
        :aria-disabled="place.next === undefined"
        @click="show(place.next)"
      />
      <button v-if="loaded.reply" class="button quiet" @click="showSchema = true">
        <Database /> {{ loaded.reply.instance.table_qa ? "Table" : "Schema" }}
      </button>
    </template>
    <StateMessage v-if="absent" text="This run has no prediction for that question." />
    <InstanceView
      v-else-if="loaded.reply"
      :key="`${loaded.reply.source.run} ${loaded.reply.source.rules} ${loaded.reply.instance.index}`"
      v-bind="loaded.reply"
    />
    <StateMessage v-else v-bind="waitingOn(loaded)" />
    <SchemaDialog v-if="showSchema" :first="loaded.reply?.instance.database" @close="showSchema = false" />
  </ModalDialog>
</template>

<style scoped>
.place {
  flex: none;
}
</style>
