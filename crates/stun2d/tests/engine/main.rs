//! The engine's tests, with a module for each feature. They are one program, since each program takes long to build.
//!
//! `cargo test -p stun2d --test engine water::` runs one module.

#[path = "../fixtures/altered.rs"]
mod altered;
#[path = "../common/mod.rs"]
mod common;
mod every_feature;

mod air;
mod allocation;
mod approach;
mod bad_input;
mod belts;
mod bodies;
mod bounds;
mod character;
mod contacts;
mod continuous;
mod controls;
mod cords;
mod cutting;
mod definitions;
mod determinism;
mod drawing;
mod driver;
mod events;
mod explosions;
mod fields;
mod floors;
mod growth;
mod hard_scenes;
mod hooks;
mod impacts;
mod joints;
mod liquids;
mod machines;
mod math;
mod netcode;
mod one_way;
mod outlines;
mod prefabs;
mod queries;
mod restraints;
mod rollback;
mod ropes;
mod seams;
mod sensors;
mod shapes;
mod sleep;
mod snapshots;
mod soft_bodies;
mod streaming;
mod tracks;
mod units;
mod water;
