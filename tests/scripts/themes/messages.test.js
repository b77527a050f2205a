import assert from "node:assert/strict";
import { test } from "node:test";
import { messagesIn } from "../../../app/static/js/themes/messages.js";

test("messages come whole from a stream that is cut inside a letter, and pings are skipped", async () => {
  const bytes = new TextEncoder().encode('data: {"played": 1}\n\n: ping\n\ndata: {"report": "Žába"}\n\n');
  const found = [];
  for await (const each of messagesIn(ReadableStream.from([...bytes].map((byte) => Uint8Array.of(byte))))) {
    found.push(each);
  }
  assert.deepEqual(found, [{ played: 1 }, { report: "Žába" }]);
});
