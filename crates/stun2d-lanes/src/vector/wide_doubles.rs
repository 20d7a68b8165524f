//! Four `f64`s in one AVX2 register.

use super::eight::token;
use crate::doubles::Widening;
use crate::{Doubles, Mask};
use fearless_simd::prelude::*;
use std::arch::{asm, x86_64::*};
use std::ops::{Add, BitAnd, BitOr, Div, Mul, Neg, Not, Sub};

#[derive(Clone, Copy)]
pub struct WideDoubles(__m256d);

#[derive(Clone, Copy)]
pub struct WideMask(__m256d);

macro_rules! avx {
    ($work:expr) => {
        // SAFETY: these types leave the crate only along with `Eight` or `Sixteen`, which `Simd::dispatch` hands out
        // once it has detected AVX2. None of the instructions touches memory.
        unsafe { $work }
    };
}

macro_rules! binary {
    ($name:ident: $($trait:ident $method:ident $instruction:ident),*) => {$(
        impl $trait for $name {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(avx!($instruction(self.0, other.0)))
            }
        }
    )*};
}

binary!(WideDoubles: Add add _mm256_add_pd, Sub sub _mm256_sub_pd, Mul mul _mm256_mul_pd, Div div _mm256_div_pd);
binary!(WideMask: BitAnd bitand _mm256_and_pd, BitOr bitor _mm256_or_pd);

impl Neg for WideDoubles {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        Self(avx!(_mm256_xor_pd(self.0, Self::splat(-0.0).0)))
    }
}

impl Not for WideMask {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        Self(avx!(_mm256_xor_pd(self.0, bytemuck::must_cast([u64::MAX; 4]))))
    }
}

impl Default for WideDoubles {
    #[inline(always)]
    fn default() -> Self {
        Self::zero()
    }
}

impl Default for WideMask {
    #[inline(always)]
    fn default() -> Self {
        Self(WideDoubles::zero().0)
    }
}

impl Mask for WideMask {
    #[inline(always)]
    fn bits(self) -> u32 {
        avx!(_mm256_movemask_pd(self.0)) as u32
    }
}

// As for the lanes, the assembly stands for relaxed atomic accesses of 32 bits each.
impl Widening for WideDoubles {
    #[inline(always)]
    unsafe fn read(quad: *const u8) -> Self {
        let floats;
        // SAFETY: the caller vouches for the address, and the type for AVX.
        unsafe {
            asm!("vmovups {}, [{}]", lateout(xmm_reg) floats, in(reg) quad,
                options(pure, readonly, nostack, preserves_flags));
            Self(_mm256_cvtps_pd(floats))
        }
    }

    #[inline(always)]
    unsafe fn write(quad: *mut u8, values: Self) -> Self {
        // SAFETY: the caller vouches for the address, and the type for AVX.
        unsafe {
            let floats = _mm256_cvtpd_ps(values.0);
            asm!("vmovups [{}], {}", in(reg) quad, in(xmm_reg) floats, options(nostack, preserves_flags));
            Self(_mm256_cvtps_pd(floats))
        }
    }
}

impl Doubles for WideDoubles {
    type Mask = WideMask;
    type Floats = super::eight::Eight;

    #[inline(always)]
    fn vectorize<R>(work: impl FnOnce() -> R) -> R {
        token().vectorize(work)
    }

    #[inline(always)]
    fn new([a, b, c, d]: [f64; 4]) -> Self {
        Self(avx!(_mm256_setr_pd(a, b, c, d)))
    }

    #[inline(always)]
    fn to_array(self) -> [f64; 4] {
        bytemuck::must_cast(self.0)
    }

    #[inline(always)]
    fn as_array(&self) -> &[f64; 4] {
        bytemuck::must_cast_ref(&self.0)
    }

    #[inline(always)]
    fn sums([Self(a), Self(b), Self(c)]: [Self; 3]) -> Self {
        let zero = Self::zero().0;
        Self(avx!({
            let first = _mm256_add_pd(_mm256_blend_pd::<0b1010>(a, b), _mm256_shuffle_pd::<0b0101>(a, b));
            let second = _mm256_add_pd(_mm256_blend_pd::<0b1010>(c, zero), _mm256_unpackhi_pd(c, zero));
            _mm256_add_pd(_mm256_permute2f128_pd::<0x20>(first, second), _mm256_permute2f128_pd::<0x31>(first, second))
        }))
    }

    #[inline(always)]
    fn abs(self) -> Self {
        Self(avx!(_mm256_andnot_pd(Self::splat(-0.0).0, self.0)))
    }

    #[inline(always)]
    fn less(self, other: Self) -> WideMask {
        WideMask(avx!(_mm256_cmp_pd::<_CMP_LT_OQ>(self.0, other.0)))
    }

    #[inline(always)]
    fn select(mask: WideMask, yes: Self, no: Self) -> Self {
        Self(avx!(_mm256_blendv_pd(no.0, yes.0, mask.0)))
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Self(avx!(_mm256_min_pd(self.0, other.0)))
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Self(avx!(_mm256_max_pd(self.0, other.0)))
    }
}
