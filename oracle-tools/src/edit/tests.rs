//! Whatever way a file is written, an edit changes the bytes of its value and no others.

use super::{Data, Saved, rewrite};
use oracle_syntax::Format;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

/// The bytes of `file` after `change` to its values, unless that is refused.
fn edited(name: &str, file: &[u8], change: impl FnOnce(&mut Data)) -> Option<Vec<u8>> {
    let (format, saved) = (Format::of(name).unwrap(), Saved::decode(file).unwrap());
    let text = saved.text();
    let tree = oracle_syntax::parse(format, 0, &text).unwrap().tree;
    let mut data = Data::from(&tree);
    change(&mut data);
    saved.with_splices(&rewrite::splices(format, &text, &tree, &data)?)
}

fn becoming(name: &str, old: &str, new: &str) -> Option<String> {
    let new = Data::from(&oracle_syntax::parse(Format::Yaml, 0, new).unwrap().tree);
    edited(name, old.as_bytes(), |data| *data = new).map(|bytes| String::from_utf8(bytes).unwrap())
}

#[test]
fn members_come_and_go_in_the_style_around_them() {
    let cases = [
        ("a: [x, y,  z] # c\n", "a: [x, z]", "a: [x, z] # c\n"),
        ("a: [x, y]\n", "a: [x]", "a: [x]\n"),
        ("a: [x]\n", "a: []", "a: []\n"),
        ("a: [\n  x, # one\n  y\n]\n", "a: [y, z, w]", "a: [\n  y, # one\n  z,\n  w\n]\n"),
        ("a: { b: 1 }\n", "a: { b: 1, c: 2 }", "a: { b: 1, c: 2 }\n"),
        ("a: 1\nb: 2 # why\nc: 3\n", "{ a: 1, c: 3 }", "a: 1\n# why\nc: 3\n"),
        ("a: 1\nb: 2", "b: 2", "b: 2"),
        ("- a: 1\n  b: 2\n", "[b: 2]", "- b: 2\n"),
        ("l:\n- [1, 2]\n- [3, 4]\n", "l: [[3, 4]]", "l:\n- [3, 4]\n"),
        ("l:\n  # only\n  - 'a # b'\nz: 1\n", "{ l: [], z: 1 }", "# only\nl: []\nz: 1\n"),
        ("a: # none\nb: 1\n", "{ a: 2, b: 1 }", "a: 2 # none\nb: 1\n"),
        ("a: | # c\n  x\n  # y\nb: 1\n", "{ a: \"p\\n\\nq\\n\", b: 1 }", "a: | # c\n  p\n\n  q\nb: 1\n"),
        ("a: >\n  x\nb: 1\n", "{ a: p, b: 1 }", "a: p\nb: 1\n"),
        ("a: >- # c\n  x\nb: 1\n", "{ a: \"p\\nq\", b: 1 }", "a: |- # c\n  p\n  q\nb: 1\n"),
        ("a: &n 1\nb: *n\n", "{ a: 1, b: 2 }", "a: &n 1\nb: 2\n"),
        ("a: &m { x: 1 }\nb:\n  <<: *m\n", "{ a: { x: 1 }, b: { x: 2 } }", "a: &m { x: 1 }\nb:\n  x: 2\n  <<: *m\n"),
        ("%YAML 1.2\n---\na: !!str 1\n", "a: b", "%YAML 1.2\n---\na: !!str b\n"),
    ];
    for (old, new, expected) in cases {
        assert_eq!(becoming("a.yaml", old, new).as_deref(), Some(expected), "{old}");
    }
    let json = becoming("a.json", "{\n\t\"a\": 1.50,\n\t\"b\": 2\n}", "{ a: 1.50, c: 'x' }");
    assert_eq!(json.unwrap(), "{\n\t\"a\": 1.50,\n\t\"c\": \"x\"\n}");
}

#[test]
fn a_value_that_aliases_share_is_refused() {
    assert_eq!(becoming("a.yaml", "a: &n 1\nb: *n\n", "{ a: 2, b: 1 }"), None);
}

/// Files with `@` for the value under the key `it`, and the positions that lead to it.
const FILES: [(&str, &str, &[usize]); 7] = [
    ("a.mdx", "\n---\n# é龍\ntitle:   'T'\nit: @   # why\n\nz: [1,2]\n---\n\n# it: 1\n\n<X it=\"1\" />\n", &[1]),
    ("a.md", "---\nd: |\n  it: 1\n  # no comment\nm:\n    k: \"a # b\"\n    it:  @\n---", &[1, 1]),
    ("a.yaml", "---\n- &one { id: a, n: 0x10 }\n- { <<: *one, id: 'b😀',it: @ , z: ~ } # c\n", &[1, 1]),
    ("a.yaml", "l:\n- id: a\n\n# between\n- it: @\n  id: b", &[0, 1, 0]),
    ("a.yml", "l: [\n  1, # one\n  @,\n]\n...\n", &[0, 1]),
    ("a.yaml", "\"q k\": &m\n  a: 1\nb:\n  <<: *m\n  it:\n    @\n", &[1, 0]),
    ("a.json", "[ {\"id\":\"a\\\"\"},\n\t{\"n\": 1.50, \"it\":@ } ]", &[1, 1]),
];

/// As some editor would save `text`. Its line ends are taken in turn from `ends`.
fn saved_as(text: &str, ends: &[&str], encoding: usize) -> Vec<u8> {
    let mut ends = ends.iter().cycle();
    let ended =
        |line: &str| line.strip_suffix('\n').map_or(line.to_owned(), |line| [line, ends.next().unwrap()].concat());
    let text: String = text.split_inclusive('\n').map(ended).collect();
    let marked = format!("\u{FEFF}{text}");
    match encoding {
        0 => text.into_bytes(),
        1 => marked.into_bytes(),
        2 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    }
}

fn files() -> impl Strategy<Value = ((&'static str, &'static str, &'static [usize]), Vec<&'static str>, usize)> {
    let ends = prop::collection::vec(prop::sample::select(&["\n", "\r\n"][..]), 1..4);
    (prop::sample::select(&FILES[..]), ends, 0..4usize)
}

proptest! {
    #![proptest_config(Config { cases: 400, rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..Config::default() })]

    #[test]
    fn only_the_value_changes_and_it_keeps_its_quotes(
        ((name, file, way), ends, encoding) in files(),
        quote in prop::sample::select(&["", "\"", "'"][..]),
        [old, new] in [0..100_000u32, 0..100_000u32],
    ) {
        let quote = if name == "a.json" && quote == "'" { "\"" } else { quote };
        let with = |value| saved_as(&file.replace('@', &format!("{quote}{value}{quote}")), &ends, encoding);
        let result = edited(name, &with(old), |data| *data.at(way).unwrap() = Data::Plain(new.to_string()));
        prop_assert_eq!(result, Some(with(new)));
    }

    #[test]
    fn any_text_is_written_between_the_same_bytes(
        ((name, file, way), ends, encoding) in files(),
        old in prop::sample::select(&["1", "\"x\"", "[1, 2]", "null"][..]),
        new in "([-#:,'\"\\\\\\[\\]{}&*|> \n\r\t]|---|é|😀|no|a|\u{2028}){0,8}",
    ) {
        let before = saved_as(&file.replace('@', old), &ends, encoding);
        let after = edited(name, &before, |data| *data.at(way).unwrap() = Data::Text(new.clone())).unwrap();
        let (text, (head, tail)) = (Saved::decode(&after).unwrap().text(), file.split_once('@').unwrap());
        prop_assert!(text.starts_with(head) && text.ends_with(tail), "{}", text);
        prop_assert_eq!(&after, &saved_as(&text, &ends, encoding));
        let mut read = Data::from(&oracle_syntax::parse(Format::of(name).unwrap(), 0, &text).unwrap().tree);
        prop_assert_eq!(read.at(way).unwrap().text(), Some(new.as_str()));
    }

    #[test]
    fn a_key_that_is_added_and_removed_leaves_the_file_as_it_was(((name, file, way), ends, encoding) in files()) {
        let (before, holder) = (saved_as(&file.replace('@', "1"), &ends[..1], encoding), &way[..way.len() - 1]);
        let added = edited(name, &before, |data| match data.at(holder).unwrap() {
            Data::List(elements) => elements.push(Data::Text("new".into())),
            map => map.entries().push(("new".into(), serde_json::json!([{ "a": 1 }]).into())),
        });
        prop_assert_ne!(added.as_ref(), Some(&before));
        let removed = edited(name, &added.unwrap(), |data| match data.at(holder).unwrap() {
            Data::List(elements) => drop(elements.pop()),
            map => map.entries().retain(|(key, _)| key != "new"),
        });
        prop_assert_eq!(removed, Some(before));
    }
}
