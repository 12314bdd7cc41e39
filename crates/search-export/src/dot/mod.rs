//! Graphviz's language. A picture is planned (`scene`), then spelled out (`source`) with a position
//! for everything in it, under the `nop2` engine, which lays nothing out.

mod curve;
mod graphviz;
mod lettering;
mod options;
mod quote;
mod scene;
mod source;

use std::fmt;

use search_core::Point;
use search_runner::Watch;

pub use graphviz::Format;
pub use options::{DotOptions, Edges, Layout};

use crate::ExportError;
use crate::outline::{Labels, Outline};
use scene::Scene;

/// Graphviz's `dot` engine can take minutes over a plain graph with more moves than this.
const MOST_PLAIN_MOVES: usize = 150;

/// A graph in Graphviz's language. [`Display`](fmt::Display) gives the text, which ends in a newline.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dot {
    source: String,
    trouble: Option<Trouble>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Trouble {
    TooLargeToRead { states: usize },
    SlowToLayOut { moves: usize },
}

impl Dot {
    /// Advice for the user, if the picture is too large to read or to lay out.
    pub fn note(&self) -> Option<String> {
        self.trouble.map(|trouble| match trouble {
            Trouble::TooLargeToRead { states } => format!(
                "{states} states are too many to read in one picture: \
                 keep the first levels with --depth N, or roam them all with explore"
            ),
            Trouble::SlowToLayOut { moves } => format!(
                "a plain graph has no positions, and `dot` can take minutes to lay out {moves} \
                 moves: use `dot -Ksfdp`, or leave out --plain"
            ),
        })
    }

    /// Has Graphviz paint the picture, and returns the file's bytes.
    ///
    /// ```
    /// # use {search_export::{DotOptions, ExportError, Format, StateGraph}, search_runner::Search};
    #[doc = include_str!("../ten.md")]
    /// let dot = StateGraph::new(&Search::new(&Ten))?.dot(&DotOptions::default())?;
    /// match dot.render(Format::Pdf) {
    ///     Err(ExportError::GraphvizMissing) => print!("{dot}"),
    ///     pdf => assert!(pdf?.starts_with(b"%PDF")),
    /// }
    /// # Ok::<(), ExportError>(())
    /// ```
    pub fn render(&self, format: Format) -> Result<Vec<u8>, ExportError> {
        let slow = matches!(self.trouble, Some(Trouble::SlowToLayOut { .. }));
        // Removing overlaps needs a library that many builds of Graphviz lack.
        let engine: &[&str] = if slow { &["-Ksfdp", "-Goverlap=true"] } else { &[] };
        graphviz::run(&self.source, format, engine)
    }
}

impl fmt::Display for Dot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.source)
    }
}

pub(crate) fn write(
    outline: &Outline,
    labels: &Labels<'_>,
    positions: Option<Vec<Point>>,
    options: &DotOptions,
    watch: &Watch,
) -> Result<Dot, ExportError> {
    let (states, moves) = (outline.graph.node_count(), outline.graph.edge_count());
    if !options.plain {
        let scene = Scene::plan(outline, labels, positions, options, watch)?;
        let trouble = (!scene.is_readable()).then_some(Trouble::TooLargeToRead { states });
        Ok(Dot { source: scene.to_string(), trouble })
    } else if options.layout.is_some() {
        Err(ExportError::Conflict("a plain graph has no positions, so it takes no layout"))
    } else if options.edges != Edges::All {
        Err(ExportError::Conflict("a plain graph has every move, not the forward ones alone"))
    } else {
        let trouble = (moves > MOST_PLAIN_MOVES).then_some(Trouble::SlowToLayOut { moves });
        Ok(Dot { source: source::Plain { outline, labels }.to_string(), trouble })
    }
}
