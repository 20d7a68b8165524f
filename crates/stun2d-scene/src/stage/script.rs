//! Prepares the actions, and runs each at its steps.

use std::ops::Range;
use std::sync::Arc;

use super::additions::Additions;
use super::fault::{Fault, Outcome};
use super::library::Library;
use super::{Stage, bodies, cutting, instances, joints};
use crate::Error;
use crate::model::{Action, Command};

/// A command whose names have been looked up, so that running it costs no more than the calls of the engine.
pub(super) type Deed = Box<dyn Fn(&mut Stage) -> Outcome + Send + Sync>;

struct Cue {
    /// Its place in the file's `actions`.
    index: usize,
    /// It runs whenever the number of steps done is the first of these, or a multiple of `every` after it.
    steps: Range<u64>,
    every: u64,
    is_demo: bool,
    deed: Deed,
}

impl Cue {
    fn new(index: usize, action: &Action, deed: Deed) -> Result<Self, Error> {
        if action.every == Some(0) {
            return Err(Error::new("0 steps are too few; give 1 or more").under("every"));
        }
        let default_end = if action.every.is_some() { u64::MAX } else { action.step.saturating_add(1) };
        let steps = action.step..action.until.unwrap_or(default_end);
        Ok(Self { index, steps, every: action.every.unwrap_or(1), is_demo: action.demo, deed })
    }

    fn is_due(&self, stage: &Stage) -> bool {
        (stage.steps_done - self.steps.start).is_multiple_of(self.every) && !(self.is_demo && stage.player.has_joined)
    }
}

#[derive(Clone, Default)]
pub(super) struct Script {
    /// By first step, and then in file order.
    cues: Arc<[Cue]>,
    /// How many of them have begun.
    begun: usize,
    /// Those that have begun and not ended, in file order.
    running: Vec<Running>,
}

#[derive(Clone)]
struct Running {
    cue: usize,
    /// The first step for which it has not run yet.
    next_step: u64,
    warned: bool,
}

impl Script {
    pub fn prepare(stage: &mut Stage, actions: &[Action], library: &Library) -> Result<Self, Error> {
        let cue = |(index, action): (usize, &Action)| {
            let deed = stage.prepare(&action.command, library);
            deed.and_then(|deed| Cue::new(index, action, deed)).map_err(|error| error.in_item("actions", index))
        };
        let mut cues = actions.iter().enumerate().map(cue).collect::<Result<Vec<_>, Error>>()?;
        cues.sort_by_key(|cue| cue.steps.start);
        Ok(Self { cues: cues.into(), begun: 0, running: Vec::new() })
    }

    /// Forgets how far it has got, so that it can go on from any step.
    pub fn rewind(&mut self) {
        self.begun = 0;
        self.running.clear();
    }

    fn advance_to(&mut self, step: u64) {
        let begun = self.begun + self.cues[self.begun..].partition_point(|cue| cue.steps.start <= step);
        self.running.extend((self.begun..begun).map(|cue| Running { cue, next_step: step, warned: false }));
        self.running.retain(|running| self.cues[running.cue].steps.contains(&step));
        self.running.sort_unstable_by_key(|running| self.cues[running.cue].index);
        self.begun = begun;
    }
}

impl Stage {
    pub(super) fn perform_due_actions(&mut self) -> Result<(), Error> {
        let step = self.steps_done;
        self.script.advance_to(step);
        let (cues, mut running) = (Arc::clone(&self.script.cues), std::mem::take(&mut self.script.running));
        let outcome = running.iter_mut().filter(|running| running.next_step <= step).try_for_each(|running| {
            running.next_step = step + 1;
            let cue = &cues[running.cue];
            if cue.is_due(self) { self.perform(cue, &mut running.warned) } else { Ok(()) }
        });
        self.script.running = running;
        outcome
    }

    fn perform(&mut self, cue: &Cue, warned: &mut bool) -> Result<(), Error> {
        match (cue.deed)(self) {
            Err(Fault::Refused(error)) => return Err(error.in_item("actions", cue.index)),
            Err(absent) if !std::mem::replace(warned, true) => {
                let (index, step, cause) = (cue.index, self.steps_done, Error::from(absent));
                self.warnings.push(format!("actions[{index}]: skipped at step {step}: {cause}"));
            }
            _ => {}
        }
        Ok(())
    }

    pub(super) fn prepare(&mut self, command: &Command, library: &Library) -> Result<Deed, Error> {
        match *command {
            Command::Force { ref body, value, point } => self.push(body, move |mut body| match point {
                Some(point) => body.apply_force_at(value, point),
                None => body.apply_force(value),
            }),
            Command::Impulse { ref body, value, point } => self.push(body, move |mut body| match point {
                Some(point) => body.apply_impulse_at(value, point),
                None => body.apply_impulse(value),
            }),
            Command::Torque { ref body, value } => self.push(body, move |mut body| body.apply_torque(value)),
            Command::AngularImpulse { ref body, value } => {
                self.push(body, move |mut body| body.apply_angular_impulse(value))
            }
            Command::Set { ref body, kind, position, angle, velocity, angular_velocity, enabled, awake, ref floor } => {
                let floor = floor.clone();
                let changes =
                    bodies::Changes { kind, position, angle, velocity, angular_velocity, enabled, awake, floor };
                self.on_body(body, move |body| changes.apply(body))
            }
            Command::SetJoint { ref joint, limit, motor, spring, target, length, wrap, enabled } => {
                let changes = joints::Changes { limit, motor, spring, target, length, wrap, enabled };
                let name = self.joints.resolve("joint", joint)?;
                Ok(Box::new(move |stage| changes.apply(stage.world.joint_mut(stage.joints.id(name, &stage.world)?)?)))
            }
            Command::Add { ref bodies, ref soft_bodies, ref joints } => {
                let additions = Additions::prepare(self, bodies, soft_bodies, joints)?;
                Ok(Box::new(move |stage| additions.add(stage)))
            }
            Command::Remove {
                ref body,
                ref joint,
                ref water,
                ref track,
                ref field,
                ref cord,
                ref instance,
                ref liquid,
                ref soft_body,
            } => {
                let solids = self.prepare_removal(body.as_deref(), joint.as_deref(), track.as_deref())?;
                let fluids = self.prepare_fluid_removal(water.as_deref(), field.as_deref())?;
                let cord = self.prepare_cord_removal(cord.as_deref())?;
                let instance = self.prepare_instance_removal(instance.as_deref())?;
                let soft = self.prepare_soft_removal(liquid.as_deref(), soft_body.as_deref())?;
                let removals = [solids, cord, fluids, instance, soft];
                Ok(Box::new(move |stage| removals.each_ref().map(|remove| remove(stage)).into_iter().collect()))
            }
            Command::Spawn { ref instance } => instances::prepare_spawn(instance, library),
            Command::Scale { ref body, value } => self.push(body, move |mut body| body.scale(value)),
            Command::SetShape { ref body, shape, enabled, material_id } => {
                self.prepare_shape_changes(body, shape, enabled, material_id)
            }
            Command::IgnorePair { ref a, ref b, ignore } => self.prepare_ignoring(a, b, ignore),
            Command::SetBelt { ref body, speed } => self.prepare_belt_speed(body, speed),
            Command::SetTyre { ref body, tyre, angle, motor } => self.prepare_tyre(body, tyre, angle, motor),
            Command::SetWater { ref water, ref changes } => self.prepare_water_changes(water, changes.clone()),
            Command::Walk { ref body, speed, jump, from_ground } => self.prepare_walk(body, speed, jump, from_ground),
            Command::DropThrough { ref body } => self.on_body(body, |mut body| {
                body.drop_through();
                Ok(())
            }),
            Command::Ray { from, to, mask } => Ok(super::rays::prepare(from, to, mask)),
            Command::Slice { from, to, ref points, mask } => Ok(cutting::slice(from.zip(to), points.clone(), mask)),
            Command::Shatter { ref body, shatter } => self.prepare_shatter(body, shatter),
            Command::Carve { ref shape, mask } => Ok(cutting::carve(shape, mask)),
            Command::Fill { ref body, ref shape } => self.prepare_fill(body, shape),
            Command::Explode { explosion, mask } => Ok(cutting::explode(explosion, mask)),
            Command::Pour { ref liquid, ref shape, velocity } => self.prepare_pour(liquid, shape, velocity),
            Command::Drain { ref liquid, ref shape } => self.prepare_drain(liquid, shape),
            Command::SetLiquid { ref liquid, ref changes } => self.prepare_liquid_changes(liquid, changes.clone()),
            Command::SetPressure { ref soft_body, pressure } => self.prepare_pressure(soft_body, pressure),
            Command::ShiftOrigin { by } => Ok(Box::new(move |stage| Ok(stage.world.shift_origin(by)?))),
        }
    }

    /// The joint goes first, since it may hang on the body. If one of the two has gone, the other still goes.
    fn prepare_removal(&mut self, body: Option<&str>, joint: Option<&str>, track: Option<&str>) -> Result<Deed, Error> {
        let body = body.map(|name| self.bodies.resolve("body", name)).transpose()?;
        let joint = joint.map(|name| self.joints.resolve("joint", name)).transpose()?;
        let track = track.map(|name| self.tracks.resolve("track", name)).transpose()?;
        Ok(Box::new(move |stage| {
            let Stage { world, bodies, joints, tracks, .. } = stage;
            let joint = joint.map_or(Ok(()), |name| Ok(world.remove_joint(joints.id(name, world)?)?));
            let body = body.map_or(Ok(()), |name| Ok(world.remove_body(bodies.id(name, world)?)?));
            let track = track.map_or(Ok(()), |name| Ok(world.remove_track(tracks.id(name, world)?)?));
            joint.and(body).and(track)
        }))
    }
}
