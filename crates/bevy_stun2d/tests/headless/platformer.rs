//! Tests of the platformer.
