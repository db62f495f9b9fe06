//! A body rewritten as plain Markdown, and the events it parses to.

use pulldown_cmark::{Event, Options, Parser};

use super::elements::Place;

/// Stands in for removed markup, so that `**<Icon/> a**` stays bold and `{n}. a` is no list.
/// It is doubled because a lone tag on a line would start an HTML block.
pub(super) const GAP: &str = "<x><x>";
pub(super) const LINE_BREAK: &str = "<br><x>";

const MAX_PADDING_CELLS: usize = 1 << 18;

#[derive(Default)]
pub(super) struct Stripped {
    pub(super) markdown: String,
    /// The offsets in `markdown` at which the place changes, in order.
    places: Vec<(usize, Place)>,
}

impl Stripped {
    /// Notes the place of the text that is written next.
    pub(super) fn set_place(&mut self, place: Place) {
        if self.places.last().is_none_or(|(_, last)| *last != place) {
            self.places.push((self.markdown.len(), place));
        }
    }

    /// The parsed page, free of raw HTML, with the place where each event starts.
    pub(super) fn events(&self) -> impl Iterator<Item = (Event<'_>, Place)> {
        let mut options = Options::ENABLE_STRIKETHROUGH;
        options.set(Options::ENABLE_TABLES, tables_are_bounded(&self.markdown));
        let events = Parser::new_ext(&self.markdown, options).into_offset_iter();
        events.filter_map(|(event, range)| {
            let event = match event {
                Event::InlineHtml(html) if &*html == "<x>" => return None,
                Event::InlineHtml(html) if &*html == "<br>" => Event::HardBreak,
                Event::InlineHtml(html) | Event::Html(html) => Event::Text(html),
                event => event,
            };
            let changes = self.places.partition_point(|(at, _)| *at <= range.start);
            let place = self.places[..changes].last().map(|(_, place)| *place);
            Some((event, place.unwrap_or_default()))
        })
    }
}

/// The parser pads short rows to the header's width, so a few kilobytes can ask for gigabytes.
fn tables_are_bounded(markdown: &str) -> bool {
    let mut columns = 0;
    let mut cells = 0_usize;
    for line in markdown.lines() {
        if line.trim_matches([' ', '\t']).is_empty() {
            columns = 0;
        } else if line.bytes().all(|byte| b"|-:> \t".contains(&byte)) {
            columns = line.matches('|').count().max(columns);
        }
        cells = cells.saturating_add(columns);
    }
    cells <= markdown.len() + MAX_PADDING_CELLS
}
