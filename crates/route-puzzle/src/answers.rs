//! Moves as people write them: a leg a line, as in `Home to Mill, 1.2 km` or `Home -> Mill (1.2)`.

use search_core::{Decimal, Scanner};

use crate::adjacency::Move;
use crate::places::{Place, Places};

const LINKS: [&str; 7] = ["to ", "-->", "->", "=>", "→", "--", "-"];

/// Reads a leg that leaves from `here`. A cost after it is taken only if it is right.
pub(crate) fn read_leg(
    places: &Places,
    here: Place,
    open: &[Move],
    decimals: u8,
    text: &mut Scanner<'_>,
) -> Option<Move> {
    let whole = text.rest();
    let line = whole.split(['\n', '\r']).next()?;
    let leg = after(line, "from ").unwrap_or(line);
    let rest = after(leg, places.name(here))?.trim_start();
    let rest = LINKS.iter().find_map(|link| after(rest, link))?.trim_start();
    let reached = open.iter().filter_map(|&step| {
        let name = places.name(step.to);
        let end = after(rest, name).filter(|end| !end.starts_with(char::is_alphanumeric))?;
        Some((step, end, rest.starts_with(name)))
    });
    let (step, end, _) = reached.min_by_key(|&(_, end, is_exact)| (end.len(), !is_exact))?;
    let cost = Decimal::new(step.cost, decimals).to_string();
    let length = if states_cost(end, &cost) { line.len() } else { line.len() - end.len() };
    text.literal(&whole[..length]).then_some(step)
}

/// The text after `prefix`, which may be in another case.
fn after<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    (start.to_lowercase() == prefix.to_lowercase()).then_some(rest)
}

/// Whether the text is this cost, with at most a word `cost` before it and a unit after it.
fn states_cost(text: &str, cost: &str) -> bool {
    let words = text.split(|c: char| c.is_whitespace() || ",:=()".contains(c));
    let mut words = words.filter(|word| !["", "cost"].contains(word));
    let number = words.next().unwrap_or("").trim_end_matches(char::is_alphabetic);
    let number = if number.contains('.') {
        number.trim_end_matches('0').trim_end_matches('.')
    } else {
        number
    };
    number == cost
        && words.next().is_none_or(|unit| unit.starts_with(char::is_alphabetic))
        && words.next().is_none()
}
