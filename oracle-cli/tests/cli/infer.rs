//! `oracle infer`. Whatever it gives is also written, checked and exported here.

mod ids;
mod parents;

use crate::support::{oracle, project, write};
use serde_json::{Value, json};
use std::fs;
use std::path::Path;

struct Adopted {
    /// With single spaces, and without the fields' numbers.
    proto: String,
    config: String,
    warnings: String,
    records: Value,
}

impl Adopted {
    #[track_caller]
    fn has(&self, parts: &[&str]) -> &Self {
        for part in parts {
            assert!(self.proto.contains(part) || self.config.contains(part), "{part}\n{}\n{}", self.proto, self.config);
        }
        self
    }
}

#[track_caller]
fn adopt_folder(game: &Path, folder: &str) -> Adopted {
    let run = oracle(game, &["infer", folder, "--table", "items", "--write"]);
    assert_eq!(run.status, 0, "{}", run.err);
    let read = |file| fs::read_to_string(game.join(file)).unwrap();
    let (proto, config) = (read("proto/items.proto"), read("oracle.toml"));
    let check = oracle(game, &["check"]);
    assert_eq!((check.status, check.out.as_str()), (0, ""), "{proto}\n{config}");
    let exported: Value = serde_json::from_str(&oracle(game, &["export", "json"]).out).unwrap();
    let words =
        proto.split_whitespace().map(|word| if word.trim_end_matches(';').parse::<u32>().is_ok() { "#" } else { word });
    let proto = words.collect::<Vec<_>>().join(" ").replace(" = #", ";");
    Adopted { proto, config, warnings: run.err, records: exported["tables"]["items"].clone() }
}

#[track_caller]
fn adopt_files(files: &[(&str, &str)]) -> Adopted {
    let game = project(&[]);
    for (name, text) in files {
        write(&game.path().join("content/items"), name, text);
    }
    adopt_folder(game.path(), "content/items")
}

/// Pages named `a`, `b` and so on, with this frontmatter.
#[track_caller]
fn adopt(pages: &[&str]) -> Adopted {
    let pages: Vec<_> =
        ('a'..).zip(pages).map(|(stem, keys)| (format!("{stem}.mdx"), format!("---\n{keys}\n---\n"))).collect();
    adopt_files(&pages.iter().map(|(name, text)| (name.as_str(), text.as_str())).collect::<Vec<_>>())
}

#[test]
fn it_prints_a_message_and_a_table_and_writes_nothing() {
    let site = project(&[
        ("docs/weapons/index.mdx", "---\ntitle: Weapons\n---\n"),
        (
            "docs/weapons/a.mdx",
            "---\ntitle: Axe\nref: axe\nid: 7\nname: Axe\nrarity: common\nstats: { hit: -1 }\n---\n",
        ),
        ("docs/weapons/b.mdx", "---\nref: bow\nid: 9\nname: Bow\nrarity: very-rare\nweight: 0.5\n---\n"),
        (
            "docs/weapons/c.md",
            "---\nref: club\nid: 3\nname: Club\nrarity: common\nparts: [{ item: axe }, { item: bow }]\n---\n",
        ),
    ]);
    let run = oracle(&site, &["infer", "docs/weapons"]);
    insta::assert_snapshot!(run.out, @r#"
    // proto/weapons.proto
    syntax = "proto3";

    package game;

    message Weapon {
      string ref = 1;
      uint32 id = 2;
      string name = 3;
      Rarity rarity = 4;
      Stats stats = 5;
      optional float weight = 6;
      repeated Part parts = 7;

      enum Rarity {
        RARITY_UNSPECIFIED = 0;
        RARITY_COMMON = 1;
        RARITY_VERY_RARE = 2;
      }

      message Stats {
        int32 hit = 1;
      }

      message Part {
        string item = 1;
      }
    }

    # oracle.toml
    # Left to the site: `title`.
    [tables.weapons]
    message = "game.Weapon"
    files = ["docs/weapons/**"]
    id = "ref"
    key = "id"
    exclude = [
      "docs/weapons/index.mdx", # this page introduces the folder, and has only the site's keys
    ]

    [fields."game.Weapon.Part.item"]
    ref = ["weapons"]
    "#);
    assert_eq!(fs::read_dir(&site).unwrap().count(), 1);

    let parts = ["proto", "toml"].map(|part| oracle(&site, &["infer", "docs/weapons", "--print", part]).out);
    write(site.path(), "proto/weapons.proto", &parts[0]);
    write(site.path(), "oracle.toml", &parts[1]);
    assert_eq!(oracle(&site, &["show", "weapons"]).out, "axe\nbow\nclub\n");
}

#[test]
fn a_scalar_gets_the_narrowest_type_that_keeps_it() {
    let cases = [
        ("uint32", "0", "4294967295"),
        ("int32", "-1", "0x10"),
        ("uint64", "1", "18446744073709551615"),
        ("int64", "-1", "2147483648"),
        ("uint32", "5", "'6'"),
        ("float", "1", "0.1"),
        ("float", "1e3", ".inf"),
        ("double", "0.5", "16777217"),
        ("double", "0.5", "1e300"),
        ("bool", "yes", "False"),
        ("string", "no", "se"),
        ("string", "'5'", "'6'"),
        ("string", "007", "12"),
        ("string", "-1", "18446744073709551615"),
        ("string", "0.5", "9007199254740993"),
        ("string", "1", "1e999"),
        ("string", "1", "true"),
        ("string", "2024-01-02", "2024-01-03"),
        ("optional uint32", "1", "~"),
        ("optional string", "", "null"),
        ("repeated uint32", "1", "[2, ~, 3]"),
        ("repeated string", "[]", "[]"),
        ("repeated google.protobuf.ListValue", "[[1], [2, x]]", "[]"),
        ("repeated google.protobuf.Value", "[[1], 2]", "x"),
        ("google.protobuf.Value", "1", "{ min: 1, max: 2 }"),
        ("google.protobuf.Struct", "{}", "{}"),
        ("float", "1.50", "'1.2'"),
        ("double", "0.10000000000000001", "0.30000000000000004"),
        ("string", "'1.10'", "1.2"),
        ("string", "'1.0'", "2"),
        ("string", "'1e3'", "2"),
        ("string", "'007'", "2"),
        ("string", "'0x10'", "2"),
        ("string", "'no'", "true"),
        ("string", "0.5", "9007199254740993.0"),
        ("string", "0x1E", "0x1FFFFFFFFFFFFFFFFE"),
    ];
    let page = |value: fn(&(&str, &str, &str)) -> String| {
        cases.iter().enumerate().map(|(n, case)| format!("f{n}: {}\n", value(case))).collect::<String>()
    };
    let adopted = adopt(&[&page(|case| case.1.to_owned()), &page(|case| case.2.to_owned())]);
    for (n, (ty, ..)) in cases.iter().enumerate() {
        adopted.has(&[&format!("{} {ty} f{n};", if n == 0 { "{" } else { ";" })]);
    }
    assert_eq!([&adopted.records["a"]["f12"], &adopted.records["b"]["f14"]], ["007", "9007199254740993"]);
}

#[test]
fn labels_keep_their_spelling() {
    let adopted = adopt(&["version: 1.10\ncode: 1e3\nglyph_type: a", "version: 1.2\ncode: 12\nglyph_type: A"]);
    assert_eq!(adopted.records["a"], json!({ "version": "1.10", "code": "1e3", "glyphType": "a" }));
    adopt(&["tier: t1-2", "tier: t12", "tier: t3", "tier: t3"]).has(&["string tier;"]);
    adopt(&["n: 007", "n: { min: 1 }"]).has(&["`007` in `a.mdx` is read as a number"]);
}

#[test]
fn numbers_that_match_numeric_ids_by_chance_are_no_references() {
    let list = "- { id: 1, xp: { 1: 10, 2: 80 }, floor: '2', next_id: '2' }\n\
                - { id: 2, xp: { '2': 5 }, floor: '1', next_id: '1' }";
    let adopted = adopt_files(&[("all.yaml", list)]);
    adopted.has(&["map<uint32, uint32> xp;", "[fields.\"game.Item.next_id\"]"]);
    assert_eq!(adopted.config.matches("ref = ").count(), 1, "{}", adopted.config);
}

#[test]
fn any_key_becomes_a_field() {
    let page = json!({
        "2h": 1, "max hp": 2, "größe": 3, "名前": 4, "a.b": 5, "": 6, "say \"\\\n": 7, "self": 8, "google": [[9]],
        "maxMp": 10, "max_mp": 11, "max_mp2": 12, "id!": 13, "key": "k", "message": 15,
    });
    let adopted = adopt(&[&page.to_string()]);
    let mut expected = page;
    expected["maxMp2"] = expected.as_object_mut().unwrap().remove("max_mp2").unwrap();
    assert_eq!(adopted.records["k"], expected);
}

#[test]
fn spellings_that_fold_alike_are_one_field() {
    let adopted = adopt(&["maxStack: 1", "max_stack: 2", "Max-Stack: 3"]);
    assert_eq!(adopted.has(&["{ uint32 max_stack; }"]).records["c"], json!({ "maxStack": 3 }));
}

#[test]
fn keys_that_are_data_make_a_map() {
    let adopted = adopt(&[
        "xp: { 1: 0, 2: 80 }\ncost: { b: 2, c: 1 }\nat: { 'Old Town': x }\nby: { ann: { n: 1 }, bo: { n: 2 } }",
        "xp: { 10: 900 }\ncost: { a: 1 }\nat: { 'a/b': y }\nby: { cy: { n: 3 } }\nstats: { hp: 1, mp: 2 }",
        "grid: [{ 1: a }, { 2: b }]\nrows: { 1: [a], 2: [b, c] }",
    ]);
    adopted.has(&["map<uint32, uint32> xp;", "map<string, string> at;", "map<string, By> by;", "Stats stats;"]);
    adopted.has(&["map<string, uint32> cost;", "[fields.\"game.Item.cost\"]\nref = [\"items\"]"]);
    adopted.has(&["repeated google.protobuf.Struct grid;", "map<uint32, google.protobuf.ListValue> rows;"]);
}

#[test]
fn a_bare_value_beside_mappings_is_their_short_form() {
    let adopted = adopt(&["n: 1\nabout: Old", "n: 2\nabout: { text: New, by: Ann }"]);
    assert_eq!(
        adopted.has(&["about = \"about.text\"", "optional string by;"]).records["a"]["about"],
        json!({ "text": "Old" })
    );
}

#[test]
fn enum_values_never_capture_each_other() {
    let pages = ["2h", "Main Hand", "main-hand", "slot_2h", "unspecified", "2h"]
        .map(|slot| format!("slot: {slot}\nkind: KIND_{}", slot.len()));
    let adopted = adopt(&pages.each_ref().map(String::as_str));
    let slots = ["a", "b", "c", "d", "e"].map(|id| &adopted.records[id]["slot"]);
    assert_eq!(json!(slots), json!(["SLOT2_2H", "SLOT2_MAIN_HAND", "SLOT2_MAIN_HAND", "SLOT2_SLOT_2H", null]));
    assert_eq!(adopted.records["a"]["kind"], "KIND_2");
    adopt(&["rank: A", "rank: A-", "rank: A", "rank: A"]).has(&["string rank;"]);
}

#[test]
fn the_id_is_the_most_readable_key_that_names_every_record() {
    let ids = |pages: &[&str]| adopt(pages).records.as_object().unwrap().keys().cloned().collect::<Vec<_>>().join(" ");
    assert_eq!(ids(&["id: x\nref: p", "id: y\nref: q"]), "x y");
    assert_eq!(ids(&["id: 01KKR7QNRC81EVK4PF70V5E3FR\nref: p", "id: 01KSAV7YC1CT201N51YJ15V1PK\nref: q"]), "p q");
    assert_eq!(ids(&["id: 1", "id: 2"]), "a b");
    assert_eq!(ids(&["id: x", "n: 2"]), "b x");
    assert_eq!(ids(&["ref: p", "ref: q", "n: 3"]), "a b c");
    assert_eq!(ids(&["id: [1]", "id: { a: b }"]), "a b");
    assert_eq!(ids(&["id: x\nID: y", "id: z"]), "a b");
    let repeated = adopt(&["id: x", "id: x"]);
    assert_eq!(repeated.has(&["`id` is not the id", "`b.mdx`"]).records["b"], json!({ "ownId": "x" }));
    adopt_files(&[("all.yaml", "[{ name: A b }, { name: A-b }]")]).has(&["id = \"name\"", "constants = false"]);
}

#[test]
fn reserved_keys_keep_their_meaning_only_where_their_values_fit() {
    let adopted = adopt(&["abstract: true\nhp: 5", "inherits: a\naliases: [old]", "draft: true\nmp: 1"]);
    assert_eq!(adopted.has(&["{ optional uint32 hp; optional uint32 mp; }"]).records, json!({ "b": { "hp": 5 } }));
    let adopted = adopt(&["abstract: A summary\ninherits: b\naliases: b\ndraft: 2", "inherits: a"]);
    assert_eq!(adopted.records["a"], json!({ "abstract": "A summary", "inherits": "b", "aliases": "b", "draft": 2 }));
}

#[test]
fn starlight_keys_are_the_sites_unless_they_hold_game_data() {
    let site = "template: splash\nsidebar: { order: 1 }\nhead: [{ tag: meta }]\nprev: false\nslug: wiki/a\n$schema: x";
    adopt(&[&format!("title: A\nname: A\n{site}")]).has(&["{ string name; }"]);
    adopt(&["title: A\ndescription: B\nhead: helm\nnext: b", "title: B\ndescription: C\nhead: cap\nnext: a"])
        .has(&["{ string title; string description; string head; string next; }", "[fields.\"game.Item.next\"]"]);
    adopt_files(&[("a.md", "---\nsidebar: { order: 1 }\nn: 1\n---\n"), ("b.yaml", "sidebar: { order: 2 }\nn: 1")])
        .has(&["Sidebar sidebar;"]);
}

#[test]
fn records_are_found_under_a_key_and_in_lists() {
    let adopted =
        adopt(&["title: A\nwiki: { slug: axe, id: 40 }", "wiki: { slug: bow, id: 90, item_id: 40 }", "title: All"]);
    adopted.has(&[
        "under = \"wiki\"\nid = \"slug\"\nkey = \"id\"",
        "[fields.\"game.Item.item_id\"]",
        "lack `wiki`: `c.mdx`",
    ]);
    let lists =
        [("a.json", r#"[{ "code": "x", "n": 1 }, null]"#), ("b.yml", "- &y { code: y, n: 2 }\n- { <<: *y, code: z }")];
    assert_eq!(adopt_files(&lists).has(&["id = \"code\""]).records["z"], json!({ "code": "z", "n": 2 }));
    assert_eq!(
        adopt_files(&[("all.yaml", "items: [{ id: x }, { id: y }]")]).records,
        json!({ "x": { "id": "x" }, "y": { "id": "y" } })
    );
}

#[test]
fn what_no_schema_takes_is_left_out_and_named() {
    let adopted = adopt_files(&[
        ("good.yaml", "n: 1\ncolor: #4CAF50\nodd: [[1e999]]"),
        ("[notes], é.md", "# No frontmatter"),
        ("broken.json", "{"),
        ("twice.yaml", "n: 1\nn: 2"),
        ("words.yaml", "just words"),
    ]);
    assert_eq!(adopted.records, json!({ "good": { "n": 1 } }));
    for part in [
        "no frontmatter",
        "broken.json",
        "line 2: `n` is given twice",
        "words.yaml",
        "`color` is ignored",
        "`odd` is ignored",
    ] {
        assert!(adopted.warnings.contains(part), "{part}\n{}", adopted.warnings);
    }
}

#[test]
fn likely_typos_and_dangling_references_are_pointed_out() {
    let mut pages = vec!["price: 1\nrarity: common\nneeds: [a, b]"; 5];
    pages.push("pirce: 1\nrarity: comon\nneeds: gone");
    adopt(&pages).has(&[
        "`pirce` in `f.mdx` may be a typo for `price`",
        "`rarity: comon` in `f.mdx` may be a typo for `common`",
        "these name no record: `gone`",
        "# [fields.\"game.Item.needs\"]\n# ref = [\"items\"]\n# weak = true",
    ]);
}

#[test]
fn tables_refer_to_each_other_and_to_those_of_the_project() {
    let config = "# mine\r\n[tables.prefabs]\r\nlenient = true";
    let game = project(&[
        ("oracle.toml", config),
        ("proto/npcs.proto", "syntax = 'proto3';\npackage game;\nmessage Npc {}\n"),
        ("content/prefabs/rat.yaml", "{}"),
        ("content/npcs/ann.yaml", "prefab: rat\nsells: [axe, bow]\nlikes: [axe, bo]"),
        ("content/npcs/bo.yaml", "prefab: ''"),
        ("content/tags.old/all.yaml", "[{ id: axe }, { id: bow }]"),
    ]);
    let run = oracle(game.path().join("content"), &["infer", "npcs", "tags.old", "--write"]);
    assert_eq!(run.out, "Created proto/npcs2.proto\nCreated proto/tags_old.proto\nUpdated oracle.toml\n");
    assert_eq!(oracle(&game, &["check", "--deny", "warnings"]).status, 0);
    let written = fs::read_to_string(game.path().join("oracle.toml")).unwrap();
    assert!(written.starts_with(config) && !written.replace("\r\n", "").contains('\n'), "{written}");
    for (field, tables) in [("prefab", r#""prefabs""#), ("sells", r#""tags_old""#), ("likes", r#""npcs", "tags_old""#)]
    {
        assert!(written.contains(&format!("\n[fields.\"game.Npc2.{field}\"]\r\nref = [{tables}]")), "{written}");
    }

    let again = oracle(&game, &["infer", "content/npcs", "--write"]);
    assert!(again.status == 1 && again.err.contains("has the table `npcs` already"), "{}", again.err);
    assert_eq!(fs::read_to_string(game.path().join("oracle.toml")).unwrap(), written);
}

#[test]
fn the_folder_may_be_anywhere() {
    for folder in ["../my sité/[wiki]", "content", "."] {
        let root = project(&[
            ("game/Cargo.toml", ""),
            ("game/content/prefabs/rat.yaml", "{}"),
            ("game/content/registry.yaml", ""),
        ]);
        write(&root.path().join("game").join(folder), "axe.yaml", "n: 1");
        assert_eq!(adopt_folder(&root.path().join("game"), folder).records, json!({ "axe": { "n": 1 } }), "{folder}");
    }
}

#[test]
fn a_folder_that_makes_no_table_is_refused() {
    let game = project(&[
        ("content/prefabs/a.yaml", "{}"),
        ("empty/a.png", ""),
        ("prose/a.md", "Hi"),
        ("twins/a.json", "[{}, {}]"),
        ("ok/a.yaml", "{}"),
    ]);
    let calls: [(&[&str], _, _); 7] = [
        (&["nowhere"], 2, "is no folder"),
        (&["ok", "--table", "2 words"], 2, "ASCII"),
        (&["ok", "--table", "tags"], 1, "is taken"),
        (&["content/prefabs"], 1, "built-in"),
        (&["empty"], 1, "holds no"),
        (&["prose"], 1, "has no frontmatter"),
        (&["twins"], 1, "has no `id`"),
    ];
    for (call, status, reason) in calls {
        let run = oracle(&game, &[&["infer"], call].concat());
        assert!((run.status, run.out.as_str()) == (status, "") && run.err.contains(reason), "{call:?}: {}", run.err);
    }
}
