//! The header of a Moving AI map, as <https://movingai.com/benchmarks/formats.html> defines it.

use search_core::text::InputError;
use search_core::text::grid::Line;

/// How many lines may stand above the word `map`.
const MAX_HEADER_LINES: usize = 16;

/// The rows below the header, or `None` if there is no such header.
pub(crate) fn rows<'a>(lines: &[Line<'a>]) -> Result<Option<Vec<Line<'a>>>, InputError> {
    let lines = lines.iter().filter(|line| !line.is_blank());
    let lines: Vec<_> = lines.map(|&line| Line { text: line.text.trim(), ..line }).collect();
    let is_last = |line: &Line<'_>| line.text.eq_ignore_ascii_case("map");
    let Some(end) = lines.iter().take(MAX_HEADER_LINES).position(is_last) else { return Ok(None) };
    let field = |name: &str| {
        lines[..end].iter().find_map(|line| {
            let (key, value) = line.text.split_once(char::is_whitespace)?;
            key.eq_ignore_ascii_case(name).then(|| (line, value.trim()))
        })
    };
    let (Some(height), Some(width)) = (field("height"), field("width")) else { return Ok(None) };
    if let Some((line, kind)) = field("type")
        && !kind.eq_ignore_ascii_case("octile")
    {
        return Err(line.error("only maps of the type `octile` are read"));
    }
    let side = |(line, value): (&Line<'_>, &str)| match value.parse::<usize>() {
        Ok(side @ 1..) => Ok(side),
        _ => Err(line.error("expected a whole number above 0")),
    };
    let height = side(height)?;
    let width = side(width)?;
    let rows = &lines[end + 1..];
    if rows.len() != height {
        let found = rows.len();
        return Err(InputError::new(format!("the height is {height}, but {found} rows follow")));
    }
    match rows.iter().find(|row| row.text.chars().count() != width) {
        Some(row) => Err(row.error(format!(
            "the width is {width}, but this row has {} cells",
            row.text.chars().count()
        ))),
        None => Ok(Some(rows.to_vec())),
    }
}
