//! `oracle infer`.

use crate::failure::{Failure, Outcome};
use crate::output::{self, HEADING, WARNING, printable};
use crate::project::ProjectFolder;
use crate::{paths, progress};
use oracle_core::config::SheetConfig;
use oracle_tools::infer::{Inferred, Request, sheets_in};
use oracle_tools::transaction;
use oracle_tools::transaction::Write;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

const CONFIG: &str = "oracle.toml";

/// How many warnings are printed. All of them are in the generated table's comments.
const MAX_WARNINGS: usize = 10;

/// Print a proto message and an oracle.toml table for a folder of pages or a sheet that has no schema
#[derive(clap::Args)]
pub struct Infer {
    /// Folders of pages, or sheets. Each becomes a table; references between them are found too
    #[arg(value_name = "DIR", required = true)]
    pages: Vec<PathBuf>,
    /// The table's name [default: from the folder]
    #[arg(long, value_name = "NAME", value_parser = table_name)]
    table: Option<String>,
    /// The message's full name, such as `game.Item` [default: from the table]
    #[arg(long, value_name = "NAME", value_parser = message_name)]
    message: Option<String>,
    /// Print only this part
    #[arg(long, value_enum, value_name = "PART")]
    print: Option<Part>,
    /// Create the proto file and add the table to oracle.toml, in place of printing them
    #[arg(long, conflicts_with = "print")]
    write: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Part {
    Proto,
    Toml,
}

impl Infer {
    pub fn run(self, start: Option<PathBuf>) -> Outcome {
        if self.pages.len() > 1 && (self.table.is_some() || self.message.is_some() || self.print == Some(Part::Proto)) {
            return Err(Failure::WrongCall("`--table`, `--message` and `--print proto` take one folder".to_owned()));
        }
        // The folder need not be a project yet.
        let found = ProjectFolder::find(start.clone()).map(|project| project.path);
        let project = paths::resolved(&found.unwrap_or_else(|_| start.clone().unwrap_or_default()))?;
        let folders =
            self.pages.iter().map(|pages| from_project(&start.iter().chain([pages]).collect::<PathBuf>(), &project));
        let mut requests = Vec::new();
        for folder in folders.collect::<Outcome<std::collections::BTreeSet<_>>>()? {
            let sheets = SheetConfig::new(&folder)
                .filter(|_| project.join(&folder).is_file())
                .map(|sheet| sheets_in(&project, sheet));
            for sheet in sheets.map_or(vec![None], |sheets| sheets.into_iter().map(Some).collect()) {
                requests.push(Request {
                    folder: folder.clone(),
                    sheet,
                    table: self.table.clone(),
                    message: self.message.clone(),
                });
            }
        }

        let tables = progress::during(|on_file| oracle_tools::infer::infer(&project, &requests, &on_file));
        let tables = tables.map_err(Failure::Error)?;
        if self.write {
            write(&tables, &project)?;
        } else {
            self.print(&tables)?;
        }
        for table in &tables {
            summarise(table);
        }
        Ok(())
    }

    fn print(&self, tables: &[Inferred]) -> Outcome {
        let protos = tables.iter().map(|table| format!("// {}\n{}\n", printable(&table.proto_file), table.proto));
        let text = match self.print {
            Some(Part::Proto) => tables.iter().map(|table| table.proto.as_str()).collect(),
            Some(Part::Toml) => config(tables),
            None => format!("{}# {CONFIG}\n{}", protos.collect::<String>(), config(tables)),
        };
        output::data(|out| out.write_all(text.as_bytes()))
    }
}

/// Returns the folder's path from the project. A symlink inside the project is not resolved.
fn from_project(typed: &Path, project: &Path) -> Outcome<String> {
    if !(typed.is_dir() || typed.is_file() && SheetConfig::new(&paths::slashed(typed)).is_some()) {
        return Err(Failure::WrongCall(format!("`{}` is no folder, and no sheet", typed.display())));
    }
    let real = paths::resolved(typed)?;
    let as_typed =
        std::path::absolute(typed).ok().filter(|path| path.starts_with(project) && !real.starts_with(project));
    let as_typed = as_typed.filter(|path| path.components().all(|part| part.as_os_str() != ".."));
    Ok(paths::relative(&as_typed.unwrap_or(real), project))
}

fn config(tables: &[Inferred]) -> String {
    tables.iter().map(|table| table.config.as_str()).collect::<Vec<_>>().join("\n")
}

fn write(tables: &[Inferred], project: &Path) -> Outcome {
    let refusal = |reason: &str| Failure::Error(format!("nothing was written, since {reason}; leave out `--write`"));
    if let Some(obstacle) = tables.iter().find_map(|table| table.obstacle.as_ref()) {
        return Err(refusal(obstacle));
    }
    let file = project.join(CONFIG);
    let old = match std::fs::read_to_string(&file) {
        Err(error) if error.kind() == ErrorKind::NotFound => String::new(),
        read => read.map_err(|error| Failure::io("read", &file, &error))?,
    };
    let gap = match old.chars().next_back() {
        None => "",
        Some('\n') => "\n",
        Some(_) => "\n\n",
    };
    let added = format!("{gap}{}", config(tables));
    let new = old.clone() + &if old.contains("\r\n") { added.replace('\n', "\r\n") } else { added };
    if new.parse::<toml_edit::DocumentMut>().is_err() {
        return Err(refusal("oracle.toml has its `tables` or `fields` in a form that takes no more headings"));
    }

    let mut writes = Vec::new();
    for table in tables {
        writes.push(Write { file: table.proto_file.as_str(), before: None, after: Some(table.proto.clone().into()) });
    }
    writes.push(Write { file: CONFIG, before: file.exists().then(|| old.into()), after: Some(new.into()) });
    transaction::commit(project, &writes)?;
    for write in &writes {
        let verb = if write.before.is_some() { "Updated" } else { "Created" };
        output::styled(format_args!("{HEADING}{verb}{HEADING:#} {}\n", printable(write.file)))?;
    }
    Ok(())
}

fn summarise(inferred: &Inferred) {
    let Inferred { table, records, losses, obstacle, .. } = inferred;
    let more = losses.len().checked_sub(MAX_WARNINGS).filter(|more| *more > 0);
    let more = more.map(|more| format!("{more} more are left out; the table's comments say why"));
    for warning in losses.iter().take(MAX_WARNINGS).chain(&more).chain(obstacle) {
        output::note(format_args!("{WARNING}warning{WARNING:#}: {}\n", printable(warning)));
    }
    output::note(format_args!("`{table}` has {}\n", output::counted(*records, "record")));
}

fn is_identifier(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_alphabetic())
        && name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
}

fn table_name(typed: &str) -> Result<String, &'static str> {
    is_identifier(typed).then(|| typed.to_owned()).ok_or("use ASCII letters, digits and `_`, and start with a letter")
}

fn message_name(typed: &str) -> Result<String, &'static str> {
    let is_valid = typed.split('.').all(is_identifier);
    is_valid.then(|| typed.to_owned()).ok_or("write a package and a name, such as `game.Item`")
}
