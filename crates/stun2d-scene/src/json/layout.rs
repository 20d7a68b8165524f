//! Lays JSON out for people: what fits on a line stays on one.

use std::fmt::Write;

use crate::text::is_invisible_command;

/// The column that lines stay within, where they can.
const WIDTH: usize = 120;
const INDENT: &str = "  ";

/// The longest object that stays on one line, which leaves room for the indentation of a body's shape.
const LONGEST_OBJECT: usize = WIDTH - 10;

/// The longest list that stays on one line, which leaves room for its key too.
const LONGEST_LIST: usize = LONGEST_OBJECT - 14;

/// A JSON value that is ready to print.
pub(super) enum Node {
    /// An option that is not set. An object leaves it out.
    Absent,
    /// A value in its final form, on one line.
    Line(String),
    /// A list or an object that is too long for one line. An object's items are `Member`s.
    Block([char; 2], Vec<Node>),
    /// A key in its final form, and its value.
    Member(String, Box<Node>),
    /// A variant's name, and the members that stand beside it.
    Variant(&'static str, Vec<Node>),
}

impl Node {
    pub fn string(text: &str) -> Self {
        Self::Line(in_quotes(text))
    }

    /// `key` is already in quotes.
    pub fn member(key: String, value: Self) -> Self {
        match value {
            Self::Line(value) => Self::Line(key + ": " + &value),
            block => Self::Member(key, Box::new(block)),
        }
    }

    /// A list or an object: one line if that is short enough.
    pub fn group(brackets: [char; 2], items: Vec<Self>) -> Self {
        let longest = if brackets[0] == '[' { LONGEST_LIST } else { LONGEST_OBJECT };
        let mut line = String::from(brackets[0]);
        for (index, item) in items.iter().enumerate() {
            match item {
                Self::Line(text) if line.len() + text.len() + ", ".len() < longest => {
                    line.extend([if index == 0 { "" } else { ", " }, text]);
                }
                _ => return Self::Block(brackets, items),
            }
        }
        line.push(brackets[1]);
        Self::Line(line)
    }

    pub fn print(&self, out: &mut String, depth: usize) {
        match self {
            Self::Absent => out.push_str("null"),
            Self::Line(text) => out.push_str(text),
            Self::Member(key, value) => {
                out.extend([key, ": "]);
                value.print(out, depth);
            }
            Self::Variant(name, _) => out.push_str(&in_quotes(name)),
            Self::Block([open, close], items) => {
                out.push(*open);
                print_items(items, out, depth + 1);
                new_line(out, depth);
                out.push(*close);
            }
        }
    }

    /// The length of a value that may share its line with its neighbours: one with no object in it.
    fn shareable_length(&self) -> Option<usize> {
        match self {
            Self::Line(text) if !text.contains('{') => Some(text.len()),
            _ => None,
        }
    }
}

fn print_items(items: &[Node], out: &mut String, depth: usize) {
    let mut line_start = None;
    for (index, item) in items.iter().enumerate() {
        if index > 0 {
            out.push(',');
        }
        match (line_start, item.shareable_length()) {
            (Some(start), Some(length)) if out.len() - start + length + ", ".len() < WIDTH => out.push(' '),
            (_, length) => {
                line_start = length.map(|_| out.len() + 1);
                new_line(out, depth);
            }
        }
        item.print(out, depth);
    }
}

fn new_line(out: &mut String, depth: usize) {
    out.push('\n');
    out.extend(std::iter::repeat_n(INDENT, depth));
}

pub(super) fn in_quotes(text: &str) -> String {
    let mut out = String::with_capacity(text.len() + 2);
    out.push('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => out.extend(['\\', character]),
            '\n' => out.push_str("\\n"),
            _ if is_invisible_command(character) => _ = write!(out, "\\u{:04x}", u32::from(character)),
            _ => out.push(character),
        }
    }
    out.push('"');
    out
}
