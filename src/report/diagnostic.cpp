#include "report/diagnostic.h"

#include <cstddef>
#include <cstring>

#include "report/rules.h"
#include "report/stack_text.h"
#include "report/stacks.h"

namespace ascref {
namespace {

const char* severity_name(const ascref_diagnostic& diagnostic) {
  return diagnostic.severity == ASCREF_SEVERITY_ERROR ? "error" : "warning";
}

const char* rule_name(const ascref_diagnostic& diagnostic) {
  const ascref_rule_info* info = find_rule(diagnostic.rule);
  return info != nullptr ? info->name : "unknown";
}

// A program may make a diagnostic as 1.0.0 did, without the later fields.
ascref_diagnostic with_every_field(const ascref_diagnostic& given) {
  constexpr size_t kFirstSize = offsetof(ascref_diagnostic, function);
  ascref_diagnostic whole{};
  std::memcpy(&whole, &given, given.struct_size >= sizeof whole ? sizeof whole : kFirstSize);
  return whole;
}

std::string to_text(const ascref_diagnostic& d, bool colour) {
  const auto paint = [colour](const char* code, const std::string& text) {
    return colour ? format("\033[%sm%s\033[0m", code, text.c_str()) : text;
  };
  std::string text = paint("1", (*d.file != '\0' ? location(d.file, d.line) : "ascref") + ':');
  text += ' ' + paint(d.severity == ASCREF_SEVERITY_ERROR ? "1;31" : "1;35",
                      format("%s:", severity_name(d)));
  text += ' ' + printable(d.call) + ": " + d.message;
  if (d.block >= 0) text += format(" (block %" PRId64 ")", d.block);
  text += format(" [%s]\n", rule_name(d));
  for (std::string_view rest = d.detail; !rest.empty();) {
    const size_t end = std::min(rest.find('\n'), rest.size());
    text += "  " + printable(rest.substr(0, end)) + '\n';
    rest.remove_prefix(std::min(end + 1, rest.size()));
  }
  if (*d.help != '\0') text += "  " + paint("1;36", "help:") + ' ' + d.help + '\n';
  return text + stacks_as_text({d.stack, d.stack_depth}, {d.earlier_stack, d.earlier_stack_depth});
}

std::string json_site(const char* file, uint32_t line, const char* call, const char* operand) {
  return "\"file\":" + json_string(file) + ",\"line\":" + std::to_string(line) +
         ",\"call\":" + json_string(call) + ",\"operand\":" + json_string(operand);
}

std::string to_json(const ascref_race_access* side) {
  if (side == nullptr) return "null";
  return '{' + json_site(side->file, side->line, side->call, side->operand) +
         format(R"(,"pipe":"%s","writes":%s})", kPipeNames[from_abi(side->pipe)],
                side->writes != 0 ? "true" : "false");
}

std::string to_json(const ascref_diagnostic& d) {
  const auto optional = [](int64_t value) { return value >= 0 ? std::to_string(value) : "null"; };
  return format(R"({"rule":"%s","number":%d,"severity":"%s",)", rule_name(d), d.rule,
                severity_name(d)) +
         json_site(d.file, d.line, d.call, d.operand) + ",\"block\":" + optional(d.block) +
         ",\"ub_begin\":" + optional(d.ub_begin) + ",\"ub_end\":" + optional(d.ub_end) +
         ",\"message\":" + json_string(d.message) + ",\"detail\":" + json_string(d.detail) +
         ",\"help\":" + json_string(d.help) + ",\"earlier\":" + to_json(d.earlier) +
         ",\"later\":" + to_json(d.later) + ",\"function\":" + json_string(or_empty(d.function)) +
         ",\"suppression\":" + json_string(or_empty(d.suppression)) +
         ",\"stack\":" + stack_as_json({d.stack, d.stack_depth}) +
         ",\"earlier_stack\":" + stack_as_json({d.earlier_stack, d.earlier_stack_depth}) + "}\n";
}

}  // namespace

Diagnostic::Diagnostic(ascref_rule rule, ascref_severity severity, const Site& site, int64_t block,
                       std::string_view message)
    : vendor_(site.vendor) {
  view_.struct_size = sizeof view_;
  view_.rule = rule;
  view_.severity = severity;
  view_.line = site.line;
  view_.file = own(or_empty(site.file));
  view_.call = own(site.call);
  view_.message = own(printable(message));
  view_.operand = view_.detail = view_.help = "";
  view_.ub_begin = view_.ub_end = -1;
  view_.block = block;
  view_.function = own(or_empty(site.function));
  view_.suppression = "";
}

const char* Diagnostic::own(std::string text) {
  return strings_.emplace_back(std::move(text)).c_str();
}

Diagnostic& Diagnostic::operand(const char* name) {
  view_.operand = own(name);
  return *this;
}

Diagnostic& Diagnostic::ub_range(int64_t begin, int64_t end) {
  view_.ub_begin = begin;
  view_.ub_end = end;
  return *this;
}

Diagnostic& Diagnostic::detail(const std::string& lines) {
  if (lines.empty()) return *this;
  view_.detail = own(*view_.detail != '\0' ? view_.detail + ('\n' + lines) : lines);
  return *this;
}

Diagnostic& Diagnostic::help(const std::string& text) {
  view_.help = own(printable(text));
  return *this;
}

Diagnostic& Diagnostic::suppression(const std::string& line) {
  view_.suppression = own(line);
  return *this;
}

Diagnostic& Diagnostic::race(const RaceSide& earlier, const RaceSide& later) {
  const auto view = [this](const RaceSide& side) {
    const Site& site = side.site;
    return ascref_race_access{
        sizeof(ascref_race_access), site.line,         own(or_empty(site.file)), own(site.call),
        own(side.operand),          to_abi(side.pipe), side.writes ? 1U : 0U};
  };
  sides_ = {view(earlier), view(later)};
  view_.earlier = &sides_.front();
  view_.later = &sides_.back();
  return this->earlier(earlier.site);
}

// The first frame has the caller's strings, and those of the others last.
void Diagnostic::own_first(std::vector<ascref_frame>& frames) {
  if (frames.empty()) return;
  frames.front().function = own(frames.front().function);
  frames.front().file = own(frames.front().file);
}

Diagnostic& Diagnostic::stack(std::vector<ascref_frame> frames) {
  own_first(frames);
  stack_ = std::move(frames);
  view_.stack = stack_.data();
  view_.stack_depth = static_cast<uint32_t>(stack_.size());
  has_stacks_ = true;
  return *this;
}

Diagnostic& Diagnostic::earlier(const Site& site) {
  if (!has_stacks_) return *this;
  earlier_stack_ = frames_of(surviving(site));
  own_first(earlier_stack_);
  view_.earlier_stack = earlier_stack_.data();
  view_.earlier_stack_depth = static_cast<uint32_t>(earlier_stack_.size());
  return *this;
}

std::string render(const ascref_diagnostic& diagnostic, ascref_format format) {
  const ascref_diagnostic whole = with_every_field(diagnostic);
  return format == ASCREF_FORMAT_JSON ? to_json(whole)
                                      : to_text(whole, format == ASCREF_FORMAT_COLOUR);
}

}  // namespace ascref
