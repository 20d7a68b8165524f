//! Sensors in the world: what is in them, and how they follow edits.

use super::hash::Hasher;
use super::notice::{Leave, Notice};
use super::{ShapeRef, World};
use crate::id::{BodyId, Collider};

impl<'w> ShapeRef<'w> {
    /// The shapes that are in this sensor, in the order of their ids: those whose
    /// [`SensorBegin`](crate::Event::SensorBegin) has been reported, and whose visit has not ended since.
    ///
    /// ```
    /// use stun2d::{Body, Shape, World};
    ///
    /// let mut world = World::default();
    /// let level = world.add_body(Body::fixed())?;
    /// let goal = world.add_shape(level, Shape::rect(4.0, 4.0).sensor(true))?;
    /// let ball = world.add_body(Body::dynamic().shape(Shape::circle(0.5)))?;
    /// world.step(1.0 / 60.0)?;
    /// assert!(world.shape(goal)?.visitors().any(|visitor| visitor.body.id == ball));
    /// # Ok::<(), stun2d::Error>(())
    /// ```
    #[doc(alias = "GetSensorOverlaps", alias = "intersection_pairs_with")]
    pub fn visitors(self) -> impl ExactSizeIterator<Item = Collider> + 'w {
        self.world.second_shapes(self.world.sensors.visits.starting_with(self.index))
    }

    /// The sensors that this shape is in, in the order of their ids.
    pub fn visited_sensors(self) -> impl ExactSizeIterator<Item = Collider> + 'w {
        self.world.second_shapes(self.world.sensors.by_visitor.starting_with(self.index))
    }
}

impl World {
    fn second_shapes(&self, pairs: &[[u32; 2]]) -> impl ExactSizeIterator<Item = Collider> {
        pairs.iter().map(|&[_, shape]| self.shapes.collider(shape, &self.graph.bodies))
    }

    pub(super) fn notify_sensors(&mut self, notice: Notice) {
        // The first sensor to come looks around for itself.
        if self.proxies.sensors.is_empty() {
            return;
        }
        let (bodies, shapes, events) = (&self.graph.bodies, &self.shapes, &mut self.events.pending);
        match notice {
            Notice::Entered(body) | Notice::Changed(body) => {
                self.sensors.note_edit(BodyId(bodies.records[body].key), bodies);
            }
            // A body that changes its type stays where it is, and so do its visits.
            Notice::Leaving(body, Leave::Disabled | Leave::Removed) => {
                shapes
                    .of_body(&bodies.records[body])
                    .for_each(|shape| self.sensors.forget(shape, shapes, bodies, events));
            }
            Notice::ShapeLeaving(shape) => self.sensors.forget(shape, shapes, bodies, events),
            _ => {}
        }
    }

    pub(super) fn hash_sensors(&self, hasher: &mut Hasher) {
        for &[sensor, visitor] in self.sensors.visits.all() {
            hasher.word(u64::from(sensor) << 32 | u64::from(visitor));
        }
    }

    pub(super) fn validate_sensors(&self) -> Result<(), &'static str> {
        self.sensors.validate(&self.shapes, &self.graph.bodies)
    }

    pub(super) fn update_sensors(&mut self) {
        self.sensors.update(
            (&self.graph, &self.scratch.impacts.paths),
            &self.shapes,
            &mut self.proxies,
            &self.tolerances,
            &mut self.events.pending,
        );
    }
}
