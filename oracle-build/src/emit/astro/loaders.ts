// Loaders that take ids and files from the compiler. Astro's glob loader would slug the ids, and
// knows nothing of drafts, variants, lists of records or tags that are declared in Rust.

import { readFile } from "node:fs/promises";
import { dirname, join, relative, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import type { Loader, LoaderContext } from "astro/loaders";
import { parseFrontmatter } from "astro/markdown";

type Entry = Parameters<LoaderContext["store"]["set"]>[0];
type Records = Record<string, Record<string, unknown>>;

const HERE = dirname(fileURLToPath(import.meta.url));
const CONTENT = join(HERE, "content.json");
const PAGES = join(HERE, "pages.json");

async function readJson<T>(file: string): Promise<T> {
  return JSON.parse(await readFile(file, "utf8")) as T;
}

/** The file of each record that has a page, by id. */
async function pageFiles(table: string): Promise<Map<string, string>> {
  const { project, tables } = await readJson<{ project: string; tables: Record<string, Record<string, string>> }>(PAGES);
  return new Map(Object.entries(tables[table] ?? {}).map(([id, file]) => [id, resolve(HERE, project, file)]));
}

/** What lets `render()` show the file. */
function rendering(file: string, { config }: LoaderContext): Pick<Entry, "filePath" | "deferredRender"> {
  return { filePath: relative(fileURLToPath(config.root), file).replaceAll(sep, "/"), deferredRender: true };
}

function replaceAll({ store }: LoaderContext, entries: Entry[]): void {
  const ids = new Set(entries.map((entry) => entry.id));
  for (const id of store.keys()) if (!ids.has(id)) store.delete(id);
  for (const entry of entries) store.set(entry);
}

/** Under `astro dev`, calls `changed` with each file that is written. */
function watch({ watcher, logger }: LoaderContext, files: string[], changed: (file: string) => Promise<void>): void {
  const listener = (file: string) => void changed(file).catch((error: unknown) => logger.error(String(error)));
  watcher?.add(files).on("add", listener).on("change", listener);
}

/** A table's resolved records. `path` leads to them in content.json. */
export function recordLoader(table: string, path: string[]): Loader {
  async function load(context: LoaderContext): Promise<void> {
    const [content, files] = await Promise.all([readJson<unknown>(CONTENT), pageFiles(table)]);
    const records = path.reduce((outer, key) => (outer as Records)[key], content) as Records;
    const entries = Object.entries(records).map(async ([id, data]) => {
      const file = files.get(id);
      return { id, data: await context.parseData({ id, data }), ...(file && rendering(file, context)) };
    });
    replaceAll(context, await Promise.all(entries));
  }
  return {
    name: "oracle-records",
    async load(context) {
      await load(context);
      watch(context, [CONTENT, PAGES], async (file) => {
        if (file === CONTENT || file === PAGES) await load(context);
      });
    },
  };
}

async function readPage(id: string, file: string, context: LoaderContext): Promise<Entry> {
  const text = await readFile(file, "utf8").catch((cause: unknown) => {
    throw new Error(`${file} cannot be read. If it has moved, run \`oracle export astro\``, { cause });
  });
  const { frontmatter, content } = parseFrontmatter(text);
  const data = await context.parseData({ id, data: frontmatter, filePath: file });
  return { id, data, body: content.trim(), ...rendering(file, context) };
}

/** A table's pages as they are written, the abstract ones too. */
export function pageLoader(table: string): Loader {
  let ids = new Map<string, string>();
  async function load(context: LoaderContext): Promise<void> {
    const [files, entries] = [await pageFiles(table), [] as Entry[]];
    ids = new Map([...files].map(([id, file]) => [file, id]));
    context.watcher?.add([...ids.keys()]);
    // One at a time, or a large table would run out of file handles.
    for (const [id, file] of files) entries.push(await readPage(id, file, context));
    replaceAll(context, entries);
  }
  return {
    name: "oracle-pages",
    async load(context) {
      await load(context);
      watch(context, [PAGES], async (file) => {
        const id = ids.get(file);
        if (id !== undefined) context.store.set(await readPage(id, file, context));
        if (file === PAGES) await load(context);
      });
    },
  };
}
