//! `single`, `index`, `enum`, and an id of several keys.

use super::{CLEAN, assert_says, ids, items, marks};

fn table(keys: &str, items: &str) -> String {
    format!("@@ +oracle.toml\n{keys}\n@@ content/items/all.yaml\n{items}")
}

#[test]
fn a_single_table_has_one_record_that_counts() {
    assert_eq!(marks(&table("single = true", "[{ id: a, abstract: true }, { id: b, draft: true }]")), CLEAN);
    let made = "[]\n@@ content/prefabs/p.yaml\n{ data: { items: log }, dataOverrides: { items: { name: B } } }";
    assert_eq!(marks(&table("single = true", made)), CLEAN);
    assert_says(&table("single = true", "[{ id: x }, { id: y }]"), "single @ x", "has 3");
    let none = table("single = true", "[]\n@@ content/items/log.mdx\n---\ndraft: true\n---");
    assert_says(&none, "single @ items", "has none");
    assert_eq!(marks(&none.replace("[]", "[")).len(), 1, "a broken file may hold the record");
}

#[test]
fn an_index_names_fields_that_can_be_keys() {
    assert_eq!(marks(&table("index = ['maxStack', 'levels', ['recipe.item', 'rarity']]", "[]")), CLEAN);
    assert_says(&table("index = ['pirce']", "[]"), "config @ 'pirce'", "did you mean `price`");
    assert_says(&table("index = ['price.x']", "[]"), "config @ 'price.x'", "no field `x`");
    assert_says(&table("index = ['bonus']", "[]"), "config @ 'bonus'", "a key is a number");
    assert_says(&table("index = [['notes', 'recipe.item']]", "[]"), "config @ 'notes'", "only one field");
    assert_says(&table("index = [[]]", "[]"), "config @ [", "1 to 4");
    assert_says(&table("index = ['price', \"price\"]", "[]"), "name-collision @ \"price\"", "`by_price`");
}

#[test]
fn an_enum_needs_few_ids_that_differ_as_variants() {
    let many = |count| (1..count).map(|number| format!("- id: i{number}\n")).collect::<String>();
    assert_eq!(marks(&table("enum = true", &many(1024))), CLEAN);
    assert_says(&table("enum = true", &many(1025)), "limit @ items", "1024");
    assert_says(&table("enum = true", "[{ id: a-1 }, { id: a1 }]"), "name-collision @ a1", "the variant `A1`");
}

#[test]
fn an_id_of_several_keys_is_their_values_joined() {
    let parts = |items: &str| {
        table("id = ['name', 'tier']", &format!("{items}\n@@ content/items/log.mdx\n---\nabstract: true\n---"))
    };
    let all = items(&parts(
        "[{ name: axe, tier: 2, inherits: log }, { name: axe, tier: 3, id: axe-3, recipe: [{ item: axe-2 }] }]",
    ));
    assert_eq!(ids(&all), ["axe-2", "axe-3"]);
    assert_says(&parts("[{ name: axe }]"), "missing-field @ { name: axe", "`tier`");
    assert_says(&parts("[{ name: axe, tier: 2, id: hatchet }]"), "duplicate-key @ hatchet", "`axe-2`");
    assert_eq!(marks(&parts("[{ name: a-b, tier: c }, { name: a, tier: b-c }]")), ["duplicate-id @ { name: a"]);
    let draft = parts("[{ name: a, tier: 1, draft: true }, { name: b, tier: 1, recipe: [{ item: a-1 }] }]");
    assert_eq!(marks(&draft), ["draft-ref @ a-1"]);
}
