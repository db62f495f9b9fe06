//! A header's columns: the key path that each stands for, and the type of its cells.

use super::shape::Shape;
use crate::config::SheetConfig;
use crate::diagnostic::{Code, Help, Problem, Problems, quoted};
use crate::read::record::TableReader;
use crate::schema::Catalog;
use crate::value::Node;
use oracle_schema::model::{Field, Span, Type};
use oracle_syntax::names::{fold, same_name};
use oracle_syntax::sheet::Cell;
use oracle_syntax::{Entry, Kind, NESTING_LIMIT, Tree};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Step {
    Key(String),
    Position(usize),
}

pub struct Column<'a> {
    /// Its place in the sheet, from 0.
    pub number: usize,
    pub span: Span,
    /// The way to its value in a record, after `rename`, with each field under its JSON name.
    pub path: Vec<Step>,
    pub ty: Type,
    /// The innermost field on that way. None for a key that every table takes, such as `inherits`.
    pub field: Option<&'a Field>,
    /// Whether it names the row's record.
    pub is_id: bool,
}

pub(super) struct Columns<'a> {
    pub all: Vec<Column<'a>>,
    /// For each of the sheet's columns that has a heading, its position in `all` if it is read.
    positions: Vec<Option<Option<usize>>>,
    pub shape: Shape,
    /// The fields that unknown headings may be typos of, as invalid values.
    misspelt: Node,
}

impl<'a> Columns<'a> {
    /// None if `into` names no list.
    pub fn new<'c>(
        reader: &'a TableReader<'a>,
        config: &SheetConfig,
        file: u32,
        header: impl Iterator<Item = Cell<'c>>,
        naming: &[usize],
        problems: &mut Problems,
    ) -> Option<Self> {
        let mut prefix: Vec<_> = config.into.iter().flat_map(|(into, _)| into.value.split('.')).collect();
        let mut has_bare_elements = false;
        if let Some((into, _)) = &config.into {
            let Some(Type::List(element)) =
                resolve(reader, &prefix, into.span).ok().flatten().map(|(column, _)| column.ty.present().clone())
            else {
                problems.push(Problem::new(
                    Code::Config,
                    into.span,
                    format!("{} is no list in the records of `{}`", quoted(&into.value), reader.config.name),
                ));
                return None;
            };
            has_bare_elements = !matches!(element.present(), Type::Message(_) | Type::Dynamic(_));
            prefix.push("0");
        }

        let mut columns =
            Self { all: Vec::new(), positions: Vec::new(), shape: Shape::Empty, misspelt: Node::empty_message() };
        let mut paths = Shape::Empty;
        for cell in header {
            let (span, heading, is_id) =
                (Span::new(file, cell.range.clone()), cell.text.trim(), naming.contains(&cell.column));
            columns.positions.resize(cell.column, None);
            columns.positions.push(Some(None));
            let own = heading.splitn(NESTING_LIMIT / 2, '.').map(str::trim).filter(|_| !has_bare_elements);
            let keys: Vec<_> = prefix.iter().copied().chain(own).collect();
            let (column, written) = match resolve(reader, &keys, span) {
                _ if heading.starts_with('#') || is_id && has_bare_elements => continue,
                Ok(Some(found)) => found,
                // `by` need not be a field of the elements.
                Ok(None) | Err(_) if is_id && config.into.is_some() => continue,
                Ok(None) => continue,
                // The schema's own error has been reported.
                Err(_) if !reader.catalog.tables[reader.table.0].is_known => continue,
                Err(probe) => {
                    columns.report_unknown(reader, heading, span, &probe, problems);
                    continue;
                }
            };
            let position = columns.all.len();
            match paths
                .insert(&column.path, position)
                .and_then(|()| columns.shape.insert(&written[prefix.len()..], position))
            {
                Ok(()) => {
                    columns.positions[cell.column] = Some(Some(position));
                    columns.all.push(Column { number: cell.column, is_id, ..column });
                }
                Err(other) => {
                    let problem = Problem::new(
                        Code::DuplicateKey,
                        span,
                        format!("the column {} gives what another gives", quoted(heading)),
                    );
                    let first = columns.all.get(other).map_or(Span::NONE, |other| other.span);
                    problems.push(
                        problem
                            .related(first, "the other column")
                            .help("keep one of them, or start one's heading with `#`"),
                    );
                }
            }
        }
        Some(columns)
    }

    /// The checker knows the names, so it is shown a record that has only this key.
    fn report_unknown(
        &mut self,
        reader: &TableReader,
        heading: &str,
        span: Span,
        probe: &Tree,
        problems: &mut Problems,
    ) {
        let (mut found, before) = (Vec::new(), problems.len());
        let value = reader.fields(probe, &mut found);
        for (field, node) in
            value.fields().iter().flat_map(|fields| fields.iter()).filter(|(_, node)| node.is_invalid())
        {
            self.misspelt.set(field, node.clone());
        }
        for mut problem in found.into_iter().filter(|problem| problem.code != Code::Type).take(1) {
            problem.span = span;
            if problem.help.as_ref().is_none_or(|help| help.meant.is_none()) {
                problem.help =
                    Some(Help::followed_by(problem.help.take(), "to skip a column, start its heading with `#`"));
            }
            problems.push(problem);
        }
        if problems.len() == before {
            let problem =
                Problem::new(Code::UnknownField, span, format!("{} leads to no value of a record", quoted(heading)));
            let help = "a heading is keys joined by `.`, with a number for an element of a list, as in `recipe.0.item`";
            problems.push(problem.help(help).warning_if(reader.config.lenient));
        }
    }

    pub fn has_heading(&self, column: usize) -> bool {
        self.positions.get(column).is_some_and(Option::is_some)
    }

    pub fn position(&self, column: usize) -> Option<usize> {
        *self.positions.get(column)?.as_ref()?
    }

    /// Keeps a field from being reported as missing in every row, if its heading has a typo.
    pub fn mark_misspelt(&self, record: &mut Node) {
        for (field, node) in self.misspelt.fields().iter().flat_map(|fields| fields.iter()) {
            if record.get(field).is_none() {
                record.set(field, node.clone());
            }
        }
    }
}

/// The column that `keys` head, and the way to its value before `rename`. None if `ignore` has it. The error is a record that
/// has only that key.
fn resolve<'a>(
    reader: &'a TableReader<'a>,
    keys: &[&str],
    span: Span,
) -> Result<Option<(Column<'a>, Vec<Step>)>, Tree<'static>> {
    let step = |key: &&str| {
        key.parse()
            .ok()
            .filter(|_| !key.starts_with('+'))
            .map_or_else(|| Step::Key(key.replace(' ', "_")), Step::Position)
    };
    let mut written: Vec<_> = keys.iter().map(step).collect();
    // Each span tells which of `keys` a step came from.
    let probe = written.iter().enumerate().rfold(Tree::quoted(span, "0"), |inner, (at, step)| match step {
        Step::Key(key) => Tree::map(span, vec![Entry::new(key.clone(), Span::new(0, at..at), inner)]),
        Step::Position(_) => Tree::list(Span::new(0, at..at), vec![inner]),
    });
    let reshaped = reader.reshaped(&probe);
    let root = Type::Message(reader.catalog.tables[reader.table.0].message);
    let (mut tree, mut column) =
        (&*reshaped, Column { number: 0, span, path: Vec::new(), ty: root, field: None, is_id: false });
    let unknown = || super::cell::placed(&reshaped, &|_| span);
    loop {
        let (key, from, inner) = match &tree.kind {
            Kind::Map(entries) => match entries.first() {
                Some(entry) => (Some(&*entry.key), Some(entry.span).filter(|_| !entry.renamed), &entry.value),
                None => return Ok(None),
            },
            Kind::List(elements) => (None, Some(tree.span), &elements[0]),
            _ => return Ok(Some((column, written))),
        };
        let from = from.filter(|from| *from != span).map(|from| from.start as usize);
        let step = key.map_or_else(|| written[from.unwrap_or(0)].clone(), |key| Step::Key(key.to_owned()));
        let is_free_key = matches!(column.ty.present(), Type::Map(..))
            || matches!(column.ty.present(), Type::Dynamic(_)) && key.is_some();
        let step = match from.filter(|_| is_free_key) {
            Some(from) => {
                written[from] = Step::Key(keys[from].to_owned());
                written[from].clone()
            }
            None => step,
        };
        let translations = reader.catalog.config.locales.as_ref().and_then(|locales| locales.key.as_deref());
        // The keys below that one are checked with the rest of a record's translations.
        if matches!(column.path.first().unwrap_or(&step), Step::Key(first) if translations.is_some_and(|own| same_name(own, first)))
        {
            column.ty = Type::Text;
            column.path.push(step);
        } else if enter(reader.catalog, &mut column, &step).is_none() {
            let own = key.filter(|key| column.path.is_empty() && reader.is_own_key(key)).ok_or_else(unknown)?;
            column.ty = own_type(own);
            column.path.push(Step::Key(fold(own)));
        }
        tree = inner;
    }
}

/// The type of a key that a table takes besides its fields.
fn own_type(key: &str) -> Type {
    let is_any = |names: &[&str]| names.iter().any(|name| same_name(name, key));
    let id = || Type::id_of(crate::config::PREFABS);
    match () {
        () if is_any(&["abstract", "draft"]) => Type::Bool,
        () if is_any(&["inherits", "aliases", "basePrefabId"]) => id().list(),
        () => id(),
    }
}

/// Takes the column one step further into its value.
fn enter<'a>(catalog: &'a Catalog, column: &mut Column<'a>, step: &Step) -> Option<()> {
    let (mut name, ty) = (step.clone(), column.ty.present());
    column.ty = match (ty, step) {
        (Type::Message(id), _) if let Some(only) = catalog.schema[*id].only_field() => {
            (column.ty, column.field) = (only.ty.clone(), Some(only));
            return enter(catalog, column, step);
        }
        (Type::Message(id), _) => {
            let message = &catalog.schema[*id];
            let field = match step {
                Step::Key(key) => &message.fields[catalog.field(*id, key)?],
                Step::Position(at) => message.fields.get(*at).filter(|_| message.is_rust())?,
            };
            (name, column.field) = (Step::Key(field.json_name.clone()), Some(field));
            field.ty.clone()
        }
        (Type::List(element) | Type::Array(element, _), Step::Position(_)) | (Type::Map(_, element), _) => {
            (**element).clone()
        }
        (Type::Array(element, _), Step::Key(key)) if ty.axes()?.iter().any(|axis| same_name(axis, key)) => {
            (**element).clone()
        }
        (Type::Dynamic(_) | Type::Unknown, _) => ty.clone(),
        (Type::Int(_) | Type::F32 | Type::F64, Step::Key(key)) if key == "$mul" || key == "$add" => Type::F64,
        (Type::List(_), Step::Key(key)) if crate::check::LIST_OPERATORS.contains(&key.as_str()) => ty.clone(),
        _ => return None,
    };
    column.path.push(name);
    Some(())
}
