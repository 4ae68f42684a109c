//! Decodes a stream, as any editor saved it, into lines of text.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::MAX_SPEC_BYTES;

const BUFFER: usize = 1 << 16;

pub(crate) struct Lines<'a> {
    bytes: BufReader<Box<dyn Read + Send + 'a>>,
    /// Lines that were put back, and how much of them has been read again.
    again: (String, usize),
    /// Whether the last line ended in a carriage return, which a line feed may follow.
    after_return: bool,
    /// The number of the last line that was read.
    pub(crate) number: usize,
}

impl<'a> Lines<'a> {
    pub(crate) fn open(mut input: Box<dyn Read + Send + 'a>) -> io::Result<Self> {
        let mut head = vec![0; 1024];
        let mut length = input.read(&mut head)?;
        if length == 1 {
            length += input.read(&mut head[1..])?;
        }
        head.truncate(length);
        let wide = utf_16(&head);
        if wide.is_none() && is_binary(&head) {
            let message =
                "this is not a text file; save the board as plain text, CSV, YAML or JSON";
            return Err(io::Error::new(io::ErrorKind::InvalidData, message));
        }
        // A terminal gives more input after its end, if it is asked again.
        let whole = Cursor::new(head).chain(input.take(if length == 0 { 0 } else { u64::MAX }));
        let bytes: Box<dyn Read + Send + 'a> = match wide {
            Some(_) => Box::new(DecodeReaderBytesBuilder::new().encoding(wide).build(whole)),
            None => Box::new(whole),
        };
        Ok(Self {
            bytes: BufReader::with_capacity(BUFFER, bytes),
            again: (String::new(), 0),
            after_return: false,
            number: 0,
        })
    }

    /// Replaces `line` with the next line, without its ending. Returns whether there was one.
    /// Of a line too long for any spec, only enough is kept to show that.
    pub(crate) fn read(&mut self, line: &mut String) -> io::Result<bool> {
        line.clear();
        let (again, done) = &mut self.again;
        if let Some(end) = again[*done..].find('\n') {
            line.push_str(&again[*done..][..end]);
            *done += end + 1;
            self.number += 1;
            return Ok(true);
        }

        let mut bytes = std::mem::take(line).into_bytes();
        loop {
            let mut buffer = self.bytes.fill_buf()?;
            if buffer.is_empty() {
                *self.bytes.get_mut() = Box::new(io::empty());
                if bytes.is_empty() {
                    return Ok(false);
                }
                break;
            }
            let skipped = usize::from(std::mem::take(&mut self.after_return) && buffer[0] == b'\n');
            buffer = &buffer[skipped..];
            let end = memchr::memchr2(b'\n', b'\r', buffer);
            let length = end.unwrap_or(buffer.len());
            let kept = length.min((MAX_SPEC_BYTES + 4).saturating_sub(bytes.len()));
            bytes.extend_from_slice(&buffer[..kept]);
            self.after_return = end.is_some_and(|end| buffer[end] == b'\r');
            self.bytes.consume(skipped + length + usize::from(end.is_some()));
            if end.is_some() {
                break;
            }
        }
        // DOS ends a file with this byte.
        bytes.pop_if(|&mut last| last == 0x1a);
        *line = decode(bytes);
        self.number += 1;
        Ok(true)
    }

    /// Puts back the last lines that were read, each ended by a line feed.
    pub(crate) fn unread(&mut self, mut text: String) {
        let (again, done) = &mut self.again;
        self.number -= memchr::memchr_iter(b'\n', text.as_bytes()).count();
        if again[..*done].ends_with(&text) {
            *done -= text.len();
        } else {
            text.push_str(&again[*done..]);
            self.again = (text, 0);
        }
    }
}

/// UTF-8 if it is that, and else the Western encoding of old files; with invisible characters
/// dropped, and unusual spaces made plain.
fn decode(bytes: Vec<u8>) -> String {
    let is_plain = bytes.is_ascii() || bytes.len() > MAX_SPEC_BYTES;
    let text = String::from_utf8(bytes).unwrap_or_else(|error| {
        let mut bytes = error.into_bytes();
        if bytes.len() > MAX_SPEC_BYTES {
            bytes.iter_mut().for_each(|byte| *byte &= 0x7f);
        }
        WINDOWS_1252.decode_without_bom_handling(&bytes).0.into_owned()
    });
    if is_plain {
        return text;
    }
    let visible = text.chars().filter(|c| !matches!(c, '\u{feff}' | '\u{200b}'));
    visible
        .map(|c| if !c.is_ascii() && c.is_whitespace() && !c.is_control() { ' ' } else { c })
        .collect()
}

/// Tells UTF-16 by its byte-order mark, or by the zero beside each ASCII byte.
fn utf_16(head: &[u8]) -> Option<&'static Encoding> {
    let has_zeros_at = |side: usize| {
        let (pairs, _) = head.as_chunks::<2>();
        let ascii = pairs
            .iter()
            .filter(|pair| pair[side] == 0 && (9..127).contains(&pair[1 - side]))
            .count();
        ascii * 4 > pairs.len() * 3
    };
    match head {
        [0xff, 0xfe, ..] => Some(UTF_16LE),
        [0xfe, 0xff, ..] => Some(UTF_16BE),
        _ if has_zeros_at(1) => Some(UTF_16LE),
        _ if has_zeros_at(0) => Some(UTF_16BE),
        _ => None,
    }
}

fn is_binary(head: &[u8]) -> bool {
    let controls = head.iter().filter(|byte| matches!(byte, 0..=8 | 14..=25 | 28..=31)).count();
    head.starts_with(b"\x89PNG")
        || head.starts_with(b"%PDF-")
        || (controls > 3 && controls * 20 > head.len())
}
