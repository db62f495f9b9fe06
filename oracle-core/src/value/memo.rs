//! Working on a long list once, however many records have inherited it.

use super::{Node, Value};
use foldhash::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

/// For a shorter list, the work costs less than looking it up.
pub const LONG_LIST: usize = 32;

/// Results by the address of their list.
pub struct ListMemo<T>(Mutex<HashMap<usize, Entry<T>>>);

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
        let list = match &node.value {
            Value::List(list) if list.len() >= LONG_LIST => list,
            _ => return work(),
        };
        let (address, known) = (Arc::as_ptr(list).addr(), || self.0.lock().unwrap_or_else(PoisonError::into_inner));
        if let Some((_, result)) = known().get(&address) {
            return result.clone();
        }
        let result = work();
        known().insert(address, (list.clone(), result.clone()));
        result
    }
}
