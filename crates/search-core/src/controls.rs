//! How a person plays in the explorer. The page holds no rules and no parser, so whatever it cannot
//! see in a puzzle's pictures and labels is stated here as data.

use crate::picture::Rectangle;

/// How a person plays a puzzle in the explorer, and how they may type one of its states.
///
/// By default a move is played by its button, or by dragging the piece that it slides.
///
/// ```
/// use search_core::Controls;
///
/// let controls = Controls::<u8>::new("Slide a tile into the gap.").one_letter_cells();
/// assert_eq!(controls.synonyms("0", ["_", "x"]).synonyms[0], ("_".to_owned(), "0".to_owned()));
/// ```
#[must_use]
#[non_exhaustive]
pub struct Controls<'a, M> {
    /// How the puzzle is played, in one line; empty if the puzzle does not say.
    pub instructions: String,
    /// Whether each cell in a state's label is one character, so that cells may run together.
    pub has_one_letter_cells: bool,
    /// A word that may be typed, and the word of a state's label that it stands for.
    pub synonyms: Vec<(String, String)>,
    gestures: Option<GesturesOf<'a, M>>,
}

type GesturesOf<'a, M> = Box<dyn Fn(&M) -> Vec<Gesture> + 'a>;

impl<M> Default for Controls<'_, M> {
    fn default() -> Self {
        Self::new("")
    }
}

impl<'a, M> Controls<'a, M> {
    /// Says in one line how the puzzle is played.
    pub fn new(instructions: impl Into<String>) -> Self {
        Self {
            instructions: instructions.into(),
            has_one_letter_cells: false,
            synonyms: Vec::new(),
            gestures: None,
        }
    }

    /// Lets the cells of a typed state run together or stand apart: `123/405` for `1,2,3/4,0,5`.
    pub fn one_letter_cells(self) -> Self {
        Self { has_one_letter_cells: true, ..self }
    }

    /// Lets each of `others` be typed for `word`, unless some state's label has that other word.
    pub fn synonyms<'w>(mut self, word: &str, others: impl IntoIterator<Item = &'w str>) -> Self {
        self.synonyms.extend(others.into_iter().map(|other| (other.to_owned(), word.to_owned())));
        self
    }

    /// Gives the ways to play a move that slides no piece, such as pouring from a pot.
    pub fn gestures(self, of_move: impl Fn(&M) -> Vec<Gesture> + 'a) -> Self {
        Self { gestures: Some(Box::new(of_move)), ..self }
    }

    /// The ways to play this move that [`gestures`](Self::gestures) gave.
    pub fn gestures_of(&self, step: &M) -> Vec<Gesture> {
        self.gestures.as_ref().map_or_else(Vec::new, |of_move| of_move(step))
    }
}

/// A click on one place and then on another, or a drag from the one to the other.
///
/// Places are in the units of the puzzle's [`Picture`](crate::Picture), and the explorer draws them
/// over it. They may lie to its right or below it. An unlabelled [`Paint::Text`](crate::Paint::Text)
/// is a place that does not show.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Gesture {
    /// The place that is clicked first.
    pub from: Rectangle,
    /// The place that is clicked second.
    pub to: Rectangle,
}
