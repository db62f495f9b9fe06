//! A stand-in for an engine's scene: the least that a pool needs of its host.

use crate::components::Health;
use crate::content::{Content, prefabs};
use oracle_runtime::{Host, Instance, Unavailable};

/// Makes [`Node`]s, and counts them.
#[derive(Debug, Default)]
pub struct Scene {
    /// How many nodes it has made.
    pub created: usize,
}

/// One object of the scene.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Node {
    /// Whether it is in play.
    pub visible: bool,
    /// Where it is; for a part, on its parent.
    pub position: [f32; 3],
    /// What harm it can still take, if any can be done to it.
    pub health: Option<Health>,
    /// The point of its parent that it hangs on.
    pub mount: Option<&'static str>,
}

impl Host<Content> for Scene {
    type Object = Node;

    fn create(&mut self, _: prefabs::Id) -> Result<Node, Unavailable> {
        self.created += 1;
        Ok(Node::default())
    }

    fn on_spawned(&mut self, node: &mut Node, instance: &Instance<'_, Content>) {
        *node =
            Node { visible: true, position: instance.transform().position, health: instance.component(), mount: None };
    }

    fn on_attached(&mut self, part: &mut Node, _: &mut Node, point: Option<&'static str>) {
        part.mount = point;
    }

    fn on_despawned(&mut self, node: &mut Node, _: prefabs::Id) {
        node.visible = false;
    }
}
