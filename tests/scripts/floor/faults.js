// Checks a script or a style sheet against .browserslistrc, with MDN's data.
import { Linter } from "eslint";
import compat from "eslint-plugin-compat";
import stylelint from "stylelint";
import { isAllowed } from "./allowed.js";
import { members } from "./members.js";

const SCRIPTS = {
  plugins: { compat, floor: { rules: { members } } },
  // The floor has no later syntax, and of 2022's it lacks only what is restricted below.
  languageOptions: { ecmaVersion: 2022 },
  linterOptions: { noInlineConfig: true },
  rules: {
    "compat/compat": "error",
    "no-restricted-syntax": ["error", "StaticBlock", "Literal[regex.pattern=/\\(\\?<[=!]/]"],
    "floor/members": "error",
  },
};
const STYLES = {
  plugins: ["stylelint-browser-compat"],
  rules: {
    "max-nesting-depth": [0, { ignoreAtRules: ["media", "supports", "keyframes"] }],
    "plugin/browser-compat": [true, { allow: { partialImplementation: true, prefix: true } }],
  },
};

async function findings(file, code) {
  if (file.endsWith(".js")) return new Linter().verify(code, SCRIPTS, "script.js");
  const { results } = await stylelint.lint({ code, codeFilename: file, config: STYLES });
  return results[0].warnings.map(({ line, text }) => ({ line, message: text }));
}

/** `file` is the path under app/static. */
export async function floorFaults(file, code) {
  const featureOf = (message) => message.match(/featureId: ([^)]+)/)?.[1] ?? message;
  const prefix = file.endsWith(".css") ? "css." : "";
  return (await findings(file, code))
    .filter(({ message }) => !isAllowed(prefix + featureOf(message), file))
    .map(({ line, message }) => `${file}:${line}: ${message}`);
}
