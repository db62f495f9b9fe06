import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { open, WORLD } from "./support.ts";

const [ITEMS, PRICES] = ["tables?table=items", "content/prices.csv"];

test("prices are typed down a column, saved at once and undone at once", async (t) => {
  const { page, cell, shows, saving, read, sees } = await open(t, ITEMS);
  const before = read(PRICES);
  await cell("acorn", "price").click();
  await sees("content/prices.csv at prices!B3");
  await page.keyboard.type("5\n6\n7\n8\n");
  await page.keyboard.press("Control+z");
  await sees("3 cells changed");
  await page.keyboard.type("9");
  await saving(() => page.keyboard.press("Control+s"));
  assert.match(read(PRICES), /acorn,5\nbog-moss,6\nbrambleberry,7\ncopper-penny,1\nfieldstone,9\n/);
  await shows("fieldstone", "price", "9", "is-own");
  await saving(() => page.keyboard.press("Control+z"));
  assert.equal(read(PRICES), before);
  await shows("acorn", "price", "1");
});

test("the keyboard edits, chooses, cancels and goes back to the inherited value", async (t) => {
  const { page, cell, shows, press, read, sees } = await open(t, ITEMS);
  await shows("stone-axe", "tool.durability", "60", "is-inherited");
  await cell("iron-axe", "name").click();
  for (const key of ["F2", "Home", "A", "Space", "Tab", "x", "Escape", "ArrowRight", "ArrowRight", "r", "a"])
    await page.keyboard.press(key);
  await page.getByRole("option", { name: "rare" }).waitFor();
  for (const key of ["ArrowDown", "Enter"]) await page.keyboard.press(key);
  await cell("iron-axe", "tool.durability").click();
  await page.keyboard.press("Delete");
  await press("Save");
  assert.match(read("content/items/tools/iron-axe.mdx"), /name: A Iron Axe\n.*rarity: rare\n.*tier: 2 }/s);
  await sees("Inherited from base-tool");
  await page.keyboard.press("Home");
  await page.keyboard.press("Enter");
  await page.getByRole("heading", { name: "A Iron Axe" }).waitFor();
  await page.keyboard.press("ArrowDown");
  await page.getByRole("heading", { name: "Iron Ingot" }).waitFor();
});

test("a block is pasted, copied, filled down and scaled", async (t) => {
  const { page, cell, shows, paste, press, button, field, read, sees } = await open(t, ITEMS);
  await cell("acorn", "price").click();
  await paste("10\t7\t0,5\r\n20\t8\t25%\r\n");
  await shows("bog-moss", "weight", "0.25", "edited");
  await page.keyboard.press("Control+c");
  await sees("Copied 6 cells");
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), "10\t7\t0.5\n20\t8\t0.25\n");

  await cell("bog-moss", "price").click();
  await cell("copper-penny", "price").click({ modifiers: ["Shift"] });
  await page.keyboard.press("Control+d");
  await shows("copper-penny", "price", "20");
  await cell("acorn", "price").dragTo(cell("iron-axe", "price"));
  await button("Scale").click();
  await field("Multiply by").fill("1.25");
  await page.keyboard.press("Enter");
  await shows("acorn", "price", "13");
  await press("Save");
  assert.match(read(PRICES), /acorn,13\nbog-moss,25\nbrambleberry,25\ncopper-penny,25\nfieldstone,1\niron-axe,75\n/);

  await cell("stone-pickaxe", "price").click();
  await paste("1\n2\n3\n");
  await sees("The block has 3 rows, and there is room for 2");
  await page.keyboard.press("Home");
  await paste('id\tPrice\tname\noak-log\t4\t"Oak\n""Log"""\n');
  await shows("oak-log", "price", "4");
  await press("Save");
  assert.match(read("content/items/materials/oak-log.mdx"), /name: "Oak\\n\\"Log\\""/);
});

test("scaling a parent with its heirs leaves their cells inherited", async (t) => {
  const { page, cell, shows, press, button, field } = await open(t, ITEMS);
  await cell("acorn", "tool.durability").click();
  await page.keyboard.press("Control+Space");
  await button("Scale").click();
  await field("Multiply by").fill("2");
  await page.keyboard.press("Enter");
  await press("Save");
  await shows("stone-axe", "tool.durability", "120", "is-inherited");
  await shows("iron-sword", "tool.durability", "600", "is-own");
});

test("a wrong cell is told why, and a refused save keeps every cell", async (t) => {
  const { page, cell, shows, button, field, press, read, sees } = await open(t, ITEMS);
  const before = read(PRICES);
  await cell("acorn", "price").click();
  await page.keyboard.type("5\n<b>dear</b>\n");
  await sees("Expected a whole number");
  await shows("bog-moss", "price", "<b>dear</b>", "wrong");
  await button("Discard").click();
  await cell("bog-moss", "number").click();
  await page.keyboard.type("5\n");
  await press("Save");
  await sees("Nothing was saved");
  await shows("bog-moss", "number", "5", "wrong");
  await shows("acorn", "price", "5", "edited");
  assert.equal(read(PRICES), before);
  await page.getByRole("button", { name: "Number of bog-moss" }).click();
  await field("Number of bog-moss").waitFor();
  await page.keyboard.type("50\n");
  await press("Save");
  assert.match(read(PRICES), /acorn,5/);
});

test("cells outlast Back, a search, another tab's save and a changed file", async (t) => {
  const { page, cell, shows, field, button, press, read, replace, sees, openTab } = await open(t, "tags");
  await page.getByRole("link", { name: "Tables", exact: true }).click();
  await page.getByRole("link", { name: "Items" }).click();
  await cell("acorn", "price").click();
  await page.keyboard.type("5\n6\n7");
  await page.goBack();
  await sees("3 cells of items");
  await page.getByRole("link", { name: "Show", exact: true }).click();
  await field("Search records").fill("moss");
  await cell("acorn", "price").waitFor({ state: "detached" });
  await shows("bog-moss", "price", "6", "edited");
  const asked = page.waitForEvent("dialog").then((dialog) => dialog.dismiss());
  await field("Overlay").selectOption("winter");
  await asked;
  assert.equal(await field("Overlay").inputValue(), "");

  const other = await openTab(ITEMS);
  await other.cell("acorn", "price").click();
  await other.page.keyboard.type("2\n");
  await other.press("Save");
  await sees("Theirs is 2 and yours is 5");
  await button("Keep mine").click();
  replace(PRICES, "bog-moss,2", "# dearer\nbog-moss,3");
  await sees("Theirs is 3 and yours is 6");
  await button("Take theirs").click();
  await press("Save");
  assert.match(read(PRICES), /acorn,5\n# dearer\nbog-moss,3\nbrambleberry,7\n/);
  await other.shows("acorn", "price", "5");
});

test("search finds what is shown, and nested columns are chosen, sorted and edited", async (t) => {
  const { page, cell, shows, ids, go, field, button, press, read, sees } = await open(t, `${ITEMS}&q=rare`);
  assert.deepEqual(await ids(), ["iron-sword"]);
  await go("prefabs?as=grid&category=entity");
  await button("Columns").click();
  await field("Find a column").fill("health");
  await field("Health › Max").check();
  await button("Show").click();
  await page.getByRole("link", { name: "Health › Max" }).click();
  await page.locator("[aria-sort=ascending]", { hasText: "Max" }).getByRole("link").click();
  await page.locator("[aria-sort=descending]").waitFor();
  const health = await page.locator("[data-column='components.Health.max']").allTextContents();
  assert.deepEqual(
    health,
    health.toSorted((a, b) => Number(b) - Number(a)),
  );
  await cell("wolf", "components.Health.max").click();
  await page.keyboard.type("6\n");
  await cell("wolf", "prewarmOnLoad").getByRole("img").click();
  await sees("2 cells changed");
  await press("Save");
  assert.match(read("content/prefabs/enemies/wolf.mdx"), /Health: { max: 6 }.*prewarmOnLoad: false/s);
  await shows("grey_wolf", "components.Health.max", "15", "is-computed");
});

test("a table of 10,000 records has elements only for the rows in view", async (t) => {
  const make = (folder: string) =>
    execFileSync("python3", [`${WORLD}/tests/make_project.py`, folder, "--records", "10000"]);
  const { page, ids, sees } = await open(t, "tables?table=items&sort=key", make);
  await page.locator("[data-column=price]").first().click();
  await page.keyboard.press("Control+Shift+ArrowDown");
  await page.locator("[aria-rowindex='7001']").waitFor();
  assert.ok((await ids()).length < 50);
  await page.keyboard.type("123456");
  await page.keyboard.press("Control+Enter");
  await sees(/7,0\d\d cells changed/);
});

test("what a cell shows is what is saved, also where its parent changes", async (t) => {
  const { page, cell, shows, press, read } = await open(t, ITEMS);
  await cell("base-tool", "tool.durability").click();
  await page.keyboard.type("100\n");
  await shows("stone-pickaxe", "tool.durability", "100", "is-inherited");
  await cell("stone-axe", "tool.durability").click();
  await page.keyboard.type("60\n");
  await shows("stone-axe", "tool.durability", "60", "edited");
  await press("Save");
  await shows("stone-axe", "tool.durability", "60", "is-own");
  assert.doesNotMatch(read("content/items/tools/stone-pickaxe.mdx"), /durability/);
});

test("the cursor stays with its record when a save moves the row", async (t) => {
  const { page, cell, shows, saving } = await open(t, `${ITEMS}&sort=price`);
  await cell("oak-log", "price").click();
  await page.keyboard.type("99");
  await saving(() => page.keyboard.press("Control+s"));
  await shows("oak-log", "price", "99", "is-own");
  await page.keyboard.press("Tab");
  await page.keyboard.type("7\n");
  await shows("oak-log", "maxStack", "7", "edited");
});

test("scaling keeps the formula of a selected parent's child, and names one that it replaces", async (t) => {
  const { page, cell, shows, press, button, field, sees, write } = await open(t, ITEMS);
  write("content/items/club.yaml", "number: 99\ninherits: base-tool\nmaxStack: { $add: 2 }\n");
  await cell("club", "maxStack").click();
  await button("Scale").click();
  await sees("1 formula will be replaced");
  await page.keyboard.press("Escape");
  await cell("club", "maxStack").click();
  await page.keyboard.press("Control+Space");
  await button("Scale").click();
  await field("Multiply by").fill("0.5");
  await field("Then add").fill("2");
  await page.keyboard.press("Enter");
  await press("Save");
  await shows("club", "maxStack", "5", "is-computed");
});

test("a row is pasted over another, a cell into a text, and a lost arm is announced", async (t) => {
  const { page, cell, shows, paste, sees } = await open(t, ITEMS);
  await cell("iron-axe", "price").click();
  await page.keyboard.press("Shift+Space");
  await page.keyboard.press("Control+c");
  await sees("Copied");
  await cell("stone-axe", "price").click();
  await page.keyboard.press("Shift+Space");
  await page.keyboard.press("Control+v");
  await shows("stone-axe", "price", "60", "edited");

  await cell("acorn", "name").dblclick();
  await paste(" Nut\r\n");
  assert.equal(await page.locator("[data-key=cell]").inputValue(), "Acorn Nut");
  await cell("resin-torch", "heal").click();
  await page.keyboard.type("3\n");
  await sees("Saving removes Light of resin-torch");
});
