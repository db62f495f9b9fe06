//! Finds the objects in a map's layers.

use super::{
    Error,
    node::{Kind, Node},
};

/// An object, and the summed offsets of its layer and groups.
type Placed<'a> = (&'a Node<'a>, [f64; 2]);

pub(super) fn objects<'a>(map: &'a Node<'a>) -> Result<Vec<Placed<'a>>, Error> {
    if map.kind != Kind::Element {
        map.require("layers")?;
    }
    let mut placed = Vec::new();
    collect(map, [0.0; 2], &mut placed)?;
    Ok(placed)
}

fn collect<'a>(parent: &'a Node<'a>, [x, y]: [f64; 2], placed: &mut Vec<Placed<'a>>) -> Result<(), Error> {
    let layers = match parent.kind {
        Kind::Element => parent.elements().collect(),
        _ => parent.items("", "layers")?,
    };
    for layer in layers {
        let kind = match layer.kind {
            Kind::Element => &layer.name,
            _ => layer.require("type")?.scalar()?,
        };
        let [dx, dy] = layer.pair("offsetx", "offsety")?;
        let offset = [x + dx, y + dy];
        match kind {
            "group" => collect(layer, offset, placed)?,
            "objectgroup" => {
                let objects = layer.items("object", "objects")?;
                placed.extend(objects.into_iter().map(|object| (object, offset)));
            }
            "object" => return Err(layer.invalid("an object must be in an object layer")),
            "tilelayer" | "imagelayer" => {}
            // In XML, layers sit among a map's other elements.
            _ if layer.kind == Kind::Element => {}
            _ => {
                let message = format!("`{kind}` is not a type of layer");
                return Err(layer.require("type")?.invalid(message));
            }
        }
    }
    Ok(())
}
