import { shallowRef, type Directive } from "vue";

export interface Tip {
  title: string;
  /** Whether the title is SQL. */
  code?: boolean;
  lines?: (string | undefined)[];
}

/** The one tooltip on show, and the point in the window that it belongs to. */
export const tooltip = shallowRef<{ tip: Tip; x: number; y: number }>();

export function hideTooltip(): void {
  tooltip.value = undefined;
}

/** A function puts off the work until the tip is shown. */
type TipSource = Tip | string | (() => Tip);

const tips = new WeakMap<Element, TipSource>();
let owner: Element | undefined;

function show(element: Element, x: number, y: number): void {
  const source = tips.get(element);
  const tip = typeof source === "function" ? source() : source;
  owner = element;
  tooltip.value = tip ? { tip: typeof tip === "string" ? { title: tip } : tip, x, y } : undefined;
}

/** Shows a tip on hover and on keyboard focus. */
export const vTip: Directive<HTMLElement, TipSource> = {
  mounted(element, { value }) {
    tips.set(element, value);
    element.addEventListener("pointermove", (event) => {
      if (!event.buttons) show(element, event.clientX, event.clientY);
    });
    element.addEventListener("keyup", (event) => {
      const box = element.getBoundingClientRect();
      if (event.key === "Tab") show(element, box.left + box.width / 2, box.bottom - 6);
    });
    for (const type of ["pointerleave", "pointerdown", "keydown", "blur"]) {
      element.addEventListener(type, hideTooltip);
    }
  },
  beforeUpdate: (element, { value }) => void tips.set(element, value),
  beforeUnmount(element) {
    if (owner === element) hideTooltip();
  },
};
