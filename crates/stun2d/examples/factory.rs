//! A factory: two belts merge, a lift raises the parcels, and a sorter drops each parcel into the bin for its tag.
//!
//! ```text
//!                                              sorter, with two flaps
//!                                 ┄┄┄┄┄┄┄┄┄ ═══╲   ═══╲   ═══
//!     feeder ═══════                  ↑       │    │ │    │ │    │
//!     feeder ═══════ ═══════════  ═════════   └────┘ └────┘ └────┘
//!                     collector     lift       bin 1  bin 2  bin 3
//! ```
//!
//! Only friction and gravity move a parcel. The controller works as in a real plant: it reads sensors, and sets the
//! speeds of belts and motors. Sleep stays on, because a belt or a motor that starts wakes its load.

use fastrand::Rng;
use stun2d::{Belt, Body, BodyId, Event, Filter, Joint, JointId, Motor, Result, Shape, ShapeId, World};

const DT: f32 = 1.0 / 60.0;
const PARCELS: usize = 500;
/// A parcel's tag is the number of its bin. The machines keep the default tag, 0.
const BIN_TAGS: [u64; 3] = [1, 2, 3];
/// The filter category of parcels. The sensors see only this category, so a moving machine does not trigger them.
const PARCEL: u64 = 1 << 1;
/// In m/s. When a belt stops, a parcel slides on for v² / (2 μ g) = 0.26 m, so each stop sensor is longer than that.
const BELT_SPEED: f32 = 2.0;
const FRICTION: f32 = 0.8;
/// The height of the sorter above the collector, in metres.
const UPPER_LEVEL: f32 = 3.0;

/// Adds a conveyor whose top is at the height `y`. Its ends are round, like rollers.
fn add_conveyor(world: &mut World, body: Body, [left, right]: [f32; 2], y: f32) -> Result<(BodyId, ShapeId)> {
    const RADIUS: f32 = 0.05;
    let body = world.add_body(body.at([left + RADIUS, y - RADIUS]))?;
    let shape = Shape::capsule([0.0, 0.0], [right - left - 2.0 * RADIUS, 0.0], RADIUS);
    let belt = world.add_shape(body, shape.friction(FRICTION).belt(Belt::new(BELT_SPEED)))?;
    Ok((body, belt))
}

fn add_sensor(world: &mut World, [left, right]: [f32; 2], [bottom, top]: [f32; 2]) -> Result<ShapeId> {
    let body = world.add_body(Body::fixed().at([(left + right) / 2.0, (bottom + top) / 2.0]))?;
    world.add_shape(body, Shape::rect(right - left, top - bottom).sensor(true).filter(Filter::new().mask(PARCEL)))
}

fn is_clear(world: &World, sensor: ShapeId) -> Result<bool> {
    Ok(world.shape(sensor)?.visitors().next().is_none())
}

/// Starts or stops a belt. Setting the speed that a belt already has wakes nothing, so every step may call this.
fn run_belt(world: &mut World, belt: ShapeId, running: bool) -> Result {
    world.shape_mut(belt)?.set_belt_speed(if running { BELT_SPEED } else { 0.0 })
}

/// A belt that brings new parcels, and holds the first parcel at its exit until the merge has room.
struct Feeder {
    height: f32,
    belt: ShapeId,
    entry: ShapeId,
    exit: ShapeId,
}

impl Feeder {
    fn new(world: &mut World, height: f32) -> Result<Self> {
        let (_, belt) = add_conveyor(world, Body::fixed(), [-4.0, 0.0], height)?;
        let entry = add_sensor(world, [-4.0, -2.4], [height, height + 0.5])?;
        let exit = add_sensor(world, [-0.5, 0.0], [height, height + 0.5])?;
        Ok(Self { height, belt, entry, exit })
    }

    /// Puts a parcel of 1 to 30 kg on the belt, at rest. Returns the parcel's tag.
    fn add_parcel(&self, world: &mut World, rng: &mut Rng) -> Result<u64> {
        let width = 0.4 + 0.3 * rng.f32();
        let height = 0.2 + 0.2 * rng.f32();
        let mass = 1.0 + 29.0 * rng.f32();
        let tag = rng.u64(1..=BIN_TAGS.len() as u64);
        let shape = Shape::rect(width, height).friction(FRICTION).filter(Filter::new().category(PARCEL));
        world.add_body(Body::dynamic().at([-3.5, self.height + height / 2.0]).mass(mass).tag(tag).shape(shape))?;
        Ok(tag)
    }
}

/// Two feeders that take turns, so that the parcels reach the collector one at a time, with gaps for the sorter.
struct Merge {
    feeders: [Feeder; 2],
    junction: ShapeId,
    /// The index of the feeder that may release a parcel.
    turn: usize,
    releasing: bool,
}

impl Merge {
    fn new(world: &mut World) -> Result<Self> {
        let feeders = [Feeder::new(world, 0.0)?, Feeder::new(world, 0.7)?];
        let junction = add_sensor(world, [0.0, 1.5], [0.0, 1.2])?;
        Ok(Self { feeders, junction, turn: 0, releasing: false })
    }

    fn control(&mut self, world: &mut World, collector_running: bool) -> Result {
        if is_clear(world, self.feeders[self.turn].exit)? {
            self.turn = 1 - self.turn;
            self.releasing = false;
        } else if is_clear(world, self.junction)? {
            self.releasing = true;
        }
        for (index, feeder) in self.feeders.iter().enumerate() {
            let may_release = index == self.turn && self.releasing && collector_running;
            run_belt(world, feeder.belt, may_release || is_clear(world, feeder.exit)?)?;
        }
        Ok(())
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Loading,
    Rising,
    Unloading,
    Descending,
}

/// A conveyor on a vertical rail, which a motor raises. The lift takes as many parcels as fit on its deck.
struct Lift {
    phase: Phase,
    rail: JointId,
    belt: ShapeId,
    /// Covers the end of the collector and the gap before the deck.
    doorway: ShapeId,
    far_end: ShapeId,
    /// Covers the raised deck and the gap after the deck.
    upper_floor: ShapeId,
}

impl Lift {
    fn new(world: &mut World) -> Result<Self> {
        let (deck, belt) = add_conveyor(world, Body::dynamic().mass(200.0), [4.02, 12.98], 0.0)?;
        Ok(Self {
            phase: Phase::Loading,
            rail: world.add_joint(Joint::prismatic(None, deck, [8.5, 0.0], [0.0, 1.0]))?,
            belt,
            doorway: add_sensor(world, [3.5, 4.1], [0.0, 0.5])?,
            far_end: add_sensor(world, [11.2, 13.0], [0.0, 0.5])?,
            upper_floor: add_sensor(world, [4.0, 13.1], [UPPER_LEVEL, UPPER_LEVEL + 0.5])?,
        })
    }

    fn control(&mut self, world: &mut World) -> Result {
        let floor = if matches!(self.phase, Phase::Rising | Phase::Unloading) { UPPER_LEVEL } else { 0.0 };
        let distance = floor - world.joint(self.rail)?.travel();
        // The deck slows near the floor. It brakes at 4 × 2 = 8 m/s² at most, less than g, so it throws no parcel up.
        let speed = (4.0 * distance).clamp(-2.0, 2.0);
        world.joint_mut(self.rail)?.set_motor(Motor::new(speed, 10_000.0))?;

        // A deck that is more than a few millimetres from the floor makes a step, which jolts the parcels.
        let arrived = distance.abs() < 0.002;
        self.phase = match self.phase {
            Phase::Loading if !is_clear(world, self.far_end)? && is_clear(world, self.doorway)? => Phase::Rising,
            Phase::Rising if arrived => Phase::Unloading,
            Phase::Unloading if is_clear(world, self.upper_floor)? => Phase::Descending,
            Phase::Descending if arrived => Phase::Loading,
            phase => phase,
        };
        run_belt(world, self.belt, matches!(self.phase, Phase::Loading | Phase::Unloading))
    }
}

/// A short conveyor on a hinge, which tilts down to drop a parcel into the bin below.
struct Flap {
    tag: u64,
    hinge: JointId,
    scanner: ShapeId,
    open: bool,
}

impl Flap {
    /// Adds the flap at `x`, with a fixed conveyor before the flap.
    fn new(world: &mut World, x: f32, tag: u64) -> Result<Self> {
        add_conveyor(world, Body::fixed(), [x - 2.0, x], UPPER_LEVEL)?;
        // Like the lift's deck, the flap has 2 cm of clearance at each end, so that its rollers rub on nothing.
        let (flap, _) = add_conveyor(world, Body::dynamic().mass(10.0), [x + 0.02, x + 1.18], UPPER_LEVEL)?;
        let pivot = world.body(flap)?.position();
        let hinge = world.add_joint(Joint::revolute(None, flap, pivot))?;
        let scanner = add_sensor(world, [x - 0.2, x - 0.1], [UPPER_LEVEL, UPPER_LEVEL + 0.5])?;
        Ok(Self { tag, hinge, scanner, open: false })
    }

    fn control(&mut self, world: &mut World) -> Result {
        // The flap changes only when the next parcel reaches the scanner. The parcel ahead has left the flap by then.
        for event in world.events() {
            if let Event::SensorBegin { sensor, visitor, .. } = event
                && sensor.shape.id == self.scanner
            {
                self.open = visitor.body.tag == self.tag;
            }
        }
        let target = if self.open { -0.9 } else { 0.0 };
        let speed = 20.0 * (target - world.joint(self.hinge)?.angle());
        world.joint_mut(self.hinge)?.set_motor(Motor::new(speed, 2_000.0))
    }
}

/// Adds a bin whose left wall is at `x`. Returns the sensor inside the bin.
fn add_bin(world: &mut World, x: f32) -> Result<ShapeId> {
    let walls = Shape::chain([[0.0, 2.0], [0.0, 0.0], [3.0, 0.0], [3.0, 2.0]]);
    world.add_body(Body::fixed().at([x, 0.0]).shape(walls))?;
    add_sensor(world, [x, x + 3.0], [0.0, 1.5])
}

#[derive(Default)]
struct Outcome {
    /// The tag of each parcel that entered the factory.
    ordered: Vec<u64>,
    /// For each bin, the tags of the parcels that came to rest there.
    delivered: [Vec<u64>; 3],
    left_on_line: usize,
    seconds: f64,
}

fn run_factory(seed: u64) -> Result<Outcome> {
    let mut world = World::new([0.0, -9.81]);
    let mut merge = Merge::new(&mut world)?;
    let (_, collector) = add_conveyor(&mut world, Body::fixed(), [0.0, 4.0], 0.0)?;
    let mut lift = Lift::new(&mut world)?;
    let mut flaps = [Flap::new(&mut world, 15.0, BIN_TAGS[0])?, Flap::new(&mut world, 18.2, BIN_TAGS[1])?];
    // A parcel that passes both flaps falls off the end of the line, into the last bin.
    add_conveyor(&mut world, Body::fixed(), [19.4, 21.4], UPPER_LEVEL)?;
    let bins = [add_bin(&mut world, 14.8)?, add_bin(&mut world, 18.0)?, add_bin(&mut world, 21.2)?];

    let mut rng = Rng::with_seed(seed);
    let mut outcome = Outcome::default();
    // The time limit, an hour, ends the run if the line jams.
    while outcome.delivered.iter().map(Vec::len).sum::<usize>() < PARCELS && world.time() < 3600.0 {
        for feeder in &merge.feeders {
            if outcome.ordered.len() < PARCELS && is_clear(&world, feeder.entry)? {
                outcome.ordered.push(feeder.add_parcel(&mut world, &mut rng)?);
            }
        }

        world.step(DT)?;

        // Control runs against the flow: the lift can stop the collector, and the collector can stop the feeders.
        for flap in &mut flaps {
            flap.control(&mut world)?;
        }
        lift.control(&mut world)?;
        let collector_running = lift.phase == Phase::Loading || is_clear(&world, lift.doorway)?;
        run_belt(&mut world, collector, collector_running)?;
        merge.control(&mut world, collector_running)?;

        // A parcel that has fallen asleep in a bin is delivered, and leaves the world.
        for (&bin, delivered) in bins.iter().zip(&mut outcome.delivered) {
            let parcels: Vec<_> = world.shape(bin)?.visitors().map(|visitor| visitor.body).collect();
            for parcel in parcels {
                if !world.body(parcel.id)?.is_awake() {
                    world.remove_body(parcel.id)?;
                    delivered.push(parcel.tag);
                }
            }
        }
    }
    outcome.left_on_line = world.bodies().filter(|body| BIN_TAGS.contains(&body.tag())).count();
    outcome.seconds = world.time();
    Ok(outcome)
}

fn main() -> Result {
    let outcome = run_factory(1)?;
    println!("{} parcels entered the factory, which ran for {:.0} s.", outcome.ordered.len(), outcome.seconds);
    for (bin, delivered) in BIN_TAGS.iter().zip(&outcome.delivered) {
        let wrong = delivered.iter().filter(|&tag| tag != bin).count();
        println!("Bin {bin} received {} parcels, of which {wrong} had another tag.", delivered.len());
    }
    println!("{} parcels are left on the line.", outcome.left_on_line);
    Ok(())
}

#[test]
fn every_parcel_reaches_the_bin_for_its_tag() -> Result {
    let outcome = run_factory(1)?;
    assert_eq!(outcome.ordered.len(), PARCELS);
    assert_eq!(outcome.left_on_line, 0);
    for (bin, delivered) in BIN_TAGS.into_iter().zip(outcome.delivered) {
        let expected: Vec<u64> = outcome.ordered.iter().copied().filter(|&tag| tag == bin).collect();
        assert_eq!(delivered, expected, "bin {bin} has all of its own parcels, and no others");
    }
    Ok(())
}
