//! Reads custom properties, flattens them, and applies overrides.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::document::Kind;
use super::error::{Error, ErrorKind, Location};
use super::node::Node;
use crate::tree::NESTING_LIMIT;

const BUDGET_MIB: usize = 256;
/// The bytes that the budget counts for each value, besides its name and its text.
const VALUE_OVERHEAD: usize = 80;

/// One value. A class's members are named like `Health.max`, and a list's items like `loot.0`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Property {
    pub name: String,
    pub value: Value,
    pub ty: PropertyType,
    pub location: Location,
}

/// A property's value. Numbers and bools have one spelling, whichever format wrote them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    /// A string, a path, a colour or a bool.
    Text(String),
    Number(String),
    /// A class that has none of its members set.
    EmptyClass,
    EmptyList,
}

/// What a file says about a property's type, beyond what the value shows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PropertyType {
    Plain,
    /// A path that starts from the file that holds the property.
    File,
    /// An enum or a class of the Tiled project, by its `propertytype`.
    Custom(String),
    /// A member of a class. JSON saves members without their types, so only the project has them.
    Member {
        class: Arc<Self>,
        name: String,
    },
}

impl Value {
    /// Returns the text of a scalar.
    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Text(text) | Self::Number(text) => Some(text),
            Self::EmptyClass | Self::EmptyList => None,
        }
    }
}

/// Counts the bytes that a map's properties expand to. Templates and dotted names repeat text, so
/// without a limit a small map could fill the memory.
#[derive(Default)]
pub(super) struct Budget {
    spent: usize,
}

impl Budget {
    pub fn spend(&mut self, bytes: usize, location: &Location) -> Result<(), Error> {
        self.spent = self.spent.saturating_add(bytes);
        if self.spent > BUDGET_MIB << 20 {
            let message = format!("the map's properties expand to over {BUDGET_MIB} MiB");
            return Err(location.error(ErrorKind::Limit, message));
        }
        Ok(())
    }
}

/// The properties of one object or tile.
#[derive(Default)]
pub(super) struct Properties {
    /// The flattened values, by top-level name, because an override replaces a class whole.
    values: BTreeMap<String, Vec<Arc<Property>>>,
    /// The dotted names of the lists, at any depth.
    lists: Vec<String>,
    /// The bytes that the budget counts for each object that inherits these properties.
    pub size: usize,
}

impl Properties {
    pub fn read(owner: Node, budget: &mut Budget) -> Result<Self, Error> {
        let Some(holder) = owner.child("properties")? else {
            return Ok(Self::default());
        };
        let spent_before = budget.spent;
        let mut flattener = Flattener { budget, values: Vec::new(), lists: Vec::new() };
        let mut values = BTreeMap::new();
        for entry in entries(holder)? {
            let (name, entry) = entry?;
            let location = entry.location();
            flattener.add(name.to_owned(), entry, 0)?;
            let flattened = std::mem::take(&mut flattener.values);
            if values.insert(name.to_owned(), flattened).is_some() {
                return Err(given_twice(name, &location));
            }
        }

        // A property `Health.max` clashes with the member `max` of a property `Health`.
        let mut names = BTreeSet::new();
        for property in values.values().flatten() {
            if !names.insert(&property.name) {
                return Err(given_twice(&property.name, &property.location));
            }
        }
        let size = flattener.budget.spent - spent_before;
        Ok(Self { values, lists: flattener.lists, size })
    }

    /// Lays each of `layers` over those before it. The result is sorted by name.
    pub fn merge(layers: &[&Self]) -> Vec<Arc<Property>> {
        let mut merged = BTreeMap::new();
        for (index, layer) in layers.iter().enumerate() {
            // A list replaces the earlier items, even if those came through another property.
            for list in &layer.lists {
                while let Some(item) = first_below(&merged, list) {
                    merged.remove(item);
                }
            }
            let later = &layers[index + 1..];
            for (name, values) in &layer.values {
                if later.iter().any(|layer| layer.values.contains_key(name)) {
                    continue;
                }
                for property in values {
                    merged.insert(property.name.as_str(), property);
                }
            }
        }

        let mut properties = Vec::with_capacity(merged.len());
        for (name, property) in &merged {
            // A class or a list is not empty if other properties give it members or items.
            if property.value.text().is_some() || first_below(&merged, name).is_none() {
                properties.push(Arc::clone(property));
            }
        }
        properties
    }
}

/// Returns the first key that starts with `parent` and a dot.
fn first_below<'a, T>(values: &BTreeMap<&'a str, T>, parent: &str) -> Option<&'a str> {
    use std::ops::Bound::{Included, Unbounded};
    let prefix = format!("{parent}.");
    let (name, _) = values.range::<str, _>((Included(prefix.as_str()), Unbounded)).next()?;
    name.starts_with(&prefix).then_some(name)
}

fn given_twice(name: &str, location: &Location) -> Error {
    location.error(ErrorKind::Syntax, format!("the property `{name}` is given twice"))
}

/// A property, a member or an item, as the file has it.
enum Entry<'a> {
    /// A node that holds a `type` and a `value`.
    Typed(Node<'a>),
    /// A node that is the value itself, as the members of a class are in JSON.
    Bare(Node<'a>, PropertyType),
}

impl Entry<'_> {
    fn location(&self) -> Location {
        match self {
            Self::Typed(node) => node.location_by("value"),
            Self::Bare(node, _) => node.location(),
        }
    }
}

/// Returns the properties of an object or the members of a class, each with its name.
fn entries<'a>(holder: Node<'a>) -> Result<impl Iterator<Item = Result<(&'a str, Entry<'a>), Error>>, Error> {
    let nodes = match holder.kind() {
        Kind::Element => holder.items("property", "")?,
        Kind::List | Kind::Record => holder.children(),
        _ => return Err(holder.invalid("expected properties")),
    };
    Ok(nodes.map(move |node| match holder.kind() {
        Kind::Record => Ok((node.name(), Entry::Bare(node, PropertyType::Plain))),
        _ => Ok((node.require("name")?.as_text()?, Entry::Typed(node))),
    }))
}

/// Turns classes and lists into values with dotted names.
struct Flattener<'a> {
    budget: &'a mut Budget,
    values: Vec<Arc<Property>>,
    lists: Vec<String>,
}

impl Flattener<'_> {
    /// Adds the values of an entry that lies inside `depth` classes and lists.
    fn add(&mut self, name: String, entry: Entry, depth: usize) -> Result<(), Error> {
        let location = entry.location();
        if depth > NESTING_LIMIT {
            let message = format!("properties nest more than {NESTING_LIMIT} deep");
            return Err(location.error(ErrorKind::Limit, message));
        }
        self.budget.spend(name.len() + VALUE_OVERHEAD, &location)?;

        let count_before = self.values.len();
        let (type_name, ty) = type_of(&entry)?;
        let value = match type_name {
            "class" => {
                self.add_members(&name, &entry, &ty, depth + 1)?;
                Value::EmptyClass
            }
            "list" => {
                self.add_items(&name, &entry, depth + 1)?;
                Value::EmptyList
            }
            _ => {
                let text = scalar_text(&entry)?;
                self.budget.spend(text.len(), &location)?;
                let Some(value) = parse_scalar(type_name, text) else {
                    let message = format!("the property `{name}` is not a valid `{type_name}`");
                    return Err(location.error(ErrorKind::Syntax, message));
                };
                value
            }
        };
        // A class or a list that has content is represented by that content.
        if self.values.len() == count_before {
            self.values.push(Arc::new(Property { name, value, ty, location }));
        }
        Ok(())
    }

    fn add_members(&mut self, name: &str, class: &Entry, ty: &PropertyType, depth: usize) -> Result<(), Error> {
        let holder = match *class {
            Entry::Typed(node) if node.is_element() => node.child("properties")?,
            Entry::Typed(node) => node.get("value")?,
            Entry::Bare(node, _) => Some(node),
        };
        let Some(holder) = holder else {
            return Ok(());
        };
        let class = Arc::new(ty.clone());
        for member in entries(holder)? {
            let (key, mut member) = member?;
            if let Entry::Bare(_, member_type) = &mut member
                && *ty != PropertyType::Plain
            {
                let class = Arc::clone(&class);
                *member_type = PropertyType::Member { class, name: key.to_owned() };
            }
            self.add(format!("{name}.{key}"), member, depth)?;
        }
        Ok(())
    }

    fn add_items(&mut self, name: &str, list: &Entry, depth: usize) -> Result<(), Error> {
        let items = match *list {
            Entry::Typed(node) => node.items("item", "value")?,
            Entry::Bare(node, _) => node.children(),
        };
        self.lists.push(name.to_owned());
        for (index, item) in items.enumerate() {
            self.add(format!("{name}.{index}"), Entry::Typed(item), depth)?;
        }
        Ok(())
    }
}

/// Returns the name of the type that an entry is saved as, and what else is known of its type.
fn type_of<'a>(entry: &Entry<'a>) -> Result<(&'a str, PropertyType), Error> {
    match entry {
        Entry::Typed(node) => {
            let type_name = node.string("type")?.unwrap_or("string");
            let ty = PropertyType::new(type_name, node.string("propertytype")?);
            Ok((type_name, ty))
        }
        Entry::Bare(node, ty) => {
            let type_name = match node.kind() {
                Kind::Record => "class",
                Kind::List => "list",
                Kind::Number => "float",
                _ => "string",
            };
            Ok((type_name, ty.clone()))
        }
    }
}

impl PropertyType {
    /// Makes the type of a value that is saved as `type_name`, and may have a custom type.
    pub(super) fn new(type_name: &str, custom: Option<&str>) -> Self {
        match custom {
            Some(custom) => Self::Custom(custom.to_owned()),
            None if type_name == "file" => Self::File,
            None => Self::Plain,
        }
    }
}

fn scalar_text(entry: &Entry) -> Result<String, Error> {
    let node = match *entry {
        Entry::Typed(node) => node,
        Entry::Bare(node, _) => return Ok(node.as_text()?.to_owned()),
    };
    if let Some(value) = node.string("value")? {
        return Ok(value.to_owned());
    }
    // XML holds a string of several lines between the tags.
    let text = node.characters();
    Ok(if text.trim().is_empty() { String::new() } else { text })
}

fn parse_scalar(type_name: &str, text: String) -> Option<Value> {
    match (type_name, text.trim()) {
        ("string" | "file" | "color", _) => Some(Value::Text(text)),
        ("bool", "true" | "1") => Some(Value::Text("true".to_owned())),
        ("bool", "false" | "0" | "") => Some(Value::Text("false".to_owned())),
        ("int" | "object" | "float", "") => Some(Value::Number("0".to_owned())),
        ("int" | "object" | "float", digits) => {
            if let Ok(integer) = digits.parse::<i128>() {
                return Some(Value::Number(integer.to_string()));
            }
            let number: f64 = digits.parse().ok()?;
            let fits = number.is_finite() && (type_name == "float" || number.fract() == 0.0);
            fits.then(|| Value::Number(number.to_string()))
        }
        _ => None,
    }
}
