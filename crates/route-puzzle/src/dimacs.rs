//! Reads a graph in the DIMACS shortest-path format: `p sp NODES ARCS`, then `a FROM TO COST`.

use search_core::text::InputError;

use crate::edge_list::EdgeList;
use crate::limits::{self, MAX_EDGES, Reserve};
use crate::lines::{Line, Lines, at_line, quoted};
use crate::number::Numbers;
use crate::places::Place;

fn is_comment(line: &Line) -> bool {
    line.is_comment() || line.text.split_ascii_whitespace().next() == Some("c")
}

/// Whether `p sp` follows the comments. A table may have a place named `c` too.
pub(crate) fn is_dimacs(head: &[Line]) -> bool {
    let words = |line: &Line| line.text.split_ascii_whitespace().count();
    match head.iter().find(|line| !is_comment(line)) {
        Some(line) => words(line) > 3 && line.text.split_ascii_whitespace().take(2).eq(["p", "sp"]),
        None => head.iter().any(|line| !line.is_comment() && words(line) > 3),
    }
}

/// The `N` words after the line's first, if that is `letter`.
#[inline]
fn fields<'a, const N: usize>(line: &'a Line, letter: &str) -> Option<[&'a str; N]> {
    let mut words = line.text.split_ascii_whitespace();
    let is_letter = words.next() == Some(letter);
    let fields: [_; N] = std::array::from_fn(|_| words.next().unwrap_or(""));
    (is_letter && !fields.contains(&"") && words.next().is_none()).then_some(fields)
}

pub(crate) fn read<E: From<InputError>>(
    lines: &mut Lines<'_, E>,
    reserve: Reserve<'_, E>,
) -> Result<EdgeList, E> {
    let mut list = EdgeList::new(Some(0)).directed();
    let mut numbers = Numbers::new(false);
    let mut declared = None;
    while let Some(line) = lines.next()? {
        let expected =
            |form| at_line(line.number, format!("expected {form}, found {}", quoted(&line.text)));
        if is_comment(line) {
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
