//! Refuses flags that do not go with the verb, or with each other.

use itertools::Itertools;

use super::flags::Args;
use super::verb::Verb;
use crate::error::Error;

pub(super) fn check(args: &Args) -> Result<(), Error> {
    check_verb(args).and_then(|()| check_conflicts(args))
}

fn check_verb(args: &Args) -> Result<(), Error> {
    use Verb::*;
    let flags: &[(&str, bool, &[Verb])] = &[
        ("--batch", args.batch, &[Solve, Census, Compare]),
        (
            "--json",
            args.json,
            &[Solve, Check, Census, Distances, Analyze, Graph, Compare, Steps, Generate],
        ),
        ("--trace", args.trace, &[Solve]),
        ("--count", args.count, &[Solve]),
        ("--all", args.all, &[Solve]),
        ("--any", args.any, &[Solve]),
        ("--strategy", !args.strategies.is_empty(), &[Solve, Compare, Steps, Explore]),
        ("--answer", !args.answers.is_empty(), &[Check]),
        ("--hosts", args.hosts.is_some(), &[Census]),
        ("--list", args.list, &[Census, Analyze]),
        ("--length", args.length_word.is_some(), &[Solve, Generate]),
        ("--move", args.move_number.is_some(), &[Solve]),
        ("--number", args.number.is_some(), &[Generate]),
        ("--seed", args.seed.is_some(), &[Generate]),
        ("--to-goal", args.to_goal, &[Distances]),
        ("--depth", args.depth.is_some(), &[Census, Graph, Explore]),
        ("-o", args.output.is_some(), &[Solve, Graph, Explore, Steps]),
        ("--edges", args.edges.is_some(), &[Graph]),
        ("--layout", args.layout.is_some(), &[Graph]),
        ("--pictures", args.pictures, &[Graph]),
        ("--spill", args.spill.is_some(), &[Solve, Census]),
        ("--plain", args.plain, &[Graph]),
        ("--hide-solution", args.hide_solution, &[Explore]),
    ];
    match flags.iter().find(|(_, given, verbs)| *given && !verbs.contains(&args.verb)) {
        Some((flag, _, verbs)) => {
            let verbs = verbs.iter().map(|v| v.name()).join(" or ");
            let verb = args.verb.name();
            Err(Error::new(format!("{flag} goes with {verbs}, not with {verb}")))
        }
        None => Ok(()),
    }
}

fn shapes_printed_answer(args: &Args) -> bool {
    let asks_for_a_part = args.length_word.is_some() || args.move_number.is_some();
    args.batch || args.json || args.trace || args.count || args.all || asks_for_a_part
}

fn check_conflicts(args: &Args) -> Result<(), Error> {
    let conflict = if !args.words.is_empty() && args.file.is_some() {
        "give the instance as arguments or with --file, not both"
    } else if !args.words.is_empty() && args.batch {
        "--batch reads its instances from stdin or --file, not from the arguments"
    } else if args.count && (args.all || args.trace) && !args.json {
        "--count prints a number alone, so --all and --trace need --json beside it"
    } else if args.verb == Verb::Analyze && args.list && args.listed.is_none() {
        "analyze --list takes goals, dead-ends or hardest"
    } else if args.verb == Verb::Generate && args.wanted.is_none() {
        "generate needs --length N or --length max"
    } else if args.strategies.len() > 1 && !matches!(args.verb, Verb::Compare | Verb::Explore) {
        "only compare and explore take several strategies"
    } else if args.verb == Verb::Steps && args.json && args.output.is_some() {
        "steps -o draws a picture, so it does not go with --json"
    } else if args.hosts.is_some() && !cfg!(feature = "cluster") {
        "--hosts needs the feature `cluster`: add `--features cluster` to `cargo install`, or \
             for a program of your own run `cargo add puzzle-search --features cluster`"
    } else if args.hosts.is_some() && args.process.is_none() {
        "--hosts needs --process I, to say which of its lines this process is, from 0"
    } else if args.verb == Verb::Solve && args.output.is_some() && shapes_printed_answer(args) {
        "solve -o draws one solution, so it goes with no flag that changes what solve prints"
    } else if args.verb == Verb::Explore && args.output.is_none() {
        "explore needs -o FILE, as in -o page.html"
    } else {
        return Ok(());
    };
    Err(Error::new(conflict))
}
