//! What the page asks of the puzzle beyond its graph: to play on from any state, and to run a search.
//!
//! This is compiled again for each puzzle, so it only hides the puzzle's types behind trait objects.

use petgraph::graph::NodeIndex;
use search_core::{Backwards, Picture, Puzzle};
use search_runner::Error;

use crate::model::states::States;

pub(crate) trait Playable {
    fn state(&self, node: NodeIndex) -> BoxedState<'_>;
    /// The picture of the goal, if the puzzle names just one goal state.
    fn goal_picture(&self) -> Option<Picture>;
    fn obstruction(&self) -> Option<String>;
    fn heuristic(&self, node: NodeIndex) -> Option<u64>;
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
    pub(crate) state: BoxedState<'a>,
}

/// A state or a search of a puzzle, with that puzzle.
struct Of<'s, P: Puzzle, T> {
    all: &'s States<'s, P>,
    value: T,
}

fn boxed<'s, P: Puzzle>(all: &'s States<'s, P>, value: P::State) -> BoxedState<'s> {
    Box::new(Of { all, value })
}

impl<P: Puzzle> Playable for States<'_, P> {
    fn state(&self, node: NodeIndex) -> BoxedState<'_> {
        boxed(self, self.get(node).clone())
    }

    fn goal_picture(&self) -> Option<Picture> {
        let [goal] = &self.puzzle.backwards()?.goals()[..] else { return None };
        self.puzzle.picture(goal)
    }

    fn obstruction(&self) -> Option<String> {
        self.puzzle.obstruction()
    }

    fn heuristic(&self, node: NodeIndex) -> Option<u64> {
        self.puzzle.heuristic(self.get(node))
    }
}

impl<'s, P: Puzzle> DynState<'s> for Of<'s, P, P::State> {
    fn node(&self) -> Option<NodeIndex> {
        self.all.index.ids()(&self.value).map(NodeIndex::new)
    }

    fn label(&self) -> String {
        self.all.puzzle.state_label(&self.value)
    }

    fn picture(&self) -> Option<Picture> {
        self.all.puzzle.picture(&self.value)
    }

    fn successors(&self) -> Result<Vec<Successor<'s>>, Error> {
        let States { puzzle, costs, .. } = *self.all;
        let mut successors = Vec::new();
        for (step, next) in puzzle.successors(&self.value) {
            let label = puzzle.move_label(&step);
            let cost = costs.of_move(puzzle, &self.value, &step)?;
            successors.push(Successor { label, cost, state: boxed(self.all, next) });
        }
        Ok(successors)
    }
}
