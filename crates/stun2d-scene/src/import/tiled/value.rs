//! Custom properties as a file gives them, before classes, enums and references are looked up.

use std::collections::BTreeMap;

use crate::model::{Properties, Property};

pub(super) type Values = BTreeMap<String, Value>;

#[derive(Clone)]
pub(crate) enum Value {
    Plain(Property),
    /// The id of an object, or 0 for none.
    Reference(i64),
    /// A name or a number, whichever the enum stores.
    Enum {
        type_name: String,
        value: Property,
    },
    /// Only the members that were set. JSON gives no `type_name` to a class within a class.
    Class {
        type_name: String,
        members: Values,
    },
    List(Vec<Value>),
}

impl Value {
    /// A value that is neither a class nor a list. `type_name` is that of its enum, or empty.
    pub fn scalar(kind: &str, type_name: &str, value: Property) -> Self {
        let is = |wanted| kind.trim().eq_ignore_ascii_case(wanted);
        match value {
            Property::Integer(id) if is("object") => Self::Reference(id),
            Property::Integer(whole) if is("float") => Self::Plain(Property::Float(whole as f64)),
            value if type_name.trim().is_empty() => Self::Plain(value),
            value => Self::Enum { type_name: type_name.trim().to_owned(), value },
        }
    }

    pub fn from_json(kind: &str, type_name: &str, value: Property) -> Self {
        let class = |members| Self::Class { type_name: type_name.trim().to_owned(), members };
        match value {
            Property::Map(members) => class(untyped(members)),
            Property::Null if kind.trim().eq_ignore_ascii_case("class") => class(Values::new()),
            Property::List(items) => Self::List(items.into_iter().map(Self::from_json_item).collect()),
            value => Self::scalar(kind, type_name, value),
        }
    }

    /// Tiled writes an item of a list as it writes a property, but without a name.
    fn from_json_item(item: Property) -> Self {
        let Property::Map(keys) = &item else { return Self::from_json("", "", item) };
        let find = |wanted| keys.iter().find(|(key, _)| key.eq_ignore_ascii_case(wanted)).map(|(_, value)| value);
        let text = |wanted| find(wanted).and_then(Property::as_str);
        match (text("type"), find("value")) {
            (Some(kind), Some(value)) => Self::from_json(kind, text("propertytype").unwrap_or_default(), value.clone()),
            _ => Self::from_json("", "", item),
        }
    }
}

/// JSON gives no types to the members of a class, and before Tiled 1.2 gave none to any property.
pub(super) fn untyped(properties: Properties) -> Values {
    properties.into_iter().map(|(name, value)| (name, Value::from_json("", "", value))).collect()
}
