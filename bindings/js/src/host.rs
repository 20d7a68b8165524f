//! A world and a prefab, with those of their methods that are not in the table of calls.

use bytemuck::{Zeroable, cast_slice};
use stun2d_facade::{Contact, Drawing, Event, Figure, Hit, Level, Prefab, Reading, Reply, World, Writing};
use wasm_bindgen::prelude::*;

use crate::error::Result;
use crate::lines;

// The TypeScript reads these records as rows of so many 32-bit words.
const _: () = assert!(size_of::<Contact>() == 4 * 28 && size_of::<Event>() == 4 * 28);
const _: () = assert!(size_of::<Figure>() == 4 * 12 && size_of::<Hit>() == 4 * 16);

#[wasm_bindgen]
extern "C" {
    /// An object whose method edits a contact in place, and never throws.
    pub type Hook;

    #[wasm_bindgen(method)]
    fn edit(this: &Hook, contact: *mut Contact);
}

/// A world, and what JavaScript has yet to collect from it.
#[wasm_bindgen]
pub struct Host {
    pub(crate) world: World,
    pub(crate) reply: stun2d_facade::Result<Reply>,
    drawing: Drawing,
}

/// A prefab.
#[wasm_bindgen]
pub struct Template(Prefab);

impl From<World> for Host {
    fn from(world: World) -> Self {
        Self { world, reply: Ok(Reply::None), drawing: Drawing::default() }
    }
}

#[wasm_bindgen]
impl Host {
    pub fn create(settings: &str) -> Result<Self> {
        Ok(World::new(settings)?.into())
    }

    #[wasm_bindgen(js_name = fromScene)]
    pub fn from_scene(text: &str) -> Result<Self> {
        Ok(World::from_scene(text)?.into())
    }

    pub fn load(snapshot: &[u8]) -> Result<Self> {
        Ok(World::load(snapshot)?.into())
    }

    pub fn save(&self) -> Vec<u8> {
        self.world.save()
    }

    pub fn restore(&mut self, snapshot: &[u8]) -> Result {
        Ok(self.world.restore(snapshot)?)
    }

    #[wasm_bindgen(js_name = toScene)]
    pub fn to_scene(&self) -> Vec<String> {
        lines(&Level::from_world(&self.world))
    }

    pub fn copy(&self) -> Self {
        self.world.clone().into()
    }

    #[wasm_bindgen(js_name = copyFrom)]
    pub fn copy_from(&mut self, source: &Self) {
        self.world.clone_from(&source.world);
    }

    pub fn diff(&self, other: &Self) -> Vec<String> {
        self.world.diff(&other.world)
    }

    pub fn step(&mut self, dt: Option<f32>, hook: Option<Hook>) -> Result {
        let mut edit = hook.map(|hook| move |contact: &mut Contact| hook.edit(contact));
        Ok(self.world.step(dt, edit.as_mut().map(|edit| edit as _))?)
    }

    pub fn events(&self) -> Vec<u32> {
        cast_slice(&Vec::from_iter(self.world.events())).to_vec()
    }

    #[wasm_bindgen(js_name = readPoses)]
    pub fn read_poses(&self, bodies: &[u64], rows: &mut [f32], blend: Option<f32>) -> Result {
        Ok(self.world.read(blend.map_or(Reading::Pose, Reading::PoseAt), bodies, rows.as_chunks_mut().0)?)
    }

    #[wasm_bindgen(js_name = readVelocities)]
    pub fn read_velocities(&self, bodies: &[u64], rows: &mut [f32]) -> Result {
        Ok(self.world.read(Reading::Velocity, bodies, rows.as_chunks_mut().0)?)
    }

    /// `writing` is the number of a variant of [`Writing`].
    pub fn write(&mut self, writing: usize, bodies: &[u64], rows: &[f32]) -> Result {
        let writing = [Writing::Pose, Writing::Velocity, Writing::Force, Writing::Impulse][writing];
        Ok(self.world.write(writing, bodies, rows.as_chunks().0)?)
    }

    #[wasm_bindgen(js_name = addParticles)]
    pub fn add_particles(&mut self, liquid: u64, points: &[f32], velocities: &[f32]) -> Result {
        Ok(self.world.add_particles(liquid, points.as_chunks().0, velocities.as_chunks().0)?)
    }

    #[wasm_bindgen(js_name = castRays)]
    pub fn cast_rays(&self, rays: &[f32], filter: Option<String>) -> Result<Vec<u32>> {
        let (rays, _) = rays.as_chunks();
        let mut hits = vec![Hit::zeroed(); rays.len()];
        self.world.cast_rays(rays, filter.as_deref(), &mut hits)?;
        Ok(cast_slice(&hits).to_vec())
    }

    /// Draws the world, and gives the figures.
    pub fn draw(&mut self, blend: f32, contacts: bool) -> Vec<u32> {
        self.world.draw(blend, contacts, &mut self.drawing);
        cast_slice(&self.drawing.figures).to_vec()
    }

    /// The points of the last drawing.
    #[wasm_bindgen(js_name = drawnPoints)]
    pub fn drawn_points(&self) -> Vec<f32> {
        self.drawing.points.as_flattened().to_vec()
    }

    pub fn spawn(&mut self, template: &Template, placement: &str) -> Result<String> {
        Ok(self.world.spawn(&template.0, placement)?)
    }
}

#[wasm_bindgen]
impl Template {
    #[wasm_bindgen(js_name = fromScene)]
    pub fn from_scene(text: &str) -> Result<Self> {
        Ok(Self(Prefab::from_scene(text)?))
    }

    #[wasm_bindgen(js_name = fromWorld)]
    pub fn from_world(host: &Host) -> Self {
        Self(Prefab::from_world(&host.world))
    }

    #[wasm_bindgen(js_name = fromBodies)]
    pub fn from_bodies(host: &Host, bodies: &[u64], x: f32, y: f32) -> Result<Self> {
        Ok(Self(Prefab::from_bodies(&host.world, bodies, [x, y])?))
    }

    pub fn warnings(&self) -> Vec<String> {
        self.0.warnings().to_vec()
    }
}
