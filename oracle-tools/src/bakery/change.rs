//! What the page can ask to change.

use serde::{Deserialize, Serialize};
use serde_json::Value;

/// The most keys and positions in a path. No value is nested this deep.
pub(crate) const PATH_LIMIT: usize = 128;

/// One change to the content.
#[derive(Deserialize)]
pub struct Change(pub(crate) Kind);

#[derive(Deserialize)]
#[serde(tag = "op", rename_all = "camelCase", deny_unknown_fields)]
pub(crate) enum Kind {
    Value(ValueChange),
    /// A value from a grid. Unlike one from a form, it fills the empty cell in the sheet of a record that has a page too.
    #[serde(skip)]
    Cell(ValueChange),
    Translation(ValueChange),
    Create {
        table: String,
        id: String,
        values: Vec<(String, Value)>,
    },
    /// Makes a record from the texts of cells, each under its column's key.
    New {
        table: String,
        id: String,
        cells: Vec<(String, String)>,
    },
    /// Copies the record `from`, with these cells in place of its own.
    Duplicate {
        table: String,
        from: String,
        id: String,
        cells: Vec<(String, String)>,
    },
    Delete {
        table: String,
        id: String,
    },
    DeleteTag {
        id: String,
    },
    /// Replaces a file's text. `was` is the text that the designer started from.
    Source {
        file: String,
        text: String,
        was: Option<String>,
    },
    /// Takes the suggestion of the diagnostic at this position.
    Fix {
        diagnostic: usize,
    },
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ValueChange {
    /// A table and an id. None stands for the registry.
    pub record: Option<(String, String)>,
    /// The way through the resolved value, which may differ from how the page spells it.
    pub path: Vec<Step>,
    pub action: Action,
    /// The whole record as the designer saw it. With this, changes that others made since are merged.
    pub was: Option<Value>,
}

impl ValueChange {
    /// As in `components.Health.max of wolf`.
    pub fn describe(&self) -> String {
        let steps: Vec<_> = self.path.iter().map(Step::to_string).collect();
        format!("`{}` of {}", steps.join("."), self.record.as_ref().map_or("the registry", |(_, id)| id))
    }
}

#[derive(Clone, Deserialize, Serialize)]
#[serde(untagged)]
pub(crate) enum Step {
    Position(usize),
    /// A field, a map's key, or a name in a list of names such as `tags`.
    Key(String),
}

impl std::fmt::Display for Step {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Position(position) => position.fmt(f),
            Self::Key(key) => key.fmt(f),
        }
    }
}

impl From<&str> for Step {
    fn from(key: &str) -> Self {
        Self::Key(key.to_owned())
    }
}

#[derive(Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Action {
    Set(Value),
    /// Takes the page's own value away, so that an inherited one or the default holds.
    Revert,
    /// Appends to a list.
    Add(Value),
    /// Leaves the record without this element, entry, component or arm, even if it is inherited.
    Remove,
}

/// What `path` leads to in a JSON value, or null.
pub(crate) fn json_at<'a>(mut value: &'a Value, path: &[Step]) -> &'a Value {
    for step in path {
        value = match step {
            Step::Position(position) => &value[position],
            Step::Key(key) => &value[key],
        };
    }
    value
}

/// The texts at an entry's top level, such as the prefab that it names. They tell one entry from another.
pub(crate) fn names(entry: &Value) -> Vec<&str> {
    entry.as_object().into_iter().flat_map(|members| members.values()).filter_map(Value::as_str).collect()
}
