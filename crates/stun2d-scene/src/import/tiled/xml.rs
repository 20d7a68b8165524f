//! Reads XML with `roxmltree`, within limits, and matches the names of elements and attributes in any letter case.

use std::borrow::Cow;
use std::fmt::Display;

use roxmltree::{Document, Node, ParsingOptions};

use crate::Error;
use crate::json::whole_number;
use crate::text::quoted;

/// The most elements that may be open at once. Real maps use under 20; this bounds the stack.
const DEEPEST_NESTING: usize = 100;

/// The most elements in a file: enough for a layer of 2,048 by 2,048 cells that has one for each.
const MOST_ELEMENTS: u32 = 5_000_000;

/// The most attributes of an element, and the most namespaces of a file. Tiled writes under 30, and no namespace.
const MOST_ATTRIBUTES: usize = 100;

#[derive(Clone, Copy)]
pub(super) struct Element<'a> {
    /// The whole file. The parsed document starts after its leading white space.
    file: &'a str,
    node: Node<'a, 'a>,
}

/// Parses a file, and gives its root element to `convert`.
pub(super) fn read<T>(file: &str, convert: fn(Element) -> Result<T, Error>) -> Result<T, Error> {
    check_before_parsing(file)?;
    // Old versions of Tiled write a DOCTYPE. Text before each start tag and each end tag is a node too.
    let options = ParsingOptions { allow_dtd: true, nodes_limit: 3 * MOST_ELEMENTS, ..ParsingOptions::default() };
    let document = Document::parse_with_options(file.trim_start(), options).map_err(|error| invalid(file, &error))?;
    for (node, count) in document.descendants().filter(Node::is_element).zip(1..) {
        if count > MOST_ELEMENTS {
            return Err(too_many_elements());
        }
        Element { file, node }.check()?;
    }
    convert(Element { file, node: document.root_element() })
}

/// Refuses what would take the parser more than linear time or memory: entities, and many attributes or namespaces.
fn check_before_parsing(file: &str) -> Result<(), Error> {
    let refuse = |cause: &dyn Display, byte| Err(Error::new(format_args!("invalid XML: {cause}")).at_byte(file, byte));
    if let Some(byte) = file.find("<!ENTITY").filter(|&byte| file[..byte].contains("<!DOCTYPE")) {
        return refuse(&"the file defines an entity; write its text in place", byte);
    }
    if let Some((byte, _)) = file.match_indices("xmlns").nth(MOST_ATTRIBUTES) {
        return refuse(&format_args!("the file has more than {MOST_ATTRIBUTES} namespaces"), byte);
    }
    match file.match_indices('<').find(|&(byte, _)| attribute_count(&file[byte + 1..]) > MOST_ATTRIBUTES) {
        Some((byte, _)) => refuse(&format_args!("an element has more than {MOST_ATTRIBUTES} attributes"), byte),
        None => Ok(()),
    }
}

/// Counts the `=` signs outside quotes, in the tag that `text` starts with.
fn attribute_count(text: &str) -> usize {
    if text.starts_with(['!', '?']) {
        return 0;
    }
    let mut open_quote = None;
    let mut count = 0;
    for byte in text.bytes() {
        match (open_quote, byte) {
            (_, b'<') | (None, b'>') => break,
            (None, b'=') => count += 1,
            (None, b'"' | b'\'') => open_quote = Some(byte),
            (Some(quote), _) if quote == byte => open_quote = None,
            _ => {}
        }
    }
    count
}

fn too_many_elements() -> Error {
    Error::new(format_args!("the file has over {MOST_ELEMENTS} elements; save its layers as CSV"))
}

fn invalid(file: &str, error: &roxmltree::Error) -> Error {
    use roxmltree::Error::{NoRootNode, NodesLimitReached, UnclosedRootNode, UnexpectedEndOfStream};
    match error {
        NodesLimitReached => too_many_elements(),
        NoRootNode | UnclosedRootNode | UnexpectedEndOfStream => {
            Error::new("invalid XML: the file ends too early").at_byte(file, file.len())
        }
        _ => {
            let position = error.pos();
            let later_lines = file.trim_start().splitn(position.row as usize, '\n').last().unwrap_or_default();
            let before: usize = later_lines.chars().take(position.col as usize - 1).map(char::len_utf8).sum();
            let cause = error.to_string().replace(&format!(" at {position}"), "");
            Error::new(format_args!("invalid XML: {cause}")).at_byte(file, file.len() - later_lines.len() + before)
        }
    }
}

impl<'a> Element<'a> {
    fn check(self) -> Result<(), Error> {
        // The ancestors include the element itself and the document.
        if self.node.ancestors().nth(DEEPEST_NESTING + 1).is_some() {
            return Err(self.error(format_args!("elements are nested more than {DEEPEST_NESTING} deep")));
        }
        let names = || self.node.attributes().map(|attribute| attribute.name());
        let is_repeat = |&(index, name): &(usize, &str)| names().take(index).any(|key| key.eq_ignore_ascii_case(name));
        match names().enumerate().find(is_repeat) {
            Some((_, name)) => Err(self.error(format_args!("the attribute {} is given twice", quoted(name)))),
            None => Ok(()),
        }
    }

    pub fn is(self, name: &str) -> bool {
        self.node.tag_name().name().eq_ignore_ascii_case(name)
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        self.node.children().filter(Node::is_element).map(move |node| Self { node, ..self })
    }

    pub fn all(self, name: &'static str) -> impl Iterator<Item = Self> {
        self.children().filter(move |child| child.is(name))
    }

    pub fn child(self, name: &'static str) -> Option<Self> {
        self.all(name).next()
    }

    /// The text before its first child element, without comments.
    pub fn text(self) -> Cow<'a, str> {
        let pieces = self.node.children().take_while(|node| !node.is_element()).filter(Node::is_text);
        pieces.filter_map(|node| node.text()).fold(Cow::Borrowed(""), |text, piece| text + piece)
    }

    pub fn attribute(self, key: &str) -> Option<&'a str> {
        let found = self.node.attributes().find(|attribute| attribute.name().eq_ignore_ascii_case(key));
        found.map(|attribute| attribute.value())
    }

    pub fn string(self, key: &str) -> Option<String> {
        self.attribute(key).map(str::to_owned)
    }

    pub fn number(self, key: &str) -> Result<Option<f64>, Error> {
        self.parsed(key, "a finite number", finite_number)
    }

    pub fn integer<T: TryFrom<i128>>(self, key: &str) -> Result<Option<T>, Error> {
        self.parsed(key, "a whole number in range", integer)
    }

    fn parsed<T>(self, key: &str, wanted: &str, parse: fn(&str) -> Option<T>) -> Result<Option<T>, Error> {
        let refuse = |text| self.error(format_args!("`{key}` should be {wanted}, but is {}", quoted(text)));
        self.attribute(key).map(|text| parse(text).ok_or_else(|| refuse(text))).transpose()
    }

    pub fn error(self, cause: impl Display) -> Error {
        let start = self.file.len() - self.node.document().input_text().len() + self.node.range().start;
        Error::new(cause).under(&format!("<{}>", self.node.tag_name().name())).at_byte(self.file, start)
    }
}

pub(super) fn finite_number(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite())
}

pub(super) fn integer<T: TryFrom<i128>>(text: &str) -> Option<T> {
    whole_number(text.trim())?.try_into().ok()
}
