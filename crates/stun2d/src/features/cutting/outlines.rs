//! The outline of a body's material, to draw it with.

use crate::dynamics::body::BodyRef;
use crate::error::{Error, Result, check};
use crate::geometry::Outline;
use crate::geometry::cut::merged_outlines;
use crate::math::Aabb;
use crate::storage::Digest;

impl BodyRef<'_> {
    /// The outline of each connected area of its solid shapes, in its own frame. The outlines have holes, but no seams
    /// between shapes. Curves become polygons, and segments and chains are left out.
    ///
    /// ```
    /// use stun2d::{Body, Shape, World};
    /// let mut world = World::default();
    /// let wall = world.add_body(Body::fixed().shapes((0..5).map(|x| Shape::rect(1.0, 1.0).offset([x as f32, 0.0]))))?;
    /// let outlines = world.body(wall)?.outlines();
    /// assert_eq!((outlines.len(), outlines[0].points().len(), outlines[0].area()), (1, 4, 5.0));
    /// # Ok::<(), stun2d::Error>(())
    /// ```
    #[doc(alias = "contour", alias = "silhouette")]
    pub fn outlines(self) -> Vec<Outline> {
        let core = &self.world.core;
        merged_outlines(&core.outlines(&core.material_shapes(self.index)), None, core.tolerances.slop)
    }

    /// Like [`outlines`](Self::outlines), clipped to a box in its own frame. The cost follows the box, not the body.
    ///
    /// # Errors
    /// If the box is not finite, or is inside out.
    pub fn outlines_in(self, region: Aabb) -> Result<Vec<Outline>> {
        let core = &self.world.core;
        let shapes = core.shapes_in(self.index, self.surroundings(region)?);
        Ok(merged_outlines(&core.outlines(&shapes), Some(region), core.tolerances.slop))
    }

    /// A number that changes whenever [`outlines_in`](Self::outlines_in) does for this box, and is much quicker to get.
    /// It depends only on the material that is there now, so it also shows what a rollback or a load has changed. It may
    /// also change after an edit to another part of a shape that reaches into the box.
    ///
    /// # Errors
    /// As for [`outlines_in`](Self::outlines_in).
    pub fn outline_hash(self, region: Aabb) -> Result<u64> {
        let core = &self.world.core;
        let hash_of = |part: u32| core.digest(|hasher| core.shapes.parts[part].convex.add_to(hasher));
        // A sum does not depend on the order of the parts.
        Ok(core.parts_in(self.index, self.surroundings(region)?).into_iter().map(hash_of).fold(0, u64::wrapping_add))
    }

    /// The box in which material can affect the outline in `region`.
    fn surroundings(self, region: Aabb) -> Result<Aabb> {
        let (min, max) = (check::vector("region.min", region.min)?, check::vector("region.max", region.max)?);
        if min.x > max.x || min.y > max.y {
            return Err(Error::invalid("region.max", format_args!("is {max}; give a corner that is not below {min}")));
        }
        Ok(region.grown(self.world.core.tolerances.speculative))
    }
}
