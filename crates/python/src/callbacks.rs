//! A puzzle written in Python. It is searched on the caller's thread, attached throughout.
//!
//! Python's types cannot keep a puzzle to its laws, so they are watched here as the search goes.
//! What costs little is checked on every state, and `_laws.py` looks closer where there is a reason.

use std::fmt::{self, Debug};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use puzzle_search::{Abstraction, Backwards, GoalLabel, Picture, Point, Puzzle};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyIterator, PyList, PyMapping, PyString, PyTuple};

use crate::contents::Contents;
use crate::costs::Scale;
use crate::error::{LawError, or_unwind};
use crate::object::{Holder, Object, shown};
use crate::state::{State, StateMaker};
use crate::{exit, pictures};

/// No limit is checked within one call of `moves`, so an endless one is stopped here.
const MAX_MOVES: usize = 1 << 22;
const SHAPE: &str = "write `yield move, next_state` or `yield move, next_state, cost`";

/// The fields of a `PythonRules`, which `_rules.py` explains.
pub(crate) struct Callbacks {
    starts: Vec<State>,
    moves: Object,
    gives_states: bool,
    is_goal: Option<Object>,
    goals: Vec<State>,
    is_reversible: bool,
    predecessors: Option<Object>,
    canonical: Option<Object>,
    may_follow: Option<Object>,
    /// Each one's `blur` and `charging`.
    abstractions: Vec<(Object, Option<Object>)>,
    cost: Option<Object>,
    pub(crate) heuristic: Option<Object>,
    state_label: Object,
    move_label: Object,
    picture: Option<Object>,
    position: Option<Object>,
    laws: Object,
    states: StateMaker,
    pub(crate) scale: Scale,
    /// The calls of `moves`, and those of them for a state that may change.
    expansions: AtomicU64,
    changeable_expansions: AtomicU64,
    /// The first state that had moves, and how many.
    first_expansion: OnceLock<(Object, usize)>,
}

#[derive(Clone)]
pub(crate) struct Move {
    pub(crate) object: Object,
    /// As the puzzle gave it.
    pub(crate) cost: Option<Object>,
    units: u64,
}

impl Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.object.fmt(f)
    }
}

/// How one call of `moves` gives each of its moves.
#[derive(Clone, Copy)]
enum Form {
    /// `(move, state)` or `(move, state, cost)`.
    Labelled,
    State,
    StateAndCost,
}

impl Callbacks {
    /// A derived reader would wrap the exception of a state's `__hash__` in one of its own.
    pub(crate) fn read(rules: &Bound<'_, PyAny>, scale: Scale, holder: &Holder) -> PyResult<Self> {
        let laws = rules.call_method0("laws")?;
        let states = StateMaker {
            holder: holder.clone(),
            key: holder.optional(rules, "key")?,
            kinds: holder.field(&laws, "kinds")?,
        };
        let list = |name| -> PyResult<Vec<State>> {
            let objects = rules.getattr(name)?.try_iter()?;
            objects.map(|object| states.make(object?, &mut Contents::default())).collect()
        };
        let abstraction = |each: PyResult<Bound<'_, PyAny>>| {
            let each = each?;
            Ok((holder.field(&each, "blur")?, holder.optional(&each, "charging")?))
        };
        let abstractions = rules.getattr("abstractions")?.try_iter()?.map(abstraction);
        Ok(Self {
            starts: list("starts")?,
            moves: holder.field(rules, "moves")?,
            gives_states: rules.getattr("gives_states")?.extract()?,
            is_goal: holder.optional(rules, "is_goal")?,
            goals: list("goals")?,
            predecessors: holder.optional(rules, "predecessors")?,
            canonical: holder.optional(rules, "canonical")?,
            may_follow: holder.optional(rules, "may_follow")?,
            abstractions: abstractions.collect::<PyResult<_>>()?,
            is_reversible: rules.getattr("is_reversible")?.extract()?,
            cost: holder.optional(rules, "cost")?,
            heuristic: holder.optional(rules, "heuristic")?,
            state_label: holder.field(rules, "state_label")?,
            move_label: holder.field(rules, "move_label")?,
            picture: holder.optional(rules, "board")?,
            position: holder.optional(rules, "position")?,
            laws: holder.hold(laws),
            states,
            scale,
            expansions: AtomicU64::new(0),
            changeable_expansions: AtomicU64::new(0),
            first_expansion: OnceLock::new(),
        })
    }

    pub(crate) fn state(&self, object: Bound<'_, PyAny>) -> PyResult<State> {
        self.states.make(object, &mut Contents::default())
    }

    #[inline]
    fn expand(
        &self,
        py: Python<'_>,
        from: &State,
        emit: &mut dyn FnMut(Move, State),
    ) -> PyResult<()> {
        let object = from.object.bind(py);
        self.before_expanding(object, from)?;
        let (form, items) = self.call_moves(object)?;

        let is_first = self.first_expansion.get().is_none();
        let mut first_items = Vec::new();
        let mut contents = Contents::default();
        let as_parent = self.is_reversible.then(|| from.digest());
        let mut unreached_parent = from.parent;
        let mut count = 0;
        for item in items {
            let item = item?;
            if count == MAX_MOVES {
                return Err(endless("moves", object));
            }
            count += 1;
            if is_first {
                first_items.push(item.clone());
            }
            let (step, mut next) = self.read_move(object, form, item, &mut contents)?;
            unreached_parent = unreached_parent.filter(|&parent| parent != next.digest());
            next.parent = as_parent;
            emit(step, next);
        }

        let laws = self.laws.bind(py);
        if !contents.by_identity.is_empty() {
            laws.call_method1(intern!(py, "check_identities"), (object, contents.by_identity))?;
        }
        self.states.check_unchanged(py, from)?;
        if unreached_parent.is_some() {
            return Err(irreversible(object));
        }
        match self.first_expansion.get() {
            None if count > 0 => {
                if !matches!(form, Form::StateAndCost) {
                    laws.call_method1(intern!(py, "check_order"), (object, first_items))?;
                }
                self.first_expansion.get_or_init(|| (from.object.clone(), count));
            }
            Some((first, moves)) if first.is(object) && *moves != count => {
                return Err(unsteady(object));
            }
            _ => {}
        }
        Ok(())
    }

    #[inline]
    fn before_expanding(&self, object: &Bound<'_, PyAny>, state: &State) -> PyResult<()> {
        let py = object.py();
        let expansions = count_one(&self.expansions);
        // Python code checks for Ctrl-C itself, but a method such as `dict.get` does not.
        if expansions % 16 == 1 {
            py.check_signals()?;
        }
        exit::check()?;
        self.scale.note_expansions(py, expansions)?;
        if state.may_change() {
            // The 1st, 4th, 16th and so on, since a closer look calls `moves` twice more.
            let number = count_one(&self.changeable_expansions);
            if number.is_power_of_two() && number.ilog2().is_multiple_of(2) {
                let method = intern!(py, "check_changes");
                self.laws.bind(py).call_method1(method, (object, expansions == 1))?;
            }
        }
        Ok(())
    }

    #[inline]
    fn call_moves<'py>(
        &self,
        from: &Bound<'py, PyAny>,
    ) -> PyResult<(Form, Bound<'py, PyIterator>)> {
        let form = if self.gives_states { Form::State } else { Form::Labelled };
        let all = match self.moves.bind(from.py()).call1((from,))?.cast_into::<PyIterator>() {
            Ok(iterator) => return Ok((form, iterator)),
            Err(other) => other.into_inner(),
        };
        let is_sequence =
            all.is_exact_instance_of::<PyList>() || all.is_exact_instance_of::<PyTuple>();
        // Text lists states only if each is one letter. Otherwise it is a state that was returned.
        let is_word = || from.cast::<PyString>().is_ok_and(|text| text.len().is_ok_and(|n| n > 1));
        if !is_sequence && all.is_instance_of::<PyString>() && all.is_truthy()? && is_word() {
            return Err(self.not_moves(from, &all));
        }
        if is_sequence || all.cast::<PyMapping>().is_err() {
            let items = all.try_iter().map_err(|error| match error.traceback(from.py()) {
                // An error in the value's own `__iter__` is left as it is.
                Some(_) => error,
                None => self.not_moves(from, &all),
            });
            return Ok((form, items?));
        }
        if !self.gives_states {
            return Err(self.not_moves(from, &all));
        }
        if self.cost.is_some() {
            let message = "give costs by `cost=` or by a dict from `neighbours`, not both";
            return Err(PyTypeError::new_err(message));
        }
        Ok((Form::StateAndCost, all.call_method0(intern!(from.py(), "items"))?.try_iter()?))
    }

    #[inline]
    fn read_move<'py>(
        &self,
        from: &Bound<'py, PyAny>,
        form: Form,
        item: Bound<'py, PyAny>,
        contents: &mut Contents<'py>,
    ) -> PyResult<(Move, State)> {
        let py = from.py();
        let (step, next, given) = match form {
            Form::State => (item.clone(), item.clone(), None),
            Form::StateAndCost => {
                let (next, cost): (Bound<'py, PyAny>, _) = item.extract()?;
                (next.clone(), next, Some(cost))
            }
            Form::Labelled => split(from, &item)?,
        };
        let is_given = given.is_some();
        let cost = match &self.cost {
            Some(cost) if !is_given => Some(cost.bind(py).call1((from, &step))?),
            _ => given,
        };
        let what = || match form {
            _ if !is_given => format!("cost({}, {})", shown(from), shown(&step)),
            Form::Labelled => format!(
                "moves({}) yields {} as (move, next_state, cost): the cost",
                shown(from),
                shown(&item)
            ),
            _ => format!("in neighbours({}), the cost of {}", shown(from), shown(&step)),
        };
        let units = match &cost {
            Some(cost) => self.scale.cost(cost, &what)?,
            None => self.scale.one(py)?,
        };
        let holder = &self.states.holder;
        let cost = cost.map(|cost| holder.hold(cost));
        Ok((Move { object: holder.hold(step), cost, units }, self.states.make(next, contents)?))
    }

    #[cold]
    fn not_moves(&self, from: &Bound<'_, PyAny>, value: &Bound<'_, PyAny>) -> PyErr {
        let call = format!("({}) returns {}", shown(from), shown(value));
        PyTypeError::new_err(match self.gives_states {
            true => format!(
                "neighbours{call}; give a list of states, or a dict from each state to its cost"
            ),
            false => format!("moves{call}; {SHAPE}, or return a list of those"),
        })
    }

    /// In a puzzle with no test, the state is one of the listed goals.
    #[inline]
    fn try_is_goal(&self, py: Python<'_>, state: &State) -> PyResult<bool> {
        let is_goal = match &self.is_goal {
            Some(test) => {
                self.truth("is_goal", test.bind(py).call1((&*state.object,))?, &[&state.object])?
            }
            None => true,
        };
        if is_goal {
            self.states.check_unchanged(py, state)?;
        }
        Ok(is_goal)
    }

    /// What the function `name` meant by its answer for these arguments.
    #[inline]
    fn truth(&self, name: &str, answer: Bound<'_, PyAny>, arguments: &[&Object]) -> PyResult<bool> {
        if let Ok(answer) = answer.cast_exact::<PyBool>() {
            return Ok(answer.is_true());
        }
        let py = answer.py();
        let arguments = Vec::from_iter(arguments.iter().map(|each| each.bind(py)));
        self.laws
            .bind(py)
            .call_method1(intern!(py, "truth"), (name, arguments, answer))?
            .is_truthy()
    }

    /// Calls a function of two objects that answers yes or no.
    fn ask(&self, name: &str, function: &Object, first: &Object, second: &Object) -> bool {
        or_unwind(Python::attach(|py| {
            self.truth(name, function.bind(py).call1((&**first, &**second))?, &[first, second])
        }))
    }

    /// Calls a function from a state to a state. It gives `None` for the very same object.
    fn transform(&self, name: &str, function: &Object, state: &State) -> Option<State> {
        or_unwind(Python::attach(|py| {
            let object = state.object.bind(py);
            let result = function.bind(py).call1((object,))?;
            self.states.check_unchanged(py, state)?;
            if result.is(object) {
                return Ok(None);
            } else if result.is_none() {
                let message =
                    format!("{name}({}) returned None; it must `return` a state", shown(object));
                return Err(PyTypeError::new_err(message));
            }
            self.state(result).map(Some)
        }))
    }
}

/// Adds one and gives the sum. Only one thread counts, so this need not be a locked instruction.
#[inline]
fn count_one(counter: &AtomicU64) -> u64 {
    let count = counter.load(Relaxed) + 1;
    counter.store(count, Relaxed);
    count
}

/// A move, the state that it leads to, and its cost if it has one.
type Parts<'py> = (Bound<'py, PyAny>, Bound<'py, PyAny>, Option<Bound<'py, PyAny>>);

#[inline]
fn split<'py>(from: &Bound<'py, PyAny>, item: &Bound<'py, PyAny>) -> PyResult<Parts<'py>> {
    let copy;
    let parts = match item.cast_exact::<PyTuple>() {
        Ok(tuple) => tuple,
        Err(_) if item.is_instance_of::<PyTuple>() || item.is_instance_of::<PyList>() => {
            copy = item.py().get_type::<PyTuple>().call1((item,))?.cast_into::<PyTuple>()?;
            &copy
        }
        Err(_) => return Err(wrong_shape(from, item)),
    };
    let cost = match parts.len() {
        2 => None,
        3 => Some(parts.get_item(2)?),
        _ => return Err(wrong_shape(from, item)),
    };
    Ok((parts.get_item(0)?, parts.get_item(1)?, cost))
}

#[cold]
fn wrong_shape(from: &Bound<'_, PyAny>, item: &Bound<'_, PyAny>) -> PyErr {
    PyTypeError::new_err(format!("moves({}) yields {}; {SHAPE}", shown(from), shown(item)))
}

#[cold]
fn endless(name: &str, from: &Bound<'_, PyAny>) -> PyErr {
    let from = shown(from);
    PyValueError::new_err(format!(
        "{name}({from}) yields more than {MAX_MOVES} moves; it must come to an end"
    ))
}

#[cold]
fn irreversible(state: &Bound<'_, PyAny>) -> PyErr {
    LawError::new_err(format!(
        "the puzzle is not reversible: no move from {} leads back to the state before it",
        shown(state)
    ))
}

/// The error for a state whose moves are not the same each time.
#[pyfunction]
pub(crate) fn unsteady(state: &Bound<'_, PyAny>) -> PyErr {
    LawError::new_err(format!(
        "two calls give different moves from {}; they must depend on the state alone, so keep no \
         set of visited states, and let equal states have equal hashes",
        shown(state)
    ))
}

fn label(method: &Object, of: &Object) -> String {
    or_unwind(Python::attach(|py| {
        Ok(method.bind(py).call1((&**of,))?.str()?.to_string_lossy().into_owned())
    }))
}

impl Puzzle for Callbacks {
    type State = State;
    type Move = Move;

    fn start(&self) -> State {
        self.starts[0].clone()
    }

    fn starts(&self) -> Vec<State> {
        self.starts.clone()
    }

    fn moves(&self, from: &State, emit: &mut impl FnMut(Move, State)) {
        or_unwind(Python::attach(|py| self.expand(py, from, emit)));
    }

    #[inline]
    fn is_goal(&self, state: &State) -> bool {
        if self.is_goal.is_none() && !self.goals.contains(state) {
            return false;
        }
        or_unwind(Python::attach(|py| self.try_is_goal(py, state)))
    }

    fn state_label(&self, state: &State) -> String {
        label(&self.state_label, &state.object)
    }

    fn move_label(&self, step: &Move) -> String {
        label(&self.move_label, &step.object)
    }

    fn goal_label(&self) -> GoalLabel {
        let has_goal = self.is_goal.is_some() || !self.goals.is_empty();
        if has_goal { GoalLabel::Unlabelled } else { GoalLabel::NoGoal }
    }

    fn cost(&self, _: &State, step: &Move) -> Option<u64> {
        self.scale.has_costs.then_some(step.units)
    }

    fn cost_decimals(&self) -> u8 {
        self.scale.decimals
    }

    fn heuristic(&self, state: &State) -> Option<u64> {
        let heuristic = self.heuristic.as_ref()?;
        Some(or_unwind(Python::attach(|py| self.scale.estimate(heuristic, state.object.bind(py)))))
    }

    fn backwards(&self) -> Option<impl Backwards<State>> {
        self.predecessors.as_ref().map(|_| self)
    }

    fn goal_states(&self) -> Vec<State> {
        self.goals.clone()
    }

    fn canonical(&self, state: &State) -> Option<State> {
        let form = self.transform("canonical", self.canonical.as_ref()?, state);
        Some(form.unwrap_or_else(|| state.clone()))
    }

    fn may_follow(&self, last: &Move, next: &Move) -> bool {
        let ask = |function| self.ask("may_follow", function, &last.object, &next.object);
        self.may_follow.as_ref().is_none_or(ask)
    }

    fn abstractions(&self) -> Vec<Abstraction<'_, State, Move>> {
        let mut all = Vec::new();
        for (blur, charging) in &self.abstractions {
            let plain = Abstraction::new(move |state: &State| {
                self.transform("blur", blur, state).unwrap_or_else(|| state.clone())
            });
            all.push(match charging {
                None => plain,
                Some(charging) => plain.charging(move |from: &State, step: &Move| {
                    self.ask("charging", charging, &from.object, &step.object)
                }),
            });
        }
        all
    }

    fn is_reversible(&self) -> bool {
        self.is_reversible
    }

    fn picture(&self, state: &State) -> Option<Picture> {
        let picture = self.picture.as_ref()?;
        let board = Python::attach(|py| picture.bind(py).call1((&*state.object,))?.extract());
        Some(pictures::from_board(or_unwind(board)))
    }

    fn position(&self, state: &State) -> Option<Point> {
        let position = self.position.as_ref()?;
        let point = Python::attach(|py| position.bind(py).call1((&*state.object,))?.extract());
        let (x, y) = or_unwind(point);
        Some(Point { x, y })
    }
}

impl Backwards<State> for Callbacks {
    fn goals(&self) -> Vec<State> {
        self.goals.clone()
    }

    fn predecessors(&self, state: &State, emit: &mut impl FnMut(State)) {
        let predecessors =
            self.predecessors.as_ref().expect("the way back is offered only with them");
        or_unwind(Python::attach(|py| {
            let object = state.object.bind(py);
            self.before_expanding(object, state)?;
            for (count, before) in predecessors.bind(py).call1((object,))?.try_iter()?.enumerate() {
                if count == MAX_MOVES {
                    return Err(endless("predecessors", object));
                }
                emit(self.state(before?)?);
            }
            self.states.check_unchanged(py, state)
        }));
    }
}
