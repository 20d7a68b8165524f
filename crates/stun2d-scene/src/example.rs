//! The example scenes that are built in.

use std::fmt;

use crate::text::{nearest, quoted};
use crate::{Error, Scene};

/// A scene that is built in, to try the engine on.
///
/// ```
/// use stun2d_scene::{Example, Stage};
///
/// for example in Example::all() {
///     println!("{}: {}", example.name(), example.summary());
/// }
/// let mut stage = Stage::new(&Example::named("harbour")?.scene())?;
/// stage.step()?;
/// # Ok::<(), stun2d_scene::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Example {
    name: &'static str,
    /// A scene file whose first line is a comment that sums it up.
    text: &'static str,
}

macro_rules! examples {
    ($($name:literal)*) => {
        &[$(Example { name: $name, text: include_str!(concat!("../scenes/", $name, ".json")) }),*]
    };
}

static EXAMPLES: &[Example] = examples! {
    "balloons" "billiards" "boat" "bridge" "car" "cut_the_rope" "densities" "fruit" "grappling_hook" "harbour"
    "linked_tank" "pinball" "planets" "platformer" "ragdoll" "sorting_line" "tank" "terrain" "top_down_car"
    "washing_machine" "water_wheel" "window"
};

impl Example {
    /// Every example, in alphabetical order.
    pub fn all() -> &'static [Self] {
        EXAMPLES
    }

    /// The example of this name, in any letter case. The error suggests the nearest name, or else lists them all.
    pub fn named(name: &str) -> Result<Self, Error> {
        EXAMPLES.iter().copied().find(|example| example.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
            let names = EXAMPLES.iter().map(Self::name);
            let remedy = match nearest(name, names.clone()) {
                Some(near) => format!("did you mean `{near}`?"),
                None => format!("the examples are {}", names.collect::<Vec<_>>().join(", ")),
            };
            Error::new(format_args!("there is no example called {}; {remedy}", quoted(name)))
        })
    }

    /// A name in lower case, such as `water_wheel`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What happens in it, in one line.
    pub fn summary(&self) -> &'static str {
        self.text.lines().next().unwrap_or_default().trim_start_matches("// ")
    }

    /// The level and its script.
    pub fn scene(&self) -> Scene {
        Scene::parse(self.text).expect("the examples are valid scene files")
    }
}

impl fmt::Debug for Example {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("Example").field(&self.name).finish()
    }
}
