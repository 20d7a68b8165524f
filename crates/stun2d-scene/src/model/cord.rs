//! Cords, which refer to bodies by name where the engine has ids.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize, Serializer};

/// A rope of hinged links, which hangs, collides and carries loads, and which any cut parts.
///
/// It dereferences to the engine's [`stun2d::Cord`]. Its `a` and `b` hide and replace the ids of the definition, as the
/// names of a [`Joint`](super::Joint) do.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Cord {
    /// Its name. The links are named `NAME.1`, `NAME.2` and so on, from `a` to `b`.
    pub name: String,
    /// The name of the body that its first end is tied to. By default the world.
    pub a: Option<String>,
    /// The name of the body that its second end is tied to. By default the world.
    pub b: Option<String>,
    /// What the engine knows of it, except for the bodies.
    #[serde(flatten)]
    #[cfg_attr(test, schemars(schema_with = "crate::schema::generate::cord_keys"))]
    pub definition: stun2d::Cord,
}

impl Cord {
    /// The definition without the ids that names replace.
    pub(crate) fn without_replaced_ids(&self) -> stun2d::Cord {
        let mut cord = self.definition.clone();
        cord.a.take_if(|_| self.a.is_some());
        cord.b.take_if(|_| self.b.is_some());
        cord
    }
}

impl From<stun2d::Cord> for Cord {
    fn from(definition: stun2d::Cord) -> Self {
        Self { name: String::new(), a: None, b: None, definition }
    }
}

impl Serialize for Cord {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Keys<'a> {
            name: &'a str,
            #[serde(flatten)]
            ends: BTreeMap<&'a str, &'a String>,
            #[serde(flatten)]
            definition: stun2d::Cord,
        }

        let ends = [("a", &self.a), ("b", &self.b)];
        let ends = ends.into_iter().filter_map(|(key, name)| Some((key, name.as_ref()?))).collect();
        Keys { name: &self.name, ends, definition: self.without_replaced_ids() }.serialize(serializer)
    }
}
