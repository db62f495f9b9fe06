// Translations, side by side.

import assert from "node:assert/strict";
import { test } from "node:test";
import { open } from "./support.ts";

const GERMAN = "content/locales/de.po";
const ACORN = "content/items/supplies/acorn.mdx";

test("a translation is saved into its file, and undone", async (t) => {
  const { page, enter, field, press, read, openTab } = await open(t, "tables/acorn?table=items");
  const [before, other] = [read(GERMAN), await openTab("tables/acorn?table=items&view=languages")];
  await page.getByRole("navigation", { name: "Views" }).getByRole("link", { name: "Languages" }).click();
  assert.equal(await field("name in de").inputValue(), "Eichel");
  await enter("name in de", 'Die "Eichel"', "Tab");
  assert.equal(read(GERMAN), before.replace('msgstr "Eichel"', 'msgstr "Die \\"Eichel\\""'));
  await other.sees('Die "Eichel"');
  await page.goBack();
  await press("Undo");
  assert.equal(read(GERMAN), before);
});

test("a source text that changes meanwhile is a conflict, and shows in the coverage", async (t) => {
  const { page, field, go, openTab, press, read, replace, saving, sees } = await open(
    t,
    "tables/acorn?table=items&view=languages",
  );
  await field("name in de").fill("Nuss");
  replace(ACORN, "name: Acorn", "name: Nut");
  await (await openTab("tables/acorn?table=items&view=languages")).sees("name · 0 of 1");
  await saving(() => field("name in de").press("Tab"));
  await sees("was changed elsewhere in the meantime, in");
  await press("Keep mine");
  assert.match(read(GERMAN), /msgctxt "items\/acorn\/name"\nmsgid "Nut"\nmsgstr "Nuss"/);

  replace(ACORN, "name: Nut", "name: Oak Nut");
  await go("languages");
  await sees("2 words left");
  await page.getByRole("link", { name: "acorn · name" }).click();
  assert.equal(await field("name in de").inputValue(), "");
});
