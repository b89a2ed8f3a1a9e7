<script setup lang="ts">
import AppHeader from "./components/AppHeader.vue";
import TooltipLayer from "./components/TooltipLayer.vue";
</script>

<template>
  <div class="app">
    <AppHeader />
    <RouterView />
  </div>
  <TooltipLayer />
</template>

<style scoped>
.app {
  display: grid;
  grid-template: auto minmax(0, 1fr) / minmax(0, 1fr);
  height: 100vh;
}
</style>
