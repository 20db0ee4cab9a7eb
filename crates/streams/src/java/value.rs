//! What an expression evaluates to.

use std::cell::RefCell;
use std::rc::Rc;

use indexmap::IndexMap;
use tree_sitter::Node;

use super::kafka::Options;
use super::scopes::ScopeId;
use crate::Name;
use crate::dsl::{
    Cogroup, GroupedStream, GroupedTable, JoinWindows, Millis, Split, StoreId, Stream, Supplier, Table, Windows,
};

pub type CollectionId = usize;

#[derive(Clone)]
pub enum Value<'t> {
    Unknown(Unknown<'t>),
    Null,
    Bool(bool),
    Int(i64),
    /// Parts that are not in the text appear as `‹stand-ins›`.
    Text(Name),
    Duration(Millis),
    Pattern(Name),
    Collection(CollectionId),
    /// A lambda or a method reference, and the scope that it sees.
    Function(Node<'t>, ScopeId),
    /// An instance of a class in the text.
    Object(ScopeId),
    /// A class, by its simple name.
    Class(&'t str),
    Options(Rc<RefCell<Options<'t>>>),
    Windows(Windows),
    JoinWindows(JoinWindows),
    Supplier(Supplier),
    StoreBuilder(StoreId),
    Topology,
    Dsl(Handle),
}

#[derive(Clone)]
pub struct Unknown<'t> {
    /// Stands in for the value when it is used as a name. Equal labels are taken to be equal values.
    pub label: Name,
    pub type_name: Option<&'t str>,
    /// The label is a name that the text never declares, as `builder` often is.
    pub is_undeclared: bool,
}

/// Something through which code can change the topology.
#[derive(Clone)]
pub enum Handle {
    /// The name tells two builders apart.
    Builder(Name),
    Stream(Rc<Stream>),
    Split(Rc<Split>, CollectionId),
    Table(Rc<Table>),
    GlobalTable,
    GroupedStream(Rc<GroupedStream>, Option<Windows>),
    GroupedTable(Rc<GroupedTable>),
    Cogroup(Rc<Cogroup>, Option<Windows>),
}

/// A list, set, array, map or `Properties`.
#[derive(Clone, Default)]
pub struct Collection<'t> {
    pub items: Vec<Value<'t>>,
    pub entries: IndexMap<Name, Value<'t>>,
    /// It may hold more than is listed.
    pub is_open: bool,
    pub is_immutable: bool,
}

impl<'t> Value<'t> {
    pub fn unknown(label: &str, type_name: Option<&'t str>) -> Self {
        const LONGEST_LABEL: usize = 200;
        Self::Unknown(Unknown {
            label: label[..label.floor_char_boundary(LONGEST_LABEL)].into(),
            type_name,
            is_undeclared: false,
        })
    }

    pub fn stream(stream: Stream) -> Self {
        Self::Dsl(Handle::Stream(Rc::new(stream)))
    }

    pub fn table(table: Table) -> Self {
        Self::Dsl(Handle::Table(Rc::new(table)))
    }

    /// The value as seen through a declaration of this type.
    pub fn declared_as(self, type_name: Option<&'t str>) -> Self {
        match (self, type_name) {
            (Self::Unknown(_), Some("StreamsBuilder")) => Self::Dsl(Handle::Builder("".into())),
            (Self::Unknown(unknown), Some(name)) if !matches!(name, "var" | "val" | "Object") && name.len() > 1 => {
                Self::Unknown(Unknown { type_name, ..unknown })
            }
            (value, _) => value,
        }
    }

    /// The value as Java would put it in a string.
    pub fn to_text(&self) -> Name {
        match self {
            Self::Text(text) => text.clone(),
            Self::Int(number) => number.to_string().into(),
            Self::Bool(truth) => truth.to_string().into(),
            Self::Null => "null".into(),
            Self::Unknown(unknown) => format!("‹{}›", unknown.label).into(),
            Self::Class(name) => format!("‹{name}›").into(),
            Self::Duration(Some(millis)) => format!("‹{millis} ms›").into(),
            Self::Object(id) => format!("‹object {id}›").into(),
            Self::Collection(id) => format!("‹collection {id}›").into(),
            _ => "‹object›".into(),
        }
    }

    /// The text, if all of it is known.
    pub fn exact_text(&self) -> Option<Name> {
        Some(self.to_text()).filter(|text| !text.contains('‹'))
    }

    pub fn millis(&self) -> Millis {
        if let Self::Duration(millis) = self { *millis } else { None }
    }

    /// The Java type, as far as it is known.
    pub fn type_name(&self) -> Option<&'t str> {
        Some(match self {
            Self::Unknown(unknown) => return unknown.type_name,
            Self::Text(_) => "String",
            Self::Int(_) => "int",
            Self::Duration(_) => "Duration",
            Self::Options(options) => options.borrow().class,
            Self::Windows(_) => "Windows",
            Self::JoinWindows(_) => "JoinWindows",
            Self::Dsl(handle) => handle.type_name(),
            _ => return None,
        })
    }
}

impl Handle {
    pub fn type_name(&self) -> &'static str {
        match self {
            Self::Builder(_) => "StreamsBuilder",
            Self::Stream(_) => "KStream",
            Self::Split(..) => "BranchedKStream",
            Self::Table(_) => "KTable",
            Self::GlobalTable => "GlobalKTable",
            Self::GroupedStream(_, None) => "KGroupedStream",
            Self::GroupedStream(_, Some(Windows::Session { .. })) => "SessionWindowedKStream",
            Self::GroupedStream(..) => "TimeWindowedKStream",
            Self::GroupedTable(_) => "KGroupedTable",
            Self::Cogroup(..) => "CogroupedKStream",
        }
    }
}

pub fn is_dsl_type(name: &str) -> bool {
    name.ends_with("KStream") || name.ends_with("KTable") || matches!(name, "KGroupedStream" | "KGroupedTable")
}
