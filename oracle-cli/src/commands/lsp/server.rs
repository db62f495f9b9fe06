//! The loop that takes the editor's messages, and keeps the projects up with them.

use super::diagnostics::Published;
use super::documents::{self, Documents};
use super::edits::{self, Editing};
use super::project::OpenProject;
use super::projects;
use super::queries::{self, Content};
use crate::failure::{Failure, Outcome};
use crate::paths;
use crate::saves::Wake;
use crossbeam_channel::{Receiver, select};
use gen_lsp_types::{self as lsp, InitializeParams, MessageType, Uri, WorkspaceFolders};
use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use serde_json::Value;
use std::error::Error;
use std::path::PathBuf;
use std::sync::Arc;

pub struct Server {
    connection: Connection,
    client: lsp::WorkspaceClientCapabilities,
    /// The folders that the editor has open.
    roots: Vec<PathBuf>,
    documents: Documents,
    projects: Vec<OpenProject>,
    published: Published,
    wake: Wake,
    saved: Receiver<()>,
    /// Whether the documents or the files have changed since they were compiled.
    is_stale: bool,
    /// Whether projects may have come or gone.
    needs_search: bool,
    /// How many requests have been sent to the editor.
    requests: i32,
}

type Answer = Result<Value, (ErrorCode, String)>;

impl Server {
    pub fn new(connection: Connection, params: InitializeParams, folder: Option<PathBuf>) -> Self {
        #[expect(deprecated, reason = "some editors give no other folder")]
        let uris = match params.workspace_folders_initialize_params.workspace_folders {
            Some(WorkspaceFolders::WorkspaceFolderList(folders)) => folders.into_iter().map(|one| one.uri).collect(),
            _ => Vec::from_iter(params.root_uri),
        };
        let named = folder.and_then(|folder| std::path::absolute(folder).ok());
        let (sender, saved) = crossbeam_channel::bounded(1);
        Self {
            connection,
            client: params.capabilities.workspace.unwrap_or_default(),
            roots: uris.iter().filter_map(documents::path_of).chain(named).collect(),
            documents: Documents::default(),
            projects: Vec::new(),
            published: Published::default(),
            wake: Arc::new(move || _ = sender.try_send(())),
            saved,
            is_stale: true,
            needs_search: true,
            requests: 0,
        }
    }

    pub fn run(mut self) -> Result<(), Box<dyn Error>> {
        self.search_roots();
        loop {
            // Keystrokes that have piled up are compiled as one.
            if self.connection.receiver.is_empty() {
                self.update();
            }
            select! {
                recv(self.saved) -> _ => {
                    self.is_stale = true;
                    self.update();
                    self.refresh_hints();
                }
                recv(self.connection.receiver) -> message => match message.map_err(|_| "the editor is gone")? {
                    Message::Request(request) if self.connection.handle_shutdown(&request)? => break,
                    Message::Request(request) => {
                        self.update();
                        self.send(match self.answer(&request) {
                            Ok(result) => Response::new_ok(request.id, result),
                            Err((code, message)) => Response::new_err(request.id, code as i32, message),
                        });
                    }
                    Message::Notification(notification) => self.notice(&notification),
                    Message::Response(_) => {}
                },
            }
        }
        // Freeing large projects takes a while, and the process is about to end.
        std::mem::forget(std::mem::take(&mut self.projects));
        Ok(())
    }

    /// If the editor is gone, the loop finds that out when it next reads.
    fn send(&self, message: impl Into<Message>) {
        _ = self.connection.sender.send(message.into());
    }

    fn notify<N: lsp::Notification>(&self, params: N::Params) {
        self.send(Notification::new(N::METHOD.as_str().to_owned(), params));
    }

    fn warn(&self, message: String) {
        self.notify::<lsp::ShowMessageNotification>(lsp::ShowMessageParams { kind: MessageType::Warning, message });
    }

    /// A saved parent changes the hints in the pages that inherit from it.
    fn refresh_hints(&mut self) {
        if self.client.inlay_hint.as_ref().is_some_and(|hints| hints.refresh_support == Some(true)) {
            self.requests += 1;
            let method = <lsp::InlayHintRefreshRequest as lsp::Request>::METHOD.as_str().to_owned();
            self.send(Request::new(self.requests.into(), method, ()));
        }
    }

    fn search_roots(&mut self) {
        for folder in self.roots.iter().flat_map(|root| projects::around(root)).collect::<Vec<_>>() {
            self.add_project(folder);
        }
    }

    fn add_project(&mut self, folder: PathBuf) {
        let Ok(real) = paths::resolved(&folder) else { return };
        if self.projects.iter().all(|project| project.real_folder != real) {
            let project = OpenProject::open(folder, real, &self.wake, &mut |outcome| self.warn_of(outcome));
            self.projects.push(project);
            // Of two projects that read a file, the inner one answers for it.
            self.projects.sort_by_key(|project| std::cmp::Reverse(project.real_folder.components().count()));
        }
    }

    fn warn_of(&self, watching: Outcome) {
        if let Err(Failure::Error(reason)) = watching {
            let reason = reason.split(';').next().unwrap_or_default();
            self.warn(format!("{reason}. Changes from other programs will show when you next save a file."));
        }
    }

    fn update(&mut self) {
        if !std::mem::take(&mut self.is_stale) {
            return;
        }
        if std::mem::take(&mut self.needs_search) {
            let paths: Vec<_> = self.documents.open.keys().filter_map(documents::path_of).collect();
            for folder in paths.iter().filter_map(|path| projects::above(path)) {
                self.add_project(folder);
            }
        }
        let mut projects = std::mem::take(&mut self.projects);
        for project in &mut projects {
            project.update(&self.documents, &mut |outcome| self.warn_of(outcome));
        }
        self.projects = projects;
        for params in self.published.update(&self.projects, &self.documents) {
            self.notify::<lsp::PublishDiagnosticsNotification>(params);
        }
    }

    fn notice(&mut self, notification: &Notification) {
        fn params<N: lsp::Notification>(notification: &Notification) -> Option<N::Params> {
            let is_this = notification.method == N::METHOD.as_str();
            is_this.then(|| serde::Deserialize::deserialize(&notification.params).ok())?
        }
        if let Some(changed) = params::<lsp::DidChangeTextDocumentNotification>(notification) {
            let document = changed.text_document;
            self.documents.change(&document.text_document_identifier.uri, document.version, changed.content_changes);
        } else if let Some(opened) = params::<lsp::DidOpenTextDocumentNotification>(notification) {
            self.documents.open(opened.text_document);
            self.needs_search = true;
        } else if let Some(closed) = params::<lsp::DidCloseTextDocumentNotification>(notification) {
            self.documents.open.remove(&closed.text_document.uri);
        } else if params::<lsp::DidSaveTextDocumentNotification>(notification).is_some() {
            for project in &mut self.projects {
                project.rescan();
            }
            self.needs_search = true;
        } else if let Some(changed) = params::<lsp::DidChangeWorkspaceFoldersNotification>(notification) {
            for removed in changed.event.removed.iter().filter_map(|folder| documents::path_of(&folder.uri)) {
                self.roots.retain(|root| *root != removed);
                self.projects.retain(|project| !project.folder.starts_with(&removed));
            }
            self.roots.extend(changed.event.added.iter().filter_map(|folder| documents::path_of(&folder.uri)));
            self.search_roots();
            self.needs_search = true;
        } else {
            return;
        }
        self.is_stale = true;
    }

    fn answer(&self, request: &Request) -> Answer {
        /// None unless the request is an `R`.
        fn on<R: lsp::Request>(
            request: &Request,
            answer: impl FnOnce(R::Params) -> Result<R::Result, String>,
        ) -> Option<Answer> {
            (request.method == R::METHOD.as_str()).then(|| {
                let params = serde::Deserialize::deserialize(&request.params);
                let params =
                    params.map_err(|error: serde_json::Error| (ErrorCode::InvalidParams, error.to_string()))?;
                Ok(serde_json::json!(answer(params).map_err(|message| (ErrorCode::RequestFailed, message))?))
            })
        }
        let content = |uri: &Uri| Content::find(&self.projects, uri);
        let at =
            |at: &lsp::TextDocumentPositionParams| content(&at.text_document.uri).map(|content| (content, at.position));
        let client = self.client.workspace_edit.clone().unwrap_or_default();
        let editing = Editing { documents: &self.documents, client: &client };

        let answer = on::<lsp::CompletionRequest>(request, |params| {
            Ok(at(&params.text_document_position_params).and_then(|(content, at)| content.complete(at)).map(Into::into))
        })
        .or_else(|| {
            on::<lsp::HoverRequest>(request, |params| {
                Ok(at(&params.text_document_position_params).and_then(|(content, at)| content.hover(at)))
            })
        })
        .or_else(|| {
            on::<lsp::InlayHintRequest>(request, |params| {
                Ok(content(&params.text_document.uri).map(|content| content.hints(params.range)))
            })
        })
        .or_else(|| {
            on::<lsp::DefinitionRequest>(request, |params| {
                let found = at(&params.text_document_position_params).and_then(|(content, at)| content.definition(at));
                Ok(found.map(|location| lsp::Definition::Location(location).into()))
            })
        })
        .or_else(|| {
            on::<lsp::ReferencesRequest>(request, |params| {
                let found = at(&params.text_document_position_params);
                Ok(found.and_then(|(content, at)| content.references(at, params.context.include_declaration)))
            })
        })
        .or_else(|| {
            on::<lsp::WorkspaceSymbolRequest>(request, |params| {
                Ok(Some(queries::symbols(&self.projects, &params.query).into()))
            })
        })
        .or_else(|| {
            on::<lsp::CodeActionRequest>(request, |params| {
                Ok(Some(editing.code_actions(&self.projects, &params).into_iter().map(Into::into).collect()))
            })
        })
        .or_else(|| {
            on::<lsp::PrepareRenameRequest>(request, |params| {
                let found = at(&params.text_document_position_params);
                Ok(found.and_then(|(content, at)| edits::prepare_rename(&content, at)).map(Into::into))
            })
        })
        .or_else(|| {
            on::<lsp::RenameRequest>(request, |params| {
                let Some((content, at)) = at(&params.text_document_position_params) else { return Ok(None) };
                let (edit, note) = editing.rename(&content, at, &params.new_name)?;
                if let Some(note) = note {
                    self.warn(note);
                }
                Ok(edit)
            })
        });
        answer.unwrap_or_else(|| Err((ErrorCode::MethodNotFound, format!("`{}` is not supported", request.method))))
    }
}
