import { useDark } from "@vueuse/core";

// Disabling transitions would inject a style element, which the content security policy forbids.
export const dark = useDark({ valueLight: "light", storageKey: "sqlsight-theme", disableTransition: false });

function probeColour(token: string): string {
  const probe = document.body.appendChild(document.createElement("span"));
  probe.style.color = `var(--${token})`;
  const { color } = getComputedStyle(probe);
  probe.remove();
  return color;
}

const known = { light: new Map<string, string>(), dark: new Map<string, string>() };

/** A design token's value in the present theme, for what CSS cannot paint. */
export function cssColour(token: string): string {
  const own = known[dark.value ? "dark" : "light"];
  if (!own.has(token)) own.set(token, probeColour(token));
  return own.get(token) as string;
}

/** Its red, green and blue. */
export const resolveColour = (token: string): number[] =>
  (cssColour(token).match(/[\d.]+/g) ?? []).map(Number);
