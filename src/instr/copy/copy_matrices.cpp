// DataCopy between matrices in rows (ND) in global memory, and in narrow columns (NZ) in UB.
#include "instr/copy/arguments.h"
#include "instr/copy/copies.h"

namespace ascref {
namespace {

constexpr uint64_t kFractal = 16;  // the elements on a side of the cube unit's square

// A stride that is never taken may be 0, as in the manual's own example.
uint64_t judge_stride(Call& call, const char* name, int64_t stride, uint64_t count, int64_t most) {
  return call.in_range(name, stride, count > 1 ? 1 : 0, most) ? static_cast<uint64_t>(stride) : 0;
}

void judge_column_starts(Call& call, Given in_ub, const Walk& walk) {
  if (call.refused() || walk.count() == 0 || walk.stays_aligned(kDataBlock)) return;
  call.report(ASCREF_RULE_MISALIGNED, "a column in UB does not start on a multiple of 32 bytes")
      .operand(in_ub.name)
      .help("let the strides of NZ matrices and columns be whole blocks");
}

void nd_to_nz(Call& call, const ascref_matrix_copy& copy, uint64_t element) {
  const uint64_t matrices = call.count("ndNum", copy.matrices, kMaxBursts);
  const uint64_t rows = call.count("nValue", copy.rows, 16384);
  const uint64_t row_size = call.count("dValue", copy.columns, UINT16_MAX) * element;
  if (copy.small_c0 != 0 && row_size != 0 && row_size <= 4 * element)
    return call.report_unsupported("enableSmallC0 on a copy into UB");
  const bool wide =
      call.chip().has_wide_float_columns && copy.type == ASCREF_F32 && copy.nz_row_stride > 1;
  const uint64_t width = wide ? kFractal * element : kDataBlock;
  const uint64_t columns = (row_size + width - 1) / width;

  Walk from;
  from.loop(rows, judge_stride(call, "srcDValue", copy.nd_row_stride, rows, UINT16_MAX) * element);
  from.loop(matrices, call.count("srcNdMatrixStride", copy.nd_matrix_stride, UINT16_MAX) * element);
  Walk to;
  to.loop(columns,
          judge_stride(call, "dstNzC0Stride", copy.nz_column_stride, columns, 16384) * kDataBlock);
  to.loop(rows, judge_stride(call, "dstNzNStride", copy.nz_row_stride, rows, 16384) * kDataBlock);
  to.loop(matrices,
          judge_stride(call, "dstNzMatrixStride", copy.nz_matrix_stride, matrices, UINT16_MAX) *
              element);
  judge_column_starts(call, copy.dst, to);
  if (call.has_no_work(to.count())) return;

  CopyFootprint move(call, ASCREF_GM_TO_UB, {copy.dst, to, width}, {copy.src, from, row_size});
  move.footprint.run([&] {
    Walk::Cursor source(from);
    Walk::Cursor destination(to);
    for (uint64_t i = 0; i < from.count(); ++i) {
      const uint8_t* row = move.in->data + source.next();
      for (uint64_t at = 0; at < row_size; at += width) {
        uint8_t* piece = move.out->data + destination.next();
        const uint64_t size = std::min(width, row_size - at);
        std::memcpy(piece, row + at, size);
        std::memset(piece + size, 0, width - size);
      }
    }
  });
}

void nz_to_nd(Call& call, const ascref_matrix_copy& copy, uint64_t element) {
  const uint64_t matrices = call.count("ndNum", copy.matrices, kMaxBursts);
  const uint64_t rows = call.in_range("nValue", copy.rows, 1, 8192) ? copy.rows : 0;
  const uint64_t columns = call.in_range("dValue", copy.columns, 1, 8192) ? copy.columns : 0;
  if (columns % kFractal != 0) {
    call.report(ASCREF_RULE_BAD_ARGUMENT, "dValue is %" PRIu64 ", not a multiple of 16", columns)
        .help("copy whole columns of 16 elements");
  }
  const uint64_t width = kFractal * element;
  Transfer shape{width, Walk(), Walk()};
  shape.src.loop(rows, round_up(width, kDataBlock));
  shape.dst.loop(rows,
                 judge_stride(call, "dstDStride", copy.nd_row_stride, rows, UINT16_MAX) * element);
  shape.src.loop(columns / kFractal, call.count("srcNStride", copy.nz_column_stride, 4096) * width);
  shape.dst.loop(columns / kFractal, width);
  shape.src.loop(matrices,
                 judge_stride(call, "srcNdMatrixStride", copy.nz_matrix_stride, matrices, 512) *
                     kFractal * width);
  shape.dst.loop(matrices, judge_stride(call, "dstNdMatrixStride", copy.nd_matrix_stride, matrices,
                                        UINT16_MAX) *
                               element);
  judge_column_starts(call, copy.src, shape.src);
  transfer(call, ASCREF_UB_TO_GM, copy.dst, copy.src, shape);
}

}  // namespace

void copy_matrices(Call& call, const ascref_matrix_copy& copy) {
  if (!judge_is_composable(call, copy.direction)) return;
  const bool inward = copy.direction == ASCREF_GM_TO_UB;
  const int64_t widest = inward ? 4 : call.chip().widest_sliced_element;
  const int64_t element = type_info(copy.type).size;
  // The chips that stop at 32 bits also take no bytes on the way out.
  if (!call.in_range("the element size", element, inward || widest == 8 ? 1 : 2, widest)) return;
  (inward ? nd_to_nz : nz_to_nd)(call, copy, static_cast<uint64_t>(element));
}

}  // namespace ascref
