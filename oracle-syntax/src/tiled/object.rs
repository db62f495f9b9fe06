//! Combines an object with its template and its tile, and finds its position.

use std::{rc::Rc, sync::Arc};

use super::error::{Error, ErrorKind, Location};
use super::geometry::{Matrix, Projection};
use super::node::Node;
use super::properties::{Budget, Properties, Property};
use super::tileset::{Tile, Tilesets};

/// An object, with all that it inherits from its template and its tile.
#[derive(Clone, Debug, PartialEq)]
pub struct Object {
    pub id: u32,
    pub name: String,
    pub location: Location,
    pub class: Option<(String, Location)>,
    /// `x` and `y` are in the map's pixel space, and include the offsets of layers. They give the
    /// top-left corner, except that a tile object on an isometric or oblique map keeps its anchor.
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
    /// The rotation in degrees, clockwise.
    pub rotation: f64,
    /// The properties, sorted by name. The instances of a template share them.
    pub properties: Vec<Arc<Property>>,
}

/// What one object states itself, in a map or in a template.
#[derive(Default)]
pub(super) struct Declared {
    name: Option<String>,
    class: Option<(String, Location)>,
    size: [f64; 2],
    rotation: Option<f64>,
    tile: Option<Rc<Tile>>,
    properties: Properties,
}

impl Declared {
    pub fn read(node: Node, tilesets: &Tilesets, budget: &mut Budget) -> Result<Self, Error> {
        Ok(Self {
            name: node.string("name")?.map(str::to_owned),
            class: node.class()?,
            size: node.pair("width", "height")?,
            rotation: node.number("rotation")?,
            tile: tilesets.tile_of(node)?,
            properties: Properties::read(node, budget)?,
        })
    }

    /// Estimates the bytes that this object takes from its template and its tile.
    pub fn inherited_size(&self, template: Option<&Self>) -> usize {
        let mut size = 0;
        if let Some(template) = template {
            size += template.name.as_ref().map_or(0, String::len);
            size += class_size(template.class.as_ref()) + template.properties.size;
        }
        if let Some(tile) = self.tile(template) {
            size += class_size(tile.class.as_ref()) + tile.properties.size;
        }
        size
    }

    fn tile<'a>(&'a self, template: Option<&'a Self>) -> Option<&'a Tile> {
        self.tile.as_deref().or_else(|| template?.tile.as_deref())
    }

    /// Makes the object that `node` declares. `offset` is its layer's, in the map's pixel space.
    pub fn resolve(
        &self,
        node: Node,
        template: Option<&Self>,
        offset: [f64; 2],
        projection: Projection,
    ) -> Result<Object, Error> {
        let location = node.location_by("id");
        let tile = self.tile(template);
        // Tiled overrides a template's size only with both a width and a height.
        let [mut width, mut height] = match template {
            Some(template) if self.size.iter().any(|side| *side <= 0.0) => template.size,
            _ => self.size,
        };
        let blank = Self::default();
        let template = template.unwrap_or(&blank);
        let name = self.name.as_ref().or(template.name.as_ref());
        let rotation = self.rotation.or(template.rotation).unwrap_or(0.0);
        let mut class = self.class.as_ref().or(template.class.as_ref());
        let mut layers = [&blank.properties, &template.properties, &self.properties];

        let mut to_corner = [0.0; 2];
        if let Some(tile) = tile {
            class = class.or(tile.class.as_ref());
            layers[0] = &tile.properties;
            if width == 0.0 {
                width = tile.size[0];
            }
            if height == 0.0 {
                height = tile.size[1];
            }
            if width == 0.0 || height == 0.0 {
                let message = "neither the object nor its tile has a width and a height";
                return Err(location.error(ErrorKind::Syntax, message));
            }
            // On other maps the image stands upright on the screen, so its corner is not a point on
            // the ground.
            if projection == Projection::Flat {
                let unrotated = [-tile.anchor[0] * width, -tile.anchor[1] * height];
                to_corner = Matrix::rotation(rotation).apply(unrotated);
            }
        }

        let origin = node.pair("x", "y")?;
        let [x, y] = [0, 1].map(|axis| offset[axis] + origin[axis] + to_corner[axis]);
        let fits = |number: f64| (number as f32).is_finite();
        if ![x, y, width, height, rotation].into_iter().all(fits) {
            let message = "the object's position, size or rotation is too large";
            return Err(location.error(ErrorKind::Syntax, message));
        }
        Ok(Object {
            id: node.integer("id")?.unwrap_or(0),
            name: name.cloned().unwrap_or_default(),
            location,
            class: class.cloned(),
            x,
            y,
            width,
            height,
            rotation,
            properties: Properties::merge(&layers),
        })
    }
}

fn class_size(class: Option<&(String, Location)>) -> usize {
    class.map_or(0, |(name, _)| name.len())
}
