//! Classes declared in the text: their fields, objects and methods.

use rustc_hash::FxHashMap;
use tree_sitter::Node;

use super::scopes::ScopeId;
use super::syntax::{children, field, line, modifiers, parameters, simple_type_name};
use super::value::Value;
use super::{Machine, kafka};
use crate::{Refusal, Result, limits};

/// Constructors are filed among the methods, under a name that no method can have.
pub const CONSTRUCTOR: &str = "new";

pub struct Class<'t> {
    pub name: &'t str,
    pub declaration: Option<Node<'t>>,
    pub superclass: Option<&'t str>,
    pub interfaces: Vec<&'t str>,
    pub members: Vec<Node<'t>>,
    pub methods: FxHashMap<&'t str, Vec<Node<'t>>>,
    pub statics: ScopeId,
    all_fields_static: bool,
    is_initialised: bool,
}

impl Class<'_> {
    pub fn is_record(&self) -> bool {
        self.declaration.is_some_and(|node| node.kind() == "record_declaration")
    }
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
        declared.declaration = Some(node);
        if self.class_names.insert(name, class).is_some() {
            self.shared_class_names.insert(name);
        }
        Ok(())
    }

    pub(super) fn class_named(&self, name: &str) -> Result<Option<usize>> {
        if self.shared_class_names.contains(name) {
            return Err(Refusal::cannot_tell(format!("More than one class here is named `{name}`. Rename one.")));
        }
        Ok(self.class_names.get(name).copied())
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
        self.constructor_classes.extend(methods.get(CONSTRUCTOR).into_iter().flatten().map(|&method| (method, class)));
        let statics = self.open_scope(outer, Some(class));
        let inner: Vec<Node<'t>> = members.iter().copied().filter(|&member| declares_class(member)).collect();
        let (superclass, interfaces) = (None, Vec::new());
        self.classes.push(Class {
            name,
            declaration: None,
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
        self.spend(self.class_modifiers(class).len() / limits::BYTES_PER_STEP)?;
        let is_bound = !statics && self.class_modifiers(class).contains("@ConfigurationProperties");
        for member in self.classes[class].members.clone() {
            let written = modifiers(member, self.text);
            self.spend(written.len() / limits::BYTES_PER_STEP)?;
            let is_static = self.classes[class].all_fields_static
                || written.contains("static")
                || member.kind() == "static_initializer";
            match member.kind() {
                "field_declaration" | "constant_declaration" if is_static == statics => {
                    self.require_nothing_hidden(member, scope)?;
                    // A framework overwrites an injected field's initial value.
                    self.declare_variables(
                        member,
                        scope,
                        !written.contains("@Value")
                            && !written.contains("@ConfigProperty")
                            && (!is_bound || written.contains("final")),
                    )?;
                }
                "static_initializer" | "block" if is_static == statics => drop(self.execute(member, scope)?),
                _ => {}
            }
        }
        Ok(())
    }

    /// An object keeps its own and its inherited fields in one scope, which cannot hold two of a name.
    fn require_nothing_hidden(&self, declaration: Node<'t>, scope: ScopeId) -> Result<()> {
        let names = children(declaration).into_iter().filter_map(|declarator| {
            Some(self.text_of(field(declarator, "name"))).filter(|_| declarator.kind() == "variable_declarator")
        });
        let mut hidden =
            names.filter(|&name| name != "serialVersionUID" && self.scopes[scope].variables.contains_key(name));
        match hidden.next().filter(|_| self.declared_type(declaration) != Some("Logger")) {
            Some(name) => Err(Refusal::cannot_tell(format!(
                "`{name}` hides a field of a superclass, which the model does not follow. Rename one."
            ))
            .at(line(declaration))),
            None => Ok(()),
        }
    }

    pub(super) fn static_field(&mut self, class: &str, name: &str) -> Result<Option<Value<'t>>> {
        let Some(declared) = self.class_named(class)? else { return Ok(kafka::constant(class, name)) };
        let scope = self.statics(declared)?;
        Ok(self.scopes[scope].variables.get(name).map(|variable| variable.value.clone()))
    }

    /// A new object. Its fields get their values as it is constructed.
    pub(super) fn allocate(&mut self, class: usize) -> Result<ScopeId> {
        let statics = self.statics(class)?;
        Ok(self.open_scope(Some(statics), Some(class)))
    }

    pub(super) fn initialise_fields(&mut self, class: usize, object: ScopeId) -> Result<()> {
        if self.initialised.insert((object, class)) { self.initialise(class, object, false) } else { Ok(()) }
    }

    pub(super) fn construct(
        &mut self,
        class: usize,
        object: ScopeId,
        arguments: Vec<Value<'t>>,
        at: Node<'t>,
    ) -> Result<()> {
        let constructors = self.overloads(class, CONSTRUCTOR, arguments.len())?;
        if !constructors.is_empty() {
            return self.call_overloads(&constructors, object, arguments, line(at)).map(drop);
        }
        let Some(declaration) = self.classes[class].declaration else {
            return self.construct_inherited(class, object, arguments, at);
        };
        self.construct_inherited(class, object, Vec::new(), at)?;
        if self.classes[class].is_record() {
            self.spend_on_signature(declaration)?;
            let components = parameters(declaration, self.text);
            let is_plain = components.len() == arguments.len()
                && components.iter().all(|component| !component.is_variadic)
                && self.classes[class].members.iter().all(|member| member.kind() != "compact_constructor_declaration");
            if is_plain {
                for (component, value) in components.iter().zip(arguments) {
                    self.declare(object, component.name, component.type_name, value);
                }
                return Ok(());
            }
        }
        self.hand_to_unknown_code(&arguments, self.classes[class].name, line(at), false)
    }

    /// What `super(..)` sets off: the superclass's constructor, and then this class's field initialisers.
    pub(super) fn construct_inherited(
        &mut self,
        class: usize,
        object: ScopeId,
        arguments: Vec<Value<'t>>,
        at: Node<'t>,
    ) -> Result<()> {
        let name = self.classes[class].superclass.unwrap_or("super");
        // A class can extend a namesake from another package.
        match self.class_named(name)?.filter(|&superclass| superclass != class) {
            Some(superclass) => self.nested(at, |machine| machine.construct(superclass, object, arguments, at))?,
            None => self.hand_to_unknown_code(&arguments, name, line(at), false)?,
        }
        self.initialise_fields(class, object)
    }

    /// A constructor that starts with neither `this(..)` nor `super(..)` starts with `super()`.
    pub(super) fn call_implicit_super(&mut self, method: Node<'t>, object: ScopeId) -> Result<()> {
        let Some(&class) = self.constructor_classes.get(&method) else { return Ok(()) };
        let statements = children(field(method, "body"));
        if statements.iter().any(|statement| statement.kind() == "explicit_constructor_invocation") {
            return Ok(());
        }
        self.construct_inherited(class, object, Vec::new(), method)
    }

    /// The methods of this name that take so many arguments, with the inherited ones that are not overridden.
    pub(super) fn overloads(&mut self, class: usize, name: &str, arguments: usize) -> Result<Vec<Node<'t>>> {
        let mut found: Vec<Node<'t>> = Vec::new();
        for class in if name == CONSTRUCTOR { vec![class] } else { self.lineage(class) } {
            let nearer = found.clone();
            for method in self.classes[class].methods.get(name).cloned().unwrap_or_default() {
                self.spend(1)?;
                self.spend_on_signature(method)?;
                let parameters = parameters(method, self.text);
                let is_variadic = parameters.last().is_some_and(|last| last.is_variadic);
                let fits = method.child_by_field_name("body").is_some()
                    && (parameters.len() == arguments || is_variadic && parameters.len() <= arguments + 1);
                if fits && !self.is_overridden(method, &nearer)? {
                    found.push(method);
                }
            }
        }
        Ok(found)
    }

    /// Whether one of these namesakes from subclasses takes the method's place.
    pub(super) fn is_overridden(&mut self, method: Node<'t>, namesakes: &[Node<'t>]) -> Result<bool> {
        let is_type_variable = |name: &str| !name.contains(char::is_lowercase) && name != "[]";
        for &namesake in namesakes {
            self.spend(1)?;
            self.spend_on_signature(method)?;
            self.spend_on_signature(namesake)?;
            let (inherited, own) = (parameters(method, self.text), parameters(namesake, self.text));
            let is_alike = inherited.len() == own.len()
                && inherited.iter().zip(&own).all(|(inherited, own)| {
                    inherited.type_name == own.type_name || inherited.type_name.is_some_and(is_type_variable)
                });
            if is_alike && !modifiers(method, self.text).split_whitespace().any(|word| word == "private") {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
