//! Where the content files are, and which tables claim each.

use crate::config::{Config, MAPS, TableConfig};
use crate::diagnostic::{Code, Problem};
use crate::files::{self, Files, path};
use crate::source::{MAP_LIMIT, Source, Sources};
use oracle_schema::model::TableId;
use oracle_syntax::Format;
use oracle_syntax::names;
use oracle_syntax::sheet::SheetFormat;

/// What a file in a content folder is to the project.
pub enum Claim {
    /// These tables read it.
    Records(Vec<TableId>),
    Map,
    Registry,
    /// Nothing reads it. The problem says why that may be a mistake.
    Nothing(Option<Problem>),
}

/// Whether a file or folder with this name is skipped.
pub fn is_hidden(name: &str) -> bool {
    name.starts_with(['_', '.'])
}

/// The folders that hold all of the content.
pub fn folders(config: &Config) -> Vec<&str> {
    let bases = config.tables.iter().flat_map(|table| table.files.bases()).chain([config.content.as_str()]);
    let bases = bases.chain(config.overlays.iter().map(|overlay| overlay.folder.as_str()));
    files::outermost(bases, is_hidden)
}

pub fn claim(config: &Config, file: &str, files: &dyn Files, sources: &mut Sources) -> Claim {
    let Some(layer) = config.layer_of(file) else { return Claim::Nothing(None) };
    let Some(format) = Format::of(file) else { return Claim::Nothing(unread(config, layer, file, sources)) };
    if layer == 0 && registry_file(config, file) {
        return Claim::Registry;
    }
    let tables = tables_of(config, layer, file);
    if !tables.is_empty() {
        return if matches!(format, Format::Tiled) { Claim::Map } else { Claim::Records(tables) };
    }
    let mut matching = config.tables_in(layer).iter().filter(|table| table.files.matches(file));
    let (is_matched, is_excluded) =
        (matching.clone().next().is_some(), matching.any(|table| table.exclude.excludes(file)));
    Claim::Nothing(match format {
        _ if is_excluded => None,
        Format::Json if is_matched => misnamed_map(file, files, sources),
        _ => unclaimed(config, layer, file, sources),
    })
}

/// The tables that read a file of this layer.
pub fn tables_of(config: &Config, layer: usize, file: &str) -> Vec<TableId> {
    // Only the `maps` table reads Tiled maps, and it reads nothing else. Tilesets and projects in
    // its folder are not records.
    let is_map = matches!(Format::of(file), Some(Format::Tiled));
    let mut tables = Vec::new();
    for (position, table) in config.tables_in(layer).iter().enumerate() {
        if is_map == (TableId(position) == MAPS) && table.files.matches(file) && !table.exclude.excludes(file) {
            tables.push(TableId(position));
        }
    }
    tables
}

pub fn registry_file(config: &Config, file: &str) -> bool {
    let name = path::below(&config.content, file).unwrap_or_default();
    ["registry.yaml", "registry.yml", "registry.json"].iter().any(|known| known.eq_ignore_ascii_case(name))
}

/// Reports a Tiled map that was saved as `.json`, which would otherwise be ignored silently.
fn misnamed_map(file: &str, files: &dyn Files, sources: &mut Sources) -> Option<Problem> {
    #[derive(serde::Deserialize)]
    struct Map {
        #[serde(rename = "layers")]
        _layers: Vec<serde::de::IgnoredAny>,
    }
    serde_json::from_str::<Map>(&Source::read(files, file, MAP_LIMIT).0.text).ok()?;
    let problem =
        Problem::new(Code::UnclaimedFile, sources.mention(file), "this map is not read, since it is named `.json`");
    Some(problem.help("give it the extension `.tmj`"))
}

fn unclaimed(config: &Config, layer: usize, file: &str, sources: &mut Sources) -> Option<Problem> {
    let below = path::below(config.folder_of(layer), file)?;
    if layer > 0 && path::stem(below).eq_ignore_ascii_case("readme") {
        return None;
    }
    let folder = below.split('/').next()?;
    let help = match layer {
        0 => {
            "give its folder a `[tables.NAME]` in oracle.toml, as `oracle infer` does, or add it to a table's `files`; if it is no record, start its name with `_`"
        }
        _ => "an overlay has a folder for each table, by its name, and cannot change registry.yaml",
    };
    let near =
        names::nearest(folder, config.tables.iter().map(|table| table.name.as_str())).filter(|table| *table != folder);
    let problem = Problem::new(Code::UnclaimedFile, sources.mention(file), "no table reads this file").help(help);
    Some(problem.maybe_help(near.map(|table| format!("did you mean the folder `{table}`?"))))
}

/// A note for a file that lies among a table's records and looks like one, but is in no format that is read.
fn unread(config: &Config, layer: usize, file: &str, sources: &mut Sources) -> Option<Problem> {
    let extension = path::extension(file);
    let (stem, _) = file.rsplit_once('.')?;
    let (meant, help) = match extension.as_str() {
        "markdown" | "mdown" | "mkd" | "mkdn" => (format!("{stem}.md"), "give it the extension `.md`"),
        "ymal" | "yam" | "yalm" | "yamml" => (format!("{stem}.yaml"), "give it the extension `.yaml`"),
        "jsonc" | "json5" => (format!("{stem}.json"), "save it as `.json` with no comments, or as `.yaml`"),
        "jsonl" | "ndjson" => (format!("{stem}.json"), "save its records as one list, in a `.json` file"),
        // Notepad adds this to whatever name is typed.
        "txt" if Format::of(stem).is_some() => (stem.to_owned(), "take `.txt` off its name"),
        "toml" if matches!(path::file_name(stem), "Cargo" | "oracle") => return None,
        _ if config.tables.iter().flat_map(|table| &table.sheets).any(|sheet| sheet.file == file) => return None,
        "csv" | "tsv" | "xlsx" | "ods" if layer == 0 => {
            (file.to_owned(), "name it under the table's `sheets` in oracle.toml")
        }
        "toml" | "ron" | "csv" | "tsv" | "xlsx" | "xls" | "ods" => {
            (file.to_owned(), "save its records as YAML or JSON")
        }
        _ => return None,
    };
    let is_claimed = |table: &TableConfig| table.files.matches(file) || table.files.matches(&meant);
    let is_excluded = |table: &TableConfig| table.exclude.excludes(file) || table.exclude.excludes(&meant);
    // Tiled exports tile layers as CSV, and an office program marks an open workbook with `~$`.
    let mut tables = config.tables_in(layer).iter().enumerate().filter(|(table, _)| TableId(*table) != MAPS);
    let is_record = tables.any(|(_, table)| is_claimed(table) && !is_excluded(table));
    let is_loose_sheet =
        SheetFormat::of(file).is_some() && path::below(&config.content, file).is_some_and(|name| !name.contains('/'));
    if !is_record && !is_loose_sheet && !registry_file(config, &format!("{stem}.yaml"))
        || path::file_name(file).starts_with("~$")
    {
        return None;
    }
    let message = format!("this file is not read, since it is named `.{extension}`");
    let problem = Problem::new(Code::UnreadFile, sources.mention(file), message);
    Some(problem.help(format!("{help}; if it is no record, start its name with `_`")))
}
