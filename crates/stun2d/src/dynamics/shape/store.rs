//! The storage of shapes and their convex parts.

use super::{Belt, ShapeOptions};
use crate::dynamics::body::{Bodies, BodyIndex, BodyRecord};
use crate::error::Result;
use crate::geometry::{Convex, Outline};
use crate::id::{Collider, ShapeId, Tagged};
use crate::math::Vec2;
use crate::storage::{NONE, Paged, Registry, reusing_clone};
use serde::Serialize;
use std::sync::Arc;

/// Which BVH a part is in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Layer {
    /// In no BVH, because its shape or its body is disabled.
    #[default]
    Absent,
    Level,
    Moving,
    Sensors,
}

/// A convex piece of a shape, in its body's frame. Most shapes have one.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub(crate) struct Part {
    pub convex: Convex,
    pub inner_radius: f32,
    pub body: BodyIndex,
    pub shape: u32,
    /// Its neighbours in its body's list.
    pub previous: u32,
    pub next: u32,
    /// Its entry in the BVH of its layer.
    pub proxy: u32,
    pub layer: Layer,
    /// Whether it is a link of a one-sided chain. Such a link collides only with shapes outside its first edge.
    pub one_sided: bool,
    /// A copy of its shape's material id, or of its edge's.
    pub material_id: u16,
}

/// The geometry of a shape that cannot be recovered from its convex parts.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Form {
    /// The shape is a single convex part.
    #[default]
    Convex,
    Outline(Outline),
    Chain {
        points: Vec<Vec2>,
        closed: bool,
    },
}

/// A belt, and the distance that its surface has travelled.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct BeltRun {
    pub belt: Belt,
    /// The distance travelled is this plus speed × the world's time, so a step need not update it.
    pub origin: f64,
}

impl BeltRun {
    pub fn distance(&self, time: f64) -> f64 {
        self.origin + f64::from(self.belt.speed) * time
    }
}

/// The properties that few shapes have. They are stored apart, to keep a [`ShapeRecord`] small.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Detail {
    pub form: Form,
    pub belts: Vec<BeltRun>,
    /// A unit vector.
    pub one_way: Option<Vec2>,
    /// One for each link of a chain, or none.
    pub edge_material_ids: Vec<u16>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct ShapeRecord {
    pub options: ShapeOptions,
    /// Its parts follow each other in the body's list.
    pub first_part: u32,
    pub part_count: u32,
    pub detail: Option<Arc<Detail>>,
}

impl ShapeRecord {
    /// With no parts yet.
    pub fn new(options: ShapeOptions, detail: Detail) -> Self {
        let detail = (detail != Detail::default()).then(|| Arc::new(detail));
        Self { options, first_part: NONE, part_count: 0, detail }
    }

    pub fn form(&self) -> &Form {
        self.detail.as_ref().map_or(&Form::Convex, |detail| &detail.form)
    }

    #[inline]
    pub fn belts(&self) -> &[BeltRun] {
        self.detail.as_ref().map_or(&[], |detail| &detail.belts)
    }

    #[inline]
    pub fn one_way(&self) -> Option<Vec2> {
        self.detail.as_ref()?.one_way
    }

    pub fn edge_material_ids(&self) -> &[u16] {
        self.detail.as_ref().map_or(&[], |detail| &detail.edge_material_ids)
    }

    /// The material id of its part at this place.
    pub fn material_id_of(&self, place: usize) -> u16 {
        self.edge_material_ids().get(place).copied().unwrap_or(self.options.material.id)
    }

    pub fn detail_mut(&mut self) -> &mut Detail {
        Arc::make_mut(self.detail.get_or_insert_default())
    }

    /// The speed of the surface at a point with a unit outward normal, both in the body's frame.
    pub fn belt_speed_at(&self, point: Vec2, normal: Vec2) -> f32 {
        self.belts().iter().find_map(|run| run.belt.speed_at(point, normal)).unwrap_or(0.0)
    }
}

reusing_clone! {
    #[derive(Default)]
    pub(crate) struct Shapes {
        pub records: Registry<ShapeRecord>,
        pub parts: Paged<Part>,
        pub free_parts: Vec<u32>,
        /// Whether any shape has ever seen sensors. If not, sensors need not search for each other.
        pub any_sees_sensors: bool,
    }
}

impl Shapes {
    pub fn find(&self, id: ShapeId) -> Result<u32> {
        self.records.get(id.0, "shape").map(|_| id.0.index)
    }

    pub fn id(&self, shape: u32) -> ShapeId {
        ShapeId(self.records.key(shape))
    }

    pub fn body_of(&self, shape: u32) -> BodyIndex {
        self.parts[self.records[shape].first_part].body
    }

    /// The shape that a part belongs to.
    #[inline]
    pub fn owner(&self, part: u32) -> &ShapeRecord {
        &self.records[self.parts[part].shape]
    }

    pub fn collider(&self, shape: u32, bodies: &Bodies) -> Collider {
        let tagged = Tagged { id: self.id(shape), tag: self.records[shape].options.tag };
        Collider { body: bodies.records[self.body_of(shape)].tagged(), shape: tagged }
    }

    /// The parts from `first` to the end of their body's list.
    #[inline]
    pub fn parts_from(&self, first: u32) -> impl Iterator<Item = (u32, &Part)> + Clone {
        let entry = |index: u32| (index != NONE).then(|| (index, &self.parts[index]));
        std::iter::successors(entry(first), move |(_, part)| entry(part.next))
    }

    /// The parts of a body that are in a BVH. Only those have a box.
    #[inline]
    pub fn present_parts(&self, body: &BodyRecord) -> impl Iterator<Item = (u32, &Part)> + use<'_> {
        self.parts_from(body.first_part).filter(|(_, part)| part.layer != Layer::Absent)
    }

    pub fn parts_of(&self, shape: u32) -> impl Iterator<Item = (u32, &Part)> + Clone {
        let record = &self.records[shape];
        self.parts_from(record.first_part).take(record.part_count as usize)
    }

    /// The shapes of a body, in the order in which they were added.
    pub fn of_body(&self, body: &BodyRecord) -> impl Iterator<Item = u32> + use<'_> {
        let firsts =
            self.parts_from(body.first_part).filter(|(index, part)| self.records[part.shape].first_part == *index);
        firsts.map(|(_, part)| part.shape)
    }

    /// Makes a shape's id stale, and gives it another.
    pub fn renew_id(&mut self, shape: u32, stamp: u64) {
        let record = self.records.remove(shape);
        let renewed = self.records.insert(record, stamp).index;
        // The shape gets the same number again, unless that slot has been retired.
        if renewed != shape {
            let parts: Vec<u32> = self.parts_of(renewed).map(|(index, _)| index).collect();
            parts.into_iter().for_each(|part| self.parts[part].shape = renewed);
        }
    }

    /// Puts a part into its body's list, before the part `next` or, if that is [`NONE`], at the end.
    pub fn insert_part(&mut self, body: &mut BodyRecord, part: Part, next: u32) -> u32 {
        let previous = if next == NONE { body.last_part } else { self.parts[next].previous };
        let part = Part { previous, next, ..part };
        let index = match self.free_parts.pop() {
            Some(index) => {
                self.parts[index] = part;
                index
            }
            None => self.parts.push(part),
        };
        self.join(body, previous, index);
        self.join(body, index, next);
        index
    }

    pub fn remove_part(&mut self, body: &mut BodyRecord, index: u32) {
        let Part { previous, next, .. } = std::mem::take(&mut self.parts[index]);
        self.join(body, previous, next);
        self.free_parts.push(index);
    }

    fn join(&mut self, body: &mut BodyRecord, first: u32, second: u32) {
        *(if first == NONE { &mut body.first_part } else { &mut self.parts[first].next }) = second;
        *(if second == NONE { &mut body.last_part } else { &mut self.parts[second].previous }) = first;
    }
}
