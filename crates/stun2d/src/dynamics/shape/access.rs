//! Reading and changing a shape.

use super::blueprint::{check_belts, refuse_belts_on_sensor};
use super::{Belt, Blueprint, Combine, Filter, Form, Geometry, Handover, Shape, ShapeOptions, ShapeRecord};
use crate::dynamics::Core;
use crate::dynamics::body::BodyRef;
use crate::error::{Result, check};
use crate::features::Edit;
use crate::id::ShapeId;
use crate::math::{Aabb, Vec2};
use crate::recording::record;
use crate::world::World;

/// A shape in a world, to read.
///
/// ```
/// use stun2d::{Body, Shape, World};
/// let mut world = World::default();
/// let body = world.add_body(Body::dynamic())?;
/// let plank = world.add_shape(body, Shape::rect(4.0, 0.5).density(0.25))?;
/// let plank = world.shape(plank)?;
/// assert_eq!((plank.body().id(), plank.area(), plank.mass()), (body, 2.0, 0.5));
/// # Ok::<(), stun2d::Error>(())
/// ```
#[derive(Clone, Copy)]
#[doc(alias = "b2Fixture")]
pub struct ShapeRef<'w> {
    pub(crate) world: &'w World,
    pub(crate) index: u32,
}

impl std::fmt::Debug for ShapeRef<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("ShapeRef").field("id", &self.id()).finish_non_exhaustive()
    }
}

impl<'w> ShapeRef<'w> {
    pub(crate) fn record(self) -> &'w ShapeRecord {
        &self.world.core.shapes.records[self.index]
    }

    /// Its id.
    pub fn id(self) -> ShapeId {
        ShapeId(self.world.core.shapes.records.key(self.index))
    }

    /// The body that it is on.
    pub fn body(self) -> BodyRef<'w> {
        BodyRef { world: self.world, index: self.world.core.shapes.body_of(self.index) }
    }

    /// Its form in its body's frame, with any offset and angle applied, and without needless points.
    pub fn geometry(self) -> Geometry {
        self.world.core.shape_geometry(self.index)
    }

    /// A description of it as it is now, to make another like it.
    pub fn definition(self) -> Shape {
        self.world.core.shape_definition(self.index)
    }

    /// The smallest AABB around it, in the world.
    pub fn aabb(self) -> Aabb {
        let pose = self.body().transform();
        self.world
            .core
            .shapes
            .parts_of(self.index)
            .fold(Aabb::EMPTY, |all, (_, part)| all.union(part.convex.aabb(pose)))
    }

    /// Its area, with its rounding and without its holes. A segment or a chain has none.
    pub fn area(self) -> f32 {
        self.world.core.shape_mass_at(self.index, 1.0).mass
    }

    /// The mass that its density gives it.
    pub fn mass(self) -> f32 {
        self.world.core.shape_mass(self.index).mass
    }

    /// See [`Shape::tag`].
    pub fn tag(self) -> u64 {
        self.record().options.tag
    }

    /// See [`Shape::density`].
    pub fn density(self) -> f32 {
        self.record().options.density
    }

    /// See [`Shape::friction`].
    pub fn friction(self) -> f32 {
        self.record().options.material.friction
    }

    /// See [`Shape::static_friction`].
    pub fn static_friction(self) -> Option<f32> {
        self.record().options.material.static_friction
    }

    /// The rule that it has chosen for friction, if any.
    pub fn friction_combine(self) -> Option<Combine> {
        self.record().options.material.friction_combine
    }

    /// See [`Shape::restitution`].
    pub fn restitution(self) -> f32 {
        self.record().options.material.restitution
    }

    /// The rule that it has chosen for restitution, if any.
    pub fn restitution_combine(self) -> Option<Combine> {
        self.record().options.material.restitution_combine
    }

    /// See [`Shape::rolling_resistance`].
    pub fn rolling_resistance(self) -> f32 {
        self.record().options.material.rolling_resistance
    }

    /// See [`Shape::material_id`].
    pub fn material_id(self) -> u16 {
        self.record().options.material.id
    }

    /// The material id of each edge of its [`geometry`](Self::geometry), if it is a chain that was given them.
    pub fn edge_material_ids(self) -> &'w [u16] {
        self.record().edge_material_ids()
    }

    /// See [`Shape::enabled`]. It says nothing of whether its body is enabled.
    pub fn is_enabled(self) -> bool {
        self.record().options.enabled
    }

    /// See [`Shape::filter`].
    pub fn filter(self) -> Filter {
        self.record().options.filter
    }

    /// See [`Shape::sensor`].
    pub fn is_sensor(self) -> bool {
        self.record().options.sensor
    }

    /// See [`Shape::sees_sensors`].
    pub fn sees_sensors(self) -> bool {
        self.record().options.sees_sensors
    }

    /// See [`Shape::events`].
    pub fn has_events(self) -> bool {
        self.record().options.events
    }

    /// See [`Shape::hooks`].
    pub fn has_hooks(self) -> bool {
        self.record().options.hooks
    }

    /// The side of a one-way platform, as a unit vector in its body's frame.
    pub fn one_way(self) -> Option<Vec2> {
        self.record().one_way()
    }

    /// Its moving regions.
    pub fn belts(self) -> impl ExactSizeIterator<Item = Belt> + 'w {
        self.record().belts().iter().map(|run| run.belt)
    }

    /// How far the surface of its belt at `index` has moved, clockwise, to scroll a texture by.
    pub fn belt_distance(self, index: usize) -> Option<f64> {
        self.record().belts().get(index).map(|run| run.distance(self.world.time()))
    }
}

impl Core {
    fn shape_geometry(&self, shape: u32) -> Geometry {
        let part = &self.shapes.parts[self.shapes.records[shape].first_part];
        let radius = part.convex.radius;
        match (self.shapes.records[shape].form(), part.convex.points()) {
            (Form::Outline(outline), _) => {
                Geometry::Polygon { points: outline.points().to_vec(), holes: outline.holes().to_vec(), radius }
            }
            (Form::Chain { points, closed }, _) => {
                Geometry::Chain { points: points.clone(), closed: *closed, one_sided: part.one_sided }
            }
            (Form::Convex, &[center]) => Geometry::Circle { center, radius },
            (Form::Convex, &[a, b]) if radius > 0.0 => Geometry::Capsule { points: [a, b], radius },
            (Form::Convex, &[a, b]) => Geometry::Segment { points: [a, b] },
            (Form::Convex, points) => Geometry::Polygon { points: points.to_vec(), holes: Vec::new(), radius },
        }
    }

    pub(super) fn shape_definition(&self, shape: u32) -> Shape {
        let record = &self.shapes.records[shape];
        let belts = record.belts().iter().map(|run| run.belt).collect();
        let edge_material_ids = record.edge_material_ids().to_vec();
        Shape { one_way: record.one_way(), belts, edge_material_ids, ..record.options.on(self.shape_geometry(shape)) }
    }
}

/// A shape in a world, to change. A change wakes whatever touches it; setting a property to what it is does not.
///
/// ```
/// use stun2d::{Body, Shape, World};
/// let mut world = World::default();
/// let body = world.add_body(Body::dynamic())?;
/// let shape = world.add_shape(body, Shape::rect(1.0, 1.0))?;
/// world.shape_mut(shape)?.set_geometry(&Shape::rect(2.0, 3.0))?;
/// assert_eq!(world.body(body)?.mass(), 6.0);
/// # Ok::<(), stun2d::Error>(())
/// ```
#[derive(Debug)]
pub struct ShapeMut<'w> {
    pub(crate) world: &'w mut World,
    pub(crate) index: u32,
}

impl ShapeMut<'_> {
    /// The shape, to read.
    pub fn get(&self) -> ShapeRef<'_> {
        ShapeRef { world: self.world, index: self.index }
    }

    fn record(&mut self) -> &mut ShapeRecord {
        &mut self.world.core.shapes.records[self.index]
    }

    fn edit(&mut self, change: impl FnOnce(&mut ShapeOptions)) {
        let mut options = self.get().record().options;
        change(&mut options);
        if options != self.get().record().options {
            self.record().options = options;
            self.world.core.renew_contacts_of_shape(self.index);
        }
    }

    fn try_edit(&mut self, change: impl FnOnce(&mut ShapeOptions)) -> Result {
        let mut changed = self.get().record().options;
        change(&mut changed);
        changed.check().map(|()| self.edit(|options| *options = changed))
    }

    /// Gives it the form, offset, angle and edge material ids of `shape`, and keeps its other properties. Its contacts end, unless the
    /// shapes still touch. On a static body, a sleeping neighbour wakes only if the surface near that neighbour
    /// changes.
    #[doc(alias = "set_shape", alias = "SetPolygon")]
    pub fn set_geometry(&mut self, shape: &Shape) -> Result {
        record!(self.set_geometry(shape));
        let Blueprint { convexes, one_sided, detail, .. } = Blueprint::new(shape, &self.world.core.tolerances)?;
        self.world.core.check_room(convexes.len())?;
        let body = self.world.core.shapes.body_of(self.index);
        let mut handover = Handover::default();
        self.world.core.begin_handover(&mut handover, self.index, false);
        self.world.core.withdraw_shape(self.index);
        let next = self.world.core.discard_parts(self.index);
        if detail.form != *self.record().form() || detail.edge_material_ids != self.record().edge_material_ids() {
            let own = self.record().detail_mut();
            (own.form, own.edge_material_ids) = (detail.form, detail.edge_material_ids);
        }
        self.world.core.store_parts(self.index, body, &convexes, one_sided, next);
        self.world.core.insert_shape(self.index);
        self.world.core.finish_handover(handover, vec![self.index], 0.0);
        self.world.reshaped(body);
        Ok(())
    }

    /// See [`Shape::density`].
    pub fn set_density(&mut self, density: f32) -> Result {
        record!(self.set_density(density));
        if check::not_negative("density", density)? != self.get().density() {
            self.record().options.density = density;
            self.world.reshaped(self.world.core.shapes.body_of(self.index));
        }
        Ok(())
    }

    /// See [`Shape::friction`].
    pub fn set_friction(&mut self, friction: f32) -> Result {
        record!(self.set_friction(friction));
        self.try_edit(|options| options.material.friction = friction)
    }

    /// Sets its [friction at rest](Shape::static_friction) or, with `None`, makes that the same as when it slides.
    pub fn set_static_friction(&mut self, friction: impl Into<Option<f32>>) -> Result {
        record!(self.set_static_friction(friction: Option<f32>));
        self.try_edit(|options| options.material.static_friction = friction)
    }

    /// Chooses a rule for friction or, with `None`, leaves the choice to the other shape.
    pub fn set_friction_combine(&mut self, rule: impl Into<Option<Combine>>) {
        record!(self.set_friction_combine(rule: Option<Combine>));
        self.edit(|options| options.material.friction_combine = rule);
    }

    /// See [`Shape::restitution`].
    pub fn set_restitution(&mut self, restitution: f32) -> Result {
        record!(self.set_restitution(restitution));
        self.try_edit(|options| options.material.restitution = restitution)
    }

    /// Chooses a rule for restitution or, with `None`, leaves the choice to the other shape.
    pub fn set_restitution_combine(&mut self, rule: impl Into<Option<Combine>>) {
        record!(self.set_restitution_combine(rule: Option<Combine>));
        self.edit(|options| options.material.restitution_combine = rule);
    }

    /// See [`Shape::rolling_resistance`].
    pub fn set_rolling_resistance(&mut self, resistance: f32) -> Result {
        record!(self.set_rolling_resistance(resistance));
        self.try_edit(|options| options.material.rolling_resistance = resistance)
    }

    /// See [`Shape::filter`]. The contacts that it still allows go on.
    pub fn set_filter(&mut self, filter: Filter) {
        record!(self.set_filter(filter));
        if filter == self.get().filter() {
            return;
        }
        let body = self.world.core.shapes.body_of(self.index);
        self.record().options.filter = filter;
        self.world.core.refilter_shape(self.index);
        self.world.core.graph.wake_and_reset_timer(body);
        self.world.notify(Edit::Changed(body));
    }

    /// See [`Shape::sensor`]. A shape that has belts cannot become one.
    pub fn set_sensor(&mut self, sensor: bool) -> Result {
        record!(self.set_sensor(sensor));
        refuse_belts_on_sensor("sensor", sensor && self.get().belts().len() > 0)?;
        self.reinsert(ShapeOptions { sensor, ..self.get().record().options });
        Ok(())
    }

    /// See [`Shape::sees_sensors`]. The next step begins or ends its visits.
    pub fn set_sees_sensors(&mut self, sees_sensors: bool) {
        record!(self.set_sees_sensors(sees_sensors));
        if sees_sensors != self.get().sees_sensors() {
            self.record().options.sees_sensors = sees_sensors;
            self.world.core.shapes.any_sees_sensors |= sees_sensors;
            self.world.notify(Edit::Changed(self.world.core.shapes.body_of(self.index)));
        }
    }

    /// Switches it [off or on](Shape::enabled). Its contacts and visits end, and its body's mass follows.
    pub fn set_enabled(&mut self, enabled: bool) {
        record!(self.set_enabled(enabled));
        self.reinsert(ShapeOptions { enabled, ..self.get().record().options });
    }

    /// Changes the options that decide which BVH it is in.
    fn reinsert(&mut self, options: ShapeOptions) {
        if options != self.get().record().options {
            self.world.notify(Edit::ShapeLeaving(self.index));
            self.world.core.withdraw_shape(self.index);
            self.record().options = options;
            self.world.core.insert_shape(self.index);
            self.world.reshaped(self.world.core.shapes.body_of(self.index));
        }
    }

    /// Gives its whole surface one [material id](Shape::material_id), in place of any ids of its edges.
    pub fn set_material_id(&mut self, id: u16) {
        record!(self.set_material_id(id));
        let has_edge_ids = !self.get().edge_material_ids().is_empty();
        if has_edge_ids {
            self.record().detail_mut().edge_material_ids.clear();
        } else if id == self.get().material_id() {
            return;
        }
        self.record().options.material.id = id;
        let &ShapeRecord { first_part, part_count, .. } = self.get().record();
        self.world
            .core
            .each_part(first_part, part_count as usize, |core, part| core.shapes.parts[part].material_id = id);
        self.world.notify(Edit::Changed(self.world.core.shapes.body_of(self.index)));
    }

    /// See [`Shape::events`]. Turning them off ends the contacts that have been reported.
    pub fn set_events(&mut self, events: bool) {
        record!(self.set_events(events));
        self.edit(|options| options.events = events);
    }

    /// See [`Shape::hooks`].
    pub fn set_hooks(&mut self, hooks: bool) {
        record!(self.set_hooks(hooks));
        self.edit(|options| options.hooks = hooks);
    }

    /// Makes it a one-way platform or, with `None`, solid from every side. `side` is a [`Vec2`], such as `Vec2::Y`.
    pub fn set_one_way(&mut self, side: impl Into<Option<Vec2>>) -> Result {
        record!(self.set_one_way(side: Option<Vec2>));
        let side = side.map(|side| check::direction("one_way", side)).transpose()?;
        if side != self.get().one_way() {
            self.record().detail_mut().one_way = side;
            self.world.core.renew_contacts_of_shape(self.index);
        }
        Ok(())
    }

    /// Replaces its moving regions. Each new belt continues from the distance of the old belt with the same index.
    /// A sensor cannot have any.
    pub fn set_belts(&mut self, belts: &[Belt]) -> Result {
        record!(self.set_belts(belts));
        refuse_belts_on_sensor("belts", self.get().is_sensor() && !belts.is_empty())?;
        let (mut runs, time) = (check_belts(belts)?, self.world.time());
        if self.get().belts().eq(belts.iter().copied()) {
            return Ok(());
        }
        for (index, run) in runs.iter_mut().enumerate() {
            run.origin = self.get().belt_distance(index).unwrap_or(0.0) - f64::from(run.belt.speed) * time;
        }
        self.record().detail_mut().belts = runs;
        self.world.core.renew_contacts_of_shape(self.index);
        Ok(())
    }

    /// Sets all its moving regions to one speed.
    pub fn set_belt_speed(&mut self, speed: f32) -> Result {
        let speed = check::number("speed", speed)?;
        self.set_belts(&self.get().belts().map(|belt| Belt { speed, speed_end: None, ..belt }).collect::<Vec<_>>())
    }

    /// See [`Shape::tag`].
    pub fn set_tag(&mut self, tag: u64) {
        record!(self.set_tag(tag));
        self.record().options.tag = tag;
    }
}
