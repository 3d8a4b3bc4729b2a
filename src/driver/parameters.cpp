#include "driver/parameters.h"

#include "driver/rewrite.h"

namespace ascref::driver {
namespace {

// A group in brackets, or a list of template arguments, is passed whole.
Index next_word(const Source& source, Index at) {
  const Index angle = source[at] == "<" ? source.angle_partner(at) : kNone;
  return angle != kNone ? angle + 1 : source.after(at);
}

// The name is the last word, provided that one before it gives the type.
Index find_name(const Source& source, const Item& parameter) {
  Index name = kNone;
  bool has_type = false;
  for (Index at = parameter.begin; at < parameter.end; at = next_word(source, at)) {
    if (takes_arguments(source, at)) {
      has_type |= source[at].find("attribute") == std::string_view::npos;
      ++at;
    } else if (source[at] == "(" && source[at + 1] == "*") {  // as in `float (*rows)[32]`
      const Index last = source.partner(at) - 1;
      return last > at && source.is_name(last) && source[last] != "const" ? last : kNone;
    } else if (source.is_name(at) &&
               !source.is_any(at, {"const", "volatile", "restrict", "__restrict", "__restrict__",
                                   "__ubuf__", "struct", "union", "enum", "typename"})) {
      const bool is_of_the_type = !has_type || source[at - 1] == "::" ||
                                  source.is_any(at, {"char", "short", "int", "long", "double",
                                                     "signed", "unsigned", "__int128"});
      name = is_of_the_type ? kNone : at;
      has_type = true;
    }
  }
  return name;
}

}  // namespace

std::vector<Item> parameters_in(const Source& source, Index bracket) {
  std::vector<Item> found;
  const Index last = source.partner(bracket);
  if (source[bracket + 1] == "void" && last == bracket + 2) return found;
  for (Index at = bracket + 1; at < last; ++at) {
    const Index begin = at;
    while (at < last && !source.is_any(at, {",", "="})) at = next_word(source, at);
    found.push_back({begin, at});
    if (source[at] == "=") at = source.item_end(at + 1);
  }
  return found;
}

std::string_view parameter_name(const Source& source, const Item& parameter) {
  return source[find_name(source, parameter)];
}

std::string parameter_type(const Source& source, const Item& parameter) {
  const Index name = find_name(source, parameter);
  const std::string type = name == kNone ? source.spell(parameter.begin, parameter.end)
                                         : source.spell(parameter.begin, name) + " " +
                                               source.spell(name + 1, parameter.end);
  return "__typeof__((void)0, *(__typeof__(" + type + ")*)0)";
}

}  // namespace ascref::driver
