//! The verbs and their help.

use clap::ValueEnum;
use itertools::Itertools;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub(crate) enum Verb {
    /// Print a shortest solution, or `impossible` (the default)
    #[default]
    Solve,
    /// Grade the answers in --answer FILE...
    Check,
    /// Count the reachable states at each depth
    Census,
    /// List the states with the least cost to reach each
    Distances,
    /// Report goals, dead ends and the hardest states
    Analyze,
    /// Write the state graph as DOT, or to -o FILE
    Graph,
    /// Write a page to play the puzzle and browse its graph, to -o FILE
    Explore,
    /// Run the textbook's strategies, and print a row of counts for each
    Compare,
    /// Print each expansion of --strategy NAME, or draw its search tree to -o FILE
    Steps,
    /// Print starts that need exactly --length N moves, or --length max
    Generate,
}

impl Verb {
    pub(crate) fn name(self) -> String {
        self.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
    }

    /// The verb's line of help.
    pub(crate) fn about(self) -> String {
        self.to_possible_value()
            .and_then(|value| Some(value.get_help()?.to_string()))
            .unwrap_or_default()
    }

    /// The verbs as a section of the help.
    pub(crate) fn help() -> String {
        Self::value_variants()
            .iter()
            .map(|verb| format!("  {:11}{}", verb.name(), verb.about()))
            .join("\n")
    }
}
