//! A region of water in the upright frame, and the waves on it.
//!
//! The height of the surface is a sum of sine waves. Each wave has an amplitude a, a wavenumber k = 2π / wavelength,
//! and a speed c, which by default is that of deep water under gravity g. At the place x and the time t,
//!
//! ```text
//! height = Σ a sin(k (x − c t))        c = √(g / k)
//! ```

mod pools;

use super::cell::{Cell, decompose};
use super::tuning::{MAX_WAVE_SEGMENTS, MIN_SEGMENTS_PER_WAVE};
use super::water::Fluid;
use super::{Basin, Water, Zone};
use crate::error::Result;
use crate::geometry::Outline;
use crate::id::{Key, Tagged, WaterId};
use crate::math::wide::Turn;
use crate::math::{Aabb, Real, Rotation, Vec2};
use std::f32::consts::TAU;
use std::sync::Arc;

/// The frame whose y axis points against gravity. With no gravity, it is the world's frame.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Upright {
    /// From this frame to the world's frame.
    pub rotation: Rotation,
    /// The strength of gravity.
    pub gravity: f32,
}

impl Upright {
    pub fn new(gravity: Vec2) -> Self {
        match gravity.length() {
            length @ 1e-15.. => {
                Self { rotation: Rotation { cos: -gravity.y / length, sin: gravity.x / length }, gravity: length }
            }
            _ => Self::default(),
        }
    }

    /// Converts a vector from the world's frame to this frame.
    #[inline]
    pub fn of(&self, world: Vec2) -> Vec2 {
        self.rotation.inverse() * world
    }
}

/// One term of the sum of waves.
#[derive(Clone, Copy)]
struct WaveTerm {
    amplitude: f32,
    /// Radians a metre.
    wavenumber: f32,
    speed: f32,
    /// Waves a metre, and the number of waves between the world's first origin and its present origin.
    density: f64,
    offset: f64,
}

/// The surface at one place, relative to calm water.
#[derive(Clone, Copy, Default)]
struct WaterSurface {
    height: f32,
    slope: f32,
    /// The upward speed of the water.
    heave: f32,
}

/// Water near a body, in the upright frame around its centre of mass.
#[derive(Clone, Copy)]
pub(super) struct WaterPatch {
    pub cell: Cell,
    /// The index of its region.
    pub region: u32,
    /// The upward speed that the waves give the water.
    pub heave: f32,
}

#[derive(Clone)]
pub(crate) struct Region {
    pub id: WaterId,
    pub water: Arc<Water>,
    /// The AABB, crests included. This field and the following fields are in the upright frame.
    pub(super) bounds: Aabb,
    pub(super) fluid: Fluid,
    cells: Arc<[Cell]>,
    wave_terms: Arc<[WaveTerm]>,
    /// The greatest height of the waves.
    crest: f32,
    /// Straight segments of surface in each metre.
    detail: f32,
}

impl Zone for Region {
    fn key(&self) -> Key {
        self.id.0
    }

    fn bounds(&self) -> Aabb {
        self.bounds
    }
}

impl Region {
    /// `origin` is the sum of the shifts of the world's origin.
    pub fn new(id: WaterId, water: Water, upright: Upright, origin: [f64; 2]) -> Result<Self> {
        water.check()?;
        if let Basin::Polygon(points) = &water.basin {
            Outline::new(points.iter().copied())?;
        }
        Ok(Self::from_checked(id, water, upright, origin))
    }

    pub fn from_checked(id: WaterId, water: Water, upright: Upright, origin: [f64; 2]) -> Self {
        let corners: Vec<Vec2> = match &water.basin {
            Basin::Rect(Aabb { min, max }) if min.x == max.x || min.y == max.y => Vec::new(),
            &Basin::Rect(Aabb { min, max }) => vec![min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)],
            Basin::Polygon(points) => points.clone(),
        };
        let corners: Vec<Vec2> = corners.into_iter().map(|corner| upright.of(corner)).collect();
        let shift = origin[0] * f64::from(upright.rotation.cos) + origin[1] * f64::from(upright.rotation.sin);
        let wave_terms: Arc<[WaveTerm]> = (water.waves.iter().filter(|wave| wave.amplitude > 0.0))
            .map(|wave| {
                let (wavenumber, density) = (TAU / wave.wavelength, 1.0 / f64::from(wave.wavelength));
                let speed = wave.speed.unwrap_or((upright.gravity / wavenumber).sqrt());
                WaveTerm { amplitude: wave.amplitude, wavenumber, speed, density, offset: shift * density }
            })
            .collect();
        let crest = wave_terms.iter().map(|term| term.amplitude).sum();
        let detail =
            wave_terms.iter().map(|term| term.wavenumber * (MIN_SEGMENTS_PER_WAVE / TAU)).fold(0.0, Real::greater);
        let mut bounds = Aabb::around(corners.iter().copied());
        bounds.max.y += crest;
        let fluid = Fluid { flow: upright.of(water.current), ..water.fluid() };
        Self { id, water: Arc::new(water), bounds, fluid, cells: decompose(&corners).into(), wave_terms, crest, detail }
    }

    pub fn tagged(&self) -> Tagged<WaterId> {
        Tagged { id: self.id, tag: self.water.tag }
    }

    /// Whether any of the region may be within `reach` of a point.
    #[inline]
    pub fn is_near(&self, point: Vec2, reach: f32) -> bool {
        self.bounds.grown(reach).contains_point(point)
    }

    /// For each cell that may be within `reach` of a straight path, the interval of the path in which it may be, as
    /// shares from 0 to 1.
    pub(super) fn spans_near(&self, path: [Vec2; 2], reach: f32) -> impl Iterator<Item = [f32; 2]> {
        let cells = if self.bounds.overlaps(Aabb::around(path).grown(reach)) { &self.cells[..] } else { &[] };
        let with_crests = |cell: &Cell| Cell { top: cell.top.map(|y| y + self.crest), ..*cell };
        cells.iter().filter_map(move |cell| with_crests(cell).span_near(path, reach))
    }

    /// The line that best fits the waves within `half_width` of `x`, and their motion at `depth` under the surface.
    #[inline]
    fn surface(&self, x: f32, half_width: f32, depth: f32, time: f64) -> WaterSurface {
        /// Adding and subtracting this rounds to a whole number, since the sum has no bits for a fraction.
        const ROUNDER: f64 = 1.5 * (1u64 << 52) as f64;
        let mut sum = WaterSurface::default();
        for term in self.wave_terms.iter() {
            let waves = (f64::from(x) - f64::from(term.speed) * time) * term.density + term.offset;
            let phase = Turn::new(TAU * (waves - ((waves + ROUNDER) - ROUNDER)) as f32);
            // Approximates the mean of a sine and of its slope over the width. Both are zero for ripples so short that
            // they cancel.
            let span = term.wavenumber * half_width;
            let [mean, mean_slope] = [1.0 / 12.0, 1.0 / 20.0].map(|rate| (1.0 - span * span * rate).greater(0.0));
            // Approximates the decay e^(−k × depth), and is zero below a depth of half a wavelength.
            let left = (1.0 - term.wavenumber * depth * (2.0 / TAU)).within(0.0, 1.0);
            let slope = term.amplitude * term.wavenumber * phase.cos;
            sum.height += term.amplitude * phase.sin * (mean * mean);
            sum.slope += slope * (mean_slope * mean_slope);
            sum.heave -= slope * term.speed * (mean * mean) * (left * left * left);
        }
        sum
    }

    /// Adds the water in the square that extends `reach` around `center`. `index` is the index of this region.
    #[inline]
    pub(super) fn patches(&self, index: usize, center: Vec2, reach: f32, time: f64, patches: &mut Vec<WaterPatch>) {
        for cell in self.cells.iter() {
            let Some(near) = cell.around(center).between(-reach, reach) else { continue };
            let mut keep = |cell: Cell, heave| {
                cell.trim(reach, |cell| patches.push(WaterPatch { cell, region: index as u32, heave }));
            };
            if self.wave_terms.is_empty() {
                keep(near, 0.0);
                continue;
            }
            let depth = near.top[0].lesser(near.top[1]) - reach;
            let count =
                if depth > self.crest { 1 } else { (2.0 * reach * self.detail + 1.0).lesser(MAX_WAVE_SEGMENTS) as u32 };
            let width = 2.0 * reach / count as f32;
            let side = |piece: u32| if piece == count { reach } else { piece as f32 * width - reach };
            for piece in 0..count {
                let Some(mut part) = near.between(side(piece), side(piece + 1)) else { continue };
                let (middle, half) = (0.5 * (part.sides[0] + part.sides[1]), 0.5 * part.width());
                let WaterSurface { height, slope, heave } = self.surface(center.x + middle, half, depth, time);
                part.top = [part.top[0] + (height - slope * half), part.top[1] + (height + slope * half)];
                keep(part, heave);
            }
        }
    }

    /// Whether waves ever move the water within `reach` of a point.
    pub fn has_waves_near(&self, center: Vec2, reach: f32) -> bool {
        let moving = self.wave_terms.iter().filter(|term| term.speed != 0.0);
        let Some(depth) = moving.map(|term| 0.5 * TAU / term.wavenumber).reduce(Real::greater) else { return false };
        self.cells.iter().filter_map(|cell| cell.around(center).between(-reach, reach)).any(|Cell { top, .. }| {
            top[0].greater(top[1]) + self.crest > -reach && top[0].lesser(top[1]) - depth.greater(self.crest) < reach
        })
    }

    /// The bottom and the top of each stretch of water on the upright line through `x`.
    #[inline]
    pub fn columns(&self, x: f32, time: f64) -> impl Iterator<Item = [f32; 2]> {
        let crossed = self.cells.iter().filter(move |cell| cell.sides[0] <= x && x <= cell.sides[1]);
        let column = move |cell: &Cell| {
            [cell.height(cell.bottom, x), cell.height(cell.top, x) + self.surface(x, 0.0, 0.0, time).height]
        };
        crossed.map(column).filter(|[bottom, top]| bottom < top)
    }
}
