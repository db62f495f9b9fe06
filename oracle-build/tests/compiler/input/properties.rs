//! What holds for any input.

use super::items_of;
use crate::support::files;
use oracle_build::{Project, Report};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use proptest::{collection, option, sample};
use serde_json::{Map, Value, json};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// Random bytes seldom get past the first line, so most of the noise is made of these.
const PIECES: &[&str] = &[
    "\n",
    "\n",
    "\n  ",
    "\n- ",
    "\r",
    "\t",
    " ",
    ": ",
    ":",
    ", ",
    "- ",
    "? ",
    "[",
    "]",
    "{",
    "}",
    "\"",
    "'",
    "\\",
    "#",
    " #fff",
    "|",
    ">+2",
    "&a ",
    "*a",
    "<<: ",
    "!",
    "!!str ",
    "%",
    "---",
    "\n---\n",
    "\n...\n",
    "~",
    "é",
    "🐉",
    "\u{FEFF}",
    "\u{85}",
    "\u{2028}",
    "0x",
    "-1",
    "1e999",
    "true",
    "log",
    "id: ",
    "inherits: ",
    "draft: ",
    "aliases: ",
    "\nprice: ",
    "\nnotes: ",
    "\nbonus: ",
    "\nrecipe: ",
    "item: ",
    "\nlevels: ",
    "\nextra: ",
    "\nabout: ",
    "\"price\":",
];

fn noise() -> impl Strategy<Value = Vec<u8>> {
    let piece = prop_oneof![
        60 => sample::select(PIECES).prop_map(Vec::from),
        1 => any::<u8>().prop_map(|byte| vec![byte]),
    ];
    collection::vec(piece, 0..16).prop_map(|pieces| pieces.concat())
}

/// Text that is not empty, and often looks like something else.
fn text() -> impl Strategy<Value = String> {
    let piece = prop_oneof![
        sample::select(&["no", "016", "1.10", "null", "2024-01-02", "a b"][..]).prop_map(str::to_owned),
        sample::select(PIECES).prop_map(str::to_owned),
        any::<char>().prop_map(String::from),
    ];
    collection::vec(piece, 1..4).prop_map(|pieces| pieces.concat())
}

/// An item as the export has it, which is also a way to write it.
fn item() -> impl Strategy<Value = Value> {
    let leaf = prop_oneof![text().prop_map(Value::from), any::<bool>().prop_map(Value::from), Just(json!(0.5))];
    let fields = [
        ("name", text().prop_map(Value::from).boxed()),
        ("price", (1..=u32::MAX).prop_map(Value::from).boxed()),
        ("weight", any::<i16>().prop_map(|whole| json!(f64::from(whole % 1000) + 0.25)).boxed()),
        ("serial", (i64::MIN..0).prop_map(|serial| json!(serial.to_string())).boxed()),
        ("rarity", Just(json!("RARITY_RARE")).boxed()),
        ("stackable", Just(json!(true)).boxed()),
        ("notes", collection::vec(text(), 1..4).prop_map(Value::from).boxed()),
        ("recipe", (1..9).prop_map(|amount| json!([{ "item": "log", "amount": amount }])).boxed()),
        ("levels", collection::btree_map(text(), any::<i32>(), 1..4).prop_map(|map| json!(map)).boxed()),
        ("extra", collection::btree_map(text(), leaf, 1..4).prop_map(|map| json!(map)).boxed()),
    ];
    let fields = fields.map(|(name, value)| option::of(value.prop_map(move |value| (name.to_owned(), value))));
    fields.prop_map(|fields| Value::Object(fields.into_iter().flatten().collect::<Map<_, _>>()))
}

/// Block style. Only text in a `Struct` needs quotes for its look, so elsewhere simple text has none.
fn yaml(value: &Value, indent: &str, is_typed: bool) -> String {
    let inner = format!("{indent}  ");
    let scalar = |text: &str, is_typed: bool| {
        let is_simple = text.starts_with(|first: char| first.is_ascii_alphanumeric())
            && text.chars().all(|letter| letter.is_ascii_alphanumeric() || "-.".contains(letter));
        if is_typed && is_simple && text != "null" { text.to_owned() } else { json!(text).to_string() }
    };
    match value {
        Value::Object(entries) => String::from_iter(entries.iter().map(|(key, value)| {
            format!("\n{indent}{}:{}", scalar(key, true), yaml(value, &inner, is_typed && key != "extra"))
        })),
        Value::Array(elements) => {
            elements.iter().map(|one| format!("\n{indent}-{}", yaml(one, &inner, is_typed))).collect()
        }
        Value::String(text) => format!(" {}", scalar(text, is_typed)),
        other => format!(" {other}"),
    }
}

/// The text with each line end, in each encoding.
fn saved(text: &str) -> impl Iterator<Item = Vec<u8>> {
    ["\n", "\r\n", "\r"].into_iter().flat_map(move |end| {
        let plain = text.replace('\n', end);
        let marked = format!("\u{FEFF}{plain}");
        let utf16 = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect();
        [utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), marked.into_bytes(), plain.into_bytes()]
    })
}

fn project(fixture: &str, more: impl IntoIterator<Item = (String, Vec<u8>)>) -> Project {
    Project::in_memory(files(fixture).into_iter().map(|(path, text)| (path, text.into_bytes())).chain(more))
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn no_input_panics_the_reader_or_its_report(texts in collection::vec(noise(), 40), is_lenient in any::<bool>()) {
        let written = texts.iter().enumerate().flat_map(|(number, text)| {
            let fenced = [b"---\n", &text[..], b"\n---\n"].concat();
            let forms = [("a.mdx", fenced), ("b.md", text.clone()), ("c.yaml", text.clone()), ("d.json", text.clone())];
            forms.map(|(name, bytes)| (format!("content/items/{number}{name}"), bytes))
        });
        let config = format!("@@ +oracle.toml\nlenient = {is_lenient}\nrename = {{ about = \"about.text\" }}");
        let compilation = project(&config, written).compile();
        for diagnostic in compilation.diagnostics() {
            let file = diagnostic.location().unwrap().file();
            prop_assert!(diagnostic.to_string().contains(file));
        }
        prop_assert!(Report::new(compilation.diagnostics()).to_string().contains("error"));
    }

    #[test]
    fn a_record_is_the_same_in_every_format_encoding_and_line_end(item in item()) {
        let block = yaml(&item, "", true);
        let forms = [("mdx", format!("---{block}\n---\nText\n")), ("yaml", block), ("json", format!("{item:#}"))];
        let written = forms.iter().flat_map(|(extension, text)| {
            saved(text).enumerate().map(move |(form, bytes)| (format!("content/items/{extension}{form}.{extension}"), bytes))
        });
        let items = items_of(&project("", written).compile());
        let records = items.as_object().unwrap();
        prop_assert_eq!(records.len(), 3 * 12 + 1);
        for (id, record) in records.iter().filter(|(id, _)| *id != "log") {
            prop_assert_eq!(record, &item, "{}", id);
        }
    }
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn the_packed_rows_do_not_depend_on_the_format(item in item()) {
        let packed = |extension: &str, text: String| {
            let compilation = project("", [(format!("content/items/a.{extension}"), text.into_bytes())]).compile();
            let generated = compilation.model().unwrap().generate();
            let rows = generated.files().filter(|(name, _)| !name.ends_with(".rs"));
            rows.map(|(_, bytes)| bytes.to_vec()).collect::<Vec<_>>()
        };
        let block = yaml(&item, "", true);
        let from_json = packed("json", item.to_string());
        prop_assert!(!from_json.is_empty());
        prop_assert_eq!(&packed("mdx", format!("\u{FEFF}---{block}\n---").replace('\n', "\r\n")), &from_json);
        prop_assert_eq!(&packed("yaml", block), &from_json);
    }
}
