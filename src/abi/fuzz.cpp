// The entry points of fuzz.h.
#include "ascref/fuzz.h"

#include <cstdio>
#include <cstdlib>

#include "ascref/core.h"
#include "device/current.h"
#include "instr/sort/scores.h"
#include "kernels/sort/sorted_positions.h"

using namespace ascref;

namespace {

uint32_t draw_byte(ascref_fuzz& fuzz) {
  fuzz.state = fuzz.state * 6364136223846793005U + 1442695040888963407U;
  if (fuzz.size == 0) return static_cast<uint32_t>(fuzz.state >> 56);
  --fuzz.size;
  fuzz.state += *fuzz.data;
  return *fuzz.data++;
}

uint32_t draw_word(ascref_fuzz& fuzz) {
  uint32_t word = 0;
  for (int i = 0; i < 4; ++i) word = word << 8 | draw_byte(fuzz);
  return word;
}

uint64_t draw_score(ascref_fuzz& fuzz, const TypeInfo& type, uint32_t flags, uint64_t previous) {
  const uint32_t choice = draw_byte(fuzz);
  const uint64_t step = uint64_t{1} << type.fraction_bits;
  const uint64_t one = type.infinity() / 2 - step / 2;
  const uint64_t magnitudes[] = {0,
                                 1,
                                 step - 1,
                                 one,
                                 one + step,
                                 type.infinity() - 1,
                                 type.infinity(),
                                 type.infinity() + 1,
                                 type.sign_bit() - 1};
  const uint32_t kind = choice / 2 % 16;
  if (kind >= 13) return previous;
  uint64_t magnitude =
      kind < std::size(magnitudes) ? magnitudes[kind] : draw_word(fuzz) % type.infinity();
  const uint32_t needed = magnitude > type.infinity() ? ASCREF_FUZZ_NANS : ASCREF_FUZZ_INFINITIES;
  if (magnitude >= type.infinity() && (flags & needed) == 0) magnitude = one;
  return (choice % 2 != 0 ? type.sign_bit() : 0) | magnitude;
}

bool is_score_type(ascref_type type) { return type == ASCREF_F32 || type == ASCREF_F16; }

[[noreturn]] void fail(const std::string& message) {
  std::fprintf(stderr, "ascref_fuzz_expect_topk: error: %s\n", message.c_str());
  std::abort();
}

}  // namespace

ascref_fuzz ascref_fuzz_begin(const uint8_t* data, size_t size) {
  ascref_core_reset(&current_core());
  return {data, data != nullptr ? size : 0, 0};
}

uint32_t ascref_fuzz_length(ascref_fuzz* fuzz, uint32_t least, uint32_t most) {
  if (fuzz == nullptr || most <= least) return least;
  const uint32_t choice = draw_byte(*fuzz) % 8;
  const int64_t any = least + draw_word(*fuzz) % (int64_t{most} - least + 1);
  const int64_t group = any / 32 * 32;
  const int64_t lengths[] = {
      any, any, group - 1, group, group + 1, least + any % 3, most - any % 3, least + any % 64};
  return static_cast<uint32_t>(std::clamp<int64_t>(lengths[choice], least, most));
}

ascref_status ascref_fuzz_scores(ascref_fuzz* fuzz, ascref_type type, uint32_t flags, void* scores,
                                 uint32_t count) {
  if (fuzz == nullptr || scores == nullptr || !is_score_type(type)) return ASCREF_REFUSED;
  const TypeInfo& info = type_info(type);
  uint64_t score = 0;
  for (size_t i = 0; i < count; ++i) {
    score = draw_score(*fuzz, info, flags, score);
    store_bits(static_cast<uint8_t*>(scores) + i * info.size, info.size, score);
  }
  return ASCREF_OK;
}

ascref_status ascref_fuzz_queue(ascref_fuzz* fuzz, ascref_type type, uint32_t flags, void* records,
                                uint32_t count, uint32_t first_index) try {
  if (fuzz == nullptr || records == nullptr || !is_score_type(type)) return ASCREF_REFUSED;
  std::vector<uint64_t> scratch(2 * size_t{count});
  auto* bytes = static_cast<uint8_t*>(records);
  uint64_t score = 0;
  for (size_t i = 0; i < count; ++i)
    store(bytes + i * kPairBytes, score = draw_score(*fuzz, type_info(type), flags, score));
  sort_runs(Layout::pairs(type), bytes, bytes, count, count, scratch.data());
  for (size_t i = 0; i < count; ++i)
    store(bytes + i * kPairBytes + 4, static_cast<uint32_t>(first_index + i));
  return ASCREF_OK;
} catch (const std::bad_alloc&) {
  return ASCREF_NO_MEMORY;
}

void ascref_fuzz_expect_topk(ascref_type type, const void* scores, uint32_t count, const void* top,
                             const uint32_t* top_indices, uint32_t k) try {
  if (k == 0) return;
  if (!is_score_type(type) || scores == nullptr || top == nullptr || k > count) {
    fail("it needs float or half scores, no null pointer, and k of at most count");
  }
  Core& core = current_core();
  const auto* input = static_cast<const uint8_t*>(scores);
  const auto* output = static_cast<const uint8_t*>(top);
  const Layout packed = Layout::packed(type);
  const Layout layout = top_indices != nullptr ? packed : Layout::pairs(type);
  const uint32_t* positions = sorted_positions(core.isa(), type, input, count,
                                               core.scratch.words(sorted_positions_words(count)));
  for (size_t i = 0; i < k; ++i) {
    const uint32_t index = top_indices != nullptr ? top_indices[i] : pair_index(output, i);
    if (index == positions[i] && layout.score(output, i) == packed.score(input, index)) continue;
    fail(format(
        "place %zu of the top %u of %u has %s with index %u, but should have %s with index %u", i,
        k, count, show_score(layout, output, i).c_str(), index,
        show_score(packed, input, positions[i]).c_str(), positions[i]));
  }
} catch (const std::bad_alloc&) {
  std::fputs("ascref_fuzz_expect_topk: error: the host is out of memory\n", stderr);
  std::abort();
}
