//! Clips a body's outline against all the water around it, and sums the load on the wet parts.

use super::cell::Cell;
use super::interiors::for_each_cell;
use super::load::LoadSum;
use super::region::WaterPatch;
use super::water::Fluid;
use super::wet::WetPart;
use super::{Displacer, HullInteriors, Load, Region, Upright, Zones};
use crate::dynamics::body::Motion;
use crate::math::wide::Turn;
use crate::math::{Real, Rotation, Transform, Vec2};

/// A body at some moment, in the upright frame.
#[derive(Clone, Copy)]
pub(crate) struct PosedBody<'a> {
    pub body: &'a Displacer,
    pub center: Vec2,
    pub rotation: Rotation,
    /// The world's time, which gives the phase of the waves.
    pub time: f64,
    pub motion: &'a Motion,
    pub interiors: HullInteriors<'a>,
    pub upright: Upright,
}

impl<'a> PosedBody<'a> {
    #[inline]
    pub fn new(
        body: &'a Displacer,
        motion: &'a Motion,
        interiors: HullInteriors<'a>,
        upright: Upright,
        time: f64,
    ) -> Self {
        let (center, rotation) = (upright.of(motion.center), upright.rotation.inverse() * motion.rotation);
        Self { body, center, rotation, time, motion, interiors, upright }
    }

    /// The boats that may keep water away from the body. They are assumed to move with the body, as a boat moves with
    /// its cargo.
    #[inline]
    fn boats(&self) -> impl Iterator<Item = (&'a Displacer, Transform)> + use<'a> {
        self.interiors.around(self.body, self.motion, self.upright)
    }

    /// Whether the lowest corner of the body, or the lowest point of a curve's circle, is in a region. This cheap test
    /// shows that a floating body is still wet.
    #[inline]
    pub fn dips_into(&self, region: &Region) -> bool {
        if self.boats().next().is_some() {
            return false;
        }
        let corners = self.body.edges.iter().map(|edge| self.rotation * edge[0]);
        let keels = self.body.curves.iter().map(|curve| self.rotation * curve.center - Vec2::Y * curve.radius);
        corners.chain(keels).reduce(|low, point| if point.y < low.y { point } else { low }).is_some_and(|lowest| {
            let point = self.center + lowest;
            region.columns(point.x, self.time).any(|[bottom, top]| bottom < point.y && point.y < top)
        })
    }
}

/// Regions in the order in which they were added, each with its index.
pub(crate) trait Regions<'r>: IntoIterator<Item = (usize, &'r Region)> {}

impl<'r, T: IntoIterator<Item = (usize, &'r Region)>> Regions<'r> for T {}

/// Finds the wet parts of one body at a time. Each thread has its own clipper.
#[derive(Default)]
#[repr(align(128))]
pub(crate) struct WaterClipper {
    /// The water around the body. No two patches overlap.
    patches: Vec<WaterPatch>,
    spare: Vec<WaterPatch>,
}

impl WaterClipper {
    #[inline]
    fn gather<'r>(&mut self, regions: impl Regions<'r>, at: &PosedBody<'_>) {
        self.patches.clear();
        for (index, region) in regions {
            if region.is_near(at.center, at.body.max_extent) {
                let older = self.patches.len();
                region.patches(index, at.center, at.body.max_extent, at.time, &mut self.patches);
                if older > 0 {
                    self.remove_overlaps(older);
                }
            }
        }
        for (boat, pose) in at.boats() {
            for_each_cell(boat, pose, |cell| _ = self.subtract_cell(&cell, self.patches.len()));
        }
    }

    /// Subtracts the patches from the index `older` on, which are of a newer region, from the patches before that
    /// index.
    fn remove_overlaps(&mut self, mut older: usize) {
        for newer in 0..self.patches.len() - older {
            let cover = self.patches[older + newer].cell;
            older = self.subtract_cell(&cover, older);
        }
    }

    /// Subtracts a cell from the first `count` patches, and returns the number of patches that replace them.
    fn subtract_cell(&mut self, cover: &Cell, count: usize) -> usize {
        self.spare.clear();
        for patch in &self.patches[..count] {
            patch.cell.subtract(cover, |cell| self.spare.push(WaterPatch { cell, ..*patch }));
        }
        let left = self.spare.len();
        self.spare.extend(&self.patches[count..]);
        std::mem::swap(&mut self.patches, &mut self.spare);
        left
    }

    fn wet_parts<'r>(&mut self, regions: impl Regions<'r>, at: PosedBody<'_>) -> impl Iterator<Item = WetPart> {
        self.gather(regions, &at);
        let wet = self.patches.iter().map(move |patch| WetPart::within(&patch.cell, at.body, at.rotation, &mut ()));
        wet.filter(move |wet| wet.is_some(at.body))
    }

    pub fn is_wet<'r>(&mut self, regions: impl Regions<'r>, at: PosedBody<'_>) -> bool {
        self.wet_parts(regions, at).next().is_some()
    }

    /// The share of the body's area that is wet, and the centroid of the wet area relative to the centre of mass.
    pub fn wet_share<'r>(&mut self, regions: impl Regions<'r>, at: PosedBody<'_>) -> Option<(f32, Vec2)> {
        let (area, first) = (self.wet_parts(regions, at))
            .fold((0.0, Vec2::ZERO), |(area, first), wet| (area + wet.moments.area, first + wet.moments.first));
        (area > 0.0 && at.body.moments.area > 0.0).then(|| ((area / at.body.moments.area).lesser(1.0), first / area))
    }

    /// Adds the load of the water on a body, and subtracts the load of the air on the wet parts. Returns whether the
    /// body is wet.
    #[inline]
    fn add_water_load(
        &mut self,
        load_sum: &mut LoadSum,
        regions: &Zones<Region>,
        air: Option<&Fluid>,
        at: &PosedBody<'_>,
    ) -> bool {
        self.gather(regions.near(at.center, at.body.max_extent), at);
        let mut is_wet = false;
        for WaterPatch { cell, region, heave } in &self.patches {
            let still = &regions[*region as usize].fluid;
            let water = Fluid { flow: still.flow + Vec2::new(0.0, *heave), ..*still };
            let wet = WetPart::within(cell, at.body, at.rotation, &mut load_sum.drag(&water));
            if !wet.is_some(at.body) {
                continue;
            }
            is_wet = true;
            load_sum.add_displaced(&water, wet.moments);
            load_sum.add_waterline(&wet, water.density - air.map_or(0.0, |air| air.density), *heave);
            if let Some(air) = air {
                subtract_air_load(load_sum, air, cell, at);
            }
        }
        is_wet
    }

    /// The load on a body that is now at `start`, for a step of `dt`, if any fluid touches it.
    ///
    /// The load is measured at the pose halfway through the step. If that pose is dry, the pose at the end of the step
    /// is used. Otherwise a body could fall into water for a whole step with no lift, and gain energy.
    #[inline]
    pub(super) fn load(&mut self, fluids: &StepFluids<'_>, start: PosedBody<'_>) -> Option<Load> {
        let StepFluids { regions, air, upright, gravity, dt } = *fluids;
        let (motion, velocity) = (start.motion, upright.of(start.motion.velocity));
        let fall = upright.of(motion.free_fall(gravity)) * (0.5 * dt * dt);
        let ahead = |shift: Vec2, time: f32| {
            let turn = Turn::new(motion.spin * time);
            let rotation = start.rotation * Rotation { cos: turn.cos, sin: turn.sin };
            PosedBody { center: start.center + shift, rotation, time: start.time + f64::from(time), ..start }
        };
        let travel = (velocity.x.abs() + velocity.y.abs()) * dt + fall.x.abs() + fall.y.abs();
        let reach = start.body.max_extent + travel;
        let is_near = regions.near(start.center, reach).any(|(_, region)| region.is_near(start.center, reach));
        if start.body.max_extent == 0.0 || (!is_near && air.is_none()) {
            return None;
        }
        let mut load_sum = LoadSum::new(velocity, motion.spin, upright.gravity);
        let (mut time, mut at) = (0.5 * dt, ahead(velocity * (0.5 * dt), 0.5 * dt));
        if is_near && !self.add_water_load(&mut load_sum, regions, air.as_ref(), &at) {
            let end = ahead(velocity * dt + fall, dt);
            if self.add_water_load(&mut load_sum, regions, air.as_ref(), &end) {
                (time, at) = (dt, end);
            } else if air.is_none() {
                return None;
            }
        }
        if let Some(air) = &air {
            let whole = WetPart::whole(at.body, at.rotation, &mut load_sum.drag(air));
            load_sum.add_displaced(air, whole.moments);
        }
        let load = load_sum.finish(at.body.moments.area, at.body.max_extent);
        let rise = (at.center.y - start.center.y) - upright.of(motion.remainder).y;
        Some(Load { rise, turn: motion.spin * time, time, ..load })
    }
}

/// Subtracts the load of the air on the part of a body that is in a cell of water.
#[inline(never)]
fn subtract_air_load(load_sum: &mut LoadSum, air: &Fluid, cell: &Cell, at: &PosedBody<'_>) {
    let absent = Fluid { density: -air.density, ..*air };
    let wet = WetPart::within(cell, at.body, at.rotation, &mut load_sum.drag(&absent));
    load_sum.add_displaced(&absent, wet.moments);
}

/// The fluids of a step.
#[derive(Clone, Copy)]
pub(super) struct StepFluids<'a> {
    pub regions: &'a Zones<Region>,
    /// In the upright frame.
    pub air: Option<Fluid>,
    pub upright: Upright,
    /// In the world's frame.
    pub gravity: Vec2,
    pub dt: f32,
}
