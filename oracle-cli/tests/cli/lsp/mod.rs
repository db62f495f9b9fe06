//! `oracle lsp`, with a client that speaks the protocol as an editor does.

mod any_edit;
mod completion;
mod diagnostics;
mod edits;
mod navigation;

use crate::support::command;
use gen_lsp_types::Uri;
use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::process::{Child, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

const PATIENCE: Duration = Duration::from_secs(20);

/// Stands for the cursor in a text.
const CURSOR: char = '‸';

struct Editor {
    folder: PathBuf,
    server: Child,
    messages: Receiver<Message>,
    count: i32,
    /// By path, for each file that was ever told of.
    diagnostics: BTreeMap<String, Vec<Value>>,
    shown: Vec<String>,
}

impl Editor {
    fn start(folder: impl AsRef<Path>) -> Self {
        let edits = json!({ "documentChanges": true, "resourceOperations": ["rename"] });
        Self::with(folder.as_ref(), json!({ "capabilities": { "workspace": { "workspaceEdit": edits } } }), true)
    }

    fn with(folder: &Path, mut params: Value, has_root: bool) -> Self {
        let mut server = command(folder).arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (mut output, (sender, messages)) = (BufReader::new(server.stdout.take().unwrap()), channel());
        std::thread::spawn(move || {
            while let Ok(Some(message)) = Message::read(&mut output) {
                _ = sender.send(message);
            }
        });
        let (diagnostics, shown) = Default::default();
        let mut editor = Self { folder: folder.to_owned(), server, messages, count: 0, diagnostics, shown };
        params["rootUri"] = if has_root { json!(editor.uri("")) } else { Value::Null };
        editor.request("initialize", params).unwrap();
        editor.notify("initialized", json!({}));
        editor
    }

    fn uri(&self, path: &str) -> Uri {
        Uri::from_file_path(self.folder.join(path)).unwrap()
    }

    fn path(&self, uri: &Value) -> String {
        let path = Uri::parse(uri.as_str().unwrap()).unwrap().to_file_path().unwrap();
        path.strip_prefix(&self.folder).unwrap().to_str().unwrap().replace('\\', "/")
    }

    fn send(&mut self, message: Message) {
        message.write(self.server.stdin.as_mut().unwrap()).unwrap();
    }

    fn notify(&mut self, method: &str, params: Value) {
        self.send(Notification::new(method.to_owned(), params).into());
    }

    fn receive(&mut self) -> Option<Result<Value, String>> {
        match self.messages.recv_timeout(PATIENCE).expect("the server answers") {
            Message::Response(response) => return Some(response.response_result.map_err(|error| error.message)),
            Message::Notification(Notification { method, params }) if method.ends_with("publishDiagnostics") => {
                self.diagnostics.insert(self.path(&params["uri"]), params["diagnostics"].as_array().unwrap().clone());
            }
            Message::Notification(note) => self.shown.push(note.params["message"].as_str().unwrap().to_owned()),
            Message::Request(_) => {}
        }
        None
    }

    fn request(&mut self, method: &str, params: Value) -> Result<Value, String> {
        self.count += 1;
        self.send(Request::new(self.count.into(), method.to_owned(), params).into());
        loop {
            if let Some(result) = self.receive() {
                return result;
            }
        }
    }

    /// Opens a file with this text, and gives the parameters of a request at its cursor.
    fn open(&mut self, path: &str, text: &str) -> Value {
        let (uri, before) = (self.uri(path), text.split(CURSOR).next().unwrap());
        let document = json!({ "uri": uri, "languageId": "mdx", "version": 1, "text": text.replace(CURSOR, "") });
        self.notify("textDocument/didOpen", json!({ "textDocument": document }));
        json!({ "textDocument": { "uri": uri }, "position": end_of(before) })
    }

    /// Opens a file as it is saved, with the cursor just inside the first `word`.
    fn open_at(&mut self, path: &str, word: &str) -> Value {
        let mut text = std::fs::read_to_string(self.folder.join(path)).unwrap();
        text.insert(text.find(word).unwrap() + 1, CURSOR);
        self.open(path, &text)
    }

    fn close(&mut self, path: &str) {
        self.notify("textDocument/didClose", json!({ "textDocument": { "uri": self.uri(path) } }));
    }

    fn ask(&mut self, method: &str, params: Value) -> Value {
        self.request(&format!("textDocument/{method}"), params).unwrap()
    }

    /// The errors and warnings once all that was sent has been compiled, as `path:line:column code`, counted from 0.
    fn problems(&mut self) -> Vec<String> {
        assert!(self.request("unknown", Value::Null).is_err());
        let mut problems = Vec::new();
        for (path, all) in &self.diagnostics {
            let shown = all.iter().filter(|one| one["severity"] != 3);
            problems
                .extend(shown.map(|one| format!("{} {}", place(path, &one["range"]), one["code"].as_str().unwrap())));
        }
        problems
    }

    /// Waits, with no keystroke, until these are the problems.
    fn wait_for(&mut self, expected: &[&str]) {
        loop {
            let problems = self.problems();
            if problems == expected {
                return;
            }
            println!("waiting for {expected:?}, with {problems:?}");
            self.receive();
        }
    }

    fn places(&self, locations: &Value) -> Vec<String> {
        let all = locations.as_array().map_or(std::slice::from_ref(locations), Vec::as_slice);
        all.iter().map(|one| place(&self.path(&one["uri"]), &one["range"])).collect()
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        _ = self.server.kill();
        _ = self.server.wait();
    }
}

fn place(path: &str, range: &Value) -> String {
    format!("{path}:{}:{}", range["start"]["line"], range["start"]["character"])
}

fn end_of(text: &str) -> Value {
    let lines = text.replace("\r\n", "\n").replace('\r', "\n");
    json!({ "line": lines.matches('\n').count(), "character": lines.rsplit('\n').next().unwrap().encode_utf16().count() })
}

/// `text` after the protocol's edits.
fn edited(text: &str, edits: &Value) -> String {
    let offset = |position: &Value| {
        (0..=text.len())
            .find(|at| text.get(..*at).is_some_and(|head| !head.ends_with('\r') && end_of(head) == *position))
    };
    let mut result = text.to_owned();
    for edit in edits.as_array().unwrap().iter().rev() {
        let [start, end] = ["start", "end"].map(|side| offset(&edit["range"][side]).unwrap());
        result.replace_range(start..end, edit["newText"].as_str().unwrap());
    }
    result
}
