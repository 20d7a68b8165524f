//! Slices bodies along a segment.

use super::plan::{PieceKind, Plan};
use super::{Piece, Split};
use crate::collision::queries::QueryFilter;
use crate::dynamics::body::BodyIndex;
use crate::dynamics::shape::{Form, Part};
use crate::error::{Result, check};
use crate::features::Edit;
use crate::geometry::cut::Halving;
use crate::geometry::{Convex, cut};
use crate::id::{BodyId, Tagged};
use crate::math::{Aabb, Rotation, Transform, Vec2};
use crate::world::World;

impl World {
    /// Separates every cuttable body wherever the segment goes right across its material, and gives the bodies that
    /// it has replaced, in the order of their ids. A cut that grazes, or stops inside, changes nothing.
    ///
    /// Pieces inherit all that their parent had, joints included, and conserve its mass and momentum. A
    /// [cord](crate::Cord) that the segment touches parts, with an event, and is not in the list.
    ///
    /// ```
    /// use stun2d::{Body, Shape, World};
    /// let mut world = World::default();
    /// world.add_body(Body::dynamic().shape(Shape::rect(4.0, 1.0)))?;
    /// let splits = world.slice([1.0, -5.0], [1.0, 5.0])?;
    /// let areas: Vec<f32> = splits[0].pieces.iter().map(|piece| piece.outlines[0].area()).collect();
    /// assert_eq!(areas, [3.0, 1.0]);
    /// # Ok::<(), stun2d::Error>(())
    /// ```
    #[doc(alias = "cut")]
    pub fn slice(&mut self, from: impl Into<Vec2>, to: impl Into<Vec2>) -> Result<Vec<Split>> {
        self.slice_with(from, to, QueryFilter::new())
    }

    /// Like [`slice`](Self::slice), through only the shapes that `filter` sees. Any other shape that lies across
    /// the cut holds its body together.
    pub fn slice_with(
        &mut self,
        from: impl Into<Vec2>,
        to: impl Into<Vec2>,
        filter: QueryFilter<'_>,
    ) -> Result<Vec<Split>> {
        let stroke = [check::vector("from", from.into())?, check::vector("to", to.into())?];
        let (mut plans, mut parts) = (Vec::new(), 0);
        for (body, index) in self.bodies_along(stroke, &filter) {
            if let Some(plan) = self.plan_slice(index, stroke, &filter) {
                parts += plan.part_count();
                plans.push((body, plan));
            }
        }
        self.core.check_room(parts)?;
        let mut splits = Vec::with_capacity(plans.len());
        for (body, plan) in plans {
            splits.push(Split { body, pieces: self.split(plan) });
        }
        self.notify(Edit::Cut { blade: &[Convex::new(&stroke, 0.0)], filter: &filter });
        Ok(splits)
    }

    /// Like [`slice`](Self::slice) for one body, cuttable or not. It gives no pieces if the body stays whole.
    pub fn slice_body(&mut self, body: BodyId, from: impl Into<Vec2>, to: impl Into<Vec2>) -> Result<Vec<Piece>> {
        let stroke = [check::vector("from", from.into())?, check::vector("to", to.into())?];
        let Some(plan) = self.plan_slice(self.core.graph.bodies.find(body)?, stroke, &QueryFilter::new()) else {
            return Ok(Vec::new());
        };
        self.core.check_room(plan.part_count())?;
        Ok(self.split(plan))
    }

    fn bodies_along(&self, [from, to]: [Vec2; 2], filter: &QueryFilter<'_>) -> Vec<(Tagged<BodyId>, BodyIndex)> {
        let (mut bodies, slop) = (Vec::new(), self.core.tolerances.slop);
        let frame = Transform { position: from, rotation: Rotation::from_direction(to - from) };
        let swathe = Aabb::new(Vec2::ZERO, [from.distance(to), 0.0]).grown(slop);
        for tree in [&*self.core.proxies.level, &self.core.proxies.moving] {
            tree.cast(Aabb::around([from]).grown(slop), to - from, &mut 1.0, |index, _| {
                let part = &self.core.shapes.parts[index];
                if self.core.may_cut(part.shape, filter)
                    && part.convex.aabb(self.core.pose_of_part(index).relative_to(frame)).overlaps(swathe)
                {
                    bodies.push((self.core.graph.bodies.records[part.body].tagged(), part.body));
                }
            });
        }
        bodies.sort_unstable();
        bodies.dedup();
        bodies
    }

    fn plan_slice(&self, body: BodyIndex, stroke: [Vec2; 2], filter: &QueryFilter<'_>) -> Option<Plan> {
        let [from, to] = stroke.map(|end| self.core.graph.bodies.motions[body].pose().to_local(end));
        if let Some(part) = self.lone_part(body) {
            match cut::halve(&part.convex, from, to, self.core.tolerances.slop) {
                Halving::Whole => return None,
                Halving::Halves(halves) => return Some(self.plan_halves(body, part.shape, halves)),
                Halving::Unclear => {}
            }
        }
        let mut material = self.core.material(body);
        for patch in &mut material {
            patch.resists = !self.core.passes_filter(patch.source as u32, filter);
        }
        self.plan_split(body, cut::slice(&material, from, to, self.core.tolerances.slop)?, PieceKind::LikeParent)
    }

    /// The body's only part, if the body is a single solid convex shape.
    fn lone_part(&self, body: BodyIndex) -> Option<&Part> {
        let record = &self.core.graph.bodies.records[body];
        let part = self.core.shapes.parts.get(record.first_part).filter(|_| record.first_part == record.last_part)?;
        let shape = &self.core.shapes.records[part.shape];
        (shape.options.is_solid() && matches!(shape.form(), Form::Convex)).then_some(part)
    }
}
