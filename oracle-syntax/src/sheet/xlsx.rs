//! The cells of an Excel workbook.

use super::workbook::{Archive, Choose, Values, damaged};
use super::{CellKind, SheetError};
use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};
use std::io::{Cursor, Read};

/// Gives the name of the sheet that was read.
pub(super) fn read(
    bytes: &[u8],
    mut archive: Archive,
    choose: Choose,
    values: &mut Values,
) -> Result<String, SheetError> {
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let sheets = workbook.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
    let mut sheets: Vec<_> = sheets.map(|sheet| (sheet.name.clone(), sheet.visible == SheetVisible::Visible)).collect();
    let (name, _) = sheets.swap_remove(choose(&sheets)?);

    // A script that writes formulas cannot work them out. It saves a zero for each, and asks the next program to do so.
    let mut settings = String::new();
    let is_uncalculated =
        archive.by_name("xl/workbook.xml").is_ok_and(|mut file| file.read_to_string(&mut settings).is_ok())
            && settings.contains("fullCalcOnLoad=\"1\"");
    // The merged cells stand after all others, so finding them takes a pass of its own.
    let merged = std::thread::scope(|scope| {
        let merged = scope.spawn(|| Xlsx::new(Cursor::new(bytes))?.merge_cells_by_sheet_name(&name));
        cells(&mut workbook, &name, is_uncalculated, values)?;
        merged.join().map_err(|_| damaged("its merged cells cannot be read"))?.map_err(damaged)
    })?;
    let ranges = merged
        .iter()
        .map(|cell| (cell.start.0 as usize..=cell.end.0 as usize, cell.start.1 as usize..=cell.end.1 as usize));
    values.merged.extend(ranges);
    Ok(name)
}

fn cells(
    workbook: &mut Xlsx<Cursor<&[u8]>>,
    name: &str,
    is_uncalculated: bool,
    values: &mut Values,
) -> Result<(), SheetError> {
    let mut reader = workbook.worksheet_cells_reader(name).map_err(damaged)?;
    while let Some(cell) = reader.next_cell_with_formula_metadata().map_err(damaged)? {
        let (row, column) = (cell.pos.0 as usize, cell.pos.1 as usize);
        let mut add = |kind, text: &str| values.add(row, column, kind, text);
        match cell.value {
            DataRef::Empty if cell.formula.is_some() => add(CellKind::NoResult, "=…"),
            DataRef::Float(0.0) if cell.formula.is_some() && is_uncalculated => add(CellKind::NoResult, "=…"),
            DataRef::Empty => Ok(()),
            DataRef::String(text) => add(CellKind::Text, &text),
            DataRef::SharedString(text) => add(CellKind::Text, text),
            DataRef::Bool(flag) => add(CellKind::Text, if flag { "TRUE" } else { "FALSE" }),
            DataRef::Int(whole) => add(CellKind::Number, &whole.to_string()),
            DataRef::Float(number) => values.add_number(row, column, number),
            DataRef::DateTime(time) if (0.0..3e6).contains(&time.as_f64()) => {
                let (year, month, day, hour, minute, second, milli) = time.to_ymd_hms_milli();
                let date = if time.is_duration() || time.as_f64() < 1.0 {
                    String::new()
                } else {
                    format!("{year:04}-{month:02}-{day:02}T")
                };
                add(CellKind::Date, &format!("{date}{hour:02}:{minute:02}:{second:02}.{milli:03}"))
            }
            DataRef::DateTime(_) => add(CellKind::Error, "########"),
            DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => add(CellKind::Date, &text),
            DataRef::Error(error) => add(CellKind::Error, &error.to_string()),
        }?;
    }
    Ok(())
}
