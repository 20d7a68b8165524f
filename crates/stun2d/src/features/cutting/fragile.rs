//! Fragile bodies, which shatter when they are hit hard.

use super::Shatter;
use crate::collision::narrow_phase::{closing_speed, contact_point};
use crate::dynamics::Core;
use crate::dynamics::body::{Body, BodyMut, BodyRef};
use crate::error::{Result, Verdict, check};
use crate::features::{Edit, Feature, Leave};
use crate::id::BodyId;
use crate::math::Vec2;
use crate::recording::record;
use crate::storage::{reusing_clone, sorted};
use crate::world::World;
use crate::world::inventory::{Inventory, Object};
use crate::world::snapshot::{Reader, Writer};
use serde::{Deserialize, Serialize};

/// Makes a body shatter around the point of a hard hit, as [`World::shatter`](crate::World::shatter) would.
///
/// ```
/// use stun2d::{Body, Fragile, Shape, World};
/// let mut world = World::default();
/// world.add_body(Body::fixed().shape(Shape::rect(20.0, 1.0)))?;
/// world.add_body(Body::dynamic().at([0.0, 3.0]).shape(Shape::rect(0.3, 0.6)).fragile(Fragile::new(4.0, 9)))?;
/// for _ in 0..60 {
///     world.step(1.0 / 60.0)?;
/// }
/// assert_eq!(world.counts().bodies, 1 + 9);
/// # Ok::<(), stun2d::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
#[doc(alias = "breakable", alias = "destructible")]
pub struct Fragile {
    /// The speed of approach above which a hit breaks it.
    pub speed: f32,
    /// How many pieces it breaks into, from 2 to 4,096.
    pub pieces: u32,
}

impl Fragile {
    /// Breaks into `pieces` on a hit faster than `speed`.
    pub const fn new(speed: f32, pieces: u32) -> Self {
        Self { speed, pieces }
    }

    fn check(self) -> Result {
        check::not_negative("fragile.speed", self.speed)?;
        check::count("fragile.pieces", self.pieces as usize, 2, World::MAX_SHARDS as usize).map(drop)
    }
}

impl Body {
    /// Makes it shatter on a hard hit. Its shards are not fragile.
    pub fn fragile(self, fragile: Fragile) -> Self {
        Self { fragile: Some(fragile), ..self }
    }
}

impl BodyRef<'_> {
    /// See [`Body::fragile`].
    pub fn fragile(self) -> Option<Fragile> {
        self.world.features.cutting.fragility(self.id())
    }
}

impl BodyMut<'_> {
    /// Makes it shatter on a hard hit or, with `None`, withstand any.
    pub fn set_fragile(&mut self, fragile: impl Into<Option<Fragile>>) -> Result {
        record!(self.set_fragile(fragile: Option<Fragile>));
        let id = self.get().id();
        fragile.map_or(Ok(()), Fragile::check)?;
        self.world.features.cutting.set_fragility(id, fragile);
        Ok(())
    }
}

reusing_clone! {
    /// The only state of this feature: which bodies are fragile.
    #[derive(Default, Serialize, Deserialize)]
    pub(crate) struct Cutting {
        /// In the order of the ids.
        fragile: Vec<(BodyId, Fragile)>,
    }
}

impl Cutting {
    pub fn fragility(&self, body: BodyId) -> Option<Fragile> {
        sorted::get(&self.fragile, body).copied()
    }

    pub(super) fn set_fragility(&mut self, body: BodyId, fragile: Option<Fragile>) {
        sorted::set(&mut self.fragile, body, fragile);
    }
}

impl Feature for Cutting {
    fn check(&self, definition: &Body) -> Result {
        definition.fragile.map_or(Ok(()), Fragile::check)
    }

    fn adopt(&mut self, body: BodyId, definition: &Body) {
        self.set_fragility(body, definition.fragile);
    }

    fn describe(&self, body: BodyId, definition: &mut Body) {
        definition.fragile = self.fragility(body);
    }

    fn follow(&mut self, core: &mut Core, edit: Edit<'_>) {
        if let Edit::Leaving(body, Leave::Removed) = edit {
            self.set_fragility(core.id_of(body), None);
        }
    }

    fn list(&self, _: &Core, inventory: &mut Inventory<'_>) {
        self.fragile.iter().for_each(|(body, fragile)| inventory.add(Object::Body(*body), "fragile", fragile));
    }

    fn validate(&self, core: &Core) -> Verdict {
        core.graph.bodies.validate_list(self.fragile.iter().map(|&(body, _)| body))
    }

    fn save(&self, _: &Core, snapshot: &mut Writer) {
        if !self.fragile.is_empty() {
            snapshot.put("cutting", self);
        }
    }

    fn load(&mut self, _: &mut Core, snapshot: &mut Reader<'_>) -> Result {
        *self = snapshot.take("cutting")?;
        self.fragile.iter().try_for_each(|(_, fragile)| fragile.check())
    }
}

impl World {
    /// Shatters the fragile bodies that a contact hits too hard in this step, and returns whether there were any.
    ///
    /// This runs before the solver, so the shards receive the hit: a stone goes through a window, and a vase scatters.
    pub(crate) fn shatter_struck(&mut self, dt: f32) -> bool {
        let mut hits = Vec::new();
        for place in 0..self.features.cutting.fragile.len() {
            let (id, fragile) = self.features.cutting.fragile[place];
            let Ok(body) = self.core.graph.bodies.find(id) else { continue };
            let record = &self.core.graph.bodies.records[body];
            if record.is_dynamic() && !record.is_awake() {
                continue;
            }
            let (mut speed, mut point) = (fragile.speed, None);
            self.core.each_contact_of_body(body, |core, contact| {
                if let Some(hit) = core.contact_hit(contact, dt).filter(|hit| hit.0 > speed) {
                    (speed, point) = (hit.0, Some(hit.1));
                }
            });
            hits.extend(point.map(|point| (id, point, fragile.pieces)));
        }
        self.shatter_all(hits)
    }

    /// Shatters the fragile bodies that were hit too hard in an impact, which is solved after the solver.
    pub(crate) fn shatter_hit(&mut self) {
        let mut hits = Vec::new();
        for hit in self.scratch.impacts.outcome.hits.iter().filter(|hit| hit.breaks) {
            for id in hit.bodies {
                let fragile = self.features.cutting.fragility(id).filter(|fragile| hit.speed > fragile.speed);
                hits.extend(fragile.map(|fragile| (id, hit.point, fragile.pieces)));
            }
        }
        self.shatter_all(hits);
    }

    /// Shatters each body around its point into its number of pieces, and returns whether any body broke.
    fn shatter_all(&mut self, hits: Vec<(BodyId, Vec2, u32)>) -> bool {
        let mut any = false;
        for (id, point, pieces) in hits {
            let seed = u64::from(id.0.index) ^ self.step_count().rotate_left(32);
            any |= self.shatter(id, Shatter::new(pieces).at(point).seed(seed)).is_ok_and(|shards| !shards.is_empty());
        }
        any
    }
}

impl Core {
    /// The closing speed and the point of a contact, if its gap closes in this step.
    fn contact_hit(&self, contact: u32, dt: f32) -> Option<(f32, Vec2)> {
        let (bodies, place) = (&self.graph.bodies, self.graph.contacts.place(contact));
        let pair = Some(&self.graph.contacts.pairs[place]).filter(|pair| pair.is_touching())?;
        let manifold = &self.graph.contacts.manifolds[place];
        let speed = closing_speed(pair, manifold, bodies);
        let closes = manifold.separation() < speed * self.settings.lookahead(dt);
        closes.then(|| (speed, contact_point(pair, manifold, bodies)))
    }
}
