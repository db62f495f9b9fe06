//! The requests that give edits: quick fixes and rename. The editor applies them.

use super::diagnostics;
use super::documents::Documents;
use super::project::OpenProject;
use super::queries::Content;
use gen_lsp_types::{
    CodeAction, CodeActionKind, CodeActionParams, OptionalVersionedTextDocumentIdentifier, Position,
    PrepareRenamePlaceholder, Range, RenameFile, ResourceOperationKind, TextDocumentEdit, TextDocumentIdentifier,
    TextEdit, WorkspaceEdit, WorkspaceEditClientCapabilities,
};
use oracle_tools::rename::{Refusal, Rename, Unchanged};
use oracle_tools::{Edits, fixes};
use std::borrow::Cow;

pub const FIX_ALL: CodeActionKind = CodeActionKind::Custom(Cow::Borrowed("source.fixAll.oracle"));

/// How many errors or places a message lists.
const MAX_LISTED: usize = 8;

pub struct Editing<'a> {
    pub documents: &'a Documents,
    pub client: &'a WorkspaceEditClientCapabilities,
}

impl Editing<'_> {
    pub fn code_actions(&self, projects: &[OpenProject], params: &CodeActionParams) -> Vec<CodeAction> {
        let mut actions = Vec::new();
        for (project, (name, snapshot)) in
            projects.iter().filter_map(|one| Some((one, one.find(&params.text_document.uri)?)))
        {
            let action = |title: String, kind, fixes: &[fixes::Fix]| CodeAction {
                title,
                kind: Some(kind),
                edit: self.convert(project, &fixes::edits(snapshot, fixes)),
                ..Default::default()
            };
            for diagnostic in
                snapshot.diagnostics().iter().filter(|one| one.location().is_some_and(|at| at.file() == name))
            {
                let Some((fix, shown)) = fixes::of(diagnostic).zip(diagnostics::convert(project, diagnostic)) else {
                    continue;
                };
                // A terminal editor's cursor is seldom on the word itself, so its line will do.
                if shown.range.start.line <= params.range.end.line && params.range.start.line <= shown.range.end.line {
                    let action = action(format!("Change to `{}`", fix.meant), CodeActionKind::QuickFix, &[fix]);
                    actions.push(CodeAction { diagnostics: Some(vec![shown]), is_preferred: Some(true), ..action });
                }
            }
            let mut certain = fixes::certain(snapshot);
            certain.retain(|fix| fix.at.file() == name);
            if !certain.is_empty() {
                actions.push(action("Apply the certain fixes in this file".to_owned(), FIX_ALL, &certain));
            }
        }
        let is_wanted = |action: &CodeAction, only: &CodeActionKind| {
            action.kind.as_ref().is_some_and(|kind| kind.as_str().starts_with(only.as_str()))
        };
        actions.retain(|action| {
            params.context.only.as_ref().is_none_or(|all| all.iter().any(|only| is_wanted(action, only)))
        });
        actions
    }

    /// The edit, and a message about what it leaves unchanged. An error says why there is none.
    pub fn rename(
        &self,
        content: &Content,
        position: Position,
        new: &str,
    ) -> Result<(Option<WorkspaceEdit>, Option<String>), String> {
        let named =
            content.assistant.record_at(content.positions.offset(position)).ok_or("only a record can be renamed")?;
        let may_move_files = self.may_move_files();
        let rename =
            Rename { table: content.model.catalog.table_name(named.table), old: &named.id, new, may_move_files };
        let plan = rename.plan(&content.project.base.workspace.project()).map_err(
            |Refusal { message, diagnostics, .. }| {
                listed(format!("Nothing was renamed: {message}"), diagnostics.iter().map(|one| format!("{one:?}")))
            },
        )?;
        let left = plan.unchanged.iter().map(Unchanged::to_string);
        let note =
            (!plan.unchanged.is_empty()).then(|| listed("The rename leaves these for you to change".to_owned(), left));
        Ok((self.convert(content.project, &plan.edits), note))
    }

    fn may_move_files(&self) -> bool {
        self.client.resource_operations.iter().flatten().any(|kind| *kind == ResourceOperationKind::Rename)
    }

    fn convert(&self, project: &OpenProject, edits: &Edits) -> Option<WorkspaceEdit> {
        let (mut texts, mut moves) = (Vec::new(), Vec::new());
        for file in edits.files() {
            let (uri, positions) = (project.uri(&file.source.path)?, project.positions(&file.source));
            // Not every editor gives an inserted line the file's own line end.
            let bytes = project.base.workspace.files().read(&file.source.path, usize::MAX).ok()?.0;
            let line_end = if bytes.contains(&b'\r') { "\r\n" } else { "\n" };
            let edit = |(range, text): oracle_tools::Splice| {
                TextEdit::new(positions.range(range), text.replace('\n', line_end))
            };
            let changes: Vec<_> = file.splices().into_iter().map(edit).collect();
            if let Some(to) = &file.moved_to {
                moves.push(RenameFile {
                    old_uri: uri.clone(),
                    new_uri: project.uri(to)?,
                    options: None,
                    annotation_id: None,
                });
            }
            texts.extend((!changes.is_empty()).then_some((uri, changes)));
        }
        if self.client.document_changes != Some(true) && !self.may_move_files() {
            return Some(WorkspaceEdit { changes: Some(texts.into_iter().collect()), ..Default::default() });
        }
        // With its version, an editor refuses the whole edit if a document has changed since.
        let texts = texts.into_iter().map(|(uri, changes)| {
            let version = self.documents.open.get(&uri).map(|document| document.version);
            let text_document_identifier = TextDocumentIdentifier::new(uri);
            let text_document = OptionalVersionedTextDocumentIdentifier { version, text_document_identifier };
            TextDocumentEdit { text_document, edits: changes.into_iter().map(Into::into).collect() }.into()
        });
        let all = texts.chain(moves.into_iter().map(Into::into));
        Some(WorkspaceEdit { document_changes: Some(all.collect()), ..Default::default() })
    }
}

pub fn prepare_rename(content: &Content, position: Position) -> Option<PrepareRenamePlaceholder> {
    let named = content.assistant.record_at(content.positions.offset(position))?;
    let range = named.range.map_or(Range::new(position, position), |range| content.positions.range(range));
    Some(PrepareRenamePlaceholder { range, placeholder: named.id })
}

fn listed(mut text: String, lines: impl ExactSizeIterator<Item = String>) -> String {
    let count = lines.len();
    for (position, line) in lines.take(MAX_LISTED).enumerate() {
        text += &format!("{}\n{line}", if position == 0 { ":" } else { ";" });
    }
    if count > MAX_LISTED {
        text += &format!(";\nand {} more", count - MAX_LISTED);
    }
    text
}
