//! Categories, types, labels and the route scan.

use super::{findings, listing};
use crate::support::export;
use serde_json::json;

const HEROES: &str = "@@ content/prefabs/heroes.yaml
- { id: knight, category: Character, type: HERO_KNIGHT, tags: [friendly], labels: [Starter], assetPath: Art/People/Guards/K.prefab }
- { id: mage, category: 2, typeId: 1, addressableKey: wizard, assetPath: Art/People/M.prefab }
@@ content/registry.yaml
basePath: Art
categories: game.Category
routes:
  - { category: character, types: game.Hero, relativePath: People }
";

#[test]
fn a_type_is_named_or_numbered() {
    let prefabs = &export(HEROES)["prefabs"];
    let key = |id: &str| json!(["category", "type", "typeId", "addressableKey"].map(|key| &prefabs[id][key]));
    assert_eq!(key("knight"), json!(["CATEGORY_CHARACTER", "HERO_KNIGHT", 0, "knight"]));
    assert_eq!(key("mage"), json!(["CATEGORY_CHARACTER", "HERO_MAGE", 1, "wizard"]));
}

#[test]
fn a_wrong_type_is_one_error() {
    for (keys, code) in [
        ("category: character, type: knigt", "unknown-enum"),
        ("category: character, typeId: 9", "unknown-enum"),
        ("category: charcter, type: none", "unknown-enum"),
        ("category: character, type: none, typeId: 0", "duplicate-key"),
        ("type: none", "missing-field"),
    ] {
        let prefab = listing(&format!("{{ {keys}, variants: [{{ variantId: 1, fallbackVariantId: 0 }}] }}"));
        assert_eq!(findings(&format!("{HEROES}{prefab}")), [format!("error {code} p.yaml:1")], "{keys}");
    }
    assert_eq!(findings(&HEROES.replace("game.Hero", "Hero")), ["error schema registry.yaml:4"]);
}

#[test]
fn labels_come_from_the_route_the_type_and_the_groups() {
    let groups = "labelGroups:
  - { groupName: Allies, includedTags: [friendly, quest-related] }
  - { groupName: Foes, includedTags: [hostile], addressableLabel: War }";
    let prefabs = &export(&format!("{HEROES}{groups}"))["prefabs"];
    assert_eq!(
        prefabs["knight"]["labels"],
        json!(["Pool/Allies", "Pool/Character", "Pool/Character/Knight", "Starter"])
    );
    assert_eq!(prefabs["mage"]["labels"], json!(["Pool/Character", "Pool/Character/Mage"]));
}

#[test]
fn a_child_does_not_inherit_the_labels_that_its_parent_was_given() {
    let child = listing("{ inherits: knight, inheritBaseTags: false }");
    let export = export(&format!("{HEROES}labelGroups: [{{ groupName: Allies, includedTags: friendly }}]\n{child}"));
    assert_eq!(export["prefabs"]["p"]["labels"], json!(["Pool/Character", "Starter"]));
}

#[test]
fn among_a_categorys_routes_the_deepest_folder_that_holds_the_asset_wins() {
    let second = "  - { category: character, relativePath: People/Guards, addressableLabel: Guards }";
    let prefabs = &export(&format!("{HEROES}{second}"))["prefabs"];
    assert_eq!(prefabs["knight"]["labels"], json!(["Guards", "Guards/Knight", "Starter"]));
    assert_eq!(prefabs["mage"]["labels"], json!(["Pool/Character", "Pool/Character/Mage"]));
    let other_types = format!("{HEROES}  - {{ category: character, types: game.Rarity }}");
    assert_eq!(findings(&other_types), ["error duplicate-key registry.yaml:5"]);
}

#[test]
fn the_scan_sorts_files_into_registered_unregistered_and_missing() {
    let config = "@@ oracle.toml
assets = \"game\"
[tables.items]
message = \"game.Item\"
[lints]
missing-asset = \"warn\"
@@ game/Art/People/Guards/K.prefab
@@ game/Art/People/Guards/K.prefab.meta
@@ game/Art/People/Spare.prefab
@@ game/Art/Elsewhere/Other.prefab
";
    let compile = |fixture: &str| oracle_core::Project::in_memory(crate::support::files(fixture)).compile();
    let compilation = compile(&format!("{config}{}", HEROES.replace("People/Guards/K", "People\\Guards\\K")));
    let scan = compilation.model().unwrap().route_scan().unwrap();
    assert_eq!(scan.registered, ["Art/People/Guards/K.prefab"]);
    assert_eq!(scan.unregistered, ["Art/People/Spare.prefab"]);
    assert_eq!(scan.missing, ["Art/People/M.prefab"]);
    assert!(compile(HEROES).model().unwrap().route_scan().is_none());
}
