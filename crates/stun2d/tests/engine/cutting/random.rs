//! Random bodies, cut again and again. Set `STUN2D_CUTS` for a long run.

use super::Totals;
use crate::common::*;
use fastrand::Rng;
use std::f32::consts::TAU;
use stun2d::{Body, BodyId, Geometry, Joint, Outline, Rotation, Shape, Shatter, Vec2, World};

const CUTS_OF_A_BODY: u64 = 10;

fn cuts_to_try() -> u64 {
    std::env::var("STUN2D_CUTS").map_or(3000, |cuts| cuts.parse().expect("a number of cuts"))
}

pub(super) fn between(rng: &mut Rng, low: f32, high: f32) -> f32 {
    low + (high - low) * rng.f32()
}

pub(super) fn vector(rng: &mut Rng, reach: f32) -> Vec2 {
    Vec2::new(between(rng, -reach, reach), between(rng, -reach, reach))
}

fn star(rng: &mut Rng, inner: f32, outer: f32) -> Vec<Vec2> {
    let count = rng.u32(6..16);
    let spoke = |index| Rotation::new(TAU * index as f32 / count as f32) * Vec2::X * between(rng, inner, outer);
    (0..count).map(spoke).collect()
}

pub(super) fn shape(rng: &mut Rng) -> Shape {
    let shape = match rng.u32(0..7) {
        0 => Shape::circle(between(rng, 0.1, 2.0)),
        1 => Shape::capsule(vector(rng, 1.5), vector(rng, 1.5), between(rng, 0.1, 0.8)),
        2 => Shape::rect(rng.u32(1..4) as f32, rng.u32(1..4) as f32),
        3 => Shape::rect(between(rng, 0.02, 3.0), between(rng, 0.5, 3.0)).rounded(0.2 * rng.f32()),
        4 => Shape::polygon(star(rng, 1.0, 2.0)).hole(star(rng, 0.2, 0.8)),
        _ => Shape::polygon(star(rng, 0.2, 2.0)),
    };
    shape.density(between(rng, 0.5, 3.0))
}

fn body(rng: &mut Rng) -> Body {
    let mut body =
        Body::dynamic().shape(shape(rng)).velocity(vector(rng, 2.0)).angular_velocity(between(rng, -2.0, 2.0));
    if rng.bool() {
        body = body.at(vector(rng, 1.0)).angle(TAU * rng.f32());
    }
    while rng.u32(0..4) == 0 {
        body = body.shape(shape(rng).offset(vector(rng, 1.5)).sensor(rng.u32(0..5) == 0));
    }
    match rng.u32(0..8) {
        0 => body.mass(between(rng, 0.1, 100.0)),
        1 => body.center_of_mass(vector(rng, 0.3)).inertia(between(rng, 0.1, 20.0)),
        _ => body,
    }
}

/// The area of a body's solid shapes, from their public geometry.
fn area(world: &World, id: BodyId) -> f32 {
    let solid = world.body(id).unwrap().shapes().filter(|shape| !shape.is_sensor());
    solid.map(|shape| shape.mass() / shape.density()).sum()
}

/// A line at random, through a corner, through two, along an edge, or a hair beside one.
fn stroke(rng: &mut Rng, world: &World, id: BodyId) -> [Vec2; 2] {
    let body = world.body(id).unwrap();
    let (mut a, mut b) = (body.center() + vector(rng, 0.3), body.center() + vector(rng, 3.0));
    if let Some(Geometry::Polygon { points, .. }) = body.shapes().next().map(|shape| shape.geometry()) {
        let (first, corner) =
            (rng.usize(..points.len()), |index: usize| body.world_point(points[index % points.len()]));
        match rng.u32(0..7) {
            0 => b = corner(first),
            1 => (a, b) = (corner(first), corner(rng.usize(..points.len()))),
            2 => (a, b) = (corner(first), corner(first + 1)),
            3 => (a, b) = (corner(first) + vector(rng, 0.005), corner(first + 1)),
            _ => {}
        }
    }
    let beyond = (b - a).normalize_or_zero() * if rng.u32(0..6) == 0 { 0.0 } else { 10.0 };
    [a - beyond, b + beyond]
}

fn cut(rng: &mut Rng, world: &mut World, id: BodyId) -> usize {
    let (before, center) = (Totals::of(world), world.body(id).unwrap().center());
    let total_area = |world: &World| world.bodies().map(|body| area(world, body.id())).sum::<f32>();
    let (mut expected, count) = (total_area(world), world.bodies().count());
    let kind = rng.u32(0..10);
    if kind == 0 {
        let carvings = world.carve(&shape(rng).offset(center + vector(rng, 2.0))).unwrap();
        expected -= carvings.iter().map(|carving| carving.area).sum::<f32>();
    } else {
        let [from, to] = stroke(rng, world, id);
        let pieces = match kind {
            1 => {
                world.shatter(id, Shatter::new(rng.u32(2..6)).at(center + vector(rng, 1.0)).seed(rng.u64(..))).unwrap()
            }
            2 | 3 => world.slice(from, to).unwrap().into_iter().flat_map(|split| split.pieces).collect(),
            _ => world.slice_body(id, from, to).unwrap(),
        };
        for piece in pieces {
            let drawn: f32 = piece.outlines.iter().map(Outline::area).sum();
            assert_near!(area(world, piece.body), drawn, 1e-3 + 1e-3 * drawn);
        }
        before.assert_kept(world, 1e-3);
    }
    assert_near!(total_area(world), expected, 2e-3 + 1e-3 * expected);
    assert_eq!(world.validate(), Ok(()));
    world.bodies().count().saturating_sub(count)
}

/// Names the seed of a round that fails.
struct Round(u64);

impl Drop for Round {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("in the round with seed {}", self.0);
        }
    }
}

#[test]
fn random_cuts_conserve_area_and_momentum_and_leave_a_sound_world() {
    let (cuts, mut made) = (cuts_to_try(), 0);
    for round in (0..cuts / CUTS_OF_A_BODY).map(Round) {
        let (mut rng, mut world) = (Rng::with_seed(round.0), space());
        let first = add(&mut world, body(&mut rng));
        world.add_joint(Joint::rope(None, first, [0.0, 9.0], vector(&mut rng, 1.0)).length(50.0)).unwrap();
        for _ in 0..CUTS_OF_A_BODY {
            let ids: Vec<BodyId> = world.bodies().map(|body| body.id()).collect();
            let Some(&id) = rng.choice(&ids) else { break };
            made += cut(&mut rng, &mut world, id);
            if rng.u32(0..8) == 0 {
                let events = run(&mut world, 1);
                assert!(
                    !events.iter().any(|event| matches!(
                        event,
                        stun2d::Event::Removed { reason: stun2d::Removal::NonFinite, .. }
                    ))
                );
            }
        }
    }
    assert!(made as u64 > cuts / 2, "only {made} pieces came of {cuts} cuts");
}

#[test]
fn the_pieces_of_a_body_at_rest_stay_at_rest() {
    for round in (0..cuts_to_try() / CUTS_OF_A_BODY).map(Round) {
        let (rng, mut world) = (&mut Rng::with_seed(round.0), space());
        let id = add(&mut world, Body::dynamic().shape(shape(rng)).angle(TAU * rng.f32()));
        if rng.bool() {
            world.shatter(id, Shatter::new(rng.u32(2..12)).at(vector(rng, 1.0)).seed(round.0)).unwrap();
        } else {
            let [from, to] = stroke(rng, &world, id);
            world.slice(from, to).unwrap();
        }
        run(&mut world, 10);
        for body in world.bodies() {
            assert_near!(body.velocity(), Vec2::ZERO, 0.02);
        }
    }
}
