//! Turns a JSON Schema from `schemars` into rules that say what may stand at each place of a file.

use serde_json::Value;

/// A type of JSON value. Numbers are told apart by the Rust type that holds them.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Type {
    Null,
    Bool,
    Integer { min: i64, max: u64 },
    F32,
    F64,
    String,
    List,
    Object,
}

/// What may stand at one place, with the schema's references and alternatives resolved.
#[derive(Clone, Default)]
pub(crate) struct Rule {
    /// Empty if any type may.
    pub(super) types: Vec<Type>,
    /// The strings that may stand here. Empty if any may.
    pub(super) keywords: Vec<String>,
    /// The rule of each item of a list. The last rule also holds for all later items.
    pub(super) items: Vec<Rule>,
    /// The length of a list, if it is fixed.
    pub(super) length: Option<usize>,
    /// The keys of an object: at most 128.
    pub(super) keys: Vec<Key>,
    /// Whether the keys of an object are the user's own, as in custom properties.
    pub(super) has_free_keys: bool,
    /// The tagged enum whose keys stand in this object.
    pub(super) choice: Option<Choice>,
    /// Whether this is a type inside itself, which is left to serde to check.
    is_recursive: bool,
}

#[derive(Clone)]
pub(super) struct Key {
    pub name: String,
    pub is_required: bool,
    pub rule: Rule,
}

#[derive(Clone)]
pub(super) struct Choice {
    /// The key whose value names the variant, such as `type`.
    pub tag: String,
    /// Each variant's name, and the rule of the whole object when it holds that variant.
    pub variants: Vec<(String, Rule)>,
}

/// Allows every value.
pub(super) static ANY: Rule = Rule {
    types: Vec::new(),
    keywords: Vec::new(),
    items: Vec::new(),
    length: None,
    keys: Vec::new(),
    has_free_keys: true,
    choice: None,
    is_recursive: false,
};

impl Rule {
    pub fn from_schema(schema: &Value) -> Self {
        Builder { root: schema, open_references: Vec::new() }.rule(schema)
    }

    /// The rule of the value that an object of this schema has under `key`.
    pub fn of_property(schema: &Value, key: &str) -> Self {
        Builder { root: schema, open_references: Vec::new() }.rule(&schema["properties"][key])
    }
}

/// The items of a list, or a single value as a list of one.
fn each(value: &Value) -> &[Value] {
    match value {
        Value::Array(items) => items,
        Value::Null => &[],
        single => std::slice::from_ref(single),
    }
}

/// The key that has a constant value in every alternative, if the alternatives are the variants of a tagged enum.
fn tag_of(alternatives: &[Value]) -> Option<&String> {
    let mut keys = alternatives.first()?["properties"].as_object()?.keys();
    keys.find(|key| alternatives.iter().all(|variant| variant["properties"][key]["const"].is_string()))
}

struct Builder<'s> {
    root: &'s Value,
    open_references: Vec<&'s str>,
}

impl<'s> Builder<'s> {
    fn rule(&mut self, schema: &'s Value) -> Rule {
        let mut rule = Rule::default();
        self.add(&mut rule, schema, true);
        if rule.types.is_empty() || rule.is_recursive { ANY.clone() } else { rule }
    }

    /// Adds what `schema` allows to `rule`. If it is one of several alternatives, it is not binding: it requires no key.
    fn add(&mut self, rule: &mut Rule, schema: &'s Value, is_binding: bool) {
        if let Some(choice) = &mut rule.choice {
            choice.variants.iter_mut().for_each(|(_, variant)| self.add(variant, schema, is_binding));
        }
        let earlier_choice = rule.choice.take();
        self.add_own(rule, schema, is_binding);
        let reference = schema["$ref"].as_str();
        rule.is_recursive |= reference.is_some_and(|name| self.open_references.contains(&name));
        if let Some(name) = reference.filter(|_| !rule.is_recursive) {
            self.open_references.push(name);
            self.add(rule, self.root.pointer(&name[1..]).expect("the schema defines what it refers to"), is_binding);
            self.open_references.pop();
        }
        each(&schema["allOf"]).iter().for_each(|part| self.add(rule, part, is_binding));
        for alternatives in [each(&schema["oneOf"]), each(&schema["anyOf"])] {
            self.add_alternatives(rule, alternatives, is_binding);
        }
        rule.choice = earlier_choice.or(rule.choice.take());
    }

    fn add_own(&mut self, rule: &mut Rule, schema: &'s Value, is_binding: bool) {
        rule.types.extend(each(&schema["type"]).iter().map(|name| match name.as_str() {
            Some("null") => Type::Null,
            Some("boolean") => Type::Bool,
            Some("integer") => Type::Integer {
                min: schema["minimum"].as_i64().unwrap_or(i64::MIN),
                max: schema["maximum"].as_u64().unwrap_or(u64::MAX),
            },
            Some("number") if schema["format"] == "double" => Type::F64,
            Some("number") => Type::F32,
            Some("string") => Type::String,
            Some("array") => Type::List,
            _ => Type::Object,
        }));
        let keywords = each(&schema["const"]).iter().chain(each(&schema["enum"]));
        rule.keywords.extend(keywords.filter_map(Value::as_str).map(str::to_owned));
        rule.items.extend(each(&schema["items"]).iter().map(|item| self.rule(item)));
        if let Some(length) = schema["maxItems"].as_u64().filter(|&length| schema["minItems"] == length) {
            rule.length = Some(length as usize);
        }
        rule.has_free_keys |= each(&schema["additionalProperties"]).iter().any(|values| values != false);
        for (name, value) in schema["properties"].as_object().into_iter().flatten() {
            let is_required = is_binding && each(&schema["required"]).iter().any(|required| required == name);
            rule.keys.push(Key { name: name.clone(), is_required, rule: self.rule(value) });
        }
        assert!(rule.keys.len() <= u128::BITS as usize, "the reader has a bit for each key of an object");
    }

    fn add_alternatives(&mut self, rule: &mut Rule, alternatives: &'s [Value], is_binding: bool) {
        let Some(tag) = tag_of(alternatives) else {
            let is_option = alternatives.iter().filter(|alternative| alternative["type"] != "null").count() == 1;
            return alternatives.iter().for_each(|alternative| self.add(rule, alternative, is_binding && is_option));
        };
        rule.types.push(Type::Object);
        let variants = alternatives.iter().map(|alternative| {
            let mut variant = rule.clone();
            self.add(&mut variant, alternative, true);
            (alternative["properties"][tag]["const"].as_str().unwrap_or_default().to_owned(), variant)
        });
        rule.choice = Some(Choice { tag: tag.clone(), variants: variants.collect() });
        rule.keys.push(Key { name: tag.clone(), is_required: is_binding, rule: ANY.clone() });
    }
}
