//! Finds what is ambiguous or incomplete in a scene whose every key is known.
//!
//! Whether a number is in range is for the engine to say.

use std::collections::HashMap;

use crate::Error;
use crate::model::{Action, Belt, Body, Command, Joint, JointKind, Scene, Water};
use crate::text::quoted;

pub(crate) fn check(scene: &Scene) -> Result<(), Error> {
    bodies_and_joints(&scene.bodies, &scene.joints)?;
    unique_names("tracks", scene.tracks.iter().map(|track| Some(track.name.as_str())))?;
    unique_names("water", scene.water.iter().map(|water| water.name.as_deref()))?;
    unique_names("fields", scene.fields.iter().map(|field| field.name.as_deref()))?;
    each("water", &scene.water, water)?;
    each("actions", &scene.actions, action)
}

fn each<T>(list: &str, items: &[T], check: impl Fn(&T) -> Result<(), Error>) -> Result<(), Error> {
    items.iter().enumerate().try_for_each(|(index, item)| check(item).map_err(|error| error.in_item(list, index)))
}

fn require(holds: bool, otherwise: &str) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error::new(otherwise)) }
}

fn at_most_one<A, B>(first: (&str, &Option<A>), second: (&str, &Option<B>)) -> Result<(), Error> {
    if first.1.is_some() && second.1.is_some() {
        return Err(Error::new(format_args!("`{}` and `{}` are both given; keep one", first.0, second.0)));
    }
    Ok(())
}

fn unique_names<'a>(list: &str, names: impl ExactSizeIterator<Item = Option<&'a str>>) -> Result<(), Error> {
    let mut seen = HashMap::with_capacity(names.len());
    for (index, name) in names.enumerate().filter_map(|(index, name)| Some((index, name?))) {
        if let Some(first) = seen.insert(name, index) {
            let cause = format!("the name {} is given twice, here and at {list}[{first}]; rename one", quoted(name));
            return Err(Error::new(cause).under("name").in_item(list, index));
        }
    }
    Ok(())
}

fn bodies_and_joints(bodies: &[Body], joints: &[Joint]) -> Result<(), Error> {
    unique_names("bodies", bodies.iter().map(|body| body.name.as_deref()))?;
    unique_names("joints", joints.iter().map(|joint| joint.name.as_deref()))?;
    each("bodies", bodies, |body| each("shapes", &body.shapes, |shape| each("belts", &shape.belts, belt)))?;
    each("joints", joints, joint)
}

fn belt(belt: &Belt) -> Result<(), Error> {
    at_most_one(("face", &belt.face), ("arc", &belt.arc))?;
    require(belt.speed_end.is_none() || belt.arc.is_some(), "`speed_end` needs an `arc` to vary along")
}

fn joint(joint: &Joint) -> Result<(), Error> {
    let shared = ("anchor", &joint.anchor);
    let on_a = [("anchor_a", &joint.anchor_a), ("local_anchor_a", &joint.local_anchor_a)];
    let on_b = [("anchor_b", &joint.anchor_b), ("local_anchor_b", &joint.local_anchor_b)];
    for [world, local] in [on_a, on_b] {
        at_most_one(shared, world)?;
        at_most_one(shared, local)?;
        at_most_one(world, local)?;
    }
    match &joint.kind {
        JointKind::Gear { .. } => {
            let no_anchors = [shared].iter().chain(&on_a).chain(&on_b).all(|(_, anchor)| anchor.is_none());
            return require(no_anchors, "a gear has no anchors: it uses those of `joint_a` and `joint_b`");
        }
        JointKind::Prismatic { axis, local_axis, .. } | JointKind::Wheel { axis, local_axis, .. } => {
            at_most_one(("axis", axis), ("local_axis", local_axis))?;
            require(axis.is_some() || local_axis.is_some(), "the key `axis` is missing")?;
        }
        _ => {}
    }
    require(joint.b.is_some(), "the key `b` is missing; to join a body to the world, name it as `b` and omit `a`")
}

fn water(water: &Water) -> Result<(), Error> {
    at_most_one(("points", &water.points), ("min", &water.min))?;
    at_most_one(("points", &water.points), ("max", &water.max))?;
    let has_region = water.points.is_some() || (water.min.is_some() && water.max.is_some());
    require(has_region, "water needs a region: give `min` and `max`, or `points`")
}

fn action(action: &Action) -> Result<(), Error> {
    if let Some(until) = action.until.filter(|&until| until < action.step) {
        let cause = format!("{until} is before `step`, {}; give the last step of the action", action.step);
        return Err(Error::new(cause).under("until"));
    }
    match &action.command {
        Command::Add { bodies, joints } => bodies_and_joints(bodies, joints),
        Command::Remove { body, joint, water, track, field } => {
            let names_something = [body, joint, water, track, field].iter().any(|name| name.is_some());
            require(names_something, "say what to remove, with `body`, `joint`, `water`, `track` or `field`")
        }
        Command::SetWater { min, max, points, .. } => {
            at_most_one(("points", points), ("min", min))?;
            at_most_one(("points", points), ("max", max))
        }
        _ => Ok(()),
    }
}
