//! Random values for a call: mostly what a game would give, and sometimes the worst that it could.

use std::fmt::{Debug, Write};
use stun2d::{BodyId, JointId, ShapeId, Vec2, World};

const HOSTILE: [f32; 17] = [
    f32::NAN,
    f32::INFINITY,
    f32::MAX,
    1e30,
    1e17,
    1e9,
    9e8,
    1e6,
    1e4,
    100.0,
    1.0,
    1e-3,
    1e-6,
    1e-9,
    1e-12,
    1e-42,
    0.0,
];

pub struct Dice<'a> {
    rng: fastrand::Rng,
    /// The share of values that are hostile.
    hostility: f32,
    log: &'a mut Option<String>,
}

impl<'a> Dice<'a> {
    pub fn new(seed: u64, hostility: f32, log: &'a mut Option<String>) -> Self {
        Self { rng: fastrand::Rng::with_seed(seed), hostility, log }
    }

    /// Writes a value into the log, if one is kept.
    pub fn note<T: Debug>(&mut self, value: T) -> T {
        self.log.iter_mut().for_each(|log| write!(log, " {value:?}").unwrap());
        value
    }

    pub fn one_in(&mut self, odds: u32) -> bool {
        self.rng.u32(..odds) == 0
    }

    pub fn flag(&mut self) -> bool {
        self.pick(&[false, true])
    }

    pub fn pick<T: Clone + Debug>(&mut self, choices: &[T]) -> T {
        let choice = choices[self.rng.usize(..choices.len())].clone();
        self.note(choice)
    }

    pub fn below(&mut self, limit: usize) -> usize {
        self.rng.usize(..limit)
    }

    /// Half of the ordinary numbers are round, so that faces line up and points coincide.
    pub fn number(&mut self, low: f32, high: f32) -> f32 {
        let share = if self.rng.bool() { self.rng.f32() } else { f32::from(self.rng.u8(..=8)) / 8.0 };
        let hostile = HOSTILE[self.rng.usize(..HOSTILE.len())] * if self.one_in(4) { -1.0 } else { 1.0 };
        let value = if self.rng.f32() < self.hostility { hostile } else { low + share * (high - low) };
        self.note(value)
    }

    pub fn signed(&mut self, most: f32) -> f32 {
        self.number(-most, most)
    }

    pub fn vector(&mut self, most: f32) -> Vec2 {
        Vec2::new(self.signed(most), self.signed(most))
    }

    /// A place in the arena, which is small so that things meet.
    pub fn point(&mut self) -> Vec2 {
        Vec2::new(self.signed(4.0), self.number(0.0, 4.0))
    }

    pub fn maybe<T>(&mut self, value: impl FnOnce(&mut Self) -> T) -> Option<T> {
        if self.one_in(4) { self.note(None::<()>).and(None) } else { Some(value(self)) }
    }

    /// Calls a builder's method one time in `odds`.
    pub fn sometimes<T>(&mut self, odds: u32, name: &str, built: T, change: impl FnOnce(T, &mut Self) -> T) -> T {
        if !self.one_in(odds) {
            return built;
        }
        self.note(format_args!(".{name}"));
        change(built, self)
    }

    /// One of the live ids or, now and then, one that is stale, from another world, or made up.
    pub fn id<Id: Copy + Debug>(&mut self, live: impl Iterator<Item = Id>, from_bits: fn(u64) -> Id) -> Id {
        let live: Vec<_> = live.collect();
        if !live.is_empty() && !self.one_in(20) {
            return self.pick(&live);
        }
        let bits = if self.one_in(4) { self.rng.u64(..) } else { self.rng.u64(..6) << 32 | self.rng.u64(..40) };
        self.note(from_bits(bits))
    }

    pub fn body(&mut self, world: &World) -> BodyId {
        self.id(world.bodies().map(|body| body.id()), BodyId::from_bits)
    }

    pub fn shape(&mut self, world: &World) -> ShapeId {
        self.id(world.bodies().flat_map(|body| body.shapes()).map(|shape| shape.id()), ShapeId::from_bits)
    }

    pub fn joint(&mut self, world: &World) -> JointId {
        self.id(world.joints().map(|joint| joint.id()), JointId::from_bits)
    }
}

/// `vary!(dice, odds, builder; method(arguments), …)` calls each method one time in `odds`.
macro_rules! vary {
    ($dice:ident, $odds:expr, $built:expr; $($method:ident($($argument:expr),*)),+ $(,)?) => {{
        let built = $built;
        $(let built = $dice.sometimes($odds, stringify!($method), built, |built, #[allow(unused)] $dice| built.$method($($argument),*));)+
        built
    }};
}
pub(crate) use vary;
