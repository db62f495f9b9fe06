//! Hearing of saves to what a compilation read.

use crate::failure::{Failure, Outcome};
use notify::{Config, Event, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};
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
    watched: BTreeMap<PathBuf, bool>,
    is_pending: bool,
}

impl Saves {
    pub fn new(project: &Path, polls: bool) -> Outcome<Self> {
        let project = project.canonicalize().map_err(|error| Failure::io("read", project, &error))?;
        let (sender, events) = mpsc::channel();
        let config = Config::default().with_event_kinds(EventKindMask::CORE);
        let watcher = (!polls).then(|| RecommendedWatcher::new(sender, config)).transpose().map_err(unwatchable)?;
        Ok(Self { project, watcher, events, inputs: Vec::new(), watched: BTreeMap::new(), is_pending: false })
    }

    /// Watches these inputs from now on, and tells whether any was not watched before.
    ///
    /// A file is watched through its folder, so that it may be replaced, or not be there yet.
    pub fn follow<'a>(&mut self, inputs: impl Iterator<Item = &'a str>) -> Outcome<bool> {
        let Some(watcher) = &mut self.watcher else { return Ok(false) };
        let named = inputs.map(|input| self.project.join(input));
        let mut inputs: Vec<_> = named
            .flat_map(|input| [input.canonicalize().ok(), in_real_folder(&input), link_target(&input)])
            .flatten()
            .collect();
        inputs.sort_unstable();
        inputs.dedup_by(|input, above| input.starts_with(above));

        let mut wanted = BTreeMap::new();
        for input in &inputs {
            wanted.extend(
                input.ancestors().skip(1).find(|folder| folder.is_dir()).map(|folder| (folder.to_owned(), false)),
            );
        }
        wanted.extend(inputs.iter().filter(|input| input.is_dir()).map(|folder| (folder.clone(), true)));
        let mut is_new = inputs.iter().any(|input| !self.inputs.iter().any(|old| input.starts_with(old)));
        for folder in self.watched.iter().filter(|(folder, is_deep)| wanted.get(*folder) != Some(is_deep)) {
            // A folder that is gone is not watched any more as it is.
            _ = watcher.unwatch(folder.0);
        }
        let missing: Vec<_> =
            wanted.clone().into_iter().filter(|(folder, is_deep)| self.watched.get(folder) != Some(is_deep)).collect();
        for (folder, is_deep) in missing {
            is_new = true;
            match watcher.watch(&folder, if is_deep { RecursiveMode::Recursive } else { RecursiveMode::NonRecursive }) {
                Err(_) if !folder.is_dir() => _ = wanted.remove(&folder),
                watching => watching.map_err(unwatchable)?,
            }
        }
        (self.inputs, self.watched) = (inputs, wanted);
        Ok(is_new)
    }

    /// Whether something was saved since [`settle`](Self::settle).
    pub fn is_pending(&mut self) -> bool {
        while let Ok(event) = self.events.try_recv() {
            self.note(event);
        }
        self.is_pending
    }

    /// Waits until something is saved.
    pub fn wait(&mut self) {
        while !self.is_pending {
            let Ok(event) = self.events.recv() else { return std::thread::sleep(POLL) };
            self.note(event);
        }
    }

    /// Waits until the save is over.
    pub fn settle(&mut self) {
        let started = Instant::now();
        while let Some(event) =
            (started.elapsed() < LONGEST_SAVE).then(|| self.events.recv_timeout(QUIET).ok()).flatten()
        {
            self.note(event);
        }
        self.is_pending = false;
    }

    fn note(&mut self, event: notify::Result<Event>) {
        // After an error or an overflow, anything may have happened.
        let Some(event) = event.ok().filter(|event| !event.need_rescan()) else { return self.is_pending = true };
        for path in &event.paths {
            let is_hidden = |below: &Path| below.iter().any(|name| name.as_encoded_bytes().starts_with(b"."));
            let concerns = |input: &PathBuf| {
                input.starts_with(path) || path.strip_prefix(input).is_ok_and(|below| !is_hidden(below))
            };
            self.is_pending |= self.inputs.iter().any(concerns);
            // A folder that was replaced has the same name, but no watch.
            self.watched.retain(|folder, _| !folder.starts_with(path));
        }
    }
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
