import { createRouter, createWebHistory, START_LOCATION, type RouterHistory } from "vue-router";

import { afterPaint } from "./components/afterPaint";
import ExplorePage from "./pages/explore/ExplorePage.vue";

/** A new address costs the browser as much work as drawing every view, so the views go first. */
function trailingHistory(): RouterHistory {
  const history = createWebHistory();
  for (const step of ["push", "replace"] as const) {
    const write = history[step];
    history[step] = (...entry) => void afterPaint().then(() => write(...entry));
  }
  return history;
}

export const router = createRouter({
  history: trailingHistory(),
  routes: [
    { path: "/", name: "Explore", component: ExplorePage, meta: { showsRun: true } },
    {
      path: "/compare",
      name: "Compare",
      component: () => import("./pages/compare/ComparePage.vue"),
      meta: { showsRun: true, choosesRuns: true },
    },
    {
      path: "/checklist",
      name: "Checklist",
      component: () => import("./pages/checklist/ChecklistPage.vue"),
      meta: { showsRun: true },
    },
    {
      path: "/review",
      name: "Review",
      component: () => import("./pages/review/ReviewPage.vue"),
      meta: { showsRun: true, choosesRuns: true },
    },
    { path: "/data", name: "Data", component: () => import("./pages/data/DataPage.vue") },
    { path: "/:unknown(.*)", redirect: "/" },
  ],
});

router.afterEach((page) => {
  document.title = `${String(page.name)} · sqlsight`;
});

// A page's code cannot be fetched once the session has ended or the server is upgraded. Loading it whole can.
router.onError((_, page, from) => {
  if (from !== START_LOCATION) location.assign(page.fullPath);
});
