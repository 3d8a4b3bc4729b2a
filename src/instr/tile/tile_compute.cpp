// The rows of the vector table, on tiles: element by element, with an operand expanded, or
// reducing.
#include "instr/tile/tile.h"
#include "instr/vector/control.h"
#include "instr/vector/elementwise.h"
#include "kernels/lanes/float_mode.h"
#include "kernels/lanes/functions.h"

namespace ascref {
namespace {

using namespace types;

// The types that the tile language takes for a row of the table, in each ascref_tile_form.
struct TileTypes {
  ascref_vector_opcode opcode;
  std::array<TypeSet, ASCREF_TILE_REDUCE_COLUMNS + 1> in_form;
};

constexpr TypeSet kShort = kReals ^ kLongs;  // of up to 4 bytes

// clang-format off
constexpr TileTypes kTileTypes[] = {
  // operation                   each                             expand rows, columns  reduce rows       columns
  {ASCREF_VECTOR_FILL,          {kReals}},
  {ASCREF_VECTOR_ADD,           {kReals,                          0,           0,       kSigned | kLongs, kReals}},
  {ASCREF_VECTOR_SUB,           {kReals,                          kShort,      kShort}},
  {ASCREF_VECTOR_MUL,           {kPlain | kLongs,                 kShort,      kShort}},
  {ASCREF_VECTOR_DIV,           {kPlainInts | kLongs | kFloats,   kShort,      kShort}},
  {ASCREF_VECTOR_MAX,           {kReals,                          kShort,      kShort,  kShort ^ BF16,    kReals}},
  {ASCREF_VECTOR_MIN,           {kReals,                          kShort,      kShort,  kShort ^ BF16,    kReals}},
  {ASCREF_VECTOR_AND,           {kBytes | kPlainInts}},
  {ASCREF_VECTOR_SHIFT_LEFT,    {kInts}},
  {ASCREF_VECTOR_SHIFT_RIGHT,   {kInts}},
  {ASCREF_VECTOR_ADD_SCALAR,    {kReals}},
  {ASCREF_VECTOR_SUB_SCALAR,    {kReals}},
  {ASCREF_VECTOR_MUL_SCALAR,    {kPlain | kLongs}},
  {ASCREF_VECTOR_DIV_SCALAR,    {kPlainInts | kLongs | kFloats}},
  {ASCREF_VECTOR_MAX_SCALAR,    {kReals}},
  {ASCREF_VECTOR_MIN_SCALAR,    {kReals}},
  {ASCREF_VECTOR_AND_SCALAR,    {kBytes | kPlainInts}},
  {ASCREF_VECTOR_ABS,           {kSigned | I8}},
  {ASCREF_VECTOR_NEG,           {kPlain | kLongs}},
  {ASCREF_VECTOR_RELU,          {kFloats | I32}},
  {ASCREF_VECTOR_EXP,           {kFloats}},
  {ASCREF_VECTOR_LN,            {kFloats}},
  {ASCREF_VECTOR_RECIPROCAL,    {kFloats}},
  {ASCREF_VECTOR_SQRT,          {kFloats}},
  {ASCREF_VECTOR_CAST,          {kReals}},
  {ASCREF_VECTOR_AXPY,          {kFloats}},
};
// clang-format on

TypeSet types_of(const ascref_tile_op& op) {
  for (const TileTypes& row : kTileTypes) {
    if (row.opcode == op.opcode) return row.in_form[op.form];
  }
  return 0;
}

std::string list_tile_types(TypeSet set) {
  std::string names;
  for_each_bit(set, [&](size_t type) {
    names += format("%s%s", names.empty() ? "" : ", ", type_info(type).name);
  });
  return names;
}

// These casts keep the low bits of a value that does not fit, and the others saturate.
bool cast_wraps(ascref_type from, ascref_type to) {
  if (to == ASCREF_I16) return from == ASCREF_F32 || from == ASCREF_F16 || from == ASCREF_I32;
  if (to == ASCREF_I32) return from == ASCREF_I64;
  return from == ASCREF_F16 && (to == ASCREF_I8 || to == ASCREF_U8);
}

void repeat_element(uint8_t* lanes, const uint8_t* element, uint64_t size, uint64_t count) {
  copy_rows(lanes, size, element, 0, count, size);
}

class TileComputation {
 public:
  TileComputation(Call& call, const Row& row, const ascref_tile_op& op)
      : call_(call), row_(row), op_(op), footprint_(call, kV) {}

  void run() {
    if (!open_tiles() || !judge_types()) return;
    choose_work();
    op_.form >= ASCREF_TILE_REDUCE_ROWS ? reduce() : map();
  }

 private:
  bool uses(uint32_t what) const { return (row_.shape->uses & what) != 0; }
  bool is_cast() const { return op_.opcode == ASCREF_VECTOR_CAST; }
  ascref_type type() const { return src0_ ? src0_->type : dst_->type; }

  bool open_tiles() {
    const bool fills_l1 = op_.opcode == ASCREF_VECTOR_FILL && judge_tile(call_, op_.dst, "out") &&
                          op_.dst->space == ASCREF_L1;
    if (fills_l1) call_.report_unsupported("filling a Mat tile");
    if (call_.refused()) return false;
    const bool reduces = op_.form >= ASCREF_TILE_REDUCE_ROWS;
    const bool is_binary = uses(ASCREF_VECTOR_USES_SRC1) && op_.form == ASCREF_TILE_EACH;
    dst_ = open_vector_tile(call_, op_.dst, "out");
    if (uses(ASCREF_VECTOR_USES_SRC0))
      src0_ = open_vector_tile(call_, op_.src0, is_binary ? "lhs" : "src");
    if (uses(ASCREF_VECTOR_USES_SRC1))
      src1_ = open_vector_tile(call_, op_.src1, is_binary ? "rhs" : reduces ? "tmp" : "scalar");
    if (reduces && src1_) footprint_.lock(std::exchange(src1_, std::nullopt)->mutexes);
    return !call_.refused();
  }

  bool judge_types() {
    const char* name = type_info(type()).name;
    const TypeSet taken = types_of(op_);
    if ((taken >> type() & 1) == 0) {
      return need(call_, false, ("use " + list_tile_types(taken)).c_str(),
                  "the operation does not take %s", name);
    }
    Op pair{};
    pair.opcode = op_.opcode;
    pair.type = type();
    pair.dst_type = dst_->type;
    const bool converts = conversion_modes(pair, call_.chip(), false) != 0;
    return need(call_, converts || (dst_->type == type() && !is_cast()),
                is_cast() ? "convert in two steps, through FP32 or FP16" : "give them one type",
                "the operation cannot give %s from %s", type_info(dst_->type).name, name) &&
           (!src1_ ||
            need(call_, src1_->type == type(), "give them one type", "%s is %s and %s is %s",
                 src0_->operand.name, name, src1_->operand.name, type_info(src1_->type).name));
  }

  void choose_work() {
    work_.type = type();
    work_.dst_type = dst_->type;
    work_.modes = lane_modes(call_.core);
    function_ = row_.lane;
    if (!is_cast()) return;
    const ascref_type from = type();
    const ascref_type to = dst_->type;
    function_ = from == to ? lane::round_whole : lane::convert;
    work_.modes.saturates_casts = !cast_wraps(from, to);
    work_.modes.saturates_floats |= (1U << from | 1U << to) == (F16 | BF16);
    work_.rounding = op_.rounding;
    if (op_.rounding == ASCREF_ROUND_ODD && (from != ASCREF_F32 || to != ASCREF_F16)) {
      call_
          .report(ASCREF_RULE_TOLERATED_LIMIT,
                  "CAST_ODD is only for FP32 to FP16, and acts as CAST_NONE here")
          .help("choose another mode");
      work_.rounding = ASCREF_ROUND_NONE;
    }
    if (work_.rounding == ASCREF_ROUND_NONE && !type_info(to).is_float())
      work_.rounding = ASCREF_ROUND_TO_ZERO;
  }

  // A device takes the shape from one tile, and uses as much of the others, valid or not.
  Operand* add(const Tile& tile, uint64_t rows, uint64_t columns, bool is_write) {
    const char* name = tile.operand.name;
    if (!need(call_, rows <= tile.physical_rows && columns <= tile.physical_columns,
              "give it a larger shape",
              "%s has shape [%" PRIu64 ", %" PRIu64 "], and the operation needs [%" PRIu64
              ", %" PRIu64 "]",
              name, tile.physical_rows, tile.physical_columns, rows, columns))
      return nullptr;
    if (rows > tile.rows || columns > tile.columns) {
      call_
          .report(ASCREF_RULE_TOLERATED_LIMIT,
                  "%s has valid shape [%" PRIu64 ", %" PRIu64 "], and the operation uses [%" PRIu64
                  ", %" PRIu64 "] of it",
                  name, tile.rows, tile.columns, rows, columns)
          .operand(name)
          .help("call set_validshape on every tile of the operation");
    }
    return &add_tile(footprint_, tile, tile.block(rows, columns), is_write);
  }

  // In place, the writes never overtake the reads.
  const Operand* add_source(const Tile& tile, Operand& out) {
    Operand* in = add(tile, dst_->rows, dst_->columns, false);
    if (in != nullptr && tile.operand.address == dst_->operand.address &&
        dst_->element_bytes() <= tile.element_bytes() && dst_->row_bytes() <= tile.row_bytes())
      footprint_.allow_overlap(out, *in);
    return in;
  }

  const Operand* add_second_source(Operand& out) {
    if (op_.form == ASCREF_TILE_EACH) return add_source(*src1_, out);
    if (op_.form == ASCREF_TILE_EXPAND_COLUMNS) return add(*src1_, 1, dst_->columns, false);
    if (!need(call_, src1_->physical_columns == 1, "give it shape [rows, 1] and layout DN",
              "scalar has %" PRIu64 " columns", src1_->physical_columns))
      return nullptr;
    return add(*src1_, dst_->rows, 1, false);
  }

  void compute(uint8_t* dst, const uint8_t* a, const uint8_t* b, uint64_t count) const {
    LaneWork work = work_;
    work.dst = dst;
    work.a = a;
    work.b = b;
    work.count = count;
    const bool flushes = row_.has(kFlushes) && (kFloats >> work.type & 1) != 0;
    flushes ? lane::flush_subnormals(function_, work) : function_(work);
  }

  void map() {
    Operand& out = *add(*dst_, dst_->rows, dst_->columns, true);
    const Operand* first = src0_ ? add_source(*src0_, out) : nullptr;
    const Operand* second = src1_ ? add_second_source(out) : nullptr;
    if (call_.refused()) return;
    footprint_.run([&] {
      const DefaultFloatMode mode;
      for (uint64_t row = 0; row < dst_->rows; ++row) {
        const uint64_t second_row = op_.form == ASCREF_TILE_EXPAND_COLUMNS ? 0 : row;
        map_row(out.data + row * dst_->row_bytes(),
                first != nullptr ? first->data + row * src0_->row_bytes() : nullptr,
                second != nullptr ? second->data + second_row * src1_->row_bytes() : nullptr);
      }
    });
  }

  void map_row(uint8_t* dst, const uint8_t* first, const uint8_t* second) const {
    const uint64_t size = type_info(type()).size;
    const uint64_t dst_size = dst_->element_bytes();
    const bool has_scalar = uses(ASCREF_VECTOR_USES_SCALAR);
    const bool has_constant = has_scalar || op_.form == ASCREF_TILE_EXPAND_ROWS;
    Chunk constant;
    Chunk result;
    if (has_constant) {
      repeat_element(constant.bytes,
                     has_scalar ? reinterpret_cast<const uint8_t*>(&op_.scalar) : second, size,
                     std::min(dst_->columns, kChunkLanes));
    }
    for (uint64_t column = 0; column < dst_->columns; column += kChunkLanes) {
      const uint64_t count = std::min(dst_->columns - column, kChunkLanes);
      const uint8_t* a = first != nullptr ? first + column * size : constant.bytes;
      const uint8_t* b = has_constant        ? constant.bytes
                         : second != nullptr ? second + column * size
                                             : a;
      if (row_.has(kReadsDst)) std::memcpy(result.bytes, dst + column * dst_size, count * dst_size);
      compute(result.bytes, a, b, count);
      std::memcpy(dst + column * dst_size, result.bytes, count * dst_size);
    }
  }

  void reduce() {
    const bool by_row = op_.form == ASCREF_TILE_REDUCE_ROWS;
    const Operand* out = add(*dst_, by_row ? src0_->rows : 1, by_row ? 1 : src0_->columns, true);
    const Operand* in = add(*src0_, src0_->rows, src0_->columns, false);
    if (call_.refused()) return;
    footprint_.run([&] {
      const DefaultFloatMode mode;
      if (!by_row) return reduce_columns(out->data, in->data);
      for (uint64_t row = 0; row < src0_->rows; ++row)
        reduce_row(out->data + row * dst_->row_bytes(), in->data + row * src0_->row_bytes());
    });
  }

  // Each 256 bytes combine as a tree of neighbours, and then join the total in order.
  void reduce_row(uint8_t* dst, const uint8_t* src) const {
    const uint64_t size = src0_->element_bytes();
    const uint64_t width = kRepeatBytes / size;
    uint8_t neutral[8] = {};
    uint8_t total[8];
    if (op_.opcode != ASCREF_VECTOR_ADD) std::memcpy(neutral, src, size);
    std::memcpy(total, neutral, size);
    for (uint64_t column = 0; column < src0_->columns; column += width) {
      uint8_t lanes[kRepeatBytes];
      uint8_t neighbours[2][kRepeatBytes / 2];
      repeat_element(lanes, neutral, size, width);
      std::memcpy(lanes, src + column * size, std::min(width, src0_->columns - column) * size);
      for (uint64_t pairs = width / 2; pairs != 0; pairs /= 2) {
        transpose_rows(neighbours[0], sizeof neighbours[0], lanes, 2 * size, pairs, 2, size);
        compute(lanes, neighbours[0], neighbours[1], pairs);
      }
      compute(total, total, lanes, 1);
    }
    std::memcpy(dst, total, size);
  }

  // After the first row, the rows combine in pairs, and each pair then joins the total.
  void reduce_columns(uint8_t* dst, const uint8_t* src) const {
    const uint64_t size = src0_->element_bytes();
    const uint64_t stride = src0_->row_bytes();
    for (uint64_t column = 0; column < src0_->columns; column += kChunkLanes) {
      const uint64_t count = std::min(src0_->columns - column, kChunkLanes);
      uint8_t* total = dst + column * size;
      std::memcpy(total, src + column * size, count * size);
      for (uint64_t row = 1; row < src0_->rows; row += 2) {
        const uint8_t* next = src + row * stride + column * size;
        const bool has_pair = row + 1 < src0_->rows;
        Chunk pair;
        if (has_pair) compute(pair.bytes, next, next + stride, count);
        compute(total, total, has_pair ? pair.bytes : next, count);
      }
    }
  }

  Call& call_;
  const Row& row_;
  const ascref_tile_op& op_;
  Footprint footprint_;
  std::optional<Tile> dst_, src0_, src1_;
  LaneFunction function_ = nullptr;
  LaneWork work_{};
};

}  // namespace

void tile_compute(Call& call, const ascref_tile_op& op) {
  if (!call.in_range("the form", op.form, ASCREF_TILE_EACH, ASCREF_TILE_REDUCE_COLUMNS) ||
      !call.in_range("the rounding", op.rounding, ASCREF_ROUND_NONE, ASCREF_ROUND_ODD))
    return;
  if (op.form == ASCREF_TILE_EACH && op.opcode == ASCREF_VECTOR_ARANGE)
    return tile_fill_index(call, op.dst, op.scalar);
  if (op.form == ASCREF_TILE_EACH && op.opcode == ASCREF_VECTOR_GATHER_MASK)
    return tile_gather_mask(call, op.dst, op.src0, static_cast<int64_t>(op.scalar));
  if (types_of(op) == 0) {
    call.report(ASCREF_RULE_BAD_ARGUMENT, "the tile language has no opcode %d in form %d",
                op.opcode, op.form)
        .help("docs/tiles.md lists its operations");
    return;
  }
  TileComputation(call, *find_row(op.opcode), op).run();
}

}  // namespace ascref
