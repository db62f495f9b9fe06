// `oracle export schema`, as Ajv reads it in strict mode.

import assert from "node:assert/strict";
import { cpSync, globSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { Ajv2020, type ValidateFunction } from "ajv/dist/2020.js";
import { parse as parseToml } from "smol-toml";
import { parse } from "yaml";
import type { Page } from "./cases.ts";
import { CASES, oracle, readJson, run, scratch, STUDIO, WORLD } from "./support.ts";

type Schemas = (name: string) => ValidateFunction;

function schemasOf(project: string, ...options: string[]): Schemas {
  const out = scratch();
  oracle(project, ["export", "schema", "--out", out, ...options]);
  const ajv = new Ajv2020({ strict: true, ownProperties: true, code: { optimize: false } });
  for (const file of globSync("*.schema.json", { cwd: out })) {
    ajv.addSchema(readJson(join(out, file)), file.replace(".schema.json", ""));
  }
  return (name) => ajv.getSchema(name) ?? assert.fail(`there is no ${name}.schema.json`);
}

function read(path: string): unknown {
  const text = readFileSync(path, "utf8");
  if (path.endsWith(".toml")) return parseToml(text);
  return parse(/\.mdx?$/.test(path) ? (text.split(/^---$/m)[1] ?? "") : text);
}

function passes(validate: ValidateFunction, value: unknown, name: string): void {
  assert.ok(validate(value), `${name}: ${JSON.stringify(validate.errors, null, 1)}`);
}

/** `folders` has each table's folder. */
function testProject(project: string, folders: Record<string, string>): Schemas {
  const schemas = schemasOf(project);
  for (const [table, folder] of Object.entries(folders)) {
    test(`every page of ${table} passes`, () => {
      const files = globSync(join(project, folder, "**/*.{md,mdx,yaml,json}"));
      assert.notEqual(files.length, 0);
      for (const file of files) passes(schemas(table), read(file), file);
    });
  }
  test("oracle.toml passes", () => passes(schemas("oracle"), read(join(project, "oracle.toml")), "oracle.toml"));
  test("every exported record passes", () => recordsPass(project, schemas));
  return schemas;
}

function recordsPass(project: string, schemas: Schemas, ...options: string[]): void {
  type Export = Record<"prefabs" | "tags" | "spawnTables" | "maps", Page> & { tables: Record<string, Page> };
  const { tables, prefabs, tags, spawnTables, maps } = JSON.parse(oracle(project, ["export", "json", ...options])) as Export;
  for (const [table, records] of Object.entries({ ...tables, prefabs, tags, spawn_tables: spawnTables, maps })) {
    for (const [id, record] of Object.entries(records)) passes(schemas(`${table}.resolved`), record, `${table}/${id}`);
  }
}

function inContent(...tables: string[]): Record<string, string> {
  return Object.fromEntries(tables.map((table) => [table, `content/${table}`]));
}

describe("the reference world", () => {
  const schemas = testProject(WORLD, inContent("items", "harvestables", "prefabs", "tags", "spawn_tables"));

  test("registry.yaml passes, and a wrong one fails", () => {
    passes(schemas("registry"), read(join(WORLD, "content/registry.yaml")), "registry.yaml");
    for (const wrong of [{ rotues: [] }, { routes: [{ category: "vehicle" }] }, { layers: { physics: { far: 32 } } }]) {
      assert.equal(schemas("registry")(wrong), false, JSON.stringify(wrong));
    }
  });

  test("a wrong oracle.toml fails", () => {
    for (const wrong of ["wirre = true", "wire = 1", "[tables.items]", "[lints]\nimpostor = 'loud'"]) {
      assert.equal(schemas("oracle")(parseToml(wrong)), false, wrong);
    }
  });

  test("an exported record has one spelling", () => {
    passes(schemas("items.resolved"), { maxStack: 1, rarity: "RARITY_RARE" }, "a right record");
    for (const wrong of [{ rarity: "rare" }, { max_stack: 1 }, { maxStack: 0 }, { inherits: "base-tool" }]) {
      assert.equal(schemas("items.resolved")({ maxStack: 1, ...wrong }), false, JSON.stringify(wrong));
    }
  });
});

describe("components with foreign and standard types", () => {
  testProject(join(WORLD, "consumers/types"), inContent("prefabs"));
});

describe("a generated game", () => {
  const project = scratch();
  run("python3", [join(WORLD, "tests/make_project.py"), project, "--records", "500"]);
  const schemas = testProject(project, inContent("items", "creatures", "prefabs"));

  test("a page fails with one thing wrong", () => {
    const page = read(join(project, "content/items/0/item-0.mdx")) as Page;
    for (const wrong of [{ prise: 1 }, { price: "dear" }, { rarity: "mythic" }, { price: -1 }]) {
      assert.equal(schemas("items")({ ...page, ...wrong }), false, JSON.stringify(wrong));
    }
  });
});

describe("a studio's site", () => {
  const folders = { items: "src/content/docs/items", quests: "src/content/docs/quests", ...inContent("prefabs") };
  const schemas = testProject(STUDIO, folders);
  const project = scratch();
  for (const part of ["oracle.toml", "proto", "src/components.rs", "src/content", "content"]) {
    cpSync(join(STUDIO, part), join(project, part), { recursive: true });
  }

  const named = { ref: "probe", number: 100 };
  const completeness = [
    { table: "items", name: "a required field is inherited", page: { ...named, inherits: "weapon" }, isRight: true },
    { table: "items", name: "a required field is missing", page: named, isRight: false },
    { table: "items", name: "a required inner field is missing", page: { ...named, name: "P", parts: [{}] }, isRight: false },
    { table: "quests", name: "the record's key is misspelt", page: { qeust: { name: "Probe" } }, isRight: false },
  ];
  for (const { table, name, page, isRight } of [...CASES, ...completeness]) {
    test(`as the compiler has it: ${name}`, (context) => {
      const folder = join(project, (folders as Record<string, string>)[table] ?? `content/${table}`);
      mkdirSync(folder, { recursive: true });
      writeFileSync(join(folder, "probe.md"), `---\n${JSON.stringify(page)}\n---\n`);
      context.after(() => rmSync(join(folder, "probe.md")));
      oracle(project, ["check"], isRight ? 0 : 1);
      assert.equal(schemas(table)(page), isRight, JSON.stringify(schemas(table).errors));
    });
  }

  test("a number in quotes has the range of one without", () => {
    const edges = [0, 1, 9, 10, 99, 100, 2 ** 31, 2 ** 32].flatMap((edge) => [edge - 1, edge, edge + 0.5, -edge, -edge - 1]);
    const places = [(maxStack: unknown) => ({ maxStack }), (weight: unknown) => ({ weight }), (mining: unknown) => ({ levels: { mining } })];
    for (const place of places) {
      const takes = (value: unknown) => schemas("items")({ ...named, name: "Probe", ...place(value) });
      assert.deepEqual(edges.filter((edge) => takes(String(edge))), edges.filter(takes));
    }
  });

  test("a group's schemas take whole pages, and only its own export", () => {
    const client = schemasOf(STUDIO, "--group", "client");
    passes(client("items"), read(join(STUDIO, folders.items, "Sword.mdx")), "Sword.mdx");
    recordsPass(STUDIO, client, "--group", "client");
    assert.throws(() => recordsPass(STUDIO, client), /secretRate/);
  });
});
