//! Top-Spin with 14 discs, and an IDA\* written by hand for it, with the same tables.

use std::collections::VecDeque;

use puzzle_search::{Abstraction, Puzzle};

const SIZE: usize = 14;
/// The discs that each table keeps.
const GROUPS: [std::ops::Range<u8>; 3] = [0..5, 5..10, 9..14];

pub(super) type Ring = [u8; SIZE];

pub(super) struct TopSpin(pub(super) Ring);

pub(super) fn sorted() -> Ring {
    std::array::from_fn(|place| place as u8)
}

fn spun(ring: &Ring, first: usize) -> Ring {
    let mut next = *ring;
    next.swap(first, (first + 3) % SIZE);
    next.swap((first + 1) % SIZE, (first + 2) % SIZE);
    next
}

fn may_follow(last: usize, next: usize) -> bool {
    last < next || last > next && !(4..=SIZE - 4).contains(&(last - next))
}

pub(super) fn scrambled(length: usize, seed: u64) -> Ring {
    let mut rng = fastrand::Rng::with_seed(seed);
    (0..length).fold(sorted(), |ring, _| spun(&ring, rng.usize(..SIZE)))
}

impl Puzzle for TopSpin {
    type State = Ring;
    type Move = usize;

    fn start(&self) -> Ring {
        self.0
    }
    fn moves(&self, from: &Ring, emit: &mut impl FnMut(usize, Ring)) {
        (0..SIZE).for_each(|first| emit(first, spun(from, first)));
    }
    fn is_goal(&self, ring: &Ring) -> bool {
        ring.is_sorted()
    }
    fn goal_states(&self) -> Vec<Ring> {
        vec![sorted()]
    }
    fn is_reversible(&self) -> bool {
        true
    }
    fn may_follow(&self, &last: &usize, &next: &usize) -> bool {
        may_follow(last, next)
    }
    fn abstractions(&self) -> Vec<Abstraction<'_, Ring, usize>> {
        let keeping = |kept: std::ops::Range<u8>| {
            Abstraction::new(move |ring: &Ring| {
                ring.map(|disc| if kept.contains(&disc) { disc } else { 99 })
            })
        };
        GROUPS.map(keeping).into()
    }
}

pub(super) struct ByHand {
    /// By the places of a group's discs, four bits each.
    tables: [Vec<u8>; 3],
    pub(super) expanded: u64,
}

fn indices(ring: &Ring) -> [usize; 3] {
    let places = (0..SIZE).fold(0, |places, place| places | place << (4 * ring[place]));
    GROUPS.map(|group| places >> (4 * group.start) & 0xf_ffff)
}

impl ByHand {
    pub(super) fn new() -> Self {
        let mut expanded = 0;
        let tables = [0, 1, 2].map(|group| {
            let mut table = vec![u8::MAX; 1 << 20];
            table[indices(&sorted())[group]] = 0;
            let mut queue = VecDeque::from([(sorted(), 0)]);
            while let Some((ring, depth)) = queue.pop_front() {
                expanded += 1;
                for next in (0..SIZE).map(|first| spun(&ring, first)) {
                    let entry = &mut table[indices(&next)[group]];
                    if *entry == u8::MAX {
                        *entry = depth + 1;
                        queue.push_back((next, depth + 1));
                    }
                }
            }
            table
        });
        Self { tables, expanded }
    }

    pub(super) fn solve(&mut self, ring: &Ring) -> u64 {
        (0..=u8::MAX).find(|&bound| self.descend(ring, None, bound)).unwrap().into()
    }

    fn descend(&mut self, ring: &Ring, last: Option<usize>, left: u8) -> bool {
        if self.tables.iter().zip(indices(ring)).any(|(table, index)| table[index] > left) {
            return false;
        } else if left == 0 {
            return true;
        }
        self.expanded += 1;
        let mut allowed = (0..SIZE).filter(|&next| last.is_none_or(|last| may_follow(last, next)));
        allowed.any(|next| self.descend(&spun(ring, next), Some(next), left - 1))
    }
}
