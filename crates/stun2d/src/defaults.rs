//! The tests by which serde leaves a key out when it has its default value.

use crate::math::Vec2;

/// A value that is zero, false, empty or `None` by default. Floats are compared by their bits, so that −0 is kept.
pub(crate) trait Blank {
    fn is_blank(&self) -> bool;
}

macro_rules! blank {
    ($($type:ty $(where $item:ident)?: |$value:ident| $test:expr;)*) => {$(
        impl$(<$item>)? Blank for $type {
            fn is_blank(&self) -> bool {
                let $value = self;
                $test
            }
        }
    )*};
}

blank! {
    bool: |flag| !flag;
    u16: |number| *number == 0;
    i32: |number| *number == 0;
    u32: |number| *number == 0;
    u64: |number| *number == 0;
    f32: |number| number.to_bits() == 0;
    Vec2: |vector| vector.x.is_blank() && vector.y.is_blank();
    Option<T> where T: |option| option.is_none();
    Vec<T> where T: |list| list.is_empty();
    crate::BodyType: |kind| *kind == Self::default();
    crate::Falloff: |falloff| *falloff == Self::default();
}

pub(crate) fn is_default(value: &impl Blank) -> bool {
    value.is_blank()
}

pub(crate) fn is_true(flag: &bool) -> bool {
    *flag
}

pub(crate) fn is_one<T: PartialEq + From<u8>>(number: &T) -> bool {
    *number == T::from(1)
}

pub(crate) fn is_all_bits(mask: &u64) -> bool {
    *mask == u64::MAX
}

pub(crate) fn all_bits() -> u64 {
    u64::MAX
}

pub(crate) fn one() -> f32 {
    1.0
}
