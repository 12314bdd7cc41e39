//! What `search-cluster` needs of the runner. Only the feature `cluster` builds it, and it is not part of
//! the stable interface.

mod census;
mod shard;

pub use census::ShardedCensus;
pub use shard::Shard;

pub(crate) use census::sharded;
