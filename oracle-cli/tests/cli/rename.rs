//! `oracle rename`.

use crate::game::{CONFIG, PROTO, SMITH, SWORD, game, read};
use crate::support::{exported, files_in, oracle, succeed, write};
use rust_xlsxwriter::Workbook;
use std::collections::BTreeMap;
use tempfile::TempDir;

/// Renames, checks the result with and without the overlay, and gives the files that differ. One that is gone is empty.
#[track_caller]
fn rename(folder: &TempDir, record: &str, new: &str) -> BTreeMap<String, String> {
    let before = files_in(folder);
    succeed(folder, &["rename", record, new]);
    succeed(folder, &["check", "--deny", "warnings"]);
    succeed(folder, &["check", "--deny", "warnings", "--overlay", "winter"]);
    let after = files_in(folder);
    let gone = before.keys().filter(|path| !after.contains_key(*path)).map(|path| (path.clone(), String::new()));
    let changed = after.iter().filter(|(path, bytes)| before.get(*path) != Some(bytes));
    changed.map(|(path, bytes)| (path.clone(), String::from_utf8_lossy(bytes).into_owned())).chain(gone).collect()
}

#[track_caller]
fn refused(folder: &TempDir, record: &str, new: &str, why: &str) {
    let before = files_in(folder);
    let run = oracle(folder, &["rename", record, new]);
    assert!(run.status != 0 && run.err.contains(why), "{}{}", run.out, run.err);
    assert_eq!(files_in(folder), before);
}

fn with_table(keys: &str) -> String {
    CONFIG.replace("message = \"game.Item\"", &format!("message = \"game.Item\"\n{keys}"))
}

#[test]
fn every_reference_follows_and_no_other_byte_changes() {
    let folder = game(&[]);
    let map = read(&folder, "content/maps/cave.tmx").replace("ingot", "bar");
    let sword = SWORD.replace("item: ingot", "item: bar").replace("{ ingot:", "{ bar:");
    let smith = SMITH.replace("ingot", "bar");
    let expected = [
        ("content/items/bar.mdx", "---\nname: Iron Bar\nicon: icons/ingot.png\naliases: [ingot]\n---\n"),
        ("content/items/ingot.mdx", ""),
        ("content/items/sword.mdx", &sword),
        (
            "content/locales/de.po",
            "# Not \"Block\".\nmsgctxt \"items/bar/name\"\nmsgid \"Iron Bar\"\nmsgstr \"Barren\"\n",
        ),
        ("content/maps/cave.tmx", &map),
        ("content/prefabs/chest.mdx", "---\ncomponents:\n  Pickup: { item: bar }\nvariants:\n  - variantId: 1\n---\n"),
        ("content/shops/later.yaml", "draft: true\nstock: [bar]\n"),
        ("content/shops/smith.yaml", &smith),
        ("content/shops/stall.json", "{ \"inherits\": \"smith\", \"stock\": { \"$remove\": [\"bar\"] } }\n"),
        ("dlc/winter/items/bar.mdx", "---\nmaxStack: { $mul: 2 }\n---\n"),
        ("dlc/winter/items/ingot.mdx", ""),
        ("dlc/winter/shops/sled.yaml", "stock:\n  - bar\n"),
        ("prices.csv", "id,price,scraps\r\nbar,10,\r\nsword,120,\"bar, nail\"\r\nnail,1\r\n"),
    ];
    let expected = BTreeMap::from(expected.map(|(path, text)| (path.to_owned(), text.to_owned())));
    assert_eq!(rename(&folder, "items/ingot", "bar"), expected);
    assert_eq!(exported(&folder)["aliases"]["items"]["ingot"], "bar");

    let back = rename(&folder, "items/bar", "items/ingot");
    assert!(back["content/items/ingot.mdx"].contains("aliases: [bar]\n"), "{back:?}");
}

#[test]
fn a_dry_run_lists_the_files_and_the_uses_in_rust() {
    let rule = "[rules.cheap]\non = 'items'\ncheck = 'this.price <= items[\"ingot\"].price * 99'\nmessage = 'dear'\nlevel = 'allow'\n";
    let folder = game(&[("oracle.toml", &format!("{CONFIG}{rule}"))]);
    let before = files_in(&folder);
    let out = succeed(&folder, &["rename", "items/ingot", "bar", "--dry-run"]).out;
    assert!(out.contains("content/items/ingot.mdx -> content/items/bar.mdx  1 change\n"), "{out}");
    let left = "  oracle.toml:19: this rule names `ingot`\n  src/main.rs:2: `INGOT` is now `BAR`\n";
    assert!(out.ends_with(&format!("in 11 files\nleft for you to change:\n{left}")), "{out}");
    assert_eq!(files_in(&folder), before);
}

#[test]
fn variants_and_rows_that_are_named_after_a_prefab_follow_it() {
    let chest =
        "---\ndata: { items: ingot }\ndataOverrides: { items: { price: 1 } }\nvariants:\n  - variantId: 1\n---\n";
    let folder = game(&[("content/prefabs/chest.mdx", chest), ("content/shops/odd.yaml", "stock: [ingot@chest]\n")]);
    let changed = rename(&folder, "prefabs/chest", "box");
    assert_eq!(changed["content/spawn_tables/loot.yaml"], "entries: [{ prefab: box_v1 }]\n");
    assert_eq!(changed["content/shops/odd.yaml"], "stock: [\"ingot@box\"]\n");
    assert!(changed["content/maps/cave.tmx"].contains("name=\"chest\" type=\"box\""), "{changed:?}");
    let aliases = &exported(&folder)["aliases"];
    assert_eq!([&aliases["prefabs"]["chest_v1"], &aliases["items"]["ingot@chest"]], ["box_v1", "ingot@box"]);
}

#[test]
fn a_record_whose_id_is_made_of_the_renamed_one_gets_an_alias_too() {
    let folder = game(&[
        ("oracle.toml", &format!("{CONFIG}[tables.parts]\nmessage = 'game.Part'\nid = ['item', 'note']\n")),
        ("content/parts/all.yaml", "- { item: ingot, note: hot }\n- { item: nail, note: ingot }\n"),
    ]);
    let parts = "- { item: bar, note: hot, aliases: [ingot-hot] }\n- { item: nail, note: ingot }\n";
    assert_eq!(rename(&folder, "items/ingot", "bar")["content/parts/all.yaml"], parts);
    refused(&folder, "parts/bar-hot", "x", "made of several keys");
}

#[test]
fn a_row_gets_a_column_for_its_alias_and_keeps_its_encoding() {
    let folder =
        game(&[("oracle.toml", &CONFIG.replace("\"prices.csv\"", "{ file = 'prices.csv', encoding = 'latin1' }"))]);
    let path = folder.path().join("prices.csv");
    std::fs::write(&path, b"id;name\nnail;\"Cl\xF3u\"\npin\n").unwrap();
    rename(&folder, "items/nail", "clé");
    rename(&folder, "items/clé", "tack");
    rename(&folder, "items/pin", "peg");
    assert_eq!(std::fs::read(&path).unwrap(), b"id;name;aliases\ntack;\"Cl\xF3u\";nail|cl\xE9\npeg;;pin\n");
    refused(&folder, "items/peg", "釘", "no letters");
}

#[test]
fn an_id_that_is_no_plain_word_is_quoted_and_an_id_that_is_no_file_name_is_written() {
    let changed = rename(&game(&[]), "items/ingot", "a: b");
    assert!(changed["content/items/ingot.mdx"].contains("\nid: \"a: b\"\n"), "{changed:?}");
    assert!(changed["dlc/winter/items/ingot.mdx"].contains("\nid: \"a: b\"\n"), "{changed:?}");
    assert!(changed["content/shops/smith.yaml"].starts_with("stock: [sword, 'a: b']\nlimits: { \"a: b\": 3 }"));
    assert!(rename(&game(&[]), "items/ingot", "null")["dlc/winter/shops/sled.yaml"].contains("- \"null\""));
}

#[test]
fn keys_paths_parents_and_records_of_an_overlay_are_renamed() {
    let folder = game(&[
        ("oracle.toml", &with_table("keyed = true\nid_from = 'path'")),
        ("content/items/more.yaml", "# Gems\nruby:\n  price: 9\nopal: { inherits: ruby }\n"),
    ]);
    let more = "# Gems\ngarnet:\n  price: 9\n  aliases: [ruby]\nopal: { inherits: garnet }\n";
    assert_eq!(rename(&folder, "items/ruby", "garnet")["content/items/more.yaml"], more);
    let moved = rename(&folder, "items/base", "kinds/tool");
    assert_eq!(moved["content/items/kinds/tool.mdx"], "---\nabstract: true\nmaxStack: 5\nrarity: rare\n---\n");
    assert!(rename(&folder, "shops/sled", "sledge").contains_key("dlc/winter/shops/sledge.yaml"));
}

#[test]
fn defaults_and_the_baseline_follow() {
    let proto =
        PROTO.replace("string sign = 4;", "string gift = 4 [(oracle.field) = { ref: 'items', default: 'sword' }];");
    let folder = game(&[
        ("oracle.toml", &format!("baseline = 'known'\n{}", with_table("lenient = true"))),
        ("proto/game.proto", &proto),
        ("content/items/sword.mdx", "---\ncolour: red\n---\n"),
    ]);
    succeed(&folder, &["check", "--write-baseline"]);
    let changed = rename(&folder, "items/sword", "blade");
    assert_eq!(changed["proto/game.proto"], proto.replace("'sword'", "'blade'"));
    assert!(changed["known"].contains("\"items/blade\""), "{changed:?}");
}

#[test]
fn a_workbook_is_listed_and_left_as_it_is() {
    let folder = game(&[("oracle.toml", &CONFIG.replace("prices.csv", "book.xlsx"))]);
    let mut book = Workbook::new();
    let sheet = book.add_worksheet().set_name("items").unwrap();
    sheet.write_row_matrix(0, 0, [["id", "scraps"], ["ingot", "nail"], ["nail", "ingot"]]).unwrap();
    book.save(folder.path().join("book.xlsx")).unwrap();
    refused(&folder, "items/nail", "tack", "a row of a workbook (book.xlsx, items!A3)");

    let before = files_in(&folder)["book.xlsx"].clone();
    let out = succeed(&folder, &["rename", "items/ingot", "bar"]).out;
    for cell in ["A2", "B3"] {
        assert!(out.contains(&format!("book.xlsx, items!{cell}: write `bar` in place of `ingot`")), "{out}");
    }
    assert_eq!(files_in(&folder)["book.xlsx"], before);
    assert_eq!(oracle(&folder, &["check"]).status, 1);
}

#[test]
fn a_rename_that_would_change_the_meaning_is_refused() {
    let folder = game(&[]);
    refused(&folder, "items/ignot", "bar", "did you mean `ingot`?");
    refused(&folder, "items/ingot", "sword", "has `sword` already");
    refused(&folder, "shops/smith", "sled", "has `sled` already");
    refused(&folder, "items/ingot", " ", "cannot be an id");
    refused(&folder, "items/ingot", "SWORD", "name-collision");

    write(folder.path(), "content/shops/odd.yaml", "stock: [&it ingot]\nsign: *it\n");
    refused(&folder, "items/ingot", "bar", "a YAML alias shares the id at content/shops/odd.yaml:1");
    write(folder.path(), "content/shops/odd.yaml", "sign: [\nstock: [ingot]\n");
    refused(&folder, "items/ingot", "bar", "a reference could be missed");

    let either = PROTO.replace(
        "stock = 1 [(oracle.field) = { ref: \"items\"",
        "stock = 1 [(oracle.field) = { ref: [\"shops\", \"items\"]",
    );
    refused(&game(&[("proto/game.proto", &either)]), "items/ingot", "stall", "would lead to another record");
}

#[test]
fn one_file_that_cannot_be_written_stops_all() {
    let folder = game(&[]);
    let path = folder.path().join("prices.csv");
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(path, permissions).unwrap();
    refused(&folder, "items/ingot", "bar", "prices.csv is read-only; nothing was written");
}

#[test]
fn with_alias_constants_an_alias_may_not_take_another_constant() {
    let pages = [("content/items/a.mdx", "---\naliases: [Sword, A]\n---\n")];
    succeed(game(&pages), &["check"]);
    let run = oracle(game(&[pages[0], ("oracle.toml", &with_table("alias_constants = true"))]), &["check"]);
    assert!(run.out.contains("`sword` and `Sword` would both be the constant `SWORD`"), "{}", run.out);
    assert!(!run.out.contains("constant `A`"), "{}", run.out);
}

#[test]
fn a_variant_gets_an_id_of_its_own() {
    let changed = rename(&game(&[]), "prefabs/chest_v1", "trunk");
    assert!(
        changed["content/prefabs/chest.mdx"].contains("variantId: 1\n    id: trunk\n    aliases: [chest_v1]\n"),
        "{changed:?}"
    );
}

#[test]
fn a_name_with_escapes_and_a_tag_in_a_rust_attribute_are_found() {
    let light = "#[derive(oracle_runtime::PrefabTag)]\n#[oracle(incompatible(heavy))]\npub struct Light;\n";
    let folder = game(&[("content/shops/py.json", r#"{"draft": true, "stock": ["\u0069ngot"]}"#)]);
    write(folder.path(), "src/components.rs", &(read(&folder, "src/components.rs") + light));
    assert_eq!(rename(&folder, "items/ingot", "bar")["content/shops/py.json"], r#"{"draft": true, "stock": ["bar"]}"#);
    assert!(rename(&folder, "tags/heavy", "dense")["src/components.rs"].contains("incompatible(dense)"));
}

#[test]
fn aliases_go_where_the_table_reads_them() {
    let page = ("content/items/sword.mdx", "---\naliases: [/old/url]\n---\n");
    let folder = game(&[page, ("oracle.toml", &with_table("ignore = ['aliases']"))]);
    let out = succeed(&folder, &["rename", "items/sword", "blade"]).out;
    assert!(out.contains("can have no alias, so saves that hold `sword` will not find it"), "{out}");
    assert_eq!(read(&folder, "content/items/blade.mdx"), page.1);

    let folder = game(&[page, ("oracle.toml", &with_table("ignore = ['aliases']\nrename = { was = 'aliases' }"))]);
    assert_eq!(
        rename(&folder, "items/sword", "blade")["content/items/blade.mdx"],
        "---\naliases: [/old/url]\nwas: [sword]\n---\n"
    );

    let folder = game(&[("prices.csv", "id\nnail\n")]);
    rename(&folder, "items/nail", "p|q");
    rename(&folder, "items/p|q", "r");
    assert_eq!(exported(&folder)["aliases"]["items"], serde_json::json!({ "nail": "r", "p|q": "r" }));
}

#[test]
fn rows_that_fill_a_list_follow_their_record_and_a_number_stays() {
    let sheets = "{ file = 'parts.csv', into = 'recipe', by = 'of' }]\nkey = 'price'";
    let folder = game(&[
        ("oracle.toml", &CONFIG.replace("\"prices.csv\"]", &format!("'prices.csv', {sheets}"))),
        ("parts.csv", "of,item\nnail,ingot\n10,nail\n"),
    ]);
    assert_eq!(rename(&folder, "items/nail", "tack")["parts.csv"], "of,item\ntack,ingot\n10,tack\n");
}

#[test]
fn a_json_map_and_a_template_follow_a_prefab() {
    let template = "<template><object name=\"chest\" type=\"chest\"/></template>";
    let objects =
        r#"{"id":1,"name":"chest","type":"chest","x":0,"y":0},{"id":2,"template":"../../chest.tx","x":0,"y":0}"#;
    let map = format!(
        r#"{{"orientation":"orthogonal","width":1,"height":1,"tilewidth":8,"tileheight":8,"layers":[{{"type":"objectgroup","objects":[{objects}]}}]}}"#
    );
    let changed = rename(&game(&[("content/maps/hall.tmj", &map), ("chest.tx", template)]), "prefabs/chest", "box");
    assert_eq!(changed["content/maps/hall.tmj"], map.replace(r#""type":"chest""#, r#""type":"box""#));
    assert_eq!(changed["chest.tx"], template.replace("type=\"chest", "type=\"box"));
}
