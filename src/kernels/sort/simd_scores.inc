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

// A row of packed elements. Bits is uint32_t for floats and uint16_t for halves.
template <class Bits>
HWY_INLINE Row load_bits(const uint8_t* elements, size_t first) {
  if constexpr (sizeof(Bits) == 4) {
    return load_vector<uint32_t>(elements + 4 * first);
  } else {
    const auto bytes = hn::LoadU(hn::Half<Tag<uint8_t>>(), elements + 2 * first);
    return hn::PromoteTo(Tag<uint32_t>(),
                         hn::BitCast(hn::Rebind<uint16_t, Tag<uint32_t>>(), bytes));
  }
}

// Scores with their signs in bit 31.
template <class Bits>
HWY_INLINE Vec<int32_t> load_scores(const uint8_t* scores, size_t first) {
  return hn::BitCast(Tag<int32_t>(),
                     hn::ShiftLeft<32 - 8 * sizeof(Bits)>(load_bits<Bits>(scores, first)));
}

template <class Bits>
HWY_INLINE void pair_up(uint8_t* records, const uint8_t* scores, const uint8_t* indices,
                        size_t count) {
  for (size_t i = 0; i < count; i += kColumns)
    store_pairs(records + i * kPairBytes, load_bits<Bits>(scores, i),
                load_bits<uint32_t>(indices, i));
}

// Copies the records at two positions. One store for both leaves more room for loads.
HWY_INLINE void copy_two(uint8_t* dst, const uint8_t* records, size_t first, size_t second) {
  using Two = uint64_t __attribute__((vector_size(2 * kPairBytes)));
  store(dst, Two{load<uint64_t>(records + first * kPairBytes),
                 load<uint64_t>(records + second * kPairBytes)});
}

template <class Bits>
HWY_INLINE Vec<int32_t> record_keys(const uint8_t* records) {
  const Vec<int32_t> bits = hn::ConcatEven(
      Tag<int32_t>(), load_vector<int32_t>(records + kVectorBytes), load_vector<int32_t>(records));
  return signed_keys(hn::ShiftLeft<32 - 8 * sizeof(Bits)>(bits));
}

// The same keys for less work, in an order of lanes that is the same for any records.
template <class Bits>
HWY_INLINE Vec<int32_t> mixed_keys(const uint8_t* records) {
  const Vec<uint64_t> later = hn::ShiftLeft<32>(load_vector<uint64_t>(records + kVectorBytes));
  const Vec<int32_t> bits =
      hn::OddEven(hn::BitCast(Tag<int32_t>(), later), load_vector<int32_t>(records));
  return signed_keys(hn::ShiftLeft<32 - 8 * sizeof(Bits)>(bits));
}
