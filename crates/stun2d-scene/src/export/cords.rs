//! Writes whole cords, and the actions that put their links where they are now.

use std::collections::HashSet;

use stun2d::{BodyRef, CordRef, Vec2};

use super::Export;
use crate::model::{self, Command};
use crate::text::quoted;

/// A cord whose ends are further apart than its length by this share is being torn, and cannot be laid out again.
const MAX_STRETCH: f32 = 0.01;

impl Export<'_> {
    /// Writes the cords that can be made again, and takes their links and joints out of the lists of names. Any other
    /// cord is left to be written as plain bodies and joints.
    pub(super) fn cords(&mut self) -> Vec<model::Cord> {
        let world = self.world;
        world.cords().filter_map(|cord| self.cord(cord)).collect()
    }

    fn cord(&mut self, cord: CordRef<'_>) -> Option<model::Cord> {
        let name = self.cord_names[&cord.id()].clone();
        let length = cord.link_length() * cord.links().count() as f32;
        let own: HashSet<_> = cord.joints().map(|joint| joint.id()).collect();
        let tied = || cord.ties().into_iter().flatten().filter_map(|tie| tie.a());
        let mut geared = tied().flat_map(BodyRef::joints).filter_map(|joint| joint.geared()).flatten();
        let is_alone = cord.links().flat_map(BodyRef::joints).all(|joint| own.contains(&joint.id()))
            && !geared.any(|joint| own.contains(&joint.id()));
        let is_tied_to_a_link = tied().any(|body| {
            self.world.cords().flat_map(CordRef::links).any(|link| link.id() == body.id())
                || self.placed_cells.contains(&body.id())
        });
        let fits = |[a, b]: &[Vec2; 2]| a.distance(*b) <= length * (1.0 + MAX_STRETCH);
        let Some([on_a, on_b]) = ends(cord).filter(|ends| is_alone && !is_tied_to_a_link && fits(ends)) else {
            let place = format!("cord {}", quoted(&name));
            self.warnings.add(place, "its links and hinges are written as plain bodies and joints, which no cut parts");
            return None;
        };

        let mut definition = cord.definition().clone();
        let ties = cord.ties();
        [definition.a, definition.b] = [None; 2];
        [definition.anchor_a, definition.anchor_b] = [Some(on_a), Some(on_b)];
        [definition.loose_a, definition.loose_b] = ties.map(|tie| tie.is_none());
        definition.length = Some(length.max(on_a.distance(on_b)));
        definition.links = Some(cord.links().count() as u32);
        let [a, b] = ties.map(|tie| Some(self.body_names[&tie?.a()?.id()].clone()));

        let links = || cord.links().zip(1..).map(|(link, number)| (link, format!("{name}.{number}")));
        self.commands.extend(links().map(|(link, name)| placement(name, link)));
        for (link, name) in links() {
            self.pending(&name, link, &link.definition().into());
            self.body_names.remove(&link.id());
        }
        own.iter().for_each(|joint| _ = self.joint_names.remove(joint));
        Some(model::Cord { name, a, b, definition })
    }
}

/// Where the ends of a whole cord are.
fn ends(cord: CordRef<'_>) -> Option<[Vec2; 2]> {
    let points = cord.strands().next().filter(|_| cord.is_whole())?;
    let (tips, ties) = ([*points.first()?, *points.last()?], cord.ties());
    Some([0, 1].map(|end| ties[end].map_or(tips[end], |tie| tie.anchors()[0])))
}

pub(super) fn placement(body: String, link: BodyRef<'_>) -> Command {
    Command::Set {
        body,
        kind: None,
        position: Some(link.position().into()),
        angle: Some(link.angle()),
        velocity: Some(link.velocity().into()),
        angular_velocity: Some(link.angular_velocity()),
        enabled: None,
        awake: None,
        floor: None,
    }
}
