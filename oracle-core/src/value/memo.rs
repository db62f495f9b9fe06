//! Working on a long list once, however many records have inherited it.

use super::{Node, Value};
use foldhash::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::sync::{Arc, Mutex, PoisonError};

/// For a shorter list, the work costs less than looking it up.
pub const LONG_LIST: usize = 32;

/// Results by the address of their list, and a hash of what else they depend on.
pub struct ListMemo<T>(Mutex<HashMap<(usize, u64), Entry<T>>>);

/// The list is kept, so that its address is not given to another.
type Entry<T> = (Arc<Vec<Node>>, T);

impl<T> Default for ListMemo<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T: Clone> ListMemo<T> {
    /// The result of `work` for the list `node`. It may run more than once if two threads ask together.
    pub fn get(&self, node: &Node, work: impl FnOnce() -> T) -> T {
        self.get_in(node, (), work)
    }

    /// As [`get`](Self::get), for work that depends on `context` too.
    pub fn get_in(&self, node: &Node, context: impl Hash, work: impl FnOnce() -> T) -> T {
        let list = match &node.value {
            Value::List(list) if list.len() >= LONG_LIST => list,
            _ => return work(),
        };
        let key = (Arc::as_ptr(list).addr(), BuildHasherDefault::<DefaultHasher>::new().hash_one(context));
        let known = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, result)) = known().get(&key) {
            return result.clone();
        }
        let result = work();
        known().insert(key, (list.clone(), result.clone()));
        result
    }
}
