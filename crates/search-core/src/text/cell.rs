//! Keeps a label text when a spreadsheet opens it.

use std::borrow::Cow;

/// A label as a cell of tab-separated output. One that a spreadsheet would run as a formula gets an
/// apostrophe before it. A number and a lone sign are no formulas.
///
/// ```
/// use search_core::text::as_cell;
///
/// assert_eq!(["=A1", "@home", "-1", "+", "Mill"].map(as_cell), ["'=A1", "'@home", "-1", "+", "Mill"]);
/// ```
pub fn as_cell(label: &str) -> Cow<'_, str> {
    // A spreadsheet may drop blanks and quotes. Looking past apostrophes too keeps any two labels apart.
    let bare = label.trim_start_matches([' ', '\t', '\r', '"', '\'']);
    let is_number = |rest: &str| rest.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
    let is_formula = match bare.split_at_checked(1) {
        Some(("+" | "-", rest)) => !is_number(rest),
        Some(("=" | "@", rest)) => !rest.is_empty(),
        _ => false,
    };
    if is_formula { format!("'{label}").into() } else { label.into() }
}
