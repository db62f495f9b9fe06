//! Combines an object with its template and tile, and finds its corner.

use tiled::Orientation;

use super::{
    Error, ErrorKind, Object, Place,
    node::Node,
    properties::{Budget, Properties},
    tileset::{Tilesets, UsedTile, tile_of},
};

/// What one object states itself, in a map or in a template.
#[derive(Default)]
pub(super) struct Declared {
    name: Option<String>,
    class: Option<(String, Place)>,
    size: [f64; 2],
    rotation: Option<f64>,
    tile: Option<UsedTile>,
    properties: Properties,
}

impl Declared {
    pub fn read(node: &Node, tilesets: &Tilesets, budget: &mut Budget) -> Result<Self, Error> {
        Ok(Self {
            name: node.string("name")?.map(str::to_owned),
            class: node.class()?,
            size: node.pair("width", "height")?,
            rotation: node.number("rotation")?,
            tile: tile_of(node, tilesets)?,
            properties: Properties::read(node, budget)?,
        })
    }

    /// Roughly the bytes that an object copies from its template and its tile.
    pub fn copied_size(tile: Option<&UsedTile>, template: Option<&Self>) -> usize {
        let size = |class: &Option<(String, Place)>, properties: &Properties| {
            class.as_ref().map_or(0, |(class, _)| class.len()) + properties.size
        };
        let tile = tile.or(template.and_then(|template| template.tile.as_ref()));
        tile.map_or(0, |(tile, _)| size(&tile.class, &tile.properties))
            + template.map_or(0, |own| size(&own.class, &own.properties) + own.name.as_ref().map_or(0, String::len))
    }

    pub fn resolve(
        self,
        node: &Node,
        template: Option<&Self>,
        offset: [f64; 2],
        orientation: Orientation,
    ) -> Result<Object, Error> {
        let place = node.place_by("id");
        // Tiled overrides a template's size only with both a width and a height.
        let mut size = match template {
            Some(template) if self.size.iter().any(|side| *side <= 0.0) => template.size,
            _ => self.size,
        };
        let blank = Self::default();
        let template = template.unwrap_or(&blank);
        let name = self.name.as_ref().or(template.name.as_ref());
        let rotation = self.rotation.or(template.rotation).unwrap_or(0.0);
        let mut class = self.class.as_ref().or(template.class.as_ref());
        let mut tile_properties = &blank.properties;
        let mut anchor = [0.0; 2];
        if let Some((tile, tileset)) = self.tile.as_ref().or(template.tile.as_ref()) {
            class = class.or(tile.class.as_ref());
            tile_properties = &tile.properties;
            anchor = tileset.anchor(orientation);
            size = [0, 1].map(|axis| if size[axis] == 0.0 { tile.size[axis] } else { size[axis] });
            if size.contains(&0.0) {
                let message = "neither the object nor its tile has a width and a height";
                return Err(place.error(ErrorKind::Syntax, message));
            }
        }

        let origin = node.pair("x", "y")?;
        let corner = rotate([0, 1].map(|axis| -anchor[axis] * size[axis]), rotation);
        let [x, y] = [0, 1].map(|axis| offset[axis] + origin[axis] + corner[axis]);
        if ![x, y, size[0], size[1], rotation].iter().all(|number| (*number as f32).is_finite()) {
            return Err(place.error(ErrorKind::Syntax, "the object's position, size or rotation is too large"));
        }
        Ok(Object {
            id: node.integer("id")?.unwrap_or(0),
            name: name.cloned().unwrap_or_default(),
            place,
            class: class.cloned(),
            x,
            y,
            width: size[0],
            height: size[1],
            rotation,
            properties: Properties::merge(&[tile_properties, &template.properties, &self.properties]),
        })
    }
}

/// Turns clockwise, with y pointing down. Quarter turns are exact.
fn rotate([x, y]: [f64; 2], degrees: f64) -> [f64; 2] {
    // The standard library's sine differs between platforms, and the output must not.
    let (mut sin, mut cos) = libm::sincos((degrees % 360.0).to_radians());
    if degrees % 90.0 == 0.0 {
        (sin, cos) = (sin.round(), cos.round());
    }
    [x * cos - y * sin, x * sin + y * cos]
}
