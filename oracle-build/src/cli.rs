//! What the `oracle` command needs beyond the public API. None of it is covered by the
//! compatibility promise.

#[cfg(feature = "cli")]
pub use crate::bakery::{Change, Choices, Direction, Editor, Listing, Refusal, Snapshot, Upload};
#[cfg(feature = "cli")]
pub use crate::emit::unity::is_namespace;
#[cfg(feature = "cli")]
pub use crate::files::is_read_only;
#[cfg(feature = "cli")]
pub use crate::files::transaction::{Write, WriteError, commit};
pub use crate::files::write_whole;
#[cfg(feature = "cli")]
pub use crate::import::{Import, Mismatch, import};
#[cfg(feature = "cli")]
pub use crate::infer::{Inferred, Request, infer};
pub use crate::prefab::RouteScan;
#[cfg(feature = "cli")]
pub use crate::project_inputs::ProjectInputs;
pub use crate::publisher::Publisher;
pub use crate::read::Cache;
pub use crate::view::Origin;

use crate::Model;
use crate::diagnostic::Problem;
use crate::names::Suggester;
use oracle_schema::model::Span;

/// The exported name of the category that an author would mean by `text`.
pub fn category<'a>(model: &'a Model, text: &str) -> Result<&'a str, String> {
    let catalog = &model.catalog;
    let categories = catalog.builtin.category.ok_or("there are no categories")?;
    let ordinal = catalog.enum_ordinal(categories, text, Span::NONE).map_err(Problem::sentence)?;
    Ok(&catalog.schema[categories].values[ordinal].name)
}

/// The exported name of the component that an author would mean by `text`.
pub fn component<'a>(model: &'a Model, text: &str) -> Result<&'a str, String> {
    let catalog = &model.catalog;
    let position = catalog.field(catalog.builtin.components, text);
    let unknown = || catalog.unknown_component(text, Span::NONE).map(Problem::sentence).unwrap_or_default();
    position.map(|position| catalog.rust.components[position].name.as_str()).ok_or_else(unknown)
}

/// Whether Rust code can write `name` as it is, and not as a raw identifier.
pub fn is_plain_name(name: &str) -> bool {
    syn::parse_str::<syn::Ident>(name).is_ok() && !crate::ident::is_keyword(name)
}

/// "did you mean", or else the choices if there are few.
pub fn advice(typed: &str, names: Vec<&str>) -> Option<String> {
    crate::names::advice(typed, names).map(|help| help.text)
}

/// "did you mean", from any number of ids.
pub fn id_advice(typed: &str, ids: Vec<&str>) -> Option<String> {
    Suggester::new(|| ids).advice(typed).map(|help| help.text)
}

/// The name of each JSON Schema of what authors write, with globs for the files that it describes.
#[cfg(feature = "cli")]
pub fn schema_coverage(model: &Model) -> Vec<(String, Vec<String>)> {
    crate::emit::schema::coverage(&model.catalog.config)
}

/// What `oracle export` writes. With a group, fields of other groups are left out.
#[cfg(feature = "cli")]
pub mod export {
    use crate::emit::{self, json::Exporter};
    use crate::{Generated, Model};

    pub fn proto(model: &Model, group: Option<&str>) -> Generated {
        emit::protobuf::export(Exporter { model, group })
    }

    pub fn schema(model: &Model, group: Option<&str>) -> Generated {
        emit::schema::export(Exporter { model, group })
    }

    /// `project` is the path from the export's folder to the project's, with `/`.
    /// `inputs` are those of the model's compilation.
    pub fn astro(model: &Model, group: Option<&str>, project: &str, inputs: &[&str]) -> Generated {
        emit::astro::export(Exporter { model, group }, project, inputs)
    }

    /// `namespace` must pass [`is_namespace`](super::is_namespace).
    pub fn unity(model: &Model, group: Option<&str>, namespace: &str) -> Generated {
        emit::unity::export(Exporter { model, group }, namespace)
    }
}
