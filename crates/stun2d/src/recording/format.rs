//! The bytes of a recording.
//!
//! After a header, each entry is a frame: its length, its CRC-32, and MessagePack. So a file that a crash has cut off
//! still plays up to that point. Numbers outside the MessagePack are little-endian.

use super::calls::Call;
use crate::collision::narrow_phase::HookVerdict;
use crate::collision::queries::StoredFilter;
use crate::error::{Error, Result};
use crate::world::snapshot::{SIMULATION_VERSION, from_message_pack};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

const MAGIC: [u8; 12] = *b"stun2d rec\r\n";
/// Raise it when a release adds a call, or changes the arguments of one.
const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Entry {
    /// The world becomes this snapshot. A recording starts with one.
    Load(ByteBuf),
    /// The world becomes what it was after this many entries.
    RollBack(u64),
    Call(Call),
    FilteredCall(Call, StoredFilter),
    Step {
        dt: f32,
        /// If the step had a hook: what the hook changed, by the number of each call to it.
        hook: Option<Vec<(u32, HookVerdict)>>,
        hash: u64,
    },
}

pub(super) fn header() -> Vec<u8> {
    [&MAGIC[..], &FORMAT.to_le_bytes(), &SIMULATION_VERSION.to_le_bytes()].concat()
}

/// Appends an entry. One that cannot be written has a value that the engine has refused, and gets an empty frame.
pub(super) fn append(entry: &Entry, bytes: &mut Vec<u8>) {
    let payload = rmp_serde::to_vec_named(entry).ok().filter(|it| u32::try_from(it.len()).is_ok()).unwrap_or_default();
    bytes.extend((payload.len() as u32).to_le_bytes());
    bytes.extend(crc32fast::hash(&payload).to_le_bytes());
    bytes.extend(payload);
}

/// The part of a recording that has not been read.
#[derive(Clone, Copy)]
pub(super) struct Frames<'a>(&'a [u8]);

impl<'a> Frames<'a> {
    /// Checks the header, and gives the simulation version that made the recording.
    pub fn open(bytes: &'a [u8]) -> Result<(Self, u32)> {
        let unknown =
            || Error::recording("is not one of stun2d's; give the file that a `Recorder` or `--record` wrote");
        let mut frames = Self(bytes.strip_prefix(&MAGIC).ok_or_else(unknown)?);
        match (frames.number(), frames.number()) {
            (Some(FORMAT), Some(version)) => Ok((frames, version)),
            (Some(format), Some(_)) => Err(Error::recording(format_args!(
                "has format {format}, and this release plays format {FORMAT}; use the release that made it"
            ))),
            _ => Err(unknown()),
        }
    }

    fn number(&mut self) -> Option<u32> {
        self.0.split_off(..4)?.try_into().ok().map(u32::from_le_bytes)
    }

    /// Whether bytes are left. After the last whole frame, they are the start of one that was cut off.
    pub fn has_bytes(self) -> bool {
        !self.0.is_empty()
    }
}

impl Iterator for Frames<'_> {
    /// `None` is a call with a value that is so wrong that it cannot be read back, such as a rotation that is NaN.
    type Item = Result<Option<Entry>>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut rest = *self;
        let (length, checksum) = (rest.number()?, rest.number()?);
        let payload = rest.0.split_off(..length as usize)?;
        *self = rest;
        let damaged = || Error::recording("is damaged (a checksum does not match); play another copy");
        Some((crc32fast::hash(payload) == checksum).then(|| from_message_pack(payload).ok()).ok_or_else(damaged))
    }
}
