//! Reading packed rows: the containers and values that accessors return.

mod baked;
mod dynamic;
mod element;
mod ids;
mod index;
mod list;
#[cfg(feature = "packs")]
pub mod live;
mod locale;
mod map;
mod row;
mod ruled_lists;
mod standard;
mod table;
mod time;
mod value;
mod weak;

pub use baked::Baked;
pub use dynamic::Value;
pub use element::Element;
pub use ids::Ids;
pub use index::{Index, IndexIds};
pub use list::{Iter, List};
pub use locale::{Locale, Localized};
pub use map::Map;
pub use row::{Pack, Row};
pub use ruled_lists::{IdList, Weighted};
pub use table::Table;
pub use time::{Duration, Timestamp};
pub use value::PrefabValue;
pub use weak::WeakRef;
