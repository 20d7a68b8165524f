//! Which shapes a query, a cut or a blast sees.

use std::ffi::c_void;

use stun2d::BodyType;

use crate::convert::plain;
use crate::ids::{BodyId, Collider};
use crate::values::Flag;

/// Says whether a query sees a shape. It may be called for any shape near the query, more than once and in any order.
/// It must not change the world.
pub type Predicate = Option<extern "C-unwind" fn(collider: &Collider, context: *mut c_void) -> Flag>;

/// Which shapes a query, a cut or a blast sees. Start from `stun2d_query_filter`. A function that takes a pointer to
/// one also takes null, for every solid shape.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct QueryFilter {
    /// Sees only shapes whose category has one of these bits.
    pub mask: u64,
    /// A body to leave out, such as the one that casts the ray.
    pub without: BodyId,
    /// Whether it sees sensors too.
    pub sensors: Flag,
    /// Whether it leaves out the shapes that are not sensors.
    pub skip_solids: Flag,
    /// Whether it leaves out dynamic bodies.
    pub skip_dynamic: Flag,
    /// Whether it leaves out kinematic bodies.
    pub skip_kinematic: Flag,
    /// Whether it leaves out static bodies.
    pub skip_static: Flag,
    /// Sees only the shapes for which this returns true. It may be null.
    pub predicate: Predicate,
    /// Is passed to the predicate.
    pub context: *mut c_void,
}

/// The filter that sees every solid shape, and no sensor.
#[unsafe(no_mangle)]
pub extern "C" fn stun2d_query_filter() -> QueryFilter {
    let (without, sensors, skip_solids, skip_dynamic, skip_kinematic, skip_static, predicate) = Default::default();
    let (mask, context) = (stun2d::Filter::new().mask, std::ptr::null_mut());
    QueryFilter { mask, without, sensors, skip_solids, skip_dynamic, skip_kinematic, skip_static, predicate, context }
}

/// Does some work with the engine's form of a filter, which borrows its predicate.
pub(crate) fn filtered<T>(filter: Option<&QueryFilter>, work: impl FnOnce(stun2d::QueryFilter) -> T) -> T {
    let Some(c) = filter else { return work(stun2d::QueryFilter::new()) };
    let mut types = [BodyType::Dynamic; 3];
    let mut count = 0;
    for (kind, skip) in [
        (BodyType::Dynamic, c.skip_dynamic),
        (BodyType::Kinematic, c.skip_kinematic),
        (BodyType::Static, c.skip_static),
    ] {
        if !bool::from(skip) {
            types[count] = kind;
            count += 1;
        }
    }
    let mut filter = stun2d::QueryFilter::new().mask(c.mask).body_types(&types[..count]);
    filter = filter.sensors(c.sensors.into()).solids(!bool::from(c.skip_solids));
    if c.without.bits != 0 {
        filter = filter.without(c.without.into());
    }
    let Some(predicate) = c.predicate else { return work(filter) };
    // The engine asks for a predicate that is `Sync`, which a pointer is not. It calls it on this thread alone.
    let context = c.context.expose_provenance();
    work(
        filter.matching(&|collider| predicate(&plain(collider), std::ptr::with_exposed_provenance_mut(context)).into()),
    )
}
