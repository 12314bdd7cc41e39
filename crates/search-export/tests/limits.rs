//! A limit that is met after the graph is built stops whatever is being made from it.

use std::io;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use search_core::Puzzle;
use search_export::{DotOptions, ExplorerOptions, ExportError, Layout, StateGraph};
use search_runner::{Cancel, Error, Search};

const STATES: u32 = 500;
const LABELS_BEFORE_CANCEL: usize = 10;

/// A chain that cancels its own search once some of its labels have been asked for.
#[derive(Default)]
struct Chain {
    cancel: Cancel,
    labels: AtomicUsize,
}

impl Puzzle for Chain {
    type State = u32;
    type Move = ();

    fn start(&self) -> u32 {
        0
    }
    fn moves(&self, &n: &u32, emit: &mut impl FnMut((), u32)) {
        if n < STATES {
            emit((), n + 1);
        }
    }
    fn is_goal(&self, &n: &u32) -> bool {
        n == STATES
    }
    fn state_label(&self, n: &u32) -> String {
        if self.labels.fetch_add(1, Relaxed) == LABELS_BEFORE_CANCEL {
            self.cancel.cancel();
        }
        n.to_string()
    }
}

type Export = fn(&StateGraph<'_, Chain>, &mut dyn io::Write) -> Result<(), ExportError>;

const EXPORTS: [Export; 5] = [
    |graph, out| graph.write_json(out),
    |graph, out| graph.write_explorer(&ExplorerOptions::default(), out),
    |graph, out| graph.drawing(&DotOptions::default())?.write_dot(out),
    |graph, out| graph.drawing(&DotOptions::default().plain())?.write_dot(out),
    |graph, out| graph.drawing(&DotOptions::default().layout(Layout::Force))?.write_dot(out),
];

#[test]
fn every_format_stops_within_a_state_of_being_cancelled() {
    for (n, export) in EXPORTS.into_iter().enumerate() {
        let chain = Chain::default();
        let graph = StateGraph::new(&Search::new(&chain).cancelled_by(&chain.cancel)).unwrap();
        let result = export(&graph, &mut io::sink());
        assert!(matches!(result, Err(ExportError::Search(Error::GaveUp(_)))), "format {n}");
        assert!(chain.labels.load(Relaxed) <= LABELS_BEFORE_CANCEL + 3, "format {n}");
    }
}

#[test]
fn after_a_limit_only_the_methods_that_cannot_fail_go_on() {
    let chain = Chain::default();
    let graph = StateGraph::new(&Search::new(&chain).cancelled_by(&chain.cancel)).unwrap();
    chain.cancel.cancel();
    assert!(matches!(graph.analyze(), Err(ExportError::Search(Error::GaveUp(_)))));
    assert!(matches!(graph.try_graph(), Err(Error::GaveUp(_))));
    assert_eq!(graph.graph().edge_count(), STATES as usize);
    assert!(graph.json().ends_with(r#""target":500,"move":"()","cost":1,"weight":1}]}"#));
}

#[test]
fn a_writer_that_fails_is_an_error() {
    let chain = Chain::default();
    let graph = StateGraph::new(&Search::new(&chain)).unwrap();
    for export in EXPORTS {
        assert!(matches!(export(&graph, &mut &mut [0; 100][..]), Err(ExportError::Write(_))));
    }
}
