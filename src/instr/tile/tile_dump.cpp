// dump_data: a tile or a tensor as text, in the format of the vendor's runtime.
#include "core/locks.h"
#include "instr/debug/debug.h"
#include "instr/tile/tile.h"

namespace ascref {
namespace {

constexpr int64_t kDumpRank = 5;
using Axes = std::array<uint64_t, kDumpRank>;

std::string show_row(ascref_type type, const uint8_t* row, uint64_t first, uint64_t stop) {
  std::string text;
  for (uint64_t i = first; i < stop; ++i) text += show_element(type, row, i) + ' ';
  return text;
}

const char* layout_name(const ascref_tile_print& print) {
  return print.tile->layout == ASCREF_LAYOUT_DN ? "DN" : "ND";
}

// A device's barrier comes first, so nothing on this core can race with the dump.
template <class Effect>
void emit(Call& call, Footprint& footprint, const ascref_tile_print& print, const std::string& text,
          const Effect& effect) {
  barrier_all(call);
  footprint.run([&] {
    effect();
    print.write != nullptr ? print.write(text.c_str(), print.user) : write_output(text);
  });
}

// Every element, with a bar after the valid columns and a line after the valid rows.
void dump_whole_tile(Call& call, const Tile& tile, const ascref_tile_print& print) {
  const uint64_t count = tile.operand.size / tile.element_bytes();
  Footprint footprint(call, kS);
  const Operand& in = add_tile(footprint, tile, Extent::bytes(tile.operand.size), false);
  if (call.refused()) return;
  std::string text = format("=== [dump_tile] dtype: %s, shape=[%" PRIu64 ",%" PRIu64
                            "], valid=[%" PRIu64 ",%" PRIu64 "], Layout: %s ===\n",
                            dumped_name(tile.type), tile.physical_rows, tile.physical_columns,
                            tile.rows, tile.columns, layout_name(print));
  for (uint64_t row = 0, first = 0; first < count; ++row, first += tile.physical_columns) {
    const uint64_t bar = std::min(first + tile.columns, count);
    text += show_row(tile.type, in.data, first, bar);
    if (tile.columns < tile.physical_columns) text += "| ";
    text += show_row(tile.type, in.data, bar, std::min(first + tile.physical_columns, count));
    text += row + 1 == tile.rows && tile.rows < tile.physical_rows ? "\n--------\n" : "\n";
  }
  emit(call, footprint, print, text, [] {});
}

// An Acc tile goes whole into the workspace, and a window of it is cut at its shape. A window of a
// Vec tile is cut at its valid shape.
void dump_tile_window(Call& call, const Tile& tile, const ascref_tile_print& print) {
  const bool is_acc = tile.space == ASCREF_L0C;
  const uint64_t limits[] = {is_acc ? tile.physical_rows : tile.rows,
                             is_acc ? tile.physical_columns : tile.columns};
  uint64_t first[2] = {};
  uint64_t asked[2];
  uint64_t shown[2];
  for (size_t axis = 0; axis < 2; ++axis) {
    if (print.offsets != nullptr)
      first[axis] = call.count("an offset", print.offsets[axis], INT32_MAX);
    asked[axis] =
        print.sizes != nullptr ? call.count("a size", print.sizes[axis], INT32_MAX) : limits[axis];
    shown[axis] = std::min(asked[axis], limits[axis] - std::min(first[axis], limits[axis]));
  }
  if (is_acc && call.is_valid(print.tensor, "the workspace")) {
    need(call, print.tensor->type == tile.type, "give both one type",
         "the tile is %s and the workspace is %s", type_info(tile.type).name,
         type_info(print.tensor->type).name);
  }
  if (call.refused()) return;

  Footprint footprint(call, is_acc ? kFix : kS);
  const Operand& in = add_tile(footprint, tile, tile.block(limits[0], limits[1]), false);
  const Operand* workspace = nullptr;
  if (is_acc) {
    ascref_operand at = print.tensor->data;
    if (at.name == nullptr) at.name = "workspace";
    workspace = &footprint.add(writes(at, in.extent.size).in(ASCREF_GM).as_scratch());
  }
  if (call.refused()) return;
  std::string text = format(
      "=== [TPRINT %sTile Window] Data Type: %s, Layout: %s, TileType: %s ===\n"
      "  Source Shape: [%" PRIu64 ", %" PRIu64 "], Window Offsets: [%" PRIu64 ", %" PRIu64
      "], Requested Shape: [%" PRIu64 ", %" PRIu64 "], Valid Shape: [%" PRIu64 ", %" PRIu64 "]\n",
      is_acc ? "Acc " : "", dumped_name(tile.type), is_acc ? "NZ" : layout_name(print),
      is_acc ? "Acc" : "Vec", tile.physical_rows, tile.physical_columns, first[0], first[1],
      asked[0], asked[1], shown[0], shown[1]);
  for (uint64_t row = first[0]; row < first[0] + shown[0]; ++row)
    text +=
        show_row(tile.type, in.data + row * tile.row_bytes(), first[1], first[1] + shown[1]) + '\n';
  emit(call, footprint, print, text, [&] {
    if (is_acc) std::memcpy(workspace->data, in.data, in.extent.size);
  });
  if (is_acc && !call.refused()) barrier_all(call);
}

// Axes are added in front, up to five.
struct TensorWindow {
  Axes first{}, sizes{1, 1, 1, 1, 1}, strides{};

  uint64_t rows() const { return times(times(sizes[0], sizes[1]), times(sizes[2], sizes[3])); }
  Axes index_of(uint64_t row) const {
    Axes index{};
    for (size_t axis = kDumpRank - 1; axis-- != 0; row /= sizes[axis])
      index[axis] = row % sizes[axis];
    return index;
  }
  uint64_t start_of(uint64_t row) const {
    const Axes index = index_of(row);
    uint64_t start = 0;
    for (size_t axis = 0; axis < kDumpRank; ++axis)
      start = std::min(start + times(first[axis] + index[axis], strides[axis]), kHuge);
    return start;
  }
};

std::optional<TensorWindow> judge_window(Call& call, const ascref_tile_print& print) {
  const ascref_tensor_block& tensor = *print.tensor;
  if (!call.in_range("the tensor's type", tensor.type, ASCREF_F32, ASCREF_BOOL) ||
      !call.in_range("the tensor's rank", tensor.rank, 1, kDumpRank) ||
      !call.is_given(tensor.shape, "the shape"))
    return std::nullopt;
  TensorWindow window;
  uint64_t stride = 1;
  for (int64_t axis = tensor.rank - 1; axis >= 0; --axis) {
    const int64_t whole = tensor.shape[axis];
    const int64_t first = print.offsets != nullptr ? print.offsets[axis] : 0;
    const int64_t size = print.sizes != nullptr ? print.sizes[axis] : whole;
    if (!call.in_range("a size", size, 1, INT32_MAX) ||
        !call.in_range("an offset of the window", first, 0, std::max<int64_t>(whole, 0) - size,
                       ASCREF_RULE_BUFFER_OVERRUN))
      return std::nullopt;
    const size_t padded = axis + kDumpRank - tensor.rank;
    window.first[padded] = first;
    window.sizes[padded] = size;
    window.strides[padded] = stride;
    stride = times(stride, whole);
  }
  return window;
}

void dump_global(Call& call, const ascref_tile_print& print) {
  if (!call.is_valid(print.tensor, "the tensor")) return;
  const std::optional<TensorWindow> window = judge_window(call, print);
  if (!window) return;
  const ascref_type type = print.tensor->type;
  const uint64_t size = type_info(type).size;
  const Axes& sizes = window->sizes;
  ascref_operand at = print.tensor->data;
  if (at.name == nullptr) at.name = "tensor";

  // Its bounds are judged on its hull, before its rows are listed.
  Footprint footprint(call, kS);
  const uint64_t begin = times(window->start_of(0), size);
  const uint64_t end = times(window->start_of(window->rows() - 1) + sizes[4], size);
  Operand& in = footprint.add(reads(at, Extent{begin, end - begin}).in(ASCREF_GM));
  if (call.refused()) return;
  std::string text = format("=== [dump_tensor] dtype: %s, Layout: ND, shape=[%" PRIu64 ",%" PRIu64
                            ",%" PRIu64 ",%" PRIu64 ",%" PRIu64 "] ===\n",
                            dumped_name(type), sizes[0], sizes[1], sizes[2], sizes[3], sizes[4]);
  std::vector<ByteRange> rows;
  for (uint64_t row = 0; row < window->rows(); ++row) {
    const Axes index = window->index_of(row);
    const uint64_t first = window->start_of(row);
    if (index[3] == 0)
      text += format("  Batch [%" PRIu64 ", %" PRIu64 ", %" PRIu64 "]:\n", index[0], index[1],
                     index[2]);
    text += show_row(type, in.data, first, first + sizes[4]) + '\n';
    if (rows.empty() || rows.back().end != first * size) rows.push_back({first * size, 0});
    rows.back().end = (first + sizes[4]) * size;
  }
  if (rows.size() > 1) in.ranges = {rows.data(), rows.size()};
  emit(call, footprint, print, text, [] {});
}

}  // namespace

void tile_dump(Call& call, const ascref_tile_print& print) {
  if ((print.offsets == nullptr) != (print.sizes == nullptr)) {
    call.report(ASCREF_RULE_BAD_ARGUMENT, "a window has only one of its offsets and its sizes")
        .help("give both, or neither");
    return;
  }
  if (print.tile == nullptr) return dump_global(call, print);
  const std::optional<Tile> tile = open_tile(call, print.tile, "tile");
  if (!tile || !need(call, tile->space == (print.tensor != nullptr ? ASCREF_L0C : ASCREF_UB),
                     "print a Vec tile as it is, and an Acc tile through a workspace",
                     "the tile is in %s, and has %s workspace", kSpaces[tile->space].name,
                     print.tensor != nullptr ? "a" : "no"))
    return;
  const bool is_whole = tile->space == ASCREF_UB && print.offsets == nullptr;
  (is_whole ? dump_whole_tile : dump_tile_window)(call, *tile, print);
}

}  // namespace ascref
