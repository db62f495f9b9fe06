//! Walks a map's layers, and resolves each object.

use std::sync::Arc;

use super::error::{Error, ErrorKind};
use super::geometry::{Matrix, Projection};
use super::loader::{Load, Loader};
use super::node::Node;
use super::object::{Declared, Object};
use super::tileset::Tilesets;
use super::{json, xml};
use crate::tree::NESTING_LIMIT;

/// Calls `visit` with each object of a `.tmx` or `.tmj` map, in the order of the file.
///
/// `load` returns the text of a tileset or a template, or the reason why it cannot. Its paths start
/// from the same folder as `path`, and have `..` only at their start.
pub fn read_objects(path: &str, text: &str, load: &mut Load, visit: &mut dyn FnMut(Object)) -> Result<(), Error> {
    let file = Arc::from(path);
    let is_xml = path.to_ascii_lowercase().ends_with(".tmx");
    let parse = if is_xml { xml::parse } else { json::parse };
    let document = parse(&file, text)?;
    let map = Node::root(&document, "map")?;
    if !is_xml {
        map.require("layers")?;
    }

    let projection = Projection::read(map)?;
    let mut loader = Loader::new(load);
    let tilesets = loader.tilesets(map.items("tileset", "tilesets")?)?;
    let screen_to_map = projection.screen_to_map(map);
    let mut walker = Walker { projection, screen_to_map, loader, tilesets, visit };
    walker.layers(map, [0.0; 2], 0)
}

struct Walker<'a> {
    projection: Projection,
    /// An error here matters only if some layer has an offset.
    screen_to_map: Result<Matrix, Error>,
    loader: Loader<'a>,
    tilesets: Tilesets,
    visit: &'a mut dyn FnMut(Object),
}

impl Walker<'_> {
    /// Walks the layers of a map or a group. `offset` is the sum of the enclosing groups' offsets,
    /// and `depth` is the number of those groups.
    fn layers(&mut self, parent: Node, offset: [f64; 2], depth: usize) -> Result<(), Error> {
        let layers = match parent.is_element() {
            true => parent.children(),
            false => parent.items("", "layers")?,
        };
        for layer in layers {
            let layer_type = if layer.is_element() {
                layer.name()
            } else if parent.is_element() {
                // This is one of the parent's attributes.
                continue;
            } else {
                layer.require("type")?.as_text()?
            };
            match layer_type {
                "group" if depth == NESTING_LIMIT => {
                    let message = format!("groups nest more than {NESTING_LIMIT} deep");
                    return Err(layer.location().error(ErrorKind::Limit, message));
                }
                "group" => self.layers(layer, add_offset(offset, layer)?, depth + 1)?,
                "objectgroup" => self.objects(layer, add_offset(offset, layer)?)?,
                "object" => return Err(layer.invalid("an object must be in an object layer")),
                "tilelayer" | "imagelayer" => {}
                // In XML, the layers stand among a map's other elements.
                _ if layer.is_element() => {}
                _ => {
                    let message = format!("`{layer_type}` is not a type of layer");
                    return Err(layer.require("type")?.invalid(message));
                }
            }
        }
        Ok(())
    }

    /// Visits the objects of a layer whose offset on the screen is `offset`.
    fn objects(&mut self, layer: Node, mut offset: [f64; 2]) -> Result<(), Error> {
        if offset != [0.0; 2] {
            offset = self.screen_to_map.clone()?.apply(offset);
        }
        for node in layer.items("object", "objects")? {
            let template = self.loader.template_of(node)?;
            let template = template.as_deref();
            let budget = &mut self.loader.budget;
            let declared = Declared::read(node, &self.tilesets, budget)?;
            budget.spend(declared.inherited_size(template), &node.location_by("id"))?;
            (self.visit)(declared.resolve(node, template, offset, self.projection)?);
        }
        Ok(())
    }
}

fn add_offset([x, y]: [f64; 2], layer: Node) -> Result<[f64; 2], Error> {
    let [own_x, own_y] = layer.pair("offsetx", "offsety")?;
    Ok([x + own_x, y + own_y])
}
