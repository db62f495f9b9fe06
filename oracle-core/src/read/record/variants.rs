//! The entries of a prefab's `variants`, each of which is a prefab of its own.

use super::{TableReader, is_set};
use crate::check::number::whole;
use crate::diagnostic::{Code, Problem};
use crate::read::{Authored, Found, Name};
use crate::schema::builtin::prefab;
use crate::value::Value;
use foldhash::HashMap;
use oracle_syntax::Tree;
use oracle_syntax::names::same_name;

impl TableReader<'_> {
    pub(super) fn variants(&self, owner: &Authored, record: &Tree, found: &mut Found) -> Vec<Authored> {
        let entries = match self.unique(record, &["variants"]) {
            Ok(Some(entry)) => entry.value.elements(),
            Ok(None) => &[],
            Err(problem) => {
                found.problems.push(problem);
                &[]
            }
        };
        let incomplete_before = found.incomplete.len();
        let mut variants = Vec::new();
        for entry in entries.iter().filter(|entry| !entry.is_null()) {
            if let Some(variant) = self.variant(owner, entry, found) {
                variants.push(variant);
            }
        }
        let are_all_numbered = found.incomplete.len() == incomplete_before;

        let own_number = owner.value.int_of(prefab::VARIANT_ID).unwrap_or(0);
        let mut by_number = HashMap::from_iter([(own_number, owner.id.clone())]);
        for variant in std::mem::take(&mut variants) {
            let number = variant.value.int_of(prefab::VARIANT_ID).unwrap_or_default();
            let Some(first) = by_number.get(&number) else {
                by_number.insert(number, variant.id.clone());
                variants.push(variant);
                continue;
            };
            let problem = Problem::new(
                Code::DuplicateId,
                variant.id.span,
                format!("`{}` has a variant {number} already", owner.id.text),
            );
            found.problems.push(problem.related(first.span, "that is this one").help("give it another `variantId`"));
        }
        for variant in &mut variants {
            let base = variant.value.get(prefab::BASE_VARIANT_ID);
            let span = base.map_or(variant.id.span, |base| base.span);
            let number = base.map_or(Some(own_number), |base| base.int());
            match number.and_then(|number| by_number.get(&number)) {
                Some(base) => variant.parents.insert(0, Name { text: base.text.clone(), span }),
                // The base may be declared in a layer below.
                None if self.layer > 0
                    && let Some(number) = number =>
                {
                    variant.parents.insert(0, Name { text: variant_id(&owner.id.text, number).into(), span });
                }
                None => {
                    variant.has_wrong_parents = true;
                    if are_all_numbered && let Some(number) = number {
                        let message = format!("`{}` has no variant {number}", owner.id.text);
                        let help = format!("name another entry of `variants`, or the owner, which is {own_number}");
                        found.problems.push(Problem::new(Code::DanglingRef, span, message).help(help));
                    }
                }
            }
        }
        variants
    }

    fn variant(&self, owner: &Authored, entry: &Tree, found: &mut Found) -> Option<Authored> {
        let (first_problem, problems) = (found.problems.len(), &mut found.problems);
        if entry.entries().is_none() {
            problems.push(Problem::new(
                Code::Type,
                entry.span,
                format!("expected a variant, found {}", entry.describe()),
            ));
            return None;
        }
        let written_number = entry.get("variantId").filter(|number| !number.is_null());
        let number = written_number.and_then(|number| whole(number.text()?).ok());
        let span = written_number.map_or(entry.span, |number| number.span);
        let derived = Name { text: variant_id(&owner.id.text, number.unwrap_or_default()).into(), span };
        let id = self.written_id(entry, problems).and_then(Result::ok).unwrap_or(derived);
        if let Some(span) = is_set(self.meta(entry, &["draft"], problems), problems) {
            found.drafts.push((self.table, id.text.to_string(), span));
            return None;
        }

        let mut variant = self.authored(self.catalog.builtin.variant, id, entry, false, problems);
        variant.owner = Some(owner.id.text.clone());
        for field in [prefab::TYPE, prefab::TYPE_ID] {
            if let Some(node) = owner.value.get(field) {
                variant.value.set(field, node.clone());
            }
        }
        if variant.value.get(prefab::INHERITANCE_MODE).is_none() {
            variant.value.set(prefab::INHERITANCE_MODE, Value::Enum(0).derived());
        }
        if variant.value.get(prefab::VARIANT_ID).is_none() {
            let problem = Problem::new(Code::MissingField, entry.span, "this variant has no `variantId`");
            problems.push(problem.help("give it a number that its owner and the other variants do not have"));
        }
        for problem in &mut problems[first_problem..] {
            problem.set_record(&self.config.name, &variant.id.text);
            if problem.code == Code::UnknownField
                && let Some((_, help)) = OWNERS_KEYS.iter().find(|(key, _)| same_name(key, &problem.subject.path))
            {
                problem.help = Some((*help).into());
            }
        }
        if variant.value.int_of(prefab::VARIANT_ID).is_none() {
            found.incomplete.push(self.table);
            return None;
        }
        Some(variant)
    }
}

/// The keys of a prefab that a variant does not take, each with what to do instead.
const OWNERS_KEYS: [(&str, &str); 3] = [
    ("type", "remove it: a variant has its owner's type"),
    ("typeId", "remove it: a variant has its owner's type"),
    ("variants", "list them beside this one, each with its number as `baseVariantId`"),
];

/// The ids that the variants of a skipped prefab would have.
pub(super) fn ids_of_variants(owner: &str, record: &Tree) -> Vec<String> {
    let entries = record.get("variants").map_or(&[][..], Tree::elements).iter();
    let derived = |entry: &Tree| Some(variant_id(owner, whole(entry.get("variantId")?.text()?).ok()?));
    entries
        .filter_map(|entry| entry.get("id").and_then(Tree::text).map(str::to_owned).or_else(|| derived(entry)))
        .collect()
}

/// The owner's id, with `_v<number>` added or in place of a last `_v<digits>`.
pub fn variant_id(owner: &str, number: i128) -> String {
    let is_suffix =
        |(_, digits): &(&str, &str)| !digits.is_empty() && digits.bytes().all(|digit| digit.is_ascii_digit());
    format!("{}_v{number}", owner.rsplit_once("_v").filter(is_suffix).map_or(owner, |(stem, _)| stem))
}
