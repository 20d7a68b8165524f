//! Tests of the picking.
