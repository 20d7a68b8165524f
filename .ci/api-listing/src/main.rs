//! Prints a crate's public API from rustdoc's JSON: one item to a line, sorted by the type that it belongs to.
//!
//! It leaves out what changes with the compiler or with a move between private modules, and breaks nobody.

use public_api::{Builder, PublicItem, tokens::Token};
use std::collections::HashSet;
use std::process::ExitCode;

/// The compiler's own markers, of which it gains one now and then. `Send` and `Sync` are promises, and stay.
const MARKERS: [&str; 6] = ["Freeze", "RefUnwindSafe", "StructuralPartialEq", "Unpin", "UnsafeUnpin", "UnwindSafe"];

/// Paths into these crates are cut to their last name.
fn is_familiar(root: &str) -> bool {
    matches!(root, "core" | "alloc" | "std") || root.contains("stun2d")
}

/// The item without the names of parameters, and with short names for the types that it mentions. Its own path keeps
/// its modules, which users write.
fn line(item: &PublicItem) -> String {
    let mut tokens = item.tokens().peekable();
    let (mut line, mut at_own_path) = (String::new(), !is_impl(item));
    while let Some(mut token) = tokens.next() {
        let starts_parameter = matches!(token, Token::Identifier(_)) && (line.ends_with('(') || line.ends_with(", "));
        if starts_parameter && tokens.next_if(|next| next.text() == ":").is_some() {
            tokens.next_if(|next| matches!(next, Token::Whitespace));
            continue;
        }
        if matches!(token, Token::Identifier(root) if is_familiar(root)) && !std::mem::take(&mut at_own_path) {
            while matches!(token, Token::Identifier(_)) && tokens.next_if(|next| next.text() == "::").is_some() {
                token = tokens.next().expect("a name follows `::`");
            }
        }
        line += token.text();
    }
    line
}

fn is_impl(item: &PublicItem) -> bool {
    item.tokens()
        .find(|token| matches!(token, Token::Keyword(_) | Token::Qualifier(_)))
        .is_some_and(|token| token.text() == "impl")
}

fn is_trait_impl(item: &PublicItem) -> bool {
    is_impl(item) && item.tokens().any(|token| token.text() == "for")
}

fn main() -> ExitCode {
    let Some(json) = std::env::args().nth(1) else {
        eprintln!("give the path of a crate's rustdoc JSON");
        return ExitCode::FAILURE;
    };
    let api = match Builder::from_rustdoc_json(&json).omit_blanket_impls(true).build() {
        Ok(api) => api,
        Err(error) => {
            eprintln!("{json}: {error}\nIf the compiler is new, raise public-api in .ci/api-listing/Cargo.toml.");
            return ExitCode::FAILURE;
        }
    };
    let trait_impls: HashSet<_> = api.items().filter(|item| is_trait_impl(item)).map(PublicItem::id).collect();
    let mut seen = HashSet::new();
    for item in api.items() {
        let has = |word: &str| item.tokens().any(|token| token.text() == word);
        // A trait dictates the methods of its impls, but not their associated types.
        let is_dictated = has("fn") && item.parent_id().is_some_and(|parent| trait_impls.contains(&parent));
        let is_noise = is_impl(item) && (!is_trait_impl(item) || MARKERS.into_iter().any(has));
        let line = line(item);
        if !is_dictated && !is_noise && seen.insert(line.clone()) {
            println!("{line}");
        }
    }
    ExitCode::SUCCESS
}
