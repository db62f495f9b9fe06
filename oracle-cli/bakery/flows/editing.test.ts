import assert from "node:assert/strict";
import { mkdirSync } from "node:fs";
import { test } from "node:test";
import { open } from "./support.ts";

const SHIP = "content/prefabs/ship/ship.mdx";

test("a value is saved, checked, overridden, reverted and undone", async (t) => {
  const { page, go, field, read, enter, press, sees } = await open(t, "prefabs/ship");
  const ship = read(SHIP);
  assert.equal(await page.getByLabel("type", { exact: true }).inputValue(), "vessel");
  await enter("components.Health.max", "250");
  assert.equal(read(SHIP), ship.replace("max: 200", "max: 250"));
  await enter("poolSize", "many");
  await sees("Not saved");
  await field("poolSize").press("Escape");
  await press("Undo");
  assert.equal(read(SHIP), ship);

  const file = "content/prefabs/characters/char_knight_v0.mdx";
  const knight = read(file);
  await go("prefabs/char_knight_v1");
  await enter("maxPoolSize", "77");
  assert.equal(read(file), knight.replace("  - variantId: 2", "    maxPoolSize: 77\n$&"));
  await press("Revert maxPoolSize");
  assert.equal(read(file), knight);
});

test("prefabs are edited in bulk, made from a parent, and registered from the scan", async (t) => {
  const { page, go, field, button, press, read, write, sees } = await open(t, "prefabs?category=character");
  await button("Bulk edit").click();
  await page.getByRole("dialog").getByLabel("Max pool size").fill("33");
  await press("Apply");
  for (const name of ["mage", "rogue"])
    assert.match(read(`content/prefabs/characters/char_${name}_v0.mdx`), /^maxPoolSize: 33$/m);
  assert.doesNotMatch(read(SHIP), /33/);

  await go("prefabs/slime");
  await button("New child").click();
  await field("Id").fill("bog_slime");
  await press("Create");
  await page.getByRole("heading", { name: "bog_slime" }).waitFor();
  assert.match(read("content/prefabs/bog_slime.mdx"), /^inherits: slime$/m);

  await go("routes");
  write("assets/Prefabs/Characters/Mage_v1.prefab", "");
  await press("Register Prefabs/Characters/Mage_v1.prefab");
  await sees("6 registered");
  assert.match(
    read("content/prefabs/mage_v1.mdx"),
    /category: character\ntype: mage\nvariantId: 1\nassetPath: Prefabs/,
  );
});

test("an empty project gets the default tags, which can be added to, edited and removed", async (t) => {
  const { go, field, button, press, enter, read, sees, saving } = await open(t, "tags", (folder) =>
    mkdirSync(`${folder}/content`),
  );
  await sees("No tags yet");
  await press("Add the default set");
  await button("New tag").click();
  await field("Id").fill("wet");
  await press("Create");
  await go("tags/wet");
  await enter("editorColor", "#112233");
  assert.match(read("content/tags/wet.mdx"), /editorColor: "#112233"/);
  await press("Remove");
  assert.throws(() => read("content/tags/wet.mdx"));
  await go("tags/solid");
  assert.ok(await button("Remove").isDisabled());
  assert.match(read("content/tags/solid.mdx"), /incompatibleTags:.*trigger/s);
  await saving(() => field("isSystemTag").click());
  assert.ok(await button("Remove").isEnabled());
});

test("the collision matrix is symmetric, and changes one pair", async (t) => {
  const { field, saving, read } = await open(t, "layers/triggers");
  const registry = read("content/registry.yaml");
  await saving(() => field("enemy and trigger").click());
  assert.equal(
    read("content/registry.yaml"),
    registry.replace("- [player, trigger]\n", "$&      - [enemy, trigger]\n"),
  );
  assert.ok(await field("trigger and enemy").isChecked());
  await saving(() => field("trigger and enemy").click());
  assert.equal(read("content/registry.yaml"), registry);
});

test("a composite's plan follows its conditions and its attachments", async (t) => {
  const { page, field, button, press, sees, go, read } = await open(t, "composites/env_rock_mossy_v0");
  await sees("(needs shaded)");
  await field("shaded").click();
  await page.getByText("(needs shaded)").waitFor({ state: "detached" });
  await go("composites/ship");
  const parts = await page.locator(".spot").count();
  await button("+ Attach a part").click();
  await field("Attachment prefab id").fill("coin_small");
  await press("Add");
  assert.equal(await page.locator(".spot").count(), parts + 1);
  assert.match(read(SHIP), /scaleVariance: 0\n {2}- attachmentPrefabId: coin_small\n---/);
});

test("problems appear as files are saved, lead to their record, and are fixed", async (t) => {
  const { page, field, button, press, read, write, sees } = await open(t, "validation");
  const ship = read(SHIP);
  write(SHIP, ship.replace("poolSize", "poolSise"));
  assert.equal(await page.getByRole("link", { name: "Open ship" }).getAttribute("href"), "#/prefabs/ship");
  await press("Change to poolSize");
  assert.equal(read(SHIP), ship);
  write(SHIP, ship.replace("poolSize: 1", "poolSize: [1"));
  await page.locator(".problem.error").getByRole("button", { name: "Source" }).first().click();
  await field("Source").fill(ship);
  await press("Save");
  await sees("All clear");
  assert.ok(await button("Undo").isEnabled());
});

test("an export is copied, changed, and imported by clipboard and by file", async (t) => {
  const { page, field, button, sees, read } = await open(t, "exchange");
  await button("Copy tag-registry.json").click();
  await sees("Copied");
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  await field("Pasted registry").fill(copied.replace('"tagName": "mossy"', '"tagName": "ferny"'));
  await button("Preview pasted text").click();
  await sees("content/tags/ferny.mdx");
  assert.throws(() => read("content/tags/ferny.mdx"));
  await button("Import").click();
  await sees("1 file written");
  assert.match(read("content/tags/ferny.mdx"), /id: ferny/);
  await field("Registry file").setInputFiles({
    name: "bad.json",
    mimeType: "application/json",
    buffer: Buffer.from("{"),
  });
  await sees("Invalid JSON");
  const [download] = await Promise.all([page.waitForEvent("download"), field("Download tag-registry.json").click()]);
  assert.equal(download.suggestedFilename(), "tag-registry.json");
});

test("a long text is saved on leaving it, and never by itself", async (t) => {
  const { page, go, field, read, write, saving, sees } = await open(t, "spawn-tables");
  const file = "content/spawn_tables/long.yaml";
  const own = `description: ${"Long. ".repeat(20)}End\nentries: [{ prefab: slime }]\n`;
  await Promise.all([page.waitForResponse(/api\/overview/), write(file, own)]);
  await go("spawn-tables/long");
  await field("description").fill("Half a");
  await field("description").press("Escape");
  assert.match(await field("description").inputValue(), /End$/);

  await field("description").fill("Half a");
  const theirs = own.replace("End", "Theirs");
  await Promise.all([page.waitForResponse(/api\/news/), write(file, theirs)]);
  await saving(() => field("description").press("Tab"));
  await sees("was changed elsewhere");
  assert.equal(read(file), theirs);
});

test("a second click on a list that is changing removes nothing else", async (t) => {
  const { page, go, button, read, write, sees } = await open(t, "spawn-tables");
  const file = "content/spawn_tables/three.yaml";
  const own = "entries: [{ prefab: slime }, { prefab: wolf }, { prefab: ship }]\n";
  await Promise.all([page.waitForResponse(/api\/overview/), write(file, own)]);
  await go("spawn-tables/three");
  await button("Remove entries.0").evaluate((remove: HTMLElement) => [remove.click(), remove.click()]);
  await sees("was removed or replaced");
  assert.equal(read(file), own.replace("{ prefab: slime }, ", ""));
});
