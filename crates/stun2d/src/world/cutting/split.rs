//! Replaces a body by its pieces, which carry on as if they had always been there.

use crate::collide::distance;
use crate::cutting::{BodyExtra, Piece, weight};
use crate::define::{Body, BodyOptions, BodyType, MassOverrides};
use crate::event::Event;
use crate::geometry::cut::Patch;
use crate::geometry::{Hull, MassProperties, Outline};
use crate::id::{BodyId, Tagged};
use crate::math::{Aabb, Real, Transform, Vec2};
use crate::store::{Bodies, BodyIndex, Motion};
use crate::world::notice::{Leave, Notice};
use crate::world::shapes::Blueprint;
use crate::world::{BodyRef, World};

/// A piece with no density would be a point mass of 1 kg. It gets this share of its parent's mean density instead.
const LEAST_DENSITY: f32 = 1e-3;

/// A split that is ready to be made.
pub(super) struct Plan {
    parent: BodyIndex,
    /// What every piece has in common.
    like: Body,
    pieces: Vec<Draft>,
}

/// A piece that is not a body yet.
#[derive(Default)]
struct Draft {
    shapes: Vec<Blueprint>,
    outlines: Vec<Outline>,
    /// The parent's shapes of which it has exact copies.
    originals: Vec<u32>,
    /// What its shapes weigh, what the material that they stand for does, and that at a density of one.
    natural: MassProperties,
    exact: MassProperties,
    area: MassProperties,
    overrides: MassOverrides,
}

/// Whether the pieces are the same kind of thing as their parent.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Offspring {
    Alike,
    /// Dynamic, and not fragile.
    Shards,
}

impl Plan {
    pub fn part_count(&self) -> usize {
        self.pieces.iter().flat_map(|piece| &piece.shapes).map(|shape| shape.hulls.len()).sum()
    }

    /// The piece of a static body that can stay where its parent is: the one with the most shapes, all of them uncut.
    fn heir(&self) -> Option<usize> {
        let can_stay =
            self.parent.is_static() && self.like.options.kind == BodyType::Static && self.like.options.enabled;
        let uncut = self.pieces.iter().enumerate().filter(|(_, it)| can_stay && it.originals.len() == it.shapes.len());
        uncut.max_by_key(|(_, piece)| piece.shapes.len()).map(|(place, _)| place)
    }

    /// The first of the pieces whose material is nearest to a point of the parent's frame.
    fn piece_at(&self, point: Vec2) -> usize {
        let point = Hull::new(&[point], 0.0);
        let gap = |piece: &Draft| {
            let hulls = piece.shapes[..piece.outlines.len()].iter().flat_map(|shape| &shape.hulls);
            hulls.map(|hull| distance(hull, &point, Transform::IDENTITY).distance).fold(f32::MAX, Real::lesser)
        };
        let gaps = self.pieces.iter().map(gap).enumerate();
        gaps.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(piece, _)| piece)
    }
}

fn weighed(area: MassProperties, density: f32) -> MassProperties {
    MassProperties { mass: area.mass * density, inertia: area.inertia * density, ..area }
}

impl World {
    /// Works out the bodies that groups of a body's patches become, unless they are fewer than two.
    pub(super) fn plan_split(&self, parent: BodyIndex, groups: Vec<Vec<Patch>>, offspring: Offspring) -> Option<Plan> {
        let mut used: Vec<u32> = groups.iter().flatten().map(|patch| patch.source as u32).collect();
        used.sort_unstable();
        let pieces: Vec<Draft> = groups.into_iter().map(|patches| self.draft(patches)).collect::<Option<_>>()?;
        if pieces.len() < 2 {
            return None;
        }
        let body = BodyRef { world: self, index: parent };
        let mut plan = Plan { parent, like: body.bare_definition(), pieces };
        match offspring {
            Offspring::Alike => plan.like.cutting = BodyExtra { fragile: body.fragile() },
            Offspring::Shards => plan.like.options.kind = BodyType::Dynamic,
        }
        // Sensors, segments and chains are not cut. Each goes with the piece that is nearest to its middle.
        for shape in self.shapes.of_body(body.record()).filter(|shape| used.binary_search(shape).is_err()) {
            let copy = self.copy_of(shape);
            let bounds = copy.hulls.iter().map(|hull| hull.aabb(Transform::IDENTITY)).fold(Aabb::EMPTY, Aabb::union);
            let piece = plan.piece_at(bounds.center());
            plan.pieces[piece].shapes.push(copy);
            plan.pieces[piece].originals.push(shape);
        }
        share_mass(body, &mut plan);
        Some(plan)
    }

    fn draft(&self, patches: Vec<Patch>) -> Option<Draft> {
        let mut draft = Draft::default();
        let add = |sum: &mut MassProperties, more| *sum = [*sum, more].into_iter().sum();
        for Patch { source, outline, share, whole, .. } in patches {
            let (source, density) = (source as u32, self.shapes.records[source as u32].options.density);
            add(&mut draft.area, share);
            add(&mut draft.exact, weighed(share, density));
            if let Some(shape) = if whole { Some(self.copy_of(source)) } else { self.cut_from(source, &outline) } {
                add(&mut draft.natural, if whole { weighed(share, density) } else { outline.mass(density, 0.0) });
                draft.shapes.push(shape);
                draft.outlines.push(outline);
                draft.originals.extend(whole.then_some(source));
            }
        }
        (!draft.shapes.is_empty()).then_some(draft)
    }

    /// Makes a split for which there is room.
    pub(super) fn split(&mut self, plan: Plan) -> Vec<Piece> {
        let parent = plan.parent;
        let (tagged, motion) = (self.graph.bodies.records[parent].tagged(), self.graph.bodies.motions[parent]);
        let aim = self.aims.iter().rfind(|(id, _)| *id == tagged.id).map(|&(_, aim)| aim);
        let joints = self.detach_joints_of(parent);
        let holder = |&joint: &u32| {
            let end = usize::from(self.graph.joints.links[joint as usize].bodies[1] == parent);
            plan.piece_at(self.graph.joints.data[joint as usize].anchors[end])
        };
        let holders: Vec<usize> = joints.iter().map(holder).collect();
        let inheritance = self.fluids_before_split(parent);
        let heir = plan.heir();
        match heir {
            Some(heir) => self.hand_down(parent, &plan.pieces[heir], plan.like.cutting.clone()),
            None => self.destroy_body(parent),
        }

        let mut pieces = Vec::with_capacity(plan.pieces.len());
        for (place, Draft { shapes, outlines, overrides, .. }) in plan.pieces.into_iter().enumerate() {
            let options = BodyOptions { overrides, ..plan.like.options };
            let body = if heir == Some(place) {
                parent
            } else {
                self.add_piece(Body { options, ..plan.like.clone() }, shapes, &motion)
            };
            self.fluids_after_split(&inheritance, body);
            let piece = self.graph.bodies.records[body].tagged();
            self.aims.extend(aim.filter(|_| options.kind == BodyType::Kinematic).map(|aim| (piece.id, aim)));
            pieces.push(Piece { body: piece.id, outlines });
        }
        for (joint, holder) in joints.into_iter().zip(holders) {
            self.reattach_joints(&[joint], parent, self.graph.bodies.ids[pieces[holder].body.0.index]);
        }
        let event = |piece: &Piece| Event::Split { body: tagged, piece: Tagged { id: piece.body, ..tagged } };
        self.events.pending.extend(pieces.iter().map(event));
        pieces
    }

    /// Turns a static body into one of its pieces. To the game it is a new body with new shapes, but its parts stay in
    /// the tree: taking out and putting back a whole terrain would cost a frame.
    fn hand_down(&mut self, body: BodyIndex, heir: &Draft, extra: BodyExtra) {
        self.notify(Notice::Leaving(body, Leave::Removed));
        self.each_contact_of_body(body, |world, contact| {
            for part in world.graph.contacts.links[world.graph.contacts.place(contact)].parts {
                world.proxies.seek_pairs(&world.shapes.parts[part]);
            }
            world.drop_contact(contact);
        });
        let mut kept = heir.originals.clone();
        kept.sort_unstable();
        for shape in self.shapes.of_body(&self.graph.bodies.records[body]).collect::<Vec<_>>() {
            if kept.binary_search(&shape).is_ok() {
                self.shapes.renew_id(shape);
            } else {
                self.withdraw_shape(shape);
                self.discard_shape(shape);
            }
        }
        let Bodies { ids, records, .. } = &mut self.graph.bodies;
        ids.remove(records[body].key.index);
        (records[body].key, records[body].options.overrides) = (ids.insert(body), heir.overrides);
        self.adopt_cutting(body, extra);
        self.notify(Notice::Entered(body));
    }

    /// The piece enters the trees only once it has its parent's very pose, which an angle would round.
    fn add_piece(&mut self, mut piece: Body, shapes: Vec<Blueprint>, parent: &Motion) -> BodyIndex {
        let (kind, enabled) = (piece.options.kind, std::mem::take(&mut piece.options.enabled));
        let body = self.add_checked_body(piece, shapes);
        let motion = &mut self.graph.bodies.motions[body];
        let offset = motion.local_center - parent.local_center;
        let arm = parent.rotation * offset;
        (motion.center, motion.rotation) = (parent.center + arm, parent.rotation);
        motion.remainder = parent.remainder + (arm - (motion.center - parent.center));
        motion.velocity = parent.velocity + arm.perp() * parent.spin;
        self.transform_body(body, kind, enabled);

        let motion = &mut self.graph.bodies.motions[body];
        let previous_arm = parent.previous_rotation * offset;
        motion.previous_center = parent.previous_center + previous_arm;
        motion.previous_velocity = parent.previous_velocity + previous_arm.perp() * parent.previous_spin;
        (motion.previous_rotation, motion.previous_spin) = (parent.previous_rotation, parent.previous_spin);
        motion.turn = parent.turn;
        if parent.force != Vec2::ZERO || parent.torque != 0.0 {
            // Each piece speeds up as it would have in the whole.
            let turning = parent.torque * parent.inverse_inertia;
            motion.force =
                (parent.force * parent.inverse_mass + arm.perp() * turning) * self.graph.bodies.records[body].mass;
            motion.torque = turning * self.graph.bodies.records[body].inertia;
            self.pushed.push(BodyId(self.graph.bodies.records[body].key));
        }
        body
    }
}

/// Gives each piece the overrides that make it weigh its share of the parent.
fn share_mass(parent: BodyRef<'_>, plan: &mut Plan) {
    let total = |of: fn(&Draft) -> f32| plan.pieces.iter().map(of).sum::<f32>();
    let mean_density = total(|piece| piece.exact.mass) / total(|piece| piece.area.mass);
    let stand_in = if mean_density > 0.0 { LEAST_DENSITY * mean_density } else { 1.0 };
    let weigh = |piece: &Draft| if piece.exact.mass > 0.0 { piece.exact } else { weighed(piece.area, stand_in) };
    let mut shares: Vec<MassProperties> = plan.pieces.iter().map(weigh).collect();

    let given = plan.like.options.overrides;
    let whole = if parent.record().is_dynamic() {
        MassProperties { mass: parent.mass(), center: parent.local_center(), inertia: parent.inertia() }
    } else {
        weight::overridden(shares.iter().copied().sum(), given)
    };
    weight::share_out(whole, &mut shares);
    for (piece, share) in plan.pieces.iter_mut().zip(shares) {
        let needed = weight::overrides_for(share, piece.natural, given);
        piece.overrides = match plan.like.options.kind {
            BodyType::Dynamic => needed,
            // A kinematic body turns about its centre, so its pieces keep that one.
            _ => {
                MassOverrides { mass: given.mass.and(needed.mass), inertia: given.inertia.and(needed.inertia), ..given }
            }
        };
    }
}
