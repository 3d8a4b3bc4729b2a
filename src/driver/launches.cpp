// `kernel<<<blocks, bytes, stream>>>(arguments)` becomes a call that evaluates the arguments once,
// and then runs the kernel on each block.
#include "driver/parameters.h"
#include "driver/rewrite.h"

namespace ascref::driver {
namespace {

struct Launch {
  Index callee;   // its first token
  Index name;     // the kernel's, or kNone if it is an expression
  Index opening;  // `<<`, and then `<`
  Index closing;  // three `>`, and then the arguments
  std::vector<Item> arguments;

  Index list() const { return closing + 3; }
};

std::vector<Item> items(const Source& source, Index bracket) {
  std::vector<Item> found;
  for (Index begin = bracket + 1; begin < source.partner(bracket); begin = found.back().end + 1)
    found.push_back({begin, source.item_end(begin)});
  return found;
}

bool can_name_a_kernel(const Source& source, Index at) {
  return source.is_name(at) && !source.is_any(at, {"return", "else", "do", "if", "for", "while",
                                                   "switch", "constexpr", "case"});
}

// Walks back over `a::b<T>`, `table[i]`, `object.member` and `(*pointer)`.
void find_callee(const Source& source, Launch& launch) {
  for (Index at = launch.opening - 1;;) {
    if (source[at] == ">" && source.angle_partner(at) != kNone) at = source.angle_partner(at) - 1;
    if (source.is_any(at, {")", "]"}) && source.partner(at) != kNone) {
      const bool is_subscript = source[at] == "]";
      launch.callee = source.partner(at);
      at = launch.callee - 1;
      if (is_subscript || can_name_a_kernel(source, at) || source.is_any(at, {"]", ">"})) continue;
      return;
    }
    if (!can_name_a_kernel(source, at)) return;
    if (launch.callee == kNone) launch.name = at;
    launch.callee = at--;
    if (source[at] == "template") --at;
    if (!source.is_any(at, {"::", ".", "->"})) return;
    launch.callee = at--;
    if (source[launch.callee] == "::" && source[at] == ")" &&
        source[source.before(at)] != "decltype")
      return;
  }
}

// The last `>>>(` of the expression, since template arguments may end in the same way.
Index find_closing(const Source& source, Index opening) {
  Index closing = kNone;
  for (Index at = opening + 2; !source.is_any(at, {"", ";", ")", "]", "}"});
       at = source.after(at)) {
    if (source[at] == "<<" && source[at + 1] == "<") break;
    if (source[at] == ">" && source[at + 1] == ">" && source[at + 2] == ">" &&
        source[at + 3] == "(")
      closing = at;
  }
  return closing;
}

Launch parse_launch(const Source& source, Index opening) {
  Launch launch{kNone, kNone, opening, find_closing(source, opening), {}};
  find_callee(source, launch);
  if (launch.callee == kNone) source.fail(opening, "a kernel must come before '<<<'");
  if (launch.closing == kNone || source.partner(launch.list()) == kNone)
    source.fail(opening, "this launch needs '>>>' and then the kernel's arguments in brackets");
  if (launch.closing == opening + 2) source.fail(opening, "this launch needs a number of blocks");
  launch.arguments = items(source, launch.list());
  return launch;
}

std::string site_of(const Source& source, const Launch& launch) {
  const std::string_view name = launch.name != kNone ? source[launch.name] : "the launch";
  return "\"" + std::string(name) + "\", " + kHere;
}

// A null pointer or a braced list means something only beside its parameter.
bool needs_its_parameter(const Source& source, const Item& argument) {
  return source.after(argument.begin) == argument.end &&
         source.is_any(argument.begin, {"0", "__null", "{"});
}

void rewrite_in_cpp(Source& source, const Launch& launch) {
  std::string parameters;
  std::string arguments;
  bool keeps_some = false;
  bool has_pack = false;
  for (const Item& argument : launch.arguments) has_pack |= source[argument.end - 1] == "...";
  for (const Item& argument : launch.arguments) {
    const char* comma = parameters.empty() ? "" : ", ";
    const std::string name = "ascref_argument_" + std::to_string(argument.begin);
    if (!has_pack && needs_its_parameter(source, argument)) {
      keeps_some = true;
      parameters.append(comma).append("int");
      arguments.append(comma).append(source.spell(argument.begin, argument.end));
      source.erase(argument.begin, argument.end);
      source.replace(argument.begin, "0");
    } else {
      parameters.append(comma).append("auto& " + name);
      arguments.append(comma).append(name);
    }
  }
  if (!keeps_some) {
    parameters = "auto&... ascref_arguments_";
    arguments = "ascref_arguments_...";
  }
  source.insert_before(launch.callee, " ::ascref_detail::launcher(" + site_of(source, launch) +
                                          ", [&](" + parameters + ") { ");
  source.replace(launch.opening, "(" + arguments + "); },");
  source.replace(launch.closing, ")");
}

// C has no lambda. The arguments go in a struct, and a function before the caller unpacks them.
void rewrite_in_c(Source& source, const Launch& launch) {
  Index caller = launch.opening;
  while (source.enclosing(caller) != kNone) caller = source.enclosing(caller);
  Index declared = kNone;
  for (const Index mark : source.marks()) {
    const Index name = source[mark] == "__global__" ? kernel_name(source, mark) : kNone;
    if (name != kNone && name < caller && source[name] == source[launch.name]) declared = name;
  }
  if (declared == kNone || launch.name != launch.callee)
    source.fail(launch.opening, "in C, a launch must name a function that is declared __global__");
  const std::vector<Item> parameters = parameters_in(source, declared + 1);
  const std::string kernel(source[declared]);
  if (parameters.size() != launch.arguments.size()) {
    source.fail(launch.opening, kernel + " takes " + std::to_string(parameters.size()) +
                                    " arguments, and this launch gives " +
                                    std::to_string(launch.arguments.size()));
  }

  const std::string block = "ascref_block_" + std::to_string(launch.opening);
  std::string fields = "char none; ";
  std::string arguments;
  for (const Item& parameter : parameters) {
    const std::string name = "ascref_" + std::to_string(parameter.begin);
    fields += parameter_type(source, parameter) + " " + name + "; ";
    arguments.append(arguments.empty() ? "" : ", ")
        .append("((struct " + block + "*)ascref_)->")
        .append(name);
  }
  while (!source.is_any(caller - 1, {"", ";", "}"})) caller = source.before(caller - 1) + 1;
  source.insert_before(caller, "struct " + block + " { " + fields + "}; static void " + block +
                                   "(void* ascref_) { (void)ascref_; " + kernel + "(" + arguments +
                                   "); } ");

  std::string defaults = ", 0, 0";
  for (Index at = launch.opening + 2; at < launch.closing; at = source.after(at)) {
    if (source[at] != ",") continue;
    if (defaults.empty()) source.fail(at, "a launch of SIMT threads needs C++");
    defaults.resize(defaults.size() - 3);
  }
  source.replace(launch.callee, "ascref_cc_launch(" + site_of(source, launch) + ", " + block + ",");
  source.replace(launch.opening, " ");
  source.replace(launch.closing, defaults + ", &(struct " + block + ")");
  source.replace(launch.list(), "{0, ");
  source.replace(source.partner(launch.list()), "})");
}

}  // namespace

void rewrite_launch(Source& source, Index chevrons) {
  if (source[chevrons - 1] == "operator") return;
  const Launch launch = parse_launch(source, chevrons);
  source.erase(launch.opening, launch.opening + 2);
  source.erase(launch.closing, launch.list());
  if (source.is_cpp()) return rewrite_in_cpp(source, launch);
  rewrite_in_c(source, launch);
}

}  // namespace ascref::driver
