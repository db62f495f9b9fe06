//! The error of looking something up by its name.

use alloc::boxed::Box;
use core::fmt;

/// Text that names no record, enum value or layer.
///
/// ```
/// # use pool_oracle::content::items;
/// assert_eq!("iron-sword".parse(), Ok(items::IRON_SWORD));
/// let error = "spoon".parse::<items::Id>().unwrap_err();
/// assert_eq!(error.to_string(), "there is no `spoon` in `items`");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownName {
    name: Box<str>,
    among: &'static str,
}

impl UnknownName {
    #[doc(hidden)]
    pub fn __new(name: &str, among: &'static str) -> Self {
        Self { name: name.into(), among }
    }

    /// The text that was looked up.
    pub fn name(&self) -> &str {
        &self.name
    }
}

impl fmt::Display for UnknownName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "there is no `{}` in `{}`", self.name, self.among)
    }
}

impl core::error::Error for UnknownName {}
