<script setup lang="ts">
import { Database } from "@lucide/vue";
import { ref } from "vue";

import { count } from "@/format";
import { useSelection } from "@/selection/selection";

import SchemaDialog from "../schema/SchemaDialog.vue";
import ViewCard from "../ViewCard.vue";
import AnnotationFacets from "./AnnotationFacets.vue";
import FacetBars from "./FacetBars.vue";
import SearchBox from "./SearchBox.vue";
import SuspicionFacet from "./SuspicionFacet.vue";

const selection = useSelection();
const databases = selection.clause("database");
const showSchema = ref(false);
</script>

<template>
  <ViewCard name="filters" title="Filters">
    <template #tools>
      <button class="button quiet" @click="showSchema = true">
        <Database /> {{ selection.table?.tableQa ? "Tables" : "Schema" }}
      </button>
      <SchemaDialog v-if="showSchema" :first="databases[0]" @close="showSchema = false" />
    </template>
    <template #default="{ table, width }">
      <div class="search"><SearchBox /></div>
      <p class="row muted small key">
        <span>Click to filter</span>
        <span class="push">questions · % right</span>
      </p>
      <div class="facets fading" :style="{ '--count-width': `${count(table.size).length}ch` }">
        <div :class="{ columns: width > 600 }">
          <AnnotationFacets :table="table" :roomy="width > 600" />
          <FacetBars
            v-for="{ key } in Object.values(table.facets).filter(({ charted }) => !charted)"
            :key="key"
            :table="table"
            :name="key"
            :roomy="width > 600"
          />
          <SuspicionFacet :table="table" :roomy="width > 600" />
        </div>
      </div>
    </template>
  </ViewCard>
</template>

<style scoped>
.search {
  padding: 4px 10px 6px;
}

.key {
  padding: 0 12px 4px;
  border-bottom: 1px solid var(--border);
}

.facets {
  flex: 1;
  padding: 6px 6px 12px;
  overflow-y: auto;
}

.columns {
  columns: 300px 3;
  column-gap: 48px;
}
</style>
