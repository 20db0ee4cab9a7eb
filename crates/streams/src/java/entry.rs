//! Where a paste starts: its bare statements, else `main`, else the methods that nothing in the text calls.

use rustc_hash::FxHashSet;
use tree_sitter::Node;

use super::Machine;
use super::classes::CONSTRUCTOR;
use super::scopes::ScopeId;
use super::syntax::{children, descendants, field, line, modifiers, parameters};
use super::value::Value;
use crate::{Refusal, Result};

impl<'t> Machine<'t> {
    pub(super) fn run_program(&mut self, root: Node<'t>) -> Result<()> {
        // Top-level methods and variables behave as those of a class without a name.
        let script = self.add_class("", root, None)?;
        let statements = self.classes[script].members.clone();
        for &import in statements.iter().filter(|statement| statement.kind() == "import_declaration") {
            self.note_static_import(import);
        }
        self.execute_all(&statements, self.classes[script].statics)?;
        if self.has_topology() {
            return Ok(());
        }

        let declared = 0..self.classes.len();
        for class in declared.clone() {
            if let Some(&[main]) = self.classes[class].methods.get("main").map(Vec::as_slice) {
                let statics = self.statics(class)?;
                self.run_method(main, statics, Vec::new())?;
            }
        }
        if self.has_topology() {
            return Ok(());
        }
        let called = self.called_names(root);
        let mut unannotated_builders = 0;
        declared.into_iter().try_for_each(|class| self.run_uncalled_methods(class, &called, &mut unannotated_builders))
    }

    fn has_topology(&self) -> bool {
        self.plan.step_count() > 0 || self.built.is_some()
    }

    fn note_static_import(&mut self, import: Node<'t>) {
        let path = self.text_of(import).trim_start_matches("import").trim().trim_end_matches(';');
        let mut parts = path.rsplit('.').map(str::trim);
        if let (true, Some(member), Some(class)) = (path.starts_with("static"), parts.next(), parts.next()) {
            self.static_imports.push((class, member));
        }
    }

    /// Calls from `main` do not count: it has run, and reached no topology.
    fn called_names(&self, root: Node<'t>) -> FxHashSet<&'t str> {
        let mains: Vec<_> =
            self.classes.iter().filter_map(|class| class.methods.get("main")).flatten().map(Node::byte_range).collect();
        let callee = |node: Node<'t>| match node.kind() {
            "method_invocation" => Some(field(node, "name")),
            "method_reference" => children(node).pop(),
            _ => None,
        };
        let outside_main = |name: &Node<'t>| !mains.first().is_some_and(|main| main.contains(&name.start_byte()));
        descendants(root).filter_map(callee).filter(outside_main).map(|name| self.text_of(name)).collect()
    }

    fn run_uncalled_methods(
        &mut self,
        class: usize,
        called: &FxHashSet<&str>,
        unannotated_builders: &mut usize,
    ) -> Result<()> {
        let is_entry = |method: &Node<'t>| {
            let name = self.text_of(field(*method, "name"));
            method.kind() == "method_declaration"
                && name != "main"
                && (!called.contains(name) || modifiers(*method, self.text).contains("@Bean"))
        };
        let entries: Vec<Node<'t>> = self.classes[class].members.iter().copied().filter(is_entry).collect();
        let mentions_builder =
            self.classes[class].members.iter().any(|&member| self.text_of(member).contains("StreamsBuilder"));
        if entries.is_empty() && !mentions_builder {
            return Ok(());
        }
        let object = self.make_as_a_framework_would(class)?;
        for method in entries {
            let steps_before = self.plan.step_count();
            let arguments = self.injected_arguments(method);
            self.run_method(method, object, arguments)?;
            let is_annotated = ["@Bean", "@Autowired", "@PostConstruct", "@Inject"]
                .iter()
                .any(|name| modifiers(method, self.text).contains(name));
            if self.plan.step_count() > steps_before {
                *unannotated_builders += usize::from(!is_annotated);
                if *unannotated_builders > 0 && steps_before > 0 {
                    let message = "More than one method here builds a topology, and nothing shows which of them are called. Paste one, or the code that calls them.";
                    return Err(Refusal::cannot_tell(message).at(line(method)));
                }
            }
        }
        Ok(())
    }

    fn make_as_a_framework_would(&mut self, class: usize) -> Result<ScopeId> {
        let object = self.allocate(class)?;
        match self.classes[class].methods.get(CONSTRUCTOR).cloned().unwrap_or_default().as_slice() {
            [] => {}
            &[constructor] => drop(self.run_method(constructor, object, Vec::new())?),
            several => {
                for &constructor in several {
                    self.in_doubt("choice among constructors", line(constructor), |machine| {
                        machine.run_method(constructor, object, Vec::new())
                    })?;
                }
            }
        }
        Ok(object)
    }

    /// A parameter that is named after an earlier bean gets that bean, unless an annotation picks another.
    fn injected_arguments(&self, method: Node<'t>) -> Vec<Value<'t>> {
        let by_name = !self.text_of(field(method, "parameters")).contains('@');
        let argument = |name: &str| {
            self.beans.get(name).filter(|_| by_name).cloned().unwrap_or_else(|| Value::unknown(name, None))
        };
        parameters(method, self.text).iter().map(|parameter| argument(parameter.name)).collect()
    }
}
