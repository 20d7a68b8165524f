//! The model test: seeded random sequences of every public call, with hostile values.
//!
//! After each call the world must be valid, and equal to a twin that is spared the refused calls, steps at another
//! width and thread count, and is now and then cloned, loaded from a snapshot, or rolled back and replayed. Beginnings
//! and ends must match, every edit must show in the hash and in `diff`, and a recording must replay to the same hashes.
//!
//! `STUN2D_MODEL_SEEDS=0..20000 cargo test -p stun2d --test model` runs it for longer. A failure is cut down to the
//! calls that it needs, and printed with their values. Make each such find a named test.

#[path = "../fixtures/altered.rs"]
mod altered;
mod calls;
#[path = "../common/mod.rs"]
mod common;
mod dice;
mod finds;
mod ledger;
mod trial;

use std::ops::Range;
use trial::Script;

const BRIEF_RUN: Range<u64> = 0..20;

fn seeds() -> Range<u64> {
    let Ok(text) = std::env::var("STUN2D_MODEL_SEEDS") else { return BRIEF_RUN };
    let range = text.split_once("..").and_then(|(from, to)| Some(from.parse().ok()?..to.parse().ok()?));
    range.unwrap_or_else(|| panic!("STUN2D_MODEL_SEEDS is {text:?}; give a range such as 0..1000"))
}

#[test]
fn random_calls_keep_every_promise() {
    let mut faults = Vec::new();
    for seed in seeds() {
        let script = Script::new(seed);
        let Err(fault) = script.play(&mut None) else { continue };
        if !faults.contains(&fault) {
            println!("Seed {seed}: {fault}");
            let mut log = Some(String::new());
            let _ = script.shrunk(&fault).play(&mut log);
            println!("Cut down to:{}\n", log.unwrap_or_default());
            faults.push(fault);
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
