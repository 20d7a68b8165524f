//! Explosions beside liquid, and in it.

use super::*;
use stun2d::{BodyType, Explosion, Filter, QueryFilter};

fn momentum(world: &World, id: LiquidId) -> Vec2 {
    let liquid = world.liquid(id).unwrap();
    let mass = liquid.definition().density * liquid.spacing() * liquid.spacing();
    liquid.particles().fold(Vec2::ZERO, |sum, particle| sum + particle.velocity * mass)
}

#[test]
fn a_block_of_liquid_takes_the_impulse_of_a_crate_at_any_spacing_and_density() {
    for (spacing, density, distance) in [(0.1, 1.0, 4.0), (0.05, 1.0, 4.0), (0.025, 3.0, 4.0), (0.1, 0.5, 8.0)] {
        let mut world = World::new([0.0, 0.0]);
        let liquid = Liquid::new().spacing(spacing).density(density);
        let id = pour(&mut world, liquid, [distance, -1.0], [distance + 1.0, 1.0]);
        world.explode(Explosion::new([0.0, 0.0], 20.0, 5.0)).unwrap();
        let (found, expected) = (momentum(&world, id), 5.0 * 2.0 * (1.0 - distance / 20.0));
        assert!((found.x / expected - 1.0).abs() < 0.15, "{found:?}, not {expected}, at {spacing}");
        assert!(found.y.abs() < 0.03 * expected, "{found:?}");
    }
}

#[test]
fn a_depth_charge_wakes_a_pond_and_throws_up_a_plume_that_falls_back() {
    let (mut world, id) = pond(6.0, 2.0);
    run_to_sleep(&mut world, 30);
    let particles = points(&world, id).len();
    world.explode(Explosion::new([3.0, 1.0], 4.0, 8.0)).unwrap();
    assert_resumes(&mut world, 10);
    run(&mut world, 30);
    // A metre of water above the charge starts at 8 m/s.
    assert!(count(&world, id, |point| point.y > 3.5) > 10);
    assert_eq!(count(&world, id, |point| point.y > 9.0), 0);
    run_to_sleep(&mut world, 90);
    assert_eq!(count(&world, id, |point| (0.0..6.0).contains(&point.x) && (0.0..2.2).contains(&point.y)), particles);
}

#[test]
fn a_wall_shields_a_pond_which_sleeps_on() {
    let (mut world, id) = pond(2.0, 1.0);
    run_to_sleep(&mut world, 30);
    world.explode(Explosion::new([-0.5, 0.5], 4.0, 8.0)).unwrap();
    assert!(!world.liquid(id).unwrap().is_awake());
}

#[test]
fn a_filter_sees_liquid_as_dynamic_and_by_its_category() {
    let all = QueryFilter::new();
    for (filter, is_pushed) in [(all.mask(4), true), (all.mask(3), false), (all.body_types(&[BodyType::Static]), false)]
    {
        let mut world = World::new([0.0, 0.0]);
        let id = pour(&mut world, Liquid::new().filter(Filter::new().category(4)), [1.0, -0.5], [2.0, 0.5]);
        world.explode_with(Explosion::new([0.0, 0.0], 4.0, 1.0), filter).unwrap();
        assert_eq!(momentum(&world, id).x > 0.0, is_pushed, "{filter:?}");
    }
}

#[test]
fn no_blast_drives_liquid_out_of_a_sealed_vessel() {
    for impulse in [100.0, -100.0, 1e9] {
        let mut world = earth();
        let walls = [[0.0, 2.0], [0.0, 0.0], [2.0, 0.0], [2.0, 2.0], [0.0, 2.0]];
        add(&mut world, Body::fixed().shape(Shape::chain(walls)));
        let id = pour(&mut world, Liquid::new(), [0.0, 0.0], [2.0, 1.0]);
        let particles = points(&world, id);
        world.explode(Explosion::new(particles[particles.len() / 2 + 10], 3.0, impulse)).unwrap();
        let below = |top: f32| move |point: Vec2| (0.0..2.0).contains(&point.x) && (0.0..top).contains(&point.y);
        for _ in 0..240 {
            run(&mut world, 1);
            assert_eq!(count(&world, id, below(2.0)), particles.len(), "after {impulse}");
        }
        run_to_sleep(&mut world, 120);
        assert_eq!(count(&world, id, below(1.1)), particles.len(), "after {impulse}");
    }
}
