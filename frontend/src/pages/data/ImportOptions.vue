<script setup lang="ts">
import type { ImportRequest } from "@/api/types";

export type Options = Required<Omit<ImportRequest, "upload" | "name" | "lite">>;

defineProps<{ spider: boolean }>();
const options = defineModel<Options>({ required: true });

const ROLES = ["question", "gold", "database", "id", "evidence", "prediction"];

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
  { key: "replace", label: "Replace what has the same name", spiderOnly: false },
  { key: "subset", label: "Accept a run of only some questions", spiderOnly: false },
  { key: "keep_distinct", label: "Spider: keep DISTINCT", spiderOnly: true },
  { key: "plug_values", label: "Spider: plug in the gold's values", spiderOnly: true },
] as const;
</script>

<template>
  <div class="pair">
    <label class="field">
      Time limit per query (s)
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
    <label class="field">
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
    <template v-for="{ key, label, spiderOnly } in SWITCHES" :key="key">
      <label v-if="spider || !spiderOnly || options[key]" class="row">
        <input type="checkbox" :checked="options[key]" @change="set({ [key]: input($event).checked })" />
        {{ label }}
        <code class="muted small push">--{{ key.replace("_", "-") }}</code></label
      ></template
    >
  </div>
  <details>
    <summary>Name unrecognised columns <code class="muted small">--column</code></summary>
    <div class="pair">
      <label v-for="role in ROLES" :key="role" class="field">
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
