//! Vectors and rotations with a value in each lane.

use super::Vec2;
use crate::tuning::work::PREFETCH_DISTANCE;
use bytemuck::Pod;
use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, PI, TAU};
use std::marker::PhantomData;
use std::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};
use stun2d_lanes::{Lanes, MAX_WIDTH};

/// A [`Vec2`] in each lane.
#[derive(Clone, Copy, Default)]
pub(crate) struct Vector<L> {
    pub x: L,
    pub y: L,
}

impl<L: Lanes> Vector<L> {
    #[inline(always)]
    pub fn new(x: L, y: L) -> Self {
        Self { x, y }
    }

    #[inline(always)]
    pub fn zero() -> Self {
        Self::new(L::zero(), L::zero())
    }

    #[inline(always)]
    pub fn splat(v: Vec2) -> Self {
        Self::new(L::splat(v.x), L::splat(v.y))
    }

    /// The two vectors in a quad.
    #[inline(always)]
    pub fn pair([a, b, c, d]: [L; 4]) -> [Self; 2] {
        [Self::new(a, b), Self::new(c, d)]
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> L {
        self.x * other.x + self.y * other.y
    }

    #[inline(always)]
    pub fn cross(self, other: Self) -> L {
        self.x * other.y - self.y * other.x
    }

    #[inline(always)]
    pub fn perp(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// A quarter turn clockwise.
    #[inline(always)]
    pub fn right(self) -> Self {
        Self::new(self.y, -self.x)
    }

    #[inline(always)]
    pub fn length(self) -> L {
        self.dot(self).sqrt()
    }

    /// The unit vector, or zero, and the length.
    #[inline(always)]
    pub fn normalized(self) -> (Self, L) {
        let length = self.length();
        (self * inverse(length), length)
    }

    #[inline(always)]
    pub fn select(mask: L::Mask, yes: Self, no: Self) -> Self {
        Self::new(L::select(mask, yes.x, no.x), L::select(mask, yes.y, no.y))
    }

    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        Self::new(self.x.min(other.x), self.y.min(other.y))
    }

    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        Self::new(self.x.max(other.x), self.y.max(other.y))
    }

    #[inline(always)]
    pub fn keep(self, mask: L::Mask) -> Self {
        Self::new(self.x.keep(mask), self.y.keep(mask))
    }
}

impl From<Vector<f32>> for Vec2 {
    fn from(v: Vector<f32>) -> Self {
        Self::new(v.x, v.y)
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident $assign_trait:ident $assign:ident),*) => {$(
        impl<L: Lanes> $trait for Vector<L> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self::new(self.x.$method(other.x), self.y.$method(other.y))
            }
        }

        impl<L: Lanes> $assign_trait for Vector<L> {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    )*};
}

operators!(Add add AddAssign add_assign, Sub sub SubAssign sub_assign);

impl<L: Lanes> Mul<L> for Vector<L> {
    type Output = Self;
    #[inline(always)]
    fn mul(self, factor: L) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl<L: Lanes> Neg for Vector<L> {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

/// A [`Rotation`](super::Rotation) in each lane.
#[derive(Clone, Copy, Default)]
pub(crate) struct Turn<L> {
    pub cos: L,
    pub sin: L,
}

impl<L: Lanes> Turn<L> {
    /// Within 6 × 10⁻⁷ for angles up to a turn.
    #[inline(always)]
    pub fn new(angle: L) -> Self {
        // Of a huge angle, what is left after its whole turns is only rounding, and may be too much for the series.
        let half = ((angle - whole_turns(angle)) * L::splat(0.5)).clamp(L::splat(-1.6), L::splat(1.6));
        // A tiny square changes nothing, and its products would be subnormal, which is slow.
        let square = flush(half * half);
        // Taylor series, on at most a quarter turn.
        let sin =
            half * series(square, [1.0, -1.0 / 6.0, 1.0 / 120.0, -1.0 / 5040.0, 1.0 / 362_880.0, -1.0 / 39_916_800.0]);
        let cos = series(
            square,
            [1.0, -0.5, 1.0 / 24.0, -1.0 / 720.0, 1.0 / 40_320.0, -1.0 / 3_628_800.0, 1.0 / 479_001_600.0],
        );
        Self { cos: L::splat(1.0) - (sin + sin) * sin, sin: (sin + sin) * cos }
    }

    /// A position and a rotation in a quad.
    #[inline(always)]
    pub fn pose([x, y, cos, sin]: [L; 4]) -> (Vector<L>, Self) {
        (Vector::new(x, y), Self { cos, sin })
    }

    /// The angle, within ±π.
    #[inline(always)]
    pub fn angle(self) -> L {
        let (x, y, one) = (self.cos.abs(), self.sin.abs(), L::splat(1.0));
        let slope = x.min(y) * inverse(x.max(y));
        // Past tan(π/8), measure from π/4 instead, where the series converges as quickly.
        let steep = L::splat(0.414_213_57).less(slope);
        let t = L::select(steep, (slope - one) / (slope + one), slope);
        let terms = [1.0, -1.0 / 3.0, 1.0 / 5.0, -1.0 / 7.0, 1.0 / 9.0, -1.0 / 11.0, 1.0 / 13.0];
        let octant = t * series(t * t, terms) + L::splat(FRAC_PI_4).keep(steep);
        let quadrant = L::select(x.less(y), L::splat(FRAC_PI_2) - octant, octant);
        let half = L::select(self.cos.less(L::zero()), L::splat(PI) - quadrant, quadrant);
        L::select(self.sin.less(L::zero()), -half, half)
    }

    #[inline(always)]
    pub fn apply(self, v: Vector<L>) -> Vector<L> {
        Vector::new(self.cos * v.x - self.sin * v.y, self.sin * v.x + self.cos * v.y)
    }

    #[inline(always)]
    pub fn undo(self, v: Vector<L>) -> Vector<L> {
        Vector::new(self.cos * v.x + self.sin * v.y, self.cos * v.y - self.sin * v.x)
    }

    /// The sum of the angles.
    #[inline(always)]
    pub fn then(self, other: Self) -> Self {
        let Vector { x: cos, y: sin } = self.apply(Vector::new(other.cos, other.sin));
        Self { cos, sin }
    }

    /// The angle from this one to `other`.
    #[inline(always)]
    pub fn to(self, other: Self) -> Self {
        let Vector { x: cos, y: sin } = self.undo(Vector::new(other.cos, other.sin));
        Self { cos, sin }
    }

    /// At least as far as it moves a point at a unit distance, and for a small turn hardly more.
    #[inline(always)]
    pub fn chord(self) -> L {
        self.sin.abs() + (L::splat(1.0) - self.cos).abs()
    }
}

/// The multiple of 2π that is nearest to `angle`.
#[inline(always)]
pub(crate) fn whole_turns<L: Lanes>(angle: L) -> L {
    // Adding 1.5 × 2²³ leaves no bits for a fraction.
    let rounder = L::splat(12_582_912.0);
    ((angle * L::splat(1.0 / TAU) + rounder) - rounder) * L::splat(TAU)
}

/// Σ termsᵢ xⁱ.
#[inline(always)]
pub(crate) fn series<L: Lanes, const N: usize>(x: L, terms: [f32; N]) -> L {
    let mut sum = L::splat(terms[N - 1]);
    for i in (0..N - 1).rev() {
        sum = sum * x + L::splat(terms[i]);
    }
    sum
}

/// 1 / `value` where that is positive and finite, else zero.
#[inline(always)]
pub(crate) fn inverse<L: Lanes>(value: L) -> L {
    (L::splat(1.0) / value).keep(L::splat(1e-36).less(value))
}

/// Makes zero of what is too small to matter, before it can become a slow subnormal number. It also gives every
/// zero the same sign, so that skipping the sum of a zero never shows.
#[inline(always)]
pub(crate) fn flush<L: Lanes>(value: L) -> L {
    value.keep(!value.abs().less(L::splat(1e-17)))
}

/// The lanes that are set in `bits`.
#[inline(always)]
pub(crate) fn each_bit(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = bits.trailing_zeros() as usize;
        (bits != 0).then(|| {
            bits &= bits - 1;
            lane
        })
    })
}

/// The bits of the first `count` lanes.
#[inline(always)]
pub(crate) fn first_lanes(count: usize) -> u32 {
    (1 << count) - 1
}

/// Borrows a record for each lane, to read four floats at a time.
pub(crate) struct Records<'a, T, L>([&'a T; MAX_WIDTH], PhantomData<L>);

impl<'a, T, L: Lanes> Records<'a, T, L> {
    #[inline(always)]
    pub fn new(record: impl Fn(usize) -> &'a T) -> Self {
        let mut records = [record(0); MAX_WIDTH];
        for (lane, slot) in records[..L::WIDTH].iter_mut().enumerate().skip(1) {
            *slot = record(lane);
        }
        Self(records, PhantomData)
    }

    #[inline(always)]
    pub fn get(&self, lane: usize) -> &'a T {
        self.0[lane]
    }

    /// The four floats that start `offset` bytes into each record.
    #[inline(always)]
    pub fn quad(&self, offset: usize) -> [L; 4]
    where
        T: Pod,
    {
        L::gather(
            #[inline(always)]
            |lane| *bytemuck::from_bytes(&bytemuck::bytes_of(self.0[lane])[offset..offset + 16]),
        )
    }
}

/// Writes four floats, `offset` bytes into the record at each of `places`: one for each of the first lanes. A place
/// beyond the records is skipped.
#[inline(always)]
pub(crate) fn write_quad<T: Pod, L: Lanes>(records: &mut [T], places: &[u32], offset: usize, values: [L; 4]) {
    L::scatter(
        values,
        #[inline(always)]
        |lane, quad| {
            if let Some(record) = places.get(lane).and_then(|&place| records.get_mut(place as usize)) {
                *bytemuck::from_bytes_mut(&mut bytemuck::bytes_of_mut(record)[offset..offset + 16]) = quad;
            }
        },
    );
}

/// The same for several quads, each with its offset. Each record is looked up only once.
#[inline(always)]
pub(crate) fn write_quads<T: Pod, L: Lanes, const N: usize>(
    records: &mut [T],
    places: &[u32],
    quads: [(usize, [L; 4]); N],
) {
    let mut by_lane = [[[0.0; 4]; N]; MAX_WIDTH];
    for (at, (_, values)) in quads.into_iter().enumerate() {
        L::scatter(
            values,
            #[inline(always)]
            |lane, quad| by_lane[lane][at] = quad,
        );
    }
    for (&place, values) in places.iter().zip(&by_lane[..L::WIDTH]) {
        if let Some(record) = records.get_mut(place as usize) {
            for (&(offset, _), &quad) in quads.iter().zip(values) {
                *bytemuck::from_bytes_mut(&mut bytemuck::bytes_of_mut(record)[offset..offset + 16]) = quad;
            }
        }
    }
}

/// The item for a lane. Spare lanes repeat the last.
#[inline(always)]
pub(crate) fn or_last<T>(items: &[T], lane: usize) -> &T {
    &items[lane.min(items.len() - 1)]
}

/// An item for each lane: the items themselves or, if there are too few, a copy in `spare` whose spare lanes repeat the
/// last. The compiler then knows the length, and checks no lane against it.
#[inline(always)]
pub(crate) fn filled<'a, T: Copy, L: Lanes>(items: &'a [T], spare: &'a mut Option<[T; MAX_WIDTH]>) -> &'a [T] {
    match items.get(..L::WIDTH) {
        Some(full) => full,
        None => &spare.insert(std::array::from_fn(|lane| *or_last(items, lane)))[..L::WIDTH],
    }
}

/// The lanes' worth of items whose records to prefetch while those from `first` are worked on, if there are so many.
#[inline(always)]
pub(crate) fn ahead<T, L: Lanes>(items: &[T], first: usize) -> &[T] {
    items.get(first + PREFETCH_DISTANCE..first + PREFETCH_DISTANCE + L::WIDTH).unwrap_or_default()
}

/// Runs a block compiled for the instructions of some lanes.
macro_rules! vectorized {
    ($lanes:ty, $work:expr) => {
        <$lanes as stun2d_lanes::Lanes>::vectorize(
            #[inline(always)]
            || $work,
        )
    };
}
pub(crate) use vectorized;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_turn_by_a_huge_angle_does_not_stretch() {
        for angle in (0..300).map(|step| 1e3 * 1.1f32.powi(step)) {
            let Turn { cos, sin } = Turn::new(angle);
            assert!((cos * cos + sin * sin - 1.0).abs() < 1e-5, "{angle}");
        }
    }

    #[test]
    fn wide_trigonometry_agrees_with_f64() {
        for step in -2000..=2000 {
            let angle = step as f32 * 0.00314;
            let (turn, (sin, cos)) = (Turn::new(angle), f64::from(angle).sin_cos());
            assert!((f64::from(turn.sin) - sin).abs() < 6e-7 && (f64::from(turn.cos) - cos).abs() < 6e-7, "{angle}");
            let back = Turn { cos: cos as f32, sin: sin as f32 }.angle();
            assert!((f64::from(back) - sin.atan2(cos)).abs() < 6e-7, "{angle}");
        }
    }
}
