//! Four lanes on the vector unit that every processor of the target has: SSE2, NEON or wasm's SIMD128.

use fearless_simd::{f32x4, mask32x4, prelude::*};
pub use target::NAME;
use target::{Token, read_row, write_row};

type MatchingDoubles = crate::doubles::PlainDoubles;
type UpToEight = Four;

#[cfg(target_arch = "x86_64")]
x86_lanes!(Four, FourMask, 4, f32x4<Token>, mask32x4<Token>);
#[cfg(target_arch = "aarch64")]
lanes!(Four, FourMask, 4, f32x4<Token>, mask32x4<Token>, {});
// Wasm's "pseudo" minimum and maximum are compare-and-select, and keep their first argument on a tie.
#[cfg(target_arch = "wasm32")]
lanes!(Four, FourMask, 4, f32x4<Token>, mask32x4<Token>, {
    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Self(std::arch::wasm32::f32x4_pmin(other.0.into(), self.0.into()).simd_into(token()))
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Self(std::arch::wasm32::f32x4_pmax(other.0.into(), self.0.into()).simd_into(token()))
    }
});

#[inline(always)]
#[allow(unused_unsafe, reason = "wasm's token is safe to make")]
fn token() -> Token {
    // SAFETY: this module is compiled only for targets that always have the feature.
    unsafe { Token::assume_supported() }
}

#[inline(always)]
fn transpose([a, b, c, d]: [f32x4<Token>; 4]) -> [f32x4<Token>; 4] {
    let ((ac_low, ac_high), (bd_low, bd_high)) = (a.interleave(c), b.interleave(d));
    let ((x, y), (z, w)) = (ac_low.interleave(bd_low), ac_high.interleave(bd_high));
    [x, y, z, w]
}

#[inline(always)]
fn row(record: &impl Fn(usize) -> [f32; 4], lane: usize) -> f32x4<Token> {
    record(lane).simd_into(token())
}

#[inline(always)]
unsafe fn read_rows(base: *const u8, doubled: &[u32], quads: usize) -> [f32x4<Token>; 4] {
    // SAFETY: the caller vouches for each address.
    let row = |lane: usize| unsafe { read_row(base, quads * doubled[lane] as usize) };
    [row(0), row(1), row(2), row(3)]
}

#[inline(always)]
unsafe fn write_rows(base: *mut u8, doubled: &[u32], quads: usize, rows: [f32x4<Token>; 4]) {
    // SAFETY: the caller vouches for each address.
    let write = |lane: usize| unsafe { write_row(base, quads * doubled[lane] as usize, rows[lane]) };
    // A build for size would not unroll a loop.
    write(0);
    write(1);
    write(2);
    write(3);
}

/// Moves one row at `base + 8 × at`. To the compiler a block of assembly is whatever it does, here four relaxed
/// atomic accesses, so a race on a row could give a wrong number but never undefined behaviour.
#[cfg(not(target_arch = "wasm32"))]
macro_rules! rows_by_assembly {
    ($register:ty, $class:ident, $load:literal, $store:literal) => {
        use fearless_simd::{SimdInto, f32x4};

        #[inline(always)]
        pub unsafe fn read_row(base: *const u8, at: usize) -> f32x4<Token> {
            let row: $register;
            // SAFETY: the caller vouches for the address.
            unsafe {
                std::arch::asm!($load, row = lateout($class) row, base = in(reg) base, at = in(reg) at * SCALE,
                    options(pure, readonly, nostack, preserves_flags));
            }
            row.simd_into(super::token())
        }

        #[inline(always)]
        pub unsafe fn write_row(base: *mut u8, at: usize, row: f32x4<Token>) {
            // SAFETY: the caller vouches for the address.
            unsafe {
                std::arch::asm!($store, row = in($class) <$register>::from(row), base = in(reg) base,
                    at = in(reg) at * SCALE, options(nostack, preserves_flags));
            }
        }
    };
}

#[cfg(target_arch = "x86_64")]
mod target {
    pub type Token = fearless_simd::x86::Sse2;
    pub const NAME: &str = "sse2";
    const SCALE: usize = 1;
    rows_by_assembly!(
        std::arch::x86_64::__m128,
        xmm_reg,
        "movups {row}, [{base} + 8 * {at}]",
        "movups [{base} + 8 * {at}], {row}"
    );
}

#[cfg(target_arch = "aarch64")]
mod target {
    pub type Token = fearless_simd::aarch64::Neon;
    pub const NAME: &str = "neon";
    const SCALE: usize = 8;
    rows_by_assembly!(
        std::arch::aarch64::float32x4_t,
        vreg,
        "ldr {row:q}, [{base}, {at}]",
        "str {row:q}, [{base}, {at}]"
    );
}

#[cfg(target_arch = "wasm32")]
mod target {
    use crate::lanes::Access;
    use fearless_simd::{f32x4, prelude::*};
    use std::arch::wasm32::{v128_load, v128_store};

    pub type Token = fearless_simd::wasm32::WasmSimd128;
    pub const NAME: &str = "simd128";

    /// Without threads there is no race, and a row moves in one instruction. With them, it moves float by float.
    const HAS_THREADS: bool = cfg!(target_feature = "atomics");

    #[inline(always)]
    pub unsafe fn read_row(base: *const u8, at: usize) -> f32x4<Token> {
        if HAS_THREADS {
            // SAFETY: the caller vouches for the address.
            return unsafe { f32::read(base, &[1], at) }.simd_into(super::token());
        }
        // SAFETY: the caller vouches for the address, which need not be aligned.
        unsafe { v128_load(base.add(8 * at).cast()) }.simd_into(super::token())
    }

    #[inline(always)]
    pub unsafe fn write_row(base: *mut u8, at: usize, row: f32x4<Token>) {
        if HAS_THREADS {
            // SAFETY: the caller vouches for the address.
            return unsafe { f32::write(base, &[1], at, row.to_array()) };
        }
        // SAFETY: as in `read_row`.
        unsafe { v128_store(base.add(8 * at).cast(), row.into()) }
    }
}
