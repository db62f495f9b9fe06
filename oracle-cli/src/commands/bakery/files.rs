//! What is served as a file: the page itself, thumbnails and exports.

use super::live::Live;
use super::params::Params;
use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use oracle_core::Generated;
use oracle_tools::bakery::{Refusal, Snapshot};
use oracle_tools::export;
use serde_json::Value;
use std::fs;
use std::io::{Cursor, Write};
use zip::ZipWriter;
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;

const THUMBNAIL_LIMIT: u64 = 16 << 20;

macro_rules! embedded {
    ($($name:literal)*) => { &[$(($name, include_str!(concat!("../../../bakery/page/", $name)))),*] };
}

const PAGE: &[(&str, &str)] = embedded!(
    "index.html" "icon.svg" "base.css" "parts.css" "forms.css" "charts.css" "grid.css" "pictures.css"
    "main.js" "api.js" "dom.js" "pending.js" "route.js" "store.js" "notices.js" "widgets.js"
    "form/chances.js" "form/chips.js" "form/controls.js" "form/form.js" "form/prefab.js" "form/values.js"
    "grid/bars.js" "grid/clipboard.js" "grid/columns.js" "grid/commands.js" "grid/edits.js" "grid/grid.js"
    "grid/input.js" "grid/paint.js" "grid/rows.js" "grid/typing.js" "grid/view.js"
    "pictures/graph.js" "pictures/layout.js" "pictures/outliers.js" "pictures/plot.js"
    "record/actions.js" "record/delete.js" "record/rename.js"
    "record/inspector.js" "record/kin.js" "record/list.js" "record/source.js" "record/texts.js"
    "tabs/composites.js" "tabs/exchange.js" "tabs/layers.js" "tabs/lod.js" "tabs/maps.js" "tabs/plan.js"
    "tabs/prefab-dialogs.js" "tabs/prefabs.js" "tabs/routes.js" "tabs/spawn-tables.js" "tabs/tables.js"
    "tabs/tags.js" "tabs/languages.js" "tabs/overlay.js" "tabs/validation.js"
);

fn image_type(name: &str) -> Option<&'static str> {
    match name.rsplit_once('.')?.1.to_ascii_lowercase().as_str() {
        "png" => Some("image/png"),
        "jpg" | "jpeg" => Some("image/jpeg"),
        "gif" => Some("image/gif"),
        "webp" => Some("image/webp"),
        "avif" => Some("image/avif"),
        "svg" => Some("image/svg+xml"),
        _ => None,
    }
}

pub async fn page(uri: Uri) -> Response {
    let wanted = uri.path().strip_prefix('/').filter(|name| !name.is_empty()).unwrap_or("index.html");
    let Some((name, text)) = PAGE.iter().find(|(name, _)| *name == wanted) else {
        return (StatusCode::NOT_FOUND, "The Bakery has no such page.\n").into_response();
    };
    let kind = match name.rsplit('.').next() {
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        _ => image_type(name).unwrap_or("text/html; charset=utf-8"),
    };
    ([(header::CONTENT_TYPE, kind)], *text).into_response()
}

/// The image that a prefab names, if it is inside the assets once links are followed.
pub fn thumbnail(live: &Live, params: &Params) -> Result<Response, Refusal> {
    let image = || {
        let snapshot = live.snapshot();
        let (assets, name) = snapshot.thumbnail(&params.id)?;
        let (kind, assets) = (image_type(&name)?, live.folder.join(assets).canonicalize().ok()?);
        let file = assets.join(name).canonicalize().ok().filter(|file| file.starts_with(&assets))?;
        fs::metadata(&file).ok().filter(|found| found.is_file() && found.len() <= THUMBNAIL_LIMIT)?;
        Some(([(header::CONTENT_TYPE, kind)], fs::read(file).ok()?).into_response())
    };
    image().ok_or_else(|| Refusal::Missing("this prefab has no thumbnail among the assets".to_owned()))
}

/// The files of `oracle export unity`, which has the JSON and protobuf exports among them.
fn exports(snapshot: &Snapshot, params: &Params) -> Result<Generated, Refusal> {
    let has_errors = || Refusal::Impossible("content with errors cannot be exported".to_owned());
    let model = snapshot.compilation.model().ok_or_else(has_errors)?;
    let too_deep = snapshot.compilation.diagnostics().iter().filter(|one| one.code() == "protobuf-depth");
    let too_deep: Vec<_> = too_deep.cloned().collect();
    if !too_deep.is_empty() {
        return Err(Refusal::Rejected("a protobuf reader would refuse this export".to_owned(), too_deep));
    }
    Ok(export::unity(model, params.group.as_deref(), "PoolOracle", true))
}

pub fn export_names(snapshot: &Snapshot, params: &Params) -> Result<Value, Refusal> {
    Ok(exports(snapshot, params)?.files().map(|(name, bytes)| serde_json::json!([name, bytes.len()])).collect())
}

pub fn export(snapshot: &Snapshot, params: &Params) -> Result<Vec<u8>, Refusal> {
    let found =
        exports(snapshot, params)?.files().find(|(name, _)| *name == params.file).map(|(_, bytes)| bytes.to_vec());
    found.ok_or_else(|| Refusal::Missing(format!("there is no export `{}`", params.file)))
}

/// All of the exports as one zip file.
pub fn archive(snapshot: &Snapshot, params: &Params) -> Result<Response, Refusal> {
    let bytes = zipped(&exports(snapshot, params)?);
    let bytes = bytes.map_err(|error| Refusal::Impossible(format!("the exports cannot be zipped: {error}")))?;
    Ok(([(header::CONTENT_TYPE, "application/zip")], bytes).into_response())
}

fn zipped(files: &Generated) -> ZipResult<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files.files() {
        zip.start_file(name, SimpleFileOptions::default())?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}
