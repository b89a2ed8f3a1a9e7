<script setup lang="ts">
import { computed, ref } from "vue";

import ChoiceMenu from "@/components/ChoiceMenu.vue";
import ModalDialog from "@/components/ModalDialog.vue";
import StateMessage from "@/components/StateMessage.vue";
import { sentenceCase } from "@/format";
import { useAddress } from "@/selection/address";

import SampleRows from "./SampleRows.vue";

const { first } = defineProps<{ first?: string }>();

const address = useAddress();
const noun = computed(() => (address.dataset?.table_qa ? "table" : "database"));
const choices = computed(() => (address.dataset?.databases ?? []).map((value) => ({ value, label: value })));
const database = ref(first ?? choices.value.at(0)?.value);
</script>

<template>
  <ModalDialog
    :title="address.dataset?.table_qa ? 'Columns and first rows' : 'Schema and sample rows'"
    shape="wide"
  >
    <template #tools
      ><span class="push"
        ><ChoiceMenu v-model="database" :label="sentenceCase(noun)" :choices="choices" /></span
    ></template>
    <StateMessage
      v-if="!database || address.dataset?.missing_databases.includes(database)"
      :text="`This ${noun} was not among the imported files. Import the dataset again with it.`"
    />
    <SampleRows v-else :database="database" />
  </ModalDialog>
</template>
