//! Decides which bodies start asleep, as Box2D 2.3 does.
//!
//! A body that was saved asleep wakes in the first step if it has a neighbour, a mouse joint, or a chain of joints to a
//! body that is awake. Nothing else wakes it: not a joint as such, nor `allowSleep`.

use std::collections::{HashMap, HashSet};

use stun2d::{BodyType, JointKind, Vec2};

use super::{file, neighbours};
use crate::model::{Action, Command};
use crate::warnings::Warnings;
use crate::{Error, Scene};

/// `sources` are the scene's bodies as the file has them.
pub(super) fn settle(scene: &mut Scene, sources: &[file::Body], warnings: &mut Warnings) -> Result<(), Error> {
    let mut awake: Vec<bool> = scene.bodies.iter().map(|body| body.awake).collect();
    if !awake.contains(&false) {
        return Ok(());
    }
    let joints = Joints::of(scene);
    neighbours::wake(sources, &joints.ignored_pairs, &mut awake)?;
    joints.dragged.iter().for_each(|&body| awake[body] = true);
    joints.spread(&mut awake);

    for (index, body) in scene.bodies.iter_mut().enumerate() {
        body.awake = awake[index];
        if !body.awake && (body.velocity != Vec2::ZERO || body.angular_velocity != 0.0) {
            let what = "it starts asleep, so its velocity is left out; save it awake to have it move";
            warnings.add(format_args!("body[{index}]"), what);
            body.velocity = Vec2::ZERO;
            body.angular_velocity = 0.0;
        }
    }
    allow_first_sleep(scene);
    // Adding a joint wakes its bodies in this engine.
    let jointed = scene.bodies.iter().zip(&joints.partners).filter(|(_, partners)| !partners.is_empty());
    let sleepers = jointed.filter(|(body, _)| !body.awake && body.enabled);
    scene.actions = sleepers.filter_map(|(body, _)| body.name.clone()).map(put_to_sleep).collect();
    Ok(())
}

/// The engine wakes a body that may not sleep. A sleep speed of zero lets it start asleep, and never sleep again.
fn allow_first_sleep(scene: &mut Scene) {
    if scene.bodies.iter().all(|body| body.awake) {
        return;
    }
    let world_allows = std::mem::replace(&mut scene.world.sleep, true);
    for body in scene.bodies.iter_mut().filter(|body| body.kind != BodyType::Static) {
        if !(world_allows && body.can_sleep) {
            body.can_sleep = !body.awake;
            if !body.awake {
                body.sleep_speed = Some(0.0);
            }
        }
    }
}

fn put_to_sleep(body: String) -> Action {
    let command = Command::Set {
        body,
        kind: None,
        position: None,
        angle: None,
        velocity: None,
        angular_velocity: None,
        enabled: None,
        awake: Some(false),
        floor: None,
    };
    Action { command, ..Action::default() }
}

/// What the joints mean for sleep. Bodies go by their indices.
struct Joints {
    /// For each body, the bodies that it is joined to.
    partners: Vec<Vec<usize>>,
    /// For each body, whether waking passes through it, as it does through all but static and inactive bodies.
    conducts: Vec<bool>,
    ignored_pairs: HashSet<[usize; 2]>,
    /// The bodies that a mouse joint holds.
    dragged: Vec<usize>,
}

impl Joints {
    fn of(scene: &Scene) -> Self {
        let indices: HashMap<_, _> = scene.bodies.iter().enumerate().map(|(index, body)| (&body.name, index)).collect();
        let second_bodies: HashMap<_, _> = scene.joints.iter().map(|joint| (&joint.name, &joint.b)).collect();
        let mut joints = Self {
            partners: vec![Vec::new(); scene.bodies.len()],
            conducts: scene.bodies.iter().map(|body| body.kind != BodyType::Static && body.enabled).collect(),
            ignored_pairs: HashSet::new(),
            dragged: Vec::new(),
        };
        for joint in &scene.joints {
            let names = match joint.kind {
                JointKind::Gear => [&joint.joint_a, &joint.joint_b].map(|name| second_bodies.get(name).copied()),
                _ => [Some(&joint.a), Some(&joint.b)],
            };
            match names.map(|name| indices.get(name?).copied()) {
                [Some(a), Some(b)] => {
                    joints.partners[a].push(b);
                    joints.partners[b].push(a);
                    if !joint.options.collide_connected {
                        joints.ignored_pairs.extend([[a, b], [b, a]]);
                    }
                }
                [_, dragged] => joints.dragged.extend(dragged),
            }
        }
        joints
    }

    /// Wakes all that is joined to a body that is awake.
    fn spread(&self, awake: &mut [bool]) {
        let mut pending: Vec<usize> = (0..awake.len()).filter(|&body| awake[body] && self.conducts[body]).collect();
        while let Some(body) = pending.pop() {
            for &partner in &self.partners[body] {
                if self.conducts[partner] && !awake[partner] {
                    awake[partner] = true;
                    pending.push(partner);
                }
            }
        }
    }
}
