//! A map's objects to placements: which prefab each is, and what its properties change.

use super::components;
use super::maps::Maps;
use crate::check::{Checker, number};
use crate::config::{MAPS, PREFABS};
use crate::diagnostic::{Code, Help, Problem, Problems, quoted};
use crate::names::{is_near_miss, same_name};
use crate::resolve::{Linked, Linker, Tables, complete};
use crate::schema::Catalog;
use crate::schema::builtin::{map, placement, prefab, registry};
use crate::syntax::{Entry, Kind, Tree};
use crate::tiled::{Object, Property};
use crate::value::{Fields, Node, Value};
use oracle_schema::model::{Shape, Span, Type};
use std::collections::BTreeMap;

const BLUEPRINT: &str = "blueprint";

pub(crate) fn place(catalog: &Catalog, maps: &Maps, registry: &Node, tables: &mut Tables) -> Linked {
    let placer = Placer { catalog, maps, registry, tables, linker: Linker::new(catalog, tables) };
    let mut all = Linked::default();
    let placed = maps.objects.iter().map(|(id, objects)| {
        let first_problem = all.problems.len();
        let placements = Value::list(objects.iter().filter_map(|object| placer.object(id, object, &mut all)));
        all.problems[first_problem..].iter_mut().for_each(|problem| problem.set_record("maps", id));
        (tables[MAPS].position(id), placements)
    });
    let placed: Vec<_> = placed.collect();
    drop(placer);
    for (position, placements) in placed {
        position.into_iter().for_each(|position| {
            tables[MAPS].records[position].value.set(map::PLACEMENTS, placements.clone().derived())
        });
    }
    all
}

struct Placer<'a> {
    catalog: &'a Catalog,
    maps: &'a Maps,
    registry: &'a Node,
    tables: &'a Tables,
    linker: Linker<'a>,
}

impl Placer<'_> {
    fn object(&self, map: &str, object: &Object, all: &mut Linked) -> Option<Node> {
        let name = self.prefab_name(object, &mut all.problems)?;
        let inherited = self.tables[PREFABS].get(name.text()?)?.value.get(prefab::COMPONENTS);
        let (message, span) = (self.catalog.builtin.components, self.maps.span(&object.place));

        let (mut by_short_name, mut by_path) = (Vec::new(), Vec::new());
        for property in object.properties.iter().filter(|property| !same_name(&property.name, BLUEPRINT)) {
            self.property(property, &mut by_short_name, &mut by_path, &mut all.problems);
        }
        let mut components = inherited.cloned().unwrap_or_else(Node::empty_message);
        let mut touched = Vec::new();
        for values in by_short_name.into_iter().chain([by_path]) {
            let tree = nested(values);
            let patch = Checker::new(self.catalog, false, &mut all.problems).fields(
                message,
                tree.entries().unwrap_or_default(),
                &(),
            );
            components::patch(self.catalog, &mut components, patch.iter());
            touched.extend(patch.iter().map(|(component, _)| component));
            all.append(self.linker.check(message, &Value::Message(patch).at(span), "maps", map));
        }
        touched.extend(components::add_required(self.catalog, &mut components).into_iter().map(|(added, _)| added));
        components.fields_mut().retain(|component, _| touched.contains(&component));

        let real = |real: f64| Value::Float(f64::from(real as f32)).at(span);
        let fields = vec![
            (placement::PREFAB, name),
            (placement::NAME, Value::text(&object.name).at(span)),
            (placement::OBJECT_ID, Value::int(object.id).at(span)),
            (placement::X, real(object.x)),
            (placement::Y, real(object.y)),
            (placement::WIDTH, real(object.width)),
            (placement::HEIGHT, real(object.height)),
            (placement::ROTATION, real(object.rotation)),
            (
                placement::COMPONENTS,
                complete::value(self.catalog, &Type::Message(message), &components, &mut all.problems),
            ),
        ];
        Some(Value::Message(Fields::new(fields)).at(span))
    }

    fn prefab_name(&self, object: &Object, problems: &mut Problems) -> Option<Node> {
        let near_blueprint = object.properties.iter().filter(|property| is_near_miss(&property.name, BLUEPRINT));
        let (exact, slips): (Vec<&Property>, Vec<_>) =
            near_blueprint.partition(|property| same_name(&property.name, BLUEPRINT));
        problems
            .extend(slips.iter().map(|slip| near_miss("property", &slip.name, BLUEPRINT, self.maps.span(&slip.place))));
        let blueprint =
            exact.iter().find(|property| !property.value.is_empty()).map(|property| (&property.value, &property.place));
        let (text, place) = blueprint.or(object.class.as_ref().map(|(class, place)| (class, place)))?;

        let (name, prefabs) = (Value::text(text).at(self.maps.span(place)), &self.tables[PREFABS]);
        let Some(problem) =
            Type::id_of(PREFABS).reference().and_then(|reference| self.linker.reference(reference, &name))
        else {
            return Some(name);
        };
        // Any other class is the game's own business.
        let is_meant =
            blueprint.is_some() || prefabs.get_abstract(text).is_some() || prefabs.by_alias.contains_key(text.as_str());
        if is_meant || problem.code == Code::DraftRef {
            problems.push(problem.about(BLUEPRINT, text));
        } else if let Some(near) = self.linker.nearest(PREFABS, text).filter(|near| is_near_miss(text, near)) {
            problems.push(near_miss("class", text, near, name.span));
        }
        None
    }

    /// Sorts a property into the values that it sets. One that names nothing of ours is the game's own.
    fn property<'p>(
        &'p self,
        property: &'p Property,
        by_short_name: &mut Vec<Vec<Setting<'p>>>,
        by_path: &mut Vec<Setting<'p>>,
        problems: &mut Problems,
    ) {
        let (name, span) = (property.name.as_str(), self.maps.span(&property.place));
        let short_names = self
            .registry
            .entries_of(registry::MAP_PROPERTIES)
            .filter_map(|(short, targets)| Some((short.text()?, targets)));
        if let Some((_, targets)) = short_names.clone().find(|(short, _)| same_name(short, name)) {
            let settings = targets.entries().iter().filter_map(|(target, factor)| {
                Some((target.text()?, span, Tree::quoted(span, scaled(&property.value, factor.float()?))))
            });
            // A wrong target is reported in the registry.
            return by_short_name.push(settings.filter(|(target, ..)| self.names_field(target)).collect());
        }
        let setting = (name, span, Tree::quoted(span, property.value.as_str()));
        if self.names_field(name) {
            return by_path.push(setting);
        }
        let is_path = name.contains('.');
        let near_short_name = short_names.map(|(short, _)| short).find(|short| is_near_miss(name, short));
        let near = near_short_name.map(str::to_owned).or_else(|| self.near_path(name));
        let component = self.catalog.field(self.catalog.builtin.components, name.split('.').next().unwrap_or(name));
        match (near, component.map(|component| &self.catalog.rust.components[component])) {
            (Some(near), _) => problems.push(near_miss("property", name, &near, span)),
            (None, Some(_)) if is_path => by_path.push(setting),
            (None, Some(component)) => {
                let is_marker = component.message.is_some_and(|id| self.catalog.schema[id].fields.is_empty());
                match (is_marker, property.value.as_str()) {
                    (true, "true") => by_path.push((name, span, Tree { span, kind: Kind::Null })),
                    _ => problems.push(names_no_field(name, &component.name, is_marker, span)),
                }
            }
            (None, None) => {}
        }
    }

    /// The `Component.field` that `name` is one letter from.
    fn near_path(&self, name: &str) -> Option<String> {
        let components = self.catalog.rust.components.iter().filter(|_| name.contains('.'));
        let messages = components.filter_map(|component| Some((component, &self.catalog.schema[component.message?])));
        let mut paths = messages.flat_map(|(component, message)| {
            message.fields.iter().map(|field| format!("{}.{}", component.name, field.json_name))
        });
        paths.find(|path| is_near_miss(name, path))
    }

    /// Whether `path` starts with a component and one of its fields, or is a component of one value.
    fn names_field(&self, path: &str) -> bool {
        let mut keys = path.split('.');
        let component = keys.next().and_then(|name| self.catalog.field(self.catalog.builtin.components, name));
        let Some(id) = component.and_then(|component| self.catalog.rust.components[component].message) else {
            return false;
        };
        let message = &self.catalog.schema[id];
        message.shape == Shape::Tuple && message.fields.len() == 1
            || keys.next().is_some_and(|field| self.catalog.field(id, field).is_some())
    }
}

/// A dotted path, where it is written, and its value.
type Setting<'a> = (&'a str, Span, Tree<'a>);

/// `Health.max` and `Bag.items.0` as the mappings and lists that a page would have.
pub(super) fn nested<'a>(settings: impl IntoIterator<Item = Setting<'a>>) -> Tree<'a> {
    let (mut leaves, mut groups) = (Vec::new(), BTreeMap::<&str, Vec<Setting>>::new());
    for (path, span, value) in settings {
        // What lies deeper than any type goes is left as one key, which is then unknown.
        match path.split_once('.').filter(|_| path.matches('.').count() < crate::syntax::NESTING_LIMIT) {
            Some((first, rest)) => groups.entry(first).or_default().push((rest, span, value)),
            None => leaves.push(Entry::new(path, span, value)),
        }
    }
    let mut entries: Vec<_> =
        groups.into_iter().map(|(key, inner)| Entry::new(key, inner[0].1, nested(inner))).chain(leaves).collect();
    let span = entries.first().map_or(Span::NONE, |first| first.span);
    entries.sort_by_key(|entry| entry.key.parse::<usize>().ok());
    let is_list =
        !entries.is_empty() && entries.iter().enumerate().all(|(position, entry)| entry.key.parse() == Ok(position));
    let is_tuple_field = matches!(entries.as_slice(), [Entry { value: Tree { kind: Kind::Null, .. }, .. }]);
    if is_list && !is_tuple_field {
        Tree::list(span, entries.into_iter().map(|entry| entry.value).collect())
    } else {
        Tree::map(span, entries)
    }
}

/// A factor of 1 leaves the text alone, so that a short name can stand for any kind of field.
fn scaled(text: &str, factor: f64) -> String {
    match number::real(text, false) {
        // Fifteen digits, so that 30 × 0.1 is 3 and fits a whole number.
        Ok(real) if factor != 1.0 => {
            format!("{:.14e}", real * factor).parse().map_or(text.to_owned(), |real: f64| (real + 0.0).to_string())
        }
        _ => text.to_owned(),
    }
}

fn near_miss(what: &str, written: &str, known: &str, span: Span) -> Problem {
    Problem::new(
        Code::NearMiss,
        span,
        format!("the {what} {} means nothing, but is close to `{known}`", quoted(written)),
    )
    .help(Help::did_you_mean(known))
    .about(what, written)
}

fn names_no_field(written: &str, component: &str, is_marker: bool, span: Span) -> Problem {
    let message = format!("the property {} names the component `{component}`, but changes nothing", quoted(written));
    let help = if is_marker {
        "set it to true to add the component; a map cannot take one away".to_owned()
    } else {
        format!("write `{component}.` and a field, or give this name a meaning under `mapProperties` in registry.yaml")
    };
    Problem::new(Code::NearMiss, span, message).help(help).about("property", written)
}
