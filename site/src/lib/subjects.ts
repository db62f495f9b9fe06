// Everything that has a page on the site: each record, and each abstract page that records inherit from.

import { getCollection, type CollectionEntry } from "astro:content";
import type { Link } from "../oracle/support";
import { firstSentence, label } from "./words";

export const SECTIONS = {
  prefabs: "Creatures & things",
  items: "Items",
  harvestables: "Harvests",
  people: "People",
  quests: "Quests",
  spawn_tables: "Loot",
  maps: "Maps",
  tags: "Tags",
  settings: "Rules",
};

export type Table = keyof typeof SECTIONS;
export type Entry = CollectionEntry<Table>;
type Page = CollectionEntry<`${Exclude<Table, "maps">}_pages`>;

export const TABLES = Object.keys(SECTIONS) as Table[];

export interface Subject extends Link<Table> {
  href: string;
  title: string;
  /** What sort of thing it is. */
  kind: string;
  summary: string;
  /** Everything that it is called, for the search. */
  names: string[];
  /** Absent for an abstract page. */
  record?: Entry | undefined;
  /** Absent for a variant, a map, an overridden row and a tag that is declared in Rust. */
  page?: Page | undefined;
}

export function hrefOf({ collection, id }: Link<string>): string {
  return `/${collection}/${encodeURI(id).replace(/[#?]/g, encodeURIComponent)}/`;
}

function kindOf(record: Entry | undefined): string {
  switch (record?.collection) {
    case undefined:
      return "Family";
    case "prefabs":
      return label(record.data.type && !record.data.type.endsWith("_NONE") ? record.data.type : (record.data.category ?? "part"));
    case "items":
      return `${label(record.data.rarity)} ${record.data.tool ? "tool" : "item"}`;
    case "harvestables":
      return "Harvest";
    case "people":
      return "Person";
    case "quests":
      return "Quest";
    case "settings":
      return "Rules";
    case "spawn_tables":
      return "Loot table";
    case "maps":
      return "Map";
    case "tags":
      return `${record.data.category} tag`;
  }
}

const summaries = new Map((await getCollection("page_summaries")).map(({ id, data }) => [id, data.text]));

function describe(link: Link<Table>, record: Entry | undefined, page: Page | undefined): Subject {
  const data: object = record?.data ?? page?.data ?? {};
  const { displayName, name, description } = data as Record<string, string | null | undefined>;
  const names = [page?.data.title, displayName, name, label(link.id)].flatMap((one) => one || []);
  return {
    ...link,
    href: hrefOf(link),
    title: names[0] ?? link.id,
    kind: kindOf(record),
    summary: firstSentence(description || summaries.get(`${link.collection}/${link.id}`) || ""),
    names,
    record,
    page,
  };
}

async function load(collection: Table): Promise<Subject[]> {
  const byId = <T extends { id: string }>(entries: T[]) => new Map(entries.map((entry) => [entry.id, entry]));
  const records = byId<Entry>(await getCollection(collection));
  const pages = byId<Page>(collection === "maps" ? [] : await getCollection(`${collection}_pages`));
  const ids = new Set([...records.keys(), ...pages.keys()]);
  const subjects = [...ids].map((id) => describe({ collection, id }, records.get(id), pages.get(id)));
  return subjects.sort((a, b) => a.title.localeCompare(b.title, "en"));
}

export const subjects = (await Promise.all(TABLES.map(load))).flat();

const byHref = new Map(subjects.map((subject) => [subject.href, subject]));

export function subjectOf(link: Link<string>): Subject {
  const subject = byHref.get(hrefOf(link));
  if (!subject) throw new Error(`There is no ${link.id} in ${link.collection}`);
  return subject;
}

export function isLink(value: unknown): value is Link<Table> {
  return typeof value === "object" && value !== null && "collection" in value && "id" in value;
}

export function tagsOf({ record }: Subject): Link<"tags">[] {
  return record?.collection === "prefabs" ? record.data.tags : [];
}

/** An abstract record in a YAML or JSON file has no page to link to, so it is left out. */
export function parentsOf({ collection, page }: Subject): Subject[] {
  return (page?.data.inherits ?? []).flatMap((id) => byHref.get(hrefOf({ collection, id })) ?? []);
}
