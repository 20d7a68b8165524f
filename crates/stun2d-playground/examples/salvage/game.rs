//! The game's physics and rules: crates ride a conveyor into the sea, and balloons lift their pieces to the goal.

use stun2d::{Aabb, Air, Belt, Body, Event, Joint, Result, Shape, Vec2, Water, Wave, World};

pub const DT: f32 = 1.0 / 60.0;
const AIR: Air = Air::new(0.25);
pub const CARGO: u64 = 1;

/// To rewind, go back to a clone.
#[derive(Clone)]
pub struct Game {
    pub world: World,
    pub score: u32,
}

impl Game {
    pub fn new() -> Result<Self> {
        let mut world = World::new([0.0, -9.81]);
        world.set_bounds(Aabb::new([-12.0, -3.0], [12.0, 13.0]))?;
        world.set_air(AIR.wind([0.8, 0.0]))?;
        world.add_water(Water::rect([-14.0, -4.0], [14.0, 0.0]).current([1.4, 0.0]).wave(Wave::new(0.15, 7.0)))?;
        let conveyor = Shape::capsule([-14.0, 2.0], [-6.0, 2.0], 0.3).belt(Belt::new(2.0));
        let goal = Shape::rect(8.0, 1.0).offset([5.0, 9.0]).sensor(true);
        world.add_body(Body::fixed().shapes([conveyor, goal]))?;
        Ok(Self { world, score: 0 })
    }

    /// Sends a crate every three seconds. A piece that reaches the goal scores by the square of its mass.
    pub fn step(&mut self) -> Result {
        if self.world.step_count().is_multiple_of(180) {
            let width = [1.2, 1.8, 1.4, 2.4][self.world.step_count() as usize / 180 % 4];
            self.world
                .add_body(Body::dynamic().at([-12.0, 2.8]).shape(Shape::rect(width, 1.0).density(0.5)).tag(CARGO))?;
        }
        self.world.step(DT)?;
        while let Some(event) = self.world.next_event() {
            if let Event::SensorBegin { visitor, .. } = event
                && visitor.body.tag == CARGO
            {
                self.score += (500.0 * self.world.body(visitor.body.id)?.mass().powi(2)) as u32;
                self.world.remove_body(visitor.body.id)?;
            }
        }
        Ok(())
    }

    /// Cuts crates, and ties a balloon to each piece that has none. It lifts a little under a square metre.
    pub fn slice(&mut self, from: Vec2, to: Vec2) -> Result {
        for piece in self.world.slice(from, to)?.into_iter().flat_map(|split| split.pieces) {
            let body = self.world.body(piece.body)?;
            if body.joints().next().is_none() {
                let (knot, above) = (body.center(), body.center() + 2.0 * Vec2::Y);
                let balloon = self.world.add_body(AIR.balloon(0.6).at(above).cuttable(false))?;
                self.world.add_joint(Joint::rope(piece.body, balloon, knot, above - 0.6 * Vec2::Y))?;
            }
        }
        Ok(())
    }
}
