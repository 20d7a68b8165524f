//! What is wrong with a file, and where.

use std::fmt;
use std::path::{Path, PathBuf};

use crate::text::printable;

/// What is wrong with a file, and where.
///
/// It prints as one line, such as ``level.json: bodies[0].shapes[0] (line 4, column 31): unknown key `frction`; did
/// you mean `friction`?``, with any control characters escaped.
///
/// ```
/// let error = stun2d_scene::Scene::parse(r#"{"bodies": [{"angle": "steep"}]}"#).unwrap_err();
/// assert_eq!(error.place(), "bodies[0].angle");
/// assert_eq!(error.line_and_column(), Some((1, 23)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Details {
    file: Option<PathBuf>,
    place: String,
    line_and_column: Option<(usize, usize)>,
    cause: String,
}

impl Error {
    /// The file at fault, if it has a name. It may be a tileset or a template that a map refers to.
    pub fn file(&self) -> Option<&Path> {
        self.0.file.as_deref()
    }

    /// The path to the value at fault, such as `bodies[3].shapes[0].radius`. Empty for the file as a whole.
    pub fn place(&self) -> &str {
        &self.0.place
    }

    /// The line and the column of the fault, both counted from 1, if they are known.
    pub fn line_and_column(&self) -> Option<(usize, usize)> {
        self.0.line_and_column
    }

    /// What is wrong, without the file or the place.
    pub fn cause(&self) -> &str {
        &self.0.cause
    }

    pub(crate) fn new(cause: impl fmt::Display) -> Self {
        Self(Box::new(Details { cause: printable(&cause.to_string()).into_owned(), ..Details::default() }))
    }

    /// Puts a key, or a path of keys, in front of the place.
    pub(crate) fn under(mut self, key: &str) -> Self {
        let dot = if self.0.place.is_empty() || self.0.place.starts_with('[') { "" } else { "." };
        self.0.place = format!("{}{dot}{}", printable(key), self.0.place);
        self
    }

    /// Puts `list[index]` in front of the place.
    pub(crate) fn in_item(self, list: &str, index: usize) -> Self {
        self.under(&format!("{list}[{index}]"))
    }

    /// Says in words which part of a map holds the place, unless the fault is in another file.
    pub(crate) fn within(mut self, part: &str) -> Self {
        if self.0.file.is_none() {
            self.0.place = if self.0.place.is_empty() { part.to_owned() } else { format!("{part}, {}", self.0.place) };
        }
        self
    }

    /// Points at a byte of `text`, unless the error already points somewhere.
    pub(crate) fn at_byte(mut self, text: &str, byte: usize) -> Self {
        self.0.line_and_column.get_or_insert_with(|| {
            let before = &text.as_bytes()[..byte.min(text.len())];
            let line_start = before.iter().rposition(|&byte| byte == b'\n').map_or(0, |newline| newline + 1);
            let line = before.iter().filter(|&&byte| byte == b'\n').count();
            (line + 1, String::from_utf8_lossy(&before[line_start..]).chars().count() + 1)
        });
        self
    }

    /// Names the file, unless the error already names one.
    pub(crate) fn in_file(mut self, file: &Path) -> Self {
        self.0.file.get_or_insert_with(|| file.to_owned());
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = self.file() {
            write!(out, "{}: ", printable(&file.to_string_lossy()))?;
        }
        match (self.place(), self.line_and_column()) {
            ("", None) => {}
            ("", Some((line, column))) => write!(out, "line {line}, column {column}: ")?,
            (place, None) => write!(out, "{place}: ")?,
            (place, Some((line, column))) => write!(out, "{place} (line {line}, column {column}): ")?,
        }
        out.write_str(self.cause())
    }
}

impl std::error::Error for Error {}
