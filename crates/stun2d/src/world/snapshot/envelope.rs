//! The header and the checksum around the three parts of a snapshot. Numbers are little-endian.
//!
//! | Bytes | Meaning |
//! |---|---|
//! | 8 | [`SIGNATURE`] |
//! | 4, 4 | the format, and the simulation version |
//! | 8, 8, 8 | the lengths of the caller's bytes, the durable part and the cache |
//! | … | those three |
//! | 4 | the CRC-32 of all that comes before |

use super::SIMULATION_VERSION;
use crate::error::{Error, Result, check};

/// The line ending shows up a transfer in text mode.
const SIGNATURE: [u8; 8] = *b"stun2d\r\n";
/// The format that this release writes, and the newest that it reads.
const FORMAT: u32 = 2;
const HEADER_BYTES: usize = 40;
const CHECKSUM_BYTES: usize = 4;

pub(crate) struct Parts<'a> {
    pub user_data: &'a [u8],
    pub durable: &'a [u8],
    /// `None` if it is of another format or simulation version.
    pub cache: Option<&'a [u8]>,
}

impl<'a> Parts<'a> {
    pub fn seal(&self) -> Vec<u8> {
        let parts = [self.user_data, self.durable, self.cache.unwrap_or_default()];
        let mut bytes =
            Vec::with_capacity(HEADER_BYTES + parts.map(<[u8]>::len).iter().sum::<usize>() + CHECKSUM_BYTES);
        bytes.extend(SIGNATURE);
        bytes.extend(FORMAT.to_le_bytes());
        bytes.extend(SIMULATION_VERSION.to_le_bytes());
        parts.iter().for_each(|part| bytes.extend((part.len() as u64).to_le_bytes()));
        parts.iter().for_each(|part| bytes.extend_from_slice(part));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// Gives the format too.
    pub fn open(bytes: &'a [u8]) -> Result<(Self, u32)> {
        let refuse = |problem: String| Err(Error::Snapshot { problem });
        let cut_off = |size: &str| refuse(format!("is cut off at {} bytes{size}; load a whole copy", bytes.len()));
        if bytes.is_empty() {
            return refuse("is empty; give the bytes of a saved world".into());
        }
        if !bytes.iter().zip(&SIGNATURE).all(|(found, wanted)| found == wanted) {
            return refuse("does not begin as one of stun2d's does; give the bytes of a saved world".into());
        }
        let Some((header, rest)) = bytes.split_first_chunk::<HEADER_BYTES>() else { return cut_off("") };
        let number = |at: usize, size: usize| little_endian(&header[at..at + size]);
        let (format, simulation, lengths) = (number(8, 4), number(12, 4), [16, 24, 32].map(|at| number(at, 8)));
        if format > FORMAT.into() {
            return refuse(format!("is of format {format}, and this release reads up to {FORMAT}; use a newer stun2d"));
        }
        let size = lengths.into_iter().fold((HEADER_BYTES + CHECKSUM_BYTES) as u64, u64::saturating_add);
        if size > bytes.len() as u64 {
            return cut_off(&format!(" of {size}"));
        }
        if size < bytes.len() as u64 {
            return Err(Error::damaged(format_args!("it has {} bytes, and should have {size}", bytes.len())));
        }
        let (summed, checksum) = bytes.split_at(bytes.len() - CHECKSUM_BYTES);
        check::sound(little_endian(checksum) == u64::from(crc32fast::hash(summed)), "its checksum is wrong")?;
        check::sound(format > 0, "there is no format 0")?;
        let (user_data, rest) = rest.split_at(lengths[0] as usize);
        let (durable, rest) = rest.split_at(lengths[1] as usize);
        let is_current = format == u64::from(FORMAT) && simulation == u64::from(SIMULATION_VERSION);
        Ok((Self { user_data, durable, cache: is_current.then(|| &rest[..lengths[2] as usize]) }, format as u32))
    }
}

fn little_endian(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte))
}
