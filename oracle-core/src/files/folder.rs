//! A folder's listing, kept up to date.

use super::{Changed, Files, Kind, Listing, Skip, is_walked, path};

pub struct Folder {
    pub path: String,
    skip: Skip,
    pub listing: Listing,
}

/// What an update of a [`Folder`] found.
#[derive(Default)]
pub struct Update {
    /// The files that were added or removed, or that may have been saved.
    pub files: Vec<String>,
    /// Whether the listing changed.
    pub has_changed: bool,
}

impl Folder {
    pub fn new(path: &str, skip: Skip, listing: Listing) -> Self {
        Self { path: path.to_owned(), skip, listing }
    }

    pub fn contains(&self, file: &str) -> bool {
        self.position(file).is_ok()
    }

    pub fn update(&mut self, files: &dyn Files, changed: &Changed) -> Update {
        let mut update = Update::default();
        let Changed::Paths(paths) = changed else { return self.walk_again(files, changed, update) };
        for path in paths {
            let holds_folder = *path == self.path || path::below(path, &self.path).is_some();
            if !holds_folder && !is_walked(&self.path, path, self.skip) {
                continue;
            }
            // Anything but a plain file needs a new walk: a folder or a link may add files, or be
            // skipped.
            let kind = files.kind(path);
            let is_plain_file = !holds_folder
                && kind != Some(Kind::Folder)
                && self.inside(path).is_empty()
                && self.listing.failures.is_empty()
                && !self.listing.links.contains(path)
                && !files.is_link(path);
            let has_neighbour = || !self.inside(path.rsplit_once('/').map_or("", |(folder, _)| folder)).is_empty();
            match (self.position(path), kind.is_some()) {
                _ if !is_plain_file => return self.walk_again(files, changed, update),
                (Err(_), false) => continue,
                (Ok(_), true) => {}
                (Ok(position), false) => {
                    self.listing.files.remove(position);
                    update.has_changed = true;
                }
                (Err(position), true) if has_neighbour() => {
                    self.listing.files.insert(position, path.clone());
                    update.has_changed = true;
                }
                (Err(_), true) => return self.walk_again(files, changed, update),
            }
            update.files.push(path.clone());
        }
        update
    }

    fn walk_again(&mut self, files: &dyn Files, changed: &Changed, mut update: Update) -> Update {
        let old = std::mem::replace(&mut self.listing, Listing::of(files, &self.path, self.skip));
        update.has_changed |= old != self.listing;
        match changed {
            Changed::Unknown => update.files.extend_from_slice(&self.listing.files),
            Changed::Paths(paths) => {
                for path in paths {
                    update.files.extend_from_slice(self.inside(path));
                    if self.contains(path) {
                        update.files.push(path.clone());
                    }
                }
                for file in &self.listing.files {
                    if old.files.binary_search(file).is_err() {
                        update.files.push(file.clone());
                    }
                }
            }
        }
        if update.has_changed {
            update.files.extend(old.files.into_iter().filter(|file| !self.contains(file)));
        }
        update
    }

    fn position(&self, file: &str) -> Result<usize, usize> {
        self.listing.files.binary_search_by(|own| own.as_str().cmp(file))
    }

    /// The listed files below `folder`.
    fn inside(&self, folder: &str) -> &[String] {
        let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
        let rest = &self.listing.files[self.listing.files.partition_point(|file| *file < prefix)..];
        &rest[..rest.partition_point(|file| file.starts_with(&prefix))]
    }
}
