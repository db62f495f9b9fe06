//! What one evaluation has spent and read. The interpreter gives its callbacks no state, so this is the thread's.

use crate::resolve::Key;
use cel::ExecutionError;
use cel::common::types::{CelBytes, CelList, CelMap, CelString};
use cel::common::value::Val;
use oracle_schema::model::TableId;
use std::cell::RefCell;

/// This much text counts as one step.
const BYTES_PER_STEP: usize = 64;

#[derive(Default)]
pub(super) struct Meter {
    /// A step is a turn of a loop, or an element of a list or a map that is read.
    pub steps: u64,
    limit: u64,
    /// The records that were looked up.
    pub records: Vec<Key>,
    /// The tables that were gone through, or that lacked a record.
    pub tables: Vec<TableId>,
    /// Whether it read something that has an error of its own, so that its result means nothing.
    pub met_error: bool,
}

thread_local! {
    static METER: RefCell<Meter> = RefCell::default();
}

/// Runs `evaluate`, which is interrupted after `limit` steps.
pub(super) fn run<T>(limit: u64, evaluate: impl FnOnce() -> T) -> (T, Meter) {
    METER.set(Meter { limit, ..Meter::default() });
    (evaluate(), METER.take())
}

pub(super) fn note(change: impl FnOnce(&mut Meter)) {
    METER.with_borrow_mut(change);
}

pub(super) fn spend(steps: usize) -> Result<(), ExecutionError> {
    METER.with_borrow_mut(|meter| {
        meter.steps += steps as u64;
        if meter.steps > meter.limit { Err(ExecutionError::Interrupted) } else { Ok(()) }
    })
}

pub(super) fn spend_on_bytes(count: usize) -> Result<(), ExecutionError> {
    spend(count / BYTES_PER_STEP)
}

/// Spends the steps that a copy of `value` takes.
pub(super) fn charge(value: &dyn Val) -> Result<(), ExecutionError> {
    if let Some(text) = value.downcast_ref::<CelString>() {
        spend_on_bytes(text.inner().len())?;
    } else if let Some(bytes) = value.downcast_ref::<CelBytes>() {
        spend_on_bytes(bytes.inner().len())?;
    } else if let Some(list) = value.downcast_ref::<CelList>() {
        spend(list.inner().len())?;
        for element in list.inner() {
            charge(element.as_ref())?;
        }
    } else if let Some(map) = value.downcast_ref::<CelMap>() {
        spend(map.inner().len())?;
        for (key, value) in map.inner() {
            charge(key.inner())?;
            charge(value.as_ref())?;
        }
    }
    Ok(())
}
