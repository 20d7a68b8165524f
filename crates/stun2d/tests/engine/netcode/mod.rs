//! What a networked game needs: a hash of all state, differences by name, safe ids, sprites, and recordings.

mod hash;
mod ids;
mod recordings;
mod sprites;
