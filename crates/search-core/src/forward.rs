//! Lets one puzzle wrap another. A wrapper that lists its methods by hand silently loses any that it
//! forgets, since they all have defaults, so here it lists only those that it changes.

/// Inside `impl Puzzle`, passes every method on to the puzzle in a field, except those named.
///
/// ```
/// use search_core::{Puzzle, forward_puzzle, from_fn};
///
/// /// The same puzzle, where each move costs 5.
/// struct Dear<P>(P);
///
/// impl<P: Puzzle> Puzzle for Dear<P> {
///     type State = P::State;
///     type Move = P::Move;
///
///     forward_puzzle!(to self.0, except cost);
///
///     fn cost(&self, _: &P::State, _: &P::Move) -> Option<u64> {
///         Some(5)
///     }
/// }
///
/// let dear = Dear(from_fn(1, |&n| [n + 1]).with_goal_state(3));
/// assert_eq!((dear.goal_states(), dear.cost(&1, &dear.successors(&1)[0].0)), (vec![3], Some(5)));
/// ```
#[macro_export]
macro_rules! forward_puzzle {
    (to self.$field:tt $(, except $($own:ident),+)? $(,)?) => {
        $crate::forward_puzzle! { @each $field [$($($own)+)?]
            start() -> Self::State;
            moves(from: &Self::State, emit: &mut impl FnMut(Self::Move, Self::State));
            is_goal(state: &Self::State) -> bool;
            starts() -> Vec<Self::State>;
            cost(from: &Self::State, step: &Self::Move) -> Option<u64>;
            cost_decimals() -> u8;
            rules_version() -> Option<&str>;
            goal_states() -> Vec<Self::State>;
            is_reversible() -> bool;
            backwards() -> Option<impl $crate::Backwards<Self::State>>;
            canonical(state: &Self::State) -> Option<Self::State>;
            may_follow(last: &Self::Move, next: &Self::Move) -> bool;
            heuristic(state: &Self::State) -> Option<u64>;
            abstractions() -> Vec<$crate::Abstraction<'_, Self::State, Self::Move>>;
            table_heuristic(tables: &impl $crate::Tables) -> Option<impl Fn(&Self::State) -> u64 + Sync>;
            packer() -> Option<impl $crate::Packer<Self::State>>;
            codec() -> Option<impl $crate::Codec<Self::State>>;
            obstruction() -> Option<String>;
            closed_form() -> Option<impl $crate::ClosedForm<Self::State>>;
            state_label(state: &Self::State) -> String;
            move_label(step: &Self::Move) -> String;
            goal_label() -> $crate::GoalLabel;
            notations() -> Vec<$crate::Notation<'_, Self::State, Self::Move>>;
            picture(state: &Self::State) -> Option<$crate::Picture>;
            controls() -> $crate::Controls<'_, Self::Move>;
            position(state: &Self::State) -> Option<$crate::Point>;
        }
    };
    (@each $field:tt $own:tt $($name:ident($($arg:ident: $type:ty),*) $(-> $result:ty)?;)*) => {$(
        $crate::forward_puzzle! { @unless $name $own
            #[inline]
            fn $name(&self, $($arg: $type),*) $(-> $result)? {
                self.$field.$name($($arg),*)
            }
        }
    )*};
    // A macro can compare two names only by having a rule for each.
    (@unless start [start $($rest:tt)*] $method:item) => {};
    (@unless moves [moves $($rest:tt)*] $method:item) => {};
    (@unless is_goal [is_goal $($rest:tt)*] $method:item) => {};
    (@unless starts [starts $($rest:tt)*] $method:item) => {};
    (@unless cost [cost $($rest:tt)*] $method:item) => {};
    (@unless cost_decimals [cost_decimals $($rest:tt)*] $method:item) => {};
    (@unless rules_version [rules_version $($rest:tt)*] $method:item) => {};
    (@unless goal_states [goal_states $($rest:tt)*] $method:item) => {};
    (@unless is_reversible [is_reversible $($rest:tt)*] $method:item) => {};
    (@unless backwards [backwards $($rest:tt)*] $method:item) => {};
    (@unless canonical [canonical $($rest:tt)*] $method:item) => {};
    (@unless may_follow [may_follow $($rest:tt)*] $method:item) => {};
    (@unless heuristic [heuristic $($rest:tt)*] $method:item) => {};
    (@unless abstractions [abstractions $($rest:tt)*] $method:item) => {};
    (@unless table_heuristic [table_heuristic $($rest:tt)*] $method:item) => {};
    (@unless packer [packer $($rest:tt)*] $method:item) => {};
    (@unless codec [codec $($rest:tt)*] $method:item) => {};
    (@unless obstruction [obstruction $($rest:tt)*] $method:item) => {};
    (@unless closed_form [closed_form $($rest:tt)*] $method:item) => {};
    (@unless state_label [state_label $($rest:tt)*] $method:item) => {};
    (@unless move_label [move_label $($rest:tt)*] $method:item) => {};
    (@unless goal_label [goal_label $($rest:tt)*] $method:item) => {};
    (@unless notations [notations $($rest:tt)*] $method:item) => {};
    (@unless picture [picture $($rest:tt)*] $method:item) => {};
    (@unless controls [controls $($rest:tt)*] $method:item) => {};
    (@unless position [position $($rest:tt)*] $method:item) => {};
    (@unless $name:ident [$other:tt $($rest:tt)*] $method:item) => {
        $crate::forward_puzzle! { @unless $name [$($rest)*] $method }
    };
    (@unless $name:ident [] $method:item) => { $method };
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_method_of_the_trait_is_forwarded_and_can_be_excepted() {
        let (the_trait, _) = include_str!("puzzle.rs").split_once("enum Never").unwrap();
        let names =
            the_trait.split("\n    fn ").skip(1).map(|rest| rest.split('(').next().unwrap());
        // `successors` follows from `moves`, so a wrapper's own `moves` must decide it.
        let names = Vec::from_iter(names.filter(|&name| name != "successors"));
        assert!(names.contains(&"start") && names.contains(&"position"));
        let source = include_str!("forward.rs");
        for name in names {
            assert!(source.contains(&format!("\n            {name}(")), "{name} is not forwarded");
            assert!(source.contains(&format!("(@unless {name} [{name} ")), "{name} has no rule");
        }
    }
}
