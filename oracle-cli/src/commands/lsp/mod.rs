//! `oracle lsp`.

mod diagnostics;
mod documents;
mod edits;
mod positions;
mod project;
mod projects;
mod queries;
mod server;

use crate::failure::{Failure, Outcome};
use gen_lsp_types::{
    ChangeNotifications, CodeActionKind, CodeActionOptions, CompletionOptions, InitializeResult, RenameOptions,
    ServerCapabilities, ServerInfo, TextDocumentSyncKind, TextDocumentSyncOptions, WorkspaceFoldersServerCapabilities,
    WorkspaceOptions,
};
use lsp_server::Connection;
use server::Server;
use std::error::Error;
use std::path::PathBuf;

/// Run the language server for an editor, on standard input and output
#[derive(clap::Args)]
pub struct Lsp {
    /// Editors add this by themselves, and there is no other transport.
    #[arg(long, hide = true)]
    stdio: bool,
}

impl Lsp {
    /// `folder` is searched for projects besides those that the editor has open.
    pub fn run(self, folder: Option<PathBuf>) -> Outcome {
        serve(folder).map_err(|error| Failure::Error(format!("the language server stopped: {error}")))
    }
}

fn serve(folder: Option<PathBuf>) -> Result<(), Box<dyn Error>> {
    let (connection, threads) = Connection::stdio();
    let (id, params) = connection.initialize_start()?;
    let info = ServerInfo { name: "oracle".to_owned(), version: Some(env!("CARGO_PKG_VERSION").to_owned()) };
    let result = InitializeResult { capabilities: capabilities(), server_info: Some(info) };
    connection.initialize_finish(id, serde_json::to_value(result)?)?;
    Server::new(connection, serde_json::from_value(params)?, folder).run()?;
    Ok(threads.join()?)
}

fn capabilities() -> ServerCapabilities {
    let sync = TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(TextDocumentSyncKind::Incremental),
        save: Some(true.into()),
        ..Default::default()
    };
    let triggers = [" ", "$", "/", "[", "{", "\""].map(str::to_owned);
    let kinds = vec![CodeActionKind::QuickFix, edits::FIX_ALL];
    let folders = WorkspaceFoldersServerCapabilities {
        supported: Some(true),
        change_notifications: Some(ChangeNotifications::Bool(true)),
    };
    ServerCapabilities {
        text_document_sync: Some(sync.into()),
        completion_provider: Some(CompletionOptions {
            trigger_characters: Some(triggers.into()),
            ..Default::default()
        }),
        hover_provider: Some(true.into()),
        inlay_hint_provider: Some(true.into()),
        definition_provider: Some(true.into()),
        references_provider: Some(true.into()),
        workspace_symbol_provider: Some(true.into()),
        code_action_provider: Some(CodeActionOptions { code_action_kinds: Some(kinds), ..Default::default() }.into()),
        rename_provider: Some(RenameOptions { prepare_provider: Some(true), ..Default::default() }.into()),
        workspace: Some(WorkspaceOptions { workspace_folders: Some(folders), ..Default::default() }),
        ..Default::default()
    }
}
