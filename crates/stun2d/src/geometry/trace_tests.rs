//! Tracing, simplifying and rounding outlines, against counts of pixels and distances.

use super::samples::*;
use super::*;
use crate::math::Vec2;
use fastrand::Rng;

fn distance_to_edge(outline: &Outline, point: Vec2) -> f64 {
    let distances =
        outline.edges().map(|(start, end)| Point::from(point).distance_to_segment(start.into(), end.into()));
    distances.fold(f64::MAX, f64::min)
}

fn noise(rng: &mut Rng) -> Vec<u8> {
    (0..12 * 9).map(|_| rng.u8(..)).collect()
}

#[test]
fn traced_outlines_hold_the_solid_pixels_and_no_others() {
    let mut rng = Rng::with_seed(1);
    for round in 0..400 {
        let (alpha, threshold) = (noise(&mut rng), rng.u8(..160));
        let size = Vec2::new([0.1, -2.0][round % 2], [0.3, -0.1][round / 2 % 2]);
        let islands = Outline::trace(&alpha, 12, threshold, size).unwrap();
        for (pixel, &alpha) in alpha.iter().enumerate() {
            let middle = Vec2::new(((pixel % 12) as f32 + 0.5) * size.x, ((pixel / 12) as f32 + 0.5) * size.y);
            assert_eq!(
                islands.iter().filter(|island| island.contains(middle)).count(),
                usize::from(alpha >= threshold)
            );
        }
        islands.iter().for_each(|island| drop(assert_splits_into_convex_parts(island)));
    }
}

#[test]
fn tracing_finds_holes_and_islands_within_them() {
    let rings: Vec<u8> =
        (0..25_i32).map(|i| [255, 0, 255][(i % 5 - 2).abs().max((i / 5 - 2).abs()) as usize]).collect();
    let summary = |alpha: &[u8], width| -> Vec<_> {
        let islands = Outline::trace(alpha, width, 1, [1.0, 1.0]).unwrap();
        islands.iter().map(|island| (island.area(), island.points().len(), island.holes().len())).collect()
    };
    assert_eq!(summary(&rings, 5), [(16.0, 4, 1), (1.0, 4, 0)]);
    assert_eq!(summary(&[9, 0, 0, 9], 2), [(1.0, 4, 0); 2]);
    assert_eq!(summary(&[], 2), []);
}

#[test]
fn a_bad_image_or_tolerance_is_refused() {
    let refusal = |width, size: [f32; 2]| Outline::trace(&[0; 6], width, 1, size).unwrap_err().to_string();
    assert!(refusal(0, [1.0, 1.0]).starts_with("width is 0"));
    assert!(refusal(4, [1.0, 1.0]).starts_with("alpha has 6 bytes"));
    assert!(refusal(3, [1.0, f32::NAN]).starts_with("pixel_size.y"));
    assert!(solid(&u_shape()).simplified(-1.0).is_err());
}

#[test]
fn a_simplified_outline_stays_near_and_never_crosses_itself() {
    let mut rng = Rng::with_seed(2);
    for round in 0..2000 {
        let traced = || Outline::trace(&noise(&mut Rng::with_seed(round)), 12, 70, [1.0, 1.0]).unwrap();
        for outline in if round % 4 == 0 { traced() } else { vec![outline(&mut rng)] } {
            let tolerance = [0.0, 0.3, 1.0, 100.0][rng.usize(..4)];
            let simple = outline.simplified(tolerance).unwrap();
            assert!(simple.flaw().is_none() && simple.holes().len() == outline.holes().len(), "{outline:?}");
            assert!(outline.rings().flatten().all(|&point| distance_to_edge(&simple, point) <= tolerance.into()));
            assert_splits_into_convex_parts(&simple);
        }
    }
}

#[test]
fn a_traced_disc_simplifies_to_a_few_dozen_points() {
    let inside = |i: i32| (i % 512 - 256).pow(2) + (i / 512 - 256).pow(2) < 200 * 200;
    let alpha: Vec<u8> = (0..512 * 512).map(|i| u8::from(inside(i))).collect();
    let disc = Outline::trace(&alpha, 512, 1, [1.0, 1.0]).unwrap()[0].simplified(1.5).unwrap();
    assert!(disc.points().len() < 64, "{}", disc.points().len());
    assert_near(disc.area() / (200.0 * 200.0), std::f64::consts::PI, 0.03);
}

#[test]
fn the_polygon_of_a_round_convex_keeps_its_area_and_stays_within_the_slop() {
    let mut rng = Rng::with_seed(3);
    for convex in (0..1000).map(|_| convex(&mut rng)) {
        let Some(outline) = convex.outline(SLOP) else {
            assert_eq!(convex.mass(1.0).mass, 0.0);
            continue;
        };
        assert_near(outline.area() / convex.mass(1.0).mass, 1.0, 1e-4);
        let on_edges = outline.edges().flat_map(|(start, end)| [start, start.lerp(end, 0.5)]);
        on_edges.for_each(|point| assert_near(clearance(&convex, point), 0.0, SLOP.into()));
    }
}

#[test]
fn a_rounded_outline_holds_what_is_within_the_radius() {
    let mut rng = Rng::with_seed(4);
    for _ in 0..300 {
        let (core, radius) = (outline(&mut rng), between(&mut rng, 0.0, 1.2).powi(3));
        let rounded = core.rounded(radius, SLOP);
        assert_splits_into_convex_parts(&rounded);
        for point in (0..100).map(|_| vector(&mut rng, 6.0)) {
            let beyond = if core.contains(point) { -radius } else { distance_to_edge(&core, point) as f32 - radius };
            assert!(beyond.abs() < SLOP || rounded.contains(point) == (beyond < 0.0), "{core:?} {radius} {point}");
        }
    }
}

#[test]
fn the_mass_behind_a_line_is_that_of_a_fine_polygon_clipped_there() {
    let mut rng = Rng::with_seed(5);
    for _ in 0..1000 {
        let (convex, on_line, normal) =
            (convex(&mut rng), vector(&mut rng, 1.5), pose(&mut rng, 0.0).rotation * Vec2::Y);
        let Some(fine) = convex.outline(1e-6) else { continue };
        let clipped = fill::clip(&fill::path(fine.points()), normal.into(), normal.dot(on_line).into());
        let clipped: Vec<Vec2> = clipped.into_iter().map(Point::narrow).collect();
        let expected = mass::Moments::of_ring(&clipped, 0.0, Point::ZERO).mass(2.0, Point::ZERO);
        let found = convex.mass_behind(2.0, on_line, normal);
        assert_near(found.mass, expected.mass, 1e-4);
        assert_near(found.center.distance(expected.center) * found.mass, 0.0, 1e-4);
        assert_near(found.inertia, expected.inertia, 1e-4);
    }
}
