//! `oracle infer`: a message and a table for a folder of pages that has no schema.
//!
//! What is inferred is then compiled. A file that no schema can take, such as one with a key given
//! twice, is excluded with the compiler's reason, and the rest is inferred again.

mod column;
mod id;
mod identity;
mod keyed;
mod link;
mod mapping;
mod naming;
mod parents;
mod proto;
mod rows;
mod scalar;
mod shape;
mod sheet;
mod site;
mod survey;
mod table;

pub use sheet::sheets_in;

use identity::Identity;
use link::Target;
use naming::Names;
use oracle_core::config;
use oracle_core::diagnostic::{Severity, quoted};
use oracle_core::files::{Disk, Files, Inputs};
use oracle_core::{Progress, Project};
use rows::Rows;
use std::collections::BTreeMap;
use std::path::Path;
use survey::{Folder, Page};
use table::Table;

/// The files that are no records, each with the reason.
type Excluded = BTreeMap<String, String>;

/// A folder or a sheet to make a table of.
#[derive(Debug)]
pub struct Request {
    /// From the project, with `/`.
    pub folder: String,
    /// If `folder` is a sheet's file, how to read it.
    pub sheet: Option<config::SheetConfig>,
    /// None takes it from the folder's name.
    pub table: Option<String>,
    /// A full name. None takes it from the table's.
    pub message: Option<String>,
}

/// A table and its message.
#[derive(Debug)]
pub struct Inferred {
    /// The table's name.
    pub table: String,
    /// How many records it has, without drafts and abstract ones.
    pub records: usize,
    /// Where the proto belongs.
    pub proto_file: String,
    /// The text of that file.
    pub proto: String,
    /// The lines for oracle.toml.
    pub config: String,
    /// What is in the folder but will not be in the table.
    pub losses: Vec<String>,
    /// Why the project needs more than these two texts added.
    pub obstacle: Option<String>,
}

/// Infers a table for each request. They may refer to each other and to the project's own.
pub fn infer(project: &Path, requests: &[Request], progress: &Progress) -> Result<Vec<Inferred>, String> {
    let disk = Disk(project.to_owned());
    let mut inputs = Inputs::new(&disk);
    // The ids are of use even if the content has errors.
    let model = Project::new(project).compile().model.ok_or("oracle.toml has errors, which `oracle check` shows")?;
    let names = naming::choose(requests, &model.catalog, &disk)?;
    let config = &model.catalog.config;

    let mut existing = Target::all_in(&model);
    existing.retain(|target| names.iter().all(|names| names.table != target.table));
    let folders: Vec<_> = requests.iter().map(|one| Folder::read(one, config, &mut inputs, progress)).collect();
    let (pages, mut excluded): (Vec<_>, Vec<_>) = folders.iter().map(Folder::parse).unzip();
    loop {
        let tables = tables(&folders, &names, &pages, &excluded, &existing)?;
        let errors = errors(&tables, &folders, &config.content, &disk)?;
        if errors.is_empty() {
            return Ok(tables.into_iter().map(|table| table.finish(&config.content)).collect());
        }
        let before: usize = excluded.iter().map(Excluded::len).sum();
        for (folder, excluded) in folders.iter().zip(&mut excluded) {
            for (file, reason) in &errors {
                if folder.has(file) {
                    excluded.insert(file.clone(), reason.clone());
                }
            }
        }
        if let Some((file, reason)) = errors.first_key_value()
            && excluded.iter().map(Excluded::len).sum::<usize>() == before
        {
            return Err(format!("no schema that passes could be found: {}: {reason}", quoted(file)));
        }
    }
}

fn tables<'a>(
    folders: &'a [Folder],
    names: &'a [Names],
    pages: &[Vec<Page>],
    excluded: &[Excluded],
    existing: &[Target],
) -> Result<Vec<Table<'a>>, String> {
    let rows = folders.iter().zip(pages).zip(excluded);
    let rows = rows.map(|((folder, pages), excluded)| Rows::find(&folder.path, pages, excluded));
    let rows = rows.collect::<Result<Vec<_>, _>>()?;
    let identities: Vec<_> = rows.iter().zip(names).map(|(rows, names)| Identity::find(rows, &names.table)).collect();
    let own = identities.iter().zip(names).map(|(identity, names)| identity.target(&names.table));
    let own: Vec<_> = own.collect();
    let targets: Vec<_> = own.iter().chain(existing).collect();
    let tables = (0..folders.len()).map(|at| {
        let record = shape::of_records(&rows[at], &identities[at], &own[at], &targets)?;
        Ok(Table::new(&folders[at], &names[at], &rows[at], &identities[at], record, &excluded[at]))
    });
    tables.collect()
}

/// The first error in each file, when the tables are compiled as a project of their own.
fn errors(tables: &[Table], folders: &[Folder], content: &str, disk: &Disk) -> Result<Excluded, String> {
    let is_present = |name: &str| tables.iter().any(|table| table.names.table == name);
    let sections = tables.iter().map(|table| table.config(content, &is_present));
    let config = format!("proto = [\"proto/*.proto\"]\nrust = []\n{}", sections.collect::<String>());
    let protos = tables.iter().map(|table| (format!("proto/{}.proto", table.names.table), table.proto.clone()));
    let mut files: Vec<(_, Vec<u8>)> = protos.map(|(path, text)| (path, text.into())).collect();
    for folder in folders {
        match &folder.sheet {
            Some(sheet) => files
                .push((sheet.file.clone(), disk.read(&sheet.file, usize::MAX).map_err(|error| error.to_string())?.0)),
            None => files.extend(folder.sources.iter().map(|one| (one.path.clone(), one.text.clone().into()))),
        }
    }
    // The built-in kinds must look where they do in the project, or they could take these pages.
    files.push((oracle_core::files::path::join(content, ".keep"), Vec::new()));
    files.push((config::FILE.to_owned(), format!("content = {}\n{config}", table::text(content)).into()));

    let compilation = Project::in_memory(files).compile();
    let mut errors = Excluded::new();
    for error in compilation.diagnostics().iter().filter(|one| one.severity() == Severity::Error) {
        let at = error.location().ok_or_else(|| error.message().to_owned())?;
        errors.entry(at.file().to_owned()).or_insert_with(|| format!("line {}: {}", at.line(), error.message()));
    }
    Ok(errors)
}
