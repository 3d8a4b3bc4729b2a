// Reading scores and their keys. Included by simd.cpp once for each instruction set.

template <class Bits>
bool any_above(const uint8_t* scores, size_t count, Bits limit) {
  constexpr size_t kVectors = kPairGroup / kLanes<Bits>;
  const Vec<Bits> limits = hn::Set(Tag<Bits>(), limit);
  Vec<Bits> best = limits;
  size_t i = 0;
  for (; i + kPairGroup <= count; i += kPairGroup) {
    Vec<Bits> group = limits;
    for (size_t v = 0; v < kVectors; ++v) {
      group = hn::Max(group, load_vector<Bits>(scores + (i + v * kLanes<Bits>)*sizeof(Bits)));
    }
    best = hn::Max(best, group);
  }
  bool found = !hn::AllFalse(Tag<Bits>(), hn::Gt(best, limits));
  for (; i < count; ++i) found |= load<Bits>(scores + i * sizeof(Bits)) > limit;
  return found;
}

bool has_nan(ascref_type type, const uint8_t* scores, size_t count) {
  const uint64_t infinity = type_info(type).infinity();
  return type == ASCREF_F32 ? any_above(scores, count, static_cast<int32_t>(infinity))
                            : any_above(scores, count, static_cast<int16_t>(infinity));
}

// Sign and magnitude as a signed integer; a larger one comes first.
HWY_INLINE Vec<int32_t> signed_keys(Vec<int32_t> bits) {
  const Tag<int32_t> d;
  const Tag<float> sign;  // a float blend reads the sign bit and nothing else
  const Vec<float> same = hn::BitCast(sign, bits);
  const Vec<float> negated = hn::BitCast(sign, hn::Sub(hn::Set(d, INT32_MIN), bits));
  return hn::BitCast(d, hn::IfNegativeThenElse(same, negated, same));
}

// Scores with their signs in bit 31. Bits is uint32_t for floats and uint16_t for halves.
template <class Bits>
HWY_INLINE Vec<int32_t> load_scores(const uint8_t* scores, size_t first) {
  if constexpr (sizeof(Bits) == 4) {
    return load_vector<int32_t>(scores + 4 * first);
  } else {
    const auto bytes = hn::LoadU(hn::Half<Tag<uint8_t>>(), scores + 2 * first);
    const auto narrow = hn::BitCast(hn::Rebind<uint16_t, Tag<int32_t>>(), bytes);
    return hn::ShiftLeft<16>(hn::PromoteTo(Tag<int32_t>(), narrow));
  }
}

HWY_INLINE uint32_t bits_of(hn::Mask<Tag<int32_t>> mask) {
  uint8_t bits[8] = {};
  hn::StoreMaskBits(Tag<int32_t>(), mask, bits);
  return bits[0];
}

template <class Bits>
HWY_INLINE void pair_up(uint8_t* records, const uint8_t* scores, const uint8_t* indices,
                        size_t count) {
  const Tag<uint32_t> d;
  for (size_t i = 0; i < count; i += kLanes<uint32_t>) {
    const Vec<uint32_t> bits = hn::BitCast(d, load_scores<Bits>(scores, i));
    hn::StoreInterleaved2(hn::ShiftRight<32 - 8 * sizeof(Bits)>(bits),
                          load_vector<uint32_t>(indices + 4 * i), d,
                          reinterpret_cast<uint32_t*>(records + i * kPairBytes));
  }
}

template <class Bits>
HWY_INLINE Vec<int32_t> record_keys(const uint8_t* records) {
  const Vec<int32_t> bits =
      hn::ConcatEven(Tag<int32_t>(), load_vector<int32_t>(records + kLanes<uint32_t> * 4),
                     load_vector<int32_t>(records));
  return signed_keys(hn::ShiftLeft<32 - 8 * sizeof(Bits)>(bits));
}
