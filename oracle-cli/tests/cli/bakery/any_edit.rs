//! Any edit that a form offers, anywhere in the reference world, gives what it asks for or changes nothing.

use super::{Bakery, change, world_copy};
use crate::support::files_in;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde_json::{Value, json};
use std::cell::Cell;

/// A control of a form.
struct Control {
    path: Vec<String>,
    ty: Value,
    /// Whether the record's own page sets it, so that it can be reverted.
    is_own: bool,
}

/// The controls for a shown value and for all that it holds.
fn controls(messages: &Value, id: &str, ty: &Value, shown: &Value, path: &[String], all: &mut Vec<Control>) {
    let mut inner = Vec::new();
    if let Some(message) = ty["message"].as_u64().filter(|_| shown["fields"].is_object()) {
        for field in messages[message as usize]["fields"].as_array().unwrap() {
            let name = field["name"].as_str().unwrap();
            // A name in such a field resolves to another value.
            if field["reading"] == "Plain" && !["type", "typeId", "variantId", "tags", "labels"].contains(&name) {
                inner.push((name.to_owned(), &field["type"], &shown["fields"][name]));
            }
        }
    }
    for (position, item) in shown["items"].as_array().into_iter().flatten().enumerate() {
        inner.push((position.to_string(), &ty["of"], item));
    }
    if ["number", "bool", "enum", "text"].iter().any(|kind| ty["kind"] == *kind) {
        all.push(Control { path: path.to_vec(), ty: ty.clone(), is_own: shown["origin"]["record"] == id });
    }
    for (step, ty, shown) in inner {
        controls(messages, id, ty, shown, &[path, &[step]].concat(), all);
    }
}

fn any_value(ty: &Value, pick: Index) -> Value {
    match ty["kind"].as_str().unwrap() {
        "number" => json!(pick.index(4) + 1),
        "bool" => json!(pick.index(2) == 1),
        "enum" => pick.get(ty["values"].as_array().unwrap()).clone(),
        _ => json!(pick.get(&["plain", "a: b # c", "007", "null", "two\nlines"])),
    }
}

/// Whole floats become integers, as they do in the page.
fn normal(value: &Value) -> Value {
    value.as_f64().filter(|real| real.fract() == 0.0).map_or(value.clone(), |real| json!(real as i64))
}

/// Makes one edit, and tells whether it was saved.
fn try_edit(bakery: &Bakery, folder: &std::path::Path, record: &str, [control, value, kind]: [Index; 3]) -> bool {
    let (detail, before, files) = (bakery.record(record), bakery.values(record), files_in(folder));
    let (messages, mut all) = (bakery.get("overview")["content"]["messages"].take(), Vec::new());
    let id = detail["id"].as_str().unwrap();
    controls(&messages, id, &json!({ "message": detail["message"] }), &detail["value"], &[], &mut all);
    let can_revert = |one: &Control| one.is_own && one.path.iter().all(|step| step.parse::<usize>().is_err());
    let is_revert = kind.index(2) == 0 && all.iter().any(can_revert);
    all.retain(|one| !is_revert || can_revert(one));
    let Control { path, ty, .. } = control.get(&all);
    let (pointer, wanted) = (format!("/{}", path.join("/")), any_value(ty, value));

    let action = if is_revert { json!("revert") } else { json!({ "set": wanted }) };
    let (status, answer) = bakery.save(&[change(record, &path.join("."), action.clone())]);
    let context = format!("{record} {pointer} {action}: {answer}");
    if status != 200 {
        assert_eq!(status, 422, "{context}");
        assert_eq!(files_in(folder), files, "{context}");
        return false;
    }
    let mut after = bakery.values(record);
    let got = normal(after.pointer(&pointer).unwrap_or(&Value::Null));
    if !is_revert {
        assert_eq!(got, wanted, "{context}");
    } else if let [parent] = before["inherits"].as_array().unwrap().as_slice()
        && ["components", "poolSize", "maxPoolSize", "price", "tool"].contains(&path[0].as_str())
        && before["inheritanceMode"] != "full_replace"
    {
        let table = record.split_once('/').unwrap().0;
        let parent = bakery.values(&format!("{table}/{}", parent.as_str().unwrap()));
        if let Some(inherited) = parent.pointer(&pointer) {
            assert_eq!(got, normal(inherited), "{context}");
        }
    }
    // Nothing beside it has changed.
    if path.len() > 1
        && let Some(leaf) = after.pointer_mut(&pointer)
    {
        *leaf = before.pointer(&pointer).unwrap().clone();
        assert_eq!(after[&path[0]], before[&path[0]], "{context}");
    }
    true
}

#[test]
fn an_edit_gives_what_it_asks_for_or_changes_nothing() {
    let folder = world_copy();
    let bakery = Bakery::start(&folder);
    let mut records = Vec::new();
    for table in ["prefabs", "items", "spawn_tables"] {
        let list = bakery.get(&format!("list?table={table}&limit=1000"));
        records.extend(
            list["rows"].as_array().unwrap().iter().map(|row| format!("{table}/{}", row["id"].as_str().unwrap())),
        );
    }
    // The edits add up, so a failure cannot be shrunk.
    let config = Config { cases: 120, max_shrink_iters: 0, failure_persistence: None, ..Config::default() };
    let (mut runner, saved) = (TestRunner::new(Config { rng_seed: RngSeed::Fixed(14), ..config }), Cell::new(0));
    let outcome = runner.run(&any::<(Index, [Index; 3])>(), |(record, choices)| {
        saved.set(saved.get() + usize::from(try_edit(&bakery, folder.path(), record.get::<String>(&records), choices)));
        Ok(())
    });
    outcome.unwrap();
    assert!(saved.get() > 60, "only {} of the edits were saved", saved.get());
}
