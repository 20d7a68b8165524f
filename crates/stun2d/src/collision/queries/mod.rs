//! Spatial queries: ray casts, shape casts, overlaps, nearest points, and tests between two shapes.
//!
//! A BVH finds convex parts in an order that depends on its history. For determinism, every query therefore sorts its
//! results, or keeps the least result by a total order. The parts of one shape give one result.

mod calls;
mod cast;
mod contacts;
mod filter;
mod joins;
mod overlap;
mod pairs;
mod results;
mod separation;

use cast::{RayCast, ShapeCast};
pub use filter::QueryFilter;
pub(crate) use filter::StoredFilter;
pub use results::{CastHit, ContactPoint, ManifoldPoint, NearestPoint, Overlap, Separation, SweptHit};

use crate::collision::bvh::Bvh;
use crate::collision::narrow_phase::CollisionView;
use crate::dynamics::shape::Part;
use crate::geometry::Convex;
use crate::math::Transform;

/// A shape that is ready to be cast or tested for overlap. Make it once with [`World::probe`](crate::World::probe)
/// or [`Probe::new`], and use it anywhere, as often as you like. Two probes can also be tested against each other.
///
/// ```
/// use stun2d::{Body, QueryFilter, Shape, World};
///
/// let (mut world, mut found) = (World::default(), Vec::new());
/// let wall = world.add_body(Body::fixed().shape(Shape::rect(2.0, 4.0)))?;
/// let reach = world.probe(&Shape::circle(1.5))?;
/// world.overlap_shape(&reach, [2.0, 0.0], QueryFilter::new(), &mut found)?;
/// assert_eq!(found[0].body.id, wall);
/// # Ok::<(), stun2d::Error>(())
/// ```
#[derive(Clone, Debug)]
#[doc(alias = "b2ShapeProxy")]
pub struct Probe {
    convexes: Vec<Convex>,
    slop: f32,
}

/// The shapes of a world that a filter lets through.
#[derive(Clone, Copy)]
struct Search<'a> {
    pub view: CollisionView<'a>,
    pub filter: QueryFilter<'a>,
}

impl<'a> Search<'a> {
    /// The BVHs that may hold a part that passes the filter.
    #[inline]
    fn trees(&self) -> impl Iterator<Item = &'a Bvh> {
        let proxies = self.view.proxies;
        let trees = [&*proxies.level, &proxies.moving, &proxies.sensors];
        trees
            .into_iter()
            .zip(self.filter.layers())
            .filter_map(|(tree, wanted)| (wanted && !tree.is_empty()).then_some(tree))
    }

    /// A part and its body's pose, unless the filter leaves it out.
    #[inline]
    fn admit(&self, index: u32) -> Option<(&'a Part, Transform)> {
        let CollisionView { bodies, shapes, .. } = self.view;
        let part = &shapes.parts[index];
        self.filter.admits(part, shapes, bodies).then(|| (part, bodies.motions[part.body].pose()))
    }
}
