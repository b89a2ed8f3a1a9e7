import vue from "@vitejs/plugin-vue";
import { defineConfig, type Plugin } from "vite";

/** Chromium then compiles the code as it loads, and not during the first click. The hint must come first. */
const compileOnLoad: Plugin = {
  name: "compile-on-load",
  generateBundle: {
    order: "post",
    handler(_, bundle) {
      for (const file of Object.values(bundle))
        if (file.type === "chunk" && file.isEntry) file.code = `//# allFunctionsCalledOnLoad\n${file.code}`;
    },
  },
};

export default defineConfig({
  plugins: [vue(), compileOnLoad],
  resolve: { tsconfigPaths: true },
  build: {
    outDir: "../backend/sqlsight/api/static",
    emptyOutDir: true,
    // The content security policy admits fonts as files, not as data addresses.
    assetsInlineLimit: 0,
    // The bundle is served from this machine, where splitting it further gains nothing.
    chunkSizeWarningLimit: 700,
    // The first versions with light-dark(), which the design tokens use.
    cssTarget: ["chrome123", "firefox120", "safari17.5"],
  },
  server: { proxy: { "/api": { target: "http://127.0.0.1:8765" } } },
});
