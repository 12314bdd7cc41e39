//! What the characters of a map mean.
//!
//! Mazes mark their ends in several ways, and one's start may be another's key or door. So a map
//! gets one set of marks, and a letter from another set is as unknown as any.

use std::collections::BTreeMap;
use std::str::FromStr;

use search_core::text::InputError;

/// What a cell is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Wall,
    Floor,
    Start,
    Goal,
}

const ROLES: [(&str, Role); 4] =
    [("wall", Role::Wall), ("floor", Role::Floor), ("start", Role::Start), ("goal", Role::Goal)];

const USUAL_WALLS: &str = "#%█▓■";
const USUAL_FLOOR: &str = " .·\u{a0}";
/// The letters that mark the ends of some kind of maze.
const USUAL_MARKS: &str = "SEGABsegab";

/// The user's own meanings for characters, read from text such as `wall=#%,floor=. ,start=S,goal=E`.
///
/// They add to the usual walls and floor. A `start` or `goal` takes the place of the usual marks.
#[derive(Clone, Debug, Default)]
pub struct Legend(BTreeMap<char, Role>);

impl FromStr for Legend {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let mut legend = BTreeMap::new();
        let mut entry = heading(text);
        if entry.is_none() {
            return Err(InputError::new(
                "expected a legend such as wall=#%,floor=.,start=S,goal=E",
            ));
        }
        while let Some((role, rest)) = entry {
            // A comma is a character like any other, unless a heading follows it.
            let mut commas = rest.match_indices(',').map(|(at, _)| at);
            let end = commas.find(|&at| heading(&rest[at + 1..]).is_some());
            let signs = &rest[..end.unwrap_or(rest.len())];
            if signs.is_empty() || signs.contains(',') && signs.contains('=') && signs.len() > 4 {
                return Err(InputError::new(
                    "each part of a legend is wall=, floor=, start= or goal=, and then characters",
                ));
            }
            for sign in signs.chars() {
                if legend.insert(sign, role).is_some_and(|earlier| earlier != role) {
                    let sign = sign.escape_debug();
                    return Err(InputError::new(format!("the legend gives `{sign}` two meanings")));
                }
            }
            entry = end.and_then(|end| heading(&rest[end + 1..]));
        }
        Ok(Self(legend))
    }
}

/// The role in `wall=...`, and what follows the `=`.
fn heading(text: &str) -> Option<(Role, &str)> {
    let (name, signs) = text.split_once('=')?;
    let found = ROLES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name.trim()));
    found.map(|&(_, role)| (role, signs))
}

impl Legend {
    /// Whether the user gave this character a meaning.
    pub(crate) fn has(&self, sign: char) -> bool {
        self.0.contains_key(&sign)
    }

    /// Whether this letter means something in some map under this legend.
    pub(crate) fn may_be_a_mark(&self, letter: char) -> bool {
        self.has(letter) || USUAL_MARKS.contains(letter)
    }

    pub(crate) fn is_floor(&self, sign: char) -> bool {
        self.0.get(&sign).map_or(USUAL_FLOOR.contains(sign), |&role| role == Role::Floor)
    }

    /// The meanings for a Moving AI map. Swamp is floor and water a wall, as for its scenarios.
    pub(crate) fn for_moving_ai(&self) -> Signs {
        self.over(&[("@OTW", Role::Wall), (".GS", Role::Floor)])
    }

    /// The meanings for a maze, of which `holds` says whether it has a character.
    pub(crate) fn for_maze(&self, holds: impl Fn(char) -> bool) -> Signs {
        let has_any = |signs: &str| signs.chars().any(|sign| !self.has(sign) && holds(sign));
        let marks: &[_] = if holds('%') && has_any("P") {
            // Pacman's capsules and ghosts are no part of its search problems.
            &[("-oG", Role::Floor), ("P", Role::Start), (".", Role::Goal)]
        } else if has_any("Ee") {
            &[("Ss", Role::Start), ("Ee", Role::Goal)]
        } else if has_any("SsGg") {
            &[("Ss", Role::Start), ("Gg", Role::Goal)]
        } else {
            &[("Aa", Role::Start), ("Bb", Role::Goal)]
        };
        // Beside a capital, a small letter is something else: a key to that door, say.
        let marks = marks.iter().map(|&(signs, role)| match role {
            Role::Start | Role::Goal if has_any(&signs[..1]) => (&signs[..1], role),
            _ => (signs, role),
        });
        let ground = [(USUAL_WALLS, Role::Wall), (USUAL_FLOOR, Role::Floor)];
        self.over(&ground.into_iter().chain(marks).collect::<Vec<_>>())
    }

    /// The usual meanings, of which later ones win, and this legend above them all.
    fn over(&self, usual: &[(&str, Role)]) -> Signs {
        let is_replaced = |role| {
            matches!(role, Role::Start | Role::Goal) && self.0.values().any(|&own| own == role)
        };
        let kept = usual.iter().filter(|&&(_, role)| !is_replaced(role));
        let kept = kept.flat_map(|&(signs, role)| signs.chars().map(move |sign| (sign, role)));
        let mut all = BTreeMap::new();
        all.extend(kept.chain(self.0.clone()));
        let ascii = std::array::from_fn(|code| all.get(&char::from(code as u8)).copied());
        Signs { ascii, all }
    }
}

/// Every meaning that holds for one map.
pub(crate) struct Signs {
    /// The same as `all`, and faster.
    ascii: [Option<Role>; 128],
    all: BTreeMap<char, Role>,
}

impl Signs {
    pub(crate) fn role(&self, sign: char) -> Option<Role> {
        self.ascii.get(sign as usize).copied().unwrap_or_else(|| self.all.get(&sign).copied())
    }
}
