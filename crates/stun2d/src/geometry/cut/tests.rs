//! Slicing, shattering and carving, against known areas and sampled points.
//!
//! For a long run, set `STUN2D_CUTS` to the number of random cuts.

use super::carve::MAX_PATCH_POINTS;
use super::*;
use crate::geometry::samples::*;
use crate::geometry::{Convex, MassProperties, Outline};
use crate::math::{Rotation, Vec2};
use fastrand::Rng;

fn cuts_to_try() -> usize {
    std::env::var("STUN2D_CUTS").map_or(10_000, |count| count.parse().expect("STUN2D_CUTS is a whole number"))
}

fn material(outlines: &[Outline]) -> Vec<Patch> {
    outlines.iter().enumerate().map(|(source, outline)| Patch::from_outline(source, outline, 0.0, SLOP)).collect()
}

fn rects(sides: &[[f32; 4]]) -> Vec<Patch> {
    material(
        &sides.iter().map(|&[left, bottom, right, top]| solid(&rect(left, bottom, right, top))).collect::<Vec<_>>(),
    )
}

fn frame() -> Vec<Patch> {
    material(&[Outline::tidy(&rect(-3., -3., 3., 3.), &[rect(-1., -1., 1., 1.)], SLOP).unwrap()])
}

fn disc(center: Vec2, radius: f32) -> Patch {
    Patch::from_convex(0, &Convex::new(&[center], radius), SLOP).unwrap()
}

fn share(patches: &[Patch]) -> MassProperties {
    patches.iter().map(|patch| patch.share).sum()
}

fn area(patches: &[Patch]) -> f32 {
    patches.iter().map(|patch| patch.outline.area()).sum()
}

fn points(patch: &Patch) -> usize {
    patch.outline.rings().flatten().count()
}

/// The masses of the pieces in order, to three places; none if nothing changes.
fn masses(material: &[Patch], from: [f32; 2], to: [f32; 2]) -> Vec<f32> {
    let pieces = slice(material, from.into(), to.into(), SLOP).unwrap_or_default();
    let mut masses: Vec<f32> = pieces.iter().map(|piece| (share(piece).mass * 1e3).round() / 1e3).collect();
    masses.sort_by(f32::total_cmp);
    masses
}

fn random_material(rng: &mut Rng) -> Vec<Patch> {
    let patch = |source| match rng.usize(..4) {
        0 => Patch::from_convex(source, &convex(rng).transformed(pose(rng, 3.0)), SLOP),
        1 if source == 0 => Some(Patch::from_outline(source, &outline(rng), 0.2, SLOP)),
        _ => Some(Patch::from_outline(source, &outline(rng), 0.0, SLOP)),
    };
    let mut patches: Vec<Patch> = (0..3).filter_map(patch).collect();
    patches.truncate([1, 1, 2, 3][rng.usize(..4)]);
    if patches.is_empty() { frame() } else { patches }
}

/// Through corners, along edges, a hair off either, or anywhere; ending there, or going right across.
fn random_stroke(rng: &mut Rng, material: &[Patch]) -> (Vec2, Vec2) {
    let edges: Vec<_> = material.iter().flat_map(|patch| patch.outline.edges()).collect();
    let [(a, b), (c, d)] = [(); 2].map(|()| edges[rng.usize(..edges.len())]);
    let (from, to) =
        [(a, b), (a, c), (a, c.lerp(d, rng.f32())), (a.lerp(b, rng.f32()), vector(rng, 5.0))][rng.usize(..4)];
    let hair = [0.0, 0.0, 1e-6, 1e-4, 3e-3][rng.usize(..5)];
    let (from, to) = (from + Rotation::new(rng.f32() * 7.0) * Vec2::X * hair, to + Vec2::Y * (hair * rng.f32()));
    let beyond = (to - from).normalize_or_zero() * 20.0;
    (if rng.u8(..4) == 0 { from } else { from - beyond }, if rng.u8(..4) == 0 { to } else { to + beyond })
}

#[track_caller]
fn assert_usable(patch: &Patch) {
    assert!(patch.share.mass > 0.0 && patch.share.inertia > 0.0, "{patch:?}");
    assert_splits_into_convex_parts(&patch.outline);
    assert!(Outline::tidy(patch.outline.points(), patch.outline.holes(), SLOP).is_ok(), "{patch:?}");
}

/// A thick part may have a long thin tail, which brings the mean down.
fn is_thick_somewhere(patch: &Patch) -> bool {
    let parts = patch.outline.convex_parts(0.0, SLOP);
    let thicknesses = parts.iter().map(|part| Outline::solid(part.points().to_vec()).thickness());
    thicknesses.chain([patch.outline.thickness()]).any(|thickness| thickness > 0.4 * SLOP)
}

fn is_near_an_edge(patches: &[Patch], point: Vec2) -> bool {
    let mut edges = patches.iter().flat_map(|patch| patch.outline.edges());
    edges.any(|(start, end)| clearance(&Convex::new(&[start, end], SLOP), point) < 0.0)
}

fn cover(patches: &[Patch], point: Vec2) -> usize {
    patches.iter().filter(|patch| patch.outline.contains(point)).count()
}

#[track_caller]
fn assert_same_material(rng: &mut Rng, whole: &[Patch], pieces: &[Vec<Patch>]) {
    let parts = pieces.concat();
    parts.iter().for_each(assert_usable);
    let (before, after) = (share(whole), share(&parts));
    assert_near(after.mass / before.mass, 1.0, 1e-6);
    assert_near(after.center.distance(before.center), 0.0, 2e-6);
    assert_near(after.inertia / before.inertia, 1.0, 1e-3);
    let bounds = slice::bounds(whole);
    assert_near(area(&parts), area(whole), 2e-4 * f64::from(bounds.size().length()));
    for _ in 0..8 {
        let point = bounds.min + Vec2::new(bounds.size().x * rng.f32(), bounds.size().y * rng.f32());
        assert!(
            cover(&parts, point) == cover(whole, point)
                || is_near_an_edge(&parts, point)
                || is_near_an_edge(whole, point)
        );
    }
}

#[test]
fn only_a_cut_that_goes_right_across_separates() {
    let square = rects(&[[-1., -1., 1., 1.]]);
    assert_eq!(masses(&square, [-2., -2.], [2., 2.]), [2., 2.]);
    assert_eq!(masses(&square, [-1., 0.5], [1., 0.5]), [1., 3.]);
    for (from, to) in [([0., 2.], [2., 0.]), ([-3., 1.], [3., 1.]), ([-3., 0.], [0.5, 0.]), ([0., 0.], [0., 0.])] {
        assert_eq!(masses(&square, from, to), [0.0; 0]);
    }
    assert_eq!(masses(&square, [-3., 0.999], [3., 0.999]), [0.0; 0], "a sliver stays on");
}

#[test]
fn the_short_way_through_a_convex_polygon_gives_what_the_long_way_does() {
    let (rng, mut whole, mut halved) = (&mut Rng::with_seed(1), 0, 0);
    for _ in 0..cuts_to_try() {
        let reach = [3.0, 1000.0][rng.usize(..2)];
        let convex = Convex { radius: 0.0, ..convex(rng).transformed(pose(rng, reach)) };
        let Some(patch) = Patch::from_convex(0, &convex, SLOP) else { continue };
        let material = [patch];
        let (from, to) = random_stroke(rng, &material);
        let aside = vector(rng, 0.3) * f32::from(rng.bool());
        let pieces = slice(&material, from + aside, to + aside, SLOP).unwrap_or_default();
        let outlines: Vec<Outline> = pieces.into_iter().flatten().map(|patch| patch.outline).collect();
        match halve(&convex, from + aside, to + aside, SLOP) {
            Halving::Whole => {
                assert_eq!(outlines, []);
                whole += 1;
            }
            Halving::Halves(halves) => {
                assert_eq!(outlines, halves);
                halved += 1;
            }
            Halving::Unclear => {}
        }
    }
    assert!(whole.min(halved) > cuts_to_try() / 20, "only {whole} and {halved} took the short way");
}

#[test]
fn a_cut_through_the_inner_corner_of_two_shapes_parts_what_meets_there() {
    let ell = rects(&[[0., 0., 2., 1.], [0., 1., 1., 2.]]);
    assert_eq!(masses(&ell, [-1., 3.], [3., -1.]), [0.5, 0.5, 2.]);
    assert_eq!(masses(&ell, [-1., 2.], [3., 0.]), [0.25, 0.75, 2.]);
    assert_eq!(masses(&ell, [-1., 3.1], [3.1, -1.]), [0.405, 0.405, 2.19]);
    assert_eq!(masses(&ell, [-1., 2.8], [2.8, -1.]), [1.38, 1.62]);
}

#[test]
fn a_cut_from_rim_to_rim_goes_across_a_disc() {
    for turn in 0..20 {
        let end = Rotation::new(0.1 * turn as f32) * Vec2::X;
        assert_eq!(masses(&[disc(Vec2::ZERO, 1.0)], (-end).into(), end.into()), [1.571, 1.571]);
    }
}

#[test]
fn pieces_are_the_connected_parts() {
    let cup = material(&[solid(&u_shape())]);
    assert_eq!(masses(&cup, [-9., 3.], [9., 3.]), [1., 1., 10.]);
    assert_eq!(masses(&cup, [-9., 3.], [2.5, 3.]), [1., 11.]);
    assert_eq!(masses(&cup, [-9., 1.], [9., 1.]), [3., 3., 6.]);
    assert_eq!(masses(&cup, [-2., 1.], [2., 1.]), [0.0; 0]);
    assert_eq!(masses(&frame(), [-9., 0.], [9., 0.]), [16., 16.]);
    assert_eq!(masses(&frame(), [-9., 0.], [0., 0.]), [0.0; 0]);
    let notched = material(&[solid(&ring(&[[-2., -1.], [2., -1.], [2., 1.], [0., 0.], [-2., 1.]]))]);
    assert_eq!(masses(&notched, [-9., 0.], [9., 0.]), [1., 1., 4.]);
}

#[test]
fn the_arm_that_the_blade_does_not_reach_has_no_scar() {
    let turn = Rotation::new(0.37);
    let cup = material(&[solid(&u_shape().into_iter().map(|point| turn * point).collect::<Vec<_>>())]);
    let pieces = slice(&cup, turn * Vec2::new(-9., 3.), turn * Vec2::new(2.5, 3.), SLOP).unwrap();
    let mut counts: Vec<usize> = pieces.concat().iter().map(points).collect();
    counts.sort_unstable();
    assert_eq!(counts, [4, 8]);
}

#[test]
fn shapes_that_touch_or_overlap_are_one_material() {
    let table = rects(&[[-3., 2., 3., 3.], [-3., 0., -2., 2.5], [2., 0., 3., 2.]]);
    assert_eq!(masses(&table, [0., -9.], [0., 9.]), [5., 5.5]);
    assert_eq!(masses(&table, [0., 2.], [9., 2.]), [2., 8.5], "along a seam");
    assert_eq!(masses(&table, [0., 2.], [2.5, 2.]), [0.0; 0]);
    assert_eq!(masses(&rects(&[[0., 0., 1., 1.], [1., 0., 2., 1.]]), [-1., 0.5], [1.5, 0.5]), [0.0; 0]);
    assert_eq!(masses(&rects(&[[0., 0., 1., 1.], [2., 0., 3., 1.]]), [1.5, -9.], [1.5, 9.]), [0.0; 0]);
    let parts = slice(&table, Vec2::Y * -9.0, Vec2::Y * 9.0, SLOP).unwrap().concat();
    assert!(parts.iter().all(|part| if part.source == 0 { !part.whole } else { *part == table[part.source] }));
}

#[test]
fn the_pieces_of_a_disc_have_the_mass_and_centre_of_its_segments() {
    assert_eq!(masses(&[disc(Vec2::ZERO, 1.0)], [-3., 0.5], [3., 0.5]), [0.614, 2.527]);
    for half in slice(&[disc(Vec2::ZERO, 1.0)], Vec2::X * -2.0, Vec2::X * 2.0, SLOP).unwrap() {
        assert_near(share(&half).center.y.abs(), 4.0 / (3.0 * std::f64::consts::PI), 1e-6);
    }
}

#[test]
fn cutting_again_and_again_loses_nothing() {
    let (mut rng, mut separated) = (Rng::with_seed(1), 0);
    for _ in 0..cuts_to_try() / 20 {
        let mut pieces = vec![random_material(&mut rng)];
        for _ in 0..20 {
            let chosen = rng.usize(..pieces.len());
            let (from, to) = random_stroke(&mut rng, &pieces[chosen]);
            let Some(parts) = slice(&pieces[chosen], from, to, SLOP) else { continue };
            assert_same_material(&mut rng, &pieces.swap_remove(chosen), &parts);
            assert!(parts.iter().all(|piece| piece.iter().any(is_thick_somewhere)), "{parts:?}");
            pieces.extend(parts);
            separated += 1;
        }
    }
    assert!(separated > cuts_to_try() / 4);
}

#[test]
fn a_cut_right_across_leaves_each_piece_connected_and_on_one_side() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..cuts_to_try() / 10 {
        let (whole, through) = (random_material(&mut rng), vector(&mut rng, 3.0));
        let along = Rotation::new(rng.f32() * 7.0) * Vec2::X;
        let pieces = slice(&whole, through - along * 20.0, through + along * 20.0, SLOP);
        let pieces = pieces.unwrap_or_else(|| {
            let copy = |group: &Vec<usize>| group.iter().map(|&patch| whole[patch].clone()).collect();
            connected_groups(&whole, SLOP).iter().map(copy).collect()
        });
        for piece in pieces {
            let area_behind = |normal: Vec2| {
                let parts = piece.iter().flat_map(|patch| patch.outline.convex_parts(0.0, SLOP));
                parts.map(|part| part.mass_behind(1.0, through, normal).mass).sum::<f32>()
            };
            assert!(
                area_behind(along.perp()).min(area_behind(-along.perp())) < 5.0 * SLOP,
                "{whole:?} {through} {along}"
            );
            assert_eq!(connected_groups(&piece, SLOP).len(), 1, "{whole:?} {through} {along}");
        }
    }
}

#[test]
fn shattering_gives_the_number_of_pieces_asked_for() {
    let mut rng = Rng::with_seed(3);
    for seed in 0..cuts_to_try() as u64 / 40 {
        let (whole, point, count) = (random_material(&mut rng), vector(&mut rng, 6.0), rng.usize(1..30));
        let pieces = shatter(&whole, point, count, seed, SLOP);
        assert!(pieces.len() == count || area(&whole) < 0.01, "{} of {count}: {whole:?}", pieces.len());
        assert_same_material(&mut rng, &whole, &pieces);
    }
}

#[test]
fn shards_are_smaller_near_the_blow_and_follow_the_seed() {
    let (pane, blow) = (rects(&[[0., 0., 8., 6.]]), Vec2::new(2.0, 2.0));
    let mut pieces = shatter(&pane, blow, 60, 7, SLOP);
    assert!(pieces == shatter(&pane, blow, 60, 7, SLOP) && pieces != shatter(&pane, blow, 60, 8, SLOP));
    pieces.sort_by(|a, b| share(a).center.distance(blow).total_cmp(&share(b).center.distance(blow)));
    assert!(2.0 * area(&pieces[..15].concat()) < area(&pieces[45..].concat()));
    assert_eq!(shatter(&rects(&[[0., 0., 0.004, 0.004]]), blow, 1000, 0, SLOP).len(), 1);
}

fn carve(material: &[Patch], tool: &Outline, slop: f32) -> Option<Carved> {
    super::carve(material, tool, crate::Transform::IDENTITY, super::Division::Around(&|_| Vec::new()), slop)
}

fn apply(material: &mut Vec<Patch>, carved: Carved) {
    carved.replaced.iter().rev().for_each(|&place| drop(material.swap_remove(place)));
    material.extend(carved.added);
}

#[test]
fn carving_removes_what_the_tool_covers_and_no_more() {
    let mut rng = Rng::with_seed(4);
    for _ in 0..cuts_to_try() / 50 {
        let mut patches = random_material(&mut rng);
        for _ in 0..5 {
            let tool = if rng.bool() { outline(&mut rng) } else { disc(vector(&mut rng, 4.0), 1.0).outline };
            let before = patches.clone();
            if let Some(carved) = carve(&patches, &tool, SLOP) {
                carved.added.iter().for_each(assert_usable);
                apply(&mut patches, carved);
            }
            for point in (0..30).map(|_| Vec2::new(between(&mut rng, -5.0, 5.0), between(&mut rng, -5.0, 5.0))) {
                let expected = if tool.contains(point) { 0 } else { cover(&before, point) };
                let on_edge = || {
                    is_near_an_edge(&before, point) || is_near_an_edge(&material(std::slice::from_ref(&tool)), point)
                };
                assert!(cover(&patches, point) == expected || on_edge());
            }
        }
    }
}

#[test]
fn a_carve_can_miss_hollow_sever_shave_or_remove() {
    let bar = rects(&[[0., 0., 4., 1.]]);
    let outcome = |[left, bottom, right, top]: [f32; 4]| {
        let carved = carve(&bar, &solid(&rect(left, bottom, right, top)), SLOP)?;
        Some((area(&carved.added), carved.crumbs.len(), connected_groups(&carved.added, SLOP).len() > 1))
    };
    assert_eq!(outcome([1., 1., 2., 2.]), None);
    assert_eq!(outcome([1., 0.25, 2., 0.75]), Some((3.5, 0, false)));
    assert_eq!(outcome([1., -1e8, 2., 1e8]), Some((3.0, 0, true)));
    assert_eq!(outcome([0.001, -1., 2., 2.]), Some((2.0, 1, false)));
    assert_eq!(outcome([-1., -1., 5., 2.]), Some((0.0, 0, false)));
}

#[test]
fn digging_in_one_place_adds_no_points() {
    let (mut rng, mut ground) = (Rng::with_seed(5), rects(&[[-20., -10., 20., 0.]]));
    for _ in 0..1000 {
        let tool = disc(Vec2::new(rng.f32(), rng.f32()) * 0.05, 1.5).outline;
        carve(&ground, &tool, SLOP).into_iter().for_each(|carved| apply(&mut ground, carved));
        assert!(carve(&ground, &tool, SLOP).is_none(), "the same carve again changes nothing");
    }
    assert!(ground.iter().map(points).sum::<usize>() < MAX_PATCH_POINTS);
}

#[test]
fn the_work_of_a_carve_does_not_grow_with_those_before() {
    let (mut rng, mut ground) = (Rng::with_seed(6), rects(&[[-100., -40., 100., 0.]]));
    let mut work = Vec::new();
    for _ in 0..2000 {
        let tool = disc(Vec2::new(between(&mut rng, -100.0, 100.0), between(&mut rng, -40.0, 0.0)), 1.0).outline;
        let Some(carved) = carve(&ground, &tool, SLOP) else { continue };
        assert!(carved.added.iter().all(|patch| points(patch) <= MAX_PATCH_POINTS));
        work.push(carved.added.iter().map(points).sum::<usize>());
        apply(&mut ground, carved);
    }
    let (early, late) = (work[5..105].iter().sum::<usize>(), work[work.len() - 100..].iter().sum::<usize>());
    assert!(late < 2 * early, "{early} points, then {late}");
    ground.iter().for_each(assert_usable);
}

#[test]
fn far_from_the_origin_where_rounding_exceeds_the_slop_the_results_are_still_usable() {
    let mut rng = Rng::with_seed(7);
    for round in 0..cuts_to_try() / 40 {
        let far = Vec2::new(1.0, -0.7) * [300.0, 1e4, 3e5][round % 3];
        let moved = |outline: Outline| {
            let rings: Vec<Vec<Vec2>> =
                outline.rings().map(|ring| ring.iter().map(|&point| point + far).collect()).collect();
            Outline::tidy(&rings[0], &rings[1..], SLOP).ok()
        };
        let (Some(core), Some(tool)) = (moved(outline(&mut rng)), moved(outline(&mut rng))) else { continue };
        let whole = vec![Patch::from_outline(0, &core, [0.0, 0.3][round % 2], SLOP)];
        let (from, to) = random_stroke(&mut rng, &whole);
        for pieces in slice(&whole, from, to, SLOP).into_iter().chain([shatter(&whole, far, 6, 0, SLOP)]) {
            pieces.iter().flatten().for_each(assert_usable);
            assert_near(share(&pieces.concat()).mass / share(&whole).mass, 1.0, 1e-6);
        }
        carve(&whole, &tool, SLOP).iter().flat_map(|carved| &carved.added).for_each(assert_usable);
    }
}
