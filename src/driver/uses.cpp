// Tells the uses of a variable from the members, labels and other variables that share its name.
#include "driver/rewrite.h"

namespace ascref::driver {
namespace {

// A name that no operand can follow: what comes next is being declared.
bool ends_specifiers(const Source& source, Index at) {
  return source.is_name(at) &&
         !source.is_any(at, {"return", "sizeof", "else", "do", "case", "__extension__", "_Alignof",
                             "__alignof__", "__alignof", "throw", "not", "and", "or"});
}

bool starts_statement(const Source& source, Index at) {
  if (source[at - 1] == "(") return source[at - 2] == "for";
  if (source[at - 1] != "{") return source.is_any(at - 1, {"", ";", "}"});
  // The braces of an initialiser hold no statement.
  Index first_end = at;
  while (!source.is_any(first_end, {"", ";", "}"})) first_end = source.after(first_end);
  return source[first_end] == ";";
}

// Whether the statement that holds this token starts as `T name` or `T* name` does.
bool is_in_declaration(const Source& source, Index at) {
  while (!source.is_any(at - 1, {"", ";", "{", "(", "["}) &&
         !(source[at - 1] == "}" && source[at] != ","))
    at = source.before(at - 1) + 1;
  if (!starts_statement(source, at) || !ends_specifiers(source, at)) return false;
  while (source[at + 1] == "*") ++at;
  return source.is_name(at + 1);
}

bool is_declared(const Source& source, Index name) {
  if (ends_specifiers(source, name - 1)) return true;
  Index at = name - 1;
  while (source.is_any(at, {"*", "&"})) --at;
  if (source[at] == ",") return is_in_declaration(source, at);
  if (at == name - 1 || !ends_specifiers(source, at)) return false;
  // An array is never multiplied, though its element may be.
  if (!source.is_any(name + 1, {"[", "."})) return source.is_any(name + 1, {"=", ",", ";", ")"});
  while (source.is_name(at - 1) && ends_specifiers(source, at - 1)) --at;
  return starts_statement(source, at);
}

// The last token at which a declaration of the same name hides ours.
Index end_of_shadow(const Source& source, Index name) {
  const Index bracket = source.enclosing(name);
  if (bracket == kNone) return name;
  Index at = std::max(name, source.partner(bracket));
  if (source[bracket] != "(") return at;
  for (++at; !source.is_any(at, {"", ";", "{", ")", "}"});) at = source.after(at);
  return source.after(at) - 1;  // a parameter or a loop's variable lasts for the body
}

bool is_member_or_label(const Source& source, Index at) {
  return source.is_any(at - 1, {".", "->", "goto", "struct", "union", "enum"}) ||
         (source[at + 1] == ":" && source.is_any(at - 1, {";", "{", "}"})) ||
         (source[at - 1] == "," && source[source.enclosing(at) - 1] == "__builtin_offsetof");
}

}  // namespace

std::vector<Index> find_uses(const Source& source, Index name, Index begin, Index end) {
  std::vector<Index> uses;
  for (Index at = begin; at < end; ++at) {
    if (source[at] == "__attribute__" && takes_arguments(source, at)) at = source.after(at + 1) - 1;
    if (source[at] != source[name] || is_member_or_label(source, at)) continue;
    if (is_declared(source, at)) {
      at = end_of_shadow(source, at);
    } else {
      uses.push_back(at);
    }
  }
  return uses;
}

}  // namespace ascref::driver
