// Building the strings of a report, and taking apart the ones that users write.
#pragma once

#include <cinttypes>
#include <cstdarg>
#include <string>
#include <string_view>

#include "ascref/base.h"

namespace ascref {

[[gnu::format(printf, 1, 2)]] std::string format(const char* pattern, ...);
[[gnu::format(printf, 1, 0)]] std::string vformat(const char* pattern, va_list arguments);

// With control characters, invisible ones and stray bytes spelled out, so that a user's name cannot
// break a line, reorder it or drive a terminal.
std::string printable(std::string_view text);

// Quoted and escaped. A byte that is not UTF-8 becomes U+FFFD.
std::string json_string(std::string_view text);

// The bits of a float, half or bfloat16, whatever the caller's floating-point environment.
std::string show_number(ascref_type type, uint64_t bits, int digits = 7);
inline constexpr int kExactDigits = 9;  // enough to tell any two floats apart

// "file:line", or "an unknown line".
std::string location(const char* file, uint32_t line);

// As snprintf does with "%s".
size_t copy_out(std::string_view text, char* buffer, size_t size);

inline const char* or_empty(const char* text) { return text != nullptr ? text : ""; }

// A keyword in the form that is compared: letter case, and `-` against `_`, do not matter.
std::string fold(std::string_view text);

// Removes up to `length` bytes from the front of `text`, and returns them.
inline std::string_view take(std::string_view& text, size_t length) {
  const std::string_view front = text.substr(0, length);
  text.remove_prefix(front.size());
  return front;
}

inline void skip(std::string_view& text, std::string_view characters) {
  take(text, text.find_first_not_of(characters));
}

}  // namespace ascref
