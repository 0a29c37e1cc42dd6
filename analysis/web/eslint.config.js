// Paths are from the top of the repository, where `npm run eslint` runs.
import js from "@eslint/js";
import globals from "globals";

const markupSinks = ["innerHTML", "outerHTML", "insertAdjacentHTML", "html"];

export default [
  { ignores: ["**/node_modules/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: ["error", "always", { null: "ignore" }],
      "max-len": ["error", { code: 120 }],
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...markupSinks.map((property) => ({ property, message: "Users' text must stay text: use element()." })),
      ],
    },
  },
  { files: ["tests/**", "analysis/web/*.js"], languageOptions: { globals: globals.node } },
];
