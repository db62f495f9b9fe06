#[path = "../../src/components.rs"]
mod components;
mod content {
    oracle_runtime::include_content!();
}

fn main() {
    let _misspelt = content::prefabs::SLIM;
    let _deleted = content::prefabs::DRAGON;
    let _abstract = content::prefabs::BASE;
    let _draft = content::prefabs::UNFINISHED;
}
