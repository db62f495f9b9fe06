//! `oracle show`.

use crate::failure::{Failure, Outcome};
use crate::output::{self, ASIDE, HEADING, printable};
use crate::project::{self, Overlays, ProjectFolder};
use oracle_core::resolve::steps;
use oracle_core::view::{Origin, Record, Table};
use oracle_core::{Location, Model};
use oracle_tools::{lookup, referrers};
use serde_json::json;
use std::fmt::Write;
use std::path::{Path, PathBuf};

/// Lines longer than this are ignored when the column of locations is aligned.
const MAX_WIDTH: usize = 64;
const MAX_REFERRERS: usize = 50;

/// Print a resolved record, and where each value came from
#[derive(clap::Args)]
pub struct Show {
    /// Such as `prefabs/slime`; a table alone lists its ids, `routes` sorts the asset files, and FILE.pack lists its changes
    #[arg(value_name = "TABLE/ID")]
    name: String,
    /// How to print it
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// Give each text in this language
    #[arg(long, value_name = "TAG")]
    locale: Option<String>,
    #[command(flatten)]
    pub overlays: Overlays,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Format {
    /// For people
    Text,
    /// For programs
    Json,
}

impl Format {
    pub fn print_ids<'a>(self, records: impl Iterator<Item = Record<'a>>) -> Outcome {
        let ids = records.map(Record::id);
        match self {
            Self::Text => output::styled(ids.map(|id| printable(id) + "\n").collect::<String>()),
            Self::Json => print_json(&json!({ "ids": ids.collect::<Vec<_>>() })),
        }
    }
}

impl Show {
    pub fn run(self, folder: Option<PathBuf>) -> Outcome {
        // An id may end in `.pack` too, but then it has a table before it and is no file.
        let file = Path::new(&self.name);
        if file.extension().is_some_and(|extension| extension == "pack") && (file.is_file() || !self.name.contains('/'))
        {
            return super::pack::show(file, self.format);
        }
        let compilation = project::compile(ProjectFolder::find(folder)?.with(&self.overlays)?.open());
        let is_scan = |model: &&Model| self.name == "routes" && model.table("routes").is_none();
        if let Some(model) = compilation.model_despite_assets().filter(is_scan) {
            routes(model, self.format)?;
            return project::model(compilation).map(drop);
        }
        let model = super::locales::chosen(project::model(compilation)?, self.locale.as_deref())?;
        let Some((name, id)) = self.name.split_once('/') else {
            return self.format.print_ids(table(model, &self.name)?.records());
        };
        let record = record(table(model, name)?, id)?;
        match self.format {
            Format::Text => output::styled(as_text(record) + &steps_as_text(record) + &referrers_as_text(record)),
            Format::Json => print_json(&as_json(record)),
        }
    }
}

pub fn table<'a>(model: &'a Model, name: &str) -> Outcome<Table<'a>> {
    let advice = || lookup::advice(name, model.tables().map(Table::name).collect::<Vec<_>>());
    model.table(name).ok_or_else(|| Failure::unknown("table", name, advice()))
}

pub fn record<'a>(table: Table<'a>, id: &str) -> Outcome<Record<'a>> {
    let advice = || lookup::id_advice(id, table.records().map(Record::id).collect());
    table.record(id).ok_or_else(|| Failure::unknown("record", &format!("{}/{id}", table.name()), advice()))
}

fn place(at: Option<&Location>) -> String {
    at.map_or("default".to_owned(), |at| printable(&format!("{}:{}", at.file(), at.line())))
}

/// Lines, each with a note beside it.
fn columns(lines: &[(String, String)]) -> String {
    let widths = lines.iter().map(|(line, _)| line.chars().count());
    let (width, mut text) = (widths.filter(|width| *width <= MAX_WIDTH).max().unwrap_or(0), String::new());
    for (line, note) in lines {
        _ = writeln!(text, "  {line:width$}  {ASIDE}{note}{ASIDE:#}");
    }
    text
}

fn as_text(record: Record) -> String {
    let mut text = format!(
        "{HEADING}{}{HEADING:#}  {ASIDE}{}{ASIDE:#}\n",
        printable(&format!("{record:?}")),
        place(record.location().as_ref())
    );
    let parents: Vec<_> = record.parents().collect();
    if !parents.is_empty() {
        _ = writeln!(text, "inherits {}", printable(&parents.join(", ")));
    }
    let line =
        |origin: &Origin| (printable(&format!("{}: {}", origin.path(), origin.value())), place(origin.location()));
    text + &columns(&record.origins().iter().map(line).collect::<Vec<_>>())
}

fn steps_as_text(record: Record) -> String {
    let ((model, table, resolved), mut text) = (record.parts(), String::new());
    for computation in steps::of(model, table, resolved) {
        let lines = computation.steps.iter().map(|step| {
            let operators = step.operators.as_ref().map(|operators| format!("{operators} → ")).unwrap_or_default();
            (printable(&format!("{operators}{}", step.value)), place(model.locate(step.span).as_ref()))
        });
        let (path, lines) = (printable(&computation.path), columns(&lines.collect::<Vec<_>>()));
        _ = write!(text, "{HEADING}{path}{HEADING:#} is computed\n{lines}");
    }
    text
}

fn referrers_as_text(record: Record) -> String {
    let (model, table, resolved) = record.parts();
    let all = referrers::of(model, table, resolved);
    let lines = all.iter().take(MAX_REFERRERS).map(|one| {
        let name = match (one.draft, one.table) {
            (true, _) => format!("a draft in {}", one.id),
            (false, "") => one.id.to_owned(),
            (false, table) => format!("{table}/{}", one.id),
        };
        (printable(&name), printable(&one.via))
    });
    let lines = columns(&lines.collect::<Vec<_>>());
    match all.len() {
        0 => String::new(),
        1..=MAX_REFERRERS => format!("referred to by\n{lines}"),
        count => format!("referred to by\n{lines}  and {} more, which `--format json` lists\n", count - MAX_REFERRERS),
    }
}

fn as_json(record: Record) -> serde_json::Value {
    let origins = record.origins();
    let origins = origins.iter().map(|origin| {
        let at = origin.location();
        let (file, line, column) = (at.map(Location::file), at.map(Location::line), at.map(Location::column));
        json!({ "path": origin.path(), "value": origin.value(), "file": file, "line": line, "column": column })
    });
    let (parents, origins): (Vec<_>, Vec<_>) = (record.parents().collect(), origins.collect());
    let (model, table, resolved) = record.parts();
    json!({
        "table": record.table().name(), "id": record.id(), "inherits": parents, "value": record.to_json(), "origins": origins,
        "computed": oracle_tools::steps::json(model, table, resolved), "referrers": referrers::of(model, table, resolved),
    })
}

fn routes(model: &Model, format: Format) -> Outcome {
    let unset = || Failure::WrongCall("there is no route scan, since oracle.toml does not set `assets`".to_owned());
    let scan = model.route_scan().ok_or_else(unset)?;
    let kinds = [("registered", &scan.registered), ("unregistered", &scan.unregistered), ("missing", &scan.missing)];
    if format == Format::Json {
        return print_json(&kinds.into_iter().map(|(kind, paths)| (kind, paths.as_slice())).collect());
    }
    let lines = kinds
        .iter()
        .flat_map(|(kind, files)| files.iter().map(move |file| format!("{kind:12}  {}\n", printable(file))));
    output::styled(lines.collect::<String>())
}

pub fn print_json(value: &serde_json::Value) -> Outcome {
    output::data(|out| writeln!(out, "{value:#}"))
}
