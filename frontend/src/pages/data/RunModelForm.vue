<script setup lang="ts">
import { computed, ref, shallowRef } from "vue";

import { api } from "@/api/client";
import { useLibrary } from "@/api/library";
import { useAction } from "@/api/requests";
import type { DatasetInfo, ModelChoices } from "@/api/types";
import { count } from "@/format";

type Model = ModelChoices["models"][number];

const { dataset, choices } = defineProps<{ dataset: DatasetInfo; choices: ModelChoices }>();
const emit = defineEmits<{ done: [] }>();

const PLACES: Record<Model["kind"], string> = {
  endpoint: "An endpoint on this machine.",
  transformers: "Runs on this machine, and is downloaded first if need be.",
  function: "A Python function, called on this machine.",
};

const library = useLibrary();
const starting = useAction();
// Nothing leaves the machine unless the user picks a remote model, or has no other.
const model = shallowRef(choices.models.find(({ remote }) => !remote) ?? choices.models[0]);
const prompts = computed(() => choices.prompts.filter(({ table_qa }) => table_qa === dataset.table_qa));
const prompt = shallowRef<ModelChoices["prompts"][number] | null>(null);
const limit = ref<number | "">("");
const typedName = ref("");

const automatic = computed(() =>
  dataset.table_qa
    ? "Shows small tables whole, and asks for pandas code if any is large"
    : "Asks for SQL; a TAPAS or TAPEX model answers from the table",
);
const usualName = computed(() => [model.value.name, prompt.value?.name].filter(Boolean).join("-"));
const name = computed(() => typedName.value || usualName.value);
const continued = computed(() =>
  dataset.runs.find((run) => run.name === name.value && run.usage?.model === model.value.name),
);

const start = () =>
  starting.run(async () => {
    const request = {
      name: name.value,
      model: model.value.name,
      prompt: prompt.value?.name,
      limit: limit.value || null,
    };
    await library.change(api.runModel(dataset.id, request));
    emit("done");
  });
</script>

<template>
  <form class="field" @submit.prevent="start">
    <div class="field">
      <label class="field">
        Model
        <select v-model="model" class="input">
          <option v-for="each in choices.models" :key="each.name" :value="each">
            {{ each.name }}{{ each.remote ? " (remote)" : "" }}
          </option>
        </select>
      </label>
      <p v-if="model.remote" class="problem small">
        Remote: the questions and data from the tables are sent to another machine.
      </p>
      <p v-else class="muted small">{{ PLACES[model.kind] }}</p>
    </div>
    <div class="field">
      <label class="field">
        Prompt
        <select v-model="prompt" class="input">
          <option :value="null">Automatic</option>
          <option v-for="each in prompts" :key="each.name" :value="each">{{ each.name }}</option>
        </select>
      </label>
      <p class="muted small">{{ prompt?.summary ?? automatic }}.</p>
    </div>
    <div class="pair">
      <label class="field">
        Run name <input v-model.trim="typedName" class="input" :placeholder="usualName" />
      </label>
      <label class="field">
        Ask only the first
        <input
          v-model.number="limit"
          class="input"
          type="number"
          min="1"
          :placeholder="`All ${count(dataset.questions)}`"
        />
      </label>
    </div>
    <p v-if="continued" class="muted small">
      This continues the stored run. Its {{ count(continued.predictions) }} answers are not asked for again.
    </p>
    <p v-if="starting.error" class="problem" role="alert">{{ starting.error }}</p>
    <div class="row">
      <button type="button" class="button push" @click="$emit('done')">Cancel</button>
      <button class="button primary" :disabled="starting.busy">Run</button>
    </div>
  </form>
</template>

<style scoped>
form.field {
  gap: 14px;
}

.pair {
  display: grid;
  grid-template-columns: 1fr 130px;
  gap: 10px;
}
</style>
