<script setup lang="ts">
import { ref } from "vue";

import { useAction } from "@/api/requests";
import ModalDialog from "@/components/ModalDialog.vue";

import type { Review } from "./review";

const { review } = defineProps<{ review: Review }>();

const asking = ref(false);
const restoring = useAction();
const confirm = () =>
  restoring.run(async () => {
    await review.restoreAll();
    asking.value = false;
  });
</script>

<template>
  <button class="button" @click="asking = true">Restore all</button>
  <ModalDialog v-if="asking" title="Restore the original golds" shape="narrow" @close="asking = false">
    <form class="field" @submit.prevent="confirm">
      <p>This takes back every decision on this dataset, in both queues, and cannot be undone.</p>
      <p v-if="restoring.error" class="problem" role="alert">{{ restoring.error }}</p>
      <div class="row">
        <button type="button" class="button push" @click="asking = false">Cancel</button>
        <button class="button danger" :disabled="restoring.busy">Restore all</button>
      </div>
    </form>
  </ModalDialog>
</template>

<style scoped>
form.field {
  gap: 14px;
}
</style>
