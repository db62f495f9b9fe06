//! Rules on resolved content. Each says what it reads, so that an edit runs only those that it can affect.

pub(crate) mod found;
pub(crate) mod loops;
mod names;
mod protobuf;
mod single;
pub(crate) mod structure;
#[cfg(feature = "rules")]
pub(crate) mod studio;
pub(crate) mod unique;

use crate::diagnostic::{Problem, Problems};
use crate::model::Model;
use crate::resolve::Record;
use foldhash::{HashMap, HashSet};
use oracle_schema::model::TableId;

pub(crate) enum Rule {
    /// Reads one record, its ancestors and its tags. Its messages must not name the record, since a finding
    /// that a parent has too is told by its message, and is reported only for the parent.
    Record {
        check: fn(&Model, TableId, &Record, &mut Problems),
        /// Whether it skips a record whose ancestry has an error, since that record may lack inherited values.
        skips_broken: bool,
    },
    /// Reads every record's names and parents, and these of its fields.
    Table { reads: &'static [usize], check: fn(&Model, TableId, &mut Problems) },
}

pub(crate) const EVERY_TABLE: &[Rule] = &[
    Rule::Record { check: |_, _, record, found| found.extend_from_slice(&record.missing), skips_broken: true },
    Rule::Record { check: protobuf::depth, skips_broken: false },
    Rule::Table { reads: &[], check: names::check },
    Rule::Table { reads: &[], check: single::check },
];

impl Rule {
    /// Does nothing for a rule on a whole table.
    pub fn check_record(&self, model: &Model, table: TableId, record: &Record, problems: &mut Problems) {
        let Self::Record { check, skips_broken } = *self else { return };
        let findings = |record: &Record| {
            let mut found = Vec::new();
            if !(skips_broken && record.is_broken) {
                check(model, table, record, &mut found);
            }
            found
        };
        report_own(model, table, record, findings, problems);
    }
}

/// Reports the findings of `record`, but for those that one of its parents has too.
pub(crate) fn report_own(
    model: &Model,
    table: TableId,
    record: &Record,
    findings: impl Fn(&Record) -> Problems,
    problems: &mut Problems,
) {
    let own = findings(record);
    if own.is_empty() {
        return;
    }
    let parents = record.parents.iter().filter_map(|parent| model.tables[table].get(&parent.text));
    let of_parents: Vec<_> = parents.flat_map(findings).collect();
    let mut places = HashMap::<_, HashSet<_>>::default();
    for other in &of_parents {
        places.entry((other.code, other.message.as_str())).or_default().insert(other.span);
    }
    let is_inherited = |problem: &Problem| {
        let places = places.get(&(problem.code, problem.message.as_str()));
        places.is_some_and(|places| problem.span == record.id.span || places.contains(&problem.span))
    };
    for problem in own {
        if !is_inherited(&problem) {
            problems.push(problem.in_record(model.catalog.table_name(table), &record.id.text));
        }
    }
}

/// The fields that have changed in any record of a table, a bit for each of the first 64.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct FieldSet(u64);

impl FieldSet {
    pub const NONE: Self = Self(0);
    /// A record came or went, or has other names or parents.
    pub const ALL: Self = Self(!0);

    pub fn is_all(self) -> bool {
        self == Self::ALL
    }

    pub fn add(&mut self, fields: &[usize]) {
        for &field in fields {
            self.0 |= 1u64.checked_shl(field as u32).unwrap_or(!0);
        }
    }

    /// Whether a rule that reads `fields` must run again.
    pub fn meets(self, fields: &[usize]) -> bool {
        let mut read = Self::NONE;
        read.add(fields);
        self.is_all() || self.0 & read.0 != 0
    }

    /// A value that only moved within its file makes no difference. One that comes from another file does.
    pub fn add_differences(&mut self, old: &Record, new: &Record) {
        let parents = |record: &Record| record.parents.iter().map(|parent| parent.text.clone()).collect::<Vec<_>>();
        if (parents(old), &old.owner, old.is_broken) != (parents(new), &new.owner, new.is_broken) {
            *self = Self::ALL;
        }
        for (field, _) in [old, new].into_iter().filter_map(|record| record.value.fields()).flat_map(|own| own.iter()) {
            let both = old.value.get(field).zip(new.value.get(field));
            if !both.is_some_and(|(old, new)| old.is_equal_in_same_files(new)) {
                self.add(&[field]);
            }
        }
    }
}
