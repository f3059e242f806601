//! Plays cues through Web Audio.

use monster_view::CueKind;
use monster_view::sound::{Hearing, SAMPLE_RATE, VOICES, synthesise};
use wasm_bindgen::JsValue;
use web_sys::{AudioBuffer, AudioContext, AudioContextState};

#[derive(Default)]
pub struct Audio {
    /// With a buffer for each kind of cue.
    output: Option<(AudioContext, Vec<AudioBuffer>)>,
    /// When each voice falls silent, on the context's clock.
    busy_until: [f64; VOICES],
}

impl Audio {
    /// Browsers allow sound only once the user has pressed something, so this is called on a press.
    pub fn wake(&mut self) {
        if self.output.is_none() {
            self.output = open().ok();
        }
        if let Some((context, _)) = self.output.as_ref().filter(|it| it.0.state() == AudioContextState::Suspended) {
            let _ = context.resume();
        }
    }

    /// With every voice busy, the sound is dropped.
    pub fn play(&mut self, kind: CueKind, hearing: Hearing) -> Result<(), JsValue> {
        let Some((context, buffers)) = self.output.as_ref().filter(|it| it.0.state() == AudioContextState::Running)
        else {
            return Ok(());
        };
        let (now, buffer) = (context.current_time(), &buffers[kind as usize]);
        let Some(voice) = self.busy_until.iter_mut().find(|until| **until <= now) else { return Ok(()) };
        *voice = now + buffer.duration() / f64::from(hearing.rate);
        let (source, pan, gain) =
            (context.create_buffer_source()?, context.create_stereo_panner()?, context.create_gain()?);
        source.set_buffer(Some(buffer));
        source.playback_rate().set_value(hearing.rate);
        pan.pan().set_value(hearing.pan);
        gain.gain().set_value(hearing.gain);
        source
            .connect_with_audio_node(&pan)?
            .connect_with_audio_node(&gain)?
            .connect_with_audio_node(&context.destination())?;
        source.start()
    }
}

fn open() -> Result<(AudioContext, Vec<AudioBuffer>), JsValue> {
    let context = AudioContext::new()?;
    let buffers = CueKind::ALL.into_iter().map(|kind| {
        let samples = synthesise(kind);
        let buffer = context.create_buffer(1, samples.len() as u32, SAMPLE_RATE as f32)?;
        buffer.copy_to_channel(&samples, 0).map(|()| buffer)
    });
    let buffers = buffers.collect::<Result<_, _>>()?;
    Ok((context, buffers))
}
