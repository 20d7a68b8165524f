//! Anchors: the points that hold a static body's material in place. [`loose`](super::loose) lets the rest fall.

use crate::dynamics::Core;
use crate::dynamics::body::{Body, BodyMut, BodyRef, BodyType};
use crate::error::{Error, Result, Verdict, check};
use crate::features::{Edit, Feature, Leave};
use crate::id::BodyId;
use crate::math::{Scale, Vec2};
use crate::recording::record;
use crate::storage::{reusing_clone, sorted};
use crate::world::inventory::{Inventory, Object};
use crate::world::snapshot::{Reader, Writer};
use std::sync::Arc;

/// The most anchors of one body. A search for loose material tests each shape that it visits against them all.
const MAX_ANCHORS: usize = 4096;

impl Body {
    /// Points in a static body's frame that hold its material in place. After a carve, a slice or a fill, each
    /// connected area that holds no anchor falls as a dynamic piece, and the body keeps its id.
    ///
    /// ```
    /// use stun2d::{Body, BodyType, Shape, World};
    /// let mut world = World::default();
    /// let tower = world.add_body(Body::fixed().shape(Shape::rect(1.0, 8.0)).cuttable(true).anchors([[0.0, -3.5]]))?;
    /// let top = world.carve(&Shape::circle(1.0))?[0].pieces[0].body;
    /// assert_eq!(world.body(top)?.body_type(), BodyType::Dynamic);
    /// assert_eq!(world.body(tower)?.body_type(), BodyType::Static);
    /// # Ok::<(), stun2d::Error>(())
    /// ```
    pub fn anchors(self, points: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        Self { anchors: points.into_iter().map(Into::into).collect(), ..self }
    }
}

impl<'w> BodyRef<'w> {
    /// See [`Body::anchors`]. A body has none while it is not static.
    pub fn anchors(self) -> &'w [Vec2] {
        if self.index.is_static() { self.world.features.anchors.of(self.id()) } else { &[] }
    }
}

impl BodyMut<'_> {
    /// Replaces its [anchors](Body::anchors). Nothing falls until the body is next cut or filled.
    pub fn set_anchors(&mut self, points: &[Vec2]) -> Result {
        record!(self.set_anchors(points));
        check_anchors(points, self.get().body_type())?;
        let id = self.get().id();
        self.world.features.anchors.set(id, points);
        Ok(())
    }
}

fn check_anchors(points: &[Vec2], kind: BodyType) -> Result {
    if kind != BodyType::Static && !points.is_empty() {
        return Err(Error::invalid("anchors", "is only for static bodies; leave it out, or make the body static"));
    }
    if points.len() > MAX_ANCHORS {
        let problem = format_args!("has {} points; give at most {MAX_ANCHORS}", points.len());
        return Err(Error::invalid("anchors", problem));
    }
    points.iter().try_for_each(|&point| check::vector("anchors", point).map(drop))
}

#[derive(Clone)]
struct Anchoring {
    points: Arc<[Vec2]>,
    /// Whether every connected area of the body is known to hold an anchor. A cut then need only search around itself.
    is_settled: bool,
}

reusing_clone! {
    #[derive(Default)]
    pub(crate) struct Anchors {
        /// In the order of the ids.
        bodies: Vec<(BodyId, Anchoring)>,
    }
}

impl Anchors {
    fn of(&self, body: BodyId) -> &[Vec2] {
        sorted::get(&self.bodies, body).map_or(&[], |anchoring| &anchoring.points)
    }

    fn set(&mut self, body: BodyId, points: &[Vec2]) {
        let anchoring = (!points.is_empty()).then(|| Anchoring { points: points.into(), is_settled: false });
        sorted::set(&mut self.bodies, body, anchoring);
    }

    fn scaled(&self, body: BodyId, scale: Scale) -> Vec<Vec2> {
        self.of(body).iter().map(|&point| scale.point(point)).collect()
    }

    pub(super) fn is_settled(&self, body: BodyId) -> bool {
        sorted::get(&self.bodies, body).is_some_and(|anchoring| anchoring.is_settled)
    }

    pub(super) fn set_settled(&mut self, body: BodyId, is_settled: bool) {
        if let Ok(place) = self.bodies.binary_search_by_key(&body, |&(id, _)| id) {
            self.bodies[place].1.is_settled = is_settled;
        }
    }
}

impl Feature for Anchors {
    fn check(&self, definition: &Body) -> Result {
        check_anchors(&definition.anchors, definition.kind)
    }

    fn adopt(&mut self, body: BodyId, definition: &Body) {
        self.set(body, &definition.anchors);
    }

    fn describe(&self, body: BodyId, definition: &mut Body) {
        if definition.kind == BodyType::Static {
            definition.anchors = self.of(body).to_vec();
        }
    }

    fn check_scale(&self, body: BodyId, scale: Scale) -> Result {
        check_anchors(&self.scaled(body, scale), BodyType::Static)
    }

    fn follow(&mut self, core: &mut Core, edit: Edit<'_>) {
        match edit {
            Edit::Leaving(body, Leave::Removed) => self.set(core.id_of(body), &[]),
            Edit::Changed(body) => self.set_settled(core.id_of(body), false),
            Edit::Scaled(body, scale) => self.set(core.id_of(body), &self.scaled(core.id_of(body), scale)),
            _ => {}
        }
    }

    fn list(&self, _: &Core, inventory: &mut Inventory<'_>) {
        self.bodies.iter().for_each(|(body, it)| inventory.add(Object::Body(*body), "anchors", &&*it.points));
    }

    fn validate(&self, core: &Core) -> Verdict {
        core.graph.bodies.validate_list(self.bodies.iter().map(|&(body, _)| body))
    }

    fn save(&self, _: &Core, snapshot: &mut Writer) {
        if !self.bodies.is_empty() {
            let saved: Vec<_> = self.bodies.iter().map(|(body, it)| (body, &*it.points, it.is_settled)).collect();
            snapshot.put("anchors", &saved);
        }
    }

    fn load(&mut self, _: &mut Core, snapshot: &mut Reader<'_>) -> Result {
        for (body, points, is_settled) in snapshot.take::<Vec<(BodyId, Vec<Vec2>, bool)>>("anchors")? {
            check_anchors(&points, BodyType::Static)?;
            self.bodies.push((body, Anchoring { points: points.into(), is_settled }));
        }
        Ok(())
    }
}
