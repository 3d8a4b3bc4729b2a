#include "report/suppressions.h"

#include <sys/stat.h>

#include <cerrno>
#include <charconv>
#include <cstdio>
#include <system_error>

#include "report/rules.h"
#include "report/symbols.h"
#include "report/text.h"

namespace ascref {
namespace {

constexpr std::string_view kBlanks = " \t";
constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
constexpr size_t kNone = std::string_view::npos;

// Reading lines. Each of these returns the reason for a refusal, or nothing.

std::string quote(std::string_view text) {
  constexpr size_t kLongest = 80;
  return '"' + printable(text.substr(0, kLongest)) + (text.size() > kLongest ? "...\"" : "\"");
}

template <class Number>
bool read_number(std::string_view text, Number& number, int base = 10) {
  const auto parsed = std::from_chars(text.data(), text.data() + text.size(), number, base);
  return parsed.ec == std::errc() && parsed.ptr == text.data() + text.size();
}

// Outside quotes, a value has none of the marks that people take for separators or wildcards, and
// no blank that looks like a space. Such a value would be read, and would never match.
bool needs_quotes(std::string_view value) {
  constexpr std::string_view kLookAlikes[] = {"\u00A0", "\u3000", "\uFF0C", "\uFF1B", "\u201C"};
  for (const std::string_view mark : kLookAlikes) {
    if (value.find(mark) != kNone) return true;
  }
  return value.find_first_of(" \"'\\#=,;:*?") != kNone || printable(value) != value;
}

std::string take_quoted(std::string_view& text, std::string& value) {
  for (take(text, 1); !text.empty() && text[0] != '"';) {
    uint8_t byte = 0;
    if (text[0] != '\\') {
      value += take(text, 1);
    } else if (text.substr(1, 1) == "\"" || text.substr(1, 1) == "\\") {
      value += take(text, 2)[1];
    } else if (text.size() >= 4 && text[1] == 'x' && read_number(text.substr(2, 2), byte, 16)) {
      value += static_cast<char>(byte);
      take(text, 4);
    } else {
      return R"(in quotes, a backslash starts \", \\ or \x and two hexadecimal digits)";
    }
  }
  if (take(text, 1).empty()) return "a quote is never closed";
  return text.empty() || kBlanks.find(text[0]) != kNone ? "" : "a blank must follow a quote";
}

std::string take_value(std::string_view& text, std::string& value) {
  if (text.substr(0, 1) == "\"") return take_quoted(text, value);
  value = take(text, text.find_first_of(kBlanks));
  if (!needs_quotes(value)) return {};
  return quote(value) +
         " is not a plain name; write as in file=kernel.cpp line=12 function=Process, with no "
         "wildcard, class or separator, or put the name in double quotes";
}

// A path as "/a/b", without "." and "..", so that one ends with another only at a whole name.
std::string normal_path(std::string_view path) {
  std::string normal;
  while (!path.empty()) {
    const std::string_view name = take(path, path.find('/'));
    take(path, 1);
    if (name == "..") {
      normal.resize(normal.empty() ? 0 : normal.rfind('/'));
    } else if (!name.empty() && name != ".") {
      normal.append("/").append(name);
    }
  }
  return normal;
}

std::string set_field(Suppression& entry, const std::string& key, const std::string& value) {
  if (key == "file" && entry.file.empty()) {
    entry.file = normal_path(value);
    if (entry.file.empty()) return "file needs the name of a file or a folder";
    if (value.back() == '/') entry.file += '/';
  } else if (key == "line" && entry.line == 0) {
    if (!read_number(value, entry.line) || entry.line == 0)
      return "line takes a number from 1, and not " + quote(value);
  } else if (key == "function" && entry.function.empty()) {
    entry.function = plain_function(value);
    if (entry.function.empty()) return "function needs a name";
  } else {
    return key + " is given twice";
  }
  return {};
}

bool is_at_end(std::string_view& text) {
  skip(text, kBlanks);
  return text.empty() || text[0] == '#';
}

std::string read_rule(std::string_view word, ascref_rule& rule) {
  const std::string name = fold(word);
  for (rule = 1; rule <= kLastRule; ++rule) {
    if (name != find_rule(rule)->name) continue;
    return find_rule(rule)->fixed != 0 ? "rule " + name + " cannot be suppressed" : "";
  }
  return "there is no rule " + quote(word);
}

std::string read_entry(std::string_view text, Suppression& entry) {
  const std::string_view whole = text;
  std::string refusal = read_rule(take(text, text.find_first_of(kBlanks)), entry.rule);
  while (refusal.empty() && !is_at_end(text)) {
    const std::string_view word = take(text, text.find_first_of(" \t="));
    const std::string key = fold(word);
    skip(text, kBlanks);
    if ((key != "file" && key != "line" && key != "function") || take(text, 1) != "=")
      return quote(word) + " is none of file=NAME, line=NUMBER and function=NAME";
    skip(text, kBlanks);
    std::string value;
    refusal = take_value(text, value);
    if (refusal.empty()) refusal = set_field(entry, key, value);
    entry.text = whole.substr(0, whole.size() - text.size());
  }
  if (!refusal.empty()) return refusal;
  if (entry.line != 0 && (entry.file.empty() || entry.file.back() == '/'))
    return "line needs the file that it is in";
  if (entry.file.empty() && entry.function.empty())
    return "an entry needs a file or a function; to accept a rule everywhere, lower it by an "
           "option";
  return {};
}

std::string read_version(std::string_view text) {
  skip(text, kBlanks);
  uint32_t version = 0;
  if (!read_number(take(text, text.find_first_of(kBlanks)), version) || version == 0 ||
      !is_at_end(text))
    return "version takes one number, from 1";
  if (version <= Suppressions::kVersion) return {};
  return format("the file has version %u, and this release of ascref reads up to version %u",
                version, Suppressions::kVersion);
}

std::string read_file(const std::string& path, std::string& text) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) return std::generic_category().message(errno);
  if (!S_ISREG(status.st_mode)) return "it is not a regular file";
  if (status.st_size > off_t{Suppressions::kMaxBytes}) return "it is larger than 1 MiB";
  text.resize(static_cast<size_t>(status.st_size));
  std::FILE* file = std::fopen(path.c_str(), "rbe");
  if (file == nullptr) return std::generic_category().message(errno);
  text.resize(std::fread(text.data(), 1, text.size(), file));
  const int error = std::ferror(file) != 0 ? errno : 0;
  std::fclose(file);
  return error != 0 ? std::generic_category().message(error) : "";
}

std::string written_value(std::string_view value) {
  if (!needs_quotes(value)) return std::string(value);
  const bool is_plain = printable(value) == value;
  std::string text = "\"";
  for (const char c : value) {
    const auto byte = static_cast<uint8_t>(c);
    if (c == '"' || c == '\\') text += '\\';
    text += is_plain || (byte >= ' ' && byte < 0x7F) ? std::string(1, c) : format("\\x%02x", byte);
  }
  return text + '"';
}

bool has_path(std::string_view path, std::string_view part) {
  if (part.back() == '/') return path.find(part) != kNone;
  return path.size() >= part.size() && path.substr(path.size() - part.size()) == part;
}

}  // namespace

std::string Suppressions::load(const std::string& path) {
  path_ = path;
  std::string text;
  const std::string reason = read_file(path, text);
  if (reason.empty()) return parse(text);
  return format("cannot read the suppressions file \"%s\": %s", printable(path).c_str(),
                reason.c_str());
}

std::string Suppressions::parse(std::string_view text) {
  constexpr std::string_view kVersionWord = "version";
  if (text.substr(0, kByteOrderMark.size()) == kByteOrderMark) take(text, kByteOrderMark.size());
  bool is_first = true;
  for (uint32_t number = 1; !text.empty(); ++number) {
    size_t length = 0;
    while (length < text.size() && text[length] != '\r' && text[length] != '\n') ++length;
    std::string_view line = take(text, length);
    take(text, text.substr(0, 2) == "\r\n" ? 2 : 1);
    std::string refusal;
    if (line.find('\0') != kNone) {
      refusal = "there is a null byte; save the file as UTF-8";
    } else if (is_at_end(line)) {
      continue;
    } else if (fold(line.substr(0, line.find_first_of(kBlanks))) == kVersionWord) {
      refusal = is_first ? read_version(line.substr(kVersionWord.size()))
                         : "the version comes once, before every entry";
    } else {
      entries_.emplace_back().number = number;
      refusal = read_entry(line, entries_.back());
    }
    if (!refusal.empty()) return location(path_.c_str(), number) + ": " + refusal;
    is_first = false;
  }
  return {};
}

template <class Visit>
bool Suppressions::visit_matches(ascref_rule rule, const Site& site, const Visit& visit) const {
  const std::string path = normal_path(or_empty(site.file));
  const std::string_view function = plain_function(or_empty(site.function));
  bool found = false;
  for (const Suppression& entry : entries_) {
    if (entry.rule != rule || (entry.line != 0 && entry.line != site.line) ||
        (!entry.function.empty() && entry.function != function) ||
        (!entry.file.empty() && !has_path(path, entry.file)))
      continue;
    visit(entry);
    found = true;
  }
  return found;
}

bool Suppressions::lists(ascref_rule rule, const Site& site) const {
  return visit_matches(rule, site, [](const Suppression& /*entry*/) {});
}

bool Suppressions::count_match(ascref_rule rule, const Site& site) const {
  return visit_matches(rule, site, [](const Suppression& entry) { ++entry.matches; });
}

std::string suppression_for(ascref_rule rule, const Site& site) {
  const std::string name = find_rule(rule)->name;
  const std::string path = normal_path(or_empty(site.file));
  if (path.empty()) {
    const std::string_view function = plain_function(or_empty(site.function));
    return function.empty() ? "" : name + " function=" + written_value(function);
  }
  // The file and its folder, which are the same in another checkout.
  const size_t last = path.rfind('/');
  const size_t start = last == 0 ? 0 : path.rfind('/', last - 1);
  return name + " file=" + written_value(path.substr(start + 1)) +
         (site.line != 0 ? format(" line=%u", site.line) : "");
}

}  // namespace ascref
