//! The description of a shape.

use super::{Belt, Combine, Filter, Material};
use crate::defaults::{is_default, is_one, is_true};
use crate::error::{Error, Result, check};
use crate::geometry::Outline;
use crate::math::{Real, Transform, Vec2};
use serde::{Deserialize, Serialize};

/// The form of a shape, in metres.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "bevy-reflect-0-19", derive(bevy_reflect::Reflect), reflect(no_auto_register))]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Geometry {
    /// A disc.
    Circle {
        /// Its middle.
        #[serde(default, skip_serializing_if = "is_default")]
        center: Vec2,
        /// Its radius.
        radius: f32,
    },
    /// Everything within `radius` of a segment.
    Capsule {
        /// The centres of its round ends.
        points: [Vec2; 2],
        /// Half its thickness.
        radius: f32,
    },
    /// A line with no thickness and no mass.
    Segment {
        /// Its ends.
        points: [Vec2; 2],
    },
    /// Any outline that does not cross itself, convex or not, in either winding.
    Polygon {
        /// Its corners.
        points: Vec<Vec2>,
        /// The corners of each hole.
        #[serde(default, skip_serializing_if = "is_default")]
        holes: Vec<Vec<Vec2>>,
        /// Rounding, added outside.
        #[serde(default, skip_serializing_if = "is_default")]
        radius: f32,
    },
    /// Segments end to end, with no mass. Nothing catches on the joins.
    Chain {
        /// Its corners.
        points: Vec<Vec2>,
        /// Whether the last point joins the first.
        #[serde(rename = "loop", default, skip_serializing_if = "is_default")]
        closed: bool,
        /// Whether it is solid only on the right of its direction, and lets through what comes from there.
        #[serde(default, skip_serializing_if = "is_default")]
        one_sided: bool,
    },
    /// A rectangle around the origin. A shape in a world gives it back as a polygon.
    Box {
        /// Its full width and height.
        size: Vec2,
        /// Rounding, added outside.
        #[serde(default, skip_serializing_if = "is_default")]
        radius: f32,
    },
    /// An ellipse around the origin. A shape in a world gives it back as a rounded polygon, or as a circle.
    Ellipse {
        /// Its full width and height.
        size: Vec2,
    },
}

/// The description of a shape, in its body's frame. Its values are checked when it is added to a world.
///
/// ```
/// use stun2d::Shape;
/// let plank = Shape::rect(4.0, 0.5).density(0.4).friction(0.8);
/// let tyre = Shape::circle(0.4).offset([1.0, 0.0]).restitution(0.3);
/// let cup = Shape::polygon([[-1.0, 1.0], [-1.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 0.2]]);
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default)]
#[non_exhaustive]
#[must_use]
#[doc(alias = "Fixture", alias = "ColliderBuilder", alias = "b2ShapeDef")]
pub struct Shape {
    /// Its form.
    #[serde(flatten)]
    pub geometry: Geometry,
    /// Where its origin is in the body's frame, in metres.
    #[serde(skip_serializing_if = "is_default")]
    pub offset: Vec2,
    /// How far it is turned about its own origin, in radians.
    #[serde(skip_serializing_if = "is_default")]
    pub angle: f32,
    /// Its mass for each unit of area, in kg/m²; 1 by default.
    #[serde(skip_serializing_if = "is_one")]
    pub density: f32,
    /// How its surface grips and bounces.
    #[serde(flatten)]
    pub material: Material,
    /// For a chain, the material id of each edge, in place of `material_id`. Edge i starts at point i.
    #[serde(skip_serializing_if = "is_default")]
    pub edge_material_ids: Vec<u16>,
    /// Whether it takes part in the world; true by default. A disabled shape meets nothing and adds no mass.
    #[serde(skip_serializing_if = "is_true")]
    pub enabled: bool,
    /// Whether it only reports overlaps. A sensor adds no mass.
    #[serde(skip_serializing_if = "is_default")]
    pub sensor: bool,
    /// A number for the game's own use.
    #[serde(skip_serializing_if = "is_default")]
    pub tag: u64,
    /// Whether, as a sensor, it also reports other sensors.
    #[serde(skip_serializing_if = "is_default")]
    pub sees_sensors: bool,
    /// Whether its contacts and hits are reported. Either shape of a pair suffices.
    #[serde(skip_serializing_if = "is_default")]
    pub events: bool,
    /// Whether its contacts go through the hook that the game gives to a step.
    #[serde(skip_serializing_if = "is_default")]
    pub hooks: bool,
    /// Which shapes it collides with.
    #[serde(flatten)]
    pub filter: Filter,
    /// A direction in the body's frame. Only what comes from that side is held.
    #[serde(skip_serializing_if = "is_default")]
    pub one_way: Option<Vec2>,
    /// Regions whose surface moves. The first that covers a contact point applies.
    #[serde(skip_serializing_if = "is_default")]
    pub belts: Vec<Belt>,
    /// The first misuse of the builder, to report when the shape is added.
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none", serialize_with = "refuse_defect")]
    #[cfg_attr(feature = "schemars", schemars(skip))]
    pub(crate) defect: Option<Box<Error>>,
}

/// A shape that a world would refuse for its defect must not be written as one that it would take.
fn refuse_defect<S: serde::Serializer>(defect: &Option<Box<Error>>, _: S) -> Result<S::Ok, S::Error> {
    Err(serde::ser::Error::custom(defect.as_ref().map(ToString::to_string).unwrap_or_default()))
}

impl Default for Shape {
    /// A box of 1 m by 1 m.
    fn default() -> Self {
        Self {
            geometry: Geometry::Box { size: Vec2::new(1.0, 1.0), radius: 0.0 },
            offset: Vec2::ZERO,
            angle: 0.0,
            density: Self::DEFAULT_DENSITY,
            material: Material::default(),
            edge_material_ids: Vec::new(),
            enabled: true,
            sensor: false,
            sees_sensors: false,
            tag: 0,
            events: false,
            hooks: false,
            filter: Filter::new(),
            one_way: None,
            belts: Vec::new(),
            defect: None,
        }
    }
}

pub(super) fn box_corners(size: Vec2) -> Vec<Vec2> {
    let Vec2 { x, y } = size * 0.5;
    collect([[-x, -y], [x, -y], [x, y], [-x, y]])
}

fn collect(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Vec<Vec2> {
    points.into_iter().map(Into::into).collect()
}

impl From<Outline> for Shape {
    /// A polygon with the outline's points and holes.
    fn from(outline: Outline) -> Self {
        Self::new(Geometry::Polygon { points: outline.points().to_vec(), holes: outline.holes().to_vec(), radius: 0.0 })
    }
}

impl Shape {
    /// The [`density`](Self::density) of a shape that is given none.
    pub const DEFAULT_DENSITY: f32 = 1.0;
    /// The [`friction`](Self::friction) of a shape that is given none.
    pub const DEFAULT_FRICTION: f32 = 0.6;

    /// A shape of any form.
    pub fn new(geometry: Geometry) -> Self {
        Self { geometry, ..Self::default() }
    }

    /// A disc around the origin.
    #[doc(alias = "ball")]
    pub fn circle(radius: f32) -> Self {
        Self::new(Geometry::Circle { center: Vec2::ZERO, radius })
    }

    /// A box around the origin, of this full width and height.
    #[doc(alias = "box", alias = "cuboid")]
    pub fn rect(width: f32, height: f32) -> Self {
        Self::new(Geometry::Box { size: Vec2::new(width, height), radius: 0.0 })
    }

    /// An ellipse around the origin, of this full width and height. It collides as a rounded polygon that has the true
    /// area and is within the slop of the curve.
    #[doc(alias = "oval")]
    pub fn ellipse(width: f32, height: f32) -> Self {
        Self::new(Geometry::Ellipse { size: Vec2::new(width, height) })
    }

    /// Everything within `radius` of the segment from `a` to `b`.
    pub fn capsule(a: impl Into<Vec2>, b: impl Into<Vec2>, radius: f32) -> Self {
        Self::new(Geometry::Capsule { points: [a.into(), b.into()], radius })
    }

    /// A line with no thickness and no mass.
    #[doc(alias = "edge")]
    pub fn segment(a: impl Into<Vec2>, b: impl Into<Vec2>) -> Self {
        Self::new(Geometry::Segment { points: [a.into(), b.into()] })
    }

    /// Any outline that does not cross itself: convex or not, in either winding, with repeated or collinear points.
    #[doc(alias = "convex_hull", alias = "convex_decomposition", alias = "triangle")]
    pub fn polygon(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        Self::new(Geometry::Polygon { points: collect(points), holes: Vec::new(), radius: 0.0 })
    }

    /// An open, two-sided line through two or more points. Nothing catches on its joins.
    #[doc(alias = "polyline", alias = "heightfield", alias = "b2ChainDef")]
    pub fn chain(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        Self::new(Geometry::Chain { points: collect(points), closed: false, one_sided: false })
    }

    fn misused(mut self, place: &str, kinds: &str) -> Self {
        self.defect
            .get_or_insert_with(|| Error::invalid(place, format_args!("is only for {kinds}; leave it out")).into());
        self
    }

    /// Rounds a box or a polygon by adding this much outside it.
    #[doc(alias = "round_cuboid", alias = "border_radius")]
    pub fn rounded(mut self, radius: f32) -> Self {
        let (Geometry::Box { radius: rounding, .. } | Geometry::Polygon { radius: rounding, .. }) = &mut self.geometry
        else {
            return self.misused("rounded", "boxes and polygons");
        };
        *rounding = radius;
        self
    }

    /// Takes a hole out of a box or a polygon.
    pub fn hole(mut self, points: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        if let Geometry::Box { size, radius } = self.geometry {
            self.geometry = Geometry::Polygon { points: box_corners(size), holes: Vec::new(), radius };
            self.defect = self.defect.or(check::positive("size", size.x.lesser(size.y)).err().map(Box::new));
        }
        let Geometry::Polygon { holes, .. } = &mut self.geometry else { return self.misused("holes", "polygons") };
        holes.push(collect(points));
        self
    }

    /// Whether a chain's last point joins its first.
    #[doc(alias = "loop")]
    pub fn closed(mut self, closed: bool) -> Self {
        let Geometry::Chain { closed: flag, .. } = &mut self.geometry else { return self.misused("loop", "chains") };
        *flag = closed;
        self
    }

    /// Whether a chain is solid only on the right of its direction, as the ground is when walked toward +x.
    pub fn one_sided(mut self, one_sided: bool) -> Self {
        let Geometry::Chain { one_sided: flag, .. } = &mut self.geometry else {
            return self.misused("one_sided", "chains");
        };
        *flag = one_sided;
        self
    }

    /// Moves the shape within its body, after turning it by its [`angle`](Self::angle).
    #[doc(alias = "translation")]
    pub fn offset(self, offset: impl Into<Vec2>) -> Self {
        Self { offset: offset.into(), ..self }
    }

    /// Turns the shape within its body, in radians.
    pub fn angle(self, angle: f32) -> Self {
        Self { angle, ..self }
    }

    /// Mass for each unit of area; 1 by default.
    pub fn density(self, density: f32) -> Self {
        Self { density, ..self }
    }

    /// The coefficient of friction; 0.6 by default.
    pub fn friction(mut self, friction: f32) -> Self {
        self.material.friction = friction;
        self
    }

    /// The coefficient of friction while the surfaces are not sliding, if that differs from [`friction`](Self::friction).
    /// It is then harder to start a crate moving than to keep it moving.
    #[doc(alias = "stiction")]
    pub fn static_friction(mut self, friction: f32) -> Self {
        self.material.static_friction = Some(friction);
        self
    }

    /// How this shape's friction combines with another's.
    #[doc(alias = "friction_combine_rule")]
    pub fn friction_combine(mut self, rule: Combine) -> Self {
        self.material.friction_combine = Some(rule);
        self
    }

    /// The share of its speed that a bounce keeps; 0 by default.
    #[doc(alias = "bounciness", alias = "elasticity")]
    pub fn restitution(mut self, restitution: f32) -> Self {
        self.material.restitution = restitution;
        self
    }

    /// How this shape's restitution combines with another's.
    pub fn restitution_combine(mut self, rule: Combine) -> Self {
        self.material.restitution_combine = Some(rule);
        self
    }

    /// Brakes rolling with a torque of up to this × the radius × the normal force; 0 by default. A pair uses the
    /// greater resistance, and the radius of its rounder shape.
    pub fn rolling_resistance(mut self, resistance: f32) -> Self {
        self.material.rolling_resistance = resistance;
        self
    }

    /// A number of the game's own for what the surface is made of, to choose a sound or a spark by; 0 by default.
    /// Hits, casts, nearest points and a character's surfaces report it.
    #[doc(alias = "userMaterialId", alias = "surface_type")]
    pub fn material_id(mut self, id: u16) -> Self {
        self.material.id = id;
        self
    }

    /// Gives each edge of a chain its own [material id](Self::material_id). Edge i starts at point i, so an open chain
    /// has one edge fewer than it has points.
    pub fn edge_material_ids(self, ids: impl IntoIterator<Item = u16>) -> Self {
        Self { edge_material_ids: ids.into_iter().collect(), ..self }
    }

    /// Whether it takes part in the world; by default it does. A disabled shape keeps its id and its properties, but
    /// neither collides nor senses, and adds no mass. Queries, cuts, water and characters do not see it.
    #[doc(alias = "ColliderDisabled")]
    pub fn enabled(self, enabled: bool) -> Self {
        Self { enabled, ..self }
    }

    /// Which shapes it collides with.
    #[doc(alias = "collision_groups")]
    pub fn filter(self, filter: Filter) -> Self {
        Self { filter, ..self }
    }

    /// Whether it only notices what overlaps it. A sensor has no mass and stops nothing. It reports
    /// [`SensorBegin`](crate::Event::SensorBegin) and [`SensorEnd`](crate::Event::SensorEnd), with no need for
    /// [`events`](Self::events), and lists its [`visitors`](crate::ShapeRef::visitors).
    ///
    /// ```
    /// use stun2d::{Body, Event, Shape, World};
    ///
    /// let mut world = World::default();
    /// let coin = world.add_body(Body::fixed().shape(Shape::circle(0.3).sensor(true)))?;
    /// world.add_body(Body::dynamic().at([0.0, 2.0]).shape(Shape::circle(0.5)))?;
    /// for _ in 0..60 {
    ///     world.step(1.0 / 60.0)?;
    ///     while let Some(event) = world.next_event() {
    ///         if let Event::SensorBegin { sensor, .. } = event {
    ///             world.remove_body(sensor.body.id)?;
    ///         }
    ///     }
    /// }
    /// assert!(world.body(coin).is_err());
    /// # Ok::<(), stun2d::Error>(())
    /// ```
    #[doc(alias = "trigger", alias = "isSensor")]
    pub fn sensor(self, sensor: bool) -> Self {
        Self { sensor, ..self }
    }

    /// Whether, as a [sensor](Self::sensor), it also reports other sensors, as a sword's hitbox reports a hurtbox.
    #[doc(alias = "monitoring", alias = "hitbox")]
    pub fn sees_sensors(self, sees_sensors: bool) -> Self {
        Self { sees_sensors, ..self }
    }

    /// Whether its contacts and hits are reported as events. Either shape of a pair suffices.
    #[doc(alias = "active_events", alias = "ActiveEvents", alias = "enableContactEvents", alias = "enableHitEvents")]
    pub fn events(self, events: bool) -> Self {
        Self { events, ..self }
    }

    /// Whether its contacts go through the hook given to [`World::step_with`](crate::World::step_with).
    #[doc(alias = "ActiveHooks", alias = "enablePreSolveEvents")]
    pub fn hooks(self, hooks: bool) -> Self {
        Self { hooks, ..self }
    }

    /// Makes it a one-way platform, which holds only what comes from this side, in the body's frame.
    #[doc(alias = "oneway_platform")]
    pub fn one_way(self, side: impl Into<Vec2>) -> Self {
        Self { one_way: Some(side.into()), ..self }
    }

    /// Adds a region whose surface moves. Where regions overlap, the first applies. A sensor cannot have one.
    pub fn belt(mut self, belt: Belt) -> Self {
        self.belts.push(belt);
        self
    }

    /// A number of the game's own, which comes back in events and query hits.
    #[doc(alias = "user_data")]
    pub fn tag(self, tag: u64) -> Self {
        Self { tag, ..self }
    }

    /// Where the geometry lies in the body.
    pub(crate) fn placement(&self) -> Result<Transform> {
        if let Some(defect) = &self.defect {
            return Err(Error::clone(defect));
        }
        Ok(Transform::new(check::vector("offset", self.offset)?, check::number("angle", self.angle)?))
    }
}

/// What a shape has besides its form, belts and one-way direction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub(crate) struct ShapeOptions {
    pub tag: u64,
    pub filter: Filter,
    pub material: Material,
    pub density: f32,
    pub enabled: bool,
    pub sensor: bool,
    pub sees_sensors: bool,
    pub events: bool,
    pub hooks: bool,
}

impl ShapeOptions {
    pub fn of(shape: &Shape) -> Self {
        let Shape { tag, filter, material, density, enabled, sensor, sees_sensors, events, hooks, .. } = *shape;
        Self { tag, filter, material, density, enabled, sensor, sees_sensors, events, hooks }
    }

    /// A definition with these options.
    pub fn on(self, geometry: Geometry) -> Shape {
        let Self { tag, filter, material, density, enabled, sensor, sees_sensors, events, hooks } = self;
        Shape { tag, filter, material, density, enabled, sensor, sees_sensors, events, hooks, ..Shape::new(geometry) }
    }

    /// Whether the shape is material: it has mass, stops things, displaces water and can be cut.
    #[inline]
    pub fn is_solid(&self) -> bool {
        self.enabled && !self.sensor
    }

    pub fn check(&self) -> Result {
        check::not_negative("density", self.density)?;
        self.material.check()
    }
}
