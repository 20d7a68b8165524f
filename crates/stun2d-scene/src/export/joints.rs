//! Writes joints in their bodies' own frames, so that a joint that has moved keeps its zero.

use std::f32::consts::TAU;

use stun2d::{BodyRef, JointKind, JointRef, Vec2};

use super::{Export, UNKNOWN_KIND, finite};
use crate::model;
use crate::text::quoted;

impl Export<'_> {
    pub(super) fn joint(&mut self, joint: JointRef<'_>) -> Option<model::Joint> {
        let name = self.joint_names[&joint.id()].clone();
        let place = format!("joint {}", quoted(&name));
        let turns = whole_turns(joint);
        let Some(kind) = self.joint_kind(joint, turns * TAU) else {
            self.warnings.add(place, UNKNOWN_KIND);
            return None;
        };
        if turns != 0.0 && (joint.limit().is_some() || joint.spring().is_some()) {
            let what = format_args!("its angle, limit and spring count from {turns} whole turn(s) further on");
            self.warnings.add(&place, what);
        }
        let name_of = |body: BodyRef<'_>| self.body_names[&body.id()].clone();
        let (a, b, [on_a, on_b]) = (joint.a().map(name_of), Some(name_of(joint.b())), joint.local_anchors());
        let bare = model::Joint {
            name: Some(name),
            kind,
            collide_connected: joint.collides_connected(),
            break_force: joint.break_force().map(finite),
            break_torque: joint.break_torque().map(finite),
            tag: joint.tag(),
            ..model::Joint::default()
        };
        Some(match joint.kind() {
            JointKind::Gear => bare,
            JointKind::Motor => {
                if on_b != Vec2::ZERO {
                    self.warnings.add(place, "it pulls at its body's origin, and no longer at its anchor");
                }
                model::Joint { a, b, ..bare }
            }
            JointKind::Target => model::Joint { b, local_anchor_b: Some(on_b.into()), ..bare },
            _ => model::Joint { a, b, local_anchor_a: Some(on_a.into()), local_anchor_b: Some(on_b.into()), ..bare },
        })
    }

    /// `wound` is the angle that the joint will have lost when it is made anew.
    fn joint_kind(&self, joint: JointRef<'_>, wound: f32) -> Option<model::JointKind> {
        use model::JointKind::*;
        let limit = joint.limit().map(|limit| limit.map(|end| finite(end - wound)));
        let motor = joint.motor().map(|motor| model::Motor { speed: motor.speed, max: finite(motor.max) });
        let spring = joint.spring().map(|spring| model::Spring {
            hertz: spring.hertz,
            damping: Some(spring.damping),
            target: if wound == 0.0 { spring.target } else { Some(spring.target.unwrap_or(0.0) - wound) },
        });
        let (reference_angle, local_axis) = (Some(joint.reference_angle()), Some(joint.local_axis().into()));
        let (length, ratio) = (joint.length(), joint.ratio().unwrap_or(1.0));
        let (max_force, max_torque) = (joint.max_force().map(finite), joint.max_torque().map(finite));
        Some(match joint.kind() {
            JointKind::Revolute => Revolute { reference_angle, limit, motor, spring },
            JointKind::Prismatic => Prismatic { axis: None, local_axis, reference_angle, limit, motor, spring },
            JointKind::Wheel => Wheel { axis: None, local_axis, limit, motor, spring },
            JointKind::Distance => Distance { length, limit, motor, spring },
            JointKind::Rope => Rope { length },
            JointKind::Weld => Weld { reference_angle, spring },
            JointKind::Pulley => {
                let [ground_a, ground_b] = joint.grounds()?.map(Into::into);
                Pulley { ground_a, ground_b, ratio, length }
            }
            JointKind::Gear => {
                let [joint_a, joint_b] = joint.geared()?.map(|geared| self.joint_names[&geared.id()].clone());
                Gear { joint_a, joint_b, ratio }
            }
            JointKind::Friction => Friction { max_force, max_torque },
            JointKind::Motor => {
                let [on_a, on_b] = joint.local_anchors();
                let offset = Some((on_a - stun2d::Rotation::new(joint.reference_angle()) * on_b).into());
                Motor { offset, angle: reference_angle, max_force, max_torque, correction: joint.correction() }
            }
            JointKind::Target => Target { target: Some(joint.anchors()[0].into()), max_force, spring },
            _ => return None,
        })
    }
}

/// How far a joint whose limit and spring act on its angle has wound up. A new joint starts within ±π.
fn whole_turns(joint: JointRef<'_>) -> f32 {
    if matches!(joint.kind(), JointKind::Revolute | JointKind::Weld) {
        (joint.angle() / TAU).round() + 0.0
    } else {
        0.0
    }
}
