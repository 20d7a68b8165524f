//! Adding, finding and removing shapes.

use super::notice::Notice;
use super::{ShapeMut, ShapeRef, World};
use crate::define::{Belt, Geometry, Shape, ShapeOptions, Tolerances};
use crate::error::{Error, Result, check};
use crate::geometry::{Hull, MAX_CORNERS, Outline};
use crate::id::{BodyId, ShapeId};
use crate::math::{Transform, Vec2};
use crate::store::{BeltRun, BodyIndex, Detail, Form, NONE, Part, ShapeRecord};
use std::borrow::{Borrow, Cow};
use std::sync::Arc;

/// The most belts on one shape.
const MAX_BELTS: usize = 1024;

/// A shape that has been checked and split into convex parts, in its body's frame.
pub(super) struct Blueprint {
    pub options: ShapeOptions,
    /// At least one.
    pub hulls: Vec<Hull>,
    pub one_sided: bool,
    pub detail: Detail,
}

impl Blueprint {
    pub fn new(shape: &Shape, tolerances: &Tolerances) -> Result<Self> {
        let placement = shape.placement()?;
        shape.options.check()?;
        let one_way = shape.one_way.map(|side| check::direction("one_way", side)).transpose()?;
        let (belts, (hulls, form)) = (check_belts(&shape.belts)?, split(&shape.geometry, placement, tolerances.slop)?);
        let one_sided = matches!(shape.geometry, Geometry::Chain { one_sided: true, .. });
        Ok(Self { options: shape.options, hulls, one_sided, detail: Detail { form, belts, one_way } })
    }
}

impl Geometry {
    /// A polygon of the same area whose sides are within `tolerance` of any curve, to draw it with. A circle gets
    /// from 16 to 512 sides. A segment or a chain has no area, and gives `None`.
    ///
    /// # Errors
    /// If a world would refuse the geometry, or `tolerance` is not positive.
    pub fn outline(&self, tolerance: f32) -> Result<Option<Outline>> {
        let (hulls, form) = split(self, Transform::IDENTITY, check::positive("tolerance", tolerance)?)?;
        Ok(match form {
            Form::Convex => hulls[0].outline(tolerance),
            Form::Outline(outline) => Some(outline.rounded(hulls[0].radius, tolerance)),
            Form::Chain { .. } => None,
        })
    }
}

/// Gives belts that have not travelled at time zero.
pub(super) fn check_belts(belts: &[Belt]) -> Result<Vec<BeltRun>> {
    check::count("belts", belts.len(), 0, MAX_BELTS)?;
    let run = |(index, &belt): (usize, &Belt)| {
        belt.check()
            .map(|()| BeltRun { belt, origin: 0.0 })
            .map_err(|error| error.inside(format_args!("belts[{index}]")))
    };
    belts.iter().enumerate().map(run).collect()
}

/// The convex parts of some geometry, and whatever else it takes to know it.
fn split(geometry: &Geometry, placement: Transform, slop: f32) -> Result<(Vec<Hull>, Form)> {
    let place = |name: &str, points: &[Vec2]| {
        points
            .iter()
            .map(|&point| check::vector(name, point).map(|point| placement * point))
            .collect::<Result<Vec<_>>>()
    };
    let is_apart = |a: Vec2, b: Vec2| a.distance(b) > 1e-3 * slop;
    let convex = |points: &[Vec2], radius| Ok((vec![Hull::new(points, radius)], Form::Convex));
    match geometry {
        Geometry::Circle { center, radius } => {
            convex(&place("center", &[*center])?, check::positive("radius", *radius)?)
        }
        Geometry::Capsule { points, radius } => {
            let points = place("points", points)?;
            convex(&points[..1 + usize::from(is_apart(points[0], points[1]))], check::positive("radius", *radius)?)
        }
        Geometry::Segment { points } => match place("points", points)? {
            points if is_apart(points[0], points[1]) => convex(&points, 0.0),
            points => Err(Error::invalid(
                "points",
                format_args!("are both at {}; give a segment two different ends", points[0]),
            )),
        },
        Geometry::Polygon { points, holes, radius } => {
            let plain = holes.is_empty().then(|| Hull::if_tidy(points, placement, slop)).flatten();
            if let Some(hull) = plain {
                return Ok((vec![Hull { radius: check::not_negative("radius", *radius)?, ..hull }], Form::Convex));
            }
            let holes = holes.iter().map(|hole| place("holes", hole)).collect::<Result<Vec<_>>>()?;
            let (radius, outline) =
                (check::not_negative("radius", *radius)?, Outline::tidy(&place("points", points)?, &holes, slop)?);
            split_outline(Cow::Owned(outline), radius, slop)
                .ok_or_else(|| Error::invalid("points", "enclose no area; give a thicker outline"))
        }
        Geometry::Chain { points, closed, .. } => {
            check::count("points", points.len(), 2, 1_000_000)?;
            let mut points = place("points", points)?;
            points.dedup_by(|a, b| !is_apart(*a, *b));
            // A chain that ends where it began is a loop, whether it says so or not.
            let returns = points.len() > 2 && !is_apart(points[0], points[points.len() - 1]);
            points.truncate(points.len() - usize::from(returns));
            if points.len() < 2 {
                return Err(Error::invalid(
                    "points",
                    format_args!("are all at {}; give a chain two different ones", points[0]),
                ));
            }
            let closed = (*closed || returns) && points.len() > 2;
            // Each link runs backward, so that the open side, on the chain's left, is outside its first edge.
            let link = |i: usize| Hull::new(&[points[(i + 1) % points.len()], points[i]], 0.0);
            Ok(((0..points.len() - usize::from(!closed)).map(link).collect(), Form::Chain { points, closed }))
        }
    }
}

pub(super) fn split_outline(outline: Cow<'_, Outline>, radius: f32, slop: f32) -> Option<(Vec<Hull>, Form)> {
    let hulls = outline.convex_parts(radius, slop);
    let is_whole =
        hulls.len() == 1 && outline.points().len() <= MAX_CORNERS && hulls[0].points().len() == outline.points().len();
    (!hulls.is_empty()).then_some((hulls, if is_whole { Form::Convex } else { Form::Outline(outline.into_owned()) }))
}

impl World {
    /// Adds a shape to a body, whose mass follows. That weighs every shape of a moving body again, so add many with
    /// [`add_shapes`](Self::add_shapes).
    #[doc(alias = "CreateFixture", alias = "insert_with_parent")]
    pub fn add_shape(&mut self, body: BodyId, shape: Shape) -> Result<ShapeId> {
        let body = self.graph.bodies.find(body)?;
        let blueprint = Blueprint::new(&shape, &self.tolerances)?;
        self.check_room(blueprint.hulls.len())?;
        let shape = self.store_shape(body, blueprint);
        self.insert_shape(shape);
        self.reshaped(body);
        Ok(ShapeId(self.shapes.records.key(shape)))
    }

    /// Adds shapes to a body, which is weighed only once, and gives their ids. If one is refused, none is added.
    ///
    /// ```
    /// use stun2d::{Body, Shape, World};
    /// let mut world = World::default();
    /// let raft = world.add_body(Body::dynamic())?;
    /// let logs = world.add_shapes(raft, (0..20).map(|x| Shape::rect(1.0, 0.5).offset([x as f32, 0.0])))?;
    /// assert_eq!((logs.len(), world.body(raft)?.mass()), (20, 10.0));
    /// # Ok::<(), stun2d::Error>(())
    /// ```
    pub fn add_shapes(&mut self, body: BodyId, shapes: impl IntoIterator<Item = Shape>) -> Result<Vec<ShapeId>> {
        let (body, blueprints) = (self.graph.bodies.find(body)?, self.check_shapes(shapes)?);
        let ids: Vec<_> = blueprints.into_iter().map(|blueprint| self.store_shape(body, blueprint)).collect();
        if let Some(first) = ids.first() {
            if self.graph.bodies.records[body].options.enabled {
                self.insert_parts(self.shapes.records[*first].first_part, usize::MAX);
            }
            self.reshaped(body);
        }
        Ok(ids.into_iter().map(|shape| ShapeId(self.shapes.records.key(shape))).collect())
    }

    /// Checks shapes, and that the world has room for them all.
    pub(super) fn check_shapes(&self, shapes: impl IntoIterator<Item = impl Borrow<Shape>>) -> Result<Vec<Blueprint>> {
        let (mut blueprints, mut parts) = (Vec::new(), 0);
        for (index, shape) in shapes.into_iter().enumerate() {
            let blueprint = Blueprint::new(shape.borrow(), &self.tolerances)
                .map_err(|error| error.inside(format_args!("shapes[{index}]")))?;
            parts += blueprint.hulls.len();
            self.check_room(parts)?;
            blueprints.push(blueprint);
        }
        Ok(blueprints)
    }

    /// Removes a shape from its body, whose mass follows, and wakes what touched it.
    #[doc(alias = "DestroyShape")]
    pub fn remove_shape(&mut self, id: ShapeId) -> Result {
        let shape = self.shapes.find(id)?;
        let body = self.shapes.body_of(shape);
        self.notify(Notice::ShapeLeaving(shape));
        self.withdraw_shape(shape);
        self.discard_shape(shape);
        self.reshaped(body);
        Ok(())
    }

    /// A shape, to read.
    pub fn shape(&self, id: ShapeId) -> Result<ShapeRef<'_>> {
        self.shapes.find(id).map(|index| ShapeRef { world: self, index })
    }

    /// Every shape, in an order that is the same on every machine.
    pub fn shapes(&self) -> impl Iterator<Item = ShapeRef<'_>> {
        self.shapes.records.iter().map(|(key, _)| ShapeRef { world: self, index: key.index })
    }

    /// A shape, to change.
    pub fn shape_mut(&mut self, id: ShapeId) -> Result<ShapeMut<'_>> {
        self.shapes.find(id).map(|index| ShapeMut { world: self, index })
    }

    /// Follows a change to a body's shapes or mass.
    pub(super) fn reshaped(&mut self, body: BodyIndex) {
        if !body.is_static() {
            let before = self.graph.bodies.motions[body];
            let origin = before.pose().position;
            self.update_mass(body);
            self.scale_joint_forces(body, self.graph.bodies.motions[body].share_of(&before));
            // A centre of mass that moves very far may round the origin out of the boxes.
            if self.graph.bodies.motions[body].pose().position.distance(origin) > self.tolerances.slop {
                self.renew_boxes(body, |world, part| world.proxies.seek_pairs(&world.shapes.parts[part]));
            }
            // Their lever arms are from the old centre of mass.
            self.each_contact_of_body(body, Self::renew_contact);
            self.graph.rouse(body);
        }
        self.notify(Notice::Changed(body));
    }

    /// Gives a body a shape, which is not in the trees yet.
    pub(super) fn store_shape(&mut self, body: BodyIndex, blueprint: Blueprint) -> u32 {
        let Blueprint { options, hulls, one_sided, mut detail } = blueprint;
        detail.belts.iter_mut().for_each(|run| run.origin -= f64::from(run.belt.speed) * self.clock.time);
        let detail = (detail != Detail::default()).then(|| Arc::new(detail));
        let shape = self.shapes.records.insert(ShapeRecord { options, first_part: NONE, part_count: 0, detail }).index;
        self.store_parts(shape, body, &hulls, one_sided, NONE);
        shape
    }

    /// Gives a shape that has none these parts, before the part `next` of its body.
    pub(super) fn store_parts(&mut self, shape: u32, body: BodyIndex, hulls: &[Hull], one_sided: bool, next: u32) {
        let mut first = NONE;
        for &hull in hulls {
            let part = Part { hull, inner_radius: hull.inner_radius(), body, shape, one_sided, ..Part::default() };
            let index = self.shapes.insert_part(&mut self.graph.bodies.records[body], part, next);
            first = if first == NONE { index } else { first };
        }
        let record = &mut self.shapes.records[shape];
        (record.first_part, record.part_count) = (first, hulls.len() as u32);
    }

    /// Puts a shape into the trees, if its body is enabled.
    pub(super) fn insert_shape(&mut self, shape: u32) {
        let record = &self.shapes.records[shape];
        if self.graph.bodies.records[self.shapes.body_of(shape)].options.enabled {
            self.insert_parts(record.first_part, record.part_count as usize);
        }
    }

    /// Takes a shape out of the trees, and removes its contacts.
    pub(super) fn withdraw_shape(&mut self, shape: u32) {
        let record = &self.shapes.records[shape];
        self.withdraw_parts(record.first_part, record.part_count as usize);
    }

    /// Forgets the parts of a withdrawn shape, and gives the part that followed them.
    pub(super) fn discard_parts(&mut self, shape: u32) -> u32 {
        let (body, mut part) = (self.shapes.body_of(shape), self.shapes.records[shape].first_part);
        for _ in 0..self.shapes.records[shape].part_count {
            let next = self.shapes.parts[part].next;
            self.shapes.remove_part(&mut self.graph.bodies.records[body], part);
            part = next;
        }
        part
    }

    /// Forgets a withdrawn shape.
    pub(super) fn discard_shape(&mut self, shape: u32) {
        self.discard_parts(shape);
        self.shapes.records.remove(shape);
    }
}
