//! Updates the displacers and the regions when bodies, gravity or the origin change.

use super::{Basin, Buoyancy, BuoyancyView, Displacer, Region, Upright};
use crate::dynamics::Core;
use crate::dynamics::body::BodyIndex;
use crate::features::Leave;
use crate::geometry::Outline;
use crate::id::BodyId;
use crate::math::{Aabb, Vec2};
use std::sync::Arc;
use stun2d_lanes::Team;

impl Buoyancy {
    pub(super) fn leave_fluids(&mut self, core: &mut Core, body: BodyIndex, leave: Leave) {
        if self.has_fluid() && !body.is_static() {
            let immersions = self.immersions.take(body);
            if leave == Leave::Retyped {
                self.immersions.in_transit = immersions;
            } else {
                immersions.into_iter().for_each(|water| self.report_exit(core, body, water));
            }
            self.displacers.get_mut(body.slot()).map(Option::take);
        }
        if leave == Leave::Removed {
            self.set_hull(core.id_of(body), None);
        }
    }

    /// Sets a body's hull, and discards its displacer. The caller must then send
    /// [`Edit::Changed`](crate::features::Edit::Changed), which makes a new displacer.
    pub(super) fn replace_hull(&mut self, core: &Core, body: BodyIndex, hull: Option<Outline>) {
        self.set_hull(core.id_of(body), hull);
        self.displacers.get_mut(body.0 as usize).map(Option::take);
    }

    pub(super) fn new_displacer(&self, core: &Core, body: BodyIndex) -> Displacer {
        let (record, center) = (&core.graph.bodies.records[body], core.graph.bodies.motions[body].local_center);
        Displacer::new(record, center, &core.shapes, self.hull(BodyId(record.key)), core.tolerances.slop)
    }

    /// Brings the displacer of an enabled moving body up to date.
    pub(super) fn update_displacer(&mut self, core: &Core, body: BodyIndex) {
        let (record, center) = (&core.graph.bodies.records[body], core.graph.bodies.motions[body].local_center);
        let is_current = |old: &Displacer| old.source == Displacer::fingerprint(record, center, &core.shapes);
        if body.is_static() || !record.options.enabled || self.displacer(body).is_some_and(is_current) {
            return;
        }
        let (displacer, count) = (self.new_displacer(core, body), core.graph.bodies.records.moving.len());
        self.immersions.reserve(count);
        self.displacers.resize(count, None);
        self.displacers[body.slot()] = Some(Arc::new(displacer));
    }

    /// Gives every body a displacer if there is a fluid, and frees them all if there is none.
    pub(super) fn make_or_free_displacers(&mut self, core: &Core) {
        if !self.has_fluid() {
            self.displacers = Vec::new();
        } else if self.displacers.is_empty() {
            core.graph.bodies.enabled_moving().into_iter().for_each(|body| self.update_displacer(core, body));
        }
    }

    pub(super) fn rebuild_regions(&mut self, core: &Core) {
        let (upright, origin) = (Upright::new(core.gravity()), self.origin);
        self.regions.map(|old| Region::from_checked(old.id, Arc::unwrap_or_clone(old.water), upright, origin));
    }

    pub(super) fn shift_environment(&mut self, core: &Core, by: Vec2) {
        self.origin = [self.origin[0] + f64::from(by.x), self.origin[1] + f64::from(by.y)];
        self.fields.map(|(id, mut field)| {
            field.shift(by);
            (id, field)
        });
        self.regions.map(|old| {
            let mut water = Arc::unwrap_or_clone(old.water);
            match &mut water.basin {
                Basin::Rect(rect) => *rect = Aabb::new(rect.min - by, rect.max - by),
                Basin::Polygon(points) => points.iter_mut().for_each(|point| *point -= by),
            }
            Region::from_checked(old.id, water, Upright::new(core.gravity()), self.origin)
        });
    }

    pub(crate) fn measure_fluids(&mut self, core: &Core, dt: f32, team: &mut Team<'_>) {
        if self.is_empty() {
            return self.measurements.clear();
        }
        self.measure(BuoyancyView::of(core), dt, core.settings.substeps, team);
    }

    /// The inverse mass and inertia with which a dynamic body responds to an impulse, added mass included.
    pub(crate) fn inverse_masses(&self, core: &Core, body: BodyIndex) -> [f32; 2] {
        core.graph.bodies.motions[body].inverse_masses_with(self.added_mass(body, BuoyancyView::of(core)))
    }
}
