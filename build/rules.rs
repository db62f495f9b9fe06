//! What Neaped asks of its content beyond what its schemas can say.

use oracle_build::{Findings, Model, Record};

/// Whatever needs a tool can be gathered with some item.
pub fn tool_exists(model: &Model, findings: &mut Findings) {
    let tools: Vec<_> = records(model, "items").map(|item| item.to_json()["tool"].take()).collect();
    for source in records(model, "harvestables") {
        // The JSON leaves out zeros, such as `TOOL_NONE`.
        let harvest = source.to_json()["harvest"].take();
        let (Some(kind), tier) = (harvest["toolRequired"].as_str(), harvest["toolTierMin"].as_u64()) else { continue };
        if !tools.iter().any(|tool| tool["kind"] == kind && tool["tier"].as_u64() >= tier) {
            findings
                .error(source, "/harvest/toolRequired", format!("no item is a `{kind}` of a high enough tier"))
                .related(source, "/harvest/toolTierMin", "the lowest tier that will do")
                .help("add such an item, or lower `toolTierMin`");
        }
    }
}

/// A find's `min` is not above its `max`.
pub fn drops_are_ordered(model: &Model, findings: &mut Findings) {
    for source in records(model, "harvestables") {
        for (at, find) in source.to_json()["drops"].as_array().into_iter().flatten().enumerate() {
            if find["min"].as_u64() > find["max"].as_u64() {
                findings.error(source, &format!("/drops/{at}/min"), "`min` is above `max`").help("raise `max`");
            }
        }
    }
}

fn records<'a>(model: &'a Model, table: &str) -> impl Iterator<Item = Record<'a>> + use<'a> {
    model.table(table).into_iter().flat_map(|table| table.records())
}
