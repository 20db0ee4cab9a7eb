//! Where a paste starts: its bare statements, else `main`, else the methods that nothing in the text calls.

use rustc_hash::FxHashSet;
use tree_sitter::Node;

use super::Machine;
use super::classes::CONSTRUCTOR;
use super::scopes::ScopeId;
use super::syntax::{children, descendants, field, line, modifiers, parameters};
use super::value::Value;
use crate::{Refusal, Result};

/// What the text calls, as far as its syntax shows.
#[derive(Default)]
struct Mentions<'t> {
    /// Pairs of receiver and method. The receiver is empty for `this`.
    calls: FxHashSet<(&'t str, &'t str)>,
    called_on_something: FxHashSet<&'t str>,
    instantiated: FxHashSet<&'t str>,
}

impl Mentions<'_> {
    /// `builder.build()` is no call to a class's own `build`, unless the text makes objects of that class.
    fn may_call(&self, class: &str, method: &str) -> bool {
        self.calls.contains(&("", method))
            || self.calls.contains(&(class, method))
            || self.instantiated.contains(class) && self.called_on_something.contains(method)
    }
}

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
        let mentions = self.mentions(root);
        let mut unannotated_builders = 0;
        declared
            .into_iter()
            .try_for_each(|class| self.run_uncalled_methods(class, &mentions, &mut unannotated_builders))
    }

    pub(super) fn has_topology(&self) -> bool {
        self.plan.step_count() > 0 || self.built.is_some()
    }

    fn note_static_import(&mut self, import: Node<'t>) {
        let path = self.text_of(import).trim_start_matches("import").trim().trim_end_matches(';');
        let mut parts = path.rsplit('.').map(str::trim);
        if let (true, Some(member), Some(class)) = (path.starts_with("static"), parts.next(), parts.next()) {
            self.static_imports.push((class, member));
        }
    }

    fn mentions(&self, root: Node<'t>) -> Mentions<'t> {
        let main =
            self.classes.iter().find_map(|class| class.methods.get("main")?.first()).map_or(0..0, Node::byte_range);
        let mut mentions = Mentions::default();
        // Calls from `main` do not count: it has run, and reached no topology.
        for node in descendants(root).filter(|node| !main.contains(&node.start_byte())) {
            let (receiver, name) = match node.kind() {
                "method_invocation" => (node.child_by_field_name("object"), field(node, "name")),
                "method_reference" => (node.named_child(0), children(node).pop().unwrap_or(node)),
                "object_creation_expression" => {
                    mentions.instantiated.extend(self.declared_type(node));
                    continue;
                }
                _ => continue,
            };
            let receiver = receiver.filter(|receiver| receiver.kind() != "this");
            mentions.calls.insert((
                receiver
                    .map_or("", |receiver| if receiver.kind() == "identifier" { self.text_of(receiver) } else { "?" }),
                self.text_of(name),
            ));
            mentions.called_on_something.extend(receiver.map(|_| self.text_of(name)));
        }
        mentions
    }

    fn run_uncalled_methods(
        &mut self,
        class: usize,
        mentions: &Mentions<'t>,
        unannotated_builders: &mut usize,
    ) -> Result<()> {
        let is_entry = |method: &Node<'t>| {
            let name = self.text_of(field(*method, "name"));
            method.kind() == "method_declaration"
                && name != "main"
                && (!mentions.may_call(self.classes[class].name, name)
                    || modifiers(*method, self.text).contains("@Bean"))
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
            self.run_injected(method, class, object)?;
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

    /// A parameter that is named after a bean of this class gets that bean, unless an annotation picks another.
    fn run_injected(&mut self, method: Node<'t>, class: usize, object: ScopeId) -> Result<Value<'t>> {
        if let Some(bean) = self.beans.get(self.text_of(field(method, "name"))) {
            return Ok(bean.clone());
        }
        let by_name = !self.text_of(field(method, "parameters")).contains("@Qualifier");
        let mut arguments = Vec::new();
        for parameter in parameters(method, self.text) {
            let namesakes = self.classes[class].methods.get(parameter.name).into_iter().flatten().copied();
            let bean = namesakes.filter(|_| by_name).find(|&bean| modifiers(bean, self.text).contains("@Bean"));
            arguments.push(match bean {
                Some(bean) => self.nested(bean, |machine| machine.run_injected(bean, class, object))?,
                None => Value::unknown(parameter.name, None),
            });
        }
        self.run_method(method, object, arguments)
    }
}
