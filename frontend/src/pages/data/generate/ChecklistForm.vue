<script setup lang="ts">
import { LoaderCircle } from "@lucide/vue";
import { computed, ref, shallowRef } from "vue";

import { api } from "@/api/client";
import { useLibrary } from "@/api/library";
import { useAction, useRequest } from "@/api/requests";
import type { Corrections, InferredTable, Inspection } from "@/api/types";
import StateMessage from "@/components/StateMessage.vue";
import { waitingOn } from "@/components/states";
import { plural } from "@/format";

import { useUpload } from "../upload";
import CategoryChoice from "./CategoryChoice.vue";
import { corrected, NO_CORRECTIONS, type Correct } from "./corrections";
import InferredTableCard from "./InferredTableCard.vue";

const { id } = defineProps<{ id: string }>();

const library = useLibrary();
const upload = useUpload();
const typedName = ref("");
const size = ref(200);
const seed = ref(0);
const budget = ref<number | "">("");
const leftOut = ref<string[]>([]);

/** Every state of the corrections so far, so that a refused one can be taken back. */
const history = shallowRef([NO_CORRECTIONS]);
const corrections = computed(() => history.value[0]);
const correct: Correct = (...change) =>
  (history.value = [corrected(corrections.value, ...change), ...history.value]);

const inspection = useRequest<[Corrections, number], Inspection>(
  [() => corrections.value, () => upload.batches],
  (wanted) => api.inspectTables(id, wanted),
);
// The tables stay on show while a correction is refused.
const tables = computed<InferredTable[]>((last = []) =>
  inspection.reply && !inspection.reply.problem ? inspection.reply.tables : last,
);
const categories = computed(() => inspection.reply?.categories.filter((it) => !leftOut.value.includes(it)));

const suggestedName = computed(() => {
  const stem = inspection.reply?.suggested_name ?? "";
  const taken = new Set(library.datasets?.map(({ name }) => name));
  let free = stem;
  for (let number = 2; taken.has(free); number++) free = `${stem} ${number}`;
  return free;
});

const starting = useAction();
const problem = computed(() => inspection.reply?.problem ?? starting.error);
const blocked = computed(
  () =>
    inspection.loading ||
    starting.busy ||
    Boolean(upload.sending ?? inspection.reply?.problem) ||
    !categories.value?.length,
);
const start = () =>
  starting.run(() =>
    upload.handOver(async () => {
      await library.change(
        api.startChecklist({
          upload: id,
          name: typedName.value || suggestedName.value,
          size: size.value,
          seed: seed.value,
          budget: budget.value || null,
          categories: categories.value,
          corrections: corrections.value,
        }),
      );
      return true;
    }),
  );
</script>

<template>
  <form
    class="card"
    aria-label="Generate a checklist"
    :aria-busy="inspection.loading"
    @submit.prevent="start"
  >
    <div class="half">
      <div>
        <h3>
          Generate a checklist<template v-if="tables.length">
            from {{ plural(tables.length, "table") }}</template
          >
        </h3>
        <p class="muted">
          Kinds and keys decide what is asked about each column. Correct any that are wrong.
        </p>
      </div>
      <InferredTableCard
        v-for="(table, i) in tables"
        :key="`${table.database} ${table.name}`"
        v-bind="{ table, tables, corrections }"
        :kinds="inspection.reply?.kinds ?? []"
        :first="i === 0"
        @correct="correct"
      />
      <StateMessage
        v-if="!inspection.reply"
        v-bind="waitingOn(inspection, 'Reading every row, to tell what each column holds…')"
      />
    </div>
    <div class="side">
      <div class="half options">
        <label class="field">
          Name <input v-model.trim="typedName" class="input" :placeholder="suggestedName" maxlength="200" />
        </label>
        <div class="pair">
          <label class="field"
            >Tests <input v-model="size" class="input" type="number" min="1" required
          /></label>
          <label class="field">Seed <input v-model="seed" class="input" type="number" required /></label>
        </div>
        <label class="field">
          Budget, in cells
          <input v-model="budget" class="input" type="number" min="1" placeholder="Whole tables" />
          <span class="muted small">Samples each database, for a model that must read the tables.</span>
        </label>
        <CategoryChoice v-if="inspection.reply" v-model="leftOut" :categories="inspection.reply.categories" />
        <p v-if="problem" class="problem" role="alert">{{ problem }}</p>
        <div class="row">
          <button v-if="history.length > 1" type="button" class="button" @click="history = history.slice(1)">
            Undo
          </button>
          <LoaderCircle v-if="inspection.loading" class="spin muted" />
          <button type="button" class="button push" @click="upload.discard">Discard</button>
          <button class="button primary" :disabled="blocked">Generate</button>
        </div>
        <p class="row muted small">
          Questions or predictions?
          <button type="button" class="button quiet push" @click="upload.purpose = 'import'">
            Import instead
          </button>
        </p>
      </div>
    </div>
  </form>
</template>

<style scoped>
form {
  display: grid;
  grid-template-columns: minmax(0, 1fr) 290px;
}

.half {
  display: flex;
  flex-direction: column;
  gap: 12px;
  padding: 14px 16px;
}

.side {
  border-left: 1px solid var(--border);
}

/* A wide table's list is long, and a refusal must show beside the column that caused it. */
.options {
  position: sticky;
  top: 0;
}

.pair {
  display: grid;
  grid-template-columns: 1fr 1fr;
  gap: 10px;
}
</style>
