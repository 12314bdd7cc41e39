//! A state that records its history has endless labels, and the explorer must still finish.

#[path = "support/page.rs"]
mod page;

use std::hash::{Hash, Hasher};

use search_core::Puzzle;
use search_export::StateGraph;
use search_runner::Search;

struct Switch;

#[derive(Clone, Debug, Eq)]
struct Flips(u32);

impl PartialEq for Flips {
    fn eq(&self, other: &Self) -> bool {
        self.0 % 2 == other.0 % 2
    }
}

impl Hash for Flips {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.0 % 2).hash(hasher);
    }
}

impl Puzzle for Switch {
    type State = Flips;
    type Move = &'static str;

    fn start(&self) -> Flips {
        Flips(0)
    }
    fn moves(&self, flips: &Flips, emit: &mut impl FnMut(&'static str, Flips)) {
        emit("flip", Flips(flips.0 + 1));
    }
    fn is_goal(&self, flips: &Flips) -> bool {
        flips.0 % 2 == 1
    }
}

#[test]
fn the_page_keeps_48_views_of_a_state_and_says_that_there_are_more() {
    let data = page::data(&StateGraph::new(&Search::new(&Switch)).unwrap()).unwrap();
    let views = data["views"].to_string();
    assert!(views.contains("Flips(95)") && !views.contains("Flips(96)"));
    assert_eq!(data["hasStandIns"], true);
}
