//! The cells of an OpenDocument workbook. The library that reads .xlsx tells neither the merged cells nor the errors of these.

use super::workbook::{Archive, Choose, MAX_COLUMNS, MAX_ROWS, Values, damaged, too_much_text};
use super::{CellKind, SIZE_LIMIT, SheetError};
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion, escape};
use std::io::Read;

/// Gives the name of the sheet that was read.
pub(super) fn read(mut archive: Archive, choose: Choose, values: &mut Values) -> Result<String, SheetError> {
    let mut xml = String::new();
    archive.by_name("content.xml").map_err(damaged)?.read_to_string(&mut xml).map_err(damaged)?;
    let (mut reader, mut names, mut bodies) = (Reader::from_str(&xml), Vec::new(), Vec::new());
    loop {
        match reader.read_event().map_err(damaged)? {
            Event::Start(tag) if tag.name().into_inner() == "table:table" => {
                names.push((attribute(&tag, "table:name")?.unwrap_or_default(), true));
                bodies.push(reader.read_to_end(tag.name()).map_err(damaged)?);
            }
            Event::Eof => break,
            _ => {}
        }
    }
    let chosen = choose(&names)?;
    let mut reader = Reader::from_str(&xml[bodies[chosen].start as usize..bodies[chosen].end as usize]);
    reader.config_mut().expand_empty_elements = true;
    rows(&mut reader, values)?;
    Ok(names.swap_remove(chosen).0)
}

fn attribute(tag: &BytesStart, name: &str) -> Result<Option<String>, SheetError> {
    let found = tag.try_get_attribute(name).map_err(damaged)?;
    found.map(|found| Ok(found.normalized_value(XmlVersion::Explicit1_0).map_err(damaged)?.into_owned())).transpose()
}

/// An attribute that counts something. Past `most`, it makes no difference how many there are.
fn count(tag: &BytesStart, name: &str, most: usize) -> Result<usize, SheetError> {
    attribute(tag, name)?
        .map_or(Ok(1), |text| text.parse().map(|count: usize| count.clamp(1, most + 1)).map_err(damaged))
}

fn rows(reader: &mut Reader<&[u8]>, values: &mut Values) -> Result<(), SheetError> {
    let (mut rows, mut column) = (0..0, 0);
    loop {
        let tag = match reader.read_event().map_err(damaged)? {
            Event::Start(tag) => tag,
            Event::Eof => return Ok(()),
            _ => continue,
        };
        match tag.name().into_inner() {
            "table:table-row" => {
                (rows, column) = (rows.end..rows.end + count(&tag, "table:number-rows-repeated", MAX_ROWS)?, 0)
            }
            name @ ("table:table-cell" | "table:covered-table-cell") => {
                let columns = column..column + count(&tag, "table:number-columns-repeated", MAX_COLUMNS)?;
                let (kind, text) = cell(&tag, paragraphs(reader)?)?;
                column = columns.end;
                // Formatting often reaches the last row, as one empty row that is repeated a million times.
                if text.trim().is_empty() || name == "table:covered-table-cell" {
                    continue;
                }
                let height = count(&tag, "table:number-rows-spanned", MAX_ROWS)?;
                let width = count(&tag, "table:number-columns-spanned", MAX_COLUMNS)?;
                for (row, column) in rows.clone().flat_map(|row| columns.clone().map(move |column| (row, column))) {
                    match kind {
                        CellKind::Number => values.add_number(row, column, text.parse().map_err(damaged)?)?,
                        _ => values.add(row, column, kind, &text)?,
                    }
                    if (height, width) != (1, 1) {
                        values.merged.push((row..=row + height - 1, column..=column + width - 1));
                    }
                }
            }
            "table:shapes" => _ = reader.read_to_end(tag.name()).map_err(damaged)?,
            _ => {}
        }
    }
}

/// `shown` is the cell's text, if it has a paragraph.
fn cell(tag: &BytesStart, shown: Option<String>) -> Result<(CellKind, String), SheetError> {
    let stored = |kind, name| Ok((kind, attribute(tag, name)?.or(shown.clone()).unwrap_or_default()));
    if attribute(tag, "calcext:value-type")?.as_deref() == Some("error") {
        return Ok((CellKind::Error, shown.unwrap_or("#N/A".to_owned())));
    }
    match attribute(tag, "office:value-type")?.as_deref() {
        Some("float" | "percentage" | "currency") => stored(CellKind::Number, "office:value"),
        Some("date") => stored(CellKind::Date, "office:date-value"),
        Some("time") => stored(CellKind::Date, "office:time-value"),
        Some("boolean") => {
            stored(CellKind::Text, "office:boolean-value").map(|(kind, text)| (kind, text.to_uppercase()))
        }
        None if shown.is_none() && attribute(tag, "table:formula")?.is_some() => {
            Ok((CellKind::NoResult, "=…".to_owned()))
        }
        _ if shown.is_some() => Ok((CellKind::Text, shown.unwrap_or_default())),
        _ => stored(CellKind::Text, "office:string-value"),
    }
}

/// Reads to the end of a cell, and gives its paragraphs as lines.
fn paragraphs(reader: &mut Reader<&[u8]>) -> Result<Option<String>, SheetError> {
    let (mut text, mut count_of_lines, mut depth) = (String::new(), 0, 0);
    loop {
        match reader.read_event().map_err(damaged)? {
            // A comment or a picture is no part of the value.
            Event::Start(tag) if depth == 0 && tag.name().into_inner() != "text:p" => {
                _ = reader.read_to_end(tag.name()).map_err(damaged)?
            }
            Event::Start(tag) => {
                match tag.name().into_inner() {
                    "text:p" if count_of_lines > 0 => text.push('\n'),
                    "text:line-break" => text.push('\n'),
                    "text:tab" => text.push('\t'),
                    "text:s" => text += &" ".repeat(count(&tag, "text:c", u16::MAX.into())?),
                    _ => {}
                }
                (count_of_lines, depth) = (count_of_lines + usize::from(depth == 0), depth + 1);
            }
            Event::End(_) if depth > 0 => depth -= 1,
            Event::Text(part) if depth > 0 => text += &part,
            Event::GeneralRef(name) => text += &escape::unescape(&format!("&{};", &*name)).map_err(damaged)?,
            Event::End(_) | Event::Eof => return Ok((count_of_lines > 0).then_some(text)),
            _ => {}
        }
        if text.len() > SIZE_LIMIT {
            return Err(too_much_text());
        }
    }
}
