//! The crate's entry point.
//!
//! This is compiled again for each puzzle, so each method only passes a `LabelledGraph` on to code
//! that is not generic.

use std::io::Write;
use std::sync::OnceLock;

use petgraph::graph::{self, DiGraph};
use search_core::Puzzle;
use search_runner::{Error, Search, Stats, Watch};

use crate::analysis::summary::{self, Analysis, MovesToGoal, StateKind};
use crate::error::ExportError;
use crate::formats::dot::drawing::Drawing;
use crate::formats::dot::options::DotOptions;
use crate::formats::explorer::html::{self, ExplorerOptions};
use crate::formats::explorer::playable::Game;
use crate::formats::json;
use crate::model::graph::{Edge, LabelledGraph, Node};
use crate::model::states::{States, TypedGraph};
use crate::{limits, output};

/// Every reachable state of a puzzle, and every move between them.
///
/// It goes on past goals and ignores obstructions. On a graph cut by [`Search::depth`], results that
/// depend on the states left out are reported as unknown.
pub struct StateGraph<'a, P: Puzzle> {
    states: States<'a, P>,
    /// The graph with the states and moves inside its weights, which only a caller of `graph` needs.
    typed: OnceLock<TypedGraph<P>>,
    title: String,
    watch: Watch<'static>,
}

impl<'a, P: Puzzle> StateGraph<'a, P> {
    /// Builds the graph. The search's limits hold for this and for every method that returns a
    /// `Result`, and its timeout runs from now.
    ///
    /// ```
    /// # use {search_export::StateGraph, search_runner::Search};
    #[doc = include_str!("ten.md")]
    /// assert_eq!(StateGraph::new(&Search::new(&Ten).depth(2))?.graph().node_count(), 4);
    /// assert!(StateGraph::new(&Search::new(&Ten).max_states(5)).is_err());
    /// # Ok::<(), search_runner::Error>(())
    /// ```
    pub fn new(search: &Search<'a, P>) -> Result<Self, Error> {
        let watch = search.watch();
        let states = States::collect(search, &watch)?;
        Ok(Self { states, typed: OnceLock::new(), title: String::new(), watch })
    }

    /// How the states were found.
    pub fn stats(&self) -> Stats {
        self.states.index.census().stats
    }

    /// Names the instance, for captions and the explorer's heading.
    #[must_use]
    pub fn titled(self, title: impl Into<String>) -> Self {
        Self { title: title.into(), ..self }
    }

    /// The graph itself, for [`petgraph`]'s algorithms. Nodes are in breadth-first order, the starts
    /// first; edges are in the order that the puzzle emits them, parallel moves and loops included.
    ///
    /// The first call copies the states and moves into it, whatever the limits; [`try_graph`](Self::try_graph) obeys them.
    ///
    /// ```
    /// # use {search_export::{StateGraph, petgraph}, search_runner::Search};
    #[doc = include_str!("ten.md")]
    /// let states = StateGraph::new(&Search::new(&Ten))?;
    /// assert!(!petgraph::algo::is_cyclic_directed(states.graph()));
    /// # Ok::<(), search_runner::Error>(())
    /// ```
    pub fn graph(&self) -> &DiGraph<Node<P::State>, Edge<P::Move>> {
        self.typed.get_or_init(|| self.states.typed())
    }

    /// As [`graph`](Self::graph), but gives up if building it would pass the search's limits.
    pub fn try_graph(&self) -> Result<&TypedGraph<P>, Error> {
        if self.typed.get().is_none() {
            let nodes = self.labelled().node_count() * size_of::<graph::Node<Node<P::State>>>();
            let edges = self.labelled().edge_count() * size_of::<graph::Edge<Edge<P::Move>>>();
            limits::reserve::<u8>(nodes + edges, &self.watch)?;
        }
        Ok(self.graph())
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
        summary::analyze(self.labelled())
    }

    /// The states that [`analyze`](Self::analyze) counts under one heading, in breadth-first order.
    ///
    /// ```
    /// # use {search_export::{StateGraph, StateKind}, search_runner::Search};
    #[doc = include_str!("ten.md")]
    /// let graph = StateGraph::new(&Search::new(&Ten))?;
    /// assert_eq!(Vec::from_iter(graph.list(StateKind::Hardest)?), [&1, &6]);
    /// # Ok::<(), search_export::ExportError>(())
    /// ```
    pub fn list(&self, kind: StateKind) -> Result<impl Iterator<Item = &P::State>, ExportError> {
        let nodes = MovesToGoal::new(self.labelled())?.list(kind);
        Ok(nodes.into_iter().map(|node| self.states.get(node)))
    }

    /// Draws the graph in Graphviz's language, with an optimal solution marked.
    ///
    /// ```
    /// # use {search_export::{DotOptions, Edges, StateGraph}, search_runner::Search};
    #[doc = include_str!("ten.md")]
    /// let graph = StateGraph::new(&Search::new(&Ten))?;
    /// let dot = graph.dot(&DotOptions::default().edges(Edges::Forward))?;
    /// assert!(dot.contains("10 of 14 moves drawn"));
    /// # Ok::<(), search_export::ExportError>(())
    /// ```
    pub fn dot(&self, options: &DotOptions) -> Result<String, ExportError> {
        let drawing = self.drawing(options)?;
        output::to_string(&|out| drawing.write_dot(out))
    }

    /// Lays out the same picture as [`dot`](Self::dot), to be written without holding its text.
    ///
    /// ```
    /// # use {search_export::{DotOptions, StateGraph}, search_runner::Search};
    #[doc = include_str!("ten.md")]
    /// let graph = StateGraph::new(&Search::new(&Ten))?;
    /// graph.drawing(&DotOptions::default())?.write_dot(&mut std::io::stdout())?;
    /// # Ok::<(), search_export::ExportError>(())
    /// ```
    pub fn drawing(&self, options: &DotOptions) -> Result<Drawing<'_>, ExportError> {
        Drawing::new(self.labelled(), options)
    }

    /// The graph as one line of node-link JSON, which NetworkX and D3 read. It is made whatever
    /// the limits; [`write_json`](Self::write_json) obeys them.
    ///
    /// ```
    /// # use {search_export::StateGraph, search_runner::Search};
    #[doc = include_str!("ten.md")]
    /// let json = StateGraph::new(&Search::new(&Ten))?.json();
    /// assert!(json.contains(r#"{"source":0,"target":1,"move":"double","cost":1,"weight":1}"#));
    /// # Ok::<(), search_runner::Error>(())
    /// ```
    pub fn json(&self) -> String {
        output::to_string(&|out| json::write(self.labelled(), &|| Ok(()), out))
            .expect("nothing is polled, and writing to memory cannot fail")
    }

    /// Streams [`json`](Self::json) to `out`. After an error, `out` may hold a part of it.
    pub fn write_json(&self, out: &mut dyn Write) -> Result<(), ExportError> {
        json::write(self.labelled(), &|| self.watch.check(), out)
    }

    /// Writes one HTML page, which needs no network, to play the puzzle and browse its graph. After
    /// an error, `out` may hold a part of it.
    ///
    /// ```
    /// # use {search_export::{ExplorerOptions, StateGraph}, search_runner::Search};
    #[doc = include_str!("ten.md")]
    /// let graph = StateGraph::new(&Search::new(&Ten))?.titled("ten");
    /// let mut page = Vec::new();
    /// graph.write_explorer(&ExplorerOptions::default(), &mut page)?;
    /// assert!(page.starts_with(b"<!doctype html>"));
    /// # Ok::<(), search_export::ExportError>(())
    /// ```
    pub fn write_explorer(
        &self,
        options: &ExplorerOptions,
        out: &mut dyn Write,
    ) -> Result<(), ExportError> {
        html::write(self.labelled(), &Game::new(&self.states), options, out)
    }

    fn labelled(&self) -> LabelledGraph<'_> {
        self.states.labelled(&self.title, &self.watch)
    }
}
