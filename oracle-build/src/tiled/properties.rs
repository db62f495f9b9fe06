//! Reads custom properties, flattens them and applies overrides.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    Error, ErrorKind, Place, Property,
    node::{Kind, Node},
};

const MAX_COPIED_MIB: usize = 256;

/// Counts the bytes that inheritance and dotted names repeat, so a small map cannot fill memory.
#[derive(Clone, Copy, Default)]
pub(super) struct Budget(usize);

impl Budget {
    pub fn spend(&mut self, bytes: usize, place: &Place) -> Result<(), Error> {
        self.0 = self.0.saturating_add(bytes);
        if self.0 > MAX_COPIED_MIB << 20 {
            let message = format!("the map's properties expand to over {MAX_COPIED_MIB} MiB");
            return Err(place.clone().error(ErrorKind::Limit, message));
        }
        Ok(())
    }
}

/// Flattened values by top-level name, since an override replaces a class or a list whole.
#[derive(Default)]
pub(super) struct Properties {
    values: BTreeMap<String, Vec<Property>>,
    /// Roughly the bytes that a copy takes.
    pub size: usize,
}

impl Properties {
    pub fn read(owner: &Node, budget: &mut Budget) -> Result<Self, Error> {
        let mut properties = BTreeMap::new();
        for (name, entry) in named(owner.get("properties")?)? {
            let mut values = Vec::with_capacity(1);
            flatten(name.to_owned(), entry, budget, &mut values)?;
            if properties.insert(name.to_owned(), values).is_some() {
                return Err(repeated(name, &entry.place()));
            }
        }
        let mut names = BTreeSet::new();
        let values = properties.values().flatten();
        if let Some(second) = values.clone().find(|property| !names.insert(&property.name)) {
            return Err(repeated(&second.name, &second.place));
        }
        let sizes = properties.keys().map(String::len).chain(values.map(|one| one.name.len() + one.value.len()));
        Ok(Self { size: sizes.map(|size| size + size_of::<Property>() / 2).sum(), values: properties })
    }

    /// Later layers win. The result is sorted by name.
    pub fn merge(layers: &[&Self]) -> Vec<Property> {
        let mut merged = BTreeMap::new();
        for (index, layer) in layers.iter().enumerate() {
            let later = &layers[index + 1..];
            for (name, values) in &layer.values {
                if !later.iter().any(|layer| layer.values.contains_key(name)) {
                    merged.extend(values.iter().map(|property| (&property.name, property)));
                }
            }
        }
        merged.into_values().cloned().collect()
    }
}

fn repeated(name: &str, place: &Place) -> Error {
    let message = format!("the property `{name}` is given twice");
    place.clone().error(ErrorKind::Syntax, message)
}

#[derive(Clone, Copy)]
enum Entry<'a> {
    /// Holds a `type` and a `value`.
    Typed(&'a Node<'a>),
    /// Is the value, as a class's members are in JSON.
    Bare(&'a Node<'a>),
}

impl Entry<'_> {
    fn place(self) -> Place {
        match self {
            Self::Typed(node) => node.place_by("value"),
            Self::Bare(node) => node.place(),
        }
    }
}

fn named<'a>(holder: Option<&'a Node<'a>>) -> Result<Vec<(&'a str, Entry<'a>)>, Error> {
    let Some(holder) = holder else {
        return Ok(Vec::new());
    };
    let typed = |node: &'a Node<'a>| Ok((node.require("name")?.scalar()?, Entry::Typed(node)));
    let bare = |node: &'a Node<'a>| (&*node.name, Entry::Bare(node));
    match holder.kind {
        Kind::Element => holder.items("property", "")?.into_iter().map(typed).collect(),
        Kind::List => holder.children.iter().map(typed).collect(),
        Kind::Record => Ok(holder.children.iter().map(bare).collect()),
        Kind::Text | Kind::Number => Err(holder.invalid("expected properties")),
    }
}

fn flatten(name: String, entry: Entry, budget: &mut Budget, values: &mut Vec<Property>) -> Result<(), Error> {
    let (Entry::Typed(node) | Entry::Bare(node)) = entry;
    let place = entry.place();
    budget.spend(name.len(), &place)?;
    let (kind, value) = match (entry, node.kind) {
        (Entry::Typed(_), _) => (node.string("type")?.unwrap_or("string"), node.get("value")?),
        (_, Kind::Record) => ("class", Some(node)),
        (_, Kind::List) => ("list", Some(node)),
        (_, Kind::Number) => ("float", Some(node)),
        _ => ("string", Some(node)),
    };
    let mut nest = |member: &str, entry: Entry| flatten(format!("{name}.{member}"), entry, budget, values);
    match kind {
        "class" => {
            let holder = if node.kind == Kind::Element { node.get("properties")? } else { value };
            named(holder)?.into_iter().try_for_each(|(member, entry)| nest(member, entry))
        }
        "list" => {
            let items = match entry {
                Entry::Typed(_) => node.items("item", "value")?,
                Entry::Bare(_) => node.children.iter().collect(),
            };
            let mut items = items.into_iter().enumerate();
            items.try_for_each(|(index, item)| nest(&index.to_string(), Entry::Typed(item)))
        }
        _ => {
            let text = match value.map(Node::scalar).transpose()? {
                Some(text) if !text.is_empty() => text,
                // XML holds a string of several lines between the tags.
                _ if !node.text.trim().is_empty() => &node.text,
                _ => "",
            };
            let Some(value) = canonical(kind, text) else {
                let message = format!("the property `{name}` is not a valid `{kind}`");
                return Err(place.error(ErrorKind::Syntax, message));
            };
            values.push(Property { name, value, place });
            Ok(())
        }
    }
}

/// One spelling for each value, whichever format wrote it.
fn canonical(kind: &str, text: &str) -> Option<String> {
    match (kind, text.trim()) {
        ("string" | "file" | "color", _) => Some(text.to_owned()),
        ("bool", "true" | "1") => Some("true".to_owned()),
        ("bool", "false" | "0" | "") => Some("false".to_owned()),
        ("int" | "object" | "float", "") => Some("0".to_owned()),
        ("int" | "object" | "float", digits) => {
            if let Ok(integer) = digits.parse::<i128>() {
                return Some(integer.to_string());
            }
            let number: f64 = digits.parse().ok()?;
            let fits = number.is_finite() && (kind == "float" || number.fract() == 0.0);
            fits.then(|| number.to_string())
        }
        _ => None,
    }
}
