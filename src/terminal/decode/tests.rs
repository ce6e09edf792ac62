//! Tests of the decoder, with the bytes that real terminals send.

use super::*;

fn describe(inputs: &VecDeque<Input>) -> String {
    let show = |input: &Input| match input {
        Input::Key(key) => key.to_string(),
        Input::Paste(text) => format!("paste:{text:.8}"),
        Input::Mouse(mouse, place) => format!("{mouse:?}@{},{}", place.x, place.y),
    };
    inputs.iter().map(show).collect::<Vec<_>>().join(" ")
}

/// Decodes chunks that arrive `gap` apart, after which nothing more comes.
fn decode_with_gaps<'a>(
    mut decoder: Decoder,
    chunks: impl IntoIterator<Item = &'a [u8]>,
    gap: Duration,
) -> String {
    let mut inputs = VecDeque::new();
    for chunk in chunks {
        decoder.feed(chunk, &mut inputs);
        if decoder.timeout().is_some_and(|timeout| timeout <= gap) {
            decoder.time_out(&mut inputs);
        }
    }
    decoder.time_out(&mut inputs);
    describe(&inputs)
}

/// Decodes the bytes all at once and one by one, and checks that both give the same inputs.
fn decode_whole_and_bytewise(bytes: &[u8]) -> String {
    let [together, apart] = [usize::MAX, 1]
        .map(|size| decode_with_gaps(Decoder::default(), bytes.chunks(size), Duration::ZERO));
    assert_eq!(together, apart);
    together
}

/// Each piece is some bytes from a terminal, and the input that they stand for.
const PIECES: [(&str, &str); 18] = [
    ("l", "l"),
    ("ж", "ж"),
    ("\r", "enter"),
    ("\x1b[D", "left"),
    ("\x1bOA", "up"),
    ("\x1b[6;2~", "shift-pgdn"),
    ("\x1b[<35;46;12M", "Hover@45,11"),
    ("\x1b[<0;5;3m", ""),
    ("\x1b[M %#", "Click@4,2"),
    ("\x1b[200~hhjj\x1b[201~", "paste:hhjj"),
    ("\x1b[?1;2c", ""),
    ("\x1b[>41;379;0c", ""),
    ("\x1b[?2026;2$y", ""),
    ("\x1b[12;40R", ""),
    ("\x1b]11;rgb:1111/2222/bbbb\x1b\\", ""),
    ("\x1b]10;rgb:1111/2222/bbbb\x07", ""),
    ("\x1bP>|XTerm(379)\x1b\\", ""),
    ("\x1b_Gi=1;OK\x1b\\", ""),
];

#[test]
fn a_stream_means_the_same_wherever_it_is_split() {
    let mut rng = crate::rng::Rng::new(1);
    for _ in 0..2000 {
        let pieces: Vec<(&str, &str)> = (0..8).filter_map(|_| rng.pick(&PIECES)).collect();
        let bytes: String = pieces.iter().map(|&(bytes, _)| bytes).collect();
        let expected: Vec<&str> = pieces
            .iter()
            .flat_map(|(_, meaning)| meaning.split_whitespace())
            .collect();
        let chunks: Vec<&[u8]> = bytes.as_bytes().chunk_by(|_, _| !rng.percent(25)).collect();
        assert_eq!(
            decode_with_gaps(Decoder::default(), chunks.clone(), Duration::ZERO),
            expected.join(" "),
            "{chunks:?}"
        );
        // A pause right after Esc cannot be told from that key, which plays no turn.
        let slowly = decode_with_gaps(
            Decoder::default(),
            chunks.clone(),
            Duration::from_millis(300),
        );
        assert_eq!(
            slowly
                .split_whitespace()
                .filter(|&input| input != "esc")
                .collect::<Vec<_>>(),
            expected,
            "{chunks:?}"
        );
    }
}

#[test]
fn keys_typed_after_esc_are_themselves() {
    for (next, keys) in [
        ("l", "esc l"),
        ("[", "esc ["),
        ("_", "esc _"),
        ("\x1b[A", "esc up"),
        ("\x1b", "esc esc"),
    ] {
        assert_eq!(
            decode_with_gaps(
                Decoder::default(),
                [b"\x1b", next.as_bytes()],
                Duration::from_millis(50)
            ),
            keys
        );
    }
}

#[test]
fn the_linux_console_has_its_own_shift_tab() {
    let tabs = [TerminalKind::LinuxConsole, TerminalKind::Other]
        .map(|kind| decode_with_gaps(Decoder::new(kind), [&b"\x1b\t"[..]], Duration::ZERO));
    assert_eq!(tabs, ["shift-tab", "alt-tab"]);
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
