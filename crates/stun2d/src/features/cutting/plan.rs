//! Computes the pieces that a cut makes, and their masses, before anything is changed.

use super::hull::Boat;
use super::tuning::MASSLESS_PIECE_DENSITY;
use super::{Fragile, mass};
use crate::dynamics::body::{BodyIndex, BodyOptions, BodyRef, BodyType, MassOverrides};
use crate::dynamics::shape::{Blueprint, Form};
use crate::geometry::cut::Patch;
use crate::geometry::{Convex, MassProperties, Outline};
use crate::math::{Aabb, Real, Transform, Vec2};
use crate::world::World;

/// A split that is ready to be made.
pub(super) struct Plan {
    pub parent: BodyIndex,
    /// What every piece has in common.
    pub options: BodyOptions,
    pub fragile: Option<Fragile>,
    /// The parent, if its pieces inherit its hull.
    pub boat: Option<Boat>,
    pub pieces: Vec<PiecePlan>,
}

/// A piece that is not a body yet.
#[derive(Default)]
pub(super) struct PiecePlan {
    pub shapes: Vec<Blueprint>,
    pub outlines: Vec<Outline>,
    /// The parent's shapes that the piece gets uncut.
    pub originals: Vec<u32>,
    pub overrides: MassOverrides,
    /// The mass properties of the piece's shapes. Their polygons only approximate any curves.
    natural: MassProperties,
    /// The mass properties of the exact material, with its curves.
    exact: MassProperties,
    /// Those of the exact material at a density of 1.
    area: MassProperties,
}

/// Whether the pieces are the same kind of thing as their parent.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum PieceKind {
    LikeParent,
    /// Shards are dynamic and not fragile. They are not one-way either, or they would fall through the floor.
    Shards,
    /// What falls from an anchored body is dynamic and not one-way. It weighs what its densities give.
    Loose,
}

impl PiecePlan {
    /// The distance from a point of the parent's frame to the piece's material.
    pub fn gap_to(&self, point: Vec2) -> f32 {
        let convexes = self.shapes[..self.outlines.len()].iter().flat_map(|shape| &shape.convexes);
        convexes.map(|convex| convex.gap_to(point)).fold(f32::MAX, Real::lesser)
    }
}

impl Plan {
    fn new(parent: BodyRef<'_>, pieces: Vec<PiecePlan>, piece_kind: PieceKind) -> Self {
        let options = parent.record().options;
        let (options, fragile) = match piece_kind {
            PieceKind::LikeParent => (options, parent.fragile()),
            PieceKind::Shards => (BodyOptions { kind: BodyType::Dynamic, ..options }, None),
            PieceKind::Loose => {
                let overrides = MassOverrides::default();
                (BodyOptions { kind: BodyType::Dynamic, overrides, character: None, ..options }, parent.fragile())
            }
        };
        let boat = if piece_kind == PieceKind::LikeParent { Boat::of(parent) } else { None };
        let mut plan = Self { parent: parent.index, options, fragile, boat, pieces };
        plan.share_mass(parent);
        plan
    }

    pub fn part_count(&self) -> usize {
        self.pieces.iter().flat_map(|piece| &piece.shapes).map(|shape| shape.convexes.len()).sum()
    }

    /// The AABB of the pieces' material, in the parent's frame.
    pub fn bounds(&self) -> Aabb {
        self.pieces.iter().flat_map(|piece| &piece.outlines).map(Outline::aabb).fold(Aabb::EMPTY, Aabb::union)
    }

    /// The piece of a static body that can reuse its parent's storage: of the pieces whose shapes are all uncut, the
    /// piece with the most shapes.
    pub fn reused_piece(&self) -> Option<usize> {
        let can_stay = self.parent.is_static() && self.options.kind == BodyType::Static && self.options.enabled;
        let uncut = self.pieces.iter().enumerate().filter(|(_, it)| can_stay && it.originals.len() == it.shapes.len());
        uncut.max_by_key(|(_, piece)| piece.shapes.len()).map(|(place, _)| place)
    }

    /// The first of the pieces whose material is nearest to a point of the parent's frame.
    pub fn piece_at(&self, point: Vec2) -> usize {
        let gaps = self.pieces.iter().map(|piece| piece.gap_to(point)).enumerate();
        gaps.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(piece, _)| piece)
    }

    /// Sets the mass overrides that give each piece its share of the parent's mass properties.
    fn share_mass(&mut self, parent: BodyRef<'_>) {
        let total = |of: fn(&PiecePlan) -> f32| self.pieces.iter().map(of).sum::<f32>();
        let mean_density = total(|piece| piece.exact.mass) / total(|piece| piece.area.mass);
        let stand_in = if mean_density > 0.0 { MASSLESS_PIECE_DENSITY * mean_density } else { 1.0 };
        let weigh =
            |piece: &PiecePlan| if piece.exact.mass > 0.0 { piece.exact } else { with_density(piece.area, stand_in) };
        let mut shares: Vec<MassProperties> = self.pieces.iter().map(weigh).collect();

        let given = self.options.overrides;
        let whole = if parent.record().is_dynamic() {
            MassProperties {
                mass: parent.record().mass,
                center: parent.local_center(),
                inertia: parent.record().inertia,
            }
        } else {
            mass::overridden(shares.iter().copied().sum(), given)
        };
        mass::share_out(whole, &mut shares);
        for (piece, share) in self.pieces.iter_mut().zip(shares) {
            let needed = mass::overrides_for(share, piece.natural, given);
            piece.overrides = match self.options.kind {
                BodyType::Dynamic => needed,
                // A kinematic body rotates about its centre, so its pieces keep the parent's override of the centre.
                _ => MassOverrides {
                    mass: given.mass.and(needed.mass),
                    inertia: given.inertia.and(needed.inertia),
                    ..given
                },
            };
        }
    }
}

fn with_density(area: MassProperties, density: f32) -> MassProperties {
    MassProperties { mass: area.mass * density, inertia: area.inertia * density, ..area }
}

impl World {
    /// Plans one piece for each group of a body's patches. Returns `None` if there would be fewer than two pieces.
    pub(super) fn plan_split(&self, parent: BodyIndex, groups: Vec<Vec<Patch>>, piece_kind: PieceKind) -> Option<Plan> {
        let mut used: Vec<u32> = groups.iter().flatten().map(|patch| patch.source as u32).collect();
        used.sort_unstable();
        let pieces: Vec<PiecePlan> =
            groups.into_iter().map(|patches| self.piece_plan(patches)).collect::<Option<_>>()?;
        if pieces.len() < 2 {
            return None;
        }
        let body = BodyRef { world: self, index: parent };
        let mut plan = Plan::new(body, pieces, piece_kind);
        // Sensors, segments, chains and disabled shapes are not cut. Each goes with the piece nearest to its middle.
        for shape in self.core.shapes.of_body(body.record()).filter(|shape| used.binary_search(shape).is_err()) {
            let copy = self.core.copy_of(shape);
            let bounds =
                copy.convexes.iter().map(|convex| convex.aabb(Transform::IDENTITY)).fold(Aabb::EMPTY, Aabb::union);
            let piece = plan.piece_at(bounds.center());
            plan.pieces[piece].shapes.push(copy);
            plan.pieces[piece].originals.push(shape);
        }
        if piece_kind == PieceKind::Shards {
            plan.pieces.iter_mut().flat_map(|piece| &mut piece.shapes).for_each(|shape| shape.detail.one_way = None);
        }
        Some(plan)
    }

    /// Plans one piece for each group of patches that falls from an anchored body. Returns `None` if there is none.
    pub(super) fn plan_loose(&self, parent: BodyIndex, groups: Vec<Vec<Patch>>) -> Option<Plan> {
        let mut pieces: Vec<PiecePlan> = groups.into_iter().filter_map(|patches| self.piece_plan(patches)).collect();
        pieces.iter_mut().flat_map(|piece| &mut piece.shapes).for_each(|shape| shape.detail.one_way = None);
        (!pieces.is_empty()).then(|| Plan::new(BodyRef { world: self, index: parent }, pieces, PieceKind::Loose))
    }

    /// Like [`plan_split`](Self::plan_split) for a body whose only shape has fallen into two convex parts.
    pub(super) fn plan_halves(&self, parent: BodyIndex, shape: u32, halves: [Outline; 2]) -> Plan {
        let mut pieces = Vec::with_capacity(halves.len());
        for outline in halves {
            let convex = Convex::new(outline.points(), 0.0);
            let (area, shapes) = (convex.mass(1.0), vec![self.core.made_like(shape, vec![convex], Form::Convex)]);
            let natural = with_density(area, shapes[0].options.density);
            pieces.push(PiecePlan {
                shapes,
                outlines: vec![outline],
                natural,
                exact: natural,
                area,
                ..PiecePlan::default()
            });
        }
        Plan::new(BodyRef { world: self, index: parent }, pieces, PieceKind::LikeParent)
    }

    fn piece_plan(&self, patches: Vec<Patch>) -> Option<PiecePlan> {
        let mut piece_plan = PiecePlan::default();
        let add = |sum: &mut MassProperties, more| *sum = [*sum, more].into_iter().sum();
        for Patch { source, outline, share, whole, .. } in patches {
            let (source, density) = (source as u32, self.core.shapes.records[source as u32].options.density);
            add(&mut piece_plan.area, share);
            add(&mut piece_plan.exact, with_density(share, density));
            if let Some(shape) =
                if whole { Some(self.core.copy_of(source)) } else { self.core.cut_from(source, &outline) }
            {
                add(
                    &mut piece_plan.natural,
                    if whole { with_density(share, density) } else { outline.mass(density, 0.0) },
                );
                piece_plan.shapes.push(shape);
                piece_plan.outlines.push(outline);
                piece_plan.originals.extend(whole.then_some(source));
            }
        }
        (!piece_plan.shapes.is_empty()).then_some(piece_plan)
    }
}
