//! `oracle watch`, followed through what it prints.

use crate::support::{command, oracle, project, write};
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use std::{fs, thread};

struct Watcher(Child, Receiver<String>);

impl Watcher {
    fn start(folder: &Path, flags: &[&str]) -> Self {
        let mut child = command(folder).arg("watch").args(flags).stdout(Stdio::piped()).spawn().unwrap();
        let (out, (sender, lines)) = (BufReader::new(child.stdout.take().unwrap()), mpsc::channel());
        thread::spawn(move || {
            for line in out.lines().map_while(Result::ok) {
                if sender.send(line).is_err() {
                    break;
                }
            }
        });
        Self(child, lines)
    }

    /// Reads on until a line has `text`.
    #[track_caller]
    fn expect(&self, text: &str) {
        let mut lines = std::iter::from_fn(|| self.1.recv_timeout(Duration::from_secs(30)).ok());
        assert!(lines.any(|line| line.contains(text)), "no line has {text:?}");
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

#[test]
fn a_bad_edit_is_shown_and_leaves_the_last_pack() {
    let folder = project(&[("content/prefabs/bat.yaml", "poolSize: 1")]);
    let (watcher, pack) =
        (Watcher::start(folder.path(), &[]), || fs::read(folder.path().join(".oracle/reload.pack")).unwrap());
    watcher.expect("ready: 1 record in");
    let good = pack();

    write(folder.path(), "content/prefabs/_saving", "poolSise: 2");
    fs::rename(folder.path().join("content/prefabs/_saving"), folder.path().join("content/prefabs/bat.yaml")).unwrap();
    watcher.expect("did you mean `poolSize`?");
    watcher.expect("not reloaded");
    assert_eq!(pack(), good);

    write(folder.path(), "content/prefabs/bat.yaml", "poolSize: 2");
    watcher.expect("ready");
    assert_ne!(pack(), good);
}

#[test]
fn inputs_may_appear_move_and_be_replaced() {
    for flags in [&[][..], &["--poll"]] {
        let folder = project(&[("game/Cargo.toml", "")]);
        let (root, watcher) = (folder.path(), Watcher::start(&folder.path().join("game"), flags));
        watcher.expect("ready: 0 records");
        write(root, "game/content/prefabs/deep/a.yaml", "{}");
        watcher.expect("ready: 1 record");

        write(root, "other/prefabs/all.yaml", "[{ id: a }, { id: b }]");
        fs::rename(root.join("game/content"), root.join("old")).unwrap();
        fs::rename(root.join("other"), root.join("game/content")).unwrap();
        watcher.expect("ready: 2 records");
        write(root, "game/content/prefabs/c.yaml", "{}");
        watcher.expect("ready: 3 records");

        write(root, "game/oracle.toml", "content = '../old'");
        watcher.expect("ready: 1 record");
        write(root, "old/prefabs/deep/b.yaml", "{}");
        watcher.expect("ready: 2 records");
        write(root, "game/src/components.rs", "#[derive(PrefabTag)] pub struct Calm;");
        watcher.expect("ready: 3 records");
    }
}

#[cfg(unix)]
#[test]
fn saves_behind_links_are_seen() {
    let folder = project(&[("game/oracle.toml", ""), ("game/content/prefabs/a.yaml", "{}"), ("far/b.yaml", "{}")]);
    let root = folder.path();
    let link = |from: &str, to: &str| std::os::unix::fs::symlink(to, root.join("game/content/prefabs").join(from));
    link("b.yaml", "../../../far/b.yaml").unwrap();
    let watcher = Watcher::start(&root.join("game"), &[]);
    watcher.expect("ready: 2 records");
    fs::remove_file(root.join("far/b.yaml")).unwrap();
    watcher.expect("not reloaded");
    write(root, "far/b.yaml", "[{ id: b }, { id: c }]");
    watcher.expect("ready: 3 records");

    write(root, "more/d.yaml", "{}");
    link("more", "../../../more").unwrap();
    watcher.expect("ready: 4 records");
    write(root, "more/e.yaml", "{}");
    watcher.expect("ready: 5 records");
}

#[cfg(unix)]
#[test]
fn folders_and_links_on_the_way_to_an_input_may_move() {
    let page = ("game/content/prefabs/a.yaml", "thumbnail: ui/icons/a.png");
    let folder =
        project(&[("game/oracle.toml", "assets = 'art/all'"), page, ("one/all/ui/icons/a.png", ""), ("two/all/b", "")]);
    let root = folder.path();
    let rename = |from: &str, to: &str| fs::rename(root.join(from), root.join(to)).unwrap();
    let link = |from: &str, to: &str| {
        std::os::unix::fs::symlink(root.join(to), root.join("link")).unwrap();
        rename("link", from);
    };
    link("game/art", "one");
    let watcher = Watcher::start(&root.join("game"), &[]);
    watcher.expect("ready: 1 record");
    rename("one/all/ui", "one/all/gui");
    watcher.expect("not reloaded");
    rename("one/all/gui", "one/all/ui");
    watcher.expect("ready: 1 record");
    link("game/art", "two");
    watcher.expect("not reloaded");
    link("game/art", "one");
    watcher.expect("ready: 1 record");

    link("game/content/prefabs/more", "more");
    watcher.expect("not reloaded");
    write(root, "more/b.yaml", "{}");
    watcher.expect("ready: 2 records");
}

#[test]
fn no_save_is_lost_in_a_burst() {
    let folder = project(&[("content/prefabs/0.yaml", "{}")]);
    let watcher = Watcher::start(folder.path(), &[]);
    for number in 1..100 {
        write(folder.path(), &format!("content/prefabs/{}/{number}.yaml", number / 10), "{}");
        thread::sleep(Duration::from_millis(number % 9));
    }
    watcher.expect("ready: 100 records");
}

#[cfg(target_os = "linux")]
#[test]
fn a_folder_that_appears_during_an_overflow_is_watched() {
    use std::io::Write;

    let folder = project(&[("content/prefabs/a.yaml", "{}")]);
    let (root, watcher) = (folder.path(), Watcher::start(folder.path(), &[]));
    let signal = |name: &str| {
        let kill = format!("kill -{name} {}", watcher.0.id());
        assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    };
    watcher.expect("ready: 1 record");

    // While the watcher is stopped, the kernel's queue fills up and drops the later events.
    signal("STOP");
    let capacity = fs::read_to_string("/proc/sys/fs/inotify/max_queued_events").unwrap();
    let files = ["_x", "_y"].map(|name| fs::File::create(root.join("content/prefabs").join(name)).unwrap());
    // The kernel merges repeats of one event, so the two files take turns.
    for _ in 0..capacity.trim().parse().unwrap() {
        for mut file in &files {
            file.write_all(b".").unwrap();
        }
    }
    write(root, "content/prefabs/new/b.yaml", "{}");
    signal("CONT");
    watcher.expect("ready: 2 records");

    write(root, "content/prefabs/new/c.yaml", "{}");
    watcher.expect("ready: 3 records");
}

#[test]
fn a_second_watcher_is_refused() {
    let folder = project(&[("oracle.toml", "")]);
    let watcher = Watcher::start(folder.path(), &[]);
    watcher.expect("ready");
    let second = oracle(&folder, &["watch"]);
    assert_eq!((second.status, second.err.as_str()), (1, "error: another `oracle watch` is running on this project\n"));
}

#[test]
fn a_sheet_is_followed_through_a_lock_file_and_a_save_by_rename() {
    let folder = project(&[
        ("oracle.toml", "tables.prefabs.sheets = 'content/prefabs/foes.csv'"),
        ("content/prefabs/foes.csv", "id\nbat\n"),
    ]);
    let (watcher, own) = (Watcher::start(folder.path(), &[]), folder.path().join("content/prefabs"));
    watcher.expect("ready: 1 record in");
    for (name, text) in [("~$foes.csv", "locked"), (".~lock.foes.csv#", "locked"), ("A1B2C3D4", "id\nbat\nrat\n")] {
        write(&own, name, text);
    }
    fs::rename(own.join("foes.csv"), own.join("old.tmp")).unwrap();
    fs::rename(own.join("A1B2C3D4"), own.join("foes.csv")).unwrap();
    watcher.expect("ready: 2 records in");
    assert_eq!(oracle(&folder, &["check"]).out, "");
}
