//! Bodies and their shapes.

use std::borrow::Cow;

use serde::{Deserialize, Serialize, Serializer};

use super::Properties;
use super::defaults::is_default;

/// A rigid body and its shapes.
///
/// It dereferences to the engine's [`stun2d::Body`]. Its own `shapes`, which have names, hide those of the definition.
/// If the definition has shapes too, they come first, both in a stage and in a file.
///
/// ```
/// use stun2d::{Body, Shape};
///
/// let mut scene = stun2d_scene::Scene::default();
/// scene.bodies.push(Body::dynamic().shape(Shape::circle(0.5)).into());
/// scene.bodies[0].name = Some("ball".to_owned());
/// scene.bodies[0].shapes[0].density = 2.0;
/// assert_eq!(scene.bodies[0].to_definition(), Body::dynamic().shape(Shape::circle(0.5).density(2.0)));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Body {
    /// What joints, actions and events call it. Generated if absent.
    pub name: Option<String>,
    /// What the engine knows of it, except for the shapes.
    #[serde(flatten)]
    #[cfg_attr(test, schemars(schema_with = "crate::schema::generate::body_keys"))]
    pub definition: stun2d::Body,
    /// Has no effect. It is accepted so that older files still open.
    #[serde(default)]
    #[cfg_attr(test, schemars(with = "bool", extend("deprecated" = true)))]
    bullet: IgnoredFlag,
    /// Custom properties, for the game.
    #[serde(default)]
    pub properties: Properties,
    /// Its shapes. A dynamic body with none is a point mass.
    #[serde(default)]
    pub shapes: Vec<Shape>,
}

impl Body {
    /// The definition with all the shapes in it, to add to a world.
    pub fn to_definition(&self) -> stun2d::Body {
        self.definition.clone().shapes(self.shapes.iter().map(|shape| shape.definition.clone()))
    }
}

impl From<stun2d::Body> for Body {
    fn from(mut definition: stun2d::Body) -> Self {
        let shapes = std::mem::take(&mut definition.shapes).into_iter().map(Shape::from).collect();
        Self { definition, shapes, ..Self::default() }
    }
}

impl Serialize for Body {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Keys<'a> {
            #[serde(skip_serializing_if = "Option::is_none")]
            name: Option<&'a str>,
            #[serde(flatten)]
            definition: stun2d::Body,
            #[serde(skip_serializing_if = "Properties::is_empty")]
            properties: &'a Properties,
            #[serde(skip_serializing_if = "<[_]>::is_empty")]
            shapes: Cow<'a, [Shape]>,
        }

        let Self { definition, shapes: hidden, .. } = self.definition.clone().into();
        let shapes =
            if hidden.is_empty() { Cow::from(&self.shapes) } else { [&hidden[..], &self.shapes].concat().into() };
        Keys { name: self.name.as_deref(), definition, properties: &self.properties, shapes }.serialize(serializer)
    }
}

/// The value of a deprecated key: true or false, which is read and then dropped.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(from = "bool")]
struct IgnoredFlag;

impl From<bool> for IgnoredFlag {
    fn from(_: bool) -> Self {
        Self
    }
}

/// One shape of a body.
///
/// It dereferences to the engine's [`stun2d::Shape`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Shape {
    /// A name for the game's own use. It need not be unique.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// What the engine knows of it.
    #[serde(flatten)]
    pub definition: stun2d::Shape,
    /// Custom properties, for the game.
    #[serde(default, skip_serializing_if = "is_default")]
    pub properties: Properties,
}

impl From<stun2d::Shape> for Shape {
    fn from(definition: stun2d::Shape) -> Self {
        Self { name: None, definition, properties: Properties::new() }
    }
}
