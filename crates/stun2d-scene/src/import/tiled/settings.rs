//! Reads what one layer, object, tile or class sets, so that the nearest setting can win in any spelling.

use super::Importer;
use super::budget::properties_bytes;
use super::document::inherit_properties;
use super::library::PlacedTile;
use super::physics::Physics;
use super::project::Usage;
use super::resolve::Resolver;
use super::value::Values;
use crate::Error;
use crate::model::{Properties, Property};

#[derive(Default)]
pub(super) struct Settings {
    pub physics: Physics,
    /// Those that only the game understands.
    pub properties: Properties,
}

impl Settings {
    /// Fills in what this does not set from what is further out.
    pub fn or(mut self, outer: &Self) -> Self {
        inherit_properties(&mut self.properties, &outer.properties);
        Self { physics: self.physics.or(outer.physics), ..self }
    }

    /// The settings of a tile as it is placed.
    pub fn flipped_like(self, tile: &PlacedTile) -> Self {
        Self { physics: self.physics.flipped(tile.gid), ..self }
    }
}

impl Importer<'_, '_> {
    pub(super) fn properties(&mut self, values: &Values, place: &str) -> Result<Properties, Error> {
        let Self { project, names, prefix, budget, warnings, .. } = self;
        Resolver { project, names, prefix, budget, warnings, place }.properties(values)
    }

    pub(super) fn settings(&mut self, values: &Values, place: &str) -> Result<Settings, Error> {
        let properties = self.properties(values, place)?;
        self.split(properties, place)
    }

    fn split(&mut self, mut properties: Properties, place: &str) -> Result<Settings, Error> {
        let physics = Physics::take(&mut properties, |what| self.warnings.add(place, what))?;
        Ok(Settings { physics, properties })
    }

    /// The default members of a class, and its name as the property `class`.
    pub(super) fn class_properties(
        &mut self,
        class: Option<&str>,
        usage: Usage,
        place: &str,
    ) -> Result<Properties, Error> {
        let Some(class) = class else { return Ok(Properties::new()) };
        let project = self.project.clone();
        let mut properties = self.properties(project.class(class, usage).unwrap_or(&Values::new()), place)?;
        self.budget.spend_bytes(class.len())?;
        properties.entry("class".to_owned()).or_insert_with(|| Property::Text(class.to_owned()));
        Ok(properties)
    }

    pub(super) fn class_settings(&mut self, class: Option<&str>, usage: Usage, place: &str) -> Result<Settings, Error> {
        let properties = self.class_properties(class, usage, place)?;
        self.split(properties, place)
    }

    /// What something sets itself, and then what its class sets.
    pub(super) fn settings_with_class(
        &mut self,
        values: &Values,
        class: Option<&str>,
        usage: Usage,
        place: &str,
    ) -> Result<Settings, Error> {
        Ok(self.settings(values, place)?.or(&self.class_settings(class, usage, place)?))
    }

    pub(super) fn tileset_physics(&mut self, tile: &PlacedTile) -> Result<Physics, Error> {
        let tileset = &tile.tileset.settings;
        let settings =
            self.settings_with_class(&tileset.properties, tileset.class(), Usage::Tileset, &tile.tileset.place());
        Ok(settings?.physics.flipped(tile.gid))
    }

    /// [`Settings::or`], for settings that are copied to many things.
    pub(super) fn inherit(&mut self, own: Settings, outer: &Settings) -> Result<Settings, Error> {
        self.budget.spend_bytes(properties_bytes(&outer.properties))?;
        Ok(own.or(outer))
    }

    /// Warns that the physical properties in `physics`, if there are any, do nothing.
    pub(super) fn warn_of_unused(&mut self, physics: Physics, place: &str, reason: &str) {
        for name in physics.names() {
            self.warnings.add(place, format_args!("`{name}` has no effect, because {reason}"));
        }
    }
}
