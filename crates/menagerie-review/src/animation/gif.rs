//! Encodes frames as a GIF with one palette. A pixel that has not changed is left clear, which keeps the file small.

use std::ops::Range;

use color_quant::NeuQuant;
use fnv::FnvHashMap;
use gif::{DisposalMethod, Extension, Frame, Repeat};
use monster_audit::sheet::Picture;

/// The index that stands for a clear pixel. Those before it are colours.
const CLEAR: u8 = 255;
/// The palette learns from one pixel in this many.
const SAMPLING: i32 = 4;
/// A comment has this many bytes before its words, and with the file's end, this many after.
const COMMENT_FRAME: [usize; 2] = [3, 2];

pub struct Encoder {
    file: gif::Encoder<Vec<u8>>,
    palette: NeuQuant,
    /// The palette's index for each colour that has been met, since searching it is slow.
    known: FnvHashMap<[u8; 3], u8>,
    /// The index that each pixel shows so far.
    shown: Vec<u8>,
}

impl Encoder {
    pub fn new([width, height]: [usize; 2], samples: impl Iterator<Item = Picture>) -> Self {
        let opaque = samples.flat_map(|picture| picture.pixels).flat_map(|[red, green, blue]| [red, green, blue, 255]);
        let palette = NeuQuant::new(SAMPLING, CLEAR.into(), &opaque.collect::<Vec<u8>>());
        let mut file = gif::Encoder::new(Vec::new(), width as u16, height as u16, &palette.color_map_rgb())
            .expect("the palette is within a GIF's limit");
        file.set_repeat(Repeat::Infinite).expect("memory takes any bytes");
        Self { file, palette, known: FnvHashMap::default(), shown: vec![CLEAR; width * height] }
    }

    pub fn add(&mut self, picture: &Picture, shown_ms: Range<i64>) {
        let mut indices = Vec::with_capacity(picture.pixels.len());
        for (&color, shown) in picture.pixels.iter().zip(&mut self.shown) {
            let [red, green, blue] = color;
            let index =
                *self.known.entry(color).or_insert_with(|| self.palette.index_of(&[red, green, blue, 255]) as u8);
            indices.push(if index == *shown { CLEAR } else { index });
            *shown = index;
        }
        let frame = Frame {
            // A GIF counts in hundredths of a second. Both ends are rounded, so that no error builds up.
            delay: (shown_ms.end / 10 - shown_ms.start / 10) as u16,
            dispose: DisposalMethod::Keep,
            ..Frame::from_indexed_pixels(picture.width as u16, picture.height as u16, indices, Some(CLEAR))
        };
        self.file.write_frame(&frame).expect("the frame is as large as the file");
    }

    /// `seal` makes the words of a last comment from the bytes before it.
    pub fn finish(mut self, seal: impl Fn(&[u8]) -> String) -> Vec<u8> {
        let words = seal(self.file.get_ref());
        self.file.write_raw_extension(Extension::Comment.into(), &[words.as_bytes()]).expect("memory takes any bytes");
        self.file.into_inner().expect("memory takes any bytes")
    }
}

/// Returns the bytes that would come before a last comment of this length.
pub fn sealed_part(file: &[u8], seal_length: usize) -> Option<&[u8]> {
    file.get(..file.len().checked_sub(seal_length + COMMENT_FRAME.iter().sum::<usize>())?)
}
