// What the export says about the project that it was made from.

import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { dirname, extname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const HERE = dirname(fileURLToPath(import.meta.url));
export const CONTENT = join(HERE, "content.json");
export const PAGES = join(HERE, "pages.json");
export const TRANSLATIONS = join(HERE, "translations.json");
/** No file has this path. A change to it asks the loaders to make Astro load the content again. */
export const LOAD_AGAIN = join(HERE, "load-again");

/** Astro's watcher drops a file's second change within 50 ms, so a file is read only after that. */
const SETTLE_MS = 60;

/** pages.json. Every path but `project` starts from the project's folder. */
export interface Manifest {
  /** The project's folder, from the export's. */
  project: string;
  /** The export's overlays, each by its name or by its folder from the project's. */
  overlays?: string[];
  /** The export's `--group`. */
  group: string | null;
  /** The files and folders that the compiler reads. */
  inputs: string[];
  /** A hash of the generated schemas. */
  schemas: string;
  /** The file of each record that has a page, by table and id. */
  tables: Record<string, Record<string, string>>;
  /** The first paragraph of each page as plain text, by file. */
  summaries: Record<string, string>;
}

/** translations.json, by locale. `content` is as content.json, and `bodies` has each translated page under `table/id`. */
export type Translations = Record<string, { content: unknown; bodies: Record<string, { summary: string; html: string }> }>;

export async function readJson<T>(file: string): Promise<T> {
  return JSON.parse(await readFile(file, "utf8")) as T;
}

/** Where the loaders put a page that Astro cannot render from its own file. */
export function copyOf(page: string, siteRoot: URL): string {
  const name = createHash("sha256").update(page).digest("hex").slice(0, 16);
  return fileURLToPath(new URL(`.astro/oracle/${name}${extname(page).toLowerCase()}`, siteRoot));
}

/** Gives a function that asks for a run of `job`, which must not throw. Runs never overlap, and one starts after each call. */
export function scheduler(job: () => Promise<void>): () => void {
  let [latest, timer] = [Promise.resolve(), undefined as NodeJS.Timeout | undefined];
  let isQueued = false;
  function enqueue(): void {
    if (isQueued) return;
    isQueued = true;
    latest = latest.then(() => {
      isQueued = false;
      return job();
    });
  }
  return () => {
    clearTimeout(timer);
    timer = setTimeout(enqueue, SETTLE_MS);
  };
}
