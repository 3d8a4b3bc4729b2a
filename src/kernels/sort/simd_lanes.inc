// Vectors, and ways to move their lanes. Included by simd.cpp once for each instruction set.

template <class T>
using Tag = hn::ScalableTag<T>;
template <class T>
using Vec = hn::Vec<Tag<T>>;
template <class T>
constexpr size_t kLanes = hn::MaxLanes(Tag<T>());

// The sorts see a vector of 32-bit words as a row of a table.
using Row = Vec<uint32_t>;
constexpr size_t kColumns = kLanes<uint32_t>;
constexpr size_t kVectorBytes = kLanes<uint8_t>;
constexpr size_t kRegisters = HWY_TARGET == HWY_AVX3 || HWY_ARCH_ARM_A64 ? 32 : 16;

// Operands may be unaligned on the host, so they move as bytes.
template <class T>
HWY_INLINE Vec<T> load_vector(const void* from) {
  return hn::BitCast(Tag<T>(), hn::LoadU(Tag<uint8_t>(), static_cast<const uint8_t*>(from)));
}

template <class V>
HWY_INLINE void store_vector(void* to, V vector) {
  hn::StoreU(hn::BitCast(Tag<uint8_t>(), vector), Tag<uint8_t>(), static_cast<uint8_t*>(to));
}

inline uint32_t* aligned_words(uint64_t* scratch) {
  return reinterpret_cast<uint32_t*>(round_up(reinterpret_cast<uintptr_t>(scratch), kVectorBytes));
}

HWY_INLINE uint32_t bits_of(hn::Mask<Tag<int32_t>> mask) {
  uint8_t bits[8] = {};
  hn::StoreMaskBits(Tag<int32_t>(), mask, bits);
  return kColumns > 8 ? load<uint16_t>(bits) : bits[0];
}

// A bit for each lane that holds an odd number.
HWY_INLINE uint32_t odd_lanes(Row row) {
  const Tag<int32_t> d;
#if HWY_TARGET == HWY_AVX3
  return bits_of(hn::TestBit(hn::BitCast(d, row), hn::Set(d, 1)));
#else
  return bits_of(hn::Lt(hn::ShiftLeft<31>(hn::BitCast(d, row)), hn::Zero(d)));
#endif
}

#if HWY_TARGET == HWY_AVX3
// The lanes of two rows that the lowest five bits of each lane of `from` name.
HWY_INLINE Row pick(Row first, Row second, Row from) {
  return Row{_mm512_permutex2var_epi32(first.raw, from.raw, second.raw)};
}
#endif

// Swaps the columns of `a` that have this bit with those of `b` that lack it. kBit is 4 or more.
template <size_t kBit>
HWY_INLINE void exchange(Row& a, Row& b) {
  const Tag<uint32_t> d;
  const Row old_a = a;
#if HWY_TARGET == HWY_AVX3
  if constexpr (kBit == 4) {
    alignas(64) static constexpr uint32_t kFrom[] = {0, 1, 2,  3,  16, 17, 18, 19,
                                                     8, 9, 10, 11, 24, 25, 26, 27};
    a = pick(a, b, hn::Load(d, kFrom));
    b = pick(old_a, b, hn::Add(hn::Load(d, kFrom), hn::Set(d, 4)));
    return;
  }
#endif
  a = hn::ConcatLowerLower(d, b, a);
  b = hn::ConcatUpperUpper(d, b, old_a);
}

// Within each four columns, `a` gets the first two of both rows in turn, and `b` the last two.
HWY_INLINE void interleave(Row& a, Row& b) {
  const Row lower = hn::InterleaveLower(Tag<uint32_t>(), a, b);
  b = hn::InterleaveUpper(Tag<uint32_t>(), a, b);
  a = lower;
}

HWY_INLINE void transpose(Row* rows) {
#pragma GCC unroll 4
  for (Row* four = rows; four != rows + kColumns; four += 4) {
    interleave(four[0], four[2]);
    interleave(four[1], four[3]);
    interleave(four[0], four[1]);
    interleave(four[2], four[3]);
  }
#pragma GCC unroll 16
  for (size_t i = 0; i < kColumns; ++i) {
    if ((i & 4) != 0) exchange<4>(rows[i - 4], rows[i]);
  }
#pragma GCC unroll 8
  for (size_t i = 8; i < kColumns; ++i) exchange<8>(rows[i - 8], rows[i]);
}

// Stores the lanes of two rows in turn.
HWY_INLINE void store_pairs(uint8_t* to, Row even, Row odd) {
  const Tag<uint32_t> d;
#if HWY_TARGET == HWY_AVX3
  // Highway takes three times as many shuffles.
  const Row lane = hn::Iota(d, 0);
  const Row from = hn::Add(hn::ShiftRight<1>(lane), hn::ShiftLeft<4>(lane));
  store_vector(to, pick(even, odd, from));
  store_vector(to + kVectorBytes, pick(even, odd, hn::Add(from, hn::Set(d, kColumns / 2))));
#else
  hn::StoreInterleaved2(even, odd, d, reinterpret_cast<uint32_t*>(to));
#endif
}
