//! The requests that change nothing: completion, hover, hints, definitions, references and symbols.

use super::positions::Positions;
use super::project::OpenProject;
use gen_lsp_types::{
    BaseSymbolInformation, CompletionItem, CompletionItemKind, CompletionItemLabelDetails, CompletionList, Hover,
    InlayHint, Location, MarkupContent, MarkupKind, Position, Range, SymbolInformation, SymbolKind, TextEdit, Uri,
};
use oracle_core::{Compilation, Model};
use oracle_tools::assist::{self, Assistant, Candidate, CandidateKind, Definition};

/// An open document that a project reads as content.
pub struct Content<'a> {
    pub project: &'a OpenProject,
    pub assistant: Assistant<'a>,
    pub model: &'a Model,
    pub positions: Positions<'a>,
}

impl<'a> Content<'a> {
    pub fn find(projects: &'a [OpenProject], uri: &Uri) -> Option<Self> {
        projects.iter().find_map(|project| {
            let (name, Compilation { model, .. }) = project.find(uri)?;
            let assistant = Assistant::new(model.as_ref()?, name)?;
            Some(Self { project, positions: project.positions(assistant.source()), assistant, model: model.as_ref()? })
        })
    }

    pub fn complete(&self, position: Position) -> Option<CompletionList> {
        let found = self.assistant.complete(self.positions.offset(position), &self.project.folder)?;
        let range = self.positions.range(found.range);
        let items = found.candidates.into_iter().enumerate().map(|(rank, one)| item(one, rank, range));
        Some(CompletionList { is_incomplete: found.is_incomplete, items: items.collect(), ..Default::default() })
    }

    pub fn hover(&self, position: Position) -> Option<Hover> {
        let (range, text) = self.assistant.hover(self.positions.offset(position))?;
        Some(Hover { contents: markdown(text).into(), range: Some(self.positions.range(range)) })
    }

    pub fn hints(&self, range: Range) -> Vec<InlayHint> {
        let hints = self.assistant.hints(self.positions.offset(range.start)..self.positions.offset(range.end));
        let hint = |hint: assist::Hint| InlayHint {
            position: self.positions.position(hint.offset),
            label: hint.label.into(),
            tooltip: Some(markdown(hint.tooltip).into()),
            padding_left: Some(true),
            padding_right: None,
            kind: None,
            text_edits: None,
            data: None,
        };
        hints.into_iter().map(hint).collect()
    }

    pub fn definition(&self, position: Position) -> Option<Location> {
        let found = match self.assistant.definition(self.positions.offset(position))? {
            Definition::Place(at) => self.project.location(&at)?,
            Definition::File(name) => Location::new(self.project.uri(&name)?, Range::default()),
        };
        // The compiler's own protos are no files, and an asset may be missing.
        found.uri.to_file_path().is_ok_and(|path| path.exists()).then_some(found)
    }

    pub fn references(&self, position: Position, with_declaration: bool) -> Option<Vec<Location>> {
        let offset = self.positions.offset(position);
        let mut found = self.assistant.element_references(offset).unwrap_or_default();
        if found.is_empty() {
            let named = self.assistant.record_at(offset)?;
            self.project.each_model(|model| found.extend(assist::references(model, named.table, &named.id)));
        }
        found.retain(|(_, declares)| with_declaration || !declares);
        let mut locations: Vec<_> = found.iter().filter_map(|(at, _)| self.project.location(at)).collect();
        locations.sort_by(|a, b| (&a.uri, a.range).cmp(&(&b.uri, b.range)));
        locations.dedup();
        Some(locations)
    }
}

fn markdown(value: String) -> MarkupContent {
    MarkupContent { kind: MarkupKind::Markdown, value }
}

fn item(Candidate { label, kind, detail, doc, text, .. }: Candidate, rank: usize, range: Range) -> CompletionItem {
    let detail = Some(detail).filter(|detail| !detail.is_empty());
    let name = detail.as_ref().filter(|_| kind == CandidateKind::Record);
    CompletionItem {
        kind: Some(match kind {
            CandidateKind::Key => CompletionItemKind::Field,
            CandidateKind::Component => CompletionItemKind::Struct,
            CandidateKind::Operator => CompletionItemKind::Operator,
            CandidateKind::Word => CompletionItemKind::EnumMember,
            CandidateKind::Record | CandidateKind::Element => CompletionItemKind::Reference,
            CandidateKind::File => CompletionItemKind::File,
            CandidateKind::Folder => CompletionItemKind::Folder,
        }),
        // A record is found by its name too.
        filter_text: name.map(|name| format!("{label} {name}")),
        sort_text: Some(format!("{rank:05}")),
        text_edit: Some(TextEdit::new(range, text).into()),
        documentation: (!doc.is_empty()).then(|| markdown(doc).into()),
        label_details: detail
            .is_some()
            .then(|| CompletionItemLabelDetails { description: detail.clone(), detail: None }),
        detail,
        label,
        ..Default::default()
    }
}

pub fn symbols(projects: &[OpenProject], query: &str) -> Vec<SymbolInformation> {
    let mut found = Vec::<SymbolInformation>::new();
    for project in projects {
        let models = project.snapshots().filter_map(|snapshot| snapshot.model.as_deref());
        for symbol in models.flat_map(|model| assist::symbols(model, query)) {
            let Some(location) = project.location(&symbol.location) else { continue };
            // Editors filter by the name again, so it has all that was searched.
            let title = if symbol.title == symbol.id { String::new() } else { format!(" ({})", symbol.title) };
            let name = format!("{}/{}{title}", symbol.table, symbol.id);
            let base = BaseSymbolInformation { name, kind: SymbolKind::Object, tags: None, container_name: None };
            let symbol = SymbolInformation::new(None, location, base);
            if !found.contains(&symbol) {
                found.push(symbol);
            }
        }
    }
    found
}
