import { parse } from "yaml";

export type Page = Record<string, unknown>;

export interface Case {
  table: string;
  name: string;
  page: Page;
  isRight: boolean;
}

/** `source` is the text of studio/cases.yaml. */
export function cases(source: string): Case[] {
  type Table = { base: Page } & Record<"right" | "wrong", Record<string, Page>>;
  const tables = parse(source) as Record<string, Table>;
  return Object.entries(tables).flatMap(([table, { base, ...verdicts }]) =>
    Object.entries(verdicts).flatMap(([verdict, pages]) =>
      Object.entries(pages).map(([name, page]) => ({
        table,
        name: `${table}, ${verdict}: ${name}`,
        page: { ...base, ...page },
        isRight: verdict === "right",
      })),
    ),
  );
}
