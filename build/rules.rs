//! What Neaped asks of its content in Rust. The rules in oracle.toml run in every command, and this one in a build.

use oracle_build::{FieldError, Findings, Model, Record};

/// Whatever needs a tool can be gathered with some item.
pub fn tool_exists(model: &Model, findings: &mut Findings) -> Result<(), FieldError> {
    let mut tools = Vec::new();
    for item in records(model, "items") {
        tools.extend(item.get::<Option<String>>("tool.kind")?.zip(item.get::<Option<u32>>("tool.tier")?));
    }
    for source in records(model, "harvestables") {
        let (kind, tier) = (source.field("harvest.tool_required")?, source.field("harvest.tool_tier_min")?);
        let Some(name) = kind.read::<Option<String>>()?.filter(|name| name != "TOOL_NONE") else { continue };
        let lowest: u32 = tier.read()?;
        if !tools.iter().any(|(own_name, own_tier)| *own_name == name && *own_tier >= lowest) {
            findings
                .error(source, kind.pointer(), format!("no item is a `{name}` of a high enough tier"))
                .related(source, tier.pointer(), "the lowest tier that will do")
                .help("add such an item, or lower `toolTierMin`");
        }
    }
    Ok(())
}

fn records<'a>(model: &'a Model, table: &str) -> impl Iterator<Item = Record<'a>> + use<'a> {
    model.table(table).into_iter().flat_map(|table| table.records())
}
