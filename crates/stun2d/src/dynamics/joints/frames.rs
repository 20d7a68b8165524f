//! Checks the anchors, axis and angle of a new joint, and brings them into the frames of its bodies.

use super::setup::measure;
use super::{Family, Joint, JointData};
use crate::dynamics::body::Motion;
use crate::error::{Error, Result, check};
use crate::math::{Rotation, Transform, Vec2};

impl Joint {
    /// Checks all that can be checked without its bodies.
    pub(super) fn check(&self) -> Result {
        let shared = ("anchor", self.anchor);
        let on_a = [("anchor_a", self.anchor_a), ("local_anchor_a", self.local_anchor_a)];
        let on_b = [("anchor_b", self.anchor_b), ("local_anchor_b", self.local_anchor_b)];
        let own = [
            ("axis", self.axis),
            ("ground_a", self.ground_a),
            ("ground_b", self.ground_b),
            ("target", self.target),
            ("offset", self.offset),
        ];
        self.options.check(self.kind)?;
        self.kind.check_keys(&own.map(|(key, point)| (key, point.is_some())))?;
        self.kind.check_keys(&[
            ("angle", self.angle.is_some()),
            ("start_angle", self.start_angle.is_some()),
            ("joint_a", self.joint_a.is_some()),
            ("joint_b", self.joint_b.is_some()),
        ])?;
        for (key, point) in [shared].into_iter().chain(on_a).chain(on_b) {
            self.kind.require(key, |kind| point.is_none() || kind.family() != Family::Gear)?;
            check::vector(key, point.unwrap_or_default())?;
        }
        own.into_iter().try_for_each(|(key, point)| check::vector(key, point.unwrap_or_default()).map(drop))?;
        at_most_one(&[shared, on_a[0], on_a[1]])?;
        at_most_one(&[shared, on_b[0], on_b[1]])?;
        at_most_one(&[("axis", self.axis), ("local_axis", self.local_axis)])
    }

    /// What the solver knows of it, between two bodies. It has been checked, and its drives are still to be set.
    pub(super) fn data(&self, bodies: [&Motion; 2]) -> Result<JointData> {
        let poses @ [a, b] = bodies.map(Motion::pose);
        let mut data = JointData { axis: self.axis_in(a)?, ..JointData::default() };
        data.reference = match (self.angle, self.reference_angle) {
            (Some(angle), _) => Rotation::new(check::number("angle", angle)?),
            (_, Some(angle)) => Rotation::new(check::number("reference_angle", angle)?),
            _ if self.kind.takes("angle") => Rotation::new(b.rotation.angle() - a.rotation.angle()),
            _ => a.rotation.inverse() * b.rotation,
        };
        data.anchors = self.anchors_in(bodies, &data)?;
        if self.kind.takes("ground_a") {
            data.grounds = [required("ground_a", self.ground_a)?, required("ground_b", self.ground_b)?];
            data.ratio = self.options.ratio.unwrap_or(1.0);
        }
        data.angular.position = check::number("start_angle", self.start_angle.unwrap_or(0.0))?;
        (data.angular.position, data.linear.position) = measure(self.kind, &data, poses);
        Ok(data)
    }

    fn axis_in(&self, a: Transform) -> Result<Vec2> {
        match self.local_axis {
            Some(axis) => check::direction("local_axis", axis),
            None if self.kind.takes("axis") => {
                Ok(a.rotation.inverse() * check::direction("axis", required("axis", self.axis)?)?)
            }
            None => Ok(Vec2::X),
        }
    }

    /// Each anchor in the frame of its body. `data` has the axis and the reference already.
    fn anchors_in(&self, bodies: [&Motion; 2], &JointData { axis, reference, .. }: &JointData) -> Result<[Vec2; 2]> {
        let [a, b] = bodies.map(Motion::pose);
        let given_a = self.anchor.or(self.anchor_a).or(self.local_anchor_a.map(|local| a * local));
        let given_b = self.anchor.or(self.anchor_b).or(self.local_anchor_b.map(|local| b * local));
        // Two separate anchors and no offset tell a motor joint to drive those anchors together.
        let has_two_anchors = self.anchor.is_none() && given_a.is_some() && given_b.is_some();
        if self.kind.takes("offset") && (self.offset.is_some() || !has_two_anchors) {
            let in_b = self.local_anchor_b.or(given_b.or(given_a).map(|point| b.to_local(point))).unwrap_or_default();
            return Ok([self.offset.unwrap_or(a.to_local(b.position)) + reference * in_b, in_b]);
        }
        let [on_a, on_b] = match self.kind.family() {
            Family::Gear => [Vec2::ZERO; 2],
            Family::Tether => [
                required("anchor_a", given_a.or(self.a.map(|_| bodies[0].center)))?,
                given_b.unwrap_or(bodies[1].center),
            ],
            Family::Pivot | Family::Slider => {
                let shared = given_a.or(given_b).unwrap_or(bodies[1].center);
                [given_a.unwrap_or(shared), given_b.unwrap_or(shared)]
            }
        };
        let in_b = self.local_anchor_b.unwrap_or(b.to_local(on_b));
        let in_a = if self.kind.takes("target") {
            a.to_local(self.target.unwrap_or(on_b))
        } else if self.local_anchor_a.or(self.local_anchor_b).is_some() {
            self.local_anchor_a.unwrap_or(a.to_local(on_a))
        } else {
            // With anchors in the world, a slider's travel counts from now.
            let is_slider = self.kind.family() == Family::Slider;
            let travel = if is_slider { (a.to_local(on_b) - a.to_local(on_a)).dot(axis) } else { 0.0 };
            a.to_local(on_a) + axis * travel
        };
        Ok([in_a, in_b])
    }
}

pub(super) fn required<T>(key: &str, value: Option<T>) -> Result<T> {
    value.ok_or_else(|| Error::invalid(key, "is missing; this joint needs it"))
}

/// Refuses two keys that say the same thing.
fn at_most_one(keys: &[(&str, Option<Vec2>)]) -> Result {
    let mut given = keys.iter().filter(|(_, value)| value.is_some());
    match (given.next(), given.next()) {
        (Some((first, _)), Some((second, _))) => {
            Err(Error::invalid(first, format_args!("and {second} are both given; keep one")))
        }
        _ => Ok(()),
    }
}
