//! The puzzle: one level, in one of two metrics.

use std::str::FromStr;
use std::sync::Arc;

use search_core::text::InputError;
use search_core::{Controls, GoalLabel, Notation, Packer, Picture, Puzzle};

use crate::board::Board;
use crate::estimate::{DeadEnd, Estimator};
use crate::floor::{Direction, Floor, Square};
use crate::level::Level;
use crate::lurd::{self, Move};
use crate::picture;
use crate::position::{Mark, Position, Squares};

/// What counts as one move, and so what is least.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Metric {
    /// A push, with the walk that leads to it.
    #[default]
    Push,
    /// A step of the player, whether it pushes or not.
    Move,
}

impl FromStr for Metric {
    type Err = InputError;

    fn from_str(word: &str) -> Result<Self, InputError> {
        match word.trim().to_ascii_lowercase().as_str() {
            "push" | "pushes" => Ok(Self::Push),
            "move" | "moves" => Ok(Self::Move),
            _ => Err(InputError::new("expected push or move")),
        }
    }
}

/// A level that can be played.
#[derive(Clone, Debug)]
pub struct Sokoban {
    floor: Floor,
    estimator: Arc<Estimator>,
    start: Position,
    metric: Metric,
    backdrop: Picture,
}

impl Sokoban {
    /// Fails unless the level has one player, closed walls, and as many boxes as goals.
    pub fn new(level: &Level, metric: Metric) -> Result<Self, InputError> {
        let board = Board::read(level)?;
        let floor = Floor::new(&board);
        let player = floor.squares().take_while(|&(_, cell)| cell != board.player).count();
        let boxes = floor.squares().filter(|&(_, cell)| board.signs[cell].has_box);
        let start = Position::new(player as Square, boxes.map(|(square, _)| square));
        let estimator = Arc::new(Estimator::new(&floor));
        Ok(Self { floor, estimator, start, metric, backdrop: picture::backdrop(&board) })
    }

    fn pushes(&self, from: &Position, emit: &mut impl FnMut(Move, Position)) {
        let floor = &self.floor;
        let region = from.region(floor);
        let shared = Arc::new(from.clone());
        for (index, square) in from.squares().enumerate() {
            for direction in Direction::ALL {
                let stand = floor.next(square, direction.opposite());
                let to = floor.next(square, direction);
                if region[stand] == Mark::Reached && region[to] != Mark::Blocked {
                    let walk = Some((Arc::clone(&shared), stand));
                    emit(Move { walk, direction, is_push: true }, from.pushed(index, to));
                }
            }
        }
    }

    fn steps(&self, from: &Position, emit: &mut impl FnMut(Move, Position)) {
        let floor = &self.floor;
        let is_free = |square| square != floor.wall() && from.box_on(square).is_none();
        for direction in Direction::ALL {
            let player = floor.next(from.player, direction);
            let beyond = floor.next(player, direction);
            let step = |is_push| Move { walk: None, direction, is_push };
            match from.box_on(player) {
                Some(index) if is_free(beyond) => emit(step(true), from.pushed(index, beyond)),
                None if player != floor.wall() => {
                    emit(step(false), Position { player, ..from.clone() })
                }
                _ => {}
            }
        }
    }

    /// The fewest steps that the player must walk before the next push.
    fn least_walk(&self, position: &Position) -> u64 {
        let player = self.floor.cell(position.player);
        let boxes = position.squares().map(|square| self.floor.cell(square));
        let distances = boxes.map(|cell| cell.x.abs_diff(player.x) + cell.y.abs_diff(player.y));
        distances.min().map_or(0, |distance| u64::from(distance) - 1)
    }
}

impl Puzzle for Sokoban {
    type State = Position;
    type Move = Move;

    fn start(&self) -> Position {
        self.start.clone()
    }

    fn moves(&self, from: &Position, emit: &mut impl FnMut(Move, Position)) {
        match self.metric {
            Metric::Push => self.pushes(from, emit),
            Metric::Move => self.steps(from, emit),
        }
    }

    fn is_goal(&self, position: &Position) -> bool {
        position.squares().all(|square| self.floor.is_goal[usize::from(square)])
    }

    fn rules_version(&self) -> Option<&str> {
        Some("sokoban 1")
    }

    /// Where walking is free, the player stands on the first square of the region.
    fn canonical(&self, position: &Position) -> Option<Position> {
        let region = (self.metric == Metric::Push).then(|| position.region(&self.floor))?;
        let player = region.first_reached().filter(|&first| first != position.player)?;
        Some(Position { player, ..position.clone() })
    }

    fn heuristic(&self, position: &Position) -> Option<u64> {
        Some(match (self.estimator.least_pushes(&self.floor, position), self.metric) {
            (Err(_), _) => u64::MAX,
            (Ok(pushes @ 1..), Metric::Move) => pushes + self.least_walk(position),
            (Ok(pushes), _) => pushes,
        })
    }

    fn packer(&self) -> Option<impl Packer<Position>> {
        Some(Squares::of(&self.floor))
    }

    fn obstruction(&self) -> Option<String> {
        let named = |square| format!("the box at {}", self.floor.cell(square).describe());
        Some(match self.estimator.least_pushes(&self.floor, &self.start).err()? {
            DeadEnd::DeadSquare(square) => format!("{} can be pushed to no goal", named(square)),
            DeadEnd::Frozen(square) => {
                format!("{} is on no goal, and is stuck there", named(square))
            }
            DeadEnd::Pair([one, other]) => {
                format!("{} and {} cannot both be pushed to goals", named(one), named(other))
            }
            DeadEnd::NoMatching => {
                "the boxes cannot each be pushed to a goal of its own".to_owned()
            }
        })
    }

    fn state_label(&self, position: &Position) -> String {
        let boxes: Vec<_> =
            position.squares().map(|square| self.floor.cell(square).to_string()).collect();
        format!("player {} boxes {}", self.floor.cell(position.player), boxes.join(" "))
    }

    fn move_label(&self, step: &Move) -> String {
        step.label(&self.floor)
    }

    fn goal_label(&self) -> GoalLabel {
        GoalLabel::Text("every box is on a goal".to_owned())
    }

    fn notations(&self) -> Vec<Notation<'_, Position, Move>> {
        let read = match self.metric {
            Metric::Push => lurd::read_push,
            Metric::Move => lurd::read_step,
        };
        vec![
            Notation::new("LURD", move |from, text| read(&self.floor, from, text))
                .expanding(lurd::expand),
        ]
    }

    fn picture(&self, position: &Position) -> Option<Picture> {
        Some(picture::draw(&self.backdrop, &self.floor, position))
    }

    fn controls(&self) -> Controls<'_, Move> {
        Controls::new(match self.metric {
            Metric::Push => "Drag a box one square, and the player walks there and pushes it.",
            Metric::Move => "Walk with the arrow keys. Walking into a box pushes it.",
        })
    }
}
