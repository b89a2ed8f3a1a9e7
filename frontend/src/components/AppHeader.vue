<script setup lang="ts">
import { Moon, Sun } from "@lucide/vue";

import { useAddress } from "@/selection/address";

import IconButton from "./IconButton.vue";
import JobsIndicator from "./JobsIndicator.vue";
import RunSwitchers from "./RunSwitchers.vue";
import { dark } from "./theme";

const RUN_PAGES = ["Explore", "Compare", "Checklist", "Review"];

const address = useAddress();
</script>

<template>
  <header class="row">
    <span class="row brand"><img src="/icon.svg" alt="" width="20" height="20" />sqlsight</span>
    <nav class="row" aria-label="Pages">
      <RouterLink
        v-for="name in RUN_PAGES"
        :key="name"
        :to="{ name, query: address.run ? address.query : {} }"
        >{{ name }}</RouterLink
      >
      <RouterLink :to="{ name: 'Data' }">Data</RouterLink>
    </nav>
    <div class="row push">
      <RunSwitchers v-if="address.exploring" />
      <JobsIndicator />
      <IconButton
        :icon="dark ? Sun : Moon"
        :label="`Switch to the ${dark ? 'light' : 'dark'} theme`"
        @click="dark = !dark"
      />
    </div>
  </header>
</template>

<style scoped>
header {
  flex-wrap: wrap;
  min-height: 44px;
  padding: 4px 12px;
  border-bottom: 1px solid var(--border);
  background: var(--surface);
}

.push {
  flex-wrap: wrap;
}

.brand {
  margin-right: 12px;
  font-size: 14px;
  font-weight: 650;
  letter-spacing: -0.01em;
}

nav {
  gap: 2px;
}

a {
  padding: 4px 10px;
  border-radius: var(--radius);
  color: var(--muted);
  font-weight: 500;
  text-decoration: none;
}

a:hover {
  color: var(--text);
}

a[aria-current] {
  background: var(--sunken);
  color: var(--text);
}
</style>
