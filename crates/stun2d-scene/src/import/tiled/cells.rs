//! Unpacks the cells of a tile layer, never to more than the layer says that it has.

use std::io::{self, Read};

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;

use super::json::Data;
use crate::Error;
use crate::text::quoted;

/// A cell's tile, with its flips in the top bits.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Gid(pub u32);

impl Gid {
    /// The tile's number among all the map's tilesets, or 0 for none. The fourth flag is for hexagonal maps.
    pub fn number(self) -> u32 {
        self.0 & (u32::MAX >> 4)
    }

    pub fn flips_x(self) -> bool {
        self.0 & (1 << 31) != 0
    }

    pub fn flips_y(self) -> bool {
        self.0 & (1 << 30) != 0
    }

    /// Whether x and y change places, which comes before the flips.
    pub fn swaps_axes(self) -> bool {
        self.0 & (1 << 29) != 0
    }

    /// Whether clockwise becomes counter-clockwise. Two flips make a rotation.
    pub fn is_mirrored(self) -> bool {
        self.flips_x() ^ self.flips_y() ^ self.swaps_axes()
    }
}

/// Exactly `count` cells.
pub(super) fn unpack(data: Data, compression: &str, count: usize) -> Result<Vec<u32>, Error> {
    let cells = match data {
        Data::Cells(cells) => cells,
        Data::Base64(text) => decompress(&from_base64(text)?, compression, count)?,
    };
    match cells.len() {
        found if found < count => {
            Err(Error::new(format_args!("its size is {count} cells, but its data has only {found}")))
        }
        found if found > count => Err(Error::new(format_args!("its size is {count} cells, but its data has more"))),
        _ => Ok(cells),
    }
}

fn from_base64(mut text: String) -> Result<Vec<u8>, Error> {
    text.retain(|character| !character.is_whitespace());
    let decoded = STANDARD_NO_PAD.decode(text.trim_end_matches('='));
    decoded.map_err(|error| Error::new(format_args!("its data is not base64: {error}")))
}

/// Up to one cell more than `count`, which shows that there are too many.
fn decompress(packed: &[u8], compression: &str, count: usize) -> Result<Vec<u32>, Error> {
    let damaged = |error: io::Error| Error::new(format_args!("its {compression} data is damaged: {error}"));
    let unpacked: Box<dyn Read> = match compression.trim().to_ascii_lowercase().as_str() {
        "" => Box::new(packed),
        "zlib" => Box::new(flate2::bufread::ZlibDecoder::new(packed)),
        "gzip" => Box::new(flate2::bufread::GzDecoder::new(packed)),
        "zstd" => Box::new(ruzstd::decoding::StreamingDecoder::new(packed).map_err(io::Error::other).map_err(damaged)?),
        _ => {
            let name = quoted(compression);
            return Err(Error::new(format_args!("unknown compression {name}; expected zlib, gzip or zstd")));
        }
    };
    let mut bytes = Vec::new();
    unpacked.take(((count + 1) * size_of::<u32>()) as u64).read_to_end(&mut bytes).map_err(damaged)?;
    Ok(bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect())
}
