//! Runs both sides of one pqKK session in clatter.
//!
//! clatter has no RLizard, so the KEM and all inputs come from the parent process: each line that
//! this program prints is a verb with hexadecimal arguments, and the parent answers with a line.

use clatter::bytearray::ByteArray;
use clatter::crypto::{cipher::ChaChaPoly, hash::Sha256};
use clatter::error::KemResult;
use clatter::handshakepattern::noise_pqkk;
use clatter::traits::{CryptoComponent, Handshaker, Kem, Rng};
use clatter::{KeyPair, PqHandshake};

fn ask(verb: &str, arguments: &[&[u8]]) -> Vec<Vec<u8>> {
    let words: Vec<String> = arguments.iter().map(hex::encode).collect();
    println!("{verb} {}", words.join(" "));
    let mut line = String::new();
    std::io::stdin().read_line(&mut line).unwrap();
    line.split_whitespace().map(|word| hex::decode(word).unwrap()).collect()
}

fn sized<const N: usize>(bytes: &[u8]) -> [u8; N] {
    bytes.try_into().unwrap()
}

fn key_pair(verb: &str) -> KeyPair<[u8; 1312], [u8; 32]> {
    let answer = ask(verb, &[]);
    KeyPair::new(sized(&answer[0]), sized(&answer[1]))
}

#[derive(Clone)]
struct RLizardTurbo;

impl CryptoComponent for RLizardTurbo {
    fn name() -> &'static str {
        "RLizardTurbo"
    }
}

impl Kem for RLizardTurbo {
    type SecretKey = [u8; 32];
    type PubKey = [u8; 1312];
    type Ct = [u8; 1216];
    type Ss = [u8; 32];

    fn genkey_rng<R: Rng>(_: &mut R) -> KemResult<KeyPair<Self::PubKey, Self::SecretKey>> {
        Ok(key_pair("keygen"))
    }

    fn encapsulate<R: Rng>(public: &[u8], _: &mut R) -> KemResult<(Self::Ct, Self::Ss)> {
        let answer = ask("encaps", &[public]);
        Ok((sized(&answer[0]), sized(&answer[1])))
    }

    fn decapsulate(ciphertext: &[u8], seed: &[u8]) -> KemResult<Self::Ss> {
        Ok(sized(&ask("decaps", &[seed, ciphertext])[0]))
    }
}

type Handshake = PqHandshake<RLizardTurbo, RLizardTurbo, ChaChaPoly, Sha256>;

fn pass(name: &str, from: &mut Handshake, to: &mut Handshake, payload: &[u8]) {
    let (mut message, mut received) = ([0; 4096], [0; 4096]);
    let length = from.write_message(payload, &mut message).unwrap();
    let count = to.read_message(&message[..length], &mut received).unwrap();
    assert_eq!(&received[..count], payload);
    ask(name, &[&message[..length], from.get_state().get_hash().as_slice()]);
}

fn main() {
    let prologue = &ask("prologue", &[])[0];
    let (device_key, gateway_key) = (key_pair("device_key"), key_pair("gateway_key"));
    let side = |initiator, own: &KeyPair<_, _>, other: &KeyPair<_, _>| {
        let (own, other) = (Some(own.clone()), Some(other.public));
        Handshake::new(noise_pqkk(), prologue, initiator, own, None, other, None).unwrap()
    };
    let mut device = side(true, &device_key, &gateway_key);
    let mut gateway = side(false, &gateway_key, &device_key);

    pass("hello", &mut device, &mut gateway, &ask("reply_key", &[])[0]);
    pass("reply", &mut gateway, &mut device, &[]);

    let mut up = device.finalize().unwrap().take().initiator_to_responder;
    let mut down = gateway.finalize().unwrap().take().responder_to_initiator;
    for (name, cipher) in [("up", &mut up), ("down", &mut down)] {
        while let [header, payload @ ..] = &ask("next_record", &[])[..] {
            let payload = payload.concat();
            let mut sealed = vec![0; payload.len() + 16];
            cipher.encrypt_with_ad(header, &payload, &mut sealed).unwrap();
            ask(name, &[header, &sealed]);
        }
    }
}
