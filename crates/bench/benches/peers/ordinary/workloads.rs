//! Each ordinary puzzle with three methods, with `Serde` and, for one, with a codec.

use puzzle_search::{Engine, Puzzle};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::amphipods::Amphipods;
use super::capabilities::{WithCodec, WithSerde};
use super::crucible::City;
use super::cube::Cube;
use super::pancakes::Pancakes;
use super::sokoban::Sokoban;
use crate::plan::{Capability, Scale, Workload, solver, threaded};
use crate::{ours, peers};

const SMALL_LEVEL: &[&str] = &["#######", "#@ $ .#", "#  $ .#", "#     #", "#######"];
const LEVEL: &[&str] = &[
    "##########",
    "#@   #   #",
    "# $ $   .#",
    "#  $ #  .#",
    "# $     .#",
    "#   #   .#",
    "##########",
];

pub(crate) fn all(scale: Scale) -> Vec<Workload> {
    let stack = scale.pick(vec![1, 3, 7, 5, 2, 6, 4], vec![1, 5, 8, 10, 3, 6, 9, 2, 7, 4]);
    let pancakes = |weighed, guided| {
        let stack = stack.clone();
        move || Pancakes { stack: stack.clone(), weighed, guided }
    };
    let city = move || City::random(scale.pick(30, 400));
    let rooms = scale.pick(
        [[1, 0, 0, 0], [2, 1, 1, 1], [0, 2, 2, 2], [4, 3, 3, 3], [3, 4, 4, 4]],
        [[1, 3, 4, 0], [2, 4, 1, 3], [0, 3, 2, 1], [4, 1, 3, 0], [2, 0, 2, 4]],
    );
    let cube = move || Cube(scale.pick(2, 3));
    let guided = pancakes(false, true);
    vec![
        solving::<9, _>("pancakes in a `Vec`", pancakes(false, false))
            .with([solver("a weak heuristic, 1 thread", move |_| ours::cost(&guided(), 1))]),
        solving::<9, _>("pancakes with costs", pancakes(true, false)),
        solving::<3, _>("a cart on a grid, with costs", city)
            .with(threaded("codec", move |_, n| ours::cost(&WithCodec(city()), n)))
            .showing(Capability::CodecWithCosts, "codec"),
        solving::<40, _>("amphipods, A\\*", move || Amphipods(rooms)),
        Workload::new("ordinary: census of the 2×2×2 cube")
            .with([solver("pathfinding", move |_| peers::census::<9>(&cube()))])
            .with(threaded("three methods", move |_, n| ours::census(&cube(), Engine::Auto, n)))
            .with(threaded("Serde", move |_, n| ours::census(&WithSerde(cube()), Engine::Auto, n)))
            .showing(Capability::ThreeMethods, "three methods")
            .showing(Capability::Serde, "Serde"),
        solving::<4, _>("Sokoban in a `BTreeSet`", move || Sokoban(scale.pick(SMALL_LEVEL, LEVEL))),
    ]
}

fn solving<const N: usize, P: Puzzle<State: Serialize + DeserializeOwned>>(
    name: &str,
    make: impl Fn() -> P + Clone + 'static,
) -> Workload {
    let (plain, packed) = (make.clone(), make.clone());
    Workload::new(format!("ordinary: {name}"))
        .with([solver("pathfinding", move |_| peers::least_cost::<N>(&make()))])
        .with(threaded("three methods", move |_, n| ours::cost(&plain(), n)))
        .with(threaded("Serde", move |_, n| ours::cost(&WithSerde(packed()), n)))
        .showing(Capability::ThreeMethods, "three methods")
        .showing(Capability::Serde, "Serde")
}
