//! Tables that come from sheets, and sheets that are exported and imported again.

use crate::support::{exported, files_in, oracle, project, succeed, world, write};
use rust_xlsxwriter::{Format, Workbook};
use serde_json::{Value, json};
use std::fs;
use std::path::Path;

const PROTO: &str = "syntax = 'proto3'; package game;
enum Rarity { COMMON = 0; RARE = 1; }
message Part { string item = 1; uint32 amount = 2; }
message Item {
  // What the shop asks.
  uint32 price = 1;
  string name = 2; float odds = 3; Rarity rarity = 4; repeated Part parts = 5; uint32 number = 6; repeated string notes = 7;
  map<string, int32> levels = 8; int64 serial = 9;
}";

fn game(table: &str, files: &[(&str, &str)]) -> tempfile::TempDir {
    let config = format!("fields.'game.Part.item'.ref = 'items'\n[tables.items]\nmessage = 'game.Item'\n{table}");
    project(&[&[("oracle.toml", config.as_str()), ("proto/game.proto", PROTO)], files].concat())
}

/// Each as its code, its line and its message.
fn problems(folder: impl AsRef<Path>) -> Vec<String> {
    let report: Value = serde_json::from_str(&oracle(folder, &["check", "--format", "json"]).out).unwrap();
    let all = report["diagnostics"].as_array().unwrap().iter();
    all.map(|one| format!("{} {} {}", one["code"].as_str().unwrap(), one["line"], one["message"].as_str().unwrap()))
        .collect()
}

#[test]
fn columns_are_key_paths_and_cells_follow_their_types() {
    let csv =
        "Cost\tID\todds\tparts.0.item\tparts.1.item\tparts.1.amount\tlevels.fire ice\tsite\tinherits\tprice.$mul\n";
    let folder = game(
        "sheets = ['a.tsv', { file = 'b.csv', decimal = ',' }]\nrename = { cost = 'price' }\nignore = ['site']",
        &[
            ("a.tsv", &(csv.replace("\tprice.$mul", "") + "4\taxe\t12,5 %\t\taxe\t2\t-1\t#REF!\n")),
            ("b.csv", "id;inherits;price.$mul;serial\nsaw;axe;1,500;1.000\n"),
        ],
    );
    let items = exported(&folder)["tables"]["items"].take();
    assert_eq!(
        items["axe"],
        json!({ "price": 4, "odds": 0.125, "parts": [{ "item": "axe", "amount": 2 }], "levels": { "fire ice": -1 } })
    );
    assert_eq!((&items["saw"]["price"], &items["saw"]["serial"]), (&json!(6), &json!("1000")));
}

#[test]
fn a_row_gives_a_page_its_key_and_follows_its_draft() {
    let pages = [
        ("content/items/axe.mdx", "---\nname: Axe\n---"),
        ("content/items/bow.mdx", "---\ndraft: true\n---"),
        ("content/items/cap.yaml", "name: Cap"),
    ];
    let sheets = [
        ("a.csv", "id,number,draft\naxe,7,\nbow,8,\ncap,9,1\n"),
        ("b.csv", "of,text\n7,sharp\nbow,bent\naxe,old\n7,heavy\n"),
    ];
    let folder = game(
        "key = 'number'\nsheets = ['a.csv', { file = 'b.csv', into = 'notes', by = 'of' }]",
        &[&pages[..], &sheets].concat(),
    );
    assert_eq!(
        exported(&folder)["tables"]["items"],
        json!({ "axe": { "name": "Axe", "number": 7, "notes": ["sharp", "old", "heavy"] } })
    );
}

#[test]
fn a_sheet_patches_prefabs_and_makes_them() {
    let folder = project(&[
        ("oracle.toml", "tables.prefabs.sheets = 'foes.csv'"),
        ("src/components.rs", "#[derive(PrefabComponent)] pub struct Health { pub now: u32, pub max: u32 }"),
        ("content/prefabs/bat.mdx", "---\ncomponents: { Health: { now: 1 } }\n---\nIt flies."),
        ("content/tags/all.yaml", "[{ id: a }, { id: b }]"),
        ("foes.csv", "id,inherits,patch.Health.max,tags,description\nbat,,3,,It bites.\nimp,bat,9,\"a, b\",\n"),
    ]);
    let prefabs = exported(&folder)["prefabs"].take();
    assert_eq!(
        (&prefabs["imp"]["components"]["Health"], &prefabs["imp"]["tags"]),
        (&json!({ "now": 1, "max": 9 }), &json!(["a", "b"]))
    );
    assert_eq!(
        (&prefabs["bat"]["components"]["Health"]["max"], &prefabs["bat"]["description"]),
        (&json!(3), &json!("It bites."))
    );
}

#[test]
fn each_mistake_is_reported_once_with_its_cell() {
    for (csv, expected) in [
        ("id,price\naxe,1\naxe,2\n", "duplicate-id 3 a!A3: "),
        ("id,price,Price\naxe,1,2\nsaw,1,2\n", "duplicate-key 1 a!C1: the column `Price` gives what another gives"),
        ("id,price\naxe,1,5\nsaw,2,5\n", "unknown-field 2 a!C2: this value is in column C, which has no heading"),
        ("id,price.a\naxe,1\nsaw,1\n", "unknown-field 1 a!B1: `price.a` leads to no value of a record"),
        ("id,name,price\naxe,\"a\nb\",x\n", "type 2 a!C2: expected a whole number, found `x`"),
        ("id,name\naxe,#N/A\n", "type 2 a!B2: this cell has the error `#N/A`"),
        ("id,serial\naxe,1.23457E+11\n", "type 2 a!B2: `1.23457E+11` is how a spreadsheet shortens"),
        ("id,price\naxe,\"1,000\"\n", "type 2 a!B2: `1,000` could be 1000 or 1"),
        ("id,parts\naxe,[{ item: ax }]\n", "dangling-ref 2 a!B2: "),
        ("id,price\n,1\n", "missing-field 2 a!B2: this record has no `id`"),
        ("name,price\nAxe,1\n", "missing-field 1 no row of this sheet is a header with `id`"),
        ("id,name\naxe,\"Axe\nsaw,Saw\n", "syntax 2 this quote is never closed"),
    ] {
        let found = problems(game("sheets = ['a.csv']", &[("a.csv", csv)]));
        assert!(matches!(&found[..], [only] if only.starts_with(expected)), "{csv}: {found:?}");
    }
    let lists = game(
        "sheets = [{ file = 'a.csv', into = 'parts', by = 'of' }]",
        &[("a.csv", "of,item\nax,axe\n"), ("content/items/axe.yaml", "{}")],
    );
    assert_eq!(problems(lists), ["dangling-ref 2 a!A2: `ax` is no id or key in `items`"]);
    assert_eq!(problems(game("sheets = ['gone.csv']", &[])), ["config 4 `gone.csv` does not exist"]);
}

#[test]
fn a_workbook_has_named_sheets_merged_cells_and_formulas() {
    let (folder, mut workbook) = (game("sheets = [{ file = 'game.xlsx', sheet = 'Gear' }]", &[]), Workbook::new());
    workbook.add_worksheet().set_name("Notes").unwrap();
    let sheet = workbook.add_worksheet().set_name("Gear").unwrap();
    sheet.write_row(2, 1, ["id", "rarity", "price", "serial"]).unwrap().write_column(3, 1, ["axe", "saw"]).unwrap();
    sheet.merge_range(3, 2, 4, 2, "rare", &Format::new()).unwrap().write(3, 3, 110.000_000_000_000_01).unwrap();
    sheet.write_blank(1_048_575, 16_383, &Format::new().set_bold()).unwrap();
    workbook.save(folder.path().join("game.xlsx")).unwrap();
    assert_eq!(
        exported(&folder)["tables"]["items"],
        json!({ "axe": { "rarity": "RARE", "price": 110 }, "saw": { "rarity": "RARE" } })
    );

    let sheet = workbook.worksheet_from_name("Gear").unwrap();
    sheet.write_formula(4, 3, "=D4").unwrap().write(4, 4, 1.234_567_890_123_456e17).unwrap();
    workbook.save(folder.path().join("game.xlsx")).unwrap();
    let expected = [
        "type 5 Gear!D5: this formula was saved without its result",
        "type 5 Gear!E5: a spreadsheet keeps only 15 digits of a number, and this has more",
    ];
    assert_eq!(problems(&folder), expected);
    write(folder.path(), "game.xlsx", "id,price\n");
    assert!(problems(&folder)[0].starts_with("syntax 1 this is no workbook that can be read"));
}

const PAGES: [(&str, &str); 2] = [
    (
        "content/items/axe.mdx",
        "---\r\nname: '=Axe' # As sold.\r\nprice: 5\r\nodds: 0.25\r\nparts: [{ item: saw }]\r\n---\r\nProse.\r\n",
    ),
    (
        "content/items/saw.yaml",
        "inherits: axe\nname: \"007\"\nnotes: [a|b, '-c']\nserial: 9007199254740993\nlevels: { a: 1 }\nparts: []\n",
    ),
];

/// Exports a CSV file, and gives it with these changes to its text.
fn edited_export(folder: &Path, changes: &[(&str, &str)]) {
    succeed(folder, &["export", "csv", "--out", "out", "--overwrite"]);
    let text = changes.iter().fold(fs::read_to_string(folder.join("out/items.csv")).unwrap(), |text, (old, new)| {
        assert!(text.contains(old), "{text}");
        text.replacen(old, new, 1)
    });
    write(folder, "out/items.csv", &text);
}

#[test]
fn an_export_comes_back_with_no_change() {
    let folder = game("", &PAGES);
    for (root, tables) in
        [(folder.path(), &["items"][..]), (&world(), &["items", "prefabs", "people", "quests", "tags"])]
    {
        for kind in ["csv", "xlsx"] {
            let out = project(&[]);
            succeed(root, &["export", kind, "--out", out.path().to_str().unwrap()]);
            succeed(root, &["export", kind, "--check", "--out", out.path().to_str().unwrap()]);
            for file in tables.iter().map(|table| out.path().join(format!("{table}.{kind}"))) {
                assert_eq!(
                    succeed(root, &["import", "--dry-run", file.to_str().unwrap()]).out,
                    "nothing to write\n",
                    "{file:?}"
                );
            }
        }
    }
    edited_export(folder.path(), &[("axe,5,'=Axe,0.25,", "axe,5,'=Axe,0.25,")]);
    let sheet_only = game(
        "sheets = ['items.csv']",
        &[("items.csv", &fs::read_to_string(folder.path().join("out/items.csv")).unwrap())],
    );
    assert_eq!(exported(&sheet_only)["tables"], exported(&folder)["tables"]);
}

#[test]
fn only_the_changed_cells_change_the_pages() {
    let folder = game("", &PAGES);
    edited_export(folder.path(), &[("axe,5,", "axe,6,"), (",007,0.25,COMMON", ",007,0.5,rare")]);
    let before = files_in(&folder);
    assert!(
        succeed(&folder, &["import", "out/items.csv", "--dry-run"]).out.contains("change  items/axe: price: 5 -> 6\n")
    );
    assert_eq!(files_in(&folder), before);
    succeed(&folder, &["import", "out/items.csv", "--table", "items"]);
    let text = |at: usize| fs::read_to_string(folder.path().join(PAGES[at].0)).unwrap();
    assert_eq!(
        (text(0), text(1)),
        (PAGES[0].1.replace("price: 5", "price: 6"), format!("{}odds: 0.5\nrarity: RARE\n", PAGES[1].1))
    );
    let again = succeed(&folder, &["import", "out/items.csv"]).out;
    assert_eq!(again, "keep    items/saw: price: 6, and not 5; it has changed since the export\nnothing to write\n");
}

#[test]
fn a_conflict_or_an_error_stops_the_whole_import() {
    let folder = game("", &PAGES);
    for (change, words) in [
        (("axe,5,", "axe,6,"), "items!B2: `price` of `axe` is `6` here, but has become `7` since the export"),
        (("0.25,COMMON", "0.25,rear"), "items!E2: `rear` is no value"),
        (("item: saw", "item: sax"), "this does not pass the check"),
    ] {
        write(folder.path(), PAGES[0].0, PAGES[0].1);
        edited_export(folder.path(), &[change, (",007,", ",008,")]);
        write(folder.path(), PAGES[0].0, &PAGES[0].1.replace("price: 5", "price: 7"));
        let (before, run) = (files_in(&folder), oracle(&folder, &["import", "out/items.csv"]));
        assert!(run.status == 1 && run.err.contains(words) && files_in(&folder) == before, "{}", run.err);
    }
    // What only the pages have changed stays.
    write(folder.path(), PAGES[0].0, PAGES[0].1);
    edited_export(folder.path(), &[(",007,", ",008,")]);
    write(folder.path(), PAGES[0].0, &PAGES[0].1.replace("price: 5", "price: 7"));
    assert_eq!(
        succeed(&folder, &["import", "out/items.csv"]).out.lines().next(),
        Some("change  items/saw: name: 007 -> 008")
    );
    assert_eq!(exported(&folder)["tables"]["items"]["saw"]["price"], 7);
}

#[test]
fn a_sheet_of_ones_own_adds_records_and_reaches_a_csv_file() {
    let prices = ("prices.csv", "id;odds;name\r\naxe; 0,5 ;\"Axe\"\r\n");
    let folder = game(
        "sheets = ['prices.csv']",
        &[prices, ("new.csv", "ID,Odds,Name,parts.0.item\naxe,0.125,\"5\"\" axe\",\nbow,,Bow,axe\n")],
    );
    succeed(&folder, &["import", "new.csv", "--table", "items"]);
    assert_eq!(
        fs::read_to_string(folder.path().join("prices.csv")).unwrap(),
        "id;odds;name\r\naxe;0,1250;\"5\"\" axe\"\r\n"
    );
    assert_eq!(exported(&folder)["tables"]["items"]["bow"], json!({ "name": "Bow", "parts": [{ "item": "axe" }] }));
}

#[test]
fn infer_takes_sheets_and_what_it_writes_passes() {
    let kinds = ("kinds.csv", "Kinds of harm\n\nid;identifier;Max Odds;bonus.attack\n1;fire;1,5;2\n2;ice;;3\n");
    let folder = project(&[
        ("oracle.toml", ""),
        kinds,
        ("matchups.csv", "kind_id,other_kind_id,factor\n1,1,50\n1,2,200\n2,1,50\n"),
    ]);
    succeed(&folder, &["infer", "kinds.csv", "matchups.csv", "--write"]);
    let tables = exported(&folder)["tables"].take();
    assert_eq!(
        tables["kinds"]["fire"],
        json!({ "id": 1, "identifier": "fire", "maxOdds": 1.5, "bonus": { "attack": 2 } })
    );
    assert_eq!(tables["matchups"]["1-2"], json!({ "kindId": 1, "otherKindId": 2, "factor": 200 }));
    assert!(
        fs::read_to_string(folder.path().join("oracle.toml")).unwrap().contains("other_kind_id\"]\nref = [\"kinds\"]")
    );
}

#[test]
fn an_export_keeps_edits_that_were_not_imported() {
    let folder = game("", &PAGES);
    let export = || oracle(&folder, &["export", "csv", "--out", "out"]);
    edited_export(folder.path(), &[("axe,5,", "axe,9,")]);
    assert!(export().err.contains("has edits that the pages lack"));
    succeed(&folder, &["import", "out/items.csv"]);
    let text = fs::read_to_string(folder.path().join("out/items.csv")).unwrap();
    write(folder.path(), "back.csv", &text.replace("axe,9,", "axe,5,"));
    assert!(
        succeed(&folder, &["import", "back.csv", "--table", "items"])
            .out
            .contains("keep    items/axe: price: 9, and not 5")
    );
    assert_eq!(export().status, 0);
    // An export that nobody has touched gives way, whatever has become of its records.
    write(folder.path(), PAGES[0].0, "---\nprice: 1\n---");
    fs::remove_file(folder.path().join(PAGES[1].0)).unwrap();
    assert_eq!(export().status, 0);
}

#[test]
fn an_import_is_true_to_inheritance_and_to_new_pages() {
    let pages = "- { id: a, name: 'Err:502', price: 5, levels: { x: 1, z: 2 } }\n- { id: b, inherits: a }\n";
    let folder = game("", &[("content/items/all.yaml", pages)]);
    edited_export(
        folder.path(),
        &[("b,5,'Err:502,0,COMMON,,0,,\"{ x: 1, z: 2 }\"", "b,,'Err:502,0,COMMON,,0,,{ x: 1 }")],
    );
    assert!(succeed(&folder, &["import", "out/items.csv"]).out.contains("keep    items/b: price: 5"));
    assert_eq!(
        exported(&folder)["tables"]["items"]["b"],
        json!({ "name": "Err:502", "price": 5, "levels": { "x": 1 } })
    );

    edited_export(folder.path(), &[("\nb,", "\nc,3\nb,")]);
    write(folder.path(), "content/items/c.yaml", "price: 8");
    assert!(oracle(&folder, &["import", "out/items.csv"]).err.contains("error[conflict]"));
}

#[test]
fn an_import_fills_the_empty_cells_of_a_csv_file() {
    let own = ("own.csv", "price,id,name,odds,number\n,a,\"A\",\"\",7\n1,b\n");
    let folder = game("sheets = ['own.csv']", &[own, ("new.csv", "id,price,odds,number\na,2,0.5,\nb,,0.25,8\n")]);
    succeed(&folder, &["import", "new.csv", "--table", "items"]);
    let now = fs::read_to_string(folder.path().join("own.csv")).unwrap();
    assert_eq!(now, "price,id,name,odds,number\n2,a,\"A\",0.5,7\n1,b,,0.25,8\n");
}

#[test]
fn rows_that_may_be_misread_are_named() {
    let csv = "name,id,serial\n#1 Axe,axe,\nname,id,serial\nSaw,saw,1E+11\n,Total,3\n";
    let found = problems(game("sheets = ['a.csv']", &[("a.csv", csv)]));
    let starts: Vec<_> = found.iter().map(|one| one.split(" a!").next().unwrap()).collect();
    assert_eq!(starts, ["unread-row 2", "type 4", "stray-row 5"]);
}

#[test]
fn an_operator_on_one_value_does_not_make_the_inherited_ones_a_records_own() {
    let pages = [
        ("content/items/axe.yaml", "price: 4\nname: Axe\n"),
        ("content/items/saw.yaml", "inherits: axe\nprice: { $mul: 2 }\n"),
    ];
    let folder = game("", &pages);
    succeed(&folder, &["export", "csv", "--out", "out"]);
    let sheet = fs::read_to_string(folder.path().join("out/items.csv")).unwrap();
    assert!(sheet.contains("saw,8,Axe,"), "{sheet}");
    write(folder.path(), "out/items.csv", &sheet.replace("saw,8,Axe,", "saw,,,"));
    let run = succeed(&folder, &["import", "out/items.csv", "--table", "items"]);
    assert_eq!((run.out + &run.err).matches("it is inherited").count(), 1);
    assert_eq!(fs::read_to_string(folder.path().join("content/items/saw.yaml")).unwrap(), "inherits: axe\n");
}
