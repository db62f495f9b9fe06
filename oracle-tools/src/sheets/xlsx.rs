//! A table as a workbook that is pleasant to edit.

use super::Cell;
use super::columns::Column;
use super::export::Sheet;
use oracle_core::Model;
use oracle_schema::model::Type;
use oracle_syntax::sheet::column_name;
use rust_xlsxwriter::{
    DataValidation, DocProperties, ExcelDateTime, Format, Formula, Note, Workbook, Worksheet, XlsxError,
};

/// A hidden sheet with the values of the drop-downs. No table can have its name.
const CHOICES: &str = "_choices";
const LAST_ROW: u32 = (1 << 20) - 1;
const MAX_NAME_LENGTH: usize = 31;
const WIDTHS: std::ops::RangeInclusive<usize> = 6..=48;

pub(super) fn write(model: &Model, sheet: &Sheet) -> Result<Vec<u8>, XlsxError> {
    let (mut main, mut choices, mut lists) = (Worksheet::new(), Worksheet::new(), 0);
    main.set_name(&sheet.name[..sheet.name.len().min(MAX_NAME_LENGTH)])?.set_freeze_panes(1, 1)?;
    // In a column of this format, a spreadsheet keeps what is typed as it is.
    let (text, bold) = (Format::new().set_num_format("@"), Format::new().set_bold());
    for (position, (heading, column)) in sheet.headings.iter().enumerate() {
        let at = u16::try_from(position).map_err(|_| XlsxError::RowColumnLimitError)?;
        main.write_string_with_format(0, at, heading, &bold)?;
        let widest =
            sheet.rows.iter().flat_map(|row| row[position].text().lines()).map(|line| line.chars().count()).max();
        main.set_column_width(
            at,
            (widest.unwrap_or(0).max(heading.len()) + 2).clamp(*WIDTHS.start(), *WIDTHS.end()) as u32,
        )?;
        let ty = column.as_ref().map_or(&Type::Text, |Column { field, .. }| field.ty.present());
        if !matches!(ty, Type::Bool | Type::Int(_) | Type::F32 | Type::F64) {
            main.set_column_format(at, &text)?;
        }
        if let Some(doc) = column.as_ref().map(|column| &column.field.doc).filter(|doc| !doc.is_empty()) {
            main.insert_note(
                0,
                at,
                &Note::new(&doc[..doc.floor_char_boundary(2000)]).add_author_prefix(false).set_width(280),
            )?;
        }
        if let Type::Enum(id) = ty {
            let values = model.catalog.enum_spellings(*id);
            choices.write_column(0, lists, values.iter().map(String::as_str))?;
            let range = format!("={CHOICES}!${0}$1:${0}${1}", column_name(lists.into()), values.len().max(1));
            main.add_data_validation(
                1,
                at,
                LAST_ROW,
                at,
                &DataValidation::new().allow_list_formula(Formula::new(range)),
            )?;
            lists += 1;
        }
    }
    main.set_column_hidden(sheet.headings.len() as u16 - 1)?;
    for (row, cells) in (1..).zip(&sheet.rows) {
        for (column, cell) in (0..).zip(cells) {
            match cell {
                Cell::Empty => continue,
                Cell::Bool(flag) => main.write_boolean(row, column, *flag),
                Cell::Number(digits) if let Some(number) = as_kept(digits) => main.write_number(row, column, number),
                Cell::Number(value) | Cell::Text(value) => main.write_string_with_format(row, column, value, &text),
            }?;
        }
    }

    let mut workbook = Workbook::new();
    // With the time of day in it, no two exports would have the same bytes.
    workbook.set_properties(&DocProperties::new().set_creation_datetime(&ExcelDateTime::from_ymd(2000, 1, 1)?));
    workbook.push_worksheet(main);
    if lists > 0 {
        choices.set_name(CHOICES)?.set_hidden(true);
        workbook.push_worksheet(choices);
    }
    workbook.save_to_buffer()
}

/// The number, unless it has more digits than a spreadsheet keeps.
fn as_kept(digits: &str) -> Option<f64> {
    let number: f64 = digits.parse().ok()?;
    (number.abs() < 1e15 && format!("{number:.14e}").parse() == Ok(number)).then_some(number)
}
