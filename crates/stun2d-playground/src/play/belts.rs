//! Runs all the belts of a world faster or slower, in proportion.

use std::collections::BTreeMap;

use stun2d::{Belt, Result, ShapeId, World};

/// The speed of the fastest belt, if the world has any.
pub fn fastest_belt(world: &World) -> Option<f32> {
    fastest(world.shapes().flat_map(|shape| shape.belts()))
}

fn fastest(belts: impl Iterator<Item = Belt>) -> Option<f32> {
    let speeds = belts.flat_map(|belt| [belt.speed].into_iter().chain(belt.speed_end));
    speeds.reduce(|fastest, speed| if speed.abs() > fastest.abs() { speed } else { fastest })
}

/// The belts that have been stopped, as they were before. A speed of 0 has lost its proportion to the others.
#[derive(Clone, Default)]
pub struct StoppedBelts(BTreeMap<ShapeId, Vec<Belt>>);

impl StoppedBelts {
    pub fn set_fastest(&mut self, world: &mut World, speed: f32) -> Result {
        let gone: Vec<_> = self.0.iter().filter(|&(&id, _)| world.shape(id).is_err()).map(|(_, it)| it).collect();
        let mut moving = BTreeMap::new();
        for shape in world.shapes().filter(|shape| shape.belts().len() > 0) {
            let present: Vec<Belt> = shape.belts().collect();
            // A piece has the belts of a shape that is gone. If none fit, the scene's script has given new ones.
            let mut candidates = self.0.get(&shape.id()).into_iter().chain(gone.iter().copied());
            let before = candidates.find(|before| with_speeds(before, |_| 0.0) == present);
            moving.insert(shape.id(), before.cloned().unwrap_or(present));
        }
        let top = fastest(moving.values().flatten().copied()).unwrap_or(0.0);
        for (&shape, belts) in &moving {
            let belts = with_speeds(belts, |old| if top == 0.0 { speed } else { old / top * speed });
            world.shape_mut(shape)?.set_belts(&belts)?;
        }
        self.0 = if speed == 0.0 { moving } else { BTreeMap::new() };
        Ok(())
    }
}

fn with_speeds(belts: &[Belt], change: impl Fn(f32) -> f32) -> Vec<Belt> {
    let mut belts = belts.to_vec();
    for belt in &mut belts {
        belt.speed = change(belt.speed);
        belt.speed_end = belt.speed_end.map(&change);
    }
    belts
}
