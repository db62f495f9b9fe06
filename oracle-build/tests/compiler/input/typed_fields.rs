//! `Record::get`, for the rules in build.rs.

use crate::support::compile;
use oracle_build::{Field, Record};
use std::collections::BTreeMap;

fn with_axe(test: impl FnOnce(Record)) {
    let axe =
        "rarity: rare\nweight: 0.1\nserial: -5\nlevels: { a/b: 2 }\nrecipe: [{ item: log }]\nextra: { x: [true] }";
    let compilation = compile(&format!("@@ content/items/axe.yaml\n{axe}"));
    test(compilation.model().unwrap().table("items").unwrap().record("axe").unwrap());
}

#[test]
fn zeros_are_present_and_what_is_unset_is_none() {
    with_axe(|axe| {
        assert_eq!((axe.get("price"), axe.get("stackable"), axe.get("weight")), (Ok(0u32), Ok(false), Ok(0.1)));
        assert_eq!(
            ["rarity", "movement", "name"].map(|path| axe.get::<String>(path).unwrap()),
            ["RARITY_RARE", "MOVEMENT_STILL", ""]
        );
        for unset in ["maxStack", "heal", "bonus.attack", "recipe.1.amount", "levels.c"] {
            assert_eq!(axe.get::<Option<i32>>(unset), Ok(None), "{unset}");
        }
        assert_eq!(axe.get("levels"), Ok(BTreeMap::from([("a/b".to_owned(), 2)])));
        assert_eq!(axe.get("extra.x.0"), Ok(true));
    });
}

#[test]
fn a_field_leads_on_and_knows_its_pointer() {
    with_axe(|axe| {
        let item = axe.get::<Vec<Field>>("recipe").unwrap()[0].field("item").unwrap();
        assert_eq!((item.pointer(), item.read::<Record>().unwrap().id()), ("/recipe/0/item", "log"));
        assert_eq!(axe.field("max_stack").unwrap().pointer(), "/maxStack");
        assert_eq!(axe.field("levels.a/b").unwrap().pointer(), "/levels/a~1b");
    });
}

#[test]
fn a_misspelt_path_or_a_wrong_type_is_an_error() {
    with_axe(|axe| {
        for (path, words) in [
            ("on_use", "`game.Item` has no field `on_use`"),
            ("bonus.atack", "did you mean `attack`"),
            ("recipe.7.amuont", "did you mean `amount`"),
            ("recipe.amount", "is a list"),
            ("price.x", "has no field `x`"),
            ("name", "`name` of `items/axe` is not a whole number"),
            ("serial", "fits `u32`"),
        ] {
            let error = axe.get::<Option<u32>>(path).unwrap_err().to_string();
            assert!(error.contains(words), "{path}: {error}");
        }
        assert!(axe.get::<u32>("heal").unwrap_err().to_string().contains("is not set"));
    });
}
