//! The `stun2d` program.

fn main() {}
