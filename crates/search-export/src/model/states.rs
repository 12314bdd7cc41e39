//! Collects the graph of a puzzle. This is compiled again for each puzzle, so keep it small.

use petgraph::graph::{DiGraph, EdgeIndex, NodeIndex};
use search_core::{GoalLabel, Picture, Point, Puzzle};
use search_runner::{Costs, End, Error, Search, StateIndex, Watch};

use crate::limits;
use crate::model::graph::{self, CutMove, Edge, Graph, LabelledGraph, Labels, Node};

const UNSTABLE_MOVES: Error = Error::BrokenLaw("a state's moves changed from one call to the next");

pub(crate) type TypedGraph<P> = DiGraph<Node<<P as Puzzle>::State>, Edge<<P as Puzzle>::Move>>;

/// A graph, with the state of each node and the move of each edge.
pub(crate) struct States<'a, P: Puzzle> {
    pub(crate) puzzle: &'a P,
    pub(crate) costs: Costs,
    pub(crate) index: StateIndex<'a, P>,
    graph: Graph,
    cut_moves: Vec<CutMove>,
    pub(crate) states: Vec<P::State>,
    moves: Vec<P::Move>,
}

impl<'a, P: Puzzle> States<'a, P> {
    /// Numbers the reachable states, then plays every move of each in that order.
    pub(crate) fn collect(search: &Search<'a, P>, watch: &Watch) -> Result<Self, Error> {
        let puzzle = search.puzzle();
        let costs = Costs::of(puzzle);
        let index = search.index()?;
        let id_of = index.ids();
        let mut graph = graph::with_levels(&index.census().by_depth, watch)?;
        let mut states = limits::filled(None, graph.node_count(), watch)?;
        let mut moves = Vec::new();
        let mut cut_moves = Vec::new();
        // The index may hold only codes or canonical forms, so a node's state is the first one seen
        // with its number. The numbers go level by level, so that is seen before the node's turn.
        for start in search.starts() {
            states[id_of(&start).ok_or(UNSTABLE_MOVES)?].get_or_insert(start);
        }
        for source in graph.node_indices() {
            watch.check()?;
            let state = states[source.index()].clone().ok_or(UNSTABLE_MOVES)?;
            graph[source].goal = puzzle.is_goal(&state);
            for (step, next) in puzzle.successors(&state) {
                let cost = costs.of_move(puzzle, &state, &step)?;
                let Some(target) = id_of(&next) else {
                    limits::push(&mut cut_moves, CutMove { source, cost }, watch)?;
                    continue;
                };
                graph::add_edge(&mut graph, source, NodeIndex::new(target), cost, watch)?;
                limits::push(&mut moves, step, watch)?;
                states[target].get_or_insert(next);
            }
        }
        if !cut_moves.is_empty() && index.census().end != End::Cut {
            return Err(UNSTABLE_MOVES);
        }
        let states = states.into_iter().map(|state| state.expect("it has had its turn")).collect();
        debug_assert_eq!(moves.len(), graph.edge_count());
        drop(id_of);
        Ok(Self { puzzle, costs, index, graph, cut_moves, states, moves })
    }

    pub(crate) fn get(&self, node: NodeIndex) -> &P::State {
        &self.states[node.index()]
    }

    pub(crate) fn labelled<'s>(
        &'s self,
        title: &'s str,
        watch: &'s Watch<'s>,
    ) -> LabelledGraph<'s> {
        let Self { graph, cut_moves, .. } = self;
        let has_costs = self.costs.are_given();
        LabelledGraph { inner: graph, cut_moves, has_costs, title, labels: self, watch }
    }

    /// The same graph, with the states and the moves inside its weights.
    pub(crate) fn typed(&self) -> TypedGraph<P> {
        self.graph.map(
            |node, &Node { depth, start, goal, .. }| {
                let state = self.get(node).clone();
                Node { state, depth, start, goal }
            },
            |edge, &Edge { cost, .. }| Edge { step: self.moves[edge.index()].clone(), cost },
        )
    }
}

impl<P: Puzzle> Labels for States<'_, P> {
    fn state_label(&self, node: NodeIndex) -> String {
        self.puzzle.state_label(self.get(node))
    }

    fn move_label(&self, edge: EdgeIndex) -> String {
        self.puzzle.move_label(&self.moves[edge.index()])
    }

    fn picture(&self, node: NodeIndex) -> Option<Picture> {
        self.puzzle.picture(self.get(node))
    }

    fn position(&self, node: NodeIndex) -> Option<Point> {
        self.puzzle.position(self.get(node))
    }

    fn goal_label(&self) -> GoalLabel {
        self.puzzle.goal_label()
    }

    fn cost_decimals(&self) -> u8 {
        self.puzzle.cost_decimals()
    }
}
