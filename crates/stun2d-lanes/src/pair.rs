//! Lanes twice as wide as another form, made of two of it.

use crate::lanes::{Access, Lanes, Mask};
use std::ops::{Add, AddAssign, BitAnd, BitOr, Div, Mul, Neg, Not, Sub, SubAssign};

/// The low lanes, then the high ones.
#[derive(Clone, Copy, Default)]
pub struct Pair<L>(L, L);

/// The mask of a [`Pair`].
#[derive(Clone, Copy)]
pub struct PairMask<L: Lanes>(L::Mask, L::Mask);

macro_rules! by_halves {
    ($name:ident: $($trait:ident $method:ident($($other:ident)?)),*) => {$(
        impl<L: Lanes> $trait for $name<L> {
            type Output = Self;
            #[inline(always)]
            fn $method(self $(, $other: Self)?) -> Self {
                Self(self.0.$method($($other.0)?), self.1.$method($($other.1)?))
            }
        }
    )*};
}

by_halves!(Pair: Add add(other), Sub sub(other), Mul mul(other), Div div(other), Neg neg());
by_halves!(PairMask: BitAnd bitand(other), BitOr bitor(other), Not not());

impl<L: Lanes> AddAssign for Pair<L> {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl<L: Lanes> SubAssign for Pair<L> {
    #[inline(always)]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl<L: Lanes> Mask for PairMask<L> {
    #[inline(always)]
    fn bits(self) -> u32 {
        self.0.bits() | self.1.bits() << L::WIDTH
    }
}

#[inline(always)]
fn join<L>([a, b, c, d]: [L; 4], [e, f, g, h]: [L; 4]) -> [Pair<L>; 4] {
    [Pair(a, e), Pair(b, f), Pair(c, g), Pair(d, h)]
}

#[inline(always)]
fn split<L>([a, b, c, d]: [Pair<L>; 4]) -> ([L; 4], [L; 4]) {
    ([a.0, b.0, c.0, d.0], [a.1, b.1, c.1, d.1])
}

impl<L: Lanes> Access for Pair<L> {
    type Doubled = [u32; crate::MAX_WIDTH];

    #[inline(always)]
    unsafe fn read(base: *const u8, doubled: &[u32], quads: usize) -> [Self; 4] {
        // SAFETY: the caller's promise covers both halves.
        unsafe { join(L::read(base, doubled, quads), L::read(base, &doubled[L::WIDTH..], quads)) }
    }

    #[inline(always)]
    unsafe fn write(base: *mut u8, doubled: &[u32], quads: usize, values: [Self; 4]) {
        let (low, high) = split(values);
        // SAFETY: the caller's promise covers both halves.
        unsafe {
            L::write(base, doubled, quads, low);
            L::write(base, &doubled[L::WIDTH..], quads, high);
        }
    }
}

macro_rules! methods {
    ($($method:ident($($other:ident)?) -> $result:ident),*) => {$(
        #[inline(always)]
        fn $method(self $(, $other: Self)?) -> $result<L> {
            $result(self.0.$method($($other.0)?), self.1.$method($($other.1)?))
        }
    )*};
}

impl<L: Lanes> Lanes for Pair<L> {
    const WIDTH: usize = 2 * L::WIDTH;
    type Mask = PairMask<L>;
    type Doubles = L::Doubles;
    type UpToEight = L::UpToEight;

    methods!(sqrt() -> Pair, abs() -> Pair, min(other) -> Pair, max(other) -> Pair);
    methods!(less(other) -> PairMask, at_most(other) -> PairMask, equals(other) -> PairMask);

    #[inline(always)]
    fn vectorize<R>(work: impl FnOnce() -> R) -> R {
        L::vectorize(work)
    }

    #[inline(always)]
    fn splat(value: f32) -> Self {
        Self(L::splat(value), L::splat(value))
    }

    #[inline(always)]
    fn load(values: &[f32]) -> Self {
        Self(L::load(values), L::load(&values[L::WIDTH..]))
    }

    #[inline(always)]
    fn store(self, values: &mut [f32]) {
        self.0.store(values);
        self.1.store(&mut values[L::WIDTH..]);
    }

    #[inline(always)]
    fn gather(record: impl Fn(usize) -> [f32; 4]) -> [Self; 4] {
        join(L::gather(&record), L::gather(|lane| record(lane + L::WIDTH)))
    }

    #[inline(always)]
    fn scatter(values: [Self; 4], mut record: impl FnMut(usize, [f32; 4])) {
        let (low, high) = split(values);
        L::scatter(low, &mut record);
        L::scatter(high, |lane, floats| record(lane + L::WIDTH, floats));
    }

    #[inline(always)]
    fn select(mask: PairMask<L>, yes: Self, no: Self) -> Self {
        Self(L::select(mask.0, yes.0, no.0), L::select(mask.1, yes.1, no.1))
    }
}
