//! The scenes by which speed is judged. The first nine have the dimensions of Box2D's public benchmark scenes of the
//! same names, but for the bar of `spinner`.

use std::f64::consts::{PI, TAU};
use std::iter::once;

use clap::builder::PossibleValuesParser;
use serde_json::{Value, json};

use super::loads::LOADS;
use super::*;

pub struct Workload {
    pub name: &'static str,
    pub steps: u64,
    pub build: fn() -> Value,
}

const WORKLOADS: [Workload; 12] = [
    Workload { name: "large_pyramid", steps: 500, build: large_pyramid },
    Workload { name: "many_pyramids", steps: 200, build: many_pyramids },
    Workload { name: "joint_grid", steps: 500, build: joint_grid },
    Workload { name: "tumbler", steps: 750, build: tumbler },
    Workload { name: "smash", steps: 300, build: smash },
    Workload { name: "spinner", steps: 500, build: spinner },
    Workload { name: "washer", steps: 500, build: washer },
    Workload { name: "junkyard", steps: 800, build: junkyard },
    Workload { name: "compounds", steps: 500, build: compounds },
    Workload { name: "ragdoll_rain", steps: 600, build: ragdoll_rain },
    Workload { name: "small_game", steps: 6000, build: small_game },
    Workload { name: "quiet_level", steps: 2000, build: quiet_level },
];

#[derive(clap::Args)]
pub struct Selection {
    /// The workloads [default: the twelve crowds]
    #[arg(value_parser = PossibleValuesParser::new(all().map(|workload| workload.name)))]
    names: Vec<String>,
    /// Take the four workloads of small islands under load
    #[arg(long, conflicts_with = "names")]
    loads: bool,
}

fn all() -> impl Iterator<Item = &'static Workload> {
    WORKLOADS.iter().chain(&LOADS)
}

impl Selection {
    pub fn chosen(&self) -> Vec<&Workload> {
        match (self.loads, self.names.is_empty()) {
            (true, _) => LOADS.iter().collect(),
            (false, true) => WORKLOADS.iter().collect(),
            (false, false) => all().filter(|workload| self.names.iter().any(|name| name == workload.name)).collect(),
        }
    }
}

fn large_pyramid() -> Value {
    scene(json!({"sleep": false}), once(ground()).chain(pyramid("p".into(), 100, [0.0, 0.0])))
}

fn many_pyramids() -> Value {
    let shelves = (0..20).map(f64::from).map(|row| segment([-110.0, 11.0 * row], [110.0, 11.0 * row]));
    let piles = grid(20, 20).flat_map(|(row, i)| pyramid(format!("p{row}_{i}_"), 10, [11.0 * i - 104.5, 11.0 * row]));
    scene(json!({"sleep": false}), once(fixed("shelves", [0.0, 0.0], shelves)).chain(piles))
}

fn joint_grid() -> Value {
    let name = |column: f64, row: f64| format!("{column}_{row}");
    let (mut bodies, mut joints) = (Vec::new(), Vec::new());
    for (column, row) in grid(100, 100) {
        let make = if row == 0.0 && (column - 50.0).abs() <= 3.0 { fixed } else { dynamic };
        let bead = circle(0.4).with(json!({"category": 2, "mask": 1}));
        bodies.push(make(name(column, row), [column, 0.0 - row], [bead]));
        if row > 0.0 {
            joints.push(hinge(Some(&name(column, row - 1.0)), &name(column, row), [column, 0.5 - row]));
        }
        if column > 0.0 {
            joints.push(hinge(Some(&name(column - 1.0, row)), &name(column, row), [column - 0.5, 0.0 - row]));
        }
    }
    scene(json!({"sleep": false}), bodies).with(list("joints", joints))
}

/// Four walls around a square of 20 m.
fn room(length: f64) -> [Value; 4] {
    let [right, left] = [10.0, -10.0].map(|x| rect_at([x, 0.0], 1.0, length));
    let [top, bottom] = [10.0, -10.0].map(|y| rect_at([0.0, y], length, 1.0));
    [right, left, top, bottom]
}

pub fn tumbler() -> Value {
    let drum = dynamic("drum", [0.0, 10.0], room(20.0).map(|wall| wall.with(json!({"density": 50}))));
    let cargo =
        grid(45, 45).map(|(i, j)| dynamic(format!("{i}_{j}"), [0.4 * j - 9.0, 1.0 + 0.4 * i], [rect(0.25, 0.25)]));
    let axle = hinge(None, "drum", [0.0, 10.0]).with(json!({"motor": {"speed": 25f64.to_radians(), "max": 1e8}}));
    scene(json!({}), once(drum).chain(cargo)).with(list("joints", [axle]))
}

fn smash() -> Value {
    let ram = dynamic("ram", [-20.0, 0.0], [rect(8.0, 8.0).with(json!({"density": 8}))]);
    let brick = |(i, j)| dynamic(format!("{i}_{j}"), [30.0 + 0.4 * i, 0.4 * (j - 40.0)], [rect(0.4, 0.4)]);
    let wall = grid(120, 80).map(|place| brick(place).with(json!({"awake": false})));
    scene(json!({"gravity": [0, 0]}), once(ram.with(json!({"velocity": [40, 0]}))).chain(wall))
}

fn spinner() -> Value {
    let points = Vec::from_iter((0..360).map(|degrees| polar(40.0, f64::from(degrees).to_radians())));
    let rim = json!({"type": "chain", "points": points, "loop": true, "one_sided": true, "friction": 0.1});
    // Box2D's bar is 40 m long, and cuts 20 cm into the rim. That jams it in stun2d, which would then have less to do.
    let bar = dynamic("bar", [0.0, 12.0], [rect(0.8, 39.4).with(json!({"radius": 0.2, "friction": 0}))]);
    let kinds = [capsule([-0.25, 0.0], [0.25, 0.0], 0.25), circle(0.35), rect(0.7, 0.7)];
    let kinds = kinds.map(|shape| shape.with(json!({"friction": 0.1, "restitution": 0.1, "density": 0.25})));
    let cargo = grid(67, 92).zip(0..6076).map(|((row, column), i)| {
        dynamic(format!("c{i}"), [0.5 * column - 23.0, 2.0 + 0.5 * row], [kinds[i % 3].clone()])
    });
    let machine = [fixed("rim", [0.0, 32.0], [rim]), bar.with(json!({"can_sleep": false}))];
    let axle = hinge(None, "bar", [0.0, 12.0]).with(json!({"motor": {"speed": 5, "max": 1e12}}));
    scene(json!({}), machine.into_iter().chain(cargo)).with(list("joints", [axle]))
}

fn washer() -> Value {
    let wedge = |inner: f64, outer: f64, start: i32, end: i32| {
        let corners = [(inner, start), (outer, start), (outer, end), (inner, end)];
        polygon(corners.map(|(radius, degrees)| polar(radius, f64::from(degrees).to_radians())))
    };
    let ring = (0..360).step_by(10).map(|degrees| wedge(16.0, 18.0, degrees - 1, degrees + 11));
    let paddles = (0..360).step_by(90).map(|degrees| wedge(14.0, 16.0, degrees, degrees + 10));
    let motion = json!({"angular_velocity": 25f64.to_radians(), "velocity": [0.001, -0.002]});
    let drum = kinematic("drum", [0.0, 10.0], ring.chain(paddles)).with(motion);
    let cargo =
        grid(90, 90).map(|(i, j)| dynamic(format!("{i}_{j}"), [0.21 * j - 9.9, 0.1 + 0.21 * i], [rect(0.2, 0.2)]));
    scene(json!({}), once(drum).chain(cargo))
}

fn tiled_bin(half_width: i32, height: i32) -> Value {
    let floor = (-half_width..=half_width).map(|x| rect_at([x.into(), 0.0], 1.1, 1.0));
    let wall = |x: i32| (1..=height).map(move |y| rect_at([x.into(), y.into()], 1.0, 1.1));
    fixed("bin", [0.0, 0.0], floor.chain(wall(-half_width)).chain(wall(half_width)))
}

/// Staggers the rows of a heap, so that it topples.
fn stagger(row: f64, by: f64) -> f64 {
    if row % 2.0 == 1.0 { by } else { -by }
}

fn junkyard() -> Value {
    let mut angles = [0.0, 1.0, 2.0, 3.0, 4.0].map(|i| i * PI * (5f64.sqrt() - 1.0) % TAU);
    angles.sort_by(f64::total_cmp);
    let scrap = polygon(angles.map(|angle| polar(0.25, angle)));
    let cargo = grid(200, 40)
        .map(|(i, j)| dynamic(format!("{i}_{j}"), [0.75 * i - 75.0 + stagger(j, 0.1), 15.0 + j], [scrap.clone()]));
    let pusher = kinematic("pusher", [0.0, 0.0], [rect_at([0.0, 4.0], 4.0, 8.0)]);
    let speed = |step: i32| 12.0 * (0.2 * f64::from(step) / 60.0).cos();
    let drive = (0..800).map(|step| json!({"step": step, "do": "set", "body": "pusher", "velocity": [speed(step), 0]}));
    scene(json!({}), once(tiled_bin(80, 50)).chain(cargo).chain([pusher])).with(list("actions", drive))
}

fn compounds() -> Value {
    let halves = [[[-1.0, 0.0], [0.5, 1.0], [0.0, 2.0]], [[1.0, 0.0], [0.0, 2.0], [-0.5, 1.0]]];
    let halves = halves.map(|points| polygon(points).with(json!({"friction": 0.5})));
    let cargo = grid(20, 150).map(|(i, j)| {
        dynamic(format!("{i}_{j}"), [2.0 * i - 19.0 - stagger(j, 0.25), 5.575 + 2.25 * j], halves.clone())
    });
    let net = fixed("net", [0.0, -80.0], [segment([-800.0, 0.0], [800.0, 0.0])]);
    scene(json!({}), [tiled_bin(40, 100), net].into_iter().chain(cargo))
}

/// Name, parent, height of the centre, half length and radius.
const BONES: [(&str, Option<&str>, f64, f64, f64); 10] = [
    ("hip", None, 0.95, 0.05, 0.09),
    ("chest", Some("hip"), 1.25, 0.14, 0.09),
    ("head", Some("chest"), 1.55, 0.04, 0.08),
    ("thighl", Some("hip"), 0.72, 0.15, 0.06),
    ("shinl", Some("thighl"), 0.35, 0.15, 0.05),
    ("thighr", Some("hip"), 0.72, 0.15, 0.06),
    ("shinr", Some("thighr"), 0.35, 0.15, 0.05),
    ("arml", Some("chest"), 1.2, 0.12, 0.04),
    ("handl", Some("arml"), 0.92, 0.12, 0.03),
    ("armr", Some("chest"), 1.1, 0.22, 0.04),
];

/// Ten capsules on nine limited hinges with friction. Limbs do not collide with each other.
fn add_ragdoll(prefix: &str, [x, y]: Point, bodies: &mut Vec<Value>, joints: &mut Vec<Value>) {
    for (bone, parent, height, half, radius) in BONES {
        let name = format!("{prefix}{bone}");
        let in_trunk = matches!(bone, "hip" | "chest" | "head");
        let (category, mask, to_pivot) = if in_trunk { (2, 3, -half - 0.03) } else { (4, 1, half + 0.03) };
        let material = json!({"friction": 0.2, "category": category, "mask": mask});
        bodies.push(dynamic(&name, [x, y + height], [capsule([0.0, -half], [0.0, half], radius).with(material)]));
        joints.extend(parent.map(|parent| {
            let stiffness = json!({"limit": [-0.6, 1.0], "motor": {"speed": 0, "max": 0.02}});
            hinge(Some(&format!("{prefix}{parent}")), &name, [x, y + height + to_pivot]).with(stiffness)
        }));
    }
}

/// Up to 1,000 ragdolls, with 25 added and later 25 removed every 8 steps.
fn ragdoll_rain() -> Value {
    let tiles = grid(5, 501).map(|(row, i)| rect_at([0.5 * i - 125.0, 45.0 * row], 0.5, 0.5));
    let (mut actions, mut waves) = (Vec::new(), Vec::<Vec<Value>>::new());
    for wave in 0..75_usize {
        let leaving = wave.checked_sub(40).map_or(&[][..], |old| &waves[old]);
        actions.extend(leaving.iter().map(|body| json!({"step": 8 * wave, "do": "remove", "body": body["name"]})));
        let (mut bodies, mut joints) = (Vec::new(), Vec::new());
        for (row, k) in grid(5, 5) {
            let position = [6.25 * (wave % 40) as f64 - 122.0 + 0.5 * k, 45.0 * row + 40.0];
            add_ragdoll(&format!("{wave}_{row}_{k}"), position, &mut bodies, &mut joints);
        }
        actions.push(json!({"step": 8 * wave, "do": "add", "bodies": bodies, "joints": joints}));
        waves.push(bodies);
    }
    scene(json!({}), [fixed("floors", [0.0, 0.0], tiles)]).with(list("actions", actions))
}

/// The usual size: 200 awake bodies in a slowly turning room.
fn small_game() -> Value {
    let kinds = [rect(0.8, 0.8), circle(0.4), capsule([-0.25, 0.0], [0.25, 0.0], 0.2)];
    let cargo = grid(13, 16).zip(0..200);
    let cargo = cargo.map(|((y, x), i)| dynamic(format!("c{i}"), [x - 7.5, y - 7.0], [kinds[i % 3].clone()]));
    let room = kinematic("room", [0.0, 0.0], room(21.0)).with(json!({"angular_velocity": 0.3}));
    scene(json!({"sleep": false}), once(room).chain(cargo))
}

/// 50,000 static tiles and 11,000 sleeping boxes around 50 rolling balls: cost must follow what moves.
fn quiet_level() -> Value {
    let tiles = grid(20, 2500).map(|(row, x)| rect_at([x, 15.0 * row - 0.5], 1.0, 1.0));
    let piles = grid(19, 58).flat_map(|(row, i)| pyramid(format!("p{row}_{i}_"), 4, [20.0 + 40.0 * i, 15.0 * row]));
    let balls = (0..50).map(f64::from).map(|i| dynamic(format!("ball{i}"), [10.0 + 20.0 * i, 285.5], [circle(0.5)]));
    let sleepers = piles.map(|body| body.with(json!({"awake": false})));
    let rollers = balls.map(|ball| ball.with(json!({"velocity": [6, 0], "angular_velocity": -12})));
    scene(json!({}), once(fixed("tiles", [0.0, 0.0], tiles)).chain(sleepers).chain(rollers))
}
