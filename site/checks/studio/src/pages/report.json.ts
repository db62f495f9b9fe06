// What Astro made of the export, for checks/astro.test.ts.

import { docsSchema } from "@astrojs/starlight/schema";
import { z } from "astro/zod";
import { getCollection, getEntry, type SchemaContext } from "astro:content";
import { cases } from "../../../cases";
import source from "../../cases.yaml?raw";
import { docsPage, pages } from "../oracle/pages";

const NAMES = ["docs", "items", "items_pages", "quests", "quests_pages", "prefabs", "prefabs_pages", "notes_pages", "tags"] as const;

/** None of this compiles unless the collections are typed. */
async function typed() {
  const sword = (await getEntry("items", "Iron Sword (+1)"))!;
  const slot: "SLOT_NONE" | "SLOT_MAIN_HAND" | "SLOT_TWO_HANDED" = sword.data.slot;
  const part: string | undefined = (await getEntry(sword.data.parts[0].item))?.data.name;
  const page = (await getEntry("items_pages", sword.id))!;
  const doc = (await getEntry("docs", "items/sword"))!;
  const stack: number | null | undefined = "maxStack" in doc.data ? doc.data.maxStack : undefined;
  // @ts-expect-error: the field is the server's.
  const secret: unknown = sword.data.secretRate;
  // @ts-expect-error: there is no such field.
  const slip: unknown = page.data.wieght;
  return { slot, part, stack, secret, slip };
}

export async function GET(): Promise<Response> {
  const context = { image: () => z.string() } as unknown as SchemaContext;
  const verdicts = cases(source).map(({ table, name, page }) => {
    const schema = pages[table as keyof typeof pages];
    const inDocs = docsSchema({ extend: docsPage(schema) })(context).safeParse({ title: "Probe", ...page });
    return [name, { alone: schema.safeParse(page).success, inDocs: inDocs.success }];
  });
  const collections = NAMES.map(async (name) => {
    const entries: { id: string; data: unknown }[] = await getCollection(name);
    return [name, Object.fromEntries(entries.map(({ id, data }) => [id, data]))];
  });
  return Response.json({
    typed: await typed(),
    verdicts: Object.fromEntries(verdicts),
    collections: Object.fromEntries(await Promise.all(collections)),
  });
}
