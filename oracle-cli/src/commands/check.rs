//! `oracle check`.

use crate::failure::{Failure, Outcome};
use crate::project::{self, Overlays, ProjectFolder};
use crate::{output, paths};
use oracle_core::files::{Disk, write_whole};
use oracle_core::{Compilation, Diagnostic, Report, Severity};
use oracle_tools::fixes::{self, Fix};
use oracle_tools::transaction;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

/// Report every problem in the content and its schemas
#[derive(clap::Args)]
pub struct Check {
    /// How to print the problems
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// Fail on these too
    #[arg(long, value_enum, value_name = "WHAT")]
    deny: Option<Denied>,
    /// List today's warnings in the baseline file, so that they are silent and new ones fail
    #[arg(long, conflicts_with = "deny")]
    write_baseline: bool,
    /// First apply each fix that is certain, such as an alias to its record's id
    #[arg(long)]
    fix: bool,
    #[command(flatten)]
    pub overlays: Overlays,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// With excerpts; repeats are grouped when there are many
    Text,
    /// Every problem, for programs
    Json,
    /// Annotations for a GitHub workflow
    Github,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Denied {
    Warnings,
}

impl Check {
    pub fn run(&self, project: &ProjectFolder) -> Outcome {
        let opened = if self.write_baseline { project.open().without_baseline() } else { project.open() };
        let mut compilation = project::compile(opened.clone());
        if self.fix && apply_fixes(compilation, &project.path)? {
            compilation = project::compile(opened);
        }
        let Some(model) = compilation.model() else {
            self.print(compilation.diagnostics(), &project.path)?;
            return Err(match self.write_baseline {
                true => {
                    Failure::Error("no baseline was written: it lists warnings, and errors must be fixed".to_owned())
                }
                false => Failure::Reported,
            });
        };
        if self.write_baseline {
            write_baseline(compilation, &project.path)?;
            return self.print(&[], &project.path);
        }

        self.print(compilation.diagnostics(), &project.path)?;
        if compilation.diagnostics().is_empty() && self.format == Format::Text && io::stdout().is_terminal() {
            let records = model.tables().map(|table| table.records().len()).sum();
            output::note(format_args!("{}, no problems\n", output::counted(records, "record")));
        }
        match (self.deny, warnings(compilation)) {
            (Some(Denied::Warnings), count @ 1..) => Err(Failure::Error(format!(
                "`--deny warnings` is set, and the content has {}",
                output::counted(count, "warning")
            ))),
            _ => Ok(()),
        }
    }

    fn print(&self, diagnostics: &[Diagnostic], folder: &Path) -> Outcome {
        match self.format {
            Format::Text => output::styled(Report::new(diagnostics).colored(true)),
            Format::Json => output::data(|out| json(diagnostics, out)),
            Format::Github => {
                let folder = in_repository(&paths::resolved(folder)?);
                output::data(|out| {
                    for diagnostic in diagnostics {
                        annotation(diagnostic, &folder, out)?;
                    }
                    Ok(())
                })
            }
        }
    }
}

/// Writes the fixes that are certain, and says whether there were any.
fn apply_fixes(compilation: &Compilation, folder: &Path) -> Outcome<bool> {
    let fixes = fixes::certain(compilation);
    let writes = fixes::edits(compilation, &fixes).writes(&Disk(folder.to_owned())).map_err(Failure::Error)?;
    transaction::commit(folder, &writes)?;
    for Fix { at, written, meant, .. } in &fixes {
        output::note(output::printable(&format!("fixed {at}: `{written}` is now `{meant}`")) + "\n");
    }
    Ok(!fixes.is_empty())
}

fn warnings(compilation: &Compilation) -> usize {
    compilation.diagnostics().iter().filter(|one| one.severity() == Severity::Warning).count()
}

fn write_baseline(compilation: &Compilation, folder: &Path) -> Outcome {
    let unnamed = || {
        Failure::WrongCall("oracle.toml names no baseline; add `baseline = \"oracle.baseline\"` at its top".to_owned())
    };
    let (file, text) = compilation.baseline().ok_or_else(unnamed)?;
    write_whole(&folder.join(file), text.as_bytes()).map_err(|error| Failure::io("write", file.as_ref(), &error))?;
    output::note(format_args!(
        "{} lists {}\n",
        output::printable(file),
        output::counted(warnings(compilation), "warning")
    ));
    Ok(())
}

/// One diagnostic to a line, so that the output is easy to search too.
fn json(diagnostics: &[Diagnostic], out: &mut dyn Write) -> io::Result<()> {
    write!(out, "{{\"diagnostics\": [")?;
    for (position, diagnostic) in diagnostics.iter().enumerate() {
        write!(out, "{}\n  ", if position == 0 { "" } else { "," })?;
        serde_json::to_writer(&mut *out, diagnostic)?;
    }
    writeln!(out, "{}]}}", if diagnostics.is_empty() { "" } else { "\n" })
}

/// Writes one workflow command. `folder` is the project's, from the repository's root.
fn annotation(diagnostic: &Diagnostic, folder: &Path, out: &mut dyn Write) -> io::Result<()> {
    let escaped = |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    let level = if diagnostic.severity() == Severity::Info { "notice" } else { diagnostic.severity().as_str() };
    write!(out, "::{level} ")?;
    let mut text = diagnostic.message().to_owned();
    if let Some(at) = diagnostic.location() {
        let (file, line, column) = (file_in(folder, at.file()), at.line(), at.column());
        let property = escaped(&file).replace(':', "%3A").replace(',', "%2C");
        write!(out, "file={property},line={line},col={column},")?;
        // GitHub shows ten annotations of a level. The rest are only in its log, which has just the text.
        text = format!("{file}:{line}:{column}: {text}");
    }
    if let Some(help) = diagnostic.help() {
        text = format!("{text}\n{help}");
    }
    writeln!(out, "title={}::{}", diagnostic.code(), escaped(&text))
}

/// Returns the project's path from the repository's root, which is where GitHub's paths start.
fn in_repository(project: &Path) -> PathBuf {
    let checkout = || std::env::var_os("GITHUB_WORKSPACE").and_then(|root| paths::resolved(root.as_ref()).ok());
    let root = project.ancestors().find(|folder| folder.join(".git").exists()).map(Path::to_owned).or_else(checkout);
    root.and_then(|root| project.strip_prefix(root).ok()).unwrap_or("".as_ref()).to_owned()
}

/// Returns the path of `file` from the repository's root. `folder` is the project's path from that
/// root.
fn file_in(folder: &Path, file: &str) -> String {
    let (mut folder, mut file) = (folder, file);
    while let Some(above) = folder.parent().zip(file.strip_prefix("../")) {
        (folder, file) = above;
    }
    paths::slashed(&folder.join(file))
}
