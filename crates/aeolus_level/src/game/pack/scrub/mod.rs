//! Takes the paths of the author's machine out of a file, and leaves it meaning what it did.
//!
//! A path becomes the way to the same file within the game, or else the file's name alone.

mod binary;
mod paths;

use crate::base::{decode_text, luau};
use crate::files::{FileKind, extension, xml};
use crate::import::BINARY_FBX;
use crate::model::LoadContext;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use full_moon::tokenizer::TokenType;
use paths::{Author, Rewriter};
use regex::{Captures, Regex};
use std::borrow::Cow;
use std::sync::LazyLock;

type TextRewrite = fn(&str, &mut Rewriter) -> String;

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the pattern is valid")
}

pub(super) fn without_machine_paths(file: &str, mut bytes: Vec<u8>, context: &LoadContext) -> Vec<u8> {
    let mut rewriter = Rewriter::new(file, context);
    let kind = FileKind::of(file);
    let (old, rewrite): (Cow<str>, TextRewrite) = match kind {
        Some(FileKind::Mesh) if bytes.starts_with(b"glTF") => return glb(bytes, &mut rewriter),
        Some(FileKind::Mesh) if bytes.starts_with(BINARY_FBX) => {
            binary::rewrite_fbx_strings(&mut bytes, &mut rewriter);
            return binary::without_metadata(bytes);
        }
        Some(FileKind::Mesh) if matches!(&*extension(file), "gltf" | "glb" | "vrm") => (decode_text(&bytes), json),
        Some(FileKind::Mesh | FileKind::MaterialLibrary) => (decode_text(&bytes), exported_text),
        Some(FileKind::Definitions | FileKind::MaterialFile) => (xml::decode(&bytes), xml_text),
        Some(FileKind::Script) => (decode_text(&bytes), script),
        _ => return binary::without_metadata(bytes),
    };
    let new = rewrite(&old, &mut rewriter);
    // The mark overrules whatever encoding the text declares.
    if new == old { bytes } else { format!("\u{feff}{new}").into_bytes() }
}

/// OBJ, MTL and ASCII FBX.
fn exported_text(text: &str, rewriter: &mut Rewriter) -> String {
    rewriter.rewrite(&embedded_files(text), Author::Exporter).into_owned()
}

fn embedded_files(text: &str) -> Cow<'_, str> {
    static BASE64: LazyLock<Regex> = LazyLock::new(|| pattern(r#"("|;base64,)([A-Za-z0-9+/]{64,}=*)""#));
    BASE64.replace_all(text, |found: &Captures| match STANDARD.decode(&found[2]) {
        Ok(bytes) => format!("{}{}\"", &found[1], STANDARD.encode(binary::without_metadata(bytes))),
        Err(_) => found[0].to_owned(),
    })
}

/// String by string, so that no number is written anew.
fn json(text: &str, rewriter: &mut Rewriter) -> String {
    static STRING: LazyLock<Regex> = LazyLock::new(|| pattern(r#""(?:[^"\\]|\\.)*""#));
    let rewrite = |found: &Captures| {
        let old: String = serde_json::from_str(&found[0]).unwrap_or_default();
        let decoded = percent_encoding::percent_decode_str(&old).decode_utf8_lossy();
        match rewriter.rewrite(&decoded, Author::Exporter) {
            new if new != decoded => serde_json::Value::from(new).to_string(),
            _ => found[0].to_owned(),
        }
    };
    STRING.replace_all(&embedded_files(text), rewrite).into_owned()
}

fn glb(bytes: Vec<u8>, rewriter: &mut Rewriter) -> Vec<u8> {
    let bytes = binary::without_image_metadata(bytes);
    let rewritten = gltf::Glb::from_slice(&bytes).ok().and_then(|glb| {
        let old = decode_text(&glb.json);
        let new = Some(json(&old, rewriter)).filter(|new| *new != old)?;
        gltf::Glb { header: glb.header, json: new.into_bytes().into(), bin: glb.bin }.to_vec().ok()
    });
    rewritten.unwrap_or(bytes)
}

fn xml_text(text: &str, rewriter: &mut Rewriter) -> String {
    static COMMENT: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?s)<!--.*?-->"));
    let text = COMMENT.replace_all(text, |found: &Captures| {
        format!("{}-->", rewriter.strip(found[0].trim_end_matches("-->"), Author::Exporter))
    });
    rewriter.escape = xml::escape;
    rewriter.rewrite(&text, Author::Designer).into_owned()
}

/// A script finds every file by its name alone.
fn script(source: &str, rewriter: &mut Rewriter) -> String {
    let (mut rewritten, mut copied) = (String::new(), 0);
    for token in luau::tokens(source) {
        let author = match token.token_type() {
            TokenType::SingleLineComment { .. } | TokenType::MultiLineComment { .. } => Author::Exporter,
            TokenType::StringLiteral { .. } | TokenType::InterpolatedString { .. } => Author::Designer,
            _ => continue,
        };
        let span = luau::span(&token);
        rewritten.extend([&source[copied..span.start], &rewriter.strip(&source[span.clone()], author)]);
        copied = span.end;
    }
    rewritten + &source[copied..]
}
