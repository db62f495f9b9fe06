use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::Dialect::{Markdown, Mdx};
use super::{Body, Dialect};
use crate::Format;

const BOTH: &[Dialect] = &[Markdown, Mdx];

const FRONTMATTER: &str = r#"---
damage: 12
name: "*Ann* <b>&amp; www.a.example"
base: &base { speed: 1, reach: 2 }
stats: { <<: *base, speed: 3, max-hp: 40 }
drops: [{ item: bone }, { item: hide }]
letters: [a, ~, 1]
nothing:
no: false
numbers: [1.10, "1.10", 007, 0x1F, 0o17, 1e3, +.5, -0.0, 1e21, 1e-7, 0.000001, 9007199254740993, 1_000, inf]
others: [True, yes, 2024-01-02, 2024-01-02T10:00:00.5+02:00, 1.2.3, 2024-13-45]
---
"#;

fn with_body<T>(text: &str, dialect: Dialect, read: impl Fn(&Body) -> T) -> T {
    let page = format!("{FRONTMATTER}{text}");
    let Ok(document) = crate::parse(Format::Page(dialect), 0, &page) else { panic!("{page:?} does not parse") };
    read(&document.body.unwrap())
}

fn summary(text: &str, dialect: Dialect) -> String {
    with_body(text, dialect, |body| body.summary().text)
}

fn html(text: &str, dialect: Dialect) -> String {
    with_body(text, dialect, |body| body.html().text)
}

#[track_caller]
fn check(convert: fn(&str, Dialect) -> String, dialects: &[Dialect], cases: &[(&str, &str)]) {
    for &dialect in dialects {
        for (body, expected) in cases {
            assert_eq!(convert(body, dialect), *expected, "for {body:?}");
        }
    }
}

#[track_caller]
fn check_passed_over(dialects: &[Dialect], openings: &[&str]) {
    for opening in openings {
        check(summary, dialects, &[(opening, ""), (&format!("{opening}\n\nA sword.\n\nLater."), "A sword.")]);
    }
}

#[test]
fn summary_is_plain_text() {
    check(
        summary,
        BOTH,
        &[
            ("", ""),
            ("A **big** _old_ ~~axe~~ [`sword`](/s).", "A big old axe sword."),
            ("Salt &amp; caf&#233; &lt;3", "Salt & café <3"),
            ("One\n  two  \nthree\\\nfour<br>five\n<br />\nsix", "One two three four five six"),
            ("![icon](i.png) A sword.", "A sword."),
            ("Forged in\n1204. Lost since.", "Forged in 1204. Lost since."),
        ],
    );
}

#[test]
fn statements_are_passed_over() {
    check_passed_over(
        BOTH,
        &[
            "import Card from './Card.astro'",
            "import './style.css';\nimport A, * as b from \"b\"; // both",
            "import {\n\tAside, // isn't }\n\n\tCard,\n} from 'parts';",
            "import data from './a.json' with { type: 'json' };",
            "export const rows = [\n\t{ a: ']' },\n\n\t{ b: `\n\n${{ c: '`' }}` },\n];",
            "export function Row() {\n\n\treturn <p>Don't :(</p>;\n}",
            "export const long =\n\n\t'text';",
            "export { a } from 'a';\nexport * from 'b';",
        ],
    );
    check_passed_over(&[Mdx], &["export default Layout", "import A from 'a';\n// import B from 'b';"]);
    check(summary, &[Markdown], &[("import A from 'a'\nA sword.", "A sword.")]);
}

#[test]
fn sentences_that_start_like_statements_are_prose() {
    check(
        summary,
        BOTH,
        &[
            (
                "Traders\nimport silk from 'Tarn'\nand\nexport const iron.",
                "Traders import silk from 'Tarn' and export const iron.",
            ),
            ("important things", "important things"),
            ("import duties are high.", "import duties are high."),
            ("import silk from 'Tarn' daily", "import silk from 'Tarn' daily"),
            ("export goods; get rich", "export goods; get rich"),
        ],
    );
    check(summary, &[Markdown], &[("export default maps", "export default maps")]);
}

#[test]
fn other_blocks_are_passed_over() {
    check_passed_over(
        BOTH,
        &[
            "# Title\n\nSecond\n===\n\n---",
            "<h2>Title</h2>\n<table><tr><td>Cell</td></tr></table>",
            "<!-- one\n\ntwo -->",
            "{/* it's }\n\n<Card> */}",
            ":::note[Title]\nOne.\n\nTwo.\n:::",
            "::::tip\n:::note\nOne.\n:::\nTwo.\n::::",
            ":::note\n```\n:::\n```\nOne.\n:::",
            "````js\n```\n<Card>\n\n{\n````",
            "~~~\ncode\n~~~",
            "| a | b |\n| - | - |\n| <p>1</p> | 2 |",
            "![Map](m.png)\n[![Badge](b.png)](/b)",
            "<style>\np { color: red }\n\n</style>\n<img src=a.png>",
        ],
    );
    check_passed_over(&[Markdown], &["    indented <Card>"]);
}

#[test]
fn tags_and_expressions_are_passed_over() {
    check_passed_over(
        BOTH,
        &[
            "<Card\n\ttitle=\"a > b\"\n\n\tnote='say \"hi\"'\n\tshow={a > b}\n\t{...rest}\n/>",
            "<Ui.Card style={{ a: '}' }} client:load code={`\n\n>`} />",
            "<>\n</>",
        ],
    );
    check_passed_over(
        &[Mdx],
        &["{rows.map((row) => (\n\n\t<li>Don't see https://a.example {row}</li>\n))}", "{name.replace(/[}']/g, '')}"],
    );
    check(summary, &[Mdx], &[("Costs {price} gold.", "Costs gold.")]);
    check(summary, &[Markdown], &[("Costs {price} gold.", "Costs {price} gold.")]);
}

#[test]
fn a_paragraph_outside_is_preferred() {
    check(
        summary,
        BOTH,
        &[
            ("<Card>\nIn.\n</Card>\nOut.", "Out."),
            ("<Card>In.</Card>\n\nOut.", "Out."),
            ("<>\n\nIn.\n\n</>\n\nOut.", "Out."),
            ("<Box>\n<Box>\nIn.\n</Box>\n\nStill in.\n</Box>\n\nOut.", "Out."),
            ("<div>\n<p>Unclosed\n</div>\n\nOut.", "Out."),
            ("- In.\nlazy\n\n  Still in.\n\n> Quoted.\n\nOut.", "Out."),
            ("# Vec<T>\n\n- In.\n\nOut.", "Out."),
            ("Out.\n<Card>\nIn.\n</Card>", "Out."),
        ],
    );
}

#[test]
fn inline_elements_leave_a_paragraph_outside() {
    check(
        summary,
        BOTH,
        &[
            ("<Badge>New</Badge> sword.\n\nLater.", "New sword."),
            ("<Icon /> A <Term id={1}>sword</Term>.\n\nLater.", "A sword."),
            ("<em>A sword.</em>\n\nLater.", "A sword."),
            ("See\n<a href='/m'>\n\tthe map\n</a>\nfirst.\n\nLater.", "See the map first."),
            ("<kbd>#</kbd> opens **<Icon /> chat**.", "# opens chat."),
        ],
    );
}

#[test]
fn a_paragraph_inside_is_the_fallback() {
    check(
        summary,
        BOTH,
        &[
            ("<Leaf a={b}>\n\n## Overview\n\nFirst.\n\nSecond.\n\n</Leaf>", "First."),
            ("<div>\n    <h1>Title</h1>\n    <p>First.</p><p>Second.</p>\n</div>", "First."),
            ("- First.\n  - Nested.\n- Second.", "First."),
            ("> First\n> line.", "First line."),
        ],
    );
    check(
        summary,
        &[Mdx],
        &[("<A>\n\t<B>\n\n\t\t# Title\n\n\t\t```\n\t\tcode\n\t\t```\n\n\t\tFirst.\n\t</B>\n</A>", "First.")],
    );
}

#[test]
fn lookalikes_stay_text() {
    check(
        summary,
        BOTH,
        &[
            ("Use `<Card a={1}>` or ``{`b`}``.", "Use <Card a={1}> or {`b`}."),
            ("`import a\n<B> {c}` d", "import a <B> {c} d"),
            ("A ` tick <Icon />\n\n`b`", "A ` tick"),
            ("\\<Card> \\{a}", "<Card> {a}"),
            ("<https://a.example/{b}> <me@a.example>", "https://a.example/{b} me@a.example"),
            ("a < b, c > d, 1<2", "a < b, c > d, 1<2"),
            ("if a <b then\n\n> stop", "if a <b then"),
            ("<div never {closed", "<div never {closed"),
        ],
    );
}

#[test]
fn html_keeps_children() {
    check(
        html,
        &[Mdx],
        &[
            (
                "import A from 'a';\n\n<A b={1}>\n\t## Title\n\n\tOne<B>*two*</B>{c}<br/>three\n</A>",
                "<h2>Title</h2>\n<p>One<em>two</em><br />\nthree</p>\n",
            ),
            (
                "<Steps>\n\t1. One\n\t\t- Nested\n\t2. Two\n</Steps>",
                "<ol>\n<li>One\n<ul>\n<li>Nested</li>\n</ul>\n</li>\n<li>Two</li>\n</ol>\n",
            ),
            (
                "<Tab>\n\t```js\n\timport a from 'a';\n\t\t<B>{c}\n\t```\n</Tab>",
                "<pre><code class=\"language-js\">import a from 'a';\n\t&lt;B&gt;{c}\n</code></pre>\n",
            ),
            (":::note\nCareful.\n:::", "<p>Careful.</p>\n"),
            ("Text\n- <Icon />", "<p>Text</p>\n<ul>\n<li></li>\n</ul>\n"),
        ],
    );
}

#[test]
fn html_of_plain_markdown_is_unchanged() {
    for body in [
        "| a | b |\n| :- | -: |\n| ~~1~~ | `{2}` |\n",
        "> ```\n> <a>\n>\n> ```\n> - b\n>\n>       <c>\n",
        "10. a\nlazy\n\n    ```\n    <b>\n\n    ```\n\n* * *\n\n    <code>\n",
        "a\n    - b\n    # c\n",
        "[a](<b c> \"<d>\") [e]\n\n[e]: <f>\n",
    ] {
        let mut expected = String::new();
        let options = pulldown_cmark::Options::ENABLE_TABLES | pulldown_cmark::Options::ENABLE_STRIKETHROUGH;
        let parser = pulldown_cmark::Parser::new_ext(body, options);
        pulldown_cmark::html::push_html(&mut expected, parser);
        check(html, &[Markdown], &[(body, &expected)]);
    }
}

#[test]
fn expressions_give_what_astro_shows() {
    let all = |list: &str, length: usize| -> String {
        (0..length).map(|index| format!("{{frontmatter.{list}[{index}]}} ")).collect()
    };
    check(
        summary,
        &[Mdx],
        &[
            ("Deals {frontmatter.damage} damage", "Deals 12 damage"),
            ("{frontmatter.damage}. Then **{ frontmatter?.damage /* why */ }**", "12. Then 12"),
            ("{frontmatter.stats.speed}/{frontmatter.stats.reach}/{frontmatter['stats'][\"max-hp\"]}", "3/2/40"),
            ("{frontmatter.drops[1].item} of {frontmatter.drops.length}, {frontmatter.letters}", "hide of 2, a1"),
            ("a{' '}b{\"{\\\"\\u00e9\"}{`$`}{1.50}{}", "a b{\"é$1.5"),
            ("`{frontmatter.damage}` \\{frontmatter.damage}", "{frontmatter.damage} {frontmatter.damage}"),
            (&all("numbers", 14), "1.1 1.10 7 31 15 1000 0.5 0 1e+21 1e-7 0.000001 9007199254740992 1_000 inf"),
            (&all("others", 5), "true yes 2024-01-02T00:00:00.000Z 2024-01-02T08:00:00.500Z 1.2.3"),
        ],
    );
    check(summary, &[Markdown], &[("Deals {frontmatter.damage}", "Deals {frontmatter.damage}")]);
}

#[test]
fn a_value_stays_text() {
    check(summary, &[Mdx], &[("{frontmatter.name}", "*Ann* <b>&amp; www.a.example")]);
    check(html, &[Mdx], &[("# {frontmatter.name}", "<h1>*Ann* &lt;b&gt;&amp;amp; www.a.example</h1>\n")]);
}

#[test]
fn an_expression_that_is_left_out_is_reported_at_its_place() {
    for (expression, reason) in [
        ("{frontmatter.damage * 2}", "only the site"),
        ("{/* twice */ price}", "only the site"),
        ("{`${frontmatter.damage}`}", "only the site"),
        ("{frontmatter.Damage}", "no such value"),
        ("{frontmatter.drops[2].item}", "no such value"),
        ("{frontmatter.nothing}", "null or false"),
        ("{frontmatter.no}", "null or false"),
        ("{frontmatter.stats}", "a mapping"),
    ] {
        let rendered = with_body(&format!("é {expression} b {{/* no */}}"), Mdx, |body| body.summary());
        let [problem] = rendered.problems.as_slice() else { panic!("{expression} is not reported once") };
        let start = FRONTMATTER.len() + "é ".len();
        assert_eq!((rendered.text.as_str(), problem.span.range()), ("é b", start..start + expression.len()));
        assert!(problem.message.contains(reason), "{}", problem.message);
    }
}

#[test]
fn a_summary_reports_no_expression_that_comes_after_it() {
    let counts = |body: &Body| (body.summary().problems.len(), body.html().problems.len());
    assert_eq!(with_body("{a}\n\nFirst {b}\n\n{c}\n\nLater {d}", Mdx, counts), (2, 4));
}

#[test]
fn values_cannot_grow_a_page_without_limit() {
    let page = format!("---\na: {}\n---\n{}", "x".repeat(100_000), "{frontmatter.a}".repeat(100));
    let Ok(document) = crate::parse(Format::Page(Mdx), 0, &page) else { panic!("the page does not parse") };
    let rendered = document.body.unwrap().summary();
    assert_eq!((rendered.text.len(), rendered.problems.len()), (4_100_000, 59));
}

#[test]
fn footnotes_and_checkboxes_are_no_part_of_a_summary() {
    check(
        summary,
        BOTH,
        &[("[^a]: Note.\n\n    More.\n\nA sword[^a], [^b].", "A sword, [^b]."), ("- [x] Done.\n- [ ] Not.", "Done.")],
    );
}

#[test]
fn footnotes_follow_the_text_in_the_order_of_their_use() {
    for &dialect in BOTH {
        let page = html("[^a]: One\n\n    Two\n\n[^B]: Three\n\n[^c]: Unused\n\nText[^b][^a]", dialect);
        let words =
            ["Text", "fn-b\" id", ">1<", "fn-a\" id", ">2<", "<section", "Three", "<p>One", "<p>Two", "</section>"];
        assert!(words.map(|word| page.find(word).unwrap()).is_sorted(), "{page}");
        assert!(!page.contains("Unused"));
    }
}

#[test]
fn task_lists_have_checkboxes() {
    let list = "<ul class=\"contains-task-list\">\n<li class=\"task-list-item\">\
                <input type=\"checkbox\" checked disabled> a</li>\n<li>b</li>\n</ul>\n";
    check(html, BOTH, &[("- [x] a\n- b", list)]);
}

#[test]
fn bare_addresses_become_links() {
    for (text, target) in [
        ("See https://a.example/b?c=1.", Some("https://a.example/b?c=1")),
        ("(www.a.example/b_(c))", Some("http://www.a.example/b_(c)")),
        ("*http://a.example/__init__.py*", Some("http://a.example/__init__.py")),
        ("Ask ann_b@a.example.", Some("mailto:ann_b@a.example")),
        ("[https://a.example](/b)", Some("/b")),
        ("`https://a.example` xhttp://a.example http://a_b.c https:// ann@home", None),
    ] {
        for &dialect in BOTH {
            let page = html(text, dialect);
            let targets: Vec<_> = page.split("href=\"").skip(1).filter_map(|rest| rest.split('"').next()).collect();
            assert_eq!(targets, Vec::from_iter(target), "{page}");
        }
    }
    check(summary, BOTH, &[("At https://a.example/*b*/c.", "At https://a.example/*b*/c.")]);
}

#[test]
fn html_is_inert() {
    check(
        html,
        BOTH,
        &[
            ("<script>run()</script>", ""),
            ("a<img src=x onerror=run()>b", "<p>ab</p>\n"),
            ("<iframe src='x", "<p>&lt;iframe src='x</p>\n"),
            ("a](<script>)", "<p>a](&lt;script&gt;)</p>\n"),
            ("[a](javascript:run()) [b](JaVa&#9;Script&colon;x)", "<p>a b</p>\n"),
            ("<vbscript:x> [b]\n\n[b]: file:///c", "<p>vbscript:x b</p>\n"),
            ("[![a](data:text/html,x)](/b:c)", "<p><a href=\"/b:c\">a</a></p>\n"),
            ("[a](HTTPS://a.example)", "<p><a href=\"HTTPS://a.example\">a</a></p>\n"),
        ],
    );
}

#[test]
fn unclosed_openers_take_linear_time() {
    for opener in ["<a ", "<a b={", "<a b='", "{", "{/*", "<!--", "<style>", "](", "import {\n\n"] {
        let body = format!("First.\n\n{}", opener.repeat(100_000 / opener.len()));
        assert_eq!(summary(&body, Mdx), "First.");
    }
}

#[test]
fn nesting_is_capped() {
    let body = format!("{}a", "> ".repeat(18));
    let after_carriage_return = format!("# Title\r{body}");
    check(summary, BOTH, &[(&body, "> > a"), (&after_carriage_return, "> > a")]);
}

#[test]
fn tables_that_are_mostly_padding_become_text() {
    let cells = |size: usize| {
        let rows = ["|a".repeat(size), "|-".repeat(size), "a\n".repeat(size)];
        html(&rows.join("\n"), Mdx).matches("<td>").count()
    };
    assert_eq!((cells(30), cells(1000)), (900, 0));
}

const PIECES: &[&str] = &[
    "<",
    ">",
    "</",
    "/>",
    "<A",
    "<p>",
    "<script>",
    "{",
    "}",
    "/*",
    "*/",
    "<!--",
    "-->",
    "`",
    "```",
    "'",
    "\"",
    "=",
    "\\",
    "\n",
    "\n\n",
    "\r",
    " ",
    "\t",
    "- ",
    "1. ",
    "# ",
    "|",
    ":::",
    "[",
    "](",
    ")",
    "*",
    "import ",
    "export const ",
    "from ",
    "a",
    "é",
    "[^a]",
    "[^a]: ",
    "[x] ",
    "www.",
    "http://",
    "@",
    ".",
    "{frontmatter.name}",
];

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_input_panics(pieces in prop::collection::vec(prop::sample::select(PIECES), 0..40)) {
        let body = pieces.concat();
        for &dialect in BOTH {
            prop_assert!(!summary(&body, dialect).contains('\n'));
            prop_assert!(!html(&body, dialect).contains("<script"));
        }
    }
}
