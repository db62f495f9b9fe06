//! `oracle export`.

mod deliver;
mod list;

use crate::failure::{Failure, Outcome};
use crate::project::{self, Overlays, ProjectFolder};
use crate::{output, paths};
use deliver::Delivery;
use oracle_core::{Compilation, Model, Report};
use oracle_tools::{ProjectInputs, export, lookup, sheets};
use std::path::PathBuf;

/// Write the resolved content for other programs
#[derive(clap::Args)]
pub struct Export {
    #[command(subcommand)]
    kind: Kind,
    /// Leave out the fields of other groups
    #[arg(long, global = true)]
    group: Option<String>,
    /// Give each text in this language
    #[arg(long, global = true, value_name = "TAG")]
    locale: Option<String>,
    /// Write nothing, and fail if the files on disk are stale
    #[arg(long, global = true)]
    check: bool,
    /// Replace files in the folder that no export wrote, unless the project reads them
    #[arg(long, global = true)]
    overwrite: bool,
    #[command(flatten)]
    pub overlays: Overlays,
}

#[derive(clap::Subcommand)]
enum Kind {
    /// Every table as one JSON document
    Json {
        /// Write this file, and not to standard output
        #[arg(long, value_name = "FILE")]
        out: Option<PathBuf>,
    },
    /// JSON Schemas of pages, exported records, oracle.toml and registry.yaml, for editors
    Schema(Folder),
    /// Content collections for an Astro site: Zod schemas, loaders and the resolved data
    Astro(Folder),
    /// The registry, the tags and each table as protobuf, with their descriptors
    Proto(Folder),
    /// A CSV file for each table, to edit and import again
    Csv(Folder),
    /// A workbook for each table, to edit and import again
    Xlsx(Folder),
    /// Create or update the PO file of each language, where the project reads it
    Po,
    /// The registries as JSON, the JSON and protobuf exports, and C# constants
    Unity {
        #[command(flatten)]
        folder: Folder,
        /// The namespace of the constants
        #[arg(long, default_value = "PoolOracle", value_parser = namespace)]
        namespace: String,
    },
}

#[derive(clap::Args)]
struct Folder {
    /// The folder to write to
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

impl Export {
    pub fn run(&self, project: &ProjectFolder) -> Outcome {
        if let Kind::Po = self.kind {
            if self.group.is_some() {
                return Err(Failure::WrongCall(
                    "a PO file has the texts of every group; leave out `--group`".to_owned(),
                ));
            }
            return super::locales::export_po(project, self.locale.as_deref(), self.check);
        }
        let compilation = project::compile(project.open());
        let model = super::locales::chosen(project::model(compilation)?, self.locale.as_deref())?;
        if self.locale.is_some() && matches!(self.kind, Kind::Astro(_)) {
            return Err(Failure::WrongCall("this export has every language; leave out `--locale`".to_owned()));
        }
        let group = self.group.as_deref().map(|group| checked_group(model, group)).transpose()?;
        let delivery = Delivery {
            check: self.check,
            overwrite: self.overwrite,
            inputs: ProjectInputs::new(&project.path, compilation),
            project: paths::resolved(&project.path)?,
        };
        match &self.kind {
            Kind::Po => unreachable!("it has returned above"),
            Kind::Json { out: Some(file) } => delivery.json_file(file, model.export_json(group).as_bytes()),
            Kind::Json { out: None } if self.check => Err(Failure::WrongCall("`--check` needs `--out`".to_owned())),
            Kind::Json { out: None } => output::data(|out| out.write_all(model.export_json(group).as_bytes())),
            Kind::Csv(Folder { out }) => delivery.sheets("csv", out, model, &sheets::csv(model, group)),
            Kind::Xlsx(Folder { out }) => {
                delivery.sheets("xlsx", out, model, &sheets::workbooks(model, group).map_err(Failure::Error)?)
            }
            Kind::Proto(Folder { out }) => {
                refuse_deep_values(compilation)?;
                delivery.folder("proto", out, &export::proto(model, group))
            }
            Kind::Unity { folder, namespace } => {
                if let (None, groups @ [_, ..]) = (group, model.groups().as_slice()) {
                    let groups = output::printable(&groups.join(", "));
                    output::note(format_args!(
                        "note: without `--group`, this has the fields of every group: {groups}\n"
                    ));
                }
                refuse_deep_values(compilation)?;
                show_findings(compilation, "addressable-name");
                delivery.folder("unity", &folder.out, &export::unity(model, group, namespace, self.locale.is_none()))
            }
            Kind::Astro(Folder { out }) => {
                // Relative, so that the export is the same in every checkout.
                let project = paths::relative(&paths::resolved(&project.path)?, &paths::resolved(out)?);
                let inputs: Vec<_> = compilation.inputs().collect();
                delivery.folder("astro", out, &export::astro(model, group, &project, &inputs).map_err(Failure::Error)?)
            }
            Kind::Schema(Folder { out }) => {
                delivery.folder("schema", out, &export::schema(model, group).map_err(Failure::Error)?)
            }
        }
    }
}

/// Fails if a value nests too deeply for protobuf readers, which would then reject its whole table.
fn refuse_deep_values(compilation: &Compilation) -> Outcome {
    if !show_findings(compilation, "protobuf-depth") {
        return Ok(());
    }
    let message = "nothing was written, since a reader would refuse it; \
                   if yours has a higher limit, set `protobuf-depth = \"allow\"` under `[lints]`";
    Err(Failure::Error(message.to_owned()))
}

/// Prints the diagnostics that have this code, and says whether there are any.
fn show_findings(compilation: &Compilation, code: &str) -> bool {
    let found: Vec<_> = compilation.diagnostics().iter().filter(|one| one.code() == code).cloned().collect();
    output::note(Report::new(&found).colored(true));
    !found.is_empty()
}

fn namespace(name: &str) -> Result<String, &'static str> {
    let expected = "expected names such as `Studio.Game`, in ASCII, none of them a keyword of C#";
    export::is_namespace(name).then(|| name.to_owned()).ok_or(expected)
}

/// Rejects a group name that looks like a typo of a known one. Any other name is allowed, since a
/// group need not have fields of its own.
pub fn checked_group<'a>(model: &Model, group: &'a str) -> Outcome<&'a str> {
    let groups = model.groups();
    match lookup::id_advice(group, groups.clone()).filter(|_| !groups.contains(&group)) {
        Some(advice) => Err(Failure::unknown("group", group, Some(advice))),
        None => Ok(group),
    }
}
