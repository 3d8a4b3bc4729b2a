// The copies of the C API, and DataCopy. They differ only in the units of their sizes.
#include "instr/copy/copies.h"
#include "instr/copy/transfer.h"

namespace ascref {
namespace {

bool judge_direction(Call& call, ascref_direction direction,
                     ascref_direction last = ASCREF_UB_TO_UB) {
  return call.in_range("the direction", direction, ASCREF_GM_TO_UB, last);
}

bool counts_blocks(const Call& call, ascref_direction direction) {
  return direction == ASCREF_UB_TO_UB || call.is_chip(ASCREF_CHIP_A2);
}

bool judge_copy_type(Call& call, ascref_type type) {
  const uint32_t size = type_info(type).size;
  if (size != 0 && size <= 4 && type != ASCREF_BOOL) return true;
  call.report(ASCREF_RULE_BAD_ARGUMENT, "elements cannot be %s", type_info(type).name)
      .help("use a type of 8, 16 or 32 bits");
  return false;
}

}  // namespace

void copy_bytes(Call& call, ascref_direction direction, Given dst, Given src, int64_t size) {
  if (!judge_direction(call, direction)) return;
  Transfer shape{call.count("size", size)};
  if (counts_blocks(call, direction)) {
    shape.size = judge_copy_size(
        call, shape.size, kDataBlock,
        "round the size up to 32 bytes, or to or from global memory use the _align form");
  }
  shape.pads = direction == ASCREF_GM_TO_UB;
  transfer(call, direction, dst, src, shape);
}

void copy_bursts(Call& call, ascref_direction direction, Given dst, Given src, int64_t n_burst,
                 int64_t len_burst, int64_t a, int64_t b) {
  if (!judge_direction(call, direction)) return;
  const bool is_a2 = call.is_chip(ASCREF_CHIP_A2);
  const bool in_blocks = counts_blocks(call, direction);
  const int64_t most_step = in_blocks ? UINT16_MAX : (int64_t{1} << 40) - 1;
  call.in_range("n_burst", n_burst, is_a2 ? 1 : 0, is_a2 ? 4095 : UINT16_MAX);
  const uint64_t length = call.count("len_burst", len_burst, in_blocks ? UINT16_MAX : UINT32_MAX);
  const uint64_t first =
      call.count(in_blocks ? "the source gap" : "the first stride", a, most_step);
  const uint64_t second =
      call.count(in_blocks ? "the destination gap" : "the second stride", b, most_step);
  if (call.refused()) return transfer(call, direction, dst, src, {0});

  const auto count = static_cast<uint64_t>(n_burst);
  if (in_blocks) {
    return transfer(call, direction, dst, src,
                    {length * kDataBlock, count, (length + second) * kDataBlock,
                     (length + first) * kDataBlock});
  }
  // On a 950 the global stride comes first and the UB stride second, in both directions.
  const bool inward = direction == ASCREF_GM_TO_UB;
  if (count > 1 && length != 0 && second != length && second % kDataBlock != 0) {
    call.report(ASCREF_RULE_MISALIGNED,
                "the UB stride is %" PRIu64 ", neither len_burst nor a multiple of 32", second)
        .operand(inward ? dst.name : src.name)
        .help("on a 950 the UB stride is the last argument, in bytes from start to start");
    return transfer(call, direction, dst, src, {0});
  }
  transfer(call, direction, dst, src,
           {length, count, inward ? second : first, inward ? first : second, inward});
}

void copy_align(Call& call, ascref_direction direction, ascref_type type, Given dst, Given src,
                int64_t size) {
  if (!judge_direction(call, direction, ASCREF_UB_TO_GM) || !judge_copy_type(call, type)) return;
  Transfer shape{judge_copy_size(call, call.count("size", size, kMaxPieceBytes),
                                 type_info(type).size,
                                 "the size is in bytes: multiply the count by sizeof the element")};
  shape.pads = direction == ASCREF_GM_TO_UB;
  shape.padding = call.core.copy_padding;
  transfer(call, direction, dst, src, shape);
}

void set_copy_padding(Call& call, ascref_type type, uint64_t bits) {
  if (judge_copy_type(call, type)) call.core.copy_padding = repeated(bits, type_info(type).size);
}

void copy_elements(Call& call, ascref_direction direction, int64_t element_size, Given dst,
                   Given src, int64_t count) {
  if (!judge_direction(call, direction) ||
      !call.in_range("the element size", element_size, 1, UINT16_MAX))
    return;
  const uint64_t size = call.count("count", count) * static_cast<uint64_t>(element_size);
  transfer(call, direction, dst, src,
           {judge_copy_size(call, size, kDataBlock,
                            "round the count up to 32 bytes, or use DataCopyPad")});
}

}  // namespace ascref
