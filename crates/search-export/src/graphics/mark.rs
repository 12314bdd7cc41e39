//! What a drawing is made of. Lengths are in points, with `y` downwards.

use std::fmt::{self, Display};

use crate::graphics::font::Font;
use crate::layout::vector::{Bounds, Vector};

/// Later marks cover earlier ones. A box has no border: an outline is a larger box behind, which
/// also outlines a shape of several boxes as one.
pub(crate) enum Mark {
    Box { bounds: Bounds, radius: f64, colour: Colour },
    Line { from: Vector, to: Vector, width: f64, colour: Colour },
    Text { centre: Vector, text: String, font: Font, colour: Colour },
}

impl Mark {
    /// One line of text. A control character, which no format can show, becomes a space.
    pub(crate) fn text(centre: Vector, text: &str, font: Font, colour: Colour) -> Self {
        let text = text.replace(|c: char| c.is_control() || "\u{fffe}\u{ffff}".contains(c), " ");
        Self::Text { centre, text, font, colour }
    }
}

/// As in `0xRRGGBB`. It displays as `#RRGGBB`.
#[derive(Clone, Copy)]
pub(crate) struct Colour(pub(crate) u32);

impl Colour {
    pub(crate) const INK: Self = Self(0x1D2230);
    pub(crate) const WHITE: Self = Self(0xFFFFFF);

    /// Red, green and blue.
    pub(crate) fn channels(self) -> [u8; 3] {
        let [_, channels @ ..] = self.0.to_be_bytes();
        channels
    }

    /// The colour that lies this share of the way to `other`.
    pub(crate) fn blend(self, other: Self, share: f64) -> Self {
        let pairs = self.channels().into_iter().zip(other.channels());
        let mixed = pairs.map(|(a, b)| f64::from(a) * (1.0 - share) + f64::from(b) * share);
        Self(mixed.fold(0, |colour, channel| colour << 8 | channel.round() as u32))
    }
}

impl Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:06X}", self.0)
    }
}

/// A length, displayed to a hundredth of a point in as few digits as that takes.
pub(crate) struct Length(pub(crate) f64);

impl Display for Length {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        ((self.0 * 100.0).round() / 100.0).fmt(f)
    }
}
