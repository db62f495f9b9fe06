//! The built-in kinds, described in the same model as a game's own messages. Some of their types
//! depend on the game: its components, its tables and its enum of categories.

mod declare;
mod prefabs;
mod registries;
mod tables;

pub use prefabs::{attachment, child_layers, layer_settings, lod, prefab, preservation, tag_overrides};
pub use registries::{label_group, layers, registry, route};
pub use tables::{map, placement, spawn_entry, spawn_table, tag};

use super::proto::Importer;
use super::{Component, RustItems};
use crate::config::{BUILTIN_TABLES, Text};
use crate::diagnostic::Code;
use declare::Declare;
use foldhash::HashSet;
use oracle_schema::attributes::TAG_CATEGORIES;
use oracle_schema::model::{
    Enum, EnumId, EnumValue, Field, Literal, Message, MessageId, Schema, Shape, Span, TableId, Type,
};
use oracle_syntax::Tree;
use oracle_syntax::names::fold;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    PropertyOverride,
    MaterialOnly,
    Additive,
    FullReplace,
}

impl Mode {
    /// In the order of the enum's values.
    pub const ALL: [Self; 4] = [Self::PropertyOverride, Self::MaterialOnly, Self::Additive, Self::FullReplace];
}

/// The ordinals of the shadow modes that cast none past level 0.
pub const LOD0_ONLY: usize = 2;
pub const NO_SHADOWS: usize = 3;

/// What a Unity project may say that it preserves, whether or not the game has such a component.
const ENGINE_PARTS: [&str; 10] = [
    "MeshCollider",
    "BoxCollider",
    "SphereCollider",
    "CapsuleCollider",
    "Rigidbody",
    "Joints",
    "ChildHierarchy",
    "LocalPositions",
    "LocalRotations",
    "LocalScales",
];

pub struct Builtins {
    pub prefab: MessageId,
    /// The fields of `prefab`, but with those of a variant writable.
    pub variant: MessageId,
    pub tag: MessageId,
    pub spawn_table: MessageId,
    pub map: MessageId,
    pub registry: MessageId,
    /// A field for each component, in their order.
    pub components: MessageId,
    pub lod: MessageId,
    pub preservation: MessageId,
    /// None if the registry names an enum that cannot be had.
    pub category: Option<EnumId>,
    /// The enums that routes name under `types`, by the name as written.
    pub route_types: Vec<(String, EnumId)>,
}

/// The table that a field of `data` or `dataOverrides` stands for.
pub fn linked_table(field: usize) -> TableId {
    TableId(BUILTIN_TABLES.len() + field)
}

impl Builtins {
    pub(super) fn define(
        own_messages: &[Option<MessageId>],
        rust: &RustItems,
        registry: Option<&Tree>,
        importer: &mut Importer,
    ) -> Self {
        let mut named = |tree: &Tree| {
            let name = Text { value: tree.text().filter(|name| !name.is_empty())?.to_owned(), span: tree.span };
            Some((importer.named_enum(&name, Code::Schema), name.value))
        };
        let routes = registry.and_then(|registry| registry.get("routes").or(registry.get("routeMappings")));
        let route_types =
            routes.iter().flat_map(|routes| routes.elements()).filter_map(|route| named(route.get("types")?));
        let route_types = route_types.filter_map(|(id, name)| Some((name, id?))).collect();
        let own_category = registry.map(|registry| registry.get("categories").and_then(named));

        let (config, schema) = (importer.config, &mut *importer.schema);
        let category = own_category.and_then(|own| match own {
            Some((id, _)) => id,
            None => Some(enumeration(
                schema,
                "Category",
                "The kinds of prefab.",
                &["Entity", "Environment", "Character", "Resource"],
            )),
        });
        let category_type = category.map_or(Type::Unknown, Type::Enum);
        let components = schema.add_message(components(rust));
        let lod = define_lod(schema);
        let preservation = schema.add_message(preservation_of(rust));

        let own_tables = || config.tables[BUILTIN_TABLES.len()..].iter().zip(own_messages).enumerate();
        let link = |name: &str, ty: Type| Field { json_name: name.to_owned(), ..Field::new(name, ty.optional()) };
        let data = own_tables().map(|(field, (table, _))| link(&table.name, Type::id_of(linked_table(field))));
        let overrides =
            own_tables().map(|(_, (table, message))| link(&table.name, message.map_or(Type::Unknown, Type::Message)));
        let variant = schema.add_message(Message::default());
        let child_layers = add(schema, child_layers::message());
        let modes = Mode::ALL.map(|mode| format!("{mode:?}"));
        let types = prefabs::PrefabTypes {
            category: category_type.clone(),
            components: Type::Message(components),
            tag_overrides: add(schema, tag_overrides::message()),
            layer_settings: add(schema, layer_settings::message(child_layers)),
            lod: Type::Message(lod),
            variant: Type::Message(variant),
            mode: Type::Enum(enumeration(
                schema,
                "InheritanceMode",
                "What a variant may do to its base's components.",
                &modes.each_ref().map(String::as_str),
            )),
            preservation: Type::Message(preservation),
            attachment: define_attachment(schema),
            data: add(schema, named_message("Data", "The rows that a prefab is linked to, by table.", data.collect())),
            data_overrides: add(
                schema,
                named_message("DataOverrides", "Changes to linked rows, by table.", overrides.collect()),
            ),
        };
        let mut prefab = prefab::message(&types);
        prefab.fields[prefab::POOLED].rules.default = Some((Literal::Scalar(config.pooled.to_string()), Span::NONE));
        let (prefab, variant_message) = prefab_and_variant(prefab);
        schema[variant] = variant_message;

        let tag_category =
            Type::Enum(enumeration(schema, "TagCategory", "What kind of thing a tag says.", &TAG_CATEGORIES));
        let entry = add(schema, spawn_entry::message());
        let placement = add(schema, placement::message(Type::Message(components)));
        let route = add(schema, route::message(category_type, Type::Message(lod)));
        let (layers, label_group) = (add(schema, layers::message()), add(schema, label_group::message()));
        Self {
            prefab: schema.add_message(prefab),
            tag: schema.add_message(tag::message(tag_category)),
            spawn_table: schema.add_message(spawn_table::message(entry)),
            map: schema.add_message(map::message(placement)),
            registry: schema.add_message(registry::message(route, layers, label_group)),
            variant,
            components,
            lod,
            preservation,
            category,
            route_types,
        }
    }
}

fn add(schema: &mut Schema, message: Message) -> Type {
    Type::Message(schema.add_message(message))
}

fn named_message(name: &str, doc: &str, fields: Vec<Field>) -> Message {
    Message { name: format!("oracle.{name}"), doc: doc.to_owned(), fields, ..Message::default() }
}

fn enumeration(schema: &mut Schema, name: &str, doc: &str, values: &[&str]) -> EnumId {
    let values = values.iter().zip(0..).map(|(name, number)| EnumValue {
        name: (*name).to_owned(),
        number,
        ..EnumValue::default()
    });
    schema.add_enum(Enum {
        name: format!("oracle.{name}"),
        doc: doc.to_owned(),
        values: values.collect(),
        ..Enum::default()
    })
}

fn components(rust: &RustItems) -> Message {
    let fields = rust.components.iter().map(|component| {
        let field = Field::new(&component.name, component.message.map_or(Type::Unknown, Type::Message).optional());
        Field { json_name: component.name.clone(), doc: component.doc.clone(), ..field }
    });
    Message { shape: Shape::Components, ..named_message("Components", "Components, by name.", fields.collect()) }
}

fn preservation_of(rust: &RustItems) -> Message {
    let mut message = preservation::message();
    let flag = |name: &str, ty, doc| Field { doc, ..Field::new(&format!("preserve_{}", heck::AsSnakeCase(name)), ty) };
    let of_components = rust.components.iter().map(|Component { name, .. }| {
        flag(name, Type::Bool.optional(), format!("Whether {name} stays, if that is written."))
    });
    let of_engine = ENGINE_PARTS
        .map(|name| Declare::default(flag(name, Type::Bool, format!("Whether the engine keeps the {name}.")), "true"));
    let mut taken: HashSet<_> = message.fields.iter().map(|field| fold(&field.name)).collect();
    for field in of_components.chain(of_engine) {
        if taken.insert(fold(&field.name)) {
            message.fields.push(field);
        }
    }
    message
}

fn define_lod(schema: &mut Schema) -> MessageId {
    let presets = ["Performance", "Balanced", "Quality", "Ultra"];
    let quality = enumeration(schema, "QualityPreset", "A factor on LOD distances: 0.75, 1, 1.5 or 2.", &presets);
    let shadows = enumeration(
        schema,
        "ShadowMode",
        "The levels that cast shadows.",
        &["all", "lod1_and_below", "lod0_only", "none"],
    );
    schema.add_message(lod::message(Type::Enum(quality), Type::Enum(shadows)))
}

fn define_attachment(schema: &mut Schema) -> Type {
    let vector = add(schema, Message { shape: Shape::Vector, ..prefabs::vector::message("0") });
    let scale =
        add(schema, Message { shape: Shape::Vector, name: "oracle.Scale".to_owned(), ..prefabs::vector::message("1") });
    let itself = Type::Message(MessageId(schema.messages.len()));
    add(schema, attachment::message(vector, scale, itself))
}

fn prefab_and_variant(mut prefab: Message) -> (Message, Message) {
    let mut variant =
        Message { name: "oracle.Variant".to_owned(), doc: "A variant of a prefab.".to_owned(), ..prefab.clone() };
    for field in [prefab::VARIANT_NAME, prefab::BASE_VARIANT_ID, prefab::INHERITANCE_MODE, prefab::PRESERVATION] {
        prefab.fields[field].writable = false;
    }
    for field in [prefab::VARIANTS, prefab::TYPE, prefab::TYPE_ID] {
        variant.fields[field].writable = false;
    }
    (prefab, variant)
}
