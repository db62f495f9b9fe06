//! Each limit, from both sides.

use super::{CLEAN, with_file};
use oracle_build::Compilation;

fn codes(compilation: &Compilation) -> Vec<&str> {
    // A `Struct` is too deep for the protobuf export long before it is too deep for a page.
    compilation.diagnostics().iter().map(|one| one.code()).filter(|code| *code != "protobuf-depth").collect()
}

#[track_caller]
fn assert_limit(path: &str, limit: usize, text: impl Fn(usize) -> String) {
    assert_eq!(codes(&with_file(path, text(limit))), CLEAN, "at the limit");
    assert_eq!(codes(&with_file(path, text(limit + 1))), ["limit"], "past the limit");
}

#[test]
fn a_file_has_8_mib() {
    assert_limit("content/items/a.mdx", 8 << 20, |size| format!("---\n---\n{}", "x".repeat(size - 8)));
}

#[test]
fn a_map_has_64_mib() {
    assert_eq!(codes(&with_file("content/maps/a.tmj", vec![0; (64 << 20) + 1])), ["limit"]);
}

#[test]
fn values_nest_64_deep() {
    let flow = |depth: usize| format!("{{\"extra\": {{\"a\": {}{}}}}}", "[".repeat(depth - 2), "]".repeat(depth - 2));
    assert_limit("content/items/a.json", 64, flow);
    assert_limit("content/items/a.yaml", 64, flow);
    assert_limit("content/items/a.yaml", 64, |depth| format!("extra:\n  a:\n    {}x", "- ".repeat(depth - 2)));
    let aliased =
        |depth: usize| format!("extra: {{ a: &a {}{}, b: [*a] }}", "[".repeat(depth - 3), "]".repeat(depth - 3));
    assert_limit("content/items/a.yaml", 64, aliased);
}

#[test]
fn far_deeper_nesting_does_not_overflow_the_stack() {
    let closed = format!("{}{}", "[".repeat(100_000), "]".repeat(100_000));
    for (file, text) in [("a.json", &closed), ("a.yaml", &closed), ("a.yaml", &"- ".repeat(100_000))] {
        assert_eq!(codes(&with_file(&format!("content/items/{file}"), text.as_str())), ["limit"]);
    }
    for text in [format!("a = {closed}"), format!("{}a = 1", "a.".repeat(100_000))] {
        assert_eq!(codes(&with_file("oracle.toml", text)), ["config"]);
    }
}

#[test]
fn aliases_add_100_000_values() {
    assert_limit("content/items/a.mdx", 100_000, |count| {
        let (thousands, ones) = ("*list, ".repeat(count / 1000), "*one, ".repeat(count % 1000));
        format!("---\nhead: [&list [&one x, {}], {thousands}{ones}]\n---", "x, ".repeat(998))
    });
}

#[test]
fn aliases_add_8_mib_of_text() {
    assert_limit("content/items/a.mdx", 1024, |count| {
        format!("---\nhead: [&a {}, {}]\n---", "x".repeat((8 << 10) - "&a ".len()), "*a, ".repeat(count))
    });
}

#[test]
fn inheritance_is_256_deep() {
    let chain = |depth: usize| {
        let heirs = (1..=depth).map(|level| format!("- {{ id: r{level}, inherits: r{} }}\n", level - 1));
        format!("- id: r0\n{}", heirs.collect::<String>())
    };
    assert_limit("content/items/all.yaml", 256, chain);
    assert_eq!(codes(&with_file("content/items/all.yaml", chain(5000))), ["limit"]);
    let ring = chain(5000).replace("- id: r0", "- { id: r0, inherits: r5000 }");
    assert_eq!(codes(&with_file("content/items/all.yaml", ring)), ["cycle"]);
}

#[test]
fn a_reference_to_a_record_that_inherits_too_deeply_does_not_dangle() {
    let heirs: String = (1..300).map(|level| format!("- {{ id: r{level}, inherits: r{} }}\n", level - 1)).collect();
    let text = format!("- id: r0\n{heirs}- {{ id: user, recipe: [{{ item: r299 }}] }}");
    assert_eq!(codes(&with_file("content/items/all.yaml", text)), ["limit"]);
}

#[test]
fn a_ladder_of_diamonds_is_not_walked_path_by_path() {
    let rungs = (1..100).map(|level| {
        let below = level - 1;
        ["a", "b"].map(|side| format!("- {{ id: {side}{level}, inherits: [a{below}, b{below}] }}\n")).concat()
    });
    let text = format!("- {{ id: a0, price: 3 }}\n- id: b0\n{}", rungs.collect::<String>());
    assert_eq!(super::items_of(&with_file("content/items/all.yaml", text))["b99"]["price"], 3);
}

/// A component `C` that holds `S0`, and `count` more structs. `fields` gives those of each, from the next one's name.
fn nested_structs(count: usize, fields: impl Fn(&str) -> String) -> String {
    let mut code =
        format!("#[derive(PrefabComponent)] pub struct C(S0);\n#[derive(PrefabValue)] pub struct S{count};\n");
    for number in 0..count {
        code += &format!("#[derive(PrefabValue)] pub struct S{number}({});\n", fields(&format!("S{}", number + 1)));
    }
    code
}

#[test]
fn a_rust_type_holds_262_144_values() {
    assert_limit("src/components.rs", 17, |count| nested_structs(count, |next| format!("{next}, {next}")));
    assert_limit("src/components.rs", 1, |count| nested_structs(count, |next| format!("[{next}; 4096]")));
}

#[test]
fn rust_types_nest_128_deep() {
    assert_limit("src/components.rs", 126, |count| nested_structs(count, str::to_owned));
    let far_deeper = with_file("src/components.rs", nested_structs(8000, str::to_owned));
    assert!(codes(&far_deeper).contains(&"limit"));
}
