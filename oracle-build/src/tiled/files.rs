//! Follows references to tilesets and templates.

use std::sync::Arc;

use super::{Error, ErrorKind, json, node::Node, xml};

/// The project path of the file that `reference` names, relative to the file it is written in.
pub(super) fn target(reference: &Node) -> Result<Arc<str>, Error> {
    let relative = reference.scalar()?.replace('\\', "/");
    if relative.starts_with('/') || relative.contains(":/") {
        let message = format!("cannot read `{relative}`: the path must be relative");
        return Err(reference.place().error(ErrorKind::Unreadable, message));
    }
    let folder = reference.file.rsplit_once('/').unwrap_or_default().0;
    let mut parts = Vec::new();
    for part in folder.split('/').chain(relative.split('/')) {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| *last != "..") => {
                parts.pop();
            }
            _ => parts.push(part),
        }
    }
    Ok(parts.join("/").into())
}

/// Goes by content, because Tiled also saves these files as `.xml` and `.json`.
pub(super) fn parse<'a>(file: &'a Arc<str>, text: &'a str, root: &str) -> Result<Node<'a>, Error> {
    let is_xml = text.trim_start().starts_with('<');
    let parse = if is_xml { xml::parse } else { json::parse };
    let node = parse(file, text)?;
    node.expect_root(root)?;
    Ok(node)
}
