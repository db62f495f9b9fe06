//! Rejects requests from other sites, and stops scripts in content from running.

use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

/// No inline script or style runs, and nothing is fetched from elsewhere, whatever a page's prose holds.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
                      base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// Whether `Host` and `Origin` both name this server. Another `Host` means DNS rebinding, and
/// another `Origin` means a script from another site.
fn is_allowed(headers: &HeaderMap, port: u16) -> bool {
    let is_own = |authority: &str| {
        let (host, own_port) = authority.rsplit_once(':').unwrap_or((authority, "80"));
        (host == "127.0.0.1" || host.eq_ignore_ascii_case("localhost")) && own_port.parse() == Ok(port)
    };
    let text = |name| headers.get(name).map(|value| value.to_str().unwrap_or_default());
    text(header::HOST).is_some_and(is_own)
        && text(header::ORIGIN).is_none_or(|origin| origin.strip_prefix("http://").is_some_and(is_own))
}

pub async fn guard(State(port): State<u16>, request: Request, next: Next) -> Response {
    let mut response = match is_allowed(request.headers(), port) {
        true => next.run(request).await,
        false => (StatusCode::FORBIDDEN, "The Bakery answers only its own page, on this machine.\n").into_response(),
    };
    let headers = [
        ("content-security-policy", POLICY),
        ("cross-origin-resource-policy", "same-origin"),
        ("x-content-type-options", "nosniff"),
        ("referrer-policy", "same-origin"),
        ("cache-control", "no-store"),
    ];
    for (name, value) in headers {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}
