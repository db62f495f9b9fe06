//! Which ancestors a record gets only through its later parents.

use crate::graph::Edge;

/// Keeps the ancestors of each parent as a bit set, for as long as one of its children is still to come.
pub(super) struct Ancestry<'a> {
    parents: &'a [Vec<Edge>],
    /// The bit of each record that is a parent. Empty if no record has two parents.
    bits: Vec<usize>,
    children_left: Vec<usize>,
    /// Each includes the record itself.
    sets: Vec<Vec<u64>>,
}

impl<'a> Ancestry<'a> {
    /// `order` has parents before their children.
    pub fn new(parents: &'a [Vec<Edge>], order: &[usize]) -> Self {
        let count = if parents.iter().any(|own| own.len() > 1) { parents.len() } else { 0 };
        let (mut bits, mut children_left) = (vec![0; count], vec![0; count]);
        if count > 0 {
            for (parent, _) in order.iter().flat_map(|record| &parents[*record]) {
                children_left[*parent] += 1;
            }
            for (bit, record) in order.iter().filter(|record| children_left[**record] > 0).enumerate() {
                bits[*record] = bit;
            }
        }
        Self { parents, bits, children_left, sets: vec![Vec::new(); count] }
    }

    /// The ancestors of `record` that its first parent lacks, parents first. Call it for each record in order.
    pub fn beyond_first_parent(&mut self, record: usize) -> Vec<usize> {
        let (parents, mut added) = (&self.parents[record], Vec::new());
        if self.bits.is_empty() {
            return added;
        }
        let is_parent = self.children_left[record] > 0;
        if is_parent || parents.len() > 1 {
            let mut set = parents.first().map_or_else(Vec::new, |(first, _)| self.sets[*first].clone());
            for (parent, _) in parents.iter().skip(1) {
                self.add(*parent, &mut set, &mut added);
            }
            if is_parent {
                insert(&mut set, self.bits[record]);
                self.sets[record] = set;
            }
        }
        for (parent, _) in parents {
            self.children_left[*parent] -= 1;
            if self.children_left[*parent] == 0 {
                self.sets[*parent] = Vec::new();
            }
        }
        added
    }

    fn add(&self, record: usize, set: &mut Vec<u64>, added: &mut Vec<usize>) {
        if insert(set, self.bits[record]) {
            for (parent, _) in &self.parents[record] {
                self.add(*parent, set, added);
            }
            added.push(record);
        }
    }
}

/// Sets a bit, and tells whether it was clear.
fn insert(set: &mut Vec<u64>, bit: usize) -> bool {
    let (word, mask) = (bit / 64, 1 << (bit % 64));
    if set.len() <= word {
        set.resize(word + 1, 0);
    }
    let was_clear = set[word] & mask == 0;
    set[word] |= mask;
    was_clear
}
