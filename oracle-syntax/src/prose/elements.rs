//! Tracks which elements and asides are open.

/// How far back a closing tag looks for its opening tag. The limit keeps stray closing tags cheap.
const MAX_UNCLOSED: usize = 32;

/// What encloses a piece of text. Earlier variants are preferred as the summary.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Context {
    #[default]
    /// No block element.
    Outside,
    /// A block element or a component.
    Inside,
    /// A heading, table, code block or aside, whose text is never a summary.
    Hidden,
}

struct Element<'a> {
    name: &'a str,
    context: Context,
}

#[derive(Default)]
pub(super) struct Elements<'a> {
    open: Vec<Element<'a>>,
    /// How many elements enclose the outermost inline one.
    inline_depth: Option<usize>,
}

impl<'a> Elements<'a> {
    pub(super) fn context(&self) -> Context {
        self.open.last().map_or(Context::Outside, |open| open.context)
    }

    pub(super) fn open_block(&mut self, name: &'a str, context: Context) {
        let context = context.max(self.context());
        self.open.push(Element { name, context });
    }

    pub(super) fn open_inline(&mut self, name: &'a str) {
        self.inline_depth.get_or_insert(self.open.len());
        self.open_block(name, Context::Outside);
    }

    pub(super) fn close(&mut self, name: &str) {
        let mut candidates = self.open.iter().enumerate().rev().take(MAX_UNCLOSED);
        if let Some((depth, _)) = candidates.find(|(_, open)| open.name == name) {
            self.open.truncate(depth);
            self.inline_depth.take_if(|inline| *inline >= depth);
        }
    }

    /// Inline elements end with their paragraph, closed or not.
    pub(super) fn end_paragraph(&mut self) {
        if let Some(depth) = self.inline_depth.take() {
            self.open.truncate(depth);
        }
    }
}
