use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::Dialect::{Markdown, Mdx};
use super::{Dialect, html, summary};

const BOTH: &[Dialect] = &[Markdown, Mdx];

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
