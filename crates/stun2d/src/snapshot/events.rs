//! How events are saved.

use super::choices;
use crate::event::{Event, Removal};

choices! {
    Event {
        0 => ContactBegin { a, b, point, normal },
        1 => ContactEnd { a, b },
        2 => Hit { a, b, point, normal, speed, impulse },
        3 => SensorBegin { sensor, visitor },
        4 => SensorEnd { sensor, visitor },
        5 => WaterEnter { water, body, speed },
        6 => WaterExit { water, body, speed },
        7 => Split { body, piece },
        8 => Removed { body, reason },
        9 => JointBroken { joint },
        10 => JointRemoved { joint },
    }
    Removal { 0 => OutOfBounds, 1 => NonFinite, 2 => CarvedAway }
}
