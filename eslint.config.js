import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["dist", "target"] },
  js.configs.recommended,
  // Journeys hold functions that run in the page.
  { languageOptions: { globals: { ...globals.browser, ...globals.node } } },
];
