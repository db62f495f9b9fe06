//! Values as Unity's serializer writes them, in an .asset or through `JsonUtility`.

use oracle_core::diagnostic::{Code, Problem, Problems, quoted};
use oracle_core::schema::Catalog;
use oracle_schema::model::{EnumId, Field, MessageId, Origin, Reading, Type};
use oracle_syntax::{Entry, Kind, Tree};

/// The enums whose values C# declares in another order than we do.
const CSHARP_ORDERS: [(&str, &[&str]); 2] = [
    ("oracle.InheritanceMode", &["FullReplace", "PropertyOverride", "MaterialOnly", "Additive"]),
    ("oracle.TagCategory", &["Functional", "Visual", "Physics", "Performance", "Semantic", "Custom"]),
];

/// Whether Unity adds this key to every object that it saves.
pub(super) fn is_engine_key(key: &str) -> bool {
    key.starts_with("m_") || key == "serializedVersion"
}

/// Spells the values of `entries` as a page would. What is wrong is left for the checker to report.
pub(super) fn respell<'a>(
    catalog: &Catalog,
    message: MessageId,
    entries: &[Entry<'a>],
    problems: &mut Problems,
) -> Vec<Entry<'a>> {
    let mut respelled = Vec::new();
    for entry in entries.iter().filter(|entry| !is_engine_key(&entry.key)) {
        let Some(position) = catalog.field(message, &entry.key) else {
            respelled.push(entry.clone());
            continue;
        };
        let field = &catalog.schema[message].fields[position];
        if let Some(object) = linked_object(&entry.value).filter(|_| field.ty == Type::Text) {
            if object != "0" {
                let message = format!("{} links to an object of Unity's, and is left out", quoted(&entry.key));
                let problem = Problem::new(Code::Type, entry.span, message).help("write its path in the page");
                problems.push(problem.warning_if(true));
            }
            continue;
        }
        respelled.push(Entry { value: value(catalog, field, &entry.value, problems), ..entry.clone() });
    }
    respelled
}

fn value<'a>(catalog: &Catalog, field: &Field, tree: &Tree<'a>, problems: &mut Problems) -> Tree<'a> {
    let text = match (field.ty.leaf(), &tree.kind) {
        (_, Kind::List(elements)) => {
            return Tree::list(tree.span, elements.iter().map(|one| value(catalog, field, one, problems)).collect());
        }
        (Type::Message(id), Kind::Map(entries)) => {
            return Tree::map(tree.span, respell(catalog, *id, entries, problems));
        }
        (Type::Bool, Kind::Plain(text)) if text == "0" || text == "1" => Some((text == "1").to_string()),
        (Type::Enum(id), Kind::Plain(text)) => enum_name(catalog, *id, text),
        (Type::Text, Kind::Map(_)) if field.reading == Reading::Color => hex_color(tree),
        _ => None,
    };
    text.map_or_else(|| tree.clone(), |text| Tree::quoted(tree.span, text))
}

/// The name of the value that C# gives this number.
fn enum_name(catalog: &Catalog, id: EnumId, number: &str) -> Option<String> {
    let definition = &catalog.schema[id];
    // The checker reads these by their own numbers.
    if definition.origin != Origin::Builtin || Some(id) == catalog.builtin.category {
        return None;
    }
    let number: usize = number.parse().ok()?;
    if let Some((_, names)) = CSHARP_ORDERS.iter().find(|(name, _)| *name == definition.name) {
        return names.get(number).map(|name| (*name).to_owned());
    }
    definition.values.get(number).map(|value| value.name.clone())
}

/// Unity writes a colour as four fractions. An opaque one gets six digits.
fn hex_color(color: &Tree) -> Option<String> {
    let mut hex = String::from("#");
    for channel in ["r", "g", "b", "a"] {
        let fraction: f64 = color.get(channel)?.text()?.parse().ok()?;
        if !(0.0..=1.0).contains(&fraction) {
            return None;
        }
        let byte = (fraction * 255.0).round() as u8;
        if channel != "a" || byte != u8::MAX {
            hex += &format!("{byte:02X}");
        }
    }
    Some(hex)
}

/// The id in a link to an object, such as a sprite. A link to nothing has the id 0.
fn linked_object<'t>(tree: &'t Tree) -> Option<&'t str> {
    tree.get("fileID").or_else(|| tree.get("instanceID"))?.text()
}
