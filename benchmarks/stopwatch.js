// Runs in the page. Whenever the page changes, a dot is added to the same frame, and the browser's Element
// Timing says when that frame was presented: after script, style, layout, paint, raster and compositing.

const QUIET_MS = 60;
let input = 0;
let changes = [];

for (const type of ["pointermove", "pointerup"]) {
  addEventListener(type, (event) => (input = event.timeStamp), true);
}

const awaited = new Map();
new PerformanceObserver((entries) => {
  for (const { element, renderTime } of entries.getEntries()) awaited.get(element)(renderTime);
}).observe({ type: "element" });

async function presented() {
  const dot = Object.assign(document.createElement("div"), { textContent: ".", elementTiming: "dot" });
  dot.style.cssText = "position: fixed; top: 50%; left: 50%; pointer-events: none; contain: content";
  document.documentElement.append(dot);
  const time = await new Promise((resolve) => awaited.set(dot, resolve));
  awaited.delete(dot);
  dot.remove();
  return time;
}

const inside = ({ target }, selector) => (target.closest ? target : target.parentElement)?.closest(selector);

/** Vue marks places with comments and empty text, as it does where it opens a word cloud. */
const isMarker = (node) => node instanceof Comment || (node instanceof Text && !node.data);
const isInvisible = ({ type, addedNodes, removedNodes }) =>
  type === "childList" && [...addedNodes, ...removedNodes].every(isMarker);
const changesView = (record) => inside(record, "main") && !inside(record, "[role=listbox]") && !isInvisible(record);

let nextFrame;
function frameOfChange() {
  if (!nextFrame) requestAnimationFrame(() => (nextFrame = undefined));
  return (nextFrame ??= presented());
}

addEventListener("DOMContentLoaded", () =>
  new MutationObserver((records) => {
    // The header shows the progress of jobs, whatever the user does.
    if (records.every((record) => inside(record, "body > * > * > header"))) return;
    changes.push({ ofViews: records.some(changesView), time: frameOfChange() });
  }).observe(document.body, { subtree: true, childList: true, attributes: true, characterData: true }),
);

/** Waits until `selector` is there and the page is at rest. Gives the changes since the last call. */
async function rest(selector) {
  const isComplete = () =>
    document.querySelector(selector) && !document.querySelector("[aria-busy=true], .state .spin");
  for (let seen = -1; seen < changes.length || !isComplete();) {
    seen = changes.length;
    await new Promise((resolve) => setTimeout(resolve, QUIET_MS));
  }
  return changes.splice(0);
}

/** Milliseconds from the last input (or the start of loading) to the last change of the views, and of anything. */
window.lap = async (selector = "main") => {
  const all = await rest(selector);
  const since = async (change) => (change ? (await change.time) - input : null);
  return [await since(all.findLast(({ ofViews }) => ofViews)), await since(all.at(-1))];
};
