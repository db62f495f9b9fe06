//! Sending the editor the diagnostics of the files where they have changed.

use super::documents::Documents;
use super::project::OpenProject;
use super::queries::Content;
use gen_lsp_types::{self as lsp, DiagnosticRelatedInformation, DiagnosticSeverity, PublishDiagnosticsParams, Uri};
use oracle_core::files::CONFIG_FILE;
use oracle_core::{Compilation, Diagnostic, Severity};
use std::collections::{BTreeMap, BTreeSet};

/// What the editor shows.
#[derive(Default)]
pub struct Published {
    by_file: BTreeMap<Uri, Vec<lsp::Diagnostic>>,
    /// What those were made from.
    snapshots: Vec<Compilation>,
    revisions: BTreeMap<Uri, u64>,
}

impl Published {
    /// The messages that bring the editor up to date. A content file that was edited always gets one, for its new version.
    pub fn update(&mut self, projects: &[OpenProject], documents: &Documents) -> Vec<PublishDiagnosticsParams> {
        let mut due = BTreeSet::new();
        for (uri, document) in &documents.open {
            let is_edited = self.revisions.insert(uri.clone(), document.revision) != Some(document.revision);
            if is_edited && Content::find(projects, uri).is_some() {
                due.insert(uri.clone());
            }
        }
        self.revisions.retain(|uri, _| documents.open.contains_key(uri));

        let snapshots: Vec<_> = projects.iter().flat_map(OpenProject::snapshots).cloned().collect();
        let list = |snapshot: &Compilation| snapshot.diagnostics().as_ptr();
        if !snapshots.iter().map(list).eq(self.snapshots.iter().map(list)) {
            let old = std::mem::replace(&mut self.by_file, by_file(projects));
            due.extend(self.by_file.iter().filter(|(uri, new)| old.get(uri) != Some(new)).map(|(uri, _)| uri.clone()));
            due.extend(old.into_keys().filter(|uri| !self.by_file.contains_key(uri)));
        }
        self.snapshots = snapshots;
        let message = |uri: Uri| PublishDiagnosticsParams {
            version: documents.open.get(&uri).map(|document| document.version),
            diagnostics: self.by_file.get(&uri).cloned().unwrap_or_default(),
            uri,
        };
        due.into_iter().map(message).collect()
    }
}

fn by_file(projects: &[OpenProject]) -> BTreeMap<Uri, Vec<lsp::Diagnostic>> {
    let mut by_file = BTreeMap::<_, Vec<lsp::Diagnostic>>::new();
    for project in projects {
        for (uri, diagnostic) in
            project.snapshots().flat_map(Compilation::diagnostics).filter_map(|one| convert(project, one))
        {
            by_file.entry(uri).or_default().push(diagnostic);
        }
    }
    // Each overlay has the problems of the content below it, and two projects may read one file.
    for diagnostics in by_file.values_mut() {
        diagnostics.sort_by_cached_key(|one| (one.range, format!("{:?}", one.message)));
        diagnostics.dedup();
    }
    by_file
}

/// A diagnostic that is in no file is shown in oracle.toml.
pub fn convert(project: &OpenProject, diagnostic: &Diagnostic) -> Option<(Uri, lsp::Diagnostic)> {
    let at = match diagnostic.location() {
        Some(at) => project.location(at)?,
        None => lsp::Location::new(project.uri(CONFIG_FILE)?, lsp::Range::default()),
    };
    let related = diagnostic.related().filter_map(|(at, label)| {
        Some(DiagnosticRelatedInformation { location: project.location(at)?, message: label.to_owned() })
    });
    let message = [Some(diagnostic.message()), diagnostic.help()].into_iter().flatten().collect::<Vec<_>>().join("\n");
    let converted = lsp::Diagnostic {
        range: at.range,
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
    };
    Some((at.uri, converted))
}
