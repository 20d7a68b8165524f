//! The component for a track.

use crate::CollisionLayers;
use bevy_ecs::prelude::*;
use bevy_reflect::prelude::*;
use stun2d::{BodyId, Shape, TrackRef};

/// A closed loop of hinged links around wheels, which drive it by friction. Give it an entity of its own.
///
/// It waits until all its wheels are bodies, and then stays even if they go. A change to any field makes it anew, and
/// whole. Its links are not entities, as a [`Cord`](crate::Cord)'s are not. Draw them from
/// [`Physics::track`](crate::Physics::track).
///
/// ```
/// # use bevy_ecs::prelude::*;
/// # use bevy_stun2d::prelude::*;
/// fn fit_track(commands: &mut Commands, front: Entity, back: Entity) {
///     commands.spawn(Track::new([front, back], 30, 0.08).with_friction(0.9));
/// }
/// ```
#[derive(Component, Reflect, Clone, Debug, PartialEq)]
#[reflect(Component, Clone, Debug, PartialEq, no_auto_register)]
#[non_exhaustive]
#[must_use]
#[doc(alias = "tread", alias = "caterpillar")]
pub struct Track {
    /// The bodies around whose solid circles it is wrapped, in any order.
    #[entities]
    pub wheels: Vec<Entity>,
    /// How many links it has.
    pub links: u32,
    /// The thickness of a link.
    pub thickness: f32,
    /// Extra length, as a share of the taut loop's, from 0 to 1; 0 by default.
    pub slack: f32,
    /// The links' mass for each square unit; 1 by default.
    pub density: f32,
    /// The links' coefficient of friction; 0.6 by default.
    pub friction: f32,
    /// What the links collide with. They must collide with the wheels.
    #[entities]
    pub layers: CollisionLayers,
    /// The force that breaks a hinge, with a [`TrackBroken`](crate::TrackBroken).
    pub break_force: Option<f32>,
}

impl Track {
    /// A taut loop of `links` links around two or more wheels.
    pub fn new(wheels: impl IntoIterator<Item = Entity>, links: u32, thickness: f32) -> Self {
        Self {
            wheels: wheels.into_iter().collect(),
            links,
            thickness,
            slack: 0.0,
            density: Shape::DEFAULT_DENSITY,
            friction: Shape::DEFAULT_FRICTION,
            layers: CollisionLayers::default(),
            break_force: None,
        }
    }

    /// The component for a track of some engine's world. `body` gives the entity that stands for each of its bodies.
    pub fn from_engine(track: TrackRef, body: impl Fn(BodyId) -> Entity) -> Self {
        let stun2d::Track { ref wheels, links, thickness, slack, density, friction, filter, break_force, .. } =
            *track.definition();
        let wheels = wheels.iter().copied().map(body).collect();
        Self { wheels, links, thickness, slack, density, friction, layers: filter.into(), break_force }
    }

    /// With this [`slack`](Self::slack).
    pub fn with_slack(self, slack: f32) -> Self {
        Self { slack, ..self }
    }

    /// With links of this [`density`](Self::density).
    pub fn with_density(self, density: f32) -> Self {
        Self { density, ..self }
    }

    /// With links of this [`friction`](Self::friction).
    pub fn with_friction(self, friction: f32) -> Self {
        Self { friction, ..self }
    }

    /// With links in these [`layers`](Self::layers).
    pub fn with_layers(self, layers: CollisionLayers) -> Self {
        Self { layers, ..self }
    }

    /// With hinges of this [`break_force`](Self::break_force).
    pub fn with_break_force(self, force: f32) -> Self {
        Self { break_force: Some(force), ..self }
    }
}
