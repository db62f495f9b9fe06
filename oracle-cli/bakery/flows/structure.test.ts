// Dialogue, quests and a studio's rules in the forms.

import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { open } from "./support.ts";

async function unfold(page: Page, path: string): Promise<void> {
  const summary = page.locator(`[data-key="group ${path}"]`);
  if (!(await summary.evaluate((own) => own.closest("details")?.open))) await summary.locator(".name").click();
}

test("a reply offers the dialogue's lines, and cannot lead nowhere", async (t) => {
  const { page, field, enter, read, sees } = await open(t, "tables/purser?table=people");
  for (const path of ["0", "0.replies", "0.replies.0"]) await unfold(page, `dialogue.lines.${path}`);
  const next = field("dialogue.lines.0.replies.0.next");
  const offered = await next.evaluate((box: HTMLInputElement) => [...box.list!.options].map(({ value }) => value));
  assert.deepEqual(offered, ["greet", "hull", "work", "agreed"]);
  await enter("dialogue.lines.0.replies.0.next", "hull");
  const saved = read("content/people/purser.mdx");
  assert.ok(saved.includes('"Is there any work?", next: hull }'));
  await next.fill("hul");
  await next.press("Enter");
  await sees("did you mean");
  assert.equal(read("content/people/purser.mdx"), saved);
});

test("an inherited element is changed by operators, and its steps and chances are shown", async (t) => {
  const { page, enter, press, read, sees } = await open(t, "tables/caulking?table=quests");
  await unfold(page, "rewards");
  assert.match(await page.getByLabel("Chances of rewards", { exact: true }).innerText(), /copper-penny\s+75%/);
  await page.getByRole("link", { name: /^Computed/ }).click();
  await sees("$mul 0.5");
  await page.goBack();

  await unfold(page, "steps.0");
  await enter("steps.0.count", "9");
  assert.ok(read("content/quests/caulking.mdx").includes("$patch: [{ id: logs, count: 9 }]"));
  await press("Revert steps.0.count");
  assert.ok(!read("content/quests/caulking.mdx").includes("$patch"));
  await press("Remove steps.0");
  assert.match(read("content/quests/caulking.mdx"), /\$add: \[\{ id: resin.*\n\s+\$remove:\s+(\[|- )logs/);
});

test("a save that breaks a rule of oracle.toml is refused", async (t) => {
  const { page, field, read, sees } = await open(t, "tables/env_tree_oak?table=harvestables");
  const before = read("content/harvestables/trees/env_tree_oak.mdx");
  await unfold(page, "drops.0");
  await field("drops.0.min").fill("5");
  await field("drops.0.min").press("Enter");
  await sees("is above");
  assert.equal(read("content/harvestables/trees/env_tree_oak.mdx"), before);
});
