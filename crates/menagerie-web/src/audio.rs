//! Plays cues through Web Audio.

use monster_definition::Voice;
use monster_view::sound::{Hearing, SAMPLE_RATE, VOICES, synthesise};
use monster_view::{Cue, CueKind};
use wasm_bindgen::JsValue;
use web_sys::{AudioBuffer, AudioContext, AudioContextState};

/// Sounds that are kept once they have been made.
const KEPT: usize = 32;

#[derive(Default)]
pub struct Audio {
    context: Option<AudioContext>,
    /// Oldest first.
    sounds: Vec<((CueKind, Voice), AudioBuffer)>,
    /// When each voice falls silent, on the context's clock.
    busy_until: [f64; VOICES],
}

impl Audio {
    /// Browsers allow sound only once the user has pressed something, so this is called on a press.
    pub fn wake(&mut self) {
        if self.context.is_none() {
            self.context = AudioContext::new().ok();
        }
        if let Some(context) = self.context.as_ref().filter(|it| it.state() == AudioContextState::Suspended) {
            let _ = context.resume();
        }
    }

    /// With every voice busy, the sound is dropped.
    pub fn play(&mut self, cue: &Cue, hearing: Hearing) -> Result<(), JsValue> {
        let Some(context) = self.context.clone().filter(|it| it.state() == AudioContextState::Running) else {
            return Ok(());
        };
        let (now, buffer) = (context.current_time(), self.sound(&context, cue)?);
        let Some(voice) = self.busy_until.iter_mut().find(|until| **until <= now) else { return Ok(()) };
        *voice = now + buffer.duration();
        let (source, pan, gain) =
            (context.create_buffer_source()?, context.create_stereo_panner()?, context.create_gain()?);
        source.set_buffer(Some(&buffer));
        pan.pan().set_value(hearing.pan);
        gain.gain().set_value(hearing.gain);
        source
            .connect_with_audio_node(&pan)?
            .connect_with_audio_node(&gain)?
            .connect_with_audio_node(&context.destination())?;
        source.start()
    }

    fn sound(&mut self, context: &AudioContext, cue: &Cue) -> Result<AudioBuffer, JsValue> {
        if let Some((_, buffer)) = self.sounds.iter().find(|(key, _)| *key == (cue.kind, cue.voice)) {
            return Ok(buffer.clone());
        }
        let samples = synthesise(cue.kind, cue.voice);
        let buffer = context.create_buffer(1, samples.len() as u32, SAMPLE_RATE as f32)?;
        buffer.copy_to_channel(&samples, 0)?;
        self.sounds.drain(..self.sounds.len().saturating_sub(KEPT - 1));
        self.sounds.push(((cue.kind, cue.voice), buffer.clone()));
        Ok(buffer)
    }
}
