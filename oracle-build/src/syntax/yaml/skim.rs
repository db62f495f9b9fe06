//! Measures YAML without parsing it. The parser takes seconds and gigabytes to reach the end of a
//! large, dense file, and a limit must refuse sooner than that.
//!
//! It never counts more than the parser would, and it accepts nothing: what it does not refuse is parsed.

use super::gauge::Gauge;
use super::hints::Hint;
use super::lexer::Lexer;
use crate::diagnostic::Problem;
use oracle_schema::model::Span;
use std::ops::Range;

pub(super) enum Stop {
    Refused(Problem),
    /// The text is no valid YAML, and the parser will say why.
    Invalid,
}

pub(super) type Hints = Vec<(usize, Hint)>;

/// Also gives a hint for each collection in brackets that is `hinted_from` bytes long.
pub(super) fn skim(
    file: u32,
    text: &str,
    range: Range<usize>,
    hinted_from: usize,
) -> Result<(Gauge<&[u8]>, Hints), Stop> {
    let (lexer, gauge, levels, hints) = (Lexer::new(text, range), Gauge::default(), Vec::new(), Vec::new());
    let mut skimmer = Skimmer {
        file,
        lexer,
        gauge,
        levels,
        next: Next::Optional,
        anchor: None,
        properties_start: None,
        hinted_from,
        hints,
    };
    while skimmer.lexer.next_token() != 0 {
        skimmer.token()?;
    }
    skimmer.end_document();
    Ok((skimmer.gauge, skimmer.hints))
}

#[derive(Clone, Copy, PartialEq)]
enum Collection {
    /// With its column, as the next has.
    BlockList(usize),
    BlockMap(usize),
    FlowList,
    FlowMap,
    /// The mapping in `[a: b]`.
    Pair,
}

struct Level {
    collection: Collection,
    /// A mapping's last key has no value yet.
    is_odd: bool,
    /// What it needs if it turns out to be long.
    hint: Option<(usize, Hint)>,
}

/// Whether a value comes next.
#[derive(PartialEq)]
enum Next {
    None,
    Optional,
    /// If none is written, it is null.
    Due,
}

struct Skimmer<'a> {
    file: u32,
    lexer: Lexer<'a>,
    gauge: Gauge<&'a [u8]>,
    levels: Vec<Level>,
    next: Next,
    /// One that ended its line, and so belongs to what follows.
    anchor: Option<&'a [u8]>,
    /// Where an anchor or tag that ended its line begins.
    properties_start: Option<usize>,
    hinted_from: usize,
    hints: Hints,
}

impl<'a> Skimmer<'a> {
    fn token(&mut self) -> Result<(), Stop> {
        use Collection::*;
        let (byte, column, start) = (self.lexer.peek(0), self.lexer.column(), self.lexer.at);
        let is_dash = byte == b'-' && self.lexer.stands_alone();
        self.close_blocks(|open| match open {
            BlockList(own) => own > column || (own == column && !is_dash),
            BlockMap(own) => own > column,
            _ => false,
        });
        match (byte, self.lexer.in_flow) {
            (b'%', false) if column == 0 => {
                self.lexer.skip_line();
                return Ok(());
            }
            _ if self.lexer.is_at_marker() => {
                self.end_document();
                (self.lexer.at, self.next) = (start + 3, Next::Optional);
                return Ok(());
            }
            (_, false) if is_dash => self.begin_entry(BlockList(column), start)?,
            (_, true) if is_dash => return Err(Stop::Invalid),
            (b'?', _) if self.lexer.stands_alone() => self.begin_entry(BlockMap(column), start)?,
            _ if self.lexer.is_at_colon() => {
                self.enter(BlockMap(column), start)?;
                self.supply_null();
                if self.levels.last().is_some_and(|level| !level.is_odd) {
                    self.scalar(None, 0);
                }
            }
            (b',' | b']' | b'}', true) => return self.punctuation(byte),
            _ => return self.node(),
        }
        (self.lexer.at, self.next) = (start + 1, Next::Due);
        Ok(())
    }

    fn punctuation(&mut self, byte: u8) -> Result<(), Stop> {
        self.end_entry();
        if self.innermost() == Some(Collection::Pair) {
            self.close();
        }
        self.lexer.at += 1;
        match (byte, self.innermost()) {
            (b',', _) => self.next = Next::Optional,
            (b']', Some(Collection::FlowList)) | (b'}', Some(Collection::FlowMap)) => self.close(),
            _ => return Err(Stop::Invalid),
        }
        Ok(())
    }

    fn node(&mut self) -> Result<(), Stop> {
        let (start, column) = (self.lexer.at, self.lexer.column());
        let anchor = self.lexer.properties();
        let first = self.lexer.peek(0);
        let (alias, bytes) = match first {
            b'\n' | b'#' => {
                (self.anchor, self.next) = (anchor.or(self.anchor), Next::Due);
                self.properties_start.get_or_insert(start);
                return Ok(());
            }
            b'[' | b'{' if self.next != Next::None => {
                self.anchor = anchor.or(self.anchor);
                return self.open_bracket(start);
            }
            b'*' => (Some(self.lexer.name()), 0),
            _ => (None, self.lexer.scalar()),
        };

        let is_key = self.lexer.next_token() == b':' && (self.lexer.in_flow || self.lexer.line_start <= start);
        let is_torn_pair = is_key && self.lexer.line_start > start && self.innermost() == Some(Collection::FlowList);
        if is_key && !self.lexer.in_flow {
            self.begin_entry(Collection::BlockMap(column), start)?;
        } else if self.next == Next::None || is_torn_pair {
            return Err(Stop::Invalid);
        } else if is_key {
            self.enter(Collection::Pair, start)?;
        }
        let anchor = anchor.or(self.anchor.take());
        if let Some(name) = alias {
            self.count_node();
            self.gauge.alias(&name, Span::new(self.file, start..start + 1 + name.len())).map_err(Stop::Refused)?;
        } else {
            self.scalar(anchor, bytes);
        }
        if is_key {
            (self.lexer.at, self.next) = (self.lexer.at + 1, Next::Due);
        }
        Ok(())
    }

    /// The collection's anchor and tag, if any, lie between `start` and the lexer.
    fn open_bracket(&mut self, start: usize) -> Result<(), Stop> {
        let hint = match self.innermost() {
            Some(Collection::FlowList) => Some((self.properties_start.unwrap_or(start), Hint::Pair)),
            _ if self.lexer.in_flow => None,
            _ => Some((self.lexer.at, if self.lexer.at > start { Hint::Gap } else { Hint::TagAndGap })),
        };
        self.open(if self.lexer.peek(0) == b'[' { Collection::FlowList } else { Collection::FlowMap }, start)?;
        if let Some(level) = self.levels.last_mut() {
            level.hint = hint;
        }
        self.lexer.at += 1;
        Ok(())
    }

    fn begin_entry(&mut self, block: Collection, start: usize) -> Result<(), Stop> {
        self.enter(block, start)?;
        self.end_entry();
        Ok(())
    }

    /// Opens the collection that an entry implies, unless it is open.
    fn enter(&mut self, block: Collection, start: usize) -> Result<(), Stop> {
        match self.innermost() {
            Some(Collection::FlowList) => self.open(Collection::Pair, start),
            Some(open) if self.lexer.in_flow || open == block => Ok(()),
            _ if self.next == Next::None => Err(Stop::Invalid),
            _ => self.open(block, start),
        }
    }

    fn end_entry(&mut self) {
        self.supply_null();
        if self.levels.last().is_some_and(|level| level.is_odd) {
            self.scalar(None, 0);
        }
    }

    fn supply_null(&mut self) {
        if self.next == Next::Due {
            let anchor = self.anchor.take();
            self.scalar(anchor, 0);
        }
    }

    fn scalar(&mut self, anchor: Option<&'a [u8]>, bytes: usize) {
        self.count_node();
        self.gauge.scalar(anchor, bytes);
    }

    fn count_node(&mut self) {
        (self.next, self.properties_start) = (Next::None, None);
        if let Some(level) = self.levels.last_mut() {
            level.is_odd ^= !matches!(level.collection, Collection::BlockList(_) | Collection::FlowList);
        }
    }

    fn open(&mut self, collection: Collection, start: usize) -> Result<(), Stop> {
        self.count_node();
        self.gauge.open(self.anchor.take(), Span::new(self.file, start..start + 1)).map_err(Stop::Refused)?;
        self.levels.push(Level { collection, is_odd: false, hint: None });
        self.next = Next::Optional;
        self.tell_lexer();
        Ok(())
    }

    fn end_document(&mut self) {
        self.supply_null();
        self.close_blocks(|_| true);
    }

    fn close_blocks(&mut self, is_over: impl Fn(Collection) -> bool) {
        while self.innermost().is_some_and(&is_over) {
            self.end_entry();
            self.close();
        }
    }

    fn close(&mut self) {
        self.gauge.close();
        let hint = self.levels.pop().and_then(|level| level.hint);
        self.hints.extend(hint.filter(|(at, _)| self.lexer.at - at >= self.hinted_from));
        self.next = Next::None;
        self.tell_lexer();
    }

    fn tell_lexer(&mut self) {
        (self.lexer.in_flow, self.lexer.indent) = match self.innermost() {
            None => (false, 0),
            Some(Collection::BlockList(column) | Collection::BlockMap(column)) => (false, column + 1),
            Some(_) => (true, 0),
        };
    }

    fn innermost(&self) -> Option<Collection> {
        self.levels.last().map(|level| level.collection)
    }
}
