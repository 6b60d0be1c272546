//! The `challenge.toml` of a challenge of one's own. `docs/writing-a-challenge.md` has its keys.

use serde::Deserialize;

use crate::answer::Sidecar;
use crate::answer::sidecar::{Kind, SidecarRules, Token};
use crate::judge::CaseFolder;
use crate::sandbox::limits::LimitSettings;
use crate::support::Result;
use crate::support::files::TomlFile;
use crate::value::{ArgumentSettings, Inputs};

pub(super) const FILE_NAME: &str = "challenge.toml";
pub(super) const DECISION_KEYS: &[&str] = &["output.yes", "output.no", "output.truthy"];
const MOST_GENERATED: usize = 100_000;
const LARGEST_SIZE: usize = 1_000_000_000;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Settings {
    compare: Option<Compare>,
    pub absolute_tolerance: Option<f64>,
    pub relative_tolerance: Option<f64>,
    pub ignore_case: bool,
    pub two_values: bool,
    pub yes: Option<Token>,
    pub no: Option<Token>,
    /// The line between several right outputs.
    pub separator: Option<String>,
    pub kinds: Option<Vec<Kind>>,
    pub reference: Option<String>,
    pub generator: Option<String>,
    pub validator: Option<String>,
    pub checker: Option<String>,
    pub checker_sees_source: bool,
    pub generated: Option<Generated>,
    pub case_files: Vec<String>,
    arguments: Vec<ArgumentSettings>,
    pub argument_order: Option<ArgumentOrder>,
    /// Parsed as a sidecar.
    answers: toml::Table,
    pub limits: LimitSettings,
    pub cases: Vec<InlineCase>,
    #[serde(skip)]
    pub file: TomlFile,
    /// Whether its cases are values, rather than text.
    #[serde(skip)]
    pub is_typed: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum ArgumentOrder {
    Free,
    Fixed,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Compare {
    Value,
    Exact,
    Lines,
    AsciiArt,
    Unordered,
    Sequence,
    Quine,
    Tokens,
    Numbers,
    Decision,
    Checker,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Generated {
    pub count: Option<usize>,
    pub size: usize,
}

impl Default for Generated {
    fn default() -> Self {
        Self { count: None, size: 30 }
    }
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct InlineCase {
    pub input: Option<Text>,
    pub output: Option<Outputs>,
}

/// A string as it stands, or another scalar as TOML writes it.
#[derive(Clone, Deserialize)]
#[serde(try_from = "toml::Value")]
pub(super) struct Text(pub String);

impl TryFrom<toml::Value> for Text {
    type Error = String;

    fn try_from(value: toml::Value) -> Result<Self, String> {
        let kind = value.type_str();
        match value {
            toml::Value::String(text) => Ok(Self(text)),
            other => Token::try_from(other)
                .map(|token| Self(token.0))
                .map_err(|_| format!("expected text in quotes, not this {kind}")),
        }
    }
}

/// One output, or a list of which any is right.
#[derive(Clone, Deserialize)]
#[serde(try_from = "toml::Value")]
pub(super) struct Outputs(pub Vec<String>);

impl TryFrom<toml::Value> for Outputs {
    type Error = String;

    fn try_from(value: toml::Value) -> Result<Self, String> {
        let each = match value {
            // `output = [1, 2]` is far more likely meant as one list than as a choice of two.
            toml::Value::Array(each) if each.is_empty() || !each.iter().all(|it| it.is_str()) => {
                return Err("a list holds the outputs of which any one is right, each in quotes; \
                            for an output that is a list, write one string"
                    .into());
            }
            toml::Value::Array(each) => each,
            one => vec![one],
        };
        each.into_iter().map(|one| Ok(Text::try_from(one)?.0)).collect::<Result<_, _>>().map(Self)
    }
}

impl Settings {
    /// A folder with no `challenge.toml` has the defaults.
    pub(super) fn read(folder: &CaseFolder) -> Result<Self> {
        let file = folder.get(FILE_NAME).map(|file| file.toml()).transpose()?.unwrap_or_default();
        let parsed: Self = file.parse()?;
        let has = |ending| folder.data_files().any(|file| has_extension(&file.name, ending));
        let has_text_cases = has("in") || !parsed.cases.is_empty();
        let is_typed = has("cases")
            || !parsed.case_files.is_empty()
            || !has_text_cases
                && (parsed.compare == Some(Compare::Quine) || !parsed.arguments.is_empty());
        let settings = Self { file, is_typed, ..parsed };
        settings.check_needs()?;
        settings.check_values()?;
        settings.defaults()?;
        Ok(settings)
    }

    pub(super) fn compare(&self) -> Compare {
        let usual = if self.is_typed { Compare::Value } else { Compare::Exact };
        self.compare.unwrap_or(if self.checker.is_some() { Compare::Checker } else { usual })
    }

    pub(super) fn states_compare(&self) -> bool {
        self.compare.is_some() || self.checker.is_some()
    }

    pub(super) fn sidecar_rules(&self) -> SidecarRules {
        // Typed cases can make a decision by their own words.
        let may_decide =
            self.compare() == Compare::Decision || self.is_typed && !self.states_compare();
        let own_keys = if may_decide { DECISION_KEYS } else { &[] };
        SidecarRules { own_keys, defaults: self.file.section("answers") }
    }

    /// The sidecar of an answer that has none.
    pub(super) fn defaults(&self) -> Result<Sidecar> {
        if let Some(key) = ["author", "bytes", "date", "expect"]
            .into_iter()
            .find(|it| self.answers.contains_key(*it))
        {
            return Err(self
                .file
                .error_at(&["answers", key], format!("`{key}` is each answer's own")));
        }
        Sidecar::parse(TomlFile::default(), &self.sidecar_rules())
    }

    pub(super) fn inputs(&self) -> Result<Option<Inputs>> {
        let domain = |(index, argument): (usize, &ArgumentSettings)| {
            let place =
                |(key, cause)| self.file.error_at(&["arguments", &index.to_string(), key], cause);
            argument.domain().map_err(place)
        };
        let domains: Vec<_> =
            self.arguments.iter().enumerate().map(domain).collect::<Result<_>>()?;
        Ok((!domains.is_empty()).then_some(Inputs(domains)))
    }

    /// A key that would have no effect is refused, as its writer expects one.
    fn check_needs(&self) -> Result<()> {
        let compares = |way, named| (self.compare() == way, named);
        let compare = self.compare();
        let has_values = self.is_typed && !matches!(compare, Compare::Decision | Compare::Checker);
        let numbers =
            (compare == Compare::Numbers || has_values, "`compare = \"numbers\"`, or typed cases");
        let typed = (self.is_typed, "typed cases, in a NAME.cases file");
        let text = (!self.is_typed, "a challenge of text; typed cases go in a NAME.cases file");
        let has_generator = self.generator.is_some() || !self.arguments.is_empty();
        let decision = compares(Compare::Decision, "`compare = \"decision\"`");
        let checker = compares(Compare::Checker, "`compare = \"checker\"`, or no `compare`");
        for (key, is_set, (is_met, need)) in [
            ("absolute_tolerance", self.absolute_tolerance.is_some(), numbers),
            ("relative_tolerance", self.relative_tolerance.is_some(), numbers),
            ("yes", self.yes.is_some(), decision),
            ("no", self.no.is_some(), decision),
            ("yes", self.yes.is_some(), (self.no.is_some(), "`no`")),
            ("no", self.no.is_some(), (self.yes.is_some(), "`yes`")),
            ("checker", self.checker.is_some(), checker),
            ("compare", checker.0, (self.checker.is_some(), "a `checker`")),
            (
                "generated",
                self.generated.is_some(),
                (has_generator, "a `generator` or `[[arguments]]`"),
            ),
            ("two_values", self.two_values, decision),
            (
                "checker_sees_source",
                self.checker_sees_source,
                (self.checker.is_some(), "a `checker`"),
            ),
            (
                "ignore_case",
                self.ignore_case,
                (!matches!(compare, Compare::Checker | Compare::Quine), "another `compare`"),
            ),
            ("compare", matches!(compare, Compare::Value | Compare::Sequence), typed),
            ("arguments", !self.arguments.is_empty(), typed),
            ("argument_order", self.argument_order.is_some(), typed),
            ("separator", self.separator.is_some(), text),
            ("cases", !self.cases.is_empty(), text),
            ("compare", compare == Compare::Quine, (self.is_typed, "a folder with no cases")),
        ] {
            if is_set && !is_met {
                return Err(self.file.error_at(&[key], format!("this `{key}` needs {need}")));
            }
        }
        Ok(())
    }

    fn check_values(&self) -> Result<()> {
        let Generated { count, size } = self.generated.unwrap_or_default();
        let is_tolerance = |it: Option<f64>| it.is_none_or(|it| it.is_finite() && it >= 0.0);
        let is_a_line = |it: &String| !it.trim().is_empty() && !it.contains('\n');
        let (counts, sizes) = (format!("1 to {MOST_GENERATED}"), format!("1 to {LARGEST_SIZE}"));
        let rules: [(&[&str], bool, &str); 7] = [
            (&["absolute_tolerance"], is_tolerance(self.absolute_tolerance), "0 or more"),
            (&["relative_tolerance"], is_tolerance(self.relative_tolerance), "0 or more"),
            (&["no"], self.no.is_none() || self.no != self.yes, "different from `yes`"),
            (&["separator"], self.separator.as_ref().is_none_or(is_a_line), "one line of text"),
            (&["kinds"], self.kinds.as_ref().is_none_or(|it| !it.is_empty()), "one kind or both"),
            (&["generated", "count"], (1..=MOST_GENERATED).contains(&count.unwrap_or(1)), &counts),
            (&["generated", "size"], (1..=LARGEST_SIZE).contains(&size), &sizes),
        ];
        match rules.into_iter().find(|(_, holds, _)| !holds) {
            Some((keys, _, rule)) => {
                Err(self.file.error_at(keys, format!("`{}` must be {rule}", keys.join("."))))
            }
            None => Ok(()),
        }
    }
}

pub(super) fn has_extension(name: &str, extension: &str) -> bool {
    name.rsplit_once('.').is_some_and(|(_, own)| own.eq_ignore_ascii_case(extension))
}
