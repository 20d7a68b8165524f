//! Tests between two convex parts.
