//! Sending the editor the diagnostics of the files where they have changed.

use super::documents::Documents;
use super::project::OpenProject;
use super::queries::Content;
use gen_lsp_types::{self as lsp, DiagnosticRelatedInformation, DiagnosticSeverity, PublishDiagnosticsParams, Uri};
use oracle_core::diagnostic::{range_in, unshared};
use oracle_core::files::CONFIG_FILE;
use oracle_core::{Compilation, Diagnostic, Location, Severity};
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

/// What the editor shows.
#[derive(Default)]
pub struct Published {
    by_project: BTreeMap<PathBuf, Shown>,
    revisions: BTreeMap<Uri, u64>,
}

/// The diagnostics of one project. One that is in no file is shown in oracle.toml.
#[derive(Default)]
struct Shown {
    by_uri: BTreeMap<Uri, Vec<lsp::Diagnostic>>,
    /// Where those of each file went, which depends on whether it is open.
    uris: BTreeMap<String, Uri>,
    /// What they were made from.
    snapshots: Vec<Compilation>,
    open: BTreeSet<(String, u64)>,
}

impl Published {
    /// The messages that bring the editor up to date. An edited content file always gets one, for its new version.
    pub fn update(&mut self, projects: &[OpenProject], documents: &Documents) -> Vec<PublishDiagnosticsParams> {
        let mut due = BTreeSet::new();
        for (uri, document) in &documents.open {
            let is_edited = self.revisions.insert(uri.clone(), document.revision) != Some(document.revision);
            if is_edited && Content::find(projects, uri).is_some() {
                due.insert(uri.clone());
            }
        }
        self.revisions.retain(|uri, _| documents.open.contains_key(uri));
        for (_, gone) in self.by_project.extract_if(.., |folder, _| projects.iter().all(|one| one.folder != *folder)) {
            due.extend(gone.by_uri.into_keys());
        }
        for project in projects {
            self.by_project.entry(project.folder.clone()).or_default().update(project, &mut due);
        }

        let message = |uri: Uri| {
            let mut diagnostics: Vec<_> =
                self.by_project.values().filter_map(|shown| shown.by_uri.get(&uri)).flatten().cloned().collect();
            // Each overlay has the problems of the content below it, and two projects may read one file.
            diagnostics.sort_by_cached_key(|one| (one.range, format!("{:?}", one.message)));
            diagnostics.dedup();
            PublishDiagnosticsParams {
                version: documents.open.get(&uri).map(|document| document.version),
                diagnostics,
                uri,
            }
        };
        due.into_iter().map(message).collect()
    }
}

impl Shown {
    /// Adds the files whose diagnostics have changed to `due`.
    fn update(&mut self, project: &OpenProject, due: &mut BTreeSet<Uri>) {
        let old = std::mem::replace(&mut self.snapshots, project.snapshots().cloned().collect());
        let was_open = std::mem::replace(&mut self.open, project.revisions().collect());
        let mut files: BTreeSet<_> = was_open.symmetric_difference(&self.open).map(|(name, _)| name.as_str()).collect();
        for layer in 0..old.len().max(self.snapshots.len()) {
            let [old, new] =
                [&old, &self.snapshots].map(|all| all.get(layer).map_or(&[][..], Compilation::diagnostics));
            files.extend(unshared(old, new).into_iter().map(|one| one.location().map_or(CONFIG_FILE, Location::file)));
        }
        for file in files {
            let mut new = Vec::new();
            for all in self.snapshots.iter().map(Compilation::diagnostics) {
                let unplaced = if file == CONFIG_FILE { range_in(all, None) } else { 0..0 };
                let own = all[unplaced].iter().chain(&all[range_in(all, Some(file))]);
                new.extend(own.filter_map(|one| convert(project, one)));
            }
            let old = self.uris.remove(file).and_then(|uri| self.by_uri.remove_entry(&uri));
            let new = project.uri(file).zip(Some(new).filter(|new| !new.is_empty()));
            if old != new {
                due.extend(old.iter().chain(&new).map(|(uri, _)| uri.clone()));
            }
            if let Some((uri, diagnostics)) = new {
                self.uris.insert(file.to_owned(), uri.clone());
                self.by_uri.insert(uri, diagnostics);
            }
        }
    }
}

pub fn convert(project: &OpenProject, diagnostic: &Diagnostic) -> Option<lsp::Diagnostic> {
    let range = diagnostic.location().map_or(Some(lsp::Range::default()), |at| Some(project.location(at)?.range))?;
    let related = diagnostic.related().filter_map(|(at, label)| {
        Some(DiagnosticRelatedInformation { location: project.location(at)?, message: label.to_owned() })
    });
    let message = [Some(diagnostic.message()), diagnostic.help()].into_iter().flatten().collect::<Vec<_>>().join("\n");
    Some(lsp::Diagnostic {
        range,
        severity: Some(match diagnostic.severity() {
            Severity::Error => DiagnosticSeverity::Error,
            Severity::Warning => DiagnosticSeverity::Warning,
            _ => DiagnosticSeverity::Information,
        }),
        code: Some(diagnostic.code().to_owned().into()),
        source: Some("oracle".to_owned()),
        message: message.into(),
        related_information: Some(related.collect::<Vec<_>>()).filter(|all| !all.is_empty()),
        ..Default::default()
    })
}
