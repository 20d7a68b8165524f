//! Components that tell an entity what is around it.
//!
//! Each is worked out from the engine's state after every step, and not from events. So it is right on the step after
//! it is inserted, and after a rollback.

mod casters;
mod casting;
mod colliding;

pub use casters::{RayCaster, RayHits, ShapeCaster, ShapeHits};
pub use colliding::CollidingEntities;

use crate::components::register;
use crate::{PhysicsSystems, report};
use bevy_app::App;
use bevy_ecs::prelude::*;

pub(crate) fn plugin(app: &mut App) {
    register::<RayCaster>(app);
    register::<RayHits>(app);
    register::<ShapeCaster>(app);
    register::<ShapeHits>(app);
    register::<CollidingEntities>(app);
    let systems = (casting::update::<RayCaster>, casting::update::<ShapeCaster>, colliding::update).chain();
    let schedule = crate::plugin::schedule(app);
    app.add_systems(schedule, systems.in_set(PhysicsSystems::Writeback).after(report::after_step));
}
