//! Reads an edge list from a table, with what the file says of its size and its direction.

use std::io::BufRead;
use std::ops::Range;
use std::str::FromStr;

use search_core::text::InputError;

use crate::dimacs;
use crate::direction::{self, Direction};
use crate::edge_list::{Edge, EdgeList};
use crate::limits::{self, Reserve, UNLIMITED};
use crate::lines::{Line, Lines, quoted};
use crate::number::{Number, Numbers, is_infinite};
use crate::spelling::note_on_alike;
use crate::table::{EDGES, Format, Row, Table};

impl EdgeList {
    /// Reads UTF-8 text with an edge a line, `from,to[,cost]`, or a DIMACS `.gr` file.
    pub fn read<E: From<InputError>>(
        input: impl BufRead,
        reserve: Reserve<'_, E>,
    ) -> Result<Self, E> {
        Self::read_as(input, &Format::default(), reserve)
    }

    /// As [`read`](Self::read), for a table that could be read in several ways.
    ///
    /// ```
    /// use route_puzzle::{EdgeList, Format, UNLIMITED};
    ///
    /// let text = "from,to,km,minutes\nHome,Mill,2,30";
    /// assert!(EdgeList::read(text.as_bytes(), UNLIMITED).is_err());
    /// let mut format = Format::default();
    /// format.columns = Some("from,to,minutes".parse()?);
    /// assert_eq!(EdgeList::read_as(text.as_bytes(), &format, UNLIMITED)?.edges()[0].cost, 30);
    /// # Ok::<(), search_core::text::InputError>(())
    /// ```
    pub fn read_as<E: From<InputError>>(
        mut input: impl BufRead,
        format: &Format,
        reserve: Reserve<'_, E>,
    ) -> Result<Self, E> {
        let mut lines = Lines::new(&mut input, reserve)?;
        let is_table = format.columns.is_some() || format.separator.is_some();
        let list = match !is_table && dimacs::is_dimacs(lines.head()) {
            true => dimacs::read(&mut lines, reserve)?,
            false => read_table(&mut lines, format, reserve)?,
        };
        if list.places.len() == 0 {
            return Err(InputError::new("expected an edge a line, as in A,B,3, found none").into());
        }
        Ok(list)
    }
}

impl FromStr for EdgeList {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        Self::read(text.as_bytes(), UNLIMITED)
    }
}

/// Turns rows into edges.
struct Builder {
    list: EdgeList,
    numbers: Numbers,
    direction_column: Option<direction::Column>,
    /// The direction that the column gives each edge, if there is one.
    directions: Vec<Option<Direction>>,
    /// How many rows were added, with those of closed edges.
    rows: usize,
    /// The latest rows, whose places are yet to be looked up, and their names end to end.
    pending: Vec<PendingRow>,
    pending_names: String,
}

/// How many rows have their places looked up together.
const BATCH: usize = 128;

struct PendingRow {
    line: u64,
    names: [Range<usize>; 2],
    /// `None` for a closed edge.
    cost: Option<Number>,
}

impl Builder {
    #[inline]
    fn add<E: From<InputError>>(
        &mut self,
        row: &Row<'_>,
        reserve: Reserve<'_, E>,
    ) -> Result<(), E> {
        self.rows += 1;
        let names = [0, 1].map(|index| {
            let start = self.pending_names.len();
            self.pending_names.push_str(row.name(index));
            start..self.pending_names.len()
        });
        let cost = match row.get(2) {
            None => Some(Number { units: 1, decimals: 0 }),
            Some(cost) if is_infinite(cost) => None,
            Some(cost) => Some(self.numbers.read(cost, row.line)?),
        };
        if let Some(column) = self.direction_column.as_ref().filter(|_| cost.is_some()) {
            limits::push(&mut self.directions, column.read(row)?, reserve)?;
        }
        self.pending.push(PendingRow { line: row.line, names, cost });
        if self.pending.len() == BATCH { self.flush(reserve) } else { Ok(()) }
    }

    /// Puts the pending rows into the list.
    fn flush<E: From<InputError>>(&mut self, reserve: Reserve<'_, E>) -> Result<(), E> {
        let ranges = self.pending.iter().flat_map(|row| row.names.clone());
        let names: Vec<_> = ranges.map(|range| &self.pending_names[range]).collect();
        let known = self.list.places.get_all(&names);
        for (index, PendingRow { line, cost, .. }) in self.pending.drain(..).enumerate() {
            let mut place = |at: usize| {
                known[at].map_or_else(|| self.list.intern(names[at], line, reserve), Ok)
            };
            let ends = [place(2 * index)?, place(2 * index + 1)?];
            if let Some(cost) = cost {
                self.list.push(ends, cost, line, reserve)?;
            }
        }
        self.pending_names.clear();
        Ok(())
    }

    /// Makes the list directed if the column calls any edge one-way, with two edges for each other.
    fn obey_direction_column<E: From<InputError>>(
        &mut self,
        reserve: Reserve<'_, E>,
    ) -> Result<(), E> {
        let column = self.direction_column.as_ref();
        let Some(column) = column.filter(|_| self.directions.iter().any(Option::is_some)) else {
            return Ok(());
        };
        let list = &mut self.list;
        if let Some(index) = self.directions.iter().position(Option::is_none) {
            let Edge { from, to, .. } = list.edges[index];
            let from = quoted(list.name(from));
            let to = quoted(list.name(to));
            let fault =
                format!("the column `{}` gives no direction from {from} to {to}", column.title);
            return Err(InputError::new(fault + "; write directed or undirected").into());
        }
        list.notes.push(format!("each edge goes the way that the column `{}` says", column.title));
        list.has_own_directions = true;
        list.is_directed =
            self.directions.iter().any(|&direction| direction != Some(Direction::Both));
        for (index, direction) in self.directions.iter().enumerate() {
            let Edge { from, to, cost } = list.edges[index];
            match direction {
                Some(Direction::Backward) => list.edges[index] = Edge { from: to, to: from, cost },
                Some(Direction::Both) if list.is_directed => {
                    list.add_edge(to, from, cost, reserve)?
                }
                _ => {}
            }
        }
        Ok(())
    }
}

/// A judge's first line: the numbers of places and of edges, and perhaps more, such as the start.
struct Sizes {
    line: Line,
    numbers: Vec<usize>,
    /// Whether it has the shape of an edge, and was added as the first.
    is_row: bool,
}

impl Sizes {
    fn find(table: &Table, head: &[Line]) -> Option<Self> {
        let line = head.iter().find(|line| !line.is_comment())?;
        let numbers: Vec<usize> =
            line.text.split_whitespace().map(|word| word.parse().ok()).collect::<Option<_>>()?;
        (numbers.len() > 1).then(|| Self {
            line: line.clone(),
            numbers,
            is_row: !table.is_title(line),
        })
    }

    /// How many rows follow beyond the number that it gives, if it fits the places at all.
    fn surplus(&self, builder: &Builder) -> Option<usize> {
        let list = &builder.list;
        let own = usize::from(self.is_row);
        let surplus = builder
            .rows
            .checked_sub(own)?
            .checked_sub(self.numbers[1])
            .filter(|&rows| rows <= 1)?;
        let is_numbered =
            |place| list.name(place).parse().is_ok_and(|number: usize| number <= self.numbers[0]);
        let mut edges = list.edges.iter().skip(own);
        edges.all(|edge| is_numbered(edge.from) && is_numbered(edge.to)).then_some(surplus)
    }
}

fn read_table<E: From<InputError>>(
    lines: &mut Lines<'_, E>,
    format: &Format,
    reserve: Reserve<'_, E>,
) -> Result<EdgeList, E> {
    let mut table = Table::new(&EDGES, format, lines.head())?;
    let sizes =
        Sizes::find(&table, lines.head()).filter(|sizes| !sizes.is_row || format.columns.is_none());
    let mut builder = Builder {
        list: EdgeList::new(table.has_numbers().then_some(0)),
        numbers: table.numbers(),
        direction_column: direction::Column::find(table.header(), lines.head()),
        directions: Vec::new(),
        rows: 0,
        pending: Vec::new(),
        pending_names: String::new(),
    };
    let mut stated = None;
    while let Some(line) = lines.next()? {
        let is_prose = line.is_comment() || table.is_title(line);
        if is_prose && let Some(direction) = direction::stated_in(line) {
            let earlier = stated.or((builder.rows > 0).then_some(Direction::Both));
            if earlier.is_some_and(|earlier| earlier != direction) {
                let fault = "gives some edges a direction; say it once above them all, or in a column `directed`";
                return Err(line.error(fault).into());
            } else if stated.replace(direction).is_none() && direction == Direction::Forward {
                builder.list.is_directed = true;
                builder
                    .list
                    .notes
                    .push(format!("edges go one way only, as line {} says", line.number));
            }
        }
        match table.row(line) {
            Ok(Some(row)) => builder.add(&row, reserve)?,
            Ok(None) => {}
            Err(fault) => {
                builder.flush(reserve)?;
                // What follows the edges that a judge's file announces is its questions.
                if sizes.as_ref().and_then(|sizes| sizes.surplus(&builder)) != Some(0) {
                    return Err(fault.into());
                }
                builder
                    .list
                    .notes
                    .push(format!("line {} is no edge, and the edges end above it", line.number));
                break;
            }
        }
    }
    builder.flush(reserve)?;
    while let Some(row) = table.next_marked(&builder.list.places) {
        builder.add(&row, reserve)?;
        builder.flush(reserve)?;
    }
    if let Some(sizes) = &sizes
        && let Some(surplus) = sizes.surplus(&builder)
    {
        let has_start = sizes.numbers.get(2).is_some_and(|&start| start <= sizes.numbers[0]);
        if sizes.is_row && !(has_start && surplus == 0) {
            let fault = "could be an edge, or the numbers of places and edges; put # before it if it is \
                no edge, or else give --columns";
            return Err(sizes.line.error(fault).into());
        } else if surplus == 0 {
            table.explain_title(&sizes.line);
            builder.list.edges.drain(..usize::from(sizes.is_row));
            let remedy = if sizes.is_row { "; with --columns 1,2,3 it is an edge" } else { "" };
            builder.list.notes.push(format!(
                "line {} counts the places and the edges{remedy}",
                sizes.line.number
            ));
        }
    }
    builder.obey_direction_column(reserve)?;
    let mut list = builder.list;
    builder.numbers.finish()?;
    list.notes.extend(table.finish(&list.places)?);
    list.notes.extend(note_on_alike(&list.places));
    Ok(list)
}
