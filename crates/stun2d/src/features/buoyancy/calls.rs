//! Adding, changing and asking about water, air and force fields.

use super::tuning::SAME_SHARE;
use super::zones::{Nearby, Zone};
use super::{Air, Buoyancy, Field, PosedBody, Region, Upright, Water, WaterClipper, categories, hull_outline};
use crate::dynamics::Core;
use crate::dynamics::body::{BodyIndex, BodyMut, BodyRef};
use crate::dynamics::shape::Layer;
use crate::error::{Result, check};
use crate::features::Feature;
use crate::features::{Edit, Features};
use crate::id::{FieldId, WaterId};
use crate::math::wide::Vector;
use crate::math::{Aabb, Real, Transform, Vec2};
use crate::recording::record;
use crate::storage::Hasher;
use crate::world::World;

impl World {
    fn upright(&self) -> Upright {
        Upright::new(self.gravity())
    }

    /// Adds a region of water, and wakes the bodies in it. Where regions overlap, the region that was added last
    /// applies.
    pub fn add_water(&mut self, water: Water) -> Result<WaterId> {
        record!(self.add_water(water));
        let mut region = Region::new(WaterId::from_bits(0), water, self.upright(), self.features.buoyancy.origin)?;
        region.id = WaterId(self.features.buoyancy.water_ids.insert((), self.core.stamp(&*region.water)));
        self.features.buoyancy.regions.push(region.clone());
        self.features.buoyancy.make_or_free_displacers(&self.core);
        self.features.buoyancy.follow_water(&mut self.core, &[&region]);
        Ok(region.id)
    }

    /// A region of water, to read, or to clone and hand to [`set_water`](Self::set_water).
    pub fn water(&self, id: WaterId) -> Result<&Water> {
        self.features.buoyancy.find_water(id).map(|index| &*self.features.buoyancy.regions[index].water)
    }

    /// Every region of water, in the order in which they were added.
    pub fn waters(&self) -> impl Iterator<Item = (WaterId, &Water)> {
        self.features.buoyancy.regions.iter().map(|region| (region.id, &*region.water))
    }

    /// Moves, fills, drains or otherwise changes a region of water, and wakes the bodies for which that changes
    /// anything. A rising surface wakes only what it reaches, and not what lies on the bottom.
    pub fn set_water(&mut self, id: WaterId, water: Water) -> Result {
        record!(self.set_water(id, water));
        let index = self.features.buoyancy.find_water(id)?;
        if *self.features.buoyancy.regions[index].water != water {
            let new = Region::new(id, water, self.upright(), self.features.buoyancy.origin)?;
            let old = self.features.buoyancy.regions.replace(index, new.clone());
            self.features.buoyancy.follow_water(&mut self.core, &[&old, &new]);
        }
        Ok(())
    }

    /// Removes a region of water. The bodies in it wake, and their exits are reported.
    pub fn remove_water(&mut self, id: WaterId) -> Result {
        record!(self.remove_water(id));
        let index = self.features.buoyancy.find_water(id)?;
        let is_in = |body| self.features.buoyancy.immersions.of(body).any(|water| water == id);
        for body in self.core.graph.bodies.enabled_moving_where(is_in) {
            self.features.buoyancy.immersions.end(body, id);
            self.features.buoyancy.report_exit(&mut self.core, body, id);
            self.core.graph.wake_and_reset_timer(body);
        }
        self.features.buoyancy.regions.remove(index);
        self.features.buoyancy.water_ids.remove(id.0.index);
        self.release_water(id);
        self.features.buoyancy.make_or_free_displacers(&self.core);
        Ok(())
    }

    /// The water that a point is in, waves included. Where regions overlap, it is the region that was added last.
    pub fn water_at(&self, point: impl Into<Vec2>) -> Option<WaterId> {
        let point = self.upright().of(point.into());
        let holds = |region: &&Region| {
            region.columns(point.x, self.time()).any(|[bottom, top]| bottom <= point.y && point.y <= top)
        };
        self.features
            .buoyancy
            .regions
            .near(point, 0.0)
            .map(|(_, region)| region)
            .filter(holds)
            .last()
            .map(|region| region.id)
    }

    /// Where the surface is, waves included: straight above a point that is in water, or else straight below it.
    /// If gravity is toward −y, its `y` is the height of the water there.
    #[doc(alias = "water_level", alias = "surface_height")]
    pub fn water_surface(&self, point: impl Into<Vec2>) -> Option<Vec2> {
        let upright = self.upright();
        let Vec2 { x, y } = upright.of(check::vector("point", point.into()).ok()?);
        // The highest surface of any water whose bottom is no higher than `level`.
        let top_from = |level: f32| {
            let columns = self.features.buoyancy.regions.iter().flat_map(|region| region.columns(x, self.time()));
            columns.filter(|&[bottom, _]| bottom <= level).map(|[_, top]| top).reduce(Real::greater)
        };
        let mut surface = top_from(y)?;
        // Regions may be stacked.
        while let Some(higher) = top_from(surface).filter(|&top| top > surface) {
            surface = higher;
        }
        Some(upright.rotation * Vec2::new(x, surface))
    }

    /// The air, if there is any.
    pub fn air(&self) -> Option<Air> {
        self.features.buoyancy.air
    }

    /// Fills the space outside the water with air or, given `None`, with a vacuum. A change wakes every dynamic body.
    pub fn set_air(&mut self, air: impl Into<Option<Air>>) -> Result {
        record!(self.set_air(air: Option<Air>));
        air.map_or(Ok(()), |air| air.fluid().check("wind"))?;
        if std::mem::replace(&mut self.features.buoyancy.air, air) != air {
            self.features.buoyancy.make_or_free_displacers(&self.core);
            for body in self.core.graph.bodies.enabled_moving() {
                if self.core.graph.bodies.records[body].is_dynamic() {
                    self.core.graph.wake_and_reset_timer(body);
                }
            }
        }
        Ok(())
    }

    /// Adds a force field, and wakes what it acts on. Where fields overlap, they add up.
    pub fn add_field(&mut self, field: Field) -> Result<FieldId> {
        record!(self.add_field(field));
        field.check()?;
        let id = FieldId(self.features.buoyancy.field_ids.insert((), self.core.stamp(&field)));
        self.features.buoyancy.follow_field(&mut self.core, &field);
        self.features.buoyancy.fields.push((id, field));
        Ok(id)
    }

    /// A force field, to read, or to clone and hand to [`set_field`](Self::set_field).
    pub fn field(&self, id: FieldId) -> Result<&Field> {
        self.features.buoyancy.find_field(id).map(|index| &self.features.buoyancy.fields[index].1)
    }

    /// Every force field, in the order in which they were added.
    pub fn fields(&self) -> impl Iterator<Item = (FieldId, &Field)> {
        self.features.buoyancy.fields.iter().map(|(id, field)| (*id, field))
    }

    /// Moves or changes a force field, and wakes what it acted or acts on.
    pub fn set_field(&mut self, id: FieldId, field: Field) -> Result {
        record!(self.set_field(id, field));
        let index = self.features.buoyancy.find_field(id)?;
        field.check()?;
        let (_, old) = self.features.buoyancy.fields.replace(index, (id, field.clone()));
        if old != field {
            self.features.buoyancy.follow_field(&mut self.core, &old);
            self.features.buoyancy.follow_field(&mut self.core, &field);
        }
        Ok(())
    }

    /// Removes a force field, and wakes what it acted on.
    pub fn remove_field(&mut self, id: FieldId) -> Result {
        record!(self.remove_field(id));
        let (_, field) = self.features.buoyancy.fields.remove(self.features.buoyancy.find_field(id)?);
        self.features.buoyancy.field_ids.remove(id.0.index);
        self.release_field(id);
        self.features.buoyancy.follow_field(&mut self.core, &field);
        Ok(())
    }
}

impl Buoyancy {
    /// Updates the immersions of the bodies near the old and the new version of a region. Wakes each body that the
    /// change acts on, or that the region's waves may reach.
    fn follow_water(&mut self, core: &mut Core, versions: &[&Region]) {
        let (upright, id) = (Upright::new(core.gravity()), versions[0].id);
        let is_in = |state: &Self, body| state.immersions.of(body).any(|water| water == id);
        let extent = |state: &Self, core: &Core, body: BodyIndex| {
            (upright.of(core.graph.bodies.motions[body].center), state.displacer(body).map_or(0.0, |it| it.max_extent))
        };
        let is_near = |body| {
            let (center, reach) = extent(self, core, body);
            is_in(self, body) || versions.iter().any(|region| region.is_near(center, reach))
        };
        for body in core.graph.bodies.enabled_moving_where(is_near) {
            let ((center, reach), was_in) = (extent(self, core, body), is_in(self, body));
            self.review_immersions(core, body);
            let has_waves = versions.iter().any(|region| region.has_waves_near(center, reach));
            let is_affected = (was_in || is_in(self, body)) && !self.stays_under(core, body, versions);
            if (is_affected || has_waves) && core.graph.bodies.records[body].is_dynamic() {
                core.graph.wake_and_reset_timer(body);
            }
        }
    }

    /// Whether a body is under the surfaces of both the old and the new version of a region, and is as wet in the same
    /// water. It need not be wholly wet: a stone sinks a little into the bed of its pool.
    fn stays_under(&self, core: &Core, body: BodyIndex, versions: &[&Region]) -> bool {
        let (&[old, new], Some(displacer)) = (versions, self.displacer(body)) else { return false };
        let (bodies, upright) = (&core.graph.bodies, Upright::new(core.gravity()));
        let (pose, center) = (bodies.motions[body].pose(), upright.of(bodies.motions[body].center));
        let parts = core.shapes.present_parts(&bodies.records[body]).filter(|(_, part)| part.layer == Layer::Moving);
        let frame = Transform { position: Vec2::ZERO, rotation: upright.rotation };
        let top = parts.map(|(_, part)| part.convex.aabb(pose.relative_to(frame)).max.y).fold(center.y, Real::greater);
        let at = PosedBody::new(displacer, &bodies.motions[body], self.interiors(bodies), upright, core.time());
        let share_under = |region: &Region| {
            region.columns(center.x, core.time()).find(|&[bottom, surface]| bottom <= center.y && top <= surface)?;
            WaterClipper::default().wet_share([(0, region)], at).map(|(share, _)| share)
        };
        old.fluid == new.fluid
            && share_under(old).zip(share_under(new)).is_some_and(|(a, b)| (a - b).abs() <= SAME_SHARE)
    }

    /// Adds the air, and the water and the fields that may act on a body, to a digest. Says whether any of them depends
    /// on where the body is.
    pub fn digest_around(&self, core: &Core, body: BodyIndex, hasher: &mut Hasher) -> bool {
        let (record, motion) = (&core.graph.bodies.records[body], &core.graph.bodies.motions[body]);
        let center = Upright::new(core.gravity()).of(motion.center);
        let reach = self.displacer(body).map_or(0.0, |displacer| displacer.max_extent);
        let waters = self.regions.near(center, reach).map(|(_, it)| it).filter(|region| region.is_near(center, reach));
        let fields = self
            .fields
            .near(motion.center, 0.0)
            .map(|(_, it)| it)
            .filter(|(_, it)| it.may_reach(categories(record, &core.shapes), motion.center, 0.0));
        hasher.value(&self.air);
        waters.clone().for_each(|region| hasher.value(&*region.water));
        fields.clone().for_each(|field| hasher.value(field));
        waters.count() + fields.count() > 0
    }

    /// Adds the water and the fields that may act in a box to a digest.
    pub fn digest_in(&self, aabb: Aabb, gravity: Vec2, hasher: &mut Hasher) {
        let (center, reach) = (Upright::new(gravity).of(aabb.center()), 0.5 * aabb.size().length());
        let waters = self.regions.near(center, reach).map(|(_, it)| it).filter(|region| region.is_near(center, reach));
        waters.for_each(|region| hasher.value(&*region.water));
        let fields = self.fields.search([aabb], []).map(|(_, it)| it).filter(|field| field.bounds().overlaps(aabb));
        fields.for_each(|(_, field)| hasher.value(field));
    }

    /// The acceleration that the fields give to a point of these categories, if it is held for the time `h`.
    pub fn pull_at(&self, point: Vec2, categories: u64, h: f32, slop: f32) -> Vec2 {
        let fields = self.fields.near(point, 0.0).map(|(_, (_, field))| field).filter(|it| it.mask & categories != 0);
        fields.fold(Vec2::ZERO, |sum, field| {
            sum + Vec2::from(field.at(Vector::splat(point), field.min_core_radius(h, slop)))
        })
    }

    fn follow_field(&self, core: &mut Core, field: &Field) {
        let bodies = &core.graph.bodies;
        let is_near = |body| field.may_reach(u64::MAX, bodies.motions[body].center, 0.0);
        for body in bodies.enabled_moving_where(is_near) {
            let record = &core.graph.bodies.records[body];
            if record.is_dynamic() && field.mask & categories(record, &core.shapes) != 0 {
                core.graph.wake_and_reset_timer(body);
            }
        }
    }
}

impl<'w> BodyRef<'w> {
    /// Runs a query on the body and the water as they are now. A disabled body is in no water.
    fn with_clipper<T: Default>(
        self,
        ask: impl FnOnce(&mut WaterClipper, Nearby<'_, Region>, PosedBody<'_>) -> T,
    ) -> T {
        let (world, buoyancy) = (self.world, &self.world.features.buoyancy);
        if buoyancy.regions.is_empty() || !self.is_enabled() {
            return T::default();
        }
        let mut made = None;
        let displacer = buoyancy
            .displacer(self.index)
            .unwrap_or_else(|| made.insert(buoyancy.new_displacer(&world.core, self.index)));
        let at = PosedBody::new(
            displacer,
            self.motion(),
            buoyancy.interiors(&world.core.graph.bodies),
            world.upright(),
            world.time(),
        );
        ask(&mut WaterClipper::default(), buoyancy.regions.near(at.center, displacer.max_extent), at)
    }

    /// Whether any of its hull, or else of its solid shapes, is in water.
    #[doc(alias = "in_water")]
    pub fn is_wet(self) -> bool {
        self.with_clipper(|clipper, regions, at| clipper.is_wet(regions, at))
    }

    /// The share of its area that is in water, from 0 to 1. Shapes that overlap count once.
    #[doc(alias = "submerged")]
    pub fn wet_share(self) -> f32 {
        self.with_clipper(|clipper, regions, at| clipper.wet_share(regions, at)).map_or(0.0, |(share, _)| share)
    }

    /// The centre of buoyancy: the centroid of the area that is in water, where the lift acts.
    #[doc(alias = "center_of_buoyancy")]
    pub fn wet_center(self) -> Option<Vec2> {
        let (_, arm) = self.with_clipper(|clipper, regions, at| clipper.wet_share(regions, at))?;
        Some(self.center() + self.world.upright().rotation * arm)
    }

    /// The corners of its [`hull`](crate::Body::hull), if it has one: local, and counter-clockwise.
    pub fn hull(self) -> Option<&'w [Vec2]> {
        self.world.features.buoyancy.hull(self.id()).map(|hull| hull.points())
    }
}

impl BodyMut<'_> {
    /// Gives it a [`hull`](crate::Body::hull). With `None`, its solid shapes displace water again, as a boat's do
    /// once it is flooded.
    pub fn set_hull(&mut self, points: Option<&[Vec2]>) -> Result {
        let hull = points.map(<[Vec2]>::to_vec);
        record!(self.set_hull(hull));
        let World { core, features: Features { buoyancy, .. }, .. } = self.world;
        buoyancy.replace_hull(core, self.index, hull_outline(points)?);
        buoyancy.follow(core, Edit::Changed(self.index));
        self.world.core.graph.wake_and_reset_timer(self.index);
        Ok(())
    }
}
