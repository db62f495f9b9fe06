// Private, so only `game` and what is in it can name its components.
mod ai;

pub mod content {
    oracle_runtime::include_content!();
}

pub fn wits(prefab: content::prefabs::Id) -> Option<u8> {
    prefab.get().component::<ai::brain::Brain>().map(|brain| brain.wits)
}
