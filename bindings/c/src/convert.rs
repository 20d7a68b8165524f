//! Converts between C's structs and the engine's values.

use crate::status::{Failure, Result};
use crate::values::Loans;

/// A value of the engine that C gives as a `C`. Only pointers and enums are checked here; the engine checks the rest.
pub(crate) trait FromC<C>: Sized {
    fn from_c(c: &C) -> Result<Self>;
}

/// A value of the engine that C takes as a `C`.
pub(crate) trait ToC<C> {
    fn to_c(&self, loans: &mut Loans) -> C;
}

/// Converts an argument or a field. `name` begins the message of an error.
pub(crate) fn take<C, E: FromC<C>>(c: &C, name: &str) -> Result<E> {
    E::from_c(c).map_err(|failure| failure.at(name.trim_start_matches("r#")))
}

/// Converts an argument that comes by pointer.
pub(crate) fn take_from<C, E: FromC<C>>(c: Option<&C>, name: &str) -> Result<E> {
    take(required(c, name)?, name)
}

/// Refuses a null pointer.
pub(crate) fn required<T>(pointer: Option<T>, name: &str) -> Result<T> {
    pointer.ok_or_else(|| Failure::null().at(name))
}

/// Converts a value that has no list and no text in it.
pub(crate) fn plain<C>(value: impl ToC<C>) -> C {
    let mut loans = Loans::default();
    let c = value.to_c(&mut loans);
    assert!(loans.is_empty(), "a result has a list that nothing would own");
    c
}

/// Pairs of types that `From` converts both ways, the engine's first.
macro_rules! same {
    ($($engine:ty = $c:ty),*) => {$(
        impl $crate::convert::FromC<$c> for $engine {
            fn from_c(c: &$c) -> $crate::status::Result<Self> {
                Ok(Self::from(*c))
            }
        }

        impl $crate::convert::ToC<$c> for $engine {
            fn to_c(&self, _: &mut $crate::values::Loans) -> $c {
                <$c>::from(*self)
            }
        }
    )*};
}

same!(f32 = f32, f64 = f64, i32 = i32, u8 = u8, u16 = u16, u32 = u32, u64 = u64, usize = usize);

/// The engine's field: the one at a path if that is given, or else the one that has C's name.
macro_rules! field {
    ($value:ident, $name:ident) => { $value.$name };
    ($value:ident, $name:ident, $($path:ident).+) => { $value.$($path).+ };
}

/// A struct that C only reads. With `Option`, its `is_set` says whether the engine has a value.
macro_rules! record {
    ($c:ident = Option<$engine:ty> { $($name:ident $(: $($path:ident).+)?),* $(,)? }) => {
        impl $crate::convert::ToC<$c> for Option<$engine> {
            fn to_c(&self, loans: &mut $crate::values::Loans) -> $c {
                let Some(value) = self else { return $c::default() };
                $c { is_set: true.into(), $($name: field!(value, $name $(, $($path).+)?).to_c(loans)),* }
            }
        }
    };
    ($c:ident = $engine:ty { $($name:ident $(: $($path:ident).+)?),* $(,)? }) => {
        impl $crate::convert::ToC<$c> for $engine {
            fn to_c(&self, loans: &mut $crate::values::Loans) -> $c {
                $c { $($name: field!(self, $name $(, $($path).+)?).to_c(loans)),* }
            }
        }
    };
}

/// A [`record`] that C also writes. Its fields are copied over those of `$base`.
macro_rules! definition {
    ($c:ident = Option<$engine:ty>, $base:expr, $fields:tt) => {
        record!($c = Option<$engine> $fields);

        impl $crate::convert::FromC<$c> for Option<$engine> {
            fn from_c(c: &$c) -> $crate::status::Result<Self> {
                Ok(if c.is_set.into() { Some(definition!(@copy c, $engine, $base, $fields)) } else { None })
            }
        }
    };
    ($c:ident = $engine:ty, $base:expr, $fields:tt) => {
        record!($c = $engine $fields);

        impl $crate::convert::FromC<$c> for $engine {
            fn from_c(c: &$c) -> $crate::status::Result<Self> {
                Ok(definition!(@copy c, $engine, $base, $fields))
            }
        }
    };
    (@copy $c:ident, $engine:ty, $base:expr, { $($name:ident $(: $($path:ident).+)?),* $(,)? }) => {{
        let mut value: $engine = $base;
        $(field!(value, $name $(, $($path).+)?) = $crate::convert::take(&$c.$name, stringify!($name))?;)*
        value
    }};
}

/// An enum that C gives, with all its variants. It converts from `MaybeUninit`, since C may give any number.
macro_rules! choice {
    ($c:ident { $($variant:ident),* $(,)? }) => {
        impl $crate::convert::FromC<std::mem::MaybeUninit<$c>> for $c {
            fn from_c(c: &std::mem::MaybeUninit<$c>) -> $crate::status::Result<Self> {
                // SAFETY: The enum is a `u32`, and by the contract C has written some number to it.
                let number = unsafe { std::mem::transmute::<std::mem::MaybeUninit<$c>, u32>(*c) };
                [$($c::$variant),*].into_iter().find(|&variant| variant as u32 == number).ok_or_else(|| {
                    let problem = format!("is {number}; give a constant of Stun2d{}", stringify!($c));
                    $crate::status::Failure::invalid(problem)
                })
            }
        }
    };
    // Each variant stands for one value of the engine. The first also stands for any that is not listed.
    ($c:ident = $engine:ty { $($variant:ident = $value:expr),* $(,)? }) => {
        choice!($c { $($variant),* });

        impl $crate::convert::FromC<std::mem::MaybeUninit<$c>> for $engine {
            fn from_c(c: &std::mem::MaybeUninit<$c>) -> $crate::status::Result<Self> {
                Ok(match <$c as $crate::convert::FromC<_>>::from_c(c)? {
                    $($c::$variant => $value,)*
                })
            }
        }

        impl $crate::convert::ToC<std::mem::MaybeUninit<$c>> for $engine {
            fn to_c(&self, _: &mut $crate::values::Loans) -> std::mem::MaybeUninit<$c> {
                let pairs = [$(($c::$variant, $value)),*];
                std::mem::MaybeUninit::new(pairs.iter().find(|pair| pair.1 == *self).unwrap_or(&pairs[0]).0)
            }
        }
    };
}

/// Structs that are built as C takes them.
macro_rules! ready {
    ($($c:ty),*) => {$(
        impl $crate::convert::ToC<$c> for $c {
            fn to_c(&self, _: &mut $crate::values::Loans) -> $c {
                *self
            }
        }
    )*};
}
