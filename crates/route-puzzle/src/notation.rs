//! Reads an edge list: a table, or a graph in the DIMACS shortest-path format.

use std::io::BufRead;
use std::str::FromStr;

use search_core::text::InputError;

use crate::edge_list::{Edge, EdgeList};
use crate::limits::{self, MAX_EDGES, Reserve, UNLIMITED};
use crate::lines::{Line, Lines, at_line, quoted};
use crate::number::{Number, Numbers};
use crate::places::Place;
use crate::spelling::note_on_alike;
use crate::table::{EDGES, Table};

impl EdgeList {
    /// Reads UTF-8 text with an edge a line, `from,to[,cost]`, or a DIMACS `.gr` file.
    pub fn read<E: From<InputError>>(
        mut input: impl BufRead,
        reserve: Reserve<'_, E>,
    ) -> Result<Self, E> {
        let mut lines = Lines::new(&mut input, reserve)?;
        let list = match is_dimacs(&lines.head()) {
            true => read_dimacs(&mut lines, reserve)?,
            false => read_table(&mut lines, reserve)?,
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

fn read_table<E: From<InputError>>(
    lines: &mut Lines<'_, E>,
    reserve: Reserve<'_, E>,
) -> Result<EdgeList, E> {
    let (mut table, skipped) = Table::open(&EDGES, lines)?;
    let (mut list, mut numbers) =
        (EdgeList::new(table.has_numbers().then_some(0)), Numbers::default());
    let mut first_row = None;
    while let Some(line) = lines.next()? {
        first_row.get_or_insert_with(|| (line.number, line.text.to_owned()));
        let (([from, to], cost), line) = (table.row(line)?, line.number);
        let cost = match cost {
            "" => Number { units: 1, decimals: 0 },
            cost => numbers.read(cost, line)?,
        };
        let ends = [list.intern(from, line, reserve)?, list.intern(to, line, reserve)?];
        list.push(ends, cost, line, reserve)?;
    }
    numbers.finish()?;
    if let Some((line, text)) = first_row.filter(|_| skipped.is_empty() && !table.has_header())
        && gives_sizes(&text, &list.edges[1..], &list)
    {
        let fault = "could be an edge, or the numbers of places and edges; put # before it if it is \
            no edge, or else a header from,to above it";
        return Err(at_line(line, format!("{} {fault}", quoted(&text))).into());
    }
    for line in &skipped {
        let names_place = line.names.iter().any(|name| list.places.get(name).is_some());
        if names_place && !gives_sizes(&line.text, &list.edges, &list) {
            return Err(table.not_a_title(line).into());
        }
        list.notes.push(format!(
            "line {} was skipped as a title: {}",
            line.number,
            quoted(&line.text)
        ));
    }
    list.notes.extend(note_on_alike(&list.places));
    Ok(list)
}

/// Whether the line is a judge's `N M`, above M edges between places that are numbered up to N.
fn gives_sizes(line: &str, edges: &[Edge], list: &EdgeList) -> bool {
    let numbers: Result<Vec<usize>, _> = line.split_whitespace().map(str::parse).collect();
    let Ok(&[places, count]) = numbers.as_deref() else { return false };
    let is_numbered = |place| list.name(place).parse().is_ok_and(|number: usize| number <= places);
    count == edges.len() && edges.iter().all(|edge| is_numbered(edge.from) && is_numbered(edge.to))
}

fn is_comment(line: &Line<'_>) -> bool {
    line.text.split_ascii_whitespace().next() == Some("c")
}

/// Whether `p sp` follows the comments. A table may have a place named `c` too.
fn is_dimacs(head: &[Line<'_>]) -> bool {
    let words = |line: &Line<'_>| line.text.split_ascii_whitespace().count();
    match head.iter().find(|line| !is_comment(line)) {
        Some(line) => words(line) > 3 && line.text.split_ascii_whitespace().take(2).eq(["p", "sp"]),
        None => head.iter().any(|line| words(line) > 3),
    }
}

/// The `N` words after the line's first, if that is `letter`.
#[inline]
fn fields<'a, const N: usize>(line: Line<'a>, letter: &str) -> Option<[&'a str; N]> {
    let mut words = line.text.split_ascii_whitespace();
    let is_letter = words.next() == Some(letter);
    let fields: [_; N] = std::array::from_fn(|_| words.next().unwrap_or(""));
    (is_letter && !fields.contains(&"") && words.next().is_none()).then_some(fields)
}

fn read_dimacs<E: From<InputError>>(
    lines: &mut Lines<'_, E>,
    reserve: Reserve<'_, E>,
) -> Result<EdgeList, E> {
    let (mut list, mut numbers) = (EdgeList::new(Some(0)).directed(), Numbers::default());
    let mut declared = None;
    while let Some(line) = lines.next()? {
        let expected =
            |form| at_line(line.number, format!("expected {form}, found {}", quoted(line.text)));
        if is_comment(&line) {
            continue;
        }
        if declared.is_none() {
            let sizes = fields(line, "p")
                .and_then(|[_, nodes, arcs]| nodes.parse().ok().zip(arcs.parse().ok()));
            let (nodes, arcs): (usize, usize) =
                sizes.ok_or_else(|| expected("`p sp NODES ARCS`"))?;
            if nodes.max(arcs) > MAX_EDGES {
                let fault = format!("a graph may have {MAX_EDGES} nodes and as many arcs at most");
                return Err(at_line(line.number, fault).into());
            }
            for node in 1..=nodes {
                limits::poll(node, reserve)?;
                list.places.add(&node.to_string(), reserve)?;
            }
            declared = Some((line.number, arcs));
            continue;
        }
        let [from, to, cost] = fields(line, "a").ok_or_else(|| expected("`a FROM TO COST`"))?;
        let nodes = list.places.len();
        let place = |word: &str| match word.parse::<usize>() {
            Ok(node) if (1..=nodes).contains(&node) => Ok(Place(node as u32 - 1)),
            _ => {
                Err(at_line(line.number, format!("{} is no node from 1 to {nodes}", quoted(word))))
            }
        };
        list.push(
            [place(from)?, place(to)?],
            numbers.read(cost, line.number)?,
            line.number,
            reserve,
        )?;
    }
    numbers.finish()?;
    match declared.filter(|&(_, arcs)| arcs != list.edges.len()) {
        Some((line, arcs)) => {
            Err(at_line(line, format!("{arcs} arcs are declared, but {} follow", list.edges.len()))
                .into())
        }
        None => Ok(list),
    }
}
