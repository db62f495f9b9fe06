//! The one editor, which requests and the file watcher share.

use crate::failure::Outcome;
use crate::saves::Saves;
use oracle_tools::bakery::{Editor, Snapshot};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::UNIX_EPOCH;
use tokio::sync::watch;

pub struct Live {
    pub folder: PathBuf,
    editor: Mutex<Editor>,
    /// Readers take this, so that they never wait for a compilation.
    pub latest: watch::Sender<Arc<Snapshot>>,
}

impl Live {
    pub fn open(folder: &Path) -> Self {
        // Revisions start from the time, so that a page left open across a restart is seen to be behind.
        let editor = Editor::open(folder, UNIX_EPOCH.elapsed().map_or(0, |time| time.as_millis() as u64));
        Self { folder: folder.to_owned(), latest: watch::Sender::new(editor.snapshot()), editor: Mutex::new(editor) }
    }

    pub fn snapshot(&self) -> Arc<Snapshot> {
        self.latest.borrow().clone()
    }

    /// Runs `change` alone, and tells the pages of its result.
    pub fn edit<T>(&self, change: impl FnOnce(&mut Editor) -> T) -> T {
        let mut editor = self.editor.lock().unwrap_or_else(PoisonError::into_inner);
        let result = change(&mut editor);
        self.latest.send_replace(editor.snapshot());
        result
    }

    /// Compiles after every save to the project's files, on a thread of its own.
    pub fn follow(self: Arc<Self>, mut saves: Saves) -> Outcome {
        saves.follow(self.snapshot().compilation.inputs())?;
        std::thread::spawn(move || {
            loop {
                saves.settle();
                self.edit(Editor::refresh);
                match saves.follow(self.snapshot().compilation.inputs()) {
                    // A save in a folder that was not yet watched has gone unseen.
                    Ok(true) => {}
                    Ok(false) => saves.wait(),
                    Err(failure) => {
                        _ = failure.report();
                        return;
                    }
                }
            }
        });
        Ok(())
    }
}
