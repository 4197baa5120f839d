import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "max-len": ["error", { code: 120 }],
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
      // The page shows users' names and source, which must never be parsed as markup.
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
      ],
    },
  },
  { files: ["sim/viewer/**"], languageOptions: { globals: globals.browser } },
  { files: ["tests/viewer/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
