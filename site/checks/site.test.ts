// The built site, in Chromium.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { preview } from "astro";
import type { Locator } from "playwright-core";
import { launchChromium, oracle, SITE, WORLD } from "./support.ts";

const server = await preview({ root: SITE, logLevel: "error", server: { host: "127.0.0.1", port: 0 } });
const origin = `http://127.0.0.1:${server.port}`;
const browser = await launchChromium();
const page = await browser.newPage({ baseURL: origin, viewport: { width: 320, height: 740 } });
after(() => Promise.all([browser.close(), server.stop()]));

const faults: string[] = [];
page.on("pageerror", (error) => faults.push(error.message));
page.on("response", (response) => response.status() >= 400 && faults.push(`${response.status()} ${response.url()}`));
await page.route((url) => url.origin !== origin, (route) => {
  faults.push(`not this site's: ${route.request().url()}`);
  return route.abort();
});

const cards = () => page.locator("[data-tags]:visible h3").allTextContents();
const rows = async (table: Locator) => (await table.locator("tbody tr").allInnerTexts()).map((row) => row.replace(/\s+/g, " ").trim());
const table = (name: string) => page.getByRole("table", { name, exact: true });
const stat = (name: string) => page.locator(`dt:text-is("${name}") + dd`).innerText();

async function follow(place: Locator, name: string): Promise<void> {
  await place.getByRole("link", { name, exact: true }).click();
  await page.getByRole("heading", { level: 1, name, exact: true }).waitFor();
}

test("links reach a page for every record, none is broken, and every page fits a phone", async () => {
  const [paths, anchors] = [new Set(["/"]), new Set<string>()];
  for (const path of paths) {
    await page.goto(path);
    const { links, width, text } = await page.evaluate(() => ({
      links: [...document.links].map((link) => link.href),
      width: document.documentElement.scrollWidth,
      text: document.body.innerText,
    }));
    assert.equal(width, 320, path);
    await page.addStyleTag({ content: "html { font-size: 130% }" });
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320, `${path} with large text`);
    assert.doesNotMatch(text, /undefined|NaN|\[object|trade ?limit/i, path);
    for (const link of links.map((href) => new URL(href)).filter((link) => link.origin === origin)) {
      paths.add(link.pathname);
      if (link.hash) anchors.add(link.pathname + link.hash);
    }
  }
  for (const anchor of anchors) {
    await page.goto(anchor);
    assert.equal(await page.locator(":target").count(), 1, anchor);
  }
  assert.deepEqual(faults, []);

  type Export = Record<"prefabs" | "tags" | "spawnTables" | "maps", object> & { tables: Record<string, object> };
  const { tables, prefabs, tags, spawnTables, maps } = JSON.parse(oracle(WORLD, ["export", "json"])) as Export;
  const all = Object.entries({ ...tables, prefabs, tags, spawn_tables: spawnTables, maps });
  const expected = all.flatMap(([name, records]) => Object.keys(records).map((id) => `/${name}/${id}/`));
  assert.deepEqual(expected.filter((path) => !paths.has(path)), []);
});

test("tags and search narrow the index, and survive a reload", async () => {
  await page.goto("/");
  const everything = await cards();
  await page.getByRole("checkbox", { name: "Hostile" }).check();
  assert.deepEqual(await cards(), ["Grey Wolf", "Skeleton", "Slime", "The Old Brine", "Wolf"]);
  await page.getByRole("checkbox", { name: "Heavy" }).check();
  await page.reload();
  assert.deepEqual(await cards(), ["The Old Brine"]);
  assert.deepEqual(await page.locator("h2:visible").allTextContents(), ["Creatures & things"]);

  await page.getByRole("searchbox").fill("iron sw");
  assert.match(await page.getByRole("status").innerText(), /^Nothing matches/);
  await page.getByRole("button", { name: "Clear" }).click();
  await page.waitForURL("/");
  assert.deepEqual(await cards(), everything);
  await page.getByRole("searchbox").fill("iron sw");
  assert.deepEqual(await cards(), ["Iron Sword"]);
});

test("search finds every word of every name, in any order", async () => {
  await page.goto("/");
  await page.getByRole("searchbox").fill("sword iron");
  assert.deepEqual(await cards(), ["Iron Sword"]);
  await page.getByRole("searchbox").fill("quill");
  // The prefab, whose page has another title, and the person.
  assert.equal((await cards()).length, 2);
});

test("after Back, the list is filtered as the address says", async () => {
  await page.goto("/");
  const everything = await cards();
  await page.locator('a[href*="#"]').first().click();
  await page.getByRole("searchbox").fill("wolf");
  await page.goBack();
  await page.waitForFunction(() => document.querySelector<HTMLInputElement>("[type=search]")?.value === "");
  assert.deepEqual([new URL(page.url()).search, await cards()], ["", everything]);
});

test("variants and seasons are among an item's sources", async () => {
  await page.goto("/items/acorn/");
  assert.match((await rows(table("Dropped by"))).join("\n"), /in autumn 1 100%/);
  await page.goto("/items/oak-log/");
  await table("Dropped by").locator('a[href="/prefabs/env_tree_oak_v1/"]').waitFor();
});

test("a page has its prose, and the stats that it inherits", async () => {
  await page.goto("/prefabs/boss_slime/");
  await page.getByRole("heading", { name: "Shifting it" }).waitFor();
  assert.deepEqual([await stat("Max"), await stat("Damage"), await stat("Offset y")], ["25", "3", "4"]);
});

test("the language switch keeps the page, and links keep the language", async () => {
  await page.goto("/items/iron-axe/");
  await page.getByRole("link", { name: "Deutsch" }).click();
  await page.getByRole("heading", { level: 1, name: "Eisenaxt" }).waitFor();
  await page.getByText("Kiefer heißt Harz").waitFor();
  await follow(table("Rezept"), "Eisenbarren");
  assert.equal(await page.locator("html").getAttribute("lang"), "de");
  await page.goBack();
  await page.getByRole("link", { name: "English" }).click();
  await page.getByRole("heading", { level: 1, name: "Iron Axe" }).waitFor();
});

test("drops lead to an item, and the item leads back", async () => {
  await page.goto("/prefabs/boss_slime/");
  assert.deepEqual(await rows(table("Drops")), ["Pay packet 4–8 70%", "Blob of jelly 5–10 30%"]);
  await follow(table("Drops"), "Blob of jelly");
  await follow(page.getByLabel("Stats"), "Slime Jelly");
  await follow(table("Dropped by"), "The Old Brine");
});

test("a recipe leads to its ingredients, and they lead back", async () => {
  await page.goto("/items/iron-axe/");
  assert.deepEqual(await rows(table("Recipe")), ["Iron Ingot 2", "Oak Log 1"]);
  await follow(table("Recipe"), "Iron Ingot");
  await follow(page.getByLabel("Used to craft"), "Iron Axe");
  await follow(page.getByLabel("Inherits from"), "Tools");
  await follow(page.getByLabel("Inherited by"), "Iron Axe");
  assert.deepEqual(faults, []);
});
