//! A platformer.

fn main() {}
