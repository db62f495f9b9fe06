//! Watches the files that a compilation read, and tells when one is saved.

use crate::failure::{Failure, Outcome};
use notify::{Config, ErrorKind, Event, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

/// A save is over once this has passed with no event. One that takes longer is compiled twice.
const QUIET: Duration = Duration::from_millis(3);
const LONGEST_SAVE: Duration = Duration::from_millis(250);
const POLL: Duration = Duration::from_millis(250);

pub struct Saves {
    project: PathBuf,
    /// None where the drive is polled.
    watcher: Option<RecommendedWatcher>,
    events: Receiver<notify::Result<Event>>,
    inputs: Vec<PathBuf>,
    /// Each folder, and whether those below it are watched too.
    watched: BTreeMap<PathBuf, RecursiveMode>,
    is_pending: bool,
    /// The watcher may have missed new folders, so it must be replaced.
    needs_restart: bool,
}

impl Saves {
    pub fn new(project: &Path, polls: bool) -> Outcome<Self> {
        let project = project.canonicalize().map_err(|error| Failure::io("read", project, &error))?;
        let (sender, events) = mpsc::channel();
        let config = Config::default().with_event_kinds(EventKindMask::CORE);
        let watcher = if polls { None } else { Some(RecommendedWatcher::new(sender, config).map_err(unwatchable)?) };
        Ok(Self {
            project,
            watcher,
            events,
            inputs: Vec::new(),
            watched: BTreeMap::new(),
            is_pending: false,
            needs_restart: false,
        })
    }

    /// Watches these inputs from now on, and tells whether any was not watched before.
    pub fn follow<'a>(&mut self, inputs: impl Iterator<Item = &'a str>) -> Outcome<bool> {
        if self.needs_restart {
            *self = Self::new(&self.project, false)?;
        }
        let Some(watcher) = &mut self.watcher else { return Ok(false) };
        let inputs = real_paths(&self.project, inputs);
        let wanted = folders_to_watch(&inputs);
        let mut is_new = inputs.iter().any(|input| !self.inputs.iter().any(|old| input.starts_with(old)));

        for (folder, _) in self.watched.extract_if(.., |folder, mode| wanted.get(folder) != Some(mode)) {
            // This fails for a folder that is gone, which has no watch to remove.
            _ = watcher.unwatch(&folder);
        }
        for (folder, mode) in wanted {
            if self.watched.contains_key(&folder) {
                continue;
            }
            is_new = true;
            match watcher.watch(&folder, mode) {
                Ok(()) => _ = self.watched.insert(folder, mode),
                Err(error) if folder.is_dir() => return Err(unwatchable(error)),
                // The folder has just been removed, which the next compilation will see.
                Err(_) => {}
            }
        }
        self.inputs = inputs;
        Ok(is_new)
    }

    /// Whether something was saved since [`settle`](Self::settle).
    pub fn is_pending(&mut self) -> bool {
        while let Ok(event) = self.events.try_recv() {
            self.handle(event);
        }
        self.is_pending
    }

    /// Waits until something is saved.
    pub fn wait(&mut self) {
        while !self.is_pending {
            let Ok(event) = self.events.recv() else { return std::thread::sleep(POLL) };
            self.handle(event);
        }
    }

    /// Waits until the save is over.
    pub fn settle(&mut self) {
        let started = Instant::now();
        while started.elapsed() < LONGEST_SAVE
            && let Ok(event) = self.events.recv_timeout(QUIET)
        {
            self.handle(event);
        }
        self.is_pending = false;
    }

    fn handle(&mut self, event: notify::Result<Event>) {
        match event {
            // The system's queue overflowed, and dropped events.
            Ok(event) if event.need_rescan() => {
                self.is_pending = true;
                self.needs_restart = true;
            }
            Ok(event) => {
                for path in &event.paths {
                    self.is_pending |= self.inputs.iter().any(|input| affects(path, input));
                    // A folder that was replaced has the same name, but no watch.
                    self.watched.retain(|folder, _| !folder.starts_with(path));
                }
            }
            Err(error) => {
                self.is_pending = true;
                // At the system's limit on watches, a restart either covers every folder or says why not.
                self.needs_restart |= matches!(error.kind, ErrorKind::MaxFilesWatch);
            }
        }
    }
}

/// Whether a change at `path` can change `input`.
fn affects(path: &Path, input: &Path) -> bool {
    let is_hidden = |below: &Path| below.iter().any(|name| name.as_encoded_bytes().starts_with(b"."));
    input.starts_with(path) || path.strip_prefix(input).is_ok_and(|below| !is_hidden(below))
}

/// The paths by which events name these inputs, without those that lie inside another.
fn real_paths<'a>(project: &Path, inputs: impl Iterator<Item = &'a str>) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    for input in inputs {
        let input = project.join(input);
        paths.extend(input.canonicalize().ok());
        paths.extend(in_real_folder(&input));
        paths.extend(link_target(&input));
    }
    paths.sort_unstable();
    paths.dedup_by(|path, above| path.starts_with(above));
    paths
}

/// An input is watched through its folder too, so that it may be replaced, or not be there yet.
fn folders_to_watch(inputs: &[PathBuf]) -> BTreeMap<PathBuf, RecursiveMode> {
    let mut folders = BTreeMap::new();
    for input in inputs {
        if let Some(parent) = input.ancestors().skip(1).find(|folder| folder.is_dir()) {
            folders.entry(parent.to_owned()).or_insert(RecursiveMode::NonRecursive);
        }
        if input.is_dir() {
            folders.insert(input.clone(), RecursiveMode::Recursive);
        }
    }
    folders
}

/// The path with its links and `..` resolved, but for its last name, which need not exist.
fn in_real_folder(path: &Path) -> Option<PathBuf> {
    let resolved = |folder: &Path| Some(folder.canonicalize().ok()?.join(path.strip_prefix(folder).ok()?));
    path.ancestors().skip(usize::from(path.file_name().is_some())).find_map(resolved)
}

/// Where a link leads, even while an editor has taken that file away.
fn link_target(link: &Path) -> Option<PathBuf> {
    in_real_folder(&link.parent()?.join(link.read_link().ok()?))
}

fn unwatchable(error: notify::Error) -> Failure {
    Failure::Error(format!("cannot watch the project: {error}; try `--poll`"))
}
