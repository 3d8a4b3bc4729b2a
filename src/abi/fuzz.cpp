// The entry points of fuzz.h.
#include <cstdio>
#include <cstdlib>

#include "host/fuzz_check.h"
#include "host/fuzz_run.h"

using namespace ascref;

namespace {

// Only ascref_fuzz_run() keeps what is drawn.
template <class Draw>
auto with_draws(const Draw& draw) {
  Draws unrecorded;
  return draw(running_draws() != nullptr ? *running_draws() : unrecorded);
}

[[noreturn]] void run_out_of_memory(const char* function) {
  std::fprintf(stderr, "%s: error: the host is out of memory\n", function);
  std::abort();
}

void expect_topk(const TopkResult& result, const void* caller) try {
  if (const std::string fault = fault_of(result); !fault.empty()) fail_fuzz_check(caller, fault);
} catch (const std::bad_alloc&) {
  run_out_of_memory("ascref_fuzz_expect_topk");
}

}  // namespace

ascref_fuzz ascref_fuzz_begin(const uint8_t* data, size_t size) {
  return begin_fuzzing(data, size);
}

void ascref_fuzz_run(const uint8_t* data, size_t size, ascref_fuzz_target target) {
  if (target != nullptr) return run_fuzz_target(data, size, target);
  std::fputs("ascref_fuzz_run: error: the target is null\n", stderr);
  std::abort();
}

uint32_t ascref_fuzz_length(ascref_fuzz* fuzz, uint32_t least, uint32_t most) try {
  if (fuzz == nullptr) return least;
  return with_draws([&](Draws& draws) { return draws.length(*fuzz, least, most); });
} catch (const std::bad_alloc&) {
  run_out_of_memory("ascref_fuzz_length");
}

ascref_status ascref_fuzz_scores(ascref_fuzz* fuzz, ascref_type type, uint32_t flags, void* scores,
                                 uint32_t count) try {
  if (fuzz == nullptr || scores == nullptr || !is_fuzzed_type(type)) return ASCREF_REFUSED;
  with_draws([&](Draws& draws) {
    draws.scores(*fuzz, Layout::packed(type), flags, static_cast<uint8_t*>(scores), count);
  });
  return ASCREF_OK;
} catch (const std::bad_alloc&) {
  return ASCREF_NO_MEMORY;
}

ascref_status ascref_fuzz_queue(ascref_fuzz* fuzz, ascref_type type, uint32_t flags, void* records,
                                uint32_t count, uint32_t first_index) try {
  if (fuzz == nullptr || records == nullptr || !is_fuzzed_type(type)) return ASCREF_REFUSED;
  std::vector<uint64_t> scratch(2 * size_t{count});
  auto* bytes = static_cast<uint8_t*>(records);
  with_draws([&](Draws& draws) { draws.scores(*fuzz, Layout::pairs(type), flags, bytes, count); });
  sort_runs(Layout::pairs(type), bytes, bytes, count, count, scratch.data());
  for (size_t i = 0; i < count; ++i)
    store(bytes + i * kPairBytes + 4, static_cast<uint32_t>(first_index + i));
  return ASCREF_OK;
} catch (const std::bad_alloc&) {
  return ASCREF_NO_MEMORY;
}

void ascref_fuzz_expect_topk(ascref_type type, const void* scores, uint32_t count, const void* top,
                             const uint32_t* top_indices, uint32_t k) {
  expect_topk({0, type, static_cast<const uint8_t*>(scores), count,
               static_cast<const uint8_t*>(top), top_indices, k},
              __builtin_return_address(0));
}

void ascref_fuzz_expect_topk_with(uint32_t flags, ascref_type type, const void* scores,
                                  uint32_t count, const void* top, const uint32_t* top_indices,
                                  uint32_t k) {
  expect_topk({flags, type, static_cast<const uint8_t*>(scores), count,
               static_cast<const uint8_t*>(top), top_indices, k},
              __builtin_return_address(0));
}
