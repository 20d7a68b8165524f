//! Short-hand for writing scenes. Each function gives a piece of a scene file.

pub mod hard;
pub mod loads;
pub mod workloads;

use serde_json::{Value, json};

pub type Point = [f64; 2];

pub trait With {
    /// Adds the keys of another object.
    fn with(self, keys: Value) -> Self;
}

impl With for Value {
    fn with(mut self, keys: Value) -> Self {
        if let (Self::Object(own), Self::Object(more)) = (&mut self, keys) {
            own.extend(more);
        }
        self
    }
}

/// `world` holds any settings besides a gravity of 10 m/s².
pub fn scene(world: Value, bodies: impl IntoIterator<Item = Value>) -> Value {
    json!({"world": json!({"gravity": [0, -10]}).with(world)}).with(list("bodies", bodies))
}

/// An object with one key, whose value is a list.
pub fn list(key: &str, items: impl IntoIterator<Item = Value>) -> Value {
    Value::from_iter([(key, Value::from_iter(items))])
}

pub fn dynamic(name: impl Into<String>, position: Point, shapes: impl IntoIterator<Item = Value>) -> Value {
    json!({"name": name.into(), "position": position}).with(list("shapes", shapes))
}

pub fn fixed(name: impl Into<String>, position: Point, shapes: impl IntoIterator<Item = Value>) -> Value {
    dynamic(name, position, shapes).with(json!({"type": "static"}))
}

pub fn kinematic(name: impl Into<String>, position: Point, shapes: impl IntoIterator<Item = Value>) -> Value {
    dynamic(name, position, shapes).with(json!({"type": "kinematic"}))
}

pub fn rect(width: f64, height: f64) -> Value {
    json!({"type": "box", "size": [width, height]})
}

pub fn rect_at(offset: Point, width: f64, height: f64) -> Value {
    rect(width, height).with(json!({"offset": offset}))
}

pub fn circle(radius: f64) -> Value {
    json!({"type": "circle", "radius": radius})
}

pub fn capsule(from: Point, to: Point, radius: f64) -> Value {
    json!({"type": "capsule", "points": [from, to], "radius": radius})
}

pub fn segment(from: Point, to: Point) -> Value {
    json!({"type": "segment", "points": [from, to]})
}

pub fn polygon(points: impl IntoIterator<Item = Point>) -> Value {
    json!({"type": "polygon", "points": Vec::from_iter(points)})
}

/// Without `a`, it is hinged to the world.
pub fn hinge(a: Option<&str>, b: &str, anchor: Point) -> Value {
    let hinge = json!({"type": "revolute", "b": b, "anchor": anchor});
    hinge.with(a.map_or(json!({}), |a| json!({"a": a})))
}

/// A slab 200 m wide, whose top is at y = 0.
pub fn ground() -> Value {
    fixed("ground", [0.0, -1.0], [rect(200.0, 2.0)])
}

pub fn polar(radius: f64, radians: f64) -> Point {
    [radius * radians.cos(), radius * radians.sin()]
}

/// Every pair of whole numbers under the two counts, with the second changing faster.
pub fn grid(first: u32, second: u32) -> impl Iterator<Item = (f64, f64)> {
    (0..first).flat_map(move |i| (0..second).map(move |j| (i.into(), j.into())))
}

/// Touching unit boxes that stand on the given point; the top one is the last.
pub fn pyramid(prefix: String, rows: u32, [x, y]: Point) -> impl Iterator<Item = Value> {
    let width = f64::from(rows);
    grid(rows, rows).filter(move |(row, i)| row + i < width).map(move |(row, i)| {
        dynamic(format!("{prefix}{row}_{i}"), [x + i - (width - row - 1.0) / 2.0, y + row + 0.5], [rect(1.0, 1.0)])
    })
}
