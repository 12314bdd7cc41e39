//! Drawings that belong to no format: filled boxes, lines and text, which every format can write.

pub(crate) mod figure;
pub(crate) mod font;
pub(crate) mod map;
pub(crate) mod mark;
pub(crate) mod pages;
