//! The project as a whole: its tables, schema, registry, counts, route scan and levels of detail.

use super::fields;
use super::prefab_index::{self, PrefabIndex};
use super::refusal::Refusal;
use super::snapshot::{self, Snapshot};
use foldhash::HashSet;
use oracle_core::Severity;
use oracle_core::config::{PREFABS, TAGS};
use oracle_core::files::path;
use oracle_core::json::Exporter;
use oracle_core::model::Model;
use oracle_core::prefab::registry::{folder_of, types_of};
use oracle_core::schema::builtin::{prefab, registry, route, tag};
use oracle_core::value::Node;
use oracle_schema::model::{Span, Type};
use oracle_syntax::names;
use serde_json::{Value, json};
use std::collections::BTreeMap;

/// A LOD as it is written, and as it is for WebGL.
type Profiles = [Value; 2];

impl Snapshot {
    /// What every tab needs. It has no `content` while oracle.toml has errors.
    pub fn overview(&self) -> Value {
        let count = |severity| self.compilation.diagnostics().iter().filter(|one| one.severity() == severity).count();
        json!({
            "revision": self.revision, "content": self.partial_model().ok().map(|model| content(model, &self.prefabs)),
            "counts": { "error": count(Severity::Error), "warning": count(Severity::Warning), "info": count(Severity::Info) },
        })
    }

    /// The asset files under the routes. Each that no prefab has comes with a prefab for it.
    pub fn scan(&self) -> Result<Value, Refusal> {
        let model = self.partial_model()?;
        Ok(json!(model.route_scan().map(|scan| {
            let mut taken = Taken::of(model);
            let found: Vec<_> = scan.unregistered.iter().map(|asset| proposal(model, asset, &mut taken)).collect();
            json!({ "registered": &scan.registered, "missing": &scan.missing, "unregistered": found })
        })))
    }

    /// Each distinct pair of a standard and a WebGL LOD, with the ids of the prefabs that have it.
    pub fn lods(&self) -> Result<Vec<(Profiles, Vec<&str>)>, Refusal> {
        let model = self.partial_model()?;
        let (ty, mut groups) = (Type::Message(model.catalog.builtin.lod), Vec::<(_, Vec<_>)>::new());
        let mut positions = BTreeMap::new();
        for record in model.tables[PREFABS].records() {
            let Some(standard) = record.value.get(prefab::LOD) else { continue };
            let pair = [standard, record.value.get(prefab::WEBGL_LOD).unwrap_or(standard)];
            let pair = pair.map(|lod| Exporter { model, group: None }.value(&ty, Some(lod), false));
            let position = *positions.entry(serde_json::to_string(&pair).unwrap_or_default()).or_insert(groups.len());
            if position == groups.len() {
                groups.push((pair.map(|lod| lod.to_value()), Vec::new()));
            }
            groups[position].1.push(&*record.id.text);
        }
        Ok(groups)
    }
}

fn content(model: &Model, prefabs: &PrefabIndex) -> Value {
    let catalog = &model.catalog;
    let tables = catalog.table_ids().map(|table| {
        json!({ "name": catalog.table_name(table), "count": model.tables[table].records().len(), "abstracts": model.tables[table].abstracts().len(), "message": catalog.tables[table.0].message.0 })
    });
    let origin = |span: Span| {
        let record = (span.file == model.registry.span.file).then_some("");
        json!(model.locate(span).map(|at| json!({ "record": record, "file": at.file(), "line": at.line() })))
    };
    let routes = model.registry.list_of(registry::ROUTES).iter().map(|route| {
        let types = types_of(catalog, route).map(|id| catalog.enum_spellings(id));
        json!({ "category": category_of(model, route), "folder": folder_of(&model.registry, route), "types": types })
    });
    let colors = model.tables[TAGS]
        .records()
        .map(|one| (&*one.id.text, one.value.text_of(tag::EDITOR_COLOR).unwrap_or_default()));
    let ty = Type::Message(catalog.builtin.registry);
    json!({
        "tables": tables.collect::<Vec<_>>(), "messages": fields::messages(model),
        "registryMessage": catalog.builtin.registry.0, "componentsMessage": catalog.builtin.components.0,
        "registry": fields::shown(model, &ty, Some(&model.registry), &origin),
        "collisions": Exporter { model, group: None }.value(&ty, Some(&model.registry), false).to_value()["layers"]["collisionMasks"],
        "routes": routes.collect::<Vec<_>>(), "tagColors": colors.collect::<Value>(),
        "categories": prefabs.categories, "tags": prefabs.tags, "labels": prefabs.labels, "components": prefabs.components,
        "unregistered": model.route_scan().map(|scan| scan.unregistered.len()), "groups": model.groups(),
        "locales": catalog.config.locale_tags(), "hasOverlay": !catalog.config.overlays.is_empty(),
    })
}

fn category_of<'a>(model: &'a Model, route: &Node) -> Option<&'a str> {
    Some(&model.catalog.enum_spellings(model.catalog.builtin.category?)[route.get(route::CATEGORY)?.ordinal()?])
}

/// The pool keys that prefabs have, with the keys and ids that have been proposed, so that all can be registered at once.
struct Taken<'a> {
    pool_keys: HashSet<(Option<&'a str>, Option<i128>, i128)>,
    ids: HashSet<String>,
}

impl<'a> Taken<'a> {
    fn of(model: &'a Model) -> Self {
        let pool_key = |one: &Node| {
            let variant = one.int_of(prefab::VARIANT_ID).unwrap_or(0);
            (Some(prefab_index::category(model, one)), one.int_of(prefab::TYPE_NUMBER), variant)
        };
        let pool_keys = model.tables[PREFABS].records().map(|one| pool_key(&one.value)).collect();
        Self { pool_keys, ids: HashSet::default() }
    }
}

/// A prefab for an asset such as `Characters/Knight_v2.prefab`: its route's category, and the pool key
/// that its name suggests, if that is free.
fn proposal<'a>(model: &'a Model, asset: &str, taken: &mut Taken<'a>) -> Value {
    let stem = path::stem(asset);
    let numbered = stem.rsplit_once("_v").and_then(|(name, number)| Some((name, number.parse::<u16>().ok()?)));
    let (name, variant) = numbered.unwrap_or((stem, 0));
    let routes =
        model.registry.list_of(registry::ROUTES).iter().map(|route| (folder_of(&model.registry, route), route));
    let route =
        routes.filter(|(folder, _)| path::below(folder, asset).is_some()).max_by_key(|(folder, _)| folder.len());
    let category = route.as_ref().and_then(|(_, route)| category_of(model, route));
    let kind = route.and_then(|(_, route)| types_of(&model.catalog, route)).and_then(|types| {
        let spellings = model.catalog.enum_spellings(types);
        let ordinal = spellings.iter().position(|spelling| names::same_name(spelling, name))?;
        let key = (category, Some(model.catalog.schema[types].values[ordinal].number.into()), i128::from(variant));
        taken.pool_keys.insert(key).then_some(&spellings[ordinal])
    });
    let plain = heck::AsSnakeCase(stem).to_string();
    let mut ids = [plain.clone()].into_iter().chain((2..).map(|number| format!("{plain}_{number}")));
    let values = [
        ("displayName", json!(heck::AsTitleCase(name).to_string())),
        ("category", json!(category)),
        ("type", json!(kind)),
        ("variantId", json!(kind.and(Some(variant)).filter(|variant| *variant > 0))),
        ("assetPath", json!(asset)),
    ];
    let values: Vec<_> = values.into_iter().filter(|(_, value)| !value.is_null()).collect();
    let id = ids.find(|id| snapshot::find(model, PREFABS, id).is_err() && taken.ids.insert(id.clone()));
    json!({ "path": asset, "id": id, "values": values })
}
