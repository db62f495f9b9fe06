//! Messages, Rust structs and enums with data, and a prefab's components.

use super::Checker;
use crate::diagnostic::{Code, Help, Problem, quoted};
use crate::value::{Fields, Node, Value};
use oracle_schema::model::{Field, Message, MessageId, Origin, Shape, Span, Type};
use oracle_syntax::names;
use oracle_syntax::{Entry, Kind, Tree};

/// The keys that a record's top level takes besides its fields.
pub trait Extras {
    fn takes(&self, key: &str) -> bool;
    fn names(&self) -> Vec<&str>;

    /// Whether no later pass reads this key, so that only the checker can report it as repeated.
    fn is_passed_over(&self, _key: &str) -> bool {
        false
    }
}

impl Extras for () {
    fn takes(&self, _: &str) -> bool {
        false
    }

    fn names(&self) -> Vec<&str> {
        Vec::new()
    }
}

impl Checker<'_> {
    pub(super) fn message(&mut self, id: MessageId, tree: &Tree) -> Option<Node> {
        let message = &self.catalog.schema[id];
        let fields = match (message.shape, &tree.kind, message.fields.as_slice()) {
            (Shape::Tuple, _, [only]) if !self.is_written_as_fields(only, tree) => {
                Fields::new(vec![(0, self.value(&only.ty, only, tree)?)])
            }
            (Shape::Tuple | Shape::Vector, Kind::List(elements), fields) if elements.len() == fields.len() => {
                let checked = fields.iter().zip(elements.iter()).map(|(field, element)| self.field(field, element));
                Fields::new(checked.enumerate().filter_map(|(position, node)| Some((position, node?))).collect())
            }
            (shape, Kind::Plain(arm) | Kind::Quoted(arm), _) if shape == Shape::Union || self.is_bare_arm(id, arm) => {
                let entry = Entry::new(&**arm, tree.span, Tree::new(tree.span, Kind::Null));
                return self.message(id, &Tree::map(tree.span, vec![entry]));
            }
            (Shape::Union, Kind::Map(entries), _) if entries.is_empty() => {
                return self.expected(&format!("a variant of `{}`", message.name), tree);
            }
            (_, Kind::Map(entries), _) => self.fields(id, entries, &()),
            (Shape::Tuple | Shape::Vector, Kind::List(_), fields) => {
                return self.wrong(super::wrong_length(fields.len(), tree), tree);
            }
            (Shape::Tuple | Shape::Vector, _, fields) => {
                return self.expected(&format!("a list of {}", fields.len()), tree);
            }
            (Shape::Components, ..) => return self.expected("a mapping of components, such as `{ Health: {} }`", tree),
            _ => return self.wrong(no_mapping(message, tree, &self.path), tree),
        };
        if message.shape == Shape::Union && fields.written().is_empty() {
            return (!self.lenient).then(|| Value::Invalid.at(tree.span));
        }
        Some(Value::Message(fields).at(tree.span))
    }

    pub fn fields(&mut self, id: MessageId, entries: &[Entry], extras: &dyn Extras) -> Fields {
        let message = &self.catalog.schema[id];
        let mut fields: Vec<(usize, Node)> = Vec::with_capacity(entries.len());
        let mut seen: Vec<(usize, &Entry)> = Vec::with_capacity(entries.len());
        let (mut misspelt, mut seen_extras) = (Vec::new(), Vec::<&Entry>::new());
        for entry in entries {
            // Only enum values fold their spaces.
            let is_spelled = |at: &usize| !entry.key.contains(' ') || message.fields[*at].json_name == entry.key;
            let Some(position) = self.catalog.field(id, &entry.key).filter(is_spelled) else {
                if !extras.takes(&entry.key) {
                    misspelt.extend(self.unknown(message, entry, extras).map(|meant| (meant, entry.span)));
                } else if let Some(first) = seen_extras.iter().find(|first| first.key == entry.key) {
                    if !entry.merged {
                        self.problems.push(entry.duplicate_of(first.span));
                    }
                } else if extras.is_passed_over(&entry.key) {
                    seen_extras.push(entry);
                }
                continue;
            };
            let field = &message.fields[position];
            if !matches!(message.shape, Shape::Components | Shape::Union) && self.is_blank(&field.ty, &entry.value) {
                continue;
            }
            let is_rival = |(other, first): &&(usize, &Entry)| {
                let both_set = message.shape == Shape::Union || !(entry.value.is_null() || first.value.is_null());
                *other == position || field.oneof.is_some() && message.fields[*other].oneof == field.oneof && both_set
            };
            match seen.iter().find(is_rival) {
                Some(_) if entry.merged => {}
                Some((other, first)) if *other != position => self.leave_out(field, entry, second_arm(entry, first)),
                Some((_, first)) if entry.renamed => {
                    let help = format!("oracle.toml renames this key to `{}`; keep one of them", entry.key);
                    self.leave_out(field, entry, entry.duplicate_of(first.span).help(help));
                }
                Some((_, first)) => self.problems.push(entry.duplicate_of(first.span)),
                None => {
                    seen.push((position, entry));
                    fields.extend(self.entry(message, field, entry).map(|node| (position, node)));
                }
            }
        }
        if self.is_in_list {
            self.null_arms(message, &seen, &mut fields);
        }
        // The field that a typo stands for is not also reported as missing.
        for (position, span) in misspelt {
            if !self.lenient && fields.iter().all(|(written, _)| *written != position) {
                fields.push((position, Value::Invalid.at(span)));
            }
        }
        Fields::new(fields)
    }

    /// Whether a mapping names the field of a one-field tuple. Otherwise it is that field's value.
    fn is_written_as_fields(&self, only: &Field, tree: &Tree) -> bool {
        let Kind::Map(entries) = &tree.kind else { return false };
        match only.ty.present() {
            Type::Map(..) => false,
            ty if ty.axes().is_some() => entries.iter().all(|entry| entry.key == only.name),
            // `{}` is no variant, so it asks for the default one.
            Type::Message(id) if self.catalog.schema[*id].shape == Shape::Union => entries.is_empty(),
            ty => !matches!(ty.leaf(), Type::Message(_)) && !self.has_operators(ty, entries),
        }
    }

    /// Whether `name` alone sets an arm of the message, as in `- cleanse`.
    fn is_bare_arm(&self, id: MessageId, name: &str) -> bool {
        let field = self.catalog.field(id, name).map(|position| &self.catalog.schema[id].fields[position]);
        self.is_in_list && field.is_some_and(|field| self.catalog.is_empty_arm(field))
    }

    /// In a list there is nothing for null to clear, so `- cleanse:` can only mean to set that arm.
    fn null_arms(&mut self, message: &Message, seen: &[(usize, &Entry)], fields: &mut [(usize, Node)]) {
        for oneof in 0..message.oneofs.len() {
            let is_arm = |position: usize| message.fields[position].oneof == Some(oneof);
            let mut arms: Vec<_> = fields.iter_mut().filter(|(position, _)| is_arm(*position)).collect();
            if arms.iter().any(|(_, node)| !node.is_null()) {
                continue;
            }
            if let [(position, node)] = arms.as_mut_slice()
                && self.catalog.is_empty_arm(&message.fields[*position])
            {
                node.value = Value::Message(Fields::default());
            } else if let Some((position, entry)) = seen.iter().find(|(at, entry)| is_arm(*at) && entry.value.is_null())
            {
                let field = &message.fields[*position];
                let text =
                    format!("{} has no value, so `{}` is not set", quoted(&entry.key), message.oneofs[oneof].name);
                let is_message = matches!(field.ty.present(), Type::Message(_));
                let help = if is_message { "write `{}` after it to set it" } else { "give it a value, or remove it" };
                self.problems
                    .push(Problem::new(Code::NullArm, entry.span, text).help(help).about(&self.path, &field.name));
            }
        }
    }

    /// Reports an entry that has no place in the message. A lenient table leaves it out with a warning.
    fn leave_out(&mut self, field: &Field, entry: &Entry, problem: Problem) {
        self.under(&field.name, |this| this.wrong(problem, &entry.value));
    }

    fn entry(&mut self, message: &Message, field: &Field, entry: &Entry) -> Option<Node> {
        if !matches!(message.shape, Shape::Components | Shape::Union) {
            return self.field(field, &entry.value);
        }
        // A name with nothing after it takes its defaults, and is known by where it is named.
        let node = if entry.value.is_null() || self.is_blank(&field.ty, &entry.value) {
            Value::Message(Fields::default()).derived()
        } else {
            self.field(field, &entry.value)?
        };
        Some(node.value.at(entry.span))
    }

    /// Reports an unknown key, and returns the field that it probably means.
    fn unknown(&mut self, message: &Message, entry: &Entry, extras: &dyn Extras) -> Option<usize> {
        // Suggest the spelling that the author's own key has.
        let is_snake =
            entry.key.contains('_') || message.origin == Origin::Proto && !entry.key.contains(char::is_uppercase);
        let own = message.fields.iter().enumerate().filter(|(_, field)| field.writable);
        let own = own.map(|(position, field)| (position, if is_snake { &*field.name } else { &*field.json_name }));
        let own_names = own.clone().map(|(_, name)| name);
        let nearest = names::nearest(&entry.key, own_names.clone().chain(extras.names()));
        let cut_at_comma =
            (entry.bare && !entry.key.contains(':')).then(|| "in `{ }`, put text that has a comma in quotes".into());
        let advice = nearest.map(Help::did_you_mean).or(cut_at_comma).or_else(|| names::choices(own_names));
        let problem = match message.shape {
            Shape::Components => self.catalog.unknown_component(&entry.key, entry.span),
            Shape::Union => Some(unknown(Code::UnknownEnum, "variant", message, entry).maybe_help(advice)),
            _ => {
                Some(unknown(Code::UnknownField, "field", message, entry).maybe_help(advice.or(fallback_help(message))))
            }
        };
        if let Some(problem) = problem {
            self.under(&entry.key, |this| this.wrong(problem, &entry.value));
        }
        own.into_iter().find(|(_, name)| Some(*name) == nearest).map(|(position, _)| position)
    }
}

fn unknown(code: Code, what: &str, message: &Message, entry: &Entry) -> Problem {
    Problem::new(code, entry.span, format!("`{}` has no {what} {}", message.name, quoted(&entry.key)))
}

fn no_mapping(message: &Message, tree: &Tree, path: &str) -> Problem {
    let text = format!("expected a mapping with the keys of `{}`, found {}", message.name, tree.describe());
    let first = message.fields.first().filter(|_| message.origin == Origin::Proto && tree.text().is_some());
    let help = first.map(|Field { name, .. }| {
        format!("write `{{ {name}: … }}`, or let oracle.toml do it: `rename = {{ \"{path}\" = \"{path}.{name}\" }}`")
    });
    Problem::new(Code::Type, tree.span, text).maybe_help(help)
}

fn fallback_help(message: &Message) -> Option<Help> {
    (message.span != Span::NONE)
        .then(|| "add the field to the schema, or list the key under `rename` or `ignore` in oracle.toml".into())
}

fn second_arm(entry: &Entry, first: &Entry) -> Problem {
    Problem::new(
        Code::Type,
        entry.span,
        format!("{} and {} cannot both be set", quoted(&first.key), quoted(&entry.key)),
    )
    .related(first.span, "the other is here")
    .help("they are alternatives; keep one")
}
