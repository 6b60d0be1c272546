//! Hands a parsed TOML file to serde, and keeps the place of any complaint.
//!
//! The `toml` crate's own deserializer offers each struct as three kinds of map and as a sequence,
//! so each reader is compiled four times, which came to a sixth of this crate's code. Here
//! containers have one form each, and that crate reads only what they hold.

use std::fmt;
use std::vec::IntoIter;

use serde::de::{self, DeserializeSeed, Deserializer, IntoDeserializer, Visitor};
use toml::Spanned;
use toml::de::{DeValue, ValueDeserializer};

pub(super) struct Node<'a>(pub Spanned<DeValue<'a>>);

#[derive(Debug)]
pub(super) struct Flaw {
    pub message: String,
    /// The byte at which it shows.
    pub offset: Option<usize>,
}

type Read<T> = Result<T, Flaw>;

impl<'a> Node<'a> {
    pub(super) fn read<S: DeserializeSeed<'a>>(self, seed: S) -> Read<S::Value> {
        let start = self.0.span().start;
        seed.deserialize(self).map_err(|flaw| Flaw { offset: flaw.offset.or(Some(start)), ..flaw })
    }

    fn text(self, expected: &dyn de::Expected) -> Read<String> {
        self.0.get_ref().as_str().map(str::to_owned).ok_or_else(|| self.misfit(expected))
    }

    fn items(self, expected: &dyn de::Expected) -> Read<Children<'a>> {
        let span = self.0.span();
        match self.0.into_inner() {
            DeValue::Array(items) => Ok(Children::of(items.into_iter().map(Node).collect())),
            other => Err(Node(Spanned::new(span, other)).misfit(expected)),
        }
    }

    /// An array gives the values of `fields` in their order.
    fn members(self, fields: &[&'static str], expected: &dyn de::Expected) -> Read<Children<'a>> {
        let (span, mut nodes) = (self.0.span(), Vec::new());
        let mut add = |span, key, value| {
            nodes.extend([Node(Spanned::new(span, DeValue::String(key))), Node(value)]);
        };
        match self.0.into_inner() {
            DeValue::Table(table) => {
                table.into_iter().for_each(|(key, value)| add(key.span(), key.into_inner(), value));
            }
            DeValue::Array(items) if !fields.is_empty() => {
                fields
                    .iter()
                    .zip(items)
                    .for_each(|(&key, item)| add(item.span(), key.into(), item));
            }
            other => return Err(Node(Spanned::new(span, other)).misfit(expected)),
        }
        Ok(Children::of(nodes))
    }

    fn misfit(self, expected: &dyn de::Expected) -> Flaw {
        let Err(error) = ValueDeserializer::from(self.0).deserialize_any(Refusal(expected));
        error.into()
    }
}

/// Takes nothing, so that serde words what it was offered.
struct Refusal<'a>(&'a dyn de::Expected);

impl Visitor<'_> for Refusal<'_> {
    type Value = std::convert::Infallible;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<'a> Deserializer<'a> for Node<'a> {
    type Error = Flaw;

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Read<V::Value> {
        Ok(ValueDeserializer::from(self.0).deserialize_any(visitor)?)
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'a>>(self, _: &str, visitor: V) -> Read<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_identifier<V: Visitor<'a>>(self, visitor: V) -> Read<V::Value> {
        let name = self.text(&visitor)?;
        visitor.visit_str(&name)
    }

    fn deserialize_enum<V: Visitor<'a>>(self, _: &str, _: &[&str], visitor: V) -> Read<V::Value> {
        visitor.visit_enum(self.text(&"a string")?.into_deserializer())
    }

    fn deserialize_seq<V: Visitor<'a>>(self, visitor: V) -> Read<V::Value> {
        let items = self.items(&visitor)?;
        visitor.visit_seq(items)
    }

    fn deserialize_map<V: Visitor<'a>>(self, visitor: V) -> Read<V::Value> {
        self.deserialize_struct("", &[], visitor)
    }

    fn deserialize_struct<V: Visitor<'a>>(
        self,
        _: &str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Read<V::Value> {
        let members = self.members(fields, &visitor)?;
        visitor.visit_map(members)
    }

    serde::forward_to_deserialize_any! {
        <V: Visitor<'a>>
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf unit
        unit_struct tuple tuple_struct ignored_any
    }
}

/// The items of an array, or the keys and values of a table in turn.
struct Children<'a>(IntoIter<Node<'a>>);

impl<'a> Children<'a> {
    fn of(nodes: Vec<Node<'a>>) -> Self {
        Self(nodes.into_iter())
    }
}

impl<'a> de::SeqAccess<'a> for Children<'a> {
    type Error = Flaw;

    fn next_element_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Read<Option<S::Value>> {
        let Some(node) = self.0.next() else { return Ok(None) };
        Ok(Some(node.read(seed)?))
    }
}

impl<'a> de::MapAccess<'a> for Children<'a> {
    type Error = Flaw;

    fn next_key_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Read<Option<S::Value>> {
        de::SeqAccess::next_element_seed(self, seed)
    }

    fn next_value_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Read<S::Value> {
        self.0.next().expect("a value follows each key").read(seed)
    }
}

impl From<toml::de::Error> for Flaw {
    fn from(error: toml::de::Error) -> Self {
        Self { message: error.message().to_owned(), offset: error.span().map(|span| span.start) }
    }
}

impl de::Error for Flaw {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self { message: message.to_string(), offset: None }
    }
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Flaw {}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;
    use std::marker::PhantomData;

    use serde::Deserialize;

    use super::*;

    #[derive(Debug, Default, PartialEq, Deserialize)]
    #[serde(default, deny_unknown_fields)]
    struct Sample {
        count: u8,
        name: Option<String>,
        colour: Option<Colour>,
        inner: Vec<Sample>,
        marks: BTreeMap<char, [i8; 2]>,
        any: Option<toml::Value>,
    }

    #[derive(Debug, PartialEq, Deserialize)]
    enum Colour {
        Red,
    }

    #[test]
    fn values_and_complaints_are_those_of_the_toml_crate() {
        for text in [
            "{ count = 0x10, name = 'a', colour = 'Red', marks.x = [1, -1], any = 2020-01-02 }",
            "{ inner = [{ any = [1.5, { a = true }] }, [3, 'by position']] }",
            "{ count = 300 }",
            "{ name = 1 }",
            "{ colour = 'Blue' }",
            "{ inner = [{}, { cuont = 1 }] }",
            "{ inner = [{}, 'a'] }",
            "{ inner = { count = 1 } }",
            "{ marks = [1] }",
            "{ marks.x = [1] }",
        ] {
            let tree = DeValue::parse(text).unwrap();
            let theirs = Sample::deserialize(ValueDeserializer::from(tree.clone()));
            let placed = |flaw: Flaw| (flaw.message, flaw.offset);
            let ours = Node(tree).read(PhantomData::<Sample>).map_err(placed);
            assert_eq!(ours, theirs.map_err(|error| placed(error.into())), "{text}");
        }
    }
}
