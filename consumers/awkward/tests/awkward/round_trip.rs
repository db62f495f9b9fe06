//! Random values are compiled to rows, and read back through the generated accessors.

use consumer_awkward::content::types::kinds::{Everything, everything::Choice, everything::Tree};
use oracle_runtime::__private::{Pack, Row};
use oracle_runtime::PrefabValue;
use proptest::collection::{btree_map, vec};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

const PROTO: &str = include_str!("../../proto/kinds/everything.proto");
const CONFIG: &str = "tables.everything = { message = 'kinds.Everything', constants = false }
tables.type = { message = 'kinds.Everything.Tree' }
tables.core = { message = 'kinds.Everything', key = 'number' }";

fn text() -> impl Strategy<Value = String> {
    vec(any::<char>(), 0..6).prop_map(String::from_iter)
}

fn tree() -> impl Strategy<Value = Value> {
    let leaf = text().prop_map(|label| json!({ "label": label, "children": [], "next": null }));
    leaf.prop_recursive(3, 8, 3, |inner| {
        (text(), vec(inner.clone(), 0..3), proptest::option::of(inner))
            .prop_map(|(label, children, next)| json!({ "label": label, "children": children, "next": next }))
    })
}

fn dynamic() -> impl Strategy<Value = Value> {
    let real = proptest::num::f64::NORMAL.prop_map(Value::from);
    prop_oneof![Just(Value::Null), any::<bool>().prop_map(Value::from), real, text().prop_map(Value::from)]
        .prop_recursive(3, 8, 3, |inner| {
            prop_oneof![
                vec(inner.clone(), 0..3).prop_map(Value::from),
                btree_map(text(), inner, 0..3).prop_map(|map| json!(map))
            ]
        })
}

prop_compose! {
    fn record()(
        (small, large, unsigned, flag) in any::<(i32, i64, u64, bool)>(),
        single in proptest::num::f32::NORMAL | proptest::num::f32::SUBNORMAL,
        double in proptest::num::f64::NORMAL | proptest::num::f64::SUBNORMAL,
        (string, maybe_text, texts) in (text(), proptest::option::of(text()), vec(text(), 0..4)),
        (maybe_number, numbers) in any::<(Option<i32>, [i64; 3])>(),
        mood in proptest::sample::select(&["MOOD_CALM", "MOOD_ANGRY", "MOOD_SUNK"][..]),
        by_text in btree_map(text(), any::<i32>(), 0..4),
        by_number in btree_map(any::<i64>(), tree(), 0..3),
        choice in prop_oneof![any::<u32>().prop_map(|count| ("count", json!(count))), tree().prop_map(|tree| ("branch", tree))],
        extra in btree_map(text(), dynamic(), 0..3),
    ) -> Value {
        json!({
            "aInt32": small, "aInt64": large, "aUint64": unsigned, "aBool": flag, "aFloat": single, "aDouble": double,
            "aString": string, "maybeText": maybe_text, "texts": texts, "maybeNumber": maybe_number, "numbers": numbers,
            "mood": mood, "byText": by_text, "byNumber": by_number, choice.0: choice.1, "extra": extra,
        })
    }
}

fn read(view: Everything) -> Value {
    let choice = match view.choice() {
        Some(Choice::Count(count)) => ("count", json!(count)),
        Some(Choice::Branch(tree)) => ("branch", read_tree(tree)),
        other => panic!("{other:?} was not written"),
    };
    json!({
        "aInt32": view.a_int32(), "aInt64": view.a_int64(), "aUint64": view.a_uint64(), "aBool": view.a_bool(),
        "aFloat": view.a_float(), "aDouble": view.a_double(), "aString": view.a_string(), "maybeText": view.maybe_text(),
        "texts": Value::from_iter(view.texts()), "maybeNumber": view.maybe_number(), "numbers": Value::from_iter(view.numbers()),
        "mood": view.mood().as_str(), "byText": Value::from_iter(view.by_text()),
        "byNumber": Value::from_iter(view.by_number().iter().map(|(key, tree)| (key.to_string(), read_tree(tree)))),
        choice.0: choice.1, "extra": view.extra().map(read_dynamic),
    })
}

fn read_tree(tree: Tree) -> Value {
    json!({ "label": tree.label(), "children": Value::from_iter(tree.children().iter().map(read_tree)), "next": tree.next().map(read_tree) })
}

fn read_dynamic(value: oracle_runtime::Value) -> Value {
    match value {
        oracle_runtime::Value::Null => Value::Null,
        oracle_runtime::Value::Bool(flag) => flag.into(),
        oracle_runtime::Value::Number(number) => number.into(),
        oracle_runtime::Value::String(text) => text.into(),
        oracle_runtime::Value::List(list) => list.iter().map(read_dynamic).collect(),
        oracle_runtime::Value::Map(map) => map.iter().map(|(key, value)| (key, read_dynamic(value))).collect(),
    }
}

/// The records' rows, in their order.
fn compile(records: &[Value]) -> impl Iterator<Item = Everything> {
    let pages =
        records.iter().enumerate().map(|(at, record)| (format!("content/everything/{at:03}.json"), record.to_string()));
    let schemas = [("oracle.toml", CONFIG), ("proto/everything.proto", PROTO)]
        .map(|(path, text)| (path.to_owned(), text.to_owned()));
    let compilation = oracle_build::Project::in_memory(pages.chain(schemas)).compile();
    let generated = compilation.model().unwrap_or_else(|| panic!("{:#?}", compilation.diagnostics())).generate();
    let file = |name| &*generated.files().find(|(own, _)| *own == name).unwrap().1.to_vec().leak();
    let pack = Box::leak(Box::new(Pack::new(str::from_utf8(file("strings.txt")).unwrap(), file("pool.bin"))));
    file("table-everything.rows").chunks(Everything::__SIZE).map(|row| Everything::__decode(Row::new(row, pack), 0))
}

proptest! {
    #![proptest_config(Config { cases: 8, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn values_read_back_unchanged(records in vec(record(), 1..60)) {
        prop_assert_eq!(compile(&records).map(read).collect::<Vec<_>>(), records);
    }
}
