//! Quadratic drag: the pressure on the faces of a body that move into a fluid.
//!
//! On a length dL of outline, with the outward normal n and the velocity u relative to the fluid, the force is
//!
//! ```text
//! dF = −c (n · u)² n dL  where n · u > 0        c = ½ × drag × density
//! ```
//!
//! Edges and curves are integrated exactly. So is the derivative by the body's velocity, which the solver needs to
//! integrate drag implicitly.

use super::displacer::{Curve, Edge};
use super::wet::{GAUSS_OFFSET, OutlineVisitor};
use crate::math::Vec2;

/// A force and a torque, and the damping matrix −∂(force, torque)/∂(velocity, spin), which is symmetric.
#[derive(Clone, Copy, Debug, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct Resistance {
    pub force: Vec2,
    pub torque: f32,
    /// The matrix's entry for spin alone.
    pub turning: f32,
    /// The matrix's entries that couple velocity and spin.
    pub coupling: Vec2,
    /// The matrix's entries xx, xy and yy.
    pub sliding: [f32; 3],
    /// The entries xx, xy and yy of ½ ∫ c n nᵀ dL: the drag on a change of velocity, divided by the square of that
    /// change.
    pub quadratic_drag: [f32; 3],
}

/// Adds the drag of one fluid on the pieces of an outline.
pub(super) struct Drag<'a> {
    pub sum: &'a mut Resistance,
    /// The coefficient c. It is negative when the drag of air is subtracted from a part that is in water.
    pub pressure: f32,
    /// The velocity of the centre of mass, relative to the fluid.
    pub velocity: Vec2,
    pub spin: f32,
}

#[inline(always)]
fn add_outer(sum: &mut [f32; 3], vector: Vec2, weight: f32) {
    let weighted = vector * weight;
    sum[0] += weighted.x * vector.x;
    sum[1] += weighted.x * vector.y;
    sum[2] += weighted.y * vector.y;
}

impl OutlineVisitor for Drag<'_> {
    #[inline(always)]
    fn edge(&mut self, [start, end]: Edge) {
        let length = start.distance(end);
        if self.pressure == 0.0 || length < 1e-15 {
            return;
        }
        let normal = (start - end).perp() * (1.0 / length);
        add_outer(&mut self.sum.quadratic_drag, normal, 0.5 * self.pressure * length);
        // The lever arm falls by one unit for each unit along the edge, so the arm serves as the coordinate along the
        // edge.
        let (mut arms, head_on) = ([start.cross(normal), end.cross(normal)], self.velocity.dot(normal));
        let mut length = length;
        match arms.map(|arm| head_on + self.spin * arm) {
            [(..=0.0), (..=0.0)] => return,
            [(0.0..), (0.0..)] => {}
            [first, second] => {
                let share = first / (first - second);
                let still = arms[0] + (arms[1] - arms[0]) * share;
                (arms, length) = if first > 0.0 {
                    ([arms[0], still], length * share)
                } else {
                    ([still, arms[1]], length * (1.0 - share))
                };
            }
        }
        let (middle, aside) = (0.5 * (arms[0] + arms[1]), GAUSS_OFFSET * (arms[1] - arms[0]));
        // Twice the integrals of c (n · u) times 1, the arm and the arm², by two-point Gauss quadrature.
        let mut sums = [0.0; 3];
        for arm in [middle - aside, middle + aside] {
            let weight = self.pressure * length * (head_on + self.spin * arm);
            sums = [sums[0] + weight, sums[1] + weight * arm, sums[2] + weight * arm * arm];
        }
        self.sum.force -= normal * (0.5 * (sums[0] * head_on + sums[1] * self.spin));
        self.sum.torque -= 0.5 * (sums[1] * head_on + sums[2] * self.spin);
        add_outer(&mut self.sum.sliding, normal, sums[0]);
        self.sum.coupling += normal * sums[1];
        self.sum.turning += sums[2];
    }

    /// All the pressure on a curve acts through its centre, so only the velocity of the centre matters.
    #[inline]
    fn curve(&mut self, curve: &Curve) {
        let (sum, [from, to]) = (&mut *self.sum, curve.ends);
        let chord = from.distance(to);
        if self.pressure == 0.0 || chord < 1e-15 {
            return;
        }
        let even = 0.25 * self.pressure * curve.radius * chord;
        sum.quadratic_drag = [sum.quadratic_drag[0] + even, sum.quadratic_drag[1], sum.quadratic_drag[2] + even];
        let velocity = self.velocity + curve.center.perp() * self.spin;
        if velocity.dot(from) <= 0.0 && velocity.dot(to) <= 0.0 || velocity.length_squared() < 1e-30 {
            return;
        }
        let speed = velocity.length();
        let (ahead, aside) = (velocity / speed, velocity.perp() / speed);
        // The cosine and sine of the angle between the normal and the velocity, at each end of the arc that faces the
        // flow.
        let lead = |normal: Vec2, limit: f32| match ahead.dot(normal) {
            cos @ 0.0.. => (cos, aside.dot(normal)),
            _ => (0.0, limit),
        };
        let ((cos0, sin0), (cos1, sin1)) = (lead(from, -1.0), lead(to, 1.0));
        let cubes = |start: f32, end: f32| (end * end * end - start * start * start) * (1.0 / 3.0);
        // The integrals of cos sin², cos² sin and cos³.
        let (side, mixed) = (cubes(sin0, sin1), -cubes(cos0, cos1));
        let front = sin1 - sin0 - side;
        let weight = 2.0 * self.pressure * curve.radius * speed;
        let columns = [(ahead * front + aside * mixed) * weight, (ahead * mixed + aside * side) * weight];
        let damp = |by: Vec2| columns[0] * ahead.dot(by) + columns[1] * aside.dot(by);
        let (force, coupling) = (columns[0] * (-0.5 * speed), damp(curve.center.perp()));
        sum.force += force;
        sum.torque += curve.center.cross(force);
        let (x, y) = (damp(Vec2::X), damp(Vec2::Y));
        sum.sliding = [sum.sliding[0] + x.x, sum.sliding[1] + x.y, sum.sliding[2] + y.y];
        sum.coupling += coupling;
        sum.turning += curve.center.cross(coupling);
    }
}
