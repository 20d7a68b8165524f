//! Outlines, their convex parts and their masses, against brute force and known values.

use super::point::{edges_of, turn};
use super::samples::*;
use super::*;
use crate::math::{Aabb, Rotation, Transform, Vec2};
use fastrand::Rng;
use std::f64::consts::PI;

fn refusal(points: &[Vec2], holes: &[Vec<Vec2>]) -> String {
    Outline::tidy(points, holes, SLOP).unwrap_err().to_string()
}

#[test]
fn the_sign_of_a_turn_is_exact() {
    let (far, tiny) = (Vec2::new(1e9, 1e9), 1e-30);
    assert!(turn(-far, far, Vec2::new(0.0, tiny)) > 0.0);
    assert!(turn(-far, far, Vec2::new(tiny, 0.0)) < 0.0);
    assert_eq!(turn(-far, far, Vec2::new(tiny, tiny)), 0.0);
}

#[test]
fn winding_repeats_and_points_along_an_edge_make_no_difference() {
    let mut backwards: Vec<Vec2> = u_shape().into_iter().rev().collect();
    backwards.extend([u_shape()[0], u_shape()[7]]);
    assert_eq!((solid(&backwards).area(), solid(&backwards).points().len()), (12.0, 8));
    let noisy = ring(&[[0., 0.], [0.5, 1e-7], [1., -1e-7], [2., 0.], [2., 2.], [0., 2.], [0., 1.]]);
    assert_eq!(solid(&noisy).convex_parts(0.1, SLOP), [Convex::new(&rect(0., 0., 2., 2.), 0.1)]);
}

#[test]
fn a_bad_outline_is_refused_with_the_place_and_the_cause() {
    let bow_tie = refusal(&ring(&[[0., 0.], [2., 2.], [2., 0.], [0., 3.]]), &[]);
    assert!(bow_tie.starts_with("points crosses itself"), "{bow_tie}");
    assert!(bow_tie.contains("0 [0.0, 0.0] and 1 [2.0, 2.0]") && bow_tie.contains("2 [2.0, 0.0] and 3"), "{bow_tie}");
    let pentagram: Vec<Vec2> = (0..5).map(|i| Rotation::new(i as f32 * 2.513) * Vec2::X).collect();
    let (square, small) = (rect(0., 0., 9., 9.), rect(2., 2., 4., 4.));
    for (points, holes, start) in [
        (pentagram, vec![], "points crosses itself"),
        (vec![], vec![], "points has no area"),
        (ring(&[[0., 0.], [1., 1.], [2., 2.]]), vec![], "points has no area"),
        (ring(&[[0., 0.], [1., f32::NAN], [2., 2.]]), vec![], "points[1] is"),
        (vec![Vec2::X; Outline::MAX_POINTS + 1], vec![], "points has more than 100000"),
        (square.clone(), vec![small.clone(), vec![]], "holes[1] has no area"),
        (square.clone(), vec![rect(8., 1., 10., 2.)], "holes[0] crosses the outline"),
        (square.clone(), vec![small.clone(), rect(3., 3., 5., 5.)], "holes[1] crosses holes[0]"),
        (square.clone(), vec![rect(10., 1., 11., 2.)], "holes[0] is outside"),
        (square.clone(), vec![small.clone(), rect(1., 1., 5., 5.)], "holes[0] is outside"),
    ] {
        assert!(refusal(&points, &holes).starts_with(start), "{}", refusal(&points, &holes));
    }
}

#[test]
fn a_ring_of_distinct_corners_is_accepted_exactly_when_no_two_edges_meet() {
    let mut rng = Rng::with_seed(1);
    let on = |(a, b), point| turn(a, b, point) == 0.0 && Aabb::around([a, b]).contains_point(point);
    let mut accepted = 0;
    for _ in 0..30_000 {
        let points = scribble(&mut rng, 8, 3);
        let repeats = (0..points.len()).any(|i| points[..i].contains(&points[i]));
        if repeats || point::corners_of(&points).any(|[a, b, c]| turn(a, b, c) == 0.0) {
            Outline::tidy(&points, &[], SLOP).iter().for_each(|outline| drop(assert_splits_into_convex_parts(outline)));
            continue;
        }
        let meets = |(a, b), (c, d)| {
            (turn(a, b, c) * turn(a, b, d) < 0.0 && turn(c, d, a) * turn(c, d, b) < 0.0)
                || (c != a && c != b && on((a, b), c))
        };
        let simple = !edges_of(&points).any(|one| edges_of(&points).any(|other| meets(one, other)));
        assert_eq!(Outline::tidy(&points, &[], SLOP).is_ok(), simple, "{points:?}");
        accepted += usize::from(simple);
    }
    assert!(accepted > 3000);
}

#[test]
fn convex_parts_cover_an_outline_exactly() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..2000 {
        let outline = outline(&mut rng);
        let parts = assert_splits_into_convex_parts(&outline);
        let (sum, whole) = (parts.iter().map(|part| part.mass(2.0)).sum::<MassProperties>(), outline.mass(2.0, 0.0));
        assert_near(sum.mass, whole.mass, 1e-4);
        assert_near(sum.center.distance(whole.center), 0.0, 1e-5);
        assert_near(sum.inertia / whole.inertia, 1.0, 1e-5);
        for point in (0..10).map(|_| vector(&mut rng, 4.0)) {
            assert_eq!(outline.contains(point), parts.iter().any(|part| part.contains(point)));
        }
    }
}

#[test]
fn parts_are_few_and_fat() {
    assert_eq!(solid(&u_shape()).convex_parts(0.0, SLOP).len(), 3);
    let frame = Outline::tidy(&rect(-3., -3., 3., 3.), &[rect(-1., -1., 1., 1.)], SLOP).unwrap();
    assert_eq!(frame.convex_parts(0.0, SLOP).len(), 4);
    let mut hill: Vec<Vec2> = (0..200).map(|i| Vec2::new(i as f32, libm::sinf(i as f32 * 0.7))).collect();
    hill.extend(ring(&[[199., -5.], [0., -5.]]));
    let parts = assert_splits_into_convex_parts(&solid(&hill));
    assert!(parts.len() < 140 && parts.iter().all(|part| part.inner_radius() > SLOP), "{}", parts.len());
}

#[test]
fn tens_of_thousands_of_points_keep_their_area() {
    let ellipse = (0..20_000).map(|i| Point::at_angle(f64::from(i) * PI / 10_000.0));
    let ellipse = solid(&ellipse.map(|point| Point::new(point.x * 300.0, point.y * 20.0).narrow()).collect::<Vec<_>>());
    assert_near(ellipse.area(), PI * 6000.0, 0.05);
    assert_splits_into_convex_parts(&ellipse);
    assert_splits_into_convex_parts(&solid(&star(&mut Rng::with_seed(3), Vec2::ZERO, 20_000, 50.0, 500.0)));
}

#[test]
fn a_circle_and_a_capsule_have_their_textbook_mass_even_far_away() {
    let far = Vec2::new(50_000.0, -20_000.0);
    let circle = Convex::new(&[far], 0.5).mass(3.0);
    assert_near(circle.mass, 0.75 * PI, 1e-6);
    assert_near(circle.inertia, 0.75 * PI / 8.0, 1e-6);
    let capsule = Convex::new(&[far - Vec2::Y, far + Vec2::Y], 0.5).mass(1.0);
    let caps = PI / 4.0 * (0.125 + 1.0 + 2.0 * 2.0 / (3.0 * PI));
    assert_near(capsule.mass, 2.0 + PI / 4.0, 1e-6);
    assert_near(capsule.inertia, 2.0 * 5.0 / 12.0 + caps, 1e-6);
    assert_eq!((circle.center, capsule.center), (far, far));
    assert_eq!(Convex::new(&[Vec2::X, Vec2::Y], 0.0).mass(1.0).mass, 0.0);
}

#[test]
fn the_mass_of_a_rounded_convex_is_the_sum_of_its_grains() {
    let mut rng = Rng::with_seed(4);
    for convex in (0..40).map(|_| convex(&mut rng)).filter(|convex| convex.radius > 0.1) {
        let bounds = convex.aabb(Transform::IDENTITY);
        let cell = bounds.size() / 200.0;
        let place =
            |i: i32| bounds.min + Vec2::new(((i % 200) as f32 + 0.5) * cell.x, ((i / 200) as f32 + 0.5) * cell.y);
        let grains = (0..40_000).map(place).filter(|&point| clearance(&convex, point) <= 0.0);
        let sum: MassProperties =
            grains.map(|center| MassProperties { mass: cell.x * cell.y, center, inertia: 0.0 }).sum();
        let mass = convex.mass(1.0);
        assert_near(mass.mass / sum.mass, 1.0, 0.003);
        assert_near(mass.center.distance(sum.center), 0.0, 0.003);
        assert_near(mass.inertia / sum.inertia, 1.0, 0.006);
    }
}

#[test]
fn rounding_fills_a_narrow_gap_only_once() {
    let mass = |radius| solid(&u_shape()).mass(1.0, radius).mass;
    assert_near(mass(0.25), 12.0 + 26.0 * 0.25 + (1.5 * PI - 2.0) / 16.0, 1e-4);
    let plugged = Outline::tidy(&rect(0., 0., 4., 4.), &[rect(1., 1., 1.5, 3.)], SLOP).unwrap();
    assert_near(plugged.mass(1.0, 1.0).mass, 16.0 + 16.0 + PI, 1e-4);
}

#[test]
fn a_corner_given_twice_with_a_little_noise_is_one_corner() {
    let noisy = ring(&[[0., 0.], [1., 0.], [1.00001, 0.00002], [1., 1.], [0., 1.], [-0.00001, 0.00001]]);
    assert_eq!(solid(&noisy).points(), rect(0., 0., 1., 1.));
}

#[test]
fn the_short_way_to_a_convex_agrees_with_tidying() {
    let (mut rng, mut taken) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..20_000 {
        // Corners on a circle, which is squashed, shuffled or far away often enough to need tidying.
        let mut angles: Vec<f32> = (0..rng.usize(3..9)).map(|_| 6.3 * rng.f32().powi(3)).collect();
        match rng.u8(..4) {
            0 => {}
            1 => angles.sort_by(|a, b| b.total_cmp(a)),
            _ => angles.sort_by(f32::total_cmp),
        }
        let height = 0.1_f32.powi(rng.i32(0..6));
        let points: Vec<Vec2> = angles.iter().map(|&at| Vec2::new(libm::cosf(at), height * libm::sinf(at))).collect();
        let placement = crate::math::Transform::new([10_f32.powi(rng.i32(-2..5)), 0.0], rng.f32());
        let Some(convex) = super::Convex::if_tidy(&points, placement, 0.005) else { continue };
        let placed: Vec<Vec2> = points.iter().map(|&point| placement * point).collect();
        assert_eq!(Outline::tidy(&placed, &[], 0.005).unwrap().convex_parts(0.0, 0.005), [convex]);
        taken += 1;
    }
    assert!((1000..19_000).contains(&taken), "{taken}");
}
