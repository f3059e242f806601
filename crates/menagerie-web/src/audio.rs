//! Plays cues, jingles and music through Web Audio.

use monster_definition::Voice;
use monster_view::sound::{Hearing, SAMPLE_RATE, VOICES, synthesise};
use monster_view::{Cue, CueKind};
use wasm_bindgen::JsValue;
use web_sys::{
    AudioBuffer, AudioBufferSourceNode, AudioContext, AudioContextState, AudioScheduledSourceNode, GainNode,
};

/// Sounds that are kept once they have been made.
const KEPT: usize = 32;
/// Seconds.
const FADE: f64 = 0.25;

/// Tells one piece of music from another.
type Tune = (u32, bool);

pub struct Audio {
    /// From 0 to 1.
    pub volume: f32,
    context: Option<AudioContext>,
    /// Oldest first.
    sounds: Vec<((CueKind, Voice), AudioBuffer)>,
    /// When each voice falls silent, on the context's clock.
    busy_until: [f64; VOICES],
    tunes: Vec<(Tune, AudioBuffer)>,
    /// What is playing, and how loudly.
    music: Option<(Tune, f32, AudioBufferSourceNode, GainNode)>,
}

impl Default for Audio {
    fn default() -> Self {
        Self {
            volume: 1.0,
            context: None,
            sounds: Vec::new(),
            busy_until: [0.0; VOICES],
            tunes: Vec::new(),
            music: None,
        }
    }
}

fn buffer(context: &AudioContext, samples: &[f32]) -> Result<AudioBuffer, JsValue> {
    let buffer = context.create_buffer(1, samples.len() as u32, SAMPLE_RATE as f32)?;
    buffer.copy_to_channel(samples, 0)?;
    Ok(buffer)
}

fn start(
    context: &AudioContext,
    buffer: &AudioBuffer,
    hearing: Hearing,
) -> Result<(AudioBufferSourceNode, GainNode), JsValue> {
    let (source, pan, gain) =
        (context.create_buffer_source()?, context.create_stereo_panner()?, context.create_gain()?);
    source.set_buffer(Some(buffer));
    pan.pan().set_value(hearing.pan);
    gain.gain().set_value(hearing.gain);
    source
        .connect_with_audio_node(&pan)?
        .connect_with_audio_node(&gain)?
        .connect_with_audio_node(&context.destination())?;
    source.start()?;
    Ok((source, gain))
}

impl Audio {
    /// Browsers allow sound only once the user has pressed something, so this is called on a press.
    pub fn wake(&mut self) {
        if self.context.is_none() {
            self.context = AudioContext::new().ok();
        }
        self.resume();
    }

    /// Starts sound that has been stopped, in any way: iOS has a state of its own, `interrupted`.
    pub fn resume(&self) {
        if let Some(context) = self.context.as_ref().filter(|context| context.state() != AudioContextState::Running) {
            let _ = context.resume();
        }
    }

    /// Until the next press.
    pub fn sleep(&self) {
        self.context.iter().filter(|_| self.music.is_some()).for_each(|it| drop(it.suspend()));
    }

    fn running(&self) -> Option<AudioContext> {
        self.context.clone().filter(|it| it.state() == AudioContextState::Running && self.volume > 0.0)
    }

    /// With every voice busy, the sound is dropped.
    pub fn play(&mut self, cue: &Cue, hearing: Hearing) -> Result<(), JsValue> {
        let Some(context) = self.running() else { return Ok(()) };
        let (now, buffer) = (context.current_time(), self.sound(&context, cue)?);
        let Some(voice) = self.busy_until.iter_mut().find(|until| **until <= now) else { return Ok(()) };
        *voice = now + buffer.duration();
        start(&context, &buffer, Hearing { gain: hearing.gain * self.volume, ..hearing }).map(drop)
    }

    pub fn play_once(&self, samples: &[f32]) -> Result<(), JsValue> {
        let Some(context) = self.running() else { return Ok(()) };
        start(&context, &buffer(&context, samples)?, Hearing { pan: 0.0, gain: self.volume * 0.5 }).map(drop)
    }

    /// Fades to this tune, or to silence. `compose` is called only the first time that it is heard.
    pub fn loop_music(&mut self, tune: Option<Tune>, loudness: f32, compose: impl FnOnce() -> Vec<f32>) -> Option<()> {
        let (context, loudness) = (self.context.clone()?, loudness * self.volume);
        let (now, tune) = (context.current_time(), tune.filter(|_| loudness > 0.0));
        if let Some((_, _, source, gain)) = self.music.take_if(|it| Some(it.0) != tune) {
            gain.gain().set_target_at_time(0.0, now, FADE).ok()?;
            AudioScheduledSourceNode::stop_with_when(&source, now + 5.0 * FADE).ok()?;
        }
        let tune = tune?;
        if self.music.is_none() {
            if self.tunes.iter().all(|it| it.0 != tune) {
                self.tunes.push((tune, buffer(&context, &compose()).ok()?));
            }
            let (source, gain) =
                start(&context, &self.tunes.iter().find(|it| it.0 == tune)?.1, Hearing { pan: 0.0, gain: 0.0 }).ok()?;
            source.set_loop(true);
            self.music = Some((tune, 0.0, source, gain));
        }
        let (_, level, _, gain) = self.music.as_mut().filter(|it| it.1 != loudness)?;
        *level = loudness;
        gain.gain().set_target_at_time(loudness, now, FADE).ok().map(drop)
    }

    fn sound(&mut self, context: &AudioContext, cue: &Cue) -> Result<AudioBuffer, JsValue> {
        if let Some((_, buffer)) = self.sounds.iter().find(|(key, _)| *key == (cue.kind, cue.voice)) {
            return Ok(buffer.clone());
        }
        let buffer = buffer(context, &synthesise(cue.kind, cue.voice))?;
        self.sounds.drain(..self.sounds.len().saturating_sub(KEPT - 1));
        self.sounds.push(((cue.kind, cue.voice), buffer.clone()));
        Ok(buffer)
    }
}
