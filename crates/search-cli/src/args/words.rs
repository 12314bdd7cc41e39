//! Sorts the words of a command into the verb, the flags' values and the instance.

use std::path::{Path, PathBuf};

use clap::{ArgMatches, FromArgMatches, ValueEnum};
use itertools::Itertools;

use super::conflicts;
use super::flags::{Args, LENGTH, LIST};
use super::values::{kind, length};
use super::verb::Verb;
use crate::error::Error;
use crate::terminal::input::STDIN;

/// The values of `-o` that mean stdout.
const STDOUT: [&str; 2] = ["-", "/dev/stdout"];

impl Args {
    pub(crate) fn new(matches: &ArgMatches) -> Result<Self, Error> {
        let mut args = Self::parse(matches)?;
        args.take_words_from_answers(matches);
        if let Some(verb) = args.words.first().and_then(|word| Verb::from_str(word, true).ok()) {
            args.verb = verb;
            args.words.remove(0);
        }
        args.checked()
    }

    fn parse(matches: &ArgMatches) -> Result<Self, Error> {
        let mut args = Self::from_arg_matches(matches).map_err(Error::new)?;
        args.list = args.list_word.is_some();
        args.listed = args.value_for(Verb::Analyze, LIST, matches).map(kind).transpose()?;
        args.wanted = args.value_for(Verb::Generate, LENGTH, matches).map(length).transpose()?;
        args.length_alone = args.length_word.is_some() && args.wanted.is_none();
        Ok(args)
    }

    /// The value of a flag that has one only with this verb. With any other, as in
    /// `census --list 3 5 4`, what clap took for its value is given back to the words.
    fn value_for<'m>(&mut self, verb: Verb, id: &str, matches: &'m ArgMatches) -> Option<&'m str> {
        let value = matches.get_one::<String>(id)?;
        let place = matches.index_of(id)?;
        if self.words.first().is_some_and(|word| Verb::from_str(word, true) == Ok(verb)) {
            return Some(value);
        }
        let before = matches.indices_of("words").into_iter().flatten().filter(|&at| at < place);
        self.words.insert(before.count(), value.clone());
        None
    }

    fn checked(mut self) -> Result<Self, Error> {
        conflicts::check(&self)?;
        self.has_output = self.output.is_some();
        self.output.take_if(|path| STDOUT.map(Path::new).contains(&path.as_path()));
        Ok(self)
    }

    /// In `--answer FILE 3 5 4`, clap takes the instance for more files. This gives it back.
    fn take_words_from_answers(&mut self, matches: &ArgMatches) {
        let places = |id| matches.indices_of(id).into_iter().flatten();
        let Some(first) = places("answer").next() else { return };
        let before = places("words").take_while(|&place| place < first).count();
        let has_instance = self.file.is_some()
            || self.words[..before].iter().any(|word| Verb::from_str(word, true).is_err());
        let is_file = |path: &PathBuf| match has_instance {
            true => path.exists() || path.extension().is_some() || path.as_os_str() == STDIN,
            false => path.is_file() && path.to_string_lossy().parse::<u64>().is_err(),
        };
        // A value that follows `--answer` itself is always a file.
        let values = places("answer").collect_vec();
        let last_flag = values.windows(2).rposition(|pair| pair[0] + 1 < pair[1]);
        let sure = last_flag.map_or(1, |index| index + 2);
        let files = self.answers.iter().rposition(is_file).map_or(0, |index| index + 1).max(sure);
        let words = self.answers.drain(files..).map(|word| word.to_string_lossy().into_owned());
        let at = places("words").take_while(|place| Some(place) < values.last()).count();
        self.words.splice(at..at, words);
    }
}
