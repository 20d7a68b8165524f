//! Soft bodies: the names of their cells, the cell that a joint holds, and the actions on them.

use stun2d::{BodyId, BodyRef, SoftBodyId, SoftBodyRef, Vec2, World};

use super::Stage;
use super::fault::{Fault, Outcome};
use super::names::{Name, Named};
use super::script::Deed;
use crate::Error;

impl Named for SoftBodyId {
    const KIND: &'static str = "soft body";

    fn is_in(self, world: &World) -> bool {
        world.soft_body(self).is_ok()
    }
}

/// What the name at one end of a joint or a cord stands for.
#[derive(Clone, Copy)]
pub(super) enum Holder<'w> {
    Rigid(BodyRef<'w>),
    /// With any one of its cells, which shows that it has some left.
    Soft(SoftBodyRef<'w>, BodyRef<'w>),
}

impl<'w> Holder<'w> {
    pub fn center(self) -> Vec2 {
        match self {
            Self::Rigid(body) => body.center(),
            Self::Soft(soft, _) => soft.center(),
        }
    }

    /// Where a point of its own frame is now.
    pub fn world_point(self, local: Vec2) -> Vec2 {
        let body = match self {
            Self::Rigid(body) => body,
            Self::Soft(soft, any) => {
                let distance = |cell: &BodyRef<'_>| (cell.transform() * local).distance(cell.center());
                soft.cells().min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(any)
            }
        };
        body.transform() * local
    }

    /// The body to hold at a point of the world. The default point is its centre of mass.
    pub fn body_at(self, point: Option<Vec2>) -> BodyId {
        match self {
            Self::Rigid(body) => body.id(),
            Self::Soft(soft, any) => soft.cell_at(point.unwrap_or_else(|| soft.center())).unwrap_or(any).id(),
        }
    }
}

impl Stage {
    /// The names and ids of the soft bodies that are in the world, in order of creation.
    pub fn soft_bodies(&self) -> impl Iterator<Item = (&str, SoftBodyId)> {
        self.soft_bodies.present(&self.world)
    }

    /// The soft body of this name, if it is in the world now.
    pub fn soft_body_id(&self, name: &str) -> Option<SoftBodyId> {
        self.soft_bodies.bearer(name, &self.world)
    }

    /// Pins the name of a soft body that the scene creates. It is also the stem of the names of its cells and bonds.
    pub(super) fn define_soft_body(&mut self, given: Option<&str>) -> Name {
        let name = self.soft_bodies.define(given);
        let text = self.soft_bodies.text(name);
        self.bodies.define(Some(&text));
        self.joints.define(Some(&text));
        name
    }

    /// The body of this name, or else the soft body.
    pub(super) fn holder(&self, name: Name) -> Outcome<Holder<'_>> {
        match self.body(name) {
            Ok(id) => Ok(Holder::Rigid(self.world.body(id)?)),
            Err(absent) => self.soft_body_id(&self.bodies.text(name)).and_then(|id| self.soft_holder(id)).ok_or(absent),
        }
    }

    pub(super) fn soft_holder(&self, id: SoftBodyId) -> Option<Holder<'_>> {
        let soft = self.world.soft_body(id).ok()?;
        Some(Holder::Soft(soft, soft.cells().next()?))
    }

    /// Prepares a `set_pressure` action.
    pub(super) fn prepare_pressure(&mut self, soft_body: &str, pressure: f32) -> Result<Deed, Error> {
        let name = self.soft_bodies.resolve("soft_body", soft_body)?;
        Ok(Box::new(move |Stage { world, soft_bodies, .. }| {
            let id = soft_bodies.id(name, world)?;
            // A skin that refuses even the pressure that it has is cut, and a cut must not stop the script.
            if world.soft_body(id)?.definition().pressure.is_some_and(|old| world.set_pressure(id, old).is_err()) {
                return Err(Fault::Absent { kind: "whole skin", name: soft_bodies.text(name) });
            }
            Ok(world.set_pressure(id, pressure)?)
        }))
    }

    /// Prepares the `liquid` and `soft_body` keys of a `remove` action.
    pub(super) fn prepare_soft_removal(&mut self, liquid: Option<&str>, soft: Option<&str>) -> Result<Deed, Error> {
        let liquid = liquid.map(|name| self.liquids.resolve("liquid", name)).transpose()?;
        let soft = soft.map(|name| self.soft_bodies.resolve("soft_body", name)).transpose()?;
        Ok(Box::new(move |Stage { world, liquids, soft_bodies, .. }| {
            let liquid = liquid.map_or(Ok(()), |name| Ok(world.remove_liquid(liquids.id(name, world)?)?));
            liquid.and(soft.map_or(Ok(()), |name| Ok(world.remove_soft_body(soft_bodies.id(name, world)?)?)))
        }))
    }
}
