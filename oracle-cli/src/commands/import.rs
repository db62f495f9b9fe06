//! `oracle import`.

use super::import_sheet::SheetFlags;
use crate::failure::{Failure, Outcome};
use crate::output::{self, printable};
use crate::project::ProjectFolder;
use oracle_core::Report;
use oracle_core::config::SheetConfig;
use oracle_tools::import::Mismatch;
use oracle_tools::transaction;
use oracle_tools::transaction::Write;
use std::path::PathBuf;

/// Write a sheet's changes into the pages, or turn Unity's registries into pages
#[derive(clap::Args)]
pub struct Import {
    /// One .csv, .tsv, .xlsx or .ods sheet; or prefab-registry.json, tag-registry.json, registry.binpb, tags.binpb, or a PoolPrefabConfig as .json or .asset
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Say what would be done, and write nothing
    #[arg(long)]
    dry_run: bool,
    /// Change the keys that differ in pages that exist; their prose and other keys stay. A sheet wins its conflicts
    #[arg(long)]
    overwrite: bool,
    #[command(flatten)]
    sheet: SheetFlags,
}

impl Import {
    pub fn run(self, folder: Option<PathBuf>) -> Outcome {
        match (self.files.as_slice(), self.files.iter().find_map(|file| SheetConfig::new(&crate::paths::slashed(file))))
        {
            ([file], Some(sheet)) => {
                return self.sheet.import(file, sheet, &ProjectFolder::find(folder)?, self.overwrite, self.dry_run);
            }
            (_, Some(_)) => return Err(Failure::WrongCall("a sheet is imported alone".to_owned())),
            _ if self.sheet.are_given() => {
                return Err(Failure::WrongCall("this flag is for a .csv, .tsv, .xlsx or .ods file".to_owned()));
            }
            _ => {}
        }
        // An import may be what starts a project.
        let named = folder.clone().unwrap_or_else(|| ".".into());
        let folder = match ProjectFolder::find(folder) {
            Ok(project) => project.path,
            Err(_) if named.is_dir() => named,
            Err(failure) => return Err(failure),
        };
        let import = oracle_tools::import::import(&folder, &self.files, self.overwrite).map_err(|diagnostics| {
            output::note(Report::new(&diagnostics).colored(true));
            output::note("nothing was imported\n");
            Failure::Reported
        })?;
        output::note(Report::new(&import.warnings).colored(true));

        let mut lines = Vec::new();
        let mut writes = Vec::new();
        for (name, bytes) in import.files {
            let write = Write::replacing(&folder, name, bytes)?;
            lines.push(format!("{} {}", if write.before.is_some() { "update " } else { "create " }, write.file));
            writes.push(write);
        }
        if !self.dry_run {
            transaction::commit(&folder, &writes)?;
        }
        lines.extend(import.declared_tags.iter().map(|tag| format!("declare tags/{tag}: it is used, but was missing")));
        let differing = |verb: &str, Mismatch { record, keys }: &Mismatch| {
            format!("{verb:7} {record}: it differs in {}", keys.join(", "))
        };
        lines.extend(import.kept.iter().map(|one| differing("keep", one)));
        lines.extend(import.unmatched.iter().map(|one| differing("skip", one) + ", which its page cannot change"));
        lines.push(self.summary(writes.len(), import.kept.len()));
        output::styled(lines.iter().map(|line| printable(line) + "\n").collect::<String>())?;

        if import.errors.is_empty() {
            return Ok(());
        }
        output::note(Report::new(&import.errors).colored(true));
        output::note(format_args!(
            "the content {} these errors\n",
            if self.dry_run { "would have" } else { "now has" }
        ));
        Err(Failure::Reported)
    }

    fn summary(&self, files: usize, kept: usize) -> String {
        let written = written(files, self.dry_run);
        if kept == 0 { written } else { format!("{written}; `--overwrite` would change what was kept") }
    }
}

pub(super) fn written(files: usize, is_dry_run: bool) -> String {
    match (files, is_dry_run) {
        (0, _) => "nothing to write".to_owned(),
        (_, true) => format!("would write {}", output::counted(files, "file")),
        (_, false) => format!("wrote {}", output::counted(files, "file")),
    }
}
