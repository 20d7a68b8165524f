//! Puts liquids into the engine as regions, with their first particles, and keeps the particles of disabled liquids.

use super::regions::{Place, Region, RegionLink, placed_box};
use super::{Changes, Hidden};
use crate::frame::{Frame, engine_point};
use crate::{Liquid, Physics};
use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use stun2d::{Aabb, Emitter, LiquidId, Result};

/// The position and the velocity of each particle of a disabled liquid, in the world.
pub(crate) type ShelvedParticles = Vec<(Vec2, Vec2)>;

/// It comes before the sync that takes disabled liquids out of the engine.
pub(super) fn shelve(mut physics: ResMut<Physics>, changes: Res<Changes>, liquids: Query<&Liquid>, hidden: Hidden) {
    for &entity in &changes.stirred {
        if !liquids.contains(entity) {
            physics.shelved_particles.remove(&entity);
        } else if let Some(liquid) = physics.liquid(entity).filter(|_| hidden.contains(entity)) {
            let particles = liquid.particles().map(|it| (it.position.into(), it.velocity.into())).collect();
            physics.shelved_particles.insert(entity, particles);
        }
    }
}

impl Region for Liquid {
    type Id = LiquidId;

    fn links(physics: &mut Physics) -> &mut EntityHashMap<RegionLink<Self>> {
        &mut physics.liquids
    }

    fn put(&self, physics: &mut Physics, old: Option<LiquidId>, place: Place, entity: Entity) -> Result<LiquidId> {
        let liquid = self.placed(place).filter(physics.filter(self.layers)).tag(entity.to_bits());
        if let Some(id) = old.filter(|&id| physics.engine.liquid(id).is_ok()) {
            return physics.engine.set_liquid(id, liquid).map(|()| id);
        }
        let id = physics.engine.add_liquid(liquid)?;
        let started = match physics.shelved_particles.remove(&entity) {
            Some(particles) => add_particles(&mut physics.engine, id, particles.into_iter()),
            None => self.start(&mut physics.engine, id, place.frame),
        };
        // A liquid that is in the engine would not start again once the game has mended its fill.
        started.map(|()| id).inspect_err(|_| _ = physics.engine.remove_liquid(id))
    }

    fn remove(engine: &mut stun2d::World, id: LiquidId) -> Result {
        engine.remove_liquid(id)
    }
}

impl Liquid {
    fn placed(&self, place @ Place { frame, .. }: Place) -> stun2d::Liquid {
        let mut it =
            stun2d::Liquid::new().density(self.density).viscosity(self.viscosity).surface_tension(self.surface_tension);
        let placed_emitter = |&Emitter { position, velocity, width, mouth_velocity, .. }| {
            let position = engine_point(frame.affine(), position);
            Emitter::new(position, frame.turned(velocity.into()), width * frame.scale.abs().max_element())
                .mouth_velocity(place.velocity_at(position) + stun2d::Vec2::from(frame.turned(mouth_velocity.into())))
        };
        it.spacing = self.spacing;
        it.depth = self.depth;
        it.emitters = self.emitters.iter().map(placed_emitter).collect();
        it.drains = self.drains.iter().map(|drain| placed_box(Aabb::new(drain.min, drain.max), frame)).collect();
        it
    }

    /// The exact particles come first, so that the fills leave room for them.
    fn start(&self, engine: &mut stun2d::World, id: LiquidId, frame: Frame) -> Result {
        let affine = frame.affine();
        let particles = self.particles.iter();
        add_particles(
            engine,
            id,
            particles.map(|&(at, velocity)| (affine.transform_point2(at), frame.turned(velocity))),
        )?;
        let mut shapes = self.fills.iter().flat_map(|(shape, pose)| shape.placed(affine * Frame::from(*pose).affine()));
        shapes.try_for_each(|shape| engine.pour(id, &shape, frame.turned(self.velocity)).map(drop))
    }
}

fn add_particles(engine: &mut stun2d::World, id: LiquidId, particles: impl Iterator<Item = (Vec2, Vec2)>) -> Result {
    let (points, velocities): (Vec<stun2d::Vec2>, Vec<stun2d::Vec2>) =
        particles.map(|(point, velocity)| (stun2d::Vec2::from(point), stun2d::Vec2::from(velocity))).unzip();
    engine.add_particles(id, &points, &velocities)
}
