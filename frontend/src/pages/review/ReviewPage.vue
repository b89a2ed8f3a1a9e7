<script setup lang="ts">
import SourceNotes from "@/components/SourceNotes.vue";

import RunPage from "../RunPage.vue";
import ReviewDesk from "./ReviewDesk.vue";
</script>

<template>
  <RunPage v-slot="{ dataset, rules }" title="Review">
    <SourceNotes :notes="{ Dataset: dataset.note }" />
    <ReviewDesk :key="`${dataset.id} ${rules}`" :dataset="dataset" :rules="rules" />
  </RunPage>
</template>
