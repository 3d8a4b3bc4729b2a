#include "host/operators.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <set>
#include <utility>
#include <vector>

#include "report/text.h"

namespace ascref {
namespace {

std::mutex parts_mutex;

// Never freed, since parts come and go with static objects.
std::vector<const ascref_operator_part*>& parts() {
  static auto* const all = new std::vector<const ascref_operator_part*>;
  return *all;
}

// Whether a tiling struct that was registered as `name` is for one key of the operator.
bool names_a_key(std::string_view name, std::string_view type) {
  return name.size() > type.size() + 1 && name.substr(0, type.size()) == type &&
         name[type.size()] == '_' &&
         name.find_first_not_of("0123456789", type.size() + 1) == std::string_view::npos;
}

__thread ErrorLog* error_log;

// The level in the vendor's variable, which 4 turns off, or -1.
ascref_log_level printed_level() {
  const std::string_view text = or_empty(std::getenv("ASCEND_GLOBAL_LOG_LEVEL"));
  return text.size() == 1 && text[0] >= '0' && text[0] <= '4' ? text[0] - '0' : -1;
}

}  // namespace

void add_operator_part(const ascref_operator_part* part) {
  const std::lock_guard lock(parts_mutex);
  parts().push_back(part);
}

void remove_operator_part(const ascref_operator_part* part) {
  const std::lock_guard lock(parts_mutex);
  parts().erase(std::remove(parts().begin(), parts().end(), part), parts().end());
}

const ascref_operator_part* operator_part_at(size_t index) {
  const std::lock_guard lock(parts_mutex);
  return index < parts().size() ? parts()[index] : nullptr;
}

Operator find_operator(std::string_view type) {
  const std::lock_guard lock(parts_mutex);
  Operator found;
  for (const ascref_operator_part* part : parts()) {
    if (part->type != type) continue;
    if (part->definition != nullptr) found.definition = part->definition;
    if (part->infer_types != nullptr) found.infers_types = part;
    if (part->infer_shapes != nullptr) found.infers_shapes = part;
    if (part->tile != nullptr) found.tiles = part;
  }
  return found;
}

std::string list_operators() {
  const std::lock_guard lock(parts_mutex);
  std::set<std::string_view> types;
  for (const ascref_operator_part* part : parts()) {
    if (part->tile != nullptr) types.insert(part->type);
  }
  std::string list;
  for (const std::string_view type : types) list.append(list.empty() ? "" : ", ").append(type);
  return list.empty() ? "none" : list;
}

std::string tiling_header(std::string_view type) {
  bool is_known = false;
  std::set<std::string_view> declarations;
  std::string default_struct;
  const std::lock_guard lock(parts_mutex);
  for (const ascref_operator_part* part : parts()) {
    is_known = is_known || part->type == type;
    if (part->tiling_struct == nullptr) continue;
    if (part->type == type) default_struct = part->tiling_struct;
    if (part->type == type || names_a_key(part->type, type))
      declarations.insert(or_empty(part->tiling_declarations));
  }
  if (!is_known) return {};
  std::string text = "// The tiling structs of " + printable(type) + ", made from its host code.\n";
  text += "#pragma once\n\n#include <kernel_tiling/kernel_tiling.h>\n#include <kernel_type.h>\n";
  for (const std::string_view declaration : declarations) text += declaration;
  if (!default_struct.empty())
    text += "\nusing AscrefDefaultTilingData = " + default_struct + ";\n";
  return text;
}

ascref_log_level least_log_level() {
  const ascref_log_level printed = printed_level();
  return printed < 0 ? ASCREF_LOG_ERROR : std::min<ascref_log_level>(printed, ASCREF_LOG_ERROR);
}

void log_line(ascref_log_level level, const char* file, uint32_t line, const char* text) {
  constexpr const char* kLevels[] = {"debug", "info", "warning", "error"};
  if (level < least_log_level() || level > ASCREF_LOG_ERROR) return;
  std::string_view words = or_empty(text);
  while (!words.empty() && words.back() == '\n') words.remove_suffix(1);
  const std::string place = file != nullptr ? location(file, line) + ": " : "";
  const std::string entry = place + kLevels[level] + ": " + printable(words);
  if (level == ASCREF_LOG_ERROR && error_log != nullptr) error_log->lines += "\n  " + entry;
  const ascref_log_level printed = printed_level();
  if (printed >= 0 ? level >= printed : error_log == nullptr)
    std::fprintf(stderr, "%s\n", entry.c_str());
}

ErrorLog::ErrorLog() : outer_(std::exchange(error_log, this)) {}
ErrorLog::~ErrorLog() { error_log = outer_; }

void ErrorLog::print(const char* type) const {
  if (!lines.empty() && printed_level() < 0)
    std::fprintf(stderr, "%s went on after these errors:%s\n", printable(type).c_str(),
                 lines.c_str());
}

}  // namespace ascref
