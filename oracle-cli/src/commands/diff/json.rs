//! Reading JSON that nests deeper than the 128 levels at which serde_json stops.
//!
//! An export can, since a page may write a list of one message as that message alone.

use serde_json::value::RawValue;
use serde_json::{Map, Value};
use std::collections::BTreeMap;

/// Far more than any export has, and little enough for the stack.
const DEPTH_LIMIT: usize = 400;

pub fn parse(text: &str) -> Result<Value, String> {
    read(serde_json::from_str(text).map_err(invalid)?, 0)
}

/// Parses one level at a time, since serde_json puts no depth limit on a `RawValue`.
fn read(raw: &RawValue, depth: usize) -> Result<Value, String> {
    if depth > DEPTH_LIMIT {
        return Err(format!("it nests more than {DEPTH_LIMIT} deep, so `oracle export json` did not write it"));
    }
    let text = raw.get();
    if text.starts_with('{') {
        let mut object = Map::new();
        for (key, value) in serde_json::from_str::<BTreeMap<String, &RawValue>>(text).map_err(invalid)? {
            object.insert(key, read(value, depth + 1)?);
        }
        Ok(Value::Object(object))
    } else if text.starts_with('[') {
        let elements: Vec<&RawValue> = serde_json::from_str(text).map_err(invalid)?;
        elements.into_iter().map(|element| read(element, depth + 1)).collect()
    } else {
        serde_json::from_str(text).map_err(invalid)
    }
}

fn invalid(error: serde_json::Error) -> String {
    format!("it is not valid JSON: {error}")
}
