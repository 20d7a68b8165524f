//! The state of play, and all that a player can do to it.
//!
//! An edit is plain data, so that the timeline can do it again with the same result.

use std::collections::BTreeMap;
use std::f32::consts::TAU;

use stun2d::{
    Belt, Body, BodyId, BodyRef, BodyType, Collider, Explosion, Joint, JointId, QueryFilter, Result, Rotation, Shape,
    ShapeId, Shatter, Vec2, Water, WaterId, World,
};
use stun2d_scene::Stage;

/// The most that a grip accelerates its body, in m/s²: enough to lift a chain by one link.
const GRIP_STRENGTH: f32 = 1000.0;
/// The speed that a blast gives a typical body beside it, in radii of the blast a second.
const BLAST_SPEED: f32 = 4.0;
/// The share of that speed at which shards fly, so that they stay in view.
const SHARD_SPEED: f32 = 0.5;
const SHARDS: u32 = 12;
/// In kg/m², for a toy in a world with nothing to compare it with. It floats half under.
const TOY_DENSITY: f32 = 0.5;

/// Something that the player does between two steps. Points and lengths are the world's.
#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    /// Takes hold of a body by a point.
    Grab(BodyId, Vec2),
    /// Pulls what is held toward a point.
    Pull(Vec2),
    Release,
    Slice {
        from: Vec2,
        to: Vec2,
    },
    Drop {
        toy: Toy,
        at: Vec2,
        radius: f32,
    },
    Explode {
        at: Vec2,
        radius: f32,
    },
    Shatter(BodyId, Vec2),
    Carve {
        at: Vec2,
        radius: f32,
    },
    SetGravity(Vec2),
    AddWater(Water),
    SetWater(WaterId, Water),
    /// Runs every belt at this multiple of the speed that the scene gave it.
    SetBeltRate(f32),
}

/// A shape to drop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Toy {
    Crate,
    Ball,
    Plank,
    Star,
    Ring,
}

impl Toy {
    pub const ALL: [Self; 5] = [Self::Crate, Self::Ball, Self::Plank, Self::Star, Self::Ring];

    fn shape(self, radius: f32) -> Shape {
        // Corners around a circle, every other one at `dent` times the radius.
        let around = |corners: u8, radius: f32, dent: f32| {
            (0..corners).map(move |corner| {
                let length = if corner % 2 == 0 { radius } else { dent * radius };
                Rotation::new(TAU * f32::from(corner) / f32::from(corners)) * Vec2::Y * length
            })
        };
        match self {
            Self::Crate => Shape::rect(1.8 * radius, 1.8 * radius),
            Self::Ball => Shape::circle(radius).restitution(0.5),
            Self::Plank => Shape::rect(6.0 * radius, 0.6 * radius),
            Self::Star => Shape::polygon(around(10, 1.4 * radius, 0.5)),
            Self::Ring => Shape::polygon(around(16, 1.3 * radius, 1.0)).hole(around(16, 0.8 * radius, 1.0)),
        }
    }
}

/// Everything that going back in time restores.
#[derive(Clone)]
pub struct State {
    pub stage: Stage,
    grip: Option<JointId>,
    belt_rate: f32,
    /// What belts were before `belt_rate` scaled them.
    given_belts: BTreeMap<ShapeId, Vec<Belt>>,
}

impl State {
    pub fn new(stage: Stage) -> Self {
        Self { stage, grip: None, belt_rate: 1.0, given_belts: BTreeMap::new() }
    }

    pub fn world(&self) -> &World {
        self.stage.world()
    }

    pub fn is_holding(&self) -> bool {
        self.grip.is_some_and(|grip| self.world().joint(grip).is_ok())
    }

    pub fn belt_rate(&self) -> f32 {
        self.belt_rate
    }

    /// The nearest body that `suits` and is at most `within` from `point`, and its nearest point.
    pub fn body_near(&self, point: Vec2, within: f32, suits: fn(BodyRef<'_>) -> bool) -> Option<(BodyId, Vec2)> {
        let world = self.world();
        let accepts = |found: Collider| world.body(found.body.id).is_ok_and(suits);
        let nearest = world.nearest_point(point, within, QueryFilter::new().matching(&accepts)).ok()??;
        Some((nearest.collider.body.id, nearest.point))
    }

    /// Gives `false` for a cut or a blast that finds nothing to act on.
    pub fn apply(&mut self, edit: &Edit) -> Result<bool> {
        let grip = self.grip.filter(|_| self.is_holding());
        let world = self.stage.world_mut();
        match *edit {
            Edit::Grab(body, at) => {
                let force = GRIP_STRENGTH * world.units_per_meter() * world.body(body)?.mass();
                self.grip = Some(world.add_joint(Joint::target(body, at, at).max_force(force))?);
                grip.map_or(Ok(()), |old| world.remove_joint(old))?;
            }
            Edit::Pull(to) => grip.map_or(Ok(()), |grip| world.joint_mut(grip)?.set_target(to))?,
            Edit::Release => grip.map_or(Ok(()), |grip| world.remove_joint(grip))?,
            Edit::Slice { from, to } => return Ok(!world.slice(from, to)?.is_empty()),
            Edit::Drop { toy, at, radius } => {
                let densities = dynamic_bodies(world).flat_map(BodyRef::shapes).map(|shape| shape.density());
                let shape = toy.shape(radius).density(typical(densities).unwrap_or(TOY_DENSITY));
                world.add_body(Body::dynamic().at(at).shape(shape))?;
            }
            Edit::Explode { at, radius } => return explode(world, at, radius),
            Edit::Shatter(body, at) => {
                return Ok(!world.shatter(body, Shatter::new(SHARDS).at(at).seed(world.step_count()))?.is_empty());
            }
            Edit::Carve { at, radius } => return Ok(!world.carve(&Shape::circle(radius).offset(at))?.is_empty()),
            Edit::SetGravity(gravity) => world.set_gravity(gravity)?,
            Edit::AddWater(ref water) => _ = world.add_water(water.clone())?,
            Edit::SetWater(id, ref water) => world.set_water(id, water.clone())?,
            Edit::SetBeltRate(rate) => self.set_belt_rate(rate)?,
        }
        Ok(true)
    }

    fn set_belt_rate(&mut self, rate: f32) -> Result {
        let old_rate = std::mem::replace(&mut self.belt_rate, rate);
        let (remembered, world) = (std::mem::take(&mut self.given_belts), self.stage.world_mut());
        let gone: Vec<_> = remembered.iter().filter(|&(&id, _)| world.shape(id).is_err()).map(|(_, it)| it).collect();
        for shape in world.shapes().filter(|shape| shape.belts().len() > 0) {
            let present: Vec<Belt> = shape.belts().collect();
            // A piece has the belts of a shape that is gone. If none fit, the scene's script has given new ones.
            let mut candidates = remembered.get(&shape.id()).into_iter().chain(gone.iter().copied());
            let given = candidates.find(|given| scaled(given, old_rate) == present);
            self.given_belts.insert(shape.id(), given.cloned().unwrap_or(present));
        }
        self.given_belts.iter().try_for_each(|(&shape, given)| world.shape_mut(shape)?.set_belts(&scaled(given, rate)))
    }
}

fn scaled(belts: &[Belt], rate: f32) -> Vec<Belt> {
    let mut belts = belts.to_vec();
    for belt in &mut belts {
        (belt.speed, belt.speed_end) = (rate * belt.speed, belt.speed_end.map(|speed| rate * speed));
    }
    belts
}

/// The blast is as strong as suits the bodies in it, since a level may be of feathers or of boulders.
fn explode(world: &mut World, at: Vec2, radius: f32) -> Result<bool> {
    let near = dynamic_bodies(world).filter(|body| body.aabb().grown(radius).contains_point(at));
    let Some(mass_per_width) = typical(near.map(|body| body.mass() / body.aabb().size().length())) else {
        return Ok(false);
    };
    let speed = BLAST_SPEED * radius;
    world.explode(Explosion::new(at, radius, speed * mass_per_width))?;

    // An explosion leaves alone the shape that it is inside, but a player expects that one to go first.
    let struck = world.nearest_point(at, 0.0, QueryFilter::new().body_types(&[BodyType::Dynamic]))?;
    let Some(struck) = struck else { return Ok(true) };
    for shard in world.shatter(struck.collider.body.id, Shatter::new(SHARDS).at(at).seed(world.step_count()))? {
        let mut shard = world.body_mut(shard.body)?;
        let outward = (shard.get().center() - at).normalize_or_zero();
        shard.set_velocity(shard.get().velocity() + outward * (SHARD_SPEED * speed))?;
    }
    Ok(true)
}

pub fn dynamic_bodies(world: &World) -> impl Iterator<Item = BodyRef<'_>> {
    world.bodies().filter(|body| body.body_type() == BodyType::Dynamic && body.is_enabled())
}

/// The median of the values that are positive and finite.
fn typical(values: impl Iterator<Item = f32>) -> Option<f32> {
    let mut values: Vec<f32> = values.filter(|value| value.is_finite() && *value > 0.0).collect();
    values.sort_by(f32::total_cmp);
    values.get(values.len() / 2).copied()
}
