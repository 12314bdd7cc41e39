//! What a file says about the way that its edges go: in a comment or a title, or in a column.

use search_core::text::InputError;

use crate::lines::{Line, at_line, quoted};
use crate::table::{Row, words};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Forward,
    Backward,
    Both,
}

/// The direction that a line of prose gives the whole graph, as SNAP's `# Directed graph`, KONECT's
/// `% asym` and a `general` matrix of Matrix Market do.
pub(crate) fn stated_in(line: &Line) -> Option<Direction> {
    let words = words(&line.text);
    let has = |wanted: &[&str]| words.iter().any(|word| wanted.contains(&word.as_str()));
    let is_denied = words.windows(2).any(|pair| ["not", "non", "un"].contains(&pair[0].as_str()))
        && has(&["directed"])
        || words
            .windows(2)
            .any(|pair| pair[0] == "directed" && ["false", "no", "0"].contains(&pair[1].as_str()));
    if has(&["undirected"]) || is_denied {
        return Some(Direction::Both);
    }
    let is_general_matrix = has(&["matrixmarket"]) && has(&["general"]);
    (has(&["directed", "digraph", "asym"]) || is_general_matrix).then_some(Direction::Forward)
}

/// A column that gives each edge's direction.
pub(crate) struct Column {
    index: usize,
    pub(crate) title: String,
}

impl Column {
    /// `type` is such a column only if some of the first lines show that, since roads have types too.
    pub(crate) fn find(header: Vec<String>, head: &[Line]) -> Option<Self> {
        let is_it = |title: &String| match title.as_str() {
            "oneway" | "one way" | "directed" | "direction" | "twoway" | "two way"
            | "bidirectional" => true,
            "type" => head.iter().any(|line| !line.is_comment() && stated_in(line).is_some()),
            _ => false,
        };
        let (index, title) = header.into_iter().enumerate().find(|(_, title)| is_it(title))?;
        Some(Self { index, title })
    }

    /// The words are those of Gephi and OpenStreetMap.
    pub(crate) fn read(&self, row: &Row<'_>) -> Result<Option<Direction>, InputError> {
        let cell = row.cell(self.index);
        let is_one_way = match (self.title.as_str(), cell.to_lowercase().as_str()) {
            (_, "directed" | "oneway" | "one-way" | "one way" | "forward") => true,
            (_, "undirected" | "mutual" | "twoway" | "two-way" | "two way" | "both") => false,
            ("oneway", "-1") | (_, "backward" | "reverse") => return Ok(Some(Direction::Backward)),
            // A compass point, say, or nothing.
            ("direction", _) | ("type", "") => return Ok(None),
            (title, "true" | "yes" | "y" | "t" | "1") if title != "type" => {
                !title.starts_with(['t', 'b'])
            }
            (title, "false" | "no" | "n" | "f" | "0" | "") if title != "type" => {
                title.starts_with(['t', 'b'])
            }
            (title, _) => {
                let fault = format!(
                    "{} under `{title}` is no direction; write directed or undirected",
                    quoted(cell)
                );
                return Err(at_line(row.line, fault));
            }
        };
        Ok(Some(if is_one_way { Direction::Forward } else { Direction::Both }))
    }
}
