//! Lets a game veto or change contacts while the engine steps.

use crate::Physics;
use bevy_derive::{Deref, DerefMut};
use bevy_ecs::prelude::*;
use bevy_ecs::system::ReadOnlySystemParam;
use bevy_math::Vec2;
use stun2d::ContactEdit;

/// A game's own rules for the contacts of colliders that have [`CollisionHooksEnabled`](crate::CollisionHooksEnabled).
///
/// Implement it for a read-only `SystemParam`, and give that to
/// [`with_collision_hooks`](crate::PhysicsPlugin::with_collision_hooks). The parameter cannot hold [`Physics`] or a
/// [`SpatialQuery`](crate::SpatialQuery), since the engine is in the middle of its step.
///
/// Both methods are called in every step, for each contact that touches and is awake, in the same order on every
/// machine. A contact may come up more than once in a step. Their changes last one step, and their commands are applied
/// after it. Sensors have no contacts.
///
/// ```
/// # use bevy_app::App;
/// # use bevy_ecs::{prelude::*, system::SystemParam};
/// # use bevy_stun2d::prelude::*;
/// #[derive(Component, PartialEq)]
/// struct Team(u8);
///
/// #[derive(SystemParam)]
/// struct Rules<'w, 's> {
///     teams: Query<'w, 's, &'static Team>,
/// }
///
/// impl CollisionHooks for Rules<'_, '_> {
///     fn filter_pairs(&self, collider1: Entity, collider2: Entity, _: &mut Commands) -> bool {
///         !self.teams.get_many([collider1, collider2]).is_ok_and(|[first, second]| first == second)
///     }
/// }
///
/// App::new().add_plugins(PhysicsPlugin::default().with_collision_hooks::<Rules>());
/// ```
#[expect(unused_variables, reason = "the names show in the documentation")]
#[doc(alias = "BevyPhysicsHooks")]
pub trait CollisionHooks: ReadOnlySystemParam {
    /// Whether two colliders collide. If not, they pass through each other.
    fn filter_pairs(&self, collider1: Entity, collider2: Entity, commands: &mut Commands) -> bool {
        true
    }

    /// Changes a contact that [`filter_pairs`](Self::filter_pairs) has allowed, and says whether it acts.
    fn modify_contacts(&self, contact: &mut HookContact, commands: &mut Commands) -> bool {
        true
    }
}

/// No rules.
impl CollisionHooks for () {}

/// A contact that is about to be solved. Its [`ContactEdit`] sets its friction, restitution and surface speed.
#[derive(Debug, Deref, DerefMut)]
#[non_exhaustive]
#[doc(alias = "ContactPair")]
pub struct HookContact<'a> {
    /// One collider.
    pub collider1: Entity,
    /// The other.
    pub collider2: Entity,
    /// The body of `collider1`.
    pub body1: Entity,
    /// The body of `collider2`.
    pub body2: Entity,
    #[deref]
    edit: &'a mut ContactEdit,
}

impl HookContact<'_> {
    /// Where they touch.
    pub fn point(&self) -> Vec2 {
        self.edit.point().into()
    }

    /// The unit normal, from `collider1` to `collider2`.
    pub fn normal(&self) -> Vec2 {
        self.edit.normal().into()
    }

    /// The velocity of `body2` minus that of `body1`, at the point.
    pub fn relative_velocity(&self) -> Vec2 {
        self.edit.relative_velocity().into()
    }
}

/// Puts one contact to the game's hooks.
pub(crate) fn ask(hooks: &impl CollisionHooks, edit: &mut ContactEdit, commands: &mut Commands) {
    let [a, b] = [edit.a(), edit.b()];
    let [collider1, collider2, body1, body2] = [a.shape.tag, b.shape.tag, a.body.tag, b.body.tag].map(Physics::entity);
    let mut contact = HookContact { collider1, collider2, body1, body2, edit };
    if !(hooks.filter_pairs(collider1, collider2, commands) && hooks.modify_contacts(&mut contact, commands)) {
        edit.veto();
    }
}
