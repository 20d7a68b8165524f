//! Turns the fields of entities and levels into properties.

use super::file::Field;
use super::{Importer, Site};
use crate::Error;
use crate::import::tiled::budget::properties_bytes;
use crate::import::tiled::figure::narrow;
use crate::model::{Properties, Property};
use crate::text::quoted;

impl Importer {
    /// A field without a value is left out. `place` names the owner of the fields, for warnings.
    pub(super) fn properties(&mut self, fields: Vec<Field>, site: &Site, place: &str) -> Result<Properties, Error> {
        let mut properties = Properties::new();
        for Field { identifier, kind, mut value } in fields.into_iter().filter(|field| field.value != Property::Null) {
            let kind = kind.trim().to_ascii_lowercase();
            let items = match &mut value {
                Property::List(items) => &mut items[..],
                single => std::slice::from_mut(single),
            };
            for item in items {
                let Property::Map(parts) = item else { continue };
                let converted = match kind.trim_start_matches("array<").trim_end_matches('>') {
                    "point" => point(parts, site),
                    "entityref" => self.reference(parts, &identifier.0, place),
                    _ => continue,
                };
                *item = converted.map_err(|error| error.within(&format!("field {}", quoted(&identifier.0))))?;
            }
            if properties.contains_key(&identifier.0) {
                return Err(Error::new(format_args!("the field {} is given twice; keep one", quoted(&identifier.0))));
            }
            properties.insert(identifier.0, value);
        }
        self.budget.spend_bytes(properties_bytes(&properties))?;
        Ok(properties)
    }

    /// The name of the entity that is referred to, or its id if the project lacks it.
    fn reference(&mut self, parts: &Properties, field: &str, place: &str) -> Result<Property, Error> {
        let iid = part(parts, "entityIid").and_then(Property::as_str);
        let iid = iid.ok_or_else(|| Error::new("a reference needs an `entityIid`"))?;
        let name = self.names_by_iid.get(iid).map(String::as_str).unwrap_or_else(|| {
            let what = format!("the field {} refers to a missing entity, and keeps its id", quoted(field));
            self.warnings.add(place, what);
            iid
        });
        self.budget.spend_bytes(name.len())?;
        Ok(Property::Text(name.to_owned()))
    }
}

/// The centre of the cell, in the world's metres.
fn point(parts: &Properties, site: &Site) -> Result<Property, Error> {
    let [Some(x), Some(y)] = ["cx", "cy"].map(|key| part(parts, key).and_then(Property::as_f64)) else {
        return Err(Error::new("a point needs the numbers `cx` and `cy`"));
    };
    let center = narrow(site.to_world.point([x, y].map(|cells| (cells + 0.5) * site.cell)))?;
    Ok(Property::List(center.map(|meters| Property::Float(meters.into())).into()))
}

fn part<'a>(parts: &'a Properties, key: &str) -> Option<&'a Property> {
    parts.iter().find(|(name, _)| name.eq_ignore_ascii_case(key)).map(|(_, value)| value)
}
