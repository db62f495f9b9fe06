//! The translations that a record has under its own key, such as `i18n`.

use super::place::{Place, body_path};
use crate::config::Locales;
use crate::diagnostic::{Code, Problem, Problems, quoted};
use crate::read::Name;
use crate::schema::Catalog;
use oracle_schema::model::{Span, TableId, Type};
use oracle_syntax::prose::Body;
use oracle_syntax::{Kind, Tree, names};
use std::borrow::Cow;
use std::sync::Arc;

/// What a record says for its translations, besides its values.
#[derive(Clone, Default, PartialEq)]
pub struct InPage {
    pub(crate) translations: Vec<Written>,
    /// The Markdown of its page, if that is localized.
    pub(crate) body: Option<Name>,
}

#[derive(Clone, PartialEq)]
pub(crate) struct Written {
    pub locale: usize,
    pub path: String,
    pub text: Arc<str>,
    pub span: Span,
}

impl InPage {
    /// The body as a translator gets it. None if there is nothing to translate.
    pub(crate) fn body_of(catalog: &Catalog, table: TableId, body: &Body) -> Option<Name> {
        body_path(catalog, table).filter(|_| catalog.config.locales.is_some() && !body.text.trim().is_empty())?;
        let start = body.span.start as usize + body.text.len() - body.text.trim_start().len();
        Some(Name { text: body.text.trim().into(), span: Span::new(body.span.file, start..start) })
    }
}

/// `tree` is the key's value. `reshape` applies the table's `ignore` and `rename` to one language.
pub(crate) fn read<'t>(
    catalog: &Catalog,
    table: TableId,
    locales: &Locales,
    tree: &'t Tree<'t>,
    reshape: impl Fn(&'t Tree<'t>) -> Cow<'t, Tree<'t>>,
    problems: &mut Problems,
) -> Vec<Written> {
    let mut reader = Reader { catalog, table, locale: 0, found: Vec::new(), problems };
    let Some(entries) = tree.entries() else {
        let problem = Problem::new(
            Code::Type,
            tree.span,
            format!("expected translations by language, found {}", tree.describe()),
        );
        reader.report(problem.help("write them as in `de: { name: Axt }`"));
        return Vec::new();
    };
    for entry in entries {
        let unknown = |message| Problem::new(Code::UnknownField, entry.span, message).about(&entry.key, "");
        match locales.find(&entry.key) {
            Some(0) => reader.report(
                unknown(format!("{} is the source language", quoted(&entry.key)))
                    .help("write that text in the field itself"),
            ),
            Some(locale) => {
                reader.locale = locale;
                reader.value(&Place::of_record(catalog, table), &reshape(&entry.value));
            }
            None => reader.report(
                unknown(format!("{} is no locale of this game", quoted(&entry.key)))
                    .help("add it to `all` under `[locales]` in oracle.toml"),
            ),
        }
    }
    reader.found
}

struct Reader<'a> {
    catalog: &'a Catalog,
    table: TableId,
    locale: usize,
    found: Vec<Written>,
    problems: &'a mut Problems,
}

impl<'a> Reader<'a> {
    fn report(&mut self, problem: Problem) {
        self.problems.push(problem.warning_if(self.catalog.config.tables[self.table.0].lenient));
    }

    fn value(&mut self, place: &Place<'a>, tree: &Tree) {
        match &tree.kind {
            _ if tree.is_null() || tree.is_blank() => {}
            Kind::Plain(text) | Kind::Quoted(text) if place.is_localized() => {
                self.found.push(Written {
                    locale: self.locale,
                    path: place.path.clone(),
                    text: (**text).into(),
                    span: tree.span,
                });
            }
            _ if *place.ty == Type::Text && !place.is_localized() => {
                let problem = Problem::new(Code::UnknownField, tree.span, format!("`{}` is not localized", place.path));
                self.report(problem.help("give its field `localized = true`, or remove this").about(&place.path, ""));
            }
            Kind::Map(entries) if *place.ty != Type::Text => {
                for (position, entry) in entries.iter().enumerate() {
                    // A key that `<<` brings gives way to one of the mapping's own.
                    if !entry.merged || entries[..position].iter().all(|earlier| earlier.key != entry.key) {
                        self.inner(place, &entry.key, entry.span, &entry.value);
                    }
                }
            }
            Kind::List(elements) if matches!(place.ty, Type::List(_) | Type::Array(..)) => {
                for (position, element) in elements.iter().enumerate() {
                    self.element(place, position, element);
                }
            }
            _ => {
                let wanted = if place.is_localized() { "text" } else { "the keys of localized text" };
                let problem =
                    Problem::new(Code::Type, tree.span, format!("expected {wanted}, found {}", tree.describe()));
                self.report(problem.about(&place.path, tree.gist()));
            }
        }
    }

    /// Where the elements have ids, one in a list must say its id.
    fn element(&mut self, list: &Place<'a>, position: usize, element: &Tree) {
        let Some(field) = list.element_id(self.catalog) else {
            return self.inner(list, &position.to_string(), element.span, element);
        };
        let Some(id) = element.get(&field.name).and_then(Tree::text) else {
            return self.report(Problem::new(
                Code::MissingField,
                element.span,
                format!("this element has no `{}`", field.name),
            ));
        };
        let rest =
            element.entries().unwrap_or_default().iter().filter(|entry| !names::same_name(&entry.key, &field.name));
        self.inner(list, id, element.span, &Tree::map(element.span, rest.cloned().collect()));
    }

    fn inner(&mut self, outer: &Place<'a>, key: &str, span: Span, tree: &Tree) {
        let (catalog, table) = (self.catalog, self.table);
        if let Some(place) = outer.enter(catalog, table, key).or_else(|| outer.follow(catalog, table, key)) {
            return self.value(&place, tree);
        }
        let problem = Problem::new(Code::UnknownField, span, format!("there is no {} here to translate", quoted(key)));
        let help = match outer.ty {
            Type::Message(id) => names::advice(key, catalog.schema[*id].fields.iter().map(|field| field.name.as_str())),
            Type::List(_) => Some("this list counts from 0; to name its elements, give it an `id` rule".into()),
            _ => None,
        };
        self.report(problem.maybe_help(help).about(key, ""));
    }
}
