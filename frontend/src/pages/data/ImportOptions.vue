<script setup lang="ts">
import { computed } from "vue";

import type { ImportPreview, ImportRequest } from "@/api/types";

export type Options = Required<Omit<ImportRequest, "upload" | "name">>;

const { preview, toStored } = defineProps<{ preview?: ImportPreview; toStored: boolean }>();
const options = defineModel<Options>({ required: true });

const roles = computed(() => [
  "question",
  "gold",
  "database",
  "id",
  "prediction",
  ...(preview?.table_qa ? ["code"] : ["evidence"]),
]);

function set(changes: Partial<Options>): void {
  options.value = { ...options.value, ...changes };
}

const input = (event: Event) => event.target as HTMLInputElement;

function nameColumn(role: string, name: string): void {
  const named = Object.entries({ ...options.value.columns, [role]: name }).filter(([, column]) => column);
  set({ columns: Object.fromEntries(named) });
}

// Each shows its command-line option too, since that is what refusals call it.
const SWITCHES = [
  { key: "replace", label: "Replace what has the same name", only: null },
  { key: "subset", label: "Accept a run of only some questions", only: null },
  { key: "lite", label: "DataBench: the 20-row tables", only: "databench" },
  { key: "keep_distinct", label: "Spider: keep DISTINCT", only: "spider" },
  { key: "plug_values", label: "Spider: plug in the gold's values", only: "spider" },
] as const;

const switches = computed(() =>
  SWITCHES.filter(({ key, only }) => {
    if (!only || options.value[key]) return true;
    // Files that hold only the lite answers or tables may be refused before they are known for DataBench.
    if (key === "lite") return !toStored && (preview?.benchmark === only || preview?.questions === 0);
    return preview?.benchmark === only;
  }),
);
</script>

<template>
  <div class="pair">
    <label class="field">
      Time limit per {{ preview?.table_qa ? "snippet" : "query" }} (s)
      <input
        class="input"
        type="number"
        min="0.1"
        step="any"
        required
        :value="options.timeout"
        @change="input($event).reportValidity() && set({ timeout: input($event).valueAsNumber })"
      />
    </label>
    <label v-if="!preview?.table_qa || options.dialect" class="field">
      SQL dialect
      <input
        class="input"
        placeholder="sqlite"
        :value="options.dialect"
        @change="set({ dialect: input($event).value.trim() || null })"
      />
    </label>
  </div>
  <div class="field">
    <label v-for="{ key, label } in switches" :key="key" class="row">
      <input type="checkbox" :checked="options[key]" @change="set({ [key]: input($event).checked })" />
      {{ label }}
      <code class="muted small push">--{{ key.replace("_", "-") }}</code></label
    >
  </div>
  <details>
    <summary>Name unrecognised columns <code class="muted small">--column</code></summary>
    <div class="pair">
      <label v-for="role in roles" :key="role" class="field">
        <span class="muted">Column with the {{ role }}</span>
        <input
          class="input"
          :value="options.columns[role]"
          @change="nameColumn(role, input($event).value.trim())"
        />
      </label>
    </div>
  </details>
</template>

<style scoped>
.pair {
  display: grid;
  grid-template-columns: 1fr 1fr;
  gap: 8px 10px;
}

summary {
  cursor: pointer;
}

summary code {
  float: right;
}

summary + .pair {
  margin-top: 8px;
}
</style>
