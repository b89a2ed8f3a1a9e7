import js from "@eslint/js";
import prettier from "eslint-config-prettier";
import vue from "eslint-plugin-vue";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

export default defineConfig(
  { ignores: ["src/api/schema.d.ts"] },
  js.configs.recommended,
  typescript.configs.strict,
  vue.configs["flat/recommended"],
  prettier,
  {
    languageOptions: { parserOptions: { parser: typescript.parser } },
    rules: {
      // The type checker knows the browser's globals, and which props may be left out.
      "no-undef": "off",
      "vue/require-default-prop": "off",
      // Questions, queries and names come from users' files and models.
      "vue/no-v-html": "error",
    },
  },
);
