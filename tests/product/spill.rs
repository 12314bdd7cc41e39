//! `--spill` from outside: killed, out of disk, and given the wrong folder.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use tempfile::tempdir;

use crate::run::{BINARY, ROOT, Ran, run, shell};

fn names(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.map(|entry| entry.file_name().into_string().unwrap()).collect()
}

/// The deepest level that has a file, whole or not.
fn deepest(folder: &Path) -> u64 {
    let depth = |name: String| name.strip_prefix("puzzle-search.level-")?.parse().ok();
    names(folder).into_iter().filter_map(depth).max().unwrap_or(0)
}

fn spilling(words: &str, folder: &Path) -> Command {
    let mut command = Command::new(BINARY);
    command.args(words.split(' ')).arg("--spill").arg(folder);
    command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

#[test]
fn every_puzzle_with_a_codec_answers_as_it_does_in_memory() {
    let folder = tempdir().unwrap();
    let rush = "rush AA...O/P..Q.O/PXXQ.O/P..Q../B...CC/B.RRR.";
    for instance in ["pots 7 11 6", "pots 6 10 3", "hanoi 5 --pegs 5", "tiles 4,1,2/5,0,3", rush] {
        let both = |verb| {
            let words = format!("{instance} --json").replacen(' ', &format!(" {verb} "), 1);
            let on_disk = Ran::from(spilling(&words, folder.path()).output().unwrap());
            (on_disk.object(), run(&words).object())
        };
        let (on_disk, in_memory) = both("census");
        assert_eq!(on_disk, in_memory, "{instance}");
        let (on_disk, in_memory) = both("solve");
        assert!(["status", "length"].iter().all(|&f| on_disk[f] == in_memory[f]), "{instance}");
        assert_eq!(names(folder.path()), [""; 0]);
    }
}

/// Kills the command at random moments until it has been killed `kills` times.
fn kill_and_resume(words: &str, kills: usize) {
    let (folder, rng) = (tempdir().unwrap(), &mut fastrand::Rng::with_seed(7));
    let folder = folder.path();
    let began = Instant::now();
    let expected = Ran::from(spilling(words, folder).output().unwrap()).exits(0).out;
    let longest = began.elapsed() / 8 + Duration::from_millis(10);
    let (mut killed, mut reached, mut patience) = (0, 0, 1.0);
    while killed < kills {
        let mut child = spilling(words, folder).spawn().unwrap();
        std::thread::sleep(longest.mul_f64(rng.f64() * patience));
        child.kill().unwrap();
        let ran = Ran::from(child.wait_with_output().unwrap());
        assert!(ran.err.is_empty() && expected.starts_with(&ran.out), "{ran:?}");
        if ran.code == Some(0) {
            assert_eq!((&ran.out, names(folder)), (&expected, vec![]));
            reached = 0;
            continue;
        }
        killed += 1;
        let depth = deepest(folder);
        if depth + 1 < reached {
            // Only a search that has ended may have deleted its levels.
            assert_eq!(Ran::from(spilling(words, folder).output().unwrap()).exits(0).out, expected);
        }
        patience = if depth == reached { patience * 1.2 } else { 1.0 };
        reached = deepest(folder);
    }
    assert_eq!(Ran::from(spilling(words, folder).output().unwrap()).exits(0).out, expected);
    assert_eq!(names(folder), [""; 0]);
}

const KILLED: [&str; 3] =
    ["hanoi census 8 --pegs 4", "pots census --pots 11,13,17", "hanoi solve 7 --pegs 4"];

#[cfg(unix)]
#[test]
fn it_resumes_after_a_kill_at_any_moment() {
    KILLED.iter().for_each(|words| kill_and_resume(words, 30));
}

#[cfg(unix)]
#[test]
#[ignore = "a thousand kills"]
fn it_resumes_after_many_more_kills() {
    KILLED.iter().for_each(|words| kill_and_resume(words, 333));
}

#[cfg(unix)]
#[test]
fn a_kill_loses_at_most_a_level() {
    let (folder, words) = (tempdir().unwrap(), "hanoi census 20 --pegs 4 --json");
    for depth in [5, 12, 20] {
        let mut child = spilling(words, folder.path()).spawn().unwrap();
        while deepest(folder.path()) < depth {
            assert_eq!(child.try_wait().unwrap(), None);
            std::thread::sleep(Duration::from_millis(1));
        }
        child.kill().unwrap();
        child.wait().unwrap();
        // A run that starts again from nothing would stop at this limit with no deep level.
        let reached = deepest(folder.path());
        let mut again = spilling(&format!("{words} --max-depth 0"), folder.path());
        Ran::from(again.output().unwrap()).exits(3);
        assert!(deepest(folder.path()) + 1 >= reached);
    }
}

/// A limit on the size of files fails a write as a full disk does, and needs no privileges.
#[cfg(unix)]
#[test]
fn a_full_disk_stops_it_and_it_resumes_when_there_is_room() {
    let (folder, words) = (tempdir().unwrap(), "hanoi census 8 --pegs 4");
    for blocks in [0, 2, 8] {
        let script = format!("trap '' XFSZ; ulimit -f {blocks}; puzzle {words} --spill d");
        shell(&script, folder.path()).refuses("the disk is too full for d/puzzle-search.");
        assert!(!names(&folder.path().join("d")).contains(&"puzzle-search.successors".into()));
    }
    let ran = shell(&format!("puzzle {words} --spill d -v"), folder.path());
    assert_eq!(ran.exits(0).says("resumed").out, run(words).out);
}

#[test]
fn a_folder_is_refused_for_any_other_instance_but_not_for_other_limits() {
    let folder = tempdir().unwrap();
    let puzzle = |words: &str| shell(&format!("puzzle {words} --spill d"), folder.path());
    puzzle("pots 7 11 6 --max-depth 2").exits(3).says("the levels are kept in d");
    for other in ["pots 7 11 5", "pots 7 12 6", "pots '7  11' 6", "hanoi 4"] {
        puzzle(other).refuses("d holds the search of another instance");
    }
    puzzle("pots census 7 11 6").refuses("d holds another question");
    let resumed = puzzle("pots solve 7 11 6 --threads 1 --max-memory 50MB -v").says("resumed");
    assert_eq!(resumed.first_line(), run("pots 7 11 6").first_line());
}

#[test]
fn a_change_anywhere_in_a_streamed_file_is_another_instance() {
    let folder = tempdir().unwrap();
    let census = |last: &str| {
        let edges: String = (0..5_000).map(|from| format!("p{from} p{}\n", from + 1)).collect();
        fs::write(folder.path().join("edges"), edges + last).unwrap();
        shell("puzzle route census --from p0 --file edges --max-depth 2 --spill d", folder.path())
    };
    census("p4000 p4500").exits(3);
    census("p4000 p4600").refuses("another instance");
    census("p4000 p4500").exits(3);
}

#[test]
fn what_cannot_spill_says_why() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("file"), "").unwrap();
    for (words, why) in [
        ("pots 3 5 4 --spill file", "cannot use file: not a directory"),
        ("pots graph 3 5 4 --spill d", "--spill goes with solve or census"),
        ("pots 3 5 4 --count --spill d", "cannot be used with"),
        ("pots census 3 5 4 --list --spill d", "cannot be used with"),
        ("pots 3 5 4 --cost litres --spill d", "moves have costs"),
        ("pots 3 5 4 --engine bfs --spill d", "only packed keeps its levels on disk"),
    ] {
        shell(&format!("puzzle {words}"), folder.path()).exits(2).says(why);
    }
    assert_eq!(names(folder.path()), ["file"]);
}

#[test]
fn giving_up_on_memory_mentions_spill_where_it_would_help() {
    let gave_up = |words| run(&format!("{words} --max-memory 2MiB")).exits(3).err;
    assert!(gave_up("hanoi census 14 --pegs 4").contains("--spill DIR"));
    assert!(gave_up("hanoi 18 --pegs 4").contains("--spill DIR"));
    assert!(!gave_up("hanoi distances 14 --pegs 4").contains("--spill"));
}

#[test]
fn an_answer_that_was_not_delivered_is_given_without_searching_again() {
    let mut faults = vec!["--move 999", "-o sheet.png"];
    faults.extend(Path::new("/dev/full").exists().then_some("> /dev/full"));
    for fault in faults {
        let folder = tempdir().unwrap();
        let command = format!("PATH= {BINARY} hanoi 6 --pegs 4 --spill d");
        shell(&format!("{command} {fault}"), folder.path()).exits(2);
        assert_eq!(names(&folder.path().join("d")), ["puzzle-search.manifest"], "{fault}");
        let ran = shell(&format!("{command} -v"), folder.path()).exits(0);
        assert!(ran.out.starts_with("17\n") && ran.err.contains(" 0 expanded"), "{ran:?}");
        assert_eq!(names(&folder.path().join("d")), [""; 0]);
    }
}

/// Release 0.1 wrote these folders, and stopped at depth 3.
#[test]
fn a_folder_in_the_first_format_resumes_and_is_rewritten() {
    for (name, words) in [("hanoi", "hanoi 4 --pegs 4"), ("pots", "pots census --pots 7,11,13")] {
        let folder = tempdir().unwrap();
        let stored = Path::new(ROOT).join("tests/product/spill-format-1").join(name);
        for file in names(&stored) {
            fs::copy(stored.join(&file), folder.path().join(file)).unwrap();
        }
        let resume = |flags| {
            Ran::from(spilling(&format!("{words} {flags}"), folder.path()).output().unwrap())
        };
        let other =
            Ran::from(spilling(&words.replace(['4', '7'], "5"), folder.path()).output().unwrap());
        assert!(other.exits(2).err.contains("another instance"));
        resume("--max-depth 5").exits(3);
        let manifest = fs::read(folder.path().join("puzzle-search.manifest")).unwrap();
        assert!(manifest.starts_with(b"puzzle-search spill format 2\n"));
        let fresh = Ran::from(spilling(words, tempdir().unwrap().path()).output().unwrap());
        assert_eq!(resume("-q").exits(0).out, fresh.exits(0).out);
    }
}

/// The two differ far beyond any sample of states, and only in where a space stands.
#[test]
fn a_maze_with_another_far_wall_does_not_resume() {
    let folder = tempdir().unwrap();
    let maze = |end: &str| {
        format!(
            "#{}#\n#S{}E#\n#{}{end}#\n#{0}#\n",
            "#".repeat(9_002),
            " ".repeat(9_000),
            "#".repeat(8_996)
        )
    };
    for (end, code) in [("#  # #", 3), ("# #  #", 2), ("#  # #", 3)] {
        fs::write(folder.path().join("maze.txt"), maze(end)).unwrap();
        shell(
            &format!("{BINARY} grid census --file maze.txt --spill d --max-depth 2"),
            folder.path(),
        )
        .exits(code);
    }
}

#[test]
fn a_table_that_may_not_be_written_does_not_end_the_solve() {
    let folder = tempdir().unwrap();
    let script = format!(
        "ulimit -f 1; PUZZLE_SEARCH_CACHE=cache {BINARY} tiles 0 11 10 9 / 8 7 6 5 / 4 3 1 2 --length"
    );
    assert_eq!(
        shell(&script, folder.path()).exits(0).out,
        run("tiles 0 11 10 9 / 8 7 6 5 / 4 3 1 2 --length").out
    );
}
