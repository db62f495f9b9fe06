// The forms of components with foreign and standard types.

import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { open, WORLD } from "./support.ts";

const copyGame = (folder: string) => {
  cpSync(join(WORLD, "consumers/types"), folder, { recursive: true });
};

test("vectors, durations, ranges, flags, messages and enums are edited in place", async (t) => {
  const { page, field, button, enter, press, saving, read, sees } = await open(t, "prefabs/arrow", copyGame);
  const unfold = (path: string) => page.locator(`details:not([open]) > [data-key="group ${path}"] .name`).click();
  for (const path of ["offset", "immune", "onHit"]) await unfold(`components.Projectile.${path}`);
  await enter("components.Projectile.offset.1", "5");
  await enter("components.Projectile.lifetime", "2m");
  await enter("components.Projectile.damage.end", "9");
  await enter("components.Projectile.onHit.strength", "4");
  await press("Remove components.Projectile.immune.0");
  await saving(() => field("components.Stance").selectOption("Fleeing"));
  const saved = read("content/prefabs/arrow.yaml");
  for (const text of ["{ x: 1, y: 5 }", 'lifetime: "2m"', "[2, 9]", "strength: 4", "[poison]", "Stance: Fleeing"])
    assert.ok(saved.includes(text), `${text} in ${saved}`);
  assert.equal(await field("components.Projectile.target").count(), 0);

  await field("components.Projectile.damage.start").fill("10");
  await field("components.Projectile.damage.start").press("Enter");
  await sees("this range falls");
  assert.equal(read("content/prefabs/arrow.yaml"), saved);
  assert.ok(await button("Undo").isEnabled());
});

test("maps, tuples and an enum with data are edited in place", async (t) => {
  const { page, enter, read } = await open(t, "prefabs/golem", copyGame);
  const unfold = (path: string) => page.locator(`details:not([open]) > [data-key="group ${path}"] .name`).click();
  for (const path of ["resist", "grip"]) await unfold(`components.Defence.${path}`);
  await enter("components.Defence.resist.Ice", "4");
  await enter("components.Defence.grip.0", "8");
  await enter("components.Motion", '"still"', "Tab");
  const saved = read("content/prefabs/golem.yaml");
  for (const text of ["{ ice: 4, fire: -1 }", "[8, true]", "Motion: still"])
    assert.ok(saved.includes(text), `${text} in ${saved}`);
});
