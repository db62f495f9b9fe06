import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { chromium, type Browser } from "playwright-core";
import { cases } from "./cases.ts";

export const SITE = join(import.meta.dirname, "..");
export const WORLD = join(SITE, "..");
export const STUDIO = join(import.meta.dirname, "studio");

export const ORACLE = process.env.ORACLE ?? join(WORLD, "target/debug/oracle");

export const CASES = cases(readFileSync(join(STUDIO, "cases.yaml"), "utf8"));

export function scratch(): string {
  const folder = mkdtempSync(join(tmpdir(), "oracle-"));
  after(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** What a program prints. It must exit with `status`. */
export function run(program: string, args: string[], status = 0): string {
  const done = spawnSync(program, args, { encoding: "utf8", maxBuffer: 1 << 28 });
  if (done.status !== status) {
    throw new Error(`${program} ${args.join(" ")}: ${done.error?.message ?? done.status}\n${done.stdout}${done.stderr}`);
  }
  return done.stdout;
}

export function oracle(project: string, args: string[], status = 0): string {
  return run(ORACLE, ["-C", project, ...args], status);
}

export function readJson<T>(path: string): T {
  return JSON.parse(readFileSync(path, "utf8")) as T;
}

/** CHROMIUM names the browser's binary. */
export function launchChromium(): Promise<Browser> {
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? run("which", ["chromium"]).trim(),
    args: ["--disable-gpu", "--disable-quic"],
  });
}
