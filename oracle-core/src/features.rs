//! What is said of content that needs a feature of oracle-build which is off.

use crate::diagnostic::{Code, Problem};
use oracle_schema::model::Span;

/// `what` names the part of the project that needs `feature`.
pub(crate) fn is_off(feature: &str, what: &str, span: Span) -> Problem {
    let message = format!("{what} needs the feature `{feature}` of oracle-build, which is off");
    let help = format!(
        "run `oracle init`, or add `features = [\"{feature}\"]` to `oracle-build` under `[build-dependencies]` in Cargo.toml"
    );
    Problem::new(Code::Config, span, message).help(help)
}
