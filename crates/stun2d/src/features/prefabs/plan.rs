//! Places and checks all that a spawn will add, before anything changes.

use super::{Placement, Prefab};
use crate::dynamics::body::{Body, BodyType};
use crate::dynamics::joints::{Joint, JointCopy, JointEnd, JointKind, JointPlan};
use crate::dynamics::shape::{Blueprint, Filter};
use crate::error::{Error, Result, check};
use crate::features::buoyancy::{Field, Water};
use crate::features::character::Gait;
use crate::features::cords::{Cord, CordRecord};
use crate::features::soft_bodies::SoftRecord;
use crate::features::tracks::TrackRecord;
use crate::id::{BodyId, CordId, FieldId, JointId, SoftBodyId, TrackId, WaterId};
use crate::math::{Similarity, Transform, Vec2};
use crate::world::World;
use std::collections::{BTreeMap, BTreeSet};

/// The lists of a prefab, placed and checked. Every id is still that of an original.
pub(super) struct Plan {
    pub bodies: Vec<(BodyId, (Body, Vec<Blueprint>))>,
    pub joints: Vec<(JointId, JointPlan)>,
    pub gaits: Vec<(BodyId, Gait)>,
    pub tracks: Vec<(TrackId, TrackRecord)>,
    pub cords: Vec<(CordId, CordRecord)>,
    pub soft_bodies: Vec<(SoftBodyId, SoftRecord)>,
    pub water: Vec<(WaterId, Water)>,
    pub fields: Vec<(FieldId, Field)>,
    /// How many scopes of filter groups the instance takes.
    pub scopes: u32,
}

struct Planner<'a> {
    world: &'a World,
    prefab: &'a Prefab,
    placement: Placement,
    similarity: Similarity,
    /// The x axis of a cord's link points to the next link, even in a mirror image.
    cord_links: BTreeSet<BodyId>,
    bodies: BTreeMap<BodyId, JointEnd>,
    joints: BTreeMap<JointId, JointKind>,
    /// The new scope for each scope of the prefab.
    scopes: BTreeMap<u32, u32>,
    parts: usize,
}

impl Plan {
    pub fn new(world: &World, prefab: &Prefab, placement: Placement) -> Result<Self> {
        placement.check()?;
        let unit = world.units_per_meter() / check::positive("units_per_meter", prefab.units_per_meter)?;
        let similarity = placement.similarity(prefab.origin, unit);
        if world.core.graph.bodies.ids.count + prefab.bodies.len() > World::MAX_BODIES {
            let problem = format_args!("would pass the world's limit of {}; remove some", World::MAX_BODIES);
            return Err(Error::invalid("bodies", problem));
        }
        let cord_links = prefab.cords.iter().flat_map(|(_, cord)| cord.links.iter().copied()).collect();
        let (bodies, joints, scopes, parts) = Default::default();
        let mut planner = Planner { world, prefab, placement, similarity, cord_links, bodies, joints, scopes, parts };
        let plan = Self {
            bodies: each("bodies", &prefab.bodies, |id, body| planner.body(id, body))?,
            joints: each("joints", &prefab.joints, |id, joint| planner.joint(id, joint))?,
            gaits: each("gaits", &prefab.gaits, |_, gait| gait.placed(similarity))?,
            tracks: each("tracks", &prefab.tracks, |_, track| {
                let mut track = track.placed(similarity)?;
                planner.rescope(&mut track.definition.filter).map(|()| track)
            })?,
            cords: each("cords", &prefab.cords, |_, cord| {
                let mut cord = cord.placed(similarity)?;
                planner.rescope(&mut cord.definition.filter).map(|()| cord)
            })?,
            soft_bodies: each("soft_bodies", &prefab.soft_bodies, |_, soft| soft.placed(similarity))?,
            water: each("water", &prefab.water, |_, water| world.placed_water(water, similarity))?,
            fields: each("fields", &prefab.fields, |_, field| field.placed(similarity))?,
            scopes: planner.scopes.len() as u32,
        };
        planner.check_ignored_pairs().map(|()| plan)
    }
}

/// Plans each item of a list, and gives an error its place in that list.
fn each<Id: Copy + Ord, T, Planned>(
    list: &str,
    items: &[(Id, T)],
    mut plan: impl FnMut(Id, &T) -> Result<Planned>,
) -> Result<Vec<(Id, Planned)>> {
    let mut seen = BTreeSet::new();
    let planned = items.iter().enumerate().map(|(index, (id, item))| {
        let planned = if seen.insert(*id) { plan(*id, item) } else { Err(damaged("id", "is given twice")) };
        Ok((*id, planned.map_err(|error| error.inside(format_args!("{list}[{index}]")))?))
    });
    planned.collect()
}

/// For a fault that only a prefab which was read from damaged data can have.
fn damaged(place: &str, fault: &str) -> Error {
    Error::invalid(place, format_args!("{fault}; make the prefab again"))
}

/// What the prefab holds for the two different things that a joint joins. `missing` stands for a first id of `None`.
fn find_both<Id: Ord, T: Copy>(
    known: &BTreeMap<Id, T>,
    [(first_key, first), (second_key, second)]: [(&str, Option<Id>); 2],
    missing: Option<T>,
) -> Result<[T; 2]> {
    if first == second {
        return Err(damaged(second_key, "is the same as the first"));
    }
    let find = |key, id: Option<Id>, missing| {
        id.map_or(missing, |id| known.get(&id).copied()).ok_or_else(|| damaged(key, "is not in the prefab"))
    };
    Ok([find(first_key, first, missing)?, find(second_key, second, None)?])
}

impl Planner<'_> {
    fn body(&mut self, id: BodyId, original: &Body) -> Result<(Body, Vec<Blueprint>)> {
        let (mut body, frame) = (original.clone(), self.similarity.within_body(self.cord_links.contains(&id)));
        body.resize(self.similarity, frame, self.prefab.units_per_meter)?;
        body.shapes.iter_mut().try_for_each(|shape| self.rescope(&mut shape.filter))?;
        if body.kind != BodyType::Static && self.placement.velocity != Vec2::ZERO {
            body.velocity += self.placement.velocity;
            body.awake = true;
        }
        // What rested under gravity does not rest once it is turned.
        body.awake |= self.placement.angle != 0.0 && self.world.gravity() != Vec2::ZERO;
        let blueprints = self.world.core.check_shapes(std::mem::take(&mut body.shapes))?;
        self.parts += blueprints.iter().map(|blueprint| blueprint.convexes.len()).sum::<usize>();
        self.world.core.check_room(self.parts)?;
        // A point mass has 1 kg, unless it is told otherwise.
        let is_point_mass = || body.kind == BodyType::Dynamic && blueprints.iter().all(|it| it.mass().mass == 0.0);
        if frame.mass() != 1.0 && is_point_mass() {
            body.mass.get_or_insert(frame.mass());
        }
        body.check()?;
        self.world.features.all().try_for_each(|feature| feature.check(&body))?;
        self.bodies.insert(id, JointEnd { frame, pose: Transform::new(body.position, body.angle) });
        Ok((body, blueprints))
    }

    fn joint(&mut self, id: JointId, joint: &JointCopy) -> Result<JointPlan> {
        let Joint { kind, a, b, joint_a, joint_b, .. } = joint.definition;
        let plan = if kind == JointKind::Gear {
            joint.plan_gear(
                self.similarity,
                find_both(&self.joints, [("joint_a", joint_a), ("joint_b", joint_b)], None)?,
            )
        } else {
            let world = JointEnd { frame: self.similarity, pose: Transform::IDENTITY };
            joint.plan(self.similarity, find_both(&self.bodies, [("a", a), ("b", b)], Some(world))?)
        };
        self.joints.insert(id, kind);
        plan
    }

    fn check_ignored_pairs(&self) -> Result {
        let pairs = &self.prefab.ignored_pairs;
        let is_whole = |[a, b]: &[BodyId; 2]| a < b && self.bodies.contains_key(a) && self.bodies.contains_key(b);
        if pairs.is_sorted_by(|a, b| a < b) && pairs.iter().all(is_whole) {
            return Ok(());
        }
        Err(damaged("ignored_pairs", "are out of order, or lack a body"))
    }

    /// Puts a filter's group into a scope of the new instance. Groups that were in different scopes stay apart, so
    /// the copies of two instances still collide with each other.
    fn rescope(&mut self, filter: &mut Filter) -> Result {
        let is_shared = self.placement.shared_groups
            && filter.scope < Filter::FIRST_SPAWNED_SCOPE
            && !SoftRecord::has_group(filter.group);
        if filter.group == 0 || filter.group == Cord::GROUP || is_shared {
            return Ok(());
        }
        let used = self.world.features.instances.scopes_used.saturating_add(self.scopes.len() as u32);
        let problem = "needs a scope, and this world has given out all of them; go on in a new world";
        let unused = Filter::FIRST_SPAWNED_SCOPE.checked_add(used).ok_or_else(|| Error::invalid("group", problem))?;
        filter.scope = *self.scopes.entry(filter.scope).or_insert(unused);
        Ok(())
    }
}
