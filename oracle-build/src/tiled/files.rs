//! Follows references to tilesets and templates.

use super::{Error, ErrorKind, json, node::Node, xml};
use crate::files::path;
use std::sync::Arc;

/// The project path of the file that `reference` names, relative to the file it is written in.
pub(super) fn target(reference: &Node) -> Result<Arc<str>, Error> {
    let relative = reference.scalar()?.replace('\\', "/");
    if relative.starts_with('/') || relative.contains(":/") {
        let message = format!("cannot read `{relative}`: the path must be relative");
        return Err(reference.place().error(ErrorKind::Unreadable, message));
    }
    let folder = reference.file.rsplit_once('/').unwrap_or_default().0;
    Ok(path::clean(&path::join(folder, &relative)).into())
}

/// Goes by content, because Tiled also saves these files as `.xml` and `.json`.
pub(super) fn parse<'a>(file: &'a Arc<str>, text: &'a str, root: &str) -> Result<Node<'a>, Error> {
    let is_xml = text.trim_start().starts_with('<');
    let survey = if is_xml { xml::survey } else { json::survey };
    let node = survey(file, text)?.parse()?;
    node.expect_root(root)?;
    Ok(node)
}
