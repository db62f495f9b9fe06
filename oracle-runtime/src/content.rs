//! The traits through which generic code reaches a game's generated tables.

use crate::read::Table;
use crate::{Components, Ids, List, Map, PrefabValue, Spawn};
use core::fmt::{Debug, Display};
use core::hash::Hash;

/// The id of a record. Each table's generated `Id` implements this, for code that works on any
/// table. Other code needs no trait: the `Id` and its module have the same functions.
///
/// ```
/// # use oracle_runtime::RecordId;
/// # use pool_oracle::content::items;
/// fn load<I: RecordId>(saved: &[u64]) -> Option<Vec<I>> {
///     saved.iter().map(|stable| I::from_stable(*stable)).collect()
/// }
/// assert_eq!(load(&[items::IRON_SWORD.stable()]), Some(vec![items::IRON_SWORD]));
/// ```
pub trait RecordId: PrefabValue + Copy + Ord + Hash + Debug + Display + Send + Sync {
    /// The view of a record.
    type Record: Copy + Debug;

    /// The table's name.
    const TABLE_NAME: &'static str;

    #[doc(hidden)]
    const TABLE: &'static Table;

    #[doc(hidden)]
    fn from_index(index: u32) -> Self;

    /// A dense number for side arrays. It lasts for one build: store [`stable`](Self::stable).
    fn index(self) -> usize;

    /// The record.
    fn get(self) -> Self::Record;

    /// The id as its author wrote it.
    #[inline]
    fn as_str(self) -> &'static str {
        Self::TABLE.id(self.index() as u32)
    }

    /// The 64-bit FNV-1a of the id's text, for saves and the network.
    #[inline]
    fn stable(self) -> u64 {
        Self::TABLE.stable(self.index() as u32)
    }

    /// Every id, sorted by its text.
    #[inline]
    fn all() -> Ids<Self> {
        Ids::new()
    }

    /// The record with this id or alias.
    #[inline]
    fn find(id: &str) -> Option<Self> {
        Self::TABLE.find(id).map(Self::from_index)
    }

    /// The record whose id, or one of whose aliases, has this [`stable`](Self::stable) id.
    #[inline]
    fn from_stable(stable: u64) -> Option<Self> {
        Self::TABLE.by_stable(stable).map(Self::from_index)
    }
}

/// Ties `prefabs::Id` to its [`Content`], so that a spawn request need not name the latter.
pub trait InContent {
    /// The generated `content::Content`.
    type Content: Content;
}

/// A game's compiled content. Only the generated `content::Content` implements this.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is no content for this copy of oracle-runtime",
    note = "if it is the generated `Content`, take oracle-runtime and oracle-bevy from one source, at one version"
)]
pub trait Content: Copy + Debug + Default + Eq + Hash + Send + Sync + 'static {
    /// `prefabs::Id`.
    type Prefab: RecordId + InContent<Content = Self>;
    /// `tags::Id`.
    type Tag: RecordId;
    /// `spawn_tables::Id`.
    type SpawnTable: RecordId;
    /// `maps::Id`.
    type Map: RecordId;
    /// The enum that the registry names under `categories`.
    type Category: Copy + Eq + Hash + Debug + Into<i32> + Send + Sync;

    /// Changes whenever a value or a schema does. Peers that were built with one version of
    /// Pool Oracle can compare it to know that they agree.
    const FINGERPRINT: u64;

    #[doc(hidden)]
    const PHYSICS_COMPONENTS: &'static [u32];
    #[doc(hidden)]
    type Placement: PrefabValue + Into<Spawn<'static, Self>>;
    #[doc(hidden)]
    type Attachment: PrefabValue;
    #[doc(hidden)]
    type Entry: PrefabValue;
    #[doc(hidden)]
    fn prefab(id: Self::Prefab) -> PrefabFacts<Self>;
    #[doc(hidden)]
    fn variant(id: Self::Prefab, variant: i32) -> Option<Self::Prefab>;
    #[doc(hidden)]
    fn can_become(from: Self::Prefab, to: Self::Prefab) -> bool;
    #[doc(hidden)]
    fn placements(map: Self::Map) -> List<Self::Placement>;
    #[doc(hidden)]
    fn attachment(attachment: Self::Attachment) -> AttachmentFacts<Self>;
    #[doc(hidden)]
    fn entries(table: Self::SpawnTable) -> (u64, List<Self::Entry>);
    #[doc(hidden)]
    fn entry(entry: Self::Entry) -> EntryFacts<Self>;
    #[doc(hidden)]
    fn memberships(id: Self::Prefab) -> Memberships<Self>;
    #[doc(hidden)]
    fn sets() -> PrefabSets;
}

// The runtime knows no offsets of the built-in kinds: generated accessors fill these, and
// inlining drops the fields that a caller does not read.

#[doc(hidden)]
pub struct PrefabFacts<C: Content> {
    pub pool_size: u32,
    pub max_pool_size: u32,
    pub prewarm_on_load: bool,
    pub pooled: bool,
    pub tags: List<C::Tag>,
    pub fallback: Option<C::Prefab>,
    pub components: Components<C>,
    pub attachments: List<C::Attachment>,
}

#[doc(hidden)]
pub struct AttachmentFacts<C: Content> {
    pub prefab: C::Prefab,
    pub point: &'static str,
    pub position: [f32; 3],
    pub degrees: [f32; 3],
    pub scale: [f32; 3],
    pub random_rotation_y: bool,
    pub scale_variance: f32,
    pub conditions: List<&'static str>,
    pub chance: f32,
    pub attachments: List<C::Attachment>,
}

#[doc(hidden)]
pub struct EntryFacts<C: Content> {
    pub prefab: C::Prefab,
    pub weight: u32,
    pub min: u32,
    pub max: u32,
}

/// The sets that one prefab is in now.
#[doc(hidden)]
pub struct Memberships<C: Content> {
    pub tags: List<C::Tag>,
    pub category: Option<C::Category>,
    pub labels: List<&'static str>,
}

/// Sets of prefabs as they were built, each as the 64-bit words of a bitset by their position.
#[doc(hidden)]
pub struct PrefabSets {
    pub by_tag: List<Map<u32, u64>>,
    pub by_category: Map<i32, Map<u32, u64>>,
    pub by_label: Map<&'static str, Map<u32, u64>>,
}
