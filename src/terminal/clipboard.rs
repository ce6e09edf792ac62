//! The bytes that ask a terminal to copy text (OSC 52).

use std::io;

use crossterm::clipboard::CopyToClipboard;

use super::kind::TerminalKind;

const STRING_TERMINATOR: &[u8] = b"\x1b\\";
/// GNU screen hands what stands between this and a terminator to the terminal that it runs in.
const PASS_THROUGH: &[u8] = b"\x1bP";
/// GNU screen drops a longer string, so the request goes in parts.
const MAX_PASS_THROUGH_BYTES: usize = 200;

pub fn copy_request(text: &str, terminal: TerminalKind) -> io::Result<Vec<u8>> {
    let mut request = Vec::new();
    crossterm::queue!(request, CopyToClipboard::to_clipboard_from(text))?;
    if terminal != TerminalKind::GnuScreen {
        return Ok(request);
    }

    // The request's own terminator would end the wrapping, so it ends with a bell instead.
    request.truncate(request.len() - STRING_TERMINATOR.len());
    request.push(b'\x07');

    let mut wrapped = Vec::new();
    for part in request.chunks(MAX_PASS_THROUGH_BYTES) {
        wrapped.extend([PASS_THROUGH, part, STRING_TERMINATOR].concat());
    }
    Ok(wrapped)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn under_gnu_screen_the_request_goes_in_short_wrapped_parts() {
        let text = "abc".repeat(500);
        let request = |kind| String::from_utf8(copy_request(&text, kind).unwrap()).unwrap();
        let content = format!("\x1b]52;c;{}", "YWJj".repeat(500));
        assert_eq!(request(TerminalKind::Other), format!("{content}\x1b\\"));

        let mut passed_on = String::new();
        for part in request(TerminalKind::GnuScreen).split_terminator("\x1b\\") {
            assert!(part.len() < 256);
            passed_on += part.strip_prefix("\x1bP").unwrap();
        }
        assert_eq!(passed_on, format!("{content}\x07"));
    }
}
