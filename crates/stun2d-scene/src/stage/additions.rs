//! Adds bodies, soft bodies and joints, at the start or by an `add` action.

use std::collections::HashMap;
use std::sync::Arc;

use stun2d::{Body, BodyId, BodyType, SoftBody, SoftBodyId, World};

use super::Stage;
use super::fault::{Fault, Outcome};
use super::joints::PreparedJoint;
use super::names::{Name, Named, Names};
use crate::{Error, Scene, model};

/// Bodies, soft bodies and joints, ready to add.
pub(super) struct Additions {
    bodies: Vec<(Name, Body)>,
    soft_bodies: Vec<(Name, SoftBody)>,
    joints: Vec<PreparedJoint>,
}

impl Additions {
    /// Adds each as it is copied, so that a large level is not held twice.
    pub fn add_now(stage: &mut Stage, Scene { bodies, soft_bodies, joints, .. }: &Scene) -> Result<(), Error> {
        let mut batch = Batch::default();
        for (index, given) in bodies.iter().enumerate() {
            let mut add = || -> Outcome {
                let name = stage.bodies.define(given.name.as_deref());
                // A moving body needs its shapes at once, since its velocity is that of their centre of mass.
                if given.kind != BodyType::Static {
                    return batch.add_body(stage, name, given.to_definition()).map(drop);
                }
                let id = batch.add_body(stage, name, given.definition.clone())?;
                Ok(stage.world.add_shapes(id, given.shapes.iter().map(|shape| shape.definition.clone())).map(drop)?)
            };
            add().map_err(|fault| Error::from(fault).in_item("bodies", index))?;
        }
        for (index, given) in soft_bodies.iter().enumerate() {
            let name = stage.define_soft_body(given.name.as_deref());
            let outcome = batch.add_soft_body(stage, name, given.definition.clone());
            outcome.map_err(|fault| Error::from(fault).in_item("soft_bodies", index))?;
        }
        for (index, given) in joints.iter().enumerate() {
            let mut add = || -> Outcome {
                let joint = PreparedJoint::new(stage, given)?;
                batch.add_joint(stage, joint)
            };
            add().map_err(|fault| Error::from(fault).in_item("joints", index))?;
        }
        Ok(())
    }

    pub fn prepare(
        stage: &mut Stage,
        bodies: &[model::Body],
        soft_bodies: &[model::SoftBody],
        joints: &[model::Joint],
    ) -> Result<Self, Error> {
        let soft_body =
            |given: &model::SoftBody| (stage.define_soft_body(given.name.as_deref()), given.definition.clone());
        let soft_bodies = soft_bodies.iter().map(soft_body).collect();
        let mut ready = Self { bodies: Vec::new(), soft_bodies, joints: Vec::new() };
        ready
            .bodies
            .extend(bodies.iter().map(|given| (stage.bodies.define(given.name.as_deref()), given.to_definition())));
        for (index, given) in joints.iter().enumerate() {
            ready.joints.push(PreparedJoint::new(stage, given).map_err(|error| error.in_item("joints", index))?);
        }
        Ok(ready)
    }

    /// A joint to something that has gone is left out, and the rest are still added.
    pub fn add(&self, stage: &mut Stage) -> Outcome {
        let mut batch = Batch::default();
        for (index, (name, body)) in self.bodies.iter().enumerate() {
            batch.add_body(stage, *name, body.clone()).map_err(|fault| fault.in_item("bodies", index))?;
        }
        for (index, (name, soft)) in self.soft_bodies.iter().enumerate() {
            batch.add_soft_body(stage, *name, soft.clone()).map_err(|fault| fault.in_item("soft_bodies", index))?;
        }
        let mut outcome = Ok(());
        for (index, joint) in self.joints.iter().enumerate() {
            match batch.add_joint(stage, joint.clone()) {
                absent @ Err(Fault::Absent { .. }) => outcome = outcome.and(absent),
                other => other.map_err(|fault| fault.in_item("joints", index))?,
            }
        }
        outcome
    }
}

/// What was added together under other names than it asked for, so that its joints join the new and not the old.
#[derive(Default)]
struct Batch {
    renamed_bodies: HashMap<Name, Name>,
    renamed_joints: HashMap<Name, Name>,
    /// By the name that each asked for, among those of bodies.
    soft_bodies: HashMap<Name, SoftBodyId>,
}

impl Batch {
    fn add_body(&mut self, stage: &mut Stage, wanted: Name, body: Body) -> Outcome<BodyId> {
        let id = stage.world.add_body(body)?;
        let name = stage.bodies.give(wanted, id, &stage.world);
        self.renamed_bodies.extend((name != wanted).then_some((wanted, name)));
        Ok(id)
    }

    fn add_soft_body(&mut self, stage: &mut Stage, wanted: Name, soft: SoftBody) -> Outcome {
        let id = stage.world.add_soft_body(soft)?;
        let Stage { world, bodies, joints, soft_bodies, .. } = stage;
        let name = soft_bodies.give(wanted, id, world);
        let (stems, soft) = ([wanted, name].map(|name| soft_bodies.text(name)), world.soft_body(id)?);
        self.soft_bodies.extend(bodies.find(&stems[0]).map(|name| (name, id)));
        bodies.give_numbers(&stems, soft.cells().map(|cell| cell.id()), world, &mut self.renamed_bodies);
        joints.give_numbers(&stems, soft.bonds().map(|bond| bond.id()), world, &mut self.renamed_joints);
        Ok(())
    }

    fn add_joint(&mut self, stage: &mut Stage, prepared: PreparedJoint) -> Outcome {
        let wanted = prepared.name;
        let body = |name| {
            let soft = self.soft_bodies.get(&name).and_then(|&id| stage.soft_holder(id));
            soft.map_or_else(|| stage.holder(*self.renamed_bodies.get(&name).unwrap_or(&name)), Ok)
        };
        let joint = |name| stage.joints.id(*self.renamed_joints.get(&name).unwrap_or(&name), &stage.world);
        let id = stage.world.add_joint(prepared.with_ids(&stage.world, body, joint)?)?;
        let name = stage.joints.give(wanted, id, &stage.world);
        self.renamed_joints.extend((name != wanted).then_some((wanted, name)));
        Ok(())
    }
}

impl<Id: Named> Names<Id> {
    /// Names the parts of a whole `GIVEN.1`, `GIVEN.2` and so on, and notes which stands for `WANTED.1`.
    fn give_numbers(
        &mut self,
        [wanted, given]: &[Arc<str>; 2],
        parts: impl Iterator<Item = Id>,
        world: &World,
        renamed: &mut HashMap<Name, Name>,
    ) {
        for (id, number) in parts.zip(1..) {
            let name = self.intern(&format!("{given}.{number}"));
            let name = self.give(name, id, world);
            let asked = self.find(&format!("{wanted}.{number}")).filter(|&asked| asked != name);
            renamed.extend(asked.map(|asked| (asked, name)));
        }
    }
}
