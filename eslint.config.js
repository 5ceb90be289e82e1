import js from "@eslint/js";
import compat from "eslint-plugin-compat";
import globals from "globals";

const PAGES = "crokiclock/web/pages";

// What the TV's page and the scoreboard load. They must run on a television's Chromium 69, and on iOS 15.
const FOR_TELEVISIONS = {
  kit: "awake|elements|follow|redraw|wording",
  room: "bracket|clock|parts|podium|room|sound|turning|tv|tv-boards|tv-season",
  scoreboard: "clocks|scoreboard|sizes",
};

// The plugin knows the globals. Methods can't be told by their objects, so they are listed by name.
const NEWER_METHODS = `at findLast findLastIndex matchAll replaceAll replaceChildren toReversed toSorted toSpliced with
  ariaLabel ariaCurrent checkVisibility requestSubmit showModal fromEntries hasOwn groupBy allSettled`.split(/\s+/);

function televisionRules([folder, names]) {
  const ownFiles = `\\./(${names})`;
  const kitFiles = `\\.\\./kit/(${FOR_TELEVISIONS.kit})`;
  const others = { regex: `^(?!(${ownFiles}|${kitFiles})\\.js$)`, message: "Add it to FOR_TELEVISIONS first." };
  return {
    files: [`${PAGES}/${folder}/@(${names}).js`],
    plugins: { compat },
    settings: { browsers: ["chrome 69", "ios_saf 15.0-15.1"], lintAllEsApis: true },
    languageOptions: { ecmaVersion: 2019 },
    rules: {
      "compat/compat": "error",
      "no-restricted-imports": ["error", { patterns: [others] }],
      "no-restricted-properties": ["error", ...NEWER_METHODS.map((property) => ({ property }))],
      "no-restricted-globals": ["error", "globalThis", "queueMicrotask", "structuredClone"],
    },
  };
}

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
  ...Object.entries(FOR_TELEVISIONS).map(televisionRules),
  { files: [`${PAGES}/kit/too-old.js`], languageOptions: { ecmaVersion: 5, sourceType: "script" } },
];
