<script setup lang="ts">
import { api } from "@/api/client";
import { useRequest } from "@/api/requests";
import type { DatasetInfo } from "@/api/types";
import ModalDialog from "@/components/ModalDialog.vue";
import StateMessage from "@/components/StateMessage.vue";
import { waitingOn } from "@/components/states";

import RunModelForm from "./RunModelForm.vue";

defineProps<{ dataset: DatasetInfo }>();
defineEmits<{ close: [] }>();

const EXAMPLE = `[qwen]  # any OpenAI-compatible endpoint
model = "qwen2.5-coder:7b"
url = "http://localhost:11434/v1"
# key_env = "MY_KEY"  # the variable with its key

[small]  # needs: pip install ".[models]"
model = "HuggingFaceTB/SmolLM2-135M-Instruct"

[mine]  # a function from the prompt to the reply
model = "/path/to/models.py:ask"`;

const choices = useRequest([], api.models);
</script>

<template>
  <ModalDialog :title="`Run a model on ${dataset.name}`" shape="narrow" @close="$emit('close')">
    <StateMessage v-if="!choices.reply" v-bind="waitingOn(choices)" />
    <RunModelForm
      v-else-if="choices.reply.models.length"
      :dataset="dataset"
      :choices="choices.reply"
      @done="$emit('close')"
    />
    <div v-else class="field setup">
      <p>
        No model is configured. Where sqlsight is served, name one in
        <code>{{ choices.reply.settings_file }}</code>, in any of these ways:
      </p>
      <pre class="card mono small">{{ EXAMPLE }}</pre>
      <p class="muted">
        The file needs no restart; a key's variable must be set when the server starts. Addresses and keys
        never reach this page.
      </p>
      <button class="button push" :disabled="choices.loading" @click="choices.retry">Check again</button>
    </div>
  </ModalDialog>
</template>

<style scoped>
.setup {
  gap: 12px;
  overflow-wrap: anywhere;
}

pre {
  padding: 9px 12px;
  white-space: pre-wrap;
}
</style>
