import { onKeyStroke } from "@vueuse/core";

/** Whether the key is meant for a text field, menu or dialog, or for the browser. */
function isTaken(event: KeyboardEvent): boolean {
  const origin = event.composedPath()[0] as HTMLElement;
  if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return true;
  return origin.isContentEditable || origin.closest("input, textarea, [role=menu], [role=dialog]") !== null;
}

/** A page-wide shortcut. Unless it `repeats`, a key that is held down acts once. */
export function onKeys(keys: string[], act: (key: string) => unknown, { repeats = false } = {}): void {
  onKeyStroke(
    (event) => keys.some((key) => key.toLowerCase() === event.key.toLowerCase()) && !isTaken(event),
    (event) => {
      event.preventDefault();
      if (repeats || !event.repeat) act(event.key);
    },
  );
}
