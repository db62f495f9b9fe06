//! `oracle bakery`, through the routes that its page calls. The page itself is tested in Chromium.

mod any_edit;
mod field_types;
mod grid;
mod grid_saves;
mod history;
mod merges;
mod overlays;
mod pictures;
mod records;
mod results;
mod saves;
mod views;

use crate::support::{command, files_in, world, write};
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Stdio};

struct Bakery {
    process: Child,
    host: String,
}

impl Bakery {
    fn start(folder: impl AsRef<Path>) -> Self {
        Self::start_with(folder, &[])
    }

    fn start_with(folder: impl AsRef<Path>, flags: &[&str]) -> Self {
        let mut process = command(folder)
            .args(["bakery", "--port", "0", "--no-open"])
            .args(flags)
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut line = String::new();
        BufReader::new(process.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        Self { process, host: line.split('/').nth(2).expect("it prints its address").to_owned() }
    }

    /// The status and the body. `request` is a method and a path.
    fn send(&self, request: &str, headers: &str, body: &str) -> (u16, String) {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let usual = format!("Connection: close\r\nContent-Type: application/json\r\nContent-Length: {}", body.len());
        stream.write_all(format!("{request} HTTP/1.1\r\n{headers}\r\n{usual}\r\n\r\n{body}").as_bytes()).unwrap();
        let mut answer = String::new();
        stream.read_to_string(&mut answer).unwrap();
        (answer[9..12].parse().unwrap(), answer.split_once("\r\n\r\n").unwrap().1.to_owned())
    }

    fn call(&self, request: &str, body: &str) -> (u16, String) {
        self.send(request, &format!("Host: {}", self.host), body)
    }

    #[track_caller]
    fn get(&self, route: &str) -> Value {
        let (status, body) = self.call(&format!("GET /api/{route}"), "");
        assert_eq!(status, 200, "{body}");
        serde_json::from_str(&body).unwrap()
    }

    fn revision(&self) -> Value {
        self.get("news")
    }

    /// Changes the files, and waits until the Bakery has seen that.
    fn follows(&self, change: impl FnOnce()) {
        let seen = self.revision();
        change();
        assert_ne!(self.get(&format!("news?seen={seen}")), seen);
    }

    fn save_at(&self, seen: Value, changes: &[Value]) -> (u16, String) {
        self.call("POST /api/save", &json!({ "name": "test", "seen": seen, "changes": changes }).to_string())
    }

    fn save(&self, changes: &[Value]) -> (u16, String) {
        self.save_at(self.revision(), changes)
    }

    #[track_caller]
    fn saves(&self, change: Value) {
        let (status, answer) = self.save(&[change]);
        assert_eq!(status, 200, "{answer}");
    }

    #[track_caller]
    fn refuses(&self, change: Value, reason: &str) -> Value {
        let (status, answer) = self.save(&[change]);
        assert!(status != 200 && answer.contains(reason), "{status} {answer}");
        serde_json::from_str(&answer).unwrap()
    }

    /// The ids of a grid's rows, for the query after `table=`.
    fn ids(&self, query: &str) -> Vec<String> {
        let grid = self.get(&format!("grid?limit=1000&table={query}"));
        grid["rows"].as_array().unwrap().iter().map(|row| row["id"].as_str().unwrap().to_owned()).collect()
    }

    /// What a grid gets of one cell of `table/id`. More parameters may follow the column's key.
    fn cell(&self, record: &str, column: &str) -> Value {
        let (table, id) = record.split_once('/').unwrap();
        let grid = self.get(&format!("grid?limit=1000&table={table}&id={id}&columns={column}"));
        grid["rows"][grid["position"].as_u64().expect("the record has a row") as usize]["cells"][0].clone()
    }

    /// Saves cells, each given as its id, column and text. A query may follow the table's name.
    fn save_cells(&self, table: &str, cells: &[[&str; 3]]) -> (u16, Value) {
        let (table, query) = table.split_once('?').unwrap_or((table, ""));
        let cells: Vec<_> =
            cells.iter().map(|[id, column, text]| json!({ "id": id, "column": column, "text": text })).collect();
        let body = json!({ "name": "test", "edits": { "table": table, "cells": cells } });
        let (status, answer) = self.call(&format!("POST /api/save-cells?{query}"), &body.to_string());
        (status, serde_json::from_str(&answer).unwrap())
    }

    #[track_caller]
    fn saves_cells(&self, table: &str, cells: &[[&str; 3]]) {
        let (status, answer) = self.save_cells(table, cells);
        assert_eq!(status, 200, "{answer}");
    }

    #[track_caller]
    fn undoes(&self) {
        let (_, answer) = self.call("POST /api/undo", "");
        assert!(answer.contains(r#""name":"test""#) && answer.contains(r#""passedOver":[]"#), "{answer}");
    }

    /// What the page gets of `table/id`.
    fn record(&self, record: &str) -> Value {
        let (table, id) = record.split_once('/').unwrap();
        self.get(&format!("record?table={table}&id={id}"))
    }

    /// The values that the form of `table/id` shows.
    fn values(&self, record: &str) -> Value {
        let record = self.record(record);
        let mut values = plain(&record["value"]);
        values["inherits"] = record["ancestry"][0]["parents"].clone();
        values
    }
}

impl Drop for Bakery {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

/// A change to `table/id`, at keys and positions joined by dots.
fn change(record: &str, path: &str, action: Value) -> Value {
    let path: Vec<_> = path.split('.').map(|step| step.parse::<usize>().map_or(json!(step), Value::from)).collect();
    json!({ "op": "value", "record": record.split_once('/'), "path": path, "action": action })
}

fn set(record: &str, path: &str, value: impl Into<Value>) -> Value {
    change(record, path, json!({ "set": value.into() }))
}

fn plain(shown: &Value) -> Value {
    match (shown["fields"].as_object(), shown["items"].as_array()) {
        (Some(fields), _) => fields.iter().map(|(key, inner)| (key.clone(), plain(inner))).collect(),
        (_, Some(items)) => items.iter().map(plain).collect(),
        _ => shown["value"].clone(),
    }
}

fn read(folder: impl AsRef<Path>, file: &str) -> String {
    std::fs::read_to_string(folder.as_ref().join(file)).unwrap()
}

/// A copy of the reference world.
fn world_copy() -> tempfile::TempDir {
    copy_of(&world(), &["assets", "content", "dlc", "proto", "src"])
}

fn copy_of(project: &Path, parts: &[&str]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for part in parts {
        for (file, bytes) in files_in(project.join(part)) {
            write(folder.path(), &format!("{part}/{file}"), &String::from_utf8(bytes).unwrap());
        }
    }
    write(folder.path(), "oracle.toml", &read(project, "oracle.toml"));
    folder
}

/// A project whose `moves` are the rows of a CSV file with this text.
fn moves_in_sheet(sheet: &str) -> tempfile::TempDir {
    let proto = "syntax = 'proto3'; package dex;
        message Move { string name = 1; uint32 power = 2; float chance = 3; repeated string kinds = 4;
                       repeated uint32 levels = 5; map<string, int32> costs = 6; }";
    let config = "[tables.moves]\nmessage = 'dex.Move'\nsheets = ['moves.csv']\n";
    crate::support::project(&[("proto/dex.proto", proto), ("oracle.toml", config), ("moves.csv", sheet)])
}
