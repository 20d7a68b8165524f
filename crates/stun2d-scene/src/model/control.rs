//! What a player can do in a scene, and what the player sees.

use serde::{Deserialize, Serialize};

use super::defaults::is_default;
use super::{Command, Point};

/// Buttons that steer one thing, such as left and right. Of those that are held, the last to be pressed is in force.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Control {
    /// Its buttons.
    pub buttons: Vec<Button>,
    /// What is done when the last of them is let go.
    #[serde(default, skip_serializing_if = "is_default")]
    pub release: Vec<Command>,
}

/// One input of the player.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Button {
    /// The name by which the game presses it, which is also its label on a touch screen.
    pub name: String,
    /// The keys that press it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub keys: Vec<Key>,
    /// What is done when it comes into force.
    #[serde(default, skip_serializing_if = "is_default")]
    pub press: Vec<Command>,
    /// What is done before each step while it is in force.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hold: Vec<Command>,
}

macro_rules! keys {
    ($($key:ident)*) => {
        /// A key of the keyboard. `left`, `right`, `up` and `down` are the arrows.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema))]
        #[serde(rename_all = "snake_case")]
        #[non_exhaustive]
        #[allow(missing_docs, reason = "each name says it all")]
        pub enum Key {
            $($key),*
        }

        impl Key {
            /// Its name to show, such as `A` or `Left`.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$key => stringify!($key)),*
                }
            }
        }
    };
}

keys!(A B C D E F G H I J K L M N O P Q R S T U V W X Y Z Left Right Up Down Space Enter);

/// What a viewer shows of the scene. The engine ignores it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Camera {
    /// The name of a body or a soft body to keep in view.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub follow: Option<String>,
    /// The middle of the view when no body is followed, in metres. By default the middle of the level.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub center: Option<Point>,
    /// The least width and height to show, in metres. By default those of the level.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub size: Option<Point>,
}
