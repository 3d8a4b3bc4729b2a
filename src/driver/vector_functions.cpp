// A `__simd_vf__` function tells the library when it begins and ends, however it is called, and an
// address register of the C API gets the variables of the loops around it.
#include <algorithm>

#include "driver/rewrite.h"

namespace ascref::driver {
namespace {

// The `(` of the innermost `for` whose body holds this token, or kNone.
Index loop_around(const Source& source, Index at) {
  while (at > 0) {
    const Index previous = source.before(at - 1) + 1;
    if (source[at - 1] == ")" && source[previous - 1] == "for") return previous;
    at = source.is_any(at - 1, {";", "}"}) ? source.enclosing(at) : std::min(previous, at - 1);
  }
  return kNone;
}

// A device's loops count from 0 in steps of 1, so the variable is the number of the round.
std::string_view variable_of(const Source& source, Index loop) {
  Index at = loop + 1;
  while (!source.is_any(at, {"", ";", ")", "=", "{"})) at = source.after(at);
  if (!source.is_any(at, {"=", "{"}) || !source.is_name(at - 1))
    source.fail(loop, "the loop of an address register must start its variable, as in `i = 0`");
  return source[at - 1];
}

}  // namespace

void rewrite_vector_function(Source& source, Index mark) {
  const Index name = kernel_name(source, mark);
  const Index body = kernel_body(source, name);
  if (body == kNone) return;
  source.insert_after(body,
                      " const int ascref_function_"
                      " __attribute__((__cleanup__(ascref_cc_leave_function), __unused__))"
                      " = ascref_cc_enter_function(\"" +
                          std::string(source[name]) + "\", " + kHere + ");");
}

// `__loop_round__(0)` is of the innermost loop, and `__loop_round__(1)` of the one around that.
void rewrite_loop_round(Source& source, Index mark) {
  if (source[mark + 1] != "(" || !source.is_any(mark + 2, {"0", "1", "2", "3"}))
    source.fail(mark, "__loop_round__ needs a number from 0 to 3");
  std::vector<std::string_view> variables;
  Index loop = mark;
  for (char depth = '0'; depth <= source[mark + 2][0]; ++depth) {
    loop = loop_around(source, loop);
    if (loop == kNone) source.fail(mark, "an address register needs a `for` loop for each stride");
    const std::string_view variable = variable_of(source, loop);
    if (std::count(variables.begin(), variables.end(), variable) != 0)
      source.fail(loop, "the loops of an address register need variables of different names");
    variables.push_back(variable);
  }
  source.replace(mark, std::string(variables.back()));
}

}  // namespace ascref::driver
