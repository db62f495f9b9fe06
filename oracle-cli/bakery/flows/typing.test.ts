// Typing belongs to its record and field, and a refusal stays there until it is dealt with.

import assert from "node:assert/strict";
import { test } from "node:test";
import { open } from "./support.ts";

const WOLF = "content/prefabs/enemies/wolf.mdx";
const ACORN = "content/items/supplies/acorn.mdx";
const SWORD = "content/items/tools/iron-sword.mdx";

test("typing stays with its record when Back shows another", async (t) => {
  const { page, field, press, read, sees } = await open(t, "tables/acorn?table=items");
  const acorn = read(ACORN);
  await page.getByRole("link", { name: "Open iron-sword", exact: true }).click();
  await page.getByRole("heading", { name: "Iron Sword" }).waitFor();
  await field("number").fill("150");
  await page.goBack();
  await page.getByRole("heading", { name: "Acorn" }).click();
  await sees("Not saved: number of iron-sword as 150");
  assert.notEqual(await field("number").inputValue(), "150");

  await page.goForward();
  await page.locator("main .pending").waitFor();
  assert.equal(await field("number").inputValue(), "150");
  await page.goBack();
  await page.locator(".tray .pending").waitFor();
  await press("Save");
  assert.match(read(SWORD), /^number: 150$/m);
  assert.equal(read(ACORN), acorn);
  assert.equal(await page.locator(".pending").count(), 0);
});

test("a change elsewhere in the file is merged", async (t) => {
  const { field, read, replace, saving } = await open(t, "prefabs/wolf");
  const wolf = read(WOLF);
  await field("poolSize").fill("7");
  replace(WOLF, "maxPoolSize: 12", "maxPoolSize: 13");
  await saving(() => field("poolSize").press("Enter"));
  assert.equal(read(WOLF), wolf.replace("poolSize: 4\nmaxPoolSize: 12", "poolSize: 7\nmaxPoolSize: 13"));
});

for (const [choice, size] of [
  ["Keep mine", "7"],
  ["Take theirs", "9"],
]) {
  test(`a change to the same value is shown until the designer chooses: ${choice}`, async (t) => {
    const { page, field, button, enter, read, replace, saving, sees } = await open(t, "prefabs/wolf");
    await field("poolSize").fill("7");
    replace(WOLF, "poolSize: 4", "poolSize: 9");
    await saving(() => field("poolSize").press("Tab"));
    await enter("maxPoolSize", "20");
    await sees("Theirs: 9");
    assert.equal(await field("poolSize").inputValue(), "7");
    assert.match(read(WOLF), /poolSize: 9\nmaxPoolSize: 20/);

    await button(choice).click();
    await page.locator(".pending").waitFor({ state: "detached" });
    assert.equal(await field("poolSize").inputValue(), size);
    assert.match(read(WOLF), new RegExp(`poolSize: ${size}\nmaxPoolSize: 20`));
  });
}

test("a refused value waits at its field while its neighbour is saved", async (t) => {
  const { page, field, button, press, enter, read, sees } = await open(t, "spawn-tables/loot_wolf");
  await button("Add to entries").click();
  await field("Blueprint id").fill("coin_large");
  await press("Add");
  const entry = page.locator(".group .group").last();
  const path = (await entry.locator("summary").getAttribute("data-key"))?.replace("group ", "");
  if ((await entry.getAttribute("open")) === null) await entry.locator("summary .name").click();
  await enter(`${path}.min`, "2", "Tab");
  await enter(`${path}.max`, "4");
  await sees(`Not saved: ${path}.min as 2`);
  assert.equal(await field(`${path}.min`).inputValue(), "2");
  await press("Try again");
  assert.match(read("content/spawn_tables/loot_wolf.mdx"), /blueprintId: coin_large, max: 4, min: 2/);
});

test("two quick saves of one field are no conflict", async (t) => {
  const { page, field, read, sees } = await open(t, "prefabs/wolf");
  await page.route(/api\/save/, (route) => setTimeout(() => route.continue(), 300));
  for (const size of ["5", "6"]) {
    await field("poolSize").fill(size);
    await field("poolSize").press("Enter");
  }
  await page.waitForResponse((response) => !!response.request().postData()?.includes('"set":6'));
  await sees("Saved: Set poolSize of wolf");
  assert.match(read(WOLF), /poolSize: 6/);
  assert.equal(await page.locator(".pending").count(), 0);
});

test("Source merges, offers both sides of a clash, and asks before it discards", async (t) => {
  const { page, field, button, press, read, replace, sees } = await open(t, "prefabs/wolf");
  const wolf = read(WOLF);
  const questions: string[] = [];
  page.on("dialog", (dialog) => (questions.push(dialog.type()), dialog.dismiss()));
  await button("Source").click();
  await field("Source").fill(wolf.replace("poolSize: 4", "poolSize: 7"));
  await page.keyboard.press("Escape");
  await page.keyboard.press("Escape");
  await Promise.all([page.waitForEvent("dialog"), page.evaluate(() => location.reload())]);
  assert.deepEqual(questions, ["confirm", "confirm", "beforeunload"]);

  replace(WOLF, "poolSize: 4", "poolSize: 9");
  replace(WOLF, "title: Wolf", "title: Grey Wolf");
  await press("Save");
  await sees("poolSize: 9");
  await press("Keep mine");
  assert.equal(read(WOLF), wolf.replace("poolSize: 4", "poolSize: 7").replace("title: Wolf", "title: Grey Wolf"));
});

test("a dialog adds to the part that it was opened on, wherever that has moved", async (t) => {
  const { page, go, field, button, press, read, write, sees } = await open(t, "prefabs");
  const file = "content/prefabs/raft.yaml";
  const parts = (...ids: string[]) => `attachments:\n${ids.map((id) => `  - attachmentPrefabId: ${id}\n`).join("")}`;
  await Promise.all([page.waitForResponse(/api\/overview/), write(file, parts("wolf", "slime"))]);
  await go("prefabs/raft");
  const ask = async (position: number) => {
    await page.locator(`[data-key="group attachments.${position}.requiredConditions"] .name`).click();
    await button(`Add to attachments.${position}.requiredConditions`).click();
    await page.getByRole("dialog").getByRole("textbox").fill("wet");
  };
  await ask(0);
  write(file, parts("slime", "wolf"));
  await press("Add");
  assert.equal(read(file), `${parts("slime", "wolf")}    requiredConditions: [wet]\n`);

  await button("Add to attachments.0.requiredConditions").click();
  await page.getByRole("dialog").getByRole("textbox").fill("dry");
  write(file, parts("wolf"));
  for (let tries = 0; tries < 2; tries++) await press("Add");
  await sees("was removed or replaced");
  assert.equal(read(file), parts("wolf"));
  assert.equal(await field("Required conditions").first().inputValue(), "dry");
});

test("a refusal and the focus follow their entry when its list changes", async (t) => {
  const { page, go, field, enter, press, read, write, saving } = await open(t, "prefabs");
  const file = "content/prefabs/chest.yaml";
  const chest = (...items: string[]) => `components: { Inventory: { items: [${items.join(", ")}] } }\n`;
  const item = (position: number) => `components.Inventory.items.${position}`;
  await Promise.all([page.waitForResponse(/api\/overview/), write(file, chest("acorn", "stone-axe", "bog-moss"))]);
  await go("prefabs/chest");
  await page.locator('[data-key="group components.Inventory.items"] .name').click();
  await enter(item(1), "iron-swrd");
  await press(`Remove ${item(0)}`);
  assert.equal(await field(item(0)).inputValue(), "iron-swrd");
  await enter(item(0), "iron-sword");
  assert.equal(read(file), chest("iron-sword", "bog-moss"));

  await field(item(0)).focus();
  await Promise.all([page.waitForResponse(/api\/record/), write(file, chest("bog-moss", "iron-sword"))]);
  await page.locator(`[aria-label="${item(1)}"]:focus`).fill("acorn");
  await saving(() => page.keyboard.press("Enter"));
  assert.equal(read(file), chest("bog-moss", "acorn"));
});

test("quick hands lose nothing in a chip box or on a slider", async (t) => {
  const { page, go, field, read, saving, sees } = await open(t, "prefabs/wolf");
  await field("Add to labels").pressSequentially("one\ntwo\nthree\n \n");
  await page.locator(".chip", { hasText: "three" }).waitFor();
  assert.match(read(WOLF), /^labels: \[one, two, three\]$/m);
  assert.equal(await page.locator(".pending").count(), 0);

  await go("prefabs/ship");
  const slider = field("attachments.0.scaleVariance slider");
  if (!(await slider.isVisible())) await page.locator('[data-key="group attachments.0"] .name').click();
  await slider.focus();
  await saving(async () => {
    for (let presses = 0; presses < 15; presses++) await page.keyboard.press("ArrowRight", { delay: 20 });
  });
  await page.locator('[aria-label="attachments.0.scaleVariance"][value="0.15"]').waitFor();

  await go("prefabs/wolf");
  await saving(() => field("category").selectOption("resource"));
  await sees("Not saved: category as resource");
});

test("what was refused before an undo is no conflict after it", async (t) => {
  const { enter, press, read } = await open(t, "prefabs/wolf");
  await enter("poolSize", "5");
  await enter("poolSize", "abc");
  await press("Undo");
  await enter("poolSize", "6");
  assert.match(read(WOLF), /poolSize: 6/);
});
