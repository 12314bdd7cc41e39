//! Names that a reader would take for the same: they differ in case, in how an accent is encoded, in
//! the width of their letters or by a final full stop.

use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;

use crate::lines::quoted;
use crate::places::Places;

/// A list with more places than this was not typed by hand, and is not searched for slips.
const MAX_TYPED_PLACES: usize = 10_000;

/// The same for names that are alike.
pub(crate) fn folded(name: &str) -> impl Iterator<Item = char> {
    name.trim_end_matches('.').nfkc().flat_map(char::to_lowercase)
}

/// A note on the first two places whose names are alike, since one may be a slip for the other.
pub(crate) fn note_on_alike(places: &Places) -> Option<String> {
    if places.len() > MAX_TYPED_PLACES {
        return None;
    }
    let mut seen = HashMap::new();
    places.all().map(|place| places.name(place)).find_map(|name| {
        let one = quoted(seen.insert(String::from_iter(folded(name)), name)?);
        let other = quoted(name);
        Some(format!("{one} and {other} are two places, since they are not spelled exactly alike"))
    })
}
