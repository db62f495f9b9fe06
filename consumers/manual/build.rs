//! Makes a test of each block that is marked `rust`. Those with longer marks are for tests/tutorial.py.

mod pages;

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

fn main() {
    let mut tests = String::new();
    for (path, text) in pages::pages() {
        let page = path.file_stem().unwrap().to_str().unwrap().to_lowercase().replace('-', "_");
        let mut events = Parser::new(&text).into_offset_iter();
        while let Some((event, range)) = events.next() {
            if matches!(event, Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language))) if &*language == "rust") {
                let code = events
                    .by_ref()
                    .map_while(|(event, _)| if let Event::Text(code) = event { Some(code) } else { None });
                let (code, line) =
                    (code.map(String::from).collect::<String>(), text[..range.start].lines().count() + 1);
                tests +=
                    &format!("#[test]\nfn {page}_line_{line}() -> Outcome {{\n{SETTING}\n{{\n{code}}}\nOk(())\n}}\n");
            }
        }
    }
    std::fs::write(std::path::Path::new(&std::env::var_os("OUT_DIR").unwrap()).join("samples.rs"), tests).unwrap();
    println!("cargo::rerun-if-changed=../../docs\ncargo::rerun-if-changed=../../README.md");
}

/// What samples take for granted.
const SETTING: &str = "let (mut pool, mut scene, mut rng, mut app) = setting();
let (seed, distance, last_frames_level, used) = (7, 40.0, None::<LodLevel>, 0.5);";
