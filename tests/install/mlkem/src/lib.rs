pub use pqcrypto_mlkem::*;
