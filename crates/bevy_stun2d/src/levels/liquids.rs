//! The components for a level's liquids and soft bodies, which its prefab does not hold.
//!
//! Their values are converted as [`Placement::scale`] says: at s times the size, all takes √s times as long.

use super::spawn::ROUNDING;
use crate::frame::{Frame, direction, engine_point};
use crate::{Collider, Liquid, SoftBody};
use bevy_math::{Isometry2d, Rect, Rot2, Vec2};
use stun2d::{Aabb, Emitter, Placement, Shape};
use stun2d_scene::model::{self, Point};

/// From a scene to a level that is placed in a game.
pub(super) struct Conversion {
    /// It leaves out the level's position.
    frame: Frame,
    /// The factors on lengths and on times.
    length: f32,
    time: f32,
    /// The spacing of a liquid that is given none, if that is not the game's default.
    spacing: Option<f32>,
}

impl Conversion {
    /// `unit` is the number of the game's units in one of the scene's, and `meter` the number in a metre.
    pub fn new(placement: Placement, unit: f32, meter: f32) -> Self {
        let length = unit * placement.scale;
        let scale = Vec2::new(if placement.mirrored { -length } else { length }, length);
        let is_scaled = (placement.scale - 1.0).abs() > ROUNDING;
        Self {
            frame: Frame { position: Vec2::ZERO, angle: placement.angle, scale },
            length,
            time: placement.scale.sqrt(),
            spacing: is_scaled.then(default_spacing).flatten().map(|spacing| spacing * meter * placement.scale),
        }
    }

    fn point(&self, point: impl Into<stun2d::Vec2>) -> Vec2 {
        engine_point(self.frame.affine(), point.into()).into()
    }

    fn velocity(&self, velocity: impl Into<stun2d::Vec2>) -> Vec2 {
        self.point(velocity) / self.time
    }

    /// For an entity with the pose of the soft body.
    pub fn soft_body(&self, given: &stun2d::SoftBody) -> SoftBody {
        let soft = SoftBody::from(given);
        let stress = |stress: f32| stress * (self.length / self.time) * (self.length / self.time);
        SoftBody {
            shape: soft.shape.scaled(self.frame.scale),
            stiffness: soft.stiffness.map(stress),
            pressure: soft.pressure.map(stress),
            cell_size: soft.cell_size.map(|size| size * self.length),
            ..soft
        }
    }

    /// For an upright entity at the level's origin.
    pub fn liquid(&self, given: &model::Liquid) -> Liquid {
        let (length, speed) = (self.length, self.length / self.time);
        let corners = given.min.zip(given.max).map(|(min, max)| Aabb::new(min, max));
        let own_box = corners.map(|it| Shape::rect(it.size().x, it.size().y).offset(it.center()));
        let shapes = own_box.iter().chain(given.shapes.iter().map(|shape| &shape.definition));
        let emitter = |it: &Emitter| {
            Emitter::new(self.point(it.position), self.velocity(it.velocity), it.width * length)
                .mouth_velocity(self.velocity(it.mouth_velocity))
        };
        let drain = |&drain: &Aabb| {
            let Aabb { min, max } = crate::sync::placed_box(drain, self.frame);
            Rect { min: min.into(), max: max.into() }
        };
        let particle = |(index, &point): (usize, &Point)| {
            (self.point(point), self.velocity(*given.velocities.get(index).unwrap_or(&given.velocity)))
        };
        Liquid {
            spacing: given.spacing.map(|spacing| spacing * length).or(self.spacing),
            density: given.density,
            viscosity: given.viscosity * length * speed,
            surface_tension: given.surface_tension * length * speed * speed,
            depth: given.depth.map(|depth| depth * length),
            layers: given.filter.into(),
            emitters: given.emitters.iter().map(emitter).collect(),
            drains: given.drains.iter().map(drain).collect(),
            fills: shapes.map(|shape| self.fill(shape)).collect(),
            velocity: self.velocity(given.velocity),
            particles: given.points.iter().enumerate().map(particle).collect(),
        }
    }

    fn fill(&self, shape: &Shape) -> (Collider, Isometry2d) {
        let frame = self.frame.then(Frame { position: shape.offset.into(), angle: shape.angle, scale: Vec2::ONE });
        let Vec2 { x: cos, y: sin } = direction(frame.angle);
        (Collider::from(shape.geometry.clone()).scaled(frame.scale), Isometry2d::new(frame.position, Rot2 { cos, sin }))
    }
}

/// The spacing that the engine gives to a liquid that has none, in metres.
fn default_spacing() -> Option<f32> {
    let mut world = stun2d::World::default();
    let id = world.add_liquid(stun2d::Liquid::new()).ok()?;
    world.liquid(id).ok().map(|liquid| liquid.spacing())
}
