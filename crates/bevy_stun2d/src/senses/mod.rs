//! Components that tell an entity what is around it.

use bevy_app::App;

pub(crate) fn plugin(_: &mut App) {}
