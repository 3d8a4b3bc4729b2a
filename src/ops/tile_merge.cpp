// mrgsort and mrgsort2: the four-way merge, over tiles of one row.
#include "instr/sort/merge.h"
#include "ops/ops.h"
#include "ops/tile_scores.h"

namespace ascref {
namespace {

bool has_whole_records(Call& call, const Tile& tile) {
  return need(call, tile.columns % record_columns(tile) == 0,
              "a record is 2 FP32 or 4 FP16 columns",
              "%s has %" PRIu64 " valid columns, which are not whole records", tile.operand.name,
              tile.columns);
}

}  // namespace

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
  merge.add_repeats(in, static_cast<size_t>(length), repeats);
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
  std::optional<Tile> tmp = open_scores(call, given_tmp, "tmp", sources[0], true);
  if (call.refused()) return;
  judge_lengths(call, lengths, count);
  need(call, dst->columns <= valid_columns, "shrink dst with set_validshape",
       "dst has %" PRIu64 " valid columns, and the sources have only %" PRIu64, dst->columns,
       valid_columns);
  if (tmp->physical_columns < physical_columns) {
    call.report({ASCREF_RULE_TMP_SIZE, true}, "tmp has %" PRIu64 " columns but needs %" PRIu64,
                tmp->physical_columns, physical_columns)
        .operand("tmp")
        .help("give it the physical columns of all sources together, however small dst is");
    tmp->let_spill();
    tmp->physical_columns = std::max(tmp->physical_columns, valid_columns);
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
    merge.add_queue(k, *queues[k], static_cast<size_t>(lengths[k]));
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
  auto* spare = reinterpret_cast<uint64_t*>(records + written * kPairBytes);
  if (call.core.options.ties_by_index) order_ties_by_index(dst->type, records, written, spare);
  merge.judge_tie_order(records, std::min(kept, written));
  footprint.touch_merge_status();
  footprint.run([&] {
    std::memcpy(merged->data, records, written * kPairBytes);
    std::memcpy(out->data, merged->data, out->extent.size);
    merge.set_status();
  });
}

}  // namespace ascref
