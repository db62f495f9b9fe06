//! Whatever a folder holds, what is inferred from it passes the check, and keeps every value.

use crate::support::{project, write};
use oracle_core::Project;
use oracle_tools::infer::{Inferred, Request, infer};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};
use std::collections::BTreeMap;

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
    for (name, text) in files {
        write(&game.path().join("content/items"), name, text);
    }
    let request = Request { sheet: None, folder: "content/items".to_owned(), table: None, message: None };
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

/// Scalars as JSON spells them, which is YAML too. Those of one line are easily taken for one type.
const LOOKALIKES: [&str; 5] = [
    r#"0 7 -1 4294967296 "7" "007" "0x10" "1e3" "+7" "7.0""#,
    r#"1.2 0.1 2 16777217 1e3 0.30000000000000004 "1.2" "1.10" "1e3" ".5""#,
    r#"1.5 3 9007199254740993 18446744073709551615 18446744073709551616 "9007199254740993""#,
    r#"true false "true" "no" "On" "False""#,
    r#""t1-2" "t12" "fire" "a" "A" "1e3" "base""#,
];

/// A record's fields, each with a scalar of `LOOKALIKES`.
type Fields = BTreeMap<String, &'static str>;

#[derive(Clone, Copy, Debug)]
enum Layout {
    Pages,
    IndexAndPlainPages,
    Translations,
    ListWithSlugs,
    KeyedJson,
    KeyedYamlFiles,
}

/// The first is the base of the others.
fn family() -> impl Strategy<Value = Vec<Fields>> {
    let columns = LOOKALIKES.map(|line| proptest::sample::subsequence(Vec::from_iter(line.split(' ')), 2));
    columns.prop_flat_map(|columns| {
        let record = columns.map(|choices| proptest::option::weighted(0.7, select(choices))).prop_map(|values| {
            let fields = values.into_iter().enumerate();
            fields.filter_map(|(column, value)| Some((format!("f{column}"), value?))).collect()
        });
        vec(record, 3..6)
    })
}

/// The id that the record at `position` must get.
fn id(layout: Layout, position: usize) -> String {
    match (layout, position) {
        (_, 0) => "the-base".to_owned(),
        (Layout::Translations, _) => format!("{}/iron-axe", ["en", "de", "fr", "pt-BR"][position - 1]),
        _ => format!("iron-axe-{position}"),
    }
}

fn lay_out(layout: Layout, parent_key: &str, family: &[Fields]) -> Vec<(String, String)> {
    let (mut files, mut entries) = (Vec::new(), Vec::new());
    for (position, fields) in family.iter().enumerate() {
        let id = id(layout, position);
        let mut record = format!(r#"{{ "number": {position}, "name": "Iron Axe {position}""#);
        record += &if position == 0 {
            r#", "abstract": true"#.to_owned()
        } else {
            format!(r#", "{parent_key}": "the-base""#)
        };
        for (key, value) in fields {
            record += &format!(r#", "{key}": {value}"#);
        }
        let page = format!("---\n{record} }}\n---\n");
        match layout {
            Layout::IndexAndPlainPages if position % 2 == 1 => files.push((format!("{id}/index.md"), page)),
            Layout::Pages | Layout::IndexAndPlainPages | Layout::Translations => files.push((format!("{id}.md"), page)),
            Layout::ListWithSlugs => entries.push(format!(r#"{record}, "short": "{id}" }}"#)),
            Layout::KeyedJson | Layout::KeyedYamlFiles => entries.push(format!(r#""{id}": {record} }}"#)),
        }
    }
    match layout {
        Layout::ListWithSlugs => vec![("all.json".to_owned(), format!("[{}]", entries.join(",")))],
        Layout::KeyedJson => vec![("all.json".to_owned(), format!("{{{}}}", entries.join(",")))],
        Layout::KeyedYamlFiles => {
            entries.chunks(2).enumerate().map(|(part, lines)| (format!("{part}.yaml"), lines.join("\n"))).collect()
        }
        _ => files,
    }
}

/// Whether `exported` is the scalar that was `written`. Text must keep its spelling, and a number its value.
fn is_kept(written: &str, exported: &Value) -> bool {
    let text = written.trim_matches('"');
    match exported {
        // The export leaves a zero out.
        Value::Null => ["0", "false"].contains(&text),
        Value::Bool(flag) => flag.to_string() == text,
        // An enum's value has the field's name before it.
        Value::String(name) if name.starts_with("F4_") => name[3..] == text.to_uppercase().replace('-', "_"),
        Value::String(exported) => exported == text,
        Value::Number(number) => {
            let shortest = number.as_f64().unwrap().to_string();
            shortest == text || written == "1e3" && shortest == "1000"
        }
        _ => false,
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
    fn every_record_keeps_its_id_its_values_and_those_of_its_base(
        family in family(),
        layout in select(vec![
            Layout::Pages,
            Layout::IndexAndPlainPages,
            Layout::Translations,
            Layout::ListWithSlugs,
            Layout::KeyedJson,
            Layout::KeyedYamlFiles,
        ]),
        parent_key in select(vec!["inherits", "extends", "parent", "copy-from", "like"]),
    ) {
        let (inferred, exported) = adopt(&lay_out(layout, parent_key, &family)).unwrap();
        let context = format!("{}{}{exported}", inferred.proto, inferred.config);
        prop_assert_eq!((inferred.records, inferred.losses.len()), (family.len() - 1, 0), "{}", context);
        let exported: Value = serde_json::from_str(&exported).unwrap();
        for position in 1..family.len() {
            let record = &exported["tables"]["items"][id(layout, position)];
            prop_assert_eq!(&record["number"], &json!(position), "{}", context);
            let mut fields = family[0].clone();
            fields.extend(family[position].clone());
            for (key, written) in fields {
                prop_assert!(is_kept(written, &record[&key]), "{key}: {written}\n{context}");
            }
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
