//! The geometry of a joint's four rows. The last two are the limit and the motor of the coordinate that it drives.
//!
//! | Family | First row | Second row | Last two |
//! |---|---|---|---|
//! | pivot | the gap between the anchors, along an axis | the same, across it | the angle |
//! | slider | the gap across the rail | the angle | the travel |
//! | tether | movement across the line | the same, for a pulley's side `b` | the length |
//! | gear | | | the error |
//!
//! A pulley has no motor. Its last row is the length of its shorter side, which stops the body that reaches a fixed
//! point. Beyond that point the rope would pull the other way, and no Jacobian holds across it.

use super::gear::Gear;
use super::jacobian::JacobianPair;
use super::node::Node;
use super::{BlockInputs, widen};
use crate::dynamics::islands::{Kernel, Plan};
use crate::dynamics::joints::kernels::{Anchors, Pose, Start};
use crate::dynamics::joints::{Family, JointData};
use crate::math::Real;
use crate::math::wide::{Vector, or_last};
use crate::tuning::direct::MAX_FORCED_GAP;
use std::mem::offset_of;
use std::ops::Range;
use stun2d_lanes::{Doubles, Lanes, MAX_WIDTH, Slots};

pub(super) enum LinkageKind {
    /// The axis stays put in the world, except where the force has a cap.
    Pivot {
        axis: Vector<f32>,
        is_rigid: bool,
    },
    /// The rail at the start of the step.
    Slider {
        axis: Vector<f32>,
    },
    /// `ratio` is zero where there is no pulley. `drops` lead from its fixed points to the starts of the levers.
    Tether {
        ratio: f32,
        /// A wrapped rope has fixed points too, but its last row is its motor.
        is_pulley: bool,
        drops: [Vector<f32>; 2],
    },
    Gear(Gear),
}

pub(super) struct Linkage<D> {
    pub form: LinkageKind,
    anchors: Anchors<f32>,
    pub start_angle: f32,
    /// For each end: its lever along the direction of each row's force on it. A force times that is how stiffly it
    /// opposes the body's turning, and the square of a spin times that is how the row's position curves.
    pub radials: [D; 2],
    /// How a tether's length curves with the speeds of its first two rows: one over the lengths that swing.
    pub bends: [f32; 2],
}

/// The columns of the Jacobian for one end, and its radials. `couples` has 1 in the rows that are angles.
#[inline(always)]
fn columns<D: Doubles>(
    [a, b, c, d]: [Vector<f32>; 4],
    lever: Vector<f32>,
    couples: [f64; 4],
    sign: f64,
) -> ([D; 3], D) {
    let x = widen::<D>([a.x, b.x, c.x, d.x]) * D::splat(sign);
    let y = widen::<D>([a.y, b.y, c.y, d.y]) * D::splat(sign);
    let (lever_x, lever_y) = (D::splat(lever.x.into()), D::splat(lever.y.into()));
    ([x, y, lever_x * y - lever_y * x + D::new(couples) * D::splat(sign)], lever_x * x + lever_y * y)
}

/// Gives the frames of a block's joints one by one, and works them out a lanes' worth at a time.
#[derive(Default)]
pub(super) struct Frames {
    lanes: [(Anchors<f32>, Start<f32>); MAX_WIDTH / 2],
    /// The members that those are for.
    members: Range<usize>,
}

impl Frames {
    /// The frame of the member at a place, which is a joint, and is after the last that was asked for. `L` has up
    /// to eight lanes.
    #[inline(always)]
    pub fn next<L: Lanes>(
        &mut self,
        at: usize,
        plan: &Plan<'_>,
        inputs: &BlockInputs<'_>,
    ) -> (Anchors<f32>, Start<f32>) {
        if at >= self.members.end {
            let joints = plan.members[at..].iter().take_while(|member| member.kernel != Kernel::Contact);
            self.members = at..at + joints.take(L::WIDTH).count();
            let joints = &plan.indices[self.members.clone()];
            let slots = Slots::<L>::from_fn(|lane| *or_last(joints, lane));
            let (Anchors { levers, offset }, Start { centers, axis, angle }) = Anchors::new(&slots, inputs.context);
            let quad = |a: Vector<L>, b: Vector<L>| [a.x, a.y, b.x, b.y];
            let lanes = &mut self.lanes;
            L::scatter(quad(levers[0], levers[1]), |lane, quad| lanes[lane].0.levers = Vector::pair(quad));
            L::scatter(quad(centers[0], centers[1]), |lane, quad| lanes[lane].1.centers = Vector::pair(quad));
            L::scatter(quad(offset, axis), |lane, quad| {
                [lanes[lane].0.offset, lanes[lane].1.axis] = Vector::pair(quad);
            });
            lanes.iter_mut().zip(angle.to_array()).for_each(|((_, start), angle)| start.angle = angle);
        }
        self.lanes[at - self.members.start]
    }
}

impl<D: Doubles> Linkage<D> {
    #[inline(always)]
    pub fn new(
        joint: u32,
        family: Family,
        (anchors, start): (Anchors<f32>, Start<f32>),
        inputs: &BlockInputs<'_>,
    ) -> Self {
        let form = match family {
            Family::Pivot => {
                let is_rigid = inputs.context.joint_links[joint as usize].kind.spec().is_rigid;
                LinkageKind::Pivot { axis: Vector::new(1.0, 0.0), is_rigid }
            }
            Family::Slider => LinkageKind::Slider { axis: start.axis },
            Family::Tether => {
                let grounds = Vector::pair(inputs.context.joints.read(joint, offset_of!(JointData, grounds)));
                let [ratio, ..] = inputs.context.joints.read(joint, offset_of!(JointData, ratio));
                let [_, pulls_only, ..] = inputs.context.joints.read(joint, offset_of!(JointData, is_spring_absolute));
                let is_pulley = ratio > 0.0 && pulls_only == 0.0;
                LinkageKind::Tether {
                    ratio,
                    is_pulley,
                    drops: [start.centers[0] - grounds[0], start.centers[1] - grounds[1]],
                }
            }
            Family::Gear => LinkageKind::Gear(Gear::new(joint, inputs)),
        };
        Self { form, anchors, start_angle: start.angle, radials: [D::zero(); 2], bends: [0.0; 2] }
    }

    #[inline(always)]
    pub fn is_pulley(&self) -> bool {
        matches!(self.form, LinkageKind::Tether { is_pulley: true, .. })
    }

    /// Whether it is a pulley or a wrapped rope.
    #[inline(always)]
    pub fn has_fixed_points(&self) -> bool {
        matches!(self.form, LinkageKind::Tether { ratio, .. } if ratio > 0.0)
    }

    /// Sets the joint's first `pairs` for how their nodes have moved, and gives the positions of its rows.
    /// A tether that is shorter than `slop` counts as that long.
    #[inline(always)]
    pub fn follow(&mut self, pairs: &mut [JacobianPair<D>], nodes: &[Node<D>], slop: f32) -> D {
        let ends = pairs[0].nodes;
        let (a, b) = (&nodes[ends[0] as usize].moved, &nodes[ends[1] as usize].moved);
        let Pose { mut levers, shifts, turn_a, gap } = self.anchors.after([(a.shift, a.turn), (b.shift, b.turn)]);
        let (angle, zero) = (f64::from(self.start_angle) + f64::from(b.angle - a.angle), Vector::zero());
        let (directions, couples, position) = match &mut self.form {
            &mut LinkageKind::Pivot { axis, is_rigid } => {
                // Both bodies take the force at one point. At two, a joint that is forced open would turn them.
                if is_rigid && gap.dot(gap) < (MAX_FORCED_GAP * slop) * (MAX_FORCED_GAP * slop) {
                    levers[0] += gap;
                }
                let position = D::new([axis.dot(gap).into(), axis.cross(gap).into(), angle, angle]);
                ([[axis, axis.perp(), zero, zero]; 2], [0.0, 0.0, 1.0, 1.0], position)
            }
            &mut LinkageKind::Slider { axis } => {
                // The rail turns with `a`, whose lever therefore reaches to the point on `b`.
                let axis = turn_a.apply(axis);
                levers[0] += gap;
                let travel = axis.dot(gap).into();
                let position = D::new([axis.cross(gap).into(), angle, travel, travel]);
                ([[axis.perp(), zero, axis, axis]; 2], [0.0, 1.0, 0.0, 0.0], position)
            }
            LinkageKind::Tether { ratio: 0.0, .. } => {
                let (along, length) = gap.normalized();
                self.bends = [1.0 / length.greater(slop), 0.0];
                ([[along.perp(), zero, along, along]; 2], [0.0; 4], widen([0.0, 0.0, length, length]))
            }
            &mut LinkageKind::Tether { ratio, is_pulley, drops } => {
                let (down_a, length_a) = (drops[0] + shifts[0] + levers[0]).normalized();
                let (down_b, length_b) = (drops[1] + shifts[1] + levers[1]).normalized();
                let length = length_a + ratio * length_b;
                self.bends = [1.0 / length_a.greater(slop), ratio / length_b.greater(slop)];
                let (last, [on_a, on_b]) = match (is_pulley, length_a < length_b) {
                    (false, _) => (length, [-down_a, down_b]),
                    (true, true) => (length_a, [-down_a, zero]),
                    (true, false) => (length_b, [zero, down_b]),
                };
                let directions = [[down_a.perp(), zero, -down_a, on_a], [zero, down_b.perp(), down_b * ratio, on_b]];
                (directions, [0.0; 4], widen([0.0, 0.0, length, last]))
            }
            LinkageKind::Gear(gear) => {
                let ends = [ends[0], ends[1], pairs[1].nodes[0], pairs[1].nodes[1]];
                pairs[0].has_next = true;
                let (error, terms) = gear.follow(ends, ends.map(|node| nodes[node as usize].moved));
                for (columns, term) in pairs.iter_mut().flat_map(|pair| &mut pair.columns).zip(terms) {
                    for (column, value) in columns.iter_mut().zip([term.direction.x, term.direction.y, term.arm]) {
                        *column = widen([0.0, 0.0, value, 0.0]);
                    }
                }
                return widen([0.0, 0.0, error, error]);
            }
        };
        (pairs[0].columns[0], self.radials[0]) = columns(directions[0], levers[0], couples, -1.0);
        (pairs[0].columns[1], self.radials[1]) = columns(directions[1], levers[1], couples, 1.0);
        position
    }

    /// How far the positions curve in a sub-step, in which the bodies turn by `turns` and the rows move by `moves`.
    ///
    /// The biased pass aims off by this, so that a point on a circle moves along a chord. Without it, each sub-step
    /// would lose the share (hω)² of the energy of turning. It is taken from the last sub-step's motion, and the lag
    /// loses a little.
    #[inline(always)]
    pub fn drift(&self, turns: [f64; 2], moves: D) -> D {
        // Beyond a radian, the square is no guide.
        let [a, b] = turns.map(|turn| turn.within(-1.0, 1.0));
        let of_levers = self.radials[0] * D::splat(-0.5 * a * a) + self.radials[1] * D::splat(-0.5 * b * b);
        let [first, second, travel, _] = moves.to_array();
        match self.form {
            LinkageKind::Slider { .. } => of_levers - D::new([a * travel, 0.0, 0.0, 0.0]),
            LinkageKind::Tether { .. } => {
                let turn_radius =
                    |across: f64, bend: f32| 0.5 * across.abs() * (across.abs() * f64::from(bend)).lesser(1.0);
                let growth = turn_radius(first, self.bends[0]) + turn_radius(second, self.bends[1]);
                of_levers + D::new([0.0, 0.0, growth, if self.is_pulley() { 0.0 } else { growth }])
            }
            LinkageKind::Pivot { .. } | LinkageKind::Gear(_) => of_levers,
        }
    }
}
