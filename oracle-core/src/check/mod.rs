//! The one checker: an untyped tree and a type in, a typed value and its problems out.

mod axes;
mod defaults;
pub mod dynamic;
mod message;
mod named;
pub mod number;
mod operators;
mod scalar;
mod time;

pub use message::Extras;
pub use named::layer_number;
pub use operators::{LIST_OPERATORS, NUMBER_OPERATORS};
pub use scalar::number_value;

pub use defaults::typed_defaults;

use crate::diagnostic::{Code, Problem, Problems, quoted};
use crate::schema::Catalog;
use crate::value::{Node, Value};
use oracle_schema::model::{Field, Reading, Shape, Type};
use oracle_syntax::{Entry, Kind, Tree};

/// Each method gives None for a value that is left out: a blank, or a wrong one in a lenient table.
/// It gives [`Value::Invalid`] for one that is an error.
pub struct Checker<'a> {
    catalog: &'a Catalog,
    lenient: bool,
    /// Whether the current value may be written as operators.
    takes_operators: bool,
    /// Whether the current value is laid over another.
    is_inheriting: bool,
    /// Whether the current value is an element of a list, or lies inside one.
    is_in_list: bool,
    /// The keys that lead to the current value.
    path: String,
    pub problems: &'a mut Problems,
}

impl<'a> Checker<'a> {
    pub fn new(catalog: &'a Catalog, lenient: bool, problems: &'a mut Problems) -> Self {
        let path = String::new();
        Self { catalog, lenient, takes_operators: false, is_inheriting: false, is_in_list: false, path, problems }
    }

    /// Checks a record, where operators may stand.
    pub fn for_record(self, is_inheriting: bool) -> Self {
        Self { takes_operators: true, is_inheriting, ..self }
    }

    pub fn field(&mut self, field: &Field, tree: &Tree) -> Option<Node> {
        let outer = (self.lenient, self.takes_operators);
        // A record cannot do without a required value, so leaving it out is no way to go on.
        self.lenient &= !field.rules.required || matches!(field.ty.leaf(), Type::Message(_));
        self.takes_operators &= field.takes_operators;
        let mut node = self.under(&field.name, |this| this.value(&field.ty, field, tree));
        if let Some(node) = &mut node {
            self.share_default(field, node);
        }
        (self.lenient, self.takes_operators) = outer;
        node
    }

    fn under<T>(&mut self, key: &str, check: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.path.len();
        self.path.extend([if outer == 0 { "" } else { "." }, key]);
        let checked = check(self);
        self.path.truncate(outer);
        checked
    }

    fn value(&mut self, ty: &Type, field: &Field, tree: &Tree) -> Option<Node> {
        match (ty, &tree.kind) {
            (Type::Unknown, _) => Some(Value::Invalid.at(tree.span)),
            (_, Kind::Quoted(_)) if self.is_blank(ty, tree) => None,
            (_, Kind::Map(entries)) if self.has_operators(ty, entries) => self.operators(ty, field, tree),
            (Type::Optional(inner), _) => self.value(inner, field, tree),
            (Type::Text, Kind::CommentedColor) => self.wrong(commented_color(tree), tree),
            (_, Kind::Null | Kind::CommentedColor) => Some(Value::Null.at(tree.span)),
            (Type::Message(id), _) => self.message(*id, tree),
            (Type::List(element), _) => self.list(element, field, tree),
            (Type::Array(element, _), Kind::Map(entries)) if let Some(axes) = ty.axes() => {
                self.axes(axes, element, field, entries, tree)
            }
            (Type::Array(element, length), _) => self.array(element, *length, field, tree),
            (Type::Map(key, value), _) => self.map(key, value, field, tree),
            (Type::Dynamic(kind), _) => self.dynamic_field(*kind, tree),
            _ if field.reading != Reading::Plain => self.named(field.reading, tree),
            _ => {
                self.note_sign(ty, tree);
                self.scalar(ty, &field.rules, tree)
            }
        }
    }

    /// Whether `tree` is empty text for a type that has no such value. It then counts as not written.
    fn is_blank(&self, ty: &Type, tree: &Tree) -> bool {
        if !tree.is_blank() {
            return false;
        }
        let schema = &self.catalog.schema;
        match ty {
            Type::Bool | Type::Int(_) | Type::F32 | Type::F64 | Type::Timestamp | Type::Duration => true,
            Type::Enum(id) => !schema[*id].values.iter().flat_map(|value| &value.spellings).any(String::is_empty),
            Type::Ref(reference) => reference.number.is_some(),
            Type::Optional(inner) | Type::List(inner) => self.is_blank(inner, tree),
            Type::Message(id) => match (schema[*id].shape, schema[*id].fields.as_slice()) {
                (Shape::Tuple, [only]) => self.is_blank(&only.ty, tree),
                (shape, _) => shape == Shape::Union,
            },
            _ => false,
        }
    }

    /// Checks an element of a list or an array.
    fn list_element(&mut self, ty: &Type, field: &Field, tree: &Tree) -> Option<Node> {
        let outer = std::mem::replace(&mut self.is_in_list, true);
        let node = self.element(ty, field, tree);
        self.is_in_list = outer;
        node
    }

    /// In a list, null is kept only where the element's type can hold it.
    fn element(&mut self, ty: &Type, field: &Field, tree: &Tree) -> Option<Node> {
        match ty {
            Type::Dynamic(kind) if tree.is_null() => self.dynamic_field(*kind, tree),
            _ => self.value(ty, field, tree),
        }
    }

    fn list(&mut self, element: &Type, field: &Field, tree: &Tree) -> Option<Node> {
        if is_failed_list(tree) {
            let problem = Problem::new(Code::Type, tree.span, "this looks like a list, but YAML reads it as one text");
            return self
                .wrong(problem.help("start each element with `-` and a space, or put the text in quotes"), tree);
        }
        if let Some(group) = tree.elements().windows(2).find_map(thousands) {
            let problem = Problem::new(Code::Type, group.span, "this comma separates two elements, and not thousands");
            return self.wrong(problem.help("leave the comma out, or put a space after it"), tree);
        }
        let holds_null = matches!(element, Type::Optional(_) | Type::Dynamic(_));
        let mut elements = Vec::with_capacity(tree.elements().len());
        let checked = tree.elements().iter().filter_map(|one| self.list_element(element, field, one));
        elements.extend(checked.filter(|node| holds_null || !node.is_null()));
        Some(Value::List(elements.into()).at(tree.span))
    }

    fn array(&mut self, element: &Type, length: usize, field: &Field, tree: &Tree) -> Option<Node> {
        let written = tree.elements();
        if written.len() != length {
            return self.wrong(wrong_length(length, tree), tree);
        }
        let is_gap =
            |one: &&Tree| one.is_null() && !matches!(element, Type::Optional(_)) || self.is_blank(element, one);
        if let Some(gap) = written.iter().find(is_gap) {
            return self.expected(&format!("each of {length} values"), gap);
        }
        let elements: Vec<_> = written.iter().map(|one| self.list_element(element, field, one)).collect();
        Some(Value::list(elements.into_iter().collect::<Option<Vec<_>>>()?).at(tree.span))
    }

    fn map(&mut self, key: &Type, value: &Type, field: &Field, tree: &Tree) -> Option<Node> {
        let Some(entries) = tree.entries() else { return self.expected("a mapping", tree) };
        let checked = entries.iter().filter_map(|entry| {
            self.under(&entry.key, |this| {
                this.refuse_bare(entry)?;
                let key = this.scalar(key, &Default::default(), &Tree::quoted(entry.span, &*entry.key))?;
                let key = if key.is_null() { Value::text("").at(entry.span) } else { key };
                Some((entry, key, this.element(value, field, &entry.value)?))
            })
        });
        let checked = checked.collect();
        Some(self.sorted_map(checked).at(tree.span))
    }

    /// Refuses a key with no value, as in `{ str:1 }`. In a map any key is valid, so this typo would pass.
    fn refuse_bare(&mut self, entry: &Entry) -> Option<()> {
        if !entry.bare {
            return Some(());
        }
        let help = match entry.key.contains(':') {
            true => "put a space after the colon",
            false => "write `key: value`, and put text that holds a comma in quotes",
        };
        let message = format!("YAML reads {} as a key with no value", quoted(&entry.key));
        self.wrong(Problem::new(Code::Type, entry.span, message).help(help), &entry.value);
        None
    }

    /// Sorts a map's entries by key, and reports the keys that are given twice.
    fn sorted_map(&mut self, mut entries: Vec<(&Entry, Node, Node)>) -> Value {
        entries.retain(|(_, key, _)| !key.is_invalid());
        entries.sort_by(|(_, a, _), (_, b, _)| a.key_order(b));
        entries.dedup_by(|(entry, key, _), (first, first_key, _)| {
            let is_repeat = key == first_key;
            if is_repeat && !entry.merged {
                self.problems.push(entry.duplicate_of(first.span));
            }
            is_repeat
        });
        Value::Map(entries.into_iter().map(|(_, key, value)| (key, value)).collect::<Vec<_>>().into())
    }

    fn expected(&mut self, what: &str, tree: &Tree) -> Option<Node> {
        self.wrong(Problem::new(Code::Type, tree.span, format!("expected {what}, found {}", tree.describe())), tree)
    }

    fn wrong(&mut self, problem: Problem, tree: &Tree) -> Option<Node> {
        self.problems.push(problem.warning_if(self.lenient).about(&self.path, tree.gist()));
        (!self.lenient).then(|| Value::Invalid.at(tree.span))
    }
}

/// Lines that start with `-a` or `• a` run together, and would pass for a list of one.
fn is_failed_list(tree: &Tree) -> bool {
    let Kind::Plain(text) = &tree.kind else { return false };
    let bullet = text.chars().next().filter(|first| matches!(first, '-' | '–' | '—' | '•' | '+'));
    // Each line break became a space, and took the indentation with it.
    let is_folded = tree.span.range().len() > text.len();
    bullet.is_some_and(|bullet| is_folded && text.contains(&format!(" {bullet}")))
}

/// The `000` of `[1,000]`. Without a leading zero, as in `[10,100]`, two numbers are as likely.
fn thousands<'t>(pair: &'t [Tree<'t>]) -> Option<&'t Tree<'t>> {
    let [Tree { kind: Kind::Plain(first), span, .. }, group @ Tree { kind: Kind::Plain(second), .. }] = pair else {
        return None;
    };
    let is_group = |text: &str| text.len() <= 3 && text.bytes().all(|byte| byte.is_ascii_digit());
    let is_number = is_group(first) && !first.starts_with('0') && is_group(second) && second.starts_with('0');
    (span.end + 1 == group.span.start && second.len() == 3 && is_number).then_some(group)
}

fn commented_color(tree: &Tree) -> Problem {
    Problem::new(Code::Type, tree.span, "this has no value, since `#` starts a comment")
        .help("put the colour in quotes")
}

fn wrong_length(length: usize, tree: &Tree) -> Problem {
    Problem::new(Code::Type, tree.span, format!("expected a list of {length}, found {}", tree.elements().len()))
}
