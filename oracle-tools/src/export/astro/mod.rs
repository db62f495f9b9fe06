//! Content collections for Astro: Zod schemas, the resolved data, loaders that keep our ids,
//! and an integration that exports again after each edit.

mod links;
mod manifest;
mod pages;
mod records;
mod script;
mod translations;

use links::Links;
use oracle_core::Generated;
use oracle_core::config::{BUILTIN_TABLES, SPAWN_TABLES};
use oracle_core::ident::Namer;
use oracle_core::json::Exporter;
use oracle_core::model::Model;
use oracle_schema::model::TableId;
use xxhash_rust::xxh3::xxh3_64;

const HEADING: &str = "// Written by `oracle export astro`. Edits here are lost.\n";

/// `project` is the path from the export's folder to the project's. `inputs` are the paths that the compiler read.
pub(crate) fn export(exporter: Exporter, project: &str, inputs: &[&str]) -> Generated {
    let mut links = Links::new(exporter);
    let (records, records_import) = (records::body(exporter, &mut links), links.take_imports());
    let (pages, pages_import) = (pages::write(exporter, &mut links), links.take_imports());
    let schemas = |imports, body| {
        format!("{HEADING}\nimport {{ z }} from \"astro/zod\";\n{imports}import * as o from \"./support\";\n{body}")
    };
    let mut files = vec![
        ("collections.ts", collections(exporter.model, &pages.tables)),
        ("records.ts", schemas(records_import, records)),
        ("pages.ts", schemas(pages_import, pages.body)),
        ("support.ts", format!("{HEADING}\n{}", include_str!("support.ts"))),
    ];
    if let Some(names) = links.names() {
        files.push(("names.ts", format!("{HEADING}\nimport * as o from \"./support\";\n{names}")));
    }
    // The loaders compare their copy of this hash with pages.json's, to learn that Astro holds old schemas.
    let all_schemas: String = files.iter().map(|(_, code)| code.as_str()).collect();
    let hash = format!("{:016x}", xxh3_64(all_schemas.as_bytes()));
    files.extend([
        ("loaders.ts", format!("{HEADING}\n{}", include_str!("loaders.ts").replace("%SCHEMAS%", &hash))),
        ("project.ts", format!("{HEADING}\n{}", include_str!("project.ts"))),
        ("tabs.ts", format!("{HEADING}\n{}", include_str!("tabs.ts"))),
        ("integration.ts", format!("{HEADING}\n{}", include_str!("integration.ts"))),
        ("content.json", exporter.document()),
        ("pages.json", manifest::write(exporter, project, inputs, &hash)),
    ]);
    if let tags @ [_, ..] = exporter.model.catalog.config.locale_tags() {
        let tags = script::strings(tags.iter().map(String::as_str).collect::<Vec<_>>());
        files.push((
            "locales.ts",
            format!("{HEADING}\n/** The source language comes first. */\nexport const locales = {tags} as const;\n"),
        ));
        files.push(("translations.json", translations::write(exporter)));
    }
    Generated::new(files)
}

fn collections(model: &Model, pages: &[(TableId, Vec<&str>)]) -> String {
    let (catalog, mut namer) = (&model.catalog, Namer::default());
    let has_locales = catalog.config.locales.is_some();
    let more = if has_locales { ", translatedBodyLoader, translatedLoader" } else { "" };
    let mut code = format!(
        "{HEADING}\nimport {{ z }} from \"astro/zod\";\nimport {{ defineCollection }} from \"astro:content\";\n\
         import {{ pageLoader, recordLoader, summaryLoader{more} }} from \"./loaders\";\n\
         import {{ pages }} from \"./pages\";\nimport {{ records }} from \"./records\";\n\
         import * as o from \"./support\";\n\n\
         /** For each table, its resolved records, and its pages as they are written. Then a summary of each page. */\n\
         export const collections = {{\n"
    );
    let mut define = |name: String, loader: String, schema: String| {
        let name = script::key(&namer.take(&[name]));
        code += &format!("  {name}: defineCollection({{\n    loader: {loader},\n    schema: {schema},\n  }}),\n");
    };
    for table in catalog.table_ids() {
        let name = catalog.table_name(table);
        let loader = format!("recordLoader({}, {})", script::string(name), path_of(model, table));
        define(name.to_owned(), loader, format!("records[{}]", script::string(name)));
    }
    for (table, site_keys) in pages {
        let name = catalog.table_name(*table);
        let site_keys: Vec<_> = site_keys.iter().map(|key| format!("{key}: o.text.nullish()")).collect();
        let schema = format!("pages[{}].safeExtend({{ {} }})", script::string(name), site_keys.join(", "));
        define(format!("{name}_pages"), format!("pageLoader({})", script::string(name)), schema);
    }
    define("page_summaries".to_owned(), "summaryLoader()".to_owned(), "z.object({ text: z.string() })".to_owned());
    if has_locales {
        for table in catalog.table_ids() {
            let (name, loader) = (catalog.table_name(table), format!("translatedLoader({})", path_of(model, table)));
            define(format!("{name}_translated"), loader, format!("records[{}]", script::string(name)));
        }
        let schema = "z.object({ summary: z.string(), html: z.string() })";
        define("translated_bodies".to_owned(), "translatedBodyLoader()".to_owned(), schema.to_owned());
    }
    code + "};\n"
}

/// The keys that lead to a table in the JSON export, as an array.
fn path_of(model: &Model, table: TableId) -> String {
    let name = model.catalog.table_name(table);
    script::strings(match table {
        SPAWN_TABLES => vec!["spawnTables"],
        _ if table.0 < BUILTIN_TABLES.len() => vec![name],
        _ => vec!["tables", name],
    })
}
