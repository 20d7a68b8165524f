//! The buttons of a scene, and its camera.

use std::collections::HashMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use stun2d::{BodyId, Vec2};

use super::Stage;
use super::fault::Fault;
use super::library::Library;
use super::script::Deed;
use super::soft_bodies::Holder;
use crate::model::{Button, Camera, Command};
use crate::place::{Place, placed};
use crate::text::{nearest, quoted};
use crate::{Error, Scene};

type Deeds = Vec<(Place, Deed)>;

/// What a scene lets a player do. It never changes.
#[derive(Default)]
pub(super) struct Controls {
    /// In file order.
    buttons: Vec<PreparedButton>,
    by_name: HashMap<String, usize>,
    /// One for each control.
    releases: Vec<Deeds>,
    camera: Option<Camera>,
}

struct PreparedButton {
    given: Button,
    control: usize,
    press: Deeds,
    hold: Deeds,
}

/// What the player has done.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Player {
    /// Whether any button has been pressed.
    pub has_joined: bool,
    /// The names of the buttons, in the order in which they were pressed.
    held: Vec<String>,
}

impl Controls {
    pub fn prepare(stage: &mut Stage, scene: &Scene, library: &Library) -> Result<Self, Error> {
        let mut controls = Self { camera: scene.camera.clone(), ..Self::default() };
        for (control, given) in scene.controls.iter().enumerate() {
            for (button, given) in given.buttons.iter().enumerate() {
                if controls.by_name.insert(given.name.clone(), controls.buttons.len()).is_some() {
                    let cause = format!("two buttons are named {}; rename one", quoted(&given.name));
                    return Err(Error::new(cause)
                        .under("name")
                        .in_item("buttons", button)
                        .in_item("controls", control));
                }
                let press =
                    stage.prepare_all(&given.press, |index| Place::Press { control, button, index }, library)?;
                let hold = stage.prepare_all(&given.hold, |index| Place::Hold { control, button, index }, library)?;
                controls.buttons.push(PreparedButton { given: given.clone(), control, press, hold });
            }
            let release = stage.prepare_all(&given.release, |index| Place::Release { control, index }, library)?;
            controls.releases.push(release);
        }
        if let Some(camera) = &scene.camera {
            stage.check_camera(camera).map_err(|error| error.under("camera"))?;
        }
        Ok(controls)
    }

    fn find(&self, name: &str) -> Result<&PreparedButton, Error> {
        self.by_name.get(name).map(|&index| &self.buttons[index]).ok_or_else(|| {
            let remedy = match nearest(name, self.buttons.iter().map(|button| button.given.name.as_str())) {
                Some(known) => format!("did you mean {}?", quoted(known)),
                None => "define it in the scene's `controls`".to_owned(),
            };
            Error::new(format_args!("no button is named {}; {remedy}", quoted(name)))
        })
    }

    /// For each control, its button that was pressed last among those that are held.
    fn in_force(&self, player: &Player) -> Vec<Option<usize>> {
        let mut in_force = vec![None; self.releases.len()];
        for &index in player.held.iter().filter_map(|name| self.by_name.get(name)) {
            in_force[self.buttons[index].control] = Some(index);
        }
        in_force
    }
}

impl Stage {
    /// The buttons of the scene's `controls`, in file order.
    pub fn buttons(&self) -> impl Iterator<Item = &Button> {
        self.controls.buttons.iter().map(|button| &button.given)
    }

    /// Whether the button of this name is held.
    pub fn is_held(&self, button: &str) -> bool {
        self.player.held.iter().any(|held| held == button)
    }

    /// Presses a button or lets it go, and does at once what the scene says. To say the same again does nothing.
    ///
    /// The first press of a run ends the demonstration: every control is released, and from then on the script skips
    /// its `demo` actions. A command on something that is not in the world does nothing.
    ///
    /// ```
    /// use stun2d_scene::{Example, Stage};
    ///
    /// let mut stage = Stage::new(&Example::named("car")?.scene())?;
    /// stage.set_button("left", true)?;
    /// (0..30).try_for_each(|_| stage.step())?;
    /// let car = stage.followed().expect("the camera follows the car");
    /// assert!(stage.world().body(car)?.velocity().x < 0.0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_button(&mut self, name: &str, is_held: bool) -> Result<(), Error> {
        let controls = Arc::clone(&self.controls);
        let control = controls.find(name)?.control;
        if self.is_held(name) == is_held {
            return Ok(());
        }
        if !std::mem::replace(&mut self.player.has_joined, true) {
            controls.releases.iter().try_for_each(|release| self.perform_all(release))?;
        }
        let before = controls.in_force(&self.player)[control];
        if is_held {
            self.player.held.push(name.to_owned());
        } else {
            self.player.held.retain(|held| held != name);
        }
        match controls.in_force(&self.player)[control] {
            now if now == before => Ok(()),
            Some(button) => self.perform_all(&controls.buttons[button].press),
            None => self.perform_all(&controls.releases[control]),
        }
    }

    /// What the scene asks a viewer to show.
    pub fn camera(&self) -> Option<&Camera> {
        self.controls.camera.as_ref()
    }

    /// The body that the camera follows, if it is in the world now. Of a soft body, it is the cell nearest to its centre.
    pub fn followed(&self) -> Option<BodyId> {
        self.followed_holder().map(|holder| holder.body_at(None))
    }

    /// The centre of mass of the body or the soft body that the camera follows, if that is in the world now.
    pub fn followed_center(&self) -> Option<Vec2> {
        self.followed_holder().map(Holder::center)
    }

    fn followed_holder(&self) -> Option<Holder<'_>> {
        self.holder(self.bodies.find(self.camera()?.follow.as_deref()?)?).ok()
    }

    pub(super) fn perform_held_buttons(&mut self) -> Result<(), Error> {
        if self.player.held.is_empty() {
            return Ok(());
        }
        let controls = Arc::clone(&self.controls);
        let in_force = controls.in_force(&self.player);
        in_force.into_iter().flatten().map(|button| &controls.buttons[button]).try_for_each(|button| {
            // Or else the same command would stop every step.
            self.perform_all(&button.hold).inspect_err(|_| self.player.held.retain(|held| *held != button.given.name))
        })
    }

    fn perform_all(&mut self, deeds: &Deeds) -> Result<(), Error> {
        deeds.iter().try_for_each(|(place, deed)| match deed(self) {
            Err(Fault::Refused(error)) => Err(place.locate(error)),
            // A player may press any button at any time.
            Ok(()) | Err(Fault::Absent { .. }) => Ok(()),
        })
    }

    fn prepare_all(
        &mut self,
        commands: &[Command],
        place: impl Fn(usize) -> Place + Clone,
        library: &Library,
    ) -> Result<Deeds, Error> {
        placed(commands, place)
            .map(|(place, command)| Ok((place, self.prepare(command, library).map_err(|error| place.locate(error))?)))
            .collect()
    }

    fn check_camera(&mut self, camera: &Camera) -> Result<(), Error> {
        if let Some(name) = &camera.follow {
            self.bodies.resolve("follow", name)?;
        }
        if camera.center.is_some_and(|center| !center.iter().all(|place| place.is_finite())) {
            return Err(Error::new("it is not finite; give a point in the level").under("center"));
        }
        if camera.size.is_some_and(|size| !size.iter().all(|&length| length > 0.0 && length.is_finite())) {
            return Err(Error::new("give a width and a height that are more than 0").under("size"));
        }
        Ok(())
    }
}
