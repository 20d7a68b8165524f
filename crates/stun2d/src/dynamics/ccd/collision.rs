//! Makes the contact between two parts at the moment of an impact.

use super::Surroundings;
use super::bounces::{bears_load, least_bouncing_speed};
use super::search::{ToiHit, ToiSearch};
use crate::collision::narrow_phase::{
    ContactPair, Hook, Manifold, PairFlags, Passing, PosedPair, add_belts, ask_hook, describe,
};
use crate::collision::sat::{FAR, LocalManifold, between};
use crate::dynamics::Graph;
use crate::dynamics::body::BodyIndex;
use crate::id::BodyId;
use crate::math::{Real, Transform, Vec2};
use crate::tuning::Tolerances;

/// Two parts at the moment at which they meet.
#[derive(Clone, Copy)]
pub(super) struct Collision {
    pub pair: ContactPair,
    /// It has only the points that local manifold, and a restitution only if they hit fast enough to bounce.
    pub manifold: Manifold,
    /// The place of the pair's contact, if that is touching.
    pub place: Option<u32>,
    pub point: Vec2,
    /// The speed of approach, at the faster point.
    pub speed: f32,
    pub bears_load: bool,
    /// How far a part is to be lifted out of one that does not give way. Otherwise a run of impacts, as on a curved
    /// wall, would each leave it a little deeper.
    lift: f32,
    /// The speed from which it bounces.
    least_speed: f32,
}

impl Collision {
    /// A hook that has yet to be asked may make it bounce.
    pub fn may_bounce(&self) -> bool {
        self.manifold.restitution > 0.0 || (self.awaits_hook() && self.speed > self.least_speed)
    }

    pub fn awaits_hook(&self) -> bool {
        self.place.is_none() && self.pair.flags.contains(PairFlags::HOOKS)
    }

    /// Whether it is hard enough to shatter one of its bodies.
    pub fn breaks(&self, graph: &Graph, world: Surroundings<'_>) -> bool {
        let limit = |body| (world.breaking_speed)(BodyId(graph.bodies.records[body].key));
        self.pair.bodies.into_iter().filter_map(limit).any(|limit| self.speed > limit)
    }

    pub fn is_closing(&self, tolerances: &Tolerances) -> bool {
        self.speed > tolerances.sleep_speed || self.manifold.restitution > 0.0
    }

    /// The way that it lifts a body, and how far.
    pub fn lift_of(&self, body: BodyIndex, graph: &Graph) -> Option<(Vec2, f32)> {
        let end = self.pair.bodies.iter().position(|&own| own == body)?;
        let is_fixed = !graph.bodies.motions[self.pair.bodies[1 - end]].yields_to(&graph.bodies.motions[body]);
        is_fixed.then(|| (self.manifold.normal * [-1.0, 1.0][end], self.lift))
    }

    fn drop_slow_bounce(&mut self) {
        if self.speed <= self.least_speed {
            self.manifold.restitution = 0.0;
        }
    }
}

impl ToiSearch<'_> {
    /// The collision of a candidate whose time has come, unless the hook vetoes it.
    pub fn collision_of(&mut self, candidate: ToiHit, hook: Option<&mut Hook<'_>>) -> Option<Collision> {
        let mut collision = self.measure(candidate.parts, candidate.time(), candidate.is_deep)?;
        if let Some(hook) = hook.filter(|_| collision.awaits_hook()) {
            let Collision { pair, manifold, point, .. } = &mut collision;
            ask_hook(hook, pair, manifold, *point, self.view).then_some(())?;
        }
        collision.drop_slow_bounce();
        Some(collision)
    }

    /// The collision of two parts at some time, if they touch then on surfaces that hold.
    pub fn collision(&mut self, parts: [u32; 2], time: f32) -> Option<Collision> {
        let mut collision = self.measure(parts, time, false)?;
        collision.drop_slow_bounce();
        Some(collision)
    }

    pub fn is_touching(&self, parts: [u32; 2]) -> bool {
        self.find_contact(parts).is_some_and(|place| self.graph.contacts.pairs[place].is_touching())
    }

    /// A pair that `is_deep` holds even on a seam, since the neighbours that should have stopped it have not.
    fn measure(&mut self, indices: [u32; 2], time: f32, is_deep: bool) -> Option<Collision> {
        let (view, Graph { bodies, contacts, .. }) = (self.view, self.graph);
        let parts = indices.map(|part| &view.shapes.parts[part]);
        let paths = parts.map(|part| self.paths.between(part.body, [time; 2], &bodies.motions[part.body]));
        let pair = PosedPair { parts, poses: paths.map(|path| path.at(0.0)), view };
        // As in the narrow phase, the local manifold is about the first corner of `a`.
        let origin = Transform { position: -parts[0].convex.padded[0], ..Transform::IDENTITY };
        let mut placement = pair.poses[1].relative_to(pair.poses[0]);
        placement.position += origin.position;
        let bare = between(
            &parts[0].convex.transformed(origin),
            &parts[1].convex.transformed(placement),
            view.tolerances.bias(),
        );
        let near = view.tolerances.bias() + self.precision(parts);
        if bare.separation() > near || pair.is_behind(0) || pair.is_behind(1) {
            return None;
        }

        let mut contact_pair =
            ContactPair { bodies: parts.map(|part| part.body), parts: indices, ..ContactPair::default() };
        let mut manifold = Manifold::new();
        describe(&mut contact_pair, &mut manifold, bodies, view.shapes);
        let mut local = bare;
        pair.mend_seams(&mut local, contact_pair.flags, self.neighbours);
        let local =
            [Some(local), is_deep.then_some(bare)].into_iter().flatten().find(|local| local.separation() <= near)?;
        let contact = self.find_contact(indices).and_then(|place| Some((place, contacts.manifolds.get(place)?)));
        let place = contact.filter(|(_, old)| old.is_touching()).map(|(place, _)| place as u32);
        let is_passing = contact.is_some_and(|(_, old)| old.passing != Passing::NO);
        if contact_pair.flags.contains(PairFlags::ONE_WAY) && (is_passing || !pair.is_caught(&local, place.is_some())) {
            return None;
        }

        let frame = Transform { position: pair.poses[0] * parts[0].convex.padded[0], ..pair.poses[0] };
        let point = place_points(&mut manifold, &local.transformed(frame), paths.map(|path| path.center), near);
        manifold.local_normal = local.normal.into();
        if let Some((_, old)) = contact.filter(|_| place.is_some()) {
            (manifold.friction, manifold.restitution, manifold.surface_speed) =
                (old.friction, old.restitution, old.surface_speed);
            manifold.normal_forces = old.normal_forces;
        } else if contact_pair.flags.contains(PairFlags::BELTS) {
            add_belts(&mut manifold, &contact_pair, view);
        }
        let (gravity, dt) = (self.world.settings.gravity_or_default(), self.world.dt);
        let states = contact_pair.bodies.map(|body| self.paths.state(body, time, self.graph, gravity, dt));
        let speeds = manifold.closing_speeds(states.map(|state| (state.velocity, state.spin)));
        let speed = if manifold.point_count() == 2 { speeds[0].greater(speeds[1]) } else { speeds[0] };
        let motions = contact_pair.bodies.map(|body| &bodies.motions[body]);
        let least_speed = least_bouncing_speed(&manifold, motions, gravity, view.tolerances, dt);
        let lift = (-local.separation() - near).within(0.0, self.flush(parts) + 2.0 * self.precision(parts));
        let bears_load = bears_load(&manifold, motions, view.tolerances, dt);
        Some(Collision { pair: contact_pair, manifold, place, point, speed, bears_load, lift, least_speed })
    }

    /// The place of the contact between two parts.
    fn find_contact(&self, parts: [u32; 2]) -> Option<usize> {
        self.graph.contacts.find(parts, parts.map(|part| self.view.shapes.parts[part].body), &self.graph.bodies)
    }
}

/// Gives a manifold the points of a local manifold that are `near`, and returns their middle. The local manifold and
/// the bodies' `centers` are in the world's frame.
fn place_points(manifold: &mut Manifold, local: &LocalManifold<f32>, centers: [Vec2; 2], near: f32) -> Vec2 {
    let (normal, deeper) = (Vec2::from(local.normal), usize::from(local.separations[1] < local.separations[0]));
    let has_two = local.separations[1 - deeper] <= near;
    let points = [deeper, if has_two { 1 - deeper } else { deeper }].map(|point| Vec2::from(local.points[point]));
    manifold.normal = normal;
    manifold.separations = [0.0, if has_two { 0.0 } else { FAR }];
    manifold.base_separations = manifold.separations;
    manifold.arms = points.map(|point| centers.map(|center| (point - center).cross(normal)));
    manifold.tangent_arms = centers.map(|center| (center - points[0]).dot(normal));
    points[0].lerp(points[1], 0.5)
}
