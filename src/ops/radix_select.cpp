// TopK with RADIX_SELECT. It finds a threshold a byte at a time, takes the elements above that in
// their order and then those at it, and sorts the first k unless told not to.
#include "instr/sort/scores.h"
#include "kernels/sort/radix.h"
#include "ops/high_level/high_level.h"
#include "ops/tmp_buffer.h"

namespace ascref {
namespace {

constexpr uint32_t kSelectFlags = (2 * ASCREF_TOPK_REUSE_SOURCE - 1) & ~ASCREF_TOPK_FINISH;
constexpr int64_t kDocumentedRadixInner = 4096;
constexpr int64_t kCountableInner = UINT16_MAX / 32 * 32;  // the histogram counts in 16 bits
constexpr int64_t kMaxSelectedRows = INT32_MAX;
constexpr uint64_t kBuckets = 256;

bool asks_for(const ascref_topk& given, uint32_t flag) { return (given.flags & flag) != 0; }

bool is_number(ascref_type type) { return type >= ASCREF_F32 && type <= ASCREF_U64; }

// Only the largest of unsigned integers are selected as they are.
bool makes_keys(const ascref_topk& given) {
  return type_info(given.type).is_signed || asks_for(given, ASCREF_TOPK_SMALLEST);
}

uint64_t select_tmp_bytes(const ascref_topk& given) {
  const uint64_t size = type_info(given.type).size;
  const auto inner = static_cast<uint64_t>(given.inner);
  const uint64_t index_rows =
      asks_for(given, ASCREF_TOPK_NSMALL) ? static_cast<uint64_t>(given.rows) : 1;
  uint64_t bytes =
      size * (size == 8 ? std::max(inner, kBuckets) : inner) + std::max(4 * inner, 2 * kBuckets);
  if (makes_keys(given) && !asks_for(given, ASCREF_TOPK_REUSE_SOURCE)) bytes += size * inner;
  if (!asks_for(given, ASCREF_TOPK_SRC_INDEX)) bytes += 4 * inner * index_rows;
  if (asks_for(given, ASCREF_TOPK_UNSORTED)) return bytes;
  return bytes + static_cast<uint64_t>(sort_tmp_bytes(ASCREF_SORT_SRC_INDEX | ASCREF_SORT_DST_INDEX,
                                                      given.type, ASCREF_I32, given.k));
}

bool judge_selected_type(Call& call, ascref_type type) {
  if (is_number(type)) return true;
  call.report(ASCREF_RULE_BAD_ARGUMENT, "RADIX_SELECT cannot take %s", type_info(type).name)
      .help("it takes integers, half, bfloat16_t and float");
  return false;
}

bool judge_select_shape(Call& call, const ascref_topk& given) {
  const bool is_small = asks_for(given, ASCREF_TOPK_NSMALL);
  call.in_range("outter", given.rows, 1, kMaxSelectedRows);
  if (call.in_range("inner", given.inner, 32, is_small ? 32 : kCountableInner) &&
      given.inner % 32 != 0) {
    call.report(ASCREF_RULE_BAD_ARGUMENT, "inner is %" PRId64 ", not a multiple of 32", given.inner)
        .help("round it up; RADIX_SELECT looks only at the first n of each row");
  }
  if (!call.refused() && call.in_range("n", given.n, 1, given.inner))
    call.in_range("k", given.k, 1, given.n);
  if (!call.refused() && given.inner > kDocumentedRadixInner) {
    call.report(ASCREF_RULE_TOLERATED_LIMIT, "inner is %" PRId64 ", above the manual's 4096",
                given.inner)
        .help("select from shorter rows, and then from their results");
  }
  return !call.refused();
}

// An unsigned number that is larger for a better element.
uint64_t key_of(const TypeInfo& type, uint64_t bits, bool wants_smallest) {
  const uint64_t all = 2 * type.sign_bit() - 1;
  const bool is_negative_float = type.is_float() && (bits & type.sign_bit()) != 0;
  const uint64_t key = bits ^ (is_negative_float ? all : type.is_signed ? type.sign_bit() : 0);
  return wants_smallest ? key ^ all : key;
}

// At most k keys are above it, and at least k are not below it. The search stops at a byte that
// divides the keys exactly, which decides the order of an unsorted result.
uint64_t find_threshold(const uint64_t* keys, uint64_t count, uint64_t size, int64_t k) {
  uint64_t threshold = 0;
  for (uint64_t byte = size; byte-- > 0;) {
    std::array<int64_t, kBuckets> up_to{};
    for (uint64_t i = 0; i < count; ++i) {
      if ((keys[i] ^ threshold) >> 8 * byte < kBuckets) ++up_to[keys[i] >> 8 * byte & 0xFF];
    }
    for (uint64_t i = 1; i < kBuckets; ++i) up_to[i] += up_to[i - 1];
    const int64_t losers = up_to.back() - k;
    int low = 0;
    for (int high = kBuckets - 1; low <= high;) {
      const int middle = (low + high) / 2;
      if (up_to[middle] == losers) return threshold | static_cast<uint64_t>(middle + 1) << 8 * byte;
      if (up_to[middle] > losers) {
        high = middle - 1;
      } else {
        low = middle + 1;
      }
    }
    threshold |= static_cast<uint64_t>(low) << 8 * byte;
    k -= up_to.back() - up_to[low];
  }
  return threshold;
}

class Selection {
 public:
  Selection(Call& call, const ascref_topk& given)
      : given_(given),
        type_(type_info(given.type)),
        n_(static_cast<uint64_t>(given.n)),
        k_(static_cast<uint64_t>(given.k)),
        keys_(call.core.scratch.words(n_ + 2 * k_ + radix_scratch_words(k_))) {}

  void select(const uint8_t* row, const uint8_t* indices, uint8_t* dst,
              uint8_t* dst_indices) const {
    uint64_t* const positions = keys_ + n_;
    uint64_t* const chosen = positions + k_;
    for (uint64_t i = 0; i < n_; ++i) {
      keys_[i] = key_of(type_, load_bits(row + i * type_.size, type_.size),
                        asks_for(given_, ASCREF_TOPK_SMALLEST));
    }
    const uint64_t threshold = find_threshold(keys_, n_, type_.size, given_.k);
    uint64_t taken = 0;
    for (const bool above : {true, false}) {
      for (uint64_t i = 0; i < n_ && taken < k_; ++i) {
        if (above ? keys_[i] <= threshold : keys_[i] != threshold) continue;
        chosen[taken] = keys_[i];
        positions[taken++] = i;
      }
    }
    const uint32_t* order =
        asks_for(given_, ASCREF_TOPK_UNSORTED)
            ? nullptr
            : radix_sort(ASCREF_U64, RadixOrder::kDescending,
                         reinterpret_cast<const uint8_t*>(chosen), k_, chosen + k_);
    for (uint64_t i = 0; i < k_; ++i) {
      const uint64_t at = positions[order != nullptr ? order[i] : i];
      std::memcpy(dst + i * type_.size, row + at * type_.size, type_.size);
      store_bits(dst_indices + 4 * i, 4, indices != nullptr ? load_bits(indices + 4 * at, 4) : at);
    }
  }

 private:
  const ascref_topk& given_;
  const TypeInfo& type_;
  const uint64_t n_, k_;
  uint64_t* const keys_;  // then the positions taken, their keys, and room to sort those
};

}  // namespace

void run_radix_select(Call& call, const ascref_topk& given) {
  if (!call.on_chip(call.chip().has_sort_config, "only a 950 has RADIX_SELECT; use MERGE_SORT") ||
      !call.has_known_flags(given.flags, kSelectFlags) || !judge_selected_type(call, given.type) ||
      !judge_select_shape(call, given))
    return;
  const bool is_small = asks_for(given, ASCREF_TOPK_NSMALL);
  const uint64_t size = type_info(given.type).size;
  const auto rows = static_cast<uint64_t>(given.rows);
  const auto inner = static_cast<uint64_t>(given.inner);
  const auto k = static_cast<uint64_t>(given.k);
  const bool spoils_src = makes_keys(given) && asks_for(given, ASCREF_TOPK_REUSE_SOURCE);

  Footprint footprint(call, kV);
  // TOPK_NSMALL too writes padded rows, and only then packs them.
  const auto add_output = [&](Given operand, uint64_t bytes) -> const Operand& {
    const Extent padded = Extent::pieces(bytes, rows, round_up(bytes, kDataBlock));
    if (!is_small) return footprint.add(writes(operand, padded));
    return footprint.add(writes(operand, padded.end())
                             .because("RADIX_SELECT needs room for each row padded to 32 bytes"));
  };
  const Operand& dst = add_output(given.dst, k * size);
  const Operand& dst_indices = add_output(given.dst_indices, k * 4);
  const Operand& src = footprint.add({given.src, Extent::bytes(rows * inner * size), spoils_src});
  const Operand* indices =
      asks_for(given, ASCREF_TOPK_SRC_INDEX)
          ? &footprint.add(reads(given.src_indices, (is_small ? rows : 1) * inner * 4))
          : nullptr;
  const Operand& tmp = add_tmp(call, footprint, given.tmp, asks_for(given, ASCREF_TOPK_FREE_UB),
                               select_tmp_bytes(given));
  for (uint64_t row = 0; src.data != nullptr && row < rows; ++row) {
    Operand scores = src;
    scores.data += row * inner * size;
    judge_scores(call, scores, Layout::packed(given.type), static_cast<uint64_t>(given.n));
  }
  const Selection selection(call, given);

  footprint.run([&] {
    const auto row_of = [&](const Operand& output, uint64_t row, uint64_t bytes) {
      return output.data + row * (is_small ? bytes : round_up(bytes, kDataBlock));
    };
    for (uint64_t row = 0; row < rows; ++row) {
      selection.select(
          src.data + row * inner * size,
          indices != nullptr ? indices->data + (is_small ? row : 0) * inner * 4 : nullptr,
          row_of(dst, row, k * size), row_of(dst_indices, row, k * 4));
    }
    if (is_small) mark_undefined(dst, rows * k * size);
    if (is_small) mark_undefined(dst_indices, rows * k * 4);
    if (spoils_src) mark_undefined(src);
    mark_undefined(tmp);
    call.core.pipes.order(kV, kS);  // pipe S searches each histogram
  });
}

Advice advise_radix_select(const Chip& chip, const ascref_topk& given) {
  if (!chip.has_sort_config || !is_number(given.type) || given.rows < 1 ||
      given.rows > kMaxSelectedRows || given.inner > kCountableInner || given.inner % 32 != 0 ||
      given.k < 1 || given.k > given.inner)
    return {};
  return {{select_tmp_bytes(given), select_tmp_bytes(given), 0, 0}};
}

}  // namespace ascref
