//! The `oracle` binary, run as users run it.

mod all_or_nothing;
mod astro;
mod bakery;
mod check;
mod delivery;
mod diff;
mod exports;
mod fix;
mod frozen;
mod game;
mod help;
mod import;
mod import_formats;
mod import_own;
mod infer;
mod infer_any_folder;
mod init;
mod inspect;
mod locales;
mod lsp;
mod packs;
mod rename;
mod schemas;
mod sheets;
mod support;
mod watch;
