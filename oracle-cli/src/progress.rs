//! A line on the terminal that shows long work going on, and is gone when it ends.

use indicatif::{ProgressBar, ProgressStyle};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, mpsc};
use std::time::Duration;

/// How long work runs before progress is shown.
const INITIAL_DELAY: Duration = Duration::from_millis(300);
const TICK: Duration = Duration::from_millis(100);

/// Shows progress while `work` runs. `work` gets a callback to call after each file that it reads,
/// with the total number of files.
pub fn during<T>(work: impl FnOnce(Box<dyn Fn(usize) + Send + Sync>) -> T) -> T {
    let counts = Arc::new([AtomicUsize::new(0), AtomicUsize::new(0)]);
    let shown = counts.clone();
    std::thread::scope(|scope| {
        // The line is drawn until the sender is dropped.
        let (_working, ended) = mpsc::channel::<()>();
        scope.spawn(move || {
            let style = ProgressStyle::with_template("{spinner} {wide_msg}").expect("the template is valid");
            let (line, mut wait) = (ProgressBar::no_length().with_style(style), INITIAL_DELAY);
            while !line.is_hidden() && ended.recv_timeout(wait) == Err(mpsc::RecvTimeoutError::Timeout) {
                line.set_message(match shown.each_ref().map(|count| count.load(Relaxed)) {
                    [0, _] => "Reading".to_owned(),
                    [read, total] if read < total => format!("Reading {read} of {total} files"),
                    [read, _] => format!("Checking {}", crate::output::counted(read, "file")),
                });
                line.tick();
                wait = TICK;
            }
            line.finish_and_clear();
        });
        work(Box::new(move |total| {
            counts[0].fetch_add(1, Relaxed);
            counts[1].store(total, Relaxed);
        }))
    })
}
