//! The fields of tags, spawn tables and maps.

use super::declare::{Declare, message};
use crate::config::{PREFABS, TAGS};
use oracle_schema::model::{Field, Int, Message, Reading, Type};

message! {
    /// A word that prefabs are found by.
    tag as Tag(category: Type) {
        /// The name that people see.
        DISPLAY_NAME: Type::Text => own();
        /// What it means. The default is the first paragraph of its page.
        DESCRIPTION: Type::Text => own();
        /// What kind of thing it says.
        CATEGORY: category;
        /// Its colour in editors, as #RRGGBB or #RRGGBBAA; empty for none.
        EDITOR_COLOR: Type::Text => read_as(Reading::Color);
        /// Whether editors must not remove it.
        IS_SYSTEM_TAG: Type::Bool;
        /// Components that a prefab with this tag must have.
        REQUIRED_COMPONENTS: Type::Text.list() => read_as(Reading::ComponentName);
        /// Components that only the engine's asset has. Nothing checks them; the Unity export lists them as required.
        ENGINE_COMPONENTS: Type::Text.list() => instruction();
        /// Tags that cannot be on one prefab with it, whichever of the two says so.
        INCOMPATIBLE_TAGS: Type::id_of(TAGS).list();
    }
}

message! {
    /// A weighted choice of what to spawn.
    spawn_table as SpawnTable(entry: Type) {
        /// The name that people see.
        DISPLAY_NAME: Type::Text => own();
        /// What it is for. The default is the first paragraph of its page.
        DESCRIPTION: Type::Text => own();
        /// The choices.
        ENTRIES: entry.list();
        /// The sum of the entries' weights, which is never zero.
        TOTAL_WEIGHT: Type::Int(Int::U64) => unexported();
    }
}

message! {
    /// One choice of a spawn table.
    spawn_entry as SpawnEntry() {
        /// What to spawn.
        BLUEPRINT_ID: Type::id_of(PREFABS) => or("prefabId").or("prefab").required();
        /// Its share of the rolls.
        WEIGHT: Type::U32 => default("1");
        /// The fewest to spawn.
        MIN: Type::U32 => default("1");
        /// The most to spawn.
        MAX: Type::U32 => default("1");
    }
}

message! {
    /// A level made in Tiled.
    map as Map(placement: Type) {
        /// The objects that name a prefab, in the file's order.
        PLACEMENTS: placement.list() => derived();
    }
}

message! {
    /// A prefab at a place in a map. It converts into a spawn request.
    placement as Placement(components: Type) {
        /// What to spawn.
        PREFAB: Type::id_of(PREFABS) => required();
        /// The object's name in Tiled.
        NAME: Type::Text;
        /// The object's id in Tiled.
        OBJECT_ID: Type::U32;
        /// Its top-left corner, in map pixels.
        X: Type::F32;
        /// Its top-left corner, in map pixels, growing downwards.
        Y: Type::F32;
        /// In map pixels.
        WIDTH: Type::F32;
        /// In map pixels.
        HEIGHT: Type::F32;
        /// In degrees, clockwise.
        ROTATION: Type::F32;
        /// The components that its properties change, whole.
        COMPONENTS: components;
    }
}
