//! `oracle import`, for a sheet.

use crate::failure::{Failure, Outcome};
use crate::output::{self, printable};
use crate::project::ProjectFolder;
use oracle_core::Report;
use oracle_core::config::SheetConfig;
use oracle_tools::sheets::{self, Edit};
use std::path::Path;

#[derive(clap::Args)]
#[group(id = "for_sheets")]
pub struct SheetFlags {
    /// For a sheet, the table that its rows belong to [default: the file's name]
    #[arg(long, value_name = "NAME")]
    table: Option<String>,
    /// In a workbook, the sheet to read [default: the table's, or the only one]
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    /// The decimal mark of a sheet whose numbers could be read in two ways
    #[arg(long, value_name = "MARK", value_parser = [",", "."])]
    decimal: Option<String>,
    /// The encoding of a CSV file that is not UTF-8, such as windows-1252
    #[arg(long, value_name = "NAME", value_parser = |label: &str| SheetConfig::encoding(label).ok_or("this is no encoding"))]
    encoding: Option<oracle_core::config::Encoding>,
}

impl SheetFlags {
    pub fn are_given(&self) -> bool {
        self.table.is_some() || self.sheet.is_some() || self.decimal.is_some() || self.encoding.is_some()
    }

    pub fn import(
        &self,
        file: &Path,
        sheet: SheetConfig,
        project: &ProjectFolder,
        overwrite: bool,
        is_dry_run: bool,
    ) -> Outcome {
        let table =
            self.table.clone().unwrap_or_else(|| file.file_stem().unwrap_or_default().to_string_lossy().into_owned());
        let decimal = self.decimal.as_ref().and_then(|mark| mark.chars().next());
        let sheet = SheetConfig { sheet: self.sheet.clone(), decimal, encoding: self.encoding, ..sheet };
        let imported = sheets::import(&project.path, &table, &sheet, overwrite, is_dry_run).map_err(|failure| {
            output::note(Report::new(&failure.diagnostics).colored(true));
            Failure::Error(format!("{}; nothing was imported", failure.reason))
        })?;
        let shown = |text: &str| if text.is_empty() { "(empty)".to_owned() } else { text.to_owned() };
        let edits = imported.edits.iter().map(|Edit { id, column, old, new, .. }| {
            format!("change  {table}/{id}: {column}: {} -> {}", shown(old), shown(new))
        });
        let mut lines: Vec<_> =
            edits.chain(imported.created.iter().map(|id| format!("add     {table}/{id}"))).collect();
        for (Edit { id, column, old, new, .. }, reason) in &imported.kept {
            lines.push(format!("keep    {table}/{id}: {column}: {}, and not {}; {reason}", shown(old), shown(new)));
        }
        lines.extend(imported.files.iter().map(|file| format!("write   {file}")));
        lines.push(super::import::written(imported.files.len(), is_dry_run));
        output::styled(lines.iter().map(|line| printable(line) + "\n").collect::<String>())
    }
}
