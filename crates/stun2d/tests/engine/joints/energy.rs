//! Joints without a motor give a system no energy, whatever its masses.

use super::*;
use stun2d::{Filter, Vec2};

type Join = fn(Option<BodyId>, BodyId, Vec2) -> Joint;

/// Which links of a row are heavy.
#[derive(Clone, Copy, Debug)]
enum Heavy {
    Last,
    EveryOther,
}

/// A level row of links that is joined to the world at one end. The other is heavy, and moves down at `kick`.
#[derive(Clone, Copy, Debug)]
struct Row {
    count: usize,
    heavy: Heavy,
    ratio: f32,
    kick: f32,
}

/// Every count, pattern and kick, with the ratios taken in turn.
fn rows() -> impl Iterator<Item = Row> {
    let ends = [(Heavy::Last, 0.0), (Heavy::Last, 3.0), (Heavy::EveryOther, 0.0), (Heavy::EveryOther, 3.0)];
    let ratios = [10.0, 200.0, 10_000.0, 300.0, 1000.0].into_iter().cycle();
    let shapes = (2..=8).flat_map(move |count| ends.map(|(heavy, kick)| (count, heavy, kick)));
    shapes.zip(ratios).map(|((count, heavy, kick), ratio)| Row { count, heavy, ratio, kick })
}

impl Row {
    fn build(self, joint: Join) -> World {
        let (mut world, mut last) = (earth(), None);
        for index in 0..self.count {
            let from_end = self.count - 1 - index;
            let (pitch, shape, is_heavy) = match self.heavy {
                Heavy::Last => (0.5, Shape::rect(0.5, 0.1), from_end == 0),
                Heavy::EveryOther if from_end.is_multiple_of(2) => (1.0, Shape::rect(1.0, 0.3), true),
                Heavy::EveryOther => (1.0, Shape::rect(0.3, 0.3), false),
            };
            let x = pitch * index as f32;
            let body = Body::dynamic().at([x + 0.5 * pitch, 0.0]).shape(shape.filter(Filter::new().group(-1)));
            let body = body.velocity([0.0, if from_end == 0 { -self.kick } else { 0.0 }]).can_sleep(false);
            let id = add(&mut world, body.mass(if is_heavy { self.ratio } else { 1.0 }));
            join(&mut world, joint(last.replace(id), id, Vec2::new(x, 0.0)));
        }
        world
    }
}

/// The energy, as the height to which it would lift all the bodies.
fn head(world: &World) -> f32 {
    let energies = world.bodies().map(|body| {
        let spin = body.angular_velocity();
        body.mass() * (G * body.position().y + 0.5 * body.velocity().length_squared())
            + 0.5 * body.inertia() * spin * spin
    });
    energies.sum::<f32>() / (G * world.bodies().map(|body| body.mass()).sum::<f32>())
}

/// The most that the head is above its first value, in three seconds.
fn gain(mut world: World) -> f32 {
    let start = head(&world);
    let step = |_| {
        world.step(DT).unwrap();
        head(&world) - start
    };
    (0..180).map(step).fold(f32::MIN, f32::max)
}

#[track_caller]
fn assert_gains_nothing(row: Row, joint: Join) {
    let gain = gain(row.build(joint));
    assert!(gain < 1e-4, "{row:?} gained {gain} m");
}

#[test]
fn a_light_box_welded_between_heavy_ones_comes_to_rest() {
    let mut world = Row { count: 3, heavy: Heavy::EveryOther, ratio: 1000.0, kick: 0.0 }.build(Joint::weld);
    run(&mut world, 300);
    for body in world.bodies() {
        assert_near!(body.position().y, 0.0, 0.002);
        assert_near!(body.velocity(), [0.0, 0.0], 0.002);
    }
}

#[test]
fn welded_rows_gain_no_energy() {
    rows().for_each(|row| assert_gains_nothing(row, Joint::weld));
}

#[test]
fn rows_of_locked_sliders_gain_no_energy() {
    let locked: Join = |a, b, anchor| Joint::prismatic(a, b, anchor, [1.0, 0.0]).limit(0.0, 0.0);
    rows().step_by(3).for_each(|row| assert_gains_nothing(row, locked));
}

#[test]
fn hinged_rows_gain_no_energy() {
    rows().for_each(|row| assert_gains_nothing(row, Joint::revolute));
}
