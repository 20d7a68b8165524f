//! Lets the game change the contacts of shapes that opt in, one step at a time.

use super::lifecycle::describe;
use super::surface::add_belts;
use super::{Change, CollisionView, ContactPair, Contacts, Manifold, PairFlags, contact_point};
use crate::error::{Result, check};
use crate::id::Collider;
use crate::math::Vec2;
use crate::tuning::narrow_phase::MAX_STICKING_SPEED;

pub(crate) type Hook<'a> = dyn FnMut(&mut ContactEdit) + 'a;

/// A contact that is about to be solved, as a [hook](crate::StepOptions::hook) sees it. Changes last one step.
///
/// ```
/// use stun2d::{Body, ContactEdit, Shape, StepOptions, World};
///
/// let mut world = World::default();
/// world.add_body(Body::fixed().shape(Shape::rect(20.0, 1.0).hooks(true)))?;
/// let ghost = world.add_body(Body::dynamic().at([0.0, 1.0]).shape(Shape::circle(0.5)))?;
/// for _ in 0..60 {
///     world.step_with(1.0 / 60.0, StepOptions::new().hook(&mut |contact: &mut ContactEdit| contact.veto()))?;
/// }
/// assert!(world.body(ghost)?.position().y < -3.0);
/// # Ok::<(), stun2d::Error>(())
/// ```
#[derive(Debug)]
#[doc(alias = "PreSolve", alias = "ContactModificationContext")]
pub struct ContactEdit {
    colliders: [Collider; 2],
    point: Vec2,
    velocity: Vec2,
    manifold: Manifold,
    vetoed: bool,
}

impl ContactEdit {
    /// One shape.
    pub fn a(&self) -> Collider {
        self.colliders[0]
    }

    /// The other shape.
    pub fn b(&self) -> Collider {
        self.colliders[1]
    }

    /// Where they touch.
    pub fn point(&self) -> Vec2 {
        self.point
    }

    /// The unit normal, from `a` to `b`.
    pub fn normal(&self) -> Vec2 {
        self.manifold.normal
    }

    /// The gap between them; negative if they overlap.
    pub fn separation(&self) -> f32 {
        self.manifold.separation()
    }

    /// The velocity of `b` minus that of `a`, at the point.
    pub fn relative_velocity(&self) -> Vec2 {
        self.velocity
    }

    /// The pair's coefficient of friction.
    pub fn friction(&self) -> f32 {
        self.manifold.friction
    }

    /// The pair's restitution.
    pub fn restitution(&self) -> f32 {
        self.manifold.restitution
    }

    /// The sum of the two surfaces' speeds, each clockwise around its shape, as for a [`Belt`](crate::Belt).
    pub fn surface_speed(&self) -> f32 {
        self.manifold.surface_speed
    }

    /// Lets the shapes pass through each other.
    #[doc(alias = "disable")]
    pub fn veto(&mut self) {
        self.vetoed = true;
    }

    /// Changes the [`friction`](Self::friction).
    pub fn set_friction(&mut self, friction: f32) -> Result {
        check::not_negative("friction", friction).map(|value| self.manifold.friction = value)
    }

    /// Changes the [`restitution`](Self::restitution).
    pub fn set_restitution(&mut self, restitution: f32) -> Result {
        check::range("restitution", restitution, 0.0, 100.0).map(|value| self.manifold.restitution = value)
    }

    /// Changes the [`surface_speed`](Self::surface_speed).
    pub fn set_surface_speed(&mut self, speed: f32) -> Result {
        check::number("surface_speed", speed).map(|value| self.manifold.surface_speed = value)
    }
}

/// All that a hook can change: the veto, the friction, the restitution and the surface speed.
pub(crate) type HookVerdict = (bool, f32, f32, f32);

impl ContactEdit {
    pub(crate) fn verdict(&self) -> HookVerdict {
        (self.vetoed, self.friction(), self.restitution(), self.surface_speed())
    }

    /// Makes a recorded change. A value that the setters refuse leaves the contact's own.
    pub(crate) fn follow(&mut self, (vetoed, friction, restitution, speed): HookVerdict) {
        self.vetoed = vetoed;
        drop([self.set_friction(friction), self.set_restitution(restitution), self.set_surface_speed(speed)]);
    }
}

/// Takes back the last step's changes to the touching contacts that are revised in each step, chooses their
/// friction, and shows those with hooks to the hook.
pub(crate) fn run_hook(
    contacts: &mut Contacts,
    changes: &[Change],
    view: CollisionView<'_>,
    mut hook: Option<&mut Hook<'_>>,
) {
    for change in changes {
        let place = contacts.place(change.id);
        let (pair, manifold) = (&mut contacts.pairs[place], &mut contacts.manifolds[place]);
        if !pair.flags.intersects(PairFlags::REVISED) || !manifold.is_touching() {
            continue;
        }
        describe(pair, manifold, view.bodies, view.shapes);
        add_belts(manifold, pair, view);
        choose_friction(manifold, pair, view);
        if let Some(hook) = &mut hook
            && pair.flags.contains(PairFlags::HOOKS)
            && !ask_hook(hook, pair, manifold, contact_point(pair, manifold, view.bodies), view)
        {
            manifold.separate();
        }
    }
}

/// Gives a contact its friction at rest, if it has one and its surfaces are not sliding.
fn choose_friction(manifold: &mut Manifold, pair: &ContactPair, view: CollisionView<'_>) {
    let [a, b] = pair.parts.map(|part| &view.shapes.owner(part).options.material);
    let Some(at_rest) = a.static_friction_with(b) else { return };
    let speed = |end: usize| {
        let motion = &view.bodies.motions[pair.bodies[end]];
        motion.velocity.dot(-manifold.normal.perp()) + manifold.tangent_arms[end] * motion.spin
    };
    if (speed(1) - speed(0) - manifold.surface_speed).abs() < MAX_STICKING_SPEED * view.tolerances.meter {
        manifold.friction = at_rest;
    }
}

/// Lets the hook change a manifold, and says whether the contact is to act.
pub(crate) fn ask_hook(
    hook: &mut Hook<'_>,
    pair: &ContactPair,
    manifold: &mut Manifold,
    point: Vec2,
    view: CollisionView<'_>,
) -> bool {
    let colliders = pair.parts.map(|part| view.shapes.collider(view.shapes.parts[part].shape, view.bodies));
    let velocity = |end: usize| {
        let motion = &view.bodies.motions[pair.bodies[end]];
        motion.velocity
            + manifold.lever(0, end).lerp(manifold.lever(manifold.point_count() - 1, end), 0.5).perp() * motion.spin
    };
    let velocity = velocity(1) - velocity(0);
    let mut edit = ContactEdit { colliders, point, velocity, manifold: *manifold, vetoed: false };
    hook(&mut edit);
    *manifold = edit.manifold;
    !edit.vetoed
}
