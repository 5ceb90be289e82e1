import js from "@eslint/js";
import globals from "globals";

const PAGES = "crokiclock/web/pages";

export default [
  { ignores: ["*/", "!crokiclock/"] },
  js.configs.recommended,
  {
    files: [`${PAGES}/**/*.js`],
    languageOptions: { ecmaVersion: 2022, globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      "no-unused-vars": ["error", { argsIgnorePattern: "^_", ignoreRestSiblings: true }],
    },
  },
  { files: [`${PAGES}/kit/too-old.js`], languageOptions: { ecmaVersion: 5, sourceType: "script" } },
];
