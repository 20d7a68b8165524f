//! Recognises an earlier output, which is the only kind of file that an output may replace.

use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::Path;

use anyhow::{Result, ensure};

use super::stamp;
use crate::whole_file;

/// Every picture has this text near its start, which tells it from other images, such as the art of a tileset.
pub const PICTURE_MARK: &str = "Drawn by stun2d";

/// Bytes that are enough to recognise a file. In a GIF, the mark follows a palette of 768 bytes.
const HEAD_BYTES: u64 = 1024;

/// The signatures of the engine's formats, which no release changes.
const SNAPSHOT_SIGNATURE: &[u8] = b"stun2d\r\n";
const RECORDING_SIGNATURE: &[u8] = b"stun2d rec\r\n";
/// Begins the caller's bytes in the snapshot of a stage.
const STAGE_HEADING: &[u8] = b"stun2d-scene stage\n";

#[derive(Clone, Copy)]
pub enum Kind {
    Snapshot,
    Recording,
    Picture,
    Scene,
}

impl Kind {
    /// Fails unless the file is absent, empty, or an earlier output of this kind.
    pub(super) fn check_replaceable(self, path: &Path) -> Result<()> {
        let mut head = Vec::new();
        match File::open(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
            file => file?.take(HEAD_BYTES).read_to_end(&mut head)?,
        };
        let (is_ours, wanted) = match self {
            Self::Snapshot if !head.starts_with(SNAPSHOT_SIGNATURE) => (false, "a snapshot"),
            Self::Snapshot => {
                (!holds_data_of_a_game(path)?, "a snapshot that stun2d saved: it holds a game's own data")
            }
            Self::Recording => (head.starts_with(RECORDING_SIGNATURE), "a recording"),
            Self::Picture => {
                let is_marked = head.windows(PICTURE_MARK.len()).any(|text| text == PICTURE_MARK.as_bytes());
                (is_marked, "a picture that stun2d drew")
            }
            Self::Scene => {
                let is_intact = head.starts_with(b"{") && stamp::is_intact(&whole_file::read(path)?);
                (is_intact, "an unedited output of `convert`")
            }
        };
        ensure!(is_ours || head.is_empty(), "it exists, and is not {wanted}; give another name, or delete it first");
        Ok(())
    }
}

/// A game keeps its score and the like in a snapshot, and `--save` would drop those.
fn holds_data_of_a_game(snapshot: &Path) -> Result<bool> {
    let bytes = whole_file::read(snapshot)?;
    let loaded = stun2d::World::load(&bytes);
    Ok(loaded.is_ok_and(|loaded| !loaded.user_data.is_empty() && !loaded.user_data.starts_with(STAGE_HEADING)))
}
