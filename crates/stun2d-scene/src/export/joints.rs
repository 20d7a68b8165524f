//! Writes joints, with names in place of ids.

use std::f32::consts::TAU;

use stun2d::JointRef;

use super::Export;
use crate::model;
use crate::text::quoted;

impl Export<'_> {
    pub(super) fn joint(&mut self, joint: JointRef<'_>) -> model::Joint {
        let name = self.joint_names[&joint.id()].clone();
        let mut warn = |what: &str| self.warnings.add(format_args!("joint {}", quoted(&name)), what);
        let mut definition = joint.definition();
        if definition.options.limit != joint.limit() || definition.options.spring != joint.spring() {
            let turns = (joint.angle() / TAU).round();
            warn(&format!("its angle, limit and spring count from {turns} whole turn(s) further on"));
        }
        model::Joint {
            name: Some(name),
            a: definition.a.take().map(|id| self.body_names[&id].clone()),
            b: definition.b.take().map(|id| self.body_names[&id].clone()),
            joint_a: definition.joint_a.take().map(|id| self.joint_names[&id].clone()),
            joint_b: definition.joint_b.take().map(|id| self.joint_names[&id].clone()),
            ..definition.into()
        }
    }
}
