//! The rules. Rush Hour is Klotski in which every piece keeps to its row or column.

use search_core::text::{InputError, check_length};
use search_core::{Codec, Controls, GoalLabel, Notation, Picture, Puzzle};

use crate::board::{Board, HERO};
use crate::drawing::Drawing;
use crate::game::Game;
use crate::grid::{Direction, MAX_CELLS, members};
use crate::layout::{self, Goal, Layout};
use crate::mark::Mark;
use crate::piece::Track;
use crate::route::{Move, Route};
use crate::vehicles::Vehicles;
use crate::{answers, hero, notation, obstruction, picture};

/// What counts as one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Metric {
    /// Any trip of one piece, round corners too. For a vehicle that is a slide.
    Piece,
    /// A straight run of any length.
    Slide,
    /// One cell.
    Step,
}

/// A Rush Hour or Klotski puzzle, in the [notation](crate#notation) of this crate.
#[derive(Clone, Debug)]
pub struct Blocks {
    layout: Layout,
    /// Present for a Rush Hour board that is small enough.
    vehicles: Option<Vehicles>,
    metric: Metric,
    notes: Vec<String>,
}

/// How the hero is chosen.
#[derive(Clone, Copy)]
enum Hero<'a> {
    Named(&'a str),
    /// By its default name, or else by what the board suggests.
    Default,
    /// By its default name, or else there is none.
    Optional,
}

impl Blocks {
    /// Rush Hour, counted in [slides](Metric::Slide). The red car is `X` if there is one, else `A`
    /// or `a`, and must reach the right edge. A board without those names may still show which car is
    /// meant: see [`notes`](Self::notes).
    ///
    /// ```
    /// use {blocks_puzzle::Blocks, search_core::Puzzle};
    ///
    /// let jam = Blocks::rush("60 IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM 2332")?;
    /// assert_eq!(jam.state_label(&jam.start()), "IBBx../I..LDD/JAAL../J.KEEM/FFK..M/GGHHHM");
    /// # Ok::<(), search_core::text::InputError>(())
    /// ```
    pub fn rush(text: &str) -> Result<Self, InputError> {
        Self::read(text, Game::Rush, Hero::Default)
    }

    /// Klotski, counted in [trips of a piece](Metric::Piece). Piece `A`, or else `a`, must reach
    /// the bottom middle: of two places equally near the middle, the left one. Without those names
    /// it is the one large square piece.
    ///
    /// ```
    /// use {blocks_puzzle::Blocks, search_runner::Search};
    ///
    /// let classic = Blocks::klotski("BAAC/BAAC/DEEF/DGHF/I..J")?;
    /// assert_eq!(Search::new(&classic).solve()?.solved().unwrap().cost, 81);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn klotski(text: &str) -> Result<Self, InputError> {
        Self::read(text, Game::Klotski, Hero::Default)
    }

    /// As [`rush`](Self::rush), with the red car's name.
    ///
    /// ```
    /// use {blocks_puzzle::Blocks, search_core::Puzzle};
    ///
    /// let jam = Blocks::rush_for("AA./.RR/...", "R")?;
    /// assert!(jam.is_goal(&jam.start()));
    /// # Ok::<(), search_core::text::InputError>(())
    /// ```
    pub fn rush_for(text: &str, piece: &str) -> Result<Self, InputError> {
        Self::read(text, Game::Rush, Hero::Named(piece))
    }

    /// As [`klotski`](Self::klotski), with the name of the piece that must reach the goal.
    pub fn klotski_for(text: &str, piece: &str) -> Result<Self, InputError> {
        Self::read(text, Game::Klotski, Hero::Named(piece))
    }

    /// Klotski in which the goal is a whole arrangement. Pieces of one shape may take each other's
    /// places, except for `piece`, which is `A` or `a` by default.
    ///
    /// ```
    /// use {blocks_puzzle::Blocks, search_runner::Search};
    ///
    /// let swap = Blocks::klotski_between("AB/..", "BA/..", None)?;
    /// assert_eq!(Search::new(&swap).solve()?.solved().unwrap().cost, 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn klotski_between(
        start: &str,
        goal: &str,
        piece: Option<&str>,
    ) -> Result<Self, InputError> {
        let mut blocks =
            Self::read(start, Game::Klotski, piece.map_or(Hero::Optional, Hero::Named))?;
        check_length(goal)?;
        let arrangement = notation::read(goal, Game::Klotski, &mut Vec::new())
            .and_then(|drawing| blocks.layout.arrangement(&drawing))
            .map_err(|fault| {
                InputError::new(format!("the goal is no arrangement of the board: {fault}"))
            })?;
        blocks.layout.goal = Goal::Arrangement(arrangement);
        if blocks.layout.pieces.iter().any(|piece| piece.alike.len() > 1) {
            blocks
                .notes
                .push("pieces of one shape may take each other's places in the goal".into());
        }
        Ok(blocks)
    }

    fn read(text: &str, game: Game, hero: Hero<'_>) -> Result<Self, InputError> {
        check_length(text)?;
        let mut notes = Vec::new();
        let layout = notation::read(text, game, &mut notes).and_then(|drawing| {
            // A mistake in the drawing is a better message than a hero that cannot be told.
            layout::check_pieces(&drawing, game)?;
            let hero = match hero {
                Hero::Named(name) => Some(hero::named(&drawing, name)?),
                Hero::Default => Some(hero::choose(&drawing, game, &mut notes)?),
                Hero::Optional => hero::named(&drawing, "A").ok(),
            };
            Layout::new(&drawing, game, hero)
        });
        let layout = layout.map_err(|fault| match notation::may_be_a_list(text) {
            true => game.error(format!(
                "a list of {} is not a board, so if this is one, draw it; as a board, {fault}",
                if game == Game::Rush { "vehicles" } else { "pieces" }
            )),
            false => game.error([&[fault], &notes[..]].concat().join("; ")),
        })?;
        let metric = match game {
            Game::Rush => Metric::Slide,
            Game::Klotski => Metric::Piece,
        };
        Ok(Self { vehicles: Vehicles::new(&layout), layout, metric, notes })
    }

    /// What the user should know of how the board was read, such as that another piece may be the
    /// one that was meant.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Counts moves in another way.
    ///
    /// ```
    /// use blocks_puzzle::{Blocks, Metric};
    ///
    /// let jam = Blocks::rush("..B./AAB./..../....")?.with_metric(Metric::Step);
    /// assert_eq!(search_runner::Search::new(&jam).solve()?.solved().unwrap().cost, 4);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_metric(self, metric: Metric) -> Self {
        Self { metric, ..self }
    }

    /// Sets where the top left corner of the box around the hero must go, counted from 1.
    /// A place where the hero leaves the board is an error.
    ///
    /// ```
    /// use {blocks_puzzle::Blocks, search_core::Puzzle};
    ///
    /// let puzzle = Blocks::klotski(".AA/...")?.with_goal(1, 2)?;
    /// assert!(puzzle.is_goal(&puzzle.start()));
    /// assert!(puzzle.with_goal(1, 3).is_err());
    /// # Ok::<(), search_core::text::InputError>(())
    /// ```
    pub fn with_goal(mut self, row: usize, column: usize) -> Result<Self, InputError> {
        let hero = self.layout.pieces[HERO].shape.size;
        let rows = usize::from(self.layout.grid.rows - hero.rows + 1);
        let columns = usize::from(self.layout.grid.columns - hero.columns + 1);
        if !(1..=rows).contains(&row) || !(1..=columns).contains(&column) {
            return Err(InputError::new(format!(
                "the goal {row},{column} puts `{}` off the board: its top left corner can be in \
                 rows 1 to {rows} and columns 1 to {columns}",
                self.layout.name(&self.layout.start, HERO)
            )));
        }
        self.layout.goal = Goal::Place(self.layout.grid.cell(row as u8 - 1, column as u8 - 1));
        Ok(self)
    }

    /// The move that takes a piece where these steps do, if they are all free.
    fn follow(&self, board: &Board, slot: usize, steps: &[Direction]) -> Option<Move> {
        let piece = &self.layout.pieces[slot];
        let from = board.places[slot];
        let obstacles = self.layout.taken(board) ^ piece.cells_at(from);
        let to = steps.iter().try_fold(from, |place, &way| piece.step(place, way, obstacles))?;
        let mut found: Option<Route> = None;
        piece.trips(from, obstacles, &mut |route, place| {
            found = found.or((place == to).then_some(route));
        });
        let may_turn = self.metric == Metric::Piece;
        let route = found.filter(|_| may_turn || steps.iter().all(|&way| way == steps[0]))?;
        Some(Move { name: self.layout.name(board, slot), route })
    }
}

impl Puzzle for Blocks {
    type State = Board;
    type Move = Move;

    fn start(&self) -> Board {
        self.layout.start
    }

    #[inline]
    fn moves(&self, from: &Board, emit: &mut impl FnMut(Move, Board)) {
        let longest = if self.metric == Metric::Step { 1 } else { MAX_CELLS };
        let taken = self.layout.taken(from);
        let mut emit = |slot: usize, route, next| {
            emit(Move { name: self.layout.name(from, slot), route }, next)
        };
        if let Some(vehicles) = &self.vehicles {
            return vehicles.slides(from, taken, longest, &mut emit);
        }
        for (slot, (piece, &place)) in self.layout.pieces.iter().zip(&from.places).enumerate() {
            let obstacles = taken ^ piece.cells_at(place);
            let mut arrive = |route, to| emit(slot, route, from.with(slot, to, &piece.alike));
            if self.metric == Metric::Piece && piece.track == Track::Anywhere {
                piece.trips(place, obstacles, &mut arrive);
            } else {
                piece.runs(place, obstacles, longest, &mut arrive);
            }
        }
    }

    #[inline]
    fn is_goal(&self, board: &Board) -> bool {
        match &self.layout.goal {
            Goal::Place(place) => board.places[HERO] == *place,
            Goal::Arrangement(goal) => board == goal,
        }
    }

    fn rules_version(&self) -> Option<&str> {
        Some("blocks 1")
    }

    fn goal_label(&self) -> GoalLabel {
        let hero = self.layout.name(&self.layout.start, HERO);
        GoalLabel::Text(match &self.layout.goal {
            Goal::Place(_) => format!("{hero} stands on the marked cells"),
            Goal::Arrangement(goal) => format!("the board reads {}", self.state_label(goal)),
        })
    }

    fn state_label(&self, board: &Board) -> String {
        let mut marks = vec![Mark::Empty; self.layout.grid.cells().into()];
        let mut draw = |cells, mark| members(cells).for_each(|at| marks[usize::from(at)] = mark);
        draw(self.layout.walls, Mark::Wall);
        for (slot, piece) in self.layout.pieces.iter().enumerate() {
            draw(piece.cells_at(board.places[slot]), Mark::Piece(self.layout.name(board, slot)));
        }
        Drawing { grid: self.layout.grid, marks, exit: 0 }.write()
    }

    fn notations(&self) -> Vec<Notation<'_, Board, Move>> {
        vec![Notation::new("pieces and their routes", |board, text| {
            let (slot, steps) = answers::read_trip(text, &self.layout, board)?;
            Some(self.follow(board, slot, &steps).into())
        })]
    }

    fn codec(&self) -> Option<impl Codec<Board>> {
        self.vehicles.as_ref()
    }

    fn is_reversible(&self) -> bool {
        true
    }

    fn obstruction(&self) -> Option<String> {
        obstruction::walled_off(&self.layout).or_else(|| obstruction::blocked_in_row(&self.layout))
    }

    fn controls(&self) -> Controls<'_, Move> {
        picture::controls(&self.layout)
    }

    fn picture(&self, board: &Board) -> Option<Picture> {
        Some(picture::draw(&self.layout, board))
    }
}
