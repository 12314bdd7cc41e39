//! `auto` picks by capability and size, and always comes to an end.

use search_core::Puzzle;
use search_runner::{Engine, Limit, Outcome, Search, Thresholds};

use crate::endless::Endless;
use crate::graph::Graph;
use crate::oracle::replayed;

#[test]
fn the_engine_follows_the_capabilities_and_the_size() {
    let large = Graph { estimates: None, ..Graph::chain(5000).capable() };
    let small = Graph { estimates: None, ..Graph::chain(5).capable() };
    for (graph, engine) in [
        (Graph { costs: true, ..small.clone() }, Engine::Dijkstra),
        (small.clone().capable(), Engine::Bfs),
        (Graph { estimates: Some((0..=5000).rev().collect()), ..large.clone() }, Engine::BestFirst),
        (small, Engine::Bfs),
        (Graph { sources: None, stride: None, ..large.clone() }, Engine::Hashed),
        (Graph { sources: None, ..large.clone() }, Engine::Packed),
        (large, Engine::Bidirectional),
    ] {
        let solution = Search::new(&graph).solve().unwrap().solved().unwrap();
        assert_eq!(solution.stats.engine, Some(engine));
    }
}

/// The eight-puzzle, which does not know about parity.
struct Eight([u8; 9]);

fn distance(a: usize, b: usize) -> usize {
    (a / 3).abs_diff(b / 3) + (a % 3).abs_diff(b % 3)
}

impl Puzzle for Eight {
    type State = [u8; 9];
    type Move = u8;

    fn start(&self) -> [u8; 9] {
        self.0
    }
    fn moves(&self, from: &[u8; 9], emit: &mut impl FnMut(u8, [u8; 9])) {
        let blank = from.iter().position(|&tile| tile == 0).unwrap();
        for cell in (0..9).filter(|&cell| distance(cell, blank) == 1) {
            let mut next = *from;
            next.swap(cell, blank);
            emit(from[cell], next);
        }
    }
    fn is_goal(&self, board: &[u8; 9]) -> bool {
        board.is_sorted()
    }
    fn heuristic(&self, board: &[u8; 9]) -> Option<u64> {
        let tiles = board.iter().enumerate().filter(|(_, tile)| **tile != 0);
        Some(tiles.map(|(cell, &tile)| distance(cell, tile.into()) as u64).sum())
    }
}

#[test]
fn a_small_unsolvable_puzzle_with_a_heuristic_is_proved_impossible() {
    let outcome = Search::new(&Eight([0, 2, 1, 3, 4, 5, 6, 7, 8])).solve();
    assert!(matches!(outcome, Ok(Outcome::Impossible(_))), "{outcome:?}");
}

#[test]
fn a_hard_board_is_solved_alike_on_any_number_of_threads() {
    let puzzle = Eight([8, 0, 6, 5, 4, 7, 2, 3, 1]);
    let shortest = Search::new(&puzzle).engine(Engine::Hashed).solve().unwrap().solved().unwrap();
    let [alone, together] = [1, 4]
        .map(|threads| Search::new(&puzzle).threads(threads).solve().unwrap().solved().unwrap());
    assert_eq!((alone.cost, alone.moves), (shortest.cost, together.moves));
}

#[test]
fn a_puzzle_that_only_begins_like_a_tree_is_settled() {
    let tree = (0..4095).flat_map(|from| [(from, 2 * from + 1), (from, 2 * from + 2)]);
    let funnel = (4095..8191).map(|leaf| (leaf, 8191));
    let knot = (8191..8216).flat_map(|from| (8191..8216).map(move |to| (from, to)));
    let tail = (8215..8226).map(|from| (from, from + 1));
    let graph = Graph::plain(tree.chain(funnel).chain(knot).chain(tail)).capable();
    for (graph, length) in [(Graph { goals: Vec::new(), ..graph.clone() }, None), (graph, Some(25))]
    {
        assert_eq!(replayed(&graph, &Search::new(&graph).max_states(5_000_000).solve()), length);
    }
}

/// The tree is so small that cutting an iteration into branches for the threads is all of its work.
#[test]
fn a_tree_stays_with_idastar_however_its_iterations_are_shared_out() {
    let edges = (0..156).flat_map(|from| (1..=5).map(move |child| (from, 5 * from + child)));
    let tree = Graph::plain(edges);
    let tree = Graph { goals: vec![780], costs: true, estimates: Some(vec![0; 781]), ..tree };
    for parallel_iteration in [0, u64::MAX] {
        let thresholds = Thresholds { hard_search: 1, parallel_iteration, ..Thresholds::default() };
        let solution = Search::new(&tree).thresholds(thresholds).solve().unwrap().solved().unwrap();
        assert_eq!((solution.cost, solution.stats.engine), (4, Some(Engine::IdaStar)));
    }
}

#[test]
fn an_infinite_space_ends_at_a_limit_with_or_without_capabilities() {
    for (forks, capable) in [(true, true), (true, false), (false, true), (false, false)] {
        let puzzle = Endless { forks, capable };
        let depth = if forks { 17 } else { 100_000 };
        for (search, limit) in [
            (Search::new(&puzzle).max_states(200_000), Limit::States),
            (Search::new(&puzzle).max_depth(depth), Limit::Depth),
        ] {
            let outcome = search.solve();
            assert!(
                matches!(outcome, Ok(Outcome::GaveUp(stop)) if stop.limit == limit),
                "{outcome:?}"
            );
        }
    }
}
