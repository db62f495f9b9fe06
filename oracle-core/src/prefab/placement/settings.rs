//! Works out which fields an object's properties set.

use super::paths::{self, Target};
use super::values::Converter;
use crate::check::number;
use crate::diagnostic::{Code, Help, Problem, Problems, quoted};
use crate::prefab::dotted;
use crate::schema::Catalog;
use crate::schema::builtin::registry;
use crate::value::Node;
use oracle_schema::model::{Shape, Span, Type};
use oracle_syntax::names::{is_near_miss, same_name};
use oracle_syntax::tiled::{Property, Value};
use oracle_syntax::{Kind, Tree};
use std::collections::BTreeMap;

/// A value for the field at a dotted path.
struct Setting {
    path: String,
    value: Tree<'static>,
}

/// The values that one object's properties set.
pub(super) struct Settings<'a> {
    catalog: &'a Catalog,
    registry: &'a Node,
    /// The path of the object's map.
    map: &'a str,
    /// The values that come through `mapProperties`, by the short name as it is written.
    by_short_name: BTreeMap<&'a str, Vec<Setting>>,
    by_path: Vec<Setting>,
}

impl<'a> Settings<'a> {
    pub fn new(catalog: &'a Catalog, registry: &'a Node, map: &'a str) -> Self {
        Self { catalog, registry, map, by_short_name: BTreeMap::new(), by_path: Vec::new() }
    }

    /// Returns the patches in the order in which they apply. The paths come last, and so they win.
    pub fn patches(&self) -> Vec<Tree<'_>> {
        let mut patches = Vec::new();
        for settings in self.by_short_name.values().chain([&self.by_path]) {
            let mut values = Vec::new();
            for Setting { path, value } in settings {
                values.push((path.as_str(), value.span, value.clone()));
            }
            patches.push(dotted::nested(values));
        }
        patches
    }

    /// Adds the values that a property sets. A property that names no component or short name is
    /// left to the game.
    pub fn add(&mut self, property: &'a Property, span: Span, converter: &mut Converter, problems: &mut Problems) {
        let name = property.name.as_str();
        if property.value == Value::EmptyClass && !name.contains('.') {
            return self.add_empty_class(name, span, problems);
        }
        if let Some((short_name, targets)) = self.short_name_of(property) {
            let item = &name[short_name.len()..];
            for (path, factor) in self.fields_of(targets, property, item) {
                let target = Target::of(self.catalog, &path);
                let value = converter.convert(self.map, property, span, target, problems);
                let setting = Setting { path, value: scale(value, factor) };
                self.by_short_name.entry(short_name).or_default().push(setting);
            }
            return;
        }

        if !paths::names_field(self.catalog, name) {
            if let Some(known) = self.similar_name(name) {
                return problems.push(near_miss("property", name, &known, span));
            }
            let Some(component) = paths::component_of(self.catalog, name) else { return };
            if !name.contains('.') {
                return self.add_marker(property, component, span, problems);
            }
            // The component has no such field, which the checker will report.
        }
        let target = Target::of(self.catalog, name);
        if property.value != Value::EmptyClass || self.takes_empty_class(name, target) {
            let value = converter.convert(self.map, property, span, target, problems);
            self.by_path.push(Setting { path: name.to_owned(), value });
        }
    }

    /// Adds the component that a class with no members names.
    fn add_empty_class(&mut self, name: &str, span: Span, problems: &mut Problems) {
        if paths::component_of(self.catalog, name).is_some() {
            return self.add_component(name, span);
        }
        let mut components = self.catalog.rust.components.iter();
        if let Some(similar) = components.find(|known| is_near_miss(name, &known.name)) {
            problems.push(near_miss("property", name, &similar.name, span));
        }
    }

    /// Adds a component that has no fields, if the property with its name is true.
    fn add_marker(&mut self, property: &Property, component: usize, span: Span, problems: &mut Problems) {
        let component = &self.catalog.rust.components[component];
        let schema = &self.catalog.schema;
        let is_marker = component.message.is_some_and(|id| schema[id].fields.is_empty());
        if is_marker && property.value.text() == Some("true") {
            self.add_component(&property.name, span);
        } else {
            problems.push(changes_nothing(&property.name, &component.name, is_marker, span));
        }
    }

    /// A component with no value keeps the prefab's fields, or starts from its defaults.
    fn add_component(&mut self, name: &str, span: Span) {
        let value = Tree::new(span, Kind::Null);
        self.by_path.push(Setting { path: name.to_owned(), value });
    }

    /// Whether a class with no members means something at `path`. It cannot choose a variant or a
    /// scalar, so it leaves those as they are. An item of a list is never left out.
    fn takes_empty_class(&self, path: &str, target: Target) -> bool {
        match target.ty {
            _ if path.rsplit('.').next().is_some_and(is_index) => true,
            Type::Message(id) => self.catalog.schema[*id].shape != Shape::Union,
            Type::Map(..) | Type::Unknown => true,
            _ => false,
        }
    }

    /// Returns the short name that the property has, or that the list has of which it is an item.
    /// With it come the fields that `mapProperties` lists for that name.
    fn short_name_of(&self, property: &'a Property) -> Option<(&'a str, &'a Node)> {
        let name = property.name.as_str();
        if property.value != Value::EmptyClass
            && let Some(targets) = self.targets_of(name)
        {
            return Some((name, targets));
        }
        let (list, item) = name.split_once('.')?;
        if !item.split('.').next().is_some_and(is_index) || paths::names_field(self.catalog, name) {
            return None;
        }
        Some((list, self.targets_of(list)?))
    }

    fn targets_of(&self, short_name: &str) -> Option<&'a Node> {
        for (known, targets) in self.registry.entries_of(registry::MAP_PROPERTIES) {
            if known.text().is_some_and(|known| same_name(known, short_name)) {
                return Some(targets);
            }
        }
        None
    }

    /// Returns the path and the factor of each of a short name's fields that the property sets.
    /// `item` is empty, or is the path inside a list, such as `.0`.
    fn fields_of(&self, targets: &Node, property: &Property, item: &str) -> Vec<(String, f64)> {
        let is_list = !item.is_empty() || property.value == Value::EmptyList;
        let mut fields = Vec::new();
        for (path, factor) in targets.entries() {
            // A path or a factor that is wrong has been reported in the registry.
            if let (Some(path), Some(factor)) = (path.text(), factor.float())
                && paths::names_field(self.catalog, path)
                && (!is_list || Target::of(self.catalog, path).is_list())
            {
                fields.push((format!("{path}{item}"), factor));
            }
        }
        fields
    }

    /// Returns the short name or the path that `name` is one letter from.
    fn similar_name(&self, name: &str) -> Option<String> {
        for (known, _) in self.registry.entries_of(registry::MAP_PROPERTIES) {
            if let Some(known) = known.text()
                && is_near_miss(name, known)
            {
                return Some(known.to_owned());
            }
        }
        paths::similar_path(self.catalog, name)
    }
}

fn is_index(key: &str) -> bool {
    key.parse::<usize>().is_ok()
}

/// Multiplies a number by `factor`. A factor of 1 leaves the text alone, so that a short name can
/// stand for any kind of field.
fn scale(value: Tree<'static>, factor: f64) -> Tree<'static> {
    if factor != 1.0
        && let Some(text) = value.text()
        && let Ok(number) = number::real(text, false)
        // Fifteen digits are kept, so that 30 × 0.1 is 3 and fits a whole number.
        && let Ok(rounded) = format!("{:.14e}", number * factor).parse::<f64>()
    {
        // Adding zero turns -0 into 0.
        return Tree::quoted(value.span, (rounded + 0.0).to_string());
    }
    value
}

/// Returns the warning for a class or a property whose name is one letter from `known`.
pub(super) fn near_miss(what: &str, written: &str, known: &str, span: Span) -> Problem {
    let shown = quoted(written);
    let message = format!("the {what} {shown} means nothing, but is close to `{known}`");
    let problem = Problem::new(Code::NearMiss, span, message);
    problem.help(Help::did_you_mean(known)).about(what, written)
}

fn changes_nothing(written: &str, component: &str, is_marker: bool, span: Span) -> Problem {
    let shown = quoted(written);
    let message = format!("the property {shown} names the component `{component}`, but changes nothing");
    let help = if is_marker {
        "set it to true to add the component; a map cannot take one away".to_owned()
    } else {
        format!(
            "write `{component}.` and a field, \
             or give this name a meaning under `mapProperties` in registry.yaml"
        )
    };
    Problem::new(Code::NearMiss, span, message).help(help).about("property", written)
}
