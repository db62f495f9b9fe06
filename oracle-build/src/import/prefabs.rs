//! The prefabs' part of a round.

use super::assign::{Mapping, Texts, texts};
use super::input::Wanted;
use super::round::Round;
use crate::config::{PREFABS, TAGS};
use crate::diagnostic::Problem;
use crate::edit::Data;
use crate::prefab::registry::{routes_of, types_of};
use crate::read::variant_id;
use crate::resolve::{Record, merge};
use crate::schema::builtin::{prefab, tag, tag_overrides};
use crate::value::Node;
use foldhash::{HashMap, HashSet};

impl<'a> Round<'a> {
    pub fn prefabs(&mut self, all: &[Wanted], is_registry_settled: bool) -> Result<(), Problem> {
        let (model, mut edits) = (self.model, Vec::new());
        let numbered = model.tables[PREFABS].records.iter();
        let numbered: HashMap<_, _> =
            numbered.filter_map(|one| Some(((one.owner.as_deref()?, number(&one.value)), one))).collect();
        for wanted in all {
            let Some(owner) = self.find_or_add(PREFABS, wanted)? else { continue };
            let variants = wanted.variants.iter().map(|variant| {
                let by_number = || numbered.get(&(&*owner.id.text, number(&variant.value))).copied();
                (variant, self.find(PREFABS, &variant.id.text).or_else(by_number))
            });
            let variants: Vec<_> = variants.collect();
            let missing: Vec<_> = variants.iter().filter(|(_, actual)| actual.is_none()).map(|(one, _)| *one).collect();
            let found = variants.iter().filter_map(|(variant, actual)| Some((*variant, (*actual)?, &[][..])));
            for (wanted, actual, missing) in [(wanted, owner, missing.as_slice())].into_iter().chain(found) {
                let builtin = &model.catalog.builtin;
                let message = if actual.owner.is_some() { builtin.variant } else { builtin.prefab };
                let edited = self.edited(PREFABS, message, actual, |page| {
                    let before = page.data.clone();
                    assign_own_values(page, wanted, actual);
                    // These depend on the above, so they wait until it has been compiled.
                    if *page.data == before && is_registry_settled {
                        page.assign_shared_list(prefab::LABELS, &wanted.value, &actual.value);
                        add_required_components(page, &actual.value);
                        missing.iter().for_each(|variant| add_variant(page, &actual.id.text, variant));
                    }
                });
                edits.extend(edited.map(|edited| (actual, edited)));
            }
        }
        // A child waits for its parents, since their change may be all that it needs.
        let changing: HashSet<_> = edits.iter().map(|(record, _)| &*record.id.text).collect();
        for (record, edited) in edits {
            if !record.parents.iter().map(|parent| &parent.text).chain(&record.owner).any(|id| changing.contains(&**id))
            {
                self.save(record, Some(edited));
            }
        }
        Ok(())
    }
}

fn number(prefab: &Node) -> i128 {
    prefab.int_of(prefab::VARIANT_ID).unwrap_or(0)
}

fn assign_own_values(page: &mut Mapping, wanted: &Wanted, record: &Record) {
    let actual = &record.value;
    for (position, value) in wanted.value.fields().into_iter().flat_map(|fields| fields.iter()) {
        match position {
            prefab::TAGS | prefab::TAG_OVERRIDES | prefab::LABELS => {}
            prefab::TYPE_ID => assign_type(page, &wanted.value, actual),
            prefab::LOD => assign_lod(page, value, actual.get(position)),
            prefab::BASE_VARIANT_ID if value.int() == base_of(page, record).map(number) => {}
            // A variant that the project has as a prefab of its own stays one.
            _ if record.owner.is_none() && !page.field(position).writable => {}
            _ => page.assign(position, value, actual.get(position)),
        }
    }
    let overrides = wanted.value.get(prefab::TAG_OVERRIDES);
    let inherited = match wanted.value.get(prefab::TAGS) {
        None if overrides.is_none() => return,
        _ if wanted.is_variant => base_of(page, record).unwrap_or(actual),
        None => actual,
        Some(_) => &wanted.value,
    };
    let [added, removed] = [tag_overrides::ADD_TAGS, tag_overrides::REMOVE_TAGS]
        .map(|field| overrides.map(|overrides| texts(overrides, field)).unwrap_or_default());
    let all = &(&texts(inherited, prefab::TAGS) | &texts(&wanted.value, prefab::TAGS)) | &added;
    let tags = &page.model.tables[TAGS];
    let by_id = |name| tags.named(name).map_or(name, |tag| &*tag.id.text);
    assign_tags(page, &all.difference(&removed).copied().map(by_id).collect(), &texts(actual, prefab::TAGS));
}

/// What a variant inherits from. Past an abstract variant, which no export has, that is its owner.
fn base_of<'a>(page: &Mapping<'a>, variant: &Record) -> Option<&'a Node> {
    let prefabs = &page.model.tables[PREFABS];
    let owner = prefabs.get(variant.owner.as_deref()?)?;
    Some(&variant.parents.first().and_then(|base| prefabs.get(&base.text)).unwrap_or(owner).value)
}

/// By name, where the category's route has names.
fn assign_type(page: &mut Mapping, wanted: &Node, actual: &Node) {
    let (model, Some(number)) = (page.model, wanted.get(prefab::TYPE_ID)) else { return };
    if actual.get(prefab::TYPE_ID) == Some(number) {
        return;
    }
    page.differs(prefab::TYPE_ID);
    if !page.field(prefab::TYPE_ID).writable {
        return;
    }
    let category = wanted.get(prefab::CATEGORY).or(actual.get(prefab::CATEGORY)).and_then(Node::ordinal);
    let mut routes = category.into_iter().flat_map(|category| routes_of(&model.registry, category));
    let name = routes.find_map(|route| types_of(&model.catalog, route)).and_then(|types| {
        let ordinal =
            model.catalog.schema[types].values.iter().position(|one| Some(one.number.into()) == number.int())?;
        Some(model.catalog.enum_spellings(types)[ordinal].clone())
    });
    page.remove(if name.is_some() { prefab::TYPE_ID } else { prefab::TYPE });
    match name {
        Some(name) => *page.slot(prefab::TYPE) = Data::Text(name),
        None => page.write(prefab::TYPE_ID, number),
    }
}

/// A prefab's own levels replace its route's whole, so the first change takes the rest along.
fn assign_lod(page: &mut Mapping, wanted: &Node, actual: Option<&Node>) {
    let ty = &page.field(prefab::LOD).ty;
    match actual.filter(|_| page.written(prefab::LOD).is_none() && !page.agrees(ty, wanted, actual)) {
        Some(actual) => {
            let mut whole = actual.clone();
            merge(&page.model.catalog.schema, ty, &mut whole, wanted);
            page.assign(prefab::LOD, &whole, None);
        }
        None => page.assign(prefab::LOD, wanted, actual),
    }
}

fn assign_tags(page: &mut Mapping, wanted: &Texts, actual: &Texts) {
    if wanted == actual {
        return;
    }
    page.differs(prefab::TAGS);
    let (missing, extra, none) = (wanted - actual, actual - wanted, Texts::new());
    let mut has_dropped = page.edit_list(prefab::TAGS, &missing, |tag| extra.contains(tag));
    let mut overrides = page.inner(prefab::TAG_OVERRIDES);
    has_dropped |= overrides.edit_list(tag_overrides::ADD_TAGS, &none, |tag| extra.contains(tag));
    // What is still there once the page no longer adds it, is inherited.
    overrides
        .edit_list(tag_overrides::REMOVE_TAGS, if has_dropped { &none } else { &extra }, |tag| missing.contains(tag));
    if overrides.data.entries().is_empty() {
        page.remove(prefab::TAG_OVERRIDES);
    }
}

/// The registries say nothing of components, so those that tags demand start from their defaults.
fn add_required_components(page: &mut Mapping, actual: &Node) {
    let (catalog, tags) = (&page.model.catalog, &page.model.tables[TAGS]);
    let declared = texts(actual, prefab::TAGS).into_iter().filter_map(|name| tags.get(name));
    let required = declared.flat_map(|declared| texts(&declared.value, tag::REQUIRED_COMPONENTS));
    for component in required.filter_map(|name| catalog.field(catalog.builtin.components, name)) {
        if actual.get(prefab::COMPONENTS).and_then(|all| all.get(component)).is_none() {
            page.inner(prefab::COMPONENTS).slot(component).entries();
        }
    }
}

/// Only what decides what it inherits. Later rounds add what then differs.
fn add_variant(page: &mut Mapping, owner: &str, wanted: &Wanted) {
    page.differing.push(format!("variant {}", number(&wanted.value)));
    let mut data = Data::Null;
    let mut entry = Mapping::new(page.model, page.model.catalog.builtin.variant, &mut data);
    let own_number = page.written(prefab::VARIANT_ID).and_then(Data::text).and_then(|text| text.parse().ok());
    for position in [prefab::VARIANT_ID, prefab::VARIANT_NAME, prefab::BASE_VARIANT_ID, prefab::INHERITANCE_MODE] {
        let is_usual = |value: &Node| match position {
            prefab::VARIANT_ID => false,
            prefab::BASE_VARIANT_ID => value.int() == own_number.or(Some(0)),
            _ => value.is_zero(),
        };
        wanted
            .value
            .get(position)
            .filter(|value| !is_usual(value))
            .into_iter()
            .for_each(|value| entry.write(position, value));
    }
    if *wanted.id.text != variant_id(owner, number(&wanted.value)) {
        data.entries().insert(0, ("id".to_owned(), Data::Text(wanted.id.text.to_string())));
    }
    // One that the page has as a draft stays a draft.
    let is_number = |key: &str| crate::names::same_name(key, "variantId");
    if page.field(prefab::VARIANTS).writable {
        let variants = page.slot(prefab::VARIANTS).elements();
        if !variants.iter().any(|other| other.find(is_number) == data.find(is_number)) {
            variants.push(data);
        }
    }
}
