#include "core/options.h"

#include <algorithm>
#include <charconv>

#include "report/text.h"

namespace ascref {
namespace {

constexpr std::string_view kBlanks = " \t\r\n";
constexpr std::string_view kSeparators = " \t\r\n,;";

struct Item {
  std::string_view key;
  std::string_view value;
  bool quoted = false;

  std::string refuse(const std::string& valid) const {
    return format("option %s cannot be \"%s\"; it takes %s", printable(key).c_str(),
                  printable(value).c_str(), valid.c_str());
  }

  std::string choose(bool& setting, const char* no, const char* yes) const {
    const std::string word = fold(value);
    if (word != no && word != yes) return refuse(format("%s or %s", no, yes));
    setting = word == yes;
    return {};
  }
};

std::string set_chip(const Item& item, Options& options) {
  const std::string word = fold(item.value);
  std::string valid;
  for (const Chip& chip : kChips) {
    const std::string_view aliases = chip.aliases;
    if (word == chip.name || (word.find(' ') == std::string::npos &&
                              aliases.find(' ' + word + ' ') != std::string_view::npos)) {
      options.chip = &chip;
      return {};
    }
    valid += format("%s%s (or%.*s)", valid.empty() ? "" : ", ", chip.name,
                    static_cast<int>(aliases.size() - 1), chip.aliases);
  }
  return item.refuse(valid);
}

// 0 if it is no number.
uint64_t number_in(const Item& item) {
  const bool hex = fold(item.value.substr(0, 2)) == "0x";
  const char* end = item.value.data() + item.value.size();
  uint64_t number = 0;
  const auto parsed =
      std::from_chars(item.value.data() + (hex ? 2 : 0), end, number, hex ? 16 : 10);
  return parsed.ptr == end ? number : 0;
}

std::string set_spin_limit(const Item& item, Options& options) {
  if (number_in(item) < 1000) return item.refuse("a number of accesses, 1000 or more");
  options.spin_limit = number_in(item);
  return {};
}

std::string set_ub_bytes(const Item& item, Options& options) {
  const uint64_t bytes = number_in(item);
  if (bytes == 0 || bytes % kDataBlock != 0 || bytes > kMaxUbBytes) {
    return item.refuse(format("a multiple of 32 from 32 to %" PRIu64, kMaxUbBytes));
  }
  options.ub_bytes = bytes;
  return {};
}

std::string set_isa(const Item& item, Options& options) {
  if (const Isa* isa = find_isa(fold(item.value))) {
    options.isa = isa;
    return {};
  }
  std::string valid = "auto";
  for (const char* name : kIsaNames) {
    if (find_isa(name) != nullptr) valid += format(", %s", name);
  }
  return item.refuse(valid + " on this CPU and in this build");
}

std::string set_rule(const Item& item, Options& options, ascref_rule rule) {
  const std::string word = fold(item.value);
  if (word == "error") return set_severity(options, rule, ASCREF_SEVERITY_ERROR);
  if (word == "warning") return set_severity(options, rule, ASCREF_SEVERITY_WARNING);
  if (word == "off") return set_severity(options, rule, ASCREF_SEVERITY_OFF);
  return item.refuse("error, warning or off");
}

// Whether a path runs on into another option, as "run.json:chip=a2" does. A folder may have such a
// name, so only what people put between options counts: a colon, a bar, or a mark beyond ASCII.
bool holds_an_option(std::string_view path) {
  constexpr std::string_view kWideEquals = "\uFF1D";
  const std::string text = fold(path);
  for (size_t at = 1; at < text.size(); ++at) {
    if (text[at] != '=' && text.compare(at, kWideEquals.size(), kWideEquals) != 0) continue;
    const size_t before = text.find_last_not_of("abcdefghijklmnopqrstuvwxyz0123456789-", at - 1);
    if (before < at - 1 && (static_cast<uint8_t>(text[before]) >= 0x80 ||
                            std::string_view(":|&+").find(text[before]) != std::string_view::npos))
      return true;
  }
  return false;
}

// In quotes, any name is taken as typed.
std::string set_path(const Item& item, std::string& path) {
  if (item.value.empty()) return item.refuse("a file name, or none");
  if (!item.quoted && holds_an_option(item.value))
    return item.refuse("a file name; put a comma between options, or quotes around such a name");
  path = !item.quoted && fold(item.value) == "none" ? "" : item.value;
  return {};
}

std::string set_suppressions(const Item& item, Options& options) {
  std::string path;
  std::string refusal = set_path(item, path);
  options.suppressions = nullptr;
  if (path.empty()) return refusal;
  auto suppressions = std::make_shared<Suppressions>();
  refusal = suppressions->load(path);
  options.suppressions = std::move(suppressions);
  return refusal;
}

std::string apply(const Item& item, Options& options) {
  const std::string key = fold(item.key);
  if (key == "chip") return set_chip(item, options);
  if (key == "ub-bytes") return set_ub_bytes(item, options);
  if (key == "isa") return set_isa(item, options);
  if (key == "on-error") return item.choose(options.abort_on_error, "continue", "abort");
  if (key == "auto-sync") return item.choose(options.auto_sync, "off", "on");
  if (key == "gm-alloc") return item.choose(options.fills_gm_alloc, "zeros", "fill");
  if (key == "acl-malloc") return item.choose(options.fills_acl_malloc, "zeros", "fill");
  if (key == "spin-limit") return set_spin_limit(item, options);
  if (key == "tile-ties") return item.choose(options.ties_by_index, "position", "index");
  if (key == "format") return item.choose(options.json, "text", "json");
  if (key == "warnings") return item.choose(options.warnings_are_errors, "warning", "error");
  if (key == "summary") return item.choose(options.summary, "0", "1");
  if (key == "stacks") return item.choose(options.has_stacks, "off", "on");
  if (key == "trace") return set_path(item, options.trace);
  if (key == "suppressions") return set_suppressions(item, options);
  if (key == "print-suppressions") return item.choose(options.prints_suppressions, "0", "1");
  std::string rules;
  for (ascref_rule rule = 1; rule <= kLastRule; ++rule) {
    if (key == find_rule(rule)->name) return set_rule(item, options, rule);
    rules.append(rule == 1 ? "" : ", ").append(find_rule(rule)->name);
  }
  return format(
      "unknown option \"%s\"; the options are chip, ub_bytes, isa, on_error, auto_sync, "
      "gm_alloc, acl_malloc, spin_limit, tile_ties, format, warnings, summary, stacks, trace, "
      "suppressions, print_suppressions, and the rules: %s",
      printable(item.key).c_str(), rules.c_str());
}

// Reads the value after a key. Returns false if a quote is left open.
bool take_value(std::string_view& text, Item& item) {
  skip(text, kBlanks);
  if (text.empty() || text[0] != '=') return true;
  take(text, 1);
  const bool spaced = text.find_first_of(kBlanks) == 0;
  skip(text, kBlanks);
  if (text.find_first_of("\"'") == 0) {
    const size_t close = text.find(text[0], 1);
    if (close == std::string_view::npos) return false;
    item.value = take(text, close + 1).substr(1, close - 1);
    item.quoted = true;
    return true;
  }
  // In "trace= chip=a2", the second word is the next item and not a file name.
  const size_t end = text.find_first_of(kSeparators);
  if (!spaced || text.find('=') >= end) item.value = take(text, end);
  return true;
}

}  // namespace

std::string parse_options(std::string_view text, Options& options) {
  for (skip(text, kSeparators); !text.empty(); skip(text, kSeparators)) {
    Item item{take(text, std::min(text.find_first_of(kSeparators), text.find('='))), ""};
    if (!take_value(text, item)) {
      return format("the quote in option %s is never closed", printable(item.key).c_str());
    }
    std::string refusal = apply(item, options);
    if (!refusal.empty()) return refusal;
  }
  if (options.ub_bytes == 0) options.ub_bytes = options.chip->ub_bytes;
  return {};
}

std::string set_severity(Options& options, ascref_rule rule, ascref_severity severity) {
  const ascref_rule_info* info = find_rule(rule);
  if (info == nullptr) return format("there is no rule number %d", rule);
  if (severity < ASCREF_SEVERITY_DEFAULT || severity > ASCREF_SEVERITY_ERROR) {
    return format("there is no severity number %d", severity);
  }
  if (info->fixed != 0 &&
      (severity == ASCREF_SEVERITY_OFF || severity == ASCREF_SEVERITY_WARNING)) {
    return format("rule %s is fixed; it takes only error", info->name);
  }
  options.severities[rule] = severity;
  return {};
}

}  // namespace ascref
