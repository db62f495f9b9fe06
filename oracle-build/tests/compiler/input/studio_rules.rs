//! `[rules]` in oracle.toml.

use super::{CLEAN, assert_says, marks};
use crate::support::{compile, files};

const AXE: &str = "[{ id: axe, name: Axe, price: 30, weight: 0.1, rarity: very-rare, heal: 0, serial: -9007199254740993, \
    recipe: [{ item: log, amount: 2 }, { amount: 2, item: log }], levels: { smith: 3 }, notes: [a, b], \
    extra: { deep: [1, null, { flag: true }] } }]";

fn rule_on(on: &str, check: &str, more: &str, items: &str) -> String {
    format!(
        "@@ +oracle.toml\n[rules.mine]\non = '{on}'\ncheck = \"\"\"{check}\"\"\"\nmessage = 'no good'\n{more}\n\
         @@ content/items/all.yaml\n{items}"
    )
}

/// A rule that only the item `axe` must meet.
fn of_axe(check: &str) -> String {
    rule_on("items", &format!("this.id != 'axe' || ({check})"), "", AXE)
}

/// The one diagnostic's code, message and help.
#[track_caller]
fn only(fixture: &str) -> String {
    match compile(fixture).diagnostics() {
        [one] => format!("{}: {}; {}", one.code(), one.message(), one.help().unwrap_or_default()),
        other => panic!("{other:#?}"),
    }
}

#[test]
fn values_are_as_the_manual_says() {
    for check in [
        "this.price == 30 && this.price / 4 == 7 && this.serial == -9007199254740993",
        "this.weight == 0.1 && this.weight * double(this.price) == 3.0",
        "this.rarity == 'RARITY_VERY_RARE' && this.movement in ['MOVEMENT_STILL']",
        "has(this.stackable) && !this.stackable && this.ref == ''",
        "!has(this.max_stack) && !has(this.bonus) && !has(this.spell) && has(this.heal) && this.heal == 0",
        "this.recipe[0].item == 'log' && items[this.recipe[0].item].name == 'Log' && this.recipe[0] == this.recipe[1]",
        "this.levels.smith == 3 && !('cook' in this.levels) && ['a', 'b'] == this.notes",
        "this.extra.deep[1] == null && this.extra.deep[2].flag",
        "size(items) == 2 && 'log' in items && !('saw' in items) && items.exists_one(id, items[id].price == 30)",
        "this.recipe.map(part, part.amount).filter(amount, amount > 1) == [2, 2] && items['log'] != items['axe']",
        "this.notes.all(at, note, at == 0 || note > this.notes[at - 1]) && math.greatest(1, this.price) == 30",
        "this.name.matches('^[A-Z][a-z]+$') && !matches(this.name, 'y') && this.name.startsWith('A')",
        "duration('90s') > duration('1m')",
    ] {
        assert_eq!(marks(&of_axe(check)), CLEAN, "{check}");
        assert_eq!(marks(&of_axe(&format!("!({check})"))), ["mine @ axe"], "{check}");
    }
}

#[test]
fn a_rule_on_a_message_runs_wherever_that_is_used_and_reports_an_inherited_value_once() {
    let items = "[{ id: base, abstract: true, recipe: [{ item: log, amount: 9 }] }, { id: a, inherits: base }, \
                 { id: b, inherits: base, recipe: { $add: [{ item: log, amount: 1 }, { amount: 8, item: a }] } }]";
    let found = |at| marks(&rule_on("game.Ingredient", "this.amount < 5", at, items));
    assert_eq!(found("at = 'amount'"), ["mine @ 9", "mine @ 8"]);
    assert_eq!(found("level = 'warn'"), ["warning mine @ { item: log", "warning mine @ { amount: 8"]);
    assert_eq!(found("level = 'allow'"), CLEAN);
}

#[test]
fn a_rule_on_a_component_sees_defaults_patches_and_variants() {
    let prefabs = "[]\n@@ content/prefabs/all.yaml\n\
        [{ id: a, components: { Health: { max: 5 } }, variants: [{ variantId: 1, patch: { Health: { current: 6 } } }] }]";
    assert_eq!(marks(&rule_on("Health", "this.current <= this.max", "at = 'current'", prefabs)), ["mine @ 6"]);
    let check = "!has(this.components.Health) || this.components.Health.current < 6";
    assert_eq!(marks(&rule_on("prefabs", check, "at = 'components.Health.current'", prefabs)), ["mine @ 6"]);
}

#[test]
fn a_wrong_name_is_refused_where_no_record_reaches_it() {
    for (check, words) in [
        ("this.maxStack > 0", "did you mean `max_stack`"),
        ("has(this.bonsu)", "did you mean `bonus`"),
        ("this['pirce'] > 0", "did you mean `price`"),
        ("this.recipe.all(part, items[part.item].bonus.atack > 0)", "did you mean `attack`"),
        (
            "this.recipe.filter(part, true).map(part, items[part.item]).all(item, item.nmae == '')",
            "did you mean `name`",
        ),
        ("this.recipe[0].item.price > 0", "items[this.item]"),
        ("itmes['log'].price > 0", "did you mean `items`"),
        ("price > 0", "`this.price`"),
        ("this.rarity == 'rare'", "`RARITY_RARE`"),
        ("'RARITY_RAER' != this.rarity", "did you mean `RARITY_RARE`"),
        ("this.rarity in ['RARITY_RARE', 'RARITY_EPIC']", "no value `RARITY_EPIC`"),
        ("{'RARITY_RAER': 1}[this.rarity] > 0", "no value `RARITY_RAER`"),
        ("this.rarity == 1", "never equal"),
        ("this.rarity > 'RARITY_RARE'", "by the alphabet"),
        ("has(this.effect)", "oneof"),
        ("this.name.startWith('a')", "did you mean `startsWith`"),
        ("this.name.matches('(')", "no regular expression"),
        ("this.price = 3", "not valid CEL"),
    ] {
        let said = only(&rule_on("game.Item", &format!("true || {check}"), "", "[]"));
        assert!(said.starts_with("config: ") && said.contains(words), "{check}: {said}");
    }
    assert!(only(&rule_on("items", "this.price", "", "[]")).contains("must give a bool"));
    assert!(only(&rule_on("Item", "true", "", "[]")).contains("did you mean `game.Item`"));
    assert!(only(&rule_on("items", "true", "at = 'pirce'", "[]")).contains("did you mean `price`"));
    let unused = "[]\n@@ proto/more.proto\nsyntax = 'proto3'; package more; message Unused { uint32 size = 1; }";
    assert!(only(&rule_on("more.Unused", "this.szie > 0", "", unused)).contains("did you mean `size`"));
}

#[test]
fn a_rule_that_cannot_be_evaluated_fails() {
    for (check, words) in [
        ("this.weight * this.price > 1.0", "double(..)"),
        ("this.price + 0.5 > 1.0", "double(..)"),
        ("this.bonus.attack > 0", "`bonus` is absent"),
        ("items['saw'].price > 0", "`items/saw` is absent"),
        ("1 / this.heal > 0", "divides by zero"),
        ("this.notes[2] == ''", "outside its list"),
        ("this.serial * this.serial > 0", "64 bits"),
    ] {
        let said = only(&of_axe(check));
        assert!(said.starts_with("mine: ") && said.contains(words), "{check}: {said}");
    }
}

#[test]
fn a_value_with_an_error_of_its_own_is_not_judged() {
    let found =
        |items| marks(&rule_on("items", "this.recipe.all(part, items[part.item].price < part.amount)", "", items));
    assert_eq!(found("[{ id: a, recipe: [{ item: gone }] }]"), ["dangling-ref @ gone"]);
    assert_eq!(found("[{ id: a, recipe: [{ item: b }] }, { id: b, price: x }]"), ["type @ x"]);
}

#[test]
fn its_name_is_a_code_for_lints_and_baselines() {
    let fixture = rule_on("items", "this.price < 9", "[lints]\nmine = 'warn'", "[{ id: a, price: 9 }]");
    assert_eq!(marks(&fixture), ["warning mine @ a"]);
    let mut files = files(&fixture);
    files.get_mut("oracle.toml").unwrap().insert_str(0, "baseline = 'known.txt'\n");
    let (path, text) = oracle_core::Project::in_memory(files.clone())
        .without_baseline()
        .compile()
        .baseline()
        .map(|(path, text)| (path.to_owned(), text))
        .unwrap();
    files.insert(path, text);
    assert_eq!(oracle_build::Project::in_memory(files).compile().diagnostics(), []);

    assert_says(&of_axe("true").replace("rules.mine", "rules.cycle"), "config @ cycle", "built-in");
    assert_says(&of_axe("true").replace("message = 'no good'", ""), "config @ mine", "needs `message`");
}

#[test]
fn a_rule_that_would_run_away_meets_a_limit() {
    let doubled = |step: &str| format!("['abcdefgh']{}.size() > 0", format!(".map(x, {step})").repeat(28));
    for (check, words) in [
        (format!("{}true{}", "(".repeat(500), ")".repeat(500)), "deeper than 32"),
        (format!("0 < 1{}", "+1".repeat(2000)), "deeper than 32"),
        (format!("this{}", ".a".repeat(2000)), "deeper than 32"),
        (format!("{}true", "true && ".repeat(600)), "4096 bytes"),
        (doubled("x + x + x + x"), "5000000 steps"),
    ] {
        let said = only(&rule_on("items", &check, "", "[]"));
        assert!(said.starts_with("limit: ") && said.contains(words), "{said}");
    }
    let deepest = format!("0 < 1{} && {}true", "+1".repeat(28), "true && ".repeat(400));
    assert_eq!(marks(&rule_on("items", &deepest, "", "[]")), CLEAN);
    // The first operand of each chain is a chain again, which makes the deepest tree that the parser lets through.
    let chains = format!("0 < {}1{}", "(".repeat(25), format!("{})", "+1".repeat(25)).repeat(25));
    assert!(marks(&rule_on("items", &chains, "", "[]")).iter().all(|mark| mark.starts_with("limit")));
}

#[test]
fn the_limit_is_on_the_steps_of_all_records_together() {
    let heirs: String = (0..60).map(|number| format!("- {{ id: i{number}, inherits: long }}\n")).collect();
    let items = format!("- {{ id: long, name: {} }}\n{heirs}", "x".repeat(640_000));
    let reading = |times| rule_on("items", &vec!["this.name != ''"; times].join(" && "), "", &items);
    assert_eq!(marks(&reading(8)), CLEAN);
    assert!(only(&reading(9)).starts_with("limit: "));
}
