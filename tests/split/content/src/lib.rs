//! The tables, for the group that the feature `server` picks.

oracle_runtime::include_content!();

/// Whether this build holds the server's values.
pub const IS_SERVER: bool = cfg!(feature = "server");
