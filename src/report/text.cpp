#include "report/text.h"

#include <cstdio>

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
  std::string out;
  out.reserve(text.size());
  for (const char c : text) {
    const auto byte = static_cast<uint8_t>(c);
    if (byte < 0x20 || byte == 0x7F) {
      out += format("\\x%02x", byte);
    } else {
      out += c;
    }
  }
  return out;
}

std::string json_string(std::string_view text) {
  std::string out = "\"";
  while (!text.empty()) {
    const auto byte = static_cast<uint8_t>(text[0]);
    const size_t length = byte < 0x80 ? 1 : utf8_length(text);
    if (length == 0) {
      out += "\\ufffd";
    } else if (byte == '\n') {
      out += "\\n";
    } else if (byte < 0x20) {
      out += format("\\u%04x", byte);
    } else {
      if (byte == '"' || byte == '\\') out += '\\';
      out += text.substr(0, length);
    }
    text.remove_prefix(length != 0 ? length : 1);
  }
  return out + '"';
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
