//! A joint as rows: what each does, and the forces that they leave. A spring has a set of rows of its own.

use super::freedom::{CoordinateRows, has_limit};
use super::jacobian::{effective_mass, speeds};
use super::linkage::{Linkage, LinkageKind};
use super::node::Node;
use super::row::{Role, Row};
use super::rows::Rows;
use super::stiffness::Scales;
use super::system::System;
use super::{BlockInputs, narrow};
use crate::collision::sat::FAR;
use crate::dynamics::islands::{Member, Plan};
use crate::dynamics::joints::kernels::bearable_share;
use crate::dynamics::joints::{DriveData, Family, JointData};
use crate::math::Real;
use crate::math::wide::{Turn, Vector, flush};
use crate::tuning::direct::{FLUTTER_DAMPING, JOINT_PLAY, MAX_ANGLE_CLOSED, MIN_GEAR_RATIO};
use std::mem::offset_of;
use std::ops::Range;
use stun2d_lanes::Doubles;

pub(super) struct JointRows<D> {
    index: u32,
    /// In the system: its own, and then its spring's, if it has one.
    pub rows: Range<usize>,
    pair: u32,
    pub nodes: [usize; 2],
    pub linkage: Linkage<D>,
    /// The force that each row's unit of impulse amounts to: for an angle, that at the rim of the smaller body.
    pub leverage: D,
    /// Whether it is a pivot whose force has a cap.
    pub is_capped: bool,
    /// Whether it is a pivot that turns, and has no motor.
    is_free_hinge: bool,
    /// The linear and the angular impulse that it may give in the step, and those that it has given.
    strengths: [f32; 2],
    given: (Vector<f32>, f32),
    pub is_broken: bool,
}

#[inline(always)]
fn read_drive(joint: u32, offset: usize, inputs: &BlockInputs<'_>) -> DriveData {
    let joints = inputs.context.joints;
    bytemuck::must_cast([joints.read(joint, offset), joints.read(joint, offset + 16), joints.read(joint, offset + 32)])
}

/// The mass that a force between the centres of two bodies meets.
#[inline(always)]
fn reduced_mass<D>([a, b]: [&Node<D>; 2]) -> f64 {
    1.0 / (1.0 / a.body_mass + 1.0 / b.body_mass)
}

impl<D: Doubles> JointRows<D> {
    /// Adds the joint's rows to the system.
    #[inline(always)]
    pub fn new(
        (member, index, family): (&Member, u32, Family),
        mut linkage: Linkage<D>,
        plan: &Plan<'_>,
        inputs: &BlockInputs<'_>,
        (nodes, scales): (&[Node<D>], &Scales),
        system: &mut System<D>,
    ) -> Self {
        let (step, pairs) = (&inputs.context.step, &mut system.jacobian[member.pair as usize..]);
        let ends = pairs[0].nodes;
        let position = linkage.follow(pairs, nodes, step.tolerances.slop);
        let mass = effective_mass(&system.jacobian, member.pair, nodes);
        let angular = read_drive(index, offset_of!(JointData, angular), inputs);
        let linear = read_drive(index, offset_of!(JointData, linear), inputs);
        let [force_x, force_y, _, lateral_force] = inputs.context.joints.read(index, offset_of!(JointData, force));
        let [_, break_force, break_torque, broken] = inputs.context.joints.read(index, offset_of!(JointData, ratio));

        let [absolute, pulls_only, ..] = inputs.context.joints.read(index, offset_of!(JointData, is_spring_absolute));
        // A row whose range has no low end only pulls. A spring does so only while it is past its `rest`.
        let one_sided = |row: Row, rest: f32| {
            if pulls_only > 0.0 { Row { range: [f64::NEG_INFINITY, rest.into()], ..row } } else { row }
        };

        let (a, b) = (&nodes[ends[0] as usize], &nodes[ends[1] as usize]);
        let hold = Row { role: Role::Hold, weight: 1.0, cap: f64::INFINITY, play: [JOINT_PLAY; 2], ..Row::IDLE };
        let length = CoordinateRows {
            scales,
            hold: Row { unit: step.tolerances.meter, most_closing: FAR, ..hold },
            leverage: 1.0,
            is_spring_absolute: absolute > 0.0,
        };
        let hold = Row { weight: scales.turning, most_closing: MAX_ANGLE_CLOSED, ..hold };
        let angle = CoordinateRows { hold, leverage: 1.0 / f64::from(a.max_extent.lesser(b.max_extent)), ..length };
        let owner = plan.ends[2 * member.pair as usize..].iter().find(|&&node| (node as usize) < plan.dynamic_count);
        let machine = owner.map_or(0, |&owner| plan.machines[owner as usize]);
        let rigidity = scales.rigidity_of_machine(nodes[machine as usize].machine_mass);
        let (first, room) = system.add_rows();
        let (mut is_capped, mut is_free_hinge, mut leverage) = (false, false, [1.0; 4]);
        // The rows of each family are made apart, so that what the family has no use for costs nothing.
        macro_rules! rows {
            ($($row:expr),*) => { Rows::new(&[$($row),*], member, position, mass, rigidity, scales.h) };
        }
        match &linkage.form {
            // A plain hinge, of which chains are made.
            LinkageKind::Pivot { .. } if linear.hertz < 0.0 && angular.motor_max == 0.0 && !has_limit(&angular) => {
                is_free_hinge = true;
                let point = length.hold;
                *room = rows![Row { force: force_x, ..point }, Row { force: force_y, ..point }, Row::IDLE, Row::DAMPER];
                leverage[2..].fill(angle.leverage);
            }
            LinkageKind::Pivot { .. } => {
                let point = length.point(&linear, reduced_mass([a, b]), step.dt);
                is_capped = 0.0 < point.cap && point.cap < scales.most_force;
                is_free_hinge = angular.motor_max == 0.0 && angular.low < angular.high;
                let speed = angular.motor_speed - angular.correction * linkage.start_angle / step.dt;
                let turning =
                    if is_free_hinge { Row::DAMPER } else { angle.motor(&DriveData { motor_speed: speed, ..angular }) };
                *room = rows![
                    Row { force: force_x, ..point },
                    Row { force: force_y, ..point },
                    angle.limit(&angular),
                    turning
                ];
                leverage[2..].fill(angle.leverage);
            }
            LinkageKind::Slider { .. } => {
                let turning = if angular.low == angular.high { angle.limit(&angular) } else { angle.motor(&angular) };
                *room = rows![
                    Row { force: lateral_force, ..length.hold },
                    turning,
                    length.limit(&linear),
                    length.motor(&linear)
                ];
                leverage[1] = angle.leverage;
            }
            LinkageKind::Tether { .. } => {
                let across = Row { unit: step.tolerances.meter, ..Row::DAMPER };
                let last = if linkage.is_pulley() {
                    Row {
                        range: [step.tolerances.slop.into(), f64::INFINITY],
                        force: linear.motor_force,
                        ..length.hold
                    }
                } else {
                    one_sided(length.motor(&linear), -1.0)
                };
                *room = rows![across, across, length.limit(&linear), last];
            }
            LinkageKind::Gear(gear) => {
                let [first, second] = gear.turns().map(|turns| if turns { angle } else { length });
                let ratio = f64::from(gear.ratio).abs().greater(MIN_GEAR_RATIO);
                let weight = first.hold.weight.greater(second.hold.weight / (ratio * ratio));
                *room = rows![Row::IDLE, Row::IDLE, Row { weight, ..first.limit(&linear) }, Row::IDLE];
            }
        }
        let has_spring = if family == Family::Pivot { angular.hertz } else { linear.hertz } > 0.0;
        if has_spring {
            let (driven, drive) = if family == Family::Pivot { (angle, angular) } else { (length, linear) };
            let (_, room) = system.add_rows();
            *room = rows![
                Row::IDLE,
                Row::IDLE,
                one_sided(driven.spring(&drive, mass.to_array()[2]), drive.target),
                Row::IDLE
            ];
        }
        Self {
            index,
            rows: first..first + 1 + usize::from(has_spring),
            pair: member.pair,
            nodes: [ends[0] as usize, ends[1] as usize],
            linkage,
            leverage: D::new(leverage),
            is_capped,
            is_free_hinge,
            strengths: [break_force * step.dt, break_torque * step.dt],
            given: Default::default(),
            is_broken: broken > 0.0,
        }
    }

    /// Brings the Jacobian and the positions up to date with how the nodes have moved.
    #[inline(always)]
    pub fn follow(&mut self, nodes: &[Node<D>], system: &mut System<D>, slop: f32) {
        let position = self.linkage.follow(&mut system.jacobian[self.pair as usize..], nodes, slop);
        for rows in &mut system.rows[self.rows.clone()] {
            rows.position = position;
        }
    }

    /// Works out the speeds of the rows, and how they drift, from the system's velocities.
    #[inline(always)]
    pub fn foresee_drift(&self, system: &mut System<D>) {
        let h = system.h;
        // A free hinge has no use for its speeds.
        let speed = if self.is_free_hinge && !system.rows[self.rows.start].has_bounds {
            D::zero()
        } else {
            speeds(&system.jacobian, self.pair, &system.velocities)
        };
        let turn = |end: usize| h * system.velocities[self.nodes[end]].to_array()[2];
        let drift = self.linkage.drift([turn(0), turn(1)], speed * D::splat(h));
        let rows = &mut system.rows[self.rows.start];
        (rows.speed, rows.drift) = (speed, drift);
    }

    /// Weighs the row that damps a free hinge's flutter, from the forces of the last step.
    #[inline(always)]
    pub fn damp_flutter(&self, nodes: &[Node<D>], system: &mut System<D>) {
        if self.is_free_hinge {
            let (rows, [on_a, on_b]) = (&mut system.rows[self.rows.start], self.linkage.radials);
            let twists =
                (D::sums([on_a * rows.impulse, on_b * rows.impulse, D::zero()]).abs() * D::splat(system.h)).to_array();
            let [a, b] = [nodes[self.nodes[0]].mass.as_array()[2], nodes[self.nodes[1]].mass.as_array()[2]];
            let critical =
                2.0 * (twists[0] * a).lesser(twists[1] * b).sqrt().lesser(twists[0].lesser(twists[1]) + a.lesser(b));
            rows.weight = rows.weight + D::new([0.0, 0.0, 0.0, FLUTTER_DAMPING * critical]);
        }
    }

    /// A tether has a geometric stiffness of its own: its tension over its length. This weighs the rows across it with
    /// the excess of that, for `scale` times the rows' impulses.
    #[inline(always)]
    pub fn steady_line(&self, nodes: &[Node<D>], system: &mut System<D>, scale: f64) {
        if matches!(self.linkage.form, LinkageKind::Tether { .. }) {
            let (rows, mut tension) = (&mut system.rows[self.rows.clone()], 0.0);
            for rows in rows.iter() {
                let [_, _, limit, motor] = rows.impulse.to_array();
                tension += if self.linkage.is_pulley() { limit } else { limit + motor };
            }
            let resolved = 0.5 * reduced_mass(self.nodes.map(|node| &nodes[node]));
            let excess = |bend: f32| (system.h * scale * tension.abs() * f64::from(bend) - resolved).greater(0.0);
            let [_, _, limit, motor] = rows[0].weight.to_array();
            rows[0].weight = D::new([excess(self.linkage.bends[0]), excess(self.linkage.bends[1]), limit, motor]);
        }
    }

    /// A row's bounds are an interval, but a point's cap is a disc. So the point's first row is turned along the force
    /// that is asked for. The second then turns that force, and is the less stiff the further that is past the cap.
    #[inline(always)]
    pub fn face_force(&mut self, system: &mut System<D>, span: f64) {
        let (LinkageKind::Pivot { axis, .. }, rows) = (&mut self.linkage.form, &mut system.rows[self.rows.start])
        else {
            return;
        };
        let [cap, ..] = rows.cap.to_array();
        let ([stiffness, _, limit, motor], cap) = (rows.stiffness.to_array(), cap * span);
        rows.stiffness = D::new([stiffness, stiffness, limit, motor]);
        let [x, y, ..] = rows.demand(span).to_array();
        let size = (x * x + y * y).sqrt();
        if size > 0.0 {
            let (cos, sin) = (x / size, y / size);
            *axis = Turn { cos: cos as f32, sin: sin as f32 }.apply(*axis).normalized().0;
            let columns = system.jacobian[self.pair as usize].columns.as_flattened_mut();
            let own = [&mut rows.position, &mut rows.speed, &mut rows.previous, &mut rows.steady];
            for values in columns.iter_mut().chain(&mut self.linkage.radials).chain(own) {
                let [x, y, third, fourth] = values.to_array();
                *values = D::new([cos * x + sin * y, cos * y - sin * x, third, fourth]);
            }
        }
        // Its guess shrinks with it. A force that kept its old direction would drive the body round in a circle.
        let shares = D::new([1.0, if size > cap { cap / size } else { 1.0 }, 1.0, 1.0]);
        (rows.stiffness, rows.steady) = (rows.stiffness * shares, rows.steady * shares);
        let (is_point, is_capped) =
            (D::zero().less(D::new([1.0, 1.0, 0.0, 0.0])), D::splat(cap).less(D::new([size, 0.0, 0.0, 0.0])));
        rows.is_free = (rows.is_free | is_point) & !is_capped;
        rows.is_high = rows.is_high | is_capped;
    }

    /// What these impulses of the rows give to `b`, with the angular part about its anchor.
    #[inline(always)]
    fn on_b(&self, impulse: D, system: &System<D>) -> (Vector<f32>, f32) {
        let [_, second, third, fourth] = narrow(impulse);
        let (impulse, angular) = match &self.linkage.form {
            LinkageKind::Pivot { .. } => (impulse, if self.is_free_hinge { third } else { third + fourth }),
            LinkageKind::Slider { .. } => (impulse, second),
            LinkageKind::Tether { .. } => (impulse * D::new([0.0, 0.0, 1.0, 1.0]), 0.0),
            LinkageKind::Gear(gear) => return (gear.output.direction * third, gear.output.arm * third),
        };
        let [x, y, _] = system.jacobian[self.pair as usize].columns[1];
        (Vector::new((x * impulse).sum() as f32, (y * impulse).sum() as f32), angular)
    }

    /// The sum of the gaps between its anchors that a closing pass is to close.
    #[inline(always)]
    pub fn gap_to_close(&self, system: &System<D>) -> f64 {
        let [first, second, third, _] = system.rows[self.rows.start].closing().to_array();
        match self.linkage.form {
            LinkageKind::Pivot { .. } => first + second,
            LinkageKind::Slider { .. } | LinkageKind::Tether { .. } => first + third,
            LinkageKind::Gear(_) => 0.0,
        }
    }

    #[inline(always)]
    pub fn can_break(&self) -> bool {
        self.strengths[0].lesser(self.strengths[1]) < f32::INFINITY
    }

    #[inline(always)]
    fn latest_impulse(&self, system: &System<D>) -> (Vector<f32>, f32) {
        let mut sum = D::zero();
        for rows in &system.rows[self.rows.clone()] {
            sum = sum + rows.impulse;
        }
        self.on_b(sum, system)
    }

    /// The share of the last pass's impulses that is within its strength.
    #[inline(always)]
    pub fn bearable_share(&self, system: &System<D>) -> f32 {
        let (linear, angular) = self.latest_impulse(system);
        let turning = [self.given.1, angular].map(|impulse| Vector::new(impulse, 0.0));
        bearable_share(self.given.0, linear, self.strengths[0]).lesser(bearable_share(
            turning[0],
            turning[1],
            self.strengths[1],
        ))
    }

    /// Counts the last pass's impulses against its strength.
    #[inline(always)]
    pub fn count(&mut self, system: &System<D>) {
        let (linear, angular) = self.latest_impulse(system);
        self.given.0 += linear;
        self.given.1 += angular;
    }

    /// Keeps the forces and the coordinates for the next step.
    #[inline(always)]
    pub fn store_impulses(&self, inputs: &BlockInputs<'_>, nodes: &[Node<D>], system: &System<D>) {
        let (joints, rate) = (inputs.context.joints, D::splat(inputs.context.step.rate.into()));
        let rows = &system.rows[self.rows.clone()];
        let (own, of_spring) =
            (rows[0].previous * rate, if rows.len() > 1 { rows[1].previous * rate } else { D::zero() });
        let (force, torque) = self.on_b(own + of_spring, system);
        let ([lateral, second, limit, motor], [_, _, spring, _]) = (narrow(own), narrow(of_spring));
        let [_, _, position, _] = narrow(rows[0].position);
        let [a, b] = self.nodes.map(|node| narrow(nodes[node].shift)[2]);
        let (driven, angle) = ([spring, motor, limit, position], self.linkage.start_angle + (b - a));
        let store = |offset: usize, values: [f32; 4]| joints.write(self.index, offset, values.map(flush));
        let (angular, linear) =
            (offset_of!(JointData, angular.spring_force), offset_of!(JointData, linear.spring_force));
        match self.linkage.form {
            LinkageKind::Pivot { .. } => store(angular, driven),
            LinkageKind::Slider { .. } => {
                let [low, high, ..] = joints.read(self.index, offset_of!(JointData, angular));
                store(angular, if low == high { [0.0, 0.0, second, angle] } else { [0.0, second, 0.0, angle] });
                store(linear, driven);
            }
            // A gear that nothing can turn would store up its error for ever.
            LinkageKind::Gear(_) if effective_mass(&system.jacobian, self.pair, nodes).sum() == 0.0 => {
                store(linear, [0.0; 4])
            }
            LinkageKind::Tether { .. } | LinkageKind::Gear(_) => store(linear, driven),
        }
        store(offset_of!(JointData, force), [force.x, force.y, torque, lateral]);
        self.mark_if_broken(inputs);
    }

    #[inline(always)]
    pub fn mark_if_broken(&self, inputs: &BlockInputs<'_>) {
        if self.is_broken {
            let joints = inputs.context.joints;
            let [ratio, force, torque, _] = joints.read(self.index, offset_of!(JointData, ratio));
            joints.write(self.index, offset_of!(JointData, ratio), [ratio, force, torque, 1.0]);
        }
    }
}
