//! Where a paste starts: its bare statements, else `main`, else the methods that nothing in the text calls.

use rustc_hash::FxHashSet;
use tree_sitter::Node;

use super::Machine;
use super::classes::{CONSTRUCTOR, declares_class};
use super::scopes::ScopeId;
use super::syntax::{Parameter, children, descendants, field, line, modifiers, parameters};
use super::value::{Value, is_dsl_type};
use crate::{Refusal, Result, limits};

const COMPONENTS: &[&str] = &["@Component", "@Service", "@Configuration", "@SpringBootApplication"];

/// What the text calls, as far as its syntax shows.
#[derive(Default)]
struct Mentions<'t> {
    /// Pairs of receiver and method. The receiver is empty where it is `this` and the method is declared elsewhere.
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
        let extended: FxHashSet<&str> = self.classes.iter().filter_map(|class| class.superclass).collect();
        for class in declared {
            // A mere base class has its methods run on its subclasses.
            let written = self.class_modifiers(class);
            let is_base = extended.contains(self.classes[class].name)
                && (written.contains("abstract") || !COMPONENTS.iter().any(|name| written.contains(name)));
            if !is_base {
                self.run_uncalled_methods(class, &mentions, &mut unannotated_builders)?;
            }
        }
        Ok(())
    }

    pub(super) fn class_modifiers(&self, class: usize) -> &'t str {
        self.classes[class].declaration.map_or("", |declaration| modifiers(declaration, self.text))
    }

    fn is_called_by_framework(&self, method: Node<'t>) -> bool {
        ["@Bean", "@Autowired", "@PostConstruct", "@Inject"]
            .iter()
            .any(|name| modifiers(method, self.text).contains(name))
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
        let mut around: Vec<Node<'t>> = Vec::new();
        // Calls from `main` do not count: it has run, and reached no topology.
        for node in descendants(root).filter(|node| !main.contains(&node.start_byte())) {
            while around.pop_if(|class| class.end_byte() <= node.start_byte()).is_some() {}
            around.extend(declares_class(node).then_some(node));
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
            // A class that calls its own method calls no namesake in another class.
            let own = around.last().map(|&class| self.text_of(field(class, "name"))).filter(|class| {
                self.class_names
                    .get(class)
                    .is_some_and(|&class| self.classes[class].methods.contains_key(self.text_of(name)))
            });
            let owner = match receiver {
                None => own.unwrap_or_default(),
                Some(receiver) if receiver.kind() == "identifier" => self.text_of(receiver),
                Some(_) => "?",
            };
            mentions.calls.insert((owner, self.text_of(name)));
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
        let lineage = self.lineage(class);
        let mut entries = Vec::new();
        for (generation, &ancestor) in lineage.iter().enumerate().rev() {
            for method in self.classes[ancestor].members.clone() {
                self.spend(1)?;
                if method.kind() != "method_declaration" {
                    continue;
                }
                self.spend_on_signature(method)?;
                let name = self.text_of(field(method, "name"));
                let is_called = lineage.iter().any(|&class| mentions.may_call(self.classes[class].name, name));
                let namesakes: Vec<Node<'t>> = lineage[..generation]
                    .iter()
                    .filter_map(|&subclass| self.classes[subclass].methods.get(name))
                    .flatten()
                    .copied()
                    .collect();
                if name != "main"
                    && (!is_called || self.is_called_by_framework(method))
                    && !self.is_overridden(method, &namesakes)?
                {
                    entries.push(method);
                }
            }
        }
        let mentions_builder =
            self.classes[class].members.iter().any(|&member| self.text_of(member).contains("StreamsBuilder"));
        if entries.is_empty() && !mentions_builder {
            return Ok(());
        }
        let object = self.make_as_a_framework_would(class)?;
        for method in entries {
            let steps_before = self.plan.step_count();
            self.run_injected(method, class, object)?;
            if self.plan.step_count() > steps_before {
                *unannotated_builders += usize::from(!self.is_called_by_framework(method));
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
            [] => {
                let at = self.classes[class].declaration.or(self.classes[class].members.first().copied());
                at.map_or(Ok(()), |at| self.construct_inherited(class, object, Vec::new(), at))?
            }
            &[constructor] => drop(self.run_method(constructor, object, Vec::new())?),
            several => {
                self.lineage(class).into_iter().rev().try_for_each(|class| self.initialise_fields(class, object))?;
                for &constructor in several {
                    self.in_doubt("choice among constructors", line(constructor), |machine| {
                        machine.run_method(constructor, object, Vec::new())
                    })?;
                }
            }
        }
        Ok(object)
    }

    fn run_injected(&mut self, method: Node<'t>, class: usize, object: ScopeId) -> Result<Value<'t>> {
        if let Some((_, bean)) = self.beans.get(self.text_of(field(method, "name"))).filter(|bean| bean.0 == method) {
            return Ok(bean.clone());
        }
        self.spend_on_signature(method)?;
        let mut arguments = Vec::new();
        for parameter in parameters(method, self.text) {
            arguments.push(
                match self.bean_for(&parameter, method, class).map_err(|refusal| refusal.at(line(method)))? {
                    Some(bean) => self.nested(bean, |machine| machine.run_injected(bean, class, object))?,
                    None => self.injected(parameter.name, parameter.type_name, parameter.modifiers, object),
                },
            );
        }
        let steps_before = self.plan.step_count();
        let value = self.run_method(method, object, arguments)?;
        if self.plan.step_count() > steps_before {
            self.require_same_conditions(method, class)?;
        }
        Ok(value)
    }

    /// The bean of this class that has the parameter's name, or else the only stream or table of its type.
    fn bean_for(&mut self, parameter: &Parameter<'t>, method: Node<'t>, class: usize) -> Result<Option<Node<'t>>> {
        let by_name = !parameter.modifiers.contains("@Qualifier") && !parameter.modifiers.contains("@Value");
        let is_dsl = parameter.type_name.is_some_and(is_dsl_type);
        let lineage = self.lineage(class);
        let mut candidates = Vec::new();
        for owner in if is_dsl { (0..self.classes.len()).collect() } else { lineage.clone() } {
            let methods = if is_dsl {
                self.classes[owner].members.clone()
            } else {
                self.classes[owner].methods.get(parameter.name).cloned().unwrap_or_default()
            };
            self.spend(1 + methods.len())?;
            for bean in methods.into_iter().filter(|&bean| bean != method && bean.kind() == "method_declaration") {
                self.spend_on_signature(bean)?;
                if modifiers(bean, self.text).contains("@Bean")
                    && (!is_dsl || self.declared_type(bean) == parameter.type_name)
                {
                    candidates.push((bean, self.text_of(field(bean, "name")), by_name && lineage.contains(&owner)));
                }
            }
        }
        let fitting =
            candidates.iter().find(|&&(_, name, fits)| fits && (name == parameter.name || candidates.len() == 1));
        if fitting.is_none() && is_dsl && candidates.iter().any(|(_, name, _)| !self.beans.contains_key(name)) {
            return Err(Refusal::cannot_tell(format!(
                "Spring first builds the bean that `{}` gets, and the model cannot tell which that is.",
                parameter.name
            )));
        }
        Ok(fitting.map(|&(bean, ..)| bean))
    }

    /// Parts of a topology under different profiles or conditions may never run together.
    fn require_same_conditions(&mut self, method: Node<'t>, class: usize) -> Result<()> {
        let written = [self.class_modifiers(class), modifiers(method, self.text)];
        self.spend(written[0].len() / limits::BYTES_PER_STEP)?;
        let conditions: Vec<&str> = written
            .into_iter()
            .flat_map(|written| written.split('@'))
            .filter(|annotation| annotation.starts_with("Profile") || annotation.starts_with("Conditional"))
            .map(|annotation| annotation.rsplit_once(')').map_or(annotation, |(head, _)| head))
            .collect();
        if *self.conditions.get_or_insert_with(|| conditions.clone()) == conditions {
            return Ok(());
        }
        let message = "Which of these methods run depends on `@Profile` or `@Conditional`. Paste those that are active together, without it.";
        Err(Refusal::cannot_tell(message).at(line(method)))
    }
}
