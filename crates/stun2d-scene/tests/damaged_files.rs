//! Files damaged at random are refused or read, and what is read can be written and read again.

use stun2d_scene::{ImportOptions, Scene};

const SAMPLES: [&str; 5] = ["everything.json", "cart.rube.json", "cave.tmx", "cave.tmj", "keep.ldtk"];
const ROUNDS: usize = 1500;

/// What is put in: the marks that the readers look for, and the edges of their numbers.
const SPLINTERS: [&str; 24] = [
    "",
    "\"",
    "\\",
    "\\ud83d",
    "[",
    "]",
    "{",
    "}",
    ",",
    "/*",
    "//",
    "<",
    ">",
    "&",
    "é",
    "\u{a0}",
    "\u{1b}",
    "-",
    "0",
    "e38",
    "e308",
    "4294967295",
    "2147483647",
    "null",
];

/// Marsaglia's xorshift generator.
struct Random(u64);

impl Random {
    fn below(&mut self, limit: usize) -> usize {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 7;
        self.0 ^= self.0 << 17;
        (self.0 % limit as u64) as usize
    }

    fn damage(&mut self, mut bytes: Vec<u8>) -> Vec<u8> {
        for _ in 0..self.below(3) {
            let start = self.below(bytes.len());
            let end = bytes.len().min(start + self.below(3));
            bytes.splice(start..end, SPLINTERS[self.below(SPLINTERS.len())].bytes());
        }
        bytes
    }
}

#[test]
fn damage_gives_a_printable_error_or_a_scene_that_reads_back() {
    let mut random = Random(0x5eed);
    for name in SAMPLES {
        let path = format!("{}/tests/data/{name}", env!("CARGO_MANIFEST_DIR"));
        let sample = std::fs::read(&path).unwrap();
        let mut refused = 0;
        for _ in 0..ROUNDS {
            let bytes = random.damage(sample.clone());
            // Most of the files that a map refers to stay whole, or hardly any map would get past them.
            let mut now_and_then = |bytes| if random.below(8) == 0 { random.damage(bytes) } else { bytes };
            let read_file = |path: &_| std::fs::read(path).map(&mut now_and_then);
            match Scene::parse_with(bytes, &path, &ImportOptions::default(), read_file) {
                Ok(mut scene) => {
                    scene.warnings.clear();
                    assert_eq!(Scene::parse(scene.to_json()), Ok(scene));
                }
                Err(error) => {
                    assert!(!error.to_string().contains(char::is_control), "{error:?}");
                    refused += 1;
                }
            }
        }
        assert!((ROUNDS / 10..ROUNDS * 9 / 10).contains(&refused), "{name}: {refused} were refused");
    }
}
