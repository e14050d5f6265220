//! What a user of a kit's crate writes. expected.rs has values that come from neither the kit nor the reference.

use kit::{Element, Error, Scalar, Secret, Zeroizing};

include!("expected.rs");

#[test]
fn a_published_proof_of_equal_logarithms_runs_on_the_new_curve() {
    use flexible_transcript::{RecommendedTranscript, Transcript};
    use group_13::{ff::Field, Group};
    use rand_core_13::OsRng;

    let generators = [Element::generator(), Element::random(OsRng)];
    let secret = Zeroizing::new(Scalar::random(OsRng));
    let transcript = || RecommendedTranscript::new(b"test");
    let proof = dleq::DLEqProof::prove(&mut OsRng, &mut transcript(), &generators, &secret);
    let mut keys = generators.map(|generator| generator * &*secret);
    assert!(proof.verify(&mut transcript(), &generators, &keys).is_ok());
    keys[1] += generators[1];
    assert!(proof.verify(&mut transcript(), &generators, &keys).is_err());
}

#[test]
fn published_verifiable_secret_sharing_runs_on_the_new_curve() {
    use rand_chacha::rand_core::SeedableRng;
    use vsss_rs::{DefaultShare, FeldmanVerifierSet, IdentifierPrimeField, ReadableShareSet, ShareVerifierGroup};

    type Share = DefaultShare<IdentifierPrimeField<Scalar>, IdentifierPrimeField<Scalar>>;
    let secret = IdentifierPrimeField(Scalar::from(1234567));
    let rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
    let (shares, verifiers) =
        vsss_rs::feldman::split_secret::<Share, ShareVerifierGroup<Element>>(2, 3, &secret, None, rng).unwrap();
    assert!(shares.iter().all(|share| verifiers.verify_share(share).is_ok()));
    assert_eq!(shares[1..].to_vec().combine().unwrap(), secret);
}

#[test]
fn the_constants_and_encodings_of_the_traits_hold() {
    use group_14::ff::{Field, PrimeField, PrimeFieldBits};
    use group_14::{Group, GroupEncoding};

    assert_eq!(Scalar::TWO_INV.double(), Scalar::ONE);
    assert_eq!(Scalar::ROOT_OF_UNITY * Scalar::ROOT_OF_UNITY_INV, Scalar::ONE);
    assert_eq!(Scalar::ROOT_OF_UNITY.pow([1 << (Scalar::S - 1)]), -Scalar::ONE);
    assert_eq!(Scalar::MULTIPLICATIVE_GENERATOR.pow([1 << Scalar::S]), Scalar::DELTA);
    assert!(bool::from(Scalar::MULTIPLICATIVE_GENERATOR.sqrt().is_none()));
    assert!(bool::from(Scalar::ZERO.invert().is_none()));
    assert_eq!(Scalar::char_le_bits()[1..], (-Scalar::ONE).to_le_bits()[1..]);
    let k = Scalar::from(K);
    assert_eq!(k.square().sqrt().unwrap().square(), k.square());
    assert_eq!(Scalar::from_repr(k.to_repr()).unwrap(), k);
    assert!(bool::from(Scalar::from_repr(kit::Encoded(ORDER)).is_none()));
    assert_eq!(bool::from(k.is_odd()), K % 2 == 1);

    let point = Element::mul_by_generator(&k);
    assert_eq!(point.to_bytes().as_ref(), K_TIMES_G);
    assert_eq!(Element::from_bytes(&point.to_bytes()).unwrap(), Element::generator() * k);
    assert_eq!([point, -point].iter().sum::<Element>(), Element::default());
}

#[test]
fn the_wrappers_give_results_and_refusals() {
    let secret = kit::secret_from_random(&[7; kit::RANDOM_BYTES]).unwrap();
    let key = kit::public_key(&secret).unwrap();
    let signature = kit::sign(&secret, &[1; 32]).unwrap();
    assert_eq!(kit::verify(&signature, &key, &[1; 32]), Ok(()));
    assert_eq!(kit::verify(&signature, &key, &[2; 32]), Err(Error::Signature));
    assert_eq!(kit::verify_hardened(&signature, &key, &[1; 32]), kit::VERIFIED);
    assert_eq!(kit::signature_from_der(&kit::signature_to_der(&signature).unwrap()), Ok(signature));
    assert_eq!(kit::ecdh(&secret, &[]), Err(Error::Point));
    assert_eq!(kit::point_mul_var(&secret, &key, kit::WNAF).unwrap(), *kit::point_mul(&secret, &key).unwrap());
    assert_eq!(kit::self_test(), Ok(()));

    let mut derived = [0; 42];
    kit::hkdf(&mut derived, b"salt", b"material", b"info").unwrap();
    assert_eq!(derived, HKDF);
    let mut state = kit::hash_start();
    kit::hash_update(&mut state, b"abc");
    assert_eq!(kit::hash_finish(state), HASH_OF_ABC);

    let seed = [9; kit::EDDSA_KEY_BYTES];
    let signature = kit::eddsa_sign(&seed, b"message").unwrap();
    let mut state = kit::eddsa_verify_start(&signature, &kit::eddsa_public_key(&seed).unwrap());
    kit::eddsa_verify_update(&mut state, b"mess");
    assert_eq!(kit::eddsa_verify_finish(state.clone()), Err(Error::Signature));
    kit::eddsa_verify_update(&mut state, b"age");
    assert_eq!(kit::eddsa_verify_finish(state), Ok(()));

    let point = kit::hash_to_curve(b"", b"tag").unwrap();
    let (scalars, elements) = ([Scalar::from(2), Scalar::from(3)], [point; 2]);
    let mut workspace = vec![0; kit::sum_workspace_bytes(2)];
    assert_eq!(kit::element_sum_var(&scalars, &elements, &mut workspace), Ok(point * Scalar::from(5)));
    assert_eq!(kit::element_sum_var(&scalars, &elements, &mut []), Err(Error::Memory));
}

#[test]
#[should_panic(expected = "differ in length")]
fn slices_of_two_lengths_never_reach_the_c() {
    let _ = kit::element_sum_var(&[Scalar::ONE; 2], &[Element::IDENTITY], &mut [0; 10_000]);
}

#[test]
fn a_secret_is_zeroed_on_drop_and_never_printed() {
    let secret = kit::secret_from_random(&[7; kit::RANDOM_BYTES]).unwrap();
    assert_eq!(format!("{secret:?}"), format!("Secret<{}>(..)", kit::SCALAR_BYTES));
    let mut place = std::mem::MaybeUninit::<Secret<{ kit::SCALAR_BYTES }>>::new(secret);
    let bytes = place.as_mut_ptr().cast::<[u8; kit::SCALAR_BYTES]>();
    unsafe {
        assert_ne!(bytes.read(), [0; kit::SCALAR_BYTES]);
        bytes.cast::<Secret<{ kit::SCALAR_BYTES }>>().drop_in_place();
        assert_eq!(bytes.read(), [0; kit::SCALAR_BYTES]);
    }
}
