//! Slices bodies along a segment, or along a path of segments.

use super::loose::Fall;
use super::plan::{PieceKind, Plan};
use super::{Piece, Split, bounds_of};
use crate::collision::queries::QueryFilter;
use crate::dynamics::body::BodyIndex;
use crate::dynamics::shape::{Form, Part};
use crate::error::{Error, Result, check};
use crate::features::Edit;
use crate::geometry::cut::{Halving, Patch};
use crate::geometry::{Convex, cut};
use crate::id::BodyId;
use crate::math::{Aabb, Rotation, Transform, Vec2};
use crate::recording::record;
use crate::world::World;

/// The most points of a path. Each segment may cross each other, and every crossing may make a piece.
const MAX_PATH_POINTS: usize = 1024;

/// A slice of one body that is ready to be made.
enum SlicePlan {
    Split(Plan),
    /// The body has anchors.
    Fall(Fall),
}

impl SlicePlan {
    fn part_count(&self) -> usize {
        match self {
            Self::Split(plan) => plan.part_count(),
            Self::Fall(fall) => fall.part_count(),
        }
    }
}

impl World {
    /// Separates every cuttable body wherever the segment goes right across its material, and gives the bodies that
    /// it has divided, in the order of their ids. A cut that grazes, or stops inside, changes nothing. A body is replaced
    /// by its pieces, unless it has [anchors](crate::Body::anchors).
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
        record!(self.slice_with(from: Vec2, to: Vec2), filter);
        self.slice_all(&[check::vector("from", from)?, check::vector("to", to)?], &filter)
    }

    /// Like [`slice`](Self::slice), along a path through 2 to 1,024 points. The path may bend inside a body, and may
    /// cross itself: a closed loop cuts out what it encloses. A stretch that ends inside a body leaves no trace.
    ///
    /// ```
    /// use stun2d::{Body, Shape, World};
    /// let mut world = World::default();
    /// world.add_body(Body::dynamic().shape(Shape::rect(2.0, 2.0)))?;
    /// let splits = world.slice_path([[-3.0, 0.0], [0.0, 0.0], [0.0, 3.0]])?;
    /// let areas: Vec<f32> = splits[0].pieces.iter().map(|piece| piece.outlines[0].area()).collect();
    /// assert_eq!(areas, [3.0, 1.0]);
    /// # Ok::<(), stun2d::Error>(())
    /// ```
    #[doc(alias = "swipe")]
    pub fn slice_path(&mut self, points: impl IntoIterator<Item = impl Into<Vec2>>) -> Result<Vec<Split>> {
        self.slice_path_with(points, QueryFilter::new())
    }

    /// Like [`slice_path`](Self::slice_path), through only the shapes that `filter` sees.
    pub fn slice_path_with(
        &mut self,
        points: impl IntoIterator<Item = impl Into<Vec2>>,
        filter: QueryFilter<'_>,
    ) -> Result<Vec<Split>> {
        let points: Vec<Vec2> = points.into_iter().take(MAX_PATH_POINTS + 1).map(Into::into).collect();
        record!(self.slice_path_with(points), filter);
        if !(2..=MAX_PATH_POINTS).contains(&points.len()) {
            let excess = if points.len() < 2 { "few" } else { "many" };
            return Err(Error::invalid("points", format_args!("are too {excess}; give from 2 to {MAX_PATH_POINTS}")));
        }
        points.iter().try_for_each(|&point| check::vector("points", point).map(drop))?;
        self.slice_all(&points, &filter)
    }

    /// Like [`slice`](Self::slice) for one body, cuttable or not. It gives no pieces if the body stays whole.
    pub fn slice_body(&mut self, body: BodyId, from: impl Into<Vec2>, to: impl Into<Vec2>) -> Result<Vec<Piece>> {
        record!(self.slice_body(body, from: Vec2, to: Vec2));
        let stroke = [check::vector("from", from)?, check::vector("to", to)?];
        let Some(plan) = self.plan_slice(self.core.graph.bodies.find(body)?, &stroke, &QueryFilter::new()) else {
            return Ok(Vec::new());
        };
        self.core.check_room(plan.part_count())?;
        Ok(self.apply_slice(plan))
    }

    fn slice_all(&mut self, path: &[Vec2], filter: &QueryFilter<'_>) -> Result<Vec<Split>> {
        let mut bodies = Vec::new();
        self.for_each_part_along(path, |part| {
            if self.core.may_cut(part.shape, filter) {
                bodies.push((self.core.graph.bodies.records[part.body].tagged(), part.body));
            }
        });
        bodies.sort_unstable();
        bodies.dedup();
        let plans: Vec<_> = bodies
            .into_iter()
            .filter_map(|(body, index)| Some((body, self.plan_slice(index, path, filter)?)))
            .collect();
        self.core.check_room(plans.iter().map(|(_, plan)| plan.part_count()).sum())?;
        let mut splits = Vec::with_capacity(plans.len());
        for (body, plan) in plans {
            let pieces = self.apply_slice(plan);
            splits.push(Split { body, changed: bounds_of(&pieces), pieces });
        }
        let blade: Vec<Convex> = path.windows(2).map(|segment| Convex::new(segment, 0.0)).collect();
        self.notify(Edit::Cut { blade: &blade, filter });
        Ok(splits)
    }

    fn apply_slice(&mut self, plan: SlicePlan) -> Vec<Piece> {
        match plan {
            SlicePlan::Split(plan) => self.split(plan),
            SlicePlan::Fall(fall) => self.fall(fall),
        }
    }

    /// Visits the solid parts that a path may touch, in any order and perhaps more than once.
    fn for_each_part_along(&self, path: &[Vec2], mut visit: impl FnMut(&Part)) {
        let slop = self.core.tolerances.slop;
        for (&from, &to) in path.iter().zip(&path[1..]) {
            let frame = Transform { position: from, rotation: Rotation::from_direction(to - from) };
            let swathe = Aabb::new(Vec2::ZERO, [from.distance(to), 0.0]).grown(slop);
            for tree in [&*self.core.proxies.level, &self.core.proxies.moving] {
                tree.cast(Aabb::around([from]).grown(slop), to - from, &mut 1.0, |index, _| {
                    let part = &self.core.shapes.parts[index];
                    if part.convex.aabb(self.core.pose_of_part(index).relative_to(frame)).overlaps(swathe) {
                        visit(part);
                    }
                });
            }
        }
    }

    fn plan_slice(&self, body: BodyIndex, path: &[Vec2], filter: &QueryFilter<'_>) -> Option<SlicePlan> {
        let (pose, slop) = (self.core.graph.bodies.motions[body].pose(), self.core.tolerances.slop);
        let divide = |mut material: Vec<Patch>| {
            for patch in &mut material {
                patch.resists = !self.core.passes_filter(patch.source as u32, filter);
            }
            match *path {
                [from, to] => cut::slice(&material, pose.to_local(from), pose.to_local(to), slop),
                _ => cut::slice_bent(&material, &Vec::from_iter(path.iter().map(|&point| pose.to_local(point))), slop),
            }
        };
        if !self.anchors_of(body).is_empty() {
            let mut touched = Vec::new();
            self.for_each_part_along(path, |part| touched.extend((part.body == body).then_some(part.shape)));
            touched.sort_unstable();
            touched.dedup();
            touched.retain(|&shape| self.core.is_material(shape));
            return self.plan_anchored_slice(body, touched, divide).map(SlicePlan::Fall);
        }
        if let (&[from, to], Some(part)) = (path, self.lone_part(body)) {
            match cut::halve(&part.convex, pose.to_local(from), pose.to_local(to), slop) {
                Halving::Whole => return None,
                Halving::Halves(halves) => return Some(SlicePlan::Split(self.plan_halves(body, part.shape, halves))),
                Halving::Unclear => {}
            }
        }
        self.plan_split(body, divide(self.core.material(body))?, PieceKind::LikeParent).map(SlicePlan::Split)
    }

    /// The body's only part, if the body is a single solid convex shape.
    fn lone_part(&self, body: BodyIndex) -> Option<&Part> {
        let record = &self.core.graph.bodies.records[body];
        let part = self.core.shapes.parts.get(record.first_part).filter(|_| record.first_part == record.last_part)?;
        let shape = &self.core.shapes.records[part.shape];
        (shape.options.is_solid() && matches!(shape.form(), Form::Convex)).then_some(part)
    }
}
