//! The convex parts of shapes, as a particle meets them.

use crate::collision::narrow_phase::CollisionView;
use crate::dynamics::body::BodyIndex;
use crate::dynamics::shape::{Filter, Layer};
use crate::geometry::Convex;
use crate::math::{Aabb, Real, Transform, Vec2};
use crate::storage::Lean;

/// The least cosine between a one-way platform's direction and the normal at which it holds a particle.
const ONE_WAY_COSINE: f32 = 0.5;

#[derive(Clone, Copy)]
pub(super) struct Solid {
    /// In the frame of its body.
    pub convex: Convex,
    pub body: BodyIndex,
    pub part: u32,
    pub shape: u32,
    pub pose: Transform,
    pub filter: Filter,
    /// Whether liquid flows through it. So it does through a character, which in a plane would be a dam, and could not wade.
    pub is_porous: bool,
    /// If it acts on one side only: the direction of that side, and the least cosine from it.
    side: Option<(Vec2, f32)>,
}

/// Lists the solid parts that may be in a box. The level's come last, and the order does not depend on the trees.
pub(super) fn find_solids(view: CollisionView<'_>, aabb: Aabb, solids: &mut Vec<Solid>) {
    solids.clear();
    for layer in [Layer::Moving, Layer::Level] {
        view.proxies.tree(layer).for_each_overlap(aabb, |index| {
            let part = &view.shapes.parts[index];
            let shape = &view.shapes.records[part.shape];
            let (start, end) = part.convex.edge(0);
            let open_side = part.one_sided.then(|| (-(end - start).normalize_or_zero().perp(), 0.0));
            solids.push_lean(Solid {
                convex: part.convex,
                body: part.body,
                part: index,
                shape: part.shape,
                pose: view.bodies.motions[part.body].pose(),
                filter: shape.options.filter,
                is_porous: view.bodies.records[part.body].options.active_character().is_some(),
                side: shape.one_way().map(|direction| (direction, ONE_WAY_COSINE)).or(open_side),
            });
        });
    }
    solids.sort_unstable_by_key(|solid| (solid.body, solid.part));
}

impl Solid {
    /// The outward normal of the surface where it is nearest to a local point, and the point's height above it.
    #[inline]
    pub fn nearest(&self, point: Vec2) -> (Vec2, f32) {
        let Convex { padded, radius, count } = self.convex;
        let (mut offset, mut is_inside) = (point - padded[0], count > 2);
        let mut outward = Vec2::Y;
        for edge in 0..if count > 2 { count as usize } else { count as usize - 1 } {
            let (start, end) = self.convex.edge(edge);
            let (along, from_start) = (end - start, point - start);
            is_inside &= along.cross(from_start) > 0.0;
            let own = from_start - along * (from_start.dot(along) / along.length_squared()).within(0.0, 1.0);
            if edge == 0 || own.length_squared() < offset.length_squared() {
                (offset, outward) = (own, -along.perp());
            }
        }
        let distance = if is_inside { -offset.length() } else { offset.length() };
        let normal = if distance.abs() > 1e-12 { offset / distance } else { outward.normalize_or_zero() };
        (normal, distance - radius)
    }

    pub fn has_one_side(&self) -> bool {
        self.side.is_some()
    }

    /// Whether it acts on a point that has this local normal and height.
    #[inline]
    pub fn holds(&self, normal: Vec2, height: f32) -> bool {
        !self.is_porous && self.side.is_none_or(|(side, least)| height > 0.0 && normal.dot(side) > least)
    }
}
