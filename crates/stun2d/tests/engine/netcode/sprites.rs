//! A game that draws only `moved_bodies` shows every body where it is, whatever was rolled back.

use crate::common::*;
use std::collections::BTreeMap;
use stun2d::{Body, BodyId, Result, Shape, Transform, World};

#[derive(Default)]
struct Sprites(BTreeMap<BodyId, Transform>);

impl Sprites {
    fn of(world: &World) -> Self {
        Self(world.bodies().map(|body| (body.id(), body.transform())).collect())
    }

    /// Gives the number of sprites that it has updated.
    #[track_caller]
    fn draw(&mut self, world: &World) -> usize {
        let moved: BTreeMap<_, _> = world.moved_bodies().map(|body| (body.id(), body.transform())).collect();
        assert_eq!(moved.len(), world.moved_bodies().count(), "a body is given twice");
        self.0.retain(|&id, _| world.body(id).is_ok());
        self.0.extend(&moved);
        assert_eq!(self.0, Self::of(world).0);
        moved.len()
    }
}

#[test]
fn sprites_follow_rollbacks_however_often_they_are_drawn() -> Result {
    for seed in 0..20 {
        let (mut rng, mut world) = (fastrand::Rng::with_seed(seed), grounded());
        let crates: Vec<_> = (0..6).map(|x| add(&mut world, unit_box(5.0 * x as f32, 0.5))).collect();
        let door = add(&mut world, Body::fixed().at([-9.0, 1.0]).shape(Shape::rect(0.2, 2.0)));
        run(&mut world, 60);
        let (mut sprites, saved) = (Sprites::of(&world), world.clone());

        world.body_mut(crates[0])?.apply_impulse([4.0, 0.0])?;
        world.remove_body(crates[1])?;
        world.body_mut(door)?.set_position([-9.0, 3.0])?;
        sprites.0.insert(door, world.body(door)?.transform());
        run(&mut world, 8);
        sprites.draw(&world);

        (0..rng.usize(1..3)).for_each(|_| world.clone_from(&saved));
        let draws_each_step = rng.bool();
        for _ in 0..rng.usize(0..8) {
            world.step(DT)?;
            if draws_each_step {
                sprites.draw(&world);
            }
        }
        assert!(sprites.draw(&world) <= 3, "bodies that stayed are drawn too");
        world.step(DT)?;
        assert_eq!(sprites.draw(&world), 0);
    }
    Ok(())
}
