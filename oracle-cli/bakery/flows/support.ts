// A Bakery on a copy of the reference world, and a page of Chromium on it. CHROMIUM names the browser's binary.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, type TestContext } from "node:test";
import { chromium } from "playwright-core";

export const WORLD = join(import.meta.dirname, "../../..");
const ORACLE = process.env.ORACLE ?? join(WORLD, "target/debug/oracle");

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  args: ["--disable-gpu", "--disable-quic"],
});
after(() => browser.close());

function copyWorld(folder: string): void {
  for (const name of ["assets", "content", "proto", "src", "oracle.toml"])
    cpSync(join(WORLD, name), join(folder, name), { recursive: true });
}

export async function open(test: TestContext, route: string, fill: (folder: string) => unknown = copyWorld) {
  const folder = mkdtempSync(join(tmpdir(), "bakery-"));
  fill(folder);
  const server = spawn(ORACLE, ["-C", folder, "bakery", "--port", "0", "--no-open"]);
  const address = /http\S+/.exec(String(await once(server.stdout, "data")))?.[0] ?? "";
  const page = await browser.newPage({
    viewport: { width: 1440, height: 900 },
    permissions: ["clipboard-read", "clipboard-write"],
  });
  const faults: string[] = [];
  page.setDefaultTimeout(15_000);
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => request.url().startsWith(address) || faults.push(request.url()));
  test.after(async () => {
    await page.close();
    server.kill();
    rmSync(folder, { recursive: true });
    assert.deepEqual(faults, []);
  });

  const drawn = () => page.locator("#app[aria-busy=false]").waitFor();
  const go = async (to: string) => {
    await page.goto("about:blank");
    await page.goto(`${address}#/${to}`);
    await drawn();
  };
  /** Does something that saves, and waits until its result is on the page. */
  const saving = async (act: () => Promise<unknown>) => {
    await Promise.all([
      page.waitForResponse(/api\/(save|undo)/).then(() => page.waitForResponse(/api\/overview/)),
      act(),
    ]);
    await drawn();
  };
  const field = (name: string) => page.getByLabel(name, { exact: true });
  const button = (name: string) => page.getByRole("button", { name, exact: true });
  await go(route);
  return {
    page,
    go,
    saving,
    field,
    button,
    press: (name: string) => saving(() => button(name).click()),
    enter: (name: string, text: string) =>
      saving(() =>
        field(name)
          .fill(text)
          .then(() => field(name).press("Enter")),
      ),
    sees: (text: string | RegExp) => page.getByText(text).first().waitFor(),
    read: (file: string) => readFileSync(join(folder, file), "utf8"),
    write: (file: string, text: string) => {
      mkdirSync(dirname(join(folder, file)), { recursive: true });
      writeFileSync(join(folder, file), text);
    },
  };
}
