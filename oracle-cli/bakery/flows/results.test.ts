// What a save, an undo and an import say is what they did.

import assert from "node:assert/strict";
import { test } from "node:test";
import { open } from "./support.ts";

const WOLF = "content/prefabs/enemies/wolf.mdx";

test("undo is per tab, names its step, stays out of text boxes, and has redo", async (t) => {
  const one = await open(t, "prefabs/wolf");
  const two = await one.openTab("prefabs/wolf");
  await one.enter("poolSize", "5");
  await two.enter("maxPoolSize", "20");
  await one.field("poolSize").press("Control+z");
  await one.page.reload();
  await one.page.getByRole("heading", { name: "Wolf" }).click();
  assert.match(one.read(WOLF), /poolSize: 5\nmaxPoolSize: 20/);

  await one.saving(() => one.page.keyboard.press("Control+z"));
  await one.sees("Undone: Set poolSize of wolf");
  assert.match(one.read(WOLF), /poolSize: 4\nmaxPoolSize: 20/);
  assert.ok(await one.button("Undo").isDisabled());
  await one.saving(() => one.page.keyboard.press("Control+Shift+z"));
  assert.match(one.read(WOLF), /poolSize: 5\nmaxPoolSize: 20/);
});

test("undo passes over a tag that a page now uses", async (t) => {
  const { go, field, button, enter, press, read, replace, sees } = await open(t, "prefabs/wolf");
  await enter("poolSize", "5");
  await go("tags");
  await button("New tag").click();
  await field("Id").fill("wet");
  await press("Create");
  replace(WOLF, "type: enemy", "type: enemy\ntags: [wet]");
  await press("Undo");
  await sees("Passed over “Create the tag wet”");
  await sees("Undone: Set poolSize of wolf");
  assert.match(read("content/tags/wet.mdx"), /id: wet/);
});

test("a save gives the value that was asked for, or says why not", async (t) => {
  const { page, go, field, button, enter, press, read, sees } = await open(t, "prefabs/boss_slime");
  await press("Remove Loot");
  await field("Add a component").selectOption("Loot");
  await field("Table id").fill("loot_wolf");
  await press("Add");
  assert.equal(await field("components.Loot.tableId").inputValue(), "loot_wolf");

  await go("prefabs/skeleton");
  await press("Revert components.Health.max");
  assert.equal(await field("components.Health.max").inputValue(), "5");

  await go("prefabs/wolf");
  const wolf = read(WOLF);
  await page.locator('[data-key="group lod"] .name').click();
  await enter("lod.cull", "90");
  await press("Revert lod.cull");
  assert.equal(await field("lod.cull").inputValue(), "70");
  assert.equal(read(WOLF), wolf);

  await go("prefabs/char_knight_v2");
  await page.locator('[data-key="group components.Collider"] .name').click();
  await enter("components.Collider.width", "20");
  await sees("would stay 12");
  await sees("preserveCollider: false");
  await button("Discard").click();
  await page.locator(".pending").waitFor({ state: "detached" });
  assert.equal(await field("components.Collider.width").inputValue(), "12");
});

test("a oneof is one choice, and says what it replaces", async (t) => {
  const { field, press, read, sees } = await open(t, "tables/moss-poultice?table=items");
  const file = "content/items/supplies/moss-poultice.mdx";
  assert.equal(await field("effect").inputValue(), "heal");
  await field("effect").selectOption("light");
  await sees("This takes away Heal: 6.");
  assert.match(read(file), /heal: 6/);
  await press("Replace");
  assert.equal(await field("effect").inputValue(), "light");
  await field("effect").selectOption("");
  await press("Remove");
  assert.doesNotMatch(read(file), /^(heal|light):/m);
});

test("slips of the hand write nothing, or write once", async (t) => {
  const { page, go, field, button, enter, read, saving, sees } = await open(t, "layers/triggers");
  await saving(() => field("enemy and trigger").dblclick());
  assert.equal(read("content/registry.yaml").match(/\[enemy, trigger\]/g)?.length, 1);

  await go("tags/mossy");
  await enter("Add to incompatibleTags", "mossy");
  await sees("cannot be incompatible with itself");
  await button("Discard").click();

  await go("prefabs/wolf");
  const wolf = read(WOLF);
  await field("Add a component").press("ArrowDown");
  await page.keyboard.press("Escape");
  await enter("Add to tags", "hostile");
  await sees("already");
  await enter("components.Patrol.speed", "NaN");
  await sees("needs a finite number");
  assert.equal(read(WOLF), wolf);
  assert.equal(await page.getByRole("dialog").count(), 0);
});

test("a tag that a page only takes away is shown there, listed, and named in the refusal", async (t) => {
  const { page, go, field, button, enter, press, sees } = await open(t, "tags");
  await button("New tag").click();
  await field("Id").fill("wet");
  await press("Create");
  await go("prefabs/slime");
  await enter("Add to tags", "wet");
  for (const prefab of ["boss_slime", "slime"]) {
    await go(`prefabs/${prefab}`);
    await press("Remove wet");
  }
  await go("tags/wet?view=references");
  await press("Remove");
  await sees("is still used by boss_slime");
  await page.getByRole("link", { name: "boss_slime" }).click();
  await press("Stop removing wet");
  await go("tags/wet");
  await press("Remove");
  await sees("Saved: Remove the tag wet");
});

test("a fix is saved though it uncovers another error", async (t) => {
  const { page, field, press, read, write, sees } = await open(t, "validation");
  const wolf = read(WOLF);
  write(WOLF, wolf.replace("enemy_base", "enemy_bse").replace("type: enemy", "type: enemey"));
  await press("Change to enemy_base");
  await sees("Saved, with errors");
  await press("Change to enemy");
  assert.equal(read(WOLF), wolf);

  const once = wolf.replace("speed: 55 }", "speed: 55");
  write(WOLF, once.replace("poolSize: 4", "poolSize: [4"));
  await page.locator(".problem.error").getByRole("button", { name: "Source" }).first().click();
  await field("Source").fill(once);
  await press("Save");
  assert.equal(read(WOLF), once);
});

test("a client's export can be made, and an import shows all that it would write", async (t) => {
  const { page, field, button, replace, sees } = await open(t, "exchange");
  const exported = async (group: string) => {
    await field("Group").selectOption(group);
    await page.locator(`a[href$="group=${group}"]`).first().waitFor();
    const href = await field("Download content-data.json").getAttribute("href");
    return page.evaluate(async (address) => (await fetch(address ?? "")).text(), href);
  };
  assert.match(await exported("server"), /tradeLimit/);
  assert.doesNotMatch(await exported("client"), /tradeLimit/);

  await field("Pasted registry").fill("{");
  await button("Preview pasted text").click();
  await sees("pasted.json:1");
  const prefabs = Array.from({ length: 15 }, (_, number) => ({ prefabId: `crate_${number}`, poolSize: 100 + number }));
  await field("Pasted registry").fill(JSON.stringify({ prefabs }));
  await button("Preview pasted text").click();
  await sees("15 files will be written");
  await sees("has no components");
  await sees("+poolSize: 100");
  assert.equal(await page.locator(".preview details").count(), 15);

  await Promise.all([page.waitForResponse(/api\/news/), replace(WOLF, "poolSize: 4", "poolSize: 5")]);
  await Promise.all([page.waitForResponse(/api\/import/), button("Import").click()]);
  await button("Import").click();
  await sees("15 files written");
});

test("an origin names the schema's file, and counts leave abstract prefabs out", async (t) => {
  const { go, page, sees } = await open(t, "prefabs/wolf");
  assert.match(await page.locator(".row", { hasText: "Frame height" }).innerText(), /from components.rs/);
  await go("tags/hostile");
  await page.getByRole("link", { name: "5 prefabs" }).click();
  await sees("5 prefabs and 2 abstract");
});
