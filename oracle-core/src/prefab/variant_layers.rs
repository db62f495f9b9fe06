//! The layers that a variant must leave as its base has them.

use crate::diagnostic::{Code, Problem, Problems};
use crate::resolve::{complete, merge};
use crate::schema::Catalog;
use crate::schema::builtin::{child_layers, layer_settings, prefab, preservation};
use crate::value::{Node, Value};
use oracle_schema::model::Span;

/// Physics or rendering: its flag in `preservation`, and its field in an object and in a child.
struct Kind {
    name: &'static str,
    flag_name: &'static str,
    flag: usize,
    own_field: usize,
    child_field: usize,
}

const KINDS: [Kind; 2] = [
    Kind {
        name: "physics",
        flag_name: "preservePhysicsLayers",
        flag: preservation::PRESERVE_PHYSICS_LAYERS,
        own_field: layer_settings::PHYSICS_LAYER,
        child_field: child_layers::PHYSICS_LAYER,
    },
    Kind {
        name: "rendering",
        flag_name: "preserveRenderingLayers",
        flag: preservation::PRESERVE_RENDERING_LAYERS,
        own_field: layer_settings::RENDERING_LAYER_MASK,
        child_field: child_layers::RENDERING_LAYER_MASK,
    },
];

/// Warns of each preserved layer that `variant` changes, and puts the base's back.
pub(super) fn guard(catalog: &Catalog, base: &Node, variant: &mut Node, problems: &mut Problems) {
    let old = base.get(prefab::LAYER_SETTINGS).cloned().unwrap_or_else(Node::empty_message);
    if old.is_invalid() || variant.get(prefab::LAYER_SETTINGS).is_some_and(Node::is_invalid) {
        return;
    }
    let Some(written) = variant.fields_mut().remove(prefab::LAYER_SETTINGS) else { return };
    let ty = &catalog.schema[catalog.builtin.prefab].fields[prefab::LAYER_SETTINGS].ty;
    let mut new = if written.is_null() { Node::empty_message() } else { old.clone() };
    if !written.is_null() {
        merge(catalog, ty, &mut new, &written);
    }
    let [old, mut new] = [old, new].map(|settings| complete::value(catalog, ty, &settings, &mut Vec::new()));

    let mut guard = Guard { rules: variant.get(prefab::PRESERVATION), written: written.span, problems };
    guard.object(&old, &mut new);
    if ![&old, &new].iter().any(|side| side.get(layer_settings::CHILD_OVERRIDES).is_some_and(Node::is_invalid)) {
        let [old_children, children] = [&old, &new].map(|side| side.list_of(layer_settings::CHILD_OVERRIDES));
        let children = guard.children(old_children, children.to_vec());
        new.set(layer_settings::CHILD_OVERRIDES, Value::list(children).derived());
    }
    variant.set(prefab::LAYER_SETTINGS, new);
}

struct Guard<'a> {
    rules: Option<&'a Node>,
    /// Where the variant's `layerSettings` are.
    written: Span,
    problems: &'a mut Problems,
}

impl Guard<'_> {
    fn object(&mut self, old: &Node, new: &mut Node) {
        for kind in &KINDS {
            let is_changed = old.int_of(kind.own_field).unwrap_or(0) != new.int_of(kind.own_field).unwrap_or(0);
            if is_changed && self.preserves(kind) {
                self.restore(kind, new, kind.own_field, old.get(kind.own_field), "", opt_out_help(kind));
            }
        }
        // This changes both kinds of layer for every child that has no override.
        let field = layer_settings::APPLY_TO_CHILDREN;
        if let Some(kind) = KINDS.iter().find(|kind| self.preserves(kind) && old.get(field) != new.get(field)) {
            self.restore(kind, new, field, old.get(field), " of children", opt_out_help(kind));
        }
    }

    fn children(&mut self, old: &[Node], mut new: Vec<Node>) -> Vec<Node> {
        // A child that the variant's list leaves out loses its layers, which is a change too.
        let mut dropped: Vec<_> = old.iter().filter(|child| same_child(&new, child).is_none()).cloned().collect();
        for child in &mut dropped {
            child.fields_mut().retain(|field, _| field == child_layers::CHILD_PATH);
        }
        new.extend(dropped);

        for child in &mut new {
            let Some(path) = child.text_of(child_layers::CHILD_PATH).map(str::to_owned) else { continue };
            let (before, is_listed) = (same_child(old, child), self.preserves_child(&path));
            for kind in &KINDS {
                let was = before.and_then(|before| before.get(kind.child_field));
                if (is_listed || self.preserves(kind)) && child.get(kind.child_field) != was {
                    let help =
                        if is_listed { "take it out of `preservedChildPaths`".into() } else { opt_out_help(kind) };
                    self.restore(kind, child, kind.child_field, was, &format!(" of `{path}`"), help);
                }
            }
        }
        new.retain(|child| {
            child.get(child_layers::CHILD_PATH).is_none()
                || KINDS.iter().any(|kind| child.get(kind.child_field).is_some())
        });
        new
    }

    fn preserves(&self, kind: &Kind) -> bool {
        let flag = self.rules.and_then(|rules| if rules.is_invalid() { Some(rules) } else { rules.get(kind.flag) });
        flag.is_none_or(|flag| flag.bool() == Some(true))
    }

    /// Whether `path` is in `preservedChildPaths`, or below a path that is.
    fn preserves_child(&self, path: &str) -> bool {
        let listed = self.rules.map_or(&[][..], |rules| rules.list_of(preservation::PRESERVED_CHILD_PATHS));
        let mut rests = listed.iter().filter_map(|listed| path.strip_prefix(listed.text()?));
        rests.any(|rest| rest.is_empty() || rest.starts_with('/'))
    }

    fn restore(&mut self, kind: &Kind, holder: &mut Node, field: usize, was: Option<&Node>, whose: &str, help: String) {
        let changed = holder.get(field);
        if [changed, was].iter().flatten().any(|node| node.is_invalid()) {
            return;
        }
        let span = changed.map_or(Span::NONE, |node| node.span).or(self.written);
        let message = format!("variants preserve the {} layers{whose}, so the base's stay", kind.name);
        let problem = Problem::new(Code::VariantPreservation, span, message).help(help);
        self.problems.push(problem.about(&format!("layerSettings.{}", kind.name), whose));
        holder.set(field, was.cloned().unwrap_or(Value::Null.derived()));
    }
}

fn opt_out_help(kind: &Kind) -> String {
    format!("add `preservation: {{ {}: false }}`", kind.flag_name)
}

fn same_child<'a>(children: &'a [Node], child: &Node) -> Option<&'a Node> {
    children.iter().find(|other| other.get(child_layers::CHILD_PATH) == child.get(child_layers::CHILD_PATH))
}
