//! Asking the world what is where.
