//! Reads cycle notation: a line a move, as in `X = (1 4)(2 3)`.

use search_core::text::InputError;

use crate::limits::check_stickers;
use crate::moves::{Named, Names, Role};
use crate::permutation::{Permutation, repeated};
use crate::reading::{Line, is_gap, lines, quoted, words};

const EXAMPLE: &str = "a move is written as `L = (1 2 3)(4 5)`, and a comment starts with #";

/// The moves, as permutations of the places up to the greatest that is mentioned.
pub(crate) fn read(text: &str) -> Result<Names, InputError> {
    let mut moves: Vec<(Line<'_>, &str, Vec<Vec<usize>>)> = Vec::new();
    for line in lines(text) {
        let (name, cycles) = read_line(line.text).map_err(|cause| line.fault(cause))?;
        moves.push((line, name, cycles));
    }
    let mentioned = moves.iter().flat_map(|(_, _, cycles)| cycles.iter().flatten().copied());
    let mentioned = std::collections::BTreeSet::from_iter(mentioned);
    let places =
        *mentioned.last().ok_or_else(|| InputError::new(format!("there is no move; {EXAMPLE}")))?;
    let mut names = Names::default();
    for (line, name, cycles) in moves {
        let mut sources = Vec::from_iter(0..places);
        for cycle in cycles {
            // Books write `(123)` for `(1 2 3)`, which must not pass for a place that stays put.
            if let [place] = cycle[..]
                && place >= 10
                && !(1..place).all(|lower| mentioned.contains(&lower))
            {
                return Err(
                    line.fault(format!("({place}) moves nothing; put spaces between places"))
                );
            }
            for (&from, &to) in cycle.iter().zip(cycle.iter().cycle().skip(1)) {
                sources[to - 1] = from - 1;
            }
        }
        let permutation = Permutation::from_sources(sources);
        let named = Named { name: name.to_owned(), permutation, role: Role::Move };
        names.add(named).map_err(|cause| line.fault(cause))?;
    }
    Ok(names)
}

fn read_line(line: &str) -> Result<(&str, Vec<Vec<usize>>), InputError> {
    let misfit = |found| InputError::new(format!("found {}, but {EXAMPLE}", quoted(found)));
    let (name, mut rest) = line.split_at(line.find('(').ok_or_else(|| misfit(line))?);
    let name = name.trim_end_matches(|c| is_gap(c) || c == '=' || c == ':');
    if name.is_empty() {
        return Err(InputError::new(format!("the move has no name; {EXAMPLE}")));
    }
    let mut cycles = Vec::new();
    while !rest.is_empty() {
        let cycle = rest.strip_prefix('(').and_then(|inside| inside.split_once(')'));
        let (cycle, after) = cycle.ok_or_else(|| misfit(rest))?;
        cycles.push(words(cycle).map(read_place).collect::<Result<Vec<_>, _>>()?);
        rest = after.trim_start_matches(is_gap);
    }
    match repeated(cycles.iter().flatten().copied()) {
        Some(place) => {
            Err(InputError::new(format!("place {place} is twice in the move {}", quoted(name))))
        }
        None => Ok((name, cycles)),
    }
}

fn read_place(word: &str) -> Result<usize, InputError> {
    match word.parse() {
        Ok(place @ 1..) => check_stickers(place).map(|()| place),
        _ => Err(InputError::new(format!("{} is no place; they are counted from 1", quoted(word)))),
    }
}
