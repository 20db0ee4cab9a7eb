//! Runs just enough Java to see which DSL calls it makes.
//!
//! Whatever the text does not show is an unknown value. Code that may or may not run is evaluated "in doubt".
//! Either is harmless until it touches the topology, and then the answer is "cannot tell".

mod calls;
mod classes;
mod entry;
mod expressions;
mod jdk;
mod kafka;
mod scopes;
mod stand_ins;
mod statements;
mod syntax;
mod unknowns;
mod value;

use rustc_hash::{FxHashMap, FxHashSet};
use tree_sitter::Node;

use crate::dsl::{Optimisations, Plan};
use crate::{Name, Operation, Refusal, Result, Settings, Topology, limits};
use classes::Class;
use scopes::Scope;
use value::{Collection, Value};

/// What running the source produced.
pub struct Program {
    pub topology: Topology,
    pub settings: Settings,
    pub optimisations: Optimisations,
    pub operations: Vec<Operation>,
    pub stand_ins: Vec<Name>,
}

pub fn run(source: &str, settings: &Settings) -> Result<Program> {
    let text = syntax::prepare(source);
    let tree = syntax::parse(&text)?;
    let mut machine = Machine { text: &text, given_settings: settings.clone(), ..Machine::default() };
    machine.run_program(tree.root_node())?;
    machine.finish()
}

#[derive(Default)]
struct Machine<'t> {
    text: &'t str,
    // Values refer to these by index, so cycles among them leak nothing.
    scopes: Vec<Scope<'t>>,
    classes: Vec<Class<'t>>,
    collections: Vec<Collection<'t>>,

    class_names: FxHashMap<&'t str, usize>,
    /// Names that more than one class has.
    shared_class_names: FxHashSet<&'t str>,
    constructor_classes: FxHashMap<Node<'t>, usize>,
    /// Pairs of object and class whose field initialisers have run.
    initialised: FxHashSet<(usize, usize)>,
    /// Pairs of class and member, the latter `*` for all.
    static_imports: Vec<(&'t str, &'t str)>,
    /// Spring calls a `@Bean` method once, however often it is asked for.
    beans: FxHashMap<&'t str, (Node<'t>, Value<'t>)>,
    /// The `@Profile` and `@Conditional` annotations under which the topology is built.
    conditions: Option<Vec<&'t str>>,
    running_methods: Vec<Node<'t>>,
    doubt: Option<Doubt>,
    /// Undeclared names that unknown code could reach, in case one turns out to be the builder. Empty stands for any.
    escaped_names: FxHashMap<Name, u32>,
    /// For each label, the number given to each hash of an origin.
    origins: FxHashMap<Name, FxHashMap<u64, usize>>,
    /// Counts what can make the same code give another result, such as assignments to fields.
    changes: usize,
    /// How often a method such as `append` has been called on each unknown object.
    versions: FxHashMap<Name, usize>,
    depth: usize,
    steps: usize,

    given_settings: Settings,
    /// The configuration that the code starts its application with.
    started_with: Option<Value<'t>>,
    builder: Option<Name>,
    plan: Plan,
    built: Option<(Topology, Optimisations)>,
    operations: Vec<Operation>,
    stand_ins: Vec<Name>,
}

/// Why the code being evaluated may run any number of times.
#[derive(Clone, Copy)]
struct Doubt {
    cause: &'static str,
    line: u32,
}

impl<'t> Machine<'t> {
    fn text_of(&self, node: Node<'_>) -> &'t str {
        &self.text[node.byte_range()]
    }

    fn spend(&mut self, steps: usize) -> Result<()> {
        self.steps += steps;
        if self.steps > limits::EVALUATION_STEPS {
            let limit = limits::EVALUATION_STEPS;
            return Err(Refusal::too_large(format!(
                "The limit is {limit} evaluation steps, with helper methods counted at each call."
            )));
        }
        Ok(())
    }

    /// Charges for reading a declaration up to its body.
    fn spend_on_signature(&mut self, declaration: Node<'_>) -> Result<()> {
        let end = declaration.child_by_field_name("body").map_or(declaration.end_byte(), |body| body.start_byte());
        self.spend((end - declaration.start_byte()) / limits::BYTES_PER_STEP)
    }

    /// Runs one level deeper, within the limits, and gives any refusal the node's line.
    fn nested<T>(&mut self, node: Node<'_>, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.depth += 1;
        let result = if self.depth > limits::NESTING {
            Err(Refusal::too_large(format!("The limit is {} levels of nested code and helper calls.", limits::NESTING)))
        } else {
            // Comments are children too, and passing over them takes time.
            self.spend(1 + node.named_child_count() / 8).and_then(|()| work(self))
        };
        self.depth -= 1;
        result.map_err(|refusal| refusal.at(syntax::line(node)))
    }

    fn in_doubt<T>(&mut self, cause: &'static str, line: u32, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let outer = self.doubt;
        self.doubt.get_or_insert(Doubt { cause, line });
        let result = work(self);
        self.doubt = outer;
        result
    }

    fn require_certainty(&self) -> Result<()> {
        match self.doubt {
            None => Ok(()),
            Some(Doubt { cause, line }) => Err(Refusal::cannot_tell(format!(
                "The topology depends on this {cause}, which the model does not follow. Write out the calls that it makes."
            ))
            .at(line)),
        }
    }
}
