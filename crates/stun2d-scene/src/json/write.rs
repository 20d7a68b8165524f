//! Turns serde types into JSON that reads back to the same bits.

use std::fmt::Error;

use serde::ser::{self, Impossible, Serialize, Serializer};

use super::layout::{Node, in_quotes};

/// The text of a file that holds `value`, which is made only of the kinds of data that a scene has.
pub(crate) fn write(value: &impl Serialize) -> String {
    let mut text = String::new();
    value.serialize(Writer).expect("a scene holds only what the writer knows").print(&mut text, 0);
    text.push('\n');
    text
}

struct Writer;

type Written = Result<Node, Error>;

macro_rules! as_displayed {
    ($($method:ident $type:ty,)*) => {$(
        fn $method(self, value: $type) -> Written {
            Ok(Node::Line(value.to_string()))
        }
    )*};
}

impl Serializer for Writer {
    type Ok = Node;
    type Error = Error;
    type SerializeSeq = Group;
    type SerializeTuple = Group;
    type SerializeMap = Group;
    type SerializeStruct = Group;
    type SerializeStructVariant = Group;
    type SerializeTupleStruct = Impossible<Node, Error>;
    type SerializeTupleVariant = Impossible<Node, Error>;

    as_displayed! {
        serialize_bool bool,
        serialize_i8 i8, serialize_i16 i16, serialize_i32 i32, serialize_i64 i64,
        serialize_u8 u8, serialize_u16 u16, serialize_u32 u32, serialize_u64 u64,
    }

    /// The shortest digits that give the same bits. Zero keeps its fraction if it has a sign, as other readers
    /// would take `-0` for an integer and drop the sign.
    fn serialize_f32(self, value: f32) -> Written {
        let mut digits = format!("{value:?}");
        if digits.ends_with(".0") && digits != "-0.0" {
            digits.truncate(digits.len() - ".0".len());
        }
        Ok(Node::Line(digits))
    }

    /// Keeps `.0`, which tells a custom property that is a float from one that is an integer.
    fn serialize_f64(self, value: f64) -> Written {
        Ok(Node::Line(format!("{value:?}")))
    }

    fn serialize_char(self, value: char) -> Written {
        self.serialize_str(&value.to_string())
    }

    fn serialize_str(self, value: &str) -> Written {
        Ok(Node::string(value))
    }

    fn serialize_none(self) -> Written {
        Ok(Node::Absent)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Written {
        value.serialize(self)
    }

    fn serialize_unit(self) -> Written {
        Ok(Node::Line("null".to_owned()))
    }

    fn serialize_unit_variant(self, _: &str, _: u32, name: &str) -> Written {
        self.serialize_str(name)
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Group, Error> {
        Ok(Group::default())
    }

    fn serialize_tuple(self, _: usize) -> Result<Group, Error> {
        Ok(Group::default())
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Group, Error> {
        Ok(Group::default())
    }

    fn serialize_struct(self, _: &str, _: usize) -> Result<Group, Error> {
        Ok(Group::default())
    }

    fn serialize_struct_variant(self, _: &str, _: u32, variant: &'static str, _: usize) -> Result<Group, Error> {
        Ok(Group { variant, ..Group::default() })
    }

    fn serialize_bytes(self, _: &[u8]) -> Written {
        Err(Error)
    }

    fn serialize_unit_struct(self, _: &str) -> Written {
        Err(Error)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &str, _: &T) -> Written {
        Err(Error)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(self, _: &str, _: u32, _: &str, _: &T) -> Written {
        Err(Error)
    }

    fn serialize_tuple_struct(self, _: &str, _: usize) -> Result<Self::SerializeTupleStruct, Error> {
        Err(Error)
    }

    fn serialize_tuple_variant(self, _: &str, _: u32, _: &str, _: usize) -> Result<Self::SerializeTupleVariant, Error> {
        Err(Error)
    }
}

/// The items of a list or the members of an object, so far.
#[derive(Default)]
struct Group {
    items: Vec<Node>,
    variant: &'static str,
    /// The key of a map's entry whose value comes next.
    key: String,
}

impl Group {
    fn add_field(&mut self, key: &str, value: Node) {
        let key = in_quotes(key);
        match value {
            Node::Absent => {}
            Node::Variant(name, members) => {
                self.items.push(Node::member(key, Node::string(name)));
                self.items.extend(members);
            }
            value => self.items.push(Node::member(key, value)),
        }
    }
}

impl ser::SerializeSeq for Group {
    type Ok = Node;
    type Error = Error;

    fn serialize_element<T: Serialize + ?Sized>(&mut self, item: &T) -> Result<(), Error> {
        item.serialize(Writer).map(|item| self.items.push(item))
    }

    fn end(self) -> Written {
        Ok(Node::group(['[', ']'], self.items))
    }
}

impl ser::SerializeTuple for Group {
    type Ok = Node;
    type Error = Error;

    fn serialize_element<T: Serialize + ?Sized>(&mut self, item: &T) -> Result<(), Error> {
        ser::SerializeSeq::serialize_element(self, item)
    }

    fn end(self) -> Written {
        ser::SerializeSeq::end(self)
    }
}

impl ser::SerializeMap for Group {
    type Ok = Node;
    type Error = Error;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<(), Error> {
        key.serialize(Writer).map(|key| key.print(&mut self.key, 0))
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), Error> {
        value.serialize(Writer).map(|value| self.items.push(Node::member(std::mem::take(&mut self.key), value)))
    }

    fn end(self) -> Written {
        ser::SerializeStruct::end(self)
    }
}

impl ser::SerializeStruct for Group {
    type Ok = Node;
    type Error = Error;

    fn serialize_field<T: Serialize + ?Sized>(&mut self, key: &'static str, value: &T) -> Result<(), Error> {
        value.serialize(Writer).map(|value| self.add_field(key, value))
    }

    fn end(self) -> Written {
        Ok(Node::group(['{', '}'], self.items))
    }
}

impl ser::SerializeStructVariant for Group {
    type Ok = Node;
    type Error = Error;

    fn serialize_field<T: Serialize + ?Sized>(&mut self, key: &'static str, value: &T) -> Result<(), Error> {
        ser::SerializeStruct::serialize_field(self, key, value)
    }

    fn end(self) -> Written {
        Ok(Node::Variant(self.variant, self.items))
    }
}
