//! The commands, one to a module.

mod bakery;
mod check;
mod completions;
mod diff;
mod export;
mod import;
mod import_sheet;
mod infer;
mod init;
mod locales;
mod lsp;
mod pack;
mod query;
mod rename;
mod show;
mod watch;

use crate::failure::Outcome;
use crate::project::{Overlays, ProjectFolder};
use std::path::PathBuf;

#[derive(clap::Subcommand)]
pub enum Command {
    Init(init::Init),
    Infer(infer::Infer),
    Check(check::Check),
    Show(show::Show),
    Query(query::Query),
    Rename(rename::Rename),
    Export(export::Export),
    Locales(locales::Locales),
    Pack(pack::Pack),
    Watch(watch::Watch),
    Import(import::Import),
    Diff(diff::Diff),
    Bakery(bakery::Bakery),
    Lsp(lsp::Lsp),
    Completions(completions::Completions),
}

impl Command {
    pub fn run(self, folder: Option<PathBuf>) -> Outcome {
        let project = |overlays: &Overlays| ProjectFolder::find(folder.clone())?.with(overlays);
        match self {
            Self::Init(init) => init.run(folder),
            Self::Infer(infer) => infer.run(folder),
            Self::Check(check) => check.run(&project(&check.overlays)?),
            Self::Show(show) => show.run(folder),
            Self::Query(query) => query.run(&project(&query.overlays)?),
            Self::Rename(rename) => rename.run(&ProjectFolder::find(folder)?),
            Self::Export(export) => export.run(&project(&export.overlays)?),
            Self::Locales(locales) => locales.run(&project(&locales.overlays)?),
            Self::Pack(pack) => pack.run(&ProjectFolder::find(folder)?),
            Self::Watch(watch) => watch.run(&project(&watch.overlays)?),
            Self::Import(import) => import.run(folder),
            Self::Lsp(lsp) => lsp.run(folder),
            Self::Completions(completions) => completions.run(),
            Self::Diff(diff) => diff.run(folder),
            Self::Bakery(bakery) => bakery.run(&project(&bakery.overlays)?),
        }
    }
}
