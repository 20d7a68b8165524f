//! Tests of the senses.
