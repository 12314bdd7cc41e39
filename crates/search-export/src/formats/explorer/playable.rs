//! What the page asks of the puzzle beyond its graph: to play on from any state, and to run a search.
//!
//! This is compiled again for each puzzle, so it only hides the puzzle's types behind trait objects.

use petgraph::graph::NodeIndex;
use search_core::{Backwards, Controls, Gesture, Picture, Puzzle};
use search_runner::Error;
use serde::Serialize;

use crate::model::states::States;

pub(crate) trait Playable {
    fn state(&self, node: NodeIndex) -> BoxedState<'_>;
    /// The picture of the goal, if the puzzle names just one goal state.
    fn goal_picture(&self) -> Option<Picture>;
    fn obstruction(&self) -> Option<String>;
    fn heuristic(&self, node: NodeIndex) -> Option<u64>;
    fn usage(&self) -> Usage;
    /// `None` unless the puzzle can be searched backwards, from a goal in the graph.
    fn way_back(&self) -> Option<WayBack<'_>>;
}

/// The puzzle's goals and predecessors as nodes, in its own order, less those outside the graph.
pub(crate) struct WayBack<'a> {
    goals: Vec<usize>,
    predecessors: Box<dyn Fn(usize) -> Vec<usize> + Sync + 'a>,
}

impl Backwards<usize> for &WayBack<'_> {
    fn goals(&self) -> Vec<usize> {
        self.goals.clone()
    }

    fn predecessors(&self, &node: &usize, emit: &mut impl FnMut(usize)) {
        (self.predecessors)(node).into_iter().for_each(emit);
    }
}

/// What a puzzle's [`Controls`] say, apart from the gestures of its moves.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Usage {
    instructions: String,
    has_one_letter_cells: bool,
    synonyms: Vec<(String, String)>,
}

/// One state of the puzzle. It may be equal to a node's state and still look different.
pub(crate) trait DynState<'a> {
    /// The node that it is equal to; `None` if the graph lacks it.
    fn node(&self) -> Option<NodeIndex>;
    fn label(&self) -> String;
    fn picture(&self) -> Option<Picture>;
    fn successors(&self) -> Result<Vec<Successor<'a>>, Error>;
}

pub(crate) type BoxedState<'a> = Box<dyn DynState<'a> + 'a>;

/// A move, and the state that it leads to.
pub(crate) struct Successor<'a> {
    pub(crate) label: String,
    pub(crate) cost: u64,
    pub(crate) gestures: Vec<Gesture>,
    pub(crate) state: BoxedState<'a>,
}

/// A puzzle's graph, and its controls.
pub(crate) struct Game<'s, P: Puzzle> {
    states: &'s States<'s, P>,
    controls: Controls<'s, P::Move>,
}

/// A state, with its puzzle.
struct StateOfGame<'s, P: Puzzle> {
    game: &'s Game<'s, P>,
    value: P::State,
}

impl<'s, P: Puzzle> Game<'s, P> {
    pub(crate) fn new(states: &'s States<'s, P>) -> Self {
        Self { states, controls: states.puzzle.controls() }
    }

    /// The goals, if the puzzle names them all.
    fn goal_states(&self) -> Vec<P::State> {
        let puzzle = self.states.puzzle;
        puzzle.backwards().map_or_else(|| puzzle.goal_states(), |backwards| backwards.goals())
    }
}

impl<P: Puzzle> Playable for Game<'_, P> {
    fn state(&self, node: NodeIndex) -> BoxedState<'_> {
        Box::new(StateOfGame { game: self, value: self.states.get(node).clone() })
    }

    fn goal_picture(&self) -> Option<Picture> {
        let [goal] = &self.goal_states()[..] else { return None };
        self.states.puzzle.picture(goal)
    }

    fn obstruction(&self) -> Option<String> {
        self.states.puzzle.obstruction()
    }

    fn heuristic(&self, node: NodeIndex) -> Option<u64> {
        self.states.puzzle.heuristic(self.states.get(node))
    }

    fn way_back(&self) -> Option<WayBack<'_>> {
        let States { puzzle, index, states, .. } = self.states;
        let id_of = index.ids();
        let goals: Vec<_> = self.goal_states().iter().filter_map(&id_of).collect();
        if goals.is_empty() || puzzle.backwards().is_none() && !puzzle.is_reversible() {
            return None;
        }
        let predecessors = move |node: usize| {
            let mut nodes = Vec::new();
            let mut add = |state: P::State| nodes.extend(id_of(&state));
            match puzzle.backwards() {
                Some(backwards) => backwards.predecessors(&states[node], &mut add),
                None => puzzle.moves(&states[node], &mut |_, state| add(state)),
            }
            nodes
        };
        Some(WayBack { goals, predecessors: Box::new(predecessors) })
    }

    fn usage(&self) -> Usage {
        Usage {
            instructions: self.controls.instructions.clone(),
            has_one_letter_cells: self.controls.has_one_letter_cells,
            synonyms: self.controls.synonyms.clone(),
        }
    }
}

impl<'s, P: Puzzle> DynState<'s> for StateOfGame<'s, P> {
    fn node(&self) -> Option<NodeIndex> {
        self.game.states.index.ids()(&self.value).map(NodeIndex::new)
    }

    fn label(&self) -> String {
        self.game.states.puzzle.state_label(&self.value)
    }

    fn picture(&self) -> Option<Picture> {
        self.game.states.puzzle.picture(&self.value)
    }

    fn successors(&self) -> Result<Vec<Successor<'s>>, Error> {
        let game = self.game;
        let States { puzzle, costs, .. } = *game.states;
        let mut successors = Vec::new();
        for (step, value) in puzzle.successors(&self.value) {
            successors.push(Successor {
                label: puzzle.move_label(&step),
                cost: costs.of_move(puzzle, &self.value, &step)?,
                gestures: game.controls.gestures_of(&step),
                state: Box::new(StateOfGame { game, value }),
            });
        }
        Ok(successors)
    }
}
