// The kernels in plain C++, and the choice between them and the SIMD ones.
#include <algorithm>

#include "kernels/sort/isa.h"

namespace ascref {
namespace {

template <class Bits>
bool any_above(const uint8_t* scores, size_t count, uint64_t limit) {
  Bits best = 0;
  for (size_t i = 0; i < count; ++i) best = std::max(best, load<Bits>(scores + i * sizeof(Bits)));
  return static_cast<uint64_t>(best) > limit;
}

bool has_nan(ascref_type type, const uint8_t* scores, size_t count) {
  const uint64_t infinity = type_info(type).infinity();
  return (type == ASCREF_F32 ? any_above<int32_t> : any_above<int16_t>)(scores, count, infinity);
}

bool is_sorted(ascref_type type, const Queue& queue) {
  return find_rise(Layout::pairs(type), queue) == queue.length;
}

// A record's slot is the number of better keys, plus the number of equal keys before it.
void bitsort(ascref_type type, uint8_t* dst, const uint8_t* scores, const uint8_t* indices,
             size_t groups) {
  const Layout layout = Layout::packed(type);
  for (size_t first = 0; first < groups * kPairGroup; first += kPairGroup) {
    int32_t keys[kPairGroup];
    for (size_t i = 0; i < kPairGroup; ++i) {
      keys[i] = static_cast<int32_t>(layout.key(scores, first + i) ^ 0x80000000);
    }
    int32_t slots[kPairGroup] = {};
    for (int32_t rival = 0; rival < int32_t{kPairGroup}; ++rival) {
      for (int32_t i = 0; i < int32_t{kPairGroup}; ++i) {  // no key is INT32_MIN
        slots[i] += keys[rival] - (rival < i ? 1 : 0) < keys[i] ? 1 : 0;
      }
    }
    for (size_t i = 0; i < kPairGroup; ++i) {
      const uint64_t index = load<uint32_t>(indices + 4 * (first + i));
      store(dst + (first + slots[i]) * kPairBytes, index << 32 | layout.score(scores, first + i));
    }
  }
}

// A merge compares words: a record's key above its number, counted through both queues. Writes
// those of a queue between two sentinels, and returns the first.
template <class Bits>
uint64_t* write_words(uint64_t* words, Queue queue, size_t first_number) {
  *words++ = 0;
  for (size_t i = 0; i < queue.length; ++i) {
    const uint64_t key = key_of<Bits>(load<uint64_t>(queue.records + i * kPairBytes));
    words[i] = key << 32 | (first_number + i);
  }
  words[queue.length] = UINT64_MAX;
  return words;
}

// Works from both ends at once, which gives the CPU two independent chains of conditional moves.
void merge(ascref_type type, uint8_t* dst, Queue first, Queue second, uint64_t* scratch) {
  constexpr uint32_t kSecond = 1U << 16;
  const auto write = type == ASCREF_F32 ? write_words<uint32_t> : write_words<uint16_t>;
  const uint64_t* front_a = write(scratch, first, 0);
  const uint64_t* front_b = write(scratch + first.length + 2, second, kSecond);
  const uint64_t* back_a = front_a + first.length - 1;
  const uint64_t* back_b = front_b + second.length - 1;
  const uint8_t* const queues[] = {first.records, second.records};
  const auto copy = [&](size_t to, uint32_t number) {
    const uint8_t* const record = queues[number / kSecond] + number % kSecond * kPairBytes;
    store(dst + to * kPairBytes, load<uint64_t>(record));
  };
  const size_t total = first.length + second.length;
  for (size_t i = 0; i < (total + 1) / 2; ++i) {
    const size_t a_is_first = *front_a < *front_b ? 1 : 0;
    const size_t a_is_last = *back_a > *back_b ? 1 : 0;
    copy(i, static_cast<uint32_t>(std::min(*front_a, *front_b)));
    copy(total - 1 - i, static_cast<uint32_t>(std::max(*back_a, *back_b)));
    front_a += a_is_first;
    front_b += 1 - a_is_first;
    back_a -= a_is_last;
    back_b -= 1 - a_is_last;
  }
}

}  // namespace

const Isa kPortable = {"portable", has_nan, is_sorted, bitsort, merge, nullptr, nullptr, nullptr};

const Isa* find_isa(std::string_view name) {
#ifdef ASCREF_HAVE_HIGHWAY
  if (const Isa* simd = find_simd_isa(name)) return simd;
#endif
  return name == "auto" || name == kPortable.name ? &kPortable : nullptr;
}

}  // namespace ascref
