//! The files that one round of edits changes or adds.

use super::{Data, Splice, rewrite};
use foldhash::{HashMap, HashSet};
use oracle_core::config::TAGS;
use oracle_core::diagnostic::{Code, Problem, quoted};
use oracle_core::files::{Files, path};
use oracle_core::model::Model;
use oracle_core::resolve::Record;
use oracle_schema::format::stable_id;
use oracle_schema::model::{Span, TableId};
use oracle_syntax::{Format, Kind, Tree};
use std::collections::BTreeMap;

const MAX_STEM_LENGTH: usize = 100;

pub(crate) struct Pages<'a> {
    model: &'a Model,
    files: &'a dyn Files,
    /// The open files, by source number. A file that cannot be edited, such as Rust source, has
    /// `None`.
    open: HashMap<u32, Option<Page<'a>>>,
    added: BTreeMap<String, String>,
    new_registry: Data,
    /// What the highest overlay is to say of records that it has no page for.
    for_overlay: BTreeMap<(TableId, String), (String, Data)>,
    /// The texts that earlier rounds wrote.
    earlier: HashSet<&'a str>,
    /// For each folder that gets a page, the paths in it, in lower case as some systems compare them.
    taken: HashMap<String, HashSet<String>>,
}

struct Page<'a> {
    format: Format,
    tree: Tree<'a>,
    data: Data,
    /// The indices that lead to each mapping, keyed by each offset at which its record's id could
    /// be.
    mappings: HashMap<IdOffset, Vec<usize>>,
}

#[derive(PartialEq, Eq, Hash)]
enum IdOffset {
    /// The offset of the mapping, or of one of its scalars.
    Inside(u32),
    /// The offset of the key that holds the mapping.
    Key(u32),
}

impl IdOffset {
    fn of(record: &Record) -> Self {
        if record.is_keyed { Self::Key(record.id.span.start) } else { Self::Inside(record.id.span.start) }
    }
}

impl<'a> Pages<'a> {
    /// `model` was compiled from `files`, and `earlier` has the texts that earlier rounds wrote.
    pub fn new(model: &'a Model, files: &'a dyn Files, earlier: impl IntoIterator<Item = &'a str>) -> Self {
        let (open, added, new_registry, for_overlay, taken) = Default::default();
        Self { model, files, open, added, new_registry, for_overlay, taken, earlier: earlier.into_iter().collect() }
    }

    /// The mapping that declares `record`.
    pub fn record(&mut self, record: &Record) -> Option<&mut Data> {
        let page = self.page(record.id.span)?;
        page.data.at(page.mappings.get(&IdOffset::of(record))?)
    }

    /// The scalar that is written at `span`.
    pub fn scalar(&mut self, span: Span) -> Option<&mut Data> {
        let page = self.page(span)?;
        page.data.at(&indices_of(&page.tree, span)?)
    }

    /// The mapping of a page for `record` that the highest overlay does not have yet.
    pub fn overlay_page(&mut self, table: TableId, record: &Record) -> &mut Data {
        let title = || (self.model.title(table, record, None).to_owned(), Data::Map(Vec::new()));
        &mut self.for_overlay.entry((table, record.id.text.to_string())).or_insert_with(title).1
    }

    /// Adds each of those pages that says something.
    pub fn add_overlay_pages(&mut self) -> Result<(), Problem> {
        for ((table, id), (title, mut values)) in std::mem::take(&mut self.for_overlay) {
            if !values.is_empty_map() {
                self.add_with(table, &id, &title, std::mem::take(values.entries()))?;
            }
        }
        Ok(())
    }

    /// Takes `record` out of its file's list. If it is the whole file, gives that file's path.
    pub fn remove(&mut self, record: &Record) -> Option<Option<String>> {
        let file = self.model.sources.of(record.id.span)?.path.clone();
        let page = self.page(record.id.span)?;
        let indices = page.mappings.get(&IdOffset::of(record))?.clone();
        // A record may stand under a key of the list's entry, and the list under a key of the file.
        let in_list = |depth: &usize| matches!(page.data.at(&indices[..*depth]), Some(Data::List(_)));
        let depth = if record.is_keyed { indices.len().checked_sub(1) } else { (0..indices.len()).rfind(in_list) };
        let Some(depth) = depth else { return Some(Some(file)) };
        match page.data.at(&indices[..depth])? {
            Data::List(records) if indices[depth] < records.len() => drop(records.remove(indices[depth])),
            Data::Map(records) if indices[depth] < records.len() => drop(records.remove(indices[depth])),
            _ => return None,
        }
        page.mappings.retain(|_, other| !other.starts_with(&indices[..=depth]));
        for other in page.mappings.values_mut().filter(|other| other.starts_with(&indices[..depth])) {
            if let Some(position) = other.get_mut(depth).filter(|position| **position > indices[depth]) {
                *position -= 1;
            }
        }
        Some(None)
    }

    pub fn registry(&mut self) -> Option<&mut Data> {
        match self.model.registry.span {
            Span::NONE => Some(&mut self.new_registry),
            span => Some(&mut self.page(span)?.data),
        }
    }

    fn page(&mut self, span: Span) -> Option<&mut Page<'a>> {
        let source = self.model.sources.of(span)?;
        let page = self.open.entry(span.file).or_insert_with(|| {
            let format = Format::of(&source.path)?;
            let tree = oracle_syntax::parse(format, span.file, &source.text).ok()?.tree;
            let mut mappings = HashMap::default();
            find_mappings(&tree, &mut Vec::new(), &mut mappings);
            mappings.entry(IdOffset::Inside(tree.span.start)).or_default();
            Some(Page { format, data: Data::from(&tree), tree, mappings })
        });
        page.as_mut()
    }

    /// Adds a page that has only an id and a title.
    pub fn add(&mut self, table: TableId, id: &str, title: &str) -> Result<(), Problem> {
        self.add_with(table, id, title, Vec::new())
    }

    /// Adds a page with `values` too. The id suggests its name, but never its folder. With overlays it goes
    /// into the highest.
    pub fn add_with(
        &mut self,
        table: TableId,
        id: &str,
        title: &str,
        values: Vec<(String, Data)>,
    ) -> Result<(), Problem> {
        let config = &self.model.catalog.config;
        let own = &config.tables_in(config.overlays.len())[table.0];
        let is_read = |file: &str| own.files.matches(file) && !own.exclude.excludes(file);
        let usual = path::join(config.folder_of(config.overlays.len()), &own.name);
        let mut folders = [usual.as_str()].into_iter().chain(own.files.bases());
        let found = folders.find_map(|folder| {
            let taken = self.taken.entry(folder.to_owned()).or_insert_with(|| {
                self.files.walk(folder, |_| false).files.iter().map(|file| file.to_lowercase()).collect()
            });
            let named = |extension| stems(id).map(move |stem| path::join(folder, &format!("{stem}.{extension}")));
            named("mdx").chain(named("md")).find(|file| is_read(file) && taken.insert(file.to_lowercase()))
        });
        let file = found.ok_or_else(|| self.unread(table, id))?;
        let text = first_text(self.model, table, id, title, values);
        // If an earlier round wrote the same page, the table did not read it, and adding it again
        // would loop.
        if self.earlier.contains(text.as_str()) {
            return Err(self.unread(table, id));
        }
        self.added.insert(file, text);
        Ok(())
    }

    /// A free path for the record `id`, with the folder and the extension of `file`.
    pub fn beside(&self, table: TableId, file: &str, id: &str) -> Option<String> {
        let config = &self.model.catalog.config;
        let own = &config.tables_in(config.overlays.len())[table.0];
        let (folder, extension) = (file.rsplit_once('/').map_or("", |(folder, _)| folder), file.rsplit_once('.')?.1);
        let taken: HashSet<_> = self.files.walk(folder, |_| false).files.iter().map(|one| one.to_lowercase()).collect();
        let mut paths = stems(id).map(|stem| path::join(folder, &format!("{stem}.{extension}")));
        paths.find(|new| own.files.matches(new) && !own.exclude.excludes(new) && !taken.contains(&new.to_lowercase()))
    }

    pub fn files(&self) -> &'a dyn Files {
        self.files
    }

    fn unread(&self, table: TableId, id: &str) -> Problem {
        let name = self.model.catalog.table_name(table);
        Problem::new(Code::Config, Span::NONE, format!("`{name}` would not read a new page for {}", quoted(id)))
            .help(format!("let `[tables.{name}]` in oracle.toml take .mdx pages with an id"))
    }

    /// The files that this round changed, with their new text.
    pub fn texts(&self) -> BTreeMap<String, String> {
        let edited = self.open.iter().filter_map(|(file, page)| {
            let (source, page) = (&self.model.sources[*file], page.as_ref()?);
            let text = || rewrite::rewrite(page.format, &source.text, &page.tree, &page.data);
            (Data::from(&page.tree) != page.data).then(|| (source.path.clone(), text()))
        });
        edited.chain(self.new_files()).collect()
    }

    /// Returns the smallest splices for each changed file. A file has `None` if splicing would
    /// change other values too.
    pub fn splices(&self) -> BTreeMap<&str, Option<Vec<Splice>>> {
        let edited = self.open.iter().filter_map(|(file, page)| {
            let (source, page) = (&self.model.sources[*file], page.as_ref()?);
            let splices = || rewrite::splices(page.format, &source.text, &page.tree, &page.data);
            (Data::from(&page.tree) != page.data).then(|| (source.path.as_str(), splices()))
        });
        edited.collect()
    }

    pub fn new_files(&self) -> impl Iterator<Item = (String, String)> {
        let registry = (self.new_registry != Data::Null).then(|| {
            (path::join(&self.model.catalog.config.content, "registry.yaml"), self.new_registry.block(0) + "\n")
        });
        registry.into_iter().chain(self.added.clone())
    }
}

/// Whether `tag` is as an import left it when it only declared it.
pub(crate) fn is_placeholder(model: &Model, tag: &Record) -> bool {
    let id = &tag.id.text;
    model.sources.of(tag.id.span).is_some_and(|source| source.text == first_text(model, TAGS, id, id, Vec::new()))
}

/// Returns the text of a new page. All values go in the frontmatter, since MDX could run text in
/// the body as code.
fn first_text(model: &Model, table: TableId, id: &str, title: &str, values: Vec<(String, Data)>) -> String {
    let (config, schema) = (&model.catalog.config.tables[table.0], &model.catalog.tables[table.0]);
    let text = |key: &str, text: &str| (key.to_owned(), Data::Text(text.to_owned()));
    let mut record = vec![text(&schema.id_keys[0], id)];
    record.extend(values);
    if let Some(under) = &config.under {
        record = vec![(under.clone(), Data::Map(record))];
    }
    let wanted = config.only.iter().filter_map(|only| Some((only.key.clone(), only.values.first()?.into())));
    let title = Some(text("title", title)).filter(|_| record.iter().all(|(key, _)| key != "title"));
    format!("---\n{}\n---\n", Data::Map(title.into_iter().chain(wanted).chain(record).collect()).block(0))
}

/// Names for an id's page, best first, which every file system takes and the compiler does not pass over.
fn stems(id: &str) -> impl Iterator<Item = String> {
    let words = id.split(|letter: char| !(letter.is_alphanumeric() || letter == '_')).filter(|word| !word.is_empty());
    let words = words.collect::<Vec<_>>().join("-");
    let words = words.trim_start_matches(['_', '-']);
    let plain = words[..words.floor_char_boundary(MAX_STEM_LENGTH)].to_owned();
    let marked = format!("{plain}-{:08x}", stable_id(id) as u32).trim_start_matches('-').to_owned();

    let device = plain.trim_end_matches(|last: char| last.is_ascii_digit()).to_ascii_lowercase();
    let is_device = matches!((&*device, plain.len()), ("con" | "prn" | "aux" | "nul", 3) | ("com" | "lpt", 4));
    // Beyond ASCII, file systems disagree on which names are the same.
    let plain = (plain.is_ascii() && !plain.is_empty() && !is_device).then_some(plain);
    plain.into_iter().chain([marked.clone()]).chain((2..100).map(move |number| format!("{marked}-{number}")))
}

fn indices_of(tree: &Tree, scalar: Span) -> Option<Vec<usize>> {
    let inner: Vec<_> = match &tree.kind {
        Kind::List(elements) => elements.iter().collect(),
        Kind::Map(entries) => entries.iter().filter(|entry| !entry.merged).map(|entry| &entry.value).collect(),
        _ => return (tree.span == scalar).then(Vec::new),
    };
    inner
        .into_iter()
        .enumerate()
        .find_map(|(position, inner)| Some([vec![position], indices_of(inner, scalar)?].concat()))
}

fn find_mappings(tree: &Tree, indices: &mut Vec<usize>, mappings: &mut HashMap<IdOffset, Vec<usize>>) {
    let inner: Vec<_> = match &tree.kind {
        Kind::List(elements) => elements.iter().collect(),
        Kind::Map(entries) => {
            let scalars = entries.iter().filter(|entry| !entry.merged && entry.value.text().is_some());
            for start in scalars.map(|entry| entry.value.span.start).chain([tree.span.start]) {
                mappings.entry(IdOffset::Inside(start)).or_insert_with(|| indices.clone());
            }
            for (position, entry) in entries.iter().enumerate() {
                if !entry.merged && matches!(entry.value.kind, Kind::Map(_)) {
                    mappings
                        .entry(IdOffset::Key(entry.span.start))
                        .or_insert_with(|| [indices, &[position][..]].concat());
                }
            }
            entries.iter().filter(|entry| !entry.merged).map(|entry| &entry.value).collect()
        }
        _ => return,
    };
    for (position, inner) in inner.into_iter().enumerate() {
        indices.push(position);
        find_mappings(inner, indices, mappings);
        indices.pop();
    }
}
