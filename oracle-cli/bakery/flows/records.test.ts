import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { open } from "./support.ts";

test("an item is made, copied and deleted", async (t) => {
  const { page, cell, shows, field, button, press, saving, read, exists, sees } = await open(t, "tables?table=items");
  const confirm = (name: string) => saving(() => page.getByRole("dialog").getByRole("button", { name }).click());
  await button("New").click();
  await field("Id").last().fill("flint-knife");
  await field("Name").last().fill("Flint Knife");
  await field("Inherits").last().fill("base-tool");
  await press("Create");
  await page.getByRole("heading", { name: "Flint Knife" }).waitFor();
  await shows("flint-knife", "maxStack", "1", "is-inherited");
  assert.match(read("content/items/flint-knife.mdx"), /inherits: .*base-tool.*\nnumber: 24\n/);

  await button("Duplicate").click();
  await press("Create");
  await shows("flint-knife-copy", "number", "25");
  await cell("flint-knife", "name").click();
  await cell("flint-knife-copy", "name").click({ modifiers: ["Shift"] });
  await button("Delete").click();
  await sees("Nothing in the content refers to them");
  await confirm("Delete");
  assert.equal(exists("content/items/flint-knife.mdx") || exists("content/items/flint-knife-copy.mdx"), false);

  await cell("iron-sword", "name").click();
  await button("Delete").click();
  await field("In overlays").getByText("dlc/winter/items/iron-sword.mdx").waitFor();
  await button("Cancel").click();
  await cell("iron-ingot", "name").click();
  await page.keyboard.type("Bar\n");
  await shows("iron-ingot", "name", "Bar");
  await page.keyboard.press("ArrowUp");
  await button("Delete").click();
  assert.match(await field("Referrers").innerText(), /iron-axe in recipe.*iron-pickaxe.*iron-sword/s);
  await confirm("Delete");
  await sees("Nothing was saved");
  await field("Referrers").getByRole("link", { name: "iron-sword" }).click();
  await page.getByRole("heading", { name: "Iron Sword" }).waitFor();
});

test("a rename takes the references and the unsaved cells along", async (t) => {
  const { page, cell, shows, field, button, press, read, write, sees } = await open(t, "tables?table=items");
  write("src/shop.rs", "const FIRST: ItemId = items::IRON_INGOT;\n");
  await cell("iron-ingot", "price").click();
  await page.keyboard.type("19");
  await button("Rename").click();
  await field("New id").fill("iron-bar");
  await page.keyboard.press("Enter");
  await field("Left to change").getByText("src/shop.rs:1").waitFor();
  await page.getByRole("dialog").getByRole("button", { name: "Rename" }).click();
  await sees("Saved: Rename iron-ingot to iron-bar");
  await shows("iron-bar", "price", "19", "edited");
  await press("Save");
  assert.match(read("content/prices.csv"), /\niron-bar,19\n/);
  assert.match(read("content/items/tools/iron-axe.mdx"), /item: iron-bar/);
});

test("a spawn table is made, copied, renamed and deleted", async (t) => {
  const { page, field, button, press, saving, read, exists } = await open(t, "spawn-tables");
  await button("New spawn table").click();
  await field("Id").fill("loot_crab");
  await field("First prefab").fill("coin_small");
  await press("Create");
  await page.getByRole("heading", { name: "loot_crab" }).waitFor();
  await button("Duplicate").click();
  await press("Create");
  assert.match(read("content/spawn_tables/loot_crab_copy.mdx"), /blueprintId: coin_small/);
  await page.getByRole("heading", { name: "loot_crab_copy" }).waitFor();
  await button("Rename").click();
  await field("New id").fill("loot_gull");
  await page.keyboard.press("Enter");
  await page.waitForURL(/loot_gull/);
  await page.getByRole("dialog").waitFor({ state: "detached" });
  await page.getByText("content/spawn_tables/loot_gull.mdx").waitFor();
  await button("Delete").click();
  await saving(() => page.getByRole("dialog").getByRole("button", { name: "Delete" }).click());
  assert.equal(exists("content/spawn_tables/loot_gull.mdx"), false);
});

test("one tab edits an overlay while another edits the content below it", async (t) => {
  const { page, cell, shows, field, press, read, sees, openTab } = await open(t, "tables?table=items");
  const other = await openTab("tables?table=items");
  await field("Overlay").selectOption("winter");
  await shows("iron-sword", "price", "240", "overlaid");
  await cell("acorn", "price").click();
  await page.keyboard.type("4\n");
  await press("Save");
  assert.match(read("dlc/winter/items/acorn.mdx"), /price: 4/);
  await other.cell("iron-sword", "price").click();
  await other.page.keyboard.type("100\n");
  await other.press("Save");
  await other.shows("acorn", "price", "1");
  await shows("iron-sword", "price", "200");
  await page.getByRole("link", { name: "Overlay", exact: true }).click();
  await sees("100 → 200");
  await page.goBack();
  await page.goBack();
  await shows("iron-sword", "price", "100");
  assert.equal(await field("Overlay").inputValue(), "");
});

test("a plot names its outliers, and graphs show chains and dialogues", async (t) => {
  const { page, go, field, sees } = await open(t, "tables?table=items&as=plot");
  await field("Horizontal axis").selectOption("weight");
  await page.getByRole("img", { name: "Price against Weight" }).waitFor();
  await field("Outliers").getByRole("link").first().click();
  await page.getByRole("heading", { name: "Iron Sword" }).waitFor();
  await page.getByRole("link", { name: "Graph", exact: true }).click();
  await sees("This is the chain of iron-sword");
  const left = async (name: string) => (await field("Graph").getByRole("link", { name }).boundingBox())?.x ?? NaN;
  assert.ok(
    (await left("Iron Ore")) < (await left("Iron Ingot")) && (await left("Iron Ingot")) < (await left("Iron Sword")),
  );
  await go("tables/purser?table=people&view=graph");
  await field("Graph").getByText("How bad is the hull?").waitFor();
  assert.equal(await page.locator(".edge.back").count(), 2);
});

test("all found assets are registered, and all exports downloaded, in one step each", async (t) => {
  const { page, go, press, write, exists } = await open(t, "routes");
  for (const name of ["Crab", "Gull"]) write(`assets/Prefabs/Entities/${name}.prefab`, "");
  await press("Register all 2 new assets");
  assert.ok(exists("content/prefabs/crab.mdx") && exists("content/prefabs/gull.mdx"));
  await go("exchange");
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Download all").click()]);
  const script = "import sys, zipfile; z = zipfile.ZipFile(sys.argv[1]); assert not z.testzip(); print(*z.namelist())";
  const names = execFileSync("python3", ["-c", script, await download.path()], { encoding: "utf8" });
  assert.deepEqual(names.trim().split(" "), await page.locator(".files .mono").allTextContents());
});
