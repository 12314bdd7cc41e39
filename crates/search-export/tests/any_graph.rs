//! Compares every export with simple oracles, on puzzles that are nothing but a list of moves.

#[path = "support/page.rs"]
mod page;

use std::collections::BTreeSet;

use itertools::Itertools;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use search_core::{Point, Puzzle};
use search_export::{DotOptions, Edges, ExportError, Layout, StateGraph};
use search_runner::{Cancel, Error, Search};
use serde_json::Value;

#[derive(Clone, Debug)]
struct Listed {
    /// By state: where each move leads, and its cost.
    moves: Vec<Vec<(usize, u64)>>,
    starts: BTreeSet<usize>,
    goals: BTreeSet<usize>,
    has_costs: bool,
}

impl Puzzle for Listed {
    type State = usize;
    type Move = usize;

    fn start(&self) -> usize {
        self.starts()[0]
    }
    fn starts(&self) -> Vec<usize> {
        self.starts.iter().copied().collect()
    }
    fn moves(&self, &from: &usize, emit: &mut impl FnMut(usize, usize)) {
        self.moves[from].iter().enumerate().for_each(|(n, &(to, _))| emit(n, to));
    }
    fn is_goal(&self, state: &usize) -> bool {
        self.goals.contains(state)
    }
    fn cost(&self, &from: &usize, &n: &usize) -> Option<u64> {
        self.has_costs.then_some(self.moves[from][n].1)
    }
    /// States share places, as a careless plugin's might.
    fn position(&self, state: &usize) -> Option<Point> {
        Some(Point::on_lattice((state % 3) as f64, (state % 2) as f64))
    }
}

impl Listed {
    fn chain(length: usize, cost: Option<u64>) -> Self {
        let moves = (1..length).map(|next| vec![(next, cost.unwrap_or(1))]).chain([vec![]]);
        let (starts, goals) = ([0].into(), [length - 1].into());
        Self { moves: moves.collect(), starts, goals, has_costs: cost.is_some() }
    }

    /// Floyd and Warshall's table of the least cost between any two states.
    fn distances(&self, count_costs: bool) -> Vec<Vec<Option<u64>>> {
        let all = 0..self.moves.len();
        let mut least = vec![vec![None; all.len()]; all.len()];
        let lower =
            |known: &mut Option<u64>, cost: u64| *known = Some(cost.min(known.unwrap_or(cost)));
        for (from, moves) in self.moves.iter().enumerate() {
            least[from][from] = Some(0);
            for &(to, cost) in moves {
                lower(&mut least[from][to], if count_costs { cost } else { 1 });
            }
        }
        for (via, from, to) in itertools::iproduct!(all.clone(), all.clone(), all) {
            if let (Some(there), Some(on)) = (least[from][via], least[via][to]) {
                lower(&mut least[from][to], there + on);
            }
        }
        least
    }

    fn to_goal(&self, count_costs: bool) -> Vec<Option<u64>> {
        let nearest =
            |row: &Vec<Option<u64>>| self.goals.iter().filter_map(|&goal| row[goal]).min();
        self.distances(count_costs).iter().map(nearest).collect()
    }
}

fn puzzles() -> impl Strategy<Value = Listed> {
    use prop::collection::{btree_set, vec};
    (1..14_usize).prop_flat_map(|size| {
        let moves = vec(vec((0..size, 0..5_u64), 0..4), size);
        (moves, btree_set(0..size, 1..3), btree_set(0..size, 0..3), any::<bool>()).prop_map(
            |(moves, starts, goals, has_costs)| Listed { moves, starts, goals, has_costs },
        )
    })
}

fn cost_in(value: &Value) -> Option<u64> {
    value.as_u64().or_else(|| value.as_str()?.parse().ok())
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::with_cases(500)
    })]

    #[test]
    fn the_analysis_agrees_with_a_table_of_all_distances(puzzle in puzzles()) {
        let analysis = StateGraph::new(&Search::new(&puzzle))?.analyze()?;
        let (table, to_goal) = (puzzle.distances(false), puzzle.to_goal(false));
        let is_reached = |&state: &usize| puzzle.starts.iter().any(|&start| table[start][state].is_some());
        let states = (0..puzzle.moves.len()).filter(is_reached).collect_vec();
        let count_at = |distance| states.iter().filter(|&&state| to_goal[state] == distance).count() as u64;
        let leader = |&a: &usize| states.iter().find(|&&b| table[a][b].and(table[b][a]).is_some());

        prop_assert_eq!(analysis.states, states.len() as u64);
        prop_assert_eq!(analysis.moves, states.iter().map(|&state| puzzle.moves[state].len() as u64).sum::<u64>());
        prop_assert_eq!((analysis.goals, analysis.dead_ends), (count_at(Some(0)), count_at(None)));
        prop_assert_eq!(analysis.components, states.iter().map(leader).unique().count() as u64);
        let farthest = states.iter().filter_map(|&state| to_goal[state]).max();
        prop_assert_eq!(analysis.hardest.as_ref().map(|hardest| hardest.length), farthest);
        if let Some(hardest) = analysis.hardest {
            prop_assert_eq!(hardest.count, count_at(farthest));
            prop_assert_eq!(to_goal[hardest.example.parse::<usize>()?], farthest);
        }
    }

    #[test]
    fn the_petgraph_form_has_every_move_in_order(puzzle in puzzles()) {
        let states = StateGraph::new(&Search::new(&puzzle))?;
        let graph = states.try_graph()?;
        let edges = graph.raw_edges().iter().map(|edge| {
            (graph[edge.source()].state, edge.weight.step, graph[edge.target()].state, edge.weight.cost)
        });
        let moves = graph.node_weights().flat_map(|node| {
            let moves = puzzle.moves[node.state].iter().enumerate();
            moves.map(|(n, &(to, cost))| (node.state, n, to, if puzzle.has_costs { cost } else { 1 }))
        });
        prop_assert_eq!(edges.collect_vec(), moves.collect_vec());
        for node in graph.node_weights() {
            prop_assert_eq!(node.start, puzzle.starts.contains(&node.state));
            prop_assert_eq!(node.goal, puzzle.goals.contains(&node.state));
        }
    }

    #[test]
    fn the_explorer_claims_only_what_is_true_of_the_whole_puzzle(
        puzzle in puzzles(),
        depth in prop_oneof![0..4_u64, Just(99)],
    ) {
        let graph = StateGraph::new(&Search::new(&puzzle).depth(depth))?;
        let (data, to_goal) = (page::data(&graph)?, puzzle.to_goal(puzzle.has_costs));
        for (node, distance) in graph.graph().node_weights().zip(data["distances"].as_array().unwrap()) {
            let (truth, path) = (to_goal[node.state], cost_in(distance).or(cost_in(&distance["path"][1])));
            if let Some(bound) = cost_in(&distance["atLeast"]) {
                prop_assert_eq!(&data["isCut"], true);
                prop_assert!(truth.is_none_or(|truth| bound <= truth));
                prop_assert!(path.is_none_or(|path| truth.is_some_and(|truth| truth <= path)));
            } else {
                prop_assert_eq!(path, truth);
            }
        }
    }

    #[test]
    fn every_picture_marks_an_optimal_solution_and_has_finite_places(
        puzzle in puzzles(),
        layout in prop::sample::select(&[Layout::Levels, Layout::Puzzle, Layout::Force][..]),
        edges in prop::sample::select(&[Edges::All, Edges::Forward][..]),
    ) {
        let options = DotOptions::default().layout(layout).edges(edges);
        let dot = StateGraph::new(&Search::new(&puzzle))?.dot(&options)?;
        let to_goal = puzzle.to_goal(puzzle.has_costs);
        let marked = dot.matches("penwidth").count();
        let caption = match puzzle.starts.iter().filter_map(|&start| to_goal[start]).min() {
            None => "no goal among them".to_owned(),
            Some(cost) if dot.contains("at cost") => format!("solved in {marked} at cost {cost}"),
            Some(length) => {
                prop_assert_eq!(marked as u64, length);
                format!("solved in {length}")
            }
        };
        prop_assert!(dot.contains(&format!(r"{caption}\n")), "{dot}");
        prop_assert!(!dot.contains("NaN") && !dot.contains("inf"), "{dot}");
    }
}

#[test]
fn a_chain_of_200_000_states_overflows_no_stack() -> Result<(), ExportError> {
    let chain = Listed::chain(200_000, None);
    let graph = StateGraph::new(&Search::new(&chain))?;
    let analysis = graph.analyze()?;
    assert_eq!((analysis.components, analysis.hardest.unwrap().length), (200_000, 199_999));
    assert!(graph.drawing(&DotOptions::default())?.note().unwrap().contains("--depth"));
    assert!(graph.json().contains(r#""depth":199999"#));
    assert_eq!(page::data(&graph)?["distances"][0], 199_999);
    Ok(())
}

#[test]
fn a_cost_above_64_bits_is_exact_or_an_error() -> Result<(), ExportError> {
    let chain = Listed::chain(3, Some(u64::MAX));
    let graph = StateGraph::new(&Search::new(&chain))?;
    let dot = graph.dot(&DotOptions::default());
    assert!(matches!(dot, Err(ExportError::Search(Error::CostOverflow))));
    assert_eq!(page::data(&graph)?["distances"][0]["path"][1], "36893488147419103230");
    Ok(())
}

#[test]
fn options_that_cannot_be_met_are_refused() -> Result<(), ExportError> {
    let chain = Listed::chain(5, None);
    let part = StateGraph::new(&Search::new(&chain).depth(2))?;
    let plain = DotOptions::default().plain();
    assert!(matches!(part.analyze(), Err(ExportError::Conflict(_))));
    for options in [plain.clone().layout(Layout::Force), plain.edges(Edges::Forward)] {
        assert!(matches!(part.dot(&options), Err(ExportError::Conflict(_))));
    }
    Ok(())
}

#[test]
fn cancelling_the_search_stops_the_layouts_too() -> Result<(), ExportError> {
    let (chain, cancel) = (Listed::chain(5, None), Cancel::new());
    let graph = StateGraph::new(&Search::new(&chain).cancelled_by(&cancel))?;
    cancel.cancel();
    assert!(matches!(page::data(&graph), Err(ExportError::Search(Error::GaveUp(_)))));
    assert!(matches!(
        graph.dot(&DotOptions::default()),
        Err(ExportError::Search(Error::GaveUp(_)))
    ));
    Ok(())
}
