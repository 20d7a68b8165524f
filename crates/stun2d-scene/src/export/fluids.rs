//! Writes water, air and fields.

use stun2d::{Air, Basin, BodyRef, BodyType, Falloff, Field, FieldId, FieldKind, Water, WaterId, Wave};

use super::{Export, UNKNOWN_KIND, points, unless};
use crate::model;
use crate::text::quoted;

impl Export<'_> {
    pub(super) fn water(&mut self, id: WaterId, water: &Water) -> Option<model::Water> {
        let name = self.water_names[&id].clone();
        let mut warn = |what| self.warnings.add(format_args!("water {}", quoted(&name)), what);
        let (min, max, points) = match &water.basin {
            Basin::Rect(rect) => (Some(rect.min.into()), Some(rect.max.into()), None),
            Basin::Polygon(corners) => (None, None, Some(points(corners))),
            _ => {
                warn(UNKNOWN_KIND);
                return None;
            }
        };
        if water.tag != 0 {
            warn("its tag is left out");
        }
        if !water.waves.is_empty() && self.world.time() > 0.0 {
            warn("its waves start again from where they were at time 0");
        }
        let is_wet = |body: BodyRef<'_>| body.body_type() == BodyType::Dynamic && body.is_wet();
        if water.entry_damping.is_some() && self.world.bodies().any(is_wet) {
            warn("its `entry_damping` may slow the bodies that are wet already a second time");
        }
        let usual = Water::rect([0.0; 2], [0.0; 2]);
        let wave = |&Wave { amplitude, wavelength, speed, .. }| model::Wave { amplitude, wavelength, speed };
        Some(model::Water {
            name: Some(name),
            min,
            max,
            points,
            density: unless(water.density, usual.density),
            drag: unless(water.drag, usual.drag),
            viscosity: unless(water.viscosity, usual.viscosity),
            added_mass: unless(water.added_mass, usual.added_mass),
            current: water.current.into(),
            waves: water.waves.iter().map(wave).collect(),
            entry_damping: water.entry_damping.map(|by| model::EntryDamping { x: by.x, y: by.y, spin: by.spin }),
            properties: model::Properties::new(),
        })
    }

    pub(super) fn field(&mut self, id: FieldId, field: &Field) -> Option<model::Field> {
        let name = self.field_names[&id].clone();
        let Some(kind) = field_kind(&field.kind) else {
            self.warnings.add(format_args!("field {}", quoted(&name)), UNKNOWN_KIND);
            return None;
        };
        Some(model::Field { name: Some(name), kind, mask: field.mask })
    }
}

fn field_kind(kind: &FieldKind) -> Option<model::FieldKind> {
    Some(match *kind {
        FieldKind::Uniform { region, acceleration, .. } => model::FieldKind::Uniform {
            min: region.min.into(),
            max: region.max.into(),
            acceleration: acceleration.into(),
        },
        FieldKind::Radial { center, strength, radius, falloff, .. } => {
            let falloff = match falloff {
                Falloff::None => model::Falloff::None,
                Falloff::Linear => model::Falloff::Linear,
                Falloff::InverseSquare => model::Falloff::InverseSquare,
                _ => return None,
            };
            model::FieldKind::Radial { center: center.into(), strength, radius, falloff }
        }
        _ => return None,
    })
}

pub(super) fn air(air: Air) -> model::Air {
    let usual = Air::default();
    model::Air {
        density: Some(air.density),
        wind: air.wind.into(),
        drag: unless(air.drag, usual.drag),
        viscosity: unless(air.viscosity, usual.viscosity),
        added_mass: unless(air.added_mass, usual.added_mass),
    }
}
