//! Scenes with a known right answer that engines tend to miss, each with the figure by which it is judged.

use std::iter::once;

use serde_json::{Value, json};

use super::*;
use crate::engines::State;

/// The gravity of [`scene`], in m/s².
const G: f64 = 10.0;
/// The length of a link of the chain and of the beam, in metres.
const LINK: f64 = 0.5;
/// The height from which things are dropped on the ground, in metres.
const DROP: f64 = 5.0;
/// The speed of the ball that strikes the cradle, in m/s.
const STRIKE: f64 = 5.0;
/// Where the slider starts, in metres.
const FAR: f64 = 1e5;

/// For each step, every body in the order of the scene.
pub type Film = [Vec<State>];

pub struct Trial {
    pub name: &'static str,
    pub unit: &'static str,
    /// What physics gives.
    pub ideal: f64,
    /// What stun2d must come as near to that as.
    pub target: f64,
    pub steps: u64,
    pub build: fn() -> Value,
    pub judge: fn(&Film) -> f64,
}

const HEAVY_ON_LIGHT: Trial = Trial {
    name: "A box on one 1,000 times lighter sinks by",
    unit: " mm",
    ideal: 0.0,
    target: 10.0,
    steps: 300,
    build: || scene(json!({"sleep": false}), once(ground()).chain(heavy_on_light(0.0))),
    judge: |film| 1e3 * (1.5 - last(end(film)).position[1]),
};

pub const TRIALS: [Trial; 9] = [
    HEAVY_ON_LIGHT,
    Trial {
        name: "The same, touching a pile of 190",
        build: || {
            let bodies = once(ground()).chain(pyramid("p".into(), 19, [0.0, 0.0])).chain(heavy_on_light(10.0));
            scene(json!({"sleep": false}), bodies)
        },
        ..HEAVY_ON_LIGHT
    },
    Trial {
        name: "A 40-link chain with a 1000:1 weight stretches by",
        unit: "%",
        ideal: 0.0,
        target: 2.0,
        steps: 600,
        build: || links(40, "revolute", 1000.0),
        judge: |film| worst(film.iter().map(|links| 100.0 * gaps(links) / (LINK * links.len() as f64))),
    },
    Trial {
        name: "A beam of 20 welded links droops by",
        unit: " m",
        ideal: 0.0,
        target: 0.3,
        steps: 900,
        build: || links(20, "weld", 1.0),
        judge: |film| worst(film.iter().map(|links| -ends(last(links))[1][1])),
    },
    Trial {
        name: "An elastic ball's height, worst error in 20 bounces",
        unit: "%",
        ideal: 0.0,
        target: 1.0,
        steps: 2500,
        build: || scene(json!({}), [ground(), dynamic("ball", [0.0, DROP + 0.5], [steel_ball()])]),
        judge: |film| worst(peaks(film).take(20).map(|height| 100.0 * (height - 0.5 - DROP).abs() / DROP)),
    },
    Trial {
        name: "A flat box bounces off with a spin of",
        unit: " rad/s",
        ideal: 0.0,
        target: 0.02,
        steps: 130,
        build: || {
            let rubber = rect(1.0, 1.0).with(json!({"restitution": 0.9}));
            scene(json!({}), [ground(), dynamic("box", [0.0, DROP + 0.5], [rubber])])
        },
        judge: |film| worst(film.iter().map(|bodies| last(bodies).spin.abs())),
    },
    Trial {
        name: "Newton's cradle passes on",
        unit: "%",
        ideal: 100.0,
        target: 99.0,
        steps: 120,
        build: cradle,
        judge: |film| 100.0 * last(end(film)).velocity[0] / STRIKE,
    },
    Trial {
        name: "Of 100 bullets, these pass through a moving bullet",
        unit: "",
        ideal: 0.0,
        target: 0.0,
        steps: 30,
        build: shooting_range,
        judge: |film| end(film).chunks(2).filter(|pair| pair[1].position[0] > pair[0].position[0]).count() as f64,
    },
    Trial {
        name: "0.1 m/s for 10 s, 100 km from the origin, covers",
        unit: " m",
        ideal: 1.0,
        target: 0.99,
        steps: 600,
        build: || {
            let slider = dynamic("slider", [FAR, 0.5], [rect(1.0, 1.0).with(json!({"friction": 0}))]);
            let floor = fixed("floor", [FAR, -1.0], [rect(40.0, 2.0)]);
            scene(json!({}), [floor, slider.with(json!({"velocity": [0.1, 0]}))])
        },
        judge: |film| last(end(film)).position[0] - FAR,
    },
];

fn heavy_on_light(x: f64) -> [Value; 2] {
    let heavy = rect(1.0, 1.0).with(json!({"density": 1000}));
    [dynamic("light", [x, 0.5], [rect(1.0, 1.0)]), dynamic("heavy", [x, 1.5], [heavy])]
}

/// A level row of links of 1 kg that starts at the origin, where the world holds it.
fn links(count: u32, joint: &str, last_mass: f64) -> Value {
    let name = |index: u32| format!("link{index}");
    let link = |index: u32| {
        let density = 20.0 * if index + 1 == count { last_mass } else { 1.0 };
        let shape = rect(LINK, 0.1).with(json!({"density": density, "mask": 0}));
        dynamic(name(index), [LINK * (f64::from(index) + 0.5), 0.0], [shape])
    };
    let join = |index: u32| {
        let before = index.checked_sub(1).map(name);
        hinge(before.as_deref(), &name(index), [LINK * f64::from(index), 0.0]).with(json!({"type": joint}))
    };
    scene(json!({"sleep": false}), (0..count).map(link)).with(list("joints", (0..count).map(join)))
}

fn steel_ball() -> Value {
    circle(0.5).with(json!({"restitution": 1, "friction": 0}))
}

fn cradle() -> Value {
    let striker = dynamic("striker", [-2.0, 0.0], [steel_ball()]).with(json!({"velocity": [STRIKE, 0]}));
    let row = (0..4).map(|index| dynamic(format!("ball{index}"), [index.into(), 0.0], [steel_ball()]));
    scene(json!({"gravity": [0, 0]}), once(striker).chain(row))
}

/// Pairs of a thin, free wall and a shot at 50 to 300 m/s. Box2D and Rapier get their flag for bullets on both.
fn shooting_range() -> Value {
    let mut random = fastrand::Rng::with_seed(2);
    let lane = |index: u32| {
        let (y, distance, speed) = (50.0 * f64::from(index), 5.0 + 5.0 * random.f64(), 50.0 + 250.0 * random.f64());
        let wall = dynamic(format!("wall{index}"), [0.0, y], [rect(0.05, 10.0).with(json!({"density": 100}))]);
        let shot =
            dynamic(format!("shot{index}"), [-distance, y], [circle(0.05)]).with(json!({"velocity": [speed, 0]}));
        [wall, shot].map(|body| body.with(json!({"properties": {"bullet": true}})))
    };
    scene(json!({"gravity": [0, 0]}), (0..100).flat_map(lane))
}

fn end(film: &Film) -> &[State] {
    &film[film.len() - 1]
}

/// Each scene ends with the body that is watched.
fn last(bodies: &[State]) -> State {
    bodies[bodies.len() - 1]
}

/// The greatest figure. It is not a number if there is none, or if one is not.
fn worst(figures: impl Iterator<Item = f64>) -> f64 {
    figures.reduce(|worst, next| if next > worst || next.is_nan() { next } else { worst }).unwrap_or(f64::NAN)
}

fn ends(link: State) -> [Point; 2] {
    let ([x, y], [along, up]) = (link.position, polar(LINK / 2.0, link.angle));
    [[x - along, y - up], [x + along, y + up]]
}

/// The sum of the gaps at the joints.
fn gaps(links: &[State]) -> f64 {
    let points: Vec<_> = once([0.0; 2]).chain(links.iter().flat_map(|&link| ends(link))).collect();
    points.chunks_exact(2).map(|pair| (pair[0][0] - pair[1][0]).hypot(pair[0][1] - pair[1][1])).sum()
}

/// The height of the top of each bounce, which falls between two steps.
fn peaks(film: &Film) -> impl Iterator<Item = f64> {
    let steps = film.windows(2).map(|pair| (last(&pair[0]), last(&pair[1])));
    let tops =
        steps.filter(|(before, now)| before.velocity[1] > 0.0 && now.velocity[1] <= 0.0 && now.position[1] > 1.0);
    tops.map(|(_, now)| now.position[1] + now.velocity[1].powi(2) / (2.0 * G))
}
