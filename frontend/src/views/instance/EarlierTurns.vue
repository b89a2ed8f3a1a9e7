<script setup lang="ts">
import type { Instance } from "@/api/types";

defineProps<{ turns: Instance["earlier_turns"] }>();
</script>

<template>
  <section v-if="turns.length">
    <h3>Earlier turns</h3>
    <ol class="field turns">
      <li v-for="(turn, i) in turns" :key="i">
        <p>{{ turn.question ?? `Turn ${i + 1}` }}</p>
        <code class="muted small">{{ turn.gold }}</code>
      </li>
    </ol>
  </section>
</template>

<style scoped>
.turns {
  gap: 8px;
  padding-left: 12px;
  border-left: 2px solid var(--border-strong);
}
</style>
