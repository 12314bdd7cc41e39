//! Reads the definitions (`.tws`) and positions (`.scr`) of twsearch and ksolve, as twsearch's
//! `docs/architecture.md` and `docs/ksolveformat.txt` describe them.

use search_core::text::InputError;

use crate::layout::{Layout, Piece, Set};
use crate::moves::{Named, Names, Role};
use crate::permutation::{Permutation, repeated};
use crate::reading::{Line, check_name, lines, quoted};

/// The two ways to write a block.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    /// Pieces count from 1, and a move lists each twist under the place that the piece leaves.
    Ksolve,
    /// Pieces count from 0, and a move lists each twist under the place that the piece comes to.
    Transformation,
}

impl Style {
    fn first_piece(self) -> usize {
        usize::from(self == Self::Ksolve)
    }
}

/// What a block says of one set. `None` is a `?`.
struct Rows<'a> {
    line: Line<'a>,
    /// Counted from 1, in either style.
    pieces: Vec<Option<usize>>,
    orientations: Vec<Option<usize>>,
}

impl Rows<'_> {
    fn to_pieces(&self) -> Vec<Piece> {
        let name = |number: &Option<usize>| number.map_or("?".to_owned(), |n| n.to_string());
        let pieces = self.pieces.iter().map(name).zip(&self.orientations);
        pieces.map(|(name, &orientation)| Piece { name, orientation }).collect()
    }
}

/// Whether the text is in this format, and not in cycle notation.
pub(crate) fn is_tws(text: &str) -> bool {
    let is_keyword = |line: Line<'_>| {
        let keyword = line.words()[0].to_lowercase();
        matches!(&*keyword, "set" | "solved" | "end") && !line.text.contains('(')
    };
    lines(text).any(is_keyword)
}

/// The sets, the solved puzzle and the moves.
pub(crate) fn read(text: &str) -> Result<(Layout, Vec<u8>, Names), InputError> {
    let mut layout = Layout::default();
    let mut solved = None;
    let mut names = Names::default();
    let mut sequences = Vec::new();
    let mut lines = lines(text);
    while let Some(line) = lines.next() {
        let words = line.words();
        let keyword = words[0].to_lowercase();
        let is_ksolve = matches!(&*keyword, "solved" | "move");
        let style = if is_ksolve { Style::Ksolve } else { Style::Transformation };
        let located = |cause| line.fault(cause);
        match (&*keyword, &words[1..]) {
            ("name", _) => {}
            ("set", _) if solved.is_some() || !names.0.is_empty() => {
                return Err(line.fault("every Set must come before Solved and the moves"));
            }
            ("set", rest) => declare(&mut layout, rest).map_err(located)?,
            ("solved" | "startstate", []) if solved.is_none() => {
                solved = Some(read_block(&mut lines, line, &layout, style)?);
            }
            ("solved" | "startstate", _) => {
                return Err(line.fault(format!("{} comes once, alone on its line", words[0])));
            }
            ("move" | "movetransformation", &[name]) => {
                let block = read_block(&mut lines, line, &layout, style)?;
                let permutation = to_move(name, &block, &layout, style)?;
                names
                    .add(Named { name: name.to_owned(), permutation, role: role(name) })
                    .map_err(located)?;
            }
            ("move" | "movetransformation", _) => {
                return Err(line.fault(format!("{} takes one name", words[0])));
            }
            ("movealias", [_, _]) | ("movesequence", [_, _, ..]) => sequences.push(line),
            ("movealias" | "movesequence", _) => {
                return Err(line.fault(format!("{} takes a name and what it stands for", words[0])));
            }
            _ => {
                return Err(line.fault(format!(
                    "the keyword {} is not supported; those that are: Name, Set, Solved, StartState, \
                     Move, MoveTransformation, MoveAlias, MoveSequence, and # for a comment",
                    quoted(words[0])
                )));
            }
        }
    }
    if layout.sets.is_empty() {
        return Err(InputError::new("the definition declares no Set"));
    }
    add_sequences(sequences, &mut names, layout.stickers())?;
    let mut goal = Vec::new();
    for (index, set) in layout.sets.iter_mut().enumerate() {
        goal.extend(match solved.as_ref().and_then(|block| block[index].as_ref()) {
            Some(rows) => set.define(&rows.to_pieces()).map_err(|cause| rows.line.fault(cause))?,
            None => set.define(&Vec::from_iter((1..=set.places.len()).map(Piece::plain)))?,
        });
    }
    Ok((layout, goal, names))
}

/// The one position in a `.scr` file. A set that it leaves out is solved.
pub(crate) fn read_position(
    text: &str,
    layout: &Layout,
    goal: &[u8],
    names: &Names,
) -> Result<Vec<u8>, InputError> {
    let mut lines = lines(text);
    let first = lines.next().ok_or_else(|| InputError::new("there is no position"))?;
    let mut values = goal.to_vec();
    match &*first.words()[0].to_lowercase() {
        "scramblealg" => loop {
            let line = lines.next().ok_or_else(|| first.fault("this block has no End"))?;
            if line.text.eq_ignore_ascii_case("end") {
                break;
            }
            let played =
                names.play(line.text, layout.stickers()).map_err(|cause| line.fault(cause))?;
            values = layout.moved(&values, &played);
        },
        keyword @ ("scramble" | "scramblestate" | "startstate") => {
            let style = if keyword == "scramble" { Style::Ksolve } else { Style::Transformation };
            for (set, rows) in layout.sets.iter().zip(read_block(&mut lines, first, layout, style)?)
            {
                let Some(rows) = rows else { continue };
                let arranged = set.arrange(&rows.to_pieces(), &goal[set.places.clone()]);
                let arranged = arranged.map_err(|cause| rows.line.fault(cause))?;
                values[set.places.clone()].copy_from_slice(&arranged);
            }
        }
        _ => {
            return Err(first.fault(format!(
                "the keyword {} is not supported; those that are: Scramble, ScrambleState, \
                 StartState, ScrambleAlg, and # for a comment",
                quoted(first.words()[0])
            )));
        }
    }
    match lines.next() {
        Some(line) => {
            Err(line.fault(format!("{} follows the position; give one alone", quoted(line.text))))
        }
        None => Ok(values),
    }
}

fn declare(layout: &mut Layout, words: &[&str]) -> Result<(), InputError> {
    let count = |word: &str| word.parse::<usize>().ok().filter(|&count| count > 0);
    if let &[name, size, orientations] = words
        && let (Some(size), Some(orientations)) = (count(size), count(orientations))
    {
        check_name(name)?;
        if layout.sets.iter().any(|set| set.name == name) {
            return Err(InputError::new(format!("the set {} is declared twice", quoted(name))));
        }
        return layout.add_set(name, size, orientations);
    }
    Err(InputError::new(
        "Set takes a name, the number of pieces and that of orientations: `Set CORNER 8 3`",
    ))
}

/// The format tells a rotation by its name: `x`, `y`, `z`, or capitals and then `v`.
fn role(name: &str) -> Role {
    let is_grip =
        |grip: &str| !grip.is_empty() && grip.chars().all(|c| c.is_ascii_uppercase() || c == '_');
    let is_axis = matches!(name.strip_prefix(['x', 'y', 'z']), Some("" | "2" | "'"));
    if is_axis || name.strip_suffix('v').is_some_and(is_grip) { Role::Rotation } else { Role::Move }
}

/// Reads up to `End`, and gives the rows of each set that the block mentions.
fn read_block<'a>(
    lines: &mut impl Iterator<Item = Line<'a>>,
    opening: Line<'a>,
    layout: &Layout,
    style: Style,
) -> Result<Vec<Option<Rows<'a>>>, InputError> {
    // Each set's heading, with the rows of numbers under it.
    let mut parts: Vec<(usize, Line<'a>, Vec<Line<'a>>)> = Vec::new();
    loop {
        let line = lines.next().ok_or_else(|| opening.fault("this block has no End"))?;
        let set = layout.sets.iter().position(|set| set.name == line.text);
        let is_row = line.text.starts_with(|c: char| c.is_ascii_digit() || c == '?' || c == '-');
        match (set, parts.last_mut()) {
            _ if line.text.eq_ignore_ascii_case("end") => break,
            (Some(set), _) => parts.push((set, line, Vec::new())),
            (None, Some((_, _, rows))) if is_row => rows.push(line),
            (None, None) if is_row => {
                return Err(line.fault("the name of a set must come before its numbers"));
            }
            (None, _) if line.words().len() > 1 => {
                return Err(line.fault(format!(
                    "expected a set's name alone, or End for the block of line {}, but found {}",
                    opening.number,
                    quoted(line.text)
                )));
            }
            (None, _) => {
                let declared = Vec::from_iter(layout.sets.iter().map(|set| set.name.as_str()));
                let declared =
                    if declared.is_empty() { "none".to_owned() } else { declared.join(" ") };
                return Err(line.fault(format!(
                    "the set {} is not declared; those that are: {declared}",
                    quoted(line.text)
                )));
            }
        }
    }
    let mut block = Vec::from_iter(layout.sets.iter().map(|_| None));
    for (index, heading, rows) in parts {
        let rows = read_rows(&layout.sets[index], heading, &rows, style)?;
        if block[index].replace(rows).is_some() {
            return Err(heading.fault(format!("the set {} is twice in this block", heading.text)));
        }
    }
    Ok(block)
}

fn read_rows<'a>(
    set: &Set,
    heading: Line<'a>,
    rows: &[Line<'a>],
    style: Style,
) -> Result<Rows<'a>, InputError> {
    let size = set.places.len();
    let numbers = |line: &Line<'_>, what: &str, allowed: std::ops::Range<usize>| {
        let words = line.words();
        if words.len() != size {
            let found = words.len();
            return Err(
                line.fault(format!("expected {size} numbers for {}, found {found}", set.name))
            );
        }
        let number = |word: &str| match word.parse() {
            Ok(number) if allowed.contains(&number) => Ok(Some(number)),
            _ if word == "?" => Ok(None),
            _ => Err(line.fault(format!(
                "{} is no {what}{}; they are counted from {} to {}",
                quoted(word),
                set.of(),
                allowed.start,
                allowed.end - 1
            ))),
        };
        words.into_iter().map(number).collect::<Result<Vec<_>, _>>()
    };
    let ([line] | [line, _]) = rows else {
        return Err(heading.fault(format!(
            "{} takes a row of pieces and perhaps one of orientations, not {} rows",
            set.name,
            rows.len()
        )));
    };
    // A solved puzzle may skip numbers, so a piece can be greater than the size of its set.
    let first = style.first_piece();
    let pieces = numbers(line, "piece", first..first + size.max(255))?;
    let pieces = pieces.into_iter().map(|piece| Some(piece? + 1 - first)).collect();
    let orientations = match rows.get(1) {
        Some(row) => numbers(row, "orientation", 0..set.orientations)?,
        None => vec![Some(0); size],
    };
    Ok(Rows { line: *line, pieces, orientations })
}

fn to_move(
    name: &str,
    block: &[Option<Rows<'_>>],
    layout: &Layout,
    style: Style,
) -> Result<Permutation, InputError> {
    let mut sources = Vec::from_iter((0..layout.places()).map(|place| (place, 0)));
    for (set, rows) in layout.sets.iter().zip(block) {
        let Some(rows) = rows else { continue };
        let fault =
            |cause: String| rows.line.fault(format!("{cause} in the move {}", quoted(name)));
        let known = |row: &[Option<usize>]| {
            let row: Option<Vec<_>> = row.iter().copied().collect();
            row.ok_or_else(|| fault("there may be no `?`".to_owned()))
        };
        let pieces = known(&rows.pieces)?;
        let twists = known(&rows.orientations)?;
        let as_written = |piece| piece + style.first_piece() - 1;
        if let Some(&piece) = pieces.iter().find(|&&piece| piece > set.places.len()) {
            let size = set.places.len();
            return Err(fault(format!(
                "{} has {size} pieces, but there is a piece {}",
                set.name,
                as_written(piece)
            )));
        }
        if let Some(piece) = repeated(pieces.iter().copied()) {
            return Err(fault(format!("piece {}{} is twice", as_written(piece), set.of())));
        }
        for (index, piece) in pieces.into_iter().enumerate() {
            let twist = twists[if style == Style::Ksolve { piece - 1 } else { index }];
            sources[set.places.start + index] = (set.places.start + piece - 1, twist);
        }
    }
    Ok(layout.permutation(&sources))
}

/// Adds each `MoveSequence` and `MoveAlias`. One may use another that stands later in the file.
fn add_sequences(
    mut waiting: Vec<Line<'_>>,
    names: &mut Names,
    stickers: usize,
) -> Result<(), InputError> {
    while !waiting.is_empty() {
        let defined_later = Vec::from_iter(waiting.iter().map(|line| line.words()[1]));
        let is_ready = |line: &Line<'_>| {
            line.words()[2..]
                .iter()
                .all(|word| !defined_later.contains(word) && names.find(word).is_some())
        };
        // If none is ready, the first one reports the move that is missing.
        let line = waiting.remove(waiting.iter().position(is_ready).unwrap_or(0));
        let words = line.words();
        let permutation =
            names.play(&words[2..].join(" "), stickers).map_err(|cause| line.fault(cause))?;
        let role = match role(words[1]) {
            Role::Move if words[0].eq_ignore_ascii_case("movealias") => Role::Alias,
            role => role,
        };
        names
            .add(Named { name: words[1].to_owned(), permutation, role })
            .map_err(|cause| line.fault(cause))?;
    }
    Ok(())
}
