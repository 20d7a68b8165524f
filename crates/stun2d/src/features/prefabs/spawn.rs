//! Adds a planned instance to a world, and tells the game its ids.

use super::instances::Members;
use super::plan::Plan;
use super::{Placement, Prefab};
use crate::dynamics::body::BodyIndex;
use crate::dynamics::joints::{Joint, JointKind};
use crate::error::{Error, Result};
use crate::id::{BodyId, CordId, FieldId, InstanceId, JointId, Key, SoftBodyId, TrackId, WaterId};
use crate::recording::record;
use crate::world::World;
use std::collections::BTreeMap;

macro_rules! spawned {
    ($($list:ident, $getter:ident: $id:ty;)*) => {
        /// The ids that a [spawn](World::spawn) gave. Each is found by the id of its original, in the world that the
        /// [`Prefab`] was copied from. It need not be kept: the world knows the [instance](World::instance).
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub struct Spawned {
            id: InstanceId,
            $($list: BTreeMap<$id, $id>,)*
        }

        impl Spawned {
            fn new() -> Self {
                Self { id: InstanceId(Key::default()), $($list: BTreeMap::new(),)* }
            }

            fn members(&self) -> Members {
                Members { $($list: self.$list.values().copied().collect(),)* }
            }

            /// The new instance.
            pub fn id(&self) -> InstanceId {
                self.id
            }

            $(
                #[doc = concat!("The id that the copy of this ", stringify!($getter), " was given.")]
                pub fn $getter(&self, original: $id) -> Result<$id> {
                    let problem = "is not in the prefab; give an id from the world that the prefab was copied from";
                    self.$list.get(&original).copied().ok_or_else(|| Error::invalid(stringify!($getter), problem))
                }

                #[doc = concat!("The original and the copy of each ", stringify!($getter), ".")]
                pub fn $list(&self) -> impl Iterator<Item = ($id, $id)> {
                    self.$list.iter().map(|(&original, &copy)| (original, copy))
                }
            )*
        }
    };
}

spawned! {
    bodies, body: BodyId;
    joints, joint: JointId;
    tracks, track: TrackId;
    cords, cord: CordId;
    soft_bodies, soft_body: SoftBodyId;
    waters, water: WaterId;
    fields, field: FieldId;
}

impl World {
    /// Adds a copy of all that is in a prefab, as a new instance with filter groups of its own. What was fixed to the
    /// world is fixed to this world, at its new place. What was copied asleep stays asleep, unless it is
    /// turned or thrown. The cost follows the prefab.
    ///
    /// # Errors
    /// If any copy would be out of range, or if a box-shaped field or a lock on one axis would be tilted. The world is
    /// then as it was.
    #[doc(alias = "instantiate", alias = "paste")]
    pub fn spawn(&mut self, prefab: &Prefab, placement: Placement) -> Result<Spawned> {
        record!(self.spawn(prefab, placement));
        let plan = Plan::new(self, prefab, placement)?;

        // Nothing can fail from here on. Water and fields come first, since adding them wakes the bodies in them.
        let mut new = Spawned::new();
        for (original, water) in plan.water {
            new.waters.insert(original, self.add_water(water)?);
        }
        for (original, field) in plan.fields {
            new.fields.insert(original, self.add_field(field)?);
        }
        for (original, (body, blueprints)) in plan.bodies {
            let index = self.add_checked_body(body, blueprints);
            new.bodies.insert(original, self.core.id_of(index));
        }
        // What a track or a cord has lost has no copy, and gets an id that never names anything.
        let body = |id| new.bodies.get(&id).copied().unwrap_or(BodyId(Key::default()));
        self.core.graph.bodies.add_ignored_pairs(prefab.ignored_pairs.iter().map(|pair| pair.map(body)));
        plan.gaits.into_iter().for_each(|(original, gait)| self.set_gait(body(original), gait, placement.velocity));
        for (original, plan) in plan.joints {
            let Joint { kind, a, b, joint_a, joint_b, .. } = plan.definition;
            let geared = joint_a.zip(joint_b).map(|(a, b)| [a, b].map(|id| new.joints[&id].0.index));
            let ends = if kind == JointKind::Gear { [None; 2] } else { [a, b] };
            let ends = ends.map(|end| end.map_or(BodyIndex::WORLD, |id| self.core.graph.bodies.ids[body(id).0.index]));
            new.joints.insert(original, self.core.add_planned_joint(plan, ends, geared));
        }
        let joint = |id| new.joints.get(&id).copied().unwrap_or(JointId(Key::default()));
        for (original, track) in plan.tracks {
            new.tracks.insert(original, self.add_copied_track(track, body, joint));
        }
        for (original, cord) in plan.cords {
            new.cords.insert(original, self.add_copied_cord(cord, body, joint));
        }
        for (original, soft) in plan.soft_bodies {
            new.soft_bodies.insert(original, self.add_copied_soft_body(soft, body, joint));
        }
        new.id = self.features.instances.insert(&self.core, new.members(), plan.scopes);
        Ok(new)
    }
}
