//! Turns a stream of bytes into lines of text.

use std::io::{self, BufRead, BufReader, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Decoder, Encoding};

use crate::{Error, MAX_SPEC_BYTES};

fn encoding(bytes: &[u8], is_all: bool) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, is_all);
    detector.guess(None, Utf8Detection::Allow)
}

/// The encoding in which a whole file was saved.
pub fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    Encoding::for_bom(bytes).map_or_else(|| encoding(bytes, true), |(marked, _)| marked)
}

/// The text of a whole file, in whichever encoding it was saved.
pub fn decode(bytes: &[u8]) -> String {
    encoding_of(bytes).decode(bytes).0.into_owned()
}

pub(crate) struct Lines<'a> {
    input: BufReader<Box<dyn Read + Send + 'a>>,
    /// There is none for as long as the input is ASCII.
    decoder: Option<Decoder>,
    /// What has been decoded, and how much of that has been read.
    text: String,
    done: usize,
    put_back: Vec<String>,
    /// Whether the last line ended in a carriage return, which a line feed may follow.
    after_return: bool,
    /// The length of the last line. The next is often as long.
    last_length: usize,
    /// The number of the last line that was read.
    pub(crate) number: usize,
}

impl<'a> Lines<'a> {
    pub(crate) fn new(input: Box<dyn Read + Send + 'a>) -> Self {
        let (input, text) = (BufReader::new(input), String::new());
        let (decoder, done, put_back, after_return, last_length, number) = Default::default();
        Self { input, decoder, text, done, put_back, after_return, last_length, number }
    }

    /// The next line, without its ending. Of a line too long for any spec, only enough is kept to
    /// show that.
    pub(crate) fn read(&mut self) -> Result<Option<String>, Error> {
        let line = self.put_back.pop().map_or_else(|| self.cut(), |line| Ok(Some(line)));
        let line = line.map_err(|error| Error::new(format!("cannot read: {error}")))?;
        self.number += usize::from(line.is_some());
        Ok(line)
    }

    pub(crate) fn put_back(&mut self, line: String) {
        self.put_back.push(line);
        self.number -= 1;
    }

    /// Starts again. `text` is all that has been read.
    pub(crate) fn rewind(&mut self, text: String) {
        let skipped = usize::from(self.after_return && self.text[self.done..].starts_with('\n'));
        self.text = text + &self.text[self.done + skipped..];
        (self.done, self.number, self.after_return) = (0, 0, false);
    }

    fn cut(&mut self) -> io::Result<Option<String>> {
        let (mut line, mut end) = (String::with_capacity(self.last_length + 16), None);
        while end.is_none() && (self.done < self.text.len() || self.refill(line.is_empty())?) {
            let rest = &self.text[self.done..];
            let skipped = usize::from(self.after_return && rest.starts_with('\n'));
            let rest = &rest[skipped..];
            end = memchr::memchr2(b'\n', b'\r', rest.as_bytes());
            let part = &rest[..end.unwrap_or(rest.len())];
            line.push_str(if line.len() > MAX_SPEC_BYTES { "" } else { part });
            self.after_return = rest[part.len()..].starts_with('\r');
            self.done += skipped + part.len() + usize::from(end.is_some());
        }
        self.last_length = line.len();
        // DOS ends a file with this character.
        line.truncate(line.trim_end_matches('\x1a').len());
        Ok((end.is_some() || !line.is_empty()).then_some(line))
    }

    /// Decodes what the input has ready. Returns whether there was anything.
    fn refill(&mut self, starts_line: bool) -> io::Result<bool> {
        const REST_OF_LINE: usize = 4096;

        let mut bytes = std::mem::take(&mut self.text).into_bytes();
        self.done = 0;
        bytes.resize(1 << 16, 0);
        let count = self.input.read(&mut bytes)?;
        bytes.truncate(count);
        let has_ended = bytes.is_empty();
        if cfg!(all(target_family = "wasm", feature = "utf-8-in-wasm")) {
            self.input.read_until(b'\n', &mut bytes)?;
            self.text = String::from_utf8(bytes).map_err(io::Error::other)?;
        } else {
            if self.decoder.is_none() && !bytes.is_ascii() {
                let most = if bytes.ends_with(b"\n") { 0 } else { REST_OF_LINE as u64 };
                let more = self.input.by_ref().take(most).read_until(b'\n', &mut bytes)?;
                self.decoder = Some(encoding(&bytes, more < REST_OF_LINE).new_decoder());
            }
            if let Some(decoder) = &mut self.decoder {
                self.text.reserve(decoder.max_utf8_buffer_length(bytes.len()).unwrap_or_default());
                let _all_is_read = decoder.decode_to_string(&bytes, &mut self.text, false);
            } else {
                self.text = String::from_utf8(bytes).unwrap_or_default();
            }
        }
        let head = &self.text[..self.text.floor_char_boundary(256)];
        if self.number == 0 && starts_line && head.contains("\0\0") {
            let message =
                "this is not a text file; save the board as plain text, CSV, YAML or JSON";
            return Err(io::Error::new(io::ErrorKind::InvalidData, message));
        }
        if !self.text.is_ascii() || memchr::memchr(0, self.text.as_bytes()).is_some() {
            self.text = self.text.chars().filter_map(as_seen).collect();
        }
        if has_ended {
            // A terminal gives more input after its end, if it is asked again.
            *self.input.get_mut() = Box::new(io::empty());
        }
        Ok(!has_ended)
    }
}

/// Drops a character that is invisible, and makes an unusual space plain.
fn as_seen(c: char) -> Option<char> {
    let is_space = !c.is_ascii() && c.is_whitespace() && !c.is_control();
    (!matches!(c, '\0' | '\u{feff}' | '\u{200b}')).then_some(if is_space { ' ' } else { c })
}
