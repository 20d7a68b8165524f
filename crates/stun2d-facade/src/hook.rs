//! Contact hooks, over a plain record.

use bytemuck::{Pod, Zeroable};
use stun2d::ContactEdit;

use crate::{Result, Subject};

/// Is called for each touching contact of a shape that has `hooks` on. Its changes last for one step.
pub type Hook<'a> = &'a mut dyn FnMut(&mut Contact);

/// A contact that is about to be solved. A hook may change the last four fields.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Contact {
    /// One shape.
    pub a: Subject,
    /// The other.
    pub b: Subject,
    /// Where they touch.
    pub point: [f32; 2],
    /// The unit normal, from `a` to `b`.
    pub normal: [f32; 2],
    /// The velocity of `b` minus that of `a`, at the point.
    pub relative_velocity: [f32; 2],
    /// The gap, which is negative for a penetration.
    pub separation: f32,
    /// Makes the size a multiple of the alignment.
    padding: u32,
    /// The pair's coefficient of friction.
    pub friction: f32,
    /// The pair's restitution.
    pub restitution: f32,
    /// The sum of the two shapes' belt speeds.
    pub surface_speed: f32,
    /// Anything but 0 lets the shapes pass through each other.
    pub is_vetoed: u32,
}

/// Passes the engine's contacts to a hook, and keeps the first error for the end of the step.
pub(crate) struct Relay<'a> {
    hook: Hook<'a>,
    outcome: stun2d::Result,
}

impl<'a> Relay<'a> {
    pub fn new(hook: Hook<'a>) -> Self {
        Self { hook, outcome: Ok(()) }
    }

    pub fn edit(&mut self, edit: &mut ContactEdit) {
        let before = Contact {
            a: edit.a().into(),
            b: edit.b().into(),
            point: edit.point().into(),
            normal: edit.normal().into(),
            relative_velocity: edit.relative_velocity().into(),
            separation: edit.separation(),
            friction: edit.friction(),
            restitution: edit.restitution(),
            surface_speed: edit.surface_speed(),
            ..Contact::zeroed()
        };
        let mut after = before;
        (self.hook)(&mut after);
        if after.is_vetoed != 0 {
            edit.veto();
        }
        if after.friction != before.friction {
            self.note(edit.set_friction(after.friction));
        }
        if after.restitution != before.restitution {
            self.note(edit.set_restitution(after.restitution));
        }
        if after.surface_speed != before.surface_speed {
            self.note(edit.set_surface_speed(after.surface_speed));
        }
    }

    fn note(&mut self, outcome: stun2d::Result) {
        if self.outcome.is_ok() {
            self.outcome = outcome;
        }
    }

    pub fn finish(self) -> Result {
        self.outcome.map_err(|error| crate::Error::from(error).at("the hook"))
    }
}
