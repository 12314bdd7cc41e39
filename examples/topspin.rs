//! Top-Spin, solved five times, each time with one more fact stated. docs/hard.md explains them.

use puzzle_search::{Abstraction, Engine, Error, Puzzle, Search, forward_puzzle};

const SIZE: usize = 10;

/// The numbered discs round the ring.
type Ring = [u8; SIZE];

/// Put the discs in order, by reversing any four that lie side by side.
struct TopSpin;

impl Puzzle for TopSpin {
    type State = Ring;
    /// The first of the four places.
    type Move = usize;

    fn start(&self) -> Ring {
        [0, 6, 3, 9, 2, 7, 4, 1, 8, 5]
    }

    fn moves(&self, from: &Ring, emit: &mut impl FnMut(usize, Ring)) {
        for first in 0..SIZE {
            let mut next = *from;
            next.swap(first, (first + 3) % SIZE);
            next.swap((first + 1) % SIZE, (first + 2) % SIZE);
            emit(first, next);
        }
    }

    fn is_goal(&self, ring: &Ring) -> bool {
        (1..SIZE).all(|place| ring[place] == (ring[place - 1] + 1) % SIZE as u8)
    }

    fn canonical(&self, ring: &Ring) -> Option<Ring> {
        let first = ring.iter().position(|&disc| disc == 0)?;
        Some(std::array::from_fn(|place| ring[(first + place) % SIZE]))
    }

    fn goal_states(&self) -> Vec<Ring> {
        (0..SIZE).map(|by| std::array::from_fn(|place| ((place + by) % SIZE) as u8)).collect()
    }

    fn is_reversible(&self) -> bool {
        true
    }

    fn abstractions(&self) -> Vec<Abstraction<'_, Ring, usize>> {
        let keep = |group| move |ring: &Ring| ring.map(|n| if n / 4 == group { n } else { 99 });
        (0..3).map(|group| Abstraction::new(keep(group))).collect()
    }

    fn may_follow(&self, &last: &usize, &next: &usize) -> bool {
        last < next || !(4..=SIZE - 4).contains(&(last - next))
    }
}

/// The same puzzle with only so many of its four facts.
struct Partly(TopSpin, usize);

impl Puzzle for Partly {
    type State = Ring;
    type Move = usize;

    forward_puzzle!(to self.0, except canonical, goal_states, abstractions, may_follow);

    fn canonical(&self, ring: &Ring) -> Option<Ring> {
        if self.1 >= 1 { self.0.canonical(ring) } else { None }
    }

    fn goal_states(&self) -> Vec<Ring> {
        if self.1 >= 2 { self.0.goal_states() } else { Vec::new() }
    }

    fn abstractions(&self) -> Vec<Abstraction<'_, Ring, usize>> {
        if self.1 >= 3 { self.0.abstractions() } else { Vec::new() }
    }

    fn may_follow(&self, last: &usize, next: &usize) -> bool {
        self.1 < 4 || self.0.may_follow(last, next)
    }
}

fn main() -> Result<(), Error> {
    let runs = [
        ("three methods", Engine::Auto),
        ("canonical", Engine::Auto),
        ("goal_states, is_reversible", Engine::Auto),
        ("abstractions, by IDA*", Engine::IdaStar),
        ("may_follow, by IDA*", Engine::IdaStar),
    ];
    for (facts, (name, engine)) in runs.into_iter().enumerate() {
        let puzzle = Partly(TopSpin, facts);
        let solution = Search::new(&puzzle).engine(engine).threads(1).solve()?.into_result()?;
        let expanded = solution.stats.expanded;
        println!("{name:27}{} moves, {expanded:>8} states expanded", solution.cost);
    }
    Ok(())
}
