//! Finds the sleeping bodies that Box2D 2.3 wakes in its first step.
//!
//! It wakes both bodies of each new pair in its broad phase, whether or not their fixtures touch.

use std::collections::{HashMap, HashSet};

use stun2d::{Aabb, Body, QueryFilter, Shape, Transform, Vec2, World};

use super::{bodies, file};
use crate::Error;

/// Metres by which Box2D's broad phase grows the box of each fixture: its `b2_aabbExtension`.
const AABB_MARGIN: f32 = 0.1;

/// The most pairs that are examined. Only fixtures that lie in one heap and do not collide come near to it.
const MOST_PAIRS: usize = 10_000_000;

/// A solid fixture, or one edge of a chain, in the broad phase.
#[derive(Clone, Copy)]
struct Proxy<'a> {
    body: usize,
    fixture: &'a file::Fixture,
    aabb: Aabb,
}

/// Sets `awake` for each body that has a neighbour. `ignored` has the pairs, in both orders, that a joint keeps apart.
pub(super) fn wake(sources: &[file::Body], ignored: &HashSet<[usize; 2]>, awake: &mut [bool]) -> Result<(), Error> {
    let active = || sources.iter().enumerate().filter(|(_, source)| source.active != Some(false));
    // This world is only a search tree. A box that it refuses is out of the engine's range, which the stage reports.
    let mut tree = World::new(Vec2::ZERO);
    let mut sleepers = HashMap::new();
    for proxy in active().filter(|&(body, _)| !awake[body]).flat_map(proxies) {
        let size = proxy.aabb.size();
        let added = tree.add_body(Body::fixed().at(proxy.aabb.center()).shape(Shape::rect(size.x, size.y)));
        sleepers.extend(added.map(|id| (id, proxy)));
    }

    let is_pair = |a: Proxy, b: Proxy| {
        a.body != b.body
            && (sources[a.body].kind == file::DYNAMIC || sources[b.body].kind == file::DYNAMIC)
            && !ignored.contains(&[a.body, b.body])
            && filters_agree(a.fixture, b.fixture)
    };
    let mut found = Vec::new();
    let mut pairs = 0;
    for proxy in active().flat_map(proxies) {
        if sleepers.is_empty() {
            break;
        }
        if tree.overlap_aabb(proxy.aabb, QueryFilter::default(), &mut found).is_err() {
            continue;
        }
        pairs += found.len();
        if pairs > MOST_PAIRS {
            let cause = format!("over {MOST_PAIRS} pairs of fixtures overlap on sleeping bodies; save them awake");
            return Err(Error::new(cause).under("body"));
        }
        for id in found.iter().map(|collider| collider.body.id) {
            if let Some(&sleeper) = sleepers.get(&id)
                && (awake[sleeper.body] || is_pair(proxy, sleeper))
            {
                awake[sleeper.body] = true;
                sleepers.remove(&id);
                _ = tree.remove_body(id);
            }
        }
    }
    Ok(())
}

fn proxies((body, source): (usize, &file::Body)) -> Vec<Proxy<'_>> {
    let pose = Transform::new(source.position.0, source.angle.0);
    let around = |points: &[[f32; 2]]| Aabb::around(points.iter().map(|&point| pose * Vec2::from(point)));
    let mut proxies = Vec::new();
    for fixture in source.fixture.iter().filter(|fixture| !fixture.sensor && bodies::geometry(fixture).is_ok()) {
        let mut add = |aabb: Aabb| proxies.push(Proxy { body, fixture, aabb: aabb.grown(AABB_MARGIN) });
        if let Some(circle) = &fixture.circle {
            add(around(&[circle.center.0]).grown(circle.radius.0));
        } else if let Some(edge) = &fixture.edge {
            add(around(&[edge.vertex1.0, edge.vertex2.0]));
        } else if let Some(chain) = fixture.closed_chain.as_ref().or(fixture.chain.as_ref()) {
            let points = &chain.vertices.0;
            points.windows(2).for_each(|edge| add(around(edge)));
            if let (Some(_), &[first, .., last]) = (&fixture.closed_chain, &points[..]) {
                add(around(&[last, first]));
            }
        } else if let Some(polygon) = &fixture.polygon {
            add(around(&polygon.vertices.0));
        }
    }
    proxies
}

fn filters_agree(a: &file::Fixture, b: &file::Fixture) -> bool {
    if a.group == b.group && a.group != 0 {
        return a.group > 0;
    }
    a.category_bits() & b.mask_bits() != 0 && b.category_bits() & a.mask_bits() != 0
}
