//! The state of play, and all that a player can do to it.
//!
//! An edit is plain data, so that the timeline can do it again with the same result.

use stun2d::{
    Body, BodyId, BodyRef, BodyType, Collider, Explosion, Joint, JointId, LiquidId, Particle, Piece, QueryFilter,
    Shape, Shatter, Spring, Vec2, Water, WaterId, World,
};
use stun2d_scene::{Stage, printable};

use super::belts::StoppedBelts;
use super::picking::bodies_at;
use super::soft::{pour, skins_around, soft_body_of};
use super::toys::{Toy, dynamic_bodies, typical, typical_density};

/// The most that a grip accelerates its body, in m/s²: enough to lift a chain by one link.
const GRIP_STRENGTH: f32 = 1000.0;
/// The same for a soft body, which so great a force on one cell would pull apart.
const SOFT_GRIP_STRENGTH: f32 = 60.0;
/// In 1/s²: the stiffness of a grip on a soft body, for each kilogram of the whole. It hangs 2 cm below the pointer.
const SOFT_GRIP_STIFFNESS: f32 = 500.0;
/// The speed that a blast gives a typical body beside it, in radii of the blast a second.
const BLAST_SPEED: f32 = 4.0;
/// The share of that speed at which shards fly, so that they stay in view.
const SHARD_SPEED: f32 = 0.5;
const SHARDS: u32 = 12;
/// The thickness of liquid that gets that speed where no body is near, in radii of the blast.
const LIQUID_THICKNESS: f32 = 0.25;

/// The error is the reason why an edit had no effect.
pub type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

/// A hand on a body.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grip {
    pub body: BodyId,
    /// Where it holds the body, in the body's frame.
    pub local: Vec2,
    /// Where it pulls that point.
    pub target: Vec2,
}

/// Something that the player does between two steps. Points and lengths are the world's.
#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    SetGrip(Option<Grip>),
    /// Presses one of the level's buttons, or lets it go.
    SetButton(String, bool),
    Slice {
        from: Vec2,
        to: Vec2,
    },
    Drop {
        toy: Toy,
        at: Vec2,
        radius: f32,
    },
    /// With no liquid, it pours the first, or else new water.
    Pour {
        liquid: Option<LiquidId>,
        at: Vec2,
        radius: f32,
    },
    Explode {
        at: Vec2,
        radius: f32,
    },
    /// Breaks the nearest body within `reach`.
    Shatter {
        at: Vec2,
        reach: f32,
    },
    Carve {
        at: Vec2,
        radius: f32,
    },
    SetGravity(Vec2),
    AddWater(Water),
    SetWater(WaterId, Water),
    RemoveWater(WaterId),
    /// Runs the fastest belt at this speed, and the others in proportion.
    SetBeltSpeed(f32),
}

/// Everything that going back in time restores.
#[derive(Clone)]
pub struct State {
    pub stage: Stage,
    /// Whether the player has taken over from the script's demonstration.
    pub is_steered: bool,
    /// It has no joint if its body has gone.
    grip: Option<(Grip, Option<JointId>)>,
    stopped_belts: StoppedBelts,
}

impl State {
    pub fn new(stage: Stage) -> Self {
        Self { stage, is_steered: false, grip: None, stopped_belts: StoppedBelts::default() }
    }

    pub fn world(&self) -> &World {
        self.stage.world()
    }

    pub fn grip(&self) -> Option<Grip> {
        self.grip.map(|(grip, _)| grip)
    }

    /// The nearest body that `suits` and is at most `within` from `point`, and its nearest point.
    pub fn body_near(&self, point: Vec2, within: f32, suits: fn(BodyRef<'_>) -> bool) -> Option<(BodyId, Vec2)> {
        let world = self.world();
        let accepts = |found: Collider| world.body(found.body.id).is_ok_and(suits);
        let nearest = world.nearest_point(point, within, QueryFilter::new().matching(&accepts)).ok()??;
        Some((nearest.collider.body.id, nearest.point))
    }

    /// The dynamic body that a hand at `point` would take, and where.
    pub fn body_to_grip(&self, point: Vec2, reach: f32) -> Option<(BodyId, Vec2)> {
        self.body_near(point, reach, |body| body.body_type() == BodyType::Dynamic).or_else(|| {
            let link = skins_around(self.world(), point).next()?.cell_at(point)?;
            Some((link.id(), link.center()))
        })
    }

    pub fn apply(&mut self, edit: &Edit) -> Outcome {
        let world = self.stage.world_mut();
        match *edit {
            Edit::SetGrip(grip) => self.set_grip(grip)?,
            Edit::SetButton(ref name, is_held) => {
                self.is_steered = true;
                self.stage.set_button(name, is_held)?;
            }
            Edit::Slice { from, to } => self.slice(from, to)?,
            Edit::Drop { toy, at, radius } => {
                world.add_body(Body::dynamic().at(at).shape(toy.shape(radius).density(typical_density(world))))?;
            }
            Edit::Pour { liquid, at, radius } => pour(world, liquid, at, radius)?,
            Edit::Explode { at, radius } => self.explode(at, radius)?,
            Edit::Shatter { at, reach } => _ = self.shatter(at, reach)?,
            Edit::Carve { at, radius } => {
                if !cuts(world, |world| world.carve(&Shape::circle(radius).offset(at)))? {
                    let bodies = bodies_at(world, at, radius);
                    return Err(self.uncuttable(bodies).unwrap_or("there is nothing to carve there".into()).into());
                }
            }
            Edit::SetGravity(gravity) => world.set_gravity(gravity)?,
            Edit::AddWater(ref water) => _ = world.add_water(water.clone())?,
            Edit::SetWater(id, ref water) => world.set_water(id, water.clone())?,
            Edit::RemoveWater(id) => world.remove_water(id)?,
            Edit::SetBeltSpeed(speed) => self.stopped_belts.set_fastest(world, speed)?,
        }
        Ok(())
    }

    fn set_grip(&mut self, grip: Option<Grip>) -> Outcome {
        let world = self.stage.world_mut();
        let old = self.grip.take().and_then(|(old, joint)| Some((old, joint.filter(|&id| world.joint(id).is_ok())?)));
        let joint = match (old, grip) {
            (Some((old, joint)), Some(new)) if (old.body, old.local) == (new.body, new.local) => Some(joint),
            _ => {
                old.map_or(Ok(()), |(_, joint)| world.remove_joint(joint))?;
                let definition = grip.and_then(|grip| grip_joint(world, grip));
                definition.map(|joint| world.add_joint(joint)).transpose()?
            }
        };
        self.grip = grip.map(|grip| (grip, joint));
        Ok(grip.zip(joint).map_or(Ok(()), |(grip, joint)| world.joint_mut(joint)?.set_target(grip.target))?)
    }

    fn slice(&mut self, from: Vec2, to: Vec2) -> Outcome {
        let world = self.stage.world_mut();
        if cuts(world, |world| world.slice(from, to))? {
            return Ok(());
        }
        let mut hits = Vec::new();
        world.cast_ray_all(from, to, QueryFilter::new(), &mut hits)?;
        let reason = self.uncuttable(hits.iter().map(|hit| hit.collider.body.id));
        Err(reason.unwrap_or("nothing was cut; swipe all the way across a body".into()).into())
    }

    /// Names the first of the bodies that no cut affects.
    fn uncuttable(&self, bodies: impl IntoIterator<Item = BodyId>) -> Option<String> {
        let body = bodies.into_iter().find(|&id| self.world().body(id).is_ok_and(|body| !body.is_cuttable()))?;
        Some(format!("{} is not cuttable; to change that, select it and set `cuttable`", self.label(body)))
    }

    pub fn label(&self, body: BodyId) -> String {
        self.stage.body_name(body).map_or("that body".into(), |name| format!("`{}`", printable(name)))
    }

    fn shatter(&mut self, at: Vec2, reach: f32) -> Outcome<Vec<Piece>> {
        let breaks =
            |body: BodyRef<'_>| body.body_type() == BodyType::Dynamic || body.fragile().is_some() || body.is_cuttable();
        let Some((body, point)) = self.body_near(at, reach, breaks) else {
            let reason = self.uncuttable(bodies_at(self.world(), at, reach));
            return Err(reason.unwrap_or("there is no body there".into()).into());
        };
        let shatter = Shatter::new(SHARDS).at(point).seed(self.world().step_count());
        let shards = self.stage.world_mut().shatter(body, shatter)?;
        if shards.is_empty() {
            return Err(format!("{} is too small or too thin to break", self.label(body)).into());
        }
        Ok(shards)
    }

    /// The blast is as strong as suits the bodies in it, since a level may be of feathers or of boulders.
    fn explode(&mut self, at: Vec2, radius: f32) -> Outcome {
        let (world, speed) = (self.stage.world_mut(), BLAST_SPEED * radius);
        let near = dynamic_bodies(world).filter(|body| body.aabb().grown(radius).contains_point(at));
        let mass_per_width = typical(near.map(|body| body.mass() / body.aabb().size().length()));
        let is_in_range = |it: Particle| it.position.distance(at) < radius;
        let liquid = world.liquids().find(|liquid| liquid.particles().any(is_in_range));
        let liquid_per_width = liquid.map(|liquid| liquid.definition().density * LIQUID_THICKNESS * radius);
        let blasts = mass_per_width
            .or(liquid_per_width)
            .map(|it| world.explode(Explosion::new(at, radius, speed * it)))
            .transpose()?;

        // An explosion leaves alone the shape that it is inside, but a player expects that one to go first.
        let is_loose = |body: BodyRef<'_>| body.body_type() == BodyType::Dynamic || body.fragile().is_some();
        let shards = self.body_near(at, 0.0, is_loose).and_then(|_| self.shatter(at, 0.0).ok());
        if shards.is_none() && liquid_per_width.is_none() && blasts.is_none_or(|blasts| blasts.is_empty()) {
            return Err("the blast reached no dynamic body; click nearer to one, or on one that is fragile".into());
        }
        for shard in shards.into_iter().flatten() {
            let mut shard = self.stage.world_mut().body_mut(shard.body)?;
            let outward = (shard.get().center() - at).normalize_or_zero();
            shard.set_velocity(shard.get().velocity() + outward * (SHARD_SPEED * speed))?;
        }
        Ok(())
    }
}

/// The joint that holds a grip, unless its body has gone.
fn grip_joint(world: &World, grip: Grip) -> Option<Joint> {
    let (body, meter) = (world.body(grip.body).ok()?, world.units_per_meter());
    let at = body.world_point(grip.local);
    let joint = Joint::target(grip.body, at, at);
    Some(match soft_body_of(world, grip.body).map(|soft| soft.mass()) {
        Some(mass) => joint
            .max_force(SOFT_GRIP_STRENGTH * meter * mass)
            .spring(Spring::stiffness(SOFT_GRIP_STIFFNESS * mass, 2.0)),
        None => joint.max_force(GRIP_STRENGTH * meter * body.mass()),
    })
}

/// Whether a cut has an effect. One through a cord gives no pieces, but removes a hinge.
fn cuts<T>(world: &mut World, cut: impl FnOnce(&mut World) -> stun2d::Result<Vec<T>>) -> Outcome<bool> {
    let joints = world.counts().joints;
    Ok(!cut(world)?.is_empty() || world.counts().joints != joints)
}
