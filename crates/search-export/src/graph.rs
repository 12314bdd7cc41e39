//! The reachable states and the moves between them.
//!
//! This is the part that is compiled again for each puzzle, so it only gathers: every method hands
//! an [`Outline`] and plain strings to code that knows no puzzle.

use std::collections::HashMap;
use std::iter;

use petgraph::graph::{DiGraph, NodeIndex};
use search_core::{Point, Puzzle};
use search_runner::{End, Error, Search, Stats, Watch};

use crate::explorer::Views;
use crate::outline::{Labels, Outline};
use crate::{Analysis, Dot, DotOptions, ExportError, analysis, dot, explorer, json};

/// How many states are expanded between two looks at the limits.
const CHECK_EVERY: usize = 256;

/// A state of a [`StateGraph`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Node<S> {
    /// The state, as the first move to it left it.
    pub state: S,
    /// The fewest moves from a start.
    pub depth: u64,
    /// Whether play may begin here.
    pub start: bool,
    /// Whether the puzzle is solved here.
    pub goal: bool,
}

/// A move of a [`StateGraph`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Edge<M> {
    /// The move, as it is played from the state at the edge's source.
    pub step: M,
    /// What it costs: 1 in a puzzle without costs.
    pub cost: u64,
}

/// Every reachable state of a puzzle, and every move between them.
///
/// It goes on past goals and ignores obstructions. Under [`Search::depth`] it holds a part of the
/// puzzle, and nothing made from it claims what the rest could disprove.
pub struct StateGraph<'a, P: Puzzle> {
    puzzle: &'a P,
    graph: DiGraph<Node<P::State>, Edge<P::Move>>,
    outline: Outline,
    title: String,
    stats: Stats,
    watch: Watch,
}

impl<'a, P: Puzzle> StateGraph<'a, P> {
    /// Builds the graph. The search's limits hold for this and for the layouts made later, and its
    /// timeout runs from now.
    ///
    /// ```
    /// # use {search_export::StateGraph, search_runner::Search};
    #[doc = include_str!("ten.md")]
    /// assert_eq!(StateGraph::new(&Search::new(&Ten).depth(2))?.graph().node_count(), 4);
    /// assert!(StateGraph::new(&Search::new(&Ten).max_states(5)).is_err());
    /// # Ok::<(), search_runner::Error>(())
    /// ```
    pub fn new(search: &Search<'a, P>) -> Result<Self, Error> {
        let (puzzle, watch) = (search.puzzle(), search.watch());
        let reach = search.reach()?;
        let index: HashMap<_, _> = reach.states.iter().zip((0..).map(NodeIndex::new)).collect();
        let levels = (0..).zip(&reach.census.by_depth);
        let depths = levels.flat_map(|(depth, &width)| iter::repeat_n(depth, width as usize));

        let (mut graph, mut outline) = (DiGraph::new(), Outline::default());
        for (state, depth) in reach.states.iter().zip(depths) {
            let (start, goal) = (depth == 0, puzzle.is_goal(state));
            graph.add_node(Node { state: state.clone(), depth, start, goal });
            outline.graph.add_node(Node { state: (), depth, start, goal });
        }
        for (state, from) in reach.states.iter().zip(graph.node_indices()) {
            if from.index() % CHECK_EVERY == 0 {
                watch.check()?;
            }
            puzzle.moves(state, &mut |step, next| {
                let to = index.get(&next).copied();
                let cost = outline.add_move(from, to, puzzle.cost(state, &step));
                if let Some(to) = to {
                    graph.add_edge(from, to, Edge { step, cost });
                }
            });
        }
        if outline.is_cut() && reach.census.end != End::Cut {
            return Err(Error::BrokenLaw("a state's moves changed from one call to the next"));
        }
        Ok(Self { puzzle, graph, outline, title: String::new(), stats: reach.census.stats, watch })
    }

    /// How the states were found.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    /// Names the instance, for captions and the explorer's heading.
    #[must_use]
    pub fn titled(self, title: impl Into<String>) -> Self {
        Self { title: title.into(), ..self }
    }

    /// The graph itself, for [`petgraph`]'s algorithms. Nodes are in breadth-first order, the starts
    /// first; edges are in the order that the puzzle emits them, parallel moves and loops included.
    ///
    /// ```
    /// # use {search_export::{StateGraph, petgraph}, search_runner::Search};
    #[doc = include_str!("ten.md")]
    /// let states = StateGraph::new(&Search::new(&Ten))?;
    /// assert!(!petgraph::algo::is_cyclic_directed(states.graph()));
    /// # Ok::<(), search_runner::Error>(())
    /// ```
    pub fn graph(&self) -> &DiGraph<Node<P::State>, Edge<P::Move>> {
        &self.graph
    }

    /// Counts goals, dead ends and components, and finds the hardest states. A graph that
    /// [`Search::depth`] cut short is an error, since the rest could change every figure.
    ///
    /// ```
    /// # use {search_export::StateGraph, search_runner::Search};
    #[doc = include_str!("ten.md")]
    /// let analysis = StateGraph::new(&Search::new(&Ten))?.analyze()?;
    /// assert_eq!((analysis.states, analysis.dead_ends), (10, 0));
    /// assert_eq!(analysis.hardest.unwrap().length, 4);
    /// # Ok::<(), search_export::ExportError>(())
    /// ```
    pub fn analyze(&self) -> Result<Analysis, ExportError> {
        analysis::analyze(&self.outline, &|node| self.puzzle.state_label(&self.graph[node].state))
    }

    /// Draws the graph in Graphviz's language, with an optimal solution marked.
    ///
    /// ```
    /// # use {search_export::{DotOptions, Edges, StateGraph}, search_runner::Search};
    #[doc = include_str!("ten.md")]
    /// let graph = StateGraph::new(&Search::new(&Ten))?;
    /// let dot = graph.dot(&DotOptions::default().edges(Edges::Forward))?;
    /// assert!(dot.to_string().contains("10 of 14 moves drawn"));
    /// # Ok::<(), search_export::ExportError>(())
    /// ```
    pub fn dot(&self, options: &DotOptions) -> Result<Dot, ExportError> {
        dot::write(&self.outline, &self.labels(), self.positions(), options, &self.watch)
    }

    /// The graph as one line of node-link JSON, which NetworkX and D3 read.
    ///
    /// ```
    /// # use {search_export::StateGraph, search_runner::Search};
    #[doc = include_str!("ten.md")]
    /// let json = StateGraph::new(&Search::new(&Ten))?.json();
    /// assert!(json.contains(r#"{"source":0,"target":1,"move":"double","cost":1}"#));
    /// # Ok::<(), search_runner::Error>(())
    /// ```
    pub fn json(&self) -> String {
        json::write(&self.outline, &self.labels())
    }

    /// One HTML page, which needs no network, to play the puzzle and roam its graph.
    ///
    /// ```
    /// # use {search_export::StateGraph, search_runner::Search};
    #[doc = include_str!("ten.md")]
    /// let page = StateGraph::new(&Search::new(&Ten))?.titled("ten").explorer()?;
    /// assert!(page.starts_with("<!doctype html>"));
    /// # Ok::<(), search_export::ExportError>(())
    /// ```
    pub fn explorer(&self) -> Result<String, ExportError> {
        let states: Vec<_> = self.graph.node_weights().map(|node| &node.state).collect();
        let views = Views::unfold(self.puzzle, &states, &self.watch)?;
        Ok(explorer::write(&self.title, &self.outline, &views, self.positions(), &self.watch)?)
    }

    fn labels(&self) -> Labels<'_> {
        let states = self.graph.node_weights().map(|node| self.puzzle.state_label(&node.state));
        let moves = self.graph.edge_weights().map(|edge| self.puzzle.move_label(&edge.step));
        Labels { title: &self.title, states: states.collect(), moves: moves.collect() }
    }

    fn positions(&self) -> Option<Vec<Point>> {
        self.graph.node_weights().map(|node| self.puzzle.position(&node.state)).collect()
    }
}
