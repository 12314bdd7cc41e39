//! Clusters of real processes. Each is this test program, running [`member`].

use std::io::{BufRead, BufReader, Lines};
use std::process::{Child, ChildStderr, Command, Stdio};
use std::sync::Once;
use std::time::Duration;

use search_cluster::Cluster;
use search_runner::End;
use serde::{Deserialize, Serialize};

use crate::graph::{FORMS, Form, Graph};
use crate::loopback::{described, hosts, is_worker};

const TASK: &str = "SEARCH_CLUSTER_TEST_TASK";
const RUNNING: &str = "running";
/// Too large to finish.
const VAST: Graph = Graph::of(1 << 40, Form::Codes(1));

#[derive(Clone, Serialize, Deserialize)]
struct Task {
    hosts: String,
    process: usize,
    graph: Graph,
    timeout: Duration,
    max_memory: u64,
    peer_timeout: Duration,
    /// How long each expansion takes.
    pause: Duration,
}

#[derive(Debug, Serialize, Deserialize)]
struct Answer {
    by_depth: Vec<u64>,
    /// Why it gave up.
    stop: Option<String>,
    held: u64,
    bytes_sent: u64,
}

#[test]
#[ignore = "the other tests start this one, with a task"]
fn member() {
    let Ok(task) = std::env::var(TASK) else { return };
    let (task, running): (Task, _) = (serde_json::from_str(&task).unwrap(), Once::new());
    let effect = |_| {
        if is_worker() {
            running.call_once(|| eprintln!("{RUNNING}"));
            std::thread::sleep(task.pause);
        }
    };
    let rules = task.graph.with(&effect);
    let search = described(&rules).threads(1).timeout(task.timeout).max_memory(task.max_memory);
    let cluster = Cluster::new(&task.hosts, task.process).unwrap().peer_timeout(task.peer_timeout);
    let answer = cluster.census(&search).map_err(|error| error.to_string()).map(|report| Answer {
        stop: if let End::GaveUp(stop) = report.census.end { Some(stop.to_string()) } else { None },
        by_depth: report.census.by_depth,
        held: report.held,
        bytes_sent: report.bytes_sent,
    });
    eprintln!("{}", serde_json::to_string(&answer).unwrap());
}

struct Member {
    child: Child,
    said: Lines<BufReader<ChildStderr>>,
}

impl Member {
    fn wait_until_running(&mut self) {
        assert_eq!(self.said.next().unwrap().unwrap(), RUNNING);
    }

    /// It must have said nothing else, such as a panic of timely's.
    fn answer(mut self) -> Result<Answer, String> {
        let said = self.said.by_ref().map(Result::unwrap).filter(|line| line != RUNNING);
        let said = Vec::from_iter(said).join("\n");
        assert!(self.child.wait().unwrap().success(), "{said}");
        serde_json::from_str(&said).expect(&said)
    }
}

impl Drop for Member {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).unwrap();
    }
}

/// `adjust` may change each process's task.
fn start(count: usize, graph: Graph, adjust: impl Fn(&mut Task)) -> Vec<Member> {
    let (hosts, minute) = (hosts(count), Duration::from_secs(60));
    let member = |process| {
        let (hosts, pause, max_memory) = (hosts.clone(), Duration::ZERO, 1 << 30);
        let mut task = Task {
            hosts,
            process,
            graph,
            timeout: minute,
            max_memory,
            peer_timeout: minute,
            pause,
        };
        adjust(&mut task);
        let mut command = Command::new(std::env::current_exe().unwrap());
        command.args(["--exact", "processes::member", "--ignored", "--nocapture"]);
        command.env(TASK, serde_json::to_string(&task).unwrap());
        let mut child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        Member { said: BufReader::new(child.stderr.take().unwrap()).lines(), child }
    };
    (0..count).map(member).collect()
}

/// A census that would never end, once every process is at work on it.
fn start_endless(count: usize, peer_timeout: Duration) -> Vec<Member> {
    let pause = Duration::from_micros(200);
    let mut members = start(count, VAST, |t| (t.pause, t.peer_timeout) = (pause, peer_timeout));
    members.iter_mut().for_each(Member::wait_until_running);
    members
}

#[test]
fn two_or_three_processes_count_what_one_does_and_each_holds_its_share() {
    for (count, form) in [2, 3].into_iter().flat_map(|count| FORMS.map(|form| (count, form))) {
        let graph = Graph::of(100_000, form);
        let members = start(count, graph, |_| ());
        let alone = described(&graph.rules()).threads(1).census().unwrap();
        let share = alone.states() as f64 / count as f64;
        for member in members {
            let answer = member.answer().unwrap();
            assert_eq!((&answer.by_depth, &answer.stop), (&alone.by_depth, &None));
            assert!((answer.held as f64 / share - 1.0).abs() < 0.02, "{form:?}: {answer:?}");
            assert!((answer.held..answer.held * 50).contains(&answer.bytes_sent), "{answer:?}");
        }
    }
}

#[test]
fn a_process_that_is_killed_is_named_by_the_others() {
    for victim in 0..3 {
        let mut members = start_endless(3, Duration::from_secs(60));
        drop(members.remove(victim));
        for member in members {
            let error = member.answer().unwrap_err();
            assert!(error.starts_with(&format!("lost process {victim} (127.0.0.1:")), "{error}");
        }
    }
}

/// As when its machine loses power: no connection is closed.
#[cfg(unix)]
#[test]
fn a_process_that_falls_silent_is_named_by_the_others() {
    let mut members = start_endless(3, Duration::from_secs(3));
    let frozen = members.remove(1);
    let freeze = format!("kill -STOP {}", frozen.child.id());
    assert!(Command::new("sh").args(["-c", &freeze]).status().unwrap().success());
    for member in members {
        let error = member.answer().unwrap_err();
        assert!(error.starts_with("lost process 1") && error.ends_with("silent for 3s"), "{error}");
    }
}

#[test]
fn a_limit_on_time_or_memory_in_one_process_stops_all() {
    type Limit = fn(&mut Task);
    let limits: [(&str, Limit); 2] = [
        ("time limit", |task| {
            (task.timeout, task.pause) = (Duration::from_secs(2), Duration::from_micros(200));
        }),
        ("memory limit", |task| task.max_memory = 16 << 20),
    ];
    for (name, limit) in limits {
        let members = start(2, VAST, |task| {
            if task.process == 1 {
                limit(task);
            }
        });
        let answers = Vec::from_iter(members.into_iter().map(|member| member.answer().unwrap()));
        assert!(answers[0].stop.as_ref().unwrap().contains(name), "{answers:?}");
        assert_eq!(answers[0].stop, answers[1].stop);
        let depth = answers[0].by_depth.len() as u64 - 1;
        let alone = described(&VAST.rules()).depth(depth).census().unwrap();
        assert!(answers.iter().all(|answer| answer.by_depth == alone.by_depth), "{answers:?}");
    }
}
