// The export's integration, set up to run this checkout's compiler. ORACLE names a built one to use instead.

import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { AstroIntegration } from "astro";

const WORLD = fileURLToPath(new URL("..", import.meta.url));
const OUT = join(WORLD, "site/src/oracle");

/** Players read this site, so it gets the client's fields only. */
const GROUP = "client";

const command: [string, ...string[]] = process.env.ORACLE
  ? [process.env.ORACLE]
  : ["cargo", "run", "--quiet", "--manifest-path", join(WORLD, "Cargo.toml"), "--package", "oracle-cli", "--"];

// The integration is part of the export, which a fresh checkout lacks.
if (!existsSync(join(OUT, "integration.ts"))) {
  const [program, ...first] = command;
  execFileSync(program, [...first, "-C", WORLD, "export", "astro", "--group", GROUP, "--out", OUT], { stdio: "inherit" });
}

const { default: integration } = await import("./src/oracle/integration");

export default function oracle(): AstroIntegration {
  return integration({ command, group: GROUP });
}
