//! Plays cues, jingles and music through Web Audio.

use menagerie_shell::{Music, Sound};
use menagerie_stage::music::{self, Tension};
use monster_render::Camera;
use monster_view::Cue;
use monster_view::sound::{Hearing, SAMPLE_RATE, Timbre, VOICES};
use wasm_bindgen::JsValue;
use web_sys::{
    AudioBuffer, AudioBufferSourceNode, AudioContext, AudioContextState, AudioScheduledSourceNode, GainNode,
};

/// This many cues' sounds are kept once they have been made.
const KEPT_CUES: usize = 32;
/// Music closes about two thirds of the gap to a new loudness in this many seconds.
const FADE_SECONDS: f64 = 0.4;
/// The limiter rounds off a sum of sounds of up to this many times full scale, and holds any louder one there.
const HEADROOM: f32 = 4.0;
/// Nothing that is played passes this share of full scale.
const CEILING: f32 = 0.95;

#[derive(Default)]
pub struct Audio {
    /// The loudness of all sound, from 0 to 1.
    pub volume: f32,
    output: Option<Output>,
    /// The sounds that have been made lately, oldest first.
    cues: Vec<KeptCue>,
    /// When each voice falls silent, in seconds on the context's clock.
    busy_until: [f64; VOICES],
    piece: Option<Piece>,
}

/// The browser's audio, and the way into its limiter.
#[derive(Clone)]
struct Output {
    context: AudioContext,
    bus: GainNode,
}

struct KeptCue {
    timbre: Timbre,
    buffer: AudioBuffer,
}

/// The music that is playing.
struct Piece {
    /// Tells one place's music from another's.
    keynote: u32,
    /// When its loops began, in seconds on the context's clock.
    began_at: f64,
    /// The loop of each tension so far, from the calmest. Each is made when it is first wanted, and then runs on.
    layers: Vec<Layer>,
}

struct Layer {
    loudness: f32,
    nodes: Nodes,
}

/// The nodes through which a buffer is playing.
struct Nodes {
    source: AudioBufferSourceNode,
    gain: GainNode,
}

impl Audio {
    /// Browsers allow sound only once the user has pressed something, so this is called on a press.
    pub fn wake(&mut self) {
        if self.output.is_none() {
            self.output = Output::new().ok();
        }
        self.resume();
    }

    /// Starts sound that has been stopped in any way. iOS has a state of its own, `interrupted`.
    pub fn resume(&self) {
        if let Some(output) = self.output.as_ref().filter(|output| !output.is_running()) {
            let _ = output.context.resume();
        }
    }

    /// Stops any music until the next press.
    pub fn sleep(&self) {
        if let Some(output) = self.output.as_ref().filter(|_| self.piece.is_some()) {
            let _ = output.context.suspend();
        }
    }

    /// Plays a sound once. A cue is heard from where `camera` is. A sound that the browser refuses is dropped.
    pub fn play(&mut self, sound: Sound, camera: &Camera) {
        let Some(output) = self.output.clone().filter(|output| output.is_running() && self.volume > 0.0) else {
            return;
        };
        let _ = match sound {
            Sound::Cue(cue) => self.play_cue(&output, &cue, Hearing::of(&cue, camera)),
            Sound::Jingle(jingle) => output
                .buffer(&music::jingle(jingle))
                .and_then(|buffer| output.start(&buffer, Hearing { pan: 0.0, gain: self.volume * 0.5 }, 0.0))
                .map(drop),
        };
    }

    /// Fades to this music, or to silence. Call it in each frame.
    pub fn loop_music(&mut self, music: Option<Music<'_>>) {
        if let Some(output) = self.output.clone() {
            let _ = self.fade_to(&output, music.filter(|music| music.loudness * self.volume > 0.0));
        }
    }

    fn fade_to(&mut self, output: &Output, music: Option<Music<'_>>) -> Result<(), JsValue> {
        let now = output.context.current_time();
        let keynote = music.map(|music| music.look.keynote);
        let ended = self.piece.take_if(|piece| Some(piece.keynote) != keynote);
        for Layer { nodes, .. } in ended.into_iter().flat_map(|piece| piece.layers) {
            nodes.gain.gain().set_target_at_time(0.0, now, FADE_SECONDS)?;
            AudioScheduledSourceNode::stop_with_when(&nodes.source, now + 5.0 * FADE_SECONDS)?;
        }
        let Some(music) = music else { return Ok(()) };
        let piece = self.piece.get_or_insert(Piece { keynote: music.look.keynote, began_at: now, layers: Vec::new() });
        // At most one layer is made in a frame. It joins the others where they have got to.
        if let Some(&next) = Tension::ALL.get(piece.layers.len()).filter(|&&next| next <= music.tension) {
            let buffer = output.buffer(&music::layer(music.look, next))?;
            let played = (output.context.current_time() - piece.began_at) % buffer.duration();
            let nodes = output.start(&buffer, Hearing { pan: 0.0, gain: 0.0 }, played)?;
            nodes.source.set_loop(true);
            piece.layers.push(Layer { loudness: 0.0, nodes });
        }
        for (layer, tension) in piece.layers.iter_mut().zip(Tension::ALL) {
            let loudness = if tension <= music.tension { music.loudness * self.volume } else { 0.0 };
            if std::mem::replace(&mut layer.loudness, loudness) != loudness {
                layer.nodes.gain.gain().set_target_at_time(loudness, now, FADE_SECONDS)?;
            }
        }
        Ok(())
    }

    /// Plays a cue on a free voice. With every voice busy, the cue is dropped.
    fn play_cue(&mut self, output: &Output, cue: &Cue, hearing: Hearing) -> Result<(), JsValue> {
        let now = output.context.current_time();
        let buffer = self.sound_of(output, Timbre::of(cue))?;
        if let Some(busy_until) = self.busy_until.iter_mut().find(|until| **until <= now) {
            *busy_until = now + buffer.duration();
            output.start(&buffer, Hearing { gain: hearing.gain * self.volume, ..hearing }, 0.0)?;
        }
        Ok(())
    }

    fn sound_of(&mut self, output: &Output, timbre: Timbre) -> Result<AudioBuffer, JsValue> {
        if let Some(kept) = self.cues.iter().find(|kept| kept.timbre == timbre) {
            return Ok(kept.buffer.clone());
        }
        let buffer = output.buffer(&timbre.samples())?;
        self.cues.drain(..self.cues.len().saturating_sub(KEPT_CUES - 1));
        self.cues.push(KeptCue { timbre, buffer: buffer.clone() });
        Ok(buffer)
    }
}

impl Output {
    fn new() -> Result<Self, JsValue> {
        const HALF_CURVE: i16 = 512;
        let context = AudioContext::new()?;
        let bus = context.create_gain()?;
        bus.gain().set_value(1.0 / HEADROOM);
        let limiter = context.create_wave_shaper()?;
        let rounded = |step: i16| (f32::from(step) / f32::from(HALF_CURVE) * HEADROOM).tanh() * CEILING;
        limiter.set_curve_opt_f32_slice(Some(&mut (-HALF_CURVE..=HALF_CURVE).map(rounded).collect::<Vec<_>>()));
        bus.connect_with_audio_node(&limiter)?.connect_with_audio_node(&context.destination())?;
        Ok(Self { context, bus })
    }

    fn is_running(&self) -> bool {
        self.context.state() == AudioContextState::Running
    }

    fn buffer(&self, samples: &[f32]) -> Result<AudioBuffer, JsValue> {
        let buffer = self.context.create_buffer(1, samples.len() as u32, SAMPLE_RATE as f32)?;
        buffer.copy_to_channel(samples, 0)?;
        Ok(buffer)
    }

    /// Plays a buffer from `skipped` seconds into it.
    fn start(&self, buffer: &AudioBuffer, hearing: Hearing, skipped: f64) -> Result<Nodes, JsValue> {
        let source = self.context.create_buffer_source()?;
        let panner = self.context.create_stereo_panner()?;
        let gain = self.context.create_gain()?;
        source.set_buffer(Some(buffer));
        panner.pan().set_value(hearing.pan);
        gain.gain().set_value(hearing.gain);
        source.connect_with_audio_node(&panner)?.connect_with_audio_node(&gain)?.connect_with_audio_node(&self.bus)?;
        source.start_with_when_and_grain_offset(0.0, skipped)?;
        Ok(Nodes { source, gain })
    }
}
