//! `ignore` and `rename`: bringing a page's keys to the shape of its message.

use crate::check::LIST_OPERATORS;
use crate::config::{Rename, TableConfig};
use oracle_syntax::names::same_name;
use oracle_syntax::{Entry, Kind, Tree};
use std::borrow::Cow;
use std::sync::Arc;

#[derive(Default)]
pub(super) struct Reshaper<'a> {
    ignore: &'a [Vec<String>],
    /// The renames in the order in which they apply. Those that move a key into its own child come
    /// first, since others may add to that child, and then the deepest. Each target uses the old
    /// names of the keys above it.
    renames: Vec<Rename>,
}

impl<'a> Reshaper<'a> {
    pub fn new(config: &'a TableConfig) -> Self {
        let mut renames = config.rename.clone();
        for rename in &mut renames {
            let outer = config
                .rename
                .iter()
                .filter(|outer| outer.from.len() < rename.from.len() && starts_with(&rename.to, &outer.to));
            let outer: Vec<_> = outer.filter(|outer| !starts_with(&outer.to, &outer.from)).collect();
            // The source may be written with the outer key's new name too.
            let renamed = |path: &[String], outer: &Rename| [&outer.from, &path[outer.to.len()..]].concat();
            let by_old_name = outer
                .iter()
                .filter(|outer| starts_with(&rename.from, &outer.from))
                .max_by_key(|outer| outer.from.len());
            let by_new_name =
                outer.iter().filter(|outer| starts_with(&rename.from, &outer.to)).max_by_key(|outer| outer.from.len());
            match (by_old_name, by_new_name) {
                (Some(outer), _) => rename.to = renamed(&rename.to, outer),
                (None, Some(outer)) => {
                    *rename = Rename { from: renamed(&rename.from, outer), to: renamed(&rename.to, outer), ..*rename }
                }
                (None, None) => {}
            }
        }
        let mut originals = config.rename.clone();
        originals.retain(|rename| !renames.iter().any(|known| known.from == rename.from));
        renames.extend(originals);
        renames.sort_by_key(|rename| (!starts_with(&rename.to, &rename.from), std::cmp::Reverse(rename.from.len())));
        Self { ignore: &config.ignore, renames }
    }

    pub fn apply<'t>(&self, record: &'t Tree<'t>) -> Cow<'t, Tree<'t>> {
        if self.ignore.is_empty() && self.renames.is_empty() {
            return Cow::Borrowed(record);
        }
        let mut record = record.clone();
        for path in self.ignore {
            let Some((last, parents)) = path.split_last() else { continue };
            each_mapping(&mut record, parents, &mut |entries| entries.retain(|entry| !same_name(&entry.key, last)));
        }
        for rename in &self.renames {
            apply_rename(&mut record, rename);
        }
        Cow::Owned(record)
    }
}

fn starts_with(path: &[String], prefix: &[String]) -> bool {
    path.len() >= prefix.len() && path.iter().zip(prefix).all(|(a, b)| same_name(a, b))
}

/// Visits the mappings at `path`. Lists are transparent, and so are the operators that stand for one.
fn each_mapping<'t>(tree: &mut Tree<'t>, path: &[String], visit: &mut dyn FnMut(&mut Vec<Entry<'t>>)) {
    if let Some(elements) = elements_mut(tree) {
        for element in elements {
            each_mapping(element, path, visit);
        }
        return;
    }
    let Kind::Map(entries) = &mut tree.kind else { return };
    let Some((first, rest)) = path.split_first() else { return visit(Arc::make_mut(entries)) };
    for entry in Arc::make_mut(entries).iter_mut().filter(|entry| same_name(&entry.key, first)) {
        each_mapping(&mut entry.value, rest, visit);
    }
}

/// The elements of a list, or the values of a mapping of list operators.
fn elements_mut<'m, 't>(tree: &'m mut Tree<'t>) -> Option<Vec<&'m mut Tree<'t>>> {
    let is_operator = |entry: &Entry| LIST_OPERATORS.contains(&&*entry.key);
    match &mut tree.kind {
        Kind::List(elements) => Some(Arc::make_mut(elements).iter_mut().collect()),
        Kind::Map(entries) if !entries.is_empty() && entries.iter().all(is_operator) => {
            Some(Arc::make_mut(entries).iter_mut().map(|entry| &mut entry.value).collect())
        }
        _ => None,
    }
}

fn apply_rename(record: &mut Tree, Rename { from, to, .. }: &Rename) {
    let shared = from.iter().zip(to).take_while(|(a, b)| same_name(a, b)).count();
    let shared = shared.min(from.len() - 1).min(to.len() - 1);
    let (parents, from, to) = (&from[..shared], &from[shared..], &to[shared..]);
    each_mapping(record, parents, &mut |entries| {
        if from.len() == 1 && same_name(&from[0], &to[0]) {
            for entry in entries.iter_mut().filter(|entry| same_name(&entry.key, &from[0])) {
                wrap_scalars(&mut entry.value, &to[1..]);
            }
        } else {
            for entry in take(entries, from) {
                put(entries, to, entry);
            }
        }
    });
}

/// `about: Old` becomes `about: { text: Old }`, and `about: { text: New }` stays.
fn wrap_scalars(tree: &mut Tree, keys: &[String]) {
    if let Some(elements) = elements_mut(tree) {
        for element in elements {
            wrap_scalars(element, keys);
        }
    } else if tree.text().is_some() {
        for key in keys.iter().rev() {
            *tree = Tree::map(tree.span, vec![Entry::new(key.clone(), tree.span, tree.clone())]);
        }
    }
}

/// Removes the entries at `path`, and the mappings that this leaves empty.
fn take<'t>(entries: &mut Vec<Entry<'t>>, path: &[String]) -> Vec<Entry<'t>> {
    let (first, rest) = (&path[0], &path[1..]);
    if rest.is_empty() {
        return entries.extract_if(.., |entry| !entry.renamed && same_name(&entry.key, first)).collect();
    }
    let mut taken = Vec::new();
    entries.retain_mut(|entry| match &mut entry.value.kind {
        Kind::Map(inner) if !inner.is_empty() && same_name(&entry.key, first) => {
            taken.extend(take(Arc::make_mut(inner), rest));
            !inner.is_empty()
        }
        _ => true,
    });
    taken
}

fn put<'t>(entries: &mut Vec<Entry<'t>>, path: &[String], mut entry: Entry<'t>) {
    let (first, rest) = (&path[0], &path[1..]);
    if rest.is_empty() {
        // Written keys go before merged ones, so that they take precedence.
        let at = if entry.merged { entries.len() } else { entries.partition_point(|other| !other.merged) };
        (entry.key, entry.renamed) = (first.clone().into(), true);
        return entries.insert(at, entry);
    }
    entries.retain(|other| !(other.value.is_null() && same_name(&other.key, first)));
    let existing =
        entries.iter_mut().filter(|other| same_name(&other.key, first)).find_map(|other| match &mut other.value.kind {
            Kind::Map(inner) => Some(inner),
            _ => None,
        });
    match existing {
        Some(inner) => put(Arc::make_mut(inner), rest, entry),
        None => {
            let (span, mut inner) = (entry.span, Vec::new());
            put(&mut inner, rest, entry);
            put(entries, &path[..1], Entry::new("", span, Tree::map(span, inner)));
        }
    }
}
