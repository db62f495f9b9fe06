//! The prefabs' part of a round.

use super::assign::{Mapping, Texts, texts};
use super::input::Wanted;
use super::round::Round;
use crate::edit::Data;
use crate::export::unity::exported_base;
use foldhash::HashMap;
use oracle_core::config::{PREFABS, TAGS};
use oracle_core::diagnostic::Problem;
use oracle_core::prefab::registry::{routes_of, types_of};
use oracle_core::read::variant_id;
use oracle_core::resolve::{Record, Table, merge};
use oracle_core::schema::builtin::{lod, prefab, tag_overrides};
use oracle_core::value::Node;

impl<'a> Round<'a> {
    pub fn prefabs(&mut self, all: &[Wanted], is_registry_settled: bool) -> Result<(), Problem> {
        let mut by_owner_and_number = HashMap::default();
        for record in self.model.tables[PREFABS].records() {
            if let Some(owner) = record.value.text_of(prefab::VARIANT_OF) {
                by_owner_and_number.insert((owner, number(&record.value)), record);
            }
        }

        let mut edits = Vec::new();
        let mut has_new_pages = false;
        for wanted in all {
            let Some(owner) = self.find_or_add(PREFABS, wanted)? else {
                has_new_pages = true;
                continue;
            };
            let (mut found, mut missing) = (Vec::new(), Vec::new());
            for variant in &wanted.variants {
                let by_number = || by_owner_and_number.get(&(&*owner.id.text, number(&variant.value))).copied();
                match self.find(PREFABS, &variant.id.text).or_else(by_number) {
                    Some(actual) => found.push((variant, actual)),
                    None => missing.push(variant),
                }
            }
            edits.extend(self.assigned(wanted, owner, &missing, is_registry_settled));
            for (variant, actual) in found {
                edits.extend(self.assigned(variant, actual, &[], is_registry_settled));
            }
        }
        if edits.is_empty() && !has_new_pages {
            // Only now does every prefab have its final tags.
            self.add_required_components();
        }
        self.save_ancestors_first(edits);
        Ok(())
    }

    /// `actual` and its edited mapping, if it needs an edit to come nearer to `wanted`.
    fn assigned(
        &mut self,
        wanted: &Wanted,
        actual: &'a Record,
        missing_variants: &[&Wanted],
        is_registry_settled: bool,
    ) -> Option<(&'a Record, Data)> {
        let edited = self.edited_prefab(actual, |page| {
            let before = page.data.clone();
            assign_own_values(page, wanted, actual);
            // These depend on the above, so they wait until it has been compiled.
            if *page.data == before && is_registry_settled {
                assign_labels(page, wanted, actual);
                for variant in missing_variants {
                    add_variant(page, &actual.id.text, variant);
                }
            }
        });
        Some((actual, edited?))
    }
}

fn number(prefab: &Node) -> i128 {
    prefab.int_of(prefab::VARIANT_ID).unwrap_or(0)
}

fn assign_own_values(page: &mut Mapping, wanted: &Wanted, record: &Record) {
    let actual = &record.value;
    let base = exported_base(page.model, record).map(|base| &base.value);
    for (position, value) in wanted.value.fields().into_iter().flat_map(|fields| fields.iter()) {
        match position {
            prefab::TAGS | prefab::TAG_OVERRIDES | prefab::LABELS => {}
            prefab::TYPE_ID => assign_type(page, &wanted.value, actual),
            prefab::LOD => assign_lod(page, value, actual.get(position), wanted.is_resolved),
            prefab::BASE_VARIANT_ID if value.int() == base.map(number) => {}
            // A variant that the project has as a prefab of its own stays one.
            _ if record.owner.is_none() && !page.field(position).writable => {}
            _ => page.assign(position, value, actual.get(position)),
        }
    }
    for &position in &wanted.unset {
        if actual.get(position).is_some() {
            page.clear(position);
        }
    }

    let overrides = wanted.value.get(prefab::TAG_OVERRIDES);
    let inherited = match wanted.value.get(prefab::TAGS) {
        None if overrides.is_none() => return,
        _ if wanted.is_variant => base.unwrap_or(actual),
        None => actual,
        Some(_) => &wanted.value,
    };
    let declared = &page.model.tables[TAGS];
    let mut tags = &tag_ids(declared, inherited, prefab::TAGS) | &tag_ids(declared, &wanted.value, prefab::TAGS);
    if let Some(overrides) = overrides {
        tags.extend(tag_ids(declared, overrides, tag_overrides::ADD_TAGS));
        tags = &tags - &tag_ids(declared, overrides, tag_overrides::REMOVE_TAGS);
    }
    assign_tags(page, &tags, &tag_ids(declared, actual, prefab::TAGS));
}

/// The tags in a list, with each alias replaced by its tag's id.
fn tag_ids<'a>(declared: &'a Table, message: &'a Node, field: usize) -> Texts<'a> {
    texts(message, field).into_iter().map(|name| declared.named(name).map_or(name, |tag| &*tag.id.text)).collect()
}

/// A variant can refuse its base's labels only all at once, and only if it lists none of its own.
fn assign_labels(page: &mut Mapping, wanted: &Wanted, record: &Record) {
    page.assign_shared_list(prefab::LABELS, &wanted.value, &record.value);
    if !wanted.is_resolved || wanted.value.get(prefab::LABELS).is_none() {
        return;
    }
    let Some(base) = exported_base(page.model, record) else { return };
    let unwanted = &texts(&record.value, prefab::LABELS) - &texts(&wanted.value, prefab::LABELS);
    if !page.differing.is_empty() || unwanted.is_disjoint(&texts(&base.value, prefab::LABELS)) {
        return;
    }
    if page.written(prefab::LABELS).is_none() {
        page.clear(prefab::LABELS);
    } else {
        page.differs(prefab::LABELS);
    }
}

/// Writes the type by name if the category's route names its types, and else by number.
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

/// Assigns `lod`. A prefab's own `lod` replaces its route's whole, so the first change also copies
/// the route's other values.
fn assign_lod(page: &mut Mapping, wanted: &Node, actual: Option<&Node>, is_resolved: bool) {
    let ty = &page.field(prefab::LOD).ty;
    match actual {
        Some(actual) if page.written(prefab::LOD).is_none() && !page.agrees(ty, wanted, Some(actual)) => {
            let mut whole = actual.clone();
            merge(&page.model.catalog, ty, &mut whole, wanted);
            page.assign(prefab::LOD, &whole, None);
        }
        _ => page.assign(prefab::LOD, wanted, actual),
    }
    // This is the one setting that has no default, so an export leaves it out where it is not set.
    let distance = lod::SHADOW_CULL_DISTANCE;
    if is_resolved && wanted.get(distance).is_none() && actual.is_some_and(|actual| actual.get(distance).is_some()) {
        page.differs(prefab::LOD);
        page.inner(prefab::LOD).clear(distance);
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
    // A tag that remains after the page stops adding it is inherited, and goes in `removeTags`.
    overrides
        .edit_list(tag_overrides::REMOVE_TAGS, if has_dropped { &none } else { &extra }, |tag| missing.contains(tag));
    if overrides.data.entries().is_empty() {
        page.remove(prefab::TAG_OVERRIDES);
    }
}

/// Adds a variant with only the keys that decide what it inherits. Later rounds add what differs.
fn add_variant(page: &mut Mapping, owner: &str, wanted: &Wanted) {
    page.differing.push(format!("variant {}", number(&wanted.value)));
    let mut data = Data::Null;
    let mut entry = Mapping::new(page.model, page.model.catalog.builtin.variant, &mut data);
    let own_number = page.written(prefab::VARIANT_ID).and_then(Data::text).and_then(|text| text.parse().ok());
    for position in [prefab::VARIANT_ID, prefab::VARIANT_NAME, prefab::BASE_VARIANT_ID, prefab::INHERITANCE_MODE] {
        let Some(value) = wanted.value.get(position) else { continue };
        let is_default = match position {
            prefab::VARIANT_ID => false,
            prefab::BASE_VARIANT_ID => value.int() == own_number.or(Some(0)),
            _ => value.is_zero(),
        };
        if !is_default {
            entry.write(position, value);
        }
    }
    if *wanted.id.text != variant_id(owner, number(&wanted.value)) {
        data.entries().insert(0, ("id".to_owned(), Data::Text(wanted.id.text.to_string())));
    }
    // Do not add a variant that the page already has as a draft.
    let is_number = |key: &str| oracle_syntax::names::same_name(key, "variantId");
    if page.field(prefab::VARIANTS).writable {
        let variants = page.slot(prefab::VARIANTS).elements();
        if !variants.iter().any(|other| other.find(is_number) == data.find(is_number)) {
            variants.push(data);
        }
    }
}
