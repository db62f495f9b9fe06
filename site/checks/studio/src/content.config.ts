import { docsLoader } from "@astrojs/starlight/loaders";
import { docsSchema } from "@astrojs/starlight/schema";
import { defineCollection } from "astro:content";
import { collections as game } from "./oracle/collections";
import { docsPage, pages } from "./oracle/pages";

export const collections = {
  ...game,
  docs: defineCollection({ loader: docsLoader(), schema: docsSchema({ extend: docsPage(pages.items, pages.quests) }) }),
};
