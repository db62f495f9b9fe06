//! Pool keys, fallbacks and what variants keep of their bases.

use crate::config::PREFABS;
use crate::diagnostic::{Code, Problem, Problems};
use crate::graph;
use crate::model::Model;
use crate::prefab::families::pool_keys;
use crate::prefab::variant::mode;
use crate::resolve::{Record, same};
use crate::schema::builtin::{Mode, prefab};
use crate::value::Node;
use oracle_schema::model::{Span, TableId};

pub(super) fn ambiguous_key(model: &Model, _: TableId, problems: &mut Problems) {
    let prefabs = &model.tables[PREFABS];
    let is_default = |record: &Record| record.value.bool_of(prefab::IS_DEFAULT_VARIANT) == Some(true);
    for ((.., variant), holders) in pool_keys(&model.catalog, prefabs) {
        let [owner, second, ..] = holders[..] else { continue };
        let (owner, second) = (prefabs.at(owner), prefabs.at(second));
        let mut flags = holders.iter().filter_map(|holder| prefabs.at(*holder).value.get(prefab::IS_DEFAULT_VARIANT));
        if is_default(owner) == is_default(second) && !flags.any(Node::is_invalid) {
            let message = format!(
                "`{}` and `{}` are both variant {variant} of their type, and the first owns the key",
                owner.id.text, second.id.text
            );
            let problem =
                Problem::new(Code::AmbiguousKey, second.id.span, message).related(owner.id.span, "the owner is here");
            problems.push(
                problem
                    .help("set `isDefaultVariant: true` on exactly one")
                    .about("variantId", "")
                    .in_record("prefabs", &second.id.text),
            );
        }
    }
}

pub(super) fn fallback_chain(model: &Model, table: TableId, problems: &mut Problems) {
    let (prefabs, mut edges) = (&model.tables[table], Vec::new());
    for record in prefabs.records() {
        let target = record.value.get(prefab::FALLBACK);
        edges.push(Vec::from_iter(target.and_then(|target| Some((prefabs.position(target.text()?)?, target.span)))));
        // A prefab with an error may be the missing variant, so report nothing in that case.
        let may_exist = prefabs.is_incomplete || record.value.get(prefab::TYPE_NUMBER).is_some_and(Node::is_invalid);
        if target.is_none()
            && !may_exist
            && !record.is_broken
            && let Some(written) = record.value.get(prefab::FALLBACK_VARIANT_ID)
            && let Some(number @ 0..) = written.int()
        {
            let message = format!("there is no variant {number} to fall back to");
            let problem = Problem::new(Code::FallbackChain, written.span, message)
                .help("name a variant that exists, or remove this key")
                .about("fallbackVariantId", &number.to_string());
            problems.push(problem.in_record("prefabs", &record.id.text));
        }
    }
    let name = |position| &*prefabs.at(position).id.text;
    for cycle in graph::sort(&mut edges, name, drop).cycles {
        problems.push(graph::cycle_problem("fallbacks go round", &cycle, name));
    }
}

pub(super) fn collider_consistency(model: &Model, _: TableId, record: &Record, found: &mut Problems) {
    let catalog = &model.catalog;
    let base = record.parents.first().filter(|_| mode(&record.value) == Some(Mode::FullReplace));
    let Some(base) = base.and_then(|base| model.tables[PREFABS].get(&base.text)) else { return };
    if [record, base].iter().any(|side| side.value.get(prefab::COMPONENTS).is_some_and(Node::is_invalid)) {
        return;
    }
    let components = catalog.rust.components.iter().zip(&catalog.schema[catalog.builtin.components].fields).enumerate();
    for (position, (component, field)) in components.filter(|(_, (component, _))| component.physics) {
        let [own, inherited] = [record, base].map(|record| record.value.get(prefab::COMPONENTS)?.get(position));
        if !same(&catalog.schema, &field.ty, own, inherited) {
            let span = |node: Option<&Node>| node.map_or(Span::NONE, |node| node.span);
            let message =
                format!("this variant's `{}` differs from that of its base, `{}`", component.name, base.id.text);
            let problem = Problem::new(Code::ColliderConsistency, span(own).or(record.id.span), message)
                .related(span(inherited), "the base's is here")
                .related(record.id.span, "in this variant")
                .help("copy the base's values, unless the variant is meant to collide differently");
            found.push(problem.about(&component.name, ""));
        }
    }
}
