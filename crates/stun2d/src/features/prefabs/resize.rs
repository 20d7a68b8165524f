//! Makes the definition of a body that is similar to another.

use crate::dynamics::body::Body;
use crate::dynamics::shape::Shape;
use crate::error::{Error, Result};
use crate::math::{Similarity, Vec2, multiply};

impl Body {
    /// Changes it to a similar body. `frame` is the similarity within the body, and the original's world has `meter`
    /// units to the metre.
    pub(super) fn resize(&mut self, world: Similarity, frame: Similarity, meter: f32) -> Result {
        self.position = world.point(self.position);
        self.angle = world.angle_of(frame, self.angle);
        self.velocity = world.velocity(self.velocity);
        self.angular_velocity *= world.handedness() / world.time;
        self.acceleration = world.direction(self.acceleration) * world.acceleration;
        self.linear_damping /= world.time;
        self.angular_damping /= world.time;
        multiply(&mut self.max_speed, world.speed());
        multiply(&mut self.sleep_speed, world.speed());
        multiply(&mut self.mass, world.mass());
        multiply(&mut self.inertia, world.mass() * world.mass());
        let points = self.center_of_mass.iter_mut().chain(self.hull.iter_mut().flatten()).chain(&mut self.anchors);
        points.for_each(|point| *point = frame.point(*point));
        self.fragile.iter_mut().for_each(|fragile| fragile.speed *= world.speed());
        self.character.iter_mut().for_each(|character| character.resize(world, meter));
        self.floor.iter_mut().for_each(|floor| floor.resize(frame));
        if frame.scale.0 != Vec2::new(1.0, 1.0) || frame.time != 1.0 {
            let shapes = std::mem::take(&mut self.shapes).into_iter();
            self.shapes = shapes.map(|shape| shape.resized(frame)).collect();
        }
        self.turn_locks(world)
    }

    /// Locks are along the world's axes.
    fn turn_locks(&mut self, world: Similarity) -> Result {
        match world.swaps_axes() {
            Some(true) => std::mem::swap(&mut self.lock_x, &mut self.lock_y),
            None if self.lock_x != self.lock_y => {
                let problem = "cannot be tilted; spawn at a whole number of quarter turns, or use a prismatic joint";
                return Err(Error::invalid(if self.lock_x { "lock_x" } else { "lock_y" }, problem));
            }
            _ => {}
        }
        Ok(())
    }
}

impl Shape {
    fn resized(mut self, frame: Similarity) -> Self {
        self.offset = frame.point(self.offset);
        self.angle *= frame.handedness();
        for belt in &mut self.belts {
            belt.speed *= frame.speed();
            multiply(&mut belt.speed_end, frame.speed());
        }
        self.scaled(frame.scale)
    }
}
