// The pages must run on Chromium 53, the oldest browser in the TVs that we aim at.
import { readFileSync, readdirSync } from "node:fs";
import js from "@eslint/js";
import compat from "eslint-plugin-compat";
import esX from "eslint-plugin-es-x";
import globals from "globals";

const SCRIPTS = "services/sleighbell/display/web/scripts";

// The server joins the scripts into one scope. Each names what it adds in an `exported` comment.
const exported = readdirSync(SCRIPTS, { recursive: true })
  .filter((file) => file.endsWith(".js"))
  .map((file) => /^\/\* exported (.*) \*\//.exec(readFileSync(`${SCRIPTS}/${file}`, "utf8")))
  .flatMap((comment) => (comment ? comment[1].split(", ") : []));

// The plugins go by name and type, and cannot see that these belong to newer browsers.
const NEWER_METHODS = ["append", "prepend", "replaceChildren", "replaceWith", "toggleAttribute"]
  .concat(["at", "finally", "flat", "flatMap", "matchAll", "padEnd", "padStart", "replaceAll"]);

export default [
  js.configs.recommended,
  compat.configs["flat/recommended"],
  esX.configs["flat/restrict-to-es2016"],
  {
    languageOptions: {
      ecmaVersion: 2016,
      sourceType: "script",
      globals: {
        ...globals.browser,
        ...Object.fromEntries(exported.map((name) => [name, "readonly"])),
      },
    },
    rules: {
      eqeqeq: "error",
      "no-redeclare": ["error", { builtinGlobals: false }],
      "no-unused-vars": ["error", { caughtErrorsIgnorePattern: "^_" }],
      "no-restricted-properties": [
        "error",
        ...NEWER_METHODS.map((property) => ({ property, message: "Chromium 53 lacks it." })),
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Names must stay text. Build elements with h().",
        })),
      ],
    },
  },
];
