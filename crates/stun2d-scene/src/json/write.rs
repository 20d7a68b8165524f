//! Lays out the JSON that `serde_json` writes for people to read: what fits on a line stays on one.

use std::fmt::Write;

use jsonc_parser::tokens::Token;
use serde::Serialize;

use super::Tokens;
use crate::text::is_invisible_command;

/// The column that lines stay within, where they can.
const WIDTH: usize = 120;
const INDENT: &str = "  ";

/// The longest object that stays on one line, which leaves room for the indentation of a body's shape.
const LONGEST_OBJECT: usize = WIDTH - 10;

/// The longest list that stays on one line, which leaves room for its key too.
const LONGEST_LIST: usize = LONGEST_OBJECT - 14;

/// The text of a file that reads back to the same bits. `value` must leave out each `Option` that is `None`.
pub(crate) fn write(value: &impl Serialize) -> String {
    let compact = serde_json::to_string(value).expect("the keys of a scene's maps are strings");
    lay_out(&mut Tokens::new(&compact, 0), false) + "\n"
}

/// The next value. `is_custom` says that it is within custom properties, where 2.0 and 2 differ and null is a value.
fn lay_out(tokens: &mut Tokens, is_custom: bool) -> String {
    let mut items = Vec::new();
    match tokens.advance().unwrap_or(Token::Null) {
        Token::OpenBracket => {
            while !tokens.is_at_close() {
                items.push(lay_out(tokens, is_custom));
            }
            tokens.advance();
            group(['[', ']'], &items, LONGEST_LIST, tokens.depth)
        }
        Token::OpenBrace => {
            while let Some(key) = tokens.key() {
                items.push(in_quotes(&key) + ": " + &lay_out(tokens, is_custom || key == "properties"));
            }
            group(['{', '}'], &items, LONGEST_OBJECT, tokens.depth)
        }
        Token::String(text) => in_quotes(&text),
        // Other readers would take `-0` for an integer, and drop the sign.
        Token::Number(digits) if !is_custom && digits != "-0.0" => digits.trim_end_matches(".0").to_owned(),
        // `serde_json` writes null for a number that is not finite, and null would read back as the default.
        Token::Null if !is_custom => "NaN".to_owned(),
        other => other.as_str().to_owned(),
    }
}

fn group([open, close]: [char; 2], items: &[String], longest: usize, depth: usize) -> String {
    // An item that is too long for one line is too long for this sum too.
    if items.iter().map(|item| item.len() + ", ".len()).sum::<usize>() <= longest {
        return format!("{open}{}{close}", items.join(", "));
    }
    let mut out = String::from(open);
    // Where the present line starts, if more items may join it. An item with an object in it gets a line of its own.
    let mut line_start = None;
    for item in items {
        let may_share = !item.contains(['{', '\n']);
        if may_share && line_start.is_some_and(|start| out.len() - start + item.len() + ", ".len() < WIDTH) {
            out.push(' ');
        } else {
            out.push('\n');
            line_start = may_share.then_some(out.len());
            out.extend(std::iter::repeat_n(INDENT, depth + 1));
        }
        out.extend([item, ","]);
    }
    out.pop();
    out + &format!("\n{}{close}", INDENT.repeat(depth))
}

/// A JSON string in which nothing can give commands to a terminal.
fn in_quotes(text: &str) -> String {
    let mut out = String::with_capacity(text.len() + 2);
    for character in serde_json::Value::from(text).to_string().chars() {
        match is_invisible_command(character) {
            true => _ = write!(out, "\\u{:04x}", u32::from(character)),
            false => out.push(character),
        }
    }
    out
}
