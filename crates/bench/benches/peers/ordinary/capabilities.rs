//! The same puzzle with one capability more.

use puzzle_search::{Codec, Packer, Puzzle, Serde, forward_puzzle};
use serde::Serialize;
use serde::de::DeserializeOwned;

pub(super) struct WithSerde<P>(pub(super) P);
pub(super) struct WithCodec<P>(pub(super) P);

impl<P: Puzzle<State: Serialize + DeserializeOwned>> Puzzle for WithSerde<P> {
    type State = P::State;
    type Move = P::Move;

    forward_puzzle!(to self.0, except packer);

    fn packer(&self) -> Option<impl Packer<P::State>> {
        Some(Serde)
    }
}

impl<P: Puzzle + Codec<P::State>> Puzzle for WithCodec<P> {
    type State = P::State;
    type Move = P::Move;

    forward_puzzle!(to self.0, except codec);

    fn codec(&self) -> Option<impl Codec<P::State>> {
        Some(&self.0)
    }
}
