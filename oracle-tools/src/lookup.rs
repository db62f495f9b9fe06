//! Finding what a name on the command line means.

use oracle_core::Model;
use oracle_core::diagnostic::Problem;
use oracle_schema::model::Span;
use oracle_syntax::names::{self, Suggester};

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

/// "did you mean", or else the choices if there are few.
pub fn advice(typed: &str, known: Vec<&str>) -> Option<String> {
    names::advice(typed, known).map(|help| help.text)
}

/// "did you mean", from any number of ids.
pub fn id_advice(typed: &str, ids: Vec<&str>) -> Option<String> {
    Suggester::new(ids).advice(typed).map(|help| help.text)
}
