// sort32, mrgsort and mrgsort2: the two sort instructions, over the valid parts of tiles.
#include "instr/merge.h"
#include "instr/tile.h"
#include "ops/ops.h"
#include "ops/scratch.h"

namespace ascref {
namespace {

// A Vec tile of float or half that has the type of `like`, if there is one.
std::optional<Tile> open_scores(Call& call, const ascref_tile* given, const char* name,
                                const std::optional<Tile>& like, bool one_row) {
  std::optional<Tile> tile = open_tile(call, given, name);
  if (!tile) return tile;
  const bool suits =
      need(call, tile->space == ASCREF_UB, "sort in MemorySpace.Vec", "%s is in %s", name,
           kSpaces[tile->space].name) &&
      need(call,
           like ? tile->type == like->type : tile->type == ASCREF_F32 || tile->type == ASCREF_F16,
           "make all tiles FP32, or all FP16", "%s is %s", name, type_info(tile->type).name) &&
      need(call, !one_row || tile->physical_rows == 1, "a merge takes tiles of one row",
           "%s has %" PRIu64 " rows", name, tile->physical_rows);
  return suits ? tile : std::nullopt;
}

uint64_t record_columns(const Tile& tile) { return kPairBytes / tile.element_bytes(); }

bool has_whole_records(Call& call, const Tile& tile) {
  return need(call, tile.columns % record_columns(tile) == 0,
              "a record is 2 FP32 or 4 FP16 columns",
              "%s has %" PRIu64 " valid columns, which are not whole records", tile.operand.name,
              tile.columns);
}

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

void judge_tail(Call& call, const Tile& dst, const Tile& src, const std::optional<Tile>& tmp) {
  if (!tmp || tmp->physical_rows * tmp->physical_columns < kPairGroup) {
    call.report(ASCREF_RULE_TMP_SIZE,
                "src has %" PRIu64 " valid columns, so its last group needs a tmp of 32 elements",
                src.columns)
        .operand("tmp")
        .help("pass such a tmp, or pad src to a multiple of 32 columns");
  }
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

// Only the first `kept` records are output, but a run of ties may go on past them.
void judge_kept_ties(Call& call, ascref_type type, const uint8_t* records, size_t count,
                     size_t kept) {
  const Layout layout = Layout::pairs(type);
  size_t end = std::min(kept, count);
  const size_t last = end - 1;
  for (size_t i = end; i < count && layout.key(records, i) == layout.key(records, last); ++i) {
    if (pair_index(records, i) < pair_index(records, last)) end = i + 1;
  }
  judge_ties(call, type, records, end, end);
}

}  // namespace

void tile_sort32(Call& call, const ascref_tile* given_dst, const ascref_tile* given_src,
                 const ascref_tile* given_indices, const ascref_tile* given_tmp) {
  const std::optional<Tile> src = open_scores(call, given_src, "src", std::nullopt, false);
  const std::optional<Tile> dst = open_scores(call, given_dst, "dst", src, false);
  const std::optional<Tile> indices = open_tile(call, given_indices, "idx");
  const std::optional<Tile> tmp =
      given_tmp != nullptr ? open_scores(call, given_tmp, "tmp", src, false) : std::nullopt;
  if (call.refused()) return;
  const uint64_t rows = src->rows;
  const uint64_t count = src->columns;
  const uint64_t index_rows = indices->rows == 1 ? 1 : rows;
  need(call, indices->space == ASCREF_UB && indices->type == ASCREF_U32,
       "make it a Vec tile of DT_UINT32", "idx is %s in %s", type_info(indices->type).name,
       kSpaces[indices->space].name);
  need(call, indices->rows >= index_rows && indices->columns >= count,
       "give it the valid shape of src, or one such row",
       "idx has valid shape [%" PRIu64 ", %" PRIu64 "] and src has [%" PRIu64 ", %" PRIu64 "]",
       indices->rows, indices->columns, rows, count);
  need(call, dst->physical_rows >= rows && dst->physical_columns >= count * record_columns(*src),
       "a record is 2 FP32 or 4 FP16 columns", "dst needs shape [%" PRIu64 ", %" PRIu64 "]", rows,
       count * record_columns(*src));
  need(call,
       rows == 1 ||
           (src->row_bytes() | dst->row_bytes() | (index_rows > 1 ? indices->row_bytes() : 0)) %
                   kBlock ==
               0,
       "round each tile's columns up to 32 bytes", "not every row starts on 32 bytes");
  if (call.refused()) return;
  const uint64_t tail = count % kPairGroup;
  if (tail != 0) judge_tail(call, *dst, *src, tmp);

  Footprint footprint(call, kV);
  const Operand& out =
      add_tile(footprint, *dst, dst->block(rows, count * record_columns(*src)), true);
  const Operand& keys = add_tile(footprint, *src, src->block(rows, count), false);
  const Operand& payload = add_tile(footprint, *indices, indices->block(index_rows, count), false);
  const bool has_scratch =
      tail != 0 && tmp && tmp->physical_rows * tmp->physical_columns >= kPairGroup;
  const Operand* scratch =
      has_scratch ? &add_tile(footprint, *tmp, tmp->block(1, kPairGroup), true) : nullptr;
  if (tmp) footprint.lock(tmp->mutexes);
  if (keys.data == nullptr || payload.data == nullptr) return;
  const auto scores_of = [&](uint64_t row) { return keys.data + row * src->row_bytes(); };
  const auto indices_of = [&](uint64_t row) {
    return payload.data + row % index_rows * indices->row_bytes();
  };
  for (uint64_t row = 0; row < rows; ++row) {
    Operand one_row = keys;
    one_row.data = scores_of(row);
    judge_scores(call, footprint, one_row, Layout::packed(src->type), count);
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

void tile_mrgsort(Call& call, const ascref_tile* given_dst, const ascref_tile* given_src,
                  int64_t run_columns) {
  const std::optional<Tile> src = open_scores(call, given_src, "src", std::nullopt, true);
  const std::optional<Tile> dst = open_scores(call, given_dst, "dst", src, true);
  if (call.refused()) return;
  const auto run = static_cast<uint64_t>(run_columns);
  need(call,
       run_columns > 0 && run <= src->columns && run % record_columns(*src) == 0 &&
           src->columns % (4 * run) == 0,
       "block_len is one sorted run in columns, of whole records, and src holds whole groups of "
       "four runs",
       "block_len is %" PRId64 ", and src has %" PRIu64 " valid columns", run_columns,
       src->columns);
  need(call, dst->physical_columns >= src->columns, "give it the shape of src",
       "dst has %" PRIu64 " columns and needs %" PRIu64, dst->physical_columns, src->columns);
  if (call.refused()) return;
  const auto length = static_cast<int64_t>(run / record_columns(*src));
  const size_t repeats = judge_repeat(call, static_cast<int64_t>(src->columns / (4 * run)));
  if (!judge_lengths(call, &length, 1) || repeats == 0) return;

  Footprint footprint(call, kV);
  const Operand& out = add_tile(footprint, *dst, src->block(1, src->columns), true);
  const Operand& in = add_tile(footprint, *src, src->block(1, src->columns), false);
  if (in.data == nullptr) return;
  Merge merge(call, Layout::pairs(src->type));
  merge.add_repeats(footprint, in, static_cast<size_t>(length), repeats);
  merge.judge_tie_order();
  footprint.touch_merge_status();
  footprint.run([&] {
    merge.write(out.data);
    merge.set_status();
  });
}

void tile_mrgsort2(Call& call, const ascref_tile* given_dst, const ascref_tile* given_tmp,
                   const ascref_tile* const* given_sources, int64_t source_count, bool exhausted) {
  constexpr const char* kNames[] = {"src0", "src1", "src2", "src3"};
  call.is_mrgsort2 = true;
  if (!call.in_range("the number of sources", source_count, 2, 4) ||
      !call.is_given(given_sources, "the list of sources"))
    return;
  const auto count = static_cast<size_t>(source_count);
  std::optional<Tile> sources[4];
  int64_t lengths[4] = {};
  uint64_t valid_columns = 0;
  uint64_t physical_columns = 0;
  for (size_t k = 0; k < count; ++k) {
    sources[k] = open_scores(call, given_sources[k], kNames[k], sources[0], true);
    if (!sources[k] || !has_whole_records(call, *sources[k])) continue;
    lengths[k] = static_cast<int64_t>(sources[k]->columns / record_columns(*sources[k]));
    valid_columns += sources[k]->columns;
    physical_columns += sources[k]->physical_columns;
  }
  const std::optional<Tile> dst = open_scores(call, given_dst, "dst", sources[0], true);
  const std::optional<Tile> tmp = open_scores(call, given_tmp, "tmp", sources[0], true);
  if (call.refused()) return;
  judge_lengths(call, lengths, count);
  need(call, dst->columns <= valid_columns, "shrink dst with set_validshape",
       "dst has %" PRIu64 " valid columns, and the sources have only %" PRIu64, dst->columns,
       valid_columns);
  if (tmp->physical_columns < physical_columns) {
    call.report(ASCREF_RULE_TMP_SIZE, "tmp has %" PRIu64 " columns but needs %" PRIu64,
                tmp->physical_columns, physical_columns)
        .operand("tmp")
        .help("give it the physical columns of all sources together, however small dst is");
  }
  if (call.refused()) return;

  // No two tiles may overlap, even in bytes that are not valid, so each is listed whole at first.
  Footprint footprint(call, kV);
  footprint.forbid_shared_reads();
  const auto add = [&](const Tile& tile, bool is_write) {
    return &add_tile(footprint, tile, tile.block(1, tile.physical_columns), is_write);
  };
  Operand* out = add(*dst, true);
  Operand* merged = add(*tmp, true);
  Operand* queues[4] = {};
  for (size_t k = 0; k < count; ++k) queues[k] = add(*sources[k], false);
  footprint.judge_overlaps();
  Merge merge(call, Layout::pairs(dst->type));
  for (size_t k = 0; k < count; ++k) {
    if (queues[k]->data == nullptr) return;
    queues[k]->extent = sources[k]->block(1, sources[k]->columns);
    merge.add_queue(footprint, k, *queues[k], static_cast<size_t>(lengths[k]));
  }
  if (exhausted) merge.suspend();
  const size_t written = merge.output_length();
  out->extent = dst->block(1, dst->columns);
  merged->extent = Extent::bytes(std::max<uint64_t>(written * kPairBytes, out->extent.size));
  const size_t kept = (out->extent.size + kPairBytes - 1) / kPairBytes;
  if (kept > written) {
    call.report(ASCREF_RULE_UNWRITTEN_OUTPUT,
                "the merge stopped after %zu records, so the last %zu of dst are stale", written,
                kept - written)
        .operand("dst")
        .help("with exhausted=True only as many records as the shortest source has are certain");
  }

  uint8_t* records = merge.preview();
  const bool by_index = call.core.options.ties_by_index;
  auto* spare = reinterpret_cast<uint64_t*>(records + written * kPairBytes);
  if (by_index) {
    order_ties_by_index(dst->type, records, written, spare);
  } else if (call.watches(ASCREF_RULE_TIE_ORDER)) {
    judge_kept_ties(call, dst->type, records, written, kept);
  }
  footprint.touch_merge_status();
  footprint.run([&] {
    std::memcpy(merged->data, records, written * kPairBytes);
    std::memcpy(out->data, merged->data, out->extent.size);
    merge.set_status();
  });
}

}  // namespace ascref
