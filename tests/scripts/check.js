// `npm test`: Biome, tsc and the unit tests in this folder. biome.json names the scripts that are exempt from the first two.
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { typeFaults } from "./type-faults.js";

process.chdir(fileURLToPath(new URL("../..", import.meta.url)));

const node = (args, stdio = "inherit") => spawnSync(process.execPath, args, { stdio, encoding: "utf8" });
const { includes } = JSON.parse(readFileSync("biome.json", "utf8")).files;
const exempt = includes.filter((name) => name.startsWith("!")).map((name) => name.slice(1));

const lint = node(["node_modules/@biomejs/biome/bin/biome", "check", "--error-on-warnings"]);

const faults = typeFaults(node(["node_modules/typescript/bin/tsc", "--pretty", "false"], "pipe"), exempt);
console.log(faults.join("\n") || "tsc found no fault.");

const tests = readdirSync("tests/scripts", { recursive: true }).filter((name) => name.endsWith(".test.js"));
const units = node(["--test", "--test-reporter=dot", ...tests.map((name) => `tests/scripts/${name}`)]);

process.exitCode = lint.status === 0 && faults.length === 0 && units.status === 0 ? 0 : 1;
