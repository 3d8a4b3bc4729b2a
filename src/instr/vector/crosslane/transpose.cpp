// Transpose: of 16 rows of 16 elements, or of each image of a batch between NCHW and NHWC.
#include "instr/vector/crosslane/crosslane.h"

namespace ascref {
namespace {

constexpr uint64_t kSide = 16;
constexpr int64_t kLongestAxis = 4095;

void transpose_matrix(uint64_t size, uint8_t* dst, const uint8_t* src, uint64_t rows,
                      uint64_t columns) {
  with_size(size, [&](auto zero) {
    for (uint64_t row = 0; row < rows; ++row) {
      for (uint64_t column = 0; column < columns; ++column) {
        store(dst + (column * rows + row) * sizeof zero,
              load<decltype(zero)>(src + (row * columns + column) * sizeof zero));
      }
    }
  });
}

uint64_t transpose_tmp_bytes(const Op& op, uint64_t channels) {
  const uint64_t fractal = (element_size(op) == 1 ? 32 : 16) * uint64_t{kDataBlock};
  return (op.mode == ASCREF_TRANSPOSE_TO_NHWC ? channels + 2 : 2 * channels + 1) * fractal;
}

}  // namespace

void run_transpose(Call& call, const Row& /*row*/, const Op& op) {
  constexpr uint64_t kSquareBytes = kSide * kDataBlock;
  Footprint footprint(call, kV);
  Operand& dst = footprint.add(writes(named_at(op.dst, "dst"), kSquareBytes));
  Operand& src = footprint.add(reads(named_at(op.src0, "src"), kSquareBytes));
  if (dst.address() == src.address()) footprint.allow_overlap(dst, src);
  footprint.run([&] {
    uint8_t square[kSquareBytes];
    std::memcpy(square, src.data, kSquareBytes);
    transpose_matrix(2, dst.data, square, kSide, kSide);
  });
}

void run_transpose_images(Call& call, const Row& row, const Op& op) {
  if (op.mode == ASCREF_TRANSPOSE_NONE) return;
  const auto height = static_cast<int64_t>(op.scalar[0]);
  const auto width = static_cast<int64_t>(op.scalar[1]);
  if (op.mode == ASCREF_TRANSPOSE_SQUARE) {
    call.in_range("hSize", height, kSide, kSide);
    call.in_range("wSize", width, kSide, kSide);
    return run_transpose(call, row, op);
  }
  const uint64_t size = element_size(op);
  const uint64_t images = call.count("nSize", op.repeat, UINT16_MAX);
  const uint64_t channels = call.count("cSize", op.count, kLongestAxis);
  const uint64_t area =
      call.count("hSize", height, UINT16_MAX) * call.count("wSize", width, UINT16_MAX);
  if (call.in_range("hSize * wSize", static_cast<int64_t>(area), 0, kLongestAxis) &&
      area * size % kDataBlock != 0) {
    call.report(ASCREF_RULE_BAD_ARGUMENT,
                "hSize * wSize elements are %" PRIu64 " bytes, but must be a multiple of 32",
                area * size)
        .help("pad each plane to whole blocks");
  }
  const uint64_t image = call.refused() ? 0 : channels * area * size;
  if (call.has_no_work(images * image)) return;

  Footprint footprint(call, kV);
  const Operand& dst = footprint.add(writes(named_at(op.dst, "dst"), images * image));
  const Operand& src = footprint.add(reads(named_at(op.src0, "src"), images * image));
  const Operand* tmp = nullptr;
  if (image != 0 && channels != 1 && !call.chip().transposes_images)  // one channel is only copied
    tmp = &footprint.add(writes(named_tmp(op), transpose_tmp_bytes(op, channels)).as_scratch());
  footprint.run([&] {
    const bool to_nhwc = op.mode == ASCREF_TRANSPOSE_TO_NHWC;
    for (uint64_t at = 0; at < images * image; at += image) {
      transpose_matrix(size, dst.data + at, src.data + at, to_nhwc ? channels : area,
                       to_nhwc ? area : channels);
    }
    if (tmp != nullptr) fill(tmp->data, 0, tmp->extent.size, kUnwritten);
  });
}

}  // namespace ascref
