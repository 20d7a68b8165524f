//! Choosing the lanes at run time.

use crate::lanes::Lanes;
use crate::vector::four::{self, Four};
use std::fmt;

/// The lanes that need no detection, for code that is too short to pay for a dispatch. At most four wide.
pub type Baseline = Four;

/// Work that is generic over lanes.
pub trait Kernel: Sized {
    /// Does the work with the chosen lanes.
    fn run<L: Lanes>(self);

    /// Does the work with these instructions. A debug build made with `STUN2D_SCALAR_BUILD` set compiles only the scalar
    /// form, which takes half the time.
    fn dispatch(self, simd: Simd) {
        if const { cfg!(debug_assertions) && option_env!("STUN2D_SCALAR_BUILD").is_some() } {
            return self.run::<f32>();
        }
        // A wasm module cannot choose at run time, and users download it, so it has only the form that it was built for.
        if cfg!(target_family = "wasm") {
            return self.run::<Four>();
        }
        match simd.0 {
            Level::Scalar => self.run::<f32>(),
            Level::Four => self.run::<Four>(),
            #[cfg(target_arch = "x86_64")]
            Level::Eight => self.run::<crate::vector::eight::Eight>(),
            #[cfg(target_arch = "x86_64")]
            Level::Sixteen => self.run::<crate::vector::sixteen::Sixteen>(),
            #[cfg(feature = "sixteen")]
            Level::PortableSixteen => self.run::<crate::pair::Pair<crate::pair::Pair<Four>>>(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Level {
    Scalar,
    Four,
    #[cfg(target_arch = "x86_64")]
    Eight,
    #[cfg(target_arch = "x86_64")]
    Sixteen,
    #[cfg(feature = "sixteen")]
    PortableSixteen,
}

/// The levels that are only for tests, and never the default.
const PORTABLE: &[Level] = &[
    #[cfg(feature = "sixteen")]
    Level::PortableSixteen,
];

/// A set of vector instructions that this processor has. Each gives the same results; the default is the fastest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Simd(Level);

impl Simd {
    /// No vector instructions. A wasm build with SIMD128 has no scalar form, and uses SIMD128 instead.
    pub const SCALAR: Self = Self(Level::Scalar);

    /// Every choice that this processor can run.
    pub fn available() -> Vec<Self> {
        let mut all: Vec<_> = Self::native().collect();
        all.extend(PORTABLE.iter().copied().map(Self));
        all
    }

    /// Such as `scalar`, `sse2`, `avx2`, `avx512` or `neon`.
    pub fn name(self) -> &'static str {
        match self.0 {
            Level::Scalar => "scalar",
            Level::Four => four::NAME,
            #[cfg(target_arch = "x86_64")]
            Level::Eight => "avx2",
            #[cfg(target_arch = "x86_64")]
            Level::Sixteen => "avx512",
            #[cfg(feature = "sixteen")]
            Level::PortableSixteen => "sixteen",
        }
    }

    /// The processor's own sets, from the narrowest to the widest.
    fn native() -> impl Iterator<Item = Self> {
        let levels = [
            (Level::Scalar, Four::WIDTH == 1 || !cfg!(target_family = "wasm")),
            (Level::Four, Four::WIDTH > 1),
            #[cfg(target_arch = "x86_64")]
            (Level::Eight, fearless_simd::Level::new().as_avx2().is_some()),
            #[cfg(target_arch = "x86_64")]
            (Level::Sixteen, fearless_simd::Level::new().as_avx512().is_some()),
        ];
        levels.into_iter().filter_map(|(level, is_there)| is_there.then_some(Self(level)))
    }
}

impl Default for Simd {
    fn default() -> Self {
        Self::native().last().unwrap_or(Self::SCALAR)
    }
}

impl fmt::Display for Simd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
