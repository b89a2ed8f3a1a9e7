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

import AnswerDetails from "../answers/AnswerDetails.vue";
import { isAnswer } from "../answers/explain";
import SchemaDialog from "../schema/SchemaDialog.vue";
import { describeQuestion } from "./explain";
import InstanceDetails from "./InstanceDetails.vue";
import ModelReply from "./ModelReply.vue";

const { index } = defineProps<{ index: number }>();

const address = useAddress();
const selection = useSelection();
const absent = computed(() => selection.table?.rows.includes(index) === false);
const loaded = useRequest(
  [() => (absent.value ? undefined : selection.table), () => index],
  async (table, row) => (await loadInstances(table, [row]))[0],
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
</script>

<template>
  <ModalDialog
    :title="loaded.reply ? describeQuestion(loaded.reply) : `#${index}`"
    shape="drawer"
    @close="address.update({ question: null })"
    @keydown.up.exact.prevent="show(place.previous)"
    @keydown.down.exact.prevent="show(place.next)"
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
        <Database /> {{ loaded.reply.table_qa ? "Table" : "Schema" }}
      </button>
    </template>
    <StateMessage v-if="absent" text="This run has no prediction for that question." />
    <AnswerDetails v-else-if="loaded.reply && isAnswer(loaded.reply)" :instance="loaded.reply" />
    <InstanceDetails v-else-if="loaded.reply" :instance="loaded.reply" />
    <StateMessage v-else v-bind="waitingOn(loaded)" />
    <ModelReply v-if="loaded.reply && address.run?.usage" :run="address.run.id" :index="index" />
    <SchemaDialog v-if="showSchema" :first="loaded.reply?.database" @close="showSchema = false" />
  </ModalDialog>
</template>

<style scoped>
.place {
  flex: none;
}
</style>
