//! Every kind of puzzle as one type, so that a question is compiled once. Each call costs a `match`.

use puzzle_search::{
    Abstraction, Backwards, ClosedForm, Codec, Controls, GoalLabel, Notation, Packer, Picture,
    Point, Puzzle, Tables, Written,
};

/// The puzzles, each under the name of its variant.
pub(crate) mod types {
    pub(crate) use puzzle_search::blocks::Blocks;
    pub(crate) use puzzle_search::grid::Grid;
    pub(crate) use puzzle_search::hanoi::Hanoi;
    pub(crate) use puzzle_search::pots::Pots;
    pub(crate) use puzzle_search::route::Route;
    pub(crate) use puzzle_search::sokoban::Sokoban;
    pub(crate) use puzzle_search::tiles::Tiles;

    pub(crate) use crate::callbacks::Callbacks;

    use puzzle_search::permute::{Boxed, Inline, Permute};
    pub(crate) type SmallPermute = Permute<Inline<2>>;
    pub(crate) type MediumPermute = Permute<Inline<4>>;
    pub(crate) type LargePermute = Permute<Boxed>;
}

/// Calls a macro with its arguments and then the name of each kind.
macro_rules! with_names {
    ($macro:ident!($($arguments:tt)*)) => {
        $crate::kinds::$macro! {
            $($arguments)*
            Callbacks Pots Tiles Hanoi Blocks Route Grid Sokoban SmallPermute MediumPermute LargePermute
        }
    };
}

/// Evaluates `$body` with the puzzle in a `&Kind` as `$puzzle`, and its type as `$type`.
macro_rules! with_variant {
    ($kind:expr, |$puzzle:ident: $type:ident| $body:expr) => {
        $crate::kinds::with_names!(match_variants!($kind, $puzzle, $type, $body,))
    };
}

macro_rules! match_variants {
    ($kind:expr, $puzzle:ident, $type:ident, $body:expr, $($name:ident)*) => {
        match $kind {
            $($crate::kinds::Kind::$name(boxed) => {
                type $type = $crate::kinds::types::$name;
                let $puzzle: &$type = boxed;
                $body
            })*
        }
    };
}

/// A puzzle that is one of the variants of [`Kind`].
pub(crate) trait Variant: Puzzle<State: 'static, Move: Send + 'static> + 'static {
    fn wrap_state(state: Self::State) -> AnyState;
    fn wrap_move(step: Self::Move) -> AnyMove;
    fn own_state(state: &AnyState) -> &Self::State;
    fn own_move(step: &AnyMove) -> &Self::Move;
}

macro_rules! define_variants {
    ($($name:ident)*) => {
        pub(crate) enum Kind {
            $($name(Box<types::$name>),)*
        }

        #[derive(Clone, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum AnyState {
            $($name(<types::$name as Puzzle>::State),)*
        }

        #[derive(Clone, Debug)]
        pub(crate) enum AnyMove {
            $($name(<types::$name as Puzzle>::Move),)*
        }

        $(
            impl From<types::$name> for Kind {
                fn from(puzzle: types::$name) -> Self {
                    Self::$name(Box::new(puzzle))
                }
            }

            impl Variant for types::$name {
                fn wrap_state(state: Self::State) -> AnyState {
                    AnyState::$name(state)
                }
                fn wrap_move(step: Self::Move) -> AnyMove {
                    AnyMove::$name(step)
                }
                fn own_state(state: &AnyState) -> &Self::State {
                    let AnyState::$name(state) = state else { unreachable!("{FOREIGN}") };
                    state
                }
                fn own_move(step: &AnyMove) -> &Self::Move {
                    let AnyMove::$name(step) = step else { unreachable!("{FOREIGN}") };
                    step
                }
            }
        )*
    };
}

/// Each kind's table heuristic has a type of its own, so one closure holds an `Option` of each.
macro_rules! join_estimates {
    ($kind:expr, $tables:expr, $($name:ident)*) => {{
        $(
            #[allow(non_snake_case)]
            let $name = match $kind {
                Kind::$name(puzzle) => puzzle.table_heuristic($tables),
                _ => None,
            };
        )*
        ($($name.is_some())||*).then_some(move |state: &AnyState| match state {
            $(AnyState::$name(state) => $name.as_ref().expect(FOREIGN)(state),)*
        })
    }};
}

pub(crate) use {define_variants, join_estimates, match_variants, with_names, with_variant};

const FOREIGN: &str = "a puzzle is given only its own states and moves";
const OFFERED: &str = "a capability is offered only if the variant has it";

with_names!(define_variants!());

// Every method has a default, so without this lint one that was left out would be lost silently.
#[deny(clippy::missing_trait_methods)]
impl Puzzle for Kind {
    type State = AnyState;
    type Move = AnyMove;

    fn start(&self) -> AnyState {
        with_variant!(self, |puzzle: P| P::wrap_state(puzzle.start()))
    }

    fn moves(&self, from: &AnyState, emit: &mut impl FnMut(AnyMove, AnyState)) {
        self.moves_to_dyn(from, emit);
    }

    fn is_goal(&self, state: &AnyState) -> bool {
        with_variant!(self, |puzzle: P| puzzle.is_goal(P::own_state(state)))
    }

    fn starts(&self) -> Vec<AnyState> {
        with_variant!(self, |puzzle: P| wrap_states::<P>(puzzle.starts()))
    }

    fn cost(&self, from: &AnyState, step: &AnyMove) -> Option<u64> {
        with_variant!(self, |puzzle: P| puzzle.cost(P::own_state(from), P::own_move(step)))
    }

    fn cost_decimals(&self) -> u8 {
        with_variant!(self, |puzzle: P| puzzle.cost_decimals())
    }

    fn rules_version(&self) -> Option<&str> {
        with_variant!(self, |puzzle: P| puzzle.rules_version())
    }

    fn goal_states(&self) -> Vec<AnyState> {
        with_variant!(self, |puzzle: P| wrap_states::<P>(puzzle.goal_states()))
    }

    fn is_reversible(&self) -> bool {
        with_variant!(self, |puzzle: P| puzzle.is_reversible())
    }

    fn backwards(&self) -> Option<impl Backwards<AnyState>> {
        with_variant!(self, |puzzle: P| puzzle.backwards().map(|_| self))
    }

    fn canonical(&self, state: &AnyState) -> Option<AnyState> {
        with_variant!(self, |puzzle: P| puzzle.canonical(P::own_state(state)).map(P::wrap_state))
    }

    fn may_follow(&self, last: &AnyMove, next: &AnyMove) -> bool {
        with_variant!(self, |puzzle: P| puzzle.may_follow(P::own_move(last), P::own_move(next)))
    }

    fn heuristic(&self, state: &AnyState) -> Option<u64> {
        with_variant!(self, |puzzle: P| puzzle.heuristic(P::own_state(state)))
    }

    fn abstractions(&self) -> Vec<Abstraction<'_, AnyState, AnyMove>> {
        with_variant!(self, |puzzle: P| {
            let copies = puzzle.abstractions().into_iter().zip(puzzle.abstractions());
            copies.map(|(one, other)| wrap_abstraction::<P>(one, other)).collect()
        })
    }

    fn table_heuristic(&self, tables: &impl Tables) -> Option<impl Fn(&AnyState) -> u64 + Sync> {
        with_names!(join_estimates!(self, tables,))
    }

    fn packer(&self) -> Option<impl Packer<AnyState>> {
        with_variant!(self, |puzzle: P| puzzle.packer().map(|_| self))
    }

    fn codec(&self) -> Option<impl Codec<AnyState>> {
        with_variant!(self, |puzzle: P| puzzle.codec().map(|_| self))
    }

    fn obstruction(&self) -> Option<String> {
        with_variant!(self, |puzzle: P| puzzle.obstruction())
    }

    fn closed_form(&self) -> Option<impl ClosedForm<AnyState>> {
        with_variant!(self, |puzzle: P| puzzle.closed_form().map(|_| self))
    }

    fn state_label(&self, state: &AnyState) -> String {
        with_variant!(self, |puzzle: P| puzzle.state_label(P::own_state(state)))
    }

    fn move_label(&self, step: &AnyMove) -> String {
        with_variant!(self, |puzzle: P| puzzle.move_label(P::own_move(step)))
    }

    fn goal_label(&self) -> GoalLabel {
        with_variant!(self, |puzzle: P| puzzle.goal_label())
    }

    fn notations(&self) -> Vec<Notation<'_, AnyState, AnyMove>> {
        with_variant!(self, |puzzle: P| {
            puzzle.notations().into_iter().map(wrap_notation::<P>).collect()
        })
    }

    fn picture(&self, state: &AnyState) -> Option<Picture> {
        with_variant!(self, |puzzle: P| puzzle.picture(P::own_state(state)))
    }

    fn controls(&self) -> Controls<'_, AnyMove> {
        with_variant!(self, |puzzle: P| wrap_controls::<P>(puzzle.controls()))
    }

    fn position(&self, state: &AnyState) -> Option<Point> {
        with_variant!(self, |puzzle: P| puzzle.position(P::own_state(state)))
    }

    fn successors(&self, from: &AnyState) -> Vec<(AnyMove, AnyState)> {
        let mut all = Vec::new();
        self.moves_to_dyn(from, &mut |step, next| all.push((step, next)));
        all
    }
}

impl Kind {
    /// An answer with its run lengths written out. A wrapped notation cannot keep its expansion.
    pub(crate) fn expand_answer(&self, answer: &str) -> Option<String> {
        with_variant!(self, |puzzle: P| {
            puzzle.notations().iter().find_map(|notation| notation.expand(answer))
        })
    }

    /// Not generic, so each puzzle's `moves` is compiled once for all the callers.
    fn moves_to_dyn(&self, from: &AnyState, emit: &mut dyn FnMut(AnyMove, AnyState)) {
        with_variant!(self, |puzzle: P| {
            let mut wrap = |step, next| emit(P::wrap_move(step), P::wrap_state(next));
            puzzle.moves(P::own_state(from), &mut wrap);
        });
    }
}

fn wrap_states<P: Variant>(states: Vec<P::State>) -> Vec<AnyState> {
    states.into_iter().map(P::wrap_state).collect()
}

/// Takes two copies of one abstraction, since each of the new closures must own one.
fn wrap_abstraction<'a, P: Variant>(
    blurring: Abstraction<'a, P::State, P::Move>,
    charging: Abstraction<'a, P::State, P::Move>,
) -> Abstraction<'a, AnyState, AnyMove> {
    let blur = move |state: &AnyState| P::wrap_state(blurring.blur(P::own_state(state)));
    let wrapped = charging.name().into_iter().fold(Abstraction::new(blur), Abstraction::named);
    if !charging.is_additive() {
        return wrapped;
    }
    wrapped.charging(move |from, step| charging.charges(P::own_state(from), P::own_move(step)))
}

fn wrap_controls<P: Variant>(own: Controls<'_, P::Move>) -> Controls<'_, AnyMove> {
    let mut wrapped = Controls::new(&own.instructions);
    wrapped.has_one_letter_cells = own.has_one_letter_cells;
    wrapped.synonyms.clone_from(&own.synonyms);
    wrapped.gestures(move |step| own.gestures_of(P::own_move(step)))
}

fn wrap_notation<P: Variant>(
    notation: Notation<'_, P::State, P::Move>,
) -> Notation<'_, AnyState, AnyMove> {
    Notation::new(notation.name(), move |state, text| {
        Some(match notation.read(P::own_state(state), text)? {
            Written::Move(step) => Written::Move(P::wrap_move(step)),
            Written::Illegal => Written::Illegal,
        })
    })
}

#[deny(clippy::missing_trait_methods)]
impl Codec<AnyState> for Kind {
    fn max_code(&self) -> u64 {
        with_variant!(self, |puzzle: P| puzzle.codec().expect(OFFERED).max_code())
    }

    fn encode(&self, state: &AnyState) -> u64 {
        with_variant!(self, |puzzle: P| puzzle.codec().expect(OFFERED).encode(P::own_state(state)))
    }

    fn decode(&self, code: u64) -> AnyState {
        with_variant!(self, |puzzle: P| P::wrap_state(puzzle.codec().expect(OFFERED).decode(code)))
    }

    fn is_tested(&self) -> bool {
        with_variant!(self, |puzzle: P| puzzle.codec().expect(OFFERED).is_tested())
    }

    fn successors(&self, codes: &[u64], successors: &mut Vec<u64>) -> bool {
        with_variant!(self, |puzzle: P| puzzle
            .codec()
            .expect(OFFERED)
            .successors(codes, successors))
    }
}

#[deny(clippy::missing_trait_methods)]
impl Packer<AnyState> for Kind {
    fn pack(&self, state: &AnyState, bytes: &mut Vec<u8>) {
        with_variant!(self, |puzzle: P| {
            puzzle.packer().expect(OFFERED).pack(P::own_state(state), bytes);
        });
    }

    fn unpack(&self, bytes: &[u8]) -> Option<AnyState> {
        with_variant!(self, |puzzle: P| puzzle.packer()?.unpack(bytes).map(P::wrap_state))
    }
}

#[deny(clippy::missing_trait_methods)]
impl Backwards<AnyState> for Kind {
    fn goals(&self) -> Vec<AnyState> {
        with_variant!(self, |puzzle: P| wrap_states::<P>(
            puzzle.backwards().expect(OFFERED).goals()
        ))
    }

    fn predecessors(&self, state: &AnyState, emit: &mut impl FnMut(AnyState)) {
        with_variant!(self, |puzzle: P| {
            let mut wrap = |before| emit(P::wrap_state(before));
            puzzle.backwards().expect(OFFERED).predecessors(P::own_state(state), &mut wrap);
        });
    }
}

#[deny(clippy::missing_trait_methods)]
impl ClosedForm<AnyState> for Kind {
    fn length(&self) -> u128 {
        with_variant!(self, |puzzle: P| puzzle.closed_form().expect(OFFERED).length())
    }

    fn state(&self, moves: u128) -> AnyState {
        with_variant!(self, |puzzle: P| {
            P::wrap_state(puzzle.closed_form().expect(OFFERED).state(moves))
        })
    }
}
