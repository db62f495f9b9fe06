// `oracle export astro`, as a Starlight site that was built on it reports it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import type { Page } from "./cases.ts";
import { CASES, readJson, STUDIO } from "./support.ts";

interface Report {
  typed: Page;
  verdicts: Record<string, { alone: boolean; inDocs: boolean }>;
  collections: Record<string, Record<string, Page>>;
}

const { typed, verdicts, collections } = readJson<Report>(join(STUDIO, "dist/report.json"));
const [SWORD, ODD] = ["Iron Sword (+1)", "a\"b'`${c}`</script>"];

const ids = (collection: string) => Object.keys(collections[collection] ?? {}).sort();
const item = (id: string) => ({ collection: "items", id });

function has(collection: string, id: string, expected: Page): void {
  const data = collections[collection]?.[id] ?? assert.fail(`${collection} has no ${id}`);
  assert.deepEqual(Object.fromEntries(Object.keys(expected).map((key) => [key, data[key]])), expected);
}

for (const { name, isRight } of CASES) {
  test(`as the compiler has it: ${name}`, () => assert.deepEqual(verdicts[name], { alone: isRight, inDocs: isRight }));
}

test("a table's collection has its records under our ids, with or without a page", () => {
  assert.deepEqual(ids("items"), [SWORD, "__proto__", ODD, "tack"]);
  assert.deepEqual(ids("prefabs"), ["crown", "slime", "slime_v1"]);
  assert.deepEqual(ids("tags"), ["hostile"]);
  assert.deepEqual(ids("items_pages"), [SWORD, ODD, "weapon"]);
});

test("a record is resolved, with its zeros", () => {
  has("items", SWORD, { name: "A weapon", about: { text: "Sharp." }, geLimit: 70, serial: "9007199254740993" });
  has("items", "tack", { maxStack: 20, stackable: false, slot: "SLOT_NONE", parts: [], weight: undefined });
  has("items", SWORD, { object: { constructor: "", toString: "", class: "heavy", 'a"b`${c}*/\\': "" } });
  const moves = { gait: "Still", tint: [0, 255, 0], carries: item("tack"), seed: 0 };
  has("prefabs", "slime_v1", { components: { Health: { max: 3 }, Speed: 2.5, Size: [2, 3], Marker: {}, Moves: moves } });
});

test("getEntry follows a reference", () => {
  assert.deepEqual(typed, { slot: "SLOT_TWO_HANDED", part: "*/ </script><script>throw new Error()</script>", stack: 16 });
});

test("references by key, by field and to several tables lead to entries, and a weak one may dangle", () => {
  const targets = [{ collection: "prefabs", id: "slime_v1" }, item("tack")];
  const quest = { name: "First steps", rewardKey: item(SWORD), rewardUlid: item(SWORD), targets, sequel: "unwritten" };
  has("quests", "First_Steps", quest);
  has("quests_pages", "First_Steps", { quest, banner: { content: "New" } });
  has("docs", "quests/first_steps", { quest });
});

test("a page has one spelling of each key and value, and keeps the site's keys", () => {
  const parts = [{ item: item(ODD), spares: [{ item: item("__proto__"), amount: 2 }] }];
  const data = { number: 7, maxStack: 16, stackable: false, slot: "SLOT_TWO_HANDED", geLimit: 70, limit: undefined, parts };
  const kept = { title: "Sword", model: { file: "sword.glb" }, added: "2024-01-02", serial: "9007199254740993" };
  has("items_pages", SWORD, { ...data, ...kept, name: undefined, secretRate: undefined });
  has("docs", "items/sword", { ...data, ...kept });
});

test("Starlight keeps its defaults, its plain pages and the compiler's drafts", () => {
  has("docs", "items/sword", { template: "doc", draft: false, sidebar: { order: 2, hidden: false, attrs: {} } });
  has("docs", "index", { template: "doc" });
  has("docs", "items/unfinished", { weight: "to be decided" });
});

test("a lenient table's page loses what is wrong in it", () => {
  assert.deepEqual(collections.notes_pages, { sloppy: { text: "Kept" } });
});

test("a record renders its page, in MDX or Markdown", () => {
  const html = readFileSync(join(STUDIO, "dist/records/index.html"), "utf8");
  assert.match(html, /A sword with <strong>an edge<\/strong>/);
  assert.match(html, /<p>An id that a slug would lose/);
});
