//! Tests of the decoder, with the bytes that real terminals send.

mod timing;

use super::*;

/// Drives a decoder as the game does, on a clock that moves only when the test says so.
struct Connection {
    decoder: Decoder,
    now: Instant,
    decoded: VecDeque<Input>,
}

impl Connection {
    fn new() -> Self {
        Self {
            decoder: Decoder::default(),
            now: Instant::now(),
            decoded: VecDeque::new(),
        }
    }

    fn send(&mut self, bytes: impl AsRef<[u8]>) -> &mut Self {
        self.decoder
            .feed(bytes.as_ref(), self.now, &mut self.decoded);
        self
    }

    fn wait(&mut self, milliseconds: u64) -> &mut Self {
        self.now += Duration::from_millis(milliseconds);
        while let Some(deadline) = self.decoder.deadline()
            && deadline <= self.now
        {
            self.decoder.notice_silence(deadline, &mut self.decoded);
        }
        self
    }

    /// Describes the inputs so far.
    fn inputs(&self) -> String {
        let show = |input: &Input| match input {
            Input::Key(key) => key.to_string(),
            Input::Paste(text) => format!("paste:{text:.8}"),
            Input::Mouse(mouse, place) => format!("{mouse:?}@{},{}", place.x, place.y),
        };
        self.decoded.iter().map(show).collect::<Vec<_>>().join(" ")
    }

    /// Describes the inputs, after a silence that outlasts every timeout.
    fn finish(&mut self) -> String {
        self.wait(60_000).inputs()
    }
}

/// Decodes the bytes all at once and one by one, and checks that both give the same inputs.
fn decode_whole_and_bytewise(bytes: &[u8]) -> String {
    let mut bytewise = Connection::new();
    for &byte in bytes {
        bytewise.send([byte]);
    }
    let inputs = Connection::new().send(bytes).finish();
    assert_eq!(inputs, bytewise.finish());
    inputs
}

#[test]
fn the_linux_console_has_its_own_shift_tab() {
    let mut console = Connection::new();
    console.decoder = Decoder::new(TerminalKind::LinuxConsole);
    assert_eq!(console.send("\x1b\t").finish(), "shift-tab");
    assert_eq!(Connection::new().send("\x1b\t").finish(), "alt-tab");
}

#[test]
fn keys_are_understood_in_protocols_that_another_program_left_on() {
    for (bytes, keys) in [
        // These are xterm's `modifyOtherKeys`.
        ("\x1b[27;5;99~\x1b[27;6;67~\x1b[27;2;62~", "ctrl-c ctrl-c >"),
        (
            "\x1b[27;2;9~\x1b[27;3;120~\x1b[27;5;13~",
            "shift-tab alt-x enter",
        ),
        // The rest are kitty's protocol.
        (
            "\x1b[99;5u\x1b[122;5u\x1b[27u\x1b[127u",
            "ctrl-c ctrl-z esc backspace",
        ),
        ("\x1b[108;2u\x1b[46:62;2u\x1b[1078u\x1b[108;65u", "L > ж L"),
        // NumLock is on.
        ("\x1b[99;133u\x1b[1;129A\x1b[5;129~", "ctrl-c up pgup"),
        // A key is pressed, repeated and released.
        ("\x1b[108;1:1u\x1b[108;1:2u\x1b[108;1:3u\x1b[1;1:3A", "l l"),
        // The keypad counts, and Shift by itself does not.
        (
            "\x1b[57400;129u\x1b[57417u\x1b[57427~\x1b[57441;2u",
            "1 left center",
        ),
    ] {
        assert_eq!(
            decode_whole_and_bytewise(bytes.as_bytes()),
            keys,
            "{bytes:?}"
        );
    }
}

#[test]
fn keys_of_many_terminals_are_understood() {
    for (bytes, keys) in [
        (
            "aЖ\r\t\x7f\x03\x10 ",
            "a Ж enter tab backspace ctrl-c ctrl-p space",
        ),
        ("\x1b", "esc"),
        (
            "\x1b\x1b[D\x1bx\x1b\x1bl\x1b\x1b",
            "alt-left alt-x esc alt-l esc esc",
        ),
        ("\x1b_x\x1b]j\x1bP", "alt-_ x alt-] j alt-P"),
        (
            "\x1b[P\x1b[4h\x1b[2J\x1bOu\x1bOd\x1b[5^",
            "delete insert shift-home 5 ctrl-left ctrl-pgup",
        ),
        (
            "\x1b[1;2C\x1b[1;5D\x1bOB\x1b[c\x1b[Z",
            "shift-right ctrl-left down shift-right shift-tab",
        ),
        (
            "\x1b[H\x1b[4~\x1b[5~\x1b[6;2~\x1b[7$",
            "home end pgup shift-pgdn shift-home",
        ),
        ("\x1b[E\x1b[G\x1bOEl", "center center center l"),
        ("\x1bOq\x1bOy\x1bOM\x1bOk\x1bOn", "1 9 enter + ."),
        ("\x1bOP\x1b[[B\x1b[15~\x1b[24~", "f1 f2 f5 f12"),
        (
            "\x1b[<0;5;3M\x1b[<0;5;3m\x1b[<35;1;1M\x1b[<64;9;9M\x1b[M %#",
            "Click@4,2 Hover@0,0 WheelUp@8,8 Click@4,2",
        ),
    ] {
        assert_eq!(
            decode_whole_and_bytewise(bytes.as_bytes()),
            keys,
            "{bytes:?}"
        );
    }
}

#[test]
fn what_is_unknown_or_broken_holds_up_no_later_key() {
    assert_eq!(
        decode_whole_and_bytewise(b"\x1b[99;99Xa\x1b[Ib\xff\xc3c\x1b[12\x03"),
        "a b c ctrl-c"
    );
}

#[test]
fn a_paste_of_any_length_is_one_input() {
    let paste = format!("a\x1b[200~{}\x1b[201~b", "hjkl\x1b[A".repeat(2000));
    assert_eq!(
        decode_whole_and_bytewise(paste.as_bytes()),
        "a paste:hjkl\x1b[Ah b"
    );
}
