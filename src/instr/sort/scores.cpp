#include "instr/sort/scores.h"

#include "check/unwritten.h"

namespace ascref {

bool judge_is_score(Call& call, ascref_type type) {
  if (type == ASCREF_F32 || type == ASCREF_F16) return true;
  call.report(ASCREF_RULE_BAD_ARGUMENT, "scores cannot be %s", type_info(type).name)
      .help("use float or half");
  return false;
}

bool judge_score_type(Call& call, ascref_type type, RecordFamily family, const char* instead) {
  const Chip& chip = call.chip();
  if (family != RecordFamily::kEither && chip.has_pairs != (family == RecordFamily::kPairs)) {
    return call.on_chip(false, format("this chip sorts %s; use %s",
                                      chip.has_pairs ? "pair records" : "Region Proposals", instead)
                                   .c_str());
  }
  if (!judge_is_score(call, type)) return false;
  if (type == ASCREF_F32 && !chip.has_float_scores) {
    call.report(ASCREF_RULE_UNSUPPORTED_ON_CHIP, "chip %s cannot sort float scores", chip.name)
        .help("use half");
    return false;
  }
  return true;
}

size_t judge_repeat(Call& call, int64_t repeat, int64_t least) {
  if (!call.in_range("repeat", repeat, least, kMaxRepeat, ASCREF_RULE_REPEAT_RANGE)) return 0;
  return static_cast<size_t>(repeat);
}

void judge_zero_repeat(Call& call) {
  if (call.chip().sorts_promise_zero_repeat) return;
  call.report(ASCREF_RULE_REPEAT_ZERO,
              "repeat is 0, which the manual of a 950 does not promise to be a no-op")
      .help("skip the call when there is nothing to do");
}

std::string show_score(const Layout& layout, const uint8_t* data, size_t i) {
  return show_number(layout.type, layout.score(data, i));
}

void judge_scores(Call& call, const Operand& operand, const Layout& layout, size_t count) {
  const TypeInfo& type = type_info(layout.type);
  if (operand.data == nullptr || !type.is_float()) return;
  const bool packed = layout.stride == type.size;
  if (packed && !call.core.isa().has_nan(layout.type, operand.data, count)) return;

  struct Lanes {
    size_t first = 0, last = 0, count = 0;
  } unwritten, nans;
  for (size_t i = 0; i < count; ++i) {
    const uint32_t score = layout.score(operand.data, i);
    if (score <= type.infinity() || score >= type.sign_bit()) continue;
    Lanes& lanes = repeated(score, type.size) == kUnwritten ? unwritten : nans;
    lanes = {lanes.count == 0 ? i : lanes.first, i, lanes.count + 1};
  }
  const auto report = [&](ascref_rule rule, const Lanes& lanes, const char* what,
                          const char* help) {
    if (lanes.count == 0 || !call.watches(rule)) return;
    about(call.report(rule, "%s has %zu %s, in %s %zu to %zu", operand.name(), lanes.count, what,
                      packed ? "lanes" : "records", lanes.first, lanes.last),
          operand)
        .help(help);
  };
  const ByteSet unwritten_bytes =
      set_of({operand.address() + unwritten.first * layout.stride,
              operand.address() + (unwritten.last + 1) * layout.stride});
  if (unwritten.count != 0 &&
      judge_written_in_ub(call, unwritten_bytes, operand.name(), "is used as a key")) {
    report(
        ASCREF_RULE_UNWRITTEN_KEY, unwritten, "unwritten scores",
        "pad them with -inf; a copy pads to 32 bytes, but a sort reads whole groups of elements");
  }
  report(ASCREF_RULE_NAN_KEY, nans, "+NaN scores",
         "+NaN sorts first; to lose, pad with -inf or a NaN whose sign bit is set");
}

}  // namespace ascref
