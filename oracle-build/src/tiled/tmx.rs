//! Reads a `.tmx` map with the `tiled` crate, which decides whether its header, layers, objects and
//! shapes are valid.
//!
//! The crate is shown only those. It would allocate whatever tile layers and tilesets declare,
//! follow template loops, and refuse JSON tilesets and unset colours. It also keeps no positions,
//! rounds to `f32` and loses an instance's `class` to its template, so an object's values are taken
//! from the nodes.

use std::{
    cell::Cell,
    io::{self, Read},
    path::Path,
    slice,
};

use super::{Error, node::Node};

const MAP_PATH: &str = "maps/map.tmx";
const BLANK_TEMPLATE: &[u8] = b"<template><object/></template>";

/// A piece of markup, and the element to blame if the crate stops there.
type Piece<'a> = (&'a str, &'a Node<'a>);

pub(super) fn read(map: &Node, text: &str) -> Result<tiled::Map, Error> {
    let mut pieces = Vec::new();
    outline(map, text, &mut pieces);
    let current = Cell::new(map);
    let unread = Cell::new(&pieces[..]);
    // The map is opened first, so every later file is a template.
    let open = |_: &Path| {
        let pieces = unread.take();
        io::Result::Ok(Feed {
            rest: if pieces.is_empty() { BLANK_TEMPLATE } else { b"" },
            pieces: pieces.iter(),
            current: &current,
        })
    };
    let loaded = tiled::Loader::with_reader(open).load_tmx_map(MAP_PATH);
    loaded.map_err(|error| current.get().invalid(error.to_string()))
}

fn outline<'a>(element: &'a Node<'a>, text: &'a str, pieces: &mut Vec<Piece<'a>>) {
    let tag = &text[element.range.clone()];
    pieces.push((tag, element));
    for child in element.elements() {
        let is_shown = match &*child.name {
            "group" | "objectgroup" | "object" | "ellipse" | "capsule" | "point" | "text" => true,
            // Tiled allows these to have no points, and the crate does not.
            "polygon" | "polyline" => child.string("points") != Ok(None),
            _ => false,
        };
        if is_shown {
            outline(child, text, pieces);
        }
    }
    if !tag.ends_with("/>") {
        pieces.extend(["</", &element.name, ">"].map(|markup| (markup, element)));
    }
}

/// Gives at most one piece to each read, as the crate's errors do not say where they arose.
struct Feed<'a, 'cell> {
    rest: &'a [u8],
    pieces: slice::Iter<'a, Piece<'a>>,
    current: &'cell Cell<&'a Node<'a>>,
}

impl Read for Feed<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.rest.is_empty()
            && let Some((markup, element)) = self.pieces.next()
        {
            self.rest = markup.as_bytes();
            self.current.set(element);
        }
        self.rest.read(buffer)
    }
}
