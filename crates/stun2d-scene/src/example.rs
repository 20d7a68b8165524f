//! The example scenes that are built in.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::LazyLock;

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

macro_rules! subjects {
    ($($subject:literal: $($name:literal)*,)*) => {
        &[$(($subject, &[$(Example { name: $name, text: include_str!(concat!("../scenes/", $name, ".json")) }),*])),*]
    };
}

static SUBJECTS: &[(&str, &[Example])] = subjects! {
    "All together": "harbour",
    "Bodies and contacts": "billiards" "filters" "pinball" "pyramid" "surfaces",
    "Joints and prefabs": "bridge" "buggies" "car" "mechanisms" "ragdoll",
    "Ropes": "crane" "cut_the_rope" "grappling_hook",
    "Characters and top-down games": "platformer" "top_down_car",
    "Conveyors and tracks": "linked_tank" "sorting_line" "tank" "washing_machine",
    "Water, air and fields": "balloons" "boat" "densities" "planets" "tide" "water_wheel",
    "Liquids and soft bodies": "dam" "jelly_car" "mill" "potions",
    "Cutting and terrain": "collapse" "fruit" "terrain" "window",
};

static EXAMPLES: LazyLock<Vec<Example>> = LazyLock::new(|| {
    let by_name: BTreeMap<_, _> =
        SUBJECTS.iter().flat_map(|(_, examples)| *examples).map(|example| (example.name, *example)).collect();
    by_name.into_values().collect()
});

impl Example {
    /// Every example, in alphabetical order.
    pub fn all() -> &'static [Self] {
        &EXAMPLES
    }

    /// Every example, under the title of its subject.
    pub fn by_subject() -> impl Iterator<Item = (&'static str, &'static [Self])> {
        SUBJECTS.iter().copied()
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
