//! Sixteen lanes on AVX-512. A row holds the records of lanes `i`, `i + 4`, `i + 8` and `i + 12`, so transposes stay
//! within 128 bits.

use fearless_simd::{f32x16, mask32x16, prelude::*, x86::Avx512};
use std::arch::{asm, x86_64::*};

type MatchingDoubles = super::wide_doubles::WideDoubles;
type UpToEight = super::eight::Eight;
type Row = f32x16<Avx512>;

x86_lanes!(Sixteen, SixteenMask, 16, Row, mask32x16<Avx512>);

#[inline(always)]
fn token() -> Avx512 {
    // SAFETY: `Sixteen` leaves this crate only through `Simd::dispatch`, which has detected AVX-512.
    unsafe { Avx512::assume_supported() }
}

#[inline(always)]
fn transpose([a, b, c, d]: [Row; 4]) -> [Row; 4] {
    let (a, b, c, d) = (a.into(), b.into(), c.into(), d.into());
    // SAFETY: the rows hold a token, which proves AVX-512.
    unsafe {
        let (ab_low, ab_high) = (_mm512_unpacklo_ps(a, b), _mm512_unpackhi_ps(a, b));
        let (cd_low, cd_high) = (_mm512_unpacklo_ps(c, d), _mm512_unpackhi_ps(c, d));
        [
            _mm512_shuffle_ps::<0x44>(ab_low, cd_low).simd_into(token()),
            _mm512_shuffle_ps::<0xEE>(ab_low, cd_low).simd_into(token()),
            _mm512_shuffle_ps::<0x44>(ab_high, cd_high).simd_into(token()),
            _mm512_shuffle_ps::<0xEE>(ab_high, cd_high).simd_into(token()),
        ]
    }
}

#[inline(always)]
fn row(record: &impl Fn(usize) -> [f32; 4], lane: usize) -> Row {
    let low = token().combine_f32x4(record(lane).simd_into(token()), record(lane + 4).simd_into(token()));
    let high = token().combine_f32x4(record(lane + 8).simd_into(token()), record(lane + 12).simd_into(token()));
    token().combine_f32x8(low, high)
}

// As for eight lanes, the assembly stands for relaxed atomic accesses of 32 bits each. It names no register
// by its low quarter, which the compiler gets wrong for the upper sixteen.

#[inline]
#[target_feature(enable = "avx512f")]
unsafe fn read_row(base: *const u8, [a, b, c, d]: [usize; 4]) -> __m512 {
    let row;
    // SAFETY: the caller vouches for the addresses.
    unsafe {
        asm!("vbroadcastf32x4 {row}, [{base} + 8 * {a}]", "vinsertf32x4 {row}, {row}, [{base} + 8 * {b}], 1",
            "vinsertf32x4 {row}, {row}, [{base} + 8 * {c}], 2", "vinsertf32x4 {row}, {row}, [{base} + 8 * {d}], 3",
            row = lateout(zmm_reg) row, base = in(reg) base, a = in(reg) a, b = in(reg) b, c = in(reg) c, d = in(reg) d,
            options(pure, readonly, nostack, preserves_flags));
    }
    row
}

#[inline]
#[target_feature(enable = "avx512f")]
unsafe fn write_row(base: *mut u8, [a, b, c, d]: [usize; 4], row: __m512) {
    // SAFETY: the caller vouches for the addresses.
    unsafe {
        asm!("vextractf32x4 [{base} + 8 * {a}], {row}, 0", "vextractf32x4 [{base} + 8 * {b}], {row}, 1",
            "vextractf32x4 [{base} + 8 * {c}], {row}, 2", "vextractf32x4 [{base} + 8 * {d}], {row}, 3",
            row = in(zmm_reg) row, base = in(reg) base, a = in(reg) a, b = in(reg) b, c = in(reg) c, d = in(reg) d,
            options(nostack, preserves_flags));
    }
}

/// Where the records of one row are.
#[inline(always)]
fn offsets(doubled: &[u32], quads: usize, lane: usize) -> [usize; 4] {
    let offset = |quarter: usize| quads * doubled[lane + 4 * quarter] as usize;
    [offset(0), offset(1), offset(2), offset(3)]
}

#[inline(always)]
unsafe fn read_rows(base: *const u8, doubled: &[u32], quads: usize) -> [Row; 4] {
    let mut rows = [Row::splat(token(), 0.0); 4];
    for (lane, row) in rows.iter_mut().enumerate() {
        // SAFETY: the caller vouches for each address, and the token for AVX-512.
        *row = unsafe { read_row(base, offsets(doubled, quads, lane)) }.simd_into(token());
    }
    rows
}

#[inline(always)]
unsafe fn write_rows(base: *mut u8, doubled: &[u32], quads: usize, rows: [Row; 4]) {
    for (lane, &row) in rows.iter().enumerate() {
        // SAFETY: the caller vouches for each address, and the token for AVX-512.
        unsafe { write_row(base, offsets(doubled, quads, lane), row.into()) };
    }
}
