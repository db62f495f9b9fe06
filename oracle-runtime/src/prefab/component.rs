//! Components and tags that a game derives.

use crate::read::Row;
use crate::{Content, List, PrefabValue};
use core::{fmt, marker::PhantomData};

/// A struct or enum that prefabs can list under `components`. Derive it, in a file that oracle.toml
/// names under `rust` (`src/components.rs` by default).
///
/// ```
/// use oracle_runtime::PrefabComponent;
///
/// #[derive(PrefabComponent)]
/// pub struct Health {
///     #[oracle(default = 1, min = 0)]
///     pub current: i32,
/// }
///
/// #[derive(PrefabComponent)]
/// #[oracle(requires(Health), visual)]
/// pub struct HealthBar;
///
/// assert!(HealthBar::VISUAL);
/// ```
///
/// | On the struct | Meaning |
/// |---|---|
/// | `requires(A, B)` | Adds those components, with their defaults. |
/// | `shared` | Stays on the prefab, and is not copied to instances. |
/// | `physics` | Variants preserve it. |
/// | `visual` | `MaterialOnly` variants may change it. |
///
/// | On a field | Meaning |
/// |---|---|
/// | `default = 1` | A literal for an absent value; else it is zero or empty. |
/// | `min = 0`, `max = 9` | Inclusive bounds. |
/// | `required` | Must be written. An id always must, unless it is an `Option`. |
/// | `asset` | The path of a file that must exist. |
/// | `group = "server"` | Zero or empty in builds for other groups. |
/// | `by("ulid")` | For an id: authors write this field of the target. |
/// | `ref = "items"` | For text or a number: it names a record, and is checked. With `weak`, it may dangle. |
/// | `from = [f32; 2]` | Content writes that type, and `From` converts it, also inside `Option`, `Vec` and arrays. |
/// | `flags = Element` | For an integer: content lists values of that enum, and bit n is its n-th value. |
/// | `skip` | No part of content: it starts as `Default::default()`. |
pub trait PrefabComponent: PrefabValue {
    /// The type's name.
    const NAME: &'static str;
    /// Whether it is `#[oracle(shared)]`.
    const SHARED: bool;
    /// Whether it is `#[oracle(physics)]`.
    const PHYSICS: bool;
    /// Whether it is `#[oracle(visual)]`.
    const VISUAL: bool;
}

/// A tag declared in Rust. Derive it on a unit struct, whose name in kebab-case is the tag's.
///
/// ```
/// use oracle_runtime::PrefabTag;
///
/// #[derive(PrefabTag)]
/// #[oracle(category = "semantic", incompatible(friendly), color = "#E53935")]
/// pub struct QuestRelated;
///
/// assert_eq!(QuestRelated::NAME, "quest-related");
/// ```
///
/// It also takes `requires(Component)`, `display_name = ".."` and `system`. Its doc comment is
/// the tag's description.
pub trait PrefabTag: Sized + 'static {
    /// The tag's id.
    const NAME: &'static str;
    #[doc(hidden)]
    const VALUE: Self;
}

/// A component that was compiled into `C`. Generated code implements this.
#[diagnostic::on_unimplemented(
    message = "the content compiler never saw the component `{Self}`",
    note = "derive `PrefabComponent` on it, in a file that oracle.toml names under `rust`"
)]
pub trait ComponentOf<C>: PrefabComponent {
    #[doc(hidden)]
    const INDEX: u32;
}

/// A derived tag that was compiled into `C`. Generated code implements this.
#[diagnostic::on_unimplemented(
    message = "the content compiler never saw the tag `{Self}`",
    note = "derive `PrefabTag` on it, in a file that oracle.toml names under `rust`"
)]
pub trait TagOf<C: Content>: PrefabTag {
    /// Its id in `tags`.
    const ID: C::Tag;
}

/// The components of a prefab, or those that a placement changes.
#[derive(Clone, Copy, Default)]
pub struct Components<C> {
    /// Sorted by index.
    entries: List<Entry>,
    content: PhantomData<C>,
}

impl<C: Content> Components<C> {
    #[doc(hidden)]
    #[inline]
    pub const fn __read(row: Row, at: usize) -> Self {
        Self { entries: List::__read(row, at), content: PhantomData }
    }

    /// The number of components.
    pub const fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether there are none.
    pub const fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The component of type `T`.
    #[inline]
    pub fn get<T: ComponentOf<C>>(&self) -> Option<T> {
        self.entry(T::INDEX).map(|entry| entry.read())
    }

    /// Whether there is a component of type `T`.
    #[inline]
    pub fn has<T: ComponentOf<C>>(&self) -> bool {
        self.entry(T::INDEX).is_some()
    }

    /// Whether both have a `T` of the same value, or neither has one. The compiler stores equal
    /// strings and lists once, so equal values have equal bytes.
    pub(crate) fn agrees_on<T: ComponentOf<C>>(&self, other: &Self) -> bool {
        let [own, other] = [self, other].map(|all| all.entry(T::INDEX).map(|entry| entry.0.payload(0)));
        match own.zip(other) {
            Some((own, other)) => own.shares_pools(other) && (0..T::__SIZE).all(|at| own.u8(at) == other.u8(at)),
            None => own.is_none() && other.is_none(),
        }
    }

    /// Each component's index, and where its fields start.
    #[inline]
    pub(crate) fn rows(&self) -> impl Iterator<Item = (u32, Row)> + use<C> {
        self.entries.iter().map(|entry| (entry.index(), entry.0.payload(0)))
    }

    #[inline]
    fn entry(&self, index: u32) -> Option<Entry> {
        self.entries.search(|entry| entry.index().cmp(&index))
    }
}

impl<C: Content> fmt::Debug for Components<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Components").field("len", &self.len()).finish_non_exhaustive()
    }
}

/// A component's index, and a pointer to its fields.
struct Entry(Row);

impl Entry {
    #[inline]
    fn index(&self) -> u32 {
        self.0.u32(0)
    }

    #[inline]
    fn read<T: PrefabValue>(&self) -> T {
        T::__decode(self.0.payload(0).slice(0, T::__SIZE), 0)
    }
}

impl PrefabValue for Entry {
    const __SIZE: usize = oracle_schema::format::TAGGED_SIZE;
    const __FINGERPRINT: u64 = 0;

    #[inline]
    fn __decode(row: Row, at: usize) -> Self {
        Self(row.slice(at, Self::__SIZE))
    }
}
