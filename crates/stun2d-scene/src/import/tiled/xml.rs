//! Reads XML into a tree whose elements know where they stood, and whose names match in any letter case.

use std::borrow::Cow;
use std::fmt::Display;

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use crate::Error;
use crate::json::whole_number;
use crate::text::quoted;

/// The most elements that may be open at once. Real maps use under 20; this bounds the stack.
const DEEPEST_NESTING: usize = 100;

/// The most elements in a file: enough for a layer of 2,048 by 2,048 cells that has one for each.
const MOST_ELEMENTS: usize = 5_000_000;

/// The most attributes of an element. Tiled writes under 30.
const MOST_ATTRIBUTES: usize = 100;

pub(super) struct Element<'a> {
    file: &'a str,
    start: usize,
    name: String,
    attributes: Vec<(String, String)>,
    pub text: Cow<'a, str>,
    pub children: Vec<Element<'a>>,
}

/// The root element of a file. Entities that the file itself defines are refused, so none can blow up.
pub(super) fn parse(file: &str) -> Result<Element<'_>, Error> {
    let mut reader = Reader::from_str(file);
    let mut open: Vec<Element> = Vec::new();
    let mut elements = 0;
    loop {
        let start = reader.buffer_position() as usize;
        let invalid = |cause: &dyn Display| Error::new(format_args!("invalid XML: {cause}")).at_byte(file, start);
        let (text, closed) = match reader.read_event().map_err(|error| invalid(&error))? {
            Event::Start(_) if open.len() == DEEPEST_NESTING => {
                return Err(invalid(&format_args!("elements are nested more than {DEEPEST_NESTING} deep")));
            }
            Event::Start(tag) => {
                open.push(Element::new(file, start, &tag).map_err(|cause| invalid(&cause))?);
                (None, None)
            }
            Event::Empty(tag) => (None, Some(Element::new(file, start, &tag).map_err(|cause| invalid(&cause))?)),
            Event::End(_) => (None, open.pop()),
            Event::Text(_) | Event::GeneralRef(_) => {
                let raw = file.get(start..reader.buffer_position() as usize).unwrap_or_default();
                (Some(quick_xml::escape::unescape(raw).map_err(|error| invalid(&error))?), None)
            }
            Event::CData(_) => {
                let raw = file.get(start..reader.buffer_position() as usize).unwrap_or_default();
                (raw.get("<![CDATA[".len()..raw.len().saturating_sub("]]>".len())).map(Cow::Borrowed), None)
            }
            Event::Eof => return Err(invalid(&"the file ends too early")),
            _ => (None, None),
        };
        elements += usize::from(closed.is_some());
        if elements > MOST_ELEMENTS {
            return Err(Error::new(format_args!("the file has over {MOST_ELEMENTS} elements; save its layers as CSV")));
        }
        match (open.last_mut(), text, closed) {
            (None, _, Some(root)) => return Ok(root),
            (Some(parent), _, Some(child)) => parent.children.push(child),
            (Some(parent), Some(text), _) if parent.children.is_empty() => parent.text += text,
            _ => {}
        }
    }
}

impl<'a> Element<'a> {
    fn new(file: &'a str, start: usize, tag: &BytesStart) -> Result<Self, String> {
        let mut attributes: Vec<(String, String)> = Vec::with_capacity(1);
        for attribute in tag.attributes() {
            let attribute = attribute.map_err(|error| error.to_string())?;
            let key = attribute.key.as_ref().to_ascii_lowercase();
            if attributes.iter().any(|(earlier, _)| *earlier == key) {
                return Err(format!("the attribute {} is given twice", quoted(&key)));
            }
            if attributes.len() == MOST_ATTRIBUTES {
                return Err(format!("an element has more than {MOST_ATTRIBUTES} attributes"));
            }
            let value = quick_xml::escape::unescape(&attribute.value).map_err(|error| error.to_string())?;
            attributes.push((key, value.into_owned()));
        }
        let name = tag.name().as_ref().to_ascii_lowercase();
        Ok(Self { file, start, name, attributes, text: Cow::Borrowed(""), children: Vec::new() })
    }

    /// The element's name, in lower case.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn all(&self, name: &'static str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.name == name)
    }

    pub fn child(&self, name: &'static str) -> Option<&Self> {
        self.all(name).next()
    }

    pub fn attribute(&self, key: &str) -> Option<&str> {
        self.attributes.iter().find(|(name, _)| name == key).map(|(_, value)| value.as_str())
    }

    pub fn string(&self, key: &str) -> Option<String> {
        self.attribute(key).map(str::to_owned)
    }

    pub fn number(&self, key: &str) -> Result<Option<f64>, Error> {
        self.parsed(key, "a finite number", finite_number)
    }

    pub fn integer<T: TryFrom<i128>>(&self, key: &str) -> Result<Option<T>, Error> {
        self.parsed(key, "a whole number in range", integer)
    }

    fn parsed<T>(&self, key: &str, wanted: &str, parse: fn(&str) -> Option<T>) -> Result<Option<T>, Error> {
        let refuse = |text| self.error(format_args!("`{key}` should be {wanted}, but is {}", quoted(text)));
        self.attribute(key).map(|text| parse(text).ok_or_else(|| refuse(text))).transpose()
    }

    pub fn error(&self, cause: impl Display) -> Error {
        Error::new(cause).under(&format!("<{}>", self.name)).at_byte(self.file, self.start)
    }
}

pub(super) fn finite_number(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite())
}

pub(super) fn integer<T: TryFrom<i128>>(text: &str) -> Option<T> {
    whole_number(text.trim())?.try_into().ok()
}
