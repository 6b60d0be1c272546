//! The ways in which an output is held against the expected one. A checker has its own file.

use std::fmt;

use super::program::{says_no, says_yes};
use super::quoted;
use super::settings::{Compare, Settings};
use crate::support::{Error, Result};
use crate::value::{Equality, Literals, Tolerance, Value};

const USUAL_TOLERANCE: f64 = 1e-6;

#[derive(Clone)]
pub(super) struct Comparison {
    pub way: Compare,
    pub equality: Equality,
    /// Whether the challenge states a tolerance, and so means it for whole numbers in text too.
    states_tolerance: bool,
    /// How the challenge itself writes yes and no, when it has words of its own.
    words: Option<(String, String)>,
}

impl Comparison {
    pub(super) fn new(settings: &Settings) -> Self {
        let stated = [settings.absolute_tolerance, settings.relative_tolerance];
        let states_tolerance = stated != [None, None];
        let unstated = if states_tolerance { 0.0 } else { USUAL_TOLERANCE };
        let [absolute, relative] = stated.map(|it| it.unwrap_or(unstated));
        let (tolerance, ignores_case) = (Tolerance { absolute, relative }, settings.ignore_case);
        Self {
            way: settings.compare(),
            equality: Equality { tolerance, ignores_case, has_floats: false },
            states_tolerance,
            words: settings.yes.clone().zip(settings.no.clone()).map(|(yes, no)| (yes.0, no.0)),
        }
    }

    /// `None` when the two texts agree; otherwise where they first differ.
    pub(super) fn text_fault(&self, expected: &str, actual: &str) -> Option<String> {
        let [expected, actual] = [expected, actual].map(str::trim_ascii_end);
        let same = |right: &str, given: &str| {
            right == given
                || self.equality.ignores_case && right.to_lowercase() == given.to_lowercase()
        };
        let same_line =
            |right: &str, given: &str| same(right.trim_ascii_end(), given.trim_ascii_end());
        match self.way {
            Compare::Lines => line_fault(expected, actual, &same_line),
            Compare::AsciiArt => {
                let first_line =
                    actual.split_once('\n').filter(|(first, _)| first.trim().is_empty());
                let fault = line_fault(expected, actual, &same_line)?;
                first_line.map_or(Some(fault), |(_, rest)| line_fault(expected, rest, &same_line))
            }
            Compare::Unordered => {
                let [right, given] = [expected, actual]
                    .map(|it| it.lines().map(|line| line.trim_ascii_end().into()).collect());
                let fault =
                    self.equality.unordered_difference(&right, &given, &Literals::default())?;
                Some(fault.replacen("the result", "the output", 1).replacen("item", "line", 1))
            }
            Compare::Tokens => token_fault(expected, actual, &same),
            Compare::Numbers => token_fault(expected, actual, &|right, given| {
                self.are_near(right, given).unwrap_or_else(|| same(right, given))
            }),
            Compare::Decision => (self.result(expected) != self.result(actual))
                .then(|| "it is the other result".to_owned()),
            _ => line_fault(expected, actual, &same),
        }
    }

    /// The same for a typed result. Strings are compared as text, unless the challenge wants values.
    pub(super) fn value_fault(
        &self,
        expected: &Value,
        actual: &Value,
        literals: &Literals,
    ) -> Option<String> {
        match (self.way, expected, actual) {
            (Compare::Value | Compare::Sequence, ..) => {
                self.equality.difference(expected, actual, literals)
            }
            (_, Value::Str(expected), Value::Str(actual)) => self.text_fault(expected, actual),
            (Compare::Unordered, ..) => {
                self.equality.unordered_difference(expected, actual, literals)
            }
            _ => self.equality.difference(expected, actual, literals),
        }
    }

    /// `None` if the right token is no number.
    fn are_near(&self, right: &str, given: &str) -> Option<bool> {
        let number = |token: &str| Value::number(token).filter(|_| token.parse::<f64>().is_ok());
        let (right, mut tolerance) = (number(right)?, self.equality.tolerance);
        // A millionth of a large count is more than 1.
        if !self.states_tolerance && !matches!(right, Value::Float(_)) {
            tolerance.relative = 0.0;
        }
        Some(number(given).is_some_and(|given| tolerance.allows(&right, &given)))
    }

    /// The result that one of the challenge's own outputs stands for, in a decision.
    pub(super) fn result(&self, output: &str) -> Option<bool> {
        let output = output.trim();
        let is_one_of = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(output));
        let (is_yes, is_no) = match &self.words {
            Some((yes, no)) => (output == yes.trim(), output == no.trim()),
            None => (
                says_yes(output) || is_one_of(&["truthy"]),
                says_no(output) || is_one_of(&["falsy", "falsey"]),
            ),
        };
        (is_yes || is_no).then_some(is_yes)
    }

    /// The error for an expected output of a decision that stands for neither result.
    pub(super) fn no_result(&self, output: &str) -> Error {
        Error::new(format!("{} is neither yes nor no", quoted(output))).with_help(
            match &self.words {
                Some((yes, no)) => format!("write {} or {}", quoted(yes), quoted(no)),
                None => "write yes or no, true or false, or 1 or 0; the keys `yes` and `no` \
                     set other words"
                    .to_owned(),
            },
        )
    }

    /// Refuses expected outputs that no answer could match.
    pub(super) fn admit(&self, outputs: &[String]) -> Result<()> {
        match outputs {
            _ if self.way != Compare::Decision => Ok(()),
            [only] if self.result(only).is_some() => Ok(()),
            _ => Err(self.no_result(&outputs.join("\n"))),
        }
    }

    /// The text that a returned list stands for, where this comparison leaves layout free.
    pub(super) fn unlisted(&self, returned: &Value) -> Option<String> {
        // A wrapper of the first protocol does not tell a list from a string.
        let untagged =
            if let Value::Opaque(text) = returned { Some(Value::from_shown(text)) } else { None };
        let list = untagged.as_ref().unwrap_or(returned);
        let joined = |value: &Value, between| {
            value.leaves().into_iter().map(Value::bare).collect::<Vec<_>>().join(between)
        };
        let lines = |between| {
            list.as_list()
                .map(|it| it.iter().map(|row| joined(row, between)).collect::<Vec<_>>().join("\n"))
        };
        match self.way {
            Compare::Tokens | Compare::Numbers => list.as_list().map(|_| joined(list, " ")),
            Compare::AsciiArt => lines(""),
            Compare::Unordered => lines(" "),
            _ => None,
        }
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Tolerance { absolute, relative } = self.equality.tolerance;
        let numbers = format!("numbers within {absolute:?} absolute or {relative:?} relative");
        f.write_str(match self.way {
            Compare::Value | Compare::Sequence => "compared by value",
            Compare::Exact => "compared exactly",
            Compare::Lines => "compared line by line",
            Compare::AsciiArt => "compared as a picture",
            Compare::Unordered => "compared in any order",
            Compare::Quine => "compared with its source",
            Compare::Tokens => "compared token by token",
            Compare::Numbers => &numbers,
            Compare::Decision => "yes or no",
            Compare::Checker => "judged by the checker",
        })?;
        f.write_str(if self.equality.ignores_case { ", ignoring case" } else { "" })
    }
}

type Same<'a> = &'a dyn Fn(&str, &str) -> bool;

fn line_fault(expected: &str, actual: &str, same: Same<'_>) -> Option<String> {
    let [rights, givens] = [expected, actual].map(|text| text.split('\n'));
    let alike = rights.clone().zip(givens.clone()).take_while(|(a, b)| same(a, b)).count();
    Some(match actual {
        _ if alike == rights.count() && alike == givens.count() => return None,
        "" => "the output is empty".to_owned(),
        _ if !expected.contains('\n') => "the output is not the expected one".to_owned(),
        _ => format!("the output first differs on line {}", alike + 1),
    })
}

fn token_fault(expected: &str, actual: &str, same: Same<'_>) -> Option<String> {
    let [expected, actual] = [expected, actual].map(str::split_ascii_whitespace);
    let (wanted, found) = (expected.clone().count(), actual.clone().count());
    if wanted != found {
        return Some(format!("the number of tokens is {found}, not {wanted}"));
    }
    let mut pairs = (1..).zip(expected.zip(actual));
    let (number, (right, given)) = pairs.find(|(_, (right, given))| !same(right, given))?;
    Some(format!("token {number} is {}, not {}", quoted(given), quoted(right)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::files::TomlFile;

    fn comparison(settings: &str) -> Comparison {
        Comparison::new(&TomlFile::new("", settings).parse().unwrap())
    }

    #[track_caller]
    fn holds(settings: &str, expected: &str, right: &[&str], wrong: &[&str]) {
        let comparison = comparison(settings);
        for (outputs, is_right) in [(right, true), (wrong, false)] {
            for output in outputs {
                assert_eq!(
                    comparison.text_fault(expected, output).is_none(),
                    is_right,
                    "{output:?}"
                );
            }
        }
    }

    #[test]
    fn tokens_ignore_only_white_space() {
        holds(
            "compare = 'tokens'",
            "a b\nc",
            &[" a\n\tb c"],
            &["a b", "a b c d", "ab c", "A b c", ""],
        );
    }

    #[test]
    fn lines_ignore_only_white_space_at_their_ends() {
        let (picture, padded) = (" a\n\nb", " a \n \nb\n\n");
        holds(
            "compare = 'lines'",
            picture,
            &[padded],
            &["a\n\nb", " a\nb", "\n a\n\nb", " A\n\nb"],
        );
        holds(
            "compare = 'ascii-art'",
            picture,
            &[padded, " \n a\n\nb"],
            &["\n\n a\n\nb", "a\n\nb"],
        );
        holds("compare = 'lines'\nignore_case = true", picture, &[" A\n\nb"], &[" a\n\nc"]);
        holds("compare = 'unordered'", "a\nb\nb", &["b \na\nb"], &["a\nb", "a\na\nb", "a b b"]);
    }

    #[test]
    fn numbers_pass_only_within_a_tolerance() {
        let absolute = "compare = 'numbers'\nabsolute_tolerance = 0.1";
        let wrong = ["x 1.11", "x nan", "x inf", "x 1e999", "x", "x 1 1", "y 1", "x one", "x -1"];
        holds(absolute, "x 1.0", &["x 1", "x 1.1", "x .9", "x 1e0", "x +1.05"], &wrong);
        holds(absolute, "9007199254740993", &[], &["9007199254740992"]);
        let relative = "compare = 'numbers'\nrelative_tolerance = 0.01";
        holds(relative, "-1000", &["-1009"], &["-1011"]);
        holds(relative, "0", &[], &["1e-30"]);
    }

    #[test]
    fn whole_numbers_are_exact_at_any_size() {
        let (usual, vast) = ("compare = 'numbers'", "7".repeat(400));
        holds(usual, "123456789 0.5", &["123456789.0 0.5000001"], &["123456790 0.5"]);
        holds(usual, &vast, &[&vast], &["inf", &format!("{}8", &vast[1..])]);
        holds(usual, "Infinity", &["inf"], &["1e308", "-Infinity", &vast]);
    }

    #[test]
    fn only_a_real_list_is_taken_apart() {
        let unlisted = |settings, shown| comparison(settings).unlisted(&Value::from_shown(shown));
        assert_eq!(unlisted("compare = 'tokens'", "[[1, 2], ['a,']]").unwrap(), "1 2 a,");
        assert_eq!(unlisted("compare = 'tokens'", "'[1, 2]'"), None);
        assert_eq!(unlisted("compare = 'exact'", "[1, 2]"), None);
    }
}
