//! Project paths: text with `/`, the same on every platform. The project itself is `""`.

/// `path` without `.`, doubled `/`, and the `..` that have a folder to cancel.
pub fn clean(path: &str) -> String {
    let (root, rest) = path.split_at(root_length(path));
    let mut parts = Vec::new();
    for part in rest.split('/') {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| *last != "..") => {
                parts.pop();
            }
            _ => parts.push(part),
        }
    }
    format!("{root}{}", parts.join("/"))
}

/// The length of an absolute path's root: `/`, `C:/` or `//`. It is 0 for a relative path.
fn root_length(path: &str) -> usize {
    match path.as_bytes() {
        [drive, b':', b'/', ..] if drive.is_ascii_alphabetic() => 3,
        [b'/', b'/', ..] => 2,
        [b'/', ..] => 1,
        _ => 0,
    }
}

/// Cleans a path that an author typed, which may have backslashes.
pub fn typed(path: &str) -> String {
    clean(&path.replace('\\', "/"))
}

pub fn join(folder: &str, rest: &str) -> String {
    match (folder, rest) {
        ("", only) | (only, "") => only.to_owned(),
        _ => format!("{}/{rest}", folder.trim_end_matches('/')),
    }
}

/// What follows `folder` in `path`, if the path is inside it.
pub fn below<'a>(folder: &str, path: &'a str) -> Option<&'a str> {
    let rest = if folder.is_empty() { path } else { path.strip_prefix(folder)?.strip_prefix('/')? };
    (!rest.starts_with("../") && root_length(rest) == 0 && rest != "..").then_some(rest)
}

pub fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

pub fn stem(path: &str) -> &str {
    file_name(path).rsplit_once('.').map_or(file_name(path), |(stem, _)| stem)
}

/// The file's extension in lower case, or `""` if it has none.
pub fn extension(path: &str) -> String {
    file_name(path).rsplit_once('.').map(|(_, extension)| extension.to_ascii_lowercase()).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_are_cleaned_as_text() {
        assert_eq!(clean("./a//b/../c/"), "a/c");
        assert_eq!(clean("../../a/.."), "../..");
        assert_eq!(typed(r"site\wiki"), "site/wiki");
        assert_eq!(clean("."), "");
        assert_eq!([r"C:\a\..\b", r"\\server\share\.", "/a//b"].map(typed), ["C:/b", "//server/share", "/a/b"]);
    }

    #[test]
    fn below_respects_whole_names() {
        assert_eq!(below("content", "content/a.md"), Some("a.md"));
        assert_eq!(below("content", "content2/a.md"), None);
        assert_eq!(below("", "../a.md"), None);
        assert_eq!(below("", "C:/a.md"), None);
    }
}
