<script setup lang="ts">
import { KeyRound } from "@lucide/vue";

import { api } from "@/api/client";
import { useRequest } from "@/api/requests";
import StateMessage from "@/components/StateMessage.vue";
import { waitingOn } from "@/components/states";
import { useAddress } from "@/selection/address";

const { database } = defineProps<{ database: string }>();

const address = useAddress();
const tables = useRequest([() => address.dataset?.id, () => database], api.tables);
</script>

<template>
  <StateMessage v-if="!tables.reply || tables.loading" v-bind="waitingOn(tables)" />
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
                <KeyRound v-if="column.primary_key" role="img" aria-label="primary key" aria-hidden="false" />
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
