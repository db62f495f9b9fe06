// An Astro integration that keeps this export up to date: before a build, and after each edit under `astro dev`.

import { execFile } from "node:child_process";
import { dirname, resolve, sep } from "node:path";
import { promisify, stripVTControlCharacters } from "node:util";
import type { AstroIntegration, AstroIntegrationLogger, ViteUserConfig } from "astro";
import { copyOf, HERE, PAGES, readJson, scheduler, type Manifest } from "./project";
import { connectTabs, tabsPlugin, type DevServer } from "./tabs";

export interface Options {
  /** The program that runs the compiler, and its first arguments. The default is `["oracle"]`. */
  command?: [program: string, ...args: string[]];
  /** Leaves out the fields of other groups. The default is the `--group` of the last export. */
  group?: string;
}

type VitePlugin = NonNullable<ViteUserConfig["plugins"]>[number];

/** Gives the compiler's report if the export fails. */
async function exportAgain(options: Options): Promise<string | undefined> {
  const [program, ...first] = options.command ?? ["oracle"];
  try {
    const manifest = await readJson<Manifest>(PAGES);
    const args = ["-C", resolve(HERE, manifest.project), "export", "astro", "--out", HERE];
    const group = options.group ?? manifest.group;
    if (group !== null) args.push(`--group=${group}`);
    args.push(...(manifest.overlays ?? []).map((overlay) => `--overlay=${overlay}`));
    await promisify(execFile)(program, [...first, ...args], { maxBuffer: Infinity });
    return undefined;
  } catch (error) {
    const { stderr, message } = error as Error & { stderr?: string };
    return stripVTControlCharacters(stderr || `\`${program}\` could not export the content: ${message}`).trim();
  }
}

function isWithin(path: string, outer: string): boolean {
  return path === outer || path.startsWith(outer + sep);
}

async function watchProject(server: DevServer, options: Options, logger: AstroIntegrationLogger): Promise<void> {
  const showReport = connectTabs(server);
  const watched = new Set<string>();

  /** A failed export lists no inputs, so the files that its report names are watched too. */
  async function watchInputs(report = ""): Promise<void> {
    const { project, inputs } = await readJson<Manifest>(PAGES);
    const named = [...report.matchAll(/^ *--> (.+):\d+:\d+$/gm)].flatMap((match) => match[1] ?? []);
    for (const input of [...inputs, ...named].map((path) => resolve(HERE, project, path))) {
      if (!isWatched(input)) server.watcher.add(input);
      watched.add(input);
    }
  }

  function isWatched(path: string): boolean {
    return [...watched].some((input) => isWithin(path, input));
  }

  const update = scheduler(async () => {
    const report = await exportAgain(options);
    await watchInputs(report).catch((error: unknown) => logger.error(String(error)));
    if (report) logger.error(report);
    showReport(report);
  });
  await watchInputs();
  server.watcher.on("all", (_, path) => isWatched(path) && !isWithin(path, HERE) && update());
  // For an edit made while the server started, and for content that was already wrong.
  server.httpServer?.once("listening", update);
}

function exportPlugin(siteRoot: URL): VitePlugin {
  const copies = dirname(copyOf("page.md", siteRoot));
  return {
    name: "oracle-export",
    enforce: "pre",
    // The loaders restart the server for new schemas. A tab that reloaded meanwhile would find no server.
    hotUpdate: ({ file }) => (isWithin(resolve(file), HERE) ? [] : undefined),
    // What a page's copy imports is found from the page.
    async resolveId(source, importer) {
      const copy = importer && resolve(importer.replace(/\?.*/, ""));
      if (!copy || !isWithin(copy, copies) || !source.startsWith(".")) return;
      const { project, tables } = await readJson<Manifest>(PAGES);
      const pages = Object.values(tables).flatMap((files) => Object.values(files).map((file) => resolve(HERE, project, file)));
      const page = pages.find((page) => copyOf(page, siteRoot) === copy);
      return page && this.resolve(resolve(dirname(page), source), importer);
    },
  };
}

/** Wrong content stops a build. Under `astro dev` it shows in the error overlay until it is mended. */
export default function oracle(options: Options = {}): AstroIntegration {
  let isDev = false;
  return {
    name: "pool-oracle",
    hooks: {
      "astro:config:setup": async ({ command, config, updateConfig }) => {
        if (command === "preview") return;
        isDev = command === "dev";
        const report = await exportAgain(options);
        if (report && !isDev) throw new Error(report);
        updateConfig({ vite: { plugins: [exportPlugin(config.root), tabsPlugin] } });
      },
      "astro:server:setup": async ({ server, logger }) => {
        if (isDev) await watchProject(server, options, logger);
      },
    },
  };
}
