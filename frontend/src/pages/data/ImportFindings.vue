<script setup lang="ts">
import { computed } from "vue";

import type { ImportPreview } from "@/api/types";
import { count, plural } from "@/format";
import { listBriefly } from "@/selection/filter";
import { RULES } from "@/wording";

const { preview } = defineProps<{ preview: ImportPreview }>();

const ROLES = {
  dataset: "Questions",
  predictions: "Predictions",
  database: "Databases",
  schema: "Schema",
  ignored: "Not used",
};

const roles = computed(() =>
  Object.entries(ROLES)
    .map(([role, label]) => ({
      label: role === "database" && preview.table_qa ? "Tables" : label,
      paths: preview.files.filter((file) => file.role === role).map(({ path }) => path),
    }))
    .filter(({ paths }) => paths.length),
);
</script>

<template>
  <div class="findings">
    <dl>
      <template v-for="{ label, paths } in roles" :key="label">
        <dt class="muted">{{ label }}</dt>
        <dd>
          <details v-if="paths.length > 3">
            <summary>{{ plural(paths.length, "file") }}</summary>
            <p class="small">{{ paths.join(", ") }}</p>
          </details>
          <template v-else>{{ paths.join(", ") }}</template>
        </dd>
      </template>
    </dl>

    <div v-if="preview.questions" class="card">
      <p class="lead">
        <strong>{{ plural(preview.questions, "question") }}</strong>
        <template v-if="preview.databases.length">
          over {{ plural(preview.databases.length, preview.table_qa ? "table" : "database") }}
        </template>
        <span v-if="preview.benchmark" class="tag"
          >Also scored by {{ RULES[preview.benchmark].label }}'s rules</span
        >
      </p>
      <p v-if="preview.table_qa && preview.missing_databases.length" class="muted absent">
        Tables absent: {{ listBriefly(preview.missing_databases) }}. Answers are scored without them; to score
        code or run a model, drop them here.
      </p>
      <p v-else-if="preview.missing_databases.length" class="problem">
        Not found: {{ listBriefly(preview.missing_databases) }}. Drop the missing database files here, or
        their questions will not be scored.
      </p>
      <div v-for="(first, i) in preview.first_questions" :key="i" class="example">
        <p class="row">
          <span class="truncate">{{ first.question }}</span><span class="tag push">{{ first.database }}</span>
        </p>
        <p class="truncate mono muted small">{{ first.gold }}</p>
      </div>
    </div>

    <div v-if="preview.runs.length" class="card">
      <p class="lead">
        <strong>{{ plural(preview.runs.length, "run") }}</strong>, each with its first prediction
      </p>
      <div v-for="run in preview.runs" :key="run.name" class="example">
        <p class="row">
          <span class="truncate">{{ run.name }}</span><span v-if="run.kind === 'code'" class="tag"
            >pandas code</span
          ><span class="tag push"
            >{{ count(run.predictions) }} of {{ plural(preview.questions, "question") }}</span
          >
        </p>
        <p class="truncate mono muted small">{{ run.first }}</p>
      </div>
    </div>
    <p v-else-if="!preview.problem" class="muted">
      No predictions yet. Drop them here now, or add them later.
    </p>
  </div>
</template>

<style scoped>
.findings {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  align-content: start;
  gap: 12px;
  overflow-wrap: anywhere;
}

dl {
  display: grid;
  grid-template-columns: 84px minmax(0, 1fr);
  gap: 2px 8px;
}

summary {
  cursor: pointer;
}

.lead,
.example {
  padding: 7px 12px;
}

.lead .tag {
  margin-left: 6px;
}

.example {
  border-top: 1px solid var(--border);
}

.absent,
.problem {
  margin: 0 12px 8px;
}
</style>
