//! What the `oracle` command needs beyond the public API. None of it is covered by the
//! compatibility promise.

#[cfg(feature = "exports")]
pub use crate::editor::{Change, Choices, Editor, Listing, Refusal, Snapshot};
#[cfg(feature = "exports")]
pub use crate::emit::unity::is_namespace;
pub use crate::files::write_whole;
#[cfg(feature = "exports")]
pub use crate::import::{Import, Mismatch, import};
#[cfg(feature = "exports")]
pub use crate::infer::{Inferred, Request, infer};
pub use crate::names::advice;
pub use crate::publisher::Publisher;
pub use crate::read::Cache;

use crate::Model;
use crate::diagnostic::Problem;
use crate::names::Suggester;
use oracle_schema::model::Span;

/// The exported name of the category that an author would mean by `text`.
pub fn category<'a>(model: &'a Model, text: &str) -> Result<&'a str, String> {
    let catalog = &model.catalog;
    let categories = catalog.builtin.category.ok_or("there are no categories")?;
    let ordinal = catalog.enum_ordinal(categories, text, Span::NONE).map_err(sentence)?;
    Ok(&catalog.schema[categories].values[ordinal].name)
}

/// The exported name of the component that an author would mean by `text`.
pub fn component<'a>(model: &'a Model, text: &str) -> Result<&'a str, String> {
    let catalog = &model.catalog;
    let position = catalog.field(catalog.builtin.components, text);
    let unknown = || catalog.unknown_component(text, Span::NONE).map(sentence).unwrap_or_default();
    position.map(|position| catalog.rust.components[position].name.as_str()).ok_or_else(unknown)
}

/// Whether Rust code can write `name` as it is, and not as a raw identifier.
pub fn is_plain_name(name: &str) -> bool {
    syn::parse_str::<syn::Ident>(name).is_ok() && !crate::emit::ident::is_keyword(name)
}

/// "did you mean", from any number of ids.
pub fn id_advice(typed: &str, ids: Vec<&str>) -> Option<String> {
    Suggester::new(|| ids).advice(typed)
}

/// What `oracle export unity` writes. `namespace` must pass [`is_namespace`].
#[cfg(feature = "exports")]
pub fn unity(model: &Model, group: Option<&str>, namespace: &str) -> crate::Generated {
    crate::emit::unity::export(crate::emit::json::Exporter { model, group }, namespace)
}

/// The name of each JSON Schema of what authors write, with globs for the files that it describes.
#[cfg(feature = "exports")]
pub fn schema_coverage(model: &Model) -> Vec<(String, Vec<String>)> {
    crate::emit::schema::coverage(&model.catalog.config)
}

pub(crate) fn sentence(problem: Problem) -> String {
    problem.help.iter().fold(problem.message.clone(), |message, help| format!("{message}; {help}"))
}
