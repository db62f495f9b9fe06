//! Pool keys, fallbacks and what variants keep of their bases.

use super::each_prefab;
use crate::config::PREFABS;
use crate::diagnostic::{Code, Problem, Problems};
use crate::graph;
use crate::model::Model;
use crate::prefab::{mode, pool_keys};
use crate::resolve::{Record, same};
use crate::schema::builtin::{Mode, prefab};
use crate::value::Node;
use oracle_schema::model::Span;

pub(super) fn ambiguous_key(model: &Model, problems: &mut Problems) {
    let prefabs = &model.tables[PREFABS];
    let is_default = |record: &Record| record.value.bool_of(prefab::IS_DEFAULT_VARIANT) == Some(true);
    for ((.., variant), holders) in pool_keys(&model.catalog, prefabs) {
        let [owner, rival, ..] = holders[..] else { continue };
        let (owner, rival) = (&prefabs.records[owner], &prefabs.records[rival]);
        let flags = holders.iter().filter_map(|holder| prefabs.records[*holder].value.get(prefab::IS_DEFAULT_VARIANT));
        if is_default(owner) == is_default(rival) && !flags.into_iter().any(Node::is_invalid) {
            let message = format!(
                "`{}` and `{}` are both variant {variant} of their type, and the first owns the key",
                owner.id.text, rival.id.text
            );
            let problem =
                Problem::new(Code::AmbiguousKey, rival.id.span, message).related(owner.id.span, "the owner is here");
            problems.push(
                problem
                    .help("set `isDefaultVariant: true` on exactly one")
                    .about("variantId", "")
                    .in_record("prefabs", &rival.id.text),
            );
        }
    }
}

pub(super) fn fallback_chain(model: &Model, problems: &mut Problems) {
    let prefabs = &model.tables[PREFABS];
    each_prefab(model, problems, |record, found| {
        let Some((written, number)) =
            record.value.get(prefab::FALLBACK_VARIANT_ID).and_then(|written| Some((written, written.int()?)))
        else {
            return;
        };
        let may_exist = !prefabs.absent.unreadable.is_empty()
            || record.value.get(prefab::TYPE_NUMBER).is_some_and(Node::is_invalid);
        if number >= 0 && record.value.get(prefab::FALLBACK).is_none() && !may_exist {
            let problem = Problem::new(
                Code::FallbackChain,
                written.span,
                format!("there is no variant {number} to fall back to"),
            );
            found.push(
                problem
                    .help("name a variant that exists, or remove this key")
                    .about("fallbackVariantId", &number.to_string()),
            );
        }
    });
    let edge = |record: &Record| {
        record.value.get(prefab::FALLBACK).and_then(|target| Some((prefabs.position(target.text()?)?, target.span)))
    };
    let mut edges: Vec<_> = prefabs.records.iter().map(|record| Vec::from_iter(edge(record))).collect();
    let cycles = graph::sort(&mut edges, drop).cycles;
    problems.extend(
        cycles
            .iter()
            .map(|cycle| graph::cycle_problem("fallbacks go round", cycle, |record| &prefabs.records[record].id.text)),
    );
}

pub(super) fn collider_consistency(model: &Model, problems: &mut Problems) {
    let catalog = &model.catalog;
    each_prefab(model, problems, |record, found| {
        let base = record.parents.first().filter(|_| mode(&record.value) == Some(Mode::FullReplace));
        let Some(base) = base.and_then(|base| model.tables[PREFABS].get(&base.text)) else { return };
        if [record, base].iter().any(|side| side.value.get(prefab::COMPONENTS).is_some_and(Node::is_invalid)) {
            return;
        }
        let components =
            catalog.rust.components.iter().zip(&catalog.schema[catalog.builtin.components].fields).enumerate();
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
    });
}
