import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/", "docs/public/", "public/", "preview/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error" } },
  {
    files: ["themes/**/*.js", "src/**/*.js"],
    languageOptions: { sourceType: "script", globals: globals.browser },
    rules: {
      // Users' text must never be parsed as markup.
      "no-restricted-properties": ["error", ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property }))],
    },
  },
  {
    // These run in Node, and pass functions to the browser.
    files: ["**/*.mjs"],
    languageOptions: { globals: { ...globals.node, ...globals.browser, livingwiki: "readonly" } },
  },
];
