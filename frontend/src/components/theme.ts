import { useDark } from "@vueuse/core";

// Disabling transitions would inject a style element, which the content security policy forbids.
export const dark = useDark({ valueLight: "light", storageKey: "sqlsight-theme", disableTransition: false });

function probeColour(token: string): number[] {
  const probe = document.body.appendChild(document.createElement("span"));
  probe.style.color = `var(--${token})`;
  const channels = getComputedStyle(probe).color.match(/[\d.]+/g) ?? [];
  probe.remove();
  return channels.map(Number);
}

const known = new Map<string, number[]>();

/** A design token's red, green and blue in the present theme, for what CSS cannot paint. */
export function resolveColour(token: string): number[] {
  const key = `${dark.value} ${token}`;
  const colour = known.get(key) ?? probeColour(token);
  known.set(key, colour);
  return colour;
}

export const cssColour = (token: string): string => `rgb(${resolveColour(token).join()})`;
