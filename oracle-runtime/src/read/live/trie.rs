//! An immutable map whose versions share their nodes. None is ever freed, so a reader needs no lock.

use alloc::boxed::Box;
use core::sync::atomic::{AtomicPtr, Ordering};

/// How many bits of a key each level uses, from the lowest up.
const BITS: u32 = 3;
const WIDTH: usize = 1 << BITS;

#[derive(Clone, Copy)]
pub(crate) struct Trie<V: 'static>(Option<Node<V>>);

#[derive(Clone, Copy)]
enum Node<V: 'static> {
    Leaf(&'static (u64, V)),
    Branch(&'static [Trie<V>; WIDTH]),
}

impl<V> Default for Trie<V> {
    fn default() -> Self {
        Self(None)
    }
}

impl<V: Copy> Trie<V> {
    #[inline]
    pub fn get(self, key: u64) -> Option<&'static V> {
        let (mut node, mut rest) = (self.0?, key);
        loop {
            match node {
                Node::Leaf((own, value)) => return (*own == key).then_some(value),
                Node::Branch(children) => node = children[rest as usize % WIDTH].0?,
            }
            rest >>= BITS;
        }
    }

    /// A version with these entries too. No two of them may have one key.
    pub fn with(self, entries: &mut [(u64, V)]) -> Self {
        self.insert(entries, 0)
    }

    fn insert(self, entries: &mut [(u64, V)], shift: u32) -> Self {
        let digit = |key: u64| (key >> shift) as usize % WIDTH;
        let mut children = [Self(None); WIDTH];
        match (self.0, &*entries) {
            (_, []) => return self,
            (None, [only]) => return Self::leaf(*only),
            (Some(Node::Leaf((old, _))), [only]) if *old == only.0 => return Self::leaf(*only),
            (None, _) => {}
            (Some(Node::Leaf((old, _))), _) => children[digit(*old)] = self,
            (Some(Node::Branch(old)), _) => children = *old,
        }
        entries.sort_unstable_by_key(|(key, _)| digit(*key));
        for group in entries.chunk_by_mut(|a, b| digit(a.0) == digit(b.0)) {
            let child = &mut children[digit(group[0].0)];
            *child = child.insert(group, shift + BITS);
        }
        Self(Some(Node::Branch(Box::leak(Box::new(children)))))
    }

    pub fn leak(self) -> &'static Self {
        Box::leak(Box::new(self))
    }

    fn leaf(entry: (u64, V)) -> Self {
        Self(Some(Node::Leaf(Box::leak(Box::new(entry)))))
    }

    /// Calls `visit` with each entry, in no order.
    pub fn visit(self, visit: &mut impl FnMut(u64, &'static V)) {
        match self.0 {
            None => {}
            Some(Node::Leaf((key, value))) => visit(*key, value),
            Some(Node::Branch(children)) => {
                for child in children {
                    child.visit(visit);
                }
            }
        }
    }
}

/// A trie that one thread can replace while others read it.
pub(crate) struct AtomicTrie<V: 'static>(AtomicPtr<Trie<V>>);

impl<V: Copy + Sync> AtomicTrie<V> {
    pub const fn new() -> Self {
        Self(AtomicPtr::new(core::ptr::null_mut()))
    }

    #[inline]
    #[expect(unsafe_code, reason = "the standard library has no atomic reference")]
    pub fn load(&self) -> Trie<V> {
        // SAFETY: the pointer is null, or a `'static` reference that `store` has released. Nothing writes through it.
        unsafe { self.0.load(Ordering::Acquire).as_ref() }.copied().unwrap_or_default()
    }

    pub fn store(&self, trie: &'static Trie<V>) {
        self.0.store(core::ptr::from_ref(trie).cast_mut(), Ordering::Release);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use alloc::{collections::BTreeMap, vec::Vec};

    #[test]
    fn each_version_keeps_its_own_entries() {
        // These keys agree in their low bits, in their high bits, or in all but the highest.
        let keys: Vec<u64> = (0..40).flat_map(|number| [number, number << 58, !0 >> 1, !0]).collect();
        let mut versions = Vec::from([(Trie::default(), BTreeMap::new())]);
        for (round, batch) in keys.chunks(7).enumerate() {
            let (trie, mut expected) = versions[round].clone();
            let batch: BTreeMap<_, _> = batch.iter().map(|key| (*key, round)).collect();
            expected.extend(&batch);
            versions.push((trie.with(&mut Vec::from_iter(batch)), expected));
        }
        for (trie, expected) in versions {
            assert!(keys.iter().all(|key| trie.get(*key) == expected.get(key)));
            let mut visited = BTreeMap::new();
            trie.visit(&mut |key, value| assert!(visited.insert(key, *value).is_none()));
            assert_eq!(visited, expected);
        }
    }
}
