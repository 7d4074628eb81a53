// Divides with the num-complex crate: driver FORMAT IN OUT. See driver.cpp.
use num_complex::Complex;
use std::{env, fs, io};

macro_rules! divide_all {
    ($float:ty, $bytes:expr) => {{
        let values: Vec<$float> = $bytes
            .chunks(size_of::<$float>())
            .map(|bytes| <$float>::from_le_bytes(bytes.try_into().unwrap()))
            .collect();
        values
            .chunks(4)
            .map(|v| Complex::new(v[0], v[1]) / Complex::new(v[2], v[3]))
            .flat_map(|quotient| [quotient.re, quotient.im])
            .flat_map(<$float>::to_le_bytes)
            .collect()
    }};
}

fn main() -> io::Result<()> {
    let arguments: Vec<String> = env::args().collect();
    let bytes = fs::read(&arguments[2])?;
    let parts: Vec<u8> = if arguments[1] == "f32" { divide_all!(f32, bytes) } else { divide_all!(f64, bytes) };
    println!("{}", env!("PEER_VERSION"));
    fs::write(&arguments[3], parts)
}
