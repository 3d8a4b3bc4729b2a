#include "host/fuzz_check.h"

#include <algorithm>

#include "device/current.h"
#include "host/fuzz_draws.h"
#include "kernels/sort/sorted_positions.h"

namespace ascref {
namespace {

Layout layout_of_top(const TopkResult& result) {
  return result.top_indices != nullptr ? Layout::packed(result.type) : Layout::pairs(result.type);
}

uint32_t index_at(const TopkResult& result, size_t place) {
  return result.top_indices != nullptr ? result.top_indices[place] : pair_index(result.top, place);
}

// The positions of the scores in a stable sort.
std::vector<uint32_t> expected_order(const TopkResult& result) {
  Core& core = current_core();
  const uint32_t* sorted =
      sorted_positions(core.isa(), result.type, result.scores, result.count,
                       core.scratch.words(sorted_positions_words(result.count)));
  std::vector<uint32_t> order(sorted, sorted + result.count);
  if ((result.flags & ASCREF_FUZZ_SMALLEST) == 0) return order;
  const Layout packed = Layout::packed(result.type);
  std::stable_sort(order.begin(), order.end(), [&](uint32_t a, uint32_t b) {
    return packed.key(result.scores, a) > packed.key(result.scores, b);
  });
  return order;
}

std::string first_difference(const TopkResult& result) {
  const Layout packed = Layout::packed(result.type);
  const Layout layout = layout_of_top(result);
  const bool takes_any_ties = (result.flags & ASCREF_FUZZ_ANY_TIES) != 0;
  const auto show = [&](uint32_t bits) { return show_number(result.type, bits, kExactDigits); };
  const std::vector<uint32_t> order = expected_order(result);
  std::vector<bool> is_taken(result.count);
  for (size_t i = 0; i < result.k; ++i) {
    const uint32_t index = index_at(result, i);
    const uint32_t score = layout.score(result.top, i);
    const bool is_tied = layout.key(result.top, i) == packed.key(result.scores, order[i]);
    const bool is_an_input = index < result.count && score == packed.score(result.scores, index);
    std::string fault;
    if (!takes_any_ties ? index != order[i] || !is_an_input : !is_tied) {
      fault = "should have " + show(packed.score(result.scores, order[i]));
      if (!takes_any_ties) fault += format(" with index %u", order[i]);
    } else if (index >= result.count) {
      fault = "no score has that index";
    } else if (!is_an_input) {
      fault = "the score of that index is " + show(packed.score(result.scores, index));
    } else if (is_taken[index]) {
      fault = "an earlier place has that index too";
    } else {
      is_taken[index] = true;
      continue;
    }
    return format("place %zu of the %s %u of %u has %s with index %u, but %s", i,
                  (result.flags & ASCREF_FUZZ_SMALLEST) != 0 ? "smallest" : "top", result.k,
                  result.count, show(score).c_str(), index, fault.c_str());
  }
  return {};
}

}  // namespace

std::string fault_of(const TopkResult& result) {
  if ((result.flags & ~uint32_t{ASCREF_FUZZ_ANY_TIES | ASCREF_FUZZ_SMALLEST}) != 0)
    return "it takes only the flags ASCREF_FUZZ_ANY_TIES and ASCREF_FUZZ_SMALLEST";
  if (result.k == 0) return {};
  if (!is_fuzzed_type(result.type) || result.scores == nullptr || result.top == nullptr ||
      result.k > result.count)
    return "it needs float or half scores, no null pointer, and k of at most count";
  const std::string difference = first_difference(result);
  if (difference.empty()) return {};
  return difference +
         "\n  the input:" + show_scores(Layout::packed(result.type), result.scores, result.count) +
         "\n  the output:" + show_scores(layout_of_top(result), result.top, result.k);
}

}  // namespace ascref
