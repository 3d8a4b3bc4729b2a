// Building the strings of a report.
#pragma once

#include <cinttypes>
#include <cstdarg>
#include <string>
#include <string_view>

namespace ascref {

[[gnu::format(printf, 1, 2)]] std::string format(const char* pattern, ...);
[[gnu::format(printf, 1, 0)]] std::string vformat(const char* pattern, va_list arguments);

// With control characters spelled out, so that a user's name cannot break a line or a terminal.
std::string printable(std::string_view text);

// Quoted and escaped. A byte that is not UTF-8 becomes U+FFFD.
std::string json_string(std::string_view text);

// "file:line", or "an unknown line".
std::string location(const char* file, uint32_t line);

// As snprintf does with "%s".
size_t copy_out(std::string_view text, char* buffer, size_t size);

inline const char* or_empty(const char* text) { return text != nullptr ? text : ""; }

}  // namespace ascref
