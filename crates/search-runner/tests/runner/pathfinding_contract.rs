//! What the engines rely on in pathfinding, so that an upgrade which changes it fails here by name.

use std::cell::RefCell;

use pathfinding::prelude::{astar, bfs_reach, dijkstra_all, dijkstra_reach};

fn children(&n: &u32) -> [u32; 2] {
    [2 * n, 2 * n + 1]
}

#[test]
fn bfs_drops_each_list_of_successors_before_it_asks_for_the_next() {
    let lent = RefCell::new(());
    let successors = |n: &u32| {
        let loan = lent.borrow_mut();
        children(n).into_iter().inspect(move |_| *loan)
    };
    assert_eq!(bfs_reach(1, successors).nth(6), Some(7));
}

#[test]
fn bfs_reach_expands_a_state_as_it_yields_it_and_tells_the_length_of_its_queue() {
    let mut queue = bfs_reach(1, |n: &u32| [2 * n, 2 * n + 1, 1]);
    for n in 1..20 {
        assert_eq!(queue.remaining_nodes_low_bound(), n as usize);
        assert_eq!(queue.next(), Some(n));
    }
}

#[test]
fn a_star_tests_states_cheapest_first_and_stops_at_the_first_success() {
    let successors = |n: &u32| children(n).map(|child| (child, if child == 2 { 10 } else { 1 }));
    let stop_at_the_second = || {
        let mut calls = 0;
        move |_: &u32| {
            calls += 1;
            calls == 2
        }
    };
    let estimate = |&n: &u32| if n == 3 { 20 } else { 0 };
    assert_eq!(astar(&1, successors, estimate, stop_at_the_second()), Some((vec![1, 2], 10)));
}

/// The dear way to 2 is found first, and a dearer one last.
const DETOUR: [&[(usize, u128)]; 4] = [&[(1, 1), (2, 5)], &[(2, 1), (2, 9)], &[(3, 1 << 64)], &[]];

#[test]
fn dijkstra_reach_expands_a_state_once_as_it_yields_it() {
    let expanded = RefCell::new(Vec::new());
    let successors = |&n: &usize| {
        expanded.borrow_mut().push(n);
        DETOUR[n].to_vec()
    };
    let mut queue = dijkstra_reach(&0, successors).map(|item| (item.node, item.parent));
    for n in 0..4_usize {
        assert_eq!(queue.next(), Some((n, n.checked_sub(1))));
        assert_eq!(*expanded.borrow(), Vec::from_iter(0..=n));
    }
    assert_eq!(queue.next(), None);
}

#[test]
fn a_star_reopens_a_state_and_estimates_it_only_when_it_is_queued() {
    let mut estimated = Vec::new();
    let estimate = |&n: &usize| {
        estimated.push(n);
        if n == 1 { 100 } else { 0 }
    };
    let found = astar(&0, |&n| DETOUR[n].to_vec(), estimate, |&n| n == 3);
    assert_eq!(found, Some((vec![0, 1, 2, 3], (1 << 64) + 2)));
    assert_eq!(estimated, [1, 2, 3, 2, 3]);
}

#[test]
fn dijkstra_all_leaves_out_its_start() {
    let costs = dijkstra_all(&0, |&n| DETOUR[n].to_vec());
    let costs = [0, 1, 2].map(|n| costs.get(&n).map(|&(_, cost)| cost));
    assert_eq!(costs, [None, Some(1), Some(2)]);
}
