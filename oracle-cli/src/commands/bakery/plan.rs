//! A composite's parts for one seed, drawn by the runtime's own code.

use oracle_runtime::__private::Placing;
use oracle_runtime::Transform;
use oracle_tools::bakery::{Refusal, Snapshot};
use serde::Deserialize;
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

/// The compiler's limits on composites. They are checked again here, because content with errors
/// may exceed them or have a cycle.
const MAX_PARTS: usize = 10_000;
const MAX_DEPTH: usize = 256;

#[derive(Deserialize)]
pub struct PlanParams {
    id: String,
    seed: u64,
    /// A JSON list of texts.
    conditions: String,
}

#[derive(Deserialize)]
struct Vector {
    x: f32,
    y: f32,
    z: f32,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Attachment {
    attachment_prefab_id: String,
    attach_point_name: String,
    local_position: Vector,
    local_rotation: Vector,
    local_scale: Vector,
    random_rotation_y: bool,
    scale_variance: f32,
    required_conditions: Vec<String>,
    spawn_chance: f32,
    attachments: Vec<Attachment>,
}

pub fn expand(snapshot: &Snapshot, params: &PlanParams) -> Result<Value, Refusal> {
    let conditions = serde_json::from_str(&params.conditions)
        .map_err(|_| Refusal::Impossible("the conditions are no list of texts".into()))?;
    let mut plan = Plan {
        snapshot,
        conditions,
        lists: BTreeMap::new(),
        parts: Vec::new(),
        left_out: Vec::new(),
        asked_for: BTreeSet::new(),
    };
    plan.push(&params.id, None, "", Transform::IDENTITY);
    let attachments = plan.attachments_of(&params.id)?;
    plan.attach(&attachments, 0, params.seed, 0)?;
    Ok(json!({ "parts": plan.parts, "leftOut": plan.left_out, "conditions": plan.asked_for }))
}

struct Plan<'a> {
    snapshot: &'a Snapshot,
    conditions: Vec<String>,
    lists: BTreeMap<String, Rc<[Attachment]>>,
    parts: Vec<Value>,
    left_out: Vec<Value>,
    /// The conditions of every attachment that was reached.
    asked_for: BTreeSet<String>,
}

impl Plan<'_> {
    fn attachments_of(&mut self, id: &str) -> Result<Rc<[Attachment]>, Refusal> {
        if !self.lists.contains_key(id) {
            let list = Vec::deserialize(&self.snapshot.exported("prefabs", id)?["attachments"]);
            let list = list.map_err(|_| {
                Refusal::Impossible(format!("the attachments of `{id}` have a number that is not finite"))
            })?;
            self.lists.insert(id.to_owned(), list.into());
        }
        Ok(self.lists[id].clone())
    }

    fn push(
        &mut self,
        prefab: &str,
        parent: Option<usize>,
        point: &str,
        Transform { position, rotation, scale }: Transform,
    ) {
        self.parts.push(json!({ "prefab": prefab, "parent": parent, "point": point, "position": position, "rotation": rotation, "scale": scale }));
    }

    fn attach(&mut self, attachments: &[Attachment], parent: usize, seed: u64, depth: usize) -> Result<(), Refusal> {
        for (one, ordinal) in attachments.iter().zip(0..) {
            if depth > MAX_DEPTH || self.parts.len() > MAX_PARTS {
                return Err(Refusal::Impossible("these attachments form a cycle, or have too many parts".to_owned()));
            }
            self.asked_for.extend(one.required_conditions.iter().cloned());
            let [position, degrees, scale] =
                [&one.local_position, &one.local_rotation, &one.local_scale].map(|v| [v.x, v.y, v.z]);
            let (random_rotation_y, scale_variance) = (one.random_rotation_y, one.scale_variance);
            let placing =
                Placing { position, degrees, scale, random_rotation_y, scale_variance, chance: one.spawn_chance };
            let lacking = one.required_conditions.iter().find(|needed| !self.conditions.contains(needed));
            let Some(drawn) = placing.draw(seed, ordinal).filter(|_| lacking.is_none()) else {
                self.left_out.push(json!({ "prefab": one.attachment_prefab_id, "needs": lacking }));
                continue;
            };
            let index = self.parts.len();
            self.push(&one.attachment_prefab_id, Some(parent), &one.attach_point_name, drawn.transform);
            let own = self.attachments_of(&one.attachment_prefab_id)?;
            self.attach(&own, index, drawn.prefab_seed, depth + 1)?;
            self.attach(&one.attachments, index, drawn.nested_seed, depth + 1)?;
        }
        Ok(())
    }
}
