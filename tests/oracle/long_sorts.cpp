// Sorts, merges and TopK at every length, against std::stable_sort. The oracle is too slow for
// that.
#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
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
    [](float z) { return std::round(z) * std::numeric_limits<float>::denorm_min(); },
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

void sort_positions(uint32_t* positions, size_t count, const std::vector<float>& values) {
  std::stable_sort(positions, positions + count,
                   [&](auto a, auto b) { return values[a] > values[b]; });
}

template <class T>
uint64_t record_of(uint32_t position) {
  uint64_t record = uint64_t{position} << 32;
  memcpy(&record, static_cast<T*>(ub(kScores)) + position, sizeof(T));
  return record;
}

// Expects as many sorted runs at `offset` as the scores fill, and gives their positions.
template <class T>
std::vector<uint32_t> expect_runs(int64_t offset, const std::vector<float>& values, size_t run) {
  std::vector<uint32_t> order(values.size() / run * run);
  std::iota(order.begin(), order.end(), 0);
  for (size_t first = 0; first < order.size(); first += run)
    sort_positions(&order[first], run, values);
  size_t wrong = 0;
  for (size_t i = 0; i < order.size(); ++i)
    wrong += static_cast<uint64_t*>(ub(offset))[i] != record_of<T>(order[i]) ? 1 : 0;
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

// Merges queues of these lengths. They follow each other in UB, or each is an array of the host's,
// so that AddressSanitizer sees a read beyond it.
template <class T>
void check_merge(ascref_core* core, const std::vector<int64_t>& lengths, bool is_in_ub,
                 const Draw& draw, std::mt19937& random) {
  const std::vector<float> values =
      prepare<T>(std::accumulate(lengths.begin(), lengths.end(), int64_t{0}), draw, random);
  ascref_merge merge{};
  merge.struct_size = sizeof merge;
  merge.type = ascref_detail::type_of<T>();
  merge.dst = at(kDst);
  merge.valid_bit = (1 << lengths.size()) - 1;
  merge.repeat = 1;
  std::vector<uint64_t> arrays[4];
  auto* positions = static_cast<uint32_t*>(ub(kIndices));
  for (size_t k = 0; k < lengths.size(); ++k) {
    arrays[k].resize(lengths[k]);
    ascref_range_attach(core, nullptr, "queue", ASCREF_UB, arrays[k].data(), 8 * lengths[k]);
    uint64_t* queue = is_in_ub ? static_cast<uint64_t*>(ub(kTmp)) + *positions : arrays[k].data();
    merge.queues[k] = ascref_operand_at(queue);
    merge.lengths[k] = lengths[k];
    sort_positions(positions, lengths[k], values);
    std::transform(positions, positions + lengths[k], queue, record_of<T>);
    positions += lengths[k];
  }
  ascref_call call{};
  call.struct_size = sizeof call;
  call.dialect = ASCREF_DIALECT_ASCENDC;  // its queues may start at any record
  ascref_pairs_mrgsort4(core, &call, &merge);
  ascref_kernel_end(core, nullptr);
  for (size_t k = 0; k < lengths.size(); ++k) ascref_range_detach(core, nullptr, arrays[k].data());
  expect_silence();
  expect_runs<T>(kDst, values, values.size());
}

// Falling scores, but for two neighbours that rise by the least that floats can.
void check_near_tie(ascref_core* core, int64_t groups, size_t rank, std::mt19937& random) {
  size_t next = 0;
  const auto draw = [&](float) {
    const float score = 300.5F - static_cast<float>(next == rank + 1 ? rank : next);
    return next++ == rank + 1 ? std::nextafter(score, INFINITY) : score;
  };
  check_length<float>(core, groups, draw, random);
}

// Runs `check` on a core of each instruction set that this CPU has.
void on_each_isa(const std::function<void(ascref_core*, std::mt19937&)>& check) {
  std::mt19937 random(1);
  for (const std::string isa : {"avx512", "avx2", "sse4", "neon", "portable"}) {
    if (ascref_options_check(("isa=" + isa).c_str(), nullptr, 0) == ASCREF_OK)
      check(use_core(("isa=" + isa).c_str()), random);
  }
}

}  // namespace

TEST(each_size_of_table_sorts_each_kind_of_scores) {
  on_each_isa([](ascref_core* core, std::mt19937& random) {
    size_t turn = 0;
    for (int64_t groups = 255; groups != 0; groups -= 1 + groups / 12) {
      check_length<float>(core, groups, kDraws[++turn % std::size(kDraws)], random);
      check_length<half>(core, groups, kDraws[(turn + 3) % std::size(kDraws)], random);
    }
    for (const Draw& draw : kDraws) {
      check_length<float>(core, 128, draw, random);
      check_length<float>(core, 31, draw, random);  // too few for a sample to foresee a crowd
    }
  });
}

TEST(one_near_tie_is_noticed_at_any_rank) {
  on_each_isa([](ascref_core* core, std::mt19937& random) {
    for (const int64_t groups : {1, 2, 9}) {
      for (int64_t rank = 0; rank + 1 < 32 * groups; ++rank)
        check_near_tie(core, groups, rank, random);
    }
  });
}

TEST(queues_of_unlike_lengths_merge_wherever_they_lie) {
  const std::vector<int64_t> shapes[] = {{32, 32, 32, 32}, {1, 200},         {200, 1},
                                         {7, 9, 300},      {250, 3, 8, 130}, {1000, 999, 17, 600}};
  on_each_isa([&](ascref_core* core, std::mt19937& random) {
    for (const Draw& draw : kDraws) {
      for (const std::vector<int64_t>& lengths : shapes) {
        check_merge<float>(core, lengths, true, draw, random);
        check_merge<float>(core, lengths, false, draw, random);
        check_merge<half>(core, lengths, lengths[0] % 2 == 0, draw, random);
      }
    }
  });
}
