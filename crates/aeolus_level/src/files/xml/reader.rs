//! Builds elements from quick-xml's events, and says what is wrong in a designer's words.

use super::Element;
use crate::base::{Origin, Problem, excerpt, fold};
use quick_xml::errors::{Error, SyntaxError};
use quick_xml::events::attributes::AttrError;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use regex::{Captures, Regex};
use std::sync::{Arc, LazyLock};
use unicode_normalization::char::is_combining_mark;

const LARGEST_XML_BYTES: usize = 16 << 20;
const DEEPEST_NESTING: usize = 64;
const FIX_AMPERSAND: &str = "write `&amp;` for a plain `&`";
const FIX_TAG: &str = "write tags like `<tag Name=\"value\">`, with straight quotes, and `&lt;` for a plain `<`";

/// A file's top-level elements, as far as the first error.
pub(crate) struct Document {
    pub elements: Vec<Element>,
    pub warnings: Vec<Problem>,
    pub error: Option<Problem>,
}

pub(crate) fn read(file: &str, bytes: &[u8]) -> Document {
    if bytes.len() > LARGEST_XML_BYTES {
        let error = Problem::error(file, "the file is over the limit of 16 MiB for XML; split it");
        return Document { elements: Vec::new(), warnings: Vec::new(), error: Some(error) };
    }
    let mut tree = Tree { file: file.into(), line: 1, top: Element::default(), open: Vec::new(), warnings: Vec::new() };
    let error = tree.parse(&super::decode(bytes)).err();
    while !tree.open.is_empty() {
        tree.close_innermost();
    }
    Document { elements: tree.top.children, warnings: tree.warnings, error }
}

struct Tree {
    file: Arc<str>,
    /// Where the event that is being read starts.
    line: u32,
    top: Element,
    /// The elements that are not closed yet, outermost first, each with its tag as typed.
    open: Vec<(String, Element)>,
    warnings: Vec<Problem>,
}

impl Tree {
    fn parse(&mut self, text: &str) -> Result<(), Problem> {
        let text = text.trim_start_matches('\u{feff}');
        let mut reader = Reader::from_str(text);
        // Tags are paired here, in any letter case.
        reader.config_mut().check_end_names = false;
        reader.config_mut().allow_unmatched_ends = true;
        loop {
            let start = reader.buffer_position() as usize;
            let event = reader.read_event().map_err(|error| self.explain(&error, &text[start..]))?;
            let typed = &text[start..reader.buffer_position() as usize];
            match event {
                Event::Start(tag) => self.open(&tag, typed)?,
                Event::Empty(tag) => self.open(&tag, typed).map(|()| self.close_innermost())?,
                Event::End(tag) => self.close(tag.name().0.trim(), typed)?,
                Event::Text(_) => self.innermost().text += typed,
                Event::CData(data) => self.innermost().text += &data.into_inner(),
                Event::GeneralRef(_) => {
                    let letter = quick_xml::escape::unescape(typed);
                    let letter = letter.map_err(|_| self.invalid(format!("`{}`", excerpt(typed)), FIX_AMPERSAND))?;
                    self.innermost().text += &letter;
                }
                Event::Comment(_) | Event::Decl(_) | Event::PI(_) | Event::DocType(_) => {}
                Event::Eof => return self.open.last().map_or(Ok(()), |unclosed| Err(never_closed(unclosed))),
            }
            self.line += lines_in(typed);
        }
    }

    fn innermost(&mut self) -> &mut Element {
        self.open.last_mut().map_or(&mut self.top, |(_, element)| element)
    }

    fn open(&mut self, tag: &BytesStart, typed: &str) -> Result<(), Problem> {
        if self.open.len() >= DEEPEST_NESTING {
            return Err(self.error(format!("elements are nested over {DEEPEST_NESTING} deep; close some of them")));
        }
        let name = tag.name().0;
        if !is_name(name) {
            return Err(self.invalid(format!("`{}` is no tag", excerpt(first_line(typed))), FIX_TAG));
        }
        let attributes = attributes_of(tag).or_else(|_| attributes_of(&self.with_equals_signs(tag)));
        let origin = Origin { file: self.file.clone(), line: self.line };
        let markup = [typed.to_owned(), String::new()];
        let offset = self.innermost().text.len();
        let mut element =
            Element { tag: fold(tag.local_name().as_ref()), origin, markup, offset, ..Element::default() };
        let fault = match attributes {
            Ok(attributes) => {
                element.attributes = attributes;
                None
            }
            Err(_) if typed[1..].contains('<') => Some(self.has_no_end(typed, ">")),
            Err(error) => Some(self.explain(&error, typed)),
        };
        self.open.push((name.to_owned(), element));
        fault.map_or(Ok(()), Err)
    }

    /// Puts `=` before any quoted value that lacks it, with a warning.
    fn with_equals_signs(&mut self, tag: &BytesStart) -> BytesStart<'static> {
        static ATTRIBUTE: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r#"([\w:.-]+)\s*(=\s*)?("[^"]*"|'[^']*')"#).expect("the pattern is valid"));
        let (name, typed) = (tag.name().0, tag.attributes_raw());
        let mended = ATTRIBUTE.replace_all(typed, |found: &Captures| {
            if found.get(2).is_none() {
                let message = format!("the attribute `{0}` has no equals sign; write `{0}=\"...\"`", &found[1]);
                let line = self.line + lines_in(&typed[..found.get_match().start()]);
                self.warnings.push(Problem::warning(&*self.file, message).on_line(line));
            }
            format!("{}={}", &found[1], &found[3])
        });
        BytesStart::from_content(format!("{name}{mended}"), name.len())
    }

    fn close(&mut self, tag: &str, typed: &str) -> Result<(), Problem> {
        let matches = |(opened, _): &(String, Element)| fold(opened) == fold(tag);
        match &mut self.open[..] {
            [] => Err(self.error(format!("`</{}>` closes nothing; remove it", excerpt(tag)))),
            [.., last] if matches(last) => {
                last.1.markup[1] = typed.to_owned();
                self.close_innermost();
                Ok(())
            }
            // In `<a>1<a>` the second tag lacks its slash, and the first is the one unclosed.
            [outer @ .., last] if outer.iter().any(matches) => {
                Err(never_closed(outer.last().filter(|parent| parent.0 == last.0).unwrap_or(last)))
            }
            [.., (opened, _)] => {
                let message =
                    format!("`</{}>` does not match its opening tag; write `</{}>`", excerpt(tag), excerpt(opened));
                Err(self.error(message))
            }
        }
    }

    fn close_innermost(&mut self) {
        if let Some((_, element)) = self.open.pop() {
            self.innermost().children.push(element);
        }
    }

    /// `rest` starts with what could not be read.
    fn explain(&self, error: &Error, rest: &str) -> Problem {
        match error {
            Error::Syntax(SyntaxError::UnclosedComment) => self.has_no_end(rest, "-->"),
            Error::Syntax(SyntaxError::UnclosedCData) => self.has_no_end(rest, "]]>"),
            Error::Syntax(SyntaxError::UnclosedPI | SyntaxError::UnclosedXmlDecl) => self.has_no_end(rest, "?>"),
            Error::Syntax(SyntaxError::InvalidBangMarkup) => {
                self.invalid(format!("`{}`", excerpt(first_line(rest))), "write a comment like `<!-- this -->`")
            }
            Error::Syntax(_) => self.has_no_end(rest, ">"),
            Error::InvalidAttr(AttrError::Duplicated(..)) => {
                self.invalid("an attribute is given twice".to_owned(), "remove one of them")
            }
            Error::Escape(_) => self.invalid("an unknown `&...;`".to_owned(), FIX_AMPERSAND),
            _ if rest.starts_with('&') => self.invalid("a lone `&`".to_owned(), FIX_AMPERSAND),
            _ => self.invalid(format!("in `{}`", excerpt(first_line(rest))), FIX_TAG),
        }
    }

    fn has_no_end(&self, markup: &str, ending: &str) -> Problem {
        self.error(format!("`{}` has no end; add `{ending}`, and check its quotes", excerpt(first_line(markup))))
    }

    fn invalid(&self, what: String, fix: &str) -> Problem {
        self.error(format!("this is not valid XML ({what}); {fix}"))
    }

    fn error(&self, message: String) -> Problem {
        Problem::error(&*self.file, message).on_line(self.line)
    }
}

fn attributes_of(tag: &BytesStart) -> Result<Vec<(String, String)>, Error> {
    let mut attributes = Vec::new();
    for attribute in tag.attributes() {
        let attribute = attribute?;
        // A forgotten quote makes a value run on into the next tag, and that one's value look like a name.
        if !is_name(attribute.key.0) || attribute.value.contains('<') && attribute.value.ends_with('=') {
            return Err(AttrError::ExpectedEq(0).into());
        }
        if attribute.key.as_namespace_binding().is_none() {
            let value = attribute.normalized_value(XmlVersion::Implicit1_0)?;
            attributes.push((fold(attribute.key.local_name().as_ref()), value.into_owned()));
        }
    }
    Ok(attributes)
}

fn never_closed((tag, element): &(String, Element)) -> Problem {
    let (tag, Origin { file, line }) = (excerpt(tag), &element.origin);
    Problem::error(&**file, format!("`<{tag}>` is never closed; add `</{tag}>`")).on_line(*line)
}

fn is_name(name: &str) -> bool {
    let is_allowed = |letter: char| letter.is_alphanumeric() || "_-.:".contains(letter) || is_combining_mark(letter);
    name.starts_with(|first: char| first.is_alphabetic() || first == '_') && name.chars().all(is_allowed)
}

fn first_line(text: &str) -> &str {
    text.lines().next().unwrap_or(text)
}

fn lines_in(text: &str) -> u32 {
    text.matches('\n').count() as u32
}
