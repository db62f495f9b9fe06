//! Compiles the content, with a rule of the game's own.

use oracle_build::{Build, Findings, Model};

fn named_items(model: &Model, findings: &mut Findings) {
    for item in model.table("items").into_iter().flat_map(|table| table.records()) {
        if item.to_json()["name"].is_null() {
            findings.error(item, "", format!("`{}` has no name", item.id())).help("write `name`");
        }
    }
}

fn main() {
    Build::new().rule("named-items", named_items).run();
}
