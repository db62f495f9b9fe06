//! The routes that the page calls.

use super::live::Live;
use super::overlays::Overlays;
use super::params::Params;
use super::{bands, files, plan};
use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, FromRequestParts, Query, State};
use axum::http::StatusCode;
use axum::http::request::Parts;
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, get, post};
use axum::{Json, Router};
use oracle_tools::bakery::{CellEdits, Change, Direction, Refusal, Renaming, Snapshot, Upload};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

const BODY_LIMIT: usize = 64 << 20;
/// How long a long poll for a new revision is held open.
const LONG_POLL: Duration = Duration::from_secs(25);

/// The project with the overlay that a request names under `overlay`, or else with those of the command.
struct Shared(Arc<Live>);

impl FromRequestParts<Arc<Overlays>> for Shared {
    type Rejection = Response;

    async fn from_request_parts(parts: &mut Parts, overlays: &Arc<Overlays>) -> Result<Self, Response> {
        let Query(mut params) =
            Query::<HashMap<String, String>>::try_from_uri(&parts.uri).map_err(IntoResponse::into_response)?;
        let Some(name) = params.remove("overlay") else { return Ok(Self(overlays.first.clone())) };
        let overlays = overlays.clone();
        match tokio::task::spawn_blocking(move || overlays.choose(&name)).await {
            Ok(chosen) => chosen.map(Self).map_err(refused),
            Err(_) => Err(StatusCode::INTERNAL_SERVER_ERROR.into_response()),
        }
    }
}

#[derive(Deserialize)]
struct SaveCells {
    #[serde(default)]
    tab: String,
    name: String,
    edits: CellEdits,
}

#[derive(Deserialize)]
struct Save {
    #[serde(default)]
    tab: String,
    name: String,
    seen: u64,
    changes: Vec<Change>,
}

pub fn routes(overlays: Arc<Overlays>) -> Router {
    Router::new()
        .route("/api/overview", view(|snapshot, _: &Params| Ok(snapshot.overview())))
        .route("/api/list", view(Snapshot::list))
        .route("/api/columns", view(|snapshot, params: &Params| snapshot.columns(&params.table)))
        .route("/api/grid", view(Snapshot::grid))
        .route("/api/plot", view(Snapshot::plot))
        .route("/api/graph", view(Snapshot::graph))
        .route("/api/overlays", get(async |State(overlays): State<Arc<Overlays>>| Json(overlays.describe())))
        .route("/api/changes", view(|snapshot, _: &Params| snapshot.overlay_changes()))
        .route("/api/choices", view(Snapshot::choices))
        .route("/api/record", view(|snapshot, params: &Params| snapshot.record(&params.table, &params.id)))
        .route("/api/exported", view(|snapshot, params: &Params| snapshot.exported(&params.table, &params.id)))
        .route("/api/source", view(|snapshot, params: &Params| snapshot.source(&params.file).map(Value::from)))
        .route("/api/problems", view(|snapshot, _: &Params| Ok(snapshot.problems())))
        .route("/api/scan", view(|snapshot, _: &Params| snapshot.scan()))
        .route("/api/languages", view(|snapshot, _: &Params| snapshot.languages()))
        .route("/api/lods", view(bands::of_all))
        .route("/api/plan", view(plan::expand))
        .route("/api/exports", view(files::export_names))
        .route(
            "/api/export",
            get(|live, Query(params)| respond(live, move |live| files::export(&live.snapshot(), &params))),
        )
        .route(
            "/api/archive",
            get(|live, Query(params)| respond(live, move |live| files::archive(&live.snapshot(), &params))),
        )
        .route("/api/thumbnail", get(|live, Query(params)| respond(live, move |live| files::thumbnail(live, &params))))
        .route("/api/news", get(news))
        .route("/api/save", post(save))
        .route("/api/read-cells", post(read_cells))
        .route("/api/save-cells", post(save_cells))
        .route("/api/rename", post(rename))
        .route("/api/undo", step(Direction::Undo))
        .route("/api/redo", step(Direction::Redo))
        .route("/api/history", get(history))
        .route("/api/import", post(import))
        .fallback(get(files::page))
        .layer(DefaultBodyLimit::max(BODY_LIMIT))
        .with_state(overlays)
}

fn view<Q: DeserializeOwned + Send + 'static>(
    show: fn(&Snapshot, &Q) -> Result<Value, Refusal>,
) -> MethodRouter<Arc<Overlays>> {
    get(move |live, Query(params): Query<Q>| respond(live, move |live| show(&live.snapshot(), &params).map(Json)))
}

/// Waits until the revision differs from `seen`, and returns it.
async fn news(Shared(live): Shared, Query(params): Query<Params>) -> Json<u64> {
    let mut latest = live.latest.subscribe();
    _ = tokio::time::timeout(LONG_POLL, latest.wait_for(|snapshot| Some(snapshot.revision) != params.seen)).await;
    Json(live.snapshot().revision)
}

async fn save(live: Shared, Json(Save { tab, name, seen, changes }): Json<Save>) -> Response {
    respond(live, move |live| live.edit(|editor| editor.save(&tab, &name, seen, &changes)).map(Json)).await
}

async fn read_cells(live: Shared, Json(edits): Json<CellEdits>) -> Response {
    respond(live, move |live| live.snapshot().read_cells(&edits).map(Json)).await
}

async fn save_cells(live: Shared, Json(SaveCells { tab, name, edits }): Json<SaveCells>) -> Response {
    respond(live, move |live| live.edit(|editor| editor.save_cells(&tab, &name, &edits)).map(Json)).await
}

async fn rename(live: Shared, Json(renaming): Json<Renaming>) -> Response {
    respond(live, move |live| live.with_editor(|editor| editor.rename(&renaming)).map(Json)).await
}

fn step(direction: Direction) -> MethodRouter<Arc<Overlays>> {
    post(move |live, Query(params): Query<Params>| {
        respond(live, move |live| Ok(Json(live.edit(|editor| editor.step(&params.tab, direction)))))
    })
}

async fn history(live: Shared, Query(params): Query<Params>) -> Response {
    respond(live, move |live| Ok(Json(live.with_editor(|editor| editor.next_steps(&params.tab))))).await
}

async fn import(live: Shared, Query(upload): Query<Upload>, bytes: Bytes) -> Response {
    respond(live, move |live| live.edit(|editor| editor.import(&upload, &bytes)).map(Json)).await
}

/// Runs `work` on a blocking thread, so that the server's only thread stays free.
async fn respond<T: IntoResponse>(
    Shared(live): Shared,
    work: impl FnOnce(&Live) -> Result<T, Refusal> + Send + 'static,
) -> Response {
    let done = tokio::task::spawn_blocking(move || work(&live).map_or_else(refused, T::into_response)).await;
    done.unwrap_or_else(|_| StatusCode::INTERNAL_SERVER_ERROR.into_response())
}

fn refused(refusal: Refusal) -> Response {
    let mut body = json!({ "message": refusal.message(), "diagnostics": refusal.diagnostics() });
    let status = match refusal {
        Refusal::Missing(_) => StatusCode::NOT_FOUND,
        Refusal::Stale(_) => StatusCode::CONFLICT,
        Refusal::Conflict(_, choice) => {
            body["conflict"] = choice;
            StatusCode::CONFLICT
        }
        Refusal::Cells(_, cells) => {
            body["cells"] = cells;
            StatusCode::UNPROCESSABLE_ENTITY
        }
        Refusal::Impossible(_) | Refusal::Rejected(..) => StatusCode::UNPROCESSABLE_ENTITY,
    };
    (status, Json(body)).into_response()
}
