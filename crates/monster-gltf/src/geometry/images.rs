//! Loads the images that a model's materials use. One that cannot be had is left out, with a warning that names it.

use serde_json::Value;

use crate::container::File;
use crate::decoders::KTX2_MAGIC;
use crate::error::{at_most, invalid, item};
use crate::schema::index;
use crate::texture::Recipe;
use crate::{GltfError, Import, limits};

/// What an image is for.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// A base colour. A model whose colours pass a limit is refused.
    Color,
    /// A normal, roughness or emissive map. One that passes a limit is left out.
    SurfaceMap,
}

/// One of the file's images, as one material wants it.
#[derive(Clone, Copy, PartialEq)]
pub struct ImageUse {
    /// Its index in the file.
    pub image: usize,
    pub purpose: Purpose,
    pub recipe: Recipe,
}

/// Each use so far, with its index among the import's images if it could be had.
#[derive(Default)]
pub struct Images {
    known: Vec<(ImageUse, Option<usize>)>,
}

impl Images {
    /// Returns the index of an image among the import's, and adds it there if it is new.
    pub fn get(&mut self, file: &File<'_>, wanted: ImageUse, import: &mut Import) -> Result<Option<usize>, GltfError> {
        if let Some(&(_, index)) = self.known.iter().find(|(known, _)| *known == wanted) {
            return Ok(index);
        }
        let image = item(&file.root.images, wanted.image, "images")?;
        let place = format!("images[{}]", wanted.image);
        let index = match self.load(file, image, &place, wanted.purpose, import) {
            Ok(bytes) => {
                import.encoded_images.push(bytes);
                import.recipes.push(wanted.recipe);
                Some(import.recipes.len() - 1)
            }
            Err(error @ GltfError::NeedsDecoders) => return Err(error),
            Err(error @ GltfError::TooLarge { .. }) if wanted.purpose == Purpose::Color => return Err(error),
            Err(error) => {
                let path = image["uri"].as_str().filter(|uri| !uri.starts_with("data:"));
                let name = image["name"].as_str().or(path).unwrap_or(&place);
                import.warn(&format!("The texture {name:.200} is left out: {error}."));
                None
            }
        };
        self.known.push((wanted, index));
        Ok(index)
    }

    /// Returns an image as a PNG, JPEG or WebP file. Its header is checked before anything decodes it.
    fn load(
        &self,
        file: &File<'_>,
        image: &Value,
        place: &str,
        purpose: Purpose,
        import: &Import,
    ) -> Result<Vec<u8>, GltfError> {
        let loaded = || self.known.iter().filter_map(|&(known, index)| index.filter(|_| known.purpose == purpose));
        match purpose {
            Purpose::Color => at_most(loaded().count() + 1, limits::IMAGES, "textures")?,
            Purpose::SurfaceMap => {
                at_most(loaded().count() + 1, limits::SURFACE_MAPS, "normal, roughness and emissive maps")?
            }
        }
        let mut bytes = match (index(&image["bufferView"]), image["uri"].as_str()) {
            (Some(view), _) => file.view(view).map(|(bytes, _)| bytes.to_vec())?,
            (None, Some(uri)) => file.fetch_image(uri, place)?,
            (None, None) => return Err(invalid(place, "it has neither a uri nor a buffer view")),
        };
        let size = imagesize::blob_size(&bytes).ok().filter(|size| size.width > 0 && size.height > 0);
        let size = size.ok_or_else(|| invalid(place, "it is not a PNG, JPEG, WebP or KTX2 image"))?;
        at_most(size.width.max(size.height), limits::IMAGE_SIDE, "pixels along a side of one image")?;
        if bytes.starts_with(KTX2_MAGIC) {
            let to_png = file.decoders.ktx2.ok_or(GltfError::NeedsDecoders)?;
            bytes = to_png(&bytes).map_err(|cause| invalid(place, cause))?;
        }
        let bytes_so_far: usize = loaded().map(|index| import.encoded_images[index].len()).sum();
        at_most(bytes_so_far + bytes.len(), limits::FILE_BYTES, "bytes of images")?;
        Ok(bytes)
    }
}
