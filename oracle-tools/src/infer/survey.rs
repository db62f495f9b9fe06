//! The files of a folder, read as a table would read them.

use super::{Excluded, Request, sheet};
use oracle_core::Progress;
use oracle_core::config::{BUILTIN_TABLES, Config, SheetConfig};
use oracle_core::files::{Inputs, path};
use oracle_core::read::discover::registry_file;
use oracle_core::source::{FILE_LIMIT, Source};
use oracle_syntax::{Format, Tree};
use rayon::prelude::*;
use std::sync::OnceLock;

pub(super) struct Folder {
    pub path: String,
    /// Sorted by path.
    pub sources: Vec<Source>,
    /// What cannot be read, or belongs to a built-in kind.
    excluded: Excluded,
    /// If `path` is a sheet's, how it is read.
    pub sheet: Option<SheetConfig>,
    /// The columns that make a row's id, if it takes several.
    pub id_parts: OnceLock<Vec<String>>,
}

pub(super) struct Page<'a> {
    pub file: &'a str,
    pub tree: Tree<'a>,
    /// It is MDX or Markdown, and not YAML or JSON.
    pub has_body: bool,
}

impl Folder {
    pub fn read(
        Request { folder, sheet, .. }: &Request,
        config: &Config,
        inputs: &mut Inputs,
        progress: &Progress,
    ) -> Self {
        if let Some(sheet) = sheet {
            let (source, error) = sheet::read(inputs.files, sheet);
            let excluded = error.map(|error| (folder.clone(), error.message)).into_iter().collect();
            return Self {
                path: folder.clone(),
                sources: vec![source],
                excluded,
                sheet: Some(sheet.clone()),
                id_parts: OnceLock::new(),
            };
        }
        let listing = inputs.list(folder, |name| name.starts_with(['_', '.']));
        let mut excluded = Excluded::from_iter(listing.failures);
        let mut paths = listing.files;
        paths.retain(|file| !matches!(Format::of(file), None | Some(Format::Tiled)) && !registry_file(config, file));
        for kind in BUILTIN_TABLES {
            let own = path::join(&config.content, kind);
            if paths.extract_if(.., |file| path::below(&own, file).is_some()).count() > 0 {
                excluded.insert(own, format!("the built-in table `{kind}` reads this folder"));
            }
        }

        let files = inputs.files;
        let read = paths.par_iter().map(|file| Source::read(files, file, FILE_LIMIT));
        let mut sources = Vec::new();
        for (source, error) in read.inspect(|_| progress(paths.len())).collect::<Vec<_>>() {
            match error {
                Some(error) => _ = excluded.insert(source.path, error.message),
                None => sources.push(source),
            }
        }
        Self { path: folder.to_owned(), sources, excluded, sheet: None, id_parts: OnceLock::new() }
    }

    pub fn has(&self, file: &str) -> bool {
        self.sources.binary_search_by(|source| source.path.as_str().cmp(file)).is_ok()
    }

    pub fn parse(&self) -> (Vec<Page<'_>>, Excluded) {
        if let Some((tree, parts)) = self.sources.first().and_then(sheet::records) {
            self.id_parts.get_or_init(|| parts);
            return (vec![Page { file: &self.path, tree, has_body: false }], self.excluded.clone());
        }
        let parsed = self.sources.par_iter().filter_map(|source| {
            let document = oracle_syntax::parse(Format::of(&source.path)?, 0, &source.text);
            Some((source, document))
        });
        let (mut pages, mut excluded) = (Vec::new(), self.excluded.clone());
        for (source, document) in parsed.collect::<Vec<_>>() {
            match document {
                Ok(document) => {
                    pages.push(Page { file: &source.path, has_body: document.body.is_some(), tree: document.tree })
                }
                Err(problem) => {
                    let (line, _) = source.line_and_column(problem.span.start as usize);
                    excluded.insert(source.path.clone(), format!("line {line}: {}", problem.message));
                }
            }
        }
        (pages, excluded)
    }
}
