//! Reading and steering a character, and the moves that a game can build its own from.

use super::{Character, Room, Slide, Surface, Walker};
use crate::dynamics::body::{BodyIndex, BodyMut, BodyRef};
use crate::error::{Error, Result, check};
use crate::id::BodyId;
use crate::math::Vec2;
use crate::recording::record;
use crate::world::World;

/// A character in a world, to read. What it touches is as the last step left it. [`Character`] has an example.
#[derive(Clone, Copy, Debug)]
pub struct CharacterRef<'w> {
    body: BodyRef<'w>,
    walker: &'w Walker,
}

/// A character in a world, to steer.
///
/// ```
/// use stun2d::{Body, Character, Shape, World};
/// let mut world = World::default();
/// world.add_body(Body::fixed().at([0.0, -1.0]).shape(Shape::rect(20.0, 1.0)))?;
/// let hero = world.add_body(Body::kinematic().shape(Shape::circle(0.5)).character(Character::new()))?;
/// world.step(1.0 / 60.0)?;
///
/// let mut character = world.character_mut(hero)?;
/// if character.get().is_grounded() {
///     character.jump(5.0)?;
/// }
/// world.step(1.0 / 60.0)?;
/// assert!(world.body(hero)?.velocity().y > 4.0);
/// # Ok::<(), stun2d::Error>(())
/// ```
#[derive(Debug)]
pub struct CharacterMut<'w> {
    pub(crate) world: &'w mut World,
    body: BodyIndex,
    place: usize,
}

impl World {
    fn find_character(&self, id: BodyId) -> Result<(BodyIndex, usize)> {
        let body = self.core.graph.bodies.find(id)?;
        let refusal = |_| Error::invalid("body", "is not a character; give it `character`");
        Ok((body, self.features.characters.place(id).map_err(refusal)?))
    }

    /// The character that a body is, to read.
    pub fn character(&self, id: BodyId) -> Result<CharacterRef<'_>> {
        let (index, place) = self.find_character(id)?;
        Ok(CharacterRef { body: BodyRef { world: self, index }, walker: &self.features.characters.walkers[place] })
    }

    /// The character that a body is, to steer.
    pub fn character_mut(&mut self, id: BodyId) -> Result<CharacterMut<'_>> {
        self.find_character(id).map(|(body, place)| CharacterMut { world: self, body, place })
    }

    /// Every character, in the order of their bodies' ids.
    pub fn characters(&self) -> impl Iterator<Item = CharacterRef<'_>> {
        let walkers = self.features.characters.walkers.iter();
        walkers.filter_map(|walker| Some(CharacterRef { body: self.body(walker.id).ok()?, walker }))
    }

    /// Finds how far a body would get if it were moved by `travel`, sliding without friction along what it meets.
    /// It first gets clear of what it overlaps. Nothing is changed.
    ///
    /// ```
    /// use stun2d::{Body, Shape, World};
    ///
    /// let mut world = World::new([0.0, 0.0]);
    /// world.add_body(Body::fixed().at([2.0, 0.0]).shape(Shape::rect(1.0, 20.0)))?;
    /// let ghost = world.add_body(Body::kinematic().shape(Shape::circle(0.5)))?;
    ///
    /// let slide = world.move_and_slide(ghost, [3.0, 3.0])?;
    /// assert!(slide.travel.distance([1.0, 3.0].into()) < 0.01 && slide.wall.is_some());
    /// let position = world.body(ghost)?.position() + slide.travel;
    /// world.body_mut(ghost)?.move_to(position, 0.0)?;
    /// # Ok::<(), stun2d::Error>(())
    /// ```
    #[doc(alias = "move_shape", alias = "collide_and_slide")]
    pub fn move_and_slide(&self, id: BodyId, travel: impl Into<Vec2>) -> Result<Slide> {
        let (travel, mut room) = (check::vector("travel", travel.into())?, Room::default());
        let mut mover = self.core.mover(self.core.graph.bodies.find(id)?, Character::new(), &mut room);
        mover.recover();
        mover.slide(travel, |_| true);
        mover.find_footing(None);
        Ok(mover.outcome())
    }

    /// Like [`move_and_slide`](Self::move_and_slide), by a character's rules. A body on the ground that is not moved
    /// upward goes along the ground, up and down slopes and steps; none climbs a steep slope or slips on a gentle one.
    pub fn move_and_walk(&self, id: BodyId, travel: impl Into<Vec2>, rules: Character) -> Result<Slide> {
        let (travel, mut room) = (check::vector("travel", travel.into())?, Room::default());
        rules.check()?;
        let mut mover = self.core.mover(self.core.graph.bodies.find(id)?, rules, &mut room);
        mover.recover();
        let (across, rises) = (travel.dot(mover.right()), travel.dot(mover.up) > 1e-6 * travel.length());
        mover.find_footing(Some((mover.around.sole(mover.up), across)));
        if mover.footing.is_some() && !rises {
            mover.walk(across);
        } else {
            mover.fly(travel);
            if !rises {
                mover.find_footing(None);
            }
        }
        Ok(mover.outcome())
    }
}

impl<'w> BodyRef<'w> {
    /// The character that it is, if it is one.
    pub fn character(self) -> Option<CharacterRef<'w>> {
        let characters = &self.world.features.characters;
        characters.place(self.id()).ok().map(|place| CharacterRef { body: self, walker: &characters.walkers[place] })
    }
}

impl BodyMut<'_> {
    /// Makes a kinematic body a character, or changes how a character gets about. With `None`, it is a plain body
    /// again, and keeps the velocity that it has.
    pub fn set_character(&mut self, settings: impl Into<Option<Character>>) -> Result {
        record!(self.set_character(settings: Option<Character>));
        let (id, characters) = (self.get().id(), &mut self.world.features.characters);
        match (settings, characters.place(id)) {
            (Some(settings), Ok(place)) => {
                settings.check()?;
                if std::mem::replace(&mut characters.walkers[place].settings, settings) == settings {
                    return Ok(());
                }
            }
            (Some(settings), Err(_)) => {
                settings.check_on(self.world.core.graph.bodies.records[self.index].options.kind)?;
                characters.insert(id, settings);
            }
            (None, Ok(place)) => drop(characters.walkers.remove(place)),
            (None, Err(_)) => return Ok(()),
        }
        self.index = self.world.transform_body(self.index, |options| options.character = settings.map(|it| it.kind()));
        self.world.core.graph.wake_and_reset_timer(self.index);
        Ok(())
    }
}

impl<'w> CharacterRef<'w> {
    /// Its body.
    pub fn body(self) -> BodyRef<'w> {
        self.body
    }

    /// How it gets about.
    pub fn settings(self) -> Character {
        self.walker.settings
    }

    /// The speed at which it has been told to [walk](CharacterMut::walk).
    pub fn walk_speed(self) -> f32 {
        self.walker.speed
    }

    /// Its body's mass.
    pub fn mass(self) -> f32 {
        self.body.record().mass
    }

    /// Whether it stands on something.
    #[doc(alias = "is_on_floor")]
    pub fn is_grounded(self) -> bool {
        self.ground().is_some()
    }

    /// What it stands on.
    pub fn ground(self) -> Option<Surface> {
        self.walker.outcome.ground
    }

    /// The wall or steep slope that it ran into or slid along.
    pub fn wall(self) -> Option<Surface> {
        self.walker.outcome.wall
    }

    /// What it ran into overhead.
    pub fn ceiling(self) -> Option<Surface> {
        self.walker.outcome.ceiling
    }

    /// Whether it is squeezed by more than its [`crush_force`](Character::crush_force), or something has been pressed more
    /// than 2 cm into it and it has no way out.
    pub fn is_crushed(self) -> bool {
        self.walker.outcome.crushed
    }
}

impl CharacterMut<'_> {
    /// The character, to read.
    pub fn get(&self) -> CharacterRef<'_> {
        let body = BodyRef { world: self.world, index: self.body };
        CharacterRef { body, walker: &self.world.features.characters.walkers[self.place] }
    }

    /// Wakes the character, to change it.
    fn walker(&mut self) -> &mut Walker {
        self.world.core.graph.wake_and_reset_timer(self.body);
        &mut self.world.features.characters.walkers[self.place]
    }

    /// Sets its speed along the ground, and across in the air, until it is set again. A positive speed is a quarter
    /// turn clockwise from up: toward +x when gravity is toward −y.
    pub fn walk(&mut self, speed: f32) -> Result {
        record!(self.walk(speed));
        if check::number("speed", speed)? != self.get().walk_speed() {
            self.walker().speed = speed;
        }
        Ok(())
    }

    /// Gives it this upward speed in the next step, on the ground or not: when it may jump is the game's rule.
    pub fn jump(&mut self, speed: f32) -> Result {
        record!(self.jump(speed));
        check::not_negative("jump", speed).map(|speed| self.walker().jump = Some(speed))
    }

    /// Lets it fall through the one-way platforms that it is on.
    pub fn drop_through(&mut self) {
        BodyMut { world: self.world, index: self.body }.drop_through();
    }

    /// Changes how it gets about.
    pub fn set_settings(&mut self, settings: Character) -> Result {
        let mut body = BodyMut { world: self.world, index: self.body };
        body.set_character(settings)?;
        self.body = body.index;
        Ok(())
    }
}
