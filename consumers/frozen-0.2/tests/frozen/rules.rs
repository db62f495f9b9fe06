//! A game's own rules, and what they can read.

use oracle_build::{Field, FieldError, FromField, Project, Record, Severity};
use std::collections::BTreeMap;
use std::time::Duration;

fn game() -> Project {
    Project::new(env!("CARGO_MANIFEST_DIR"))
}

fn first<'a, T: FromField<'a>>(list: &Field<'a>) -> Result<T, FieldError> {
    list.get("0")
}

#[test]
fn fields_are_read_as_rust_types() -> Result<(), Box<dyn std::error::Error>> {
    let compilation = game().group("server").overlay("fair").compile();
    let record = |table, id| compilation.model().unwrap().table(table).unwrap().record(id).unwrap();
    let (ale, pilgrim) = (record("goods", "ale"), record("guests", "pilgrim"));
    assert_eq!((ale.get::<u32>("price")?, ale.get::<i64>("margin")?, ale.get::<f64>("weight")?), (12, 3, 1.5));
    assert_eq!(ale.get::<String>("grade")?, "GRADE_FINE");
    assert!(record("rooms", "hall").get::<bool>("heated")?);
    assert_eq!(record("house", "inn").get::<Duration>("lease")?.as_secs(), 172_800);
    assert_eq!(pilgrim.get::<Vec<String>>("orders")?, ["bread", "barley"]);
    assert_eq!(pilgrim.get::<BTreeMap<String, String>>("moods")?["tired"], "Yawn");
    assert!(pilgrim.get::<Option<Record>>("follows")?.is_none());
    let good = first::<Field>(&ale.field("recipe")?)?.field("good")?;
    assert_eq!((good.pointer(), good.read::<Record>()?.id()), ("/recipe/0/good", "barley"));
    assert!(ale.field("pirce").unwrap_err().to_string().contains("pirce"));
    Ok(())
}

#[test]
fn a_finding_names_the_cell_that_set_the_value() {
    let project = game().try_rule("no-discount", |model, findings| {
        let attic = model.table("rooms").unwrap().record("attic").unwrap();
        findings.error(attic, attic.field("discount")?.pointer(), "it is too cheap");
        Ok(())
    });
    let compilation = project.compile();
    let [finding] = compilation.diagnostics() else { panic!("{:?}", compilation.diagnostics()) };
    assert_eq!((finding.code(), finding.location().unwrap().cell().as_deref()), ("no-discount", Some("rooms!B2")));
}

#[test]
fn each_rule_reports_its_code() {
    let compilation = game().overlay(concat!(env!("CARGO_MANIFEST_DIR"), "/mods/wrong")).compile();
    let errors = compilation.diagnostics().iter().filter(|diagnostic| diagnostic.severity() == Severity::Error);
    let mut codes: Vec<_> = errors.map(|error| error.code()).collect();
    codes.sort_unstable();
    let expected =
        "cycle dangling-ref duplicate-id gentle-effects hot-hearth missing-field operator order placeholder range";
    assert_eq!(codes.join(" "), expected);
}
