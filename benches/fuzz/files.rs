//! Takes stored files apart, alters a part, and puts them together with right lengths and checksums.

use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec;
use serde_json::Value;
use undercroft::internals::rng::Rng;

use crate::mutate;

/// The fields of a stored game that hold most of its state. They are altered more often than the rest.
const LARGE_FIELDS: [&str; 6] = ["hero", "hero", "level", "level", "level", "tally"];

fn deflate(bytes: &[u8]) -> Vec<u8> {
    compress_to_vec(bytes, 1)
}

/// Splits off a line, without its newline.
fn split_line(bytes: &[u8]) -> (&[u8], &[u8]) {
    let end = memchr::memchr(b'\n', bytes).unwrap();
    (&bytes[..end], &bytes[end + 1..])
}

/// Returns the version in a file's first line, and what follows that line.
fn split_version(file: &[u8]) -> (u32, &[u8]) {
    let (line, body) = split_line(file);
    let line = String::from_utf8_lossy(line);
    (line.split(' ').nth(1).unwrap().parse().unwrap(), body)
}

pub fn altered_snapshot(file: &[u8], rng: &mut Rng) -> Vec<u8> {
    let (version, body) = split_version(file);
    let mut header: Value;
    let mut game: Value;
    if version == 1 {
        header = serde_json::from_slice(body).unwrap();
        game = header.as_object_mut().unwrap().remove("game").unwrap();
    } else {
        let (header_line, deflated_game) = split_line(body);
        header = serde_json::from_slice(header_line).unwrap();
        game = serde_json::from_slice(&decompress_to_vec(deflated_game).unwrap()).unwrap();
    }

    for _ in 0..=rng.below(3) {
        match rng.below(10) {
            0 => mutate::json(&mut header, rng),
            1 => mutate::json(&mut game["rules"], rng),
            2..5 => {
                let fields = game.as_object_mut().unwrap();
                let index = rng.below(fields.len());
                mutate::json(fields.values_mut().nth(index).unwrap(), rng);
            }
            _ => mutate::json(&mut game[mutate::pick(&LARGE_FIELDS, rng)], rng),
        }
    }

    let body = if version == 1 {
        if let Some(fields) = header.as_object_mut() {
            fields.insert("game".to_owned(), game);
        }
        header.to_string().into_bytes()
    } else {
        [
            format!("{header}\n").into_bytes(),
            deflate(game.to_string().as_bytes()),
        ]
        .concat()
    };
    let checksum = crc32fast::hash(&body);
    let first_line = format!("undercroft-save {version} {} {checksum:08x}\n", body.len());
    [first_line.into_bytes(), body].concat()
}

/// Returns a journal that holds `steps` from the number `first` on. It has no digests, so that every step is played.
pub fn journal(run_id: u64, first: u64, steps: &[String], rng: &mut Rng) -> Vec<u8> {
    let mut entries: Vec<String> = (first..)
        .zip(steps)
        .map(|(number, json)| format!("{number} - {json}"))
        .collect();
    if rng.percent(10) {
        mutate::list(&mut entries, rng);
    }

    let mut file = b"undercroft-journal 2\n".to_vec();
    for entry in entries {
        let mut hasher = crc32fast::Hasher::new_with_initial(run_id as u32);
        hasher.update(entry.as_bytes());
        file.extend(format!("{:08x} {entry}\n", hasher.finalize()).bytes());
    }
    if rng.percent(10) {
        mutate::bytes(&mut file, rng);
    }
    file
}

/// Returns the header and the first one or two chunks of a recording, with one of them altered.
pub fn altered_recording(file: &[u8], rng: &mut Rng) -> Vec<u8> {
    let (version, mut unread) = split_version(file);
    let mut blocks = Vec::new();
    let block_count = 2 + rng.below(2);
    while blocks.len() < block_count
        && let Some((length, rest)) = unread.split_first_chunk()
    {
        // The length is followed by four bytes of checksum, which is made anew below.
        let (block, rest) = rest[4..].split_at(u32::from_le_bytes(*length) as usize);
        blocks.push(block.to_vec());
        unread = rest;
    }

    let chunk_index = 1 + rng.below(blocks.len() - 1);
    match rng.below(20) {
        0 => mutate::list(&mut blocks, rng),
        1 => mutate::bytes(&mut blocks[chunk_index], rng),
        2..4 => alter_header(&mut blocks[0], rng),
        _ => alter_chunk(&mut blocks[chunk_index], version, rng),
    }

    let mut file = format!("undercroft-recording {version}\n").into_bytes();
    for block in blocks {
        file.extend((block.len() as u32).to_le_bytes());
        file.extend(crc32fast::hash(&block).to_le_bytes());
        file.extend(block);
    }
    file
}

fn alter_header(block: &mut Vec<u8>, rng: &mut Rng) {
    let mut header: Value = serde_json::from_slice(&decompress_to_vec(block).unwrap()).unwrap();
    if rng.percent(50) {
        let mut rules = serde_json::from_str(header["rules"].as_str().unwrap()).unwrap();
        mutate::json(&mut rules, rng);
        header["rules"] = rules.to_string().into();
    } else {
        mutate::json(&mut header, rng);
    }
    *block = deflate(header.to_string().as_bytes());
}

/// A chunk of either version is three numbers, and then its deflated parts.
fn alter_chunk(block: &mut Vec<u8>, version: u32, rng: &mut Rng) {
    let (mut numbers, mut unread): ([u64; 3], _) = postcard::take_from_bytes(block).unwrap();
    let mut parts: Vec<Vec<u8>> = Vec::new();
    while let Ok((part, rest)) = postcard::take_from_bytes(unread) {
        parts.push(part);
        unread = rest;
    }

    if rng.percent(10) {
        numbers[rng.below(3)] = *mutate::pick(&[0, 1, 499, 100_000, 1 << 62, u64::MAX], rng);
    } else {
        let index = rng.below(parts.len());
        // In version 1, only the third part, the actions, is JSON. In version 2, all but the
        // fourth, the map, are.
        let is_text = if version == 1 { index == 2 } else { index < 3 };
        let mut bytes = decompress_to_vec(&parts[index]).unwrap();
        if is_text {
            let text = String::from_utf8(bytes).unwrap();
            let mut lines = text.lines().map(str::to_owned).collect();
            mutate::lines(&mut lines, rng);
            bytes = lines.join("\n").into_bytes();
        } else {
            mutate::bytes(&mut bytes, rng);
        }
        parts[index] = deflate(&bytes);
    }

    *block = postcard::to_stdvec(&numbers).unwrap();
    for part in parts {
        block.extend(postcard::to_stdvec(&part).unwrap());
    }
}
