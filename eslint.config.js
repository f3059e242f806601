import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  { ignores: ["**/dist", "**/target", "**/generated"] },
  js.configs.recommended,
  ...typescript.configs.strict.map((config) => ({ ...config, files: ["**/*.ts"] })),
  // Journeys hold functions that run in the page.
  { languageOptions: { globals: { ...globals.browser, ...globals.node } } },
];
