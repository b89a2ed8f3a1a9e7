<script setup lang="ts">
import SourceNotes from "@/components/SourceNotes.vue";
import StateMessage from "@/components/StateMessage.vue";
import { useAddress } from "@/selection/address";

import { useMissingRun } from "../missingRun";
import ReviewDesk from "./ReviewDesk.vue";

const address = useAddress();
const missingRun = useMissingRun();
</script>

<template>
  <main>
    <h1 class="unseen">Review</h1>
    <StateMessage v-if="missingRun" v-bind="missingRun" />
    <template v-else-if="address.dataset && address.rules">
      <SourceNotes :notes="{ Dataset: address.dataset.note }" />
      <ReviewDesk
        :key="`${address.dataset.id} ${address.rules}`"
        :dataset="address.dataset"
        :rules="address.rules"
      />
    </template>
  </main>
</template>

<style scoped>
main {
  position: relative;
  display: flex;
  flex-direction: column;
  overflow: auto;
}
</style>
