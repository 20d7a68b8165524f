//! Eight lanes on AVX2. A row holds the records of lanes `i` and `i + 4`, so transposes stay within 128 bits.

use fearless_simd::{f32x8, mask32x8, prelude::*, x86::Avx2};
use std::arch::{asm, x86_64::*};

type MatchingDoubles = super::wide_doubles::WideDoubles;
type UpToEight = Eight;
type Row = f32x8<Avx2>;

x86_lanes!(Eight, EightMask, 8, Row, mask32x8<Avx2>);

#[inline(always)]
pub(super) fn token() -> Avx2 {
    // SAFETY: `Eight` leaves this crate only through `Simd::dispatch`, which has detected AVX2 or AVX-512.
    unsafe { Avx2::assume_supported() }
}

#[inline(always)]
fn transpose([a, b, c, d]: [Row; 4]) -> [Row; 4] {
    let (a, b, c, d) = (a.into(), b.into(), c.into(), d.into());
    // SAFETY: the rows hold a token, which proves AVX2.
    unsafe {
        let (ab_low, ab_high) = (_mm256_unpacklo_ps(a, b), _mm256_unpackhi_ps(a, b));
        let (cd_low, cd_high) = (_mm256_unpacklo_ps(c, d), _mm256_unpackhi_ps(c, d));
        [
            _mm256_shuffle_ps::<0x44>(ab_low, cd_low).simd_into(token()),
            _mm256_shuffle_ps::<0xEE>(ab_low, cd_low).simd_into(token()),
            _mm256_shuffle_ps::<0x44>(ab_high, cd_high).simd_into(token()),
            _mm256_shuffle_ps::<0xEE>(ab_high, cd_high).simd_into(token()),
        ]
    }
}

#[inline(always)]
fn row(record: &impl Fn(usize) -> [f32; 4], lane: usize) -> Row {
    token().combine_f32x4(record(lane).simd_into(token()), record(lane + 4).simd_into(token()))
}

// To the compiler a block of assembly is whatever it does, here relaxed atomic accesses of 32 bits each, so a race
// on a record could give a wrong number but never undefined behaviour.

#[inline]
#[target_feature(enable = "avx")]
unsafe fn read_row(base: *const u8, low: usize, high: usize) -> __m256 {
    let row;
    // SAFETY: the caller vouches for both addresses.
    unsafe {
        asm!("vmovups {row:x}, [{base} + 8 * {low}]", "vinsertf128 {row}, {row}, [{base} + 8 * {high}], 1",
            row = lateout(ymm_reg) row, base = in(reg) base, low = in(reg) low, high = in(reg) high,
            options(pure, readonly, nostack, preserves_flags));
    }
    row
}

#[inline]
#[target_feature(enable = "avx")]
unsafe fn write_row(base: *mut u8, low: usize, high: usize, row: __m256) {
    // SAFETY: the caller vouches for both addresses.
    unsafe {
        asm!("vmovups [{base} + 8 * {low}], {row:x}", "vextractf128 [{base} + 8 * {high}], {row}, 1",
            row = in(ymm_reg) row, base = in(reg) base, low = in(reg) low, high = in(reg) high,
            options(nostack, preserves_flags));
    }
}

#[inline(always)]
unsafe fn read_rows(base: *const u8, doubled: &[u32], quads: usize) -> [Row; 4] {
    let mut rows = [Row::splat(token(), 0.0); 4];
    for lane in 0..4 {
        let (low, high) = (quads * doubled[lane] as usize, quads * doubled[lane + 4] as usize);
        // SAFETY: the caller vouches for each address, and the token for AVX.
        rows[lane] = unsafe { read_row(base, low, high) }.simd_into(token());
    }
    rows
}

#[inline(always)]
unsafe fn write_rows(base: *mut u8, doubled: &[u32], quads: usize, rows: [Row; 4]) {
    for lane in 0..4 {
        let (low, high) = (quads * doubled[lane] as usize, quads * doubled[lane + 4] as usize);
        // SAFETY: the caller vouches for each address, and the token for AVX.
        unsafe { write_row(base, low, high, rows[lane].into()) };
    }
}
