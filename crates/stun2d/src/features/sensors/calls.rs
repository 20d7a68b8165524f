//! Asking what is in a sensor.

use crate::dynamics::shape::ShapeRef;
use crate::id::Collider;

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
        self.colliders(self.world.features.sensors.visits.starting_with(self.index))
    }

    /// The sensors that this shape is in, in the order of their ids.
    pub fn visited_sensors(self) -> impl ExactSizeIterator<Item = Collider> + 'w {
        self.colliders(self.world.features.sensors.by_visitor.starting_with(self.index))
    }

    /// The second shape of each pair.
    fn colliders(self, pairs: &'w [[u32; 2]]) -> impl ExactSizeIterator<Item = Collider> + 'w {
        let core = &self.world.core;
        pairs.iter().map(|&[_, shape]| core.shapes.collider(shape, &core.graph.bodies))
    }
}
