//! Default values, and the tests by which the writer leaves them out.
//!
//! Numbers are compared by their bits, so that −0 survives a round trip.

use super::Point;

pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

pub(super) fn is_zero(value: &f32) -> bool {
    value.to_bits() == 0
}

pub(super) fn is_origin(point: &Point) -> bool {
    point.iter().all(is_zero)
}

pub(super) fn all_bits() -> u64 {
    u64::MAX
}

pub(super) fn is_all_bits(value: &u64) -> bool {
    *value == u64::MAX
}

pub(super) fn yes() -> bool {
    true
}

pub(super) fn is_true(flag: &bool) -> bool {
    *flag
}
