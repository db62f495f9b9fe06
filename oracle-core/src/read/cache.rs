//! What each content file gave, kept from one compilation for the next.

use super::Found;
use crate::files::{Files, Stamp};
use crate::source::{FILE_LIMIT, Flaw, Source, Sources};
use foldhash::HashMap;
use oracle_schema::model::TableId;
use rayon::prelude::*;
use std::sync::Arc;

/// Lets a compilation pass over the content files that are as they were. Its result is that of a
/// compilation without it.
#[derive(Default)]
pub struct Cache {
    /// All that was read before the content files, which is all else that their reading depends on.
    context: Sources,
    files: HashMap<String, Cached>,
}

struct Cached {
    stamp: Option<Stamp>,
    /// Its number among the sources. The spans in `found` have it, so it must not change.
    file: u32,
    source: Arc<Source>,
    is_flawed: bool,
    found: Found,
}

impl Cache {
    /// What each claimed file holds. `read` is given those that the cache does not know.
    pub(super) fn read(
        &mut self,
        claims: &[(String, Vec<TableId>)],
        files: &dyn Files,
        sources: &mut Sources,
        read: impl Fn(u32, &Source, Option<Flaw>, &[TableId]) -> Found + Sync,
    ) -> Vec<Found> {
        if !self.context.has_texts_of(sources) {
            *self = Self { context: sources.clone(), files: HashMap::default() };
        }
        let known: Vec<_> = claims.iter().map(|(path, _)| self.files.get(path)).collect();
        let numbers = numbers(&known, sources.len());
        let outcomes = claims.par_iter().zip(known).zip(numbers).map(|(((path, tables), known), file)| {
            // The stamp comes first, so that a save during the read leaves it out of date.
            let stamp = files.stamp(path);
            if let Some(known) = known.filter(|known| stamp.is_some() && known.stamp == stamp) {
                return (known.found.clone(), file, known.source.clone(), None);
            }
            let (source, flaw) = Source::read(files, path, FILE_LIMIT);
            let is_flawed = flaw.is_some();
            let same = known.filter(|known| !is_flawed && !known.is_flawed && known.source.text == source.text);
            let found = same.map_or_else(|| read(file, &source, flaw, tables), |same| same.found.clone());
            let (source, stamp) = (Arc::new(source), stamp.filter(|_| !is_flawed));
            (found.clone(), file, source.clone(), Some(Box::new(Cached { stamp, file, source, is_flawed, found })))
        });
        let outcomes: Vec<_> = outcomes.collect();

        let mut all = Vec::with_capacity(claims.len());
        for (found, file, source, new) in outcomes {
            self.files.extend(new.map(|new| (source.path.clone(), *new)));
            sources.place(file, source);
            all.push(found);
        }
        if self.files.len() > claims.len() {
            self.files.retain(|path, _| claims.binary_search_by(|(claimed, _)| claimed.cmp(path)).is_ok());
        }
        all
    }
}

/// A known file keeps its number, and a new one takes the lowest from `first` on that is free.
fn numbers(known: &[Option<&Cached>], first: u32) -> Vec<u32> {
    let mut is_taken = vec![false; known.len()];
    for known in known.iter().flatten() {
        is_taken.get_mut((known.file - first) as usize).into_iter().for_each(|taken| *taken = true);
    }
    let mut free = (first..).zip(is_taken).filter(|(_, is_taken)| !is_taken).map(|(number, _)| number);
    known.iter().filter_map(|known| known.map(|known| known.file).or_else(|| free.next())).collect()
}
