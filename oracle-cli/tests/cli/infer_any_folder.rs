//! Whatever a folder holds, what is inferred from it passes the check.

use crate::support::{project, write};
use oracle_build::__cli::{Inferred, Request, infer};
use oracle_build::Project;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

const RESERVED: &str = "id|ID|ref|key|slug|name|inherits|abstract|aliases|draft|Draft|title|sidebar|head|next|$schema";
const KEYS: &str =
    "a|b|text|type|Type|item_id|max_hp|maxHp|max hp|max_hp2|a_entry|2h|1|01|-1|a.b||_|é|龍|self|\"|*|r0|r1";
const SCALARS: &str = "~||0|1|-1|007|0x1F|1.5|1e999|.nan|9007199254740993|18446744073709551616|true|no|''|' '|'5'|\
                       r0|r1|r2|fire|Fire|ice-cold|type_fire|unspecified|2h|2024-01-02";

/// Stands for a text that no other value is, and that must reach the export.
const MARK: &str = "mark!";

/// A mapping in flow style. Its keys may fold alike, but are not the same.
fn mapping(keys: Vec<&'static str>, value: impl Strategy<Value = String>) -> impl Strategy<Value = Vec<String>> {
    proptest::collection::btree_map(select(keys), value, 0..5).prop_map(|entries| {
        entries.into_iter().map(|(key, value)| format!("{}: {value}", serde_json::json!(key))).collect()
    })
}

fn value() -> impl Strategy<Value = String> {
    let scalar = prop_oneof![4 => select(Vec::from_iter(SCALARS.split('|'))), 1 => Just(MARK)].prop_map(str::to_owned);
    scalar.prop_recursive(3, 12, 4, |inner| {
        let list = vec(inner.clone().prop_filter("a list has no gaps", |one| !one.is_empty()), 0..4);
        prop_oneof![
            list.prop_map(|elements| format!("[{}]", elements.join(", "))),
            mapping(KEYS.split('|').collect(), inner).prop_map(|entries| format!("{{ {} }}", entries.join(", "))),
        ]
    })
}

/// Few keys, so that records share them.
fn records(keys: Vec<&'static str>) -> impl Strategy<Value = Vec<Vec<String>>> {
    proptest::sample::subsequence(keys, 1..7).prop_flat_map(|keys| vec(mapping(keys, value()), 1..8))
}

/// Infers, and returns the export too.
fn adopt(files: &[(String, String)]) -> Result<(Inferred, String), String> {
    let game = project(&[]);
    files.iter().for_each(|(name, text)| write(&game.path().join("content/items"), name, text));
    let request = Request { folder: "content/items".to_owned(), table: None, message: None };
    let inferred = infer(game.path(), &[request], &drop)?.remove(0);
    write(game.path(), &inferred.proto_file, &inferred.proto);
    write(game.path(), "oracle.toml", &inferred.config);
    let compilation = Project::new(game.path()).compile();
    assert!(
        compilation.diagnostics().is_empty(),
        "{:?}\n{}{}",
        compilation.diagnostics(),
        inferred.proto,
        inferred.config
    );
    let model = compilation.model().unwrap();
    assert_eq!(model.table("items").unwrap().records().len(), inferred.records);
    Ok((inferred, model.export_json(None)))
}

fn file(position: usize, record: &str) -> (String, String) {
    match position % 3 {
        0 => (format!("r{position}.yaml"), record.to_owned()),
        _ => (format!("r{position}.mdx"), format!("---\n{record}\n---\n")),
    }
}

proptest! {
    #![proptest_config(Config { cases: 100, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Config::default() })]

    #[test]
    fn no_record_and_no_text_is_lost_unless_it_is_said(records in records(KEYS.split('|').collect())) {
        let records = records.iter().map(|entries| ["level: 1".to_owned()].iter().chain(entries).cloned().collect::<Vec<_>>());
        let files: Vec<_> = records.enumerate().map(|(position, lines)| file(position, &lines.join("\n"))).collect();
        let marks: usize = files.iter().map(|(_, text)| text.matches(MARK).count()).sum();
        let has_huge_number = |(_, text): &(String, String)| ["1e999", ".nan", "9007", "1844"].iter().any(|huge| text.contains(huge));
        match adopt(&files) {
            Ok((inferred, exported)) if inferred.losses.is_empty() => {
                prop_assert_eq!((inferred.records, exported.matches(MARK).count()), (files.len(), marks), "{}", inferred.proto);
            }
            outcome => prop_assert!(files.iter().any(has_huge_number), "{outcome:?}"),
        }
    }

    #[test]
    fn reserved_keys_lists_and_holders_pass_or_are_refused_for_a_reason(
        records in records(RESERVED.split('|').chain(["a", "type", "1"]).collect()),
        form in select(vec!["{ @ }", "[{ @ }]", "item: { @ }", "{ draft: no, item: [{ name: x, @ }] }"]),
    ) {
        let files = records.iter().enumerate().map(|(position, entries)| file(position, &form.replace('@', &entries.join(", "))));
        if let Err(reason) = adopt(&files.collect::<Vec<_>>()) {
            prop_assert!(form != "{ @ }" && reason.starts_with("no file can be read as a record"), "{reason}");
        }
    }
}
