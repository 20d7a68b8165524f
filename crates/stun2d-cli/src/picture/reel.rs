//! Keeps sketches of chosen steps of a run, within a budget of memory.

use std::rc::Rc;

use super::sketch::{Figure, Layer, Sketch};

/// Seconds for which a frame is shown when the run plays at its true speed.
const FRAME_TIME: f64 = 1.0 / 30.0;
/// Seconds for which a frame is shown at most. A run with more time between frames plays fast, not jerkily.
const LONGEST_FRAME_TIME: f64 = 1.0 / 15.0;
/// A run too brief for this many frames plays in slow motion.
const FEWEST_FRAMES: u64 = 30;
/// Twenty seconds at the true speed. More makes a file that is too big to share.
const MOST_FRAMES: u64 = 600;
/// When the sketches need more bytes than this, every other one is dropped.
const MOST_BYTES: usize = 256 << 20;

/// A sketch on a reel. Shots share their ground for as long as it stays the same.
pub struct Shot {
    step: u64,
    pub ground: Rc<Layer>,
    pub rest: Layer,
}

impl Shot {
    pub fn figures(&self) -> impl Iterator<Item = &Figure> + Clone {
        self.ground.figures().iter().chain(self.rest.figures())
    }
}

/// The start of a run, its end and, for an animation, evenly spaced moments in between.
pub struct Reel {
    shots: Vec<Shot>,
    last_step: u64,
    /// Steps from shot to shot.
    stride: u64,
    /// Seconds in a step; none for a still picture.
    dt: Option<f64>,
    bytes: usize,
    pub(super) most_bytes: usize,
}

impl Reel {
    pub fn still(steps: u64) -> Self {
        Self { shots: Vec::new(), last_step: steps, stride: steps.max(1), dt: None, bytes: 0, most_bytes: MOST_BYTES }
    }

    pub fn animation(steps: u64, dt: f32) -> Self {
        let true_speed = (FRAME_TIME / f64::from(dt)).round() as u64;
        let stride = true_speed.min(steps / FEWEST_FRAMES).max(steps.div_ceil(MOST_FRAMES)).max(1);
        Self { stride, dt: Some(dt.into()), ..Self::still(steps) }
    }

    pub fn wants(&self, step: u64) -> bool {
        step.is_multiple_of(self.stride) || step == self.last_step
    }

    pub fn push(&mut self, step: u64, Sketch { mut ground, mut rest }: Sketch) {
        let ground = match self.shots.last() {
            Some(before) if *before.ground == ground => Rc::clone(&before.ground),
            _ => {
                ground.shrink_to_fit();
                self.bytes += ground.bytes();
                Rc::new(ground)
            }
        };
        rest.shrink_to_fit();
        self.bytes += rest.bytes();
        self.shots.push(Shot { step, ground, rest });
        while self.bytes > self.most_bytes && self.shots.len() > 2 {
            self.thin_out();
        }
    }

    fn thin_out(&mut self) {
        self.stride = self.stride.saturating_mul(2);
        let shots = std::mem::take(&mut self.shots);
        self.shots = shots.into_iter().filter(|shot| self.wants(shot.step)).collect();
        let same_ground = self.shots.chunk_by(|a, b| Rc::ptr_eq(&a.ground, &b.ground));
        self.bytes = same_ground.map(|shots| shots[0].ground.bytes()).sum();
        self.bytes += self.shots.iter().map(|shot| shot.rest.bytes()).sum::<usize>();
    }

    /// Every shot. There is at least one once the run is over.
    pub fn all(&self) -> &[Shot] {
        &self.shots
    }

    /// The shots that the picture shows.
    pub fn shown(&self) -> &[Shot] {
        if self.dt.is_some() { &self.shots } else { &self.shots[self.shots.len() - 1..] }
    }

    pub fn last(&self) -> &Shot {
        &self.shots[self.shots.len() - 1]
    }

    /// Seconds for which each frame of an animation is shown.
    pub fn frame_time(&self) -> f64 {
        (self.stride as f64 * self.dt.unwrap_or(0.0)).clamp(FRAME_TIME, LONGEST_FRAME_TIME)
    }
}
