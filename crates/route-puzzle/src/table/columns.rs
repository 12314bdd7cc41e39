//! Which column is which: by the titles of a header, by their order, or as the user says.

use std::str::FromStr;

use search_core::text::InputError;

use crate::number::looks_numeric;

/// A kind of table. Its columns hold names first, and then numbers.
pub(crate) struct Kind {
    /// The titles that each column may have, the best first.
    titles: &'static [&'static [&'static str]],
    /// How many of the columns hold names.
    pub(super) names: usize,
    pub(crate) name: &'static str,
    /// The columns, for messages.
    pub(super) form: &'static str,
}

pub(crate) const EDGES: Kind = Kind {
    titles: &[
        &["from", "from id", "source", "source id", "src", "origin", "start", "tail", "node1", "u"],
        &[
            "to",
            "to id",
            "target",
            "target id",
            "dst",
            "dest",
            "destination",
            "end",
            "head",
            "node2",
            "v",
        ],
    ],
    names: 2,
    name: "edges",
    form: "from, to and cost",
};

const NAME: &[&str] = &["name", "place", "node", "town", "city", "id"];

pub(crate) const ESTIMATES: Kind = Kind {
    titles: &[NAME, &["estimate", "heuristic", "h", "cost", "distance", "km", "miles"]],
    names: 1,
    name: "estimates",
    form: "name and estimate",
};

pub(crate) const POSITIONS: Kind = Kind {
    titles: &[NAME, &["x", "lon", "lng", "long", "longitude"], &["y", "lat", "latitude"]],
    names: 1,
    name: "positions",
    form: "name, x and y",
};

/// A column whose title has only these words can be the cost.
const MEASURES: &str = "cost costs weight weights w distance dist length len time duration price \
    fare total travel in km m mi miles meters metres s seconds min mins minutes hours \
    strecke entfernung kosten gewicht distancia distanza costo coste peso coût poids";

pub(crate) fn words(text: &str) -> Vec<String> {
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(str::to_lowercase).collect()
}

/// A title in small letters with single spaces, and without a unit in brackets.
pub(super) fn title(cell: &str) -> String {
    words(cell.split(['(', '[']).next().unwrap_or(cell)).join(" ")
}

fn is_measure(cell: &str) -> bool {
    title(cell).split(' ').all(|word| MEASURES.split(' ').any(|measure| measure == word))
}

/// The columns with any of these titles.
fn titled(header: &[String], titles: &[&str]) -> Vec<usize> {
    (0..header.len()).filter(|&column| titles.contains(&title(&header[column]).as_str())).collect()
}

fn only(columns: &[usize]) -> Option<usize> {
    columns.first().copied().filter(|_| columns.len() == 1)
}

impl Kind {
    /// How many columns a row needs. Only an edge's cost may be left out.
    pub(super) fn needed(&self) -> usize {
        self.titles.len()
    }

    pub(super) fn is_edges(&self) -> bool {
        self.names == 2
    }

    /// Whether the cells give each needed column a title. A line with a number is never a header.
    pub(super) fn is_header(&self, cells: &[String]) -> bool {
        self.titles.iter().all(|titles| !titled(cells, titles).is_empty())
            && !cells.iter().any(|cell| looks_numeric(cell))
    }

    /// The columns under a [header](Self::is_header), if only one reading is left. `has_numbers`
    /// tells of each column whether its rows hold any.
    pub(super) fn by_title(
        &self,
        header: &[String],
        has_numbers: impl Fn(usize) -> bool,
    ) -> Option<Vec<usize>> {
        let best = |titles: &&[&str]| {
            only(&titles.iter().map(|title| titled(header, &[title])).find(|all| !all.is_empty())?)
        };
        let mut columns: Vec<_> = self.titles.iter().map(best).collect::<Option<_>>()?;
        if !self.is_edges() {
            return Some(columns);
        }
        let mut costs = titled(header, &["cost", "weight"]);
        if costs.is_empty() {
            // A data frame's index has no title, and is no more a cost than a direction is.
            let others = titled(header, &["", "unnamed 0", "oneway", "one way", "directed"]);
            costs.extend((0..header.len()).filter(|column| {
                (has_numbers(*column) || is_measure(&header[*column]))
                    && !columns.contains(column)
                    && !others.contains(column)
            }));
            if costs.is_empty() {
                return Some(columns);
            }
            let keys = titled(header, &["id", "index", "key", "osmid"]);
            costs.retain(|column| !keys.contains(column));
        }
        columns.push(only(&costs).filter(|&cost| is_measure(&header[cost]))?);
        Some(columns)
    }

    /// The `filled` columns in their order, if that is the only reading. A header in words that
    /// are not known must still call an edge's number a cost.
    pub(super) fn by_order(
        &self,
        header: Option<&[String]>,
        filled: &[usize],
    ) -> Option<Vec<usize>> {
        let is_cost = |column| {
            header.is_none_or(|header| {
                header.get(column).is_some_and(|cell: &String| is_measure(cell))
            })
        };
        let has_cost = self.is_edges() && filled.len() == 3 && is_cost(filled[2]);
        (filled.len() == self.needed() || has_cost).then(|| filled.to_vec())
    }
}

/// An edge list's columns, parsed from `FROM,TO` or `FROM,TO,COST`. Each is a title, or a number
/// from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Columns(Vec<String>);

impl Columns {
    /// The columns from 0, if all are given by number.
    pub(super) fn numbered(&self) -> Option<Vec<usize>> {
        self.under(&[])
    }

    /// The columns from 0, if this is a header with their titles.
    pub(super) fn under(&self, header: &[String]) -> Option<Vec<usize>> {
        let column = |wanted: &String| {
            let is_it = |column: &usize| header[*column].to_lowercase() == wanted.to_lowercase();
            let all: Vec<_> = (0..header.len()).filter(is_it).collect();
            only(&all).or_else(|| wanted.parse::<usize>().ok()?.checked_sub(1))
        };
        let columns: Vec<_> = self.0.iter().map(column).collect::<Option<_>>()?;
        let are_distinct = (1..columns.len()).all(|end| !columns[..end].contains(&columns[end]));
        are_distinct.then_some(columns)
    }
}

impl FromStr for Columns {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let columns: Vec<_> = text.split(',').map(|column| column.trim().to_owned()).collect();
        if !(2..=3).contains(&columns.len())
            || columns.iter().any(|column| ["", "0"].contains(&column.as_str()))
        {
            return Err(InputError::new(
                "expected FROM,TO or FROM,TO,COST: titles, or numbers from 1",
            ));
        }
        Ok(Self(columns))
    }
}
