//! Draws a terminal's screen as a PNG, or several as an animated one.

use std::fs::File;
use std::io::BufWriter;
use std::path::Path;
use std::sync::LazyLock;

use fontdue::{Font, FontSettings};
use png::{BlendOp, ColorType, Encoder};
use vt100::{Color, Screen};

const WIDTH: usize = 12;
const HEIGHT: usize = 24;
const FONT_SIZE: f32 = 20.0;
const BASELINE: i32 = 19;
const MARGIN: usize = 12;
const LINE: f32 = 2.0;

type Rgb = [u8; 3];
const BACKGROUND: Rgb = [0x0f, 0x11, 0x17];
const TEXT: Rgb = [0xd5, 0xd2, 0xc8];
const BASIC: [u32; 8] = [
    0x3f4559, 0xff6b63, 0x8fd17a, 0xe5b567, 0x6fa8f5, 0xd38cf0, 0x62d0d8, 0xd5d2c8,
];

fn rgb(color: Color, default: Rgb) -> Rgb {
    match color {
        Color::Rgb(red, green, blue) => [red, green, blue],
        Color::Idx(index @ ..16) => {
            [16, 8, 0].map(|shift| (BASIC[usize::from(index % 8)] >> shift) as u8)
        }
        _ => default,
    }
}

/// How much of a pixel a block, shade or box character covers. A font's own leave gaps between cells.
fn shape(c: char, x: usize, y: usize) -> Option<f32> {
    let dx = x as f32 + 0.5 - WIDTH as f32 / 2.0;
    let dy = y as f32 + 0.5 - HEIGHT as f32 / 2.0;
    let solid = |is_in: bool| Some(f32::from(u8::from(is_in)));
    let lines = |[left, right, up, down]: [u8; 4], half: f32| {
        let arm = |weight: u8, along: f32, across: f32| {
            weight > 0 && along > -half && across.abs() < half
        };
        solid(arm(left, -dx, dy) || arm(right, dx, dy) || arm(up, -dy, dx) || arm(down, dy, dx))
    };
    let thin = |arms| lines(arms, LINE / 2.0);
    let arc = |dx: f32, dy: f32| {
        let radius = WIDTH as f32 / 2.0;
        let off = if dy > radius {
            dx.abs()
        } else {
            ((dx - radius).hypot(dy - radius) - radius).abs()
        };
        Some((LINE / 2.0 + 0.5 - off).clamp(0.0, 1.0))
    };
    let quarters = |bits: u8| solid(bits >> (u8::from(dx > 0.0) + 2 * u8::from(dy > 0.0)) & 1 == 1);
    match c {
        '▀' => solid(dy < 0.0),
        '▁'..='█' => solid((HEIGHT - y) * 8 <= (c as usize - 0x2580) * HEIGHT),
        '▉'..='▏' => solid(x * 8 < (0x2590 - c as usize) * WIDTH),
        '▐' => solid(dx > 0.0),
        '░'..='▓' => Some((c as u32 - 0x2590) as f32 / 4.0),
        '▖'..='▟' => quarters([4, 8, 1, 13, 9, 7, 11, 2, 6, 14][c as usize - 0x2596]),
        '━' => lines([1, 1, 0, 0], LINE),
        '┃' => lines([0, 0, 1, 1], LINE),
        '─' => thin([1, 1, 0, 0]),
        '│' => thin([0, 0, 1, 1]),
        '┌' => thin([0, 1, 0, 1]),
        '┐' => thin([1, 0, 0, 1]),
        '└' => thin([0, 1, 1, 0]),
        '┘' => thin([1, 0, 1, 0]),
        '├' => thin([0, 1, 1, 1]),
        '┤' => thin([1, 0, 1, 1]),
        '┬' => thin([1, 1, 0, 1]),
        '┴' => thin([1, 1, 1, 0]),
        '┼' => thin([1, 1, 1, 1]),
        '╭' => arc(dx, dy),
        '╮' => arc(-dx, dy),
        '╯' => arc(-dx, -dy),
        '╰' => arc(dx, -dy),
        _ => None,
    }
}

struct Canvas {
    width: usize,
    pixels: Vec<Rgb>,
}

impl Canvas {
    fn blend(&mut self, x: usize, y: usize, color: Rgb, cover: f32) {
        for (old, new) in self.pixels[y * self.width + x].iter_mut().zip(color) {
            *old = (f32::from(*old) * (1.0 - cover) + f32::from(new) * cover).round() as u8;
        }
    }

    fn cell(&mut self, (left, top): (usize, usize), cell: &vt100::Cell, fonts: &[Font; 2]) {
        let colors = (rgb(cell.fgcolor(), TEXT), rgb(cell.bgcolor(), BACKGROUND));
        let (ink, paper) = if cell.inverse() {
            (colors.1, colors.0)
        } else {
            colors
        };
        let c = cell.contents().chars().next().unwrap_or(' ');
        let strength = if cell.dim() { 0.55 } else { 1.0 };
        for (x, y) in (0..HEIGHT).flat_map(|y| (0..WIDTH).map(move |x| (x, y))) {
            self.blend(left + x, top + y, paper, 1.0);
            let cover = if cell.underline() && y == HEIGHT - 2 {
                1.0
            } else {
                shape(c, x, y).unwrap_or(0.0)
            };
            self.blend(left + x, top + y, ink, cover * strength);
        }
        if shape(c, 0, 0).is_none() {
            let font = &fonts[usize::from(cell.bold() && fonts[1].has_glyph(c))];
            assert!(font.has_glyph(c), "the font has no {c:?}");
            let (glyph, covers) = font.rasterize(c, FONT_SIZE);
            let left = left as i32 + glyph.xmin;
            let top = top as i32 + BASELINE - glyph.ymin - glyph.height as i32;
            for (index, cover) in covers.into_iter().enumerate() {
                let x = left as usize + index % glyph.width;
                let y = top as usize + index / glyph.width;
                self.blend(x, y, ink, f32::from(cover) / 255.0 * strength);
            }
        }
    }
}

fn draw(screen: &Screen, rows: u16) -> Canvas {
    static FONTS: LazyLock<[Font; 2]> = LazyLock::new(|| {
        [dejavu::sans_mono::regular(), dejavu::sans_mono::bold()]
            .map(|bytes| Font::from_bytes(bytes, FontSettings::default()).unwrap())
    });
    assert!(
        !screen
            .contents()
            .contains(&*std::env::temp_dir().to_string_lossy()),
        "the screen shows a path"
    );
    let columns = screen.size().1.get();
    let width = usize::from(columns) * WIDTH + 2 * MARGIN;
    let height = usize::from(rows) * HEIGHT + 2 * MARGIN;
    let mut canvas = Canvas {
        width,
        pixels: vec![BACKGROUND; width * height],
    };
    for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column))) {
        let corner = (
            MARGIN + usize::from(column) * WIDTH,
            MARGIN + usize::from(row) * HEIGHT,
        );
        canvas.cell(corner, screen.cell(row, column).unwrap(), &FONTS);
    }
    canvas
}

fn encoder(name: &str, canvas: &Canvas, color: ColorType) -> Encoder<'static, BufWriter<File>> {
    println!("drawing screenshots/{name}.png");
    let file =
        File::create(Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("screenshots/{name}.png")))
            .unwrap();
    let mut encoder = Encoder::new(
        BufWriter::new(file),
        canvas.width as u32,
        (canvas.pixels.len() / canvas.width) as u32,
    );
    encoder.set_color(color);
    encoder.set_compression(png::Compression::High);
    encoder
}

/// The first `rows` rows go to `screenshots/NAME.png`.
pub fn save(name: &str, screen: &Screen, rows: u16) {
    let canvas = draw(screen, rows);
    encoder(name, &canvas, ColorType::Rgb)
        .write_header()
        .unwrap()
        .write_image_data(canvas.pixels.as_flattened())
        .unwrap();
}

/// Each screen shows for its number of milliseconds. What a frame leaves as it was is transparent, and so costs little.
pub fn animate(name: &str, frames: &[(Screen, u16)]) {
    let picture = |screen: &Screen| draw(screen, screen.size().0.get());
    let mut encoder = encoder(name, &picture(&frames[0].0), ColorType::Rgba);
    encoder.set_animated(frames.len() as u32, 0).unwrap();
    encoder.set_blend_op(BlendOp::Over).unwrap();
    let mut writer = encoder.write_header().unwrap();
    let mut before = Vec::new();
    for (screen, milliseconds) in frames {
        let pixels = picture(screen).pixels;
        let change = |(index, &[r, g, b]): (usize, &Rgb)| {
            if before.get(index) == Some(&[r, g, b]) {
                [0; 4]
            } else {
                [r, g, b, 255]
            }
        };
        writer.set_frame_delay(*milliseconds, 1000).unwrap();
        writer
            .write_image_data(
                &pixels
                    .iter()
                    .enumerate()
                    .flat_map(change)
                    .collect::<Vec<u8>>(),
            )
            .unwrap();
        before = pixels;
    }
    writer.finish().unwrap();
}
