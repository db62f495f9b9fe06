//! The entries that a PO file should have, those that it has, and the lines of each.

use oracle_core::Model;
use oracle_core::locales::{Context, Text};
use oracle_schema::model::TableId;
use oracle_syntax::po::{self, Entry, Message};

const BODY_NOTE: &str = "The text of the page, in Markdown.";
/// gettext puts these around a file's name that has a space.
const ISOLATES: [char; 2] = ['\u{2068}', '\u{2069}'];

pub(super) struct Wanted<'a> {
    pub place: Context<'a>,
    context: String,
    pub source: &'a str,
    reference: Option<String>,
    /// The field's comment.
    notes: Vec<&'a str>,
    /// Whether it is written only if the file has it already.
    pub is_optional: bool,
    /// Whether its translation was one of several that fit.
    pub is_unsure: bool,
}

pub(super) struct Old<'a> {
    pub entry: &'a Entry<'a>,
    pub message: &'a Message,
    /// With its record's id, where it has an alias.
    pub place: Option<Context<'a>>,
    pub has_record: bool,
    pub is_of_draft: bool,
}

impl<'a> Old<'a> {
    pub fn new(model: &'a Model, entry: &'a Entry) -> Option<Self> {
        let message = entry.message.as_ref()?;
        let place = message
            .context
            .as_deref()
            .filter(|_| !message.has_plurals)
            .and_then(|text| Context::parse(&model.catalog, text));
        let mut old = Self { entry, message, place, has_record: false, is_of_draft: false };
        if let Some(Context { table, id, .. }) = &mut old.place {
            let table = &model.tables[*table];
            let by_alias = || table.abstracts().find(|record| record.aliases.iter().any(|alias| *alias.text == **id));
            let record = table.named(id).or_else(|| table.get_abstract(id)).or_else(by_alias);
            (old.has_record, old.is_of_draft) = (record.is_some(), record.is_none() && table.drafts.contains_key(*id));
            *id = record.map_or(*id, |record| &record.id.text);
        }
        Some(old)
    }

    /// The lines that a person or another tool has put before it.
    fn own_comments(&self) -> impl Iterator<Item = &'a str> {
        let is_ours = |line: &str| ["#.", "#:", "#,", "#|", "#~"].iter().any(|mark| line.starts_with(mark));
        self.entry.comments.lines().map(str::trim).filter(move |line| !line.is_empty() && !is_ours(line))
    }

    /// Whether to drop it would lose somebody's work.
    pub fn has_work(&self) -> bool {
        !self.message.text.is_empty() || self.message.has_plurals || self.own_comments().next().is_some()
    }

    /// Its lines, now that the content has no text for it. `file` is the text that it was read from.
    pub fn retired(&self, file: &str) -> Option<String> {
        let lines = &file[self.entry.range.clone()];
        if self.message.is_obsolete || self.is_of_draft {
            return Some(lines.to_owned());
        }
        let obsolete = |line: &str| match line.trim() {
            line if line.is_empty() || line.starts_with("#.") || line.starts_with("#:") => None,
            line if let Some(previous) = line.strip_prefix("#|") => Some(format!("#~|{previous}")),
            line => Some(if line.starts_with('#') { line.to_owned() } else { format!("#~ {line}") }),
        };
        self.has_work().then(|| lines.lines().filter_map(obsolete).collect::<Vec<_>>().join("\n"))
    }
}

impl<'a> Wanted<'a> {
    pub fn new(model: &'a Model, table: TableId, id: &'a str, text: &'a Text, is_optional: bool) -> Self {
        let (catalog, place) = (&model.catalog, Context { table, id, path: text.path.clone() });
        let doc = text.field.map_or(BODY_NOTE, |(message, field)| &catalog.schema[message].fields[field].doc);
        let reference = model.locate(text.span).map(|at| {
            let file = at.file().replace(char::is_control, " ");
            if file.contains(' ') {
                format!("{}{file}{}:{}", ISOLATES[0], ISOLATES[1], at.line())
            } else {
                format!("{file}:{}", at.line())
            }
        });
        let notes = doc.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty()).collect();
        Self {
            context: place.text(catalog),
            place,
            source: &text.source,
            reference,
            notes,
            is_optional,
            is_unsure: false,
        }
    }

    fn is_met_by(&self, Old { entry, message, .. }: &Old) -> bool {
        // Tools wrap references, and may take the isolates away.
        let words = |line: &str| line.replace(ISOLATES, "").split_whitespace().map(str::to_owned).collect::<Vec<_>>();
        let mut references =
            [entry.marked("#:").flat_map(words).collect(), words(self.reference.as_deref().unwrap_or_default())];
        references.iter_mut().for_each(|words| words.sort());
        (message.context.as_ref(), &*message.source, message.is_obsolete) == (Some(&self.context), self.source, false)
            && references[0] == references[1]
            && entry
                .marked("#.")
                .flat_map(str::split_whitespace)
                .eq(self.notes.iter().flat_map(|line| line.split_whitespace()))
    }

    /// Its lines, with all that a translator has put into `old`, which was read from `file`. `new` replaces the translation.
    pub fn write(&self, file: &str, old: Option<&Old>, new: Option<&str>) -> String {
        if let Some(old) = old.filter(|old| new.is_none() && self.is_met_by(old)) {
            return file[old.entry.range.clone()].to_owned();
        }
        let mut out: String = old.into_iter().flat_map(Old::own_comments).flat_map(|line| [line, "\n"]).collect();
        out.extend(self.notes.iter().flat_map(|line| ["#. ", line, "\n"]));
        out.extend(self.reference.iter().flat_map(|reference| ["#: ", reference, "\n"]));

        let translation = new.or(old.map(|old| &*old.message.text)).unwrap_or_default();
        let (is_fuzzy, previous) =
            old.filter(|_| new.is_none() && !translation.is_empty()).map_or((false, None), |old| self.doubt(old));
        let flags = old.into_iter().flat_map(|old| old.entry.flags()).filter(|flag| *flag != "fuzzy");
        let flags: Vec<_> = is_fuzzy.then_some("fuzzy").into_iter().chain(flags).collect();
        if !flags.is_empty() {
            out += &format!("#, {}\n", flags.join(", "));
        }
        if let Some(previous) = previous {
            po::write(&mut out, "#| ", "msgid", &previous);
        }
        po::write(&mut out, "", "msgctxt", &self.context);
        po::write(&mut out, "", "msgid", self.source);
        po::write(
            &mut out,
            "",
            "msgstr",
            &if new.is_some() { self.with_its_line_ends(translation) } else { translation.to_owned() },
        );
        out.trim_end().to_owned()
    }

    /// Whether a translator must look at `old` again, and the source text that it was made for if that is another.
    fn doubt(&self, Old { entry, message, .. }: &Old) -> (bool, Option<String>) {
        let has_changed = message.source != self.source;
        let previous = entry.previous_source().filter(|_| entry.is_fuzzy()).or_else(|| Some(message.source.clone()));
        (has_changed || entry.is_fuzzy() || self.is_unsure, previous.filter(|previous| previous != self.source))
    }

    /// gettext demands that both texts start and end with a line break, or neither.
    fn with_its_line_ends(&self, translation: &str) -> String {
        let end = |has_one: bool| if has_one && !translation.is_empty() { "\n" } else { "" };
        [end(self.source.starts_with('\n')), translation.trim_matches('\n'), end(self.source.ends_with('\n'))].concat()
    }
}
