//! Draws the engine's world with gizmos.

use crate::Physics;
use bevy_app::prelude::*;
use bevy_color::Color;
use bevy_ecs::prelude::*;
use bevy_gizmos::prelude::*;
use bevy_math::Vec2;
use bevy_reflect::Reflect;
use stun2d::{Canvas, Paint};

/// The radius of the mark at an anchor or a contact, in metres: a few pixels in a level some tens of metres wide.
const DOT_RADIUS: f32 = 0.05;
/// The sides of such a mark.
const DOT_SIDES: u32 = 8;

/// Draws colliders, joints, belts, water, liquids and soft bodies, eased between steps as transforms are. It needs
/// the feature `gizmos`.
#[derive(Clone, Debug, Default)]
#[doc(alias = "RapierDebugRenderPlugin")]
pub struct PhysicsDebugPlugin;

/// The group of the [`PhysicsDebugPlugin`]'s gizmos, by which to set them in the `GizmoConfigStore`.
///
/// ```
/// # use bevy_ecs::prelude::*;
/// # use bevy_gizmos::prelude::*;
/// # use bevy_stun2d::prelude::*;
/// fn toggle(mut store: ResMut<GizmoConfigStore>) {
///     let (config, physics) = store.config_mut::<PhysicsGizmos>();
///     config.enabled ^= true;
///     physics.contacts = true;
/// }
/// ```
#[derive(GizmoConfigGroup, Reflect, Clone, Debug, Default)]
#[reflect(no_auto_register)]
#[non_exhaustive]
pub struct PhysicsGizmos {
    /// Whether contact points and their normals are drawn too.
    pub contacts: bool,
}

impl Plugin for PhysicsDebugPlugin {
    fn build(&self, app: &mut App) {
        app.init_gizmo_group::<PhysicsGizmos>().add_systems(PostUpdate, draw.run_if(resource_exists::<Physics>));
    }
}

fn draw(physics: Res<Physics>, gizmos: Gizmos<PhysicsGizmos>) {
    if gizmos.config.enabled {
        let contacts = gizmos.config_ext.contacts;
        let mut canvas = Lines { gizmos, meter: physics.engine.units_per_meter() };
        physics.engine.draw_at(physics.blend(), &mut canvas);
        if contacts {
            physics.engine.draw_contacts(&mut canvas);
        }
    }
}

struct Lines<'w, 's> {
    gizmos: Gizmos<'w, 's, PhysicsGizmos>,
    meter: f32,
}

fn color(paint: Paint) -> Color {
    let [red, green, blue, opacity] = paint.line();
    Color::srgba_u8(red, green, blue, opacity)
}

impl Canvas for Lines<'_, '_> {
    fn polygon(&mut self, rings: &[&[stun2d::Vec2]], paint: Paint) {
        for ring in rings {
            self.gizmos.lineloop_2d(ring.iter().map(|&point| point.into()), color(paint));
        }
    }

    fn circle(&mut self, center: stun2d::Vec2, radius: f32, paint: Paint) {
        self.gizmos.circle_2d(Vec2::from(center), radius, color(paint));
    }

    fn line(&mut self, points: &[stun2d::Vec2], paint: Paint) {
        self.gizmos.linestrip_2d(points.iter().map(|&point| point.into()), color(paint));
    }

    fn dot(&mut self, point: stun2d::Vec2, paint: Paint) {
        self.gizmos.circle_2d(Vec2::from(point), DOT_RADIUS * self.meter, color(paint)).resolution(DOT_SIDES);
    }
}
