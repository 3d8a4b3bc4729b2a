#include "instr/vector/table.h"

namespace ascref {
namespace {

constexpr const Family* kFamilies[] = {
    &kElementwise,
    &kCrossLane,
};

bool is_known(ascref_type type) { return type_info(type).size != 0; }

bool has_c_call(const Row& row, const Chip& chip) {
  return row.has(kInEveryCApi) ? chip.has_c_api : chip.has_c_vector_calls;
}

std::string list_types(const Call& call, const Row& row, Op op) {
  const bool converts = dst_type_of(op) != op.type;
  std::string names;
  for (ascref_type type = ASCREF_F32; is_known(type); ++type) {
    (converts ? op.dst_type : op.type) = type;
    if (!converts) op.dst_type = type;
    if (modes_of(row, op, call.chip(), call.dialect) != 0)
      names += format("%s%s", names.empty() ? "" : ", ", type_info(type).name);
  }
  return names;
}

// Word number `mode` of `names`, or else the number.
std::string name_of_mode(size_t mode, std::string_view names) {
  for (size_t i = 0; i < mode && !names.empty(); ++i)
    names.remove_prefix(std::min(names.find(' '), names.size() - 1) + 1);
  return names.empty() ? std::to_string(mode) : std::string(names.substr(0, names.find(' ')));
}

std::string list_modes(uint32_t modes, const char* mode_names) {
  std::string names;
  for_each_bit(modes, [&](size_t mode) {
    names += names.empty() ? "" : ", ";
    names += name_of_mode(mode, mode_names != nullptr ? mode_names : "");
  });
  return names;
}

// What another chip, the other API or the form with a count has is no mistake in the arguments.
[[gnu::cold]] void report_lacking(Call& call, const Row& row, const Op& op, uint32_t wanted) {
  const uint32_t modes = modes_of(row, op, call.chip(), call.dialect);
  Op counted = op;
  counted.form = ASCREF_LANES_COUNT;
  bool exists = false;
  for (const Chip& chip : kChips) {
    for (const ascref_dialect dialect : {ASCREF_DIALECT_C, ASCREF_DIALECT_ASCENDC})
      exists |= (modes_of(row, counted, chip, dialect) & wanted) != 0;
  }
  if (!has_c_call(row, call.chip()) && !has_vector_calls(call)) return;
  const bool rounds = op.opcode == ASCREF_VECTOR_CAST || (modes != 0 && row.shape->modes == 1);
  const char* mode_names =
      rounds ? "CAST_NONE CAST_RINT CAST_FLOOR CAST_CEIL CAST_ROUND CAST_TRUNC CAST_ODD CAST_HYBRID"
             : row.shape->mode_names;
  const bool converts = dst_type_of(op) != op.type;
  std::string what = type_info(op.type).name;
  if (converts) what += format(" to %s", type_info(op.dst_type).name);
  std::string help;
  if (modes != 0) {
    what +=
        " with mode " + (wanted != 0 ? list_modes(wanted, mode_names) : std::to_string(op.mode));
    help = "use " + list_modes(modes, mode_names);
  } else if (modes_of(row, counted, call.chip(), call.dialect) != 0) {
    what += " with a mask";
    help = "use the form with a count";
  } else {
    const std::string names = list_types(call, row, op);
    help = !names.empty() ? (converts ? "dst can be " : "use ") + names
           : converts     ? "convert in two steps, through float or half"
                          : "this chip has no form of the call for one type";
  }
  call.report(exists ? ASCREF_RULE_UNSUPPORTED_ON_CHIP : ASCREF_RULE_BAD_ARGUMENT,
              "the call does not take %s on %s%s", what.c_str(), exists ? "chip " : "any chip",
              exists ? call.chip().name : "")
      .help(help);
}

}  // namespace

const Row* find_row(ascref_vector_opcode opcode) {
  static const auto rows = [] {
    std::array<const Row*, ASCREF_VECTOR_OPCODE_LIMIT> all{};
    for (const Family* family : kFamilies) {
      for (size_t i = 0; i < family->count; ++i) all[family->rows[i].opcode] = &family->rows[i];
    }
    return all;
  }();
  return opcode >= 0 && opcode < ASCREF_VECTOR_OPCODE_LIMIT ? rows[opcode] : nullptr;
}

uint32_t modes_of(const Row& row, const Op& op, const Chip& chip, ascref_dialect dialect) {
  const bool is_c = dialect == ASCREF_DIALECT_C;
  if ((is_c ? row.info.c_name : row.info.name) == nullptr || (is_c && !has_c_call(row, chip)) ||
      (has_mask(op) && row.has(kCountOnly)) || !is_known(op.type))
    return 0;
  TypeSet set = row.types[is_c ? kChipCount : chip.id];
  if (has_mask(op) && !row.has(kAnyWidth)) set &= types::kPlain;
  const Shape& shape = *row.shape;
  const ascref_type result = shape.dst_type_for != nullptr ? shape.dst_type_for(op.type) : op.type;
  if (dst_type_of(op) == result && (set >> op.type & 1) != 0)
    return shape.modes_with != nullptr ? shape.modes_with(op, chip) : shape.modes;
  return conversion_modes(op, chip, has_mask(op));
}

bool has_vector_calls(Call& call) {
  return call.on_chip(call.dialect != ASCREF_DIALECT_C || call.chip().has_c_vector_calls,
                      "only a2 has the C calls that compute in UB; use Ascend C++ on this chip");
}

void run_vector(Call& call, const Op& op) {
  const Row* row = find_row(op.opcode);
  if (row == nullptr) {
    call.report(ASCREF_RULE_BAD_ARGUMENT, "the opcode is %d, which is no row of the table",
                op.opcode)
        .help("use an ASCREF_VECTOR_* opcode, and a library as new as the headers");
    return;
  }
  if (!call.in_range("the form", op.form, ASCREF_LANES_COUNT, ASCREF_LANES_COUNT_OR_REGISTER) ||
      !call.has_known_flags(op.flags, row->shape->flags))
    return;
  const uint32_t wanted = op.mode >= 0 && op.mode < 32 ? 1U << op.mode : 0;
  if ((modes_of(*row, op, call.chip(), call.dialect) & wanted) == 0)
    return report_lacking(call, *row, op, wanted);
  row->shape->run(call, *row, op);
}

}  // namespace ascref
