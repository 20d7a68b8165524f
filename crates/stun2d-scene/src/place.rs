//! Every command of a scene, with its place in the file.

use std::fmt;

use crate::model::{Body, Command, Joint, SoftBody};
use crate::{Error, Scene};

/// Where a command is, by its index in each list on the way.
#[derive(Clone, Copy)]
pub(crate) enum Place {
    Action { index: usize },
    Release { control: usize, index: usize },
    Press { control: usize, button: usize, index: usize },
    Hold { control: usize, button: usize, index: usize },
}

impl Place {
    /// Puts itself in front of the place of an error.
    pub fn locate(self, error: Error) -> Error {
        error.under(&self.to_string())
    }
}

impl fmt::Display for Place {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Action { index } => write!(out, "actions[{index}]"),
            Self::Release { control, index } => write!(out, "controls[{control}].release[{index}]"),
            Self::Press { control, button, index } => {
                write!(out, "controls[{control}].buttons[{button}].press[{index}]")
            }
            Self::Hold { control, button, index } => write!(out, "controls[{control}].buttons[{button}].hold[{index}]"),
        }
    }
}

impl Scene {
    /// The commands of the script, and then those of the controls.
    pub(crate) fn commands(&self) -> impl Iterator<Item = (Place, &Command)> + Clone {
        let script = self.actions.iter().enumerate().map(|(index, action)| (Place::Action { index }, &action.command));
        let controls = self.controls.iter().enumerate().flat_map(|(control, given)| {
            let buttons = given.buttons.iter().enumerate().flat_map(move |(button, given)| {
                placed(&given.press, move |index| Place::Press { control, button, index })
                    .chain(placed(&given.hold, move |index| Place::Hold { control, button, index }))
            });
            buttons.chain(placed(&given.release, move |index| Place::Release { control, index }))
        });
        script.chain(controls)
    }

    /// What its `add` commands add.
    pub(crate) fn additions(&self) -> impl Iterator<Item = (Place, &[Body], &[SoftBody], &[Joint])> + Clone {
        self.commands().filter_map(|(place, command)| match command {
            Command::Add { bodies, soft_bodies, joints } => Some((place, &bodies[..], &soft_bodies[..], &joints[..])),
            _ => None,
        })
    }
}

pub(crate) fn placed(
    commands: &[Command],
    place: impl Fn(usize) -> Place + Clone,
) -> impl Iterator<Item = (Place, &Command)> + Clone {
    commands.iter().enumerate().map(move |(index, command)| (place(index), command))
}
