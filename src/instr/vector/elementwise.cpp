// Muls, Adds, Cast and the progressions: element i of dst depends on i and element i of src alone.
#include "instr/vector/lanes.h"
#include "instr/vector/vector.h"

namespace ascref {
namespace {

bool judge_arithmetic_type(Call& call, ascref_type type) {
  if (type == ASCREF_I16 || type == ASCREF_I32 || type == ASCREF_F16 || type == ASCREF_F32)
    return true;
  call.report(ASCREF_RULE_BAD_ARGUMENT, "elements cannot be %s", type_info(type).name)
      .help("use int16_t, int32_t, half or float");
  return false;
}

constexpr uint32_t kNone = 1U << ASCREF_ROUND_NONE;
constexpr uint32_t kOdd = 1U << ASCREF_ROUND_ODD;
constexpr uint32_t kFive = kOdd - 1 - kNone;

constexpr struct {
  ascref_type from, to;
  uint32_t modes;
} kCasts[] = {
    {ASCREF_F16, ASCREF_F32, kNone},
    {ASCREF_BF16, ASCREF_F32, kNone},
    {ASCREF_I16, ASCREF_F32, kNone},
    {ASCREF_I32, ASCREF_I64, kNone},
    {ASCREF_I64, ASCREF_I32, kNone},
    {ASCREF_I32, ASCREF_F32, kFive | kNone},
    {ASCREF_F32, ASCREF_F16, kFive | kNone | kOdd},
    {ASCREF_F32, ASCREF_BF16, kFive},
    {ASCREF_F32, ASCREF_I32, kFive},
    {ASCREF_F32, ASCREF_I64, kFive},
    {ASCREF_F16, ASCREF_I32, kFive},
    {ASCREF_BF16, ASCREF_I32, kFive},
    {ASCREF_I64, ASCREF_F32, kFive},
};

bool judge_cast(Call& call, ascref_type to, ascref_type from, ascref_rounding rounding) {
  constexpr const char* kNames[] = {"NONE", "RINT", "FLOOR", "CEIL", "ROUND", "TRUNC", "ODD"};
  if (!call.in_range("the rounding mode", rounding, ASCREF_ROUND_NONE, ASCREF_ROUND_ODD))
    return false;
  uint32_t modes = 0;
  for (const auto& cast : kCasts) modes |= cast.from == from && cast.to == to ? cast.modes : 0;
  if ((modes >> rounding & 1) != 0) return true;
  std::string help = modes == 0 ? "convert in two steps, through float or int32_t" : "use one of:";
  for_each_bit(modes, [&](size_t mode) { help += format(" CAST_%s", kNames[mode]); });
  call.report(ASCREF_RULE_BAD_ARGUMENT, "there is no cast from %s to %s with CAST_%s",
              type_info(from).name, type_info(to).name, kNames[rounding])
      .help(help);
  return false;
}

template <class Effect>
void map(Call& call, size_t dst_size, Given dst, size_t src_size, Given src, int64_t count,
         const Effect& effect) {
  const uint64_t total = call.count("count", count);
  if (call.has_no_work(total)) return;

  Footprint footprint(call, kV);
  Operand& out = footprint.add(writes(dst, total * dst_size));
  Operand& in = footprint.add(reads(src, total * src_size));
  footprint.allow_overlap(out, in);
  const uint64_t width = kRepeatBytes / std::max(dst_size, src_size);
  for (uint64_t done = width; done < total && out.data != nullptr && in.data != nullptr;
       done += width) {
    const Extent next = {in.address() + done * src_size, std::min(width, total - done) * src_size};
    if (first_shared({out.address(), done * dst_size}, next)) {
      report_clobbered_input(call, out, in, done / width);
      break;
    }
  }
  footprint.run([&] { effect(out.data, in.data, total); });
}

}  // namespace

void scalar_op(Call& call, ScalarOp op, ascref_type type, Given dst, Given src, uint64_t scalar,
               int64_t count) {
  if (!judge_arithmetic_type(call, type)) return;
  const size_t size = type_info(type).size;
  map(call, size, dst, size, src, count, [&](uint8_t* to, const uint8_t* from, size_t total) {
    apply_scalar(op, type, to, from, scalar, total);
  });
}

void cast(Call& call, ascref_type dst_type, Given dst, ascref_type src_type, Given src,
          ascref_rounding rounding, int64_t count) {
  if (!judge_cast(call, dst_type, src_type, rounding)) return;
  map(call, type_info(dst_type).size, dst, type_info(src_type).size, src, count,
      [&](uint8_t* to, const uint8_t* from, size_t total) {
        convert(dst_type, to, src_type, from, rounding, total);
      });
}

void arange(Call& call, ascref_type type, Given dst, uint64_t first, uint64_t step, int64_t count) {
  if (!judge_arithmetic_type(call, type)) return;
  if (is_negative(type, step)) {
    call.report(ASCREF_RULE_BAD_ARGUMENT, "the step is negative")
        .help("count up, and then multiply by -1");
  }
  const uint64_t total = call.count("count", count);
  if (call.has_no_work(total)) return;
  Footprint footprint(call, kV);
  const Operand& out = footprint.add(writes(dst, total * type_info(type).size));
  footprint.run([&] { progression(type, out.data, first, step, total); });
}

}  // namespace ascref
