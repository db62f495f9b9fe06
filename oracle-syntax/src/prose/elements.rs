//! Tracks which elements and asides are open.

/// How far back a closing tag looks for its partner, which keeps stray ones cheap.
const MAX_UNCLOSED: usize = 32;

/// Where text stands, from the best source of a summary to the worst.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Place {
    #[default]
    Outside,
    Inside,
    Hidden,
}

struct Element<'a> {
    name: &'a str,
    place: Place,
}

#[derive(Default)]
pub(super) struct Elements<'a> {
    open: Vec<Element<'a>>,
    /// How many elements enclose the outermost inline one.
    inline_depth: Option<usize>,
}

impl<'a> Elements<'a> {
    pub(super) fn place(&self) -> Place {
        self.open.last().map_or(Place::Outside, |open| open.place)
    }

    pub(super) fn open_block(&mut self, name: &'a str, place: Place) {
        let place = place.max(self.place());
        self.open.push(Element { name, place });
    }

    pub(super) fn open_inline(&mut self, name: &'a str) {
        self.inline_depth.get_or_insert(self.open.len());
        self.open_block(name, Place::Outside);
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
