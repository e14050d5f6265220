//! The sum of many products in curve25519-dalek, for sum.c to call.

use curve25519_dalek::edwards::{CompressedEdwardsY, EdwardsPoint};
use curve25519_dalek::traits::VartimeMultiscalarMul;
use curve25519_dalek::Scalar;

pub struct Terms {
    scalars: Vec<Scalar>,
    points: Vec<EdwardsPoint>,
}

/// Reads so many scalars, in little-endian, and as many points.
#[no_mangle]
pub unsafe extern "C" fn dalek_terms(scalars: *const [u8; 32], points: *const [u8; 32], count: usize) -> Box<Terms> {
    let (scalars, points) = (std::slice::from_raw_parts(scalars, count), std::slice::from_raw_parts(points, count));
    Box::new(Terms {
        scalars: scalars.iter().map(|bytes| Scalar::from_bytes_mod_order(*bytes)).collect(),
        points: points.iter().map(|bytes| CompressedEdwardsY(*bytes).decompress().unwrap()).collect(),
    })
}

/// The sum is written only if there is a place for it, so that the timed calls do not pay for that.
#[no_mangle]
pub extern "C" fn dalek_sum(out: Option<&mut [u8; 32]>, terms: &Terms) {
    let sum = std::hint::black_box(EdwardsPoint::vartime_multiscalar_mul(&terms.scalars, &terms.points));
    if let Some(out) = out {
        *out = sum.compress().0;
    }
}
