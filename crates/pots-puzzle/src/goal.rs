//! The goal. A state must meet every condition that is given. If none is, no state is a goal.

use search_core::GoalLabel;
use search_core::text::InputError;

#[derive(Clone, Debug, Default)]
pub(crate) struct Goal {
    /// Some pot holds this.
    pub(crate) target: Option<u64>,
    /// Each pot holds its amount, if it has one. Empty if this condition is not given.
    pub(crate) each: Vec<Option<u32>>,
    /// The pots together hold this.
    pub(crate) total: Option<u64>,
    /// The amount that was asked for, if it cannot be measured and a lower one took its place.
    pub(crate) lowered_from: Option<u64>,
}

pub(crate) fn sum(amounts: impl IntoIterator<Item = u32>) -> u64 {
    amounts.into_iter().map(u64::from).sum()
}

fn litres(amount: u64) -> String {
    format!("{amount} litre{}", if amount == 1 { "" } else { "s" })
}

impl Goal {
    #[inline]
    pub(crate) fn is_given(&self) -> bool {
        self.target.is_some() || self.total.is_some() || !self.each.is_empty()
    }

    #[inline]
    pub(crate) fn is_met(&self, amounts: &[u32]) -> bool {
        self.target.is_none_or(|target| amounts.iter().any(|&held| u64::from(held) == target))
            && self.total.is_none_or(|total| sum(amounts.iter().copied()) == total)
            && self.each.iter().zip(amounts).all(|(want, held)| want.is_none_or(|w| w == *held))
            && self.is_given()
    }

    pub(crate) fn label(&self) -> GoalLabel {
        if !self.is_given() {
            return GoalLabel::NoGoal;
        }
        let target = self.target.map(|amount| format!("a pot holds {}", litres(amount)));
        let each = (1..).zip(&self.each).filter_map(|(pot, &amount)| {
            Some(format!("pot {pot} holds {}", litres(amount?.into())))
        });
        let total = self.total.map(|amount| format!("the pots together hold {}", litres(amount)));
        let conditions: Vec<_> = target.into_iter().chain(each).chain(total).collect();
        let conditions = match conditions.split_last() {
            None => "any state".to_owned(),
            Some((only, [])) => only.clone(),
            Some((last, rest)) => format!("{} and {last}", rest.join(", ")),
        };
        GoalLabel::Text(match self.lowered_from {
            Some(asked) => format!("{conditions}, since {asked} cannot be measured"),
            None => conditions,
        })
    }

    /// The amounts that single pots must hold.
    pub(crate) fn fixed(&self) -> impl Iterator<Item = u32> {
        self.each.iter().flatten().copied()
    }

    /// Whether the goal fixes the amount in every pot.
    pub(crate) fn is_one_state(&self) -> bool {
        !self.each.is_empty() && self.each.iter().all(Option::is_some)
    }

    /// Refuses conditions that contradict each other.
    pub(crate) fn check(&self) -> Result<(), InputError> {
        let fixed = sum(self.fixed());
        let whole = self.is_one_state();
        let fault = match (self.target, self.total) {
            (_, Some(total)) if fixed > total || (whole && fixed < total) => {
                format!("the goal's amounts add up to {fixed}, but the total is {total}")
            }
            (Some(target), Some(total)) if target > total => {
                format!("the target, {target}, is above the total, {total}")
            }
            (Some(target), _) if whole && self.fixed().all(|held| u64::from(held) != target) => {
                format!("the goal leaves no pot with the target, {target}")
            }
            _ => return Ok(()),
        };
        Err(InputError::new(fault))
    }

    /// The amount to measure: the target, or else the total.
    pub(crate) fn amount(&self) -> Option<u64> {
        self.target.or(self.total)
    }

    pub(crate) fn amount_mut(&mut self) -> &mut Option<u64> {
        if self.target.is_some() { &mut self.target } else { &mut self.total }
    }
}
