<script setup lang="ts">
import { ChevronDown, Download, LoaderCircle } from "@lucide/vue";

import { api } from "@/api/client";
import { useAction } from "@/api/requests";
import type { ExportRequest } from "@/api/types";
import ActionMenu from "@/components/ActionMenu.vue";
import { download } from "@/components/download";
import ModalDialog from "@/components/ModalDialog.vue";
import { count } from "@/format";
import { useAddress } from "@/selection/address";
import { useSelection } from "@/selection/selection";

const FORMATS: { format: ExportRequest["format"]; extension: string; label: string; detail?: string }[] = [
  { format: "csv", extension: "csv", label: "CSV" },
  { format: "xlsx", extension: "xlsx", label: "Excel" },
  { format: "jsonl", extension: "jsonl", label: "JSON Lines" },
  {
    format: "dataset",
    extension: "zip",
    label: "Dataset",
    detail: "A zip with databases, which sqlsight reads back",
  },
];

const address = useAddress();
const selection = useSelection();
const exporting = useAction();

const actions = FORMATS.map(({ format, extension, ...text }) => ({
  ...text,
  run: () =>
    exporting.run(async () => {
      const { table, rows } = selection;
      if (!table) return;
      const name = `${address.dataset?.name}-${address.run?.name}.${extension}`;
      download(await api.export(table.run, { rules: table.rules, indexes: Array.from(rows), format }), name);
    }),
}));
</script>

<template>
  <ActionMenu :actions="actions">
    <button class="button primary" :disabled="selection.loading || exporting.busy || !selection.rows.length">
      <LoaderCircle v-if="exporting.busy" class="spin" />
      <Download v-else />
      <span class="figures">Export {{ count(selection.rows.length) }}</span>
      <ChevronDown />
    </button>
  </ActionMenu>
  <ModalDialog v-if="exporting.error" title="The export failed" shape="narrow" @close="exporting.error = ''">
    <p class="problem">{{ exporting.error }}</p>
  </ModalDialog>
</template>
