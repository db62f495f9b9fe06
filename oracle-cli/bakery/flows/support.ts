// A Bakery on a copy of the reference world, and a page of Chromium on it. CHROMIUM names the browser's binary.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, type TestContext } from "node:test";
import { chromium, type Page } from "playwright-core";

export const WORLD = join(import.meta.dirname, "../../..");
const ORACLE = process.env.ORACLE ?? join(WORLD, "target/debug/oracle");

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  args: ["--disable-gpu", "--disable-quic"],
});
after(() => browser.close());

function copyWorld(folder: string): void {
  for (const name of ["assets", "content", "dlc", "proto", "src", "oracle.toml"])
    cpSync(join(WORLD, name), join(folder, name), { recursive: true });
}

export async function open(test: TestContext, route: string, fill: (folder: string) => unknown = copyWorld) {
  const folder = mkdtempSync(join(tmpdir(), "bakery-"));
  fill(folder);
  const server = spawn(ORACLE, ["-C", folder, "bakery", "--port", "0", "--no-open"]);
  const address = /http\S+/.exec(String(await once(server.stdout, "data")))?.[0] ?? "";
  const context = await browser.newContext({
    viewport: { width: 1440, height: 900 },
    permissions: ["clipboard-read", "clipboard-write"],
  });
  const faults: string[] = [];
  context.setDefaultTimeout(15_000);
  context.on("weberror", (error) => faults.push(error.error().message));
  context.on("request", (request) => request.url().startsWith(address) || faults.push(request.url()));
  test.after(async () => {
    await context.close();
    server.kill();
    rmSync(folder, { recursive: true });
    assert.deepEqual(faults, []);
  });

  const openTab = async (to: string) => {
    const tab = drive(await context.newPage(), address);
    await tab.go(to);
    return tab;
  };
  const read = (file: string) => readFileSync(join(folder, file), "utf8");
  const exists = (file: string) => existsSync(join(folder, file));
  const write = (file: string, text: string) => {
    mkdirSync(dirname(join(folder, file)), { recursive: true });
    writeFileSync(join(folder, file), text);
  };
  /** Changes a file as an editor would. */
  const replace = (file: string, old: string, text: string) => {
    assert.ok(read(file).includes(old));
    write(file, read(file).replace(old, text));
  };
  return { ...(await openTab(route)), openTab, read, write, replace, exists };
}

function drive(page: Page, address: string) {
  const drawn = () => page.locator("#app[aria-busy=false]").waitFor();
  /** Does something that saves, and waits until its result is on the page. */
  const saving = async (act: () => Promise<unknown>) => {
    await Promise.all([
      page.waitForResponse(/api\/(save|undo|redo)/).then(() => page.waitForResponse(/api\/overview/)),
      act(),
    ]);
    await drawn();
  };
  const field = (name: string) => page.getByLabel(name, { exact: true });
  const button = (name: string) => page.getByRole("button", { name, exact: true });
  const cell = (id: string, column: string) => page.locator(`[data-id="${id}"] [data-column="${column}"]`);
  return {
    page,
    cell,
    /** Waits until a grid's cell has this text, and this class if one is given. */
    shows: (id: string, column: string, text: string, kind = "") =>
      cell(id, column)
        .and(page.locator(kind ? `.${kind}` : "*"))
        .and(page.getByText(text, { exact: true }))
        .waitFor(),
    ids: () => page.locator(".cell-row .id").allTextContents(),
    paste: async (text: string) => {
      await page.evaluate((own) => navigator.clipboard.writeText(own), text);
      await page.keyboard.press("Control+v");
    },
    saving,
    field,
    button,
    go: async (to: string) => {
      await page.goto("about:blank");
      await page.goto(`${address}#/${to}`);
      await drawn();
    },
    press: (name: string) => saving(() => button(name).click()),
    enter: async (name: string, text: string, key = "Enter") => {
      await field(name).fill(text);
      await saving(() => field(name).press(key));
    },
    sees: (text: string | RegExp) => page.getByText(text).first().waitFor(),
  };
}
