//! Content collections for Astro: Zod schemas, the resolved data, and loaders that keep our ids.

mod links;
mod pages;
mod records;
mod script;

use super::Generated;
use super::json::Exporter;
use crate::config::{BUILTIN_TABLES, SPAWN_TABLES};
use crate::files::path;
use crate::ident::Namer;
use crate::model::Model;
use links::Links;
use oracle_schema::model::TableId;
use std::collections::BTreeMap;

const HEADING: &str = "// Written by `oracle export astro`. Edits here are lost.\n";

/// `project` is the path from the export's folder to the project's.
pub(crate) fn export(exporter: Exporter, project: &str) -> Generated {
    let mut links = Links::new(exporter);
    let (records, records_import) = (records::body(exporter, &mut links), links.take_imports());
    let (pages, pages_import) = (pages::write(exporter, &mut links), links.take_imports());
    let schemas = |imports, body| {
        format!("{HEADING}\nimport {{ z }} from \"astro/zod\";\n{imports}import * as o from \"./support\";\n{body}")
    };
    let files = [
        ("collections.ts", collections(exporter.model, &pages.tables)),
        ("records.ts", schemas(records_import, records)),
        ("pages.ts", schemas(pages_import, pages.body)),
        ("loaders.ts", format!("{HEADING}\n{}", include_str!("loaders.ts"))),
        ("support.ts", format!("{HEADING}\n{}", include_str!("support.ts"))),
        ("content.json", exporter.document()),
        ("pages.json", page_files(exporter.model, project)),
    ];
    let names =
        links.names().map(|names| ("names.ts", format!("{HEADING}\nimport * as o from \"./support\";\n{names}")));
    Generated::new(files.into_iter().chain(names))
}

fn collections(model: &Model, pages: &[(TableId, Vec<&str>)]) -> String {
    let (catalog, mut namer) = (&model.catalog, Namer::default());
    let mut code = format!(
        "{HEADING}\nimport {{ defineCollection }} from \"astro:content\";\n\
         import {{ pageLoader, recordLoader }} from \"./loaders\";\n\
         import {{ pages }} from \"./pages\";\nimport {{ records }} from \"./records\";\n\
         import * as o from \"./support\";\n\n\
         /** For each table, its resolved records, and its pages as they are written. */\n\
         export const collections = {{\n"
    );
    let mut define = |name: String, loader: String, schema: String| {
        let name = script::key(&namer.take(&[name]));
        code += &format!("  {name}: defineCollection({{\n    loader: {loader},\n    schema: {schema},\n  }}),\n");
    };
    for table in catalog.table_ids() {
        let name = catalog.table_name(table);
        let path = match table {
            SPAWN_TABLES => vec!["spawnTables"],
            _ if table.0 < BUILTIN_TABLES.len() => vec![name],
            _ => vec!["tables", name],
        };
        let loader = format!("recordLoader({}, {})", script::string(name), script::strings(path));
        define(name.to_owned(), loader, format!("records[{}]", script::string(name)));
    }
    for (table, site_keys) in pages {
        let name = catalog.table_name(*table);
        let site_keys: Vec<_> = site_keys.iter().map(|key| format!("{key}: o.text.nullish()")).collect();
        let schema = format!("pages[{}].safeExtend({{ {} }})", script::string(name), site_keys.join(", "));
        define(format!("{name}_pages"), format!("pageLoader({})", script::string(name)), schema);
    }
    code + "};\n"
}

/// pages.json: the file of each record that has a page.
fn page_files(model: &Model, project: &str) -> String {
    let tables = model.catalog.table_ids().map(|id| {
        let table = &model.tables[id];
        let records = table.records.iter().filter(|record| !record.is_derived && record.owner.is_none());
        let bases: BTreeMap<_, _> = table.abstracts.iter().map(|base| (&*base.id.text, base.id.span)).collect();
        let mut owners = BTreeMap::new();
        // An abstract variant is in its owner's file too, and its id sorts after the owner's.
        for (id, span) in records.map(|record| (&*record.id.text, record.id.span)).chain(bases) {
            let file = model.sources.of(span).map(|source| source.path.as_str());
            let page = file.filter(|file| matches!(path::extension(file).as_str(), "md" | "mdx"));
            page.into_iter().for_each(|page| _ = owners.entry(page).or_insert(id));
        }
        (model.catalog.table_name(id), owners.into_iter().map(|(page, id)| (id, page)).collect::<BTreeMap<_, _>>())
    });
    format!("{:#}\n", serde_json::json!({ "project": project, "tables": tables.collect::<BTreeMap<_, _>>() }))
}
