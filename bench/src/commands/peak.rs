//! Measures what one core can do, to hold a step against.

use std::hint::black_box;
use std::io::{Write, stdout};

use anyhow::Result;

use crate::table::Table;
use crate::timing::{timed, warn_of_debug_build};

/// Each figure is the best of this many runs.
const RUNS: usize = 200;
/// Floats that are worked on side by side: twelve registers of AVX2, which hides the latency of each operation.
const FLOATS: usize = 96;
const ROUNDS: usize = 200_000;
/// Megabytes, about those that the solver goes over in each pass of `tumbler` and of `large_pyramid`.
const FOOTPRINTS: [f64; 2] = [0.7, 2.5];

#[allow(clippy::redundant_closure, reason = "only a closure is sure to be compiled with its caller's instructions")]
pub fn run() -> Result<()> {
    warn_of_debug_build();
    let table = Table::begin(&[format!("{:40}", "One core"), "Rate".to_owned()])?;
    let operations = (2 * FLOATS * ROUNDS) as f64;
    let rate = operations
        / least_time(|| {
            with_avx2(
                #[inline(always)]
                || multiply_and_add(),
            )
        })
        / 1e6;
    table.row(&["Products and sums, GFLOP/s".to_owned(), format!("{rate:.0}")])?;
    for megabytes in FOOTPRINTS {
        let mut values = vec![1.0; (megabytes * 1e6) as usize / size_of::<f32>()];
        let rate = megabytes
            / least_time(|| {
                with_avx2(
                    #[inline(always)]
                    || update(&mut values),
                )
            });
        table.row(&[format!("Reading and writing {megabytes} MB, GB/s"), format!("{rate:.0}")])?;
    }
    Ok(writeln!(stdout(), "\nWith AVX2 where there is that. No product is fused with a sum, as in the engine.")?)
}

/// In milliseconds.
fn least_time(mut work: impl FnMut()) -> f64 {
    (0..RUNS).map(|_| timed(&mut work).1).fold(f64::INFINITY, f64::min)
}

fn with_avx2(work: impl FnOnce()) {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        #[target_feature(enable = "avx2")]
        fn call(work: impl FnOnce()) {
            work();
        }
        // SAFETY: the processor has AVX2.
        return unsafe { call(work) };
    }
    work();
}

#[inline(always)]
fn multiply_and_add() {
    let (mut values, factor, term) = black_box(([1.0_f32; FLOATS], 0.5, 1.0));
    for _ in 0..ROUNDS {
        values.iter_mut().for_each(|value| *value = *value * factor + term);
    }
    black_box(values);
}

#[inline(always)]
fn update(values: &mut [f32]) {
    black_box(values).iter_mut().for_each(|value| *value = -*value);
}
