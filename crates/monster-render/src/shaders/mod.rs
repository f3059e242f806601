//! The WGSL modules. Each starts with the declarations that they share.

use crate::gpu::Shader;

pub static MESH: Shader = Shader {
    label: "mesh",
    source: concat!(
        include_str!("frame.wgsl"),
        include_str!("skin.wgsl"),
        include_str!("material.wgsl"),
        include_str!("alpha.wgsl"),
        include_str!("wear.wgsl"),
        include_str!("light.wgsl"),
        include_str!("plain_scenery.wgsl"),
        include_str!("figure.wgsl")
    ),
};

pub static MARKS: Shader = Shader {
    label: "marks",
    source: concat!(include_str!("frame.wgsl"), include_str!("marks.wgsl"), include_str!("sprites.wgsl")),
};

pub static OUTPUT: Shader =
    Shader { label: "output", source: concat!(include_str!("frame.wgsl"), include_str!("output.wgsl")) };

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests {
    use wgpu::naga;
    use wgpu::naga::valid::{Capabilities, ValidationFlags, Validator};

    use super::*;

    fn validate(source: &str) -> Result<naga::Module, String> {
        let module = naga::front::wgsl::parse_str(source).map_err(|error| error.emit_to_string(source))?;
        let mut validator = Validator::new(ValidationFlags::all(), Capabilities::empty());
        validator.validate(&module).map_err(|error| error.emit_to_string(source))?;
        Ok(module)
    }

    #[test]
    fn every_module_validates_without_optional_capabilities() {
        for shader in [&MESH, &MARKS, &OUTPUT] {
            let module = validate(shader.source).unwrap_or_else(|error| panic!("{error}"));
            assert!(!module.entry_points.is_empty());
        }
    }

    fn discards(block: &naga::Block) -> bool {
        block.iter().any(|statement| match statement {
            naga::Statement::If { accept, reject, .. } => discards(accept) || discards(reject),
            naga::Statement::Block(inner) => discards(inner),
            other => matches!(other, naga::Statement::Kill),
        })
    }

    #[test]
    fn only_cutouts_and_veils_discard() {
        let module = validate(MESH.source).unwrap();
        let discarding = module.entry_points.iter().filter(|entry| discards(&entry.function.body));
        let names: Vec<_> = discarding.map(|entry| entry.name.as_str()).collect();
        assert_eq!(names, ["cutout_shadow_fragment", "cutout_fragment", "veil_depth_fragment", "veil_fragment"]);
        assert!(!module.functions.iter().any(|(_, function)| discards(&function.body)));
    }

    #[test]
    fn a_broken_module_does_not_validate() {
        assert!(validate(&MESH.source.replace("frame.eye", "frame.ear")).is_err());
    }

    #[test]
    fn the_uniforms_are_as_large_as_the_shader_expects() {
        let module = validate(MESH.source).unwrap();
        let (_, frame) = module.types.iter().find(|(_, ty)| ty.name.as_deref() == Some("Frame")).unwrap();
        assert_eq!(frame.inner.size(module.to_ctx()) as usize, size_of::<crate::shared::uniforms::Uniforms>());
    }
}
