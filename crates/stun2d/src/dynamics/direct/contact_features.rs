//! Follows a contact through a step.
//!
//! The soft step keeps a contact's normal and lever arms for a whole step. Rigid rows cannot: the links of a track
//! would leave their wheel along its tangent, and stretch the loop. So the contact follows its bodies, as a face of one
//! with corners of the other, or as two corners. A corner is a point of a convex shape's core, with the convex shape's
//! radius around it.

use super::BlockInputs;
use super::node::Moved;
use crate::collision::narrow_phase::{Manifold, PairFlags};
use crate::collision::sat::{ABSENT_FROM, FAR, OUT_OF_REACH};
use crate::dynamics::body::Motion;
use crate::dynamics::constraint::Quad;
use crate::geometry::Convex;
use crate::math::wide::{Turn, Vector};
use crate::math::{Real, Vec2};
use crate::tuning::direct::FACE_SINE;
use std::mem::offset_of;

/// What touches, at the start of the step.
#[derive(Clone, Copy)]
pub(super) struct ContactFeatures {
    /// The end whose face the normal turns with, if there is one.
    face: Option<usize>,
    normal: Vector<f32>,
    radii: [f32; 2],
    separations: [f32; 2],
    /// For each point, from each centre of mass: to the corner that is on the face or, with no face, to its own corner.
    levers: [[Vector<f32>; 2]; 2],
}

/// The normal, the separations, and the levers from each centre of mass to each point.
type Followed = (Vector<f32>, [f32; 2], [[Vector<f32>; 2]; 2]);

impl ContactFeatures {
    pub fn new(place: u32, inputs: &BlockInputs<'_>) -> Self {
        let (contact_pair, quad) =
            (&inputs.pairs[place as usize], |offset| inputs.context.manifolds.read(place, offset));
        let [local_normal, made] = Vector::pair(quad(offset_of!(Manifold, local_normal)));
        let (_, relative_turn) = Turn::pose(quad(offset_of!(Manifold, cached_offset)));
        let [normal, Vector { x: first, y: second }] = Vector::pair(quad(offset_of!(Manifold, normal)));
        let (arms, [_, _, tangent_a, tangent_b]) =
            (quad(offset_of!(Manifold, arms)), quad(offset_of!(Manifold, tolerance)));
        let convexes = contact_pair.parts.map(|part| &inputs.shapes.parts[part].convex);
        let [_, _, lead, _] = quad(offset_of!(Manifold, impulse));
        let (gaps, [first, second]) = ([first, second], if lead > 0.0 { [made.x, made.y] } else { [first, second] });
        let (radii, is_single) = (convexes.map(|convex| convex.radius), second > ABSENT_FROM);

        let is_round = is_single && first + radii[0] + radii[1] > inputs.context.step.tolerances.slop;
        let face = if has_face(convexes[0], local_normal.into()) {
            Some(0)
        } else if has_face(convexes[1], (-relative_turn.undo(local_normal)).into()) {
            Some(1)
        } else {
            (!is_round || radii == [0.0; 2]).then_some(0)
        };
        // The manifold has its points at the depth of the deepest: on the surface of a circle, and otherwise midway.
        let deepest = made.x.lesser(made.y);
        let to_b = if contact_pair.flags.contains(PairFlags::ROUND) { 0.0 } else { 0.5 * deepest };
        let levers = [0, 1].map(|point| {
            let rise = if is_single { 0.0 } else { [made.x, made.y][point] - deepest };
            let corners = [to_b - deepest - rise - radii[0], to_b + rise + radii[1]];
            [0, 1].map(|end| {
                let height = corners[face.map_or(end, |face| 1 - face)];
                normal.perp() * -arms[2 * point + end] + normal * (height - [tangent_a, tangent_b][end])
            })
        });
        let features = Self { face, normal, radii, separations: [first, second], levers };
        if lead > 0.0 {
            features.taken_back(contact_pair.bodies.map(|body| &inputs.context.bodies.motions[body]), lead, gaps)
        } else {
            features
        }
    }

    /// From the features of a moment that is `lead` seconds on, those of now. The parts are not yet as near as `gaps`
    /// says, even where a face that will have turned seems to overlap.
    fn taken_back(self, motions: [&Motion; 2], lead: f32, gaps: [f32; 2]) -> Self {
        let moved = motions.map(|motion| {
            let angle = -motion.spin * lead;
            Moved { shift: Vector::splat(motion.velocity * -lead), turn: Turn::new(angle), angle }
        });
        let (normal, separations, on_surface) = self.follow([&moved[0], &moved[1]]);
        let levers = on_surface.map(|[a, b]| match self.face {
            Some(0) => [a, b].map(|lever| lever + normal * self.radii[1]),
            Some(_) => [a, b].map(|lever| lever - normal * self.radii[0]),
            None => [a - normal * self.radii[0], b + normal * self.radii[1]],
        });
        let separations = [0, 1].map(|point| match gaps[point] {
            OUT_OF_REACH.. => gaps[point],
            gap => separations[point].greater(gap.lesser(0.0)),
        });
        Self { normal, separations, levers, ..self }
    }

    /// How far the surfaces slip beyond their straight lines, when the bodies go on by `moves`.
    #[inline(always)]
    pub fn slip(&self, moves: [Quad; 2]) -> f32 {
        let inward = |end: usize| {
            let turn = moves[end][2].within(-1.0, 1.0);
            self.levers[self.deepest()][end].cross(self.normal) * (0.5 * turn * turn)
        };
        inward(0) - inward(1)
    }

    /// The contact once its bodies have moved.
    #[inline(always)]
    pub fn follow(&self, moved: [&Moved; 2]) -> Followed {
        match self.face {
            Some(face) => self.on_face(face, moved),
            None => self.at_corners(moved),
        }
    }

    /// The point at which friction acts.
    #[inline(always)]
    pub fn deepest(&self) -> usize {
        usize::from(self.separations[1] < self.separations[0])
    }

    #[inline(always)]
    fn on_face(&self, face: usize, moved: [&Moved; 2]) -> Followed {
        let (other, outward) = (1 - face, if face == 0 { 1.0 } else { -1.0 });
        let normal = moved[face].turn.apply(self.normal);
        let (mut separations, mut levers) = (self.separations, self.levers);
        for (separation, levers) in separations.iter_mut().zip(&mut levers) {
            let turned = moved[other].turn.apply(levers[other]);
            let travel = (moved[other].shift - moved[face].shift) + (turned - levers[other]);
            *separation += outward * ((normal - self.normal).dot(levers[face]) + normal.dot(travel));
            let to_surface = normal * (-outward * self.radii[other]);
            levers[face] += travel + to_surface;
            levers[other] = turned + to_surface;
        }
        (normal, separations, levers)
    }

    /// What each separation gains beyond its straight line, when the bodies go on by `moves`.
    #[inline(always)]
    pub fn drift(&self, moved: [&Moved; 2], moves: [Quad; 2]) -> [f32; 2] {
        // Beyond a radian, the square is no guide.
        let turns = [moves[0][2].within(-1.0, 1.0), moves[1][2].within(-1.0, 1.0)];
        let travel =
            |end: usize, lever: Vector<f32>| Vector::new(moves[end][0], moves[end][1]) + lever.perp() * moves[end][2];
        let inward = |end: usize, lever: Vector<f32>| lever * (0.5 * turns[end] * turns[end]);
        let Some(face) = self.face else {
            let (a, b) = (moved[0].turn.apply(self.levers[0][0]), moved[1].turn.apply(self.levers[0][1]));
            let (normal, separations, _) = self.at_corners(moved);
            let across = normal.cross(travel(1, b) - travel(0, a)).abs();
            let turn_radius =
                0.5 * across * (across / (separations[0] + self.radii[0] + self.radii[1])).within(0.0, 1.0);
            return [turn_radius + normal.dot(inward(0, a) - inward(1, b)), 0.0];
        };
        let (other, normal) = (1 - face, moved[face].turn.apply(self.normal) * if face == 0 { 1.0 } else { -1.0 });
        let drift = |levers: [Vector<f32>; 2]| {
            let corner = moved[other].turn.apply(levers[other]);
            let from_face = levers[face] + (moved[other].shift - moved[face].shift) + (corner - levers[other]);
            let passing = travel(other, corner) - travel(face, Vector::zero());
            turns[face] * normal.cross(passing) - normal.dot(inward(face, from_face) + inward(other, corner))
        };
        [drift(self.levers[0]), drift(self.levers[1])]
    }

    #[inline(always)]
    fn at_corners(&self, [a, b]: [&Moved; 2]) -> Followed {
        let [from_a, from_b] = self.levers[0];
        let (turned_a, turned_b) = (a.turn.apply(from_a), b.turn.apply(from_b));
        let travel = (b.shift - a.shift) + ((turned_b - from_b) - (turned_a - from_a));
        let radii = self.radii[0] + self.radii[1];
        let (normal, distance) = (self.normal * (self.separations[0] + radii) + travel).normalized();
        let levers = [turned_a + normal * self.radii[0], turned_b - normal * self.radii[1]];
        (normal, [distance - radii, FAR], [levers; 2])
    }
}

/// Whether an edge of the convex shape faces along the direction.
fn has_face(convex: &Convex, direction: Vec2) -> bool {
    convex.edges().any(|(start, end)| {
        let (across, along) = (direction.cross(end - start), direction.dot(end - start));
        along.abs() < FACE_SINE * across
    })
}
