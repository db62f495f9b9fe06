//! What `oracle export` writes. With a group, fields of other groups are left out.

mod astro;
mod authoring;
mod depth;
mod exported;
pub(crate) mod protobuf;
mod schema;
pub(crate) mod unity;

pub use unity::is_namespace;

use oracle_core::json::Exporter;
use oracle_core::{Generated, Model};

pub fn proto(model: &Model, group: Option<&str>) -> Generated {
    protobuf::export(Exporter { model, group })
}

pub fn schema(model: &Model, group: Option<&str>) -> Result<Generated, String> {
    depth::check(&model.catalog)?;
    Ok(schema::export(Exporter { model, group }))
}

/// The name of each JSON Schema of what authors write, with globs for the files that it describes.
pub fn schema_coverage(model: &Model) -> Vec<(String, Vec<String>)> {
    schema::coverage(&model.catalog.config)
}

/// `project` is the path from the export's folder to the project's, with `/`.
/// `inputs` are those of the model's compilation.
pub fn astro(model: &Model, group: Option<&str>, project: &str, inputs: &[&str]) -> Result<Generated, String> {
    depth::check(&model.catalog)?;
    Ok(astro::export(Exporter { model, group }, project, inputs))
}

/// `namespace` must pass [`is_namespace`]. `has_locales` adds a file for each other language.
pub fn unity(model: &Model, group: Option<&str>, namespace: &str, has_locales: bool) -> Generated {
    unity::export(Exporter { model, group }, namespace, has_locales)
}
