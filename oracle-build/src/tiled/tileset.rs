//! What a tile object takes from its tile and tileset.

use std::{
    collections::{BTreeMap, HashMap},
    rc::Rc,
};

use tiled::{ObjectAlignment, Orientation};

use super::{
    Error, Place,
    node::{Kind, Node},
    properties::{Budget, Properties},
};

/// The top four bits flip or turn the image, which leaves the object's box where it is.
const GID_BITS: u32 = 0x0fff_ffff;

#[derive(Default)]
pub(super) struct Tileset {
    alignment: ObjectAlignment,
    count: Option<u32>,
    /// Only tiles with something of their own are listed; `plain` stands for the rest.
    listed: HashMap<u32, Rc<Tile>>,
    plain: Rc<Tile>,
}

#[derive(Default)]
pub(super) struct Tile {
    pub class: Option<(String, Place)>,
    pub properties: Properties,
    /// Zero where the tileset does not say.
    pub size: [f64; 2],
}

/// The tilesets of a map or a template, by first gid.
pub(super) type Tilesets = BTreeMap<u32, Rc<Tileset>>;

impl Tileset {
    pub fn read(node: &Node, budget: &mut Budget) -> Result<Self, Error> {
        if let Some(old) = node.get("tileproperties")? {
            return Err(old.invalid("save this tileset again with Tiled 1.2 or later"));
        }
        node.require("tilewidth")?;
        let size = node.pair("tilewidth", "tileheight")?;
        let mut listed = HashMap::new();
        for tile in node.items("tile", "tiles")? {
            let id = tile.require("id")?.whole()?;
            if listed.insert(id, Rc::new(Tile::read(tile, size, budget)?)).is_some() {
                return Err(tile.invalid(format!("tile {id} is given twice")));
            }
        }
        let alignment = match node.get("objectalignment")? {
            Some(field) => field.parse("an alignment, such as `topleft`")?,
            None => ObjectAlignment::Unspecified,
        };
        Ok(Self {
            alignment,
            count: node.integer("tilecount")?,
            listed,
            plain: Rc::new(Tile { size, ..Tile::default() }),
        })
    }

    /// Where an object's position lies in its box, as fractions of its width and height.
    pub fn anchor(&self, orientation: Orientation) -> [f64; 2] {
        match self.alignment {
            ObjectAlignment::TopLeft => [0.0, 0.0],
            ObjectAlignment::Top => [0.5, 0.0],
            ObjectAlignment::TopRight => [1.0, 0.0],
            ObjectAlignment::Left => [0.0, 0.5],
            ObjectAlignment::Center => [0.5, 0.5],
            ObjectAlignment::Right => [1.0, 0.5],
            ObjectAlignment::Unspecified if orientation == Orientation::Isometric => [0.5, 1.0],
            ObjectAlignment::Unspecified | ObjectAlignment::BottomLeft => [0.0, 1.0],
            ObjectAlignment::Bottom => [0.5, 1.0],
            ObjectAlignment::BottomRight => [1.0, 1.0],
        }
    }
}

impl Tile {
    fn read(node: &Node, grid_size: [f64; 2], budget: &mut Budget) -> Result<Self, Error> {
        let cropped = node.pair("width", "height")?;
        let size = match node.get("image")? {
            None => grid_size,
            Some(_) if cropped != [0.0; 2] => cropped,
            Some(image) if image.kind == Kind::Element => image.pair("width", "height")?,
            Some(_) => node.pair("imagewidth", "imageheight")?,
        };
        Ok(Self { class: node.class()?, properties: Properties::read(node, budget)?, size })
    }
}

/// The tile that an object's `gid` names, and its tileset.
pub(super) type UsedTile = (Rc<Tile>, Rc<Tileset>);

pub(super) fn tile_of(object: &Node, tilesets: &Tilesets) -> Result<Option<UsedTile>, Error> {
    let gid = object.integer("gid")?.unwrap_or(0) & GID_BITS;
    if gid == 0 {
        return Ok(None);
    }
    if let Some((first, tileset)) = tilesets.range(..=gid).next_back() {
        let id = gid - first;
        let exists = tileset.count.is_none_or(|count| id < count);
        if let Some(tile) = tileset.listed.get(&id).or(exists.then_some(&tileset.plain)) {
            return Ok(Some((Rc::clone(tile), Rc::clone(tileset))));
        }
    }
    Err(object.require("gid")?.invalid(format!("no tileset has a tile with the gid {gid}")))
}
