//! Slicing, shattering, carving and filling.

mod anchors;
mod boats;
mod carving;
mod filling;
mod locality;
mod outlines;
mod paths;
mod random;
mod sampled;
mod shattering;
mod slicing;

use crate::common::assert_near;
use stun2d::{BodyId, BodyRef, Vec2, World};

/// What a cut conserves: the sums over all bodies.
#[derive(Clone, Copy, Debug, Default)]
struct Totals {
    mass: f32,
    /// Mass times centre.
    moment: Vec2,
    momentum: Vec2,
    /// About the world's origin.
    angular_momentum: f32,
}

impl Totals {
    fn of(world: &World) -> Self {
        world.bodies().fold(Self::default(), |sum, body| Self {
            mass: sum.mass + body.mass(),
            moment: sum.moment + body.center() * body.mass(),
            momentum: sum.momentum + body.velocity() * body.mass(),
            angular_momentum: sum.angular_momentum
                + body.inertia() * body.angular_velocity()
                + body.mass() * body.center().cross(body.velocity()),
        })
    }

    /// `tolerance` is for each kilogram.
    #[track_caller]
    fn assert_kept(self, world: &World, tolerance: f32) {
        let (now, tolerance) = (Self::of(world), tolerance * self.mass);
        assert_near!(now.mass, self.mass, tolerance);
        assert_near!(now.moment, self.moment, tolerance);
        assert_near!(now.momentum, self.momentum, tolerance);
        assert_near!(now.angular_momentum, self.angular_momentum, tolerance);
    }
}

/// Slices a world in which one body is in the way, and gives its two pieces, the one on the left of the stroke first.
#[track_caller]
fn halve(world: &mut World, from: [f32; 2], to: [f32; 2]) -> [BodyId; 2] {
    let splits = world.slice(from, to).unwrap();
    assert_eq!((splits.len(), splits[0].pieces.len(), world.validate()), (1, 2, Ok(())));
    let mut halves = [0, 1].map(|index| splits[0].pieces[index].body);
    let rightward = |body: BodyRef<'_>| body.aabb().center().cross(Vec2::from(to) - from.into());
    halves.sort_by(|&a, &b| rightward(world.body(a).unwrap()).total_cmp(&rightward(world.body(b).unwrap())));
    halves
}
