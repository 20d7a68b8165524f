//! Lanes that fill one register of a processor.

/// Implements [`Lanes`](crate::Lanes) on one of `fearless_simd`'s vectors. The module that calls it supplies
/// `MatchingDoubles`, `UpToEight`, `token`, `transpose`, `row`, `read_rows` and `write_rows`.
#[allow(unused_macros, reason = "some targets have no vector unit")]
macro_rules! lanes {
    ($name:ident, $mask:ident, $width:literal, $floats:ty, $masks:ty, { $($overrides:item)* }) => {
        #[derive(Clone, Copy)]
        pub struct $name($floats);

        #[derive(Clone, Copy)]
        pub struct $mask($masks);

        lanes!(@binary $name: Add add, Sub sub, Mul mul, Div div);
        lanes!(@binary $mask: BitAnd bitand, BitOr bitor);
        lanes!(@unary $name: Neg neg);
        lanes!(@unary $mask: Not not);
        lanes!(@assign $name: AddAssign add_assign +, SubAssign sub_assign -);

        impl Default for $name {
            #[inline(always)]
            fn default() -> Self {
                <Self as crate::Lanes>::zero()
            }
        }

        impl crate::Mask for $mask {
            #[inline(always)]
            fn bits(self) -> u32 {
                self.0.to_bitmask() as u32
            }
        }

        impl crate::lanes::Access for $name {
            type Doubled = [u32; $width];

            #[inline(always)]
            unsafe fn read(base: *const u8, doubled: &[u32], quads: usize) -> [Self; 4] {
                // SAFETY: the caller's promise is the one that `read_rows` needs.
                let [a, b, c, d] = transpose(unsafe { read_rows(base, &doubled[..$width], quads) });
                [Self(a), Self(b), Self(c), Self(d)]
            }

            #[inline(always)]
            unsafe fn write(base: *mut u8, doubled: &[u32], quads: usize, [a, b, c, d]: [Self; 4]) {
                // SAFETY: the caller's promise is the one that `write_rows` needs.
                unsafe { write_rows(base, &doubled[..$width], quads, transpose([a.0, b.0, c.0, d.0])) }
            }
        }

        impl crate::Lanes for $name {
            const WIDTH: usize = $width;
            type Mask = $mask;
            type Doubles = MatchingDoubles;
            type UpToEight = UpToEight;

            #[inline(always)]
            fn vectorize<R>(work: impl FnOnce() -> R) -> R {
                token().vectorize(work)
            }

            #[inline(always)]
            fn splat(value: f32) -> Self {
                Self(<$floats>::splat(token(), value))
            }

            #[inline(always)]
            fn load(values: &[f32]) -> Self {
                Self(<$floats>::from_slice(token(), &values[..$width]))
            }

            #[inline(always)]
            fn store(self, values: &mut [f32]) {
                self.0.store_slice(&mut values[..$width]);
            }

            #[inline(always)]
            fn gather(record: impl Fn(usize) -> [f32; 4]) -> [Self; 4] {
                let [a, b, c, d] = transpose([row(&record, 0), row(&record, 1), row(&record, 2), row(&record, 3)]);
                [Self(a), Self(b), Self(c), Self(d)]
            }

            #[inline(always)]
            fn scatter([a, b, c, d]: [Self; 4], mut record: impl FnMut(usize, [f32; 4])) {
                let rows = transpose([a.0, b.0, c.0, d.0]);
                for lane in 0..$width {
                    record(lane, rows[lane % 4].as_slice().as_chunks().0[lane / 4]);
                }
            }

            #[inline(always)]
            fn sqrt(self) -> Self {
                Self(self.0.sqrt())
            }

            #[inline(always)]
            fn abs(self) -> Self {
                Self(self.0.abs())
            }

            #[inline(always)]
            fn less(self, other: Self) -> $mask {
                $mask(self.0.simd_lt(other.0))
            }

            #[inline(always)]
            fn at_most(self, other: Self) -> $mask {
                $mask(self.0.simd_le(other.0))
            }

            #[inline(always)]
            fn equals(self, other: Self) -> $mask {
                $mask(self.0.simd_eq(other.0))
            }

            #[inline(always)]
            fn select(mask: $mask, yes: Self, no: Self) -> Self {
                Self(mask.0.select(yes.0, no.0))
            }

            $($overrides)*
        }
    };
    (@binary $name:ident: $($trait:ident $method:ident),*) => {$(
        impl std::ops::$trait for $name {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(std::ops::$trait::$method(self.0, other.0))
            }
        }
    )*};
    (@unary $name:ident: $trait:ident $method:ident) => {
        impl std::ops::$trait for $name {
            type Output = Self;
            #[inline(always)]
            fn $method(self) -> Self {
                Self(std::ops::$trait::$method(self.0))
            }
        }
    };
    (@assign $name:ident: $($trait:ident $method:ident $operator:tt),*) => {$(
        impl std::ops::$trait for $name {
            #[inline(always)]
            fn $method(&mut self, other: Self) {
                self.0 = self.0 $operator other.0;
            }
        }
    )*};
}

/// x86's own minimum and maximum are compare-and-select already.
#[cfg(target_arch = "x86_64")]
macro_rules! x86_lanes {
    ($($arguments:tt)*) => {
        lanes!($($arguments)*, {
            #[inline(always)]
            fn min(self, other: Self) -> Self {
                Self(self.0.min(other.0))
            }

            #[inline(always)]
            fn max(self, other: Self) -> Self {
                Self(self.0.max(other.0))
            }
        });
    };
}

#[cfg(target_arch = "x86_64")]
pub mod eight;
#[cfg(any(
    all(target_arch = "x86_64", target_feature = "sse2"),
    all(target_arch = "aarch64", target_feature = "neon"),
    all(target_arch = "wasm32", target_feature = "simd128"),
))]
pub mod four;
#[cfg(target_arch = "x86_64")]
pub mod sixteen;
#[cfg(target_arch = "x86_64")]
mod wide_doubles;

/// Where there is no vector unit, one lane stands in.
#[cfg(not(any(
    all(target_arch = "x86_64", target_feature = "sse2"),
    all(target_arch = "aarch64", target_feature = "neon"),
    all(target_arch = "wasm32", target_feature = "simd128"),
)))]
pub mod four {
    pub type Four = f32;
    pub const NAME: &str = "scalar";
}
