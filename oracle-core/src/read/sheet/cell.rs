//! One cell as the tree that a page would have there. The column's type decides what its text means.

use super::{Column, Sheet, plain_number};
use crate::config::SheetConfig;
use crate::diagnostic::{Code, Problem, quoted};
use crate::schema::Catalog;
use oracle_schema::model::{Span, Type};
use oracle_syntax::sheet::{Cell, CellKind};
use oracle_syntax::{Entry, Format, Kind, Tree};
use std::borrow::Cow;

/// What a spreadsheet saves in a CSV file for a formula that failed, in English and in German.
const ERRORS: [&str; 13] = [
    "#N/A",
    "#REF!",
    "#DIV/0!",
    "#VALUE!",
    "#NAME?",
    "#NUM!",
    "#NULL!",
    "#SPILL!",
    "#NV",
    "#BEZUG!",
    "#WERT!",
    "#ZAHL!",
    "#ÜBERLAUF!",
];
const TRUE: [&str; 5] = ["1", "WAHR", "VRAI", "VERDADERO", "VERO"];
const FALSE: [&str; 4] = ["0", "FALSCH", "FAUX", "FALSO"];

fn is_libre_office_error(text: &str) -> bool {
    ["Err:", "Fehler:"].iter().any(|word| text.strip_prefix(word).is_some_and(|code| code.parse::<u16>().is_ok()))
}

fn is_error(cell: &Cell) -> bool {
    cell.kind == CellKind::Error || ERRORS.contains(&cell.text) || is_libre_office_error(cell.text)
}

/// Whether a row or a column that starts with this cell is passed over. A colour such as `#4CAF50` is a value.
pub fn is_comment(cell: &Cell) -> bool {
    let is_colour =
        |digits: &str| matches!(digits.len(), 6 | 8) && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
    cell.text.trim().strip_prefix('#').is_some_and(|rest| !is_colour(rest)) && !is_error(cell)
}

/// Whether a spreadsheet would take `text`, less its apostrophes, for a formula or an error, or we for a comment.
fn needs_apostrophe(text: &str) -> bool {
    let text = text.trim_start_matches('\'');
    text.trim_start().starts_with(['=', '+', '-', '@', '#']) || is_libre_office_error(text)
}

/// Text as a CSV file must have it to stay text. Reading the cell takes the apostrophe away again.
pub fn escaped(text: &str) -> Cow<'_, str> {
    if needs_apostrophe(text) { format!("'{text}").into() } else { text.into() }
}

/// A copy of `tree` whose spans have been moved.
pub(super) fn placed(tree: &Tree, place: &dyn Fn(Span) -> Span) -> Tree<'static> {
    let entry = |entry: &Entry| Entry {
        bare: entry.bare,
        merged: entry.merged,
        ..Entry::new(entry.key.to_string(), place(entry.span), placed(&entry.value, place))
    };
    let span = place(tree.span);
    match &tree.kind {
        Kind::Null => Tree::new(span, Kind::Null),
        Kind::CommentedColor => Tree::new(span, Kind::CommentedColor),
        Kind::Plain(text) => Tree::new(span, Kind::Plain(text.to_string().into())),
        Kind::Quoted(text) => Tree::quoted(span, text.to_string()),
        Kind::List(elements) => Tree::list(span, elements.iter().map(|element| placed(element, place)).collect()),
        Kind::Map(entries) => Tree::map(span, entries.iter().map(entry).collect()),
    }
}

/// Reads text that was typed or pasted, as a sheet's cell of the type `ty` is read.
pub fn typed_cell<'a>(catalog: &'a Catalog, ty: &Type, text: &'a str) -> Result<Tree<'a>, Problem> {
    // A point alone is always a decimal point, as in a file with commas between its cells.
    let separator = Some(if text.contains(',') { b'\t' } else { b',' });
    let cell = Cell { column: 0, range: 0..text.len(), text, kind: CellKind::Text };
    CellReader { catalog, config: None, separator, file: 0 }.value(ty, false, &cell)
}

impl<'a> Sheet<'a> {
    fn cell_reader(&self) -> CellReader<'a> {
        let (catalog, separator) = (self.reader.catalog, self.grid.separator);
        CellReader { catalog, config: Some(self.config), separator, file: self.file }
    }

    pub fn unescaped<'t>(&self, text: &'t str) -> &'t str {
        self.cell_reader().unescaped(text)
    }

    pub fn value(&self, column: &Column, cell: &Cell<'a>) -> Result<Tree<'a>, Problem> {
        self.cell_reader().value(&column.ty, column.is_id, cell)
    }
}

struct CellReader<'a> {
    catalog: &'a Catalog,
    /// None for text that is in no sheet.
    config: Option<&'a SheetConfig>,
    /// None for a workbook.
    separator: Option<u8>,
    file: u32,
}

impl<'a> CellReader<'a> {
    fn span(&self, cell: &Cell) -> Span {
        Span::new(self.file, cell.range.clone())
    }

    fn unescaped<'t>(&self, text: &'t str) -> &'t str {
        text.strip_prefix('\'').filter(|rest| self.separator.is_some() && needs_apostrophe(rest)).unwrap_or(text)
    }

    fn value(&self, ty: &Type, is_id: bool, cell: &Cell<'a>) -> Result<Tree<'a>, Problem> {
        let (span, text, mut ty) = (self.span(cell), cell.text, ty.present());
        while let Type::Message(id) = ty
            && let Some(only) = self.catalog.schema[*id].only_field()
        {
            ty = only.ty.present();
        }
        let wrong =
            |message: String, help: &str| Err(Problem::new(Code::Type, span, message).help(help).about("", text));
        match cell.kind {
            // In a workbook, an error is no text, so text that looks like one is meant.
            _ if is_error(cell) && (cell.kind == CellKind::Error || self.separator.is_some()) => {
                return wrong(format!("this cell has the error {}", quoted(text)), "mend its formula");
            }
            CellKind::NoResult => {
                return wrong(
                    "this formula was saved without its result".to_owned(),
                    "open the workbook in a spreadsheet program, and save it again",
                );
            }
            CellKind::Date if *ty.leaf() != Type::Timestamp => {
                let help =
                    "a spreadsheet turns text such as `1-2` into a date; format the column as text, and type it again";
                return wrong("this cell holds a date or a time, and its field is no `Timestamp`".to_owned(), help);
            }
            CellKind::Misquoted => {
                return wrong(
                    "this cell has quotes that do not enclose it".to_owned(),
                    "put nothing before or after them, and write a quote in the text as `\"\"`",
                );
            }
            CellKind::Number
                if text.trim_start_matches('-').len() > 15
                    && !text.contains('.')
                    && !matches!(ty, Type::F32 | Type::F64) =>
            {
                return wrong(
                    "a spreadsheet keeps only 15 digits of a number, and this has more".to_owned(),
                    "format the column as text, and type it again",
                );
            }
            _ => {}
        }
        let (text, trimmed) = (self.unescaped(text), self.unescaped(text.trim()));
        let is_bracketed = matches!(
            (trimmed.chars().next(), trimmed.chars().next_back()),
            (Some('['), Some(']')) | (Some('{'), Some('}'))
        );
        match ty {
            Type::Text if !is_id => Ok(Tree::quoted(span, text)),
            Type::List(_) | Type::Array(..) | Type::Map(..) | Type::Message(_) | Type::Dynamic(_) if is_bracketed => {
                self.yaml(cell, trimmed)
            }
            Type::List(element) | Type::Array(element, _) => {
                let has_names = matches!(element.present(), Type::Ref(_) | Type::Enum(_));
                let parts =
                    trimmed.split(|letter| matches!(letter, '|' | '\n') || has_names && matches!(letter, ',' | ';'));
                let parts = parts.map(str::trim).filter(|part| !part.is_empty());
                let has_fraction = |part| self.number(part, true, span).is_ok_and(|number| number.contains(['.', ',']));
                if matches!(element.present(), Type::Int(_)) && trimmed.contains(',') && parts.clone().any(has_fraction)
                {
                    return wrong(format!("expected whole numbers, found {}", quoted(trimmed)), "part them with `|`");
                }
                Ok(Tree::list(
                    span,
                    parts.map(|part| self.scalar(element.present(), cell, part)).collect::<Result<_, _>>()?,
                ))
            }
            _ => self.scalar(ty, cell, trimmed),
        }
    }

    /// The place of `part`, which is a slice of the cell's text.
    fn span_of(&self, cell: &Cell, part: &str, within: std::ops::Range<usize>) -> Span {
        let start = cell.range.start + (part.as_ptr().addr() - cell.text.as_ptr().addr());
        let is_as_written = cell.range.len() == cell.text.len();
        if is_as_written { Span::new(self.file, start + within.start..start + within.end) } else { self.span(cell) }
    }

    fn yaml(&self, cell: &Cell, text: &str) -> Result<Tree<'a>, Problem> {
        let place = |span: Span| self.span_of(cell, text, span.range());
        match oracle_syntax::parse(Format::Yaml, self.file, text) {
            Ok(document) => Ok(placed(&document.tree, &place)),
            Err(mut problem) => {
                problem.span = self.span(cell);
                problem.related.clear();
                Err(problem)
            }
        }
    }

    fn scalar(&self, ty: &Type, cell: &Cell, text: &'a str) -> Result<Tree<'a>, Problem> {
        let span = self.span_of(cell, text, 0..text.len());
        let plain = |text: Cow<'a, str>| Ok(Tree::new(span, Kind::Plain(text)));
        let is_among = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(text));
        let is_whole = matches!(ty, Type::Int(_)) || matches!(ty, Type::Ref(reference) if reference.number.is_some());
        match ty {
            Type::Bool if is_among(&TRUE) => plain("true".into()),
            Type::Bool if is_among(&FALSE) => plain("false".into()),
            Type::Text => Ok(Tree::quoted(span, text)),
            _ if cell.kind == CellKind::Number => plain(text.into()),
            Type::F32 | Type::F64 if let Some(percent) = text.strip_suffix('%').filter(|number| !number.is_empty()) => {
                plain(format!("{}e-2", self.number(percent.trim_end(), false, span)?).into())
            }
            Type::Duration if self.takes_comma() => plain(text.replace(',', ".").into()),
            _ if is_whole && text.contains("E+") => {
                let problem = Problem::new(
                    Code::Type,
                    span,
                    format!("{} is how a spreadsheet shortens a long number, and has lost digits", quoted(text)),
                );
                Err(problem.help("format the column as text, and type the number again"))
            }
            _ if is_whole || matches!(ty, Type::F32 | Type::F64) => plain(self.number(text, is_whole, span)?),
            _ => plain(text.into()),
        }
    }

    fn decimal(&self) -> Option<char> {
        self.config?.decimal
    }

    /// Whether the sheet writes one and a half as `1,5`, or may.
    fn takes_comma(&self) -> bool {
        self.decimal().map_or(self.separator != Some(b','), |point| point == ',')
    }

    fn number(&self, text: &'a str, is_whole: bool, span: Span) -> Result<Cow<'a, str>, Problem> {
        plain_number(text, self.decimal(), self.takes_comma(), is_whole).ok_or_else(|| {
            let (thousand, one) = (text.replace([',', '.'], ""), text.replace(',', "."));
            let problem = Problem::new(
                Code::Type,
                span,
                format!("{} could be {thousand} or {}", quoted(text), one.trim_end_matches('0').trim_end_matches('.')),
            );
            let help = match self.config {
                Some(_) => "name the sheet's decimal mark in oracle.toml, as in `sheets = [{ file = \"a.csv\", decimal = \".\" }]`",
                None => "write the one that you mean",
            };
            problem.help(help).about("", text)
        })
    }
}
