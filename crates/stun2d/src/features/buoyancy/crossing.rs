//! Finds a body that passed through water within one step, and is dry at both ends of the step.
//!
//! The body is tested at poses along its path, with the same test as at the end of a step, so waves and hulls count.
//! Between two poses, no point moves farther than the body's thickness. The poses therefore overlap, and the body
//! cannot tunnel through even the thinnest sheet of water. A body that moves less than its thickness needs no extra
//! pose.

use super::tuning::MAX_CROSSING_POSES;
use super::{HullInteriors, PosedBody, Region, WaterClipper};
use crate::dynamics::body::Motion;
use crate::math::Real;

/// The farthest that a point of a body has moved in the last step.
#[inline]
fn travel(motion: &Motion) -> f32 {
    motion.center.distance(motion.previous_center) + motion.turn.abs() * motion.turn_radius
}

impl PosedBody<'_> {
    /// Whether the body moved so far in the last step that it may have passed through water between the two ends.
    #[inline]
    pub fn may_have_crossed(&self) -> bool {
        travel(self.motion) > self.motion.thickness
    }

    /// The body a `share` of the way through the last step, which took `dt` and ended at this placement.
    fn rewound(&self, share: f32, dt: f32) -> Self {
        let (center, rotation) = self.motion.sweep().center_and_rotation_at(share);
        Self {
            center: self.upright.of(center),
            rotation: self.upright.rotation.inverse() * rotation,
            time: self.time - f64::from((1.0 - share) * dt),
            interiors: HullInteriors { share_of_step: Some(share), ..self.interiors },
            ..*self
        }
    }
}

impl WaterClipper {
    /// The share of the last step at which a body was first found in a region, if it was. The body is now at `end`.
    pub fn crossing(&mut self, region: &Region, end: PosedBody<'_>, dt: f32) -> Option<f32> {
        let path = [end.upright.of(end.motion.previous_center), end.center];
        let poses_a_step = travel(end.motion) / end.motion.thickness;
        let first_wet = |[from, to]: [f32; 2]| {
            let count = ((to - from) * poses_a_step + 1.0).lesser(MAX_CROSSING_POSES) as u32;
            let mut shares = (0..count).map(|pose| from + (to - from) * ((pose as f32 + 0.5) / count as f32));
            shares.find(|&share| self.is_wet([(0, region)], end.rewound(share, dt)))
        };
        region.spans_near(path, end.body.max_extent).filter_map(first_wet).reduce(Real::lesser)
    }
}
