//! The field rules and the studio's rules, which are checked on resolved records.

use super::records::of_table;
use crate::diagnostic::Problem;
use crate::model::Model;
use crate::resolve::Key;
use crate::rules::found::Found;
use crate::rules::loops::Loops;
use crate::rules::structure;
#[cfg(feature = "rules")]
use crate::rules::studio::Results;
use crate::rules::unique::Unique;
use crate::schema::Catalog;
use foldhash::HashMap;
use rayon::prelude::*;

pub(super) struct Rules {
    within_records: HashMap<Key, Found>,
    unique: Vec<Unique>,
    loops: Vec<Loops>,
    #[cfg(feature = "rules")]
    studio: Vec<Results>,
}

impl Rules {
    pub fn new(catalog: &Catalog) -> Self {
        Self {
            within_records: HashMap::default(),
            unique: catalog.structure.unique.iter().map(|(table, field)| Unique::new(*table, *field)).collect(),
            loops: catalog.structure.acyclic.iter().map(|_| Loops::default()).collect(),
            #[cfg(feature = "rules")]
            studio: catalog.config.rules.iter().map(|_| Results::default()).collect(),
        }
    }

    /// `keys` are the records that may have changed, sorted.
    pub fn update(&mut self, model: &Model, keys: &[Key]) {
        let memo = structure::Memo::default();
        let found = keys.par_iter().with_min_len(64).filter_map(|&key| {
            let record = model.tables.record(key)?;
            let found = Found::new(model, key.table(), record, structure::check(model, key.table(), record, &memo));
            (!found.is_empty()).then_some((key, found))
        });
        self.within_records.retain(|key, _| keys.binary_search(key).is_err());
        self.within_records.extend(found.collect::<Vec<_>>());

        for unique in &mut self.unique {
            unique.update(model, of_table(keys, unique.table));
        }
        for (loops, (field, holders)) in self.loops.iter_mut().zip(&model.catalog.structure.acyclic) {
            loops.update(model, *field, holders, keys);
        }
        #[cfg(feature = "rules")]
        for (results, rule) in self.studio.iter_mut().zip(&model.catalog.studio_rules.0) {
            results.update(model, rule.as_ref(), keys);
        }
    }

    /// Of problems that say the same of one place, the one for the value's author comes first.
    pub fn problems<'a>(&'a self, model: &Model) -> Vec<&'a Problem> {
        let mut found: Vec<_> = self.within_records.iter().collect();
        let mut problems: Vec<_> = self.unique.iter().flat_map(Unique::problems).collect();
        problems.extend(self.loops.iter().flat_map(|loops| &loops.problems));
        #[cfg(feature = "rules")]
        for results in &self.studio {
            found.extend(&results.found);
            problems.extend(&results.past_limit);
        }
        found.sort_by_cached_key(|(key, _)| (key.table(), model.tables.record(**key).map(|record| &record.id.text)));
        problems.extend(found.iter().flat_map(|(_, found)| &found.own));
        problems.extend(found.iter().flat_map(|(_, found)| &found.inherited));
        problems
    }
}
