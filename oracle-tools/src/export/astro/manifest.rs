//! pages.json: what the loaders and the integration need to know of the project. project.ts has its type.

use oracle_core::json::Exporter;
use oracle_core::model::Model;
use oracle_core::source::Source;
use oracle_schema::model::TableId;
use oracle_syntax::Format;
use std::collections::{BTreeMap, BTreeSet};

/// `project` is the path from the export's folder to the project's, and `schemas` the hash of the schemas.
pub(super) fn write(Exporter { model, group }: Exporter, project: &str, inputs: &[&str], schemas: &str) -> String {
    let mut tables = BTreeMap::new();
    let mut summaries = BTreeMap::new();
    for table in model.catalog.table_ids() {
        let mut files = BTreeMap::new();
        for (id, page) in pages(model, table) {
            files.insert(id, &page.path);
            summaries.entry(&page.path).or_insert_with(|| summary(page).unwrap_or_default());
        }
        tables.insert(model.catalog.table_name(table), files);
    }
    // The folder stands for the assets, whose names may be values of another group's fields.
    let inputs: Vec<_> = inputs.iter().copied().chain(model.catalog.config.assets.as_deref()).collect();
    let mut manifest = serde_json::json!({
        "project": project,
        "group": group,
        "inputs": outermost(&inputs),
        "schemas": schemas,
        "tables": tables,
        "summaries": summaries,
    });
    if !model.catalog.config.overlays.is_empty() {
        manifest["overlays"] = model.catalog.config.overlays.iter().map(|overlay| &*overlay.name).collect();
    }
    format!("{manifest:#}\n")
}

/// Each page of a table, with the id of its record.
fn pages(model: &Model, table: TableId) -> Vec<(&str, &Source)> {
    let table = &model.tables[table];
    let records = table.records().filter(|record| !record.is_derived && record.owner.is_none());
    // An abstract variant is in its owner's file too, and its id sorts after the owner's.
    let mut abstracts: Vec<_> = table.abstracts().collect();
    abstracts.sort_by_key(|record| &record.id.text);

    let mut pages = Vec::new();
    let mut taken = BTreeSet::new();
    for record in records.chain(abstracts) {
        if let Some(source) = model.sources.of(record.id.span)
            && matches!(Format::of(&source.path), Some(Format::Page(_)))
            && taken.insert(&source.path)
        {
            pages.push((&*record.id.text, &**source));
        }
    }
    pages
}

fn summary(page: &Source) -> Option<String> {
    let document = oracle_syntax::parse(Format::of(&page.path)?, 0, &page.text).ok()?;
    Some(document.body?.summary().text)
}

/// The paths that are in none of the others.
fn outermost<'a>(paths: &[&'a str]) -> Vec<&'a str> {
    let all: BTreeSet<&str> = paths.iter().copied().collect();
    let is_inside = |path: &str| path.match_indices('/').any(|(end, _)| all.contains(&path[..end]));
    paths.iter().copied().filter(|path| !is_inside(path)).collect()
}
