//! A body rewritten as plain Markdown, and the events it parses to.

use foldhash::HashMap;
use pulldown_cmark::{Event, Options, Parser};

use super::elements::Context;
use crate::problem::Problem;

/// Stands in for removed markup, so that `**<Icon/> a**` stays bold and `{n}. a` is no list.
/// It is doubled because a lone tag on a line would start an HTML block.
pub(super) const GAP: &str = "<x><x>";
pub(super) const LINE_BREAK: &str = "<br><x>";

const MAX_PADDING_CELLS: usize = 1 << 18;

#[derive(Default)]
pub(super) struct Stripped {
    pub(super) markdown: String,
    /// The offsets in `markdown` at which the context changes, in order.
    contexts: Vec<(usize, Context)>,
    /// The values of expressions, by the offset in `markdown` of the gap that stands for each.
    values: HashMap<usize, String>,
    /// The expressions that are left out, each with its offset in `markdown`.
    problems: Vec<(usize, Problem)>,
}

impl Stripped {
    /// Notes the context of the text that is written next.
    pub(super) fn set_context(&mut self, context: Context) {
        if self.contexts.last().is_none_or(|(_, last)| *last != context) {
            self.contexts.push((self.markdown.len(), context));
        }
    }

    /// Writes the value of an expression. The parser never sees it, so it cannot become markup.
    pub(super) fn push_value(&mut self, value: String) {
        self.values.insert(self.markdown.len(), value);
        self.markdown.push_str(GAP);
    }

    /// Notes that an expression is left out here.
    pub(super) fn report(&mut self, problem: Problem) {
        self.problems.push((self.markdown.len(), problem));
    }

    /// The problems of the expressions that come before `end`, an offset in `markdown`.
    pub(super) fn into_problems(self, end: usize) -> Vec<Problem> {
        self.problems.into_iter().filter(|(at, _)| *at < end).map(|(_, problem)| problem).collect()
    }

    /// The parsed page, free of raw HTML.
    pub(super) fn tokens(&self) -> impl Iterator<Item = Token<'_>> {
        let mut options = Options::ENABLE_STRIKETHROUGH | Options::ENABLE_FOOTNOTES | Options::ENABLE_TASKLISTS;
        options.set(Options::ENABLE_TABLES, tables_are_bounded(&self.markdown));
        let events = Parser::new_ext(&self.markdown, options).into_offset_iter();
        events.filter_map(|(event, range)| {
            let is_value = matches!(&event, Event::InlineHtml(html) if &**html == "<x>");
            let event = match event {
                _ if is_value => Event::Text(self.values.get(&range.start)?.as_str().into()),
                Event::InlineHtml(html) if &*html == "<br>" => Event::HardBreak,
                Event::InlineHtml(html) | Event::Html(html) => Event::Text(html),
                event => event,
            };
            let changes = self.contexts.partition_point(|(at, _)| *at <= range.start);
            let context = self.contexts[..changes].last().map(|(_, context)| *context);
            Some(Token { event, context: context.unwrap_or_default(), end: range.end, is_value })
        })
    }
}

pub(super) struct Token<'a> {
    pub(super) event: Event<'a>,
    /// Where the event starts.
    pub(super) context: Context,
    /// The offset in the Markdown at which the event ends.
    pub(super) end: usize,
    /// Whether it is the text of an expression.
    pub(super) is_value: bool,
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
