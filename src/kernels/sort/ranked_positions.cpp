#include "kernels/sort/ranked_positions.h"

#include <algorithm>

#include "kernels/sort/best_positions.h"
#include "kernels/sort/radix.h"

namespace ascref {
namespace {

// Calls `work` with a function that gives each score a number, which is greater for a better one.
template <class Bits, class Work>
auto with_ranks_of(const TypeInfo& type, bool smallest, const uint8_t* scores, const Work& work) {
  constexpr int kBits = 8 * sizeof(Bits);
  constexpr auto kSign = static_cast<Bits>(Bits{1} << (kBits - 1));
  const auto flip = static_cast<Bits>((type.is_signed ? kSign : 0) ^ (smallest ? ~Bits{0} : 0));
  const auto floats = static_cast<Bits>(type.is_float() ? ~Bits{0} : 0);
  return work([=](size_t i) -> uint64_t {
    // A negative float's magnitude is negated. Signs are too random for a branch.
    const Bits bits = load<Bits>(scores + i * sizeof(Bits));
    const auto negative = static_cast<Bits>((Bits{0} - (bits >> (kBits - 1))) & floats);
    return static_cast<Bits>((((bits & ~(kSign & negative)) ^ negative) - negative) ^ flip);
  });
}

template <class Work>
auto with_ranks(const TypeInfo& type, bool smallest, const uint8_t* scores, const Work& work) {
  switch (type.size) {
    case 1: return with_ranks_of<uint8_t>(type, smallest, scores, work);
    case 2: return with_ranks_of<uint16_t>(type, smallest, scores, work);
    case 4: return with_ranks_of<uint32_t>(type, smallest, scores, work);
    default: return with_ranks_of<uint64_t>(type, smallest, scores, work);
  }
}

template <class Rank>
uint32_t first_of_the_best(Rank rank, size_t count) {
  uint64_t best = 0;
  for (size_t i = 0; i < count; ++i) best = std::max(best, rank(i));
  uint32_t position = 0;
  while (rank(position) != best) ++position;
  return position;
}

// Writes the bits of floats that sort as these ranks do, unless those span too much for that.
template <class Rank>
bool as_floats(uint8_t* floats, Rank rank, size_t count) {
  constexpr uint32_t kZero = INT32_MAX;  // as many floats lie on each side of it
  uint64_t least = UINT64_MAX;
  uint64_t most = 0;
  for (size_t i = 0; i < count; ++i) {
    least = std::min(least, rank(i));
    most = std::max(most, rank(i));
  }
  if (most - least > 2 * uint64_t{kZero}) return false;
  // The sort is quickest when scores differ in their high bits.
  const int spread = __builtin_clz(static_cast<uint32_t>(most - least) | 1);
  for (size_t i = 0; i < count; ++i) {
    const uint32_t above = static_cast<uint32_t>(rank(i) - least) << spread;
    const uint32_t negative = 0U - static_cast<uint32_t>(above < kZero);
    store(floats + 4 * i, (~above & negative) | ((above - kZero) & ~negative));
  }
  return true;
}

}  // namespace

size_t ranked_positions_words(size_t count) { return best_positions_words(count) + count / 2 + 1; }

const uint32_t* ranked_positions(const Isa& isa, ascref_type type, bool smallest,
                                 const uint8_t* scores, size_t count, size_t k, uint64_t* scratch) {
  const TypeInfo& info = type_info(type);
  auto* keys = reinterpret_cast<uint8_t*>(scratch + best_positions_words(count));
  if (k == 1) {
    store(scratch, with_ranks(info, smallest, scores,
                              [&](auto rank) { return first_of_the_best(rank, count); }));
    return reinterpret_cast<const uint32_t*>(scratch);
  }
  if (!info.is_float()) {
    if (with_ranks(info, smallest, scores, [&](auto rank) { return as_floats(keys, rank, count); }))
      return best_positions(isa, ASCREF_F32, keys, count, k, scratch);
    return radix_sort(type, smallest ? RadixOrder::kAscending : RadixOrder::kDescending, scores,
                      count, scratch);
  }
  if (smallest) {
    std::memcpy(keys, scores, count * info.size);
    for (size_t i = 1; i <= count; ++i) keys[i * info.size - 1] ^= 0x80;
  }
  // The order reads only a sign and a magnitude, so bfloat16 sorts as half does.
  return best_positions(isa, info.size == 4 ? ASCREF_F32 : ASCREF_F16, smallest ? keys : scores,
                        count, k, scratch);
}

}  // namespace ascref
