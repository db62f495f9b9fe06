//! A vector whose copies share their memory, so that a snapshot of a large project costs little.

use std::sync::Arc;

const CHUNK: usize = 256;

/// A change copies only the chunk that it falls in, and only while a clone still has that chunk.
#[derive(Clone)]
pub(crate) struct SharedVec<T>(Vec<Arc<[T; CHUNK]>>);

impl<T> Default for SharedVec<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Clone + Default> SharedVec<T> {
    /// None beyond the last chunk that has been written to.
    pub fn get(&self, position: usize) -> Option<&T> {
        Some(&self.0.get(position / CHUNK)?[position % CHUNK])
    }

    /// Grows the vector with default values as far as needed.
    pub fn get_mut(&mut self, position: usize) -> &mut T {
        while self.0.len() <= position / CHUNK {
            self.0.push(Arc::new(std::array::from_fn(|_| T::default())));
        }
        &mut Arc::make_mut(&mut self.0[position / CHUNK])[position % CHUNK]
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.0.iter().flat_map(|chunk| chunk.iter())
    }
}
