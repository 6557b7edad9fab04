//! Gathers the peers into one static library. The C ones are called by their own symbols;
//! libcrux gets a C interface here.

extern crate aws_lc_sys;
extern crate pqcrypto_mlkem;

macro_rules! unpacked {
    ($set:ident, $pair:ident, $ciphertext:ident, $new:ident, $encaps:ident, $decaps:ident) => {
        mod $set {
            use libcrux_ml_kem::$set::{avx2::unpacked, $ciphertext};

            pub struct Exchange {
                pair: unpacked::$pair,
                ciphertext: $ciphertext,
            }

            #[no_mangle]
            pub extern "C" fn $new(seed: &[u8; 64]) -> Box<Exchange> {
                Box::new(Exchange {
                    pair: unpacked::generate_key_pair(*seed),
                    ciphertext: Default::default(),
                })
            }

            #[no_mangle]
            pub extern "C" fn $encaps(x: &mut Exchange, shared: &mut [u8; 32], coins: &[u8; 32]) {
                (x.ciphertext, *shared) = unpacked::encapsulate(&x.pair.public_key, *coins);
            }

            #[no_mangle]
            pub extern "C" fn $decaps(x: &Exchange, shared: &mut [u8; 32]) {
                *shared = unpacked::decapsulate(&x.pair, &x.ciphertext);
            }
        }
    };
}

unpacked!(
    mlkem512,
    MlKem512KeyPairUnpacked,
    MlKem512Ciphertext,
    libcrux_512_new,
    libcrux_512_encaps,
    libcrux_512_decaps
);
unpacked!(
    mlkem768,
    MlKem768KeyPairUnpacked,
    MlKem768Ciphertext,
    libcrux_768_new,
    libcrux_768_encaps,
    libcrux_768_decaps
);
