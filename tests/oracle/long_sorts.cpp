// The sorts and TopK at every length, against std::stable_sort. The oracle is too slow for that.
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

// Fills in the scores, with their positions as indices.
template <class T>
std::vector<float> prepare(size_t count, const Draw& draw, std::mt19937& random) {
  std::normal_distribution<float> normal;
  std::vector<float> values(count);
  for (size_t i = 0; i < count; ++i)
    values[i] = static_cast<T*>(ub(kScores))[i] = static_cast<T>(draw(normal(random)));
  std::iota(static_cast<uint32_t*>(ub(kIndices)), static_cast<uint32_t*>(ub(kIndices)) + count, 0);
  return values;
}

// Expects as many sorted runs at `offset` as the scores fill, and gives their positions.
template <class T>
std::vector<uint32_t> expect_runs(int64_t offset, const std::vector<float>& values, size_t run) {
  std::vector<uint32_t> order(values.size() / run * run);
  std::iota(order.begin(), order.end(), 0);
  for (uint32_t* first = order.data(); first != order.data() + order.size(); first += run)
    std::stable_sort(first, first + run, [&](auto a, auto b) { return values[a] > values[b]; });
  size_t wrong = 0;
  for (size_t i = 0; i < order.size(); ++i) {
    uint64_t record = uint64_t{order[i]} << 32;
    memcpy(&record, static_cast<T*>(ub(kScores)) + order[i], sizeof(T));
    wrong += static_cast<uint64_t*>(ub(offset))[i] != record ? 1 : 0;
  }
  assert_int_equal(wrong, 0);
  return order;
}

template <class T>
void merge_groups(ascref_core* core, int64_t repeat) {
  ascref_merge merge{};
  merge.struct_size = sizeof merge;
  merge.type = ascref_detail::type_of<T>();
  merge.dst = at(kDst);
  for (int64_t k = 0; k < 4; ++k) {
    merge.queues[k] = at(kTmp + 256 * k);
    merge.lengths[k] = 32;
  }
  merge.valid_bit = 15;
  merge.repeat = repeat;
  ascref_pairs_mrgsort4(core, nullptr, &merge);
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
void check_length(ascref_core* core, int64_t groups, const Draw& draw, std::mt19937& random) {
  const ascref_type type = ascref_detail::type_of<T>();
  const std::vector<float> values = prepare<T>(32 * groups, draw, random);
  ascref_pairs_bitsort(core, nullptr, type, at(kTmp), at(kScores), at(kIndices), groups);
  ascref_kernel_end(core, nullptr);
  expect_runs<T>(kTmp, values, 32);
  if (groups >= 4) merge_groups<T>(core, groups / 4);
  ascref_kernel_end(core, nullptr);
  expect_runs<T>(kDst, values, 128);
  ascref_records_sort(core, nullptr, type, at(kDst), at(kScores), at(kIndices), at(kTmp), groups,
                      1);
  ascref_kernel_end(core, nullptr);
  const std::vector<uint32_t> order = expect_runs<T>(kDst, values, values.size());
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
    for (int64_t groups = 255; groups != 0; groups -= 1 + groups / 12) {
      check_length<float>(core, groups, kDraws[++turn % std::size(kDraws)], random);
      check_length<half>(core, groups, kDraws[(turn + 3) % std::size(kDraws)], random);
    }
    for (const Draw& draw : kDraws) check_length<float>(core, 128, draw, random);
  }
}
