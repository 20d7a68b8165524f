//! A level as it starts, which is what is built, saved and linked to. A document never changes.

use std::cell::OnceCell;
use std::path::PathBuf;

use serde_json::Value;
use stun2d_scene::{Example, Scene, Stage};

use super::things::{Index, name_everything};

/// In characters.
const LONGEST_NAME: usize = 60;

/// Where a document comes from.
#[derive(Clone, Debug, PartialEq)]
pub enum Origin {
    Example(Example),
    File(PathBuf),
    /// A link, or nowhere.
    Elsewhere,
    /// The player has changed it, and it is on the shelf under its name.
    Shelf,
}

pub struct Document {
    /// It is safe in an address and as the name of a file.
    pub name: String,
    pub origin: Origin,
    pub scene: Scene,
    /// Before its first step.
    pub stage: Stage,
    /// Made only when it is needed, since a level may be large.
    tree: OnceCell<(Value, Index)>,
}

impl Document {
    pub fn new(name: &str, origin: Origin, scene: Scene) -> Result<Self, String> {
        let stage = Stage::new(&scene).map_err(|error| error.to_string())?;
        if stage.dt() == 0.0 {
            return Err("world.dt: is 0, so no time can pass; give the seconds of a step".into());
        }
        Ok(Self { name: safe_name(name), origin, scene, stage, tree: OnceCell::new() })
    }

    pub fn of_example(example: Example) -> Self {
        Self::new(example.name(), Origin::Example(example), example.scene()).expect("the examples are valid scenes")
    }

    pub fn from_text(name: &str, origin: Origin, text: &str) -> Result<Self, String> {
        Self::new(name, origin, Scene::from_json(text).map_err(|error| error.to_string())?)
    }

    /// The tree gets all the checks that a file gets.
    pub fn from_tree(name: &str, origin: Origin, tree: Value) -> Result<Self, String> {
        // A line and a column would be those of a text that the player never sees.
        let describe = |error: stun2d_scene::Error| match error.place() {
            "" => error.cause().to_owned(),
            place => format!("{place}: {}", error.cause()),
        };
        let scene = Scene::from_json(&tree.to_string()).map_err(describe)?;
        Ok(Self { tree: indexed(tree).into(), ..Self::new(name, origin, scene)? })
    }

    /// The scene file, with a name for everything in it.
    pub fn tree(&self) -> &Value {
        &self.indexed_tree().0
    }

    pub fn index(&self) -> &Index {
        &self.indexed_tree().1
    }

    fn indexed_tree(&self) -> &(Value, Index) {
        self.tree.get_or_init(|| indexed(tree_of(&self.scene)))
    }
}

pub fn tree_of(scene: &Scene) -> Value {
    serde_json::to_value(scene).expect("a scene that has been built has no fault that JSON cannot hold")
}

fn indexed(mut tree: Value) -> (Value, Index) {
    name_everything(&mut tree);
    let index = Index::new(&tree);
    (tree, index)
}

pub fn safe_name(name: &str) -> String {
    let safe = |letter: char| if letter.is_ascii_alphanumeric() { letter.to_ascii_lowercase() } else { '_' };
    if name.is_empty() { "level".into() } else { name.chars().map(safe).take(LONGEST_NAME).collect() }
}

/// A safe name like `name` that is none of `taken`.
pub fn unused_name(name: &str, taken: &[String]) -> String {
    let stem: String = format!("my_{}", name.trim_start_matches("my_")).chars().take(LONGEST_NAME - 10).collect();
    let numbered = (2..).map(|number| format!("{stem}_{number}"));
    [stem.clone()].into_iter().chain(numbered).find(|name| !taken.contains(name)).expect("the numbers do not end")
}
