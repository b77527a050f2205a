import assert from "node:assert/strict";
import { test } from "node:test";
import { typeFaults } from "./type-faults.js";

const failed = (stdout, stderr = "") => ({ status: 1, stdout, stderr });

test("only the findings in exempt files are dropped, with their further lines", () => {
  const printed = "js/old.js(1,1): error TS1: a\n  because\njs/old.json.js(2,1): error TS2: b";
  assert.deepEqual(typeFaults(failed(printed), ["js/old.js"]), ["js/old.json.js(2,1): error TS2: b"]);
});

test("a compiler that fails by itself is a fault", () => {
  assert.deepEqual(typeFaults(failed("", "Cannot find module"), []), ["Cannot find module"]);
  assert.deepEqual(typeFaults(failed(""), []), ["tsc did not run."]);
});
