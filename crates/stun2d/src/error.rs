//! What a refused call returns, and the checks that refuse bad values.

use crate::math::Vec2;
use std::fmt::Display;

/// The result of a call that can be refused.
pub type Result<T = (), E = Error> = std::result::Result<T, E>;

/// Why a call was refused. A refused call leaves the world as it was.
///
/// ```
/// use stun2d::{Body, Error, Shape, World};
/// let refusal = World::default().add_body(Body::dynamic().shape(Shape::circle(-1.0)));
/// assert!(matches!(refusal, Err(Error::Invalid { place, .. }) if place == "shapes[0].radius"));
/// ```
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A value that the engine cannot work with.
    #[error("{place} {problem}")]
    #[non_exhaustive]
    Invalid {
        /// Which value, by its name in the scene format: `shapes[0].radius`.
        place: String,
        /// What is wrong with it, and what to give instead.
        problem: String,
    },
    /// An id of something that has been removed.
    #[error("this {kind} no longer exists; forget an id once its {kind} is removed")]
    #[non_exhaustive]
    Stale {
        /// What the id named: `"body"`, `"shape"`, `"joint"` and so on.
        kind: &'static str,
    },
    /// A snapshot that is damaged or too new.
    #[error("the snapshot {problem}")]
    #[non_exhaustive]
    Snapshot {
        /// What is wrong with it.
        problem: String,
    },
    /// A recording that is damaged or of another format.
    #[error("the recording {problem}")]
    #[non_exhaustive]
    Recording {
        /// What is wrong with it.
        problem: String,
    },
}

impl Error {
    /// `problem` reads on from `place`: "is -1; give a positive number".
    #[cold]
    pub(crate) fn invalid(place: &str, problem: impl Display) -> Self {
        Self::Invalid { place: place.to_owned(), problem: problem.to_string() }
    }

    /// The refusal of a snapshot that has this fault.
    #[cold]
    pub(crate) fn damaged(fault: impl Display) -> Self {
        Self::Snapshot { problem: format!("is damaged ({fault}); load another copy or an earlier save") }
    }

    #[cold]
    pub(crate) fn recording(problem: impl Display) -> Self {
        Self::Recording { problem: problem.to_string() }
    }

    /// Says which part of a larger definition the value belongs to.
    pub(crate) fn inside(self, outer: impl Display) -> Self {
        match self {
            Self::Invalid { place, problem } => Self::Invalid { place: format!("{outer}.{place}"), problem },
            other => other,
        }
    }
}

/// The outcome of a check of the engine's own structures. An error says what is wrong.
pub(crate) type Verdict = Result<(), &'static str>;

pub(crate) fn ensure(holds: bool, fault: &'static str) -> Verdict {
    if holds { Ok(()) } else { Err(fault) }
}

/// Checks that give back a good value and name a bad one.
pub(crate) mod check {
    use super::*;

    /// The greatest coordinate, size, speed or rate. Its fourth power, as in a moment of area, still fits an `f32`.
    pub const MAX_LENGTH: f32 = 1e9;
    /// The greatest mass, inertia, force or impulse.
    pub const MAX_AMOUNT: f32 = 1e30;

    pub fn range(place: &str, value: f32, low: f32, high: f32) -> Result<f32> {
        if (low..=high).contains(&value) {
            return Ok(value);
        }
        Err(Error::invalid(place, format_args!("is {value:?}; give a number from {low:?} to {high:?}")))
    }

    /// A coordinate, angle, speed or rate.
    pub fn number(place: &str, value: f32) -> Result<f32> {
        range(place, value, -MAX_LENGTH, MAX_LENGTH)
    }

    pub fn not_negative(place: &str, value: f32) -> Result<f32> {
        range(place, value, 0.0, MAX_LENGTH)
    }

    pub fn positive(place: &str, value: f32) -> Result<f32> {
        range(place, value, 1.0 / MAX_LENGTH, MAX_LENGTH)
    }

    /// A torque or an angular impulse.
    pub fn amount(place: &str, value: f32) -> Result<f32> {
        range(place, value, -MAX_AMOUNT, MAX_AMOUNT)
    }

    /// A cap on a force or a torque; infinity means none.
    pub fn cap(place: &str, value: f32) -> Result<f32> {
        if value > MAX_AMOUNT { Ok(MAX_AMOUNT) } else { range(place, value, 0.0, MAX_AMOUNT) }
    }

    fn components(place: &str, value: Vec2, most: f32) -> Result<Vec2> {
        if value.x.abs() <= most && value.y.abs() <= most {
            return Ok(value);
        }
        Err(Error::invalid(place, format_args!("is {value}; give two numbers within ±{most:?}")))
    }

    /// A point, velocity or acceleration.
    pub fn vector(place: &str, value: Vec2) -> Result<Vec2> {
        components(place, value, MAX_LENGTH)
    }

    /// A force or an impulse.
    pub fn push(place: &str, value: Vec2) -> Result<Vec2> {
        components(place, value, MAX_AMOUNT)
    }

    /// Gives the unit vector.
    pub fn direction(place: &str, value: Vec2) -> Result<Vec2> {
        if vector(place, value)?.length() < 1.0 / MAX_LENGTH {
            return Err(Error::invalid(place, format_args!("is {value}; give a direction that is not zero")));
        }
        Ok(value.normalize_or_zero())
    }

    /// Refuses a snapshot unless something holds of it.
    pub fn sound(holds: bool, fault: &str) -> Result {
        if holds { Ok(()) } else { Err(Error::damaged(fault)) }
    }

    /// Points in a snapshot. Things may have strayed beyond where they can be put, but the square of a distance must
    /// still fit an `f32`.
    pub fn saved_points(points: impl IntoIterator<Item = Vec2>) -> Result {
        points.into_iter().try_for_each(|point| components("a point", point, 1e18).map(drop))
    }

    /// Numbers in a snapshot that can have any finite value.
    pub fn finite(numbers: impl IntoIterator<Item = f32>) -> Result {
        sound(numbers.into_iter().all(f32::is_finite), "a value is not finite")
    }

    /// A unit vector in a snapshot. It must keep its bits, so it is not normalised.
    pub fn unit(vector: Vec2) -> Result<Vec2> {
        sound((0.9..1.1).contains(&vector.length_squared()), "a direction is no unit vector").map(|()| vector)
    }

    pub fn count(place: &str, value: usize, low: usize, high: usize) -> Result<usize> {
        if (low..=high).contains(&value) {
            return Ok(value);
        }
        Err(Error::invalid(place, format_args!("is {value}; give a whole number from {low} to {high}")))
    }
}
