//! The keys and scalars of a content file, each with what the schema makes of it.
//!
//! Compiled values have lost their keys, and drafts and broken files have none. An editor and a rename need both.

mod slot;

pub(crate) use slot::{Member, Slot, translations_key};

use oracle_core::check::number;
use oracle_core::model::Model;
use oracle_core::read::{Name, Outline, Reader, discover, keyed_entries, variant_id};
use oracle_core::schema::Catalog;
use oracle_schema::model::{Field, MessageId, Span, TableId, Type};
use oracle_syntax::names::same_name;
use oracle_syntax::{Document, Entry, Format, Kind, Tree};
use slot::is_id_key;

/// The record or the variant that a site is in.
#[derive(Clone)]
pub(crate) struct Holder<'t> {
    pub table: TableId,
    pub id: Option<Name>,
    pub tree: &'t Tree<'t>,
    pub is_whole_file: bool,
    /// For a variant, the id of the prefab that declares it.
    pub owner: Option<Name>,
}

impl Holder<'_> {
    /// Whether it is a variant whose id is made of its owner's and its number.
    pub fn is_named_by_number(&self) -> bool {
        self.owner.is_some()
            && self.id.as_ref().zip(self.tree.get("variantId")).is_some_and(|(id, at)| id.span == at.span)
    }
}

/// A message around a site.
#[derive(Clone)]
pub(crate) struct Scope<'t> {
    pub message: MessageId,
    pub tree: &'t Tree<'t>,
    pub pointer: Option<String>,
}

/// What holds for all that is inside one value.
#[derive(Clone, Default)]
pub(crate) struct Context<'t> {
    /// None in the registry.
    pub holder: Option<&'t Holder<'t>>,
    /// The JSON pointer to the value in the exported record. There is none inside a list.
    pub pointer: Option<String>,
    pub is_in_list: bool,
    pub is_translation: bool,
    /// The innermost list whose elements have ids.
    pub list: Option<List<'t>>,
    /// The innermost last.
    pub scopes: Vec<Scope<'t>>,
}

#[derive(Clone)]
pub(crate) struct List<'t> {
    /// The field that names each element.
    pub id: &'t Field,
    pub pointer: Option<String>,
    /// Whether the elements here are inherited ones, as under `$remove` and `$patch`.
    pub names_inherited: bool,
    /// Whether an id stands for its element here, as under `$remove`.
    pub takes_ids: bool,
}

/// A key or a scalar.
pub(crate) struct Site<'t> {
    pub span: Span,
    pub text: &'t str,
    /// What the text itself stands for. That is unknown for the name of a field.
    pub slot: Slot<'t>,
    /// Whether it is its record's id, or one of the keys that make that id.
    pub makes_id: bool,
    pub key: Option<Key<'t>>,
    pub context: &'t Context<'t>,
}

/// What a site has that is a key.
pub(crate) struct Key<'t> {
    /// The mapping that has the key, and what it stands for.
    pub mapping: (&'t Tree<'t>, Slot<'t>),
    pub member: &'t Member<'t>,
    pub value: &'t Tree<'t>,
}

pub(crate) trait Visitor {
    fn site(&mut self, site: &Site);

    /// Called before the sites of each record and variant.
    fn record(&mut self, _holder: &Holder) {}
}

impl<F: FnMut(&Site)> Visitor for F {
    fn site(&mut self, site: &Site) {
        self(site);
    }
}

impl<'t> Site<'t> {
    /// Whether it is the id of an element of a list.
    pub fn is_element_id(&self) -> bool {
        let list = self.context.list.as_ref();
        matches!(self.slot, Slot::Value(_, field) if list.is_some_and(|list| std::ptr::eq(list.id, field)))
    }
}

pub(crate) struct Outliner<'a> {
    model: &'a Model,
    reader: Reader<'a>,
}

impl<'a> Outliner<'a> {
    pub fn new(model: &'a Model) -> Self {
        Self { model, reader: Reader::new(&model.catalog) }
    }

    /// Visits a file that the model has read. Of one with a syntax error, that is the part before the error.
    pub fn file(&self, file: u32, visitor: &mut dyn Visitor) {
        let source = &self.model.sources[file];
        if source.grid.is_some() {
            let mut walker = Walker { catalog: &self.model.catalog, visitor };
            self.reader.outline_sheet(&self.model.sources, file, &mut |outline| walker.outline(outline));
        } else if let Some(format) = self.format_of(&source.path) {
            self.document(&source.path, &oracle_syntax::parse_partial(format, file, &source.text).0, visitor);
        }
    }

    /// None unless the file is a page, or YAML or JSON, that is read as content.
    pub fn format_of(&self, path: &str) -> Option<Format> {
        let config = &self.model.catalog.config;
        let is_read = discover::registry_file(config, path)
            || !discover::tables_of(config, config.layer_of(path)?, path).is_empty();
        Format::of(path).filter(|format| is_read && !matches!(format, Format::Tiled))
    }

    pub fn document(&self, path: &str, document: &Document, visitor: &mut dyn Visitor) {
        let catalog = &*self.model.catalog;
        let mut walker = Walker { catalog, visitor };
        if discover::registry_file(&catalog.config, path) {
            let registry = Field::new("registry", Type::Message(catalog.builtin.registry));
            walker.value(Slot::Value(&registry.ty, &registry), &document.tree, false, &Context::default());
        } else {
            self.reader.outline(path, document, &mut |outline| walker.outline(outline));
        }
    }
}

/// A key that `<<` brings gives way to an earlier one.
fn entries_that_count<'t>(tree: &'t Tree<'t>) -> Vec<&'t Entry<'t>> {
    let entries = tree.entries().unwrap_or_default();
    if entries.last().is_some_and(|last| last.merged) { keyed_entries(tree) } else { entries.iter().collect() }
}

struct Walker<'a> {
    catalog: &'a Catalog,
    visitor: &'a mut dyn Visitor,
}

impl<'a> Walker<'a> {
    fn outline(&mut self, Outline { table, id, has_outer_id, is_whole_file, tree }: Outline) {
        let holder = Holder { table, id, tree, is_whole_file, owner: None };
        self.record(&holder, self.catalog.tables[table.0].message, has_outer_id);
    }

    fn record(&mut self, holder: &Holder, message: MessageId, has_outer_id: bool) {
        self.visitor.record(holder);
        let context = Context { holder: Some(holder), pointer: Some(String::new()), ..Context::default() };
        if let Some(Name { text, span }) = holder.id.as_ref().filter(|_| has_outer_id) {
            self.visitor.site(&Site {
                span: *span,
                text,
                slot: Slot::Id,
                makes_id: true,
                key: None,
                context: &context,
            });
        }
        self.mapping(Slot::Record(holder.table, message), holder.tree, &context);
    }

    fn variant(&mut self, message: MessageId, tree: &Tree, owner: &Holder) {
        let named = |text: String, at: &Tree| Name { text: text.into(), span: at.span };
        let id_keys = &self.catalog.tables[owner.table.0].id_keys;
        let written = id_keys.iter().find_map(|key| tree.get(key)).and_then(|id| Some(named(id.text()?.into(), id)));
        let id = written.or_else(|| {
            let number = tree.get("variantId")?;
            Some(named(variant_id(&owner.id.as_ref()?.text, number::whole(number.text()?).ok()?), number))
        });
        let holder = Holder { table: owner.table, id, tree, is_whole_file: false, owner: owner.id.clone() };
        self.record(&holder, message, false);
    }

    fn value<'t>(&mut self, slot: Slot<'t>, tree: &'t Tree<'t>, makes_id: bool, context: &Context<'t>)
    where
        'a: 't,
    {
        match (&tree.kind, slot.single(self.catalog), context.holder) {
            (Kind::Plain(text) | Kind::Quoted(text), mut slot, _) => {
                if let Some(list) = context.list.as_ref().filter(|list| list.takes_ids)
                    && slot.message().is_some_and(|id| self.has_field(id, list.id))
                {
                    slot = Slot::of(self.catalog, &list.id.ty, list.id);
                }
                self.visitor.site(&Site { span: tree.span, text, slot, makes_id, key: None, context });
            }
            (Kind::List(elements), ..) => {
                let inner = Context { pointer: None, is_in_list: true, ..context.clone() };
                for (position, element) in elements.iter().enumerate() {
                    self.value(slot.element(self.catalog, position), element, false, &inner);
                }
            }
            (Kind::Map(_), Slot::Record(_, message), Some(owner)) if !context.is_translation => {
                self.variant(message, tree, owner);
            }
            (Kind::Map(_), ..) => self.mapping(slot, tree, context),
            _ => {}
        }
    }

    fn has_field(&self, message: MessageId, field: &Field) -> bool {
        self.catalog.schema[message].fields.iter().any(|own| std::ptr::eq(own, field))
    }

    fn mapping<'t>(&mut self, slot: Slot<'t>, tree: &'t Tree<'t>, context: &Context<'t>)
    where
        'a: 't,
    {
        let (catalog, mut inner) = (self.catalog, context.clone());
        if let Some(message) = slot.message() {
            inner.scopes.push(Scope { message, tree, pointer: context.pointer.clone() });
        }
        for entry in entries_that_count(tree) {
            let member = slot.member(catalog, &entry.key, context.is_translation);
            inner.is_translation = context.is_translation || matches!(slot, Slot::Languages(_));
            inner.list = context.list.clone();
            inner.pointer = match (&context.pointer, &member.exported) {
                (Some(outer), Some(key)) => Some(format!("{outer}/{}", key.replace('~', "~0").replace('/', "~1"))),
                (outer, _) => outer.clone().filter(|_| matches!(member.value, Slot::Record(..) | Slot::Languages(_))),
            };
            let key = Key { mapping: (tree, slot), member: &member, value: &entry.value };
            let (span, text) = (entry.span, &*entry.key);
            self.visitor.site(&Site { span, text, slot: member.key, makes_id: false, key: Some(key), context: &inner });

            if let Some(id) = member.value.element_id(catalog) {
                let pointer = if member.is_operator { &context.pointer } else { &inner.pointer };
                let names_inherited = member.is_operator && entry.key != "$add";
                inner.list = Some(List {
                    id,
                    pointer: pointer.clone(),
                    names_inherited,
                    takes_ids: member.is_operator && entry.key == "$remove",
                });
            }
            let makes_id = !context.is_translation && self.makes_id(slot, &entry.key);
            self.value(member.value, &entry.value, makes_id, &inner);
        }
    }

    fn makes_id(&self, mapping: Slot, key: &str) -> bool {
        let Slot::Record(table, _) = mapping else { return false };
        let parts = &self.catalog.config.tables[table.0].id_parts;
        is_id_key(self.catalog, table, key) || parts.iter().any(|part| same_name(&part.value, key))
    }
}
