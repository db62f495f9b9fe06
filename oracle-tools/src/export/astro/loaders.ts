// Loaders that take ids and files from the compiler. Astro's glob loader would slug the ids, and
// knows nothing of drafts, variants, lists of records or tags that are declared in Rust.

import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname, relative, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import type { Loader, LoaderContext } from "astro/loaders";
import { parseFrontmatter } from "astro/markdown";
import { CONTENT, copyOf, HERE, LOAD_AGAIN, PAGES, readJson, scheduler, TRANSLATIONS, type Manifest, type Translations } from "./project";

type Entry = Parameters<LoaderContext["store"]["set"]>[0];
type Records = Record<string, Record<string, unknown>>;
type Read = (manifest: Manifest, context: LoaderContext) => Promise<Entry[]>;

/** The hash of the schemas that were exported with this file. */
const SCHEMAS: string = "%SCHEMAS%";

/** Outlives a restart of the dev server, which loads this module anew. */
const lasting = globalThis as { oracleRestartedFor?: string };

/** Astro keeps a collection's schema until the dev server restarts, which it does when package.json changes. */
function restartFor(schemas: string, { config, watcher }: LoaderContext): void {
  if (lasting.oracleRestartedFor === schemas) return;
  lasting.oracleRestartedFor = schemas;
  watcher?.emit("change", fileURLToPath(new URL("package.json", config.root)));
}

/** The file of each record that has a page, by id. */
function pageFiles({ project, tables }: Manifest, table: string): Map<string, string> {
  return new Map(Object.entries(tables[table] ?? {}).map(([id, file]) => [id, resolve(HERE, project, file)]));
}

/** Reads a page as the compiler does: UTF-8 or UTF-16, with any line ends. */
function readPage(file: string): { text: string; isUsual: boolean } {
  if (!existsSync(file)) throw new Error(`${file} is missing. If it has moved, run \`oracle export astro\``);
  const bytes = readFileSync(file);
  const mark = bytes.toString("hex", 0, 2);
  const encoding = mark === "fffe" ? "utf-16le" : mark === "feff" ? "utf-16be" : "utf-8";
  const text = new TextDecoder(encoding).decode(bytes);
  return { text: text.replace(/\r\n?/g, "\n"), isUsual: encoding === "utf-8" && !/\r(?!\n)/.test(text) };
}

function writeCopy(copy: string, text: string): void {
  if (existsSync(copy) && readFileSync(copy, "utf8") === text) return;
  mkdirSync(dirname(copy), { recursive: true });
  writeFileSync(`${copy}.tmp`, text);
  renameSync(`${copy}.tmp`, copy);
}

/**
 * A page's text, and what lets `render()` show it. Astro takes a page's path for a URL, its extension in lower case only,
 * and its text for UTF-8. Any other page is rendered from a copy.
 */
function openPage(file: string, { config }: LoaderContext): { text: string; rendering: Partial<Entry> } {
  const fromRoot = (path: string) => relative(fileURLToPath(config.root), path).replaceAll(sep, "/");
  const { text, isUsual } = readPage(file);
  let filePath = fromRoot(file);
  if (!isUsual || !/^[^%#?\\]*\.mdx?$/.test(filePath)) {
    const copy = copyOf(file, config.root);
    writeCopy(copy, text);
    filePath = fromRoot(copy);
  }
  return { text, rendering: { filePath, deferredRender: true } };
}

/** Its collection is what `read` gives. Under `astro dev` it reads again when the export or a page of `table` changes. */
function loader(name: string, table: string | null, read: Read): Loader {
  async function load(context: LoaderContext): Promise<void> {
    const { store, watcher, logger } = context;
    let watched = new Set([CONTENT, PAGES, TRANSLATIONS]);

    async function fill(): Promise<void> {
      const manifest = await readJson<Manifest>(PAGES);
      if (watcher && manifest.schemas !== SCHEMAS) return restartFor(manifest.schemas, context);
      const files = new Set([CONTENT, PAGES, TRANSLATIONS, ...(table === null ? [] : pageFiles(manifest, table).values())]);
      watcher?.add([...files].filter((file) => !watched.has(file)));
      watched = files;

      const entries = await read(manifest, context);
      const ids = new Set(entries.map((entry) => entry.id));
      for (const id of store.keys()) if (!ids.has(id)) store.delete(id);
      for (const entry of entries) store.set(entry);
    }
    if (!watcher) return fill();

    const fillOrLog = () => fill().catch((error: unknown) => logger.error(String(error)));
    const first = fillOrLog();
    const refill = scheduler(() => first.then(fillOrLog));
    const changed = (file: string) => watched.has(file) && refill();
    watcher.add(HERE);
    // Not chained: Astro removes only the listeners that were added on the watcher that it gave.
    watcher.on("add", changed);
    watcher.on("change", changed);
    watcher.on("change", (file: string) => file === LOAD_AGAIN && context.meta.set("loaded", String(Date.now())));
    await first;
  }
  return { name, load };
}

/** Makes an entry of each source. Under `astro dev`, one that fails is logged and stays as it was. */
async function entriesOf<T>(
  sources: Iterable<[id: string, source: T]>,
  { store, watcher, logger }: LoaderContext,
  make: (id: string, source: T) => Promise<Entry>,
): Promise<Entry[]> {
  const entries: Entry[] = [];
  for (const [id, source] of sources) {
    const entry = await make(id, source).catch((error: unknown) => {
      if (!watcher) throw error;
      logger.error(String(error));
      return store.get(id);
    });
    if (entry) entries.push(entry);
  }
  return entries;
}

function recordsAt(content: unknown, path: string[]): Records {
  return path.reduce((outer, key) => (outer as Records)[key], content) as Records;
}

/** A table's resolved records. `path` leads to them in content.json. */
export function recordLoader(table: string, path: string[]): Loader {
  return loader("oracle-records", table, async (manifest, context) => {
    const records = recordsAt(await readJson<unknown>(CONTENT), path);
    const files = pageFiles(manifest, table);
    return entriesOf(Object.entries(records), context, async (id, data) => {
      const file = files.get(id);
      return { id, data: await context.parseData({ id, data }), ...(file && openPage(file, context).rendering) };
    });
  });
}

/** A table's pages as they are written, the abstract ones too. */
export function pageLoader(table: string): Loader {
  return loader("oracle-pages", table, (manifest, context) =>
    entriesOf(pageFiles(manifest, table), context, async (id, file) => {
      const { text, rendering } = openPage(file, context);
      // Parsing every page after each edit would be slow on a large site.
      const digest = context.generateDigest(SCHEMAS + text);
      const stored = context.store.get(id);
      if (stored?.digest === digest) return { ...stored, ...rendering };
      const { frontmatter, content } = parseFrontmatter(text);
      const data = await context.parseData({ id, data: frontmatter, filePath: file });
      return { id, data, body: content.trim(), digest, ...rendering };
    }),
  );
}

/** The first paragraph of each page, under the id `table/id`. */
export function summaryLoader(): Loader {
  return loader("oracle-summaries", null, async ({ tables, summaries }) =>
    Object.entries(tables).flatMap(([table, files]) =>
      Object.entries(files).map(([id, file]) => ({ id: `${table}/${id}`, data: { text: summaries[file] ?? "" } })),
    ),
  );
}

/** A table's resolved records in each other language, under the id `locale/id`. */
export function translatedLoader(path: string[]): Loader {
  return loader("oracle-translated", null, async (_, context) => {
    const all = Object.entries(await readJson<Translations>(TRANSLATIONS)).flatMap(([locale, { content }]) =>
      Object.entries(recordsAt(content, path)).map(([id, data]): [string, typeof data] => [`${locale}/${id}`, data]),
    );
    return entriesOf(all, context, async (id, data) => ({ id, data: await context.parseData({ id, data }) }));
  });
}

/** Each page's text that has been translated, under the id `locale/table/id`. */
export function translatedBodyLoader(): Loader {
  return loader("oracle-translated-bodies", null, async () =>
    Object.entries(await readJson<Translations>(TRANSLATIONS)).flatMap(([locale, { bodies }]) =>
      Object.entries(bodies).map(([id, data]) => ({ id: `${locale}/${id}`, data })),
    ),
  );
}
