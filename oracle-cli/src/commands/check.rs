//! `oracle check`.

use crate::failure::{Failure, Outcome};
use crate::output;
use crate::workspace::{self, Workspace};
use oracle_build::{__cli, Compilation, Diagnostic, Report, Severity};
use std::io::{self, IsTerminal, Write};
use std::path::{Component, Path};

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
    pub fn run(self, workspace: &Workspace) -> Outcome {
        let project = if self.write_baseline { workspace.project().without_baseline() } else { workspace.project() };
        let compilation = workspace::compile(project);
        let mut diagnostics = compilation.diagnostics();
        if self.write_baseline && compilation.model().is_some() {
            write_baseline(compilation, &workspace.folder)?;
            diagnostics = &[];
        }
        match self.format {
            Format::Text => output::styled(Report::new(diagnostics).colored(true))?,
            Format::Json => output::data(|out| json(diagnostics, out))?,
            Format::Github => {
                output::data(|out| diagnostics.iter().try_for_each(|one| annotation(one, &workspace.folder, out)))?
            }
        }
        if let Some(model) = compilation
            .model()
            .filter(|_| diagnostics.is_empty() && self.format == Format::Text && io::stdout().is_terminal())
        {
            output::note(format_args!(
                "{} records, no problems\n",
                model.tables().map(|table| table.records().len()).sum::<usize>()
            ));
        }
        let is_denied = |one: &Diagnostic| self.deny.is_some() && one.severity() == Severity::Warning;
        if compilation.model().is_none() || diagnostics.iter().any(is_denied) { Err(Failure::Reported) } else { Ok(()) }
    }
}

fn write_baseline(compilation: &Compilation, folder: &Path) -> Outcome {
    let unnamed = || {
        Failure::WrongCall("oracle.toml names no baseline; add `baseline = \"oracle.baseline\"` at its top".to_owned())
    };
    let (file, text) = compilation.baseline().ok_or_else(unnamed)?;
    __cli::write_whole(&folder.join(file), text.as_bytes())
        .map_err(|error| Failure::io("write", file.as_ref(), &error))?;
    let warnings = compilation.diagnostics().iter().filter(|one| one.severity() == Severity::Warning).count();
    output::note(format_args!(
        "{} lists {warnings} warning{}\n",
        output::printable(file),
        if warnings == 1 { "" } else { "s" }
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

fn annotation(diagnostic: &Diagnostic, folder: &Path, out: &mut dyn Write) -> io::Result<()> {
    let escaped = |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    let level = if diagnostic.severity() == Severity::Info { "notice" } else { diagnostic.severity().as_str() };
    write!(out, "::{level} ")?;
    if let Some(at) = diagnostic.location() {
        let file = escaped(&in_repository(&folder.join(at.file()))).replace(':', "%3A").replace(',', "%2C");
        write!(out, "file={file},line={},col={},", at.line(), at.column())?;
    }
    let text: Vec<_> = [diagnostic.message()].into_iter().chain(diagnostic.help()).collect();
    writeln!(out, "title={}::{}", diagnostic.code(), escaped(&text.join("\n")))
}

/// GitHub takes paths from the repository's root, which the project need not be.
fn in_repository(file: &Path) -> String {
    let full = std::path::absolute(file).unwrap_or_else(|_| file.to_owned());
    let root = std::env::var_os("GITHUB_WORKSPACE").map(Into::into).or_else(|| std::env::current_dir().ok());
    let mut parts = Vec::new();
    for part in root.and_then(|root| full.strip_prefix(root).ok()).unwrap_or(&full).components() {
        match part {
            Component::ParentDir if parts.last().is_some_and(|last| *last != "..") => drop(parts.pop()),
            Component::RootDir => parts.push("".into()),
            _ => parts.push(part.as_os_str().to_string_lossy()),
        }
    }
    parts.join("/")
}
