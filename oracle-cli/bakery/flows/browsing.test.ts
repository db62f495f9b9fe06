import assert from "node:assert/strict";
import { test } from "node:test";
import { open } from "./support.ts";

test("prefabs are found by text, tag and keyboard, and show their kin", async (t) => {
  const { page, field, go, sees } = await open(t, "prefabs");
  await field("Filter by tag").selectOption("hostile");
  await page.getByRole("button", { name: "Clear filters" }).click();
  await page.getByRole("button", { name: "Clear filters" }).waitFor({ state: "detached" });
  await page.keyboard.press("/");
  await page.keyboard.type("knight ghost");
  await page.getByText("1 prefab", { exact: true }).waitFor();
  assert.match(page.url(), /q=knight\+ghost/);
  await go("prefabs/char_knight_v0?view=variants");
  await page.getByRole("row", { name: "Health.max 20 20 28 20 1" }).waitFor();
  await page.keyboard.press("ArrowDown");
  await page.getByRole("heading", { name: "Knight in Armor" }).waitFor();
  await go("prefabs/boss_slime?view=inheritance");
  assert.match(await page.locator(".tree").innerText(), /enemy_base.*\bslime.*boss_slime/s);
  await go("prefabs/coin_small?view=references");
  await sees("loot_slime");
  await go("prefabs/nobody");
  await sees("No such record");
});

test("chances, bands and placements are drawn", async (t) => {
  const { page, go } = await open(t, "spawn-tables/loot_slime");
  assert.deepEqual(await page.locator(".chances strong").allTextContents(), ["60%", "20%", "20%"]);
  await go("lod");
  await page.getByRole("group", { name: "WebGL" }).getByRole("img", { name: "LOD 0: 0–21 m" }).waitFor();
  await go("maps");
  assert.ok((await page.locator(".spot[href='#/prefabs/slime']").count()) > 0);
});

test("a page's text and HTML stay inert", async (t) => {
  const { page, go, write, sees } = await open(t, "prefabs");
  const markup = "<img src=x onerror=window.ran=1><script>window.ran=1</script>";
  write(
    "content/prefabs/odd.md",
    `---\ndisplayName: "${markup}"\n---\nPlain **words**.\n\n${markup} [a](javascript:ran=1) ![b](http://example.test/b.png)`,
  );
  await sees(markup);
  await go("prefabs/odd?view=prose");
  assert.equal(await page.getByRole("heading", { level: 1 }).innerText(), markup);
  assert.equal(await page.locator(".prose strong").innerText(), "words");
  assert.equal(await page.locator("main :is(img, script), .prose [href]").count(), 0);
  assert.equal(await page.evaluate(() => "ran" in window), false);
});
