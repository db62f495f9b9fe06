//! The least that any checker must do: read each page of a folder and parse its frontmatter, on
//! every core, keeping nothing.

use rayon::prelude::*;

fn main() {
    let folder = std::env::args_os().nth(1).expect("name a folder");
    let entries = walkdir::WalkDir::new(folder).into_iter().map(Result::unwrap);
    let files: Vec<_> = entries.filter(|entry| entry.file_type().is_file()).collect();
    let events = files.par_iter().map(|file| {
        let text = std::fs::read_to_string(file.path()).unwrap();
        let (frontmatter, _) = text["---\n".len()..].split_once("\n---\n").unwrap();
        saphyr_parser::Parser::new_from_str(frontmatter).map(Result::unwrap).fold(0, |count, _| count + 1)
    });
    println!("{}", events.sum::<usize>());
}
