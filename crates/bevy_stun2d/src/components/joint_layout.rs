//! Where a joint lies: as the game asked, and as it came out from where the bodies stood.

use super::Joint;
use bevy_ecs::entity::MapEntities;
use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_reflect::Reflect;
use stun2d::{BodyId, JointId, JointKind, JointRef};

/// Where a joint lies. A change to this makes the joint anew.
#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[reflect(no_auto_register)]
pub(crate) struct Layout {
    pub kind: JointKind,
    /// `None` leaves them to the kind.
    pub anchors: Option<Anchors>,
    pub axis: Vec2,
    pub grounds: [Vec2; 2],
    pub reference_angle: Option<f32>,
    pub start_angle: Option<f32>,
}

#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(no_auto_register)]
pub(crate) enum Anchors {
    World([Vec2; 2]),
    Local([Vec2; 2]),
}

/// The layout and the length that a joint took from where its bodies stood. With these it comes back as it was, after
/// it has been disabled, or saved in a scene.
#[derive(Reflect, MapEntities, Clone, Copy, Debug, PartialEq)]
#[reflect(no_auto_register)]
pub(crate) struct Fit {
    /// What the component held. The fit is void for any other bodies or layout.
    #[entities]
    pub body1: Option<Entity>,
    #[entities]
    pub body2: Entity,
    pub asked: Layout,
    pub layout: Layout,
    pub length: Option<f32>,
}

/// The copy of its fit that a component keeps. The plugin writes it, so it does not count when joints are compared.
#[derive(Reflect, MapEntities, Clone, Copy, Debug, Default)]
#[reflect(no_auto_register)]
pub(crate) struct SavedFit(#[entities] pub Option<Fit>);

impl PartialEq for SavedFit {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Layout {
    /// The layout of a joint of the engine's, in its bodies' frames.
    fn of(made: JointRef) -> Self {
        Self {
            kind: made.kind(),
            anchors: Some(Anchors::Local(made.local_anchors().map(Into::into))),
            axis: made.local_axis().into(),
            grounds: made.grounds().unwrap_or_default().map(Into::into),
            reference_angle: Some(made.reference_angle()),
            start_angle: made.definition().start_angle,
        }
    }

    fn shift_origin(&mut self, by: Vec2, is_on_world: bool) {
        self.grounds = self.grounds.map(|point| point - by);
        match &mut self.anchors {
            Some(Anchors::World(points)) => *points = points.map(|point| point - by),
            Some(Anchors::Local([first, _])) if is_on_world => *first -= by,
            _ => {}
        }
    }
}

impl Fit {
    pub fn of(made: JointRef, &Joint { body1, body2, layout: asked, .. }: &Joint) -> Self {
        Self { body1, body2, asked, layout: Layout::of(made), length: made.length() }
    }

    pub fn is_for(&self, joint: &Joint) -> bool {
        (self.body1, self.body2, self.asked) == (joint.body1, joint.body2, joint.layout)
    }

    pub fn shift_origin(&mut self, by: Vec2) {
        self.asked.shift_origin(by, self.body1.is_none());
        self.layout.shift_origin(by, self.body1.is_none());
    }
}

impl Joint {
    /// The component for a joint of some engine's world. `body` and `joint` give the entity that stands for each body,
    /// and for each joint of a gear.
    pub fn from_engine(made: JointRef, body: impl Fn(BodyId) -> Entity, joint: impl Fn(JointId) -> Entity) -> Self {
        let (body1, body2) = match made.geared() {
            Some([first, second]) => (Some(joint(first.id())), joint(second.id())),
            None => (made.a().map(|first| body(first.id())), body(made.b().id())),
        };
        let stun2d::Joint { target, offset, angle, options, .. } = made.definition();
        Self {
            body1,
            body2,
            limit: options.limit,
            motor: options.motor,
            spring: options.spring,
            length: options.length,
            ratio: options.ratio,
            target: target.or(offset).unwrap_or_default().into(),
            target_angle: angle.unwrap_or(0.0),
            max_force: options.max_force,
            max_torque: options.max_torque,
            correction: options.correction,
            break_force: options.break_force,
            break_torque: options.break_torque,
            collide_connected: options.collide_connected,
            wrap: options.wrap,
            enabled: options.enabled,
            layout: Layout::of(made),
            fit: SavedFit(None),
        }
    }

    /// Moves the points that it has in the world, as the engine has moved its own.
    pub(crate) fn shift_origin(&mut self, by: Vec2) {
        if self.body1.is_none() && matches!(self.layout.kind, JointKind::Target | JointKind::Motor) {
            self.target -= by;
        }
        self.layout.shift_origin(by, self.body1.is_none());
        self.fit.0.iter_mut().for_each(|fit| fit.shift_origin(by));
    }
}
