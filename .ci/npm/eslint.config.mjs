import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    // Chromium 63, which a TV may run, needs a name after `catch` even if nothing uses it.
    rules: { "no-unused-vars": ["error", { caughtErrors: "none" }] },
  },
  { files: ["**/too_old.js"], languageOptions: { ecmaVersion: 5, sourceType: "script" } },
];
