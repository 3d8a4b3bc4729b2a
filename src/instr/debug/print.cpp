// printf and assert. A device stores each argument in 64 bits, so the length in "%lld" is ignored.
#include <cstdio>

#include "instr/debug/debug.h"
#include "kernels/lanes/float_mode.h"
#include "report/stack_text.h"

namespace ascref {
namespace {

constexpr int64_t kMostPrintArguments = 1024;
constexpr size_t kMostStyleDigits = 3;

// One conversion of a pattern, such as "%-8.3lf".
struct Conversion {
  std::string_view whole;
  std::string style;  // the percent sign, the flags, the width and the precision
  char letter = '\0';
  bool is_on_device = false;
};

Conversion take_conversion(std::string_view& rest) {
  const std::string_view start = rest;
  const auto take_digits = [&] {
    take(rest, std::min(rest.find_first_not_of("0123456789"), kMostStyleDigits));
  };
  take(rest, 1);
  skip(rest, "-+ #0");
  take_digits();
  if (rest.substr(0, 1) == ".") {
    take(rest, 1);
    take_digits();
  }
  Conversion conversion;
  conversion.style = start.substr(0, start.size() - rest.size());
  const std::string_view length = take(rest, rest.find_first_not_of("hlLzjt"));
  if (!rest.empty()) conversion.letter = take(rest, 1).front();
  conversion.whole = start.substr(0, start.size() - rest.size());
  const std::string_view letters = length.empty()                    ? "diuxXfFps%"
                                   : length == "l" || length == "ll" ? "diuxX"
                                                                     : "";
  conversion.is_on_device =
      conversion.style == "%" && letters.find(conversion.letter) != std::string_view::npos;
  return conversion;
}

// The letters that suit each kind of argument. The first stands in for one that does not.
constexpr std::string_view kLettersOfKind[] = {"diuxXocp", "udixXocp", "fFeEgGaA", "pdiuxX",
                                               "spdiuxX"};
constexpr const char* kKindNames[] = {"an integer", "an integer", "a float", "a pointer",
                                      "a string"};

std::string show_argument(const std::string& style, char letter, uint64_t bits) {
  if (kLettersOfKind[ASCREF_PRINT_FLOAT].find(letter) != std::string_view::npos)
    return show_float(style + letter, static_cast<uint32_t>(bits));
  const std::string plain = style + letter;
  if (letter == 's')
    return format(plain.c_str(), bits != 0 ? reinterpret_cast<const char*>(bits) : "(null)");
  if (letter == 'p') return bits != 0 ? format(plain.c_str(), reinterpret_cast<void*>(bits)) : "0";
  if (letter == 'c') return format(plain.c_str(), static_cast<int>(bits));
  return format((style + 'j' + letter).c_str(), uintmax_t{bits});
}

bool has_printable_arguments(Call& call, const Printed& printed) {
  const uint64_t count = call.count("the number of arguments", printed.count, kMostPrintArguments);
  if (count != 0 && !call.is_given(printed.arguments, "the list of arguments")) return false;
  for (uint64_t i = 0; i < count; ++i)
    call.in_range("an argument's kind", printed.arguments[i].kind, ASCREF_PRINT_SIGNED,
                  ASCREF_PRINT_STRING);
  return call.is_given(printed.pattern, "the format") && !call.refused();
}

std::string expand(Call& call, const Printed& printed) {
  if (!has_printable_arguments(call, printed)) return {};
  std::string text;
  int64_t used = 0;
  for (std::string_view rest = printed.pattern;;) {
    text += take(rest, rest.find('%'));
    if (rest.empty()) return text;
    const Conversion conversion = take_conversion(rest);
    const std::string whole(conversion.whole);
    if (whole == "%%" || whole == "%") {
      text += '%';
      continue;
    }
    if (used == printed.count) {
      call.report(ASCREF_RULE_TOLERATED_LIMIT,
                  "the format has no argument for %s, so a device's output ends there",
                  whole.c_str())
          .help("give one argument for each conversion");
      return text;
    }
    const ascref_print_argument& argument = printed.arguments[used++];
    const std::string_view letters = kLettersOfKind[argument.kind];
    const bool suits = letters.find(conversion.letter) != std::string_view::npos;
    if (!conversion.is_on_device) {
      call.report(ASCREF_RULE_TOLERATED_LIMIT,
                  "a device's printf has no %s, so its output ends there", whole.c_str())
          .help("use %d, %i, %u, %x, %f, %p or %s, with no width or precision");
    } else if (!suits) {
      call.report(ASCREF_RULE_TOLERATED_LIMIT, "%s is given %s, which a device prints as junk",
                  whole.c_str(), kKindNames[argument.kind])
          .help(format("use %%%c", letters.front()));
    }
    text += suits ? show_argument(conversion.style, conversion.letter, argument.bits)
                  : show_argument("%", letters.front(), argument.bits);
  }
}

std::string block_heading(const Core& core) {
  return format("[AIV Block %" PRId64 "/%" PRId64 "] ", printed_block(core), core.block_count);
}

}  // namespace

int64_t printed_block(const Core& core) { return std::max<int64_t>(core.block, 0); }

std::string show_float(const std::string& conversion, uint32_t bits) {
  const DefaultFloatEnvironment environment;       // the C library rounds as long double does
  const volatile auto value = load<float>(&bits);  // so that it is widened in that mode
  return format(conversion.c_str(), static_cast<double>(value));
}

void write_output(const std::string& text) { std::fwrite(text.data(), 1, text.size(), stdout); }

void print(Call& call, const Printed& printed) {
  const std::string text = expand(call, printed);
  if (!call.refused()) write_output(block_heading(call.core) + text);
}

void announce_trap(Call& call, const char* assertion, const char* function,
                   const Printed& printed) {
  const std::string place = location(call.site.file, call.site.line);
  const std::string reason = printed.pattern != nullptr ? expand(call, printed) : "";
  const bool in_launch = call.core.block >= 0;
  if (assertion != nullptr && in_launch) {
    write_output(block_heading(call.core) + format("[ASSERT] %s: %s: Assertion `%s' failed.%s%s",
                                                   place.c_str(), or_empty(function), assertion,
                                                   printed.pattern != nullptr ? " " : "\n",
                                                   reason.c_str()));
  }
  std::fflush(stdout);
  std::string message =
      assertion != nullptr ? format("Assertion `%s' failed", assertion) : "the kernel traps";
  if (!reason.empty()) message += ": " + reason.substr(0, reason.find_last_not_of('\n') + 1);
  if (call.core.reporter.is_contained()) {
    call.report(ASCREF_RULE_KERNEL_FAULT, "%s", printable(message).c_str())
        .help("the kernel has stopped itself; see what it tests at this line");
    return;
  }
  if (in_launch) message += format(" (block %" PRId64 ")", call.core.block);
  std::fprintf(stderr, "%s: error: %s: %s\n", place.c_str(), printable(call.site.call).c_str(),
               printable(message).c_str());
  if (!call.core.options.has_stacks) return;
  const auto stack = frames_of_caller(call.site, {call.entry_frame, call.core.stack_top});
  std::fputs(stacks_as_text({stack.data(), stack.size()}).c_str(), stderr);
}

}  // namespace ascref
