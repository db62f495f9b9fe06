//! Reads the custom property types of a `.tiled-project`.

use std::{collections::HashMap, sync::Arc};

use super::error::Error;
use super::json;
use super::node::Node;
use super::properties::PropertyType;

/// The enums and classes that a Tiled project defines.
pub struct Project {
    types: HashMap<String, CustomType>,
}

enum CustomType {
    Enum(Arc<Enum>),
    /// The types of a class's members, by name.
    Class(HashMap<String, PropertyType>),
}

/// What a project says that a value is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Definition {
    Enum(Arc<Enum>),
    File,
    /// Any type whose values need no translation.
    Other,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Enum {
    pub name: String,
    pub values: Vec<String>,
    /// Whether a property may hold several of the values at once.
    pub is_flags: bool,
}

impl Project {
    pub fn parse(path: &str, text: &str) -> Result<Self, Error> {
        let document = json::parse(&Arc::from(path), text)?;
        let root = Node::root(&document, "project")?;
        let mut types = HashMap::new();
        for node in root.items("", "propertyTypes")? {
            let name = node.string("name")?.unwrap_or_default();
            let custom = match node.string("type")? {
                // Tiled takes a type to be an enum unless it says otherwise.
                Some("enum") | None => CustomType::Enum(Arc::new(Enum::read(name, node)?)),
                Some("class") if is_for_properties(node)? => CustomType::Class(members(node)?),
                Some(_) => continue,
            };
            // Tiled uses the first type that has a name.
            types.entry(name.to_owned()).or_insert(custom);
        }
        Ok(Self { types })
    }

    /// Returns the definition of a property's type, or `None` if this project lacks it.
    pub fn definition(&self, ty: &PropertyType) -> Option<Definition> {
        match ty {
            PropertyType::Plain => Some(Definition::Other),
            PropertyType::File => Some(Definition::File),
            PropertyType::Custom(name) => match self.types.get(name)? {
                CustomType::Enum(definition) => Some(Definition::Enum(Arc::clone(definition))),
                CustomType::Class(_) => Some(Definition::Other),
            },
            PropertyType::Member { .. } => self.definition(self.declared_type(ty)?),
        }
    }

    /// Returns the type that a member's class declares for it. Other types are returned unchanged.
    fn declared_type<'a>(&'a self, ty: &'a PropertyType) -> Option<&'a PropertyType> {
        let PropertyType::Member { class, name } = ty else {
            return Some(ty);
        };
        if let PropertyType::Custom(class) = self.declared_type(class)?
            && let CustomType::Class(members) = self.types.get(class)?
        {
            return members.get(name);
        }
        None
    }
}

/// A class may be meant only for objects or layers, and then an enum may have the same name.
fn is_for_properties(class: Node) -> Result<bool, Error> {
    if class.get("useAs")?.is_none() {
        return Ok(true);
    }
    Ok(class.items("", "useAs")?.any(|usage| usage.as_text() == Ok("property")))
}

fn members(class: Node) -> Result<HashMap<String, PropertyType>, Error> {
    let mut members = HashMap::new();
    for member in class.items("", "members")? {
        let name = member.string("name")?.unwrap_or_default();
        let type_name = member.string("type")?.unwrap_or("string");
        let ty = PropertyType::new(type_name, member.string("propertyType")?);
        members.insert(name.to_owned(), ty);
    }
    Ok(members)
}

impl Enum {
    fn read(name: &str, node: Node) -> Result<Self, Error> {
        let mut values = Vec::new();
        for value in node.items("", "values")? {
            let text = value.as_text();
            let text = text.map_err(|_| value.invalid("an enum's value must be a name"))?;
            values.push(text.to_owned());
        }
        let is_flags = node.string("valuesAsFlags")? == Some("true");
        Ok(Self { name: name.to_owned(), values, is_flags })
    }

    /// Returns the values that a saved number stands for, or `None` if the enum lacks one of them.
    /// The number is an index, or for flags it has bit n set for the n-th value.
    pub fn names(&self, number: &str) -> Option<Vec<&str>> {
        if !self.is_flags {
            let index: usize = number.parse().ok()?;
            return Some(vec![self.values.get(index)?]);
        }
        // Tiled saves a signed number, so the 32nd flag makes it negative.
        let bits = match number.parse::<i32>() {
            Ok(signed) => signed.cast_unsigned(),
            Err(_) => number.parse().ok()?,
        };
        let mut names = Vec::new();
        for bit in 0..u32::BITS {
            if bits & (1 << bit) != 0 {
                names.push(self.values.get(bit as usize)?.as_str());
            }
        }
        Some(names)
    }
}
