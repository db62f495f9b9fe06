//! An editor, which requests and the file watcher share.

use crate::failure::Outcome;
use crate::output;
use crate::project::ProjectFolder;
use crate::saves::Saves;
use oracle_core::files::Changed;
use oracle_tools::bakery::{Editor, Snapshot};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::UNIX_EPOCH;
use tokio::sync::watch;

pub struct Live {
    pub folder: PathBuf,
    editor: Mutex<Editor>,
    /// Whether changes are found by polling, in which case the editor may be out of date.
    polls: bool,
    /// The latest snapshot. Readers use it without locking the editor, so they never wait for a
    /// compilation.
    pub latest: watch::Sender<Arc<Snapshot>>,
}

impl Live {
    pub fn open(project: &ProjectFolder, polls: bool) -> Self {
        // Revisions start from the time, so that a page left open across a restart is seen to be behind.
        let editor = Editor::open(
            &project.path,
            &project.overlays,
            UNIX_EPOCH.elapsed().map_or(0, |time| time.as_millis() as u64),
        );
        let latest = watch::Sender::new(editor.snapshot());
        Self { folder: project.path.clone(), editor: Mutex::new(editor), polls, latest }
    }

    pub fn snapshot(&self) -> Arc<Snapshot> {
        self.latest.borrow().clone()
    }

    /// Runs `change` on the files as they are now, and tells the pages of its result.
    pub fn edit<T>(&self, change: impl FnOnce(&mut Editor) -> T) -> T {
        self.with_editor(|editor| {
            if self.polls {
                editor.refresh(&Changed::Unknown);
            }
            change(editor)
        })
    }

    pub fn with_editor<T>(&self, change: impl FnOnce(&mut Editor) -> T) -> T {
        let mut editor = self.editor.lock().unwrap_or_else(PoisonError::into_inner);
        let result = change(&mut editor);
        self.latest.send_replace(editor.snapshot());
        result
    }

    /// Starts a thread that refreshes the editor whenever a project file is saved.
    pub fn follow(self: Arc<Self>, mut saves: Saves) -> Outcome {
        saves.follow(&self.snapshot().compilation)?;
        std::thread::spawn(move || {
            loop {
                saves.wait();
                // The editor stays locked until the save is complete, so no request sees the old
                // files.
                self.with_editor(|editor| editor.refresh(&saves.take()));
                if let Err(failure) = saves.follow(&self.snapshot().compilation) {
                    _ = output::report(failure);
                    return;
                }
            }
        });
        Ok(())
    }
}
