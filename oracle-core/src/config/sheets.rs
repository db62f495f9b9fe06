//! A table's `sheets`.

use super::section::{self, Section, Text};
use crate::diagnostic::{Code, Problem, quoted};
use crate::features;
use crate::files::path;
use oracle_schema::model::Span;
use oracle_syntax::sheet::SheetFormat;
use oracle_syntax::{Kind, Tree};

pub type Encoding = &'static encoding_rs::Encoding;

#[derive(Clone, Debug)]
pub struct SheetConfig {
    pub file: String,
    pub span: Span,
    pub format: SheetFormat,
    /// In a workbook, the sheet's name.
    pub sheet: Option<String>,
    /// The list that each row is an element of, and the column that names the row's record.
    pub into: Option<(Text, String)>,
    pub encoding: Option<Encoding>,
    /// `,` or `.`.
    pub decimal: Option<char>,
    /// Whether a row with a new id makes a record. If not, it is an error.
    pub creates: bool,
}

impl SheetConfig {
    /// None unless `file` is named as a sheet is.
    pub fn new(file: &str) -> Option<Self> {
        Some(Self {
            file: file.to_owned(),
            span: Span::NONE,
            format: SheetFormat::of(file)?,
            sheet: None,
            into: None,
            encoding: None,
            decimal: None,
            creates: true,
        })
    }

    /// The encoding with this name, such as `windows-1252`.
    pub fn encoding(label: &str) -> Option<Encoding> {
        encoding_rs::Encoding::for_label_no_replacement(label.as_bytes())
    }

    /// What its text is known by among the sources. `table` chooses the sheet of a workbook if nothing else does.
    pub fn source_name(&self, table: &str) -> String {
        if self.format.is_workbook() {
            format!("{}#{}", self.file, self.sheet.as_deref().unwrap_or(table))
        } else {
            self.file.clone()
        }
    }
}

pub(super) fn read(table: &mut Section) -> Vec<SheetConfig> {
    let mut sheets = Vec::new();
    for tree in table.get("sheets").map_or(&[][..], Tree::elements) {
        sheets.extend(match tree.kind {
            Kind::Map(_) => Section::read(tree, table.problems, |entry| with_keys(entry, tree.span)),
            _ => section::text(tree, table.problems).and_then(|file| named(&file, table)),
        });
    }
    sheets
}

fn named(file: &Text, section: &mut Section) -> Option<SheetConfig> {
    let sheet = SheetConfig::new(&path::typed(&file.value)).map(|sheet| SheetConfig { span: file.span, ..sheet });
    match &sheet {
        None => {
            let problem = Problem::new(
                Code::Config,
                file.span,
                format!("{} is no .csv, .tsv, .xlsx or .ods file", quoted(&file.value)),
            );
            section.problems.push(problem.help("name each file, and save one of another kind as one of these"));
        }
        Some(sheet) if sheet.format.is_workbook() && !cfg!(feature = "xlsx") => {
            section.problems.push(features::is_off("xlsx", "a workbook", file.span));
        }
        Some(_) => {}
    }
    sheet
}

fn with_keys(entry: &mut Section, span: Span) -> Option<SheetConfig> {
    if entry.lacks("file") {
        entry.error(span, "this entry needs a `file`");
    }
    let [file, name, into, by, encoding, decimal] =
        ["file", "sheet", "into", "by", "encoding", "decimal"].map(|key| entry.text(key));
    let creates = entry.flag("creates").unwrap_or(true);
    let mut sheet = SheetConfig { creates, ..named(&file?, entry)? };
    if let Some(one) = into.as_ref().xor(by.as_ref()) {
        entry.error(
            one.span,
            "`into` and `by` go together: the list that the rows fill, and the column that names their record",
        );
    }
    if let Some(name) = name.as_ref().filter(|_| !sheet.format.is_workbook()) {
        entry.error(name.span, "only a workbook has sheets with names");
    }
    if let Some(label) = encoding {
        sheet.encoding = SheetConfig::encoding(&label.value).filter(|_| !sheet.format.is_workbook());
        if sheet.encoding.is_none() {
            entry.error(
                label.span,
                format!("{} is no encoding of a CSV file, as `windows-1252` is", quoted(&label.value)),
            );
        }
    }
    if let Some(mark) = decimal {
        sheet.decimal = mark.value.parse().ok().filter(|mark| matches!(mark, ',' | '.'));
        if sheet.decimal.is_none() {
            entry.error(mark.span, "`decimal` is `\",\"` or `\".\"`");
        }
    }
    Some(SheetConfig { sheet: name.map(|name| name.value), into: into.zip(by.map(|by| by.value)), ..sheet })
}
