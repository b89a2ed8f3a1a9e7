/** About how long the browser's other threads take to draw a frame. Work begun sooner competes with them. */
const DRAWING_MS = 16;

/** Resolves once the frame that shows the present changes has had time to reach the screen. */
export const afterPaint = (): Promise<void> =>
  new Promise((resolve) => requestAnimationFrame(() => setTimeout(() => setTimeout(resolve, DRAWING_MS))));
