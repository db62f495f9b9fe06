// Times the grid in Chromium, from each action until its result is painted: `node measure.ts ORACLE PROJECT`.
// The project needs a table `items` with `name`, `price` and `weight`. Each save is undone again.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chromium } from "playwright-core";

const RUNS = 3;
const [oracle, project] = process.argv.slice(2);
const server = spawn(oracle, ["-C", project, "bakery", "--port", "0", "--no-open"]);
const address = /http\S+/.exec(String(await once(server.stdout, "data")))?.[0] ?? "";
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  args: ["--disable-gpu"],
});
const page = await browser.newPage({
  viewport: { width: 1440, height: 900 },
  permissions: ["clipboard-read", "clipboard-write"],
});
const times = new Map<string, number[]>();
const note = (name: string, ms: number) => times.set(name, [...(times.get(name) ?? []), ms]);
const painted = () => page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));

/** Times `act`, the request to `route` that follows it, and the drawing of its answer. */
async function time(name: string, route: string, act: () => Promise<unknown>) {
  const started = performance.now();
  const [response] = await Promise.all([page.waitForResponse((one) => one.url().includes(`api/${route}`)), act()]);
  await response.finished();
  await page.waitForFunction(() => document.getElementById("app")?.ariaBusy === "false", null, { polling: 5 });
  await painted();
  note(name, performance.now() - started);
}

function show(query: string) {
  return () => page.evaluate((hash) => (location.hash = hash), `#/tables?table=items${query}`);
}

async function scroll() {
  const frames = await page.locator(".cells").evaluate(async (cells) => {
    const stamps = [];
    for (let frame = 0; frame <= 200; frame++) {
      cells.scrollTop += 100;
      await new Promise(requestAnimationFrame);
      stamps.push(performance.now());
    }
    cells.scrollTop = 0;
    return stamps;
  });
  const lengths = frames
    .slice(1)
    .map((stamp, at) => stamp - frames[at])
    .sort((a, b) => a - b);
  note("a frame while scrolling, median", lengths[100]);
  note("a frame while scrolling, 95th percentile", lengths[190]);
}

async function pasteAndSave(count: number) {
  await page.locator("[aria-rowindex='2'] [data-column=price]").click();
  const block = Array.from({ length: count }, (_, at) => 20_000 + at).join("\n");
  await page.evaluate((text) => navigator.clipboard.writeText(text), block);
  await time(`paste ${count}`, "read-cells", () => page.keyboard.press("Control+v"));
  await time(`save ${count}`, "grid", () => page.keyboard.press("Control+s"));
  await page.waitForTimeout(1000);
  await time(`undo ${count}`, "grid", () => page.keyboard.press("Control+z"));
  await page.waitForTimeout(1000);
}

try {
  await time("open", "grid", () => page.goto(`${address}#/tables?table=items`));
  await time("first search", "grid", show("&q=common"));
  for (let run = 0; run < RUNS; run++) {
    await time("sort by a number", "grid", show("&sort=price"));
    await time("sort by a text", "grid", show("&sort=name"));
    await time("later search", "grid", show("&q=rare+iron"));
    await time("plot", "plot", show("&as=plot&x=weight&y=price"));
    await time("graph", "graph", show("&as=graph"));
    await time("back to the grid", "grid", show(""));
    await scroll();
    for (const count of [1, 1000, 10_000]) await pasteAndSave(count);
  }
  for (const [name, all] of times)
    console.log(
      `${all
        .sort((a, b) => a - b)
        [all.length >> 1].toFixed(0)
        .padStart(6)} ms  ${name}`,
    );
} finally {
  await browser.close();
  server.kill();
}
