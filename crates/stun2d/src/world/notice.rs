//! Tells the features that are built on bodies and shapes about edits to them.

use super::World;
use crate::math::Vec2;
use crate::store::BodyIndex;

/// An edit that a feature may have to follow.
#[derive(Clone, Copy)]
pub(super) enum Notice {
    /// A body has been added, enabled, or given a new type.
    Entered(BodyIndex),
    /// A body is about to be disabled, given a new type and perhaps a new index, or removed.
    Leaving(BodyIndex, Leave),
    /// A body has been teleported, or its shapes, their filters or its mass have changed.
    Changed(BodyIndex),
    /// A shape is about to be removed from a body that stays, or to become or cease to be a sensor.
    ShapeLeaving(u32),
    /// A body is to fall through the one-way platforms that it is on.
    DropThrough(BodyIndex),
    GravityChanged,
    /// Every position has become less by this.
    OriginShifted(Vec2),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Leave {
    Disabled,
    Retyped,
    Removed,
}

impl World {
    #[inline]
    pub(super) fn notify(&mut self, notice: Notice) {
        self.notify_sensors(notice);
        self.notify_fluids(notice);
        self.notify_characters(notice);
        self.notify_cutting(notice);
    }
}
