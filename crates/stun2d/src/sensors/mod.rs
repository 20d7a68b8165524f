//! Sensors.

#[derive(Clone, Default)]
pub(crate) struct Sensors;
