//! How an answer spells a typed result. It reads a reply without seeing the expected value.

use std::fmt;

use regex_lite::Regex;

use super::printed::{self, Separator};
use super::split::{Split, misfit};
use super::{Delivery, Reply, Setting};
use crate::answer::sidecar::Spelling;
use crate::value::{Literals, Type, Value};

/// Lists nested deeper than this need brackets.
const MOST_SEPARATORS: usize = 3;

#[derive(Clone, Debug)]
pub(crate) struct Notation {
    form: Form,
    /// The type of the result as the challenge declares it.
    pub declared: Type,
    pub literals: Literals,
    has_loose_scalars: bool,
    is_endless: bool,
}

#[derive(Clone, Debug, Default)]
struct Form {
    split: Option<Split>,
    text: Option<Text>,
    /// Strings of digits come as numbers.
    has_numbers: bool,
}

/// The result comes as text, or as lists of texts.
#[derive(Clone, Debug, Default)]
struct Text {
    /// How many real lists stand around the texts.
    depth: usize,
    /// Whether the text is a string that the answer made, rather than what it printed.
    is_a_string: bool,
    separators: Vec<Separator>,
    /// Whether a string has quotes.
    is_quoted: bool,
    /// White space that follows every printed string, before any newlines.
    padding: &'static str,
    noise: Option<Regex>,
}

impl Notation {
    /// Every notation that the answer is free to use, the plainest first.
    pub(crate) fn all(setting: &Setting<'_>, delivery: &Delivery, splits: &[Split]) -> Vec<Self> {
        let declared = delivery.result(setting.question);
        let stated = setting.sidecar.output.spelling;
        let stated = stated.or((!setting.sidecar.infers()).then_some(Spelling::Declared));
        let allows = |spelling| stated.is_none_or(|stated| stated == spelling);
        let noise = setting.language.and_then(|language| language.noise.as_ref());
        let noises: Vec<Option<Regex>> =
            [None].into_iter().chain(noise.map(|it| Some(it.0.clone()))).collect();
        let has_strings = declared.leaf().is_text();

        let splits = if *declared.leaf() == Type::Str && allows(Spelling::Characters) {
            splits
        } else {
            &[]
        };

        let mut forms = vec![Form::default()];
        let mut add_texts = |texts: Vec<Text>, split| {
            forms.extend(texts.into_iter().map(|it| Form {
                split,
                text: Some(it),
                ..Form::default()
            }));
        };
        for noise in &noises {
            let printed = Text { noise: noise.clone(), ..Text::default() };
            add_texts(texts(&declared, &printed), None);
            for &split in splits {
                add_texts(vec![printed.clone()], Some(split));
            }
        }
        for depth in
            (0..declared.depth() + usize::from(!has_strings)).filter(|_| allows(Spelling::Strings))
        {
            let inner = (0..depth).fold(&declared, |kind, _| kind.item().unwrap_or(kind));
            add_texts(texts(inner, &Text { depth, is_a_string: true, ..Text::default() }), None);
        }
        forms.extend(splits.iter().map(|&split| Form { split: Some(split), ..Form::default() }));
        if has_strings && allows(Spelling::Numbers) {
            forms.push(Form { has_numbers: true, ..Form::default() });
        }
        let notation = |form| Self {
            form,
            declared: declared.clone(),
            literals: setting.language.map(|it| it.literals.clone()).unwrap_or_default(),
            has_loose_scalars: setting.wrapper().is_some_and(|it| it.loose_scalars),
            is_endless: delivery.is_endless(),
        };
        forms.into_iter().map(notation).collect()
    }

    /// Whether this is the notation for replies like this one: returned values, or text.
    pub(crate) fn suits(&self, reply: &Reply) -> bool {
        let is_for_printed_text = self.form.text.as_ref().is_some_and(|text| !text.is_a_string);
        is_for_printed_text == matches!(reply.value, Value::Opaque(_))
    }

    /// Whether the answer gives other values than the challenge declares.
    pub(crate) fn is_respelt(&self) -> bool {
        let Form { split, text, has_numbers } = &self.form;
        let is_odd =
            |text: &Text| text.is_a_string || text.separators.contains(&Separator::Nothing);
        split.is_some() || *has_numbers || text.as_ref().is_some_and(is_odd)
    }

    /// The reply as the challenge would write it. What breaks the notation is opaque.
    pub(crate) fn read(&self, reply: &Reply) -> Value {
        let (kind, value) = (self.given_type(), &reply.value);
        let value = match &self.form.text {
            Some(text) => self.read_texts(value, &kind, text, text.depth),
            None if self.form.has_numbers => value.map_leaves(&|leaf| match leaf {
                Value::Int(_) | Value::BigInt(_) => Value::Str(leaf.bare()),
                other => misfit(other),
            }),
            None => value.clone(),
        };
        let value = if self.has_loose_scalars { loosely(value, &kind) } else { value };
        match self.form.split {
            Some(split) => split.join(&value, self.declared.depth()),
            None => value,
        }
    }

    /// Whether a value that was read has the declared shape, whatever it holds.
    pub(crate) fn is_well_formed(&self, value: &Value) -> bool {
        has_shape(value, &self.declared)
    }

    /// A value as the answer would give it.
    pub(crate) fn write(&self, value: &Value) -> String {
        let split =
            |leaf: &Value| self.form.split.map_or(leaf.clone(), |it| it.split(&leaf.bare()));
        let value = value.map_leaves(&split);
        match &self.form.text {
            Some(Text { is_quoted: true, .. }) => self.literals.write(&value),
            Some(text) if !text.is_a_string => {
                printed::write(&value, &text.separators, &self.literals)
            }
            Some(text) => self.show(&self.write_texts(&value, text, text.depth)),
            None => self.show(&value),
        }
    }

    /// What the answer gave, to set beside [`Self::write`].
    pub(crate) fn show_reply(&self, reply: &Reply) -> String {
        match (&reply.value, &self.form.text) {
            (Value::Opaque(printed), Some(text)) => {
                text.cleaned(printed).trim_end_matches('\n').to_owned()
            }
            (Value::Opaque(_) | Value::Null, _) => reply.text.clone(),
            (value, _) => self.show(value),
        }
    }

    /// Several lines read better unquoted, and cannot be taken for a number.
    fn show(&self, value: &Value) -> String {
        let lines = value.as_str().filter(|text| text.contains('\n'));
        lines.map_or_else(|| self.literals.write(value), str::to_owned)
    }

    fn given_type(&self) -> Type {
        let list = |item| Type::List(Box::new(item));
        let leaf = match self.form.split {
            None => return self.declared.clone(),
            Some(Split::Characters | Split::Lines) => list(Type::Str),
            Some(Split::Grid) => list(list(Type::Str)),
        };
        (0..self.declared.depth()).fold(leaf, |inner, _| list(inner))
    }

    fn read_texts(&self, value: &Value, kind: &Type, form: &Text, depth: usize) -> Value {
        let text = match (value, kind.item()) {
            (Value::List(items), Some(kind)) if depth > 0 => {
                return items.iter().map(|it| self.read_texts(it, kind, form, depth - 1)).collect();
            }
            (Value::Str(text), _) if depth == 0 && form.is_a_string => text.clone(),
            (Value::Opaque(text), _) if !form.is_a_string => form.cleaned(text),
            _ => return misfit(value),
        };
        let is_bare_string = kind.is_text() && !form.is_quoted;
        let text =
            if form.is_a_string && is_bare_string { &text } else { text.trim_end_matches('\n') };
        match text.strip_suffix(form.padding) {
            None => misfit(value),
            Some(text) if form.is_quoted => match Value::from_shown(text) {
                string @ Value::Str(_) => string,
                _ => misfit(value),
            },
            Some(text) => {
                // An endless list is never closed.
                let opened = text
                    .trim_start()
                    .strip_prefix(['[', '(', '⟨'])
                    .filter(|_| self.is_endless && kind.depth() == 1);
                printed::read(opened.unwrap_or(text), kind, &form.separators, &self.literals)
            }
        }
    }

    fn write_texts(&self, value: &Value, form: &Text, depth: usize) -> Value {
        match value.as_list().filter(|_| depth > 0) {
            Some(items) => items.iter().map(|it| self.write_texts(it, form, depth - 1)).collect(),
            None => Value::Str(printed::write(value, &form.separators, &self.literals)),
        }
    }
}

/// The ways to write a value of this type as text.
fn texts(kind: &Type, plain: &Text) -> Vec<Text> {
    if kind.is_text() {
        let padded = |padding| Text { padding, ..plain.clone() };
        return vec![
            padded(""),
            Text { is_quoted: true, ..plain.clone() },
            padded(" "),
            padded("\0"),
        ];
    }
    let (mut all, mut start) = (vec![Vec::new()], 0);
    for _ in 0..kind.depth().min(MOST_SEPARATORS) {
        let shorter = all[start..].to_vec();
        start = all.len();
        for outer in shorter {
            // Lists in lists would run together.
            let is_closed =
                outer.iter().any(|it| matches!(it, Separator::Nothing | Separator::WhiteSpace));
            let inner = Separator::ALL.into_iter().filter(|it| !is_closed && !outer.contains(it));
            let inner = inner.filter(|it| *it != Separator::WhiteSpace || plain.noise.is_some());
            all.extend(inner.map(|separator| [&outer[..], &[separator]].concat()));
        }
    }
    all.into_iter().map(|separators| Text { separators, ..plain.clone() }).collect()
}

impl Text {
    fn cleaned(&self, printed: &str) -> String {
        self.noise.as_ref().map_or(printed.into(), |noise| noise.replace_all(printed, "").into())
    }
}

fn has_shape(value: &Value, kind: &Type) -> bool {
    match (value, kind) {
        (Value::Opaque(_) | Value::Null | Value::Map(_), _) => false,
        (Value::List(items), _) => {
            let item = kind.item().or((*kind == Type::Any).then_some(kind));
            item.is_some_and(|kind| items.iter().all(|item| has_shape(item, kind)))
        }
        (_, Type::Any) => true,
        (scalar, _) => kind.depth() == 0 && scalar.as_str().is_some() == kind.is_text(),
    }
}

/// For a language in which `1`, `"1"` and `[1]` are one thing.
fn loosely(value: Value, kind: &Type) -> Value {
    match (value, kind.item()) {
        (value, _) if *kind == Type::Any => value,
        (Value::List(items), Some(item))
            if item.depth() == 0
                || items.is_empty()
                || items.iter().any(|it| it.as_list().is_some()) =>
        {
            items.into_iter().map(|it| loosely(it, item)).collect()
        }
        (Value::Null, Some(_)) => Value::List(Vec::new()),
        (Value::Str(text), Some(_)) if text.is_empty() && !kind.leaf().is_text() => {
            Value::List(Vec::new())
        }
        // A scalar is a list of one, and scalars alone, where rows are due, are one row.
        (value, Some(item)) => Value::List(vec![loosely(value, item)]),
        (Value::List(mut items), None) if items.len() == 1 => loosely(items.swap_remove(0), kind),
        (Value::List(items), None) if items.is_empty() && kind.is_text() => "".into(),
        (Value::Str(text), None) if !kind.is_text() => {
            Value::number(&text).unwrap_or(Value::Str(text))
        }
        (number, None) if number.is_number() && kind.is_text() => Value::Str(number.bare()),
        (other, None) => other,
    }
}

impl fmt::Display for Notation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Form { split, text, has_numbers } = &self.form;
        f.write_str(match split {
            Some(Split::Characters) => ", as a list of characters",
            Some(Split::Lines) => ", as a list of lines",
            Some(Split::Grid) => ", as a grid of characters",
            None if *has_numbers => ", as a number",
            None => "",
        })?;
        let Some(text) = text else { return Ok(()) };
        f.write_str(match text {
            Text { is_a_string: true, depth: 0, .. } => ", as a string",
            Text { is_a_string: true, .. } => ", as a list of strings",
            Text { is_quoted: true, .. } => ", in quotes",
            _ => "",
        })?;
        let names: Vec<&str> = text.separators.iter().map(|it| it.name()).collect();
        if names.is_empty() {
            Ok(())
        } else {
            write!(f, ", separated by {}", names.join(" and then "))
        }
    }
}
