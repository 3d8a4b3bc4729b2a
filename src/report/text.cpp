#include "report/text.h"

#include <algorithm>
#include <cstdio>

#include "ascref/half.h"
#include "base/types.h"
#include "kernels/lanes/float_mode.h"

namespace ascref {
namespace {

// The bytes of the well-formed multi-byte UTF-8 character at the front, or 0.
size_t utf8_length(std::string_view text) {
  const auto byte = [&](size_t i) { return i < text.size() ? static_cast<uint8_t>(text[i]) : 0; };
  const int lead = byte(0);
  if (lead < 0xC2 || lead > 0xF4) return 0;
  const size_t length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
  // These limits rule out overlong forms, surrogates and values above U+10FFFF.
  const int least = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
  const int most = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
  if (byte(1) < least || byte(1) > most) return 0;
  for (size_t i = 2; i < length; ++i) {
    if ((byte(i) & 0xC0) != 0x80) return 0;
  }
  return length;
}

constexpr uint32_t kNotUtf8 = UINT32_MAX;

struct Character {
  uint32_t code;
  std::string_view bytes;
};

// A byte that starts no character is taken alone.
Character take_character(std::string_view& text) {
  const auto lead = static_cast<uint8_t>(text[0]);
  const size_t length = utf8_length(text);
  if (length == 0) return {lead < 0x80 ? lead : kNotUtf8, take(text, 1)};
  uint32_t code = lead & (0x7FU >> length);
  for (size_t i = 1; i < length; ++i) code = code << 6 | (static_cast<uint8_t>(text[i]) & 0x3FU);
  return {code, take(text, length)};
}

// Whether it acts on a terminal, breaks a line, reorders text or takes no room.
bool is_hidden(uint32_t code) {
  constexpr std::pair<uint32_t, uint32_t> kRanges[] = {
      {0x00, 0x1F},     {0x7F, 0x9F},     {0xAD, 0xAD},     {0x061C, 0x061C}, {0x200B, 0x200F},
      {0x2028, 0x202E}, {0x2060, 0x206F}, {0xFEFF, 0xFEFF}, {0xFFF9, 0xFFFB}};
  return std::any_of(std::begin(kRanges), std::end(kRanges), [code](const auto& range) {
    return code >= range.first && code <= range.second;
  });
}

}  // namespace

std::string vformat(const char* pattern, va_list arguments) {
  va_list again;
  va_copy(again, arguments);
  char small[256];
  const int length = std::vsnprintf(small, sizeof small, pattern, again);
  va_end(again);
  if (length < static_cast<int>(sizeof small)) return length > 0 ? small : "";
  std::string text(static_cast<size_t>(length), '\0');
  std::vsnprintf(text.data(), text.size() + 1, pattern, arguments);
  return text;
}

std::string format(const char* pattern, ...) {
  va_list arguments;
  va_start(arguments, pattern);
  std::string text = vformat(pattern, arguments);
  va_end(arguments);
  return text;
}

std::string printable(std::string_view text) {
  const auto is_plain = [](char c) { return c >= ' ' && c <= '~'; };
  std::string out(take(text, std::find_if_not(text.begin(), text.end(), is_plain) - text.begin()));
  while (!text.empty()) {
    const Character next = take_character(text);
    if (next.code == kNotUtf8 || (next.code < 0x80 && is_hidden(next.code))) {
      out += format("\\x%02x", static_cast<uint8_t>(next.bytes[0]));
    } else if (is_hidden(next.code)) {
      out += format("\\u%04x", next.code);
    } else {
      out += next.bytes;
    }
  }
  return out;
}

std::string json_string(std::string_view text) {
  std::string out = "\"";
  while (!text.empty()) {
    const Character next = take_character(text);
    if (next.code == kNotUtf8) {
      out += "\\ufffd";
    } else if (next.code == '\n') {
      out += "\\n";
    } else if (is_hidden(next.code)) {
      out += format("\\u%04x", next.code);
    } else {
      if (next.code == '"' || next.code == '\\') out += '\\';
      out += next.bytes;
    }
  }
  return out + '"';
}

std::string fold(std::string_view text) {
  std::string folded(text);
  for (char& c : folded) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
    if (c == '_') c = '-';
  }
  return folded;
}

// The caller may trap on a NaN, flush denormals or round another way.
std::string show_number(ascref_type type, uint64_t bits, int digits) {
  const DefaultFloatEnvironment environment;
  const auto narrow = static_cast<uint16_t>(bits);
  const volatile float value = type == ASCREF_F16    ? ascref_half_to_float(narrow)
                               : type == ASCREF_BF16 ? ascref_bfloat16_to_float(narrow)
                                                     : load<float>(&bits);
  char text[32];
  std::snprintf(text, sizeof text, "%.*g", digits, double{value});
  return text;
}

std::string location(const char* file, uint32_t line) {
  if (*or_empty(file) == '\0') return "an unknown line";
  return printable(file) + ':' + std::to_string(line);
}

size_t copy_out(std::string_view text, char* buffer, size_t size) {
  if (buffer != nullptr && size != 0) buffer[text.copy(buffer, size - 1)] = '\0';
  return text.size();
}

}  // namespace ascref
