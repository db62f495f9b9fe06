//! The fields of a prefab, and of what it holds.

use super::declare::{Declare, message};
use crate::config;
use oracle_schema::model::{Field, Int, Message, Reading, Type};

const LAYER: Type = Type::Int(Int { name: "u8", size: 1 });

pub(super) struct PrefabTypes {
    pub category: Type,
    pub components: Type,
    pub tag_overrides: Type,
    pub layer_settings: Type,
    pub lod: Type,
    pub variant: Type,
    pub mode: Type,
    pub preservation: Type,
    pub attachment: Type,
    pub data: Type,
    pub data_overrides: Type,
}

message! {
    /// What a pool makes objects from, with all that it inherits filled in.
    prefab as Prefab(types: &PrefabTypes) {
        /// The name that people see.
        DISPLAY_NAME: Type::Text => own();
        /// What it is. The default is the first paragraph of its page.
        DESCRIPTION: Type::Text => own();
        /// The path of a preview image.
        THUMBNAIL: Type::Text => asset();
        /// A value of the registry's categories.
        CATEGORY: types.category.clone().optional();
        /// A value of the route's types, by name.
        TYPE: Type::Text.optional() => own().unstored();
        /// A value of the route's types, by number; -1 is none.
        TYPE_ID: Type::I32 => own().unstored().default("-1").min(-1);
        /// The number of its value among the route's types.
        TYPE_NUMBER: Type::I32.optional() => unexported();
        /// Which variant of its type it is.
        VARIANT_ID: Type::I32 => own().min(0);
        /// Whether it owns its pool key where other prefabs share it.
        IS_DEFAULT_VARIANT: Type::Bool => own();
        /// The variant to make when this one cannot be made; -1 is none.
        FALLBACK_VARIANT_ID: Type::I32 => own().unstored().default("-1").min(-1);
        /// The prefab to make when this one cannot be made.
        FALLBACK: Type::id_of(config::PREFABS).optional() => unexported();
        /// The path of the engine's asset.
        ASSET_PATH: Type::Text => asset();
        /// The key that loads its asset. The default is its id.
        ADDRESSABLE_KEY: Type::Text => own();
        /// Its tags, sorted. A child's add to its parents'.
        TAGS: Type::id_of(config::TAGS).list() => or("additionalTags");
        /// Its labels, sorted: those written, and those of its route and label groups.
        LABELS: Type::Text.list();
        /// Tags to add and to take away.
        TAG_OVERRIDES: types.tag_overrides.clone() => instruction().no_operators();
        /// How many objects prewarming makes.
        POOL_SIZE: Type::U32 => default("10");
        /// How many idle objects a pool keeps; 0 is no limit.
        MAX_POOL_SIZE: Type::U32 => default("50");
        /// Whether prewarming a whole pool includes it.
        PREWARM_ON_LOAD: Type::Bool => default("true");
        /// Whether a pool keeps its objects for reuse. If not, a release destroys them.
        POOLED: Type::Bool => default("true");
        /// Its physics and rendering layers.
        LAYER_SETTINGS: types.layer_settings.clone() => no_operators();
        /// Its levels of detail: its own, or else its route's.
        LOD: types.lod.clone().optional() => no_operators();
        WEBGL_LOD: types.lod.clone().optional() => internal();
        /// Its components. Each that a child lists replaces the inherited one whole.
        COMPONENTS: types.components.clone();
        /// Fields to change in its components.
        PATCH: types.components.clone() => instruction();
        /// Inherited components to take away.
        REMOVE: Type::Text.list() => instruction().read_as(Reading::ComponentName);
        /// Its variants, each a prefab of its own.
        VARIANTS: types.variant.clone().list() => instruction().own();
        /// The prefab among whose variants it is declared.
        VARIANT_OF: Type::id_of(config::PREFABS).optional() => derived();
        FAMILY: Type::map(Type::I32, Type::id_of(config::PREFABS)) => internal();
        SWAP_GROUP: Type::id_of(config::PREFABS) => internal();
        /// A variant's name.
        VARIANT_NAME: Type::Text => own();
        /// The variant that a variant inherits from. The default is its owner.
        BASE_VARIANT_ID: Type::I32.optional() => own().min(0);
        /// What a variant may do to its base's components.
        INHERITANCE_MODE: types.mode.clone().optional() => own();
        /// What a variant must leave as its base has it.
        PRESERVATION: types.preservation.clone().optional() => own();
        /// The parts that make it a composite. A child's add to its parents'.
        ATTACHMENTS: types.attachment.clone().list() => no_operators();
        /// The rows that it is linked to, by table.
        DATA: types.data.clone();
        /// Changes to its linked rows, by table. Each makes a row of its own.
        DATA_OVERRIDES: types.data_overrides.clone() => instruction();
        /// Whether it takes its parents' tags.
        INHERIT_BASE_TAGS: Type::Bool => instruction().own();
        /// Whether it takes its parents' linked rows.
        INHERIT_BASE_DATA: Type::Bool => instruction().own();
    }
}

message! {
    /// Changes to the inherited tags.
    tag_overrides as TagOverrides() {
        /// Tags to add.
        ADD_TAGS: Type::id_of(config::TAGS).list();
        /// Tags to take away.
        REMOVE_TAGS: Type::id_of(config::TAGS).list();
    }
}

message! {
    /// The layers of an object and of its children.
    layer_settings as LayerSettings(child: Type) {
        /// From 0 to 31.
        PHYSICS_LAYER: LAYER => read_as(Reading::PhysicsLayer);
        /// The rendering layers that it is on.
        RENDERING_LAYER_MASK: Type::U32 => read_as(Reading::RenderingMask).default("1");
        /// Whether children without an override get these layers too.
        APPLY_TO_CHILDREN: Type::Bool => default("true");
        /// Children with layers of their own.
        CHILD_OVERRIDES: child.list();
    }
}

message! {
    /// The layers of one child.
    child_layers as ChildLayers() {
        /// The child's path in the asset.
        CHILD_PATH: Type::Text => required();
        /// From 0 to 31; if absent, the object's.
        PHYSICS_LAYER: LAYER.optional() => read_as(Reading::PhysicsLayer);
        /// The rendering layers that it is on; if absent, the object's.
        RENDERING_LAYER_MASK: Type::U32.optional() => read_as(Reading::RenderingMask);
    }
}

message! {
    /// Levels of detail.
    lod as Lod(quality: Type, shadows: Type) {
        /// Where each level ends, rising.
        DISTANCES: Type::F32.list() => or("lodDistances").default("15 40 80").min(0);
        /// Where drawing ends.
        CULL: Type::F32 => or("cullDistance").default("100").min(0);
        /// Whether a billboard is drawn past the last distance.
        IMPOSTOR: Type::Bool => or("useImpostors").or("generateImpostor").default("true");
        /// How far past a threshold, as a fraction of it, the level changes.
        HYSTERESIS: Type::F32 => default("0.1").min(0).max(1);
        /// Scales the distances when a level is chosen.
        QUALITY_PRESET: quality => default("Balanced");
        /// The levels that cast shadows.
        SHADOW_MODE: shadows;
        /// Where shadows end.
        SHADOW_CULL_DISTANCE: Type::F32.optional() => min(0);
        /// Whether levels fade into each other.
        USE_CROSS_FADE: Type::Bool => default("true");
        /// How long a fade takes, in seconds.
        CROSS_FADE_DURATION: Type::F32 => default("0.5").min(0);
        /// Whether the engine may cull early where memory is short.
        ENABLE_AGGRESSIVE_CULLING: Type::Bool => default("true");
        /// Whether the bone limits apply.
        REDUCE_BONE_COUNT_AT_DISTANCE: Type::Bool => default("true");
        /// The most bones at level 1.
        MAX_BONES_LOD1: Type::U32 => json("maxBonesLOD1").default("32");
        /// The most bones at level 2 and beyond.
        MAX_BONES_LOD2: Type::U32 => json("maxBonesLOD2").default("16");
        /// Whether the engine loads levels as they are needed.
        STREAM_LODS_ON_DEMAND: Type::Bool => json("streamLODsOnDemand");
        /// Whether the engine frees fine levels of far objects.
        UNLOAD_HIGH_LOD_WHEN_FAR: Type::Bool => json("unloadHighLODWhenFar").default("true");
    }
}

message! {
    /// What a variant must leave as its base has it. Any component can be named as `preserve<Name>`.
    preservation as Preservation() {
        /// Components to preserve besides the physics ones.
        PRESERVED_COMPONENT_TYPES: Type::Text.list() => read_as(Reading::ComponentName);
        /// Children that must not change.
        PRESERVED_CHILD_PATHS: Type::Text.list();
        /// Whether the physics layers stay.
        PRESERVE_PHYSICS_LAYERS: Type::Bool => default("true");
        /// Whether the rendering layers stay.
        PRESERVE_RENDERING_LAYERS: Type::Bool => default("true");
    }
}

message! {
    /// A part of a composite.
    attachment as Attachment(vector: Type, scale: Type, itself: Type) {
        /// What to attach.
        ATTACHMENT_PREFAB_ID: Type::id_of(config::PREFABS) => required();
        /// The parent's point to hang it on; empty for the parent itself.
        ATTACH_POINT_NAME: Type::Text;
        /// Its offset.
        LOCAL_POSITION: vector.clone();
        /// Its Euler angles, in degrees.
        LOCAL_ROTATION: vector;
        /// Its scale.
        LOCAL_SCALE: scale;
        /// Whether it is turned about y by a drawn angle.
        RANDOM_ROTATION_Y: Type::Bool => default("true");
        /// By how much, as a fraction, its scale is drawn up or down.
        SCALE_VARIANCE: Type::F32 => default("0.1").min(0).max(1);
        /// Conditions that must all hold for it to appear.
        REQUIRED_CONDITIONS: Type::Text.list();
        /// Its chance to appear, from 0 to 1.
        SPAWN_CHANCE: Type::F32 => default("1").min(0).max(1);
        /// Parts that hang from it, besides its prefab's own.
        ATTACHMENTS: itself.list();
    }
}

message! {
    /// Three numbers.
    vector as Vector(default: &str) {
        /// The first.
        X: Type::F32 => default(default);
        /// The second.
        Y: Type::F32 => default(default);
        /// The third.
        Z: Type::F32 => default(default);
    }
}
