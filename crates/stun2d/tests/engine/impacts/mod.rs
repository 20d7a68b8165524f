//! Bounces, fast bodies and lasting contacts, over seeded families of scenes at the default settings.
//!
//! `STUN2D_IMPACT_DRAWS=10` draws ten times as many scenes from each family.

mod bounces;
mod carrying;
mod energy;
mod family;
mod rigs;
mod sliding;
mod tunnelling;
