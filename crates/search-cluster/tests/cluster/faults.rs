//! Clusters that must not start, and searches that fail in one process.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::thread;
use std::time::Duration;

use search_cluster::{Cluster, Error};
use search_core::{Codec, Puzzle};
use search_runner::{Engine, Search};

use crate::graph::{Form, Graph, Rules};
use crate::loopback::{described, hosts, is_worker, together};

const GRAPH: Graph = Graph::of(5000, Form::Codes(1));

#[test]
fn processes_that_would_count_different_things_all_refuse_to_start() {
    type Change = for<'a> fn(Search<'a, Rules<'static>>) -> Search<'a, Rules<'static>>;
    let changes: [(&str, Graph, Change); 8] = [
        ("instance", Graph { seed: 2, ..GRAPH }, |search| search),
        ("instance", Graph { starts: 3, ..GRAPH }, |search| search),
        ("instance", Graph { form: Form::Packed, ..GRAPH }, |search| search),
        ("instance", GRAPH, |search| search.description("another")),
        ("engine", GRAPH, |search| search.engine(Engine::Hashed)),
        ("last depth", GRAPH, |search| search.depth(3)),
        ("depth limit", GRAPH, |search| search.max_depth(3)),
        ("state limit", GRAPH, |search| search.max_states(3)),
    ];
    for (term, graph, change) in changes {
        for outcome in together(3, |index, cluster| match index {
            2 => cluster.census(&change(described(&graph.rules()))),
            _ => cluster.census(&described(&GRAPH.rules())),
        }) {
            assert!(
                matches!(&outcome, Err(Error::Mismatch { what, .. }) if what == term),
                "{term}"
            );
        }
    }
}

#[test]
fn another_version_is_refused() {
    let other = TcpListener::bind("127.0.0.1:0").unwrap();
    let hosts = format!("{}\n{}", other.local_addr().unwrap(), hosts(1));
    thread::spawn(move || {
        let (mut socket, mut hello) = (other.accept().unwrap().0, String::new());
        BufReader::new(&socket).read_line(&mut hello).unwrap();
        let hello = hello.replace(r#""process":1"#, r#""process":0"#);
        socket.write_all(hello.replace(env!("CARGO_PKG_VERSION"), "99.0.0").as_bytes()).unwrap();
    });
    let error = Cluster::new(&hosts, 1).unwrap().census(&described(&GRAPH.rules())).unwrap_err();
    assert!(error.to_string().starts_with("process 0 has a different version: `99.0.0"), "{error}");
}

#[test]
fn different_hosts_files_are_refused() {
    let three = hosts(3);
    let two = String::from_iter(three.split_inclusive('\n').take(2));
    let run = |hosts: &str, process| {
        let cluster = Cluster::new(hosts, process).unwrap();
        let error = cluster.census(&described(&GRAPH.rules())).unwrap_err();
        assert!(error.to_string().contains("different list of hosts"), "{error}");
    };
    thread::scope(|scope| {
        scope.spawn(|| run(&three, 0));
        run(&two, 1);
    });
}

#[test]
fn a_process_that_never_comes_is_named_by_the_others() {
    // Process 1's port is held, and nothing answers there.
    let absent = TcpListener::bind("127.0.0.1:0").unwrap();
    let hosts = &format!("{}{}\n{}", hosts(1), absent.local_addr().unwrap(), hosts(1));
    let run = |process| {
        let cluster = Cluster::new(hosts, process).unwrap().peer_timeout(Duration::from_secs(2));
        let outcome = cluster.census(&described(&GRAPH.rules()));
        assert!(matches!(&outcome, Err(Error::Absent { peer, .. }) if peer.process == 1));
    };
    thread::scope(|scope| {
        scope.spawn(|| run(0));
        run(2);
    });
}

#[test]
fn it_listens_on_its_own_address_alone_and_ignores_a_stray_caller() {
    let hosts = hosts(2);
    let address = hosts.lines().next().unwrap();
    let run = |process| {
        let report = Cluster::new(&hosts, process).unwrap().census(&described(&GRAPH.rules()));
        assert_eq!(report.unwrap().census.by_depth, GRAPH.levels());
    };
    thread::scope(|scope| {
        scope.spawn(|| run(0));
        let call = || {
            thread::sleep(Duration::from_millis(10));
            TcpStream::connect(address).ok()
        };
        let mut callers = std::iter::repeat_with(call).take(3000).flatten();
        let (_silent, mut wrong) = (callers.next().unwrap(), callers.next().unwrap());
        #[cfg(target_os = "linux")]
        assert_eq!(listening(wrong.peer_addr().unwrap().port()), [[127, 0, 0, 1]]);
        wrong.write_all(b"GET / HTTP/1.0\r\n\r\n").unwrap();
        run(1);
    });
}

/// The IPv4 addresses on which this port is open.
#[cfg(target_os = "linux")]
fn listening(port: u16) -> Vec<[u8; 4]> {
    let table = std::fs::read_to_string("/proc/net/tcp").unwrap();
    let address = |row: &str| {
        let fields = Vec::from_iter(row.split_whitespace());
        let ip = fields[1].strip_suffix(&format!(":{port:04X}")).filter(|_| fields[3] == "0A")?;
        Some(u32::from_str_radix(ip, 16).unwrap().to_ne_bytes())
    };
    table.lines().filter_map(address).collect()
}

#[test]
fn what_cannot_work_is_refused_at_once() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let (whole, rules) = (Graph::of(9, Form::Whole).rules(), GRAPH.rules());
    for (hosts, search, fault) in [
        (taken.local_addr().unwrap().to_string(), described(&rules), "cannot listen"),
        (hosts(1).replace("127.0.0.1", "0.0.0.0"), described(&rules), "every address"),
        (hosts(1), Search::new(&rules), "description"),
        (hosts(1), described(&whole), "a codec or a packer"),
        (hosts(1), described(&rules).engine(Engine::Bfs), "bfs engine cannot be used"),
    ] {
        let error = Cluster::new(&hosts, 0).unwrap().census(&search).unwrap_err();
        assert!(error.to_string().contains(fault), "{error}");
    }
}

#[test]
fn a_panic_reaches_its_own_caller_and_is_an_error_in_the_others() {
    let outcomes = together(3, |index, cluster| {
        let effect = |_| assert!(index != 1 || !is_worker(), "a fault of the puzzle");
        let rules = GRAPH.with(&effect);
        catch_unwind(AssertUnwindSafe(|| cluster.census(&described(&rules).threads(2))))
    });
    assert!(outcomes[1].is_err());
    for outcome in [&outcomes[0], &outcomes[2]] {
        assert!(matches!(outcome, Ok(Err(Error::Failed { peer, .. })) if peer.process == 1));
    }
}

#[test]
fn a_code_out_of_range_is_an_error_in_every_process() {
    struct Overrun;
    impl Puzzle for Overrun {
        type State = u64;
        type Move = ();
        fn start(&self) -> u64 {
            0
        }
        fn moves(&self, &from: &u64, emit: &mut impl FnMut((), u64)) {
            emit((), (from + 1).min(301));
        }
        fn is_goal(&self, _: &u64) -> bool {
            false
        }
        fn codec(&self) -> Option<impl Codec<u64>> {
            Some(self)
        }
    }
    impl Codec<u64> for Overrun {
        fn max_code(&self) -> u64 {
            300
        }
        fn encode(&self, &state: &u64) -> u64 {
            state
        }
        fn decode(&self, code: u64) -> u64 {
            code
        }
    }
    for outcome in together(2, |_, cluster| cluster.census(&described(&Overrun))) {
        assert!(outcome.unwrap_err().to_string().contains("above the codec's `max_code`"));
    }
}
