import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

test("wasm32 plays as the host does", async () => {
  const { instance } = await WebAssembly.instantiate(readFileSync(process.env.MODULE!));
  const { play, memory } = instance.exports as { play: () => number; memory: WebAssembly.Memory };
  const start = play();
  const bytes = new Uint8Array(memory.buffer, start);
  const snapshot = readFileSync(new URL("snapshots/host__play.snap", import.meta.url), "utf8");
  assert.equal(new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0))), snapshot.split("\n---\n")[1].trimEnd());
});
