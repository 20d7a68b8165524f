//! Stamps a converted scene with a checksum of its own text, so that any later edit shows.
//!
//! The stamp is a custom property, which every reader of scene files accepts.

use stun2d_scene::Scene;
use stun2d_scene::model::Property;

const KEY: &str = "stun2d_convert";
/// Holds the place of the checksum, which covers all the text but this.
const BLANK: &str = "00000000";

/// The text of the scene, with its stamp.
pub fn stamped(mut scene: Scene) -> String {
    scene.properties.insert(KEY.to_owned(), Property::Text(BLANK.to_owned()));
    let mut text = scene.to_json();
    // The search gives the blank, unless another property holds an object with the same key.
    if let Some([before, BLANK, after]) = around_stamp(&text) {
        let (place, digits) = (before.len()..before.len() + BLANK.len(), checksum(before, after));
        text.replace_range(place, &digits);
    }
    text
}

/// Whether a file is as [`stamped`] made it, but for its line ends, which version control may change.
pub fn is_intact(bytes: &[u8]) -> bool {
    let parts = std::str::from_utf8(bytes).ok().and_then(around_stamp);
    parts.is_some_and(|[before, digits, after]| digits == checksum(before, after))
}

/// The text before the checksum, the checksum, and the text after it. A scene's properties come last in its file.
fn around_stamp(text: &str) -> Option<[&str; 3]> {
    let opening = format!("\"{KEY}\": \"");
    let (before, rest) = text.split_at(text.rfind(&opening)? + opening.len());
    let (digits, after) = rest.split_at_checked(BLANK.len())?;
    Some([before, digits, after])
}

fn checksum(before: &str, after: &str) -> String {
    let mut crc = crc32fast::Hasher::new();
    before.split('\r').chain(after.split('\r')).for_each(|run| crc.update(run.as_bytes()));
    format!("{:08x}", crc.finalize())
}
