//! Encodes frames as a lossless animated WebP. The library makes only still pictures, so their chunks are joined here.

use std::ops::Range;

use image_webp::{ColorType, WebPEncoder};
use monster_audit::sheet::Picture;

/// A file starts with `RIFF`, its length and `WEBP`. A chunk starts with its name and its length.
const FILE_HEADER: usize = 12;
const CHUNK_HEADER: usize = 8;
/// The flags that mark a file as animated, and a frame as replacing the one before.
const ANIMATED: u8 = 0b10;
const NOT_BLENDED: u8 = 0b10;

pub struct Encoder {
    file: Vec<u8>,
}

impl Encoder {
    pub fn new([width, height]: [usize; 2]) -> Self {
        let mut encoder = Self { file: b"RIFF\0\0\0\0WEBP".to_vec() };
        encoder.add_chunk(
            b"VP8X",
            &[&[ANIMATED, 0, 0, 0][..], &three_bytes(width - 1), &three_bytes(height - 1)].concat(),
        );
        // The background is opaque black, and a count of 0 loops for ever.
        encoder.add_chunk(b"ANIM", &[0, 0, 0, 255, 0, 0]);
        encoder
    }

    pub fn add(&mut self, picture: &Picture, shown_ms: Range<i64>) {
        let mut still = Vec::new();
        WebPEncoder::new(&mut still)
            .encode(picture.pixels.as_flattened(), picture.width as u32, picture.height as u32, ColorType::Rgb8)
            .expect("the frame is within a WebP's limits");
        let fields = [0, 0, picture.width - 1, picture.height - 1, (shown_ms.end - shown_ms.start) as usize];
        self.add_chunk(
            b"ANMF",
            &[fields.map(three_bytes).as_flattened(), &[NOT_BLENDED], &still[FILE_HEADER..]].concat(),
        );
    }

    /// `seal` makes the words of a last chunk, which readers pass over, from the bytes before it.
    pub fn finish(mut self, seal: impl Fn(&[u8]) -> String) -> Vec<u8> {
        self.add_chunk(b"MNGR", seal(&self.file).as_bytes());
        let length = (self.file.len() - CHUNK_HEADER) as u32;
        self.file[4..CHUNK_HEADER].copy_from_slice(&length.to_le_bytes());
        self.file
    }

    fn add_chunk(&mut self, name: &[u8; 4], content: &[u8]) {
        self.file.extend([&name[..], &(content.len() as u32).to_le_bytes(), content].concat());
        self.file.resize(self.file.len().next_multiple_of(2), 0);
    }
}

/// Returns the bytes that would come before a last chunk of this length.
pub fn sealed_part(file: &[u8], seal_length: usize) -> Option<&[u8]> {
    file.get(..file.len().checked_sub(CHUNK_HEADER + seal_length.next_multiple_of(2))?)
}

fn three_bytes(value: usize) -> [u8; 3] {
    let [low, middle, high, _] = (value as u32).to_le_bytes();
    [low, middle, high]
}
