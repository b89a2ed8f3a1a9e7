<script setup lang="ts">
import { api } from "@/api/client";
import { useAction } from "@/api/requests";
import type { ExportRequest, Rules } from "@/api/types";

import ActionMenu from "./ActionMenu.vue";
import { download } from "./download";
import ModalDialog from "./ModalDialog.vue";

export interface Exported {
  run: string;
  rules: Rules;
  indexes: number[];
  /** The file's, without its extension. */
  name: string;
}

/** The menu of formats, around the button that opens it. */
const { content } = defineProps<{ content: () => Exported | undefined | Promise<Exported> }>();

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

const exporting = useAction();

const actions = FORMATS.map(({ format, extension, ...text }) => ({
  ...text,
  run: () =>
    exporting.run(async () => {
      const exported = await content();
      if (!exported) return;
      const { run, rules, indexes, name } = exported;
      download(await api.export(run, { rules, indexes, format }), `${name}.${extension}`);
    }),
}));
</script>

<template>
  <ActionMenu :actions="actions"><slot :busy="exporting.busy" /></ActionMenu>
  <ModalDialog v-if="exporting.error" title="The export failed" shape="narrow" @close="exporting.error = ''">
    <p class="problem">{{ exporting.error }}</p>
  </ModalDialog>
</template>
