//! JSON as people save it, and as they like to read it.
//!
//! `jsonc-parser` checks the syntax and supplies the tokens (`tokens`). One pass hands the tokens to serde, and on
//! the way mends letter case and checks them against a JSON Schema (`read`, `containers`, `rule`). No tree is built,
//! because a tree would take many times the memory of the file. `serde_json` writes, and `write` breaks its text into
//! lines.

mod containers;
mod fault;
mod read;
mod rule;
#[cfg(test)]
mod tests;
mod tokens;
mod write;

pub(crate) use read::{read, read_by_rule, whole_number};
pub(crate) use rule::Rule;
pub(crate) use tokens::Tokens;
pub(crate) use write::write;
