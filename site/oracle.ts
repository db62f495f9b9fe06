import { execFile } from "node:child_process";
import { join, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import type { AstroIntegration } from "astro";

const WORLD = fileURLToPath(new URL("..", import.meta.url));
const INPUTS = ["content", "proto", "oracle.toml", "src/components.rs"].map((input) => join(WORLD, input));

/** Players read this site, so it gets the client's fields only. */
async function exportContent(): Promise<void> {
  const args = ["-C", WORLD, "export", "astro", "--group", "client", "--out", join(WORLD, "site/src/oracle")];
  const binary = process.env.ORACLE;
  await promisify(execFile)(binary ?? "cargo", binary ? args : ["run", "-qp", "oracle-cli", "--", ...args]);
}

/** Exports the world before Astro reads it, and under `astro dev` after each edit. Wrong content stops a build. */
export default function oracle(): AstroIntegration {
  return {
    name: "pool-oracle",
    hooks: {
      "astro:config:setup": exportContent,
      "astro:server:setup": ({ server, logger }) => {
        let latest = Promise.resolve();
        server.watcher.add(INPUTS).on("all", (_, path) => {
          if (!INPUTS.some((input) => path === input || path.startsWith(input + sep))) return;
          latest = latest.then(exportContent).catch((error: unknown) => logger.error(String(error)));
        });
      },
    },
  };
}
