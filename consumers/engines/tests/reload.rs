//! A reload reaches the pool of each engine. Content is the process's, so this has one of its own.

use bevy_app::App;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use oracle_bevy::{OraclePlugin, PrefabWorld, ReloadPlugin, Reloaded};
use oracle_core::{Delta, Project};
use oracle_runtime::{Refresh, ReloadError, Reloader, hecs::Spawner};
use oracle_tools::reload::Publisher;
use pool_oracle::components::{Collider, Health};
use pool_oracle::content::{Content, prefabs};
use std::collections::BTreeMap;
use std::path::Path;

struct Watcher {
    files: BTreeMap<String, String>,
    publisher: Publisher,
}

impl Watcher {
    fn new(folder: &Path) -> Self {
        Self::of("../..", folder)
    }

    fn of(project: &str, folder: &Path) -> Self {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join(project);
        let inputs = ["oracle.toml", "src/components.rs", "proto", "content", "assets"];
        let files = inputs.iter().flat_map(|input| walkdir::WalkDir::new(root.join(input))).flatten();
        let files = files.filter(|entry| entry.file_type().is_file()).map(|entry| {
            let name = entry.path().strip_prefix(&root).unwrap().to_str().unwrap().replace('\\', "/");
            (name, String::from_utf8_lossy(&std::fs::read(entry.path()).unwrap()).into_owned())
        });
        Self { files: files.collect(), publisher: Publisher::open(folder).unwrap() }
    }

    fn save(&mut self, path: &str, text: &str) {
        self.files.insert(path.to_owned(), text.to_owned());
        let compilation = Project::in_memory(self.files.clone()).compile();
        self.publisher.publish(compilation.model().unwrap(), &Delta::whole()).unwrap();
    }

    fn save_moth(&mut self, components: &str) {
        self.save("content/prefabs/moth.yaml", &format!("poolSize: 2\ncomponents: {components}"));
    }
}

fn app(folder: &Path, reach: Refresh) -> App {
    let mut app = App::new();
    app.add_plugins(OraclePlugin::<Content>::new().prewarm_budget(0));
    app.add_plugins(ReloadPlugin::<Content>::new().project(folder).refresh(reach));
    app
}

fn frame(app: &mut App) -> Vec<Result<String, ReloadError>> {
    app.update();
    let mut messages = app.world_mut().resource_mut::<Messages<Reloaded<Content>>>();
    messages.drain().map(|message| message.outcome.map(|changes| changes.to_string())).collect()
}

fn idle_widths(app: &mut App) -> Vec<f32> {
    let mut idle = app.world_mut().query_filtered::<&Collider, With<Disabled>>();
    idle.iter(app.world()).map(|collider| collider.width).collect()
}

fn in_bevy(reach: Refresh, health_in_play: i32) {
    let folder = tempfile::tempdir().unwrap();
    let (mut watcher, mut app) = (Watcher::new(folder.path()), app(folder.path(), reach));
    watcher.save_moth("{ Health: { max: 3 }, Collider: { width: 1 } }");
    assert_eq!(frame(&mut app)[0].as_deref().unwrap(), "added prefabs/moth");
    assert!(frame(&mut app).is_empty());

    let moth = prefabs::find("moth").unwrap();
    app.world_mut().with_pool::<Content, _>(|pool, host| pool.prewarm_only(host, [moth])).unwrap();
    let old = app.world_mut().spawn_prefab(moth).unwrap().entity();
    watcher.save_moth("{ Health: { max: 9 }, Collider: { width: 5 } }");
    assert_eq!(frame(&mut app)[0].as_deref().unwrap(), "changed prefabs/moth");
    assert_eq!(idle_widths(&mut app), [5.0]);
    assert_eq!(app.world().get::<Health>(old).unwrap().max, health_in_play);

    watcher.files.remove("content/prefabs/moth.yaml");
    watcher.save("content/prefabs/_notes.txt", "");
    assert_eq!(frame(&mut app)[0].as_deref().unwrap(), "removed prefabs/moth");
    assert!(idle_widths(&mut app).is_empty());

    let components = watcher.files["src/components.rs"].clone();
    watcher.save("src/components.rs", &(components + "#[derive(PrefabComponent)] pub struct Wings;"));
    assert!(matches!(frame(&mut app)[..], [Err(ReloadError::RebuildNeeded { .. })]));
}

fn in_hecs() {
    let folder = tempfile::tempdir().unwrap();
    let (mut watcher, mut reloader) = (Watcher::new(folder.path()), Reloader::<Content>::for_project(&folder));
    let (mut world, mut spawner) = (hecs::World::new(), Spawner::<Content>::new());
    watcher.save_moth("{ Health: { max: 3 }, Collider: {} }");
    reloader.poll().unwrap().unwrap();
    let moth = spawner.spawn(&mut world, prefabs::find("moth").unwrap()).unwrap();

    watcher.save_moth("{ Health: { max: 9 } }");
    spawner.reload(&mut world, &reloader.poll().unwrap().unwrap(), Refresh::Active);
    assert_eq!(world.get::<&Health>(moth).unwrap().max, 9);
    assert!(world.get::<&Collider>(moth).is_err());
}

#[test]
fn idle_entities_are_remade_and_those_in_play_follow_if_asked() {
    in_bevy(Refresh::Idle, 3);
    in_bevy(Refresh::Active, 9);
    in_hecs();
}

#[test]
fn foreign_and_standard_types_reload() {
    use consumer_types::components::{Defence, Element, Elements, Motion, Projectile, Stance};
    use consumer_types::content::{Content, items, prefabs};

    let folder = tempfile::tempdir().unwrap();
    let (mut watcher, mut reloader) =
        (Watcher::of("../types", folder.path()), Reloader::<Content>::for_project(&folder));
    watcher.files.insert("content/items/dart.yaml".to_owned(), "{}".to_owned());
    watcher.save(
        "content/prefabs/golem.yaml",
        "components:
  Projectile: { offset: [3, 4], immune: ice, ammo: dart, lifetime: 1h, damage: [1, 2], on_hit: { name: chill } }
  Defence: { resist: { poison: 1 }, drops: { dart: 3 }, grip: [1, false], limbs: 6, core: { strength: 2 } }
  Motion: still
  Stance: fleeing",
    );
    reloader.poll().unwrap().unwrap();

    let golem = prefabs::GOLEM.get();
    let (dart, defence) = (golem.component::<Projectile>().unwrap(), golem.component::<Defence>().unwrap());
    assert_eq!((dart.offset.length(), dart.immune, dart.ammo), (5.0, Elements::ICE, "dart"));
    assert_eq!((dart.lifetime.as_secs(), dart.damage, dart.on_hit.name()), (3600, 1..=2, "chill"));
    assert_eq!((defence.resist[&Element::Poison], defence.drops[&items::find("dart").unwrap()].get()), (1, 3));
    assert_eq!((defence.grip, defence.limbs.get(), defence.core.unwrap().strength()), ((1, false), 6, 2));
    assert_eq!((golem.component(), golem.component()), (Some(Motion::Still), Some(Stance::Fleeing)));
}
