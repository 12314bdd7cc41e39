//! Edge lists as people save them, and routes against the Floyd-Warshall algorithm.

use std::cell::Cell;
use std::io::{self, BufReader};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use route_puzzle::{EdgeList, Format, Place, Route, UNLIMITED};
use search_core::text::InputError;
use search_core::{Decimal, Puzzle};
use search_runner::{Engine, Grade, Search, conform};

/// The edges as `from>to=cost`, or the error.
fn read(text: &str) -> String {
    read_as(text, &Format::default())
}

fn read_as(text: &str, format: &Format) -> String {
    let list = match EdgeList::read_as(text.as_bytes(), format, UNLIMITED) {
        Ok(list) => list,
        Err(error) => return error.to_string(),
    };
    let edges = list.edges().iter().map(|edge| {
        let cost = Decimal::new(edge.cost, list.cost_decimals());
        format!("{}>{}={cost}", list.name(edge.from), list.name(edge.to))
    });
    edges.collect::<Vec<_>>().join(" ")
}

#[test]
fn every_usual_form_gives_the_same_edges() {
    for text in [
        "A,New York,1.5\nNew York,北京,20",
        "\u{feff}From,To,Cost\r\n\r\nA,New York,1.50\r\nNew York,北京,20.0\r\n,,\r\n",
        "A;New York;1,5\rNew York;北京;20\r",
        "sep=;\nvon;nach;Strecke\nA;New York;1,5\nNew York;北京;20",
        "Roads, 2024\n\none\tother\tlength\nA\tNew York\t15e-1\nNew York\t北京\t2E+1",
        "# roads\n% of \"2024\nA  \"New York\"\t1.5 # short\n \"New York\" 北京 +20 ",
        "\"A\", \"New York\" , \"1,5\"\n New York , 北京 , 20,,",
        ",source,target,weight\n0,A,New York,1.5\n1,New York,北京,20",
        "Distance (km),Target,Source,Road\n1.5,New York,A,\n20,北京,New York,E4",
        "| from | to | km |\n|---|---|--:|\n| A | New York | 1.5 |\n| New York | 北京 | 20 |",
        ",A,New York,1.5\n,New York,北京,20",
        "A,New York,{'weight': 1.5}\nNew York,北京,{'weight': 20}",
        "A,New York,{'weight':1.5, 'lanes': 2}\nNew York,北京,{'road': 'E4', 'weight': 20}",
        "from,to,cost centre,km,Cost\nA,New York,7,7,1.5\nNew York,北京,7,7,20",
        "id,from,to,type,travel_time\n1,A,New York,lane,1.5\n2,New York,北京,road,20",
        "# weight,to,from\n1.5,New York,A\n20,北京,New York",
        "from,to,note,cost\nA,New York,\"wet,\r\n\r\n# \"\"very\"\"\",1.5\nNew York,北京,,20",
        "A,New York,1.5\n#A,北京,1\n# A,北京,1\nNew York,北京,20\nA,北京,inf\nTHE END",
        "A small map, from A to B\nA\tNew York\t1.5\nNew York\t北京\t20",
    ] {
        assert_eq!(read(text), "A>New York=1.5 New York>北京=20", "{text:?}");
    }
    for text in [
        "1 2\n2 3",
        "Source,Target\n1,2\n2,3",
        "1 2 {}\n2 3 {}",
        "3 2\n1 2 1\n2 3 1",
        "# 3 2\n1 2\n2 3",
        "3 2 1\n1 2 1\n2 3 1",
        "3 2 1 3\n1 2 1\n2 3 1",
        "3\n2\n1 2\n2 3",
        "3 2\n1 2 1\n2 3 1\n1\n1 3",
        "stop1,stop2\n1,2\n2,3",
        ",source,target\n0,1,2\n1,2,3",
        "1\t\t2\t1\n2\t3\t\t1",
        "Roads from 1 to 3\n1 2 1\n2 3 1",
        "c x\np sp 4 2\na 1 2 1\nc\na 2 3 1",
    ] {
        assert_eq!(read(text), "1>2=1 2>3=1", "{text:?}");
    }
    assert_eq!(read("c a 1\np sp 2"), "c>a=1 p>sp=2");
    assert_eq!(read("Route 66,Exit 5\nExit 5,Pier 7"), "Route 66>Exit 5=1 Exit 5>Pier 7=1");
    assert_eq!(read("0,0 0,1 5\n0,1 1,1 2"), "0,0>0,1=5 0,1>1,1=2");
}

#[test]
fn a_bad_line_is_named_by_its_number() {
    for (text, message) in [
        ("from,to,km\r\n\r\n# x\r\nA,B,1\r\nB,C,far", "line 5: `far` is not a number"),
        ("A,B,-3\nC,D,1", "line 1: `-3` is negative"),
        ("A,B,NaN\nB,C,1", "line 1: `NaN` is not a number"),
        ("A,B\nB,C,1\nC,D,1", "line 1: expected from, to and cost"),
        ("A,B,1\rB,C\rC,D,1", "line 2: expected from, to and cost, found 2 cells"),
        ("A,B,1\n,C,1", "line 2: expected from, to and cost, found 2 cells"),
        ("A,B,1\nB,C,1,5", "line 2: expected from, to and cost, found 4 cells"),
        ("A B 1\nNew York B 1", "line 2: expected from, to and cost, found 4 cells"),
        ("A,B,1\n\"B,C,1\nC,D,1", "line 2: a quote is not closed"),
        ("A;B;5\nB;C;1,200", "line 2: `1,200` could be thousands or a decimal"),
        ("A;B;1.200\nB;C;1,5", "line 2: `1,5` has a comma, but `1.200` on line 1"),
        ("3 2\n1 2\n2 3", "line 1: `3 2` could be an edge, or the numbers"),
        ("3 9\n1 2 1\n2 3 1", "line 1: expected from, to and cost"),
        ("1 -> 2\n2 -> 3", "line 1: `->` is no name"),
        ("A,B,1e20", "line 1: `1e20` has too many digits"),
        ("A,B,1000\nB,C,0.30000000000000004", "line 2: the costs are too large"),
        ("from,to,toll,lanes\nA,B,1,2", "line 1: it is unclear"),
        ("A,B,1\nB,M\u{fffd}n,1", "line 2: `M\u{fffd}n` is not UTF-8"),
        ("p sp 2 1\na 1 3 1", "line 2: `3` is no node from 1 to 2"),
        ("c\np sp 2 2\na 1 2 1", "line 2: 2 arcs are declared, but 1 follow"),
        ("p sp 999999999 1", "line 1: a graph may have"),
        ("# nothing\n", "expected lines of from, to and cost, found none"),
        ("from,to,km\nA,B,1.5 km\nB,C,2 km", "line 2: `1.5 km` is not a number"),
        ("A,B,$5\nB,C,$2", "line 1: `$5` is not a number"),
        (
            "from,to,year\nA,B,2001",
            "line 1: it is unclear which of the columns 1 `from`, 2 `to`, 3 `year`",
        ),
        ("from,to,km,toll\nA,B,1,2", "line 1: it is unclear"),
        ("from,to,cost,weight\nA,B,1,2", "line 1: it is unclear"),
        ("from,to,to,cost\nA,B,C,2", "line 1: it is unclear"),
        ("id,one,other\n1,2,3\n2,3,4", "line 1: it is unclear"),
        ("A,B,1,2\nB,C,1,2", "line 1: it is unclear"),
        ("0,1,1\n1,0,1\n1,1,0", "line 1: it is unclear"),
        ("1 2,4 3,9\n2 1,4 3,3", "line 1: `1 2,4 3,9` could be split by commas or by spaces"),
        ("A;B;300\nB;C;1.200", "line 2: `1.200` could be thousands"),
        ("3 2 9\n1 2 1\n2 3 1", "line 1: `3 2 9` could be an edge"),
        ("3 2\n1 2\n2 3\n1 3", "line 1: `3 2` could be an edge"),
        ("A B {'length': 3}\nB C {}", "line 1: an attribute is a number"),
        ("A,B,1\n#2,A,1\n#2,B,1", "line 2: `#2,A,1` could be a comment or not"),
        ("A,B\nB,C\nA;C", "line 3: expected from and to, found 1 cell"),
        ("A;C;1\nA,B,1\nB,C,1", "line 1: expected from, to and cost"),
        ("A,B,1\nEND\nB,C,1", "line 2: expected from, to and cost"),
        ("A,B\n# directed from here on\nB,C", "line 2: `# directed from here on` gives some"),
        ("from,to,oneway\nA,B,maybe", "line 2: `maybe` under `oneway` is no direction"),
    ] {
        assert!(read(text).starts_with(message), "{text:?}: {}", read(text));
    }
}

#[test]
fn a_line_that_could_be_an_edge_is_one() {
    assert_eq!(read("u v 1\nu x 5"), "u>v=1 u>x=5");
    assert_eq!(read("from,to,1\nto,x,5"), "from>to=1 to>x=5");
    assert_eq!(read("start,end\nstart,a"), "start>end=1 start>a=1");
    assert_eq!(read("s u\nu v\nv t"), "s>u=1 u>v=1 v>t=1");
    assert_eq!(read("s u\nv t\nu v"), "s>u=1 v>t=1 u>v=1");
    assert_eq!(read("A,#2 Dock,1\n#2 Dock,B,2"), "A>#2 Dock=1 #2 Dock>B=2");
}

#[test]
fn a_format_settles_what_the_file_leaves_open() {
    for (text, columns, separator, edges) in [
        ("from,to,km,Minutes\nA,B,1,2", "to, from, minutes", "", "B>A=2"),
        ("from,to,km,minutes\nA,B,1,2", "1,2,4", "", "A>B=2"),
        ("a,b,c,d\nA,B,1,2\nB,C,1,2", "1,2", "", "A>B=1 B>C=1"),
        ("Roads\na,b,2019,2020\nA,B,1,2", "a,b,2020", "", "A>B=2"),
        ("3 2 1\n1 2 1\n2 3 1", "1,2,3", "", "3>2=1 1>2=1 2>3=1"),
        ("1 2,4 3,9", "", "space", "1>2,4=3.9"),
        ("A,B,1", "1,2,4", "", "line 1: it is unclear"),
        ("from,to,km\nA,B,1", "from,to,miles", "", "line 1: it is unclear"),
        ("from,to,km\nA,B,1", "from,from", "", "line 1: it is unclear"),
        ("A,B,far\nB,C,1", "1,2,3", "", "line 1: expected from, to and cost"),
    ] {
        let mut format = Format::default();
        format.columns = columns.parse().ok();
        format.separator = separator.parse().ok();
        let found = read_as(text, &format);
        assert!(
            found == edges || edges.starts_with("line") && found.starts_with(edges),
            "{text:?}: {found}"
        );
    }
}

#[test]
fn what_a_file_says_about_direction_is_obeyed() {
    for (text, is_forced, open) in [
        ("A B", false, [true, true]),
        ("# Directed graph\nA B", false, [true, false]),
        ("% asym unweighted\nA B", false, [true, false]),
        ("A directed graph\nA,B", false, [true, false]),
        ("directed graph\nA B", false, [true, false]),
        ("# Undirected graph\nA B", false, [true, true]),
        ("# Undirected graph\nA B", true, [true, false]),
        ("# not a directed graph\nA B", false, [true, true]),
        ("# directed: false\nA B", false, [true, true]),
        ("Source,Target,Type\nA,B,Directed", false, [true, false]),
        ("Source,Target,Type\nA,B,Undirected", true, [true, true]),
        ("from,to,type\nA,B,lane", true, [true, false]),
        ("from,to,directed\nA,B,0\nB,C,1", false, [true, true]),
        ("from,to,oneway\nA,B,-1\nB,C,no", false, [false, true]),
        ("from,to,two_way\nA,B,no\nB,C,yes", false, [true, false]),
        ("from,to,direction\nA,B,north", false, [true, true]),
    ] {
        let list: EdgeList = text.parse().unwrap_or_else(|error| panic!("{text:?}: {error}"));
        let list = if is_forced { list.directed() } else { list };
        let [a, b] = ["A", "B"].map(|name| list.place(name).unwrap());
        let route = Route::new(list, &[], &[], UNLIMITED).unwrap();
        let leads = |from, to| route.successors(&from).iter().any(|&(_, next)| next == to);
        assert_eq!([leads(a, b), leads(b, a)], open, "{text:?}");
    }
}

#[test]
fn the_cheapest_of_parallel_edges_counts_at_any_number_of_them() {
    for places in [3, 300] {
        let edges = |cost| (0..places).map(move |n| format!("hub,a long name {n},{cost}\n"));
        let text: String = [5, 2, 7].into_iter().flat_map(edges).collect();
        let route = Route::new(text.parse().unwrap(), &[], &[], UNLIMITED).unwrap();
        let hub = route.start();
        let costs: Vec<_> =
            route.successors(&hub).iter().map(|(step, _)| route.cost(&hub, step)).collect();
        assert_eq!(costs, vec![Some(2); places]);
    }
}

#[test]
fn every_place_needs_a_position() {
    let route = Route::new("A,B".parse().unwrap(), &[], &[], UNLIMITED).unwrap();
    let read = |text: &str| route.clone().with_positions(text.as_bytes(), UNLIMITED);
    for text in ["A,-1.5,2\nB,0,0", "Name;Lat;Lon\nB;0;0\nC;1;1\nA;2;-1,5", "Map\nA -1.5 2\nB 0 0"]
    {
        let point = read(text).unwrap().position(&route.start()).unwrap();
        assert_eq!((point.x, point.y), (-1.5, 2.0), "{text:?}");
    }
    assert_eq!(read("A,1,2").unwrap_err().to_string(), "it leaves out `B`");
    assert!(read("A,1,2\nB,inf,0").unwrap_err().to_string().starts_with("line 2: `inf`"));
}

#[test]
fn names_that_look_alike_are_noted_and_can_be_asked_for_in_either_spelling() {
    for slip in ["ZÜRICH", "Zu\u{308}rich", "Zürich.", "Ｚürich"] {
        let list: EdgeList = format!("Bern,Zürich\n{slip},Chur").parse().unwrap();
        assert!(list.notes()[0].starts_with(&format!("`Zürich` and `{slip}` are two places")));
        let list: EdgeList = "Bern,Zürich".parse().unwrap();
        assert_eq!((list.name(list.place(slip).unwrap()), list.notes()), ("Zürich", &[][..]));
    }
}

#[test]
fn lines_are_counted_across_buffers_whatever_ends_them() {
    for end in ["\n", "\r\n", "\r"] {
        let text = format!("é,B,1{end}").repeat(200) + "A,B,x";
        for capacity in 1..10 {
            let input = BufReader::with_capacity(capacity, text.as_bytes());
            let error = EdgeList::read(input, UNLIMITED).unwrap_err().to_string();
            assert!(error.starts_with("line 201: `x`"), "{end:?} {capacity}: {error}");
        }
    }
}

#[test]
fn endless_input_stops_at_a_limit() {
    let error = EdgeList::read(BufReader::new(io::repeat(b'A')), UNLIMITED).unwrap_err();
    assert!(error.to_string().starts_with("line 1: a line may take"));
    let calls = Cell::new(0);
    let reserve =
        |_| if calls.replace(calls.get() + 1) < 9 { Ok(()) } else { Err(InputError::new("stop")) };
    let error = EdgeList::read(BufReader::new(io::repeat(b'\n')), &reserve).unwrap_err();
    assert_eq!(error.to_string(), "stop");
}

const NAMES: [&str; 9] =
    ["2", "New", "York", "New York", "new york", "a, \"b\"", ",", ";x;", "impossible"];

fn cell(place: usize) -> String {
    format!("\"{}\"", NAMES[place].replace('"', "\"\""))
}

/// The least cost between each two places, in tenths.
fn floyd_warshall(edges: &[(usize, usize, u64)], directed: bool) -> [[Option<u64>; 9]; 9] {
    let mut least = [[None; 9]; 9];
    let lower = |old: &mut Option<u64>, new: u64| *old = Some(old.map_or(new, |old| old.min(new)));
    (0..9).for_each(|place| least[place][place] = Some(0));
    for &(from, to, cost) in edges {
        lower(&mut least[from][to], cost);
        if !directed {
            lower(&mut least[to][from], cost);
        }
    }
    for (via, from, to) in (0..9 * 9 * 9).map(|n| (n / 81, n / 9 % 9, n % 9)) {
        if let (Some(first), Some(second)) = (least[from][via], least[via][to]) {
            lower(&mut least[from][to], first + second);
        }
    }
    least
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn a_route_is_the_cheapest_whatever_the_estimates_and_passes_check(
        edges in prop::collection::vec((0..9_usize, 0..9_usize, 0..40_u64), 1..25),
        directed: bool,
        hundredths in prop::array::uniform9(prop_oneof![Just(0), 0..600_u64]),
    ) {
        let lines = edges.iter().map(|&(a, b, cost)| format!("{},{},{}\n", cell(a), cell(b), Decimal::new(cost, 1)));
        let list: EdgeList = lines.collect::<String>().parse().unwrap();
        let list = if directed { list.directed() } else { list };
        let (start, goal) = (edges[0].0, edges[edges.len() - 1].1);
        let is_used = |place| edges.iter().any(|&(a, b, _)| a == place || b == place);
        let places: [Option<Place>; 9] = std::array::from_fn(|n| list.place(NAMES[n]).ok().filter(|_| is_used(n)));
        let least = floyd_warshall(&edges, directed);
        let estimates: String = (0..9).map(|n| format!("{},{}\n", cell(n), Decimal::new(hundredths[n], 2))).collect();
        let remaining = |route: &Route| {
            let in_units = |tenths| tenths * 10_u64.pow(route.cost_decimals().into()) / 10;
            Ok((0..9).filter_map(|n| Some((places[n]?, in_units(least[n][goal]?)))).collect())
        };
        let route = Route::new(list, &[places[start].unwrap()], &[places[goal].unwrap()], UNLIMITED).unwrap();
        let route = route.with_estimates(estimates.as_bytes(), UNLIMITED, remaining).unwrap();

        let is_high = |n: usize| is_used(n) && least[n][goal].is_some_and(|cost| hundredths[n] > cost * 10);
        prop_assert_eq!(route.notes().iter().any(|note| note.contains("overestimates")), (0..9).any(is_high));
        prop_assert_eq!(conform(&route).map_err(|violation| violation.to_string()), Ok(()));
        for engine in [Engine::Auto, Engine::BestFirst] {
            let search = Search::new(&route).engine(engine);
            let solution = search.solve().unwrap().solved();
            let cost = solution.as_ref().map(|found| Decimal::new(found.cost, route.cost_decimals()).to_string());
            prop_assert_eq!(cost, least[start][goal].map(|cost| Decimal::new(cost, 1).to_string()));
            let answer = solution.map_or("impossible".to_owned(), |found| {
                found.moves.iter().fold(found.moves.len().to_string(), |text, step| text + "\n" + &route.move_label(step))
            });
            prop_assert_eq!(search.check(&answer).unwrap().grade, Grade::Optimal, "{}", answer);
        }
    }
}

#[test]
fn a_graph_without_costs_is_searched_from_both_ends() {
    let text: String =
        (0..3_000).map(|n| format!("place {n},place {}\n", (n + 1) % 3_000)).collect();
    let list: EdgeList = text.parse().unwrap();
    let [from, to] = ["PLACE 0", "place 2990"].map(|name| [list.place(name).unwrap()]);
    for (list, length) in [(list.clone(), 10), (list.directed(), 2_990)] {
        let route = Route::new(list, &from, &to, UNLIMITED).unwrap();
        let outcome = Search::new(&route).engine(Engine::Bidirectional).solve().unwrap();
        assert_eq!(outcome.solved().unwrap().moves.len(), length);
    }
}

#[test]
fn a_list_made_in_memory_keeps_its_direction_and_its_lone_places() {
    let mut list = EdgeList::new(Some(1)).directed();
    let [a, b, lone] = ["from", "#,\"", "->"].map(|name| list.add_place(name, UNLIMITED).unwrap());
    list.add_edge(a, b, 25, UNLIMITED).unwrap();
    assert_eq!(list.add_place("from", UNLIMITED), Ok(a));
    assert!(list.add_place("", UNLIMITED).is_err());
    for (from, to, cost) in [(a, b, Some(25)), (b, a, None), (lone, lone, Some(0))] {
        let route = Route::new(list.clone(), &[from], &[to], UNLIMITED).unwrap();
        assert_eq!(Search::new(&route).solve().unwrap().solved().map(|found| found.cost), cost);
    }
    assert!(Route::new(EdgeList::new(None), &[], &[], UNLIMITED).is_err());
}
