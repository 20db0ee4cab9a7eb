//! Statements. Loops and conditions are never followed: their bodies are evaluated once, in doubt.

use tree_sitter::Node;

use super::classes::declares_class;
use super::scopes::ScopeId;
use super::syntax::{children, field, line, modifiers, simple_type_name};
use super::value::Value;
use super::{Doubt, Machine};
use crate::{Result, limits};

/// How a statement ends.
pub enum Flow<'t> {
    Continues,
    Returns(Value<'t>),
    Throws,
    /// It may have returned, so the rest of the method is in doubt.
    MayReturn(Doubt),
}

impl<'t> Machine<'t> {
    pub(super) fn execute(&mut self, node: Node<'t>, scope: ScopeId) -> Result<Flow<'t>> {
        self.nested(node, |machine| machine.execute_by_kind(node, scope))
    }

    fn execute_by_kind(&mut self, node: Node<'t>, scope: ScopeId) -> Result<Flow<'t>> {
        match node.kind() {
            "block" | "constructor_body" | "static_initializer" | "finally_clause" | "synchronized_statement" => {
                let inner = self.open_scope(Some(scope), None);
                return self.execute_all(&children(node), inner);
            }
            "if_statement" | "switch_expression" | "switch_block" | "switch_rule" | "switch_block_statement_group" => {
                return self.execute_in_doubt("condition", node, scope);
            }
            "for_statement" | "enhanced_for_statement" | "while_statement" | "do_statement" | "labeled_statement" => {
                return self.execute_in_doubt("loop", node, scope);
            }
            "try_statement" | "try_with_resources_statement" => return self.execute_try(node, scope),
            "return_statement" | "yield_statement" => return self.execute_return(node, scope),
            "throw_statement" => return Ok(if self.doubt.is_some() { Flow::Continues } else { Flow::Throws }),
            "local_variable_declaration" => self.declare_variables(node, scope, true)?,
            "expression_statement" => self.evaluate_all(&children(node), scope).map(drop)?,
            "explicit_constructor_invocation" => self.call_other_constructor(node, scope)?,
            "import_declaration"
            | "package_declaration"
            | "method_declaration"
            | "break_statement"
            | "continue_statement"
            | ";" => {}
            _ if declares_class(node) => {
                let name = self.text_of(field(node, "name"));
                let is_declared = self.shared_class_names.contains(name)
                    || self.class_names.get(name).is_some_and(|&class| self.classes[class].declaration == Some(node));
                if !is_declared {
                    self.declare_class(node, scope)?;
                }
            }
            _ => self.evaluate(node, scope).map(drop)?,
        }
        Ok(Flow::Continues)
    }

    pub(super) fn execute_all(&mut self, statements: &[Node<'t>], scope: ScopeId) -> Result<Flow<'t>> {
        for (index, &statement) in statements.iter().enumerate() {
            match self.execute(statement, scope)? {
                Flow::Continues => {}
                Flow::MayReturn(doubt) => {
                    let rest = &statements[index + 1..];
                    self.in_doubt(doubt.cause, doubt.line, |machine| {
                        rest.iter().try_for_each(|&next| machine.execute(next, scope).map(drop))
                    })?;
                    return Ok(Flow::MayReturn(doubt));
                }
                ended => return Ok(ended),
            }
        }
        Ok(Flow::Continues)
    }

    pub(super) fn execute_in_doubt(&mut self, cause: &'static str, node: Node<'t>, scope: ScopeId) -> Result<Flow<'t>> {
        let inner = self.open_scope(Some(scope), None);
        self.in_doubt(cause, line(node), |machine| {
            if node.kind() != "enhanced_for_statement" {
                return machine.execute_all(&children(node), inner);
            }
            let items = machine.evaluate(field(node, "value"), inner)?;
            if machine.can_shape_topology(&items) {
                machine.require_certainty()?;
            }
            let name = machine.text_of(field(node, "name"));
            machine.declare(inner, name, machine.declared_type(node), Value::unknown(name, None));
            machine.execute(field(node, "body"), inner)
        })
    }

    /// Nothing is taken to throw, so `catch` clauses never run.
    fn execute_try(&mut self, node: Node<'t>, scope: ScopeId) -> Result<Flow<'t>> {
        let inner = self.open_scope(Some(scope), None);
        for resource in node.child_by_field_name("resources").map(children).unwrap_or_default() {
            self.declare_variable(resource, resource, inner, true)?;
        }
        let flow = self.execute(field(node, "body"), inner)?;
        if let Some(finally) = children(node).pop().filter(|last| last.kind() == "finally_clause") {
            self.execute(finally, scope)?;
        }
        Ok(flow)
    }

    fn execute_return(&mut self, node: Node<'t>, scope: ScopeId) -> Result<Flow<'t>> {
        let value = self.evaluate_all(&children(node), scope)?.pop().unwrap_or(Value::Null);
        if self.can_shape_topology(&value) {
            self.require_certainty()?;
        }
        // Leaving `main` before anything is built, as after printing the usage, gives no other topology.
        let is_in_main = matches!(self.running_methods[..], [only] if self.text_of(field(only, "name")) == "main");
        Ok(match self.doubt {
            Some(_) if is_in_main && !self.has_topology() => Flow::Continues,
            Some(doubt) => Flow::MayReturn(doubt),
            None => Flow::Returns(value),
        })
    }

    pub(super) fn declared_type(&self, declaration: Node<'t>) -> Option<&'t str> {
        declaration.child_by_field_name("type").map(|written| simple_type_name(self.text_of(written)))
    }

    pub(super) fn declare_variables(&mut self, declaration: Node<'t>, scope: ScopeId, initialise: bool) -> Result<()> {
        let mut declarators = children(declaration).into_iter().filter(|child| child.kind() == "variable_declarator");
        declarators.try_for_each(|declarator| self.declare_variable(declarator, declaration, scope, initialise))
    }

    fn declare_variable(
        &mut self,
        declarator: Node<'t>,
        declaration: Node<'t>,
        scope: ScopeId,
        initialise: bool,
    ) -> Result<()> {
        let Some(name) = declarator.child_by_field_name("name").map(|name| self.text_of(name)) else { return Ok(()) };
        let type_name = self.declared_type(declaration);
        let value = match declarator.child_by_field_name("value").filter(|_| initialise) {
            Some(expression) => self.evaluate(expression, scope)?,
            None => {
                let written = modifiers(declaration, self.text);
                self.spend(written.len() / limits::BYTES_PER_STEP)?;
                self.injected(name, type_name, written, scope)
            }
        };
        self.declare(scope, name, type_name, value);
        Ok(())
    }

    fn call_other_constructor(&mut self, node: Node<'t>, scope: ScopeId) -> Result<()> {
        let arguments = self.evaluate_all(&children(field(node, "arguments")), scope)?;
        let class = self.running_methods.last().and_then(|method| self.constructor_classes.get(method));
        let (Some((object, _)), Some(&class)) = (self.this(scope), class) else { return Ok(()) };
        if field(node, "constructor").kind() == "super" {
            self.construct_inherited(class, object, arguments, node)
        } else {
            self.construct(class, object, arguments, node)
        }
    }
}
