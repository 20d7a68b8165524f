//! What the fuzz targets and the maker of their seeds share.

use stun2d::World;

/// In a `scene` input, this stands between the level and the text of every file that the level refers to.
pub const OTHER_FILE: &[u8] = b"\n--- other file ---\n";

const HEADER_BYTES: usize = 40;
/// Where the header has the lengths of the three parts.
const LENGTHS_AT: usize = 16;
const CHECKSUM_BYTES: usize = 4;

/// A world with more bodies than this is only loaded. Stepping it would be slow, and find nothing more.
const MOST_BODIES: usize = 1000;

pub fn is_small(world: &World) -> bool {
    world.bodies().nth(MOST_BODIES).is_none()
}

/// Mends the lengths and the checksum of a snapshot that has been mutated, so that the reader goes on to its contents.
pub fn mended(snapshot: &[u8]) -> Vec<u8> {
    let Some(mut room) = snapshot.len().checked_sub(HEADER_BYTES + CHECKSUM_BYTES) else { return snapshot.to_vec() };
    let mut bytes = snapshot[..HEADER_BYTES + room].to_vec();
    let (lengths, _) = bytes[LENGTHS_AT..HEADER_BYTES].as_chunks_mut::<8>();
    for (part, field) in lengths.iter_mut().enumerate() {
        let claimed = usize::try_from(u64::from_le_bytes(*field)).unwrap_or(usize::MAX);
        let length = if part == 2 { room } else { claimed.min(room) };
        (*field, room) = ((length as u64).to_le_bytes(), room - length);
    }
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}
