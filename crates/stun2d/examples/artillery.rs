//! An artillery game for two computer players, on land that shells dig and build.
//!
//! Each player tries shots with `predict`, in a wind that changes every turn, and then aims a little badly. A bomb carves
//! a crater and blasts the tanks. Every third shell is earth, which buries what it hits. Loose ground falls.

use fastrand::Rng;
use stun2d::{Aabb, Body, BodyId, Event, Explosion, Field, Outline, QueryFilter, Result, Shape, Vec2, World};

const DT: f32 = 1.0 / 60.0;
/// A shell flies for at most this many steps.
const FLIGHT_STEPS: u32 = 600;
const CRATER_RADIUS: f32 = 1.5;
const BLAST_RADIUS: f32 = 5.0;
const HALF_WIDTH: f32 = 40.0;
/// The screen draws the land in strips of this width, and makes a new mesh only for a strip that has changed.
const STRIP_WIDTH: f32 = 10.0;

struct Game {
    world: World,
    land: BodyId,
    tanks: [BodyId; 2],
    health: [f32; 2],
    /// For each strip of land: its box, and the outlines that are drawn.
    strips: Vec<(Aabb, Vec<Outline>)>,
    rng: Rng,
}

/// What happened in a turn.
struct Shot {
    /// Where the aiming line ended, and where the shell burst. A shell that leaves the level has neither.
    predicted: Option<Vec2>,
    burst: Option<Vec2>,
    strips_redrawn: usize,
}

impl Game {
    fn new(seed: u64) -> Result<Self> {
        let (mut world, mut rng) = (World::new([0.0, -9.81]), Rng::with_seed(seed));
        world.set_bounds(Aabb::new([-HALF_WIDTH, -40.0], [HALF_WIDTH, 200.0]))?;

        // A hill stands between two plains. The anchor is too deep to dig out, so the land keeps its id.
        let height = |x: f32| (8.0 - 0.05 * x * x).max(0.0);
        let surface = (-20..=20).map(|place| 2.0 * place as f32).map(|x| [x, height(x) + 0.3 * rng.f32()]);
        let ground = Shape::polygon(surface.chain([[HALF_WIDTH, -30.0], [-HALF_WIDTH, -30.0]]));
        let land = world.add_body(Body::fixed().shape(ground).cuttable(true).anchors([[0.0, -29.0]]))?;

        let tank = |x: f32| Body::dynamic().at([x, 1.0]).mass(20.0).cuttable(false).shape(Shape::rect(2.0, 0.8));
        let tanks = [world.add_body(tank(-25.0))?, world.add_body(tank(25.0))?];
        let lefts = (0..(2.0 * HALF_WIDTH / STRIP_WIDTH) as u32).map(|strip| strip as f32 * STRIP_WIDTH - HALF_WIDTH);
        let strips = lefts.map(|x| (Aabb::new([x, -30.0], [x + STRIP_WIDTH, 50.0]), Vec::new())).collect();

        let mut game = Self { world, land, tanks, health: [100.0; 2], strips, rng };
        game.settle()?;
        game.redraw(game.world.body(land)?.aabb())?;
        Ok(game)
    }

    fn winner(&self) -> Option<usize> {
        let has_lost = |player: &usize| self.health[*player] <= 0.0 || self.world.body(self.tanks[*player]).is_err();
        (0..2).find(has_lost).map(|loser| 1 - loser)
    }

    fn take_turn(&mut self, turn: usize) -> Result<Shot> {
        let (player, wind) = (turn % 2, [4.0 * self.rng.f32() - 2.0, 0.0]);
        let wind = self.world.add_field(Field::uniform([-HALF_WIDTH, 12.0], [HALF_WIDTH, 200.0], wind))?;
        let shaky_hand = Vec2::new(self.rng.f32() - 0.5, self.rng.f32() - 0.5);
        let shell = self.shell(player, self.best_velocity(player)? + shaky_hand)?;
        let predicted = self.landing(player, &shell)?;
        let burst = self.fire(player, shell)?;
        self.world.remove_field(wind)?;

        let changed = match burst {
            Some(point) if turn % 3 == 2 => {
                self.world.fill(self.land, &Shape::circle(CRATER_RADIUS).offset(point))?.changed
            }
            Some(point) => self.explode(point)?,
            None => Aabb::EMPTY,
        };
        self.settle()?;
        Ok(Shot { predicted, burst, strips_redrawn: self.redraw(changed)? })
    }

    /// A shell that starts inside its tank. A buried tank therefore shoots itself free.
    fn shell(&self, player: usize, velocity: Vec2) -> Result<Body> {
        let muzzle = self.world.body(self.tanks[player])?.center();
        Ok(Body::dynamic().at(muzzle).velocity(velocity).shape(Shape::circle(0.1).events(true)))
    }

    /// The end of the aiming line.
    fn landing(&self, player: usize, shell: &Body) -> Result<Option<Vec2>> {
        let path = self.world.predict(shell, FLIGHT_STEPS, DT, QueryFilter::new().without(self.tanks[player]))?;
        Ok(path.hits.first().map(|hit| hit.point))
    }

    /// Of a fan of shots, the one that lands nearest to the other tank.
    fn best_velocity(&self, player: usize) -> Result<Vec2> {
        let (own, target) = (self.world.body(self.tanks[player])?, self.world.body(self.tanks[1 - player])?);
        let toward = (target.center().x - own.center().x).signum();
        let (mut least_miss, mut best) = (f32::MAX, Vec2::new(0.0, 20.0));
        for velocity in (10..40).map(|across| Vec2::new(toward * 0.5 * across as f32, 20.0)) {
            let landing = self.landing(player, &self.shell(player, velocity)?)?;
            let miss = landing.map_or(f32::MAX, |point| point.distance(target.center()));
            if miss < least_miss {
                (least_miss, best) = (miss, velocity);
            }
        }
        Ok(best)
    }

    /// Steps until the shell hits something, and gives that point.
    fn fire(&mut self, player: usize, shell: Body) -> Result<Option<Vec2>> {
        let shell = self.world.add_body(shell)?;
        self.world.ignore_pair(shell, self.tanks[player], true)?;
        while self.world.body(shell).is_ok_and(|shell| shell.is_awake()) {
            self.world.step(DT)?;
            while let Some(event) = self.world.next_event() {
                if let Event::Hit { point, .. } = event {
                    return self.world.remove_body(shell).map(|()| Some(point));
                }
            }
        }
        Ok(None)
    }

    /// The crater comes first, so that the ground which it removes gives no cover. Gives the box in which the land has changed.
    fn explode(&mut self, point: Vec2) -> Result<Aabb> {
        let carvings = self.world.carve(&Shape::circle(CRATER_RADIUS).offset(point))?;
        for blast in self.world.explode(Explosion::new(point, BLAST_RADIUS, 50.0))? {
            if let Some(player) = self.tanks.iter().position(|&tank| tank == blast.body.id) {
                self.health[player] -= 0.5 * blast.impulse.length();
            }
        }
        Ok(carvings.iter().find(|carving| carving.body.id == self.land).map_or(Aabb::EMPTY, |it| it.changed))
    }

    /// Steps until everything rests, for at most 20 s.
    fn settle(&mut self) -> Result {
        for _ in 0..1200 {
            self.world.step(DT)?;
            if self.world.awake_bodies().next().is_none() {
                break;
            }
        }
        Ok(())
    }

    /// Gives the number of strips that needed a new mesh.
    fn redraw(&mut self, changed: Aabb) -> Result<usize> {
        let (land, mut redrawn) = (self.world.body(self.land)?, 0);
        for (strip, outlines) in self.strips.iter_mut().filter(|(strip, _)| strip.overlaps(changed)) {
            *outlines = land.outlines_in(*strip)?;
            redrawn += 1;
        }
        Ok(redrawn)
    }

    /// Plays until a tank is destroyed or falls off the land, or for at most 60 turns.
    fn play(&mut self) -> Result<Vec<Shot>> {
        let mut shots = Vec::new();
        while self.winner().is_none() && shots.len() < 60 {
            shots.push(self.take_turn(shots.len())?);
        }
        Ok(shots)
    }
}

fn main() -> Result {
    let mut game = Game::new(1)?;
    for (turn, Shot { predicted, burst, strips_redrawn }) in game.play()?.into_iter().enumerate() {
        match predicted.zip(burst) {
            Some((predicted, burst)) => println!(
                "Player {} hits at x = {:.1} m, {:.0} mm from the aiming line. Strips to redraw: {strips_redrawn}.",
                turn % 2,
                burst.x,
                1e3 * predicted.distance(burst)
            ),
            None => println!("Player {} misses the land.", turn % 2),
        }
    }
    match game.winner() {
        Some(winner) => println!("Player {winner} wins, with {:.0}% of health.", game.health[winner]),
        None => println!("It is a draw."),
    }
    Ok(())
}

#[test]
fn shells_land_where_they_were_aimed_until_a_player_wins() -> Result {
    for seed in 1..4 {
        let mut game = Game::new(seed)?;
        let shots = game.play()?;
        assert!(shots.len() > 3 && game.winner().is_some(), "seed {seed}: {} shots", shots.len());
        for Shot { predicted, burst, .. } in shots {
            let error = predicted.zip(burst).map(|(predicted, burst)| predicted.distance(burst));
            assert!(error.map_or(predicted == burst, |error| error < 0.05), "seed {seed}: {predicted:?}, {burst:?}");
        }
        let drawn: f32 = game.strips.iter().flat_map(|(_, outlines)| outlines).map(Outline::area).sum();
        assert!((drawn - game.world.body(game.land)?.area()).abs() < 0.1, "seed {seed}");
    }
    Ok(())
}
