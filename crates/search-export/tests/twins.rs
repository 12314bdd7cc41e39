//! A puzzle with canonical forms has a node for each set of twins.

use search_core::Puzzle;
use search_export::{ExportError, SearchTree, StateGraph};
use search_runner::{Search, Strategy};

/// A walk on a line to either end, where a place is the twin of its mirror image. The walk begins
/// at a place that is not canonical, whose moves reach the sets in another order than its twin's do.
struct Line;

impl Puzzle for Line {
    type State = i8;
    type Move = &'static str;

    fn start(&self) -> i8 {
        -2
    }
    fn moves(&self, &at: &i8, emit: &mut impl FnMut(&'static str, i8)) {
        let steps = [("left", at - 1), ("right", at + 1)];
        steps.into_iter().filter(|(_, to)| to.abs() <= 6).for_each(|(step, to)| emit(step, to));
    }
    fn is_goal(&self, at: &i8) -> bool {
        at.abs() == 6
    }
    fn canonical(&self, at: &i8) -> Option<i8> {
        Some(at.abs())
    }
    fn goal_states(&self) -> Vec<i8> {
        vec![6]
    }
    fn is_reversible(&self) -> bool {
        true
    }
}

#[test]
fn each_edge_leads_to_a_twin_of_the_state_that_its_move_reaches() -> Result<(), ExportError> {
    let states = StateGraph::new(&Search::new(&Line))?;
    let graph = states.graph();
    assert_eq!((graph.node_count(), graph.edge_count()), (7, 13));
    for edge in graph.raw_edges() {
        let reached = graph[edge.source()].state + if edge.weight.step == "left" { -1 } else { 1 };
        assert_eq!(reached.abs(), graph[edge.target()].state.abs());
    }
    Ok(())
}

fn tree(strategy: Strategy) -> Result<String, ExportError> {
    let mut dot = Vec::new();
    SearchTree::new(&Search::new(&Line), strategy)?.write_dot(&mut dot)?;
    Ok(String::from_utf8(dot).unwrap())
}

#[test]
fn a_tree_from_both_ends_marks_the_whole_solution() -> Result<(), ExportError> {
    let dot = tree(Strategy::Bidirectional)?;
    let solution = Vec::from_iter(dot.lines().filter(|line| line.contains("penwidth")));
    assert!(solution.len() == 4 && solution.iter().all(|edge| edge.contains(" right ")), "{dot}");
    assert!(solution.iter().any(|edge| edge.contains("dir=back")), "{dot}");
    let goals = Vec::from_iter(dot.lines().filter(|line| line.contains("peripheries")));
    assert!(matches!(goals[..], [goal] if goal.contains(r#"tooltip="6""#)), "{dot}");
    Ok(())
}

#[test]
fn a_depth_limited_search_that_finds_nothing_is_drawn() -> Result<(), ExportError> {
    assert!(tree(Strategy::DepthLimited(2))?.contains("dls:2: 3 expanded"));
    Ok(())
}
