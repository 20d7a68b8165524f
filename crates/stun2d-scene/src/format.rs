//! Tells the formats apart by their contents.

use jsonc_parser::tokens::Token;

use crate::Error;
use crate::json::Tokens;

/// Keys that only one format has at its top level.
const SCENE_KEYS: &[&str] = &[
    "$schema",
    "world",
    "bodies",
    "joints",
    "tracks",
    "cords",
    "water",
    "liquids",
    "soft_bodies",
    "fields",
    "actions",
    "prefabs",
    "instances",
    "controls",
];
const TILED_KEYS: &[&str] = &["layers", "tilesets", "orientation", "renderorder"];
const TILED_WORLD_KEYS: &[&str] = &["maps", "patterns"];
const LDTK_KEYS: &[&str] = &["jsonVersion", "defs", "defaultGridSize"];
const RUBE_KEYS: &[&str] = &["allowSleep", "autoClearForces", "warmStarting", "continuousPhysics", "stepsPerSecond"];

/// Keys of R.U.B.E. that are also likely slips in a scene file.
const LIKELY_RUBE_KEYS: &[&str] = &["body", "joint"];

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Format {
    Scene,
    Tiled,
    TiledWorld,
    Ldtk,
    Rube,
}

/// The file's format, and the byte at which its contents start. What is in doubt is a scene.
pub(crate) fn recognise(text: &str) -> Result<(Format, usize), Error> {
    let first = Tokens::new(text, 0).start();
    let start = match text.as_bytes().get(first) {
        None => return Err(Error::new("the file is empty")),
        Some(b'<') => return Ok((Format::Tiled, 0)),
        Some(b'a'..=b'z' | b'A'..=b'Z') => after_assignment(text, first).unwrap_or(0),
        Some(_) => 0,
    };
    let mut keys = Vec::new();
    // The reader of the format reports broken JSON, as it knows the place.
    let decided = scan_keys(Tokens::new(text, start), &mut keys);
    let has = |wanted: &[&str]| keys.iter().any(|key| is_among(key, wanted));
    let format = match decided {
        // LDtk spells the key so.
        _ if has(&["uniqueIdentifer"]) => {
            return Err(Error::new("this is LDtk's simplified export; open the project's `.ldtk` file"));
        }
        Some(format) => format,
        None if has(&["metaworld"]) => {
            return Err(Error::new("this is R.U.B.E.'s own save file; export the scene from there as raw JSON"));
        }
        None if has(&["tilecount"]) => return Err(Error::new("this is a Tiled tileset; open a map that uses it")),
        None if has(&["propertyTypes", "folders"]) => {
            return Err(Error::new("this is a Tiled project; open one of its maps or worlds"));
        }
        None if has(TILED_WORLD_KEYS) => Format::TiledWorld,
        None if has(&["layerInstances"]) => {
            return Err(Error::new("this is one level of an LDtk project; open the project's `.ldtk` file"));
        }
        None if has(LIKELY_RUBE_KEYS) && !has(&["version"]) => Format::Rube,
        None => Format::Scene,
    };
    Ok((format, start))
}

/// Web games keep a level in a script, as `var scene = {…};`.
fn after_assignment(text: &str, start: usize) -> Option<usize> {
    let (target, _) = text[start..].split_once('=')?;
    let is_name = target.chars().all(|character| character.is_alphanumeric() || " \t_$.".contains(character));
    is_name.then_some(start + target.len() + 1)
}

fn is_among(key: &str, keys: &[&str]) -> bool {
    keys.iter().any(|known| known.eq_ignore_ascii_case(key))
}

/// Lists the top-level keys up to the first that decides the format.
fn scan_keys(mut tokens: Tokens, keys: &mut Vec<String>) -> Option<Format> {
    tokens.advance().filter(|first| *first == Token::OpenBrace)?;
    while let Some(key) = tokens.key() {
        let formats = [
            (SCENE_KEYS, Format::Scene),
            (TILED_KEYS, Format::Tiled),
            (LDTK_KEYS, Format::Ldtk),
            (RUBE_KEYS, Format::Rube),
        ];
        if let Some(&(_, format)) = formats.iter().find(|(keys, _)| is_among(&key, keys)) {
            return Some(format);
        }
        keys.push(key.into_owned());
        tokens.skip_value();
    }
    None
}
