//! The Rust and the packed rows that a build includes. Both are made from the checked model alone.

mod rows;
mod rust;

use oracle_core::{Generated, Model};
use oracle_schema::layout::Layout;

pub(crate) fn generate(model: &Model) -> Generated {
    let layout = Layout::new(&model.catalog.schema, model.catalog.config.group.as_deref());
    let mut files = rows::pack(model, &layout);
    let code = rust::generate(model, &layout, &files);
    files.push(("content.rs".to_owned(), code.into_bytes()));
    Generated::new(files)
}
