//! Sliding tiles: the fifteen-puzzle and its kin, from 2×2 to 10×10, with any goal.
//!
//! Manhattan distance with linear conflicts guides every board by default. Boards of 12 to 16 cells also
//! describe pattern tables, which the runner fills only once a search has proved hard.
//!
//! ```
//! use search_runner::Search;
//! use tiles_puzzle::Tiles;
//!
//! let tiles = Tiles::new(&"4 1 2 / 5 0 3".parse()?);
//! let solution = Search::new(&tiles).solve()?.solved().unwrap();
//! assert_eq!(solution.moves.len(), 5);
//! assert_eq!(solution.moves[0].to_string(), "RIGHT(5)");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answers;
mod board;
mod cells;
mod distance;
mod moves;
mod notation;
mod patterns;
mod rank;

use search_core::text::InputError;
use search_core::{
    Codec, Controls, GoalLabel, Notation, Paint, Picture, Puzzle, Rectangle, Tables,
};

pub use board::{Board, Size};
pub use cells::Cells;
use distance::GoalPlaces;
pub use distance::Heuristic;
pub use moves::{Direction, Move};
use rank::RankCodec;

/// A start board and a goal board.
#[derive(Clone, Debug)]
#[must_use]
pub struct Tiles {
    size: Size,
    start: Cells,
    goal: Cells,
    places: GoalPlaces,
    heuristic: Heuristic,
    /// For each cell of the blank, the cells whose tiles can slide into it.
    neighbours: Vec<Vec<(Direction, usize)>>,
}

impl Tiles {
    /// The puzzle of putting a board in order, with the blank last.
    pub fn new(start: &Board) -> Self {
        let size = start.size();
        let goal = Board::blank_last(start.size());
        Self {
            size,
            start: Cells::new(start.tiles()),
            goal: Cells::new(goal.tiles()),
            places: GoalPlaces::new(&goal),
            heuristic: Heuristic::Best,
            neighbours: (0..size.cells()).map(|blank| size.neighbours(blank).collect()).collect(),
        }
    }

    /// Sets another goal, of the same size.
    ///
    /// ```
    /// # use {search_runner::Search, tiles_puzzle::{Board, Tiles}};
    /// let start: Board = "102345678".parse()?;
    /// let tiles = Tiles::new(&start).with_goal(&Board::blank_first(start.size()))?;
    /// assert_eq!(Search::new(&tiles).solve()?.solved().unwrap().moves.len(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_goal(self, goal: &Board) -> Result<Self, InputError> {
        if goal.size() != self.size {
            let fault = format!("the board is {}, but the goal is {}", self.size, goal.size());
            return Err(InputError::new(fault));
        }
        Ok(Self { goal: Cells::new(goal.tiles()), places: GoalPlaces::new(goal), ..self })
    }

    /// Sets the estimate that guides a search. Solutions are shortest with any of them.
    ///
    /// ```
    /// # use {search_core::Puzzle, tiles_puzzle::{Heuristic, Tiles}};
    /// let tiles = Tiles::new(&"4 1 2/5 0 3".parse()?).with_heuristic(Heuristic::Misplaced);
    /// assert_eq!(tiles.heuristic(&tiles.start()), Some(5));
    /// # Ok::<(), search_core::text::InputError>(())
    /// ```
    pub fn with_heuristic(self, heuristic: Heuristic) -> Self {
        Self { heuristic, ..self }
    }

    /// If the start cannot reach the goal, a sentence that names the usual goals that it can reach.
    pub fn goal_hint(&self) -> Option<String> {
        let parity = self.board(&self.start).parity();
        if parity == self.board(&self.goal).parity() {
            return None;
        }
        let reachable = Board::named_goals(self.size).filter(|(_, goal)| goal.parity() == parity);
        let names: Vec<_> = reachable.map(|(name, _)| name).collect();
        (!names.is_empty())
            .then(|| format!("the board can be solved for the goal {}", names.join(" or ")))
    }

    /// The board in a state.
    pub fn board(&self, state: &Cells) -> Board {
        Board::new_unchecked(
            self.size,
            (0..self.size.cells()).map(|cell| state.tile(cell)).collect(),
        )
    }
}

impl Puzzle for Tiles {
    type State = Cells;
    type Move = Move;

    fn start(&self) -> Cells {
        self.start.clone()
    }

    #[inline]
    fn moves(&self, from: &Cells, emit: &mut impl FnMut(Move, Cells)) {
        let blank = from.blank();
        for &(direction, cell) in &self.neighbours[blank] {
            emit(Move { tile: from.tile(cell), direction }, from.slide(cell, blank));
        }
    }

    #[inline]
    fn is_goal(&self, state: &Cells) -> bool {
        *state == self.goal
    }

    fn rules_version(&self) -> Option<&str> {
        Some("tiles 1")
    }

    fn goal_label(&self) -> GoalLabel {
        GoalLabel::Text(format!("the tiles read {}", self.board(&self.goal)))
    }

    fn state_label(&self, state: &Cells) -> String {
        self.board(state).to_string()
    }

    fn move_label(&self, step: &Move) -> String {
        step.to_string()
    }

    fn notations(&self) -> Vec<Notation<'_, Cells, Move>> {
        let open = |state: &Cells| -> Vec<Move> {
            self.successors(state).into_iter().map(|(step, _)| step).collect()
        };
        vec![
            Notation::new("the blank's moves", move |state, text| {
                answers::read_blank(text, &open(state))
            }),
            Notation::new("the tiles' moves", move |state, text| {
                answers::read_tile(text, &open(state), self.size.cells())
            }),
        ]
    }

    fn heuristic(&self, state: &Cells) -> Option<u64> {
        let distances = self.places.distances(self.size, state);
        match self.heuristic {
            Heuristic::None => None,
            Heuristic::Misplaced => Some(distances.filter(|&steps| steps > 0).count() as u64),
            Heuristic::Manhattan => Some(distances.sum()),
            Heuristic::Best => Some(self.places.with_conflicts(self.size, state)),
        }
    }

    fn table_heuristic(&self, tables: &impl Tables) -> Option<impl Fn(&Cells) -> u64 + Sync> {
        if self.heuristic != Heuristic::Best {
            return None;
        }
        let lookup = patterns::PatternHeuristic::new(&self.board(&self.goal), tables)?;
        Some(move |state: &Cells| lookup.distance(state.nibbles()))
    }

    fn codec(&self) -> Option<impl Codec<Cells>> {
        RankCodec::new(&self.board(&self.start))
    }

    fn goal_states(&self) -> Vec<Cells> {
        vec![self.goal.clone()]
    }

    fn is_reversible(&self) -> bool {
        true
    }

    fn obstruction(&self) -> Option<String> {
        (self.board(&self.start).parity() != self.board(&self.goal).parity()).then(|| {
            let hint = self.goal_hint().map(|hint| format!("; {hint}")).unwrap_or_default();
            format!("no move changes a board's parity, and the goal has the other one{hint}")
        })
    }

    fn controls(&self) -> Controls<'_, Move> {
        let controls = Controls::new("Drag a tile into the gap, or click it and then the gap.")
            .synonyms("0", ["_", "x", ".", "*", "-", "□", "-1", "null", "None"]);
        if self.size.cells() <= 10 { controls.one_letter_cells() } else { controls }
    }

    fn picture(&self, state: &Cells) -> Option<Picture> {
        let width = self.size.columns() as u16;
        let height = self.size.rows() as u16;
        let mut picture = Picture::new(width, height);
        picture.add(Rectangle::new(0, 0, width, height, Paint::Ground));
        for (tile, cell) in (0..).zip(self.board(state).cells_by_tile()).skip(1) {
            let x = cell as u16 % width;
            let y = cell as u16 / width;
            picture.add(
                Rectangle::new(x, y, 1, 1, Paint::Piece(self.places.goal_row(tile))).labelled(tile),
            );
        }
        Some(picture)
    }
}
