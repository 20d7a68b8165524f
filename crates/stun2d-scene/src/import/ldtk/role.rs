//! Reads the names of layers, values and tags as words, to tell what their cells are.

use crate::import::tiled::layer_names::{DENIALS_AFTER, DENIALS_BEFORE, with_spaces};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Solid,
    OneWay,
    Water,
    /// Bodies pass through it, as they do through a ladder.
    Open,
}

/// Words that speak of physics, and not of what a tile shows.
const COLLISION: &[&str] = &["collision", "collider", "collide", "collidable", "solid"];
const SOLID: &[&str] = &["wall", "ground", "platform", "block", "terrain", "obstacle"];
const ONE_WAY: &[&str] = &["oneway", "jumpthrough", "jumpthru", "semisolid"];
const OPEN: &[&str] = &[
    "ladder",
    "rope",
    "vine",
    "lava",
    "acid",
    "spike",
    "hazard",
    "air",
    "empty",
    "trigger",
    "spawn",
    "checkpoint",
    "coin",
    "shadow",
];
const SCENERY: &[&str] = &["background", "bg", "decor", "decoration"];

/// A name in lower case, split at all that is not a letter and before the capitals of `camelCase`.
pub(super) struct Words(Vec<String>);

impl Words {
    pub fn of(name: &str) -> Self {
        // "collision" is a word even where it is run together with others, as in "nocollisions".
        let spaced = with_spaces(name).replace("collisions", "collision").replace("collision", " collision ");
        Self(spaced.split_whitespace().map(str::to_owned).collect())
    }

    /// What the name says, if anything. The last known word decides, as in "water wall" and "wall ladder".
    pub fn role(&self) -> Option<Role> {
        if self.has(SCENERY) && !self.has(COLLISION) {
            return Some(Role::Open);
        }
        let mut role = None;
        let mut is_denied = false;
        for (index, word) in self.0.iter().enumerate() {
            let with_next = self.0.get(index + 1).map(|next| format!("{word}{next}"));
            if is_among(word, ONE_WAY) || with_next.is_some_and(|pair| is_among(&pair, ONE_WAY)) {
                return Some(if is_denied { Role::Solid } else { Role::OneWay });
            }
            let meaning = match word {
                // "Water collision" is where the water is, and not a wall.
                _ if is_among(word, COLLISION) && !is_denied => role.or(Some(Role::Solid)),
                _ if is_among(word, COLLISION) || is_among(word, SOLID) => Some(Role::Solid),
                _ if is_among(word, &["water"]) => Some(Role::Water),
                _ if is_among(word, OPEN) => Some(Role::Open),
                _ => None,
            };
            is_denied |= self.0.get(index + 1).is_some_and(|next| DENIALS_AFTER.contains(&next.as_str()));
            role = meaning.map(|meaning| if is_denied { Role::Open } else { meaning }).or(role);
            is_denied = DENIALS_BEFORE.contains(&word.as_str());
        }
        role
    }

    /// The role, if the name speaks of physics. A layer of tiles called "Walls" is only a picture of walls.
    pub fn physical_role(&self) -> Option<Role> {
        self.role().filter(|&role| role == Role::OneWay || self.has(COLLISION))
    }

    fn has(&self, list: &[&str]) -> bool {
        self.0.iter().any(|word| is_among(word, list))
    }
}

/// Whether the list has the word, or its singular.
fn is_among(word: &str, list: &[&str]) -> bool {
    list.contains(&word.strip_suffix('s').unwrap_or(word))
}
