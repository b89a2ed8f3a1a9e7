<script setup lang="ts">
import type { Request } from "@/api/requests";
import StateMessage from "@/components/StateMessage.vue";
import { failed } from "@/components/states";

defineProps<{ trial: Request<unknown> }>();
</script>

<template>
  <div class="card waiting">
    <StateMessage v-if="trial.error" v-bind="failed(trial.error, trial.retry)" />
    <StateMessage v-else kind="loading" text="Running the queries…" class="late" />
  </div>
</template>

<style scoped>
.waiting {
  display: flex;
  min-height: 80px;
}

/* Only a wait long enough to notice shows. */
.late {
  animation: appear 0s 0.3s backwards;
}

@keyframes appear {
  from {
    visibility: hidden;
  }
}
</style>
