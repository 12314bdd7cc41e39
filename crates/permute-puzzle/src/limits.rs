//! The sizes past which a definition is refused.

use search_core::text::InputError;

/// Bytes in a definition or a position.
pub(crate) const MAX_BYTES: usize = 4 << 20;
/// Places, each counted once for each of its orientations.
pub(crate) const MAX_STICKERS: usize = 8192;
/// Different values that a place of one set can hold. One more byte is left for a blurred piece.
pub(crate) const MAX_VALUES: usize = 255;
/// Moves in a definition, and moves with all their powers.
pub(crate) const MAX_MOVES: usize = 1024;

pub(crate) fn check_stickers(stickers: usize) -> Result<(), InputError> {
    if stickers > MAX_STICKERS {
        return Err(InputError::new(format!(
            "a puzzle may have {MAX_STICKERS} places at most, each counted once for each orientation"
        )));
    }
    Ok(())
}

pub(crate) fn check_length(text: &str) -> Result<(), InputError> {
    if text.len() > MAX_BYTES {
        return Err(InputError::new(format!("the text may take {} MiB at most", MAX_BYTES >> 20)));
    }
    Ok(())
}
