// A copy of the site under `astro dev`, with two tabs open while its content is edited.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import type { Page } from "playwright-core";
import { launchChromium, ORACLE, run, SITE, WORLD } from "./support.ts";

// It lies beside node_modules, so that the copy finds the same packages.
const world = mkdtempSync(join(SITE, ".copy-"));
const site = join(world, "site");
for (const path of ["oracle.toml", "content", "proto", "assets", "src/components.rs"]) {
  cpSync(join(WORLD, path), join(world, path), { recursive: true });
}
for (const path of ["astro.config.ts", "oracle.ts", "package.json", "src"]) {
  cpSync(join(SITE, path), join(site, path), { recursive: true, filter: (file) => file !== join(SITE, "src/oracle") });
}

// The sword's price moves into its page, since Astro watches pages itself and may race with the export.
const SWORD = "content/items/tools/iron-sword.mdx";
edit("content/prices.csv", "iron-sword,120\n", "");
edit(SWORD, "rarity:", "price: 120\nrarity:");

// While this file exists, loading the content takes as long as it does on a large site or a busy machine.
const SLOW = join(world, "slow");
const slowPlugin = `{ name: "slow", async transform(_, id) {
  if (id.includes("data-layer-content") && existsSync(${JSON.stringify(SLOW)})) await new Promise((go) => setTimeout(go, 1500));
} }`;
edit("site/astro.config.ts", "export default defineConfig({", `import { existsSync } from "node:fs";\n$& vite: { plugins: [${slowPlugin}] },`);

process.env.ORACLE = ORACLE;
const astro = join(SITE, "node_modules/.bin/astro");
const server = spawn(astro, ["dev", "--host", "127.0.0.1", "--port", "4377"], { cwd: site, stdio: ["ignore", "pipe", "pipe"] });
let log = "";
for (const stream of [server.stdout, server.stderr]) stream.on("data", (text: Buffer) => (log += text.toString()));
const browser = await launchChromium();
after(async () => {
  await browser.close();
  server.kill();
  await new Promise((resolve) => server.once("close", resolve));
  rmSync(world, { recursive: true });
});

await until("the server starts", () => Promise.resolve(/http:\/\/127\.0\.0\.1:\d+/.test(log)));
const context = await browser.newContext({ baseURL: /http:\/\/127\.0\.0\.1:\d+/.exec(log)?.[0] ?? "" });
const tabs = [await context.newPage(), await context.newPage()] as const;
for (const tab of tabs) await tab.goto("/items/iron-sword/");

/** A tab may reload at any moment, which makes a question to it fail. */
async function until(what: string, holds: () => Promise<boolean>): Promise<void> {
  for (const end = Date.now() + 60_000; Date.now() < end; await sleep(50)) {
    if (await holds().catch(() => false)) return;
  }
  assert.fail(`${what}, never:\n${log.slice(-3000)}`);
}

async function untilBoth(what: string, holds: (tab: Page) => Promise<boolean>): Promise<void> {
  for (const tab of tabs) await until(what, () => holds(tab));
}

function edit(path: string, from: string | RegExp, to: string): void {
  const text = readFileSync(join(world, path), "utf8");
  assert.notEqual(text.replace(from, to), text);
  writeFileSync(join(world, path), text.replace(from, to));
}

async function showsPrice(price: number): Promise<void> {
  const prices = (tab: Page) => tab.locator('dt:text-is("Price") + dd').allInnerTexts();
  await untilBoth(`the price is ${price}`, async (tab) => (await prices(tab)).join() === String(price));
}

const overlay = (tab: Page) => tab.locator("vite-error-overlay").getByText(/error\[/).allInnerTexts();

test("both tabs end on the last of any run of saves", async () => {
  let price = 120;
  for (const pauses of [[0], [0, 0], [30, 70], [150, 0], [300, 40], [500, 0], [700, 0], [1000, 0]]) {
    for (const pause of pauses) {
      edit(SWORD, /^price: \d+/m, `price: ${++price}`);
      await sleep(pause);
    }
    await showsPrice(price);
  }
});

test("wrong content shows in the overlay until it is mended", async () => {
  for (const [right, wrong, code] of [
    ["item: iron-ingot", "item: <b>ingot", "dangling-ref"],
    ["weight:", "wieght:", "unknown-field"],
  ] as const) {
    edit(SWORD, right, wrong);
    const isReport = (text: string) => text.includes(code) && text.includes(wrong);
    await untilBoth(`the overlay has ${code}`, async (tab) => (await overlay(tab)).some(isReport));
    await tabs[0].reload();
    await until("the overlay outlasts a reload", async () => (await overlay(tabs[0])).some(isReport));

    edit(SWORD, wrong, right);
    edit(SWORD, /^price: \d+/m, `price: ${wrong.length}`);
    await showsPrice(wrong.length);
    await untilBoth("the overlay is gone", async (tab) => (await tab.locator("vite-error-overlay").count()) === 0);
  }
});

test("a table follows its pages after its proto gains a field", async () => {
  edit("proto/world/item.proto", "message Item {", "message Item {\n  uint32 lustre = 99;");
  edit(SWORD, /^price: \d+/m, "price: 200\nlustre: 3");
  await showsPrice(200);
  edit(SWORD, "price: 200", "price: 201");
  await showsPrice(201);
});

test("a save that lands while Astro loads the content is not lost", async () => {
  writeFileSync(SLOW, "");
  for (const [price, gap] of [[300, 700], [310, 1200], [320, 2000]] as const) {
    edit(SWORD, /^price: \d+/m, `price: ${price}`);
    await sleep(gap);
    edit(SWORD, /^price: \d+/m, `price: ${price + 1}`);
    await showsPrice(price + 1);
  }
  rmSync(SLOW);
});

test("a saved sheet is followed", async () => {
  edit(SWORD, /^price: \d+\n/m, "");
  edit("content/prices.csv", "iron-ore,", "iron-sword,444\niron-ore,");
  await showsPrice(444);
});

test("a saved PO file is followed", async () => {
  await tabs[1].goto("/de/items/iron-sword/");
  edit("content/locales/de.po", '"Eisenschwert"', '"Klinge"');
  await until("the name is new", async () => (await tabs[1].locator("h1").first().innerText()) === "Klinge");
});

test("every page that passes the check is shown, and is built", async () => {
  const page = (number: number, more = "") =>
    `---\nname: Odd ${number}\nnumber: ${number}\n${more}---\n\n{/* unseen */}\n\nThe *text* of ${number}.\n`;
  const rare = "content/harvestables/trees/env_tree_oak.mdx";
  const items = join(world, "content/items");
  writeFileSync(join(items, "bases.yaml"), "- { id: base, abstract: true, price: 7 }\n");
  writeFileSync(join(items, "heir.mdx"), page(901, "inherits: base\n"));
  writeFileSync(join(items, "caps.MDX"), page(902));
  writeFileSync(join(items, "100% cotton.md"), page(903).replace("{/* unseen */}", "<!-- unseen -->"));
  writeFileSync(join(items, "wide.mdx"), `\uFEFF${page(904)}`, "utf16le");
  edit(rare, "id: acorn, chance: 0.15", "id: acorn, chance: 0.0004");

  const [tab] = tabs;
  const shows = (text: string) => async () => (await tab.locator("main").innerText()).includes(text);
  for (const number of [901, 902, 903, 904]) {
    const card = tab.getByRole("link", { name: `Odd ${number}` });
    await until(`${number} has a card`, async () => (await tab.goto("/")) !== null && (await card.count()) === 1);
    assert.match(await card.innerText(), new RegExp(`Odd ${number}\\s+The text of ${number}\\.$`));
    const href = (await card.getAttribute("href")) ?? "";
    await until(`${href} has its text`, async () => (await tab.goto(href)) !== null && shows(`The text of ${number}.`)());
  }
  await until("a rare drop is not 0%", async () => (await tab.goto("/items/acorn/")) !== null && shows("0.04%")());

  run(astro, ["build", "--root", site]);
  assert.match(readFileSync(join(site, "dist/items/wide/index.html"), "utf8"), /The <em>text<\/em> of 904/);
});
