//! A puzzle as the user states it: pieces, moves, and which of those count.

use search_core::text::InputError;

use crate::layout::{Layout, Piece};
use crate::limits::{MAX_BYTES, check_length, check_stickers};
use crate::moves::{Metric, Named, Names, Power, Role};
use crate::permutation::{Permutation, repeated};
use crate::reading::{check_name, is_gap, quoted, words};
use crate::{cycles, tws};

/// The pieces and moves of a permutation puzzle.
///
/// ```
/// use permute_puzzle::{Definition, Instance, Metric};
///
/// let moves = [("roll", vec![1, 2, 3, 0]), ("swap", vec![1, 0, 2, 3])];
/// let definition = Definition::from_lists(moves)?
///     .with_pieces(Some("b a b a"), Some("a a b b"))?
///     .with_metric(Metric::Quarter);
/// assert_eq!(Instance::new(definition)?.group_order().unwrap(), "24");
/// # Ok::<(), search_core::text::InputError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Definition {
    pub(crate) layout: Layout,
    /// Empty until the pieces of a plain layout are given.
    pub(crate) goal: Vec<u8>,
    pub(crate) start: Vec<u8>,
    pub(crate) names: Names,
    pub(crate) chosen: Vec<Power>,
    pub(crate) metric: Metric,
}

impl Definition {
    /// The most bytes that a definition or a position may take.
    pub const MAX_BYTES: usize = MAX_BYTES;

    /// Reads a `.tws` file of twsearch or ksolve, or a line a move in cycle notation.
    pub fn read(text: &str) -> Result<Self, InputError> {
        check_length(text)?;
        if tws::is_tws(text) {
            let (layout, goal, names) = tws::read(text)?;
            return Ok(Self::new(layout, goal, names));
        }
        Self::plain(cycles::read(text)?)
    }

    /// Takes each move as a name and a list `p` of the places from 0, with `new[i] = old[p[i]]`.
    pub fn from_lists(
        moves: impl IntoIterator<Item = (impl Into<String>, Vec<usize>)>,
    ) -> Result<Self, InputError> {
        let mut names = Names::default();
        for (name, list) in moves {
            let name = name.into();
            let fault = |cause| Err(InputError::new(format!("the move {} {cause}", quoted(&name))));
            let places = names.0.first().map_or(list.len(), |first| first.permutation.len());
            check_stickers(places)?;
            if list.len() != places {
                return fault(format!("lists {} places, and the first move {places}", list.len()));
            }
            if let Some(place) = list.iter().find(|&&place| place >= places) {
                return fault(format!(
                    "has {place}, but places are counted from 0 to {}",
                    places - 1
                ));
            }
            if let Some(place) = repeated(list.iter().copied()) {
                return fault(format!("has place {place} twice"));
            }
            names.add(Named {
                name,
                permutation: Permutation::from_sources(list),
                role: Role::Move,
            })?;
        }
        Self::plain(names)
    }

    fn plain(names: Names) -> Result<Self, InputError> {
        let places = names.0.first().map_or(0, |first| first.permutation.len());
        if places == 0 {
            return Err(InputError::new("the puzzle has no move that moves a piece"));
        }
        let mut layout = Layout::default();
        layout.add_set("", places, 1)?;
        Ok(Self::new(layout, Vec::new(), names))
    }

    fn new(layout: Layout, goal: Vec<u8>, names: Names) -> Self {
        Self {
            layout,
            start: goal.clone(),
            goal,
            chosen: names.moves(),
            names,
            metric: Metric::Half,
        }
    }

    /// Names the piece in each place, with spaces or commas between, or as one word with a letter a
    /// place. Equal names are identical pieces. It is not for a `.tws` file, which has its own.
    ///
    /// The goal is by default the start, sorted, and the start the goal. With neither, the pieces
    /// are numbered from 1.
    pub fn with_pieces(
        mut self,
        start: Option<&str>,
        goal: Option<&str>,
    ) -> Result<Self, InputError> {
        let least = self.layout.places();
        let start = start.map(|text| read_pieces("start", text, least)).transpose()?;
        let goal = goal.map(|text| read_pieces("goal", text, least)).transpose()?;
        let goal = match goal.or_else(|| start.clone().map(sorted)) {
            Some(goal) => goal,
            None if self.goal.is_empty() => (1..=least).map(Piece::plain).collect(),
            None => return Ok(self),
        };
        if !self.layout.is_plain() {
            return Err(InputError::new(
                "a .tws definition has its own goal, and takes its start as a scramble or a position",
            ));
        }
        let start = start.unwrap_or_else(|| goal.clone());
        if start.len() != goal.len() {
            let cause =
                format!("the start has {} pieces, and the goal {}", start.len(), goal.len());
            return Err(InputError::new(cause));
        }
        // Places past the last that a move mentions stay put.
        self.layout = Layout::default();
        self.layout.add_set("", goal.len(), 1)?;
        for Named { permutation, .. } in &mut self.names.0 {
            *permutation =
                Permutation::from_sources(permutation.sources().chain(least..goal.len()));
        }
        self.goal = self.layout.sets[0].define(&goal)?;
        self.start = self.layout.sets[0].arrange(&start, &self.goal)?;
        Ok(self)
    }

    /// Allows only these moves and their powers, such as `U,R,F2`. A scramble may still use any.
    pub fn with_moves(self, list: &str) -> Result<Self, InputError> {
        let chosen = words(list).map(|word| self.names.read(word)).collect::<Result<_, _>>()?;
        Ok(Self { chosen, ..self })
    }

    /// Says what counts as one move.
    #[must_use]
    pub fn with_metric(self, metric: Metric) -> Self {
        Self { metric, ..self }
    }

    /// The names that a `.tws` file gives to turns of the whole puzzle, which are not moves.
    pub fn rotations(&self) -> impl Iterator<Item = &str> {
        let rotations = self.names.0.iter().filter(|named| named.role == Role::Rotation);
        rotations.map(|named| named.name.as_str())
    }
}

fn read_pieces(what: &str, text: &str, least: usize) -> Result<Vec<Piece>, InputError> {
    check_length(text)?;
    let text = text.trim_matches(|c| is_gap(c) || "[]()".contains(c));
    let mut pieces = Vec::from_iter(words(text).map(Piece::plain));
    if pieces.len() == 1 {
        pieces = text.chars().map(Piece::plain).collect();
    }
    pieces.iter().try_for_each(|piece| check_name(&piece.name))?;
    if pieces.len() < least {
        let cause = format!("the {what} has {} pieces, but the moves need {least}", pieces.len());
        return Err(InputError::new(cause));
    }
    Ok(pieces)
}

/// Numbers by their value, and then other names by their letters.
fn sorted(mut pieces: Vec<Piece>) -> Vec<Piece> {
    let number = |piece: &Piece| piece.name.parse::<f64>().unwrap_or(f64::INFINITY);
    pieces.sort_by(|a, b| number(a).total_cmp(&number(b)).then_with(|| a.name.cmp(&b.name)));
    pieces
}
