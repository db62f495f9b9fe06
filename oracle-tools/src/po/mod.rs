//! Writing PO files: bringing one up to date with the content, and setting one translation.

mod entry;
mod matching;

use crate::edit::Saved;
use crate::transaction::{self, Write};
use entry::{Old, Wanted};
use oracle_core::Model;
use oracle_core::files::path;
use oracle_core::locales::Text;
use oracle_schema::model::TableId;
use oracle_syntax::po;
use std::path::Path;

/// The locale's file in the highest layer, which need not exist.
pub(crate) fn file_of(model: &Model, locale: usize) -> String {
    let (config, layer) = (&model.catalog.config, model.catalog.config.overlays.len());
    match model.texts.files.iter().find(|file| (file.layer, file.locale) == (layer, locale)) {
        Some(file) => file.path.clone(),
        None => {
            path::join(&config.po_folder(layer).unwrap_or_default(), &format!("{}.po", config.locale_tags()[locale]))
        }
    }
}

/// The write that brings a locale's file up to date, unless it is. `folder` is the project's, and the error a sentence.
pub fn export(folder: &Path, model: &Model, locale: usize) -> Result<Option<Write>, String> {
    let file = file_of(model, locale);
    let before = transaction::read(folder, file.as_ref()).map_err(|error| error.to_string())?;
    let unreadable = || format!("{file} was changed in the meantime, and cannot be read");
    let saved = Saved::decode(before.as_deref().unwrap_or_default()).ok_or_else(unreadable)?;
    let old = saved.text();
    let new = updated(model, locale, &old).ok_or_else(unreadable)?;
    Ok((new != old).then(|| Write { after: saved.with_text(&new), file, before }))
}

fn updated(model: &Model, locale: usize, text: &str) -> Option<String> {
    let (entries, layer) = (po::parse(0, text).ok()?, model.catalog.config.overlays.len());
    let mut wanted = Vec::new();
    for (table, record, own) in model.all_texts() {
        match own.translation(locale) {
            Some(one) if one.in_page.is_some() && one.layer == layer => {}
            // An overlay's file needs no entry for what a layer below has translated, but it may have one.
            one => {
                wanted.push(Wanted::new(model, table, &record.id.text, own, one.is_some_and(|one| one.layer < layer)))
            }
        }
    }
    let old: Vec<_> = entries.iter().filter_map(|entry| Old::new(model, entry)).collect();
    let (matches, is_taken) = matching::of(&mut wanted, &old);

    let mut blocks = header(&entries, text, &model.catalog.config.locale_tags()[locale]);
    for (wanted, found) in wanted.iter().zip(matches).filter(|(wanted, found)| !wanted.is_optional || found.is_some()) {
        blocks.push(wanted.write(text, found.map(|at| &old[at]), None));
    }
    let mut left: Vec<_> = old.iter().zip(is_taken).filter(|(_, is_taken)| !is_taken).map(|(old, _)| old).collect();
    left.sort_by_key(|old| !old.is_of_draft);
    blocks.extend(left.into_iter().filter_map(|old| old.retired(text)));

    // A translator's tool may have sorted the entries in its own way.
    let (mut before, mut after): (Vec<_>, Vec<_>) =
        (entries.iter().map(|entry| &text[entry.range.clone()]).collect(), blocks.iter().map(String::as_str).collect());
    before.sort_unstable();
    after.sort_unstable();
    Some(if before == after { text.to_owned() } else { blocks.join("\n\n") + "\n" })
}

/// The header, and whatever else is no message.
fn header(entries: &[po::Entry], text: &str, tag: &str) -> Vec<String> {
    let (mut blocks, mut has_header) = (Vec::new(), false);
    for entry in entries.iter().filter(|entry| entry.message.is_none()) {
        let mut block = text[entry.range.clone()].to_owned();
        has_header |= !entry.msgid.is_empty();
        // The file has been read as UTF-8, and may gain text that another encoding lacks.
        if let Some(start) = block.rfind("charset=").map(|at| at + "charset=".len())
            && let Some(length) = block[start..].find('\\').filter(|length| !block[start..][..*length].contains('"'))
            && !block[start..start + length].eq_ignore_ascii_case("utf-8")
        {
            block.replace_range(start..start + length, "UTF-8");
        }
        blocks.push(block);
    }
    if !has_header {
        let fields = format!(
            "Project-Id-Version: \nPO-Revision-Date: \nLast-Translator: \nLanguage-Team: \nLanguage: {}\nMIME-Version: 1.0\n\
             Content-Type: text/plain; charset=UTF-8\nContent-Transfer-Encoding: 8bit\n",
            tag.replace('-', "_")
        );
        let mut block = "msgid \"\"\n".to_owned();
        po::write(&mut block, "", "msgstr", &fields);
        blocks.insert(0, block.trim_end().to_owned());
    }
    blocks
}

/// The `text` of a locale's file, with `new` as the translation of one text. None if it is no valid PO.
pub(crate) fn with_translation(
    model: &Model,
    locale: usize,
    text: &str,
    (table, id, own): (TableId, &str, &Text),
    new: &str,
) -> Option<String> {
    let (entries, wanted) = (po::parse(0, text).ok()?, Wanted::new(model, table, id, own, false));
    let at_place: Vec<_> = entries
        .iter()
        .filter_map(|entry| Old::new(model, entry))
        .filter(|old| old.place.as_ref() == Some(&wanted.place))
        .collect();
    let old = at_place.iter().filter(|old| !old.message.is_obsolete || old.message.source == *own.source);
    let Some(old) = old.min_by_key(|old| (old.message.source != *own.source, old.message.is_obsolete)) else {
        let start = if entries.is_empty() {
            header(&[], "", &model.catalog.config.locale_tags()[locale]).concat()
        } else {
            text.trim_end().to_owned()
        };
        return Some(format!("{start}\n\n{}\n", wanted.write(text, None, Some(new))));
    };
    Some(
        [&text[..old.entry.range.start], &wanted.write(text, Some(old), Some(new)), &text[old.entry.range.end..]]
            .concat(),
    )
}
