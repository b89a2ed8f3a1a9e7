<script setup lang="ts">
import { computed } from "vue";
import { useRouter } from "vue-router";

import { useLibrary } from "@/api/library";
import StateMessage, { type State } from "@/components/StateMessage.vue";
import { waitingOn } from "@/components/states";
import { useAddress } from "@/selection/address";

/** The frame of every page that shows runs. Without one, it says why there is none. */
defineProps<{ title: string }>();

const router = useRouter();
const library = useLibrary();
const address = useAddress();

const missing = computed<State>(() => {
  const action = { label: "Go to Data", run: () => router.push({ name: "Data" }) };
  if (!library.datasets) return waitingOn({ error: library.error, retry: library.refresh });
  if (!library.datasets.length)
    return { text: "Nothing is imported yet. Add a dataset and a model's predictions.", action };
  if (address.one("run") ?? (address.one("dataset") && !address.dataset))
    return { text: "This link names a run that is no longer stored.", action };
  return { text: "There are no runs to show yet. Add a file of predictions to a dataset.", action };
});
</script>

<template>
  <main>
    <h1 class="unseen">{{ title }}</h1>
    <slot
      v-if="address.dataset && address.run && address.rules"
      :dataset="address.dataset"
      :run="address.run"
      :rules="address.rules"
    />
    <StateMessage v-else v-bind="missing" />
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
