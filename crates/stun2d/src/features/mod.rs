//! Features: what is built on bodies, shapes and joints, and is not needed to simulate them.
//!
//! A feature is one folder, with its public calls, its state, its saving and its drawing. Its state implements
//! [`Feature`] and is named in the list below. If it has work to do in a step, the [step](crate::world) calls that too.

pub(crate) mod bounds;
pub(crate) mod buoyancy;
pub(crate) mod character;
pub(crate) mod cords;
pub(crate) mod cutting;
pub(crate) mod floor;
pub(crate) mod liquids;
pub(crate) mod parking;
pub(crate) mod prediction;
pub(crate) mod prefabs;
pub(crate) mod sensors;
pub(crate) mod soft_bodies;
pub(crate) mod tracks;

use crate::collision::queries::QueryFilter;
use crate::draw::Canvas;
use crate::dynamics::Core;
use crate::dynamics::body::{Body, BodyIndex};
use crate::error::{Result, Verdict};
use crate::geometry::Convex;
use crate::id::BodyId;
use crate::math::{Scale, Vec2};
use crate::storage::reusing_clone;
use crate::world::World;
use crate::world::inventory::Inventory;
use crate::world::snapshot::{Reader, Writer};
use crate::world::tags::TagMap;
use cutting::Piece;

macro_rules! features {
    ($($name:ident: $state:ty,)*) => {
        reusing_clone! {
            /// The state of every feature.
            #[derive(Default)]
            pub(crate) struct Features { $(pub $name: $state),* }
        }

        impl Features {
            pub fn all(&self) -> impl Iterator<Item = &dyn Feature> {
                [$(&self.$name as &dyn Feature),*].into_iter()
            }

            pub fn all_mut(&mut self) -> impl Iterator<Item = &mut dyn Feature> {
                [$(&mut self.$name as &mut dyn Feature),*].into_iter()
            }
        }
    };
}

// Features follow edits, are hashed and are drawn in this order. Add a new feature at the end.
features! {
    sensors: sensors::Sensors,
    buoyancy: buoyancy::Buoyancy,
    characters: character::Characters,
    cutting: cutting::Cutting,
    bounds: bounds::Bounds,
    tracks: tracks::Tracks,
    floors: floor::Floors,
    cords: cords::Cords,
    instances: prefabs::Instances,
    anchors: cutting::Anchors,
    parking: parking::Parking,
    liquids: liquids::Liquids,
    soft_bodies: soft_bodies::SoftBodies,
}

/// What a world asks of each feature. In a world that does not use the feature, every method must be quick, and must
/// add nothing to the hash or to a snapshot.
pub(crate) trait Feature {
    /// Checks the feature's own fields of a definition.
    fn check(&self, _definition: &Body) -> Result {
        Ok(())
    }

    /// Takes those fields from the checked definition of a new body, before [`Edit::Entered`].
    fn adopt(&mut self, _body: BodyId, _definition: &Body) {}

    /// Puts those fields back into the definition of a live body.
    fn describe(&self, _body: BodyId, _definition: &mut Body) {}

    /// Checks that the feature can follow [`Edit::Scaled`], before anything has changed.
    fn check_scale(&self, _body: BodyId, _scale: Scale) -> Result {
        Ok(())
    }

    /// Keeps the feature's state in line with an edit.
    fn follow(&mut self, _core: &mut Core, _edit: Edit<'_>) {}

    /// Lists all the feature's state, for the world's hash and for `diff`.
    fn list(&self, core: &Core, inventory: &mut Inventory<'_>);

    /// Checks that the state agrees with itself and with `core`. It also runs after [`load`](Self::load).
    fn validate(&self, core: &Core) -> Verdict;

    /// Writes the feature's section of a snapshot.
    fn save(&self, core: &Core, snapshot: &mut Writer);

    /// Fills an empty state from a snapshot, whose bodies are in `core` already, but not its joints. No value can be trusted.
    fn load(&mut self, core: &mut Core, snapshot: &mut Reader<'_>) -> Result;

    /// Draws the feature, with the bodies a share `blend` of the way through the last step.
    fn draw(&self, _core: &Core, _blend: f32, _canvas: &mut dyn Canvas) {}
}

/// A change to the world that a feature may have to follow.
#[derive(Clone, Copy)]
pub(crate) enum Edit<'a> {
    /// A body has been added, enabled, or given a new type.
    Entered(BodyIndex),
    /// A body is about to be disabled, given a new type and perhaps a new index, or removed.
    Leaving(BodyIndex, Leave),
    /// A body has been teleported, or its shapes, their filters or its mass have changed.
    Changed(BodyIndex),
    /// A shape is about to be removed from a body that stays, to be switched on or off, or to become or cease to be
    /// a sensor.
    ShapeLeaving(u32),
    /// A body has been scaled about its origin, in its frame. [`Changed`](Self::Changed) follows.
    Scaled(BodyIndex, Scale),
    /// A body is about to be replaced by its pieces or, if it has anchors, to lose some.
    Splitting(BodyIndex),
    /// The pieces have entered. The parent is gone, unless it has anchors.
    Split {
        parent: BodyId,
        pieces: &'a [Piece],
    },
    /// A slice or a carve has been made. The convex parts of its stroke or its shape are in the world's frame.
    Cut {
        blade: &'a [Convex],
        filter: &'a QueryFilter<'a>,
    },
    /// A joint has carried more than it could, and is about to be removed.
    Breaking(u32),
    /// An impulse is about to add this to a body's velocity.
    Kicked(BodyIndex, Vec2),
    /// A body is to fall through the one-way platforms that it is on.
    DropThrough(BodyIndex),
    GravityChanged,
    /// This has been subtracted from every position.
    OriginShifted(Vec2),
    /// The game has replaced some of its tags.
    Retagged(&'a TagMap),
}

/// Why a body is leaving.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Leave {
    Disabled,
    Retyped,
    Removed,
}

impl World {
    /// Tells every feature about an edit.
    pub(crate) fn notify(&mut self, edit: Edit<'_>) {
        self.features.all_mut().for_each(|feature| feature.follow(&mut self.core, edit));
        self.end_emptied_instance();
    }
}
