//! How ids, settings and the options of bodies, shapes and joints are saved.

use super::{Reader, Saved, Writer, choices, record};
use crate::define::*;
use crate::error::Result;
use crate::id::*;
use crate::store::{BeltRun, Detail};

record! {
    Key { index, generation }
    Collider { body, shape }

    MassOverrides { mass, center, inertia }

    ShapeOptions { tag, filter, material, density, sensor, events, hooks }
    Filter { category, mask, group }
    Material { friction, restitution, rolling_resistance, friction_combine, restitution_combine }
    Detail { form, belts, one_way }
    BeltRun { belt, origin }
    Belt { region, speed, speed_end }

    JointOptions {
        tag, limit, motor, spring, length, ratio, max_force, max_torque, correction, break_force, break_torque,
        collide_connected,
    }
    Motor { speed, max }
    Spring { hertz, damping, target }
}

choices! {
    BodyType { 0 => Static, 1 => Kinematic, 2 => Dynamic }
    Combine { 0 => GeometricMean, 1 => Average, 2 => Min, 3 => Multiply, 4 => Max }
    BeltRegion { 0 => All, 1 => Face { direction }, 2 => Arc { from, to } }
    JointKind {
        0 => Revolute, 1 => Prismatic, 2 => Wheel, 3 => Distance, 4 => Rope, 5 => Weld, 6 => Pulley, 7 => Gear,
        8 => Friction, 9 => Motor, 10 => Target,
    }
}

/// Format 1 has four bytes after the sub-steps for a budget of work, which no longer has a meaning.
impl Saved for Settings {
    fn write(&self, out: &mut Writer) {
        let Self { gravity, units_per_meter, substeps, sleep, hit_speed, max_speed } = *self;
        out.put(&(gravity, units_per_meter, substeps, 0u32));
        out.put(&(sleep, hit_speed, max_speed));
    }

    fn read(input: &mut Reader<'_>) -> Result<Self> {
        let (gravity, units_per_meter, substeps, _): (_, _, _, u32) = input.get()?;
        let (sleep, hit_speed, max_speed) = input.get()?;
        Ok(Self { gravity, units_per_meter, substeps, sleep, hit_speed, max_speed })
    }
}

/// Format 1 has one byte after `lock_rotation` for a `bullet` flag, which no longer has a meaning.
impl Saved for BodyOptions {
    fn write(&self, out: &mut Writer) {
        let Self { tag, kind, enabled, can_sleep, lock_rotation, cuttable, overrides } = *self;
        out.put(&(tag, kind, enabled, can_sleep));
        out.put(&(lock_rotation, false, cuttable, overrides));
    }

    fn read(input: &mut Reader<'_>) -> Result<Self> {
        let (tag, kind, enabled, can_sleep) = input.get()?;
        let (lock_rotation, _, cuttable, overrides): (_, bool, _, _) = input.get()?;
        Ok(Self { tag, kind, enabled, can_sleep, lock_rotation, cuttable, overrides })
    }
}

macro_rules! ids {
    ($($name:ident),*) => {$(
        impl Saved for $name {
            fn write(&self, out: &mut Writer) {
                out.put(&self.0);
            }

            fn read(input: &mut Reader<'_>) -> Result<Self> {
                input.get().map(Self)
            }
        }
    )*};
}
ids!(BodyId, ShapeId, JointId, WaterId, FieldId, TrackId);

impl<Id: Saved> Saved for Tagged<Id> {
    fn write(&self, out: &mut Writer) {
        out.put(&self.id);
        out.put(&self.tag);
    }

    fn read(input: &mut Reader<'_>) -> Result<Self> {
        Ok(Self { id: input.get()?, tag: input.get()? })
    }
}
