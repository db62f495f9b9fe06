// The site in each of the game's languages. The source language has no folder, and any other has its tag as one.

import { getCollection } from "astro:content";
import { locales } from "../oracle/locales";
import { TABLES, type Subject } from "./subjects";
import { firstSentence } from "./words";

type Locale = (typeof locales)[number];

/** The site's own words. They are no content, so the compiler does not know them. */
const WORDS: Partial<Record<Locale, Record<string, string>>> = {
  de: {
    "Creatures & things": "Wesen & Dinge",
    Items: "Gegenstände",
    Harvests: "Ernten",
    People: "Leute",
    Quests: "Aufträge",
    Rules: "Regeln",
    Loot: "Beute",
    Maps: "Karten",
    Recipe: "Rezept",
    Drops: "Hinterlässt",
    "Dropped by": "Zu holen bei",
    "Inherits from": "Erbt von",
    "Inherited by": "Vererbt an",
    "Used to craft": "Zutat für",
    "The Gannet Holm almanac": "Der Almanach von Gannet Holm",
    "What lives on the island, what can be made of it, and what it takes to get a ship off the sand.":
      "Was auf der Insel lebt, was sich daraus machen lässt, und was es braucht, um ein Schiff vom Sand zu holen.",
    "Every figure here comes from the pages that the game is compiled from.": "Jede Zahl hier stammt aus den Seiten, aus denen das Spiel gebaut wird.",
  },
};

const translated = await Promise.all(TABLES.map((table) => getCollection(`${table}_translated`)));
const records = new Map(translated.flat().map(({ collection, id, data }): [string, object] => [`${collection}/${id}`, data]));
const bodies = new Map((await getCollection("translated_bodies")).map(({ id, data }) => [id, data]));

export function inLocale(path: string, locale: Locale): string {
  return locale === locales[0] ? path : `/${locale}${path}`;
}

function textsOf(data: object | undefined): { name: string | undefined; description: string | undefined } {
  const { displayName, name, description } = (data ?? {}) as Record<string, string | undefined>;
  return { name: displayName || name, description };
}

/** The language of the page at `url`, and the ways to say things in it. */
export function languageOf(url: URL) {
  const locale = locales.slice(1).find((tag) => url.pathname.split("/")[1] === tag) ?? locales[0];
  const say = (words: string): string => WORDS[locale]?.[words] ?? words;

  /** `html` is its page's text, if that is translated. */
  function shown(subject: Subject): Subject & { html?: string | undefined; description?: string | undefined } {
    if (locale === locales[0]) return subject;
    const { collection, id } = subject;
    const [source, own] = [textsOf(subject.record?.data), textsOf(records.get(`${collection}_translated/${locale}/${id}`))];
    const body = bodies.get(`${locale}/${collection}/${id}`);
    const title = own.name && own.name !== source.name ? own.name : subject.title;
    const description = own.description === source.description ? undefined : own.description;
    const summary = firstSentence(body?.summary ?? description ?? subject.summary);
    return { ...subject, href: inLocale(subject.href, locale), title, names: [title, ...subject.names], summary, description, html: body?.html };
  }

  const path = locale === locales[0] ? url.pathname : url.pathname.slice(locale.length + 1) || "/";
  return { locale, path, home: inLocale("/", locale), say, shown };
}
