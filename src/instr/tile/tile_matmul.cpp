// matmul: the product of the valid parts of a Left and a Right tile.
#include "instr/tile/tile.h"
#include "kernels/lanes/matmul.h"

namespace ascref {

constexpr uint64_t kLongestSide = 4095;

void tile_matmul(Call& call, const ascref_tile* given_acc, const ascref_tile* given_left,
                 const ascref_tile* given_right) {
  const std::optional<Tile> acc = open_tile(call, given_acc, "acc");
  const std::optional<Tile> left = open_tile(call, given_left, "left");
  const std::optional<Tile> right = open_tile(call, given_right, "right");
  if (!acc || !left || !right) return;
  need(call, acc->space == ASCREF_L0C && left->space == ASCREF_L0A && right->space == ASCREF_L0B,
       "pass tiles in Acc, Left and Right, in that order", "the tiles are in %s, %s and %s",
       kSpaces[acc->space].name, kSpaces[left->space].name, kSpaces[right->space].name);
  const ascref_type sum = left->type == ASCREF_I8            ? ASCREF_I32
                          : type_info(left->type).is_float() ? ASCREF_F32
                                                             : ASCREF_TYPE_NONE;
  need(call, left->type == right->type && acc->type == sum,
       "two FP16, BF16 or FP32 tiles give FP32, and two INT8 tiles give INT32",
       "%s times %s does not give %s", type_info(left->type).name, type_info(right->type).name,
       type_info(acc->type).name);
  need(call,
       left->columns <= right->rows && left->rows <= acc->physical_rows &&
           right->columns <= acc->physical_columns,
       "valid shapes [M, K] and [K, N] need room for [M, N]",
       "[%" PRIu64 ", %" PRIu64 "] times [%" PRIu64 ", %" PRIu64 "] does not go into [%" PRIu64
       ", %" PRIu64 "]",
       left->rows, left->columns, right->rows, right->columns, acc->physical_rows,
       acc->physical_columns);
  need(call, std::max({left->rows, left->columns, right->columns}) <= kLongestSide,
       "split the product",
       "M, K and N are %" PRIu64 ", %" PRIu64 " and %" PRIu64 ", and each is at most %" PRIu64,
       left->rows, left->columns, right->columns, kLongestSide);
  if (call.refused()) return;

  Footprint footprint(call, kM);
  const auto add = [&](const Tile& tile, uint64_t rows, uint64_t columns, bool is_write) {
    return Matrix{add_tile(footprint, tile, tile.block(rows, columns), is_write).data, rows,
                  columns, tile.row_bytes()};
  };
  const Matrix product = add(*acc, left->rows, right->columns, true);
  Matrix a = add(*left, left->rows, left->columns, false);
  const Matrix b = add(*right, left->columns, right->columns, false);
  uint64_t* scratch = call.core.scratch.words(b.rows * b.columns + a.rows * a.columns);
  footprint.run([&] {
    if (left->is_column_major) {
      const uint8_t* columns = a.data;
      a.data = reinterpret_cast<uint8_t*>(scratch + b.rows * b.columns);
      a.row_bytes = a.columns * left->element_bytes();
      transpose_rows(a.data, a.row_bytes, columns, left->column_bytes(), a.columns, a.rows,
                     left->element_bytes());
    }
    matmul(left->type, product, a, b, scratch);
  });
}

}  // namespace ascref
