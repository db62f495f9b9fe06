//! Watches the files that a compilation read, and tells which are saved.

mod inputs;

use crate::failure::{Failure, Outcome};
use inputs::Inputs;
use notify::{Config, ErrorKind, Event, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};
use oracle_core::Compilation;
use oracle_core::files::Changed;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

/// A save is over once this has passed with no event. One that takes longer is compiled twice.
const QUIET: Duration = Duration::from_millis(3);
const LONGEST_SAVE: Duration = Duration::from_millis(250);
const POLL: Duration = Duration::from_millis(250);

/// Called from another thread when there is an event.
pub type Wake = Arc<dyn Fn() + Send + Sync>;

pub struct Saves {
    wake: Wake,
    project: PathBuf,
    /// None where the drive is polled.
    watcher: Option<RecommendedWatcher>,
    events: Receiver<notify::Result<Event>>,
    /// The inputs as the compiler names them.
    names: Option<Arc<[String]>>,
    inputs: Inputs,
    /// Each folder, and whether those below it are watched too.
    watched: BTreeMap<PathBuf, RecursiveMode>,
    changed: Changed,
    /// A folder or a link on the way to an input has changed, so the inputs may lie elsewhere now.
    has_moved: bool,
    /// The watcher may have missed new folders, so it must be replaced.
    needs_restart: bool,
}

impl Saves {
    pub fn new(project: &Path, polls: bool) -> Outcome<Self> {
        Self::open(project, polls, Arc::new(|| ()))
    }

    /// For a caller that has other things to wait for too.
    pub fn waking(project: &Path, wake: Wake) -> Outcome<Self> {
        Self::open(project, false, wake)
    }

    fn open(project: &Path, polls: bool, wake: Wake) -> Outcome<Self> {
        let project = project.canonicalize().map_err(|error| Failure::io("read", project, &error))?;
        let ((sender, events), on_event) = (mpsc::channel(), wake.clone());
        let handler = move |event| {
            _ = sender.send(event);
            on_event();
        };
        let config = Config::default().with_event_kinds(EventKindMask::CORE);
        let watcher = (!polls).then_some(handler).map(|handler| RecommendedWatcher::new(handler, config));
        let (watcher, (names, inputs, watched, changed)) =
            (watcher.transpose().map_err(unwatchable)?, Default::default());
        Ok(Self {
            wake,
            project,
            watcher,
            events,
            names,
            inputs,
            watched,
            changed,
            has_moved: false,
            needs_restart: false,
        })
    }

    pub fn wake(&self) {
        (self.wake)();
    }

    /// The compiler's name for a file that is an input or lies in one, by its path with no links.
    pub fn name_of(&self, file: &Path) -> Option<String> {
        self.inputs.names_of(file).into_iter().next()
    }

    /// Watches the inputs of `compilation` from now on. One that was not watched before counts as saved.
    pub fn follow(&mut self, compilation: &Compilation) -> Outcome {
        if self.needs_restart {
            *self = Self::waking(&self.project, self.wake.clone())?;
        }
        let Some(watcher) = &mut self.watcher else { return Ok(()) };
        let earlier = self.names.replace(compilation.inputs.clone());
        if !std::mem::take(&mut self.has_moved)
            && earlier.is_some_and(|earlier| Arc::ptr_eq(&earlier, &compilation.inputs))
        {
            return Ok(());
        }
        let inputs = Inputs::new(&self.project, compilation.inputs());
        let wanted = inputs.folders_to_watch(&self.project);
        inputs.note_new(&self.inputs, &mut self.changed);
        self.inputs = inputs;

        for (folder, _) in self.watched.extract_if(.., |folder, mode| wanted.get(folder) != Some(mode)) {
            // This fails for a folder that is gone, which has no watch to remove.
            _ = watcher.unwatch(&folder);
        }
        for (folder, mode) in wanted {
            if self.watched.contains_key(&folder) {
                continue;
            }
            self.inputs.note_event(&folder, &mut self.changed);
            match watcher.watch(&folder, mode) {
                Ok(()) => _ = self.watched.insert(folder, mode),
                Err(error) if folder.is_dir() => return Err(unwatchable(error)),
                // The folder has just been removed, which the next update will see.
                Err(_) => self.has_moved = true,
            }
        }
        Ok(())
    }

    /// Whether something was saved since [`take`](Self::take).
    pub fn is_pending(&mut self) -> bool {
        while let Ok(event) = self.events.try_recv() {
            self.handle(event);
        }
        !self.changed.is_empty()
    }

    /// Waits until something is saved, or until it is time to poll.
    pub fn wait(&mut self) {
        while self.changed.is_empty() {
            match self.events.recv() {
                Ok(event) => self.handle(event),
                Err(_) => {
                    std::thread::sleep(POLL);
                    self.changed = Changed::Unknown;
                }
            }
        }
    }

    /// Waits until the save is over, and gives what has changed.
    pub fn take(&mut self) -> Changed {
        let started = Instant::now();
        while started.elapsed() < LONGEST_SAVE
            && let Ok(event) = self.events.recv_timeout(QUIET)
        {
            self.handle(event);
        }
        std::mem::take(&mut self.changed)
    }

    fn handle(&mut self, event: notify::Result<Event>) {
        match event {
            // The system's queue overflowed, and dropped events.
            Ok(event) if event.need_rescan() => (self.changed, self.needs_restart) = (Changed::Unknown, true),
            Ok(event) => {
                for path in &event.paths {
                    self.inputs.note_event(path, &mut self.changed);
                    self.has_moved |= self.inputs.holds_any(path);
                    // A folder that was replaced has the same name, but no watch.
                    self.watched.retain(|folder, _| !folder.starts_with(path));
                }
            }
            Err(error) => {
                self.changed = Changed::Unknown;
                // At the system's limit on watches, a restart either covers every folder or says why not.
                self.needs_restart |= matches!(error.kind, ErrorKind::MaxFilesWatch);
            }
        }
    }
}

fn unwatchable(error: notify::Error) -> Failure {
    Failure::Error(format!("cannot watch the project: {error}; try `--poll`"))
}
