//! The tree against a plain list, through random edits.

use super::{Bvh, LanePairs, Marks, Workspace};
use crate::math::{Aabb, Vec2};
use fastrand::Rng;
use stun2d_lanes::Baseline;

fn point(rng: &mut Rng) -> Vec2 {
    Vec2::new(rng.f32(), rng.f32()) * 100.0
}

fn random_box(rng: &mut Rng) -> Aabb {
    let (corner, scale) = (point(rng), if rng.u8(..20) == 0 { 0.5 } else { 0.03 });
    Aabb::new(corner, corner + point(rng) * scale)
}

fn check_searches(tree: &Bvh, list: &[(u32, u32, Aabb)], rng: &mut Rng) {
    let query = random_box(rng).grown(3.0);
    let mut found = Vec::new();
    tree.for_each_overlap(query, |item| found.push(item));
    found.sort_unstable();
    let mut wanted: Vec<_> = list.iter().filter(|entry| entry.2.overlaps(query)).map(|entry| entry.1).collect();
    wanted.sort_unstable();
    assert_eq!(found, wanted);

    let (from, to) = (point(rng), point(rng));
    let to = if rng.bool() { to } else { Vec2::new(from.x, to.y) };
    found.clear();
    tree.cast(Aabb::new(from, from), to - from, &mut 1.0, |item, _| found.push(item));
    for &(_, item, aabb) in list {
        let meets = |margin| (0..=200).any(|i| aabb.grown(margin).contains_point(from.lerp(to, i as f32 / 200.0)));
        assert!(if found.contains(&item) { meets(0.5) } else { !meets(-1e-3) });
    }
}

/// Marks a few boxes or many, and looks for every overlap that one of them is in.
fn check_overlaps(tree: &Bvh, list: &[(u32, u32, Aabb)], marks: &mut Marks, rng: &mut Rng) {
    let share = [0.01, 0.3, 1.0][rng.usize(..3)];
    let marked: Vec<_> = list.iter().filter(|_| rng.f32() < share).collect();
    marks.mark(tree, marked.iter().map(|entry| entry.0));
    let (mut stack, mut found) = (Vec::new(), Vec::new());
    marks.divide::<Baseline>(tree, rng.usize(..100), &mut stack);
    while let Some(leaves) = marks.next_leaves::<Baseline>(tree, &mut stack) {
        let [a, b] = leaves.map(|leaf| tree.node(leaf));
        for [i, j] in LanePairs::overlapping::<Baseline>(&a.boxes, &b.boxes).distinct(leaves) {
            if (marks.lanes_of(leaves[0]) >> i | marks.lanes_of(leaves[1]) >> j) & 1 == 1 {
                let [a, b] = [a.child(i), b.child(j)];
                found.push([a.min(b), a.max(b)]);
            }
        }
    }
    marks.clear(tree);
    found.sort_unstable();

    let mut wanted = Vec::new();
    for a in marked {
        let others = list.iter().filter(|b| a.0 != b.0 && a.2.overlaps(b.2));
        wanted.extend(others.map(|b| [a.0.min(b.0), a.0.max(b.0)]));
    }
    wanted.sort_unstable();
    wanted.dedup();
    assert_eq!(found, wanted);
}

#[test]
fn searches_agree_with_brute_force_after_any_edits() {
    for seed in 0..6 {
        let mut rng = Rng::with_seed(seed);
        let (mut tree, mut list, mut workspace) = (Bvh::default(), Vec::new(), Workspace::default());
        let mut marks = Marks::default();
        for item in 0..3000 {
            let growing = item % 1500 < 900;
            match rng.u8(..100) {
                roll if list.is_empty() || roll < if growing { 70 } else { 2 } => {
                    let aabb = random_box(&mut rng);
                    list.push((tree.insert(item, aabb), item, aabb));
                }
                0..80 => tree.remove(list.swap_remove(rng.usize(..list.len())).0),
                80..98 => {
                    let (index, aabb) = (rng.usize(..list.len()), random_box(&mut rng));
                    list[index].2 = aabb;
                    tree.move_proxy(list[index].0, aabb);
                }
                98 if rng.bool() => tree.rebuild(&mut workspace),
                98 => {
                    let batch =
                        Vec::from_iter((0..rng.u32(..20)).map(|i| (3000 + 20 * item + i, random_box(&mut rng))));
                    let proxies = tree.insert_all(batch.iter().copied());
                    list.extend(proxies.into_iter().zip(batch).map(|(proxy, (item, aabb))| (proxy, item, aabb)));
                }
                _ => {
                    for entry in list.iter_mut().step_by(3) {
                        entry.2 = random_box(&mut rng);
                        tree.overwrite(entry.0, entry.2);
                    }
                    tree.refit(&mut workspace);
                }
            }
            assert_eq!(tree.validate(), Ok(()));
            if item % 50 == 0 {
                check_searches(&tree, &list, &mut rng);
                check_overlaps(&tree, &list, &mut marks, &mut rng);
            }
        }
    }
}
