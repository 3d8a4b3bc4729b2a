// A `__global__` function tells the library when it begins and ends, however it is called.
#include "driver/rewrite.h"

namespace ascref::driver {
namespace {

// The cube cores and vector cores of one block, as two arguments; 0, 0 if it does not say.
std::string kernel_type(const Source& source, Index begin, Index name) {
  if (const Index mix = source.find(begin, name, "__mix__"); mix != kNone) {
    if (source[mix + 1] != "(") source.fail(mix, "__mix__ needs its numbers of cores");
    std::string cores;
    for (Index at = mix + 2; at < source.partner(mix + 1); ++at) cores += source[at];
    if (cores.find('\n') != std::string::npos) source.fail(mix, "__mix__ takes two numbers");
    return cores;
  }
  if (source.find(begin, name, "__vector__") != kNone) return "0, 1";
  return source.find(begin, name, "__cube__") != kNone ? "1, 0" : "0, 0";
}

}  // namespace

Index declaration_begin(const Source& source, Index at) {
  while (!source.is_any(at - 1, {"", ";", "{", "}"})) at = source.before(at - 1) + 1;
  return at;
}

Index kernel_name(const Source& source, Index global) {
  for (Index at = global + 1; !source.is_any(at, {"", ";", "{", "}", ")"}); at = source.after(at)) {
    if (takes_arguments(source, at)) {
      ++at;
    } else if (source.is_name(at)) {
      const Index arguments_end = source[at + 1] == "<" ? source.angle_partner(at + 1) : at;
      if (arguments_end != kNone && source[arguments_end + 1] == "(") return at;
    }
  }
  return kNone;
}

Index kernel_body(const Source& source, Index name) {
  while (!source.is_any(name, {"", ";", "{", "}"})) name = source.after(name);
  return source[name] == "{" ? name : kNone;
}

void rewrite_kernel(Source& source, Index global) {
  const Index name = kernel_name(source, global);
  const Index body = kernel_body(source, name);
  if (body == kNone) return;

  // In a frame of its own, its variables can be told from its caller's arrays.
  const Index begin = declaration_begin(source, global);
  bool is_inline = false;
  for (const char* word :
       {"inline", "__inline", "__inline__", "always_inline", "__always_inline__"})
    is_inline |= source.find(begin, name, word) != kNone;
  if (!is_inline) source.replace(global, "__attribute__((__noinline__))");

  // The type is written on the definition, which a launch cannot see.
  if (source.find(begin, name, "void") != kNone && source[name - 1] != "*") {
    source.insert_after(
        body, " if (!ascref_cc_is_launched_for(" + kernel_type(source, begin, name) + ")) return;");
  }
  source.insert_after(
      body,
      " const int ascref_kernel_ __attribute__((__cleanup__(ascref_cc_leave_kernel), __unused__))"
      " = ascref_cc_enter_kernel(__builtin_dwarf_cfa(), \"" +
          std::string(source[name]) + "\", " + kHere + ");");
}

}  // namespace ascref::driver
