//! A patch: one connected region of one shape's material, with its exact share of that shape's mass.

use crate::geometry::mass::mass_behind;
use crate::geometry::{Convex, MassProperties, Outline, Point};
use crate::math::Vec2;

/// A shape, or a part of one.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Patch {
    /// The caller's number for the shape that it came from.
    pub source: usize,
    /// The outline includes any rounding, so a shape that is made from it has no radius.
    pub outline: Outline,
    /// The exact mass properties at a density of 1. Those of the outline differ slightly where it approximates a curve.
    /// The shares of the parts of a slice add up to the whole in mass, centre and inertia.
    pub share: MassProperties,
    /// Whether the patch is still its whole shape. The shape can then be kept unchanged, with its curves.
    pub whole: bool,
    /// Whether a slice cannot go through it.
    pub resists: bool,
    /// The convex core and the radius that the outline approximates.
    curve: Option<(Vec<Vec2>, f32)>,
}

impl Patch {
    /// The patch of a circle, a capsule or a convex polygon. Returns `None` for a shape with no area.
    pub fn from_convex(source: usize, convex: &Convex, slop: f32) -> Option<Self> {
        let curve = (convex.radius > 0.0).then(|| (convex.points().to_vec(), convex.radius));
        Some(Self {
            source,
            outline: convex.outline(slop)?,
            share: convex.mass(1.0),
            whole: true,
            resists: false,
            curve,
        })
    }

    /// An outline with `radius` of rounding.
    pub fn from_outline(source: usize, core: &Outline, radius: f32, slop: f32) -> Self {
        let curve = (radius > 0.0 && core.is_convex()).then(|| (core.points().to_vec(), radius));
        Self {
            source,
            outline: core.rounded(radius, slop),
            share: core.mass(1.0, radius),
            whole: true,
            resists: false,
            curve,
        }
    }

    /// The patch of a region that was never a shape of its own, and has the material of `source`.
    pub fn from_region(source: usize, outline: Outline) -> Self {
        Self { source, share: outline.mass(1.0, 0.0), outline, whole: false, resists: false, curve: None }
    }

    /// Whether the outline approximates a convex curve.
    pub(super) fn is_curved(&self) -> bool {
        self.curve.is_some()
    }

    /// A part of this patch, with the mass of its outline.
    pub(super) fn part(&self, outline: Outline) -> Self {
        Self::from_region(self.source, outline)
    }

    /// Gives the parts on the two sides of a line shares that add up to this patch's.
    pub(super) fn share_out(&self, parts: &mut [Self], on_line: Point, normal: Point) {
        if let (Some((core, radius)), [_, _]) = (&self.curve, &*parts) {
            for part in parts.iter_mut() {
                let behind = (Point::from(part.share.center) - on_line).dot(normal) < 0.0;
                let exact = mass_behind(core, *radius, 1.0, on_line, if behind { normal } else { -normal });
                // If the line nearly misses the curve, a corner of the polygon can reach farther beyond the line than
                // the curve does.
                if exact.mass > 0.5 * part.share.mass {
                    part.share = exact;
                }
            }
        }
        self.spread_error(parts);
    }

    /// Makes the shares of all the parts of this patch add up to its own. First the density is scaled, and then all the
    /// parts about their common centre.
    pub(super) fn spread_error(&self, parts: &mut [Self]) {
        let sum: MassProperties = parts.iter().map(|part| part.share).sum();
        let mass_scale = self.share.mass / sum.mass;
        let inertia_scale = if sum.inertia > 0.0 { self.share.inertia / sum.inertia } else { mass_scale };
        for Self { share, .. } in parts {
            let center = self.share.center + (share.center - sum.center) * (inertia_scale / mass_scale).sqrt();
            *share = MassProperties { mass: share.mass * mass_scale, center, inertia: share.inertia * inertia_scale };
        }
    }
}
