//! A chunk of a level that is switched off and on wakes only if something has changed.

use crate::common::*;
use stun2d::{Belt, Body, BodyId, Event, Field, Joint, Result, Shape, Water, World};

struct Chunk {
    world: World,
    tiles: Vec<BodyId>,
    pile: Vec<BodyId>,
    chain: Vec<BodyId>,
    raft: BodyId,
}

impl Chunk {
    /// A pile on tiles, a chain that hangs from a static beam, and a raft, all asleep.
    fn new() -> Result<Self> {
        let mut world = earth();
        let tile = |x: i32| Body::fixed().at([x as f32, -0.5]).shape(Shape::rect(1.0, 1.0).events(true));
        let mut tiles: Vec<_> = (-4..=4).map(|x| add(&mut world, tile(x))).collect();
        let pile = pyramid(&mut world, 0.0, 4);
        let mut holder = add(&mut world, Body::fixed().at([10.0, 9.0]));
        tiles.push(holder);
        let mut chain = Vec::new();
        for y in [8.0, 7.0, 6.0] {
            let link = add(&mut world, Body::dynamic().at([10.0, y]).shape(Shape::circle(0.2)));
            world.add_joint(Joint::revolute(holder, link, [10.0, y + 0.5]))?;
            chain.push(link);
            holder = link;
        }
        world.add_water(Water::rect([20.0, -5.0], [30.0, 0.0]))?;
        let raft = add(&mut world, Body::dynamic().at([25.0, 0.0]).shape(Shape::rect(2.0, 0.5).density(0.5)));
        run(&mut world, 240);
        assert_eq!(world.counts().awake_bodies, 0);
        Ok(Self { world, tiles, pile, chain, raft })
    }

    fn switch(&mut self, enabled: bool, seed: u64) {
        let mut all: Vec<_> = self.world.bodies().map(|body| body.id()).collect();
        fastrand::Rng::with_seed(seed).shuffle(&mut all);
        for body in all {
            self.world.body_mut(body).unwrap().set_enabled(enabled);
            assert_eq!(self.world.validate(), Ok(()));
        }
    }

    /// Whether the pile, the chain and the raft are awake, after an edit to the chunk while it is off.
    fn awake_after(mut self, edit: impl FnOnce(&mut Self) -> Result) -> [bool; 3] {
        self.switch(false, 1);
        run(&mut self.world, 2);
        edit(&mut self).unwrap();
        self.switch(true, 2);
        run(&mut self.world, 1);
        [self.pile[0], self.chain[1], self.raft].map(|body| self.world.body(body).unwrap().is_awake())
    }
}

fn count(events: &[Event], is_wanted: fn(&Event) -> bool) -> usize {
    events.iter().filter(|event| is_wanted(event)).count()
}

#[test]
fn a_chunk_sleeps_through_being_switched_in_any_order() -> Result {
    for seed in 0..20 {
        let mut chunk = Chunk::new()?;
        let poses = |world: &World| world.bodies().map(|body| body.transform()).collect::<Vec<_>>();
        let before = poses(&chunk.world);
        chunk.switch(false, seed);
        let mut events = run(&mut chunk.world, seed as usize % 3);
        if seed % 4 == 1 {
            chunk.world = World::load(&chunk.world.save(&[]))?.world;
        }
        chunk.switch(true, !seed);
        assert!(seed % 3 == 0 || chunk.world.counts().awake_bodies == 0, "seed {seed}");
        for _ in 0..3 {
            events.extend(run(&mut chunk.world, 1));
            assert_eq!(chunk.world.counts().awake_bodies, 0, "seed {seed}");
        }
        assert_eq!(poses(&chunk.world), before, "seed {seed}");
        let ends = count(&events, |event| matches!(event, Event::ContactEnd { .. }));
        assert_eq!(count(&events, |event| matches!(event, Event::ContactBegin { .. })), ends, "seed {seed}");
        assert_eq!(ends == 0, seed % 3 == 0);
        assert!(chunk.world.body(chunk.pile[0])?.contacts().count() >= 2);

        chunk.tiles.iter().try_for_each(|&tile| chunk.world.remove_body(tile))?;
        assert_eq!(chunk.world.counts().awake_bodies, chunk.pile.len() + chunk.chain.len());
    }
    Ok(())
}

#[test]
fn what_has_changed_while_a_chunk_was_off_wakes_what_it_acts_on() -> Result {
    let [pile, chain, raft] = [[true, false, false], [false, true, false], [false, false, true]];
    assert_eq!(Chunk::new()?.awake_after(|it| it.world.remove_body(it.tiles[4])), pile);
    assert_eq!(Chunk::new()?.awake_after(|it| it.world.body_mut(it.tiles[4])?.set_position([0.0, -0.52])), pile);
    assert_eq!(Chunk::new()?.awake_after(|it| it.world.body_mut(it.pile[9])?.set_velocity([1.0, 0.0])), pile);
    assert_eq!(Chunk::new()?.awake_after(|it| it.world.remove_body(it.chain[0])), chain);
    assert_eq!(
        Chunk::new()?.awake_after(|it| it.world.body_mut(it.chain[2]).map(|mut link| link.set_awake(true))),
        chain
    );
    assert_eq!(Chunk::new()?.awake_after(|it| it.world.set_gravity([1.0, -9.0])), [true; 3]);
    let start_belt = |it: &mut Chunk| {
        let shape = it.world.body(it.tiles[4])?.shapes().map(|shape| shape.id()).collect::<Vec<_>>()[0];
        it.world.shape_mut(shape)?.set_belts(&[Belt::new(1.0)])
    };
    assert_eq!(Chunk::new()?.awake_after(start_belt), pile);
    let blow = |it: &mut Chunk| it.world.add_field(Field::uniform([9.0, 0.0], [11.0, 9.0], [3.0, 0.0])).map(drop);
    assert_eq!(Chunk::new()?.awake_after(blow), chain);
    let drain = |it: &mut Chunk| it.world.remove_water(it.world.waters().map(|(id, _)| id).collect::<Vec<_>>()[0]);
    assert_eq!(Chunk::new()?.awake_after(drain), raft);
    Ok(())
}

#[test]
fn a_shift_of_the_origin_leaves_a_dry_chunk_asleep() -> Result {
    assert_eq!(Chunk::new()?.awake_after(|it| it.world.shift_origin([100.3, 7.0]))[..2], [false; 2]);
    Ok(())
}

#[test]
fn crates_that_come_back_without_their_floor_fall() -> Result {
    let mut chunk = Chunk::new()?;
    chunk.switch(false, 0);
    run(&mut chunk.world, 1);
    chunk.pile.iter().try_for_each(|&body| chunk.world.body_mut(body).map(|mut body| body.set_enabled(true)))?;
    assert_resumes(&mut chunk.world, 60);
    assert_near!(chunk.world.body(chunk.pile[0])?.velocity().y, -G, 0.01);
    Ok(())
}
