//! Draws a terminal's screen as a PNG, or several screens as an animated one.

use std::fs::File;
use std::io::BufWriter;
use std::path::Path;
use std::sync::LazyLock;
use std::time::Duration;

use fontdue::{Font, FontSettings};
use png::{BlendOp, ColorType, Encoder};
use vt100::{Cell, Color, Screen};

use crate::box_drawing::{self, CELL_HEIGHT, CELL_WIDTH};

const FONT_SIZE: f32 = 20.0;
// These three are in pixels. The first two count from the top of a cell.
const BASELINE: i32 = 19;
const UNDERLINE: usize = CELL_HEIGHT - 2;
const MARGIN: usize = 12;
const DIM_OPACITY: f32 = 0.55;

type Rgb = [u8; 3];
const BACKGROUND: Rgb = [0x0f, 0x11, 0x17];
const TEXT: Rgb = [0xd5, 0xd2, 0xc8];
/// The terminal's eight basic colours, which also stand for the bright ones.
const BASIC_COLORS: [u32; 8] = [
    0x3f4559, 0xff6b63, 0x8fd17a, 0xe5b567, 0x6fa8f5, 0xd38cf0, 0x62d0d8, 0xd5d2c8,
];

static REGULAR_FONT: LazyLock<Font> = LazyLock::new(|| load_font(dejavu::sans_mono::regular()));
static BOLD_FONT: LazyLock<Font> = LazyLock::new(|| load_font(dejavu::sans_mono::bold()));

fn load_font(bytes: &[u8]) -> Font {
    Font::from_bytes(bytes, FontSettings::default()).unwrap()
}

fn rgb(color: Color, default: Rgb) -> Rgb {
    match color {
        Color::Rgb(red, green, blue) => [red, green, blue],
        Color::Idx(index @ ..16) => {
            let [_, red, green, blue] = BASIC_COLORS[usize::from(index % 8)].to_be_bytes();
            [red, green, blue]
        }
        _ => default,
    }
}

struct Canvas {
    width: usize,
    height: usize,
    pixels: Vec<Rgb>,
}

impl Canvas {
    /// Draws the first `rows` rows of a screen.
    fn of(screen: &Screen, rows: u16) -> Self {
        let temp_dir = std::env::temp_dir();
        assert!(
            !screen.contents().contains(&*temp_dir.to_string_lossy()),
            "the screen shows a path"
        );

        let (_, columns) = screen.size();
        let width = usize::from(columns.get()) * CELL_WIDTH + 2 * MARGIN;
        let height = usize::from(rows) * CELL_HEIGHT + 2 * MARGIN;
        let mut canvas = Self {
            width,
            height,
            pixels: vec![BACKGROUND; width * height],
        };
        for row in 0..rows {
            for column in 0..columns.get() {
                let left = MARGIN + usize::from(column) * CELL_WIDTH;
                let top = MARGIN + usize::from(row) * CELL_HEIGHT;
                canvas.draw_cell(left, top, screen.cell(row, column).unwrap());
            }
        }
        canvas
    }

    fn draw_cell(&mut self, left: usize, top: usize, cell: &Cell) {
        let mut foreground = rgb(cell.fgcolor(), TEXT);
        let mut background = rgb(cell.bgcolor(), BACKGROUND);
        if cell.inverse() {
            std::mem::swap(&mut foreground, &mut background);
        }
        let character = cell.contents().chars().next().unwrap_or(' ');
        let opacity = if cell.dim() { DIM_OPACITY } else { 1.0 };

        for y in 0..CELL_HEIGHT {
            for x in 0..CELL_WIDTH {
                let coverage = if cell.underline() && y == UNDERLINE {
                    1.0
                } else {
                    box_drawing::coverage(character, x, y).unwrap_or(0.0)
                };
                self.blend(left + x, top + y, background, 1.0);
                self.blend(left + x, top + y, foreground, coverage * opacity);
            }
        }

        let is_box_character = box_drawing::coverage(character, 0, 0).is_some();
        if is_box_character {
            return;
        }
        let font = if cell.bold() && BOLD_FONT.has_glyph(character) {
            &BOLD_FONT
        } else {
            &REGULAR_FONT
        };
        assert!(font.has_glyph(character), "the font has no {character:?}");

        let (glyph, coverages) = font.rasterize(character, FONT_SIZE);
        let glyph_left = (left as i32 + glyph.xmin) as usize;
        let glyph_top = (top as i32 + BASELINE - glyph.ymin) as usize - glyph.height;
        for (index, coverage) in coverages.into_iter().enumerate() {
            let x = glyph_left + index % glyph.width;
            let y = glyph_top + index / glyph.width;
            self.blend(x, y, foreground, f32::from(coverage) / 255.0 * opacity);
        }
    }

    fn blend(&mut self, x: usize, y: usize, color: Rgb, opacity: f32) {
        for (old, new) in self.pixels[y * self.width + x].iter_mut().zip(color) {
            *old = (f32::from(*old) * (1.0 - opacity) + f32::from(new) * opacity).round() as u8;
        }
    }

    /// Creates `screenshots/NAME.png`, and returns an encoder for pictures of this size.
    fn create_png(&self, name: &str, color: ColorType) -> Encoder<'static, BufWriter<File>> {
        let path = format!("screenshots/{name}.png");
        println!("drawing {path}");
        let file = File::create(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap();

        let mut encoder = Encoder::new(BufWriter::new(file), self.width as u32, self.height as u32);
        encoder.set_color(color);
        encoder.set_compression(png::Compression::High);
        encoder
    }
}

fn row_count(screen: &Screen) -> u16 {
    let (rows, _) = screen.size();
    rows.get()
}

/// Writes a screen to `screenshots/NAME.png`.
pub fn save(name: &str, screen: &Screen) {
    save_top_rows(name, screen, row_count(screen));
}

pub fn save_top_rows(name: &str, screen: &Screen, rows: u16) {
    let canvas = Canvas::of(screen, rows);
    let mut writer = canvas
        .create_png(name, ColorType::Rgb)
        .write_header()
        .unwrap();
    writer
        .write_image_data(canvas.pixels.as_flattened())
        .unwrap();
}

pub struct AnimationFrame {
    pub screen: Screen,
    /// How long the screen shows.
    pub duration: Duration,
}

/// Writes an animation that loops for ever to `screenshots/NAME.png`.
pub fn save_animation(name: &str, frames: &[AnimationFrame]) {
    let rows = row_count(&frames[0].screen);
    let mut encoder = Canvas::of(&frames[0].screen, rows).create_png(name, ColorType::Rgba);
    encoder.set_animated(frames.len() as u32, 0).unwrap();
    encoder.set_blend_op(BlendOp::Over).unwrap();
    let mut writer = encoder.write_header().unwrap();

    let mut previous_pixels = Vec::new();
    for frame in frames {
        let pixels = Canvas::of(&frame.screen, rows).pixels;
        writer
            .set_frame_delay(frame.duration.as_millis() as u16, 1000)
            .unwrap();
        writer
            .write_image_data(&changed_pixels(&previous_pixels, &pixels))
            .unwrap();
        previous_pixels = pixels;
    }
    writer.finish().unwrap();
}

/// Returns `pixels` as RGBA. Those that have not changed are transparent, so that they compress to almost nothing.
fn changed_pixels(previous: &[Rgb], pixels: &[Rgb]) -> Vec<u8> {
    let mut rgba = Vec::new();
    for (index, pixel) in pixels.iter().enumerate() {
        if previous.get(index) == Some(pixel) {
            rgba.extend([0; 4]);
        } else {
            rgba.extend(pixel);
            rgba.push(u8::MAX);
        }
    }
    rgba
}
