//! Classes declared in the text: their fields, objects and methods.

use rustc_hash::FxHashMap;
use tree_sitter::Node;

use super::scopes::ScopeId;
use super::syntax::{children, field, line, modifiers, parameters, simple_type_name};
use super::value::Value;
use super::{Machine, kafka};
use crate::Result;

/// Constructors are filed among the methods, under a name that no method can have.
pub const CONSTRUCTOR: &str = "new";

pub struct Class<'t> {
    pub name: &'t str,
    pub superclass: Option<&'t str>,
    pub interfaces: Vec<&'t str>,
    pub members: Vec<Node<'t>>,
    pub methods: FxHashMap<&'t str, Vec<Node<'t>>>,
    pub statics: ScopeId,
    all_fields_static: bool,
    is_initialised: bool,
}

pub fn declares_class(node: Node<'_>) -> bool {
    matches!(node.kind(), "class_declaration" | "interface_declaration" | "enum_declaration" | "record_declaration")
}

impl<'t> Machine<'t> {
    pub(super) fn declare_class(&mut self, node: Node<'t>, outer: ScopeId) -> Result<()> {
        let name = self.text_of(field(node, "name"));
        let class = self.nested(node, |machine| machine.add_class(name, field(node, "body"), Some(outer)))?;
        let type_names = |list: Option<Node<'t>>| {
            list.map(children).unwrap_or_default().into_iter().map(|written| simple_type_name(self.text_of(written)))
        };
        let superclass = type_names(node.child_by_field_name("superclass")).next();
        let interfaces =
            type_names(node.child_by_field_name("interfaces").and_then(|list| list.named_child(0))).collect();
        let declared = &mut self.classes[class];
        (declared.superclass, declared.interfaces) = (superclass, interfaces);
        declared.all_fields_static = node.kind() == "interface_declaration";
        self.class_names.insert(name, class);
        Ok(())
    }

    pub(super) fn add_class(&mut self, name: &'t str, body: Node<'t>, outer: Option<ScopeId>) -> Result<usize> {
        let flatten =
            |member: Node<'t>| if member.kind() == "enum_body_declarations" { children(member) } else { vec![member] };
        let members: Vec<Node<'t>> = children(body).into_iter().flat_map(flatten).collect();
        self.spend(members.len())?;
        let mut methods: FxHashMap<&str, Vec<Node<'t>>> = FxHashMap::default();
        for &member in &members {
            match member.kind() {
                "method_declaration" => methods.entry(self.text_of(field(member, "name"))).or_default().push(member),
                "constructor_declaration" => methods.entry(CONSTRUCTOR).or_default().push(member),
                _ => {}
            }
        }
        let class = self.classes.len();
        let statics = self.open_scope(outer, Some(class));
        let inner: Vec<Node<'t>> = members.iter().copied().filter(|&member| declares_class(member)).collect();
        let (superclass, interfaces) = (None, Vec::new());
        self.classes.push(Class {
            name,
            superclass,
            interfaces,
            members,
            methods,
            statics,
            all_fields_static: false,
            is_initialised: false,
        });
        inner.into_iter().try_for_each(|inner| self.declare_class(inner, statics))?;
        Ok(class)
    }

    /// The class and its superclasses in the text.
    pub(super) fn lineage(&self, class: usize) -> Vec<usize> {
        const DEEPEST: usize = 10;
        let superclass = |&class: &usize| self.class_names.get(self.classes[class].superclass?).copied();
        std::iter::successors(Some(class), superclass).take(DEEPEST).collect()
    }

    /// The scope of a class's static fields, which are set on first use.
    pub(super) fn statics(&mut self, class: usize) -> Result<ScopeId> {
        let scope = self.classes[class].statics;
        let outer_classes: Vec<usize> = self.enclosing(scope).filter_map(|scope| self.scopes[scope].class).collect();
        for class in outer_classes.into_iter().rev() {
            if !std::mem::replace(&mut self.classes[class].is_initialised, true) {
                let own = self.classes[class].statics;
                self.lineage(class).into_iter().rev().try_for_each(|ancestor| self.initialise(ancestor, own, true))?;
            }
        }
        Ok(scope)
    }

    fn initialise(&mut self, class: usize, scope: ScopeId, statics: bool) -> Result<()> {
        self.spend(self.classes[class].members.len())?;
        for member in self.classes[class].members.clone() {
            let written = modifiers(member, self.text);
            let is_static = self.classes[class].all_fields_static
                || written.contains("static")
                || member.kind() == "static_initializer";
            match member.kind() {
                "field_declaration" | "constant_declaration" if is_static == statics => {
                    // A framework overwrites an injected field's initial value.
                    self.declare_variables(
                        member,
                        scope,
                        !written.contains("@Value") && !written.contains("@ConfigProperty"),
                    )?;
                }
                "static_initializer" | "block" if is_static == statics => drop(self.execute(member, scope)?),
                _ => {}
            }
        }
        Ok(())
    }

    pub(super) fn static_field(&mut self, class: &str, name: &str) -> Result<Option<Value<'t>>> {
        let Some(&declared) = self.class_names.get(class) else { return Ok(kafka::constant(class, name)) };
        let scope = self.statics(declared)?;
        Ok(self.scopes[scope].variables.get(name).map(|variable| variable.value.clone()))
    }

    /// A new object whose fields have their initial values.
    pub(super) fn allocate(&mut self, class: usize) -> Result<ScopeId> {
        let statics = self.statics(class)?;
        let object = self.open_scope(Some(statics), Some(class));
        self.lineage(class).into_iter().rev().try_for_each(|ancestor| self.initialise(ancestor, object, false))?;
        Ok(object)
    }

    pub(super) fn construct(
        &mut self,
        class: usize,
        object: ScopeId,
        arguments: Vec<Value<'t>>,
        at: Node<'t>,
    ) -> Result<()> {
        let constructors = self.overloads(class, CONSTRUCTOR, arguments.len());
        if constructors.is_empty() {
            return self.hand_to_unknown_code(&arguments, self.classes[class].name, line(at), false);
        }
        self.call_overloads(&constructors, object, arguments, line(at)).map(drop)
    }

    /// The nearest class's methods of this name that take so many arguments.
    pub(super) fn overloads(&self, class: usize, name: &str, arguments: usize) -> Vec<Node<'t>> {
        let fits = |method: &Node<'t>| {
            let parameters = parameters(*method, self.text);
            let is_variadic = parameters.last().is_some_and(|last| last.is_variadic);
            method.child_by_field_name("body").is_some()
                && (parameters.len() == arguments || is_variadic && parameters.len() <= arguments + 1)
        };
        let candidates = |class: usize| {
            Some(self.classes[class].methods.get(name)?.iter().copied().filter(fits).collect::<Vec<_>>())
        };
        self.lineage(class).into_iter().filter_map(candidates).find(|found| !found.is_empty()).unwrap_or_default()
    }
}
