//! Bounds what a formula's own macros expand to.
//!
//! KaTeX counts expansions, but not their size. After `\def\d#1{#1#1}`, thirty of them,
//! `\d{\d{…}}`, make a billion tokens. So each macro that a formula defines is at once replaced by
//! a function that expands it in the same way, and pays for the result from a budget.

use std::cell::Cell;
use std::sync::Arc;

use katex::define_function::{FunctionContext, FunctionHandler, FunctionSpec};
use katex::macro_expander::MacroMap;
use katex::macros::builtins::BUILTIN_MACROS;
use katex::macros::{MacroContextInterface, MacroDefinition, MacroExpansion, MacroExpansionResult};
use katex::parser::parse_node::ParseNode;
use katex::types::{ParseErrorKind, Token};
use katex::{KatexContext, ParseError};

/// What all the macros of one formula may add to it.
pub const MAX_EXPANDED_BYTES: usize = 8000;

/// Where KaTeX's own `\def` is kept. No formula can spell a name with a space.
const UNMETERED_DEF: &str = "unmetered def";

thread_local! {
    /// What is left for the formula in hand; `None` once it is overdrawn. KaTeX's handlers are
    /// plain functions, which can carry no state.
    static BUDGET: Cell<Option<usize>> = const { Cell::new(None) };
}

/// Runs `render` with a full budget. `None` if that was not enough.
pub fn within_budget<T>(render: impl FnOnce() -> T) -> Option<T> {
    BUDGET.set(Some(MAX_EXPANDED_BYTES));
    let rendered = render();
    BUDGET.get().map(|_| rendered)
}

/// KaTeX, with `\def` and its kin metered.
pub fn metered_context() -> KatexContext {
    let mut context = KatexContext::default();
    let unmetered = Arc::clone(&context.functions["\\def"]);
    let metered = Arc::new(FunctionSpec { handler: Some(def), ..(*unmetered).clone() });
    for name in ["\\def", "\\gdef", "\\edef", "\\xdef"] {
        context.functions.insert(name.into(), Arc::clone(&metered));
    }
    context.functions.insert(UNMETERED_DEF.into(), unmetered);
    context
}

/// Replacements for those of KaTeX's macros that define others, or that print to the terminal.
pub fn overrides() -> MacroMap {
    let mut macros = MacroMap::default();
    for name in ["\\newcommand", "\\renewcommand", "\\providecommand"] {
        macros.insert(name.into(), new_command(name));
    }
    for name in ["\\message", "\\errmessage", "\\show"] {
        macros.insert(name.into(), MacroDefinition::StaticStr("\\@firstoftwo{}"));
    }
    // amsmath has it, and KaTeX has not.
    macros.insert("\\hdots".into(), MacroDefinition::StaticStr("\\ldots"));
    macros
}

fn def(
    call: FunctionContext,
    arguments: Vec<ParseNode>,
    optional: Vec<Option<ParseNode>>,
) -> Result<ParseNode, ParseError> {
    let parser = call.parser;
    let unmetered: Option<FunctionHandler> = parser.ctx.functions[UNMETERED_DEF].handler;
    let name = parser.gullet.future_mut()?;
    let is_global = matches!(call.func_name, "\\gdef" | "\\xdef");
    let call = FunctionContext { parser: &mut *parser, ..call };
    let node = unmetered.expect("KaTeX handles \\def")(call, arguments, optional)?;
    meter(&mut parser.gullet, name.text(), is_global);
    Ok(node)
}

/// In `\newcommand{\a}…`, the name can be seen only by taking it. So it is taken and put back
/// without its braces, behind a second macro that looks at it and lets KaTeX define it.
fn new_command(command: &'static str) -> MacroDefinition {
    let define_and_meter = move |expander: &mut dyn MacroContextInterface| {
        let name = expander.future_mut()?;
        if let MacroDefinition::StaticFunction(define) = &BUILTIN_MACROS[command] {
            define(expander)?;
        }
        meter(expander, name.text(), false);
        Ok(MacroExpansionResult::Empty)
    };
    MacroDefinition::Function(Arc::new(move |expander| {
        let [name] = &expander.consume_arg(None)?.tokens[..] else {
            return Err(ParseError::new(ParseErrorKind::ExpectedControlSequence));
        };
        // No formula can spell this name, and in an error it reads as the command.
        let second = format!("{command} ");
        let definition = MacroDefinition::Function(Arc::new(define_and_meter));
        expander.macros_mut().set(&second, Some(definition), false);
        Ok(expansion_of(vec![name.clone(), Token::new(second, None)]))
    }))
}

/// Replaces the macro that has just been defined as `name`.
fn meter(expander: &mut dyn MacroContextInterface, name: &str, is_global: bool) {
    let Some(MacroDefinition::Expansion(definition)) = expander.macros().get(name).cloned() else {
        return;
    };
    // One token for another grows nothing, and KaTeX reads some of those as flags.
    if definition.num_args > 0 || definition.tokens.len() > 1 {
        let metered = Arc::new(move |expander: &mut dyn MacroContextInterface| {
            let tokens = expand(&definition, expander);
            tokens.map(expansion_of).ok_or(ParseError::new(ParseErrorKind::MacroDefinitionMismatch))
        });
        expander.macros_mut().set(name, Some(MacroDefinition::Function(metered)), is_global);
    }
}

/// Takes a macro's arguments, and puts them into its body. KaTeX keeps tokens last first.
fn expand(
    definition: &MacroExpansion,
    expander: &mut dyn MacroContextInterface,
) -> Option<Vec<Token>> {
    let delimiters = |index: usize| definition.delimiters.as_ref()?.get(index);
    for expected in delimiters(0).into_iter().flatten() {
        expander.pop_token().ok().filter(|token| token.text() == expected)?;
    }
    let mut arguments = Vec::new();
    for number in 1..=definition.num_args {
        arguments.push(expander.consume_arg(delimiters(number)).ok()?.tokens);
    }

    let (mut body, mut expanded) = (definition.tokens.iter().rev(), Vec::new());
    while let Some(token) = body.next() {
        let mut tokens = std::slice::from_ref(token);
        if token.text() == "#" && !arguments.is_empty() {
            let number = body.next()?.text();
            if number != "#" {
                tokens = arguments.get(number.parse::<usize>().ok()?.checked_sub(1)?)?;
            }
        }
        let bytes: usize = tokens.iter().map(|token| token.text().len()).sum();
        BUDGET.set(BUDGET.get()?.checked_sub(bytes));
        expanded.extend(tokens.iter().rev().cloned());
    }
    expanded.reverse();
    BUDGET.get().map(|_| expanded)
}

fn expansion_of(tokens: Vec<Token>) -> MacroExpansionResult {
    MacroExpansionResult::Expansion(MacroExpansion { tokens, ..MacroExpansion::default() })
}

#[cfg(test)]
mod tests {
    use crate::parse::to_mathml;

    /// The MathML, without the copy of the source that it carries.
    fn typeset(tex: &str) -> Result<String, String> {
        to_mathml(&format!("$${tex}$$")).map(|mathml| mathml.split("<annotation").take(1).collect())
    }

    #[test]
    fn macros_expand_as_in_tex() {
        for (defined, spelled_out) in [
            (r"\def\sq#1{#1\cdot#1}\sq{a+b}", r"a+b\cdot a+b"),
            (r"\newcommand{\f}[2]{\frac{#2}{#1}}\f{ab}c", r"\frac{c}{ab}"),
            (r"\newcommand\RR{\mathbb R}\renewcommand{\RR}{xy}\RR", "xy"),
            (r"\def\p(#1,#2){#2^{#1}}\p(ab,c)", "c^{ab}"),
            (r"\def\a#1{\def\b##1{#1##1}}\a x\b y", "xy"),
            (r"\def\a{xy}\let\b\a\edef\c{\b z}\def\a{no}\c", "xyz"),
            (r"{\global\def\a{xy}}\a", "{}xy"),
            (r"a\message{b}\show c", "a"),
        ] {
            assert_eq!(typeset(defined).unwrap(), typeset(spelled_out).unwrap(), "{defined}");
        }
        assert!(typeset(r"a\tag{12}").unwrap().contains("(12)"));
    }

    #[test]
    fn no_way_of_defining_a_macro_escapes_the_budget() {
        let nested = format!("{}x{}", r"\d{".repeat(40), "}".repeat(40));
        for tex in [
            format!(r"\def\d#1{{#1#1}}{nested}"),
            format!(r"\newcommand{{\d}}[1]{{#1#1}}{nested}"),
            format!(r"{{\xdef\d#1{{#1#1}}}}{nested}"),
            format!(r"\let\e\def\e\c#1{{#1#1}}\let\d\c{nested}"),
            format!(r"\def\a{{{}}}{}", "x".repeat(2000), r"\a".repeat(900)),
            r"\def\a#1{\a{#1#1}}\a x".to_owned(),
        ] {
            assert!(typeset(&tex).unwrap_err().contains("expand to more than"), "{tex}");
        }
    }

    #[test]
    fn a_parameter_that_does_not_exist_is_an_error() {
        for tex in [r"\def\a#1{#2}\a x", r"\def\a#1{#0}\a x", r"\newcommand\a[99999999999]{}\a"] {
            assert!(typeset(tex).is_err(), "{tex}");
        }
    }
}
