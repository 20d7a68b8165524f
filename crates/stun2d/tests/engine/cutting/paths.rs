//! Slices along bent paths.

use super::Totals;
use super::random::{shape, vector};
use crate::common::*;
use fastrand::Rng;
use std::f32::consts::PI;
use stun2d::{Body, Cord, Event, Filter, QueryFilter, Shape, Vec2, World};

/// The masses of all bodies, to the gram and in order, after a slice through a body with these shapes.
fn masses_after(shapes: &[Shape], path: &[[f32; 2]]) -> Vec<f32> {
    let mut world = space();
    add(&mut world, Body::dynamic().shapes(shapes.to_vec()));
    world.slice_path_with(path.iter().copied(), QueryFilter::new().mask(1)).unwrap();
    assert_eq!(world.validate(), Ok(()));
    let mut masses: Vec<f32> = world.bodies().map(|body| (1000.0 * body.mass()).round() / 1000.0).collect();
    masses.sort_by(f32::total_cmp);
    masses
}

#[test]
fn a_path_cuts_out_what_it_encloses_however_the_body_is_made() {
    let tiles = [[-1.0, -1.0], [-1.0, 1.0], [1.0, -1.0], [1.0, 1.0]].map(|at| Shape::rect(2.0, 2.0).offset(at));
    let cases: [(&[[f32; 2]], &[f32]); 8] = [
        (&[[-3.0, 1.0], [1.0, 1.0], [1.0, 3.0]], &[3.0, 13.0]),
        // Along the seams, and from surface to surface.
        (&[[-2.0, 0.0], [0.0, 0.0], [0.0, 2.0]], &[4.0, 12.0]),
        // A closed loop, and a bow tie.
        (&[[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0]], &[4.0, 12.0]),
        (&[[-1.0, -1.0], [1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]], &[1.0, 1.0, 14.0]),
        // A lasso, whose tails leave no trace.
        (&[[-3.0, 0.5], [1.0, 0.5], [1.0, 1.5], [-1.0, 1.5], [-1.0, -1.0]], &[2.0, 14.0]),
        // It ends inside, goes back the way it came, or grazes.
        (&[[-3.0, 1.0], [1.0, 1.0], [1.0, -1.0]], &[16.0]),
        (&[[-3.0, 1.0], [1.0, 1.0], [1.0, 1.0], [-3.0, 1.0]], &[16.0]),
        (&[[-3.0, 1.999], [0.0, 1.999], [3.0, 1.999]], &[16.0]),
    ];
    for (path, masses) in cases {
        assert_eq!(masses_after(&[Shape::rect(4.0, 4.0)], path), masses, "{path:?}");
        assert_eq!(masses_after(&tiles, path), masses, "tiles, {path:?}");
    }
}

#[test]
fn a_shape_that_the_filter_leaves_out_holds_the_body_together() {
    let bar = |y: f32| Shape::rect(0.5, 1.0).offset([-1.0, y]).filter(Filter::new().category(2));
    let path = [[-3.0, 1.0], [1.0, 1.0], [1.0, 3.0]];
    assert_eq!(masses_after(&[Shape::rect(4.0, 4.0), bar(1.0)], &path), [16.5]);
    assert_eq!(masses_after(&[Shape::rect(4.0, 4.0), bar(-1.0)], &path), [3.0, 13.5]);
}

#[test]
fn a_slow_blade_cuts_a_fruit_when_its_trail_is_through() -> stun2d::Result {
    let (mut world, mut trail) = (space(), vec![Vec2::new(-0.7, 0.0)]);
    add(&mut world, Body::dynamic().shape(Shape::circle(0.5)));
    let mut counts = Vec::new();
    for tip in [[-0.4, 0.0], [0.0, 0.0], [0.0, 0.3], [0.0, 0.6]] {
        trail.push(tip.into());
        counts.push(world.slice_path(trail.iter().copied())?.len());
    }
    assert_eq!(counts, [0, 0, 0, 1]);
    assert_near!(world.bodies().map(|body| body.mass()).fold(1.0, f32::min), PI / 16.0, 1e-3);
    Ok(())
}

#[test]
fn a_path_parts_a_cord_once_where_it_bends_on_it() -> stun2d::Result {
    let mut world = space();
    world.add_cord(Cord::new([0.0, 0.0], [0.0, -4.0], 0.05))?;
    world.slice_path([[-1.0, -1.0], [0.0, -2.0], [1.0, -1.0]])?;
    assert_eq!(run(&mut world, 1).iter().filter(|event| matches!(event, Event::CordParted { .. })).count(), 1);
    Ok(())
}

#[test]
fn a_path_needs_two_good_points() {
    let error = |points: Vec<[f32; 2]>| space().slice_path(points).unwrap_err().to_string();
    assert!(error(vec![[0.0, 0.0]]).starts_with("points are too few"));
    assert!(error(vec![[0.0, 0.0]; 1025]).starts_with("points are too many"));
    assert!(error(vec![[0.0, 0.0], [f32::NAN, 0.0]]).starts_with("points"));
}

#[test]
fn random_paths_conserve_mass_and_momentum() -> stun2d::Result {
    let mut splits = 0;
    for seed in 0..400 {
        let (mut world, mut rng): (World, _) = (space(), Rng::with_seed(seed));
        let shapes: Vec<_> = (0..rng.usize(1..4)).map(|_| shape(&mut rng).offset(vector(&mut rng, 1.0))).collect();
        add(&mut world, Body::dynamic().shapes(shapes).velocity([1.0, 2.0]).angular_velocity(1.5));
        let totals = Totals::of(&world);
        for _ in 0..3 {
            // Whole numbers make paths that run along edges and through corners.
            let is_whole = rng.bool();
            let point = |point: Vec2| if is_whole { Vec2::new(point.x.round(), point.y.round()) } else { point };
            let path: Vec<_> = (0..rng.usize(3..9)).map(|_| point(vector(&mut rng, 3.0))).collect();
            splits += world.slice_path(path)?.len();
            assert_eq!(world.validate(), Ok(()), "seed {seed}");
            totals.assert_kept(&world, 1e-3);
        }
    }
    assert!(splits > 1000, "{splits}");
    Ok(())
}
