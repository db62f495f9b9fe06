//! The fields of registry.yaml.

use super::declare::{Declare, message};
use crate::config::TAGS;
use oracle_schema::model::{Field, Int, Message, Reading, Type};

fn by_name(value: Type) -> Type {
    Type::map(Type::Text, value)
}

/// The words of a bitset of prefabs, by their position.
fn prefab_set() -> Type {
    Type::map(Type::U32, Type::Int(Int::U64))
}

message! {
    /// What holds for all prefabs: routes, layers and labels.
    registry as Registry(route: Type, layers: Type, label_group: Type) {
        /// The registry's own id.
        REGISTRY_ID: Type::Text => default("main");
        /// The id in the Unity export's tag-registry.json. The default is default-tags.
        TAG_REGISTRY_ID: Type::Text => instruction();
        /// The name that people see.
        DISPLAY_NAME: Type::Text;
        /// What it is for.
        DESCRIPTION: Type::Text;
        /// The game's own version of it.
        VERSION: Type::Text => default("1.0.0");
        /// The folder that routes are relative to.
        BASE_PATH: Type::Text => default("Assets/Prefabs");
        /// The full name of the proto enum of categories.
        CATEGORIES: Type::Text;
        /// Where each category's assets are, and what its prefabs share.
        ROUTES: route.list() => or("routeMappings");
        /// The named layers.
        LAYERS: layers;
        /// Labels for the prefabs that have certain tags.
        LABEL_GROUPS: label_group.list();
        /// Short names for maps' properties, each with the fields that it sets and their factors.
        MAP_PROPERTIES: by_name(by_name(Type::F64)) => unstored();
        BY_TAG: prefab_set().list() => internal();
        BY_CATEGORY: Type::map(Type::I32, prefab_set()) => internal();
        BY_LABEL: by_name(prefab_set()) => internal();
    }
}

message! {
    /// Where a category's assets are, and what its prefabs share.
    route as Route(category: Type, lod: Type) {
        /// The category.
        CATEGORY: category => required();
        /// The full name of the proto enum of its types.
        TYPES: Type::Text;
        /// Its folder, below the registry's base path.
        RELATIVE_PATH: Type::Text;
        /// The label of its prefabs. The default is Pool/ and the category's name.
        ADDRESSABLE_LABEL: Type::Text;
        /// The levels of detail of prefabs that have none.
        LOD: lod.clone().optional();
        /// The same by type, over those of the route.
        LOD_BY_TYPE: by_name(lod);
    }
}

message! {
    /// The named layers.
    layers as Layers() {
        /// Each physics layer's number, from 0 to 31.
        PHYSICS: by_name(Type::Int(Int { name: "u8", size: 1 })) => read_as(Reading::PhysicsLayer);
        /// Each rendering layer's bits.
        RENDERING: by_name(Type::U32);
        /// For each preset, the pairs of physics layers that collide.
        COLLISION_PRESETS: by_name(Type::Array(Box::new(Type::Text), 2).list()) => unstored();
        /// For each preset and each of the 32 layers, the bits of the layers that it collides with.
        COLLISION_MASKS: by_name(Type::U32.list()) => derived();
    }
}

message! {
    /// A label for the prefabs that have any of some tags.
    label_group as LabelGroup() {
        /// The group's name.
        GROUP_NAME: Type::Text => required();
        /// The tags.
        INCLUDED_TAGS: Type::id_of(TAGS).list();
        /// The label. The default is Pool/ and the group's name.
        ADDRESSABLE_LABEL: Type::Text;
    }
}
