//! The routes that the page calls.

use super::live::Live;
use super::{bands, files, plan};
use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Query, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, get, post};
use axum::{Json, Router};
use oracle_tools::bakery::{Change, Direction, Refusal, Snapshot, Upload};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use std::sync::Arc;
use std::time::Duration;

const BODY_LIMIT: usize = 64 << 20;
/// How long a page's question for news is held open.
const LONG_POLL: Duration = Duration::from_secs(25);

type Shared = State<Arc<Live>>;

/// The parameters of the simpler routes. Each takes those that it needs.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Asked {
    pub table: String,
    pub id: String,
    pub file: String,
    pub group: Option<String>,
    /// The browser tab whose history is meant.
    tab: String,
    seen: Option<u64>,
}

#[derive(Deserialize)]
struct Save {
    #[serde(default)]
    tab: String,
    name: String,
    seen: u64,
    changes: Vec<Change>,
}

pub fn routes(live: Arc<Live>) -> Router {
    Router::new()
        .route("/api/overview", view(|snapshot, _: &Asked| Ok(snapshot.overview())))
        .route("/api/list", view(Snapshot::list))
        .route("/api/choices", view(Snapshot::choices))
        .route("/api/record", view(|snapshot, asked: &Asked| snapshot.record(&asked.table, &asked.id)))
        .route("/api/exported", view(|snapshot, asked: &Asked| snapshot.exported(&asked.table, &asked.id)))
        .route("/api/source", view(|snapshot, asked: &Asked| snapshot.source(&asked.file).map(Value::from)))
        .route("/api/problems", view(|snapshot, _: &Asked| Ok(snapshot.problems())))
        .route("/api/scan", view(|snapshot, _: &Asked| snapshot.scan()))
        .route("/api/lods", view(bands::of_all))
        .route("/api/plan", view(plan::expand))
        .route("/api/exports", view(files::export_names))
        .route(
            "/api/export",
            get(|live, Query(asked)| answer(live, move |live| files::export(&live.snapshot(), &asked))),
        )
        .route("/api/thumbnail", get(|live, Query(asked)| answer(live, move |live| files::thumbnail(live, &asked))))
        .route("/api/news", get(news))
        .route("/api/save", post(save))
        .route("/api/undo", step(Direction::Undo))
        .route("/api/redo", step(Direction::Redo))
        .route("/api/history", get(history))
        .route("/api/import", post(import))
        .fallback(get(files::page))
        .layer(DefaultBodyLimit::max(BODY_LIMIT))
        .with_state(live)
}

fn view<Q: DeserializeOwned + Send + 'static>(
    show: fn(&Snapshot, &Q) -> Result<Value, Refusal>,
) -> MethodRouter<Arc<Live>> {
    get(move |live, Query(asked): Query<Q>| answer(live, move |live| show(&live.snapshot(), &asked).map(Json)))
}

/// Answers once the revision is not the one that was seen.
async fn news(State(live): Shared, Query(asked): Query<Asked>) -> Json<u64> {
    let mut latest = live.latest.subscribe();
    _ = tokio::time::timeout(LONG_POLL, latest.wait_for(|snapshot| Some(snapshot.revision) != asked.seen)).await;
    Json(live.snapshot().revision)
}

async fn save(live: Shared, Json(Save { tab, name, seen, changes }): Json<Save>) -> Response {
    answer(live, move |live| live.edit(|editor| editor.save(&tab, &name, seen, &changes)).map(Json)).await
}

fn step(direction: Direction) -> MethodRouter<Arc<Live>> {
    post(move |live, Query(asked): Query<Asked>| {
        answer(live, move |live| Ok(Json(live.edit(|editor| editor.step(&asked.tab, direction)))))
    })
}

async fn history(live: Shared, Query(asked): Query<Asked>) -> Response {
    answer(live, move |live| Ok(Json(live.with_editor(|editor| editor.next_steps(&asked.tab))))).await
}

async fn import(live: Shared, Query(upload): Query<Upload>, bytes: Bytes) -> Response {
    answer(live, move |live| live.edit(|editor| editor.import(&upload, &bytes)).map(Json)).await
}

/// Does the work off the server's one thread.
async fn answer<T: IntoResponse>(
    State(live): Shared,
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
        Refusal::Impossible(_) | Refusal::Rejected(..) => StatusCode::UNPROCESSABLE_ENTITY,
    };
    (status, Json(body)).into_response()
}
