// Broadcast: repeats a tensor along each axis on which it has length 1.
#include "ops/high_level/conventions.h"

namespace ascref {
namespace {

constexpr int64_t kMaxBroadcastLength = 65536;

uint64_t elements_of(const int64_t* shape, int64_t rank) {
  uint64_t count = 1;
  for (int64_t i = 0; i < rank; ++i) count = times(count, static_cast<uint64_t>(shape[i]));
  return count;
}

struct Spread {
  explicit Spread(const ascref_broadcast& given)
      : from(elements_of(given.src_shape, given.rank)),
        to(elements_of(given.dst_shape, given.rank)),
        size(static_cast<uint64_t>(given.element_size)),
        width(std::max<uint64_t>(size, 2)) {}

  // A copy or a fill.
  bool is_flat() const { return from == to || from == 1; }
  uint64_t bytes_as_halves() const {
    return size == 1 ? 2 * (round_up(from, 16) + round_up(to, 16)) : 0;
  }

  uint64_t from, to;  // elements
  uint64_t size;
  uint64_t width;  // calls on UB move bytes as halves
};

// The first axis whose lengths do not go together, or the rank.
int64_t first_bad_axis(const ascref_broadcast& given, int64_t longest) {
  int64_t axis = 0;
  while (axis < given.rank && given.dst_shape[axis] >= 0 && given.dst_shape[axis] <= longest &&
         (given.src_shape[axis] == 1 || given.src_shape[axis] == given.dst_shape[axis]))
    ++axis;
  return axis;
}

int64_t axis_of(const ascref_broadcast& given) { return given.src_shape[1] == 1 ? 1 : 0; }

bool judge_broadcast_form(Call& call, const ascref_broadcast& given) {
  const bool is_free = given.axis == ASCREF_BROADCAST_ANY_AXES;
  return judge_element_size(call, given.element_size) &&
         call.on_chip(call.chip().has_vector_registers || (!is_free && given.element_size < 8),
                      "only a 950 broadcasts with a BroadcastTiling, or elements of 8 bytes") &&
         call.in_range("dim", given.rank, 1, is_free ? ASCREF_BROADCAST_MAX_RANK : 2) &&
         (is_free || call.in_range("axis", given.axis, 0, 1));
}

bool judge_broadcast_shapes(Call& call, const ascref_broadcast& given) {
  const Library library = library_of(call.chip());
  const int64_t longest = library == Library::kRegisters ? kMaxBroadcastLength : kMaxLength;
  if (const int64_t bad = first_bad_axis(given, longest); bad != given.rank) {
    if (call.in_range(format("dstShape[%" PRId64 "]", bad).c_str(), given.dst_shape[bad], 0,
                      longest)) {
      call.report(ASCREF_RULE_BAD_ARGUMENT,
                  "srcShape[%" PRId64 "] is %" PRId64 ", but must be 1 or dstShape's %" PRId64, bad,
                  given.src_shape[bad], given.dst_shape[bad])
          .help("only an axis of length 1 can be repeated");
    }
    return false;
  }
  const Spread spread(given);
  if (library == Library::kRegisters || spread.to == 0 || spread.is_flat()) return true;
  if (given.axis != axis_of(given)) {
    call.report(ASCREF_RULE_BAD_ARGUMENT,
                "axis is %" PRId64 ", but the shapes differ on axis %" PRId64, given.axis,
                axis_of(given))
        .help("name the axis on which srcShape is 1");
    return false;
  }
  if (given.axis == 0)
    return judge_whole_blocks(call, "srcShape[1]", given.src_shape[1], spread.width);
  return library != Library::kEarly ||
         judge_whole_blocks(call, "srcShape[0]", given.src_shape[0], spread.width);
}

TmpUse broadcast_tmp_use(const Chip& chip, const ascref_broadcast& given) {
  const Spread spread(given);
  if (works_on_registers(chip)) return {};
  const uint64_t halves = spread.bytes_as_halves();
  if (spread.is_flat()) return {halves, halves};
  if (axis_of(given) == 0) return {halves + kDataBlock, halves + kDataBlock};
  const auto rows = static_cast<uint64_t>(given.dst_shape[0]);
  const auto columns = static_cast<uint64_t>(given.dst_shape[1]);
  const uint64_t row_bytes = columns * spread.width;
  if (library_of(chip) == Library::kEarly) {
    return {halves + kDataBlock * (1 + divide_up(columns, 8)),
            halves + kDataBlock + rows * row_bytes};
  }
  // Each element becomes a block. Rows that do not end on one are laid out padded, and then packed.
  const uint64_t padded = row_bytes % kDataBlock != 0 ? round_up(row_bytes, kDataBlock) : 0;
  return {halves + kDataBlock / spread.width * (kDataBlock + padded),
          halves + round_up(rows, 8) * kDataBlock + rows * padded};
}

// Each row of dst, along the last axis, is a row of src or copies of one element.
void spread_rows(const ascref_broadcast& given, uint8_t* dst, const uint8_t* src) {
  const int64_t last = given.rank - 1;
  const auto size = static_cast<uint64_t>(given.element_size);
  const uint64_t dst_bytes = static_cast<uint64_t>(given.dst_shape[last]) * size;
  const uint64_t src_bytes = static_cast<uint64_t>(given.src_shape[last]) * size;
  const auto rows = static_cast<int64_t>(elements_of(given.dst_shape, last));
  for (int64_t row = 0; row < rows; ++row, dst += dst_bytes) {
    const uint8_t* from = src;
    uint64_t stride = src_bytes;
    for (int64_t axis = last - 1, rest = row; axis >= 0; rest /= given.dst_shape[axis--]) {
      from += static_cast<uint64_t>(rest % given.src_shape[axis]) * stride;
      stride *= static_cast<uint64_t>(given.src_shape[axis]);
    }
    if (src_bytes == dst_bytes) {
      std::memcpy(dst, from, dst_bytes);
    } else {
      fill(dst, 0, dst_bytes, repeated(load_bits(from, size), size));
    }
  }
}

}  // namespace

void run_broadcast(Call& call, const ascref_broadcast& broadcast) {
  if (!call.has_known_flags(broadcast.flags, kSharedFlags) ||
      !judge_broadcast_form(call, broadcast) || !judge_broadcast_shapes(call, broadcast))
    return;
  const Spread spread(broadcast);
  if (spread.to == 0) return;

  Footprint footprint(call, kV);
  const Operand& dst = footprint.add(writes(broadcast.dst, times(spread.to, spread.size)));
  const Operand& src = footprint.add(reads(broadcast.src, times(spread.from, spread.size)));
  const Tmp tmp(call, footprint, broadcast.flags, broadcast.tmp,
                broadcast_tmp_use(call.chip(), broadcast));
  footprint.run([&] {
    spread_rows(broadcast, dst.data, src.data);
    tmp.clobber();
    leave_full_mask(call.core);
    if (!works_on_registers(call.chip()) && spread.from == 1 && spread.to != 1)
      call.core.pipes.order(kV, kS);  // pipe S fetches the one element
  });
}

Advice advise_broadcast(const Chip& chip, const ascref_broadcast& broadcast) {
  const int64_t most_axes = works_on_registers(chip) ? ASCREF_BROADCAST_MAX_RANK : 2;
  if (!is_element_size(broadcast.element_size) || broadcast.rank < 1 ||
      broadcast.rank > most_axes || first_bad_axis(broadcast, kMaxLength) != broadcast.rank ||
      Spread(broadcast).to == 0)
    return {};
  TmpUse use = broadcast_tmp_use(chip, broadcast);
  if (const Spread spread(broadcast); spread.is_flat() && spread.size == 1)
    use.least = use.most = spread.bytes_as_halves() + kDataBlock;
  return {{use.least, use.most, 0, 0}};
}

}  // namespace ascref
