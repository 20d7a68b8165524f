//! Packs a scene file into the characters of an address, and back.

use std::io::{Read, Write};

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;

/// In characters. Firefox takes an address of up to 1 MiB.
const LONGEST_LINK: usize = 1_000_000;
/// In bytes. A short link could otherwise unpack to a gigabyte.
const LARGEST_TEXT: usize = 8 << 20;

/// Gives nothing if the text is too large for a link.
pub fn pack(text: &str) -> Option<String> {
    if text.len() > LARGEST_TEXT {
        return None;
    }
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(text.as_bytes()).ok()?;
    Some(BASE64_URL_SAFE_NO_PAD.encode(encoder.finish().ok()?)).filter(|packed| packed.len() <= LONGEST_LINK)
}

pub fn unpack(packed: &str) -> Result<String, String> {
    let damaged = || "the link is damaged or cut short; copy all of it".to_owned();
    let bytes = BASE64_URL_SAFE_NO_PAD.decode(packed).map_err(|_| damaged())?;
    let mut text = Vec::new();
    ZlibDecoder::new(&bytes[..]).take(LARGEST_TEXT as u64 + 1).read_to_end(&mut text).map_err(|_| damaged())?;
    if text.len() > LARGEST_TEXT {
        return Err(format!("the level in the link is over {} MB; open it as a file", LARGEST_TEXT >> 20));
    }
    String::from_utf8(text).map_err(|_| damaged())
}
