// DumpTensor and asc_dump.
#include "check/footprint.h"
#include "check/place.h"
#include "core/locks.h"
#include "instr/debug/debug.h"
#include "kernels/lanes/formats.h"

namespace ascref {
namespace {

constexpr uint64_t kElementsInALine = 30;
constexpr uint64_t kMostDumpedElements = uint64_t{64}
                                         << 20;  // a device's largest buffer for output

std::string show_list(const ascref_dump& dump, const uint8_t* data, uint64_t count) {
  std::string text = "[";
  for (uint64_t i = 0; i < count; ++i) {
    if (i != 0) text += i > 1 && i % kElementsInALine == 1 ? ", \n" : ", ";
    text += show_element(dump.type, data, i);
  }
  return text + "]\n";
}

uint64_t elements_of_shape(const ascref_dump& dump) {
  uint64_t total = 1;
  for (int64_t axis = 0; axis < dump.rank; ++axis) total = times(total, dump.shape[axis]);
  return total;
}

// How many axes start anew at an element.
size_t axes_starting_at(const ascref_dump& dump, uint64_t index) {
  size_t axes = 0;
  for (int64_t axis = dump.rank - 1; axis >= 0 && index % dump.shape[axis] == 0; --axis, ++axes)
    index /= dump.shape[axis];
  return axes;
}

std::string show_shaped(const ascref_dump& dump, const uint8_t* data, uint64_t count) {
  const uint64_t total = elements_of_shape(dump);
  std::string text;
  if (total != count) {
    for (int64_t axis = 0; axis < dump.rank; ++axis)
      text += (axis == 0 ? "shape is [" : ", ") + std::to_string(dump.shape[axis]);
    text += format("], dumpSize is %" PRIu64 ", %s.\n", count,
                   total < count ? "dumpSize is greater than shapeSize" : "data is not enough");
  }
  for (uint64_t i = 0; i < total; ++i) {
    const size_t closed = axes_starting_at(dump, i + 1);
    text.append(axes_starting_at(dump, i), '[');
    text += i < count ? show_element(dump.type, data, i) : "-";
    text.append(closed, ']');
    text += i + 1 == total ? "\n" : closed != 0 ? ",\n" : ",";
  }
  return text;
}

void judge_dumped_shape(Call& call, const ascref_dump& dump) {
  if (call.count("the shape's rank", dump.rank, ASCREF_DUMP_MAX_RANK) == 0 ||
      !call.is_given(dump.shape, "the shape"))
    return;
  call.in_range("the number of elements in the shape", elements_of_shape(dump), 1,
                kMostDumpedElements);
}

}  // namespace

const char* dumped_name(ascref_type type) {
  switch (type) {
    case ASCREF_F32: return "float32";
    case ASCREF_F16: return "float16";
    case ASCREF_FP8_E4M3: return "float8_e4m3fn";
    case ASCREF_FP8_E5M2: return "float8_e5m2";
    case ASCREF_FP8_E8M0: return "float8_e8m0";
    case ASCREF_HIFLOAT8: return "hifloat8";
    default: return type >= ASCREF_BF16 && type <= ASCREF_BOOL ? type_info(type).name : nullptr;
  }
}

std::string show_element(ascref_type type, const uint8_t* data, uint64_t index) {
  const TypeInfo& info = type_info(type);
  const uint64_t bits = load_bits(data + index * info.size, info.size);
  if (info.is_float()) {
    const float value = to_float(type, bits);
    return show_float("%f", load<uint32_t>(&value));
  }
  if (type == ASCREF_BOOL) return bits != 0 ? "1" : "0";
  if (!info.is_signed) return std::to_string(bits);
  return std::to_string(static_cast<int64_t>((bits ^ info.sign_bit()) - info.sign_bit()));
}

void dump_tensor(Call& call, const ascref_dump& dump) {
  const uint64_t count = call.count("dumpSize", dump.count, kMostDumpedElements);
  call.in_range("the space", dump.space, ASCREF_DUMP_ANY_SPACE, ASCREF_GM);
  judge_dumped_shape(call, dump);
  if (dumped_name(dump.type) == nullptr) {
    call.report(ASCREF_RULE_BAD_ARGUMENT, "the type is %s, which a dump does not take",
                type_info(dump.type).name)
        .help("dump bool, an integer type, or a floating type of 8 to 32 bits");
  }
  if (call.refused() || count == 0) return;

  const auto address = reinterpret_cast<uintptr_t>(dump.data.address);
  const Arena& ub = call.core.memory.ub;
  const bool in_ub = dump.space == ASCREF_DUMP_ANY_SPACE
                         ? ub.claims(address) || is_on_a_stack(call.core, address)
                         : dump.space == ASCREF_UB;
  Footprint footprint(call, in_ub ? kMte3 : kS);
  const Operand& source = footprint.add(
      reads(dump.data, count * type_info(dump.type).size).in(in_ub ? ASCREF_UB : ASCREF_GM));
  if (call.refused() || source.data == nullptr) return;

  const std::string text =
      format("[AIV Block %" PRId64
             "] DumpTensor: desc=%u, addr=0x%x, data_type=%s, position=%s, dump_size=%" PRIu64 "\n",
             printed_block(call.core), dump.label,
             static_cast<uint32_t>(ub.claims(address) ? address - ub.begin() : address),
             dumped_name(dump.type), in_ub ? "UB" : "GM", count) +
      (dump.rank != 0 ? show_shaped : show_list)(dump, source.data, count);
  barrier_all(call);
  footprint.run([&] { write_output(text); });
  barrier_all(call);
}

}  // namespace ascref
