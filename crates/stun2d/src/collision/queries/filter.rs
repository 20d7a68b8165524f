//! Which shapes a query sees.

use crate::dynamics::body::{Bodies, BodyType};
use crate::dynamics::shape::{Part, Shapes};
use crate::id::{BodyId, Collider, ShapeId};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

const ALL_TYPES: u8 = bit(BodyType::Static) | bit(BodyType::Kinematic) | bit(BodyType::Dynamic);

const fn bit(kind: BodyType) -> u8 {
    1 << kind as u8
}

/// Which shapes a query, a cut or a blast sees. By default, every solid shape of every enabled body.
///
/// [`World::slice_with`](crate::World::slice_with), [`carve_with`](crate::World::carve_with) and
/// [`explode_with`](crate::World::explode_with) take one too, but never meet a sensor.
///
/// ```
/// use stun2d::{BodyType, Collider, QueryFilter};
///
/// const WALLS: QueryFilter = QueryFilter::new().body_types(&[BodyType::Static]);
/// let is_opaque = |collider: Collider| collider.shape.tag != 7;
/// let blocks_sight = WALLS.matching(&is_opaque);
/// ```
#[derive(Clone, Copy)]
#[must_use]
#[doc(alias = "b2QueryFilter", alias = "SpatialQueryFilter")]
pub struct QueryFilter<'a> {
    mask: u64,
    solids: bool,
    sensors: bool,
    types: u8,
    without: Option<BodyId>,
    predicate: Option<&'a (dyn Fn(Collider) -> bool + Sync)>,
}

impl Default for QueryFilter<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl std::fmt::Debug for QueryFilter<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { mask, solids, sensors, without, .. } = self;
        let mut out = f.debug_struct("QueryFilter");
        out.field("mask", mask).field("solids", solids).field("sensors", sensors).field("without", without);
        out.finish_non_exhaustive()
    }
}

impl<'a> QueryFilter<'a> {
    /// Every solid shape, and no sensor.
    pub const fn new() -> Self {
        Self { mask: u64::MAX, solids: true, sensors: false, types: ALL_TYPES, without: None, predicate: None }
    }

    /// Only shapes whose [category](crate::Filter::category) has one of these bits. The default, all bits, also sees
    /// shapes of no category. A shape's own mask and group do not matter.
    pub const fn mask(self, mask: u64) -> Self {
        Self { mask, ..self }
    }

    /// Whether it sees sensors; by default not.
    pub const fn sensors(self, sensors: bool) -> Self {
        Self { sensors, ..self }
    }

    /// Whether it sees shapes that are not sensors; by default it does.
    pub const fn solids(self, solids: bool) -> Self {
        Self { solids, ..self }
    }

    /// Only shapes on bodies of these types.
    pub const fn body_types(mut self, mut types: &[BodyType]) -> Self {
        self.types = 0;
        while let [first, rest @ ..] = types {
            self.types |= bit(*first);
            types = rest;
        }
        self
    }

    /// Leaves out one body, such as the body that casts the ray. To leave out more, use [`matching`](Self::matching).
    #[doc(alias = "exclude_rigid_body")]
    pub const fn without(self, body: BodyId) -> Self {
        Self { without: Some(body), ..self }
    }

    /// Only shapes for which `predicate` is true. The predicate may be called for any shape near the query, more than
    /// once and in any order, so it should have no side effects.
    pub const fn matching(self, predicate: &'a (dyn Fn(Collider) -> bool + Sync)) -> Self {
        Self { predicate: Some(predicate), ..self }
    }

    pub(crate) fn predicate_passes(&self, collider: Collider) -> bool {
        self.predicate.is_none_or(|predicate| predicate(collider))
    }

    /// Whether it may see parts of the level, moving parts, and sensors.
    #[inline]
    pub(super) fn layers(&self) -> [bool; 3] {
        let level = bit(BodyType::Static);
        [self.solids && self.types & level != 0, self.solids && self.types & !level != 0, self.sensors]
    }

    /// Whether it sees a part that is known to be solid.
    pub(crate) fn admits_solid(&self, part: &Part, shapes: &Shapes, bodies: &Bodies) -> bool {
        self.solids && self.admits(part, shapes, bodies)
    }

    /// Whether it sees a liquid of this category.
    pub(crate) fn admits_liquid(&self, category: u64) -> bool {
        self.solids && self.types & bit(BodyType::Dynamic) != 0 && (self.mask == u64::MAX || self.mask & category != 0)
    }

    /// Whether the filter passes a part that is in one of its [`layers`](Self::layers). A record is read only if the
    /// filter has a condition on it.
    #[inline]
    pub(super) fn admits(&self, part: &Part, shapes: &Shapes, bodies: &Bodies) -> bool {
        (self.mask == u64::MAX || self.mask & shapes.records[part.shape].options.filter.category != 0)
            && (self.types == ALL_TYPES || self.types & bit(bodies.records[part.body].options.kind) != 0)
            && self.without.is_none_or(|body| body.0 != bodies.records[part.body].key)
            && self.predicate.is_none_or(|predicate| predicate(shapes.collider(part.shape, bodies)))
    }
}

/// A filter in a recording.
#[derive(Serialize, Deserialize)]
pub(crate) struct StoredFilter {
    mask: u64,
    solids: bool,
    types: u8,
    without: Option<BodyId>,
    /// The shapes that its predicate turned down.
    pub rejected: BTreeSet<ShapeId>,
}

impl StoredFilter {
    /// The calls that are recorded never meet a sensor.
    pub fn of(&QueryFilter { mask, solids, types, without, .. }: &QueryFilter<'_>) -> Self {
        Self { mask, solids, types, without, rejected: BTreeSet::new() }
    }

    pub fn without_predicate(&self) -> QueryFilter<'static> {
        let Self { mask, solids, types, without, .. } = *self;
        QueryFilter { mask, solids, types, without, ..QueryFilter::new() }
    }
}
