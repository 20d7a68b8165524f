//! Draws a world on a canvas.

use super::World;
use crate::collision::narrow_phase::contact_point;
use crate::draw::{Canvas, Paint, Role};
use crate::dynamics::joints::draw_joint;
use crate::dynamics::shape::draw_body;
use crate::storage::Order;

impl World {
    /// Draws the level, cords, soft bodies, the other bodies, belts, joints, water, fields, the bounds and liquids, in
    /// that order.
    #[doc(alias = "debug_render", alias = "DebugDraw")]
    pub fn draw(&self, canvas: &mut dyn Canvas) {
        self.draw_at(1.0, canvas);
    }

    /// Like [`draw`](Self::draw), with the bodies a share `blend` of the way through the last step, as
    /// [`Driver::blend`](crate::Driver::blend) gives it. Waves and the travel of belts are those of the step's end.
    pub fn draw_at(&self, blend: f32, canvas: &mut dyn Canvas) {
        let mut points = Vec::new();
        let (mut links, mut hinges) = (Vec::new(), Vec::new());
        self.list_drawn_as_cords(&mut links, &mut hinges);
        self.list_drawn_as_soft(&mut links, &mut hinges);
        links.order();
        hinges.order();
        for is_level in [true, false] {
            let bodies = self.bodies().filter(|body| body.index.is_static() == is_level);
            let bodies = bodies.filter(|body| links.binary_search(&body.id()).is_err());
            bodies.for_each(|body| draw_body(body, blend, canvas, &mut points));
            if is_level {
                self.draw_cords(blend, canvas);
                self.draw_soft_bodies(blend, canvas);
            }
        }
        self.draw_belts(blend, canvas);
        let joints = self.joints().filter(|joint| hinges.binary_search(&joint.id()).is_err());
        joints.for_each(|joint| draw_joint(joint, blend, canvas));
        self.features.all().for_each(|feature| feature.draw(&self.core, blend, canvas));
    }

    /// Draws where shapes touch, with the normals.
    pub fn draw_contacts(&self, canvas: &mut dyn Canvas) {
        let contacts = self.core.graph.contacts.pairs.iter().zip(&self.core.graph.contacts.manifolds);
        for (pair, manifold) in contacts.filter(|(pair, _)| pair.is_touching()) {
            let point = contact_point(pair, manifold, &self.core.graph.bodies);
            canvas.line(
                &[point, point + manifold.normal * (0.2 * self.core.tolerances.meter)],
                Paint::new(Role::Contact),
            );
            canvas.dot(point, Paint::new(Role::Contact));
        }
    }
}
