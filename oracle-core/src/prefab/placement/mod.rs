//! Turns a map's objects into placements: which prefab each is, and what its properties change.

mod paths;
mod projects;
mod settings;
mod values;

use super::components;
use super::maps::Map;
use crate::check::Checker;
use crate::config::PREFABS;
use crate::diagnostic::{Code, Problems};
use crate::files::Inputs;
use crate::resolve::{Linked, Linker, Tables, complete};
use crate::schema::Catalog;
use crate::schema::builtin::{placement, prefab};
use crate::source::Sources;
use crate::value::{Fields, Node, Value};
use oracle_schema::model::Type;
use oracle_syntax::names::{is_near_miss, same_name};
use oracle_syntax::tiled::Object;
use paths::Target;
use settings::{Settings, near_miss};
use values::Converter;

/// The property that names an object's prefab.
const BLUEPRINT: &str = "blueprint";

/// Returns a map's placements, and what linking them found.
pub fn place(
    catalog: &Catalog,
    map: &Map,
    registry: &Node,
    tables: &Tables,
    inputs: &mut Inputs,
    sources: &mut Sources,
) -> (Vec<Node>, Linked) {
    let (linker, converter) = (Linker { catalog, tables }, Converter::new(catalog, inputs, sources));
    let mut placer = Placer { catalog, registry, tables, linker, converter };
    let (mut placements, mut linked) = (Vec::new(), Linked::default());
    for object in &map.objects {
        if let Some(placement) = placer.placement(map, object, &mut linked) {
            placements.push(placement);
        }
    }
    for problem in &mut linked.problems {
        problem.set_record("maps", &map.id);
    }
    linked.assets.retain(|asset| !placer.converter.has_reported(asset.path.span));
    (placements, linked)
}

struct Placer<'a, 'files> {
    catalog: &'a Catalog,
    registry: &'a Node,
    tables: &'a Tables,
    linker: Linker<'a>,
    converter: Converter<'a, 'files>,
}

impl Placer<'_, '_> {
    /// Returns the object's placement, or `None` if it names no prefab.
    fn placement(&mut self, map: &Map, object: &Object, linked: &mut Linked) -> Option<Node> {
        let name = self.prefab_name(map, object, linked)?;
        let prefab = self.tables[PREFABS].get(name.text()?)?;
        let components = self.changed_components(map, object, &prefab.value, linked);

        let span = map.span(&object.location);
        let float = |number: f64| Value::Float(f64::from(number as f32)).at(span);
        let fields = vec![
            (placement::PREFAB, name),
            (placement::NAME, Value::text(&object.name).at(span)),
            (placement::OBJECT_ID, Value::int(object.id).at(span)),
            (placement::X, float(object.x)),
            (placement::Y, float(object.y)),
            (placement::WIDTH, float(object.width)),
            (placement::HEIGHT, float(object.height)),
            (placement::ROTATION, float(object.rotation)),
            (placement::COMPONENTS, components),
        ];
        Some(Value::Message(Fields::new(fields)).at(span))
    }

    /// Returns, whole, each of the prefab's components that the object's properties change or add.
    fn changed_components(&mut self, map: &Map, object: &Object, prefab: &Node, linked: &mut Linked) -> Node {
        let catalog = self.catalog;
        let mut settings = Settings::new(catalog, self.registry, &map.path);
        for property in &object.properties {
            if !same_name(&property.name, BLUEPRINT) {
                let span = map.span(&property.location);
                settings.add(property, span, &mut self.converter, &mut linked.problems);
            }
        }

        let message = catalog.builtin.components;
        let span = map.span(&object.location);
        let inherited = prefab.get(prefab::COMPONENTS).cloned();
        let mut components = inherited.unwrap_or_else(Node::empty_message);
        let mut changed = Vec::new();
        for tree in settings.patches() {
            let mut checker = Checker::new(catalog, false, &mut linked.problems);
            let patch = checker.fields(message, tree.entries().unwrap_or_default(), &());
            components::patch(catalog, &mut components, patch.iter());
            changed.extend(patch.iter().map(|(component, _)| component));
            let patch = Value::Message(patch).at(span);
            linked.append(self.linker.check(message, &patch, "maps", &map.id));
        }
        for (added, _) in components::add_required(catalog, &mut components) {
            changed.push(added);
        }
        components.fields_mut().retain(|component, _| changed.contains(&component));
        let mut problems = Vec::new();
        let components = complete::value(catalog, &Type::Message(message), &components, &mut problems);
        // A field that the prefab leaves out is reported with the prefab.
        linked.problems.extend(problems.into_iter().filter(|problem| problem.code != Code::DefaultIgnored));
        components
    }

    /// Returns the id of the object's prefab, from its `blueprint` property or else its class.
    fn prefab_name(&mut self, map: &Map, object: &Object, linked: &mut Linked) -> Option<Node> {
        let blueprint = self.blueprint(map, object, &mut linked.problems);
        let has_blueprint = blueprint.is_some();
        let name = match (blueprint, &object.class) {
            (Some(blueprint), _) => blueprint,
            (None, Some((class, place))) => Value::text(class).at(map.span(place)),
            (None, None) => return None,
        };
        let prefab_id = Type::id_of(PREFABS);
        let Some(problem) = self.linker.reference(prefab_id.reference()?, &name, linked) else {
            return Some(name);
        };

        // A class that has nothing to do with any prefab belongs to the game, and is no error.
        let text = name.text()?;
        let prefabs = &self.tables[PREFABS];
        let means_prefab = has_blueprint
            || problem.code == Code::DraftRef
            || prefabs.get_abstract(text).is_some()
            || prefabs.by_alias(text).is_some();
        if means_prefab {
            linked.problems.push(problem.about(BLUEPRINT, text));
        } else if let Some(nearest) = prefabs.nearest(None, text)
            && is_near_miss(text, nearest)
        {
            linked.problems.push(near_miss("class", text, nearest, name.span));
        }
        None
    }

    /// Returns the value of the object's `blueprint` property, and warns of misspellings of it.
    fn blueprint(&mut self, map: &Map, object: &Object, problems: &mut Problems) -> Option<Node> {
        let mut blueprint = None;
        for property in &object.properties {
            if property.value.text().is_none() || !is_near_miss(&property.name, BLUEPRINT) {
                continue;
            }
            let span = map.span(&property.location);
            if !same_name(&property.name, BLUEPRINT) {
                problems.push(near_miss("property", &property.name, BLUEPRINT, span));
                continue;
            }
            let target = Target { ty: &Type::Text, is_asset: false };
            let value = self.converter.convert(&map.path, property, span, target, problems);
            if blueprint.is_none()
                && let Some(text) = value.text()
                && !text.is_empty()
            {
                blueprint = Some(Value::text(text).at(span));
            }
        }
        blueprint
    }
}
