import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import test from "node:test";
import { floorFaults } from "./faults.js";

const STATIC = new URL("../../../app/static/", import.meta.url);

test("every script and style sheet keeps to the floor", async () => {
  const files = readdirSync(STATIC, { recursive: true })
    .map((file) => file.replaceAll("\\", "/"))
    .filter((file) => /\.(js|css)$/.test(file));
  assert.ok(files.length > 100);
  const faults = [];
  for (const file of files) faults.push(...(await floorFaults(file, readFileSync(new URL(file, STATIC), "utf8"))));
  assert.equal(faults.join("\n"), "");
});

const TOO_NEW = {
  "js/player/main.js": [
    "AbortSignal.timeout(5);",
    "form.requestSubmit();",
    "dialog.showModal();",
    "structuredClone({});",
    "crypto.randomUUID();",
    "list.at(-1);",
    "list.findLast(Boolean);",
    "Object.hasOwn({}, 'a');",
    "Promise.withResolvers();",
    "new BroadcastChannel('a');",
    "/(?<=a)b/.test('ab');",
    "class A { static {} }",
  ],
  "css/player.css": [
    "a:has(b) { color: red; }",
    "a { rotate: 5deg; }",
    "a { color: color-mix(in srgb, red, blue); }",
    "@layer a { b { color: red; } }",
    "@container (width > 1px) { a { color: red; } }",
    "a { & b { color: red; } }",
  ],
};
for (const [file, samples] of Object.entries(TOO_NEW)) {
  for (const code of samples)
    test(`it finds ${code}`, async () => assert.notDeepEqual(await floorFaults(file, code), []));
}

test("it lets a script ask before it calls", async () => {
  assert.deepEqual(await floorFaults("js/player/main.js", "AbortSignal.timeout?.(5); box.replaceChildren();"), []);
});
