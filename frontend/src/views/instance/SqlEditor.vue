<script setup lang="ts">
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { SQLite } from "@codemirror/lang-sql";
import { bracketMatching, HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { EditorView, keymap } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { onMounted, onUnmounted, useTemplateRef, watch } from "vue";

const { label, autofocus } = defineProps<{ label: string; autofocus?: boolean }>();
const emit = defineEmits<{ run: [] }>();
const text = defineModel<string>({ required: true });

const THEME = EditorView.theme({
  "&": { maxHeight: "40vh", fontSize: "12px" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--mono)", fontVariantLigatures: "none", lineHeight: "1.65" },
  ".cm-content": { padding: "9px 0", caretColor: "var(--text)" },
  ".cm-line": { padding: "0 12px" },
  "&.cm-focused .cm-matchingBracket": { background: "var(--unselected)" },
});
const HIGHLIGHTS = HighlightStyle.define([
  { tag: tags.keyword, fontWeight: "600" },
  { tag: [tags.string, tags.number], color: "var(--value)" },
  { tag: tags.comment, color: "var(--muted)" },
]);

/** Left to itself, Chrome keeps the replaced text's look in an inline style, which the policy forbids. */
function typeOverSelection({ inputType, data }: InputEvent, editor: EditorView): boolean {
  if (inputType !== "insertText" || data === null || editor.state.selection.main.empty) return false;
  editor.dispatch(editor.state.replaceSelection(data), { userEvent: "input.type", scrollIntoView: true });
  return true;
}

const host = useTemplateRef("host");
let view: EditorView | undefined;

onMounted(() => {
  // Only in a shadow root does CodeMirror do without a <style> element, which the security policy forbids.
  const root = host.value?.attachShadow({ mode: "open" });
  view = new EditorView({
    doc: text.value,
    root,
    parent: root,
    extensions: [
      keymap.of([{ key: "Mod-Enter", run: () => (emit("run"), true) }, ...defaultKeymap, ...historyKeymap]),
      history(),
      bracketMatching(),
      SQLite.language,
      syntaxHighlighting(HIGHLIGHTS),
      THEME,
      EditorView.domEventHandlers({ beforeinput: typeOverSelection }),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": label }),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (docChanged) text.value = state.doc.toString();
      }),
    ],
  });
  if (autofocus) view.focus();
});
onUnmounted(() => view?.destroy());

watch(text, (insert) => {
  if (view && insert !== view.state.doc.toString())
    view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } });
});
</script>

<template>
  <div ref="host" class="card editor" />
</template>

<style scoped>
.editor {
  border-color: var(--border-strong);
}

.editor:focus-within {
  outline: 2px solid var(--accent);
  outline-offset: -1px;
}
</style>
