//! Lists the contact points of a body.

use super::ContactPoint;
use crate::collision::distance;
use crate::collision::narrow_phase::{ContactPair, Manifold};
use crate::dynamics::Core;
use crate::dynamics::body::BodyRef;

impl<'w> BodyRef<'w> {
    /// The points at which it touches other bodies, asleep or awake, whether or not its shapes report events.
    ///
    /// Steps make contacts, so a body that has just been added or moved has no new ones yet; those that an edit has
    /// ended are gone at once. The order is the same on every machine.
    ///
    /// ```
    /// use stun2d::{Body, Shape, World};
    ///
    /// let mut world = World::new([0.0, -10.0]);
    /// world.add_body(Body::fixed().shape(Shape::rect(20.0, 1.0)))?;
    /// let ball = world.add_body(Body::dynamic().at([0.0, 1.0]).shape(Shape::circle(0.5)))?;
    /// world.step(1.0 / 60.0)?;
    /// let is_on_ground = world.body(ball)?.contacts().any(|contact| contact.normal.y < -0.7);
    /// assert!(is_on_ground);
    /// # Ok::<(), stun2d::Error>(())
    /// ```
    #[doc(alias = "GetContactData", alias = "contact_pairs_with")]
    pub fn contacts(self) -> impl Iterator<Item = ContactPoint> + 'w {
        let (world, contacts) = (self.world, &self.world.core.graph.contacts);
        // A static body has no list of contacts. Each of its parts shares a list with other parts of the level.
        let parts = self.index.is_static().then(|| world.core.shapes.parts_from(self.record().first_part));
        let of_level = parts.into_iter().flatten().flat_map(move |(part, _)| {
            let sides = contacts.adjacency.iter(contacts.list_of_part(part, self.index, &world.core.graph.bodies));
            let places = sides.map(|side| (contacts.place(side.edge()), side.end()));
            places.filter(move |&(place, end)| contacts.pairs[place].parts[end] == part)
        });
        contacts
            .of_body(self.record())
            .chain(of_level)
            .filter_map(|(place, end)| Some((&contacts.pairs[place], contacts.manifolds.get(place)?, end)))
            .filter(|(pair, manifold, _)| world.core.still_touches(pair, manifold))
            .flat_map(|(pair, manifold, end)| world.core.contact_points(pair, manifold, end))
    }
}

impl Core {
    /// Whether a pair touches. An edit only invalidates a manifold, so the gap of such a pair is measured here.
    fn still_touches(&self, pair: &ContactPair, manifold: &Manifold) -> bool {
        let gap = || {
            let [a, b] = pair.parts.map(|part| &self.shapes.parts[part].convex);
            let [pose_a, pose_b] = pair.bodies.map(|body| self.graph.bodies.motions[body].pose());
            distance(a, b, pose_b.relative_to(pose_a)).distance
        };
        pair.is_touching() && (manifold.tolerance >= 0.0 || gap() <= self.tolerances.speculative)
    }

    /// The points of a manifold that touch, as the body at `end` sees them. Speculative points that are still apart are
    /// left out.
    fn contact_points(
        &self,
        pair: &ContactPair,
        manifold: &Manifold,
        end: usize,
    ) -> impl Iterator<Item = ContactPoint> {
        let bodies = &self.graph.bodies;
        let collider = |end: usize| self.shapes.collider(self.shapes.parts[pair.parts[end]].shape, bodies);
        let (own, other) = (collider(end), collider(1 - end));
        let normal = if end == 0 { manifold.normal } else { -manifold.normal };
        let carrier = usize::from(!pair.bodies[1].is_static());
        // A distant speculative point that has an impulse has closed during the step, to the pose for which its
        // manifold was made.
        let separation = move |index: usize, share: f32| match manifold.separations[index] {
            far if far > self.tolerances.speculative && share * manifold.impulse > 0.0 => {
                manifold.base_separations[index]
            }
            near => near,
        };
        let points = (0..manifold.point_count()).zip(shares(manifold)).map(move |(index, share)| ContactPoint {
            own,
            other,
            point: bodies.motions[pair.bodies[carrier]].center + manifold.lever(index, carrier),
            normal,
            separation: separation(index, share),
            impulse: share * manifold.impulse,
            friction_force: normal.perp() * (share * manifold.friction_force),
        });
        points.filter(|point| point.impulse > 0.0 || point.separation <= self.tolerances.slop)
    }
}

/// Each point's share of the load. The shares follow the normal forces. After a bounce there are no forces, so the
/// deeper point gets the load, or both share it if the face lies flat.
fn shares(manifold: &Manifold) -> [f32; 2] {
    let ([first, second], [gap, other_gap]) = (manifold.normal_forces, manifold.separations);
    if first + second > 0.0 {
        return [first / (first + second), second / (first + second)];
    }
    let lies_flat = manifold.point_count() == 2
        && (gap - other_gap).abs() <= 0.01 * manifold.lever(0, 0).distance(manifold.lever(1, 0));
    match (lies_flat, gap < other_gap) {
        (true, _) => [0.5, 0.5],
        (false, true) => [1.0, 0.0],
        (false, false) => [0.0, 1.0],
    }
}
