//! The limits on a file's shape. They are checked in a pass that keeps only a census, so that a refusal
//! does not wait for the tree of a large map.

use std::{ops::Range, sync::Arc};

use quick_xml::{
    Reader,
    events::{BytesStart, Event},
};

use super::{Error, ErrorKind, Place, census::Census, xml};
use crate::syntax::{NESTING_LIMIT, json::Tokens};

/// Room for the deepest property inside the deepest group, at two nodes a level.
const MAX_DEPTH: usize = 4 * NESTING_LIMIT + 16;
/// The check for repeated attributes takes quadratic time.
const MAX_ATTRIBUTES: usize = 64;
/// What an object copies from is named by these.
const COPYING_KEYS: [&str; 2] = ["template", "gid"];

/// What a node is inside of, itself included.
#[derive(Clone, Copy, Default)]
struct Depth {
    nodes: usize,
    groups: usize,
    /// A property, and the members and items that nest in it.
    properties: usize,
    /// Inside an object, the least length of a property's dotted name.
    name: Option<usize>,
}

impl Depth {
    fn deeper(self, is_group: bool, is_property: bool) -> Self {
        Self {
            nodes: self.nodes + 1,
            groups: self.groups + usize::from(is_group),
            properties: self.properties + usize::from(is_property),
            ..self
        }
    }

    fn lengthen_name(&mut self, bytes: usize) {
        self.name = self.name.map(|name| name + bytes);
    }

    fn pay_for_name(self, census: &mut Census, file: &Arc<str>, range: Range<usize>) -> Result<(), Error> {
        self.name.map_or(Ok(()), |name| census.budget.spend(name, &Place::new(file, range)))
    }

    fn check(self, file: &Arc<str>, range: Range<usize>) -> Result<(), Error> {
        let what = match self {
            _ if self.groups > NESTING_LIMIT => "groups",
            _ if self.properties > 1 + NESTING_LIMIT => "properties",
            _ if self.nodes > MAX_DEPTH => "groups or values",
            _ => return Ok(()),
        };
        Err(Place::new(file, range).error(ErrorKind::Limit, format!("{what} nest more than {NESTING_LIMIT} deep")))
    }
}

/// Stops without a word at a fault of syntax, where the parser will too.
pub(super) fn check_xml<'a>(file: &Arc<str>, text: &'a str) -> Result<Census<'a>, Error> {
    let (mut reader, mut open, mut census) = (Reader::from_str(text), Vec::<Depth>::new(), Census::default());
    loop {
        let start = reader.buffer_position();
        let (tag, is_closed) = match reader.read_event() {
            Ok(Event::Start(tag)) => (tag, false),
            Ok(Event::Empty(tag)) => (tag, true),
            Ok(Event::Eof) | Err(_) => return Ok(census),
            Ok(Event::End(_)) => {
                open.pop();
                continue;
            }
            Ok(_) => continue,
        };
        let (name, range) = (tag.name().into_inner(), start..reader.buffer_position());
        let depth = open.last().copied().unwrap_or_default();
        let mut depth = depth.deeper(name == b"group", matches!(name, b"property" | b"item"));
        depth.check(file, range.clone())?;
        if tag.len() > MAX_ATTRIBUTES && tag.attributes().with_checks(false).nth(MAX_ATTRIBUTES).is_some() {
            let message = format!("this element has more than {MAX_ATTRIBUTES} attributes");
            return Err(Place::new(file, range).error(ErrorKind::Limit, message));
        }
        match name {
            b"tileset" if depth.nodes == 2 => census.tilesets.push(start),
            // It is in the map, its groups and a layer, where a tile's shapes lie deeper.
            b"object" if depth.nodes == depth.groups + 3 => {
                census.count(start, template_and_gid(text, &tag));
                depth.name = Some(0);
            }
            b"property" | b"item" => {
                depth.lengthen_name(tag.try_get_attribute("name").ok().flatten().map_or(0, |name| name.value.len()));
                depth.pay_for_name(&mut census, file, range)?;
            }
            _ => {}
        }
        if !is_closed {
            open.push(depth);
        }
    }
}

fn template_and_gid<'a>(text: &'a str, tag: &BytesStart) -> [&'a [u8]; 2] {
    let mut found = [&[][..]; 2];
    for attribute in tag.attributes().with_checks(false).map_while(Result::ok) {
        if let Some(which) = COPYING_KEYS.iter().position(|key| key.as_bytes() == attribute.key.as_ref()) {
            found[which] = xml::source(text, &attribute.value).as_bytes();
        }
    }
    found
}

/// What a JSON value is to Tiled.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Other,
    /// The list of a map's or a group's layers.
    Layers,
    Layer,
    Objects,
    Object,
    /// The list of the map's own.
    Tilesets,
    /// A property's value, or the list of an owner's properties.
    Value,
    /// Holds a `type` and a `value`.
    Typed,
}

pub(super) fn check_json<'a>(file: &Arc<str>, mut tokens: Tokens<'a>) -> Result<Census<'a>, Error> {
    let mut census = Census::default();
    check_members(file, &mut tokens, Role::Other, Depth::default(), &mut census)?;
    Ok(census)
}

fn check_members<'a>(
    file: &Arc<str>,
    tokens: &mut Tokens<'a>,
    role: Role,
    mut holder: Depth,
    census: &mut Census<'a>,
) -> Result<(), Error> {
    let (opening, mut template_and_gid) = (tokens.at, [&[][..]; 2]);
    let is_list = match tokens.take() {
        "[" => true,
        "{" => false,
        _ => return Ok(()),
    };
    while !tokens.closes() {
        let start = tokens.at;
        let key = if is_list { "".into() } else { tokens.string().unwrap_or_default() };
        let member = match (role, &*key) {
            (Role::Value, _) if is_list => Role::Typed,
            (Role::Value, _) | (Role::Typed, "value") | (_, "properties") => Role::Value,
            (Role::Layers, _) => Role::Layer,
            (Role::Layer, "objects") => Role::Objects,
            (Role::Objects, _) => Role::Object,
            (_, "layers") => Role::Layers,
            (_, "tilesets") if holder.nodes == 0 => Role::Tilesets,
            _ => Role::Other,
        };
        let mut depth = holder.deeper((role, member) == (Role::Layer, Role::Layers), role == Role::Value);
        if member == Role::Object {
            depth.name = Some(0);
        } else if role == Role::Value {
            depth.lengthen_name(key.len());
            depth.pay_for_name(census, file, start..tokens.at)?;
        }
        let is_scalar = !matches!(tokens.peek(), Some(b'[' | b'{'));
        if is_scalar {
            let value = tokens.take();
            if role == Role::Object
                && let Some(which) = COPYING_KEYS.iter().position(|name| *name == key)
            {
                template_and_gid[which] = value.as_bytes();
            } else if (role, &*key) == (Role::Typed, "name") {
                holder.lengthen_name(value.trim_matches('"').len());
            }
        } else if role == Role::Tilesets {
            census.tilesets.push(start);
        }
        depth.check(file, start..tokens.at + usize::from(!is_scalar))?;
        if !is_scalar {
            check_members(file, tokens, member, depth, census)?;
        }
    }
    if role == Role::Object {
        census.count(opening, template_and_gid);
    }
    Ok(())
}
