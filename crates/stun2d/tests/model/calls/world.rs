//! Calls on the world as a whole, and all that can be read from it.

use super::calls;
use crate::dice::{Dice, vary};
use std::fmt::{Debug, Write};
use stun2d::{Canvas, Paint, Settings, Vec2, World};

fn random_settings(world: &World, dice: &mut Dice) -> Settings {
    vary!(dice, 4, world.settings();
        substeps(dice.pick(&[0, 1, 2, 4, 7, 257, u32::MAX])), sleep(dice.flag()), hit_speed(dice.number(0.0, 4.0)),
        max_speed(dice.number(8.0, 400.0)), units_per_meter(dice.number(1.0, 2.0)),
    )
}

calls!(|world, dice|
    2 => world.set_settings(random_settings(world, dice))?,
    1 => World::with_settings(random_settings(world, dice))?.gravity(),
    1 => world.set_gravity(dice.vector(10.0))?,
    1 => world.set_paused(dice.one_in(4)),
    1 => world.shift_origin(dice.vector(1.0))?,
    1 => world.clear_forces(),
    1 => world.next_event(),
);

struct Text(String);

impl Text {
    fn add(&mut self, value: impl Debug) {
        writeln!(self.0, "{value:?}").unwrap();
    }
}

impl Canvas for Text {
    fn polygon(&mut self, rings: &[&[Vec2]], paint: Paint) {
        self.add((rings.iter().map(|ring| (ring.len(), ring.first())).collect::<Vec<_>>(), paint));
    }

    fn circle(&mut self, center: Vec2, radius: f32, paint: Paint) {
        self.add((center, radius, paint));
    }

    fn line(&mut self, points: &[Vec2], paint: Paint) {
        self.add((points, paint));
    }

    fn dot(&mut self, point: Vec2, paint: Paint) {
        self.add((point, paint));
    }
}

/// What the getters and the picture say.
pub fn describe(world: &World) -> String {
    let mut text = Text(String::new());
    text.add((world.settings(), world.step_count()));
    text.add((world.gravity(), world.allows_sleep(), world.bounds(), world.air()));
    text.add((world.waters().collect::<Vec<_>>(), world.fields().collect::<Vec<_>>()));
    world.tracks().for_each(|track| text.add((track.definition(), track.link_length())));
    world.cords().for_each(|cord| text.add((cord.definition(), cord.link_length(), cord.tension())));
    for body in world.bodies() {
        text.add((body.body_type(), body.is_awake(), body.is_enabled(), body.fragile(), body.is_wet(), body.area()));
        text.add((body.transform(), body.previous_transform(), body.previous_angular_velocity()));
        text.add((body.world_point(Vec2::X), body.local_point(Vec2::X), body.velocity_at(Vec2::X)));
        text.add((body.world_vector(Vec2::X), body.local_vector(Vec2::X)));
        text.add(body.character().map(|it| (it.walk_speed(), it.is_grounded())));
        text.add((
            body,
            body.tag(),
            body.aabb(),
            body.local_center(),
            body.inertia_about(Vec2::X),
            body.sweep().at(0.5),
        ));
        text.add((
            body.mass_override(),
            body.center_of_mass_override(),
            body.inertia_override(),
            body.previous_velocity(),
        ));
        text.add((body.linear_damping(), body.angular_damping(), body.gravity_scale(), body.acceleration()));
        text.add((body.sleep_speed(), body.can_sleep(), body.is_rotation_locked(), body.is_cuttable()));
        body.shapes().for_each(|shape| text.add((shape, shape.definition(), shape.mass(), shape.belt_distance(0))));
        text.add(body.joints().collect::<Vec<_>>());
    }
    text.add(world.shapes().map(|shape| (shape.id(), shape.area())).collect::<Vec<_>>());
    for joint in world.joints() {
        text.add((joint.tag(), joint.a(), joint.b(), joint.geared(), joint.anchors(), joint.angle(), joint.travel()));
        text.add((
            joint.limit(),
            joint.motor(),
            joint.spring(),
            joint.length(),
            joint.ratio(),
            joint.reference_angle(),
        ));
        text.add((
            joint.max_force(),
            joint.max_torque(),
            joint.correction(),
            joint.break_force(),
            joint.break_torque(),
        ));
        text.add((joint.force(), joint.torque(), joint.collides_connected(), joint.grounds()));
        text.add((joint.target(), joint.target_angle()));
    }
    world.draw(&mut text);
    world.draw_at(0.5, &mut text);
    world.draw_contacts(&mut text);
    text.0
}
