//! Prefabs and their instances.

mod copying;
mod instances;
mod rigs;
mod similarity;

use crate::common::*;
use stun2d::*;

/// Three overlapping boxes in one negative group. The first is hinged to the second, and no joint is on the third.
fn doll() -> (Prefab, [BodyId; 3]) {
    let mut workshop = earth();
    let limb = |x: f32| Body::dynamic().at([x, 0.5]).shape(Shape::rect(1.0, 1.0).filter(Filter::new().group(-1)));
    let limbs = [-0.25, 0.0, 0.25].map(|x| add(&mut workshop, limb(x)));
    workshop.add_joint(Joint::revolute(limbs[0], limbs[1], [0.0, 0.5])).unwrap();
    (Prefab::from_world(&workshop), limbs)
}

/// How many bodies, joints, tracks, cords, regions of water, fields and instances a world has.
fn census(world: &World) -> [usize; 7] {
    [
        world.bodies().count(),
        world.joints().count(),
        world.tracks().count(),
        world.cords().count(),
        world.waters().count(),
        world.fields().count(),
        world.instances().count(),
    ]
}
