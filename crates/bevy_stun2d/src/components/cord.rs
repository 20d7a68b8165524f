//! The component for a cord.

use crate::CollisionLayers;
use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_reflect::prelude::*;
use stun2d::{BodyId, CordRef, Shape};

/// A rope of hinged links, which hangs, collides and carries loads, and which any cut parts. Give it an entity of its
/// own. Its `Transform`, if it has one, does not move it.
///
/// It waits until the bodies that it names are there. If one leaves the engine later, that end hangs loose. A change to
/// any field makes the cord anew, and whole. Its links are not entities: queries and contacts give the cord's entity as
/// both the collider and the body.
///
/// ```
/// # use bevy_ecs::prelude::*;
/// # use bevy_math::Vec2;
/// # use bevy_stun2d::prelude::*;
/// # use bevy_time::{Fixed, Time};
/// fn hang_lamp(commands: &mut Commands, lamp: Entity) {
///     commands.spawn(Cord::new(None, Vec2::new(0.0, 4.0), lamp, Vec2::ZERO, 0.06).with_break_force(500.0));
/// }
///
/// fn draw(physics: Res<Physics>, time: Res<Time<Fixed>>, cords: Query<Entity, With<Cord>>) {
///     for cord in cords.iter().filter_map(|entity| physics.cord(entity)) {
///         for strand in cord.strands_at(time.overstep_fraction()) {
///             println!("a line through {strand:?}");
///         }
///     }
/// }
/// ```
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, Clone, Debug, PartialEq, no_auto_register)]
#[non_exhaustive]
#[must_use]
#[doc(alias = "rope", alias = "cable")]
pub struct Cord {
    /// The body that its first end is tied to, or `None` for the world. After a split it is the piece with the anchor.
    #[entities]
    pub body1: Option<Entity>,
    /// The same for its second end.
    #[entities]
    pub body2: Option<Entity>,
    /// Where its first end is tied, in the frame of `body1` or of the world. `Transform::scale` does not move it.
    pub anchor1: Vec2,
    /// The same for its second end. `None` is the centre of mass of `body2` or, with no body, a loose end.
    pub anchor2: Option<Vec2>,
    /// Whether its first end only starts at its anchor, and is tied to nothing. It must then have no `body1`.
    pub loose1: bool,
    /// The same for its second end.
    pub loose2: bool,
    /// The thickness of a link.
    pub thickness: f32,
    /// Its length. `None` makes it taut.
    pub length: Option<f32>,
    /// How many links it has. `None` makes them about 0.2 m long.
    pub links: Option<u32>,
    /// The links' linear and angular damping; 0 by default.
    pub damping: f32,
    /// The links' mass for each square unit; 1 by default.
    pub density: f32,
    /// The links' coefficient of friction; 0.6 by default.
    pub friction: f32,
    /// What the links collide with. With no group, cords pass through themselves and each other.
    #[entities]
    pub layers: CollisionLayers,
    /// The tension that parts it, with a [`CordParted`](crate::CordParted).
    pub break_force: Option<f32>,
    /// Whether slices and carves part it; by default they do.
    pub cuttable: bool,
}

impl Cord {
    /// A taut cord between two anchors. Each is in the frame of its body, or of the world if that is `None`.
    pub fn new(
        body1: impl Into<Option<Entity>>,
        anchor1: Vec2,
        body2: impl Into<Option<Entity>>,
        anchor2: Vec2,
        thickness: f32,
    ) -> Self {
        Self {
            body2: body2.into(),
            anchor2: Some(anchor2),
            length: None,
            ..Self::hanging(body1, anchor1, 0.0, thickness)
        }
    }

    /// A cord that hangs straight down from an anchor to a loose end.
    pub fn hanging(body1: impl Into<Option<Entity>>, anchor1: Vec2, length: f32, thickness: f32) -> Self {
        Self {
            body1: body1.into(),
            body2: None,
            anchor1,
            anchor2: None,
            loose1: false,
            loose2: false,
            thickness,
            length: Some(length),
            links: None,
            damping: 0.0,
            density: Shape::DEFAULT_DENSITY,
            friction: Shape::DEFAULT_FRICTION,
            layers: CollisionLayers::default(),
            break_force: None,
            cuttable: true,
        }
    }

    /// The component for a cord that has just been added to some engine's world. `body` gives the entity that stands
    /// for each of that world's bodies.
    pub fn from_engine(cord: CordRef, body: impl Fn(BodyId) -> Entity) -> Self {
        let it = cord.definition();
        // The frame of an end is that of its body, if it has one.
        let local = |id: Option<BodyId>, anchor: Option<stun2d::Vec2>| {
            let mut tied = cord.ties().into_iter().flatten().flat_map(|tie| tie.a().into_iter().chain([tie.b()]));
            let Some(body) = tied.find(|body| Some(body.id()) == id) else { return anchor };
            Some(anchor.map_or(body.local_center(), |anchor| body.local_point(anchor)))
        };
        let anchor1 = local(it.a, it.anchor_a);
        let first_point = || cord.strands().next()?.first().copied();
        Self {
            body1: it.a.map(&body),
            body2: it.b.map(&body),
            anchor1: anchor1.or_else(first_point).unwrap_or_default().into(),
            anchor2: local(it.b, it.anchor_b).map(Into::into),
            loose1: it.loose_a || anchor1.is_none(),
            loose2: it.loose_b,
            thickness: it.thickness,
            length: it.length,
            links: it.links,
            damping: it.damping,
            density: it.density,
            friction: it.friction,
            layers: it.filter.into(),
            break_force: it.break_force,
            cuttable: it.cuttable,
        }
    }

    /// Moves the anchors that it has in the world, as the engine has moved its own.
    pub(crate) fn shift_origin(&mut self, by: Vec2) {
        if self.body1.is_none() {
            self.anchor1 -= by;
        }
        if let (None, Some(anchor)) = (self.body2, &mut self.anchor2) {
            *anchor -= by;
        }
    }

    /// With these for [`loose1`](Self::loose1) and [`loose2`](Self::loose2).
    pub fn with_loose_ends(self, loose1: bool, loose2: bool) -> Self {
        Self { loose1, loose2, ..self }
    }

    /// With this [`length`](Self::length).
    pub fn with_length(self, length: f32) -> Self {
        Self { length: Some(length), ..self }
    }

    /// With this [`links`](Self::links).
    pub fn with_links(self, links: u32) -> Self {
        Self { links: Some(links), ..self }
    }

    /// With this [`damping`](Self::damping).
    pub fn with_damping(self, damping: f32) -> Self {
        Self { damping, ..self }
    }

    /// With this [`density`](Self::density).
    pub fn with_density(self, density: f32) -> Self {
        Self { density, ..self }
    }

    /// With this [`friction`](Self::friction).
    pub fn with_friction(self, friction: f32) -> Self {
        Self { friction, ..self }
    }

    /// With this [`layers`](Self::layers).
    pub fn with_layers(self, layers: CollisionLayers) -> Self {
        Self { layers, ..self }
    }

    /// With this [`break_force`](Self::break_force).
    pub fn with_break_force(self, break_force: f32) -> Self {
        Self { break_force: Some(break_force), ..self }
    }

    /// With this [`cuttable`](Self::cuttable).
    pub fn with_cuttable(self, cuttable: bool) -> Self {
        Self { cuttable, ..self }
    }
}
