//! Finds what is ambiguous or incomplete in a scene whose every key is known.
//!
//! Whether a definition makes sense, and whether a number is in range, is for the engine to say.

use std::collections::{HashMap, HashSet};

use stun2d::JointKind;

use crate::Error;
use crate::model::{Action, Body, Command, Joint, Scene, SoftBody, World};
use crate::text::quoted;

/// Bytes. Every piece, link and copy repeats the name that it comes from.
pub(crate) const LONGEST_NAME: usize = 1000;

pub(crate) fn check(scene: &Scene) -> Result<(), Error> {
    additions(&scene.bodies, &scene.soft_bodies, &scene.joints)?;
    soft_body_names(scene)?;
    unique_names("liquids", scene.liquids.iter().map(|liquid| liquid.name.as_deref()))?;
    unique_names("tracks", scene.tracks.iter().map(|track| Some(track.name.as_str())))?;
    unique_names("cords", scene.cords.iter().map(|cord| Some(cord.name.as_str())))?;
    unique_names("water", scene.water.iter().map(|water| water.name.as_deref()))?;
    unique_names("fields", scene.fields.iter().map(|field| field.name.as_deref()))?;
    unique_names("instances", scene.instances.iter().map(|instance| instance.name.as_deref()))?;
    unique_names("prefabs", scene.prefabs.iter().map(|prefab| Some(prefab.name.as_str())))?;
    each("prefabs", &scene.prefabs, |prefab| check(&prefab.to_scene(&World::default())))?;
    each("actions", &scene.actions, action)?;
    scene.commands().try_for_each(|(place, given)| command(given).map_err(|error| place.locate(error)))
}

/// Refuses a name that is too long, among those that a stage would repeat.
pub(crate) fn name_lengths(scene: &Scene) -> Result<(), Error> {
    let name = |name: Option<&str>| name_length(name.map_or(0, str::len), "the name");
    let additions = |bodies: &[Body], soft_bodies: &[SoftBody], joints: &[Joint]| {
        each("bodies", bodies, |body| name(body.name.as_deref()))?;
        each("soft_bodies", soft_bodies, |soft| name(soft.name.as_deref()))?;
        each("joints", joints, |joint| name(joint.name.as_deref()))
    };
    additions(&scene.bodies, &scene.soft_bodies, &scene.joints)?;
    each("liquids", &scene.liquids, |liquid| name(liquid.name.as_deref()))?;
    each("tracks", &scene.tracks, |track| name(Some(&track.name)))?;
    each("cords", &scene.cords, |cord| name(Some(&cord.name)))?;
    each("water", &scene.water, |water| name(water.name.as_deref()))?;
    each("fields", &scene.fields, |field| name(field.name.as_deref()))?;
    scene.commands().try_for_each(|(place, command)| match command {
        Command::Add { bodies, soft_bodies, joints } => {
            additions(bodies, soft_bodies, joints).map_err(|error| place.locate(error))
        }
        _ => Ok(()),
    })
}

pub(crate) fn name_length(bytes: usize, subject: &str) -> Result<(), Error> {
    if bytes <= LONGEST_NAME {
        return Ok(());
    }
    Err(Error::new(format_args!("{subject} has {bytes} bytes; shorten it to {LONGEST_NAME} or fewer")).under("name"))
}

fn each<T>(list: &str, items: &[T], check: impl Fn(&T) -> Result<(), Error>) -> Result<(), Error> {
    items.iter().enumerate().try_for_each(|(index, item)| check(item).map_err(|error| error.in_item(list, index)))
}

fn require(holds: bool, otherwise: &str) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error::new(otherwise)) }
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

/// A joint names a soft body as it does a body, and cells are named as links are, so they all share one set of names.
fn soft_body_names(scene: &Scene) -> Result<(), Error> {
    let later = scene.additions().map(|(place, bodies, soft_bodies, _)| (Some(place), bodies, soft_bodies));
    let all = [(None, &scene.bodies[..], &scene.soft_bodies[..])].into_iter().chain(later);
    let mut soft_lists = all.clone().filter(|(_, _, soft_bodies)| !soft_bodies.is_empty()).peekable();
    if soft_lists.peek().is_none() {
        return Ok(());
    }
    let bodies = all.flat_map(|(_, bodies, _)| bodies).filter_map(|body| body.name.as_ref());
    let linked = scene.tracks.iter().map(|track| &track.name).chain(scene.cords.iter().map(|cord| &cord.name));
    let taken: HashSet<_> = bodies.chain(linked).collect();
    soft_lists.try_for_each(|(place, _, soft_bodies)| {
        let outcome = each("soft_bodies", soft_bodies, |soft| {
            let Some(name) = soft.name.as_ref().filter(|name| taken.contains(name)) else { return Ok(()) };
            let cause = format!("a body, a track or a cord is named {} too; rename one", quoted(name));
            Err(Error::new(cause).under("name"))
        });
        outcome.map_err(|error| place.into_iter().fold(error, |error, place| place.locate(error)))
    })
}

fn additions(bodies: &[Body], soft_bodies: &[SoftBody], joints: &[Joint]) -> Result<(), Error> {
    unique_names("soft_bodies", soft_bodies.iter().map(|soft| soft.name.as_deref()))?;
    unique_names("bodies", bodies.iter().map(|body| body.name.as_deref()))?;
    unique_names("joints", joints.iter().map(|joint| joint.name.as_deref()))?;
    each("joints", joints, joint)
}

fn joint(joint: &Joint) -> Result<(), Error> {
    let has_body = joint.b.is_some() || joint.kind == JointKind::Gear;
    require(has_body, "the key `b` is missing; to join a body to the world, name it as `b` and omit `a`")
}

fn action(action: &Action) -> Result<(), Error> {
    if let Some(until) = action.until.filter(|&until| until < action.step) {
        let cause = format!("{until} is before `step`, {}; give the last step of the action", action.step);
        return Err(Error::new(cause).under("until"));
    }
    Ok(())
}

fn command(command: &Command) -> Result<(), Error> {
    match command {
        Command::Add { bodies, soft_bodies, joints } => additions(bodies, soft_bodies, joints),
        Command::Remove { body, joint, water, track, field, cord, instance, liquid, soft_body } => {
            let names_something =
                [body, joint, water, track, field, cord, instance, liquid, soft_body].iter().any(|name| name.is_some());
            require(
                names_something,
                "say what to remove, with `body`, `joint`, `water`, `track`, `cord`, `field`, `instance`, `liquid` or \
                 `soft_body`",
            )
        }
        Command::Slice { from, to, points, .. } => {
            let is_segment = points.is_empty();
            require(
                from.is_some() == is_segment && to.is_some() == is_segment,
                "give either `from` and `to`, or `points`",
            )
        }
        Command::SetShape { enabled, material_id, .. } => {
            require(enabled.is_some() || material_id.is_some(), "say what to change, with `enabled` or `material_id`")
        }
        _ => Ok(()),
    }
}
