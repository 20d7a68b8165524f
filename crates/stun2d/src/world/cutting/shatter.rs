//! Shatters bodies, on request or because they are fragile.

use super::plan::Offspring;
use crate::contacts::{closing_speed, contact_point};
use crate::cutting::{Fragile, MAX_SHARDS, Piece};
use crate::error::{Result, check};
use crate::geometry::cut;
use crate::id::BodyId;
use crate::math::Vec2;

use crate::world::{BodyMut, BodyRef, World};

impl World {
    /// The most pieces that one body shatters into at once.
    pub const MAX_SHARDS: u32 = MAX_SHARDS;

    /// Breaks a body, cuttable or not, into `pieces` shards that are smallest around `point`. The same `seed` gives the
    /// same cracks. There are fewer only if more would be too thin to simulate, and none if the body stays whole.
    ///
    /// Shards inherit as the pieces of a [`slice`](Self::slice) do, but they are always dynamic and never fragile.
    ///
    /// ```
    /// use stun2d::{Body, Shape, World};
    /// let mut world = World::default();
    /// let pane = world.add_body(Body::fixed().shape(Shape::rect(2.0, 3.0)))?;
    /// assert_eq!(world.shatter(pane, [0.5, 0.5], 20, 1)?.len(), 20);
    /// # Ok::<(), stun2d::Error>(())
    /// ```
    #[doc(alias = "fracture")]
    pub fn shatter(&mut self, body: BodyId, point: impl Into<Vec2>, pieces: u32, seed: u64) -> Result<Vec<Piece>> {
        let (body, point) = (self.graph.bodies.find(body)?, check::vector("point", point.into())?);
        check::count("pieces", pieces as usize, 2, Self::MAX_SHARDS as usize)?;
        let local = self.graph.bodies.motions[body].pose().to_local(point);
        let shards = cut::shatter(&self.material(body), local, pieces as usize, seed, self.tolerances.slop);
        let Some(plan) = self.plan_split(body, shards, Offspring::Shards) else { return Ok(Vec::new()) };
        self.check_room(plan.part_count())?;
        Ok(self.split(plan))
    }

    /// Shatters the fragile bodies that are hit too hard in this step, and says whether there were any.
    ///
    /// It comes before the solver, so that it is the shards that take the hit: a stone goes through a window, and a
    /// vase scatters.
    pub(in crate::world) fn shatter_struck(&mut self, dt: f32) -> bool {
        let mut blows = Vec::new();
        for place in 0..self.cutting.fragile.len() {
            let (id, fragile) = self.cutting.fragile[place];
            let Ok(body) = self.graph.bodies.find(id) else { continue };
            let record = &self.graph.bodies.records[body];
            if record.is_dynamic() && !record.is_awake() {
                continue;
            }
            let (mut speed, mut point) = (fragile.speed, None);
            self.each_contact_of_body(body, |world, contact| {
                if let Some(blow) = world.blow(contact, dt).filter(|blow| blow.0 > speed) {
                    (speed, point) = (blow.0, Some(blow.1));
                }
            });
            blows.extend(point.map(|point| (id, point, fragile.pieces)));
        }
        self.shatter_all(blows)
    }

    /// Shatters the fragile bodies that were hit too hard in an impact which could not wait for the next step.
    pub(in crate::world) fn shatter_hit(&mut self) {
        let mut blows = Vec::new();
        for hit in self.scratch.impacts.outcome.hits.iter().filter(|hit| hit.breaks) {
            for id in hit.bodies {
                let fragile = self.cutting.fragility(id).filter(|fragile| hit.speed > fragile.speed);
                blows.extend(fragile.map(|fragile| (id, hit.point, fragile.pieces)));
            }
        }
        self.shatter_all(blows);
    }

    /// Breaks each body around a point into so many pieces, and says whether any broke.
    fn shatter_all(&mut self, blows: Vec<(BodyId, Vec2, u32)>) -> bool {
        let mut any = false;
        for (id, point, pieces) in blows {
            let seed = id.to_bits() ^ self.step_count().rotate_left(32);
            any |= self.shatter(id, point, pieces, seed).is_ok_and(|shards| !shards.is_empty());
        }
        any
    }

    /// How fast and where a contact hits, if it closes in this step.
    fn blow(&self, contact: u32, dt: f32) -> Option<(f32, Vec2)> {
        let (bodies, place) = (&self.graph.bodies, self.graph.contacts.place(contact));
        let link = Some(&self.graph.contacts.links[place]).filter(|link| link.is_touching())?;
        let manifold = &self.graph.contacts.manifolds[place];
        let speed = closing_speed(link, manifold, bodies);
        let closes = manifold.separation() < speed * self.settings.lookahead(dt);
        closes.then(|| (speed, contact_point(link, manifold, bodies)))
    }
}

impl BodyRef<'_> {
    /// See [`Body::fragile`](crate::Body::fragile).
    pub fn fragile(self) -> Option<Fragile> {
        self.world.cutting.fragility(self.id())
    }
}

impl BodyMut<'_> {
    /// Makes it shatter on a hard hit or, with `None`, withstand any.
    pub fn set_fragile(&mut self, fragile: impl Into<Option<Fragile>>) -> Result {
        let (id, fragile) = (self.get().id(), fragile.into());
        fragile.map_or(Ok(()), Fragile::check)?;
        self.world.cutting.set_fragility(id, fragile);
        Ok(())
    }
}
