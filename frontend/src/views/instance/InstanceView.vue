<script setup lang="ts">
import { computed } from "vue";

import { api } from "@/api/client";
import { useRequest } from "@/api/requests";
import type { Instance } from "@/api/types";
import StateMessage from "@/components/StateMessage.vue";
import { failed } from "@/components/states";
import { useAddress } from "@/selection/address";
import type { Source } from "@/selection/table";

import AnswerDetails from "../answers/AnswerDetails.vue";
import { isAnswer } from "../answers/explain";
import SimilarFailures from "../map/SimilarFailures.vue";
import GoldStanding from "./GoldStanding.vue";
import InstanceDetails from "./InstanceDetails.vue";
import ModelReply from "./ModelReply.vue";
import OtherAnswers from "./OtherAnswers.vue";
import VerdictTable from "./VerdictTable.vue";
import YourAnnotation from "./YourAnnotation.vue";

const { source, instance } = defineProps<{ source: Source; instance: Instance }>();

const run = useAddress().dataset?.runs.find(({ id }) => id === source.run);
const context = useRequest([() => source], ({ run, rules }) =>
  api.questionContext(run, rules, instance.index),
);
const facts = computed(() =>
  Object.entries({ ...(instance.id === null ? {} : { id: instance.id }), ...instance.columns }),
);

const asText = (value: unknown) => (typeof value === "string" ? value : JSON.stringify(value));
</script>

<template>
  <div class="instance">
    <div class="column">
      <AnswerDetails v-if="isAnswer(instance)" :instance="instance" />
      <InstanceDetails
        v-else
        :key="instance.gold.sql"
        :source="source"
        :instance="instance"
        :mentions="context.reply?.mentions ?? []"
        :predicts-sql="run?.kind === 'sql'"
      />
      <ModelReply v-if="run?.usage" :run="run.id" :index="instance.index" />
      <OtherAnswers v-if="context.reply" :answers="context.reply.other_answers" />
      <StateMessage v-else-if="context.error" v-bind="failed(context.error, context.retry)" />
      <SimilarFailures :index="instance.index" />
    </div>
    <div class="column beside">
      <GoldStanding :instance="instance" />
      <YourAnnotation :source="source" :index="instance.index" />
      <section v-if="!instance.table_qa">
        <h3>Computed verdicts</h3>
        <VerdictTable :verdicts="instance.verdicts" />
      </section>
      <dl v-if="facts.length && !instance.table_qa">
        <template v-for="[name, value] in facts" :key="name">
          <dt class="muted">{{ name }}</dt>
          <dd>{{ asText(value) }}</dd>
        </template>
      </dl>
    </div>
  </div>
</template>

<style scoped>
.instance {
  display: grid;
  grid-template-columns: minmax(0, 1fr) 288px;
  gap: 18px;
  min-height: 100%;
  overflow-wrap: anywhere;
}

.column {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  align-content: start;
  gap: 14px;
}

.beside {
  padding-left: 18px;
  border-left: 1px solid var(--border);
}

.column > :deep(section:not(.field)) {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 5px;
}

.instance :deep(h3) {
  font-size: 12px;
}

.instance :deep(h3 .muted) {
  font-weight: 400;
}

dl {
  display: grid;
  grid-template-columns: fit-content(40%) minmax(0, 1fr);
  gap: 2px 12px;
  font-size: 12px;
}
</style>
