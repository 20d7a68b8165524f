//! A world as other languages hold it: the engine's world, or a scene at play, and what it needs from frame to frame.

use std::sync::Arc;

use stun2d::{Driver, Recorder, Settings, StepOptions, Threads};
use stun2d_scene::model::Marker;
use stun2d_scene::{Scene, Stage};

use crate::argument::Argument;
use crate::hook::Relay;
use crate::{Error, Hook, Result, Value};

/// Seconds in a step, unless a scene or the game says otherwise.
pub(crate) const DEFAULT_DT: f32 = 1.0 / 60.0;

/// Begins the caller's bytes in the snapshot of a world that has no scene. The digits of its `dt` follow.
const DT_HEADING: &str = "stun2d dt ";

/// The one object that a language must keep alive. All else is an id, or plain data.
///
/// A clone has no threads and no recording of its own. `clone_from` is a rollback, and keeps those that it has.
pub struct World {
    play: Play,
    /// The scene, if it has a script, controls or markers, which a snapshot does not hold.
    scene: Option<Arc<Scene>>,
    pub(crate) driver: Driver,
    threads: Option<Threads>,
    recorder: Option<Recorder>,
    warnings: Vec<String>,
}

/// A stage names everything that is in an event, which a world that began with no scene has no use for.
#[derive(Clone)]
#[allow(clippy::large_enum_variant, reason = "both hold a world")]
enum Play {
    Bare { world: stun2d::World, dt: f32 },
    Staged(Stage),
}

impl World {
    fn with(play: Play) -> Self {
        let driver = Driver::new(DEFAULT_DT).expect("the default is in range");
        Self { play, scene: None, driver, threads: None, recorder: None, warnings: Vec::new() }
    }

    /// An empty world. `settings` is the JSON of the engine's `Settings`.
    pub fn new(settings: &str) -> Result<Self> {
        Ok(stun2d::World::with_settings(Settings::read(Value::Json(settings), "settings")?)?.into())
    }

    /// The world of a scene file's text, with its names. Steps play its script.
    pub fn from_scene(text: &str) -> Result<Self> {
        Self::staged(Scene::from_json(text)?)
    }

    pub(crate) fn staged(mut scene: Scene) -> Result<Self> {
        let (play, warnings) = (Play::Staged(Stage::new(&scene)?), std::mem::take(&mut scene.warnings));
        let is_needed = !(scene.actions.is_empty() && scene.controls.is_empty() && scene.markers.is_empty());
        Ok(Self { scene: is_needed.then(|| Arc::new(scene)), warnings, ..Self::with(play) })
    }

    /// Opens a snapshot from any language, with the names and the `dt` that it has, and no script.
    pub fn load(snapshot: &[u8]) -> Result<Self> {
        Self::load_or_keep(snapshot, DEFAULT_DT)
    }

    /// `dt` is for a snapshot of the engine's own world, which has none.
    fn load_or_keep(snapshot: &[u8], dt: f32) -> Result<Self> {
        let loaded = stun2d::World::load(snapshot)?;
        let saved_dt = str::from_utf8(&loaded.user_data).ok().and_then(|text| text.strip_prefix(DT_HEADING));
        if saved_dt.is_none() && !loaded.user_data.is_empty() {
            return Ok(Self::with(Play::Staged(Stage::load(snapshot).map_err(Error::snapshot)?)));
        }
        let dt = saved_dt.map_or(dt, |digits| digits.parse().unwrap_or(f32::NAN));
        let inexact = "the snapshot's contacts were found anew, so results may differ a little from an unbroken run";
        let warnings = Vec::from_iter((!loaded.is_exact).then(|| inexact.to_owned()));
        let mut world = Self { warnings, ..loaded.world.into() };
        world.set_dt(dt).map_err(|error| Error::snapshot(error).at("the snapshot is damaged"))?;
        Ok(world)
    }

    /// A snapshot with `dt`, and with the names if the world came from a scene.
    pub fn save(&self) -> Vec<u8> {
        self.stage().map_or_else(|| self.engine().save(format!("{DT_HEADING}{}", self.dt()).as_bytes()), Stage::save)
    }

    /// Rolls back to a snapshot. A world that came from a scene goes on with its script from there.
    pub fn restore(&mut self, snapshot: &[u8]) -> Result {
        match &mut self.play {
            Play::Staged(stage) => {
                // Only `clone_from` keeps a recording going, and tells `moved_bodies` what to draw anew.
                let mut resumed = stage.clone();
                resumed.resume(snapshot).map_err(Error::snapshot)?;
                stage.clone_from(&resumed);
                Ok(())
            }
            Play::Bare { dt, .. } => {
                let mut loaded = Self::load_or_keep(snapshot, *dt)?;
                self.clone_from(&loaded);
                self.warnings.append(&mut loaded.warnings);
                Ok(())
            }
        }
    }

    /// The text of the world's scene file, if that has a script, controls or markers. To make a world again in full, give this to
    /// [`from_scene`](Self::from_scene) and then [`restore`](Self::restore) a snapshot. Without it, [`load`](Self::load)
    /// the snapshot.
    pub fn source(&self) -> Option<String> {
        self.scene.as_deref().map(Scene::to_json)
    }

    /// The engine's world.
    pub fn engine(&self) -> &stun2d::World {
        match &self.play {
            Play::Bare { world, .. } => world,
            Play::Staged(stage) => stage.world(),
        }
    }

    /// The engine's world, to edit. Step it only through [`step`](Self::step).
    pub fn engine_mut(&mut self) -> &mut stun2d::World {
        match &mut self.play {
            Play::Bare { world, .. } => world,
            Play::Staged(stage) => stage.world_mut(),
        }
    }

    /// The scene at play, if the world came from one.
    pub fn stage(&self) -> Option<&Stage> {
        match &self.play {
            Play::Bare { .. } => None,
            Play::Staged(stage) => Some(stage),
        }
    }

    /// The markers of the scene, and then those of its instances.
    pub fn markers(&self) -> impl Iterator<Item = &Marker> {
        let own = self.scene.iter().flat_map(|scene| &scene.markers);
        own.chain(self.stage().into_iter().flat_map(Stage::markers))
    }

    /// Presses a button of the scene's `controls`, or lets it go.
    pub fn set_button(&mut self, name: &str, is_held: bool) -> Result {
        match &mut self.play {
            Play::Staged(stage) => Ok(stage.set_button(name, is_held)?),
            Play::Bare { .. } => Err(Error::invalid("the world has no buttons; open a scene that has `controls`")),
        }
    }

    /// Lines for the user since the last call: what an import left out, actions that were skipped, and the like.
    pub fn take_warnings(&mut self) -> Vec<String> {
        if let Play::Staged(stage) = &mut self.play {
            self.warnings.append(&mut stage.take_warnings());
        }
        std::mem::take(&mut self.warnings)
    }

    /// Takes one step of `dt` seconds, or else of [`dt`](Self::dt).
    ///
    /// # Errors
    /// Besides the engine's: if the hook gave a value that is out of range. The step is then taken without that value.
    pub fn step(&mut self, dt: Option<f32>, hook: Option<Hook<'_>>) -> Result {
        let (usual, mut relay) = (self.dt(), hook.map(Relay::new));
        self.set_dt(dt.unwrap_or(usual))?;
        let mut hook = relay.as_mut().map(|relay| |contact: &mut stun2d::ContactEdit| relay.edit(contact));
        let mut options = StepOptions::new();
        if let Some(threads) = &mut self.threads {
            options = options.threads(threads);
        }
        if let Some(hook) = &mut hook {
            options = options.hook(hook);
        }
        let stepped = match &mut self.play {
            Play::Bare { world, dt } => world.step_with(*dt, options).map_err(Error::from),
            Play::Staged(stage) => stage.step_with(options).map_err(Error::from),
        };
        self.set_dt(usual).and(stepped).and(relay.map_or(Ok(()), Relay::finish))
    }

    /// What the last step reported.
    pub fn engine_events(&self) -> &[stun2d::Event] {
        self.stage().map_or_else(|| self.engine().events(), Stage::world_events)
    }

    /// The seconds in a step: the scene's, or 1/60.
    pub fn dt(&self) -> f32 {
        match &self.play {
            Play::Bare { dt, .. } => *dt,
            Play::Staged(stage) => stage.dt(),
        }
    }

    /// Sets the seconds in a step.
    pub fn set_dt(&mut self, new: f32) -> Result {
        match &mut self.play {
            Play::Bare { dt, .. } if new == *dt => {}
            // A driver takes every duration that a step takes, but 0.
            Play::Bare { dt, .. } => *dt = if new == 0.0 { new } else { Driver::new(new)?.dt() },
            Play::Staged(stage) => stage.set_dt(new).map_err(Error::invalid)?,
        }
        Ok(())
    }

    /// The number of steps that are due after `frame_time` more seconds. It counts them as taken.
    pub fn take_steps(&mut self, frame_time: f32) -> Result<u32> {
        if self.driver.dt() != self.dt() {
            let max_steps = self.driver.max_steps();
            self.driver = Driver::new(self.dt())?;
            self.driver.set_max_steps(max_steps)?;
        }
        // No time passes for a paused world, so a copy of the driver only checks the time.
        if self.engine().is_paused() {
            return Ok(self.driver.clone().take_steps(frame_time).map(|_| 0)?);
        }
        Ok(self.driver.take_steps(frame_time)?)
    }

    /// How far the frame is between the start and the end of the last step, after [`take_steps`](Self::take_steps).
    pub fn blend(&self) -> f32 {
        self.driver.blend()
    }

    /// How many threads take part in a step.
    pub fn threads(&self) -> usize {
        self.threads.as_ref().map_or(1, Threads::count)
    }

    /// Starts or stops threads, so that a step has up to so many. Results do not depend on it.
    pub fn set_threads(&mut self, count: usize) -> Result {
        if !(1..=Threads::MAX).contains(&count) {
            return Err(Error::invalid(format_args!("threads is {count}; give a number from 1 to {}", Threads::MAX)));
        }
        self.threads = (count > 1).then(|| Threads::new(count));
        Ok(())
    }

    /// Begins to record every call that changes the world.
    pub fn start_recording(&mut self) -> Result {
        if self.recorder.is_some() {
            return Err(Error::invalid("the world is being recorded already; stop that recording first"));
        }
        self.recorder = Some(self.engine_mut().record());
        Ok(())
    }

    /// The bytes that have been recorded since the last call. Append them to a file for `stun2d replay`.
    pub fn take_recording(&mut self) -> Result<Vec<u8>> {
        let recorder = self.recorder.as_ref().ok_or_else(|| Error::invalid("no recording is under way; start one"))?;
        let mut bytes = Vec::new();
        recorder.write_to(&mut bytes).map_err(Error::invalid).map(|()| bytes)
    }

    /// Ends the recording, and gives its last bytes.
    pub fn stop_recording(&mut self) -> Result<Vec<u8>> {
        self.take_recording().inspect(|_| self.recorder = None)
    }

    /// A line for each value in which two worlds differ.
    pub fn diff(&self, other: &Self) -> Vec<String> {
        self.engine().diff(other.engine()).iter().map(ToString::to_string).collect()
    }
}

impl From<stun2d::World> for World {
    fn from(world: stun2d::World) -> Self {
        Self::with(Play::Bare { world, dt: DEFAULT_DT })
    }
}

impl Clone for World {
    fn clone(&self) -> Self {
        Self { scene: self.scene.clone(), driver: self.driver.clone(), ..Self::with(self.play.clone()) }
    }

    fn clone_from(&mut self, source: &Self) {
        match (&mut self.play, &source.play) {
            (Play::Staged(stage), Play::Staged(source)) => stage.clone_from(source),
            (Play::Bare { world, dt }, Play::Bare { world: source, dt: new }) => {
                world.clone_from(source);
                *dt = *new;
            }
            _ => {
                // The engine's world stays the same object, so that its recording goes on.
                let mut world = std::mem::take(self.engine_mut());
                world.clone_from(source.engine());
                self.play = source.play.clone();
                *self.engine_mut() = world;
            }
        }
        self.scene.clone_from(&source.scene);
    }
}
