<script setup lang="ts">
import { KeyRound } from "@lucide/vue";
import { computed, ref } from "vue";

import { api } from "@/api/client";
import { useRequest } from "@/api/requests";
import ChoiceMenu from "@/components/ChoiceMenu.vue";
import ModalDialog from "@/components/ModalDialog.vue";
import StateMessage from "@/components/StateMessage.vue";
import { waitingOn } from "@/components/states";
import { sentenceCase } from "@/format";
import { useAddress } from "@/selection/address";

const { first } = defineProps<{ first?: string }>();

const address = useAddress();
const noun = computed(() => (address.dataset?.table_qa ? "table" : "database"));
const choices = computed(() => (address.dataset?.databases ?? []).map((value) => ({ value, label: value })));
const database = ref(first ?? choices.value.at(0)?.value);
const missing = computed(
  () => !database.value || address.dataset?.missing_databases.includes(database.value),
);
const tables = useRequest(
  [() => address.dataset?.id, () => (missing.value ? undefined : database.value)],
  api.tables,
);
</script>

<template>
  <ModalDialog
    :title="address.dataset?.table_qa ? 'Columns and first rows' : 'Schema and sample rows'"
    shape="wide"
  >
    <template #tools
      ><span class="push"
        ><ChoiceMenu v-model="database" :label="sentenceCase(noun)" :choices="choices" /></span
    ></template>
    <StateMessage
      v-if="missing"
      :text="`This ${noun} was not among the imported files. Import the dataset again with it.`"
    />
    <StateMessage v-else-if="!tables.reply || tables.loading" v-bind="waitingOn(tables)" />
    <StateMessage v-else-if="!tables.reply.length" text="This database has no tables." />
    <section v-for="table in tables.loading ? [] : tables.reply" :key="table.name">
      <h3 class="mono">{{ table.name }}</h3>
      <div class="card rows" tabindex="0" role="group" :aria-label="table.name">
        <table class="table">
          <thead>
            <tr>
              <th v-for="column in table.columns" :key="column.name">
                <p class="mono name">
                  {{ column.name }}
                  <KeyRound
                    v-if="column.primary_key"
                    role="img"
                    aria-label="primary key"
                    aria-hidden="false"
                  />
                </p>
                {{ column.type.toLowerCase() }}
                <template v-if="column.references">→ {{ column.references }}</template>
              </th>
            </tr>
          </thead>
          <tbody>
            <tr v-for="(row, i) in table.sample_rows" :key="i">
              <td v-for="(cell, j) in row" :key="j" :class="{ muted: cell === null }">
                {{ cell ?? (address.dataset?.table_qa ? "NaN" : "NULL") }}
              </td>
            </tr>
            <tr v-if="!table.sample_rows.length">
              <td class="muted" :colspan="table.columns.length">No rows</td>
            </tr>
          </tbody>
        </table>
      </div>
    </section>
  </ModalDialog>
</template>

<style scoped>
section + section {
  margin-top: 18px;
}

.rows {
  margin-top: 6px;
  overflow-x: auto;
  font-size: 12px;
  white-space: pre;
}

.table td {
  padding-block: 3px;
}

th {
  white-space: nowrap;
}

.name {
  color: var(--text);
}

.name svg {
  width: 12px;
  vertical-align: -3px;
}
</style>
