// Sort and TopK at every length, against std::stable_sort. The oracle is too slow for that.
#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <random>
#include <string>
#include <vector>

#include "kernel_operator.h"
#include "suite.h"

namespace {

using Draw = std::function<float(float normal)>;

// From scores that the short cuts like to those on which they give up.
const Draw kDraws[] = {
    [](float z) { return z; },
    [](float z) { return -std::exp(3 * z); },
    [](float z) { return 1 / (1 + std::exp(5 * z)); },
    [](float z) { return std::round(z); },
    [](float z) { return z < -1 ? -INFINITY : std::max(z, 0.0F); },
    [](float z) { return z > 2 ? 1e37F * z : 1e-40F * z; },
    [](float z) { return (z > 0 ? 1 : 1e4F) * (1 + z / 1e4F); },
    [](float z) { return z > 0 ? 0.0F : -0.0F; },
};

enum : int64_t { kScores = 0, kIndices = 32768, kDst = 65536, kTmp = 131072 };

// Fills in the scores, with their positions as indices. Gives the positions, best first.
template <class T>
std::vector<uint32_t> prepare(size_t count, const Draw& draw, std::mt19937& random) {
  std::normal_distribution<float> normal;
  std::vector<float> values(count);
  for (size_t i = 0; i < count; ++i)
    values[i] = static_cast<T*>(ub(kScores))[i] = static_cast<T>(draw(normal(random)));
  std::vector<uint32_t> order(count);
  std::iota(order.begin(), order.end(), 0);
  std::copy(order.begin(), order.end(), static_cast<uint32_t*>(ub(kIndices)));
  std::stable_sort(order.begin(), order.end(),
                   [&](uint32_t a, uint32_t b) { return values[a] > values[b]; });
  return order;
}

template <class T>
void expect_sort(ascref_core* core, size_t groups, const std::vector<uint32_t>& order) {
  ascref_records_sort(core, nullptr, ascref_detail::type_of<T>(), at(kDst), at(kScores),
                      at(kIndices), at(kTmp), static_cast<int64_t>(groups), 1);
  std::vector<uint64_t> expected(order.size());
  for (size_t i = 0; i < order.size(); ++i) {
    expected[i] = uint64_t{order[i]} << 32;
    memcpy(&expected[i], static_cast<T*>(ub(kScores)) + order[i], sizeof(T));
  }
  assert_int_equal(memcmp(ub(kDst), expected.data(), 8 * expected.size()), 0);
}

template <class T>
void expect_top(ascref_core* core, int64_t k, const std::vector<uint32_t>& order) {
  ascref_topk top{};
  top.struct_size = sizeof top;
  top.type = ascref_detail::type_of<T>();
  top.dst = at(kDst);
  top.dst_indices = at(kDst + 32768);
  top.src = at(kScores);
  top.tmp = at(kTmp);
  top.k = k;
  top.rows = 1;
  top.inner = top.n = static_cast<int64_t>(order.size());
  ascref_values_topk(core, nullptr, &top);
  assert_memory_equal(top.dst_indices.address, order.data(), 4 * k);
}

template <class T>
void check_length(ascref_core* core, size_t groups, const Draw& draw, std::mt19937& random) {
  const std::vector<uint32_t> order = prepare<T>(32 * groups, draw, random);
  expect_sort<T>(core, groups, order);
  ascref_kernel_end(core, nullptr);
  for (const int64_t k : {1, 8, 128, 129}) {
    if (static_cast<size_t>(k) <= order.size() && groups <= 128) expect_top<T>(core, k, order);
    ascref_kernel_end(core, nullptr);
  }
}

}  // namespace

TEST(each_size_of_table_sorts_each_kind_of_scores) {
  std::mt19937 random(1);
  for (const std::string isa : {"avx2", "sse4", "neon", "portable"}) {
    if (ascref_options_check(("isa=" + isa).c_str(), nullptr, 0) != ASCREF_OK) continue;
    ascref_core* core = use_core(("isa=" + isa).c_str());
    size_t turn = 0;
    for (size_t groups = 255; groups != 0; groups -= 1 + groups / 12) {
      check_length<float>(core, groups, kDraws[++turn % std::size(kDraws)], random);
      check_length<half>(core, groups, kDraws[(turn + 3) % std::size(kDraws)], random);
    }
    for (const Draw& draw : kDraws) check_length<float>(core, 128, draw, random);
  }
}
