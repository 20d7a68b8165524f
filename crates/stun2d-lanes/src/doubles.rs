//! Four `f64`s that are worked on at once, for sums that `f32` cannot hold.

use crate::lanes::{Access, Lanes, Mask};
use std::ops::{Add, BitAnd, BitOr, Div, Mul, Neg, Not, Sub};

/// Memory access to four `f32`s. The trait cannot be named outside this crate, which also seals [`Doubles`].
pub trait Widening {
    /// Reads four floats, as relaxed atomic loads would.
    ///
    /// # Safety
    /// The floats are aligned and readable, and whatever writes them at the same time is atomic.
    unsafe fn read(quad: *const u8) -> Self;

    /// Writes four floats, as relaxed atomic stores would, and gives them as they have been rounded.
    ///
    /// # Safety
    /// As for `read`; the floats are also writable, and whatever reads them at the same time is atomic.
    unsafe fn write(quad: *mut u8, values: Self) -> Self;
}

/// Four `f64`s. Every form has the same width and adds in the same order, so all give the same bits.
///
/// As with [`Lanes`](crate::Lanes), wide instructions are used only inside [`vectorize`](Self::vectorize).
pub trait Doubles:
    Widening
    + Copy
    + Default
    + Send
    + Sync
    + 'static
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Neg<Output = Self>
{
    /// The result of a comparison. The default has no lane set.
    type Mask: Mask + Default;

    /// The widest form of `f32`s that uses the same instructions.
    type Floats: Lanes;

    /// Runs `work`, compiled for the instructions that this form needs.
    fn vectorize<R>(work: impl FnOnce() -> R) -> R;

    /// A value for each lane.
    fn new(values: [f64; 4]) -> Self;

    /// The lanes.
    fn to_array(self) -> [f64; 4];

    /// The lanes, where they are.
    fn as_array(&self) -> &[f64; 4];

    /// The sum of the lanes of each of three values, as (0 + 1) + (2 + 3), and then zero.
    fn sums(values: [Self; 3]) -> Self;

    /// The magnitude.
    fn abs(self) -> Self;

    /// `self < other`.
    fn less(self, other: Self) -> Self::Mask;

    /// `yes` where the mask is set, else `no`.
    fn select(mask: Self::Mask, yes: Self, no: Self) -> Self;

    /// `if self < other { self } else { other }`, for zeros and NaN too.
    fn min(self, other: Self) -> Self;

    /// `if self > other { self } else { other }`, for zeros and NaN too.
    fn max(self, other: Self) -> Self;

    /// The same value in every lane.
    #[inline(always)]
    fn splat(value: f64) -> Self {
        Self::new([value; 4])
    }

    /// Each of the first three lanes, in every lane. From memory, that takes no shuffle.
    #[inline(always)]
    fn splats(&self) -> [Self; 3] {
        let [x, y, z, _] = *self.as_array();
        [Self::splat(x), Self::splat(y), Self::splat(z)]
    }

    /// Zero in every lane.
    #[inline(always)]
    fn zero() -> Self {
        Self::splat(0.0)
    }

    /// The nearest value from `low` to `high`.
    #[inline(always)]
    fn clamp(self, low: Self, high: Self) -> Self {
        self.max(low).min(high)
    }

    /// `self` where the mask is set, else zero.
    #[inline(always)]
    fn keep(self, mask: Self::Mask) -> Self {
        Self::select(mask, self, Self::zero())
    }

    /// The sum of the lanes, as (0 + 1) + (2 + 3).
    #[inline(always)]
    fn sum(self) -> f64 {
        let [a, b, c, d] = self.to_array();
        (a + b) + (c + d)
    }
}

/// The reference form: plain arrays, which the compiler may put into whatever registers the target has.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
pub struct PlainDoubles([f64; 4]);

/// The mask of [`PlainDoubles`]: all ones or all zeros in each lane, as a vector unit has it.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
pub struct PlainMask([u64; 4]);

/// An array of an expression for each lane. Unlike a loop, it is quick in a build that is barely optimised.
macro_rules! each_lane {
    ($lane:ident => $value:expr) => {
        each_lane!($lane => $value; 0 1 2 3)
    };
    ($lane:ident => $value:expr; $($number:literal)*) => {
        [$({
            let $lane = $number;
            $value
        }),*]
    };
}

macro_rules! lane_by_lane {
    ($name:ident: $($trait:ident $method:ident($($other:ident)?)),*) => {$(
        impl $trait for $name {
            type Output = Self;
            #[inline(always)]
            fn $method(self $(, $other: Self)?) -> Self {
                Self(each_lane!(lane => self.0[lane].$method($($other.0[lane])?)))
            }
        }
    )*};
}

lane_by_lane!(PlainDoubles: Add add(other), Sub sub(other), Mul mul(other), Div div(other), Neg neg());
lane_by_lane!(PlainMask: BitAnd bitand(other), BitOr bitor(other), Not not());

impl Mask for PlainMask {
    #[inline(always)]
    fn bits(self) -> u32 {
        let [a, b, c, d] = each_lane!(lane => self.0[lane] as u32 & 1 << lane);
        a | b | c | d
    }
}

impl Widening for PlainDoubles {
    #[inline(always)]
    unsafe fn read(quad: *const u8) -> Self {
        // SAFETY: by the caller's promise.
        let floats = unsafe { f32::read(quad, &[0], 0) };
        Self(each_lane!(lane => floats[lane].into()))
    }

    #[inline(always)]
    unsafe fn write(quad: *mut u8, values: Self) -> Self {
        let floats = each_lane!(lane => values.0[lane] as f32);
        // SAFETY: by the caller's promise.
        unsafe { f32::write(quad, &[0], 0, floats) };
        Self(each_lane!(lane => floats[lane].into()))
    }
}

impl Doubles for PlainDoubles {
    type Mask = PlainMask;
    type Floats = crate::Baseline;

    #[inline]
    fn vectorize<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn new(values: [f64; 4]) -> Self {
        Self(values)
    }

    #[inline(always)]
    fn to_array(self) -> [f64; 4] {
        self.0
    }

    #[inline(always)]
    fn as_array(&self) -> &[f64; 4] {
        &self.0
    }

    #[inline(always)]
    fn sums([a, b, c]: [Self; 3]) -> Self {
        Self([a.sum(), b.sum(), c.sum(), 0.0])
    }

    #[inline(always)]
    fn abs(self) -> Self {
        Self(each_lane!(lane => self.0[lane].abs()))
    }

    #[inline(always)]
    fn less(self, other: Self) -> PlainMask {
        PlainMask(each_lane!(lane => u64::from(self.0[lane] < other.0[lane]).wrapping_neg()))
    }

    #[inline(always)]
    fn select(PlainMask(mask): PlainMask, Self(yes): Self, Self(no): Self) -> Self {
        Self(each_lane!(lane => f64::from_bits(yes[lane].to_bits() & mask[lane] | no[lane].to_bits() & !mask[lane])))
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Self(each_lane!(lane => if self.0[lane] < other.0[lane] { self.0[lane] } else { other.0[lane] }))
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Self(each_lane!(lane => if self.0[lane] > other.0[lane] { self.0[lane] } else { other.0[lane] }))
    }
}
