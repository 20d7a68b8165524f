//! The bodies, in terms that suit both engines. All ground has its top at y = 0.

use bevy::math::Vec2;

pub const AWAKE: usize = 5000;
pub const SLEEPING: usize = 50_000;

/// Something to spawn. Dynamic ones are 1 m across.
#[derive(Clone, Copy)]
pub enum Thing {
    Wall { center: Vec2, size: Vec2 },
    Crate { center: Vec2, can_sleep: bool },
    Ball { center: Vec2 },
}

/// The bodies that stay awake.
#[derive(Clone, Copy, Debug)]
pub enum Crowd {
    /// Standing pyramids of ten rows.
    Pyramids,
    /// Crates and balls that fall into a bin, and are still settling while they are timed.
    Heap,
}

impl Crowd {
    pub fn things(self) -> Vec<Thing> {
        match self {
            Self::Pyramids => {
                let crates = (0..).flat_map(|index| pyramid(12.0 * index as f32 + 1.0));
                crates.take(AWAKE).chain([ground(0.0, 1200.0)]).collect()
            }
            Self::Heap => {
                let body = |index: usize| {
                    let (column, row) = (index % 250, index / 250);
                    let center = Vec2::new(1.0 + 1.3 * column as f32 + 0.4 * (row % 2) as f32, 1.0 + 1.5 * row as f32);
                    if index.is_multiple_of(3) {
                        Thing::Ball { center }
                    } else {
                        Thing::Crate { center, can_sleep: false }
                    }
                };
                let wall = |x: f32| Thing::Wall { center: Vec2::new(x, 30.0), size: Vec2::new(1.0, 60.0) };
                (0..AWAKE).map(body).chain([ground(0.0, 326.0), wall(-0.5), wall(326.5)]).collect()
            }
        }
    }
}

fn pyramid(left: f32) -> impl Iterator<Item = Thing> {
    (0..10_u8).flat_map(move |row| {
        (0..10 - row).map(move |column| {
            let center = Vec2::new(left + 1.05 * (f32::from(column) + 0.5 * f32::from(row)), 0.5 + f32::from(row));
            Thing::Crate { center, can_sleep: false }
        })
    })
}

fn ground(left: f32, width: f32) -> Thing {
    Thing::Wall { center: Vec2::new(left + 0.5 * width, -0.5), size: Vec2::new(width, 1.0) }
}

/// Crates that rest apart on shelves, away from the crowd.
pub fn sleepers(count: usize) -> impl Iterator<Item = Thing> {
    const PER_SHELF: usize = 500;
    let height = |shelf: usize| 100.0 + 3.0 * shelf as f32;
    let shelves = (0..count.div_ceil(PER_SHELF))
        .map(move |shelf| Thing::Wall { center: Vec2::new(500.0, height(shelf) - 0.5), size: Vec2::new(1004.0, 1.0) });
    let crates = (0..count).map(move |index| {
        let center = Vec2::new(2.0 * (index % PER_SHELF) as f32, height(index / PER_SHELF) + 0.5);
        Thing::Crate { center, can_sleep: true }
    });
    shelves.chain(crates)
}
