//! What a kernel may do with a set of lanes.

use std::ops::{Add, AddAssign, BitAnd, BitOr, Div, Mul, Neg, Not, Sub, SubAssign};

/// No [`Lanes`] type is wider.
pub const MAX_WIDTH: usize = 16;

/// One `bool` a lane.
pub trait Mask: Copy + Send + Sync + BitAnd<Output = Self> + BitOr<Output = Self> + Not<Output = Self> {
    /// Bit `i` is lane `i`.
    fn bits(self) -> u32;

    /// Whether any lane is set.
    #[inline(always)]
    fn any(self) -> bool {
        self.bits() != 0
    }
}

/// Memory access by record number. The trait cannot be named outside this crate, which also seals [`Lanes`].
pub trait Access: Sized {
    /// One record number a lane, doubled, so that x86 reaches a 16-byte record with its greatest scale of 8.
    type Doubled: Copy + Default + Send + Sync + AsRef<[u32]> + AsMut<[u32]> + 'static;

    /// Reads four floats a lane, as relaxed atomic loads would, from `base + 8 × quads × doubled[lane]` bytes.
    ///
    /// # Safety
    /// `doubled` has an entry for each lane. The floats are aligned and readable, and whatever writes them at the
    /// same time is atomic.
    unsafe fn read(base: *const u8, doubled: &[u32], quads: usize) -> [Self; 4];

    /// Writes, as relaxed atomic stores would, what [`read`](Self::read) reads.
    ///
    /// # Safety
    /// As for `read`; the floats are also writable, and whatever reads them at the same time is atomic.
    unsafe fn write(base: *mut u8, doubled: &[u32], quads: usize, values: [Self; 4]);
}

/// Several `f32`s that are worked on at once. `f32` itself is the narrowest form, and the reference.
///
/// Wide forms compile to wide instructions only inside [`vectorize`](Self::vectorize), so mark every function
/// that takes lanes `#[inline(always)]`.
pub trait Lanes:
    Access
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
    + AddAssign
    + SubAssign
{
    /// The number of lanes.
    const WIDTH: usize;

    /// The result of a comparison.
    type Mask: Mask;

    /// The form of four `f64`s that uses the same instructions.
    type Doubles: crate::Doubles;

    /// These lanes or, if they are more than eight, a narrower form that the same processor has.
    type UpToEight: Lanes;

    /// Runs `work`, compiled for the instructions that these lanes need.
    fn vectorize<R>(work: impl FnOnce() -> R) -> R;

    /// The same value in every lane.
    fn splat(value: f32) -> Self;

    /// The first [`WIDTH`](Self::WIDTH) values.
    fn load(values: &[f32]) -> Self;

    /// Writes over the first [`WIDTH`](Self::WIDTH) values.
    fn store(self, values: &mut [f32]);

    /// Turns four floats for each lane into four sets of lanes.
    fn gather(record: impl Fn(usize) -> [f32; 4]) -> [Self; 4];

    /// The reverse of [`gather`](Self::gather).
    fn scatter(values: [Self; 4], record: impl FnMut(usize, [f32; 4]));

    /// The square root.
    fn sqrt(self) -> Self;

    /// The magnitude.
    fn abs(self) -> Self;

    /// `self < other`.
    fn less(self, other: Self) -> Self::Mask;

    /// `self <= other`.
    fn at_most(self, other: Self) -> Self::Mask;

    /// `self == other`.
    fn equals(self, other: Self) -> Self::Mask;

    /// `yes` where the mask is set, else `no`.
    fn select(mask: Self::Mask, yes: Self, no: Self) -> Self;

    /// `if self < other { self } else { other }`, for zeros and NaN too.
    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Self::select(self.less(other), self, other)
    }

    /// `if self > other { self } else { other }`, for zeros and NaN too.
    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Self::select(other.less(self), self, other)
    }

    /// The nearest value from `low` to `high`.
    #[inline(always)]
    fn clamp(self, low: Self, high: Self) -> Self {
        self.max(low).min(high)
    }

    /// Zero in every lane.
    #[inline(always)]
    fn zero() -> Self {
        Self::splat(0.0)
    }

    /// `self` where the mask is set, else zero.
    #[inline(always)]
    fn keep(self, mask: Self::Mask) -> Self {
        Self::select(mask, self, Self::zero())
    }

    /// A value for each lane.
    #[inline(always)]
    fn from_fn(value: impl Fn(usize) -> f32) -> Self {
        let mut values = [0.0; MAX_WIDTH];
        for (lane, slot) in values[..Self::WIDTH].iter_mut().enumerate() {
            *slot = value(lane);
        }
        Self::load(&values)
    }

    /// The lanes, then zeros.
    #[inline(always)]
    fn to_array(self) -> [f32; MAX_WIDTH] {
        let mut values = [0.0; MAX_WIDTH];
        self.store(&mut values);
        values
    }
}
