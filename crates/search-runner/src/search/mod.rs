//! The builder that every question starts from.

pub(crate) mod builder;
mod exploring;
pub(crate) mod solving;
