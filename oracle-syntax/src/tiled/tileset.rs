//! Reads what a tile object takes from its tile and its tileset.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use super::error::{Error, Location};
use super::node::Node;
use super::properties::{Budget, Properties};

/// The other four bits of a gid flip or turn the image, which does not move the object's box.
const GID_BITS: u32 = 0x0fff_ffff;

#[derive(Default)]
pub(super) struct Tile {
    pub class: Option<(String, Location)>,
    pub properties: Properties,
    /// The width and the height. Each is zero if the tileset does not give it.
    pub size: [f64; 2],
    /// Where an object's position lies in its box, as fractions of its width and height.
    pub anchor: [f64; 2],
}

#[derive(Default)]
pub(super) struct Tileset {
    count: Option<u32>,
    /// The tiles that the file lists, by id. It lists only those with something of their own.
    listed: HashMap<u32, Rc<Tile>>,
    /// This stands for each tile that is not listed.
    plain: Rc<Tile>,
}

/// The tilesets of a map or a template, by their first gid.
#[derive(Default)]
pub(super) struct Tilesets(BTreeMap<u32, Rc<Tileset>>);

impl Tilesets {
    /// An empty tileset has the same first gid as the next one, which replaces it.
    pub fn insert(&mut self, first_gid: u32, tileset: Rc<Tileset>) {
        self.0.insert(first_gid, tileset);
    }

    /// Returns the tile that an object's `gid` names, if it has a `gid`.
    pub fn tile_of(&self, object: Node) -> Result<Option<Rc<Tile>>, Error> {
        let gid = object.integer("gid")?.unwrap_or(0) & GID_BITS;
        if gid == 0 {
            return Ok(None);
        }
        if let Some((first_gid, tileset)) = self.0.range(..=gid).next_back()
            && let Some(tile) = tileset.tile(gid - first_gid)
        {
            return Ok(Some(Rc::clone(tile)));
        }
        let message = format!("no tileset has a tile with the gid {gid}");
        Err(object.require("gid")?.invalid(message))
    }
}

impl Tileset {
    pub fn read(node: Node, budget: &mut Budget) -> Result<Self, Error> {
        if let Some(old) = node.child("tileproperties")? {
            return Err(old.invalid("save this tileset again with Tiled 1.2 or later"));
        }
        node.require("tilewidth")?;
        let size = node.pair("tilewidth", "tileheight")?;
        let plain = Tile { size, anchor: read_anchor(node)?, ..Tile::default() };

        let mut listed = HashMap::new();
        for entry in node.items("tile", "tiles")? {
            let id = entry.require("id")?.as_integer()?;
            let tile = Tile::read(entry, &plain, budget)?;
            if listed.insert(id, Rc::new(tile)).is_some() {
                return Err(entry.invalid(format!("tile {id} is given twice")));
            }
        }
        Ok(Self { count: node.integer("tilecount")?, listed, plain: Rc::new(plain) })
    }

    fn tile(&self, id: u32) -> Option<&Rc<Tile>> {
        match self.listed.get(&id) {
            None if self.count.is_none_or(|count| id < count) => Some(&self.plain),
            listed => listed,
        }
    }
}

impl Tile {
    fn read(node: Node, plain: &Self, budget: &mut Budget) -> Result<Self, Error> {
        let mut size = plain.size;
        if let Some(image) = node.child("image")? {
            // A tile with an image of its own may show only a part of it.
            size = match node.pair("width", "height")? {
                [0.0, 0.0] if image.is_element() => image.pair("width", "height")?,
                [0.0, 0.0] => node.pair("imagewidth", "imageheight")?,
                cropped => cropped,
            };
        }
        let properties = Properties::read(node, budget)?;
        Ok(Self { class: node.class()?, properties, size, anchor: plain.anchor })
    }
}

fn read_anchor(tileset: Node) -> Result<[f64; 2], Error> {
    let alignment = tileset.string("objectalignment")?.unwrap_or("unspecified");
    Ok(match alignment.trim() {
        "topleft" => [0.0, 0.0],
        "top" => [0.5, 0.0],
        "topright" => [1.0, 0.0],
        "left" => [0.0, 0.5],
        "center" => [0.5, 0.5],
        "right" => [1.0, 0.5],
        "bottomleft" | "unspecified" => [0.0, 1.0],
        "bottom" => [0.5, 1.0],
        "bottomright" => [1.0, 1.0],
        _ => {
            let message = "`objectalignment` must be an alignment, such as `topleft`";
            return Err(tileset.require("objectalignment")?.invalid(message));
        }
    })
}
