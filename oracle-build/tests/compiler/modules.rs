//! What the scan of Rust modules leaves out, and which files it reads. consumers/layouts has what it accepts.

use crate::support::{compile, problems};

const USE: &str = "@@ content/prefabs/probe.yaml\ncomponents: { Probe: {} }";
const PROBE: &str = "#[derive(PrefabComponent)] pub struct Probe";

#[test]
fn what_cannot_be_settled_is_an_error_only_if_content_names_it() {
    let followed = |declaration: &str, file: &str| format!("{declaration}\n@@ src/components/more.rs\n{file}");
    let cases = [
        (format!("#[cfg(unix)] {PROBE};"), "cfg"),
        ("#[cfg_attr(unix, derive(PrefabComponent))] pub struct Probe;".to_owned(), "cfg"),
        (format!("#[cfg(feature = \"a\")] pub mod inner {{ {PROBE}; }}"), "cfg"),
        ("#[derive(PrefabComponent)] struct Probe;".to_owned(), "private"),
        (format!("#[cfg(a)] const N: usize = 1; #[cfg(not(a))] const N: usize = 2; {PROBE}([u8; N]);"), "length"),
        (format!("#[cfg(a)] type Real = f32; #[cfg(not(a))] type Real = f64; {PROBE}(Real);"), "`Real`"),
        (
            format!("mod units {{ pub type Real = f32; }} use units::*; #[cfg(a)] type Real = f64; {PROBE}(Real);"),
            "`Real`",
        ),
        (followed("mod more; pub use more::*; pub trait Probe {}", &format!("{PROBE};")), "private"),
        (followed("mod more;", &format!("{PROBE};")), "private"),
        (followed("mod more; use more::*;", &format!("{PROBE};")), "private"),
        (followed("mod more; #[cfg(a)] pub use more::Probe;", &format!("{PROBE};")), "private"),
        (followed("mod more; pub use more::*; pub struct Probe;", &format!("{PROBE};")), "private"),
        (followed("pub mod more;", "#[derive(PrefabComponent)] pub(super) struct Probe;"), "private"),
        (followed("#[cfg(feature = \"a\")] pub mod more;", &format!("{PROBE};")), "cfg"),
        (followed("pub mod more;", &format!("#![cfg(unix)] {PROBE};")), "cfg"),
        (followed("pub mod more;", &format!("{PROBE}(glam::Vec2);")), "from = [f32; 2]"),
        (followed("pub mod more;", &format!("#[oracle(requires(Gone))] {PROBE};")), "`Gone` is no component"),
        (followed("pub mod more;", &format!("{PROBE}; pub mod again {{ {PROBE}; }}")), "two components"),
        (followed("pub mod more;", "pub struct"), "has an error"),
    ];
    for (rust, says) in cases {
        let fixture = format!("@@ +src/components.rs\n{rust}");
        assert_eq!(problems(&fixture), [""; 0], "{rust}");
        let compilation = compile(&format!("{fixture}\n{USE}"));
        let [only] = compilation.diagnostics() else { panic!("{rust}: {:#?}", compilation.diagnostics()) };
        assert!(only.code() == "schema" && only.to_string().contains(says), "{rust}: {only}");
    }
}

#[test]
fn a_tag_that_is_left_out_says_why() {
    let fixture =
        "@@ +src/components.rs\n#[derive(PrefabTag)] struct OnFire;\n@@ content/prefabs/a.yaml\ntags: [on-fire]";
    assert_eq!(problems(fixture), ["error schema content/prefabs/a.yaml:1"]);
}

#[test]
fn a_file_of_tests_is_passed_over_though_a_pattern_matches_it() {
    let root = "#[cfg(test)] mod tests; #[cfg(all(test, unix))] #[path = \"other.rs\"] mod more; mod components;";
    let files = format!("@@ src/lib.rs\n{root}\n@@ src/tests.rs\n{PROBE}(Mock);\n@@ src/other.rs\n{PROBE}(Mock);");
    let found = problems(&format!("@@ oracle.toml\nrust = 'src'\ntables.items.message = 'game.Item'\n{files}\n{USE}"));
    assert_eq!(found, ["error unknown-component content/prefabs/probe.yaml:1"]);
}

#[test]
fn a_file_that_the_contents_crate_lacks_cannot_be_named() {
    for file in ["src/main.rs", "src/bin/tool.rs", "src/forgotten.rs"] {
        let root = "@@ src/lib.rs\nmod components; mod content { oracle_runtime::include_content!(); }";
        let config = "@@ oracle.toml\nrust = 'src'\ntables.items.message = 'game.Item'";
        let fixture = format!("{config}\n{root}\n@@ {file}\n{PROBE};");
        assert_eq!(problems(&fixture), [""; 0], "{file}");
        assert_eq!(problems(&format!("{fixture}\n{USE}")), ["error schema content/prefabs/probe.yaml:1"], "{file}");
    }
}

#[test]
fn modules_and_imports_may_form_loops() {
    let rust =
        format!("#[path = \"components.rs\"] pub mod again; pub use again::*; use a as b; use b as a; {PROBE}(a::C);");
    assert_eq!(problems(&format!("@@ +src/components.rs\n{rust}")).len(), 1);
}

#[test]
fn a_file_is_read_only_if_a_component_needs_it() {
    let reads = |rust: &str| {
        let others = "@@ src/lib.rs\nmod components; mod units; mod play;\n@@ src/units.rs\npub type Metres = f32;\n@@ src/play.rs\n";
        let compilation = compile(&format!("@@ +src/components.rs\n{rust}\n{others}"));
        assert!(compilation.diagnostics().is_empty(), "{:#?}", compilation.diagnostics());
        compilation.inputs().filter(|input| input.ends_with(".rs")).map(str::to_owned).collect::<Vec<_>>()
    };
    assert_eq!(reads(&format!("{PROBE}(Option<crate::content::items::Id>);")), ["src/components.rs", "src/lib.rs"]);
    assert_eq!(reads(&format!("{PROBE}(crate::units::Metres);")), ["src/components.rs", "src/lib.rs", "src/units.rs"]);
}

#[test]
fn the_error_for_a_file_of_another_crate_suggests_its_module() {
    let other = "@@ parts/Cargo.toml\n[package]\nname = 'game-parts'\n@@ parts/src/stats/mod.rs\n";
    let compilation = compile(&format!(
        "@@ oracle.toml\nrust = 'parts/src/stats/mod.rs'\ntables.items.message = 'game.Item'\n{other}"
    ));
    let shown = compilation.diagnostics()[0].to_string();
    assert!(shown.contains("module = \"game_parts::stats\""), "{shown}");
}

#[test]
fn the_default_file_may_be_a_folder() {
    let files = [
        ("src/components/mod.rs", "#[derive(PrefabComponent)] pub struct Probe;"),
        ("content/prefabs/a.yaml", "components: { Probe: {} }"),
    ];
    let compilation = oracle_build::Project::in_memory(files).compile();
    assert!(compilation.diagnostics().is_empty(), "{:#?}", compilation.diagnostics());
}

#[test]
fn generated_code_names_a_component_as_its_crate_declares_it() {
    let own = |module: &str| format!("rust = [{{ file = 'src/components.rs', module = '{module}' }}]");
    let other = "rust = [{ file = 'parts/src/health.rs', module = 'parts::health' }]".to_owned();
    let cases = [
        (String::new(), "#[path = \"components.rs\"] mod parts;", Some("crate::parts::Probe")),
        (String::new(), "#[cfg(feature = \"x\")] mod components;", Some("cfg(all(feature = \"x\"))")),
        (String::new(), "", None),
        (
            own("crate::a::b"),
            "mod a { #[path = \"../components.rs\"] mod b; pub use b::Probe; }",
            Some("crate::a::Probe"),
        ),
        (other, "", Some("parts::Probe")),
    ];
    for (config, declaration, expected) in cases {
        let files = [
            ("oracle.toml", config),
            ("src/lib.rs", format!("{declaration} mod content {{ oracle_runtime::include_content!(); }}")),
            ("src/components.rs", format!("{PROBE};")),
            ("parts/src/lib.rs", "mod health; pub use health::Probe;".to_owned()),
            ("parts/src/health.rs", format!("{PROBE};")),
            ("content/prefabs/a.yaml", "components: { Probe: {} }".to_owned()),
        ];
        let compilation = oracle_build::Project::in_memory(files).compile();
        let Some(expected) = expected else {
            assert_eq!(compilation.diagnostics()[0].code(), "schema");
            continue;
        };
        let generated = compilation.model().unwrap_or_else(|| panic!("{:#?}", compilation.diagnostics())).generate();
        let (_, code) = generated.files().find(|(name, _)| name.ends_with(".rs")).unwrap();
        assert!(str::from_utf8(code).unwrap().contains(expected), "{expected}");
    }
}

#[test]
fn a_derive_may_be_renamed_in_a_module() {
    let rust =
        "mod prelude { pub use oracle_runtime::PrefabComponent as Part; } #[derive(prelude::Part)] pub struct Probe;";
    assert_eq!(problems(&format!("@@ +src/components.rs\n{rust}\n{USE}")), [""; 0]);
}
