//! Turns a file's custom properties into those of a scene: fills in classes, names enums and follows references.

use super::budget::{Budget, NODE_BYTES};
use super::project::{Project, Usage};
use super::references::ObjectNames;
use super::value::{Value, Values};
use crate::Error;
use crate::model::{Properties, Property};
use crate::text::quoted;
use crate::warnings::Warnings;

/// The most classes and lists that may hold one another. This ends a class that contains itself.
const DEEPEST_NESTING: usize = 32;

pub(super) struct Resolver<'a> {
    pub project: &'a Project,
    pub names: &'a mut ObjectNames,
    /// What the names of the map's objects start with.
    pub prefix: &'a str,
    pub budget: &'a mut Budget,
    pub warnings: &'a mut Warnings,
    /// Where the properties are, for warnings.
    pub place: &'a str,
}

impl<'a> Resolver<'a> {
    pub fn properties(&mut self, values: &Values) -> Result<Properties, Error> {
        self.members([Some(values)], None, 0)
    }

    /// Each member has its value from the first of `sources` that sets it, and its type from `class`.
    fn members<const N: usize>(
        &mut self,
        sources: [Option<&Values>; N],
        class: Option<&Values>,
        depth: usize,
    ) -> Result<Properties, Error> {
        let mut properties = Properties::new();
        for (name, value) in sources.into_iter().flatten().flatten() {
            self.budget
                .spend_bytes(if properties.is_empty() { NODE_BYTES } else { size_of::<String>() } + name.len())?;
            if !properties.contains_key(name) {
                properties.insert(name.clone(), self.value(value, class.and_then(|class| class.get(name)), depth)?);
            }
        }
        Ok(properties)
    }

    /// `declared` is the default value of the class member that `value` sets.
    fn value(&mut self, value: &Value, declared: Option<&Value>, depth: usize) -> Result<Property, Error> {
        if depth > DEEPEST_NESTING {
            return Err(Error::new(format_args!(
                "a class contains itself, or classes and lists are nested more than {DEEPEST_NESTING} deep"
            )));
        }
        let property = match (value, declared) {
            (Value::Reference(id), _) | (Value::Plain(Property::Integer(id)), Some(Value::Reference(_))) => {
                self.reference(*id)
            }
            (Value::Enum { type_name, value }, _) | (Value::Plain(value), Some(Value::Enum { type_name, .. })) => {
                self.enum_value(type_name, value)
            }
            (Value::Plain(Property::Integer(whole)), Some(Value::Plain(Property::Float(_)))) => {
                Property::Float(*whole as f64)
            }
            (Value::Plain(plain), _) => plain.clone(),
            (Value::List(items), _) => {
                Property::List(items.iter().map(|item| self.value(item, None, depth + 1)).collect::<Result<_, _>>()?)
            }
            (Value::Class { type_name, members }, Some(Value::Class { type_name: declared, members: defaults })) => {
                let class = self.class(if type_name.is_empty() { declared } else { type_name });
                Property::Map(self.members([Some(members), Some(defaults), class], class, depth + 1)?)
            }
            (Value::Class { type_name, members }, _) => {
                let class = self.class(type_name);
                Property::Map(self.members([Some(members), class], class, depth + 1)?)
            }
        };
        self.budget.spend_bytes(size_of::<Property>() + property.as_str().map_or(0, str::len))?;
        Ok(property)
    }

    fn reference(&mut self, id: i64) -> Property {
        if id == 0 {
            return Property::Null;
        }
        if let Some(name) = u32::try_from(id).ok().and_then(|id| self.names.refer_to(id)) {
            return Property::Text(format!("{}{name}", self.prefix));
        }
        self.warnings.add(self.place, format_args!("a property refers to object {id}, which does not exist"));
        Property::Null
    }

    fn enum_value(&mut self, type_name: &str, value: &Property) -> Property {
        let &Property::Integer(number) = value else { return value.clone() };
        let problem = match self.project.enumeration(type_name).map(|known| known.text(number)) {
            Some(Some(text)) => return Property::Text(text),
            Some(None) => format!("the enum {} has no value {number}", quoted(type_name)),
            None => format!("no `.tiled-project` file defines the enum {}", quoted(type_name)),
        };
        self.warnings.add(self.place, problem + ", so the property stays a number");
        value.clone()
    }

    fn class(&mut self, type_name: &str) -> Option<&'a Values> {
        let class = self.project.class(type_name, Usage::Property);
        if class.is_none() && !type_name.is_empty() {
            let name = quoted(type_name);
            self.warnings.add("map", format_args!("no `.tiled-project` file gives the default members of {name}"));
        }
        class
    }
}
