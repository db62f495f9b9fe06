//! A host that does what an engine would, and panics if the pool calls it out of order.

use crate::components::{Body, Health, Lamp, Skin};
use crate::content::{Content, prefabs};
use alloc::vec::Vec;
use oracle_runtime::{Handle, Host, Instance, Transform, Unavailable};

/// Makes [`Actor`]s, and counts what happens to them.
#[derive(Debug, Default)]
pub struct Stage {
    /// How many actors it has made. Each one's serial is the count before it.
    pub created: u32,
    /// How many it has been handed back to destroy.
    pub destroyed: u32,
    /// How many times it has been asked for one.
    pub asked: u32,
    /// The prefabs that it will not make.
    pub refused: Vec<(prefabs::Id, Unavailable)>,
    /// The serials of actors that the game destroyed, and that the pool has not yet handed back.
    pub killed: Vec<u32>,
    /// The prefabs that it was told have changed.
    pub refreshed: Vec<prefabs::Id>,
}

/// An object of the stage.
#[derive(Clone, Debug, PartialEq)]
pub struct Actor {
    /// Tells it from every other actor.
    pub serial: u32,
    /// What it is.
    pub prefab: prefabs::Id,
    /// Its collider.
    pub body: Option<Body>,
    /// How many times a collider was built for it.
    pub bodies_built: u32,
    /// Its handle, while it is in play.
    pub handle: Option<Handle>,
    /// What `reset` takes away.
    pub life: Life,
}

/// What an actor has for one life.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Life {
    /// Where it is.
    pub transform: Transform,
    /// The id by which peers know it.
    pub network_id: Option<u64>,
    /// Its health.
    pub health: Option<Health>,
    /// Its skin.
    pub skin: Option<Skin>,
    /// Its lamp.
    pub lamp: Option<Lamp>,
    /// The spawn's payload.
    pub name: Option<&'static str>,
    /// Where in the scene it is kept.
    pub container: Option<&'static str>,
    /// The serial of its parent, and the point that it hangs on.
    pub mount: Option<(u32, Option<&'static str>)>,
}

impl Stage {
    /// Why it would not make `prefab`.
    pub fn refusal(&self, prefab: prefabs::Id) -> Option<Unavailable> {
        self.refused.iter().find(|(refused, _)| *refused == prefab).map(|(_, cause)| *cause)
    }

    fn write(&self, actor: &mut Actor, instance: &Instance<'_, Content>) {
        assert!(self.is_alive(actor), "a hook was called for a destroyed actor");
        assert_eq!((actor.handle, actor.prefab), (Some(instance.handle()), instance.prefab()));
        if let Some(body) = instance.changed() {
            (actor.body, actor.bodies_built) = (Some(body), actor.bodies_built + 1);
        }
        let life = &mut actor.life;
        (life.transform, life.network_id) = (instance.transform(), instance.network_id());
        life.health = instance.changed().or(life.health);
        life.skin = instance.changed().or(life.skin);
        life.lamp = instance.changed().or(life.lamp);
        life.name = instance.payload().copied().or(life.name);
    }
}

impl Host<Content> for Stage {
    type Object = Actor;

    fn create(&mut self, prefab: prefabs::Id) -> Result<Actor, Unavailable> {
        self.asked += 1;
        self.refusal(prefab).map_or(Ok(()), Err)?;
        let (serial, body) = (self.created, prefab.get().component());
        self.created += 1;
        Ok(Actor { serial, prefab, body, bodies_built: 1, handle: None, life: Life::default() })
    }

    fn reset(&mut self, actor: &mut Actor, prefab: prefabs::Id) {
        assert_eq!((actor.handle, actor.prefab), (None, prefab));
        actor.life = Life::default();
    }

    fn on_spawned(&mut self, actor: &mut Actor, instance: &Instance<'_, Content>) {
        assert_eq!((actor.handle, &actor.life), (None, &Life::default()), "it is in play, or was not reset");
        (actor.handle, actor.life.container) = (Some(instance.handle()), instance.container());
        self.write(actor, instance);
    }

    fn on_attached(&mut self, part: &mut Actor, parent: &mut Actor, point: Option<&'static str>) {
        assert!(part.handle.is_some() && parent.handle.is_some());
        part.life.mount = Some((parent.serial, point));
    }

    fn on_updated(&mut self, actor: &mut Actor, instance: &Instance<'_, Content>) {
        self.write(actor, instance);
    }

    fn on_despawned(&mut self, actor: &mut Actor, prefab: prefabs::Id) {
        assert!(self.is_alive(actor) && actor.handle.take().is_some() && actor.prefab == prefab);
    }

    fn destroy(&mut self, actor: Actor, prefab: prefabs::Id) {
        assert!(actor.prefab == prefab && (actor.handle.is_none() || !self.is_alive(&actor)));
        self.killed.retain(|serial| *serial != actor.serial);
        self.destroyed += 1;
    }

    fn switch_in_place(&mut self, actor: &mut Actor, from: prefabs::Id, instance: &Instance<'_, Content>) -> bool {
        assert_eq!(actor.prefab, from);
        let can = self.refusal(instance.prefab()).is_none();
        if can {
            actor.prefab = instance.prefab();
            actor.life.lamp = actor.life.lamp.and(instance.component());
            self.write(actor, instance);
        }
        can
    }

    fn transform(&self, actor: &Actor) -> Option<Transform> {
        Some(actor.life.transform)
    }

    fn is_alive(&self, actor: &Actor) -> bool {
        !self.killed.contains(&actor.serial)
    }

    fn on_refreshed(&mut self, prefab: prefabs::Id) {
        self.refreshed.push(prefab);
    }
}
