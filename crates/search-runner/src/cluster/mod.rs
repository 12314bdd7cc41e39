//! What `search-cluster` needs of the runner. Only the feature `cluster` builds it, and it is not part of
//! the stable interface.

pub(crate) mod census;
mod partition;
pub(crate) mod shard;
