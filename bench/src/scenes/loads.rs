//! Many small islands under load. stun2d solves these directly, so here accuracy costs time.

use std::f64::consts::PI;
use std::iter::once;

use serde_json::{Value, json};

use super::workloads::Workload;
use super::*;

pub const LOADS: [Workload; 4] = [
    Workload { name: "welded_blocks", steps: 400, build: welded_blocks },
    Workload { name: "loaded_pyramids", steps: 400, build: loaded_pyramids },
    Workload { name: "loaded_bridges", steps: 400, build: loaded_bridges },
    Workload { name: "bouncy_pit", steps: 400, build: bouncy_pit },
];

fn awake(bodies: impl IntoIterator<Item = Value>) -> Value {
    scene(json!({"sleep": false}), bodies)
}

fn wide_ground() -> Value {
    fixed("ground", [0.0, -1.0], [rect(400.0, 2.0)])
}

/// Ten slabs of 6 × 4 welded boxes, which land and slide.
fn welded_blocks() -> Value {
    let name = |slab: f64, x: f64, y: f64| format!("{slab}_{x}_{y}");
    let (mut bodies, mut joints) = (vec![wide_ground()], Vec::new());
    for slab in (0..10).map(f64::from) {
        for (x, y) in grid(6, 4) {
            let [left, bottom] = [12.0 * slab + x, 3.0 + y];
            bodies.push(dynamic(name(slab, x, y), [left, bottom], [rect(1.0, 1.0)]).with(json!({"velocity": [2, 0]})));
            for [dx, dy] in [[1.0, 0.0], [0.0, 1.0]].into_iter().filter(|[dx, dy]| x + dx < 6.0 && y + dy < 4.0) {
                let (a, b) = (name(slab, x, y), name(slab, x + dx, y + dy));
                joints.push(json!({"type": "weld", "a": a, "b": b, "anchor": [left + dx / 2.0, bottom + dy / 2.0]}));
            }
        }
    }
    awake(bodies).with(list("joints", joints))
}

/// Thirty pyramids of five rows, each under a box 100 times as heavy as its own.
fn loaded_pyramids() -> Value {
    let places = || (0..30).map(|i| (i, 8.0 * f64::from(i) - 120.0));
    let piles = places().flat_map(|(i, x)| pyramid(format!("p{i}_"), 5, [x, 0.0]));
    let safes =
        places().map(|(i, x)| dynamic(format!("safe{i}"), [x, 5.5], [rect(1.0, 1.0).with(json!({"density": 100}))]));
    awake(once(wide_ground()).chain(piles).chain(safes))
}

/// Twenty bridges of thirty links, each of which catches a crate of 60 kg.
fn loaded_bridges() -> Value {
    const LINKS: u32 = 30;
    let (mut bodies, mut joints) = (Vec::new(), Vec::new());
    for bridge in 0..20 {
        let height = 10.0 * f64::from(bridge);
        let pin = |i: u32| [0.5 * f64::from(i), height - (PI * f64::from(i) / f64::from(LINKS)).sin()];
        let name = |i: u32| format!("{bridge}_{i}");
        for i in 0..LINKS {
            let ([x0, y0], [x1, y1]) = (pin(i), pin(i + 1));
            let [dx, dy] = [(x1 - x0) / 2.0, (y1 - y0) / 2.0];
            let link = capsule([-dx, -dy], [dx, dy], 0.06).with(json!({"density": 14}));
            bodies.push(dynamic(name(i), [x0 + dx, y0 + dy], [link]));
            joints.push(hinge(i.checked_sub(1).map(name).as_deref(), &name(i), pin(i)));
        }
        joints.push(hinge(None, &name(LINKS - 1), pin(LINKS)));
        bodies.push(dynamic(format!("crate{bridge}"), [7.5, height], [rect(1.0, 1.0).with(json!({"density": 60}))]));
    }
    awake(bodies).with(list("joints", joints))
}

/// 500 bouncy balls that fall into a pit.
fn bouncy_pit() -> Value {
    let walls = [-8.0, 8.0].map(|x| fixed(format!("wall{x}"), [x, 30.0], [rect(1.0, 60.0)]));
    let balls = grid(25, 20).zip(0..).map(|((row, column), i)| {
        let position = [0.7 * column - 6.7 + 0.03 * f64::from(i % 7), 1.0 + 0.7 * row];
        dynamic(format!("b{i}"), position, [circle(0.3).with(json!({"restitution": 0.8}))])
    });
    awake(once(ground()).chain(walls).chain(balls))
}
