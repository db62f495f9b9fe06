//! One round of an import: the registry and the tags here, the prefabs in their own module.

use super::assign::{Mapping, Texts, texts};
use super::input::{Input, Wanted};
use super::{Before, Mismatch};
use crate::edit::{Data, Pages};
use crate::export::unity::TAG_REGISTRY_ID;
use foldhash::{HashMap, HashSet};
use oracle_core::config::{PREFABS, TAGS};
use oracle_core::diagnostic::{Code, Problem, quoted};
use oracle_core::model::Model;
use oracle_core::resolve::{Record, Table};
use oracle_core::schema::builtin::{label_group, prefab, registry, route, tag, tag_overrides};
use oracle_core::value::{Node, Value};
use oracle_schema::model::{MessageId, TableId, Type};

pub(super) struct Round<'a> {
    pub model: &'a Model,
    pub pages: Pages<'a>,
    pub before: &'a Before,
    overwrite: bool,
    pub declared_tags: Vec<String>,
    pub kept: Vec<Mismatch>,
    pub unmatched: Vec<Mismatch>,
}

impl<'a> Round<'a> {
    pub fn new(model: &'a Model, pages: Pages<'a>, before: &'a Before, overwrite: bool) -> Self {
        let (declared_tags, kept, unmatched) = Default::default();
        Self { model, pages, before, overwrite, declared_tags, kept, unmatched }
    }

    /// Adds the pages of new tags, and edits those of the others.
    pub fn tags(&mut self, all: &[Wanted]) -> Result<(), Problem> {
        for wanted in all {
            if let Some(actual) = self.find_or_add(TAGS, wanted)? {
                let message = self.model.catalog.builtin.tag;
                let edited = self.edited(TAGS, message, actual, |page| assign_tag(page, &wanted.value, actual));
                self.save(actual, edited);
            }
        }
        Ok(())
    }

    /// Fails if aliases make two imported records name the same page.
    pub fn check_aliases(&self, table: TableId, all: &[Wanted]) -> Result<(), Problem> {
        let mut claimed = HashMap::default();
        for id in all.iter().flat_map(Wanted::with_variants).map(|one| &one.id.text) {
            let Some(record) = self.find(table, id) else { continue };
            if let Some(other) = claimed.insert(&record.id.text, id) {
                let message =
                    format!("{} and {} are one record here, and two in the imported file", quoted(other), quoted(id));
                return Err(Problem::new(Code::DuplicateId, record.id.span, message)
                    .help("remove the alias, or one of the two"));
            }
        }
        Ok(())
    }

    pub fn find(&self, table: TableId, id: &str) -> Option<&'a Record> {
        let table = &self.model.tables[table];
        table.named(id)
    }

    /// The record that `wanted` names. If there is none, this adds a page for it and gives `None`.
    pub fn find_or_add(&mut self, table: TableId, wanted: &Wanted) -> Result<Option<&'a Record>, Problem> {
        let (id, found) = (&*wanted.id.text, self.find(table, &wanted.id.text));
        let own = &self.model.tables[table];
        let draft = own.drafts.get(id).filter(|_| found.is_none()).map(|span| ("a draft", span));
        if let Some((what, span)) = own.get_abstract(id).map(|base| ("abstract", &base.id.span)).or(draft) {
            let message = format!("{} is {what} here, and a record in the imported file", quoted(id));
            return Err(Problem::new(Code::DuplicateId, *span, message).help("rename one of them, or make it a record"));
        }
        if found.is_none() {
            let name = if table == TAGS { tag::DISPLAY_NAME } else { prefab::DISPLAY_NAME };
            self.pages.add(table, id, wanted.value.text_of(name).filter(|name| !name.is_empty()).unwrap_or(id))?;
        }
        Ok(found)
    }

    pub fn is_protected(&self, table: TableId, record: &Record) -> bool {
        self.before.protected.contains(&(table, record.id.text.clone()))
    }

    /// Returns the record's mapping after `edit`, or `None` if it is unchanged or protected.
    /// Differing keys are recorded in either case.
    pub fn edited(
        &mut self,
        table: TableId,
        message: MessageId,
        record: &Record,
        edit: impl FnOnce(&mut Mapping),
    ) -> Option<Data> {
        let (model, is_protected) = (self.model, self.is_protected(table, record));
        let old = self.pages.record(record).map(|old| &*old);
        let mut new = old.cloned().unwrap_or_default();
        let mut mapping = Mapping::new(model, message, &mut new);
        edit(&mut mapping);
        let keys = mapping.differing;
        let can_change = old.is_some_and(|old| *old != new);
        if !keys.is_empty() {
            let record = format!("{}/{}", model.catalog.table_name(table), record.id.text);
            let list = if can_change && is_protected { &mut self.kept } else { &mut self.unmatched };
            list.push(Mismatch { record, keys });
        }
        (can_change && !is_protected).then_some(new)
    }

    pub fn save(&mut self, record: &Record, edited: Option<Data>) {
        if let Some((page, edited)) = self.pages.record(record).zip(edited) {
            *page = edited;
        }
    }

    pub fn edited_prefab(&mut self, record: &Record, edit: impl FnOnce(&mut Mapping)) -> Option<Data> {
        let builtin = &self.model.catalog.builtin;
        let message = if record.owner.is_some() { builtin.variant } else { builtin.prefab };
        self.edited(PREFABS, message, record, edit)
    }

    /// Saves the edits that are not below another one. The rest wait for a later round, since the
    /// change to an ancestor may be all that they need.
    pub fn save_ancestors_first(&mut self, edits: Vec<(&Record, Data)>) {
        let changing: HashSet<_> = edits.iter().map(|(record, _)| &*record.id.text).collect();
        for (record, edited) in edits {
            // In a loop of inheritance, each record would wait for the others for ever.
            if record.is_broken || !has_ancestor_among(&self.model.tables[PREFABS], record, &changing) {
                self.save(record, Some(edited));
            }
        }
    }

    pub fn declare_tags(&mut self, input: &Input) -> Result<(), Problem> {
        let mut used = Texts::new();
        let is_imported = |table, wanted: &Wanted| {
            self.find(table, &wanted.id.text).is_none_or(|actual| !self.is_protected(table, actual))
        };
        for wanted in input.tags.iter().filter(|wanted| is_imported(TAGS, wanted)) {
            used.extend(texts(&wanted.value, tag::INCOMPATIBLE_TAGS));
        }
        for owner in input.prefabs.iter().filter(|wanted| is_imported(PREFABS, wanted)) {
            for Wanted { value, .. } in owner.with_variants() {
                used.extend(texts(value, prefab::TAGS));
                if let Some(overrides) = value.get(prefab::TAG_OVERRIDES) {
                    used.extend(texts(overrides, tag_overrides::ADD_TAGS));
                }
            }
        }
        // The groups are in the model by the next round, unless the project's own were kept.
        let groups = self.model.registry.list_of(registry::LABEL_GROUPS).iter();
        let imported = input.registry.list_of(registry::LABEL_GROUPS).iter();
        let [own, imported]: [Texts; 2] =
            [groups, imported].map(|all| all.flat_map(|group| texts(group, label_group::INCLUDED_TAGS)).collect());
        used.extend(&own & &imported);

        let defined: Texts = input.tags.iter().map(|wanted| &*wanted.id.text).collect();
        for name in used.difference(&defined) {
            if self.find(TAGS, name).is_none() && self.model.tables[TAGS].get_abstract(name).is_none() {
                self.pages.add(TAGS, name, name)?;
                self.declared_tags.push((*name).to_owned());
            }
        }
        Ok(())
    }

    /// Keys and list entries that the registry lacks replace nothing, so they are always added.
    /// Says whether there was nothing to do.
    pub fn registry(&mut self, wanted: &Node) -> bool {
        let (model, overwrite) = (self.model, self.overwrite);
        let Some(data) = self.pages.registry() else { return true };
        let old = data.clone();
        let mut page = Mapping::new(model, model.catalog.builtin.registry, data);
        let (mut kept, usual_id) = (Vec::new(), Value::text(TAG_REGISTRY_ID).derived());
        for (position, value) in wanted.fields().into_iter().flat_map(|fields| fields.iter()) {
            let actual = model.registry.get(position).or((position == registry::TAG_REGISTRY_ID).then_some(&usual_id));
            let field = page.field(position);
            let is_kept = match position {
                registry::ROUTES => assign_entries(&mut page, position, route::CATEGORY, value, overwrite),
                registry::LABEL_GROUPS => {
                    assign_entries(&mut page, position, label_group::GROUP_NAME, value, overwrite)
                }
                _ if !overwrite && page.written(position).is_some() => !page.agrees(&field.ty, value, actual),
                _ => {
                    page.assign(position, value, actual);
                    false
                }
            };
            if is_kept {
                kept.push(field.json_name.clone());
            }
        }
        let is_settled = *data == old;
        if !kept.is_empty() {
            self.kept.push(Mismatch { record: "registry".to_owned(), keys: kept });
        }
        is_settled
    }
}

/// The prefab with this id or alias, abstract or not.
pub(super) fn find_any<'a>(prefabs: &'a Table, name: &str) -> Option<&'a Record> {
    prefabs.named(name).or_else(|| prefabs.get_abstract(name))
}

/// Whether `record` inherits from one of `ids`, directly or indirectly.
fn has_ancestor_among(prefabs: &Table, record: &Record, ids: &HashSet<&str>) -> bool {
    let mut seen = HashSet::from_iter([&*record.id.text]);
    let mut queue = vec![record];
    while let Some(child) = queue.pop() {
        for parent in child.parents.iter().filter_map(|parent| find_any(prefabs, &parent.text)) {
            if !seen.insert(&parent.id.text) {
                continue;
            }
            if ids.contains(&*parent.id.text) {
                return true;
            }
            queue.push(parent);
        }
    }
    false
}

/// Entries are paired by their `name` field, in order. Says whether one that differs was left as it is.
fn assign_entries(page: &mut Mapping, list: usize, name: usize, wanted: &Node, overwrite: bool) -> bool {
    let (model, Type::Message(message)) = (page.model, page.field(list).ty.leaf()) else { return false };
    let mut unpaired: Vec<_> = model.registry.list_of(list).iter().enumerate().collect();
    let mut is_kept = false;
    for wanted in wanted.elements() {
        let fields = wanted.fields().into_iter().flat_map(|fields| fields.iter());
        let pair = unpaired.iter().position(|(_, actual)| actual.get(name) == wanted.get(name));
        match pair.map(|position| unpaired.remove(position)) {
            Some((_, actual)) if page.agrees(&Type::Message(*message), wanted, Some(actual)) => {}
            Some(_) if !overwrite => is_kept = true,
            Some((position, actual)) => {
                let entries = page.slot(list).elements().iter_mut();
                let Some(entry) = entries.filter(|entry| **entry != Data::Null).nth(position) else { continue };
                let mut entry = Mapping::new(model, *message, entry);
                for (position, value) in fields {
                    entry.assign(position, value, actual.get(position));
                }
            }
            None => {
                let mut data = Data::Null;
                let mut entry = Mapping::new(model, *message, &mut data);
                for (position, value) in fields {
                    entry.write(position, value);
                }
                page.slot(list).elements().push(data);
            }
        }
    }
    is_kept
}

fn assign_tag(page: &mut Mapping, wanted: &Node, actual: &Record) {
    for (position, value) in wanted.fields().into_iter().flat_map(|fields| fields.iter()) {
        match position {
            tag::INCOMPATIBLE_TAGS => page.assign_shared_list(position, wanted, &actual.value),
            tag::ENGINE_COMPONENTS => assign_requirements(page, &texts(wanted, position), actual),
            _ => page.assign(position, value, actual.value.get(position)),
        }
    }
}

/// Splits Unity's list of required components between `requiredComponents`, which is checked, and
/// `engineComponents`, which is not. A component is checked only if the game derives it and every
/// prefab with the tag has it.
fn assign_requirements(page: &mut Mapping, wanted: &Texts, actual: &Record) {
    let (catalog, prefabs) = (&page.model.catalog, page.model.tables[PREFABS].records());
    let derived = |name: &str| catalog.field(catalog.builtin.components, name.rsplit(['.', ':']).next()?);
    let own_name = |position: usize| catalog.rust.components[position].name.as_str();
    let wanted: Texts = wanted.iter().map(|name| derived(name).map_or(*name, own_name)).collect();
    let there = &texts(&actual.value, tag::REQUIRED_COMPONENTS) | &texts(&actual.value, tag::ENGINE_COMPONENTS);
    if wanted == there {
        return;
    }
    page.differs(tag::REQUIRED_COMPONENTS);
    let tagged = prefabs.filter(|one| texts(&one.value, prefab::TAGS).contains(&*actual.id.text));
    let is_met = |name: &&str| {
        derived(name).is_some_and(|component| {
            tagged.clone().all(|one| one.value.get(prefab::COMPONENTS).is_some_and(|all| all.get(component).is_some()))
        })
    };
    let (checked, unchecked): (Texts, Texts) = wanted.difference(&there).copied().partition(is_met);
    let is_dropped = |name: &str| match derived(name) {
        Some(component) => !wanted.contains(own_name(component)),
        None => !wanted.contains(name),
    };
    page.edit_list(tag::REQUIRED_COMPONENTS, &checked, is_dropped);
    page.edit_list(tag::ENGINE_COMPONENTS, &unchecked, is_dropped);
}
