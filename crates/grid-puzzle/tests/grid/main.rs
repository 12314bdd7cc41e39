//! The grid puzzle against a plain oracle, and its reader against maps as people have them.

mod answers;
mod oracle;
mod reading;
