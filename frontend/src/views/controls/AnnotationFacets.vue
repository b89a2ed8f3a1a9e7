<script setup lang="ts">
import { useAnnotations } from "@/api/annotations";
import { useRequest } from "@/api/requests";
import { annotationFacets } from "@/selection/annotations";
import type { Table } from "@/selection/table";

import FacetBars from "./FacetBars.vue";

const { table } = defineProps<{ table: Table; roomy: boolean }>();

const annotations = useAnnotations();
const annotated = useRequest(
  [() => ({ shown: table, revision: annotations.revision })],
  async ({ shown }) => ({
    ...shown,
    facets: annotationFacets(await annotations.of(shown.run), shown.size),
  }),
);
</script>

<template>
  <template v-if="annotated.reply?.run === table.run">
    <FacetBars
      v-for="(_, name) in annotated.reply.facets"
      :key="name"
      :table="annotated.reply"
      :name="name"
      :roomy="roomy"
    />
  </template>
</template>
