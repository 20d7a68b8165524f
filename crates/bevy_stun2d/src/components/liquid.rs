//! The component for a liquid.

use crate::{Collider, CollisionLayers};
use bevy_ecs::prelude::*;
use bevy_math::{Isometry2d, Rect, Vec2};
use bevy_reflect::prelude::*;
use bevy_transform::components::Transform;
use stun2d::Emitter;

/// A kind of liquid that flows, with the particles that it starts with, its emitters and its drains.
///
/// Those are in the entity's frame. Emitters and drains follow the entity, and particles that are in play do not. A jet
/// also has the velocity of the body that carries it. A change to the component keeps the particles. The manual has
/// [a page on liquids](crate::manual::liquids).
///
/// ```
/// # use bevy_math::{Rect, Vec2};
/// # use bevy_stun2d::prelude::*;
/// let pool = Liquid::default().with_fill(Collider::rectangle(4.0, 1.0), Vec2::ZERO);
/// let honey = Liquid::default()
///     .with_viscosity(0.2)
///     .with_emitter(Emitter::new([0.0, 3.0], [0.0, -1.0], 0.2))
///     .with_drain(Rect::new(2.0, -1.0, 3.0, 0.0));
/// ```
#[derive(Component, Reflect, Clone, Debug, PartialEq)]
#[reflect(Component, Clone, Debug, Default, PartialEq, no_auto_register)]
#[require(Transform)]
#[non_exhaustive]
#[must_use]
#[doc(alias = "fluid", alias = "particles")]
pub struct Liquid {
    /// The distance between particles. `None` is 0.1 m. All liquids must have the same, and it cannot change.
    pub spacing: Option<f32>,
    /// Its mass for each square unit; 1 by default.
    pub density: f32,
    /// Its kinematic viscosity; 0 by default, for water. At the default spacing, 0.2 m²/s looks like honey.
    pub viscosity: f32,
    /// The force with which its surface contracts; 0 by default.
    pub surface_tension: f32,
    /// The depth down to which it keeps its volume within 3%. `None` is 5 m at the default spacing.
    pub depth: Option<f32>,
    /// The colliders, the fields and the other liquids that it meets.
    #[entities]
    pub layers: CollisionLayers,
    /// The jets that add to it. The `Transform` turns a jet's velocity, and its greater scale widens the jet.
    pub emitters: Vec<Emitter>,
    /// The boxes in which its particles vanish. If the entity is turned, each is the bounding box of the turned box.
    pub drains: Vec<Rect>,
    /// The shapes that it fills when it enters the engine, each at a pose. Solid colliders keep their space.
    pub fills: Vec<(Collider, Isometry2d)>,
    /// The velocity with which its fills start.
    pub velocity: Vec2,
    /// The position and the velocity of each further particle that it starts with.
    pub particles: Vec<(Vec2, Vec2)>,
}

impl Default for Liquid {
    /// Water, with no particles.
    fn default() -> Self {
        let stun2d::Liquid { spacing, density, viscosity, surface_tension, depth, .. } = stun2d::Liquid::new();
        let (layers, emitters, drains, fills, velocity, particles) = Default::default();
        Self {
            spacing,
            density,
            viscosity,
            surface_tension,
            depth,
            layers,
            emitters,
            drains,
            fills,
            velocity,
            particles,
        }
    }
}

impl Liquid {
    /// With one more of its [`fills`](Self::fills).
    pub fn with_fill(mut self, shape: Collider, pose: impl Into<Isometry2d>) -> Self {
        self.fills.push((shape, pose.into()));
        self
    }

    /// With one more of its [`emitters`](Self::emitters).
    pub fn with_emitter(mut self, emitter: Emitter) -> Self {
        self.emitters.push(emitter);
        self
    }

    /// With one more of its [`drains`](Self::drains).
    pub fn with_drain(mut self, drain: Rect) -> Self {
        self.drains.push(drain);
        self
    }

    /// With this [`velocity`](Self::velocity).
    pub fn with_velocity(self, velocity: Vec2) -> Self {
        Self { velocity, ..self }
    }

    /// With this [`spacing`](Self::spacing).
    pub fn with_spacing(self, spacing: f32) -> Self {
        Self { spacing: Some(spacing), ..self }
    }

    /// With this [`density`](Self::density).
    pub fn with_density(self, density: f32) -> Self {
        Self { density, ..self }
    }

    /// With this [`viscosity`](Self::viscosity).
    pub fn with_viscosity(self, viscosity: f32) -> Self {
        Self { viscosity, ..self }
    }

    /// With this [`surface_tension`](Self::surface_tension).
    pub fn with_surface_tension(self, surface_tension: f32) -> Self {
        Self { surface_tension, ..self }
    }

    /// With this [`depth`](Self::depth).
    pub fn with_depth(self, depth: f32) -> Self {
        Self { depth: Some(depth), ..self }
    }

    /// With this [`layers`](Self::layers).
    pub fn with_layers(self, layers: CollisionLayers) -> Self {
        Self { layers, ..self }
    }
}
