//! Compiles the client's content with an overlay built in, and a rule of the game's own.

use oracle_build::{Build, FieldError, Findings, Model};

fn priced_goods(model: &Model, findings: &mut Findings) -> Result<(), FieldError> {
    for good in model.table("goods").into_iter().flat_map(|table| table.records()) {
        let price = good.field("price")?;
        if price.read::<u32>()? == 0 {
            findings.error(good, price.pointer(), "nothing is free");
        }
    }
    Ok(())
}

fn main() {
    Build::new().group("client").overlay("opening").try_rule("priced-goods", priced_goods).run();
}
