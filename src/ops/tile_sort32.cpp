// sort32: asc_bitsort over the valid part of each row of a tile.
#include "instr/sort/scores.h"
#include "instr/sort/ties.h"
#include "ops/ops.h"
#include "ops/tile_scores.h"
#include "ops/tmp_buffer.h"

namespace ascref {
namespace {

// Sorts a partial group as if keys that lose filled it, and writes only the real records.
void sort_tail(const Isa& isa, ascref_type type, uint8_t* dst, const uint8_t* scores,
               const uint8_t* indices, size_t count) {
  uint8_t keys[kPairGroup * 4];
  uint8_t payload[kPairGroup * 4] = {};
  uint8_t records[kPairGroup * kPairBytes];
  std::memset(keys, 0xFF, sizeof keys);
  std::memcpy(keys, scores, count * type_info(type).size);
  std::memcpy(payload, indices, count * 4);
  isa.bitsort(type, records, keys, payload, 1);
  std::memcpy(dst, records, count * kPairBytes);
}

// The elements of tmp that a partial group takes. A short row is copied there whole, to be padded.
uint64_t tail_scratch(const Tile& src) {
  constexpr uint64_t kLongestCopy = uint64_t{255} * kDataBlock;
  return src.columns * src.element_bytes() <= kLongestCopy ? round_up(src.columns, kPairGroup)
                                                           : kPairGroup;
}

// Returns whether tmp can be used.
bool judge_scratch(Call& call, const Tile& src, std::optional<Tile>& tmp) {
  const uint64_t needed = tail_scratch(src);
  const uint64_t size = tmp ? tmp->physical_rows * tmp->physical_columns : 0;
  if (size >= needed) return true;
  call.report({ASCREF_RULE_TMP_SIZE, tmp.has_value()},
              "src has %" PRIu64 " valid columns, so its partial group needs a tmp of %" PRIu64
              " elements, not %" PRIu64,
              src.columns, needed, size)
      .operand("tmp")
      .help("pass such a tmp, or pad src to a multiple of 32 columns");
  if (!tmp || !call.accepts(ASCREF_RULE_TMP_SIZE)) return false;
  tmp->let_spill();
  return true;
}

void judge_tail_room(Call& call, const Tile& dst, const Tile& src) {
  const uint64_t whole = round_up(src.columns, kPairGroup) * record_columns(src);
  if (whole > dst.physical_columns) {
    call.report(ASCREF_RULE_TAIL_ROOM,
                "a device writes the whole last group, which needs %" PRIu64
                " columns of dst, not %" PRIu64,
                whole, dst.physical_columns)
        .operand("dst")
        .help("round the shape of dst up to whole groups of 32 records");
  }
}

}  // namespace

void tile_sort32(Call& call, const ascref_tile* given_dst, const ascref_tile* given_src,
                 const ascref_tile* given_indices, const ascref_tile* given_tmp) {
  const std::optional<Tile> src = open_scores(call, given_src, "src", std::nullopt, false);
  const std::optional<Tile> dst = open_scores(call, given_dst, "dst", src, false);
  const std::optional<Tile> indices = open_tile(call, given_indices, "idx");
  std::optional<Tile> tmp =
      given_tmp != nullptr ? open_scores(call, given_tmp, "tmp", src, false) : std::nullopt;
  if (call.refused()) return;
  const uint64_t rows = dst->rows;  // whatever the valid rows of src are
  const uint64_t count = src->columns;
  const uint64_t index_rows = indices->rows == 1 ? 1 : rows;
  need(call, indices->space == ASCREF_UB && indices->type == ASCREF_U32,
       "make it a Vec tile of DT_UINT32", "idx is %s in %s", type_info(indices->type).name,
       kSpaces[indices->space].name);
  need(call, src->physical_rows >= rows && indices->physical_rows >= index_rows,
       "the valid rows of dst are the rows that are sorted; shrink it with set_validshape",
       "dst has %" PRIu64 " valid rows, but src has %" PRIu64 " rows and idx has %" PRIu64, rows,
       src->physical_rows, indices->physical_rows);
  need(call, indices->columns >= count, "give it the valid columns of src",
       "idx has %" PRIu64 " valid columns and src has %" PRIu64, indices->columns, count);
  need(call, dst->physical_columns >= count * record_columns(*src),
       "a record is 2 FP32 or 4 FP16 columns", "dst has %" PRIu64 " columns and needs %" PRIu64,
       dst->physical_columns, count * record_columns(*src));
  need(call,
       rows == 1 ||
           (src->row_bytes() | dst->row_bytes() | (index_rows > 1 ? indices->row_bytes() : 0)) %
                   kDataBlock ==
               0,
       "round each tile's columns up to 32 bytes", "not every row starts on 32 bytes");
  if (call.refused()) return;
  const uint64_t tail = count % kPairGroup;
  const bool has_scratch = tail != 0 && judge_scratch(call, *src, tmp);
  if (tail != 0) judge_tail_room(call, *dst, *src);

  Footprint footprint(call, kV);
  const Operand& out =
      add_tile(footprint, *dst, dst->block(rows, count * record_columns(*src)), true);
  const Operand& keys = add_tile(footprint, *src, src->block(rows, count), false);
  const Operand& payload = add_tile(footprint, *indices, indices->block(index_rows, count), false);
  const Operand* scratch =
      has_scratch ? &add_tile(footprint, *tmp, tmp->block(1, tail_scratch(*src)), true) : nullptr;
  if (tmp) footprint.lock(tmp->mutexes);
  if (keys.data == nullptr || payload.data == nullptr) return;
  const auto scores_of = [&](uint64_t row) { return keys.data + row * src->row_bytes(); };
  const auto indices_of = [&](uint64_t row) {
    return payload.data + row % index_rows * indices->row_bytes();
  };
  for (uint64_t row = 0; row < rows; ++row) {
    Operand one_row = keys;
    one_row.data = scores_of(row);
    judge_scores(call, one_row, Layout::packed(src->type), count);
    judge_input_ties(call, src->type, scores_of(row), indices_of(row), count, kPairGroup);
  }

  footprint.run([&] {
    const uint64_t whole = count - tail;
    for (uint64_t row = 0; row < rows; ++row) {
      uint8_t* records = out.data + row * dst->row_bytes();
      call.core.isa().bitsort(src->type, records, scores_of(row), indices_of(row),
                              whole / kPairGroup);
      if (tail != 0)
        sort_tail(call.core.isa(), src->type, records + whole * kPairBytes,
                  scores_of(row) + whole * src->element_bytes(), indices_of(row) + whole * 4, tail);
    }
    if (scratch != nullptr) mark_undefined(*scratch);
  });
}

}  // namespace ascref
