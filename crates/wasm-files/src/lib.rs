//! Between a file's bytes and its text. A file is saved in the encoding in which it was opened.
//!
//! The tables of the encodings would be a tenth of the engine's module, so the page loads this one only
//! when it needs it.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use wasm_bindgen::prelude::wasm_bindgen;

/// A file's text, and how it was saved.
#[wasm_bindgen(getter_with_clone)]
pub struct Decoded {
    /// It has no byte order mark.
    #[wasm_bindgen(readonly)]
    pub text: String,
    /// The name of its encoding.
    #[wasm_bindgen(readonly)]
    pub encoding: String,
    /// Whether the file starts with one.
    #[wasm_bindgen(readonly, js_name = hasByteOrderMark)]
    pub has_byte_order_mark: bool,
}

/// There is nothing if the file is not text.
#[wasm_bindgen]
pub fn decode(bytes: &[u8]) -> Option<Decoded> {
    let (text, encoding, _) = puzzle_input::encoding_of(bytes).decode(bytes);
    (!text.contains('\0')).then(|| Decoded {
        text: text.into_owned(),
        encoding: encoding.name().to_owned(),
        has_byte_order_mark: Encoding::for_bom(bytes).is_some(),
    })
}

/// The bytes of a text in the encoding with this name; or in UTF-8, if that lacks a character.
#[wasm_bindgen]
pub fn encode(text: &str, encoding: &str) -> Vec<u8> {
    let encoding = Encoding::for_label(encoding.as_bytes()).unwrap_or(UTF_8);
    if encoding == UTF_16LE {
        return text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    } else if encoding == UTF_16BE {
        return text.encode_utf16().flat_map(u16::to_be_bytes).collect();
    }
    let (bytes, _, is_lossy) = encoding.encode(text);
    if is_lossy { text.into() } else { bytes.into_owned() }
}
